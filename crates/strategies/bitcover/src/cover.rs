//! A problem as exact cover: its open squares, and the lines that they lie on.

use std::collections::HashMap;

use fastrand::Rng;
use queens_core::{Context, Error, Problem, Square};

use crate::fixed::Fixed;

/// Squares and lines are known by their numbers here, so it does not matter that the free rows and
/// columns of a nearly full board are unevenly spaced.
pub(crate) struct Cover {
    /// The number of queens to place.
    pub(crate) queens: usize,
    /// The open squares.
    pub(crate) squares: Vec<Square>,
    /// For each square: its row, its column and its two diagonals.
    pub(crate) lines_through: Vec<[u32; 4]>,
    /// The squares on each line. The rows come first and the columns next; each of those needs a queen.
    /// The diagonals follow, and take one at most.
    pub(crate) lines: Vec<Vec<u32>>,
}

impl Cover {
    pub(crate) fn new(problem: &Problem, fixed: &Fixed, context: &Context) -> Result<Self, Error> {
        let (rows, columns) = (fixed.free_rows(), fixed.free_columns());
        let queens = rows.len();
        let mut cover = Self {
            queens,
            squares: Vec::new(),
            lines_through: Vec::new(),
            lines: vec![Vec::new(); 2 * queens],
        };
        let (mut sums, mut differences): (HashMap<u32, u32>, HashMap<u32, u32>) = Default::default();
        for (&row, row_line) in rows.iter().zip(0..) {
            context.check()?;
            for (&column, column_line) in columns.iter().zip(queens as u32..) {
                let square = Square::new(row, column);
                if problem.allows(square) && !fixed.attacks_diagonally(square) {
                    let [sum, difference] = fixed.diagonals(square);
                    let rising = *sums.entry(sum).or_insert_with(|| cover.add_line());
                    let falling = *differences.entry(difference).or_insert_with(|| cover.add_line());
                    cover.add_square(square, [row_line, column_line, rising, falling]);
                }
            }
        }
        // Squares are tried in this order. Left to right would crowd the queens onto neighbouring
        // diagonals, which on a wide board leads into huge branches without a solution.
        let mut random = Rng::with_seed(context.seed());
        cover.lines[..2 * queens].iter_mut().for_each(|line| random.shuffle(line));
        Ok(cover)
    }

    /// The lines that need a queen.
    pub(crate) fn rows_and_columns(&self) -> &[Vec<u32>] {
        &self.lines[..2 * self.queens]
    }

    /// The row and the column of `square`.
    #[inline(always)]
    pub(crate) fn row_and_column(&self, square: u32) -> [usize; 2] {
        let [row, column, ..] = self.lines_through[square as usize];
        [row as usize, column as usize]
    }

    /// The squares that a queen on `square` closes, its own among them.
    pub(crate) fn closed_by(&self, square: u32) -> impl Iterator<Item = u32> {
        self.lines_through[square as usize].iter().flat_map(|&line| &self.lines[line as usize]).copied()
    }

    fn add_line(&mut self) -> u32 {
        self.lines.push(Vec::new());
        self.lines.len() as u32 - 1
    }

    fn add_square(&mut self, square: Square, lines: [u32; 4]) {
        for line in lines {
            self.lines[line as usize].push(self.squares.len() as u32);
        }
        self.squares.push(square);
        self.lines_through.push(lines);
    }
}
