//! Decides whether a board solves a problem, in linear time and with no code from any strategy.

use queens_core::{Diagonal, Problem, Square};

/// A line along which two queens attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Line {
    Column,
    Diagonal,
}

/// Why a board is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The number of rows that the board has, and the number that it should have.
    #[error("the board has {0} rows, not {1}")]
    WrongSize(usize, u32),
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// Two queens, the upper one first, and the line that they share.
    #[error("the queens at {0} and {1} share a {2}")]
    Attack(Square, Square, Line),
    #[error("the fixed queen at {0} is missing")]
    MissingQueen(Square),
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Square),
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

        if self.problem.is_free() && is_small_solution(columns) {
            return Ok(());
        }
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

/// Whether the board has at most 32 rows, and its n queens take n of the columns, sums and differences. A listing
/// has millions of such boards, and this needs no memory.
fn is_small_solution(columns: &[u32]) -> bool {
    let n = columns.len();
    if n > 32 || columns.iter().fold(false, |is_off, &column| is_off | (column as usize >= n)) {
        return false;
    }
    let mut lines = [0u64; 3];
    for (row, &column) in columns.iter().enumerate() {
        lines[0] |= 1 << column;
        lines[1] |= 1 << (row + column as usize);
        lines[2] |= 1 << (row + 31 - column as usize);
    }
    lines.iter().all(|taken| taken.count_ones() as usize == n)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::published;

    fn square(row: u32, column: u32) -> Square {
        Square::new(row, column)
    }

    #[rstest]
    #[case(&[1, 3, 0], Flaw::WrongSize(3, 4))]
    #[case(&[1, 3, 0, 4], Flaw::OffBoard(square(3, 4)))]
    #[case(&[1, 3, 0, 1], Flaw::Attack(square(0, 1), square(3, 1), Line::Column))]
    #[case(&[0, 2, 1, 3], Flaw::Attack(square(1, 2), square(2, 1), Line::Diagonal))]
    #[case(&[1, 2, 0, 3], Flaw::Attack(square(0, 1), square(1, 2), Line::Diagonal))]
    fn names_the_flaw_of_a_free_board(#[case] columns: &[u32], #[case] flaw: Flaw) {
        assert_eq!(Validator::new(&Problem::new(4)).check(columns), Err(flaw));
    }

    #[rstest]
    #[case(Problem::new(4).with_queens([(0, 2)]), Flaw::MissingQueen(square(0, 2)))]
    #[case(Problem::new(4).with_blocked([(2, 0)]), Flaw::Blocked(square(2, 0)))]
    #[case(Problem::new(4).with_excluded_diagonals([Diagonal::Sum(5)]), Flaw::ExcludedDiagonal(square(3, 2)))]
    #[case(Problem::new(4).with_excluded_diagonals([Diagonal::Difference(5)]), Flaw::ExcludedDiagonal(square(2, 0)))]
    fn names_the_broken_constraint(
        #[case] problem: Result<Problem, queens_core::ProblemError>,
        #[case] flaw: Flaw,
    ) {
        assert_eq!(Validator::new(&problem.unwrap()).check(&[1, 3, 0, 2]), Err(flaw));
    }

    #[test]
    fn accepts_the_published_number_of_all_possible_boards() {
        for n in 0..=6_u32 {
            let problem = Problem::new(n);
            let mut validator = Validator::new(&problem);
            let boards =
                (0..n.pow(n)).map(|code| (0..n).map(|row| code / n.pow(row) % n).collect::<Vec<u32>>());
            let valid = boards.filter(|columns| validator.check(columns).is_ok()).count();
            assert_eq!(Some(valid as u128), published::total(n));
        }
    }
}
