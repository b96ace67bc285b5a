//! Gathers rows into boards.
//!
//! A board ends at its nth row, so nothing need stand between boards. A blank line or a rule may end a
//! board early or merely space its rows out: the rows on both sides are one board if they fit in one.

use std::collections::VecDeque;

use queens_core::internal::counted;

use super::rows::{self, Row};
use super::segments::{Edge, Segment};
use super::{Board, BoardError};
use crate::text::{ReadError, quoted};

pub(super) type Found = VecDeque<Result<Board, BoardError>>;

#[derive(Default)]
pub(super) struct Grid {
    /// The rows of the unfinished board.
    rows: Vec<Row>,
    /// How many of them came before the last gap.
    before_gap: usize,
    incoming: Vec<Row>,
}

impl Grid {
    /// Takes in a segment, and says whether it had rows.
    pub(super) fn take(&mut self, segment: &Segment, bits: bool, size: u32, found: &mut Found) -> bool {
        let mut incoming = std::mem::take(&mut self.incoming);
        rows::split(segment, bits, Some(size), &mut incoming);
        let has_rows = match incoming[..] {
            [] => false,
            [row] => row.is_clean() && self.accepts(&row, bits, size),
            _ => {
                incoming.iter().all(Row::is_clean)
                    && incoming.iter().any(|row| row.is_marked() || row.filler == '.')
            }
        };
        if has_rows && incoming.len() > 1 && segment.is_list() {
            // A list of rows is one board, however many it has.
            self.finish(size, found);
            found.push_back(board(&incoming, size));
        } else if has_rows {
            incoming.iter().for_each(|&row| self.push(row, size, found));
        } else if let Some(error) = unknown_cell(segment, &incoming, size) {
            self.rows.clear();
            found.push_back(Err(BoardError::Unreadable(error)));
        } else if segment.text.contains(char::is_alphabetic) && !segment.text.contains(['=', ':']) {
            self.finish(size, found);
        } else if segment.is_line() || segment.edges == [Edge::Close; 2] {
            self.gap(size, found);
        }
        self.incoming = incoming;
        has_rows
    }

    /// Whether `row` is one, rather than a rule, a count or an ellipsis.
    fn accepts(&self, row: &Row, bits: bool, size: u32) -> bool {
        let fits = row.width == size as usize;
        match self.rows.last() {
            Some(above) => row.is_marked() || row.filler == '.' || (fits && row.filler == above.filler),
            None if row.is_marked() => fits || !bits || row.width > 3,
            None => fits && matches!(row.filler, '.' | '0'),
        }
    }

    fn push(&mut self, row: Row, size: u32, found: &mut Found) {
        self.rows.push(row);
        if self.rows.len() > size as usize && self.before_gap > 0 {
            found.push_back(board(&self.rows[..self.before_gap], size));
            self.rows.drain(..std::mem::take(&mut self.before_gap));
        }
        if self.rows.len() >= size as usize && self.before_gap == 0 {
            self.finish(size, found);
        }
    }

    fn gap(&mut self, size: u32, found: &mut Found) {
        self.before_gap = self.rows.len();
        if self.rows.len() >= size as usize {
            self.finish(size, found);
        }
    }

    /// Ends the board, however many rows it has.
    pub(super) fn finish(&mut self, size: u32, found: &mut Found) {
        if !self.rows.is_empty() {
            found.push_back(board(&self.rows, size));
        }
        self.rows.clear();
        self.before_gap = 0;
    }
}

/// The first symbol that is not a cell, if `rows` are otherwise rows of the board.
fn unknown_cell(segment: &Segment, rows: &[Row], size: u32) -> Option<ReadError> {
    let is_row = |row: &Row| row.is_mistyped() || (row.is_clean() && row.queens[0].is_some() && size > 2);
    rows.iter().find(|row| row.width == size as usize && is_row(row))?;
    let rest = &segment.text[rows.iter().find(|row| !row.is_clean())?.unknown.1..];
    let symbol = quoted(&rest[..rest.chars().next()?.len_utf8()]);
    Some(
        segment
            .place_of(rest)
            .error(format!("unknown cell {symbol}: write Q for a queen and . for a free square")),
    )
}

fn board(rows: &[Row], size: u32) -> Result<Board, BoardError> {
    let malformed = |row: &Row, message: String| BoardError::Malformed(row.place.error(message));
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.width != size as usize) {
        return Err(malformed(row, format!("row {index} has {}, not {size}", counted(row.width, "cell"))));
    }
    if rows.len() != size as usize {
        return Err(malformed(&rows[0], format!("the board has {}, not {size}", counted(rows.len(), "row"))));
    }
    let starred = rows.iter().all(|row| row.queens[0].is_none());
    let mut columns = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        let marks = if starred { row.stars } else { row.queens };
        columns.push(only_queen(index, marks).map_err(|message| malformed(row, message))?);
    }
    Ok(Board { place: rows[0].place, columns })
}

/// The column of a row's queen, from the columns of its first two.
pub(crate) fn only_queen(row: usize, queens: [Option<u32>; 2]) -> Result<u32, String> {
    match queens {
        [Some(column), None] => Ok(column),
        [Some(first), Some(second)] => {
            Err(format!("the queens at {row},{first} and {row},{second} share a row"))
        }
        _ => Err(format!("row {row} has no queen")),
    }
}
