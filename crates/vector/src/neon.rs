//! What the NEON files share. A vector is a pair of registers, so that it is as wide as with AVX2 and the
//! scalar work around it is done half as often.
//!
//! NEON has no instruction that gathers a mask or packs lanes. A mask is a sum of weights, and lanes move by
//! a table of shuffles, one register at a time.

use std::arch::aarch64::*;

use crate::shuffles::Shuffles;

/// The set bits of each byte. Counting those of an ordinary register takes a trip through a vector.
static ONES: [u8; 256] = {
    let (mut ones, mut byte) = ([0; 256], 0);
    while byte < 256 {
        ones[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    ones
};

/// The bit of each lane in a mask.
const WEIGHTS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The set of the eight 16-bit lanes that are all ones. The others are zero.
#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn mask_of(flags: uint16x8_t) -> u32 {
    // SAFETY: the array is one register long.
    vaddvq_u16(vandq_u16(flags, unsafe { vld1q_u16(WEIGHTS.as_ptr()) })).into()
}

/// The set of the eight 32-bit lanes of a pair that are all ones. The others are zero.
#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn mask_of_pair([low, high]: [uint32x4_t; 2]) -> u32 {
    mask_of(vuzp1q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)))
}

impl<const SETS: usize> Shuffles<SETS> {
    /// For each register of a pair, its shuffle and the number of its lanes that are `chosen`.
    #[inline(always)]
    fn of_pair(&self, chosen: u32) -> [(uint8x16_t, usize); 2] {
        let sets = [chosen as usize % SETS, (chosen as usize >> Self::LANES) % SETS];
        // SAFETY: both types are 16 bytes of plain integers.
        on_each!(sets => (unsafe { std::mem::transmute::<[u8; 16], uint8x16_t>(self.0[sets]) }, ONES[sets].into()))
    }

    /// Writes the `chosen` lanes of a `pair` next to each other, and returns how many there are.
    ///
    /// # Safety
    ///
    /// `to` is valid for writing 32 bytes, and its items are as wide as a lane.
    #[inline]
    #[target_feature(enable = "neon")]
    pub(crate) unsafe fn pack<T>(&self, pair: [uint8x16_t; 2], chosen: u32, to: *mut T) -> usize {
        let [(low, in_low), (high, in_high)] = self.of_pair(chosen);
        // SAFETY: each register writes 16 bytes, from at most 16 on.
        unsafe {
            vst1q_u8(to.cast(), vqtbl1q_u8(pair[0], low));
            vst1q_u8(to.add(in_low).cast(), vqtbl1q_u8(pair[1], high));
        }
        in_low + in_high
    }

    /// Replaces the `chosen` lanes of a `pair` with the first items at `from`.
    ///
    /// # Safety
    ///
    /// `from` is valid for reading 32 bytes, and its items are as wide as a lane.
    #[inline]
    #[target_feature(enable = "neon")]
    pub(crate) unsafe fn refill<T>(
        &self,
        pair: [uint8x16_t; 2],
        chosen: u32,
        from: *const T,
    ) -> [uint8x16_t; 2] {
        let [(low, in_low), (high, _)] = self.of_pair(chosen);
        // SAFETY: each register reads 16 bytes, from at most 16 on.
        let values = unsafe { [vld1q_u8(from.cast()), vld1q_u8(from.add(in_low).cast())] };
        [vqtbx1q_u8(pair[0], values[0], low), vqtbx1q_u8(pair[1], values[1], high)]
    }
}
