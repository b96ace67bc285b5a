//! Which list to split, and on which bit.

use super::block::BLOCK;
use super::census::Census;

/// Building a block's tables takes about as long as this many probes.
const TABLES: f32 = 300.0;

/// The cost of two lists that just miss fitting a block, against that of two that just fit. Like
/// `TABLES` it is tuned by measurement, and the time is flat within a third either way.
const SPLIT_PENALTY: f32 = 1.3;

/// A split that skips some pairs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The list that loses its halves with the bit: 0 for the top, 1 for the bottom.
    pub(super) side: usize,
    pub(super) bit: usize,
    /// Every bit on which some pair clashes. The others can be dropped.
    pub(super) clashing: u64,
}

/// The split on a bit of `live` whose two tasks look cheapest. There is none if no pair clashes.
///
/// Early on that is the bit which skips the most pairs. Near the end it is one that fills blocks.
#[inline(always)]
pub(super) fn choose<const BITS: usize>(
    lens: [usize; 2],
    [top, bottom]: [&Census<BITS>; 2],
    live: u64,
) -> Option<Choice> {
    let [a, b] = lens.map(|len| len as f32);
    let (mut best, mut clashing): (u32, u64) = (u32::MAX, 0);
    // This loop has no branches, so that the compiler vectorises it.
    for bit in 0..BITS {
        let (a_with, b_with) = (top[bit] as i32 as f32, bottom[bit] as i32 as f32);
        let (a_without, b_without) = (a - a_with, b - b_with);
        let splitting_top = cost(a_with, b_without) + cost(a_without, b);
        let splitting_bottom = cost(a_without, b_with) + cost(a, b_without);
        // Positive floats sort as their bits do, and the lowest seven can carry the side and the bit.
        let choice =
            (splitting_top.to_bits() & !127).min(splitting_bottom.to_bits() & !127 | 64) | bit as u32;
        let clashes = (live >> bit & 1 != 0) & (a_with * b_with > 0.0);
        best = best.min(if clashes { choice } else { u32::MAX });
        clashing |= u64::from(clashes) << bit;
    }
    (clashing != 0).then_some(Choice { side: best as usize >> 6 & 1, bit: best as usize & 63, clashing })
}

/// About how many probes' time it takes to count the pairs of lists of these lengths.
#[inline(always)]
fn cost(a: f32, b: f32) -> f32 {
    const FULL: f32 = BLOCK as f32;
    let (short, long) = if a < b { (a, b) } else { (b, a) };
    let probes = if long <= FULL { short } else { long };
    // With every split skipping some pairs, the cost grows as their number to the power 3/4.
    let blocks = short * long * (1.0 / (FULL * FULL));
    let split = SPLIT_PENALTY * (FULL + TABLES) * (blocks * blocks.sqrt()).sqrt();
    if short <= FULL { probes + TABLES } else { split }
}
