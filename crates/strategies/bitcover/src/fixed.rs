//! What the fixed queens leave of a board, in time that follows their number.

use queens_core::{Problem, Square};

/// The lines that hold a fixed queen.
pub(crate) struct Fixed {
    size: u32,
    rows: LineSet,
    columns: LineSet,
    sums: LineSet,
    differences: LineSet,
}

impl Fixed {
    /// `None` if the fixed queens attack each other or stand where no queen may.
    pub(crate) fn new(problem: &Problem) -> Option<Self> {
        let size = problem.size();
        let [rows, columns, sums, differences] = [1, 1, 2, 2].map(|times| LineSet::new(times * size));
        let mut fixed = Self { size, rows, columns, sums, differences };
        let peaceful = problem.queens().iter().all(|&queen| {
            let [sum, difference] = fixed.diagonals(queen);
            fixed.rows.insert(queen.row())
                && fixed.columns.insert(queen.column())
                && fixed.sums.insert(sum)
                && fixed.differences.insert(difference)
                && problem.allows(queen)
        });
        peaceful.then_some(fixed)
    }

    pub(crate) fn free_rows(&self) -> Vec<u32> {
        (0..self.size).filter(|&row| !self.rows.contains(row)).collect()
    }

    pub(crate) fn free_columns(&self) -> Vec<u32> {
        (0..self.size).filter(|&column| !self.columns.contains(column)).collect()
    }

    /// The numbers of the sum diagonal and the difference diagonal through `square`.
    pub(crate) fn diagonals(&self, square: Square) -> [u32; 2] {
        [square.row() + square.column(), square.row() + self.size - 1 - square.column()]
    }

    pub(crate) fn attacks_diagonally(&self, square: Square) -> bool {
        let [sum, difference] = self.diagonals(square);
        self.sums.contains(sum) || self.differences.contains(difference)
    }
}

struct LineSet(Vec<u32>);

impl LineSet {
    fn new(lines: u32) -> Self {
        Self(vec![0; lines.div_ceil(32) as usize])
    }

    fn contains(&self, line: u32) -> bool {
        self.0[line as usize / 32] >> (line % 32) & 1 != 0
    }

    /// Returns whether `line` is new.
    fn insert(&mut self, line: u32) -> bool {
        let is_new = !self.contains(line);
        self.0[line as usize / 32] |= 1 << (line % 32);
        is_new
    }
}
