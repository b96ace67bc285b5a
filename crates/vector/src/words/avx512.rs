//! 64-bit words with AVX-512.

use std::arch::x86_64::*;

use super::{Bits, Words};
use crate::Avx512;

impl Bits for Avx512 {
    type Words = __m512i;
    const WORDS: usize = 8;

    register_operations! {
        fn words_splat(self, word: u64) -> __m512i = _mm512_set1_epi64(word as i64);
        fn words_and(self, a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        fn words_and_not(self, a: __m512i, b: __m512i) -> __m512i = _mm512_andnot_si512(b, a);
        fn words_or(self, a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        fn words_xor(self, a: __m512i, b: __m512i) -> __m512i = _mm512_xor_si512(a, b);
        fn words_add(self, a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi64(a, b);
        fn words_shl(self, a: __m512i, bits: u32) -> __m512i =
            _mm512_sllv_epi64(a, self.words_splat(bits.into()));
        fn words_shr(self, a: __m512i, bits: u32) -> __m512i =
            _mm512_srlv_epi64(a, self.words_splat(bits.into()));
        fn words_count_ones(self, a: __m512i) -> __m512i = _mm512_popcnt_epi64(a);
        fn words_select(self, mask: __m512i, a: __m512i, b: __m512i) -> __m512i =
            _mm512_ternarylogic_epi64::<0xCA>(mask, a, b);
    }

    #[inline(always)]
    fn words_carry_save(self, sum: &mut __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: the token proves the instructions.
        unsafe {
            *sum = _mm512_ternarylogic_epi64::<0x96>(*sum, a, b);
            // Where `a` and `b` agree they are the carry. Elsewhere it is the opposite of the new sum.
            _mm512_ternarylogic_epi64::<0xD4>(a, b, *sum)
        }
    }
}

impl Words for Avx512 {
    type Line = Self;

    #[inline(always)]
    fn line(self) -> Self {
        self
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: __m512i, mask: u8, to: *mut u64) -> usize {
        // Compressing straight to memory is very slow on Zen 4, so this goes through a register. It
        // merges into its own input, because the zeroing form waits for its last result there.
        // SAFETY: the token proves the instructions, and the caller vouches for the memory.
        unsafe { self.words_write(_mm512_mask_compress_epi64(words, mask, words), to) };
        mask.count_ones() as usize
    }

    register_operations! {
        fn words_rotate(self, a: __m512i, bits: u32) -> __m512i =
            _mm512_rolv_epi64(a, self.words_splat(bits.into()));
        fn words_disjoint(self, a: __m512i, b: __m512i) -> u8 = _mm512_testn_epi64_mask(a, b);
        fn halves_disjoint(self, a: __m512i, b: __m512i) -> u16 = _mm512_testn_epi32_mask(a, b);
    }

    #[inline(always)]
    unsafe fn halves_compress(self, halves: __m512i, mask: u16, to: *mut u32) -> usize {
        // SAFETY: the token proves the instructions, and the caller vouches for the memory.
        unsafe { self.words_write(_mm512_mask_compress_epi32(halves, mask, halves), to.cast()) };
        mask.count_ones() as usize
    }

    #[inline(always)]
    fn halves_pack(self, a: __m512i, b: __m512i) -> __m512i {
        // Packing alternates between `a` and `b` every word of the result.
        // SAFETY: the token proves the instructions.
        unsafe {
            _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), _mm512_packus_epi16(a, b))
        }
    }
}
