//! Strategies by name.

use std::fmt;
use std::sync::Arc;

use crate::{
    Capabilities, Context, Error, Observer, Outcome, Plan, Problem, Solution, Solver, Task, Visitor,
};

/// A name that a [`Registry`] cannot take or find.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// A strategy already has this name.
    #[error("two strategies are called `{0}`; give one of them another name")]
    Duplicate(String),
    /// The name that was asked for, and the names that exist.
    #[error("there is no strategy called `{0}`; choose from {known}", known = .1.join(", "))]
    Unknown(String, Vec<String>),
}

/// Strategies by name, in the order in which they were added.
///
/// A solver taken from a registry refuses whatever it did not [declare](Solver::capabilities), even
/// if its own code does not check.
#[derive(Clone, Default)]
pub struct Registry {
    solvers: Vec<Arc<dyn Solver>>,
}

impl Registry {
    /// A registry with no strategies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a strategy.
    pub fn add(&mut self, solver: impl Solver + 'static) -> Result<(), RegistryError> {
        self.add_shared(Arc::new(solver))
    }

    /// Adds a strategy whose type is not known, such as one from another registry.
    pub fn add_shared(&mut self, solver: Arc<dyn Solver>) -> Result<(), RegistryError> {
        if self.iter().any(|known| known.name() == solver.name()) {
            return Err(RegistryError::Duplicate(solver.name().to_owned()));
        }
        self.solvers.push(Arc::new(Guarded(solver)));
        Ok(())
    }

    /// The strategy called `name`.
    pub fn get(&self, name: &str) -> Result<&Arc<dyn Solver>, RegistryError> {
        self.iter().find(|solver| solver.name() == name).ok_or_else(|| {
            RegistryError::Unknown(
                name.to_owned(),
                self.iter().map(|solver| solver.name().to_owned()).collect(),
            )
        })
    }

    /// Every strategy.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Solver>> {
        self.solvers.iter()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|solver| solver.name())).finish()
    }
}

/// Asks [`Solver::supports`] before each call.
struct Guarded(Arc<dyn Solver>);

impl Solver for Guarded {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn description(&self) -> &str {
        self.0.description()
    }

    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.0.supports(task, problem)
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        self.0.solve(problem, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.supports(Task::Count, problem)?;
        self.0.count(problem, context)
    }

    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
        let decides = limit <= 1 && self.capabilities().does(Task::Any);
        self.supports(if decides { Task::Any } else { Task::Count }, problem)?;
        self.0.count_up_to(problem, limit, context)
    }

    fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.supports(Task::Count, problem)?;
        self.0.count_unique(problem, context)
    }

    fn solve_unique(
        &self,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        self.0.solve_unique(problem, context, visit)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.supports(Task::Any, problem)?;
        self.0.find_any(problem, context)
    }

    fn first(&self, problem: &Problem, limit: usize, context: &Context) -> Result<Vec<Solution>, Error> {
        self.supports(Task::List, problem)?;
        self.0.first(problem, limit, context)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.supports(task, problem)?;
        self.0.observe(task, problem, context, observer)
    }

    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        self.supports(Task::Count, problem)?;
        self.0.plan(problem, scheme, context)
    }

    fn restart(&self) -> bool {
        self.0.restart()
    }
}
