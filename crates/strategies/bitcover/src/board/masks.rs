//! Every row and column as one 32-bit mask, so that placing a queen is a few vector ANDs.
//!
//! Bit `i` of a mask stands for the line's `i`th open square, not for its `i`th square. A row of a 56×56
//! board that is mostly blocked therefore fits, and so does one of a nearly full board of any size.

use queens_core::Context;
use queens_vector::Path;

use super::{Advance, Form, OpenSquares};
use crate::branch::{Branch, Turn, TurnResult};
use crate::cover::Cover;
use crate::weights::Weights;

/// Set in the mask of a line that has no queen yet.
const NEEDS_QUEEN: u32 = 1 << 31;
const MAX_SQUARES: usize = 31;

/// A mask for each row and column, then zeros.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Masks<const LINES: usize>([u32; LINES]);

pub(super) struct MaskTable<const LINES: usize> {
    /// The board without queens.
    start: Masks<LINES>,
    /// For each square, what a queen on it leaves of that board.
    spared: Vec<Masks<LINES>>,
    /// For each line, the square that each bit stands for.
    squares: [[u16; 32]; LINES],
}

impl<const LINES: usize> MaskTable<LINES> {
    /// `None` if `cover` has too many lines, or too many squares on one.
    pub(super) fn fit(cover: &Cover) -> Option<Box<dyn Form + '_>> {
        let lines = cover.rows_and_columns();
        if lines.len() > LINES || lines.iter().any(|line| line.len() > MAX_SQUARES) {
            return None;
        }
        let (mut start, mut squares) = (Masks([0; LINES]), [[0; 32]; LINES]);
        // Each square's bit in its row, and in its column.
        let mut bits: Vec<[u32; 2]> = vec![[0; 2]; cover.squares.len()];
        for (line, on_line) in lines.iter().enumerate() {
            start.0[line] = NEEDS_QUEEN | ((1 << on_line.len()) - 1);
            for (position, &square) in on_line.iter().enumerate() {
                squares[line][position] = square as u16;
                bits[square as usize][line / cover.queens] = 1 << position;
            }
        }
        let mut spared = vec![start; cover.squares.len()];
        for (Masks(masks), square) in spared.iter_mut().zip(0..) {
            cover.closed_by(square).for_each(|closed| {
                for (line, bit) in cover.row_and_column(closed).into_iter().zip(bits[closed as usize]) {
                    masks[line] &= !bit;
                }
            });
            cover.row_and_column(square).into_iter().for_each(|line| masks[line] = 0);
        }
        Some(Box::new(Self { start, spared, squares }))
    }
}

impl<const LINES: usize> Form for MaskTable<LINES> {
    fn advance(&self, branch: &mut Branch, turn: Turn, path: Path, context: &Context) -> TurnResult {
        let board = MaskBoard { table: self, levels: vec![self.start; LINES / 2], depth: 0 };
        path.run(Advance { branch, board, turn, context })
    }
}

struct MaskBoard<'a, const LINES: usize> {
    table: &'a MaskTable<LINES>,
    /// The masks after each number of queens, so that taking a queen back costs nothing.
    levels: Vec<Masks<LINES>>,
    depth: usize,
}

impl<const LINES: usize> OpenSquares for MaskBoard<'_, LINES> {
    #[inline(always)]
    fn place(&mut self, depth: usize, square: u32) {
        let (before, after) = self.levels.split_at_mut(depth + 1);
        intersect(&before[depth], &self.table.spared[square as usize], &mut after[0]);
        self.depth = depth + 1;
    }

    #[inline(always)]
    fn tightest(&self, weights: &Weights) -> usize {
        weights.tightest(&self.levels[self.depth].0, u32::count_ones)
    }

    #[inline(always)]
    fn open_squares(&self, line: usize, mut take: impl FnMut(u32)) {
        let mut open = self.levels[self.depth].0[line] & !NEEDS_QUEEN;
        while open != 0 {
            take(self.table.squares[line][open.trailing_zeros() as usize].into());
            open &= open - 1;
        }
    }
}

/// A function of its own, because its signature tells the compiler that `both` overlaps neither input.
#[inline]
fn intersect<const LINES: usize>(a: &Masks<LINES>, b: &Masks<LINES>, both: &mut Masks<LINES>) {
    for line in 0..LINES {
        both.0[line] = a.0[line] & b.0[line];
    }
}
