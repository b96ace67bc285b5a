//! Picks the strategy when the user names none.

mod ranking;
mod recompletion;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use queens_core::{
    Capabilities, Constraint, Context, Error, Outcome, Plan, Problem, Registry, Solution, Solver, Task,
    Visitor,
};

pub(crate) use self::ranking::Request;
use self::recompletion::Recompletion;
use crate::builtin::{Bitcover, Repair};
use crate::count::FittedPlan;
use crate::obstacle::{EmptyPlan, Obstacle};
use crate::watcher::{Notice, Watcher};

pub(crate) static BUILT_IN: LazyLock<Registry> = LazyLock::new(crate::builtin::registry);

/// Hands each call to the built-in strategy that is fastest for it, as the command line does.
///
/// It lists a free board in lexicographic order. It refuses what would never finish, such as counting
/// the free board past n = 32.
///
/// ```
/// use std::time::Duration;
/// use queens::{Auto, Context, Problem, Solver};
///
/// let context = Context::new().with_threads(2).with_timeout(Duration::from_secs(60));
/// assert_eq!(Auto.count_unique(&Problem::new(8), &context)?, 12);
/// assert_eq!(Auto.count_up_to(&Problem::new(500), 100, &context)?, 100);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Auto;

/// The strategy for one request.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) solver: Arc<dyn Solver>,
    /// Takes over if that one gives up.
    pub(crate) fallback: Option<Arc<dyn Solver>>,
    /// The name of a faster strategy that the memory limit ruled out, and what it needs.
    pub(crate) too_large: Option<(String, String)>,
}

impl Choice {
    pub(crate) fn only(solver: Arc<dyn Solver>) -> Self {
        Self { solver, fallback: None, too_large: None }
    }

    /// The result of `call`, and the strategy that gave it.
    pub(crate) fn ask<T>(
        &self,
        call: impl Fn(&dyn Solver) -> Result<T, Error>,
    ) -> (Result<T, Error>, &Arc<dyn Solver>) {
        match (call(&*self.solver), &self.fallback) {
            (Err(Error::GaveUp), Some(fallback)) => (call(&**fallback), fallback),
            (result, _) => (result, &self.solver),
        }
    }

    /// Tells `watcher` if the memory limit has ruled out a faster strategy.
    pub(crate) fn explain(&self, watcher: &dyn Watcher) {
        if let Some((faster, need)) = self.too_large.clone() {
            watcher.note(Notice::TooLarge { faster, slower: self.solver.name().to_owned(), need });
        }
    }
}

impl Auto {
    /// What shows at once that `problem` has no solution, where a search might take long to.
    pub(crate) fn inspect(problem: &Problem) -> Option<Obstacle> {
        (problem.size() > ranking::MAX_QUICK_SIZE).then(|| Obstacle::find(problem)).flatten()
    }

    /// The quickest way to an answer: an [inspection](Self::inspect), or else a [search](Self::search).
    pub(crate) fn choose(
        registry: &Registry,
        request: Request,
        problem: &Problem,
        context: &Context,
    ) -> Result<Choice, Error> {
        match Self::inspect(problem) {
            Some(obstacle) => Ok(Choice::only(Arc::new(obstacle))),
            None => Self::search(registry, request, problem, context),
        }
    }

    /// The fastest strategy in `registry` for `request` on `problem`.
    pub(crate) fn search(
        registry: &Registry,
        request: Request,
        problem: &Problem,
        context: &Context,
    ) -> Result<Choice, Error> {
        ranking::refuse_endless(request, problem)?;
        let mut able = ranking::able(registry, request, problem).cloned();
        let Some(first) = able.next() else {
            return match (request, registry.original(Repair.name()), registry.original(Bitcover.name())) {
                (Request::CountUpTo(_), Ok(finder), Ok(counter)) => {
                    Ok(Choice::only(Arc::new(Recompletion::new(Arc::clone(finder), Arc::clone(counter)))))
                }
                _ => Err(Error::Unsupported(format!(
                    "no strategy can {} the solutions of {problem}",
                    request.task()
                ))),
            };
        };
        if request.task() == Task::Count
            && context.memory_limit().is_some()
            && let Some(Error::OutOfMemory(_)) = objection(&*first, problem, None, context)
        {
            return Self::dividing(registry, problem, None, context);
        }
        if request != Request::Any || first.capabilities().does(Task::Count) {
            return Ok(Choice::only(first));
        }
        let uses_seed = |solver: &Arc<dyn Solver>| solver.capabilities().uses_seed();
        Ok(match able.find(|solver| !Arc::ptr_eq(solver, &first)) {
            // Whoever gives a seed wants it to vary the solution.
            Some(second) if context.seed() != 0 && uses_seed(&second) && !uses_seed(&first) => {
                Choice::only(second)
            }
            fallback => Choice { fallback, ..Choice::only(first) },
        })
    }

    /// The same among the built-in strategies.
    pub(crate) fn pick(request: Request, problem: &Problem, context: &Context) -> Result<Choice, Error> {
        Self::choose(&BUILT_IN, request, problem, context)
    }

    /// The fastest strategy in `registry` that divides the count of `problem` into units, by `scheme` if
    /// there is one, within the memory limit. If none fits it is the fastest, which will say what it needs.
    ///
    /// Nothing else about the machine may count, or the shards of one command would not add up.
    pub(crate) fn dividing(
        registry: &Registry,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Choice, Error> {
        let mut too_large: Option<(&Arc<dyn Solver>, String)> = None;
        for solver in ranking::able(registry, Request::Count, problem) {
            match objection(&**solver, problem, scheme, context) {
                Some(Error::Unsupported(_)) => {}
                Some(Error::OutOfMemory(need)) => too_large = too_large.or(Some((solver, need))),
                _ => {
                    let too_large = too_large.map(|(faster, need)| (faster.name().to_owned(), need));
                    return Ok(Choice { too_large, ..Choice::only(Arc::clone(solver)) });
                }
            }
        }
        too_large.map(|(fastest, _)| Choice::only(Arc::clone(fastest))).ok_or_else(|| {
            Error::Unsupported(match scheme {
                Some(scheme) => format!("no strategy has a scheme `{scheme}` for {problem}"),
                None => format!("no strategy divides the count of {problem} into units"),
            })
        })
    }
}

/// Why `solver` cannot divide the count of `problem`, if it cannot.
fn objection(
    solver: &dyn Solver,
    problem: &Problem,
    scheme: Option<&str>,
    context: &Context,
) -> Option<Error> {
    FittedPlan::new(solver, problem, scheme, context).err().map(Error::from)
}

impl Solver for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn description(&self) -> &str {
        "Hands each request to the fastest built-in strategy"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_threads()
            .with_vectors()
            .with_symmetry()
            .with_seed()
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        let request = match task {
            Task::Count => Request::Count,
            Task::Any => Request::Any,
            _ => Request::List,
        };
        Self::pick(request, problem, &Context::new()).map(drop)
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        Self::pick(Request::List, problem, context)?.solver.solve(problem, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        Self::pick(Request::Count, problem, context)?.solver.count(problem, context)
    }

    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
        let choice = Self::pick(Request::counting(Some(limit)), problem, context)?;
        choice.ask(|solver| solver.count_up_to(problem, limit, context)).0
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        Self::pick(Request::Any, problem, context)?.ask(|solver| solver.find_any(problem, context)).0
    }

    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        let plan =
            Self::dividing(&BUILT_IN, problem, scheme, context)?.solver.plan(problem, scheme, context)?;
        Ok(if Self::inspect(problem).is_some() { Box::new(EmptyPlan(plan)) } else { plan })
    }
}
