//! Solvers that pass every call on to another: pointers, and the entries of a registry.

use std::borrow::Cow;
use std::sync::Arc;

use crate::option::Values;
use crate::{
    Capabilities, Context, Error, Observer, Outcome, Plan, Problem, Solution, Solver, Task, Visitor,
};

/// A solver as a registry hands it out: held to what it declares, and with its options set.
pub(crate) struct Registered<S: ?Sized> {
    pub(crate) solver: Arc<S>,
    /// The name with its options, and their values.
    pub(crate) variant: Option<(String, Values)>,
}

/// What stands between a caller and the solver `S`. A pointer does nothing.
trait Relay<S: Solver + ?Sized> {
    fn inner(&self) -> &S;

    fn own_name(&self) -> Option<&str> {
        None
    }

    /// The context for a call that does `task`, or why there is to be no call.
    fn admit<'a>(&self, _: Task, _: &Problem, context: &'a Context) -> Result<Cow<'a, Context>, Error> {
        Ok(Cow::Borrowed(context))
    }

    /// Whether the solver's finding nothing stands for "no solution".
    fn accept_nothing(&self) -> Result<(), Error> {
        Ok(())
    }
}

impl<S: Solver + ?Sized> Relay<S> for Registered<S> {
    fn inner(&self) -> &S {
        &self.solver
    }

    fn own_name(&self) -> Option<&str> {
        self.variant.as_ref().map(|(name, _)| name.as_str())
    }

    fn admit<'a>(
        &self,
        task: Task,
        problem: &Problem,
        context: &'a Context,
    ) -> Result<Cow<'a, Context>, Error> {
        self.solver.supports(task, problem)?;
        Ok(match &self.variant {
            Some((_, values)) => Cow::Owned(context.clone().with_options(Arc::clone(values))),
            None => Cow::Borrowed(context),
        })
    }

    fn accept_nothing(&self) -> Result<(), Error> {
        if self.solver.capabilities().is_incomplete() { Err(Error::GaveUp) } else { Ok(()) }
    }
}

/// Implements `Solver` for a [`Relay`] to the solver `S`. The provided methods are passed on too, or the
/// faster ones that `S` has in their place would be lost.
macro_rules! forward {
    (pointer $pointer:ty) => {
        impl<S: Solver + ?Sized> Relay<S> for $pointer {
            fn inner(&self) -> &S {
                self
            }
        }
        forward!($pointer);
    };
    ($relay:ty) => {
        impl<S: Solver + ?Sized> Solver for $relay {
            fn name(&self) -> &str {
                self.own_name().unwrap_or_else(|| self.inner().name())
            }

            fn description(&self) -> &str {
                self.inner().description()
            }

            fn capabilities(&self) -> Capabilities {
                self.inner().capabilities()
            }

            fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
                self.inner().supports(task, problem)
            }

            fn solve(
                &self,
                problem: &Problem,
                context: &Context,
                visit: &mut Visitor,
            ) -> Result<Outcome, Error> {
                self.inner().solve(problem, &*self.admit(Task::List, problem, context)?, visit)
            }

            fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
                self.inner().count(problem, &*self.admit(Task::Count, problem, context)?)
            }

            fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
                let decides = limit <= 1 && self.capabilities().does(Task::Any);
                let task = if decides { Task::Any } else { Task::Count };
                match self.inner().count_up_to(problem, limit, &*self.admit(task, problem, context)?)? {
                    0 if limit > 0 => self.accept_nothing().map(|()| 0),
                    count => Ok(count),
                }
            }

            fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
                self.inner().count_unique(problem, &*self.admit(Task::Count, problem, context)?)
            }

            fn solve_unique(
                &self,
                problem: &Problem,
                context: &Context,
                visit: &mut Visitor,
            ) -> Result<Outcome, Error> {
                self.inner().solve_unique(problem, &*self.admit(Task::List, problem, context)?, visit)
            }

            fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
                match self.inner().find_any(problem, &*self.admit(Task::Any, problem, context)?)? {
                    None => self.accept_nothing().map(|()| None),
                    found => Ok(found),
                }
            }

            fn first(
                &self,
                problem: &Problem,
                limit: usize,
                context: &Context,
            ) -> Result<Vec<Solution>, Error> {
                self.inner().first(problem, limit, &*self.admit(Task::List, problem, context)?)
            }

            fn observe(
                &self,
                task: Task,
                problem: &Problem,
                context: &Context,
                observer: &mut dyn Observer,
            ) -> Result<(), Error> {
                self.inner().observe(task, problem, &*self.admit(task, problem, context)?, observer)
            }

            fn plan(
                &self,
                problem: &Problem,
                scheme: Option<&str>,
                context: &Context,
            ) -> Result<Box<dyn Plan>, Error> {
                self.inner().plan(problem, scheme, &*self.admit(Task::Count, problem, context)?)
            }

            fn restart(&self) -> bool {
                self.inner().restart()
            }
        }
    };
}

forward!(pointer & S);
forward!(pointer Box<S>);
forward!(pointer Arc<S>);
forward!(Registered<S>);
