//! An outside program, held to its boards.

use std::sync::Arc;

use queens_core::internal::{Dossier, count_listed};
use queens_core::{
    Capabilities, Context, Error, Failure, Flow, Outcome, Problem, Solution, Solver, Task, Visitor,
};
use queens_oracle::validate::Validator;

use super::not_a_solution;
use queens_harness::gate::{Position, Seen};

/// Passes on a program's boards while each is a solution and is new, and then fails.
///
/// Limits and unique solutions are left to the methods that [`Solver`] provides, so that they rest on
/// the checked boards too.
pub(crate) struct Checked(pub(crate) Arc<dyn Solver>);

impl Checked {
    fn counts_by_listing(&self) -> bool {
        self.dossier().is_some_and(|dossier| dossier.counts_by_listing)
    }

    fn repeated(&self, [[repeat, _], [original, _]]: [Position; 2]) -> Error {
        let details = format!("{} gave a board twice: board {repeat} repeats board {original}", self.name());
        Error::Failed(Failure::WrongAnswer, details)
    }
}

impl Solver for Checked {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.0.supports(task, problem)
    }

    fn dossier(&self) -> Option<Dossier> {
        self.0.dossier()
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        let (mut validator, mut seen, mut number) = (Validator::new(problem), Seen::default(), 0);
        let mut admit = |columns: &[u32]| {
            number += 1;
            validator.check(columns).map_err(|flaw| not_a_solution(self.name(), problem, columns, &flaw))?;
            let position = [number, 0];
            seen.add(columns, 0, position)?
                .map_or(Ok(()), |original| Err(self.repeated([position, original])))
        };
        let mut admitted = Ok(());
        let outcome = self.0.solve(problem, context, &mut |columns| {
            if admitted.is_ok() {
                admitted = admit(columns);
            }
            if admitted.is_ok() { visit(columns) } else { Flow::Break(()) }
        });
        let outcome = admitted.and(outcome)?;
        seen.repeats()?.first.map_or(Ok(outcome), |positions| Err(self.repeated(positions)))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let Some(solution) = self.0.find_any(problem, context)? else { return Ok(None) };
        match Validator::new(problem).check(solution.columns()) {
            Ok(()) => Ok(Some(solution)),
            Err(flaw) => Err(not_a_solution(self.name(), problem, solution.columns(), &flaw)),
        }
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        if self.counts_by_listing() {
            count_listed(u128::MAX, context, |visit| self.solve(problem, context, visit))
        } else {
            self.0.count(problem, context)
        }
    }

    /// What follows from a total holds only if no board is missing, so the boards themselves are counted.
    fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        if self.counts_by_listing() {
            count_listed(u128::MAX, context, |visit| self.solve_unique(problem, context, visit))
        } else {
            self.0.count_unique(problem, context)
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::count::{Counter, Question};
    use crate::fake::Program;
    use crate::selection::Selection;

    const LEFT: [u32; 4] = [1, 3, 0, 2];
    const RIGHT: [u32; 4] = [2, 0, 3, 1];

    fn count(program: Program, problem: Problem, limit: Option<u128>, unique: bool) -> Result<u128, String> {
        let selection = Selection::new(crate::registry(), vec![Arc::new(program)], &[]).unwrap();
        let (question, context) = (Question { limit, unique }, Context::new());
        let counter = Counter::new(&selection, question, &problem, &context).unwrap();
        counter.run(&Default::default(), problem, &context).0.map_err(|error| error.to_string())
    }

    #[rstest]
    #[case(None, false, 2)]
    #[case(Some(1), false, 1)]
    #[case(Some(5), false, 2)]
    #[case(None, true, 1)]
    #[case(Some(5), true, 1)]
    fn sound_boards_are_counted(#[case] limit: Option<u128>, #[case] unique: bool, #[case] expected: u128) {
        assert_eq!(count(Program::listing(&[RIGHT, LEFT]), 4.into(), limit, unique), Ok(expected));
    }

    #[rstest]
    fn an_invalid_board_is_no_count(
        #[values(None, Some(1), Some(5))] limit: Option<u128>,
        #[values(false, true)] unique: bool,
    ) {
        let error = count(Program::listing(&[[3, 3, 3, 3], LEFT]), 4.into(), limit, unique).unwrap_err();
        assert!(error.starts_with("wrong answer: program gave a board that is not a solution"), "{error}");
    }

    #[rstest]
    fn a_repeat_is_no_count(
        #[values(None, Some(5))] limit: Option<u128>,
        #[values(false, true)] unique: bool,
    ) {
        let error = count(Program::listing(&[LEFT, RIGHT, RIGHT]), 4.into(), limit, unique).unwrap_err();
        assert_eq!(error, "wrong answer: program gave a board twice: board 3 repeats board 2");
    }

    #[test]
    fn a_program_that_ignores_a_fixed_queen_has_no_count() {
        let problem = Problem::new(4).with_queens([(0, 0)]).unwrap();
        let error = count(Program::listing(&[LEFT, RIGHT]), problem, None, false).unwrap_err();
        assert!(error.contains("the fixed queen at 0,0 is missing"), "{error}");
    }

    #[test]
    fn a_count_that_the_program_gives_itself_is_passed_on() {
        assert_eq!(count(Program::doing(Task::ALL), 4.into(), None, false), Ok(Program::OWN_COUNT));
    }

    #[test]
    fn a_repeat_is_not_passed_on() {
        let (program, mut boards) = (Checked(Arc::new(Program::listing(&[LEFT, LEFT, RIGHT]))), Vec::new());
        let listed = program.solve(&4.into(), &Context::new(), &mut |columns| {
            boards.push(columns.to_vec());
            Flow::Continue(())
        });
        assert!(matches!(listed, Err(Error::Failed(Failure::WrongAnswer, _))));
        assert_eq!(boards, [LEFT]);
    }
}
