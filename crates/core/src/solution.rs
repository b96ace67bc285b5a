//! A solution that has been kept.

use std::fmt;

/// The column of the queen in each row, top row first. Solutions sort in lexicographic order.
///
/// ```
/// let solution = queens_core::Solution::from(vec![1, 3, 0, 2]);
/// assert_eq!(solution.rows(), [".Q..", "...Q", "Q...", "..Q."]);
/// assert_eq!(solution.to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<u32>);

impl Solution {
    /// The column of each row's queen, from 0.
    pub fn columns(&self) -> &[u32] {
        &self.0
    }

    /// The columns, without a copy.
    pub fn into_columns(self) -> Vec<u32> {
        self.0
    }

    /// Each row as text, with `Q` for its queen and `.` for the other squares. This takes n² bytes.
    pub fn rows(&self) -> Vec<String> {
        self.0.iter().map(|&queen| self.row(queen)).collect()
    }

    fn row(&self, queen: u32) -> String {
        (0..self.0.len()).map(|column| if column == queen as usize { 'Q' } else { '.' }).collect()
    }
}

impl From<Vec<u32>> for Solution {
    fn from(columns: Vec<u32>) -> Self {
        Self(columns)
    }
}

impl From<&[u32]> for Solution {
    fn from(columns: &[u32]) -> Self {
        Self(columns.to_vec())
    }
}

/// Draws the board, a line for each row.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&queen| writeln!(f, "{}", self.row(queen)))
    }
}
