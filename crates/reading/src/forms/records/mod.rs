//! Boards that are written as a record for each queen, with the same text between the numbers of every record.
//!
//! ```text
//! 2 4 1 3                           a record has one number
//! b4 d3 a2 c1                       or one square
//! [[0, 1], [1, 3], [2, 0], [3, 2]]  two numbers, with "," inside a record and "],[" after it
//! queen 1 is in row 1, column 2     three
//! ```
//!
//! Records that follow each other so are a *chain*. A chain is one board, or several if it has the length for that.

mod board;
mod suggest;

use queens_formats::grid::{is_markdown_rule, line_at};
use queens_formats::text::has_word;

pub(super) use self::suggest::suggest;
use super::found::{Defect, Found, Kind};
use super::tokens::{Gap, Token, Unit, has_blank_line};

/// The most numbers in one record.
const MOST_FIELDS: usize = 4;
/// Boards with nothing between them are handed over once there are this many.
const HELD_BOARDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Records {
    pub(crate) unit: Unit,
    /// Whether the board's own number comes first, with nothing to set it apart.
    pub(crate) is_numbered: bool,
    /// How many tokens a record has, and the text after each.
    pub(crate) fields: usize,
    gaps: [Gap; MOST_FIELDS],
    /// Of several fields, which is the row and which the column.
    row: usize,
    column: usize,
    pub(crate) base: u8,
    /// Whether the text between its numbers is what boards have. Times and statistics make records too.
    pub(crate) is_usual: bool,
    /// Whether that text speaks of queens, rows or columns.
    pub(crate) is_telling: bool,
}

impl Records {
    /// A list with this text between its tokens.
    fn list(unit: Unit, gap: &str) -> Self {
        let mut gaps = [Gap::default(); MOST_FIELDS];
        gaps[0] = Gap::of(gap, unit);
        let base = u8::from(unit == Unit::Square);
        Self {
            unit,
            is_numbered: false,
            fields: 1,
            gaps,
            row: 0,
            column: 0,
            base,
            is_usual: true,
            is_telling: false,
        }
    }

    pub(super) fn plain() -> impl Iterator<Item = Self> {
        let list = Self::list(Unit::Number, ",");
        let mut pairs = Self { fields: 2, column: 1, ..list };
        pairs.gaps[1] = Gap::of("]\n[", Unit::Number);
        [Self::list(Unit::Number, " "), list, pairs, Self::list(Unit::Square, " ")].into_iter()
    }

    pub(super) fn with_base(self, base: u8) -> Self {
        Self { base, ..self }
    }

    /// Whether each record has a line of its own.
    pub(crate) fn has_lines(&self) -> bool {
        self.gaps[self.fields - 1].has_line_end
    }

    /// How many numbers a record has. A square is two.
    fn width(&self) -> usize {
        if self.unit == Unit::Square { 2 } else { self.fields }
    }

    /// Hands `take` each token of the chain that starts at the offset `start`, with the text before it, for as long
    /// as that returns true.
    #[inline]
    fn follow(&self, text: &str, start: usize, mut take: impl FnMut(&str, &Token) -> bool) {
        let Some(mut token) = self.unit.first(text, start) else { return };
        let (mut gap, mut field) = ("", 0);
        while take(gap, &token)
            && let Some(next) = self.unit.next(text, &token)
        {
            gap = &text[token.span.end..next.span.start];
            if Gap::of(gap, self.unit) != self.gaps[field] {
                return;
            }
            field = if field + 1 == self.fields { 0 } else { field + 1 };
            token = next;
        }
    }

    /// The first chain on the line at the offset `at` that is much like a board.
    pub(super) fn scan(&self, text: &str, mut at: usize, size: usize) -> Vec<Found> {
        while let Some(first) = self.unit.first(text, at) {
            let found = self.read(text, first.span.start, size);
            at = match found.last().map(|last| (last, &last.board)) {
                Some((last, _)) if self.heads_a_table(text, last, size) => last.span.end,
                Some((last, Err(defect))) if defect.kind == Kind::Length => match defect.queens {
                    // The number of a label may have been taken for the start of a record.
                    0 | 1 => first.span.end,
                    3.. if defect.strays == 0 => return found,
                    _ => last.span.end,
                },
                Some(_) => return found,
                None => first.span.end,
            };
            if text[first.span.end..at].contains('\n') {
                break;
            }
        }
        Vec::new()
    }

    /// The boards of the chain that starts at the offset `start`, or else its wrong length.
    pub(crate) fn read(&self, text: &str, start: usize, size: usize) -> Vec<Found> {
        let (lead, width) = (usize::from(self.is_numbered), self.width());
        let length = lead + size * width;
        let mut found: Vec<Found> = Vec::new();
        // The numbers of the board in hand, the offset of its first, and the end of the latest whole record.
        let mut values: Vec<i32> = Vec::new();
        let (mut from, mut end) = (start, start);
        self.follow(text, start, |gap, token| {
            if values.is_empty() {
                if found.len() == HELD_BOARDS || has_blank_line(gap) {
                    return false;
                }
                values.reserve(length.min(1024));
                from = token.span.start;
            }
            values.push(token.value);
            if self.unit == Unit::Square {
                values.push(token.file);
            }
            if width == 1 || values.len().is_multiple_of(width) {
                end = token.span.end;
            }
            if values.len() == length {
                values.drain(..lead);
                found.push(Found {
                    board: self.board(std::mem::take(&mut values), size),
                    span: from..end,
                    at: from,
                });
            }
            true
        });
        // Below a number on each line, `4 solutions` is no queen.
        let is_remark =
            || values.len() == 1 && self.has_lines() && !found.is_empty() && has_word(line_at(text, end).0);
        if values.len() < width || is_remark() {
            return found;
        }
        let queens = (found.len() * length + values.len() - lead) / width;
        let strays = found
            .iter()
            .filter_map(|found| found.board.as_ref().err())
            .map(|defect| defect.strays)
            .sum::<usize>()
            + values[lead..].iter().filter(|value| !(0..=size as i32).contains(value)).count();
        let has_wide_numbers = size + usize::from(self.base) > 10;
        let defect = if has_wide_numbers
            && (size - 3..size).contains(&queens)
            && (self.unit == Unit::Digit || strays > 0)
        {
            Defect::new(Kind::Illegible, "numbers of two digits run into their neighbours".to_owned(), queens)
        } else {
            Defect::length(queens, "queen", size, queens)
        };
        vec![Found { board: Err(Defect { strays, ..defect }), span: start..end, at: start }]
    }

    /// Whether what was `found` names the columns of a table of lists, as in pandas and Markdown.
    fn heads_a_table(&self, text: &str, found: &Found, size: usize) -> bool {
        let end = found.span.end;
        let is_head = match &found.board {
            Err(defect) if self.is_numbered => defect.kind == Kind::Length && defect.queens + 1 == size,
            _ => {
                text[end..].trim_start_matches(' ').starts_with('|')
                    && is_markdown_rule(text, line_at(text, end).1)
            }
        };
        is_head && self.counts_up(text, found.span.start)
    }

    /// Whether the list at the offset `start` is `0 1 2 3` or the like.
    pub(crate) fn counts_up(&self, text: &str, start: usize) -> bool {
        let (mut expected, mut counts_up) = (None, self.fields == 1);
        self.follow(text, start, |_, token| {
            counts_up &= token.value == expected.unwrap_or(token.value.clamp(0, 1));
            expected = token.value.checked_add(1);
            counts_up
        });
        counts_up
    }
}
