//! One pass over the boards of a file.

use std::io::Read;

use queens_core::{Context, Error, Flow, Problem, Registry, Solver};
use queens_formats::{BoardError, BoardReader};
use queens_harness::draw;
use queens_harness::oracle::known_count;
use queens_harness::oracle::validate::Validator;

use super::seen::{Repeats, Seen};
use crate::auto::{Auto, Request};

/// How many invalid boards are described. The rest are counted.
const DESCRIBED: u64 = 10;

#[derive(Default)]
pub(crate) struct Survey {
    /// What the boards were checked against. With no boards it may be unknown.
    pub(crate) problem: Option<Problem>,
    pub(crate) boards: u64,
    pub(crate) invalid: u64,
    /// Among the valid boards.
    pub(crate) repeats: Repeats,
    /// The valid boards.
    seen: Seen,
    /// What is wrong with the first few invalid boards, as lines.
    pub(crate) findings: String,
    /// Why the file could not be read to its end.
    pub(crate) unreadable: Option<BoardError>,
}

impl Survey {
    /// Checks every board against `given`, or else against what `problem_of` makes of their size.
    pub(crate) fn take<E: From<Error>>(
        reader: &mut BoardReader<impl Read>,
        given: Option<Problem>,
        problem_of: impl Fn(u32) -> Result<Problem, E>,
        context: &Context,
    ) -> Result<Self, E> {
        let first = reader.next();
        let problem =
            given.map(Ok).or_else(|| first.as_ref().and(reader.size()).map(problem_of)).transpose()?;
        let mut survey = Self::default();
        let unknown = Problem::new(0);
        let against = problem.as_ref().unwrap_or(&unknown);
        let mut validator = Validator::new(against);
        for board in first.into_iter().chain(reader) {
            context.check()?;
            let number = survey.boards + 1;
            match board {
                Ok(board) => match validator.check(&board.columns) {
                    Ok(()) => _ = survey.seen.add(&board.columns, [number, board.place.line])?,
                    Err(flaw) => {
                        survey.reject(|| format!("board {number}, {}: {flaw}\n", board.place));
                        if survey.invalid == 1 {
                            survey.findings += &draw::flaw(against, &board.columns, &flaw);
                        }
                    }
                },
                Err(BoardError::Malformed(error)) => survey.reject(|| format!("board {number}, {error}\n")),
                Err(error) => {
                    survey.unreadable = Some(error);
                    break;
                }
            }
            survey.boards = number;
        }
        survey.repeats = survey.seen.repeats()?;
        Ok(Self { problem, ..survey })
    }

    fn reject(&mut self, describe: impl FnOnce() -> String) {
        self.invalid += 1;
        if self.invalid <= DESCRIBED {
            self.findings += &describe();
        } else if self.invalid == DESCRIBED + 1 {
            self.findings += "(further invalid boards are only counted)\n";
        }
    }

    /// `None` if the file has every solution. Otherwise lines that show one which it lacks, where that is
    /// feasible. The search never goes past one more solution than the file has.
    pub(crate) fn missing(
        &self,
        problem: &Problem,
        registry: &Registry,
        context: &Context,
    ) -> Result<Option<String>, Error> {
        let distinct = u128::from(self.distinct());
        match problem.is_free().then(|| known_count(problem)) {
            Some(Some(total)) if total == distinct => return Ok(None),
            // The counts are published as far as anyone has been able to count, let alone list.
            Some(None) => return Ok(Some(String::new())),
            _ => {}
        }
        let show =
            |columns: &[u32]| format!("this solution is missing:\n{}", draw::board(problem, columns, &[]));
        if distinct == 0 {
            let found = Auto::choose(registry, Request::Any, problem, context)?
                .ask(|solver| solver.find_any(problem, context))
                .0?;
            return Ok(found.map(|solution| show(solution.columns())));
        }
        let (mut listed, mut gap): (u128, Option<String>) = (0, None);
        Auto::choose(registry, Request::List, problem, context)?.solver.solve(
            problem,
            context,
            &mut |columns| {
                listed += 1;
                gap = match self.seen.contains(columns) {
                    Some(present) => (!present).then(|| show(columns)),
                    None => (listed > distinct).then(String::new),
                };
                if gap.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
            },
        )?;
        Ok(gap)
    }

    /// The number of different solutions in the file.
    pub(crate) fn distinct(&self) -> u64 {
        self.boards - self.invalid - self.repeats.count
    }
}
