//! Counting: every solution or the unique ones, up to a limit or not.

use std::sync::Arc;

use queens_core::internal::{count_listed, require_free};
use queens_core::{Context, Error, Observer, Problem, Solver, Task};
use queens_harness::supervisor::Supervisor;
use queens_oracle::confirm;
use queens_report::error_of;

use crate::auto::{Auto, Choice, Request};
use crate::divided::{Divided, Room};
use crate::gated::Gated;
use crate::refusal::{Refusal, Remedy};
use crate::selection::Selection;

/// The number of solutions of a size or a [`Problem`], on every core. A total that differs from the
/// published one is an error.
///
/// ```
/// assert_eq!(queens::count(8)?, 92);
/// assert_eq!(queens::count(queens::Problem::new(8).with_queens([(0, 0)])?)?, 4);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count(problem: impl Into<Problem>) -> Result<u128, Error> {
    let problem: Problem = problem.into();
    confirmed(&problem, Auto.count(&problem, &Context::new())?)
}

/// The `total` of `problem`, unless what is published contradicts it.
pub(crate) fn confirmed(problem: &Problem, total: u128) -> Result<u128, Error> {
    confirm::total(problem, total).transpose().map(|_| total).map_err(|fault| error_of(&fault, problem))
}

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
pub(crate) struct Counter {
    question: Question,
    pub(crate) choice: Choice,
    /// The threads that fit in the memory limit, if there is one and the strategy can say.
    pub(crate) room: Option<Room>,
    /// What is asked in place of the choice, if that is the user's own.
    pub(crate) gated: Option<Arc<Gated>>,
}

impl Counter {
    /// The process of an outside program starts here, off the clock.
    pub(crate) fn new(
        selection: &Selection,
        question: Question,
        problem: &Problem,
        context: &Context,
    ) -> Result<Self, Refusal> {
        if question.unique {
            require_free(problem)?;
        }
        let request = Request::counting(question.limit);
        let choice = selection.one(request, problem, context)?;
        let does = |task: Task| choice.solver.capabilities().does(task);
        let task = if request == Request::Any && does(Task::Any) { Task::Any } else { Task::Count };
        let supported = choice.solver.supports(task, problem);
        supported
            .map_err(|error| Remedy::Strategy(selection.fastest(request, problem, context)).of(error))?;

        // Only a plan says how much memory it takes. Any other search is just told the limit.
        let stops_early = question.limit.is_some() && (does(Task::List) || does(Task::Any));
        let is_capped = context.memory_limit().is_some() && !stops_early;
        let room = match is_capped.then(|| Divided::new(&*choice.solver, problem, None, context)) {
            None | Some(Err(Refusal { error: Error::Unsupported(_), .. })) => None,
            Some(divided) => Some(divided?.room),
        };
        Ok(Self { question, choice, room, gated: selection.gated() })
    }

    /// `context` with the threads that there is room for.
    fn fit(&self, context: &Context) -> Context {
        self.room.map_or_else(|| context.clone(), |room| context.clone().with_threads(room.threads))
    }

    /// The count, and the name of the strategy that was asked last.
    pub(crate) fn run(
        &self,
        supervisor: &Supervisor,
        problem: Problem,
        context: &Context,
    ) -> (Result<u128, Error>, String) {
        let question = self.question;
        let choice = self.gated.clone().map_or_else(|| self.choice.clone(), |gated| Choice::only(gated));
        let answered = supervisor.call(&self.fit(context), None, move |context| {
            let (count, name) = choice.ask(|solver| question.ask(solver, &problem, context));
            Ok((count, name.to_owned()))
        });
        answered.unwrap_or_else(|error| (Err(error), self.choice.solver.name().to_owned()))
    }

    /// The work of the count that `strategy` has just given, if it has a unit. An outside program has
    /// `reported` it. Any other searches again, observed, so that the count's time stays true.
    pub(crate) fn work(
        &self,
        strategy: &str,
        reported: Option<u64>,
        supervisor: &Supervisor,
        problem: Problem,
        context: &Context,
    ) -> Result<Option<Work>, Error> {
        let Choice { solver, fallback, .. } = &self.choice;
        let solver = Arc::clone(fallback.as_ref().filter(|it| it.name() == strategy).unwrap_or(solver));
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
pub(crate) struct Work {
    pub(crate) amount: u64,
    pub(crate) unit: &'static str,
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
