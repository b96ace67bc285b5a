//! Bytes in pairs of NEON registers.

use std::arch::aarch64::*;

use super::Bytes;
use crate::{Bits, Neon};

type Pair = [uint64x2_t; 2];

impl Bytes for Neon {
    const COUNTED_BITS: usize = 8;

    register_operations! {
        fn bytes_count_ones(self, a: Pair) -> Pair =
            on_each!(a => vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(a))));
        fn bytes_overlap(self, a: Pair, b: Pair) -> bool = {
            let [low, high] = self.words_and(a, b);
            vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(low, high))) != 0
        };
        fn bytes_interleave(self, a: Pair, b: Pair) -> [Pair; 2] = {
            let (a, b) = (on_each!(a => vreinterpretq_u8_u64(a)), on_each!(b => vreinterpretq_u8_u64(b)));
            [
                on_each!(a, b => vreinterpretq_u64_u8(vzip1q_u8(a, b))),
                on_each!(a, b => vreinterpretq_u64_u8(vzip2q_u8(a, b))),
            ]
        };
    }

    #[inline(always)]
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> Pair {
        // SAFETY: the token proves the instructions, and the caller vouches for the memory.
        unsafe { [vld1q_u64(from(0)), vld1q_u64(from(1))] }
    }
}
