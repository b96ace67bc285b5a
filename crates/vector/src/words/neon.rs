//! 64-bit words in pairs of NEON registers.

use std::arch::aarch64::*;

use super::{Bits, Twice, Words};
use crate::Neon;
use crate::neon::mask_of_pair;
use crate::shuffles::Shuffles;

type Pair = [uint64x2_t; 2];

static WORD_ORDERS: Shuffles<4> = Shuffles::new(true);
static HALF_ORDERS: Shuffles<16> = Shuffles::new(true);

impl Bits for Neon {
    type Words = Pair;
    const WORDS: usize = 4;

    register_operations! {
        fn words_splat(self, word: u64) -> Pair = [vdupq_n_u64(word); 2];
        fn words_and(self, a: Pair, b: Pair) -> Pair = on_each!(a, b => vandq_u64(a, b));
        fn words_and_not(self, a: Pair, b: Pair) -> Pair = on_each!(a, b => vbicq_u64(a, b));
        fn words_or(self, a: Pair, b: Pair) -> Pair = on_each!(a, b => vorrq_u64(a, b));
        fn words_xor(self, a: Pair, b: Pair) -> Pair = on_each!(a, b => veorq_u64(a, b));
        fn words_add(self, a: Pair, b: Pair) -> Pair = on_each!(a, b => vaddq_u64(a, b));
        fn words_select(self, mask: Pair, a: Pair, b: Pair) -> Pair = on_each!(mask, a, b => vbslq_u64(mask, a, b));
        fn words_shl(self, a: Pair, bits: u32) -> Pair = on_each!(a => vshlq_u64(a, vdupq_n_s64(bits.into())));
        fn words_shr(self, a: Pair, bits: u32) -> Pair = on_each!(a => vshlq_u64(a, vdupq_n_s64(-i64::from(bits))));
        fn words_count_ones(self, a: Pair) -> Pair =
            on_each!(a => vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(a))))));
    }

    /// Where `a` and `b` differ the carry is the old sum, and elsewhere it is either, which is one selection.
    #[inline(always)]
    fn words_carry_save(self, sum: &mut Pair, a: Pair, b: Pair) -> Pair {
        let odd = self.words_xor(a, b);
        let carries = self.words_select(odd, *sum, a);
        *sum = self.words_xor(odd, *sum);
        carries
    }
}

impl Words for Neon {
    type Line = Twice<Self>;

    #[inline(always)]
    fn line(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: Pair, mask: u8, to: *mut u64) -> usize {
        // SAFETY: the token proves the instructions, and the caller vouches for `to`.
        unsafe { WORD_ORDERS.pack(on_each!(words => vreinterpretq_u8_u64(words)), mask.into(), to) }
    }

    #[inline(always)]
    unsafe fn halves_compress(self, halves: Pair, mask: u16, to: *mut u32) -> usize {
        // SAFETY: the token proves the instructions, and the caller vouches for `to`.
        unsafe { HALF_ORDERS.pack(on_each!(halves => vreinterpretq_u8_u64(halves)), mask.into(), to) }
    }

    #[inline(always)]
    fn words_rotate(self, a: Pair, bits: u32) -> Pair {
        self.words_or(self.words_shl(a, bits), self.words_shr(a, (64 - bits) % 64))
    }

    register_operations! {
        fn words_disjoint(self, a: Pair, b: Pair) -> u8 = {
            let [low, high] = on_each!(a, b => vreinterpretq_u32_u64(vtstq_u64(a, b)));
            vaddvq_u32(vbicq_u32(vld1q_u32([1, 2, 4, 8].as_ptr()), vuzp1q_u32(low, high))) as u8
        };
        fn halves_disjoint(self, a: Pair, b: Pair) -> u16 =
            mask_of_pair(on_each!(a, b => vceqzq_u32(vreinterpretq_u32_u64(vandq_u64(a, b))))) as u16;
        fn halves_pack(self, a: Pair, b: Pair) -> Pair = on_each!(pair = [a, b] =>
            vreinterpretq_u64_u8(vuzp1q_u8(vreinterpretq_u8_u64(pair[0]), vreinterpretq_u8_u64(pair[1]))));
    }
}
