//! Boards: placements with a queen in each row.

mod write;

pub use write::BoardWriter;

/// A way to write a board. The examples are the first solution of n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum BoardFormat {
    /// A line for each row, `.Q..`, and a blank line between boards.
    Grid,
    /// One array of boards, as LeetCode returns it: `[[".Q..","...Q","Q...","..Q."]]`.
    Json,
    /// `1 3 0 2`.
    Columns,
    /// `b4 d3 a2 c1`.
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`.
    Fen,
}
