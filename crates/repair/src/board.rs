//! The queens that can move, and how crowded each diagonal is.

use queens_core::{Context, Diagonal, Error, Problem, Solution, Square};

/// Four bytes for a queen's column, and one for each of four diagonals.
const BYTES_PER_QUEEN: u64 = 8;

/// A queen is known by its place among those that are not fixed, top row first. It stays in its row.
pub(crate) struct Board<'a> {
    problem: &'a Problem,
    /// Each queen's row. Empty if no queen is fixed, since a queen's number is then its row.
    rows: Vec<u32>,
    /// Each queen's column: always a permutation of the columns without a fixed queen.
    pub(crate) columns: Vec<u32>,
    /// The queens on each diagonal: the sum diagonals, then the difference diagonals. An excluded
    /// diagonal counts as holding one. A byte is plenty, as no move adds more than a few conflicts.
    crowds: Vec<u8>,
}

impl<'a> Board<'a> {
    /// A board with the fixed queens on it and the others lifted. Gives up if the fixed ones clash.
    pub(crate) fn new(problem: &'a Problem, context: &Context) -> Result<Self, Error> {
        let n = problem.size();
        let bytes = BYTES_PER_QUEEN * u64::from(n);
        let (mut columns, mut crowds): (Vec<u32>, Vec<u8>) = (Vec::new(), Vec::new());
        if context.memory_limit().is_some_and(|limit| bytes > limit)
            || columns.try_reserve_exact(n as usize).is_err()
            || crowds.try_reserve_exact(4 * n as usize).is_err()
        {
            return Err(Error::OutOfMemory(format!("repair needs {bytes} bytes for n = {n}")));
        }
        for column in 0..n {
            context.check()?;
            columns.push(column);
            crowds.extend([0; 4]);
        }
        for diagonal in problem.excluded_diagonals() {
            let first = if matches!(diagonal, Diagonal::Sum(_)) { 0 } else { 2 * n as usize };
            crowds[first + diagonal.index() as usize] = 1;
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
            if self.rows[row] == TAKEN || self.columns[column] == TAKEN || self.conflicts_on(square) > 0 {
                return Err(Error::GaveUp);
            }
            (self.rows[row], self.columns[column]) = (TAKEN, TAKEN);
            self.diagonals(square).into_iter().for_each(|diagonal| self.crowds[diagonal] = 1);
        }
        self.rows.retain(|&row| row != TAKEN);
        self.columns.retain(|&column| column != TAKEN);
        Ok(())
    }

    /// The conflicts that the lifted `queen` would have in `column`.
    pub(crate) fn conflicts(&self, queen: usize, column: u32) -> u32 {
        self.conflicts_on(self.square(queen, column))
    }

    /// Whether `queen`, which is on the board and so counts itself twice, has a conflict.
    pub(crate) fn is_attacked(&self, queen: usize) -> bool {
        self.conflicts(queen, self.columns[queen]) > 2
    }

    /// Puts `queen` on the board, and returns the conflicts that this adds.
    pub(crate) fn put(&mut self, queen: usize) -> u32 {
        let square = self.square(queen, self.columns[queen]);
        let added = self.conflicts_on(square);
        self.diagonals(square).into_iter().for_each(|diagonal| self.crowds[diagonal] += 1);
        added
    }

    /// Takes `queen` off the board, and returns the conflicts that this removes.
    fn lift(&mut self, queen: usize) -> u32 {
        let square = self.square(queen, self.columns[queen]);
        self.diagonals(square).into_iter().for_each(|diagonal| self.crowds[diagonal] -= 1);
        self.conflicts_on(square)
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

    /// The queens on the two diagonals through `square`, and one more if it is blocked.
    fn conflicts_on(&self, square: Square) -> u32 {
        let [sum, difference] = self.diagonals(square).map(|diagonal| u32::from(self.crowds[diagonal]));
        sum + difference + u32::from(self.problem.blocked().binary_search(&square).is_ok())
    }

    fn square(&self, queen: usize, column: u32) -> Square {
        Square::new(self.rows.get(queen).copied().unwrap_or(queen as u32), column)
    }

    fn diagonals(&self, square: Square) -> [usize; 2] {
        let (row, column) = (square.row() as usize, square.column() as usize);
        [row + column, 3 * self.problem.size() as usize - 1 + row - column]
    }
}
