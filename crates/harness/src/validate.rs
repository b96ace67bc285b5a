//! Decides whether a board solves a problem, in linear time and with no code from any strategy.

use queens_core::{Diagonal, Problem, Square};

/// A line along which two queens attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Line {
    /// They are in the same column.
    Column,
    /// They are on the same diagonal, in either direction.
    Diagonal,
}

/// Why a board is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The number of rows that the board has, and the number that it should have.
    #[error("the board has {0} rows, not {1}")]
    WrongSize(usize, u32),
    /// A queen stands beyond the last column.
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// Two queens, the upper one first, and the line that they share.
    #[error("the queens at {0} and {1} share a {2}")]
    Attack(Square, Square, Line),
    /// A fixed queen is not on the board.
    #[error("the fixed queen at {0} is missing")]
    MissingQueen(Square),
    /// A queen stands on a blocked square.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    #[error("the queen at {0} is on an excluded diagonal")]
    ExcludedDiagonal(Square),
}

impl Flaw {
    /// The squares that it speaks of.
    pub fn squares(&self) -> Vec<Square> {
        match *self {
            Self::WrongSize(..) => Vec::new(),
            Self::Attack(upper, lower, _) => vec![upper, lower],
            Self::OffBoard(square)
            | Self::MissingQueen(square)
            | Self::Blocked(square)
            | Self::ExcludedDiagonal(square) => vec![square],
        }
    }
}

/// Checks boards against one problem, reusing its memory from one board to the next.
#[derive(Debug)]
pub struct Validator<'a> {
    problem: &'a Problem,
    /// A bit for each of the n columns, the 2n sums and the 2n differences.
    taken: Vec<u64>,
}

impl<'a> Validator<'a> {
    /// A validator for the solutions of `problem`.
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, taken: Vec::new() }
    }

    /// The first flaw of the board whose queens are in these `columns`, top row first.
    pub fn check(&mut self, columns: &[u32]) -> Result<(), Flaw> {
        let size = self.problem.size();
        if columns.len() != size as usize {
            return Err(Flaw::WrongSize(columns.len(), size));
        }
        let n = u64::from(size);
        let queens = || (0..size).zip(columns).map(|(row, &column)| Square::new(row, column));
        let lines = |queen: Square| -> [u64; 3] {
            let (row, column) = (u64::from(queen.row()), u64::from(queen.column()));
            [column, n + row + column, 3 * n + row + (n - 1 - column)]
        };
        let sharing = |line: u64| queens().find(|&queen| lines(queen).contains(&line));

        self.taken.clear();
        self.taken.resize((5 * n).div_ceil(64) as usize, 0);
        for queen in queens() {
            if queen.column() >= size {
                return Err(Flaw::OffBoard(queen));
            }
            for line in lines(queen) {
                let (word, bit): (&mut u64, u64) = (&mut self.taken[(line / 64) as usize], 1 << (line % 64));
                if *word & bit != 0 {
                    let kind = if line < n { Line::Column } else { Line::Diagonal };
                    return Err(Flaw::Attack(sharing(line).unwrap_or(queen), queen, kind));
                }
                *word |= bit;
            }
        }

        let has_queen = |square: &Square| columns[square.row() as usize] == square.column();
        if let Some(&square) = self.problem.queens().iter().find(|square| !has_queen(square)) {
            return Err(Flaw::MissingQueen(square));
        }
        if let Some(&square) = self.problem.blocked().iter().find(|square| has_queen(square)) {
            return Err(Flaw::Blocked(square));
        }
        for &diagonal in self.problem.excluded_diagonals() {
            let line = diagonal.index() + if matches!(diagonal, Diagonal::Sum(_)) { n } else { 3 * n };
            if self.taken[(line / 64) as usize] >> (line % 64) & 1 != 0
                && let Some(queen) = sharing(line)
            {
                return Err(Flaw::ExcludedDiagonal(queen));
            }
        }
        Ok(())
    }
}
