//! Finds the boards in what a program prints.

use std::cmp::Ordering;
use std::sync::LazyLock;

use queens_core::{Context, Error, Failure, Outcome, Problem, Visitor};
use queens_formats::{BoardError, BoardReader, BoardStyle, Place, SatAnswer, read_sat_answer};
use regex::bytes::Regex;

use super::NO_SOLUTION;
use crate::text::{clip, head};

/// The most lines that are shown on either side of a fault in a board.
const REACH: u32 = 7;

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
    static GAVE_UP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)gave up|giving up|=UNKNOWN=").expect("a valid pattern"));
    static NONE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = format!(r"(?im-u)\b({NO_SOLUTION}|none|0 solutions)\b|^(0|-1|no|false|null)\s*$");
        Regex::new(&pattern).expect("a valid pattern")
    });
    if GAVE_UP.is_match(output) {
        return Err(Error::GaveUp);
    }
    if prints_boards || NONE.is_match(output) {
        return Ok(());
    }
    let details = format!(
        "there is no board in its output; for a count use --exec-count, or name the form with \
         --board-format. It starts with:\n{}",
        head(String::from_utf8_lossy(&output[..output.len().min(400)]).trim())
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
    let (failure, place, reach) = match error {
        BoardError::Malformed(error) => {
            (Failure::WrongAnswer, error.place, size.saturating_sub(1).min(REACH))
        }
        BoardError::Unreadable(error) => (Failure::UnreadableOutput, error.place, 0),
        BoardError::Io(error) => return Error::Failed(Failure::UnreadableOutput, error.to_string()),
    };
    let shown = excerpt(output, place, reach as usize);
    Error::Failed(failure, format!("in its output, {}:\n{shown}", clip(&error.to_string())))
}

/// The line of `output` at `place`, marked, among the lines within `reach` that no blank one cuts off.
fn excerpt(output: &[u8], place: Place, reach: usize) -> String {
    let index = place.line as usize - 1;
    let first = index.saturating_sub(reach);
    let near = output.split(|&byte| byte == b'\n').zip(0..).skip(first).take(index - first + 1 + reach);
    let mut shown: Vec<String> = Vec::new();
    for (line, number) in near {
        // A line that holds many boards is entered just before the place.
        let start = if number == index { (place.column as usize).saturating_sub(100) } else { 0 };
        let line: Vec<u8> = line.trim_ascii_end().iter().skip(start).take(1024).copied().collect();
        match (line.is_empty(), number.cmp(&index)) {
            (true, Ordering::Less) => shown.clear(),
            (true, Ordering::Greater) => break,
            (_, Ordering::Equal) => shown.push(format!("> {}", String::from_utf8_lossy(&line))),
            _ => shown.push(format!("  {}", String::from_utf8_lossy(&line))),
        }
    }
    head(&shown.join("\n"))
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
