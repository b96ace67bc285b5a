//! Bytes with AVX-512.

use std::arch::x86_64::*;

use super::Bytes;
use crate::Avx512;

impl Bytes for Avx512 {
    const COUNTED_BITS: usize = 8;

    register_operations! {
        fn bytes_count_ones(self, a: __m512i) -> __m512i = _mm512_popcnt_epi8(a);
        fn bytes_overlap(self, a: __m512i, b: __m512i) -> bool = _mm512_test_epi32_mask(a, b) != 0;
        fn bytes_interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] =
            [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)];
    }

    #[inline(always)]
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> __m512i {
        // SAFETY: the token proves the instructions, and the caller vouches for the memory.
        unsafe {
            let low = _mm256_loadu2_m128i(from(1).cast(), from(0).cast());
            let high = _mm256_loadu2_m128i(from(3).cast(), from(2).cast());
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        }
    }
}
