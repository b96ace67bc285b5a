//! Finds the boards in what a program prints.

use std::sync::LazyLock;

use queens_core::{Context, Error, Failure, Outcome, Problem, Visitor};
use queens_formats::{BoardError, BoardReader, BoardStyle, Place, SatAnswer, read_sat_answer};
use regex::bytes::Regex;

use crate::text::{clip, head};

/// What an output held besides the boards that were visited.
pub(super) struct Reading {
    pub(super) outcome: Result<Outcome, Error>,
    /// The style that it was read in, with what it has added.
    pub(super) style: BoardStyle,
    /// Whether it had words but no board.
    pub(super) only_text: bool,
}

/// Hands each board in `output` to `visit`.
pub(super) fn read(
    output: &[u8],
    size: u32,
    style: BoardStyle,
    context: &Context,
    visit: &mut Visitor,
) -> Reading {
    let mut reader = BoardReader::new(Watched { rest: output, context }, Some(size), style);
    let mut has_boards = false;
    let outcome = loop {
        match reader.next() {
            None => break Ok(Outcome::Exhausted),
            Some(Err(error)) => break context.check().and(Err(explain(&error, output, size))),
            Some(Ok(board)) if visit(&board.columns).is_break() => break Ok(Outcome::Stopped),
            Some(Ok(_)) => has_boards = true,
        }
    };
    let only_text = outcome == Ok(Outcome::Exhausted) && !has_boards && reader.other_text().is_some();
    Reading { outcome, style: reader.style(), only_text }
}

/// Decides whether an `output` of words alone means that there is no solution. It does if it says so,
/// or if the program is known to print boards that we can read.
pub(super) fn judge_text(output: &[u8], prints_boards: bool) -> Result<(), Error> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?i-u)gave up|giving up|=UNKNOWN=",
            r"(?im-u)\b(no solutions?|not exist|none|unsat(isfiable)?|unsolvable|impossible|0 solutions)\b|^(0|-1|no|false|null)\s*$",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [gave_up, none] = &*PATTERNS;
    if gave_up.is_match(output) {
        return Err(Error::GaveUp);
    }
    if prints_boards || none.is_match(output) {
        return Ok(());
    }
    let details = format!(
        "there is no board in its output; for a count use --exec-count, or name the form with \
         --board-format. It starts with:\n{}",
        excerpt(output, Place { line: 1, column: 1 }, 4)
    );
    Err(Error::Failed(Failure::UnreadableOutput, details))
}

/// The board in a SAT solver's `output`, or its proof that there is none. `None` if it has no verdict.
pub(super) fn read_model(output: &[u8], problem: &Problem) -> Option<Result<Option<Vec<u32>>, Error>> {
    Some(match read_sat_answer(&String::from_utf8_lossy(output), problem)? {
        Ok(SatAnswer::Board(columns)) => Ok(Some(columns)),
        Ok(SatAnswer::Unsatisfiable) => Ok(None),
        Ok(SatAnswer::Unknown) => Err(Error::GaveUp),
        Err(error) => Err(explain(&error, output, 2)),
    })
}

fn explain(error: &BoardError, output: &[u8], size: u32) -> Error {
    let (failure, place, lines) = match error {
        BoardError::Malformed(error) => (Failure::WrongAnswer, error.place, size.max(1)),
        BoardError::Unreadable(error) => (Failure::UnreadableOutput, error.place, 1),
        BoardError::Io(error) => return Error::Failed(Failure::UnreadableOutput, error.to_string()),
    };
    Error::Failed(
        failure,
        format!("in its output, {}:\n{}", clip(&error.to_string()), excerpt(output, place, lines)),
    )
}

/// So many `lines` of `output` from `place`. A line that holds many boards is entered at its column.
fn excerpt(output: &[u8], place: Place, lines: u32) -> String {
    let before: usize =
        output.split_inclusive(|&byte| byte == b'\n').take(place.line as usize - 1).map(<[u8]>::len).sum();
    let start = if place.column > 80 { before + place.column as usize - 1 } else { before };
    let rest = output.get(start..).unwrap_or_default();
    let text = String::from_utf8_lossy(&rest[..rest.len().min(4096)]);
    head(&text.lines().take(lines as usize).collect::<Vec<_>>().join("\n"))
}

/// Bytes that stop coming when the context stops, since a reader may pass over a great deal of text.
struct Watched<'a> {
    rest: &'a [u8],
    context: &'a Context,
}

impl std::io::Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.context.check().map_err(std::io::Error::other)?;
        self.rest.read(buffer)
    }
}
