//! The portable path on WebAssembly: 64-bit words in pairs of its vectors, which the compiler finds only in part
//! in the plain loops. A module that has these instructions loads only where they work, so there is nothing to detect.

use std::arch::wasm32::*;

use super::{Bits, Twice, Words};
use crate::Portable;
use crate::shuffles::Shuffles;

type Pair = [v128; 2];

static WORD_ORDERS: Shuffles<4> = Shuffles::new(true);
static HALF_ORDERS: Shuffles<16> = Shuffles::new(true);

impl Bits for Portable {
    type Words = Pair;
    const WORDS: usize = 4;

    #[inline(always)]
    fn words_splat(self, word: u64) -> Pair {
        [u64x2_splat(word); 2]
    }

    #[inline(always)]
    fn words_and(self, a: Pair, b: Pair) -> Pair {
        on_each!(a, b => v128_and(a, b))
    }

    #[inline(always)]
    fn words_and_not(self, a: Pair, b: Pair) -> Pair {
        on_each!(a, b => v128_andnot(a, b))
    }

    #[inline(always)]
    fn words_or(self, a: Pair, b: Pair) -> Pair {
        on_each!(a, b => v128_or(a, b))
    }

    #[inline(always)]
    fn words_xor(self, a: Pair, b: Pair) -> Pair {
        on_each!(a, b => v128_xor(a, b))
    }

    #[inline(always)]
    fn words_add(self, a: Pair, b: Pair) -> Pair {
        on_each!(a, b => u64x2_add(a, b))
    }

    #[inline(always)]
    fn words_shl(self, a: Pair, bits: u32) -> Pair {
        on_each!(a => u64x2_shl(a, bits))
    }

    #[inline(always)]
    fn words_shr(self, a: Pair, bits: u32) -> Pair {
        on_each!(a => u64x2_shr(a, bits))
    }

    #[inline(always)]
    fn words_count_ones(self, a: Pair) -> Pair {
        let halves = on_each!(a => u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(a))));
        on_each!(halves => u64x2_shr(u64x2_add(halves, u64x2_shl(halves, 32)), 32))
    }
}

impl Words for Portable {
    type Line = Twice<Self>;

    #[inline(always)]
    fn line(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: Pair, mask: u8, to: *mut u64) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { pack(&WORD_ORDERS, words, mask.into(), to) }
    }

    #[inline(always)]
    fn words_rotate(self, a: Pair, bits: u32) -> Pair {
        self.words_or(self.words_shl(a, bits), self.words_shr(a, (64 - bits) % 64))
    }

    #[inline(always)]
    fn words_disjoint(self, a: Pair, b: Pair) -> u8 {
        let [low, high] = on_each!(a, b => u64x2_bitmask(u64x2_eq(v128_and(a, b), u64x2_splat(0))));
        low | high << 2
    }

    #[inline(always)]
    fn halves_disjoint(self, a: Pair, b: Pair) -> u16 {
        let [low, high] = on_each!(a, b => u32x4_bitmask(u32x4_eq(v128_and(a, b), u32x4_splat(0))));
        (low | high << 4).into()
    }

    #[inline(always)]
    unsafe fn halves_compress(self, halves: Pair, mask: u16, to: *mut u32) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { pack(&HALF_ORDERS, halves, mask.into(), to) }
    }

    #[inline(always)]
    fn halves_pack(self, a: Pair, b: Pair) -> Pair {
        on_each!(pair = [a, b] => u8x16_narrow_i16x8(pair[0], pair[1]))
    }
}

/// Writes the `chosen` lanes of a `pair` next to each other, and returns how many there are.
///
/// # Safety
///
/// `to` is valid for writing 32 bytes, and its items are as wide as a lane.
#[inline(always)]
unsafe fn pack<T, const SETS: usize>(
    orders: &Shuffles<SETS>,
    pair: Pair,
    chosen: usize,
    to: *mut T,
) -> usize {
    let [low, high] = [chosen % SETS, (chosen >> Shuffles::<SETS>::LANES) % SETS];
    let in_low = low.count_ones() as usize;
    // SAFETY: a shuffle is 16 bytes, and each vector writes 16 bytes, from at most 16 on.
    unsafe {
        v128_store(to.cast(), u8x16_swizzle(pair[0], v128_load(orders.0[low].as_ptr().cast())));
        v128_store(to.add(in_low).cast(), u8x16_swizzle(pair[1], v128_load(orders.0[high].as_ptr().cast())));
    }
    in_low + high.count_ones() as usize
}
