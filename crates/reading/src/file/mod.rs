//! Reads the boards of a file. Every line is part of a board, is an error, or is counted as other text.

mod choose;
mod doubt;
mod ledger;
mod window;

use std::io::{self, Read};

use queens_core::Flow;
use queens_formats::grid::{Spacing, is_markdown_rule, line_at};
use queens_formats::limits::MAX_BOARD_BYTES;
use queens_formats::text::{Fault, Place, ReadError, has_word, is_separator};

use self::choose::{Choice, Chooser};
use self::doubt::Belief;
use self::ledger::Ledger;
pub use self::ledger::PassedOver;
use self::window::Window;
use crate::forms::{Family, Form, Unit};

/// What was found where a board stands.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    /// Where it starts.
    pub place: Place,
    pub size: u32,
    /// A number below 8 for the way in which it is written. Programs show one board in several ways.
    pub way: u8,
    /// The column of each row's queen, from 0 and below n, top row first. The queens may attack each other.
    /// A fault is never [`Fault::Unreadable`].
    pub columns: Result<&'a [u32], &'a Fault>,
}

/// Why a text was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// This could be a board, and cannot be understood.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
}

/// Reads the boards of a text, in linear time and in a small multiple of the memory of one board. Each
/// may have its own form and size. Text that could be a board is read or is an error, and the rest is counted.
///
/// ```
/// use queens_core::Flow;
///
/// let (text, mut boards) = ("Solution 1: [2, 4, 1, 3]\nTotal: 1\n", Vec::new());
/// let passed_over = queens_reading::BoardReader::default().read(text.as_bytes(), &mut |board| {
///     boards.extend(board.columns.map(<[u32]>::to_vec));
///     Flow::Continue(())
/// })?;
/// assert_eq!((boards, passed_over.lines), (vec![vec![1, 3, 0, 2]], 1));
/// # Ok::<(), queens_reading::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardReader {
    /// The size that every board must have.
    pub size: Option<u32>,
    /// The only form to read.
    pub family: Option<Family>,
    /// The number of the first column.
    pub base: Option<u8>,
}

impl BoardReader {
    /// Hands each board of `source` to `sink`. It has its own buffer.
    pub fn read(
        self,
        source: impl Read,
        sink: &mut dyn FnMut(Board) -> Flow,
    ) -> Result<PassedOver, BoardError> {
        let roomy = |size: u32| u64::from(size).pow(2).saturating_mul(32).saturating_add(16 << 20);
        let most = self.size.map_or(MAX_BOARD_BYTES, roomy).min(MAX_BOARD_BYTES);
        let mut window = Window::new(source, most as usize);
        let mut chooser = Chooser::new(self);
        let mut ledger = Ledger::new(sink);
        // How many bytes ahead are a table of other things, and the size of a spaced grid that is just above.
        let (mut table, mut grid_above): (usize, Option<usize>) = (0, None);
        let mut next = 0;
        while window.advance(next)? {
            let (text, at) = (window.text.as_str(), window.at);
            if let Some(blanks) = blanks(text, at) {
                grid_above = grid_above.filter(|_| at > 0 && !text[..at].ends_with('\n'));
                next = at + blanks;
                continue;
            }
            let chosen = chooser.choose(text, at, table > 0);
            if window.may_cut(chosen.reach) {
                window.grow()?;
                next = window.at;
                continue;
            }
            table = table.max(chosen.table);
            next = line_at(text, at).1;
            match chosen.choice {
                Some(choice) if is_heading(&choice, text, at, grid_above, &chooser) => {}
                Some(choice) if is_above_grid(&choice, text, next, &chooser) => {
                    ledger.pass_over(None, next, &mut window, &chooser)?
                }
                Some(choice) if choice.belief == Belief::Sure && !ledger.may_be_lone(&choice, &chooser) => {
                    (next, table) = (choice.end(), 0);
                    grid_above = is_spaced(&choice.form).then_some(choice.size);
                    ledger.take(choice, &mut window, &mut chooser)?;
                }
                choice => {
                    grid_above = grid_above.filter(|_| !text[at..next].contains(char::is_alphanumeric));
                    ledger.pass_over(choice, next, &mut window, &chooser)?;
                }
            }
            table = table.saturating_sub(next - at);
        }
        ledger.close(&chooser)
    }
}

/// The length of the line at the offset `at`, if it is blank, or is the rest of one and has only punctuation.
fn blanks(text: &str, at: usize) -> Option<usize> {
    let is_rest = at > 0 && text.as_bytes()[at - 1] != b'\n';
    let rest = text[at..]
        .trim_start_matches(|it: char| it == ' ' || is_rest && it != '\n' && it != '[' && is_separator(it));
    rest.starts_with('\n').then(|| text.len() - at - rest.len() + 1)
}

/// Whether `form` leaves room for the labels of its columns.
fn is_spaced(form: &Form) -> bool {
    matches!(form, Form::Grid(style) if style.spacing != Spacing::Packed)
}

/// Whether `choice` is a faulty grid only because its first line is a rule, a frame or a number, and a solution
/// starts on the `next`.
fn is_above_grid(choice: &Choice, text: &str, next: usize, chooser: &Chooser) -> bool {
    let is_solved_below = || chooser.choose(text, next, false).choice.is_some_and(|it| it.solutions > 0);
    matches!(choice.form, Form::Grid(_))
        && choice.found[0].board.is_err()
        && next < choice.found[0].span.end
        && is_solved_below()
}

/// Whether `choice` is `0 1 2 3` or `c1 c2 c3 c4`, and labels the columns of what is next to it. Otherwise it is a
/// wrong board, as faulty programs often print first.
fn is_heading(choice: &Choice, text: &str, at: usize, grid_above: Option<usize>, chooser: &Chooser) -> bool {
    let Form::Records(records) = &choice.form else { return false };
    if choice.is_solved() || !records.counts_up(text, choice.start()) {
        return false;
    }
    let (line, mut next) = line_at(text, at);
    let has_names = line.contains(char::is_alphabetic) || line.contains("[,");
    let is_list =
        line.trim_start().starts_with(['[', '(']) && !line.trim_start().starts_with("[|") && !has_names;
    if has_word(line)
        || is_list
        || line[..(choice.start() - at).min(line.len())].contains(char::is_numeric)
        || records.has_lines()
    {
        return false;
    } else if grid_above == Some(choice.size)
        || is_markdown_rule(text, next)
        || has_names && records.unit == Unit::Letter
    {
        return true;
    }
    // Only a grid with labelled rows may stand further away than a rule.
    let mut has_blank_line = false;
    for _ in 0..3 {
        let (below, after) = line_at(text, next);
        if let Some(table) = chooser.choose(text, next, false).choice.filter(|it| it.belief == Belief::Sure) {
            let is_numbered = matches!(&table.form, Form::Records(records) if records.is_numbered);
            let is_labelled = below.trim_start().starts_with(|first: char| first.is_ascii_digit());
            let is_grid = is_spaced(&table.form) && (is_labelled || !has_blank_line);
            return table.size == choice.size
                && (is_grid || is_numbered || has_names && table.form != choice.form);
        } else if below.contains(char::is_alphanumeric) {
            break;
        }
        has_blank_line |= below.trim().is_empty();
        next = after;
    }
    false
}
