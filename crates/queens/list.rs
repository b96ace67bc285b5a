//! Listing solutions: which solver is asked, and how.

use std::sync::Arc;

use queens_core::internal::count_listed;
use queens_core::{Context, Error, Flow, Order, Problem, Solution, Solver, Task};
use queens_harness::gate::Passed;
use queens_harness::supervisor::Supervisor;

use crate::auto::{Choice, Request};
use crate::gated::Gated;
use crate::refusal::{Refusal, Remedy};
use crate::solvers::Solvers;
use crate::sorted::{LeastSolutions, MAX_SORT_BYTES};
use crate::watcher::{Stage, Tip, Watcher};

/// Which solutions are wanted, and in what order.
#[derive(Clone, Copy, Default)]
pub struct ListOptions {
    pub limit: Option<u64>,
    /// One solution, found by the quickest way.
    pub any: bool,
    pub unique: bool,
    pub sorted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// Pass on each solution as the solver lists it.
    Stream,
    /// List everything, then sort.
    Sort,
    /// Ask for a single solution.
    FindAny,
}

/// A strategy that has agreed to list a problem.
#[derive(Clone)]
pub struct Listing {
    wanted: ListOptions,
    problem: Problem,
    choice: Choice,
    method: Method,
    /// The solver of the choice, if it is the user's own.
    gated: Option<Arc<Gated>>,
}

impl Listing {
    pub fn new(
        solvers: &Solvers,
        wanted: ListOptions,
        problem: &Problem,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let any_will_do = wanted.limit == Some(1) && !wanted.unique && !wanted.sorted;
        let choose = |request: Request| solvers.one(request, problem, context);
        let choice = match wanted {
            ListOptions { any: true, .. } => choose(Request::Any),
            _ if problem.is_free() => choose(Request::List),
            ListOptions { sorted: true, .. } => {
                choose(Request::ListSorted).or_else(|_| choose(Request::List))
            }
            _ if any_will_do => choose(Request::List).or_else(|_| choose(Request::Any)),
            _ => choose(Request::List),
        }?;

        let (solver, capabilities) = (&choice.solver, choice.solver.capabilities());
        let method = if wanted.any || (any_will_do && solver.supports(Task::List, problem).is_err()) {
            Method::FindAny
        } else if wanted.sorted && capabilities.order() != Order::Lexicographic {
            Method::Sort
        } else {
            Method::Stream
        };
        let task = if method == Method::FindAny { Task::Any } else { Task::List };
        let finds_only_one = !capabilities.does(task) && capabilities.does(Task::Any);
        let fastest =
            || solvers.fastest(if wanted.any { Request::Any } else { Request::List }, problem, context);
        let remedy = || if finds_only_one { Remedy::OneSolution } else { Remedy::Strategy(fastest()) };
        solver.supports(task, problem).map_err(|error| remedy().of(error))?;
        let gated = solvers.gated();
        let choice = gated.clone().map_or(choice, |gated| Choice::only(gated));
        Ok(Self { wanted, problem: problem.clone(), choice, method, gated })
    }

    /// Whether each solution is handed out as soon as it is found.
    pub fn is_streamed(&self) -> bool {
        self.method == Method::Stream
    }

    /// Hands each solution to `sink`, whose error ends the search.
    pub fn run<E: From<Error> + Send + 'static>(
        &self,
        watcher: &(dyn Watcher + 'static),
        context: &Context,
        mut sink: impl FnMut(&[u32]) -> Result<(), E> + Send + 'static,
    ) -> Result<(), E> {
        let tip = match self.method {
            Method::Stream => Some(Tip::ListFewer),
            Method::Sort => Some(Tip::LeaveUnsorted),
            Method::FindAny => None,
        };
        let stage = Stage { tip, ..format!("solving {}", self.problem).into() };
        let (listing, supervisor) = (self.clone(), Supervisor::default());
        if self.is_streamed() {
            let stream = move |context: &Context| Ok(listing.list_up_to(listing.limit(), context, sink));
            return watcher.watch(stage, context, || supervisor.call(context, None, stream))?;
        }
        let gather = move |context: &Context| listing.gather(context);
        for solution in watcher.watch(stage, context, || supervisor.call(context, None, gather))? {
            context.check()?;
            sink(solution.columns())?;
        }
        Ok(())
    }

    /// The name of the solver, if it is the user's own.
    pub fn own_solver(&self) -> Option<&str> {
        Some(self.gated.as_ref()?.name())
    }

    /// What the gate let through of that solver's answer.
    pub fn passed(&self) -> Option<Passed> {
        self.gated.as_ref()?.last()?.ok()
    }

    fn limit(&self) -> u64 {
        self.wanted.limit.unwrap_or(u64::MAX)
    }

    /// All the solutions together, if they are not streamed.
    fn gather(&self, context: &Context) -> Result<Vec<Solution>, Error> {
        if self.method == Method::FindAny {
            let (found, _) = self.choice.ask(|solver| solver.find_any(&self.problem, context));
            return Ok(Vec::from_iter(found?));
        }
        let mut least = LeastSolutions::new(self.limit(), MAX_SORT_BYTES);
        self.list_up_to(u64::MAX, context, |columns| least.offer(columns))?;
        Ok(least.into_sorted())
    }

    fn list_up_to<E: From<Error>>(
        &self,
        limit: u64,
        context: &Context,
        mut sink: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let solver = &self.choice.solver;
        let (mut accepted, mut flow) = (Ok(()), Flow::Continue(()));
        let listed = count_listed(limit.into(), context, |count| {
            let visit = &mut |columns: &[u32]| {
                // No board may follow the one that the sink refused, or the last that was wanted.
                if flow.is_continue() {
                    accepted = sink(columns);
                    flow = if accepted.is_ok() { count(columns) } else { Flow::Break(()) };
                }
                flow
            };
            if self.wanted.unique {
                solver.solve_unique(&self.problem, context, visit)
            } else {
                solver.solve(&self.problem, context, visit)
            }
        });
        accepted?;
        listed?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Failure, Outcome, Visitor};

    use super::*;

    /// It has the name of a built-in strategy, which must earn it no trust.
    struct Faulty(fn(&Context, &mut Visitor) -> Outcome);

    impl Solver for Faulty {
        fn name(&self) -> &str {
            "naive"
        }

        fn solve(&self, _: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
            Ok(self.0(context, visit))
        }
    }

    /// The number of boards passed on for n = 4, and how the listing ended.
    fn list(limit: Option<u64>, solver: Faulty) -> (usize, Result<(), Error>) {
        let mut registry = crate::registry();
        registry.add(solver).unwrap();
        let solvers = Solvers::new(registry, Vec::new(), &["naive".to_owned()]).unwrap();
        let (wanted, context) = (ListOptions { limit, ..ListOptions::default() }, Context::new());
        let search = Listing::new(&solvers, wanted, &Problem::new(4), &context).unwrap();
        let (sender, boards) = std::sync::mpsc::channel();
        let listed = search
            .run(&*<dyn Watcher>::silent(), &context, move |_| sender.send(()).map_err(|_| Error::GaveUp));
        (boards.try_iter().count(), listed)
    }

    #[test]
    fn a_solver_that_ignores_the_limit_is_held_to_it() {
        let both = Faulty(|_, visit| {
            let _ = (visit(&[1, 3, 0, 2]), visit(&[2, 0, 3, 1]));
            Outcome::Exhausted
        });
        assert_eq!(list(Some(1), both), (1, Ok(())));
    }

    #[test]
    fn a_search_that_did_not_finish_is_never_no_solution() {
        assert!(matches!(
            list(None, Faulty(|_, _| panic!("a fault"))),
            (0, Err(Error::Failed(Failure::Crash, _)))
        ));
        assert!(matches!(
            list(None, Faulty(|_, _| Outcome::Stopped)),
            (0, Err(Error::Failed(Failure::WrongAnswer, _)))
        ));
        let cancelled = Faulty(|context, _| {
            context.cancel();
            Outcome::Exhausted
        });
        assert_eq!(list(None, cancelled), (0, Err(Error::Cancelled)));
    }

    #[test]
    fn a_listing_that_lacks_a_solution_fails_at_its_end() {
        let half = Faulty(|context, visit| context.conclude(visit(&[1, 3, 0, 2])).unwrap());
        assert!(matches!(list(None, half), (1, Err(Error::Failed(Failure::WrongAnswer, _)))));
    }

    #[test]
    fn an_invalid_board_is_not_passed_on() {
        let attacked = Faulty(|context, visit| context.conclude(visit(&[0, 1, 2, 3])).unwrap());
        assert!(matches!(list(None, attacked), (0, Err(Error::Failed(Failure::WrongAnswer, _)))));
    }
}
