//! The two phases of one attempt: the greedy start, and the swaps.

use fastrand::Rng;
use queens_core::{Context, Error, Observer, Problem};

use crate::board::Permutation;

/// The most columns that the greedy start tries for one row.
const MAX_TRIES: usize = 256;
/// The most partners that are tried for one swap.
const MAX_PARTNERS: usize = 256;
/// An attempt ends after this many swaps for each queen without a new low in conflicts.
const PATIENCE: usize = 20;

pub(crate) struct SwapSearch<'a> {
    random: Rng,
    context: &'a Context,
    /// How many more swaps may be tried before giving up.
    budget: u64,
}

impl<'a> SwapSearch<'a> {
    pub(crate) fn new(problem: &Problem, random: Rng, context: &'a Context) -> Self {
        let queens = u64::from(problem.size()).saturating_sub(problem.queens().len() as u64);
        // A small board is given up in proportion to its squares, a large one in proportion to its rows.
        let limited = (queens * queens).saturating_mul(500).min(10_000_000 + 50 * queens);
        let budget = if problem.is_free() { u64::MAX } else { limited };
        Self { random, context, budget }
    }

    /// Puts every queen on the board, and returns those for which no safe column turned up.
    pub(crate) fn place_greedily(&mut self, board: &mut Permutation) -> Result<Vec<usize>, Error> {
        let queens = board.columns.len();
        for queen in 1..queens {
            self.context.check()?;
            board.columns.swap(queen, self.random.usize(..=queen));
        }
        // The unused columns are those from `queen` on. Going round them in their shuffled order is as
        // good as drawing them at random, and far kinder to the cache.
        let mut suspects: Vec<usize> = Vec::new();
        let mut candidate: usize = 0;
        for queen in 0..queens {
            self.context.check()?;
            for _ in 0..MAX_TRIES.min(queens - queen) {
                candidate = if (queen..queens).contains(&(candidate + 1)) { candidate + 1 } else { queen };
                if board.is_safe(queen, board.columns[candidate]) {
                    break;
                }
            }
            board.columns.swap(queen, candidate);
            if board.put(queen) > 0 {
                suspects.push(queen);
            }
        }
        Ok(suspects)
    }

    /// Swaps until no queen is attacked, or returns false once that stops helping. Every conflict
    /// involves one of the `suspects`.
    pub(crate) fn repair(
        &mut self,
        board: &mut Permutation,
        mut suspects: Vec<usize>,
        observer: &mut dyn Observer,
    ) -> Result<bool, Error> {
        let (mut above_lowest, mut fruitless): (i64, usize) = (0, 0);
        while !suspects.is_empty() {
            let queen = suspects.swap_remove(self.random.usize(..suspects.len()));
            if !board.is_attacked(queen) {
                continue;
            }
            let partner = self.best_partner(board, queen)?;
            above_lowest += board.swap(queen, partner);
            observer.work(1);
            suspects.extend([queen, partner]);
            (above_lowest, fruitless) = if above_lowest < 0 { (0, 0) } else { (above_lowest, fruitless + 1) };
            if fruitless > PATIENCE * board.columns.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first partner whose swap with `queen` removes conflicts, or else the one that adds fewest.
    fn best_partner(&mut self, board: &mut Permutation, queen: usize) -> Result<usize, Error> {
        self.context.check()?;
        let queens = board.columns.len();
        let start = self.random.usize(..queens);
        let mut best: Option<(i64, usize)> = None;
        for partner in (start..queens).chain(0..start).filter(|&other| other != queen).take(MAX_PARTNERS) {
            self.budget = self.budget.checked_sub(1).ok_or(Error::GaveUp)?;
            let change = board.swap(queen, partner);
            board.swap(queen, partner);
            if change < 0 {
                return Ok(partner);
            }
            if best.is_none_or(|(least, _)| change < least) {
                best = Some((change, partner));
            }
        }
        best.map(|(_, partner)| partner).ok_or(Error::GaveUp)
    }
}
