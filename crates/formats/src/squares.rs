//! Squares as people type them, before the size of the board is known.

use std::str::FromStr;

use queens_core::{Error, Square};

use crate::ChessSquare;

/// A row and a column, such as `4,1`, or some squares in chess notation, such as `b4 d5`.
#[derive(Clone, Debug)]
pub enum TypedSquares {
    Indices(Square),
    Chess(Vec<ChessSquare>),
}

impl FromStr for TypedSquares {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let indices = || {
            let (row, column) = text.split_once(',')?;
            Some(Self::Indices(Square::new(row.trim().parse().ok()?, column.trim().parse().ok()?)))
        };
        let advice = "give a square as b4 (a1 is bottom left) or as 4,1 (row,column from 0 at the top left)";
        indices().or_else(|| ChessSquare::parse_all(text).map(Self::Chess)).ok_or(advice)
    }
}

impl TypedSquares {
    /// All the squares of these `lists`, on a board of `size` rows.
    pub fn on(lists: &[Self], size: u32) -> Result<Vec<Square>, Error> {
        let mut squares: Vec<Square> = Vec::new();
        for list in lists {
            match list {
                Self::Indices(square) => squares.push(*square),
                Self::Chess(named) => {
                    for &square in named {
                        squares.push(square.on(size).ok_or_else(|| off_the_board(square, size))?);
                    }
                }
            }
        }
        Ok(squares)
    }
}

fn off_the_board(square: ChessSquare, size: u32) -> Error {
    let last = ChessSquare::of(Square::new(0, size.saturating_sub(1)), size);
    let advice = if size > 0 { format!(": give one from a1 to {last}") } else { String::new() };
    Error::BadInput(format!("square {square} is off the {size}×{size} board{advice}"))
}
