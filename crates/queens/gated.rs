//! The user's own code as a solver whose every answer has passed the gate.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{
    Capabilities, Context, Error, Flow, Observer, Outcome, Problem, Solution, Solver, Task, Visitor,
};
use queens_harness::gate::{Gate, Passed, Reply, reply_of};
use queens_harness::program::{Contract, Program, Routine};
use queens_oracle::confirm::Confirmed;
use queens_oracle::{Fault, Truth};
use queens_report::error_of;

use crate::auto::Auto;

/// How long the built-in strategies may look for a solution that the user's code denies.
const SECOND_OPINION: Duration = Duration::from_secs(1);

/// A [`Program`] as a [`Solver`]. Limits and unique solutions are left to the methods that the trait provides,
/// so that they rest on checked answers too.
pub(crate) struct Gated {
    program: Arc<Program>,
    /// What the gate made of the last answer.
    last: Mutex<Option<Result<Passed, Fault>>>,
}

impl Gated {
    pub(crate) fn new(program: Arc<Program>) -> Self {
        Self { program, last: Mutex::default() }
    }

    /// A Rust strategy of the user's, which is trusted no more than a program is.
    pub(crate) fn of_strategy(solver: Arc<dyn Solver>) -> Self {
        let (capabilities, own_tasks) = (solver.capabilities(), Task::ALL.to_vec());
        let (name, contract) =
            (solver.name().to_owned(), Contract { capabilities, own_tasks, ..Contract::default() });
        Self::new(Arc::new(Program::new(name, Ok(Arc::new(Strategy { solver, contract })))))
    }

    /// Starts any process that it keeps. This comes before a time limit begins.
    pub(crate) fn start(&self) {
        self.program.routine.iter().for_each(|routine| routine.start());
    }

    /// What the gate made of the last answer, if there has been one.
    pub(crate) fn last(&self) -> Option<Result<Passed, Fault>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Passed, Error> {
        self.pass(task, problem, context, |gate, routine| gate.ask(routine, task, context, visit))
    }

    fn pass(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        call: impl FnOnce(Gate, &dyn Routine) -> Result<Passed, Fault>,
    ) -> Result<Passed, Error> {
        self.supports(task, problem)?;
        let truth = Truth::new(problem.clone());
        let routine = self.program.routine.as_deref().map_err(Fault::clone);
        let checked = match routine.and_then(|routine| call(Gate::new(&truth, context), routine)) {
            Ok(passed @ Passed { count: 0, confirmed: None, .. }) => {
                second_opinion(problem, context).map(|confirmed| Passed { confirmed, ..passed })
            }
            checked => checked,
        };
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = Some(checked.clone());
        let passed = checked.map_err(|fault| error_of(&fault, problem))?;
        // If time runs out in the oracle's search, the answer stands unconfirmed.
        match context.check() {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            _ => Ok(passed),
        }
    }
}

/// What confirms that `problem` has no solution, where the oracle cannot tell.
fn second_opinion(problem: &Problem, context: &Context) -> Result<Option<Confirmed>, Fault> {
    match Auto.find_any(problem, &context.with_timeout(SECOND_OPINION)) {
        Ok(Some(solution)) => Err(Fault::Missing { solution: Some(solution.into_columns()) }),
        Ok(None) => Ok(Some(Confirmed::Search)),
        Err(_) => Ok(None),
    }
}

impl Solver for Gated {
    fn name(&self) -> &str {
        &self.program.name
    }

    fn description(&self) -> &str {
        &self.program.description
    }

    fn capabilities(&self) -> Capabilities {
        let unknown = || Capabilities::new().with_kept_process();
        self.program.contract().map_or_else(unknown, |contract| contract.capabilities.clone())
    }

    /// A program that cannot be run accepts everything, so that it fails and is not skipped.
    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.program.contract().map_or(Ok(()), |contract| contract.check(self.name(), task, problem))
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        Ok(self.ask(Task::List, problem, context, visit)?.outcome)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        Ok(self.ask(Task::Count, problem, context, &mut |_| Flow::Continue(()))?.count)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let mut found: Option<Solution> = None;
        self.ask(Task::Any, problem, context, &mut |columns| {
            found = Some(columns.into());
            Flow::Break(())
        })?;
        Ok(found)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.pass(task, problem, context, |gate, routine| gate.observe(routine, task, context, observer))?;
        context.check()
    }

    fn restart(&self) -> bool {
        self.program.routine.iter().for_each(|routine| routine.stop());
        self.capabilities().keeps_process()
    }
}

/// A Rust strategy as a routine.
struct Strategy {
    solver: Arc<dyn Solver>,
    contract: Contract,
}

impl Routine for Strategy {
    fn contract(&self) -> &Contract {
        &self.contract
    }

    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        let start = Instant::now();
        let reply = reply_of(&*self.solver, task, problem, context, visit)?;
        // The oracle's search, which may follow, is no part of its time.
        context.report_time(context.reported_time().unwrap_or_else(|| start.elapsed()));
        // A solver that was told to stop may take the part that it searched for the whole.
        context.check()?;
        Ok(reply)
    }
}

#[cfg(test)]
mod tests {
    use queens_core::Failure;
    use rstest::rstest;

    use super::*;
    use crate::count::{CountOptions, Counter, Symmetry};
    use crate::fake::Fake;
    use crate::watcher::Watcher;

    const LEFT: [u32; 4] = [1, 3, 0, 2];
    const RIGHT: [u32; 4] = [2, 0, 3, 1];

    fn count(program: Fake, problem: Problem, limit: Option<u128>, unique: bool) -> Result<u128, Error> {
        let solvers = Fake::select([program]);
        let symmetry = if unique { Symmetry::Unique } else { Symmetry::Ignored };
        let options = CountOptions { limit, symmetry, ..CountOptions::default() };
        let counter = Counter::new(&solvers, options, <dyn Watcher>::silent());
        let counted = counter.count("", &problem, &Context::new()).unwrap();
        counted.count().ok_or_else(|| counted.answer.unwrap_err().error)
    }

    fn is_wrong(counted: Result<u128, Error>) -> bool {
        matches!(counted, Err(Error::Failed(Failure::WrongAnswer, _)))
    }

    #[rstest]
    #[case(None, false, 2)]
    #[case(Some(1), false, 1)]
    #[case(Some(5), false, 2)]
    #[case(None, true, 1)]
    #[case(Some(5), true, 1)]
    fn a_right_answer_is_counted(
        #[values(Fake::listing(&[RIGHT, LEFT]), Fake::counting(2))] program: Fake,
        #[case] limit: Option<u128>,
        #[case] unique: bool,
        #[case] expected: u128,
    ) {
        assert_eq!(count(program, 4.into(), limit, unique), Ok(expected));
    }

    #[rstest]
    fn a_wrong_answer_is_no_count_whatever_the_question(
        #[values(Fake::listing(&[[3, 3, 3, 3], LEFT]), Fake::listing(&[]), Fake::counting(10))] program: Fake,
        #[values(None, Some(1), Some(5))] limit: Option<u128>,
        #[values(false, true)] unique: bool,
    ) {
        assert!(is_wrong(count(program, 4.into(), limit, unique)));
    }

    #[rstest]
    fn a_listing_with_a_gap_or_a_repeat_is_no_count(
        #[values(&[LEFT][..], &[LEFT, RIGHT, RIGHT])] boards: &[[u32; 4]],
        #[values(None, Some(5))] limit: Option<u128>,
        #[values(false, true)] unique: bool,
    ) {
        assert!(is_wrong(count(Fake::listing(boards), 4.into(), limit, unique)));
    }

    #[test]
    fn a_strategy_refutes_a_denial_that_is_beyond_the_oracle() {
        assert!(is_wrong(count(
            Fake::listing(&[]),
            Problem::new(100).with_queens([(0, 1)]).unwrap(),
            None,
            false
        )));
    }

    #[rstest]
    fn a_constrained_board_is_held_to_the_oracle(
        #[values(Fake::listing(&[]), Fake::listing(&[LEFT, RIGHT]), Fake::counting(2))] program: Fake,
    ) {
        assert!(is_wrong(count(program, Problem::new(4).with_queens([(0, 1)]).unwrap(), None, false)));
    }
}
