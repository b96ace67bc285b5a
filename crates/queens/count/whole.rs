//! A count in one piece: of every solution or the unique ones, up to a limit or not.

use std::sync::Arc;

use queens_core::internal::count_listed;
use queens_core::{Context, Error, Observer, Problem, Solver, Task};
use queens_harness::supervisor::Supervisor;

use crate::auto::{Choice, Request};
use crate::count::{FittedPlan, ThreadRoom};
use crate::gated::Gated;
use crate::refusal::{Refusal, Remedy};
use crate::solvers::Solvers;

/// What is counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) limit: Option<u128>,
    /// Solutions that differ by a rotation or a reflection count once.
    pub(crate) unique: bool,
}

impl Question {
    fn ask(self, solver: &dyn Solver, problem: &Problem, context: &Context) -> Result<u128, Error> {
        match (self.limit, self.unique) {
            (None, false) => solver.count(problem, context),
            (None, true) => solver.count_unique(problem, context),
            // A board has a unique solution exactly when it has a solution.
            (Some(limit), false) | (Some(limit @ (0 | 1)), true) => {
                solver.count_up_to(problem, limit, context)
            }
            (Some(limit), true) if solver.capabilities().does(Task::List) => {
                count_listed(limit, context, |visit| solver.solve_unique(problem, context, visit))
            }
            (Some(limit), true) => solver.count_unique(problem, context).map(|count| count.min(limit)),
        }
    }
}

/// A strategy that has agreed to count a problem.
pub(crate) struct WholeCount {
    question: Question,
    pub(crate) choice: Choice,
    /// The threads that fit in the memory limit, if there is one and the strategy can say.
    pub(crate) room: Option<ThreadRoom>,
    /// What is asked in place of the choice, if that is the user's own.
    pub(crate) gated: Option<Arc<Gated>>,
}

impl WholeCount {
    /// The process of an outside program starts here, off the clock.
    pub(crate) fn new(
        solvers: &Solvers,
        question: Question,
        problem: &Problem,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let request = Request::counting(question.limit);
        let choice = solvers.one(request, problem, context)?;
        let does = |task: Task| choice.solver.capabilities().does(task);
        let task = if request == Request::Any && does(Task::Any) { Task::Any } else { Task::Count };
        let supported = choice.solver.supports(task, problem);
        supported.map_err(|error| Remedy::Strategy(solvers.fastest(request, problem, context)).of(error))?;

        // Only a plan says how much memory it takes. Any other search is just told the limit.
        let stops_early = question.limit.is_some() && (does(Task::List) || does(Task::Any));
        let is_capped = context.memory_limit().is_some() && !stops_early;
        let room = match is_capped.then(|| FittedPlan::new(&*choice.solver, problem, None, context)) {
            None | Some(Err(Refusal { error: Error::Unsupported(_), .. })) => None,
            Some(divided) => Some(divided?.room),
        };
        Ok(Self { question, choice, room, gated: solvers.gated() })
    }

    /// `context` with the threads that there is room for.
    fn fit(&self, context: &Context) -> Context {
        self.room.map_or_else(|| context.clone(), |room| context.clone().with_threads(room.threads))
    }

    /// The count, and the strategy that was asked last.
    pub(crate) fn run(
        &self,
        supervisor: &Supervisor,
        problem: Problem,
        context: &Context,
    ) -> (Result<u128, Error>, Arc<dyn Solver>) {
        let question = self.question;
        let choice = self.gated.clone().map_or_else(|| self.choice.clone(), |gated| Choice::only(gated));
        let answered = supervisor.call(&self.fit(context), None, move |context| {
            let (count, solver) = choice.ask(|solver| question.ask(solver, &problem, context));
            Ok((count, Arc::clone(solver)))
        });
        answered.unwrap_or_else(|error| (Err(error), Arc::clone(&self.choice.solver)))
    }

    /// The work of the count that `solver` has just given, if it has a unit. An outside program has
    /// `reported` it. Any other searches again, observed, so that the count's time stays true.
    pub(crate) fn work(
        &self,
        solver: Arc<dyn Solver>,
        reported: Option<u64>,
        supervisor: &Supervisor,
        problem: Problem,
        context: &Context,
    ) -> Result<Option<Work>, Error> {
        let Some(unit) = solver.capabilities().work_unit() else { return Ok(None) };
        if solver.capabilities().uses_own_process() {
            return Ok(reported.map(|amount| Work { amount, unit }));
        }
        let decides = self.question.limit.is_some() && solver.capabilities().does(Task::Any);
        supervisor.call(&self.fit(context), None, move |context| {
            let mut work = Work { amount: 0, unit };
            match solver.observe(if decides { Task::Any } else { Task::Count }, &problem, context, &mut work)
            {
                Ok(()) | Err(Error::GaveUp) => Ok(Some(work)),
                Err(error) => Err(error),
            }
        })
    }
}

/// What a search did, in its strategy's own unit.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub amount: u64,
    pub unit: &'static str,
}

impl Observer for Work {
    fn work(&mut self, amount: u64) {
        self.amount = self.amount.saturating_add(amount);
    }
}

#[cfg(test)]
mod tests {
    use queens_core::{Outcome, Visitor};

    use super::*;

    struct TakesPartForWhole;

    impl Solver for TakesPartForWhole {
        fn name(&self) -> &str {
            "partial"
        }

        fn solve(&self, _: &Problem, context: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
            context.cancel();
            Ok(Outcome::Exhausted)
        }
    }

    #[test]
    fn what_a_solver_had_counted_when_it_was_stopped_is_no_answer() {
        let question = Question { limit: None, unique: false };
        let solver = Gated::of_strategy(Arc::new(TakesPartForWhole));
        assert_eq!(question.ask(&solver, &Problem::new(8), &Context::new()), Err(Error::Cancelled));
    }
}
