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

mod suggest;

use queens_formats::ChessSquare;
use queens_formats::grid::{is_markdown_rule, line_at};
use queens_formats::limits::MAX_SIZE;

pub(super) use self::suggest::suggest;
use super::found::{Defect, Found, Kind};
use super::tokens::{Gap, NO_QUEEN, Token, Unit, has_blank_line};

/// The most numbers in one record.
const MOST_FIELDS: usize = 4;
/// Boards with nothing between them are handed over once there are this many.
const HELD_BOARDS: usize = 256;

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

    /// The tokens of the chain that starts with `first`, each with the text before it.
    fn chain<'a>(&'a self, text: &'a str, first: Token) -> impl Iterator<Item = (&'a str, Token)> {
        let mut field = 0;
        std::iter::successors(Some(("", first)), move |(_, token)| {
            let next = self.unit.next(text, token)?;
            let gap = &text[token.span.end..next.span.start];
            let follows = Gap::of(gap, self.unit) == self.gaps[field];
            field = if field + 1 == self.fields { 0 } else { field + 1 };
            follows.then_some((gap, next))
        })
    }

    /// The first chain on the line at the offset `at` that is much like a board.
    pub(super) fn scan(&self, text: &str, mut at: usize, size: usize) -> Vec<Found> {
        while let Some(first) = self.unit.first(text, at) {
            let found = self.read(text, first.span.start, size);
            let Some(last) = found.last() else {
                at = first.span.end;
                continue;
            };
            match &last.board {
                _ if self.heads_a_table(text, last, size) => {}
                Err(defect) if defect.kind == Kind::Length && (defect.queens < 3 || defect.strays > 0) => {}
                _ => return found,
            }
            // The last number of a label may have been taken for the start of a record.
            at = if last.board.as_ref().is_err_and(|defect| defect.queens < 2) {
                first.span.end
            } else {
                last.span.end
            };
            if text[first.span.end..at].contains('\n') {
                break;
            }
        }
        Vec::new()
    }

    /// The boards of the chain that starts at the offset `start`, or else its wrong length.
    pub(crate) fn read(&self, text: &str, start: usize, size: usize) -> Vec<Found> {
        let Some(first) = self.unit.first(text, start) else { return Vec::new() };
        let lead = usize::from(self.is_numbered);
        let length = lead + size * self.fields;
        let mut found: Vec<Found> = Vec::new();
        // The tokens of the board in hand, how many the whole chain has, and how many of those are too large.
        let mut values: Vec<i32> = Vec::with_capacity(length.min(1024));
        let mut files: Vec<u32> = Vec::new();
        let (mut count, mut strays) = (0, 0);
        let (mut from, mut end) = (start, start);
        for (gap, token) in self.chain(text, first) {
            if values.is_empty() && count > 0 && (found.len() == HELD_BOARDS || has_blank_line(gap)) {
                break;
            } else if values.is_empty() {
                from = token.span.start;
            }
            values.push(token.value);
            if self.unit == Unit::Square {
                files.push(file(&text[token.span.clone()], size));
            }
            count += 1;
            strays += usize::from(count > lead && !(0..=size as i32).contains(&token.value));
            if self.fields == 1 || values.len().is_multiple_of(self.fields) {
                end = token.span.end;
            }
            if values.len() == length {
                found.push(Found {
                    board: self.board(&values[lead..], &files, size),
                    span: from..end,
                    at: from,
                });
                values.clear();
                files.clear();
            }
        }
        let queens = count.saturating_sub(lead) / self.fields;
        if queens == 0 {
            return Vec::new();
        } else if values.len() < self.fields {
            return found;
        }
        let is_run_together = size + usize::from(self.base) > 10
            && (size - 3..size).contains(&queens)
            && (self.unit == Unit::Digit || strays > 0);
        let defect = match is_run_together {
            true => Defect::new(
                Kind::Illegible,
                "numbers of two digits run into their neighbours".to_owned(),
                queens,
            ),
            false => Defect::length(queens, "queen", size, queens),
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
        self.fields == 1
            && self.unit.first(text, start).is_some_and(|first| {
                let from = first.value.clamp(0, 1);
                self.chain(text, first).zip(from..).all(|((_, token), expected)| token.value == expected)
            })
    }

    /// The board with these `values`, and for squares these `files`.
    fn board(&self, values: &[i32], files: &[u32], size: usize) -> Result<Vec<u32>, Defect> {
        let base = i32::from(self.base);
        let is_on_board = |index: i32| (index as usize) < size;
        let is_list = self.fields == 1 && self.unit != Unit::Square;
        if is_list && values.iter().all(|value| is_on_board(value.wrapping_sub(base))) {
            return Ok(values.iter().map(|value| (value - base) as u32).collect());
        }
        let records = || values.chunks(self.fields).enumerate();
        let first_row = records().map(|(_, record)| record[self.row]).min().unwrap_or(0).clamp(0, 1);
        let square = |(index, record): (usize, &[i32])| match self.unit {
            Unit::Square => (size as i32 - record[0], files[index].min(MAX_SIZE) as i32),
            _ if is_list => (index as i32, record[0].saturating_sub(base)),
            _ => (record[self.row].saturating_sub(first_row), record[self.column].saturating_sub(base)),
        };
        // Where columns count from 1, programs also mark an empty row with 0.
        let placed = || records().map(square).filter(|&(_, column)| !(NO_QUEEN - base..0).contains(&column));
        let mut strays = placed().filter(|&(row, column)| !is_on_board(row) || !is_on_board(column));
        if let Some((row, column)) = strays.next() {
            let why = match self.unit {
                Unit::Square => {
                    let square = ChessSquare { column: column as u32, rank: (size as i32 - row) as u32 };
                    format!("{square} is off the {size}×{size} board")
                }
                _ if is_on_board(row) => self.off_board(column.saturating_add(base), size),
                _ => format!("row {} is off the {size}×{size} board", row.saturating_add(first_row)),
            };
            let strays = 1 + strays.count();
            return Err(Defect { strays, ..Defect::new(Kind::Malformed, why, size - strays) });
        }
        let mut columns: Vec<Option<u32>> = vec![None; size];
        for (row, column) in placed() {
            if columns[row as usize].replace(column as u32).is_some() {
                let crowd = placed().filter(|&(other, _)| other == row).count();
                return Err(Defect::shared_row(row as usize, crowd, size - crowd));
            }
        }
        let Some(row) = columns.iter().position(Option::is_none) else {
            return Ok(columns.into_iter().flatten().collect());
        };
        let mut defect = Defect::empty_row(row, placed().count());
        if base == 1 && records().any(|(_, record)| record[self.column] == 0) {
            defect.why += &format!(", or {}", self.off_board(0, size));
        }
        Err(defect)
    }

    fn off_board(&self, column: i32, size: usize) -> String {
        let (first, last) = (self.base, size - 1 + usize::from(self.base));
        format!(
            "column {column} is off the board: columns run from {first} to {last} here (--base sets the first)"
        )
    }

    /// The length of the chain at the offset `start` up to a blank line and in all, and the rows that it spans.
    pub(super) fn sizes(&self, text: &str, start: usize) -> Vec<usize> {
        let Some(first) = self.unit.first(text, start) else { return Vec::new() };
        let (mut count, mut before_blank) = (0, None);
        let (mut least, mut most) = (1, 0);
        for (gap, token) in self.chain(text, first) {
            // Many small boards may make a chain without end.
            if gap.len() > 1 && has_blank_line(gap) {
                before_blank.get_or_insert(count);
            }
            if count / self.fields > 4 * (most as usize + 16)
                && gap.contains('\n')
                && count % self.fields == 0
            {
                break;
            }
            if count % self.fields == self.row && (count > 0 || !self.is_numbered) {
                (least, most) = (least.min(token.value), most.max(token.value));
            }
            if self.unit == Unit::Square {
                most = most.max(
                    Some(file(&text[token.span], 8) as i32 + 1)
                        .filter(|file| (1..=8).contains(file))
                        .unwrap_or(0),
                );
            }
            count += 1;
        }
        let records = |count: usize| count.saturating_sub(self.is_numbered.into()) / self.fields;
        let span = most as usize + usize::from(least < 1);
        let lengths = [records(before_blank.unwrap_or(count)), records(count)];
        // Only records that name their rows can show that some are missing.
        let has_rows = self.fields > 1 || self.unit == Unit::Square;
        match span {
            _ if span < lengths[1] && (has_rows || lengths[1].is_multiple_of(span.max(1))) => {
                vec![span, lengths[0], lengths[1]]
            }
            _ if has_rows && span <= lengths[1].saturating_mul(2).max(26) => {
                vec![span, lengths[0], lengths[1]]
            }
            _ => lengths.into(),
        }
    }
}

/// The column of the square in `word`.
fn file(word: &str, size: usize) -> u32 {
    ChessSquare::parse(word).map_or(u32::MAX, |square| square.without_piece(size as u32).column)
}
