//! The queens that can move, and their conflicts.

use queens_core::internal::fallibly;
use queens_core::{Context, Diagonal, Error, Problem, Solution, Square};

use crate::crowds::Crowds;

/// Four bytes for a column, a little over four for the diagonals, and four for a row if queens are fixed.
const BYTES_PER_QUEEN: u64 = 13;

/// A queen is known by its place among those that are not fixed, top row first. It stays in its row.
pub(crate) struct Permutation<'a> {
    problem: &'a Problem,
    /// Each queen's row. Empty if no queen is fixed, since a queen's number is then its row.
    rows: Vec<u32>,
    /// Each queen's column: always a permutation of the columns without a fixed queen.
    pub(crate) columns: Vec<u32>,
    /// The sum diagonals, then the difference diagonals. An excluded one counts as holding a queen.
    crowds: Crowds,
}

impl<'a> Permutation<'a> {
    /// A board with the fixed queens on it and the others lifted. Gives up if the fixed ones clash.
    pub(crate) fn new(problem: &'a Problem, context: &Context) -> Result<Self, Error> {
        let n = problem.size();
        let bytes = BYTES_PER_QUEEN * u64::from(n);
        let mut columns: Vec<u32> = Vec::new();
        if context.memory_limit().is_some_and(|limit| bytes > limit)
            || fallibly(|| columns.try_reserve_exact(n as usize)).is_err()
        {
            return Err(Error::OutOfMemory(format!("repair needs up to {bytes} bytes for n = {n}")));
        }
        for column in 0..n {
            context.check()?;
            columns.push(column);
        }
        let mut crowds = Crowds::new(4 * n as usize);
        for diagonal in problem.excluded_diagonals() {
            let first = if matches!(diagonal, Diagonal::Sum(_)) { 0 } else { 2 * n as usize };
            crowds.join(first + diagonal.index() as usize);
        }
        let mut board = Self { problem, rows: Vec::new(), columns, crowds };
        board.place_fixed_queens()?;
        Ok(board)
    }

    fn place_fixed_queens(&mut self) -> Result<(), Error> {
        const TAKEN: u32 = u32::MAX;
        if self.problem.queens().is_empty() {
            return Ok(());
        }
        self.rows = self.columns.clone();
        for &square in self.problem.queens() {
            let (row, column) = (square.row() as usize, square.column() as usize);
            if self.rows[row] == TAKEN || self.columns[column] == TAKEN || self.occupy(square) > 0 {
                return Err(Error::GaveUp);
            }
            (self.rows[row], self.columns[column]) = (TAKEN, TAKEN);
        }
        self.rows.retain(|&row| row != TAKEN);
        self.columns.retain(|&column| column != TAKEN);
        Ok(())
    }

    /// Whether the lifted `queen` would have no conflict in `column`.
    pub(crate) fn is_safe(&self, queen: usize, column: u32) -> bool {
        let square = self.square(queen, column);
        let [sum, difference] = self.diagonals(square).map(|diagonal| self.crowds.is_occupied(diagonal));
        !(sum | difference) && !self.is_blocked(square)
    }

    /// Whether `queen`, which is on the board, has a conflict. A blocked square counts as one.
    pub(crate) fn is_attacked(&self, queen: usize) -> bool {
        let square = self.square(queen, self.columns[queen]);
        self.diagonals(square).into_iter().any(|diagonal| self.crowds.queens(diagonal) > 1)
            || self.is_blocked(square)
    }

    /// Puts `queen` on the board, and returns the conflicts that this adds.
    pub(crate) fn put(&mut self, queen: usize) -> u32 {
        self.occupy(self.square(queen, self.columns[queen]))
    }

    /// Takes `queen` off the board, and returns the conflicts that this removes.
    fn lift(&mut self, queen: usize) -> u32 {
        let square = self.square(queen, self.columns[queen]);
        let [sum, difference] = self.diagonals(square);
        self.crowds.leave(sum) + self.crowds.leave(difference) + u32::from(self.is_blocked(square))
    }

    /// Swaps the columns of two different queens, and returns the change in the number of conflicts.
    pub(crate) fn swap(&mut self, queen: usize, partner: usize) -> i64 {
        let removed = self.lift(queen) + self.lift(partner);
        self.columns.swap(queen, partner);
        i64::from(self.put(queen) + self.put(partner)) - i64::from(removed)
    }

    pub(crate) fn into_solution(mut self) -> Solution {
        // Spreads the columns out to their rows, from the bottom so that none is overwritten unread.
        self.columns.resize(self.problem.size() as usize, 0);
        for (queen, &row) in self.rows.iter().enumerate().rev() {
            self.columns[row as usize] = self.columns[queen];
        }
        for square in self.problem.queens() {
            self.columns[square.row() as usize] = square.column();
        }
        self.columns.into()
    }

    fn occupy(&mut self, square: Square) -> u32 {
        let [sum, difference] = self.diagonals(square);
        self.crowds.join(sum) + self.crowds.join(difference) + u32::from(self.is_blocked(square))
    }

    fn is_blocked(&self, square: Square) -> bool {
        self.problem.blocked().binary_search(&square).is_ok()
    }

    fn square(&self, queen: usize, column: u32) -> Square {
        Square::new(self.rows.get(queen).copied().unwrap_or(queen as u32), column)
    }

    fn diagonals(&self, square: Square) -> [usize; 2] {
        let (row, column) = (square.row() as usize, square.column() as usize);
        [row + column, 3 * self.problem.size() as usize - 1 + row - column]
    }
}
