//! One pass over the boards of a file.

use std::io::Read;

use anyhow::Context as _;
use queens_core::{Context, Problem};
use queens_formats::{BoardError, BoardReader};
use queens_harness::draw;
use queens_harness::validate::Validator;

use super::seen::{Repeats, Seen};

/// How many invalid boards are described. The rest are counted.
const DESCRIBED: u64 = 10;

#[derive(Default)]
pub(super) struct Survey {
    /// What the boards were checked against. With no boards it may be unknown.
    pub(super) problem: Option<Problem>,
    pub(super) boards: u64,
    pub(super) invalid: u64,
    /// Among the valid boards.
    pub(super) repeats: Repeats,
    /// The valid boards.
    pub(super) seen: Seen,
    /// What is wrong with the first few invalid boards, as lines.
    pub(super) findings: String,
    /// Why the file could not be read to its end.
    pub(super) unreadable: Option<BoardError>,
}

impl Survey {
    /// Checks every board against `given`, or else against what `problem_of` makes of their size.
    pub(super) fn take(
        reader: &mut BoardReader<impl Read>,
        given: Option<Problem>,
        problem_of: impl Fn(u32) -> anyhow::Result<Problem>,
        context: &Context,
    ) -> anyhow::Result<Self> {
        const SCRATCH: &str = "cannot use a temporary file to find repeated boards: set TMPDIR";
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
                    Ok(()) => survey.seen.add(&board.columns, [number, board.place.line]).context(SCRATCH)?,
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
        survey.repeats = survey.seen.repeats().context(SCRATCH)?;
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

    /// The number of different solutions in the file.
    pub(super) fn distinct(&self) -> u64 {
        self.boards - self.invalid - self.repeats.count
    }
}
