//! Solvers that pass every call on to another: pointers, and the guard of a registry.

use std::ops::Deref;
use std::sync::Arc;

use crate::{
    Capabilities, Context, Error, Observer, Outcome, Plan, Problem, Solution, Solver, Task, Visitor,
};

/// Asks [`Solver::supports`] before each call, for a solver whose own code may not.
pub(crate) struct Guarded<S: ?Sized>(pub(crate) Arc<S>);

impl<S: ?Sized> Deref for Guarded<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

/// Implements `Solver` for a pointer to the solver `S`. The provided methods are passed on too, or the
/// faster ones that `S` has in their place would be lost.
macro_rules! forward {
    ($pointer:ty, guarded: $guarded:literal) => {
        impl<S: Solver + ?Sized> Solver for $pointer {
            fn name(&self) -> &str {
                S::name(self)
            }

            fn description(&self) -> &str {
                S::description(self)
            }

            fn capabilities(&self) -> Capabilities {
                S::capabilities(self)
            }

            fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
                S::supports(self, task, problem)
            }

            fn solve(
                &self,
                problem: &Problem,
                context: &Context,
                visit: &mut Visitor,
            ) -> Result<Outcome, Error> {
                admit::<S>(self, $guarded, Task::List, problem)?.solve(problem, context, visit)
            }

            fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
                admit::<S>(self, $guarded, Task::Count, problem)?.count(problem, context)
            }

            fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
                let decides = limit <= 1 && self.capabilities().does(Task::Any);
                let task = if decides { Task::Any } else { Task::Count };
                admit::<S>(self, $guarded, task, problem)?.count_up_to(problem, limit, context)
            }

            fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
                admit::<S>(self, $guarded, Task::Count, problem)?.count_unique(problem, context)
            }

            fn solve_unique(
                &self,
                problem: &Problem,
                context: &Context,
                visit: &mut Visitor,
            ) -> Result<Outcome, Error> {
                admit::<S>(self, $guarded, Task::List, problem)?.solve_unique(problem, context, visit)
            }

            fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
                admit::<S>(self, $guarded, Task::Any, problem)?.find_any(problem, context)
            }

            fn first(
                &self,
                problem: &Problem,
                limit: usize,
                context: &Context,
            ) -> Result<Vec<Solution>, Error> {
                admit::<S>(self, $guarded, Task::List, problem)?.first(problem, limit, context)
            }

            fn observe(
                &self,
                task: Task,
                problem: &Problem,
                context: &Context,
                observer: &mut dyn Observer,
            ) -> Result<(), Error> {
                admit::<S>(self, $guarded, task, problem)?.observe(task, problem, context, observer)
            }

            fn plan(
                &self,
                problem: &Problem,
                scheme: Option<&str>,
                context: &Context,
            ) -> Result<Box<dyn Plan>, Error> {
                admit::<S>(self, $guarded, Task::Count, problem)?.plan(problem, scheme, context)
            }

            fn dossier(&self) -> Option<crate::internal::Dossier> {
                S::dossier(self)
            }

            fn restart(&self) -> bool {
                S::restart(self)
            }
        }
    };
}

forward!(&S, guarded: false);
forward!(Box<S>, guarded: false);
forward!(Arc<S>, guarded: false);
forward!(Guarded<S>, guarded: true);

/// `solver`, unless it is `guarded` and does not support the call.
fn admit<'a, S: Solver + ?Sized>(
    solver: &'a S,
    guarded: bool,
    task: Task,
    problem: &Problem,
) -> Result<&'a S, Error> {
    if guarded { solver.supports(task, problem).map(|()| solver) } else { Ok(solver) }
}
