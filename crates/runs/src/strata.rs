//! The order in which an estimate takes the units of a shard.
//!
//! The cost of a unit drifts with its number. So the units are cut into *strata* of neighbours, and the
//! sample takes one unit from each in turn. The turns are ordered so that any 2, 4, 8 and so on of them
//! from the start fall one in each half, quarter or eighth. So the sample is even wherever it stops.

use std::ops::Range;

use crate::Shard;
use crate::shard::{mix, shuffle};

/// Finer strata would gain nothing, and their number bounds the memory of a sample.
const MAX_STRATA: u64 = 1024;

/// Gives each unit of a shard once, after the number of its stratum.
pub(crate) struct Strata {
    shard: Shard,
    /// The units of the whole plan.
    units: u64,
    /// There are 2^`depth` strata.
    depth: u32,
    seed: u64,
    turn: u64,
}

impl Strata {
    pub(crate) fn new(shard: Shard, units: u64, seed: u64) -> Self {
        Self {
            shard,
            units,
            depth: shard.steps(units).clamp(1, MAX_STRATA).ilog2(),
            seed: mix(seed),
            turn: 0,
        }
    }

    /// How many units each stratum has.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = u64> {
        (0..1 << self.depth).map(|stratum| self.rounds(stratum)).map(|rounds| rounds.end - rounds.start)
    }

    fn rounds(&self, stratum: u64) -> Range<u64> {
        let steps = u128::from(self.shard.steps(self.units));
        let start = |stratum: u64| ((steps * u128::from(stratum)) >> self.depth) as u64;
        start(stratum)..start(stratum + 1)
    }

    /// Goes down a binary tree. Each fork sends its visitors left and right by turns, and tosses a coin
    /// for the first.
    fn stratum(&self, turn: u64) -> u64 {
        let fork = |node: u64, level: u32| 2 * node + ((turn >> level ^ mix(self.seed ^ node)) & 1);
        (0..self.depth).fold(1, fork) - (1 << self.depth)
    }
}

impl Iterator for Strata {
    type Item = (usize, u64);

    fn next(&mut self) -> Option<Self::Item> {
        while self.turn >> self.depth < self.shard.steps(self.units).div_ceil(1 << self.depth) {
            let (stratum, visit) = (self.stratum(self.turn), self.turn >> self.depth);
            self.turn += 1;
            let Range { start, end } = self.rounds(stratum);
            let size = end - start;
            if visit < size {
                let place = (shuffle(visit, size) + mix(!self.seed ^ stratum) % size) % size;
                return Some((stratum as usize, self.shard.unit_of_round(self.units, start + place)));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_ends_as_the_whole_shard() {
        for units in (0..40).chain([1023, 1024, 1025, 5000]) {
            for shard in [Shard::WHOLE, Shard { number: 2, of: 3 }] {
                let mut sampled: Vec<u64> = Strata::new(shard, units, units).map(|(_, unit)| unit).collect();
                let mut all: Vec<u64> = (0..shard.steps(units)).map(|step| shard.unit(units, step)).collect();
                sampled.sort_unstable();
                all.sort_unstable();
                assert_eq!(sampled, all);
            }
        }
    }

    #[test]
    fn the_first_sixteen_units_are_one_from_each_sixteenth() {
        let strata = Strata::new(Shard::WHOLE, 16 << 20, 0);
        assert_eq!(strata.take(16).map(|(_, unit)| 1 << (unit >> 20)).sum::<u32>(), 0xffff);
    }
}
