//! The question that a solver is asked: a board size and its constraints.

use std::fmt;

use crate::Constraint;
use crate::shared::SharedSet;

/// A square, counted from 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u32,
    column: u32,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u32 {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> u32 {
        self.column
    }
}

impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Self::new(row, column)
    }
}

/// Writes `row,column`, as the command line reads it.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// One of the 2n − 1 diagonals in either direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Diagonal {
    /// The squares where row + column is this number. They rise to the right.
    Sum(u64),
    /// The squares where row − column + n − 1 is this number. They fall to the right.
    Difference(u64),
}

impl Diagonal {
    /// The diagonal's number, from 0 to 2n − 2.
    pub const fn index(self) -> u64 {
        match self {
            Self::Sum(index) | Self::Difference(index) => index,
        }
    }
}

/// A constraint that does not fit on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// A square, and the size of the board that lacks it.
    #[error("square {0} is off the {1}×{1} board: rows and columns count from 0 and stay below {1}")]
    SquareOffBoard(Square, u32),
    /// A diagonal, and the size of the board that lacks it.
    #[error("diagonal {index} is off the {1}×{1} board: diagonals count from 0 to 2n − 2", index = .0.index())]
    DiagonalOffBoard(Diagonal, u32),
}

/// A board size with optional fixed queens, blocked squares and excluded diagonals.
///
/// Constraints are stored sparsely, so the size may be in the millions, and clones share them. They may
/// contradict each other: fixed queens that attack each other, or a fixed queen on a blocked square, make
/// a problem with no solutions. A blocked square does not stop an attack.
///
/// ```
/// use queens_core::{Problem, Square};
///
/// let problem = Problem::new(8).with_queens([(4, 1)])?.with_blocked([(0, 3)])?;
/// assert!(problem.allows(Square::new(4, 1)));
/// assert!(!problem.allows(Square::new(4, 2)));
/// assert!(!problem.allows(Square::new(0, 3)));
/// assert!(Problem::new(8).with_queens([(8, 0)]).is_err());
/// # Ok::<(), queens_core::ProblemError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    size: u32,
    queens: SharedSet<Square>,
    blocked: SharedSet<Square>,
    excluded_diagonals: SharedSet<Diagonal>,
}

impl Problem {
    /// The free board of `size` rows and columns.
    pub const fn new(size: u32) -> Self {
        Self {
            size,
            queens: SharedSet::EMPTY,
            blocked: SharedSet::EMPTY,
            excluded_diagonals: SharedSet::EMPTY,
        }
    }

    /// Adds queens that every solution must contain.
    pub fn with_queens(
        mut self,
        squares: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Self, ProblemError> {
        self.queens.add(on_board(squares, self.size)?);
        Ok(self)
    }

    /// Adds squares on which no queen may stand.
    pub fn with_blocked(
        mut self,
        squares: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Result<Self, ProblemError> {
        self.blocked.add(on_board(squares, self.size)?);
        Ok(self)
    }

    /// Adds diagonals on which no queen may stand.
    pub fn with_excluded_diagonals(
        mut self,
        diagonals: impl IntoIterator<Item = Diagonal>,
    ) -> Result<Self, ProblemError> {
        let (added, count) = (Vec::from_iter(diagonals), (2 * u64::from(self.size)).saturating_sub(1));
        if let Some(&diagonal) = added.iter().find(|diagonal| diagonal.index() >= count) {
            return Err(ProblemError::DiagonalOffBoard(diagonal, self.size));
        }
        self.excluded_diagonals.add(added);
        Ok(self)
    }

    /// The number of rows, of columns and of queens: n.
    pub const fn size(&self) -> u32 {
        self.size
    }

    /// The fixed queens, sorted and without repeats.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, sorted and without repeats.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals, sorted and without repeats.
    pub fn excluded_diagonals(&self) -> &[Diagonal] {
        &self.excluded_diagonals
    }

    /// Whether the board has no constraints.
    pub fn is_free(&self) -> bool {
        !Constraint::ALL.iter().any(|&constraint| self.has(constraint))
    }

    /// Whether the board has a constraint of this kind.
    pub fn has(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::FixedQueens => !self.queens.is_empty(),
            Constraint::BlockedSquares => !self.blocked.is_empty(),
            Constraint::ExcludedDiagonals => !self.excluded_diagonals.is_empty(),
        }
    }

    /// Whether the constraints let a queen stand on `square`: it is on the board, not blocked, not on
    /// an excluded diagonal, and its row has no fixed queen elsewhere.
    ///
    /// A search that fills every row from its allowed squares honours every kind of constraint.
    /// Attacks are the search's business, and are not considered here.
    pub fn allows(&self, square: Square) -> bool {
        if square.row >= self.size || square.column >= self.size {
            return false;
        }
        let (row, column) = (u64::from(square.row), u64::from(square.column));
        let diagonals =
            [Diagonal::Sum(row + column), Diagonal::Difference(row + u64::from(self.size) - 1 - column)];
        let first_in_row = self.queens.partition_point(|queen| queen.row < square.row);
        let mut in_row = self.queens[first_in_row..].iter().take_while(|queen| queen.row == square.row);
        in_row.all(|&queen| queen == square)
            && self.blocked.binary_search(&square).is_err()
            && diagonals.iter().all(|diagonal| self.excluded_diagonals.binary_search(diagonal).is_err())
    }

    /// The columns that the constraints [allow](Self::allows) in `row`, from left to right.
    pub fn allowed_columns(&self, row: u32) -> impl Iterator<Item = u32> + '_ {
        (0..self.size).filter(move |&column| self.allows(Square::new(row, column)))
    }
}

/// The free board of this size.
impl From<u32> for Problem {
    fn from(size: u32) -> Self {
        Self::new(size)
    }
}

impl From<&Problem> for Problem {
    fn from(problem: &Problem) -> Self {
        problem.clone()
    }
}

/// Writes, for example, `n = 8 with 2 fixed queens and 1 blocked square`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}", self.size)?;
        let kinds = [
            (self.queens.len(), "fixed queen"),
            (self.blocked.len(), "blocked square"),
            (self.excluded_diagonals.len(), "excluded diagonal"),
        ];
        let mut link = "with";
        for (number, noun) in kinds.into_iter().filter(|&(number, _)| number > 0) {
            write!(f, " {link} {number} {noun}{}", if number == 1 { "" } else { "s" })?;
            link = "and";
        }
        Ok(())
    }
}

/// A vector of squares is taken over without a copy.
fn on_board(
    squares: impl IntoIterator<Item = impl Into<Square>>,
    size: u32,
) -> Result<Vec<Square>, ProblemError> {
    let squares: Vec<Square> = squares.into_iter().map(Into::into).collect();
    match squares.iter().find(|square| square.row >= size || square.column >= size) {
        Some(&square) => Err(ProblemError::SquareOffBoard(square, size)),
        None => Ok(squares),
    }
}
