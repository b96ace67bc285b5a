//! One partly filled board, as the squares that are still open in each row.

use std::iter;

use queens_core::Problem;

/// The largest n: a row is a `u32`.
pub(crate) const MAX_SIZE: usize = 32;

/// The column of each row's queen. Rows past the board's last mean nothing.
pub(crate) type Placement = [u8; MAX_SIZE];

/// The numbers of the set bits of `mask`, lowest first.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The columns that a lane covers: `width` of them, after the first `margin`.
pub(crate) struct Window {
    pub(crate) margin: u32,
    pub(crate) width: u32,
}

/// A board on which no queen attacks another and every empty row has a choice of squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartialBoard {
    /// Bit `c` stands for column `c`. A row with a queen has that square alone.
    squares: [u32; MAX_SIZE],
    /// The set of rows without a queen.
    empty_rows: u32,
    /// The set of columns without a queen.
    free_columns: u32,
}

impl PartialBoard {
    /// The board of `problem`, or `None` if it plainly has no solution.
    pub(crate) fn new(problem: &Problem) -> Option<Self> {
        let mut squares = [0; MAX_SIZE];
        for row in 0..problem.size() {
            squares[row as usize] = problem.allowed_columns(row).map(|column| 1 << column).sum();
        }
        let all = u32::MAX.unbounded_shr(u32::BITS - problem.size());
        let board = Self { squares, empty_rows: all, free_columns: all };
        if bits(all).any(|row| squares[row] == 0) {
            return None;
        }
        board.settle(bits(all).filter(|&row| squares[row].is_power_of_two()).map(|row| 1 << row).sum())
    }

    /// The same board reflected in its main diagonal, so that rows become columns.
    pub(crate) fn transposed(&self) -> Self {
        let mut squares = [0; MAX_SIZE];
        for (row, &open) in self.squares.iter().enumerate() {
            bits(open).for_each(|column| squares[column] |= 1 << row);
        }
        Self { squares, empty_rows: self.free_columns, free_columns: self.empty_rows }
    }

    /// This board with a queen on the given square, or `None` if that plainly has no solution.
    pub(crate) fn with_queen(mut self, row: usize, column: usize) -> Option<Self> {
        self.squares[row] &= 1 << column;
        if self.squares[row] == 0 { None } else { self.settle(self.empty_rows & 1 << row) }
    }

    /// Puts a queen on the one square of each `forced` row, and of each row that this leaves with one.
    fn settle(mut self, mut forced: u32) -> Option<Self> {
        while let Some(row) = bits(forced).next() {
            let queen = self.squares[row];
            self.empty_rows ^= 1 << row;
            self.free_columns ^= queen;
            forced = 0;
            for other in bits(self.empty_rows) {
                let distance = row.abs_diff(other);
                let open = self.squares[other] & !(queen | queen << distance | queen >> distance);
                if open == 0 {
                    return None;
                }
                self.squares[other] = open;
                forced |= u32::from(open & (open - 1) == 0) << other;
            }
        }
        Some(self)
    }

    /// The squares of `row` that hold its queen or could.
    pub(crate) fn squares(&self, row: usize) -> u32 {
        self.squares[row]
    }

    /// The queens so far. An empty row has its first open square.
    pub(crate) fn placement(&self) -> Placement {
        self.squares.map(|open| open.trailing_zeros() as u8)
    }

    pub(crate) fn empty_rows(&self) -> u32 {
        self.empty_rows
    }

    pub(crate) fn free_columns(&self) -> u32 {
        self.free_columns
    }

    /// The narrowest lane that covers the free columns and the distances between the empty rows. A
    /// vector has twice as many lanes of 16 bits as of 32.
    pub(crate) fn window(&self) -> Window {
        let spans_16 = |set: u32| set.unbounded_shr(set.trailing_zeros()) <= u16::MAX.into();
        let width = if spans_16(self.free_columns) && spans_16(self.empty_rows) { 16 } else { 32 };
        Window { margin: self.free_columns.trailing_zeros(), width }
    }

    /// How many squares the empty rows have to choose from: a rough measure of the search that is left.
    pub(crate) fn open_squares(&self) -> u32 {
        bits(self.empty_rows).map(|row| self.squares[row].count_ones()).sum()
    }
}
