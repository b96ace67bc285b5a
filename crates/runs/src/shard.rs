//! Which units a shard counts, and in what order. Stored records depend on every detail of this file.
//!
//! The cost of a unit drifts with its number and may be periodic in it. So the units are cut into
//! rounds of one for each shard, which evens out the drift, and each round is dealt from a
//! pseudo-random place, which breaks up the periods. A shard takes its rounds in shuffled order, so
//! that whatever it has done so far is a fair sample of what is left.
//!
//! ```text
//! unit     0 1 2   3 4 5   6 7 8   9 10      11 units, 3 shards
//! shard    3 1 2   2 3 1   3 1 2   1  2      the last two make no round, and are dealt in order
//! ```

use std::fmt;
use std::str::FromStr;

use queens_core::Error;
use serde::{Deserialize, Serialize};

const MAX_SHARDS: u32 = 1_000_000;

/// One of the shards of a count, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn new(number: u32, of: u32) -> Result<Self, Error> {
        if !(1..=MAX_SHARDS).contains(&of) {
            Err(Error::BadInput(format!("a count has from 1 to {MAX_SHARDS} shards")))
        } else if !(1..=of).contains(&number) {
            Err(Error::BadInput(format!("shards are numbered from 1/{of} to {of}/{of}")))
        } else {
            Ok(Self { number, of })
        }
    }

    /// How many of a plan's `units` are in this shard.
    pub fn steps(self, units: u64) -> u64 {
        let shards = u64::from(self.of);
        units / shards + u64::from(u64::from(self.number) <= units % shards)
    }

    /// The unit that this shard counts at `step`, which is below [`steps`](Self::steps).
    pub fn unit(self, units: u64, step: u64) -> u64 {
        let rounds = units / u64::from(self.of);
        self.unit_of_round(units, if step == rounds { step } else { shuffle(step, rounds) })
    }

    /// This shard's units in ascending order. `round` is below [`steps`](Self::steps).
    pub(crate) fn unit_of_round(self, units: u64, round: u64) -> u64 {
        let (seat, shards) = (u64::from(self.number - 1), u64::from(self.of));
        let turn = if round == units / shards { 0 } else { mix(round) % shards };
        round * shards + (seat + turn) % shards
    }
}

/// A permutation of `0..length`: a Feistel network on the fewest pairs of bits that hold every
/// index, applied again until the result is in range.
pub(crate) fn shuffle(mut index: u64, length: u64) -> u64 {
    let half_width = (u64::BITS - (length - 1).leading_zeros()).div_ceil(2);
    let mask: u64 = (1 << half_width) - 1;
    loop {
        let (mut high, mut low) = (index >> half_width, index & mask);
        for pass in 0..4 {
            (high, low) = (low, high ^ (mix(4 * low + pass) & mask));
        }
        index = high << half_width | low;
        if index < length {
            return index;
        }
    }
}

/// The first output of SplitMix64 from `seed`.
pub(crate) fn mix(seed: u64) -> u64 {
    let bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |part: &str| part.trim().parse::<u32>().ok();
        let numbers = text.split_once('/').and_then(|(number, of)| parse(number).zip(parse(of)));
        let advice = "give the shard's number and how many there are, such as 3/64";
        let (number, of) = numbers.ok_or_else(|| Error::BadInput(advice.to_owned()))?;
        Self::new(number, of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dealt(units: u64, of: u32) -> Vec<Vec<u64>> {
        let hand = |shard: Shard| (0..shard.steps(units)).map(|step| shard.unit(units, step)).collect();
        (1..=of).map(|number| hand(Shard { number, of })).collect()
    }

    #[test]
    fn every_unit_is_in_exactly_one_shard() {
        for units in (0..70).chain([255, 256, 257, 1025]) {
            for of in [1, 2, 3, 7, 64, 100] {
                let mut all = dealt(units, of).concat();
                all.sort_unstable();
                assert!(all.into_iter().eq(0..units), "{units} units, {of} shards");
            }
        }
    }

    /// The expected values come from a separate program written from the description in the docs.
    #[test]
    fn the_deal_never_changes() {
        assert_eq!(dealt(11, 3), [vec![7, 5, 1, 9], vec![8, 3, 2, 10], vec![6, 4, 0]]);
        let shard = Shard { number: 3, of: 64 };
        assert_eq!(
            [0, 1, 1_000_000].map(|step| shard.unit(300_000_007, step)),
            [260_200_180, 140_053_712, 268_174_801]
        );
    }

    #[test]
    fn drifting_and_periodic_costs_are_balanced_across_shards_and_along_each() {
        let cost = |&unit: &u64| (1.0 + unit as f64 / 16_000.0) * if unit % 8 == 0 { 4.0 } else { 1.0 };
        let mean = |units: &[u64]| units.iter().map(cost).sum::<f64>() / units.len() as f64;
        let whole = dealt(64_000, 1).concat();
        let hands = dealt(64_000, 64);
        for part in hands.iter().map(Vec::as_slice).chain([&whole[..1000]]) {
            assert!((mean(part) / mean(&whole) - 1.0).abs() < 0.1);
        }
    }

    #[test]
    fn a_shard_is_numbered_from_one() {
        assert_eq!("3/64".parse(), Ok(Shard { number: 3, of: 64 }));
        for text in ["0/4", "5/4", "1/0", "3", "-1/4", "1/2/3", "1/1000001", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
