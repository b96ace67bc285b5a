//! The oracle's own search, which supplies the right answer where no table has one.
//!
//! It is forward checking, and shares no code with any strategy. The fixed queens leave some rows and
//! columns open. Each open row keeps the set of open columns that it may still take, a new queen
//! strikes out what it attacks, and the row with the fewest columns left is filled next.

use std::collections::HashSet;

use fastrand::Rng;
use queens_core::{Diagonal, Flow, Problem, Square, Visitor};

const MOST_OPEN_ROWS: usize = u64::BITS as usize;
/// How many random paths an estimate averages.
const PATHS: u32 = 200;

#[derive(Clone, Copy, Default)]
struct OpenRow {
    index: usize,
    /// Bit j stands for the j-th open column.
    choices: u64,
}

/// A problem, reduced to its open rows and columns.
#[derive(Default)]
pub struct Reference {
    /// The fixed queens' columns, with gaps for the open rows.
    board: Vec<u32>,
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// `None` if the constraints contradict each other.
    start: Option<Vec<OpenRow>>,
    /// For each open square in reading order, what a queen on it attacks in each open row.
    attacks: Vec<Vec<u64>>,
}

impl Reference {
    /// `None` if more than 64 rows are open.
    pub fn new(problem: &Problem) -> Option<Self> {
        let n = problem.size();
        if n as usize > problem.queens().len() + MOST_OPEN_ROWS {
            return None;
        }
        let diagonals = |square: Square| {
            let (row, column) = (u64::from(square.row()), u64::from(square.column()));
            [Diagonal::Sum(row + column), Diagonal::Difference(row + u64::from(n) - 1 - column)]
        };
        let is_blocked = |square: Square| problem.blocked().binary_search(&square).is_ok();
        let mut closed: HashSet<Diagonal> = problem.excluded_diagonals().iter().copied().collect();
        let (mut full_rows, mut full_columns) = (HashSet::new(), HashSet::new());
        let mut board = vec![0; n as usize];
        for &queen in problem.queens() {
            let fits = !is_blocked(queen)
                && full_rows.insert(queen.row())
                && full_columns.insert(queen.column())
                && diagonals(queen).into_iter().all(|diagonal| closed.insert(diagonal));
            if !fits {
                return Some(Self::default());
            }
            board[queen.row() as usize] = queen.column();
        }

        let rows: Vec<u32> = (0..n).filter(|row| !full_rows.contains(row)).collect();
        let columns: Vec<u32> = (0..n).filter(|column| !full_columns.contains(column)).collect();
        let columns_where = |test: &dyn Fn(u32) -> bool| -> u64 {
            (0..).zip(&columns).map(|(bit, &column)| u64::from(test(column)) << bit).sum()
        };
        let is_open = |square: Square| {
            !is_blocked(square) && diagonals(square).iter().all(|line| !closed.contains(line))
        };
        let start = rows.iter().enumerate().map(|(index, &row)| OpenRow {
            index,
            choices: columns_where(&|column| is_open(Square::new(row, column))),
        });
        let start = Some(start.collect());
        let bit_of = |column: Option<u32>| -> u64 {
            column.and_then(|column| columns.binary_search(&column).ok()).map_or(0, |bit| 1 << bit)
        };
        let attacked = |row: u32, column: u32, other_row: u32| -> u64 {
            let distance = row.abs_diff(other_row);
            bit_of(Some(column)) | bit_of(column.checked_sub(distance)) | bit_of(column.checked_add(distance))
        };
        let attacks = (rows.iter())
            .flat_map(|&row| columns.iter().map(move |&column| (row, column)))
            .map(|(row, column)| rows.iter().map(|&other_row| attacked(row, column, other_row)).collect())
            .collect();
        Some(Self { board, rows, columns, start, attacks })
    }

    /// Visits every solution, in no useful order. `step` is asked before each queen is placed.
    pub fn search(&self, step: &mut impl FnMut() -> Flow, visit: &mut Visitor) -> Flow {
        let Some(start) = &self.start else { return Flow::Continue(()) };
        let mut scratch = vec![OpenRow::default(); start.len() * start.len()];
        self.fill(start, &mut scratch, &mut self.board.clone(), step, visit)
    }

    fn fill(
        &self,
        open: &[OpenRow],
        scratch: &mut [OpenRow],
        board: &mut [u32],
        step: &mut impl FnMut() -> Flow,
        visit: &mut Visitor,
    ) -> Flow {
        let Some((row, others)) = open.split_first() else { return visit(board) };
        let (next, scratch) = scratch.split_at_mut(others.len());
        for choice in bits(row.choices) {
            step()?;
            if self.strike_out(row.index, choice, others, next) {
                board[self.rows[row.index] as usize] = self.columns[choice];
                self.fill(next, scratch, board, step, visit)?;
            }
        }
        Flow::Continue(())
    }

    /// Writes what a new queen leaves of `others` to `next`, the row with the fewest choices first.
    /// Returns whether every row has a choice left.
    #[inline]
    fn strike_out(&self, row: usize, choice: usize, others: &[OpenRow], next: &mut [OpenRow]) -> bool {
        let attacks = &self.attacks[row * self.columns.len() + choice];
        let mut fewest = (u32::MAX, 0);
        for (position, (other, slot)) in others.iter().zip(&mut *next).enumerate() {
            *slot = OpenRow { index: other.index, choices: other.choices & !attacks[other.index] };
            if slot.choices == 0 {
                return false;
            }
            fewest = fewest.min((slot.choices.count_ones(), position));
        }
        if !next.is_empty() {
            next.swap(0, fewest.1);
        }
        true
    }

    /// Knuth's estimate of the steps of a whole search: along a random path from the root, each
    /// level is taken to be as wide as the product of the choices above it.
    pub fn estimate(&self) -> f64 {
        let mut random = Rng::with_seed(0);
        let mut steps = 0.0;
        for _ in 0..PATHS {
            let (mut open, mut width) = (self.start.clone().unwrap_or_default(), 1.0);
            while let Some((row, others)) = open.split_first() {
                let choices: Vec<usize> = bits(row.choices).collect();
                width *= choices.len() as f64;
                steps += width;
                let mut next = others.to_vec();
                match random.choice(choices) {
                    Some(choice) if self.strike_out(row.index, choice, others, &mut next) => open = next,
                    _ => break,
                }
            }
        }
        1.0 + steps / f64::from(PATHS)
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use queens_core::Constraint;

    use super::*;
    use crate::boards;
    use crate::published;
    use crate::validate::Validator;

    fn solutions_and_steps(problem: &Problem) -> (Vec<Vec<u32>>, u64) {
        let (mut solutions, mut steps) = (Vec::new(), 0);
        let mut step = || {
            steps += 1;
            Flow::Continue(())
        };
        let _ = Reference::new(problem).unwrap().search(&mut step, &mut |columns| {
            solutions.push(columns.to_vec());
            Flow::Continue(())
        });
        solutions.sort();
        (solutions, steps)
    }

    #[test]
    fn finds_the_published_totals() {
        for n in 0..=11 {
            assert_eq!(Some(solutions_and_steps(&Problem::new(n)).0.len() as u128), published::total(n));
        }
    }

    #[test]
    fn finds_the_free_solutions_that_the_validator_lets_through() {
        let mut random = Rng::with_seed(1);
        for n in 1..=8 {
            let free = solutions_and_steps(&Problem::new(n)).0;
            for _ in 0..100 {
                let problem = boards::random(n, Constraint::ALL, &mut random);
                let mut expected = free.clone();
                expected.retain(|columns| Validator::new(&problem).check(columns).is_ok());
                assert_eq!(solutions_and_steps(&problem).0, expected, "{problem:?}");
            }
        }
    }

    #[test]
    fn estimates_its_steps_within_a_factor_of_two() {
        let problem = Problem::new(12);
        let ratio = Reference::new(&problem).unwrap().estimate() / solutions_and_steps(&problem).1 as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
