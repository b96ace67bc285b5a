//! Boards: placements with a queen in each row.
//!
//! Reading has three stages. `segments` cuts a stream at line ends and brackets. `form` looks at the first
//! segments, and settles how the boards are written. `read` hands each segment to `grid` or `lists`.

mod form;
mod grid;
mod lists;
mod read;
mod rows;
mod segments;
mod write;

use std::io;

pub use form::BoardStyle;
pub(crate) use grid::only_queen;
pub use read::BoardReader;
pub use write::BoardWriter;

use crate::text::{Place, ReadError};

/// A board with exactly one queen in each of its n rows. The queens may attack each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Where it starts.
    pub place: Place,
    /// The column of each row's queen, from 0 and below n, top row first.
    pub columns: Vec<u32>,
}

/// Why there is no [`Board`] where one was expected.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// It is plainly a board, and plainly wrong: a row has two queens or none, a queen is off the
    /// edge, or it is ragged or of another size. Reading goes on after it.
    #[error(transparent)]
    Malformed(ReadError),
    /// The text cannot be understood. Reading ends here.
    #[error(transparent)]
    Unreadable(ReadError),
    /// The source failed. Reading ends here.
    #[error(transparent)]
    Io(#[from] io::Error),
}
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
