//! Which solver is asked, how it is asked, and the checks on what it answers.

use std::sync::Arc;

use anyhow::bail;
use queens_core::internal::count_listed;
use queens_core::{Context, Error, Failure, Flow, Order, Problem, Solution, Solver, Task};
use queens_harness::draw;
use queens_harness::validate::Validator;

use super::Wanted;
use super::guard::catching;
use super::sorted::{Least, MAX_SORT_BYTES};
use crate::builtin;
use crate::choose::Request;
use crate::options::strategy::Selection;

/// Takes each solution. An error ends the search.
pub(super) type Sink<'a> = dyn FnMut(&[u32]) -> anyhow::Result<()> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// Pass on each solution as the solver lists it.
    Stream,
    /// List everything, then sort.
    Sort,
    /// Ask for a single solution.
    FindAny,
}

pub(super) struct Search<'a> {
    wanted: Wanted,
    problem: &'a Problem,
    solver: Arc<dyn Solver>,
    method: Method,
}

impl<'a> Search<'a> {
    pub(super) fn plan(wanted: Wanted, problem: &'a Problem, selection: &Selection) -> anyhow::Result<Self> {
        let any_will_do = wanted.limit == Some(1) && !wanted.unique && !wanted.sorted;
        let choose = |request: Request| selection.one(request, problem);
        let solver = match wanted {
            Wanted { any: true, .. } => choose(Request::Any),
            _ if problem.is_free() => choose(Request::List),
            Wanted { sorted: true, .. } => choose(Request::ListSorted).or_else(|_| choose(Request::List)),
            _ if any_will_do => choose(Request::List).or_else(|_| choose(Request::Any)),
            _ => choose(Request::List),
        }?;

        let capabilities = solver.capabilities();
        let finds_only_one = !capabilities.does(Task::List) && capabilities.does(Task::Any);
        let method = if wanted.any || (any_will_do && solver.supports(Task::List, problem).is_err()) {
            Method::FindAny
        } else if finds_only_one {
            bail!("{} finds one solution and does not list them; ask it with --any", solver.name());
        } else if wanted.sorted && capabilities.order() != Order::Lexicographic {
            Method::Sort
        } else {
            Method::Stream
        };
        let task = if method == Method::FindAny { Task::Any } else { Task::List };
        if let Err(reason) = solver.supports(task, problem) {
            bail!("{reason}; leave out --strategy, or see `queens strategies` for one that does");
        }
        Ok(Self { wanted, problem, solver, method })
    }

    /// Whether solutions come one by one, from [`list`](Self::list), or together, from [`gather`](Self::gather).
    pub(super) fn streams(&self) -> bool {
        self.method == Method::Stream
    }

    /// What would be quicker.
    pub(super) fn hint(&self) -> Option<&'static str> {
        match self.method {
            Method::Stream => {
                Some("--any is the quickest way to one solution, and `queens count` to their number")
            }
            Method::Sort => {
                Some("this strategy has to find every solution before --sorted can print the first")
            }
            Method::FindAny => None,
        }
    }

    pub(super) fn list(&self, context: &Context, sink: &mut Sink) -> anyhow::Result<()> {
        self.list_up_to(self.wanted.limit.unwrap_or(u64::MAX), context, sink)
    }

    pub(super) fn gather(&self, context: &Context) -> anyhow::Result<Vec<Solution>> {
        if self.method == Method::FindAny {
            let found = catching(|| self.solver.find_any(self.problem, context))?;
            if found.is_none() {
                context.check()?;
            }
            if let (Some(solution), Some(mut validator)) = (&found, self.validator()) {
                self.validate(&mut validator, solution.columns())?;
            }
            return Ok(found.into_iter().collect());
        }
        let mut least = Least::new(self.wanted.limit.unwrap_or(u64::MAX), MAX_SORT_BYTES);
        self.list_up_to(u64::MAX, context, &mut |columns| Ok(least.offer(columns)?))?;
        Ok(least.into_sorted())
    }

    fn list_up_to(&self, limit: u64, context: &Context, sink: &mut Sink) -> anyhow::Result<()> {
        let mut validator = self.validator();
        let mut accept = |columns: &[u32]| {
            validator.as_mut().map_or(Ok(()), |validator| self.validate(validator, columns))?;
            sink(columns)
        };
        let (mut accepted, mut flow) = (Ok(()), Flow::Continue(()));
        let listed = count_listed(limit.into(), context, |count| {
            let visit = &mut |columns: &[u32]| {
                // A faulty solver may go on after it was told to stop.
                if flow.is_continue() {
                    accepted = accept(columns);
                    flow = if accepted.is_ok() { count(columns) } else { Flow::Break(()) };
                }
                flow
            };
            catching(|| {
                if self.wanted.unique {
                    self.solver.solve_unique(self.problem, context, visit)
                } else {
                    self.solver.solve(self.problem, context, visit)
                }
            })
        });
        accepted?;
        // A solver that was told to stop may take the part that it searched for the whole.
        if listed? < limit.into() {
            context.check()?;
        }
        Ok(())
    }

    pub(super) fn is_built_in(&self) -> bool {
        builtin::registry().get(self.solver.name()).is_ok()
    }

    /// Checking a board takes about as long as printing it, so the built-in strategies are left to `verify`.
    fn validator(&self) -> Option<Validator<'a>> {
        (!self.is_built_in()).then(|| Validator::new(self.problem))
    }

    fn validate(&self, validator: &mut Validator, columns: &[u32]) -> Result<(), Error> {
        validator.check(columns).map_err(|flaw| {
            let board = draw::flaw(self.problem, columns, &flaw);
            let text = format!("{} gave a board that is not a solution: {flaw}\n{board}", self.solver.name());
            Error::Failed(Failure::WrongAnswer, text)
        })
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Outcome, Visitor};

    use super::*;
    use crate::status::Status;

    struct Faulty(fn(&Context, &mut Visitor) -> Outcome);

    impl Solver for Faulty {
        fn name(&self) -> &str {
            "faulty"
        }

        fn solve(&self, _: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
            Ok(self.0(context, visit))
        }
    }

    /// The number of boards passed on for n = 4, and the status.
    fn list(limit: Option<u64>, solver: Faulty) -> (u32, Status) {
        let wanted = Wanted { limit, any: false, unique: false, sorted: false };
        let search =
            Search { wanted, problem: &Problem::new(4), solver: Arc::new(solver), method: Method::Stream };
        let mut boards = 0;
        let listed = search.list(&Context::new(), &mut |_| {
            boards += 1;
            Ok(())
        });
        (boards, listed.map_or_else(|error| Status::of(&error), |()| Status::Answered))
    }

    #[test]
    fn a_solver_that_ignores_the_limit_is_held_to_it() {
        let both = Faulty(|_, visit| {
            let _ = (visit(&[1, 3, 0, 2]), visit(&[2, 0, 3, 1]));
            Outcome::Exhausted
        });
        assert_eq!(list(Some(1), both), (1, Status::Answered));
    }

    #[test]
    fn a_search_that_did_not_finish_is_never_no_solution() {
        assert_eq!(list(None, Faulty(|_, _| panic!("a fault"))), (0, Status::CheckFailed));
        assert_eq!(list(None, Faulty(|_, _| Outcome::Stopped)), (0, Status::CheckFailed));
        let cancelled = Faulty(|context, _| {
            context.cancel();
            Outcome::Exhausted
        });
        assert_eq!(list(None, cancelled), (0, Status::Interrupted));
    }
}
