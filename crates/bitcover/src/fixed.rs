//! What the fixed queens leave of a board, in time and memory that follow their number.

use queens_core::{Problem, Square};

/// The lines that hold a fixed queen, each list sorted.
pub(crate) struct Fixed {
    size: u32,
    rows: Vec<i64>,
    columns: Vec<i64>,
    sums: Vec<i64>,
    differences: Vec<i64>,
}

impl Fixed {
    /// `None` if the fixed queens attack each other or stand where no queen may.
    pub(crate) fn new(problem: &Problem) -> Option<Self> {
        let distinct = |line_of: fn(Square) -> i64| {
            let mut lines: Vec<i64> = problem.queens().iter().copied().map(line_of).collect();
            lines.sort_unstable();
            lines.is_sorted_by(|a, b| a < b).then_some(lines)
        };
        let fixed = Self {
            size: problem.size(),
            rows: distinct(|square| square.row().into())?,
            columns: distinct(|square| square.column().into())?,
            sums: distinct(sum)?,
            differences: distinct(difference)?,
        };
        problem.queens().iter().all(|&queen| problem.allows(queen)).then_some(fixed)
    }

    pub(crate) fn free_rows(&self) -> Vec<u32> {
        self.missing_from(&self.rows)
    }

    pub(crate) fn free_columns(&self) -> Vec<u32> {
        self.missing_from(&self.columns)
    }

    pub(crate) fn attacks_diagonally(&self, square: Square) -> bool {
        self.sums.binary_search(&sum(square)).is_ok()
            || self.differences.binary_search(&difference(square)).is_ok()
    }

    fn missing_from(&self, taken: &[i64]) -> Vec<u32> {
        let mut taken = taken.iter().peekable();
        (0..self.size).filter(|&line| taken.next_if_eq(&&i64::from(line)).is_none()).collect()
    }
}

pub(crate) fn sum(square: Square) -> i64 {
    i64::from(square.row()) + i64::from(square.column())
}

pub(crate) fn difference(square: Square) -> i64 {
    i64::from(square.row()) - i64::from(square.column())
}
