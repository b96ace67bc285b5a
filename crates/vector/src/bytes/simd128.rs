//! The portable path on WebAssembly: bytes in pairs of its vectors.

use std::arch::wasm32::*;

use super::Bytes;
use crate::{Bits, Portable};

type Pair = [v128; 2];

impl Bytes for Portable {
    const COUNTED_BITS: usize = 8;

    #[inline(always)]
    fn bytes_count_ones(self, a: Pair) -> Pair {
        on_each!(a => u8x16_popcnt(a))
    }

    #[inline(always)]
    fn bytes_overlap(self, a: Pair, b: Pair) -> bool {
        let [low, high] = self.words_and(a, b);
        v128_any_true(v128_or(low, high))
    }

    #[inline(always)]
    fn bytes_interleave(self, a: Pair, b: Pair) -> [Pair; 2] {
        [
            on_each!(a, b => u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b)),
            on_each!(a, b => u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b)),
        ]
    }

    #[inline(always)]
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> Pair {
        // SAFETY: the caller vouches for the memory.
        unsafe { [v128_load(from(0).cast()), v128_load(from(1).cast())] }
    }
}
