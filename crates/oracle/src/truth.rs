//! What is known about the answer to one problem.

use std::sync::OnceLock;

use queens_core::{Context, Flow, Problem, Visitor};

use crate::{Reference, known_count, known_solvable};

/// The steps of the reference search that an answer is worth by default: a few seconds. The free board has
/// about 15 thousand at n = 10, and six times as many with each further row.
const STEPS: f64 = 1e8;
/// The steps that are spent on a problem whose whole search would take too long, in the hope of a solution.
const LUCKY_STEPS: f64 = 3e6;

/// The right answer to a problem, as far as it is published or the reference search can find it. The search
/// runs when it is first needed, and at most once.
#[derive(Debug)]
pub struct Truth {
    problem: Problem,
    /// The most steps that a whole search may be estimated to take.
    affordable: f64,
    weight: OnceLock<f64>,
    /// The number of solutions, and the sum of their fingerprints.
    census: OnceLock<Option<(u128, u64)>>,
}

impl Truth {
    pub fn new(problem: Problem) -> Self {
        Self { problem, affordable: STEPS, weight: OnceLock::new(), census: OnceLock::new() }
    }

    /// Searches the problem whole only if that is estimated to take no more than these `steps`. With 0, it is
    /// not searched at all.
    pub fn within(self, steps: f64) -> Self {
        Self { affordable: steps, ..self }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The estimated steps of a whole search; infinite if the reference search cannot take the problem.
    pub fn weight(&self) -> f64 {
        *self.weight.get_or_init(|| self.reference().map_or(f64::INFINITY, |reference| reference.estimate()))
    }

    /// The number of solutions.
    pub fn count(&self, context: &Context) -> Option<u128> {
        known_count(&self.problem).or_else(|| Some(self.census(context)?.0))
    }

    /// The sum of the [fingerprints](fingerprint) of the solutions, with the key 0.
    pub fn digest(&self, context: &Context) -> Option<u64> {
        Some(self.census(context)?.1)
    }

    pub fn is_solvable(&self, context: &Context) -> Option<bool> {
        known_solvable(&self.problem)
            .or_else(|| Some(self.count(context)? > 0))
            .or_else(|| self.find(context, |_| true).map(|_| true))
    }

    /// A solution that `is_wanted`, if the search soon comes to one. Of a few, it is the least.
    pub fn find(&self, context: &Context, is_wanted: impl Fn(&[u32]) -> bool) -> Option<Vec<u32>> {
        let is_whole = self.weight() <= LUCKY_STEPS;
        let mut least: Option<Vec<u32>> = None;
        let steps = match self.affordable {
            affordable if self.weight() <= affordable => 2.0 * affordable,
            0.0 => return None,
            _ => LUCKY_STEPS,
        };
        self.search(steps, context, &mut |columns| {
            if is_wanted(columns) && least.as_deref().is_none_or(|least| columns < least) {
                least = Some(columns.to_vec());
            }
            if least.is_some() && !is_whole { Flow::Break(()) } else { Flow::Continue(()) }
        });
        least
    }

    /// Every solution in lexicographic order. It is for a problem that has few.
    pub fn solutions(&self, context: &Context) -> Option<Vec<Vec<u32>>> {
        let mut all: Vec<Vec<u32>> = Vec::new();
        let is_whole = self.search(2.0 * self.affordable, context, &mut |columns| {
            all.push(columns.to_vec());
            Flow::Continue(())
        });
        all.sort_unstable();
        is_whole.then_some(all)
    }

    fn census(&self, context: &Context) -> Option<(u128, u64)> {
        if let Some(&known) = self.census.get() {
            return known;
        }
        let (mut count, mut digest): (u128, u64) = (0, 0);
        let mut add = |columns: &[u32]| {
            count += 1;
            digest = digest.wrapping_add(fingerprint(columns, 0));
            Flow::Continue(())
        };
        // The estimate can be far too low on an irregular board, so the search has a limit of its own.
        let is_whole =
            self.weight() <= self.affordable && self.search(2.0 * self.affordable, context, &mut add);
        // A search that was stopped says nothing about the next one.
        context.poll().continue_value()?;
        *self.census.get_or_init(|| is_whole.then_some((count, digest)))
    }

    fn reference(&self) -> Option<Reference> {
        let is_hopeless = self.problem.is_free() && known_count(&self.problem).is_none();
        if is_hopeless { None } else { Reference::new(&self.problem) }
    }

    /// Whether it has visited every solution within these `steps`.
    fn search(&self, steps: f64, context: &Context, visit: &mut Visitor) -> bool {
        let mut steps_left = steps as u64;
        let mut step = || {
            steps_left = steps_left.saturating_sub(1);
            if steps_left == 0 { Flow::Break(()) } else { context.poll() }
        };
        self.reference().is_some_and(|reference| reference.search(&mut step, visit).is_continue())
    }
}

/// A hash of a board under a `key`. Every column is mixed in with its position, so no two permutations look
/// alike, and a sum of fingerprints stands for a set of boards in any order.
///
/// A timed listing pays for this, so one multiplication takes in four columns.
#[inline]
pub fn fingerprint(columns: &[u32], key: u64) -> u64 {
    const START: u64 = 0x243f_6a88_85a3_08d3;
    const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |one: u64, other: u64| {
        let product = u128::from(one) * u128::from(other ^ FACTOR);
        (product >> 64) as u64 ^ product as u64
    };
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let (fours, rest) = columns.as_chunks::<4>();
    let mut state = mix(START ^ key, columns.len() as u64);
    for &[first, second, third, fourth] in fours {
        state = mix(state ^ pair(first, second), pair(third, fourth));
    }
    let last = |index: usize| rest.get(index).copied().unwrap_or(0);
    mix(mix(state ^ pair(last(0), last(1)), last(2).into()), 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constrained_board_is_searched_if_that_is_affordable() {
        let corner = || Truth::new(Problem::new(8).with_queens([(0, 0)]).unwrap());
        assert_eq!(corner().count(&Context::new()), Some(4));
        assert_eq!(corner().find(&Context::new(), |_| true), Some(vec![0, 4, 7, 5, 2, 6, 1, 3]));
        let unaffordable = corner().within(1.0);
        assert_eq!(unaffordable.count(&Context::new()), None);
        assert_eq!(unaffordable.is_solvable(&Context::new()), Some(true));
    }

    /// Of these 2^18 boards, about eight pairs should share either half of a fingerprint by chance.
    #[test]
    fn fingerprints_collide_no_more_than_by_chance() {
        let board = |code: u32| -> Vec<u32> { (0..6).map(|row| code >> (3 * row) & 7).collect() };
        let all: Vec<u64> = (0..1 << 18).map(|code| fingerprint(&board(code), 0)).collect();
        let repeats = |part: fn(u64) -> u64| {
            all.len() - all.iter().copied().map(part).collect::<std::collections::HashSet<u64>>().len()
        };
        assert_eq!(repeats(|whole| whole), 0);
        assert!(repeats(|whole| whole >> 32) < 24 && repeats(|whole| whole << 32) < 24);
    }

    #[test]
    fn a_stopped_search_is_made_again() {
        let (truth, stopped) = (Truth::new(Problem::new(8).with_blocked([(0, 0)]).unwrap()), Context::new());
        stopped.cancel();
        assert_eq!((truth.count(&stopped), truth.count(&Context::new())), (None, Some(88)));
    }
}
