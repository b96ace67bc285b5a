//! A flag for each square and a tally for each row and column, for boards too open for masks.

use queens_core::Context;
use queens_vector::Path;

use super::{Advance, Form, OpenSquares};
use crate::branch::{Branch, Turn, TurnResult};
use crate::cover::Cover;
use crate::weights::Weights;

/// The form that needs no table.
pub(super) struct TallyForm<'a>(pub(super) &'a Cover);

impl Form for TallyForm<'_> {
    fn advance(&self, branch: &mut Branch, turn: Turn, path: Path, context: &Context) -> TurnResult {
        let board = TallyBoard {
            cover: self.0,
            open: vec![true; self.0.squares.len()],
            tallies: self.0.rows_and_columns().iter().map(|line| line.len() as u32 + 1).collect(),
            closed: Vec::new(),
            queens: Vec::new(),
        };
        path.run(Advance { branch, board, turn, context })
    }
}

struct TallyBoard<'a> {
    cover: &'a Cover,
    open: Vec<bool>,
    /// For each row and column: its open squares, plus one while it has no queen.
    tallies: Vec<u32>,
    /// The squares that were closed, in order.
    closed: Vec<u32>,
    /// Each queen's square, and the length of `closed` before it came.
    queens: Vec<(u32, usize)>,
}

impl TallyBoard<'_> {
    /// Changes the tallies of the row and the column of `square`.
    fn adjust(&mut self, square: u32, change: i32) {
        for line in self.cover.row_and_column(square) {
            self.tallies[line] = self.tallies[line].wrapping_add_signed(change);
        }
    }

    fn take_back(&mut self) {
        let Some((queen, before)) = self.queens.pop() else { return };
        self.adjust(queen, 1);
        for index in before..self.closed.len() {
            self.open[self.closed[index] as usize] = true;
            self.adjust(self.closed[index], 1);
        }
        self.closed.truncate(before);
    }
}

impl OpenSquares for TallyBoard<'_> {
    fn place(&mut self, depth: usize, square: u32) {
        while self.queens.len() > depth {
            self.take_back();
        }
        self.queens.push((square, self.closed.len()));
        self.adjust(square, -1);
        self.cover.closed_by(square).for_each(|closed| {
            if std::mem::take(&mut self.open[closed as usize]) {
                self.closed.push(closed);
                self.adjust(closed, -1);
            }
        });
    }

    #[inline(always)]
    fn tightest(&self, weights: &Weights) -> usize {
        weights.tightest(&self.tallies, |tally| tally)
    }

    fn open_squares(&self, line: usize, take: impl FnMut(u32)) {
        self.cover.lines[line].iter().copied().filter(|&square| self.open[square as usize]).for_each(take);
    }
}
