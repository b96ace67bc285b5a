//! A queen in each row, and the counts that give their conflicts.

use queens_core::internal::fallibly;
use queens_core::{Context, Error, Problem, Square};

/// The queens' columns, two sets of five counts, and a search's own list of rows.
const BYTES_PER_ROW: u64 = 64;

/// How many queens stand on each column, each sum diagonal and each difference diagonal.
struct Lines {
    n: usize,
    queens: Vec<u32>,
}

impl Lines {
    fn new(n: usize) -> Self {
        Self { n, queens: vec![0; 5 * n] }
    }

    #[inline]
    fn through(&self, row: u32, column: u32) -> [usize; 3] {
        let (row, column) = (row as usize, column as usize);
        [column, self.n + row + column, 4 * self.n + row - column]
    }

    #[inline]
    fn queens_through(&self, row: u32, column: u32) -> u32 {
        self.through(row, column).map(|line| self.queens[line]).iter().sum()
    }

    #[inline]
    fn add(&mut self, row: u32, column: u32, queens: i32) {
        for line in self.through(row, column) {
            self.queens[line] = self.queens[line].wrapping_add_signed(queens);
        }
    }
}

pub(crate) struct Queens<'a> {
    problem: &'a Problem,
    pub(crate) n: u32,
    /// The column of each row's queen, for the rows that have one yet.
    pub(crate) columns: Vec<u32>,
    /// The pairs of queens that attack each other.
    pub(crate) conflicts: u64,
    /// The rows without a fixed queen.
    pub(crate) free_rows: Vec<u32>,
    lines: Lines,
    fixed: Lines,
}

impl<'a> Queens<'a> {
    /// An empty board. Gives up if a row has no open square, so that every later draw of one ends.
    pub(crate) fn new(problem: &'a Problem, context: &Context) -> Result<Self, Error> {
        let (n, mut columns) = (problem.size(), Vec::new());
        let bytes = BYTES_PER_ROW * u64::from(n);
        if context.memory_limit().is_some_and(|limit| bytes > limit)
            || fallibly(|| columns.try_reserve_exact(n as usize)).is_err()
        {
            return Err(Error::OutOfMemory(format!("a local search needs up to {bytes} bytes for n = {n}")));
        }
        let (lines, mut fixed) = (Lines::new(n as usize), Lines::new(n as usize));
        problem.queens().iter().for_each(|queen| fixed.add(queen.row(), queen.column(), 1));
        let mut board = Self { problem, n, columns, conflicts: 0, free_rows: Vec::new(), lines, fixed };
        board.free_rows = (0..n).filter(|&row| board.fixed_column(row).is_none()).collect();
        for row in 0..n {
            context.check()?;
            board.open_columns(row).next().ok_or(Error::GaveUp)?;
        }
        Ok(board)
    }

    pub(crate) fn fixed_column(&self, row: u32) -> Option<u32> {
        let queens = self.problem.queens();
        queens.binary_search_by_key(&row, |queen| queen.row()).ok().map(|index| queens[index].column())
    }

    /// Whether the constraints allow the square, and no fixed queen of another row attacks it.
    #[inline]
    pub(crate) fn is_open(&self, row: u32, column: u32) -> bool {
        // A fixed queen stands on three lines of its own square.
        let own = || if self.fixed_column(row).is_some() { 3 } else { 0 };
        self.problem.is_free()
            || self.fixed.queens_through(row, column) == own()
                && self.problem.allows(Square::new(row, column))
    }

    pub(crate) fn open_columns(&self, row: u32) -> impl Iterator<Item = u32> {
        let candidates = self.fixed_column(row).map_or(0..self.n, |column| column..column + 1);
        candidates.filter(move |&column| self.is_open(row, column))
    }

    /// The column of the queen of `row`.
    #[inline]
    pub(crate) fn column(&self, row: u32) -> u32 {
        self.columns[row as usize]
    }

    /// How many queens of the other rows attack the square.
    #[inline]
    pub(crate) fn attackers(&self, row: u32, column: u32) -> u32 {
        let own = if self.columns.get(row as usize) == Some(&column) { 3 } else { 0 };
        self.lines.queens_through(row, column) - own
    }

    /// The conflicts that it would add to move the queen of `row` to `column`. Below 0 is better.
    #[inline]
    pub(crate) fn change(&self, row: u32, column: u32) -> i64 {
        i64::from(self.attackers(row, column)) - i64::from(self.attackers(row, self.column(row)))
    }

    /// Puts a queen in the first row that has none.
    pub(crate) fn push(&mut self, column: u32) {
        let row = self.columns.len() as u32;
        self.conflicts += u64::from(self.attackers(row, column));
        self.lines.add(row, column, 1);
        self.columns.push(column);
    }

    pub(crate) fn move_queen(&mut self, row: u32, column: u32) {
        self.conflicts = self.conflicts.wrapping_add_signed(self.change(row, column));
        self.lines.add(row, self.column(row), -1);
        self.lines.add(row, column, 1);
        self.columns[row as usize] = column;
    }

    /// Takes every queen off, and puts queens in these `columns`.
    pub(crate) fn set(&mut self, columns: &[u32]) {
        self.lines.queens.fill(0);
        self.columns.clear();
        self.conflicts = 0;
        columns.iter().for_each(|&column| self.push(column));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_holds() {
        let problem = Problem::new(4);
        let mut board = Queens::new(&problem, &Context::new()).unwrap();
        board.set(&[1, 3, 2, 2]);
        assert_eq!(
            (board.conflicts, [0, 1, 2, 3].map(|column| board.attackers(2, column))),
            (2, [0, 2, 2, 3])
        );
        board.move_queen(2, 0);
        assert_eq!(board.conflicts, 0);
    }

    #[test]
    fn the_conflicts_stay_the_attacking_pairs_through_any_moves() {
        let (problem, mut random) = (Problem::new(9), fastrand::Rng::with_seed(0));
        let mut board = Queens::new(&problem, &Context::new()).unwrap();
        board.set(&[0; 9]);
        for _ in 0..1000 {
            board.move_queen(random.u32(..9), random.u32(..9));
            let pairs = (0..9).flat_map(|row| (0..row).map(move |above| (above, row)));
            let attacking =
                pairs.filter(|&(a, b)| [0, b - a].contains(&board.column(a).abs_diff(board.column(b))));
            assert_eq!(board.conflicts, attacking.count() as u64);
        }
    }
}
