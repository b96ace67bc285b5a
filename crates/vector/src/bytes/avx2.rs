//! Bytes with AVX2.

use std::arch::x86_64::*;

use super::Bytes;
use crate::Avx2;

impl Bytes for Avx2 {
    /// One lookup counts four bits. Eight would take six instructions.
    const COUNTED_BITS: usize = 4;

    register_operations! {
        fn bytes_count_ones(self, a: __m256i) -> __m256i = _mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)),
            a,
        );
        fn bytes_overlap(self, a: __m256i, b: __m256i) -> bool = _mm256_testz_si256(a, b) == 0;
        fn bytes_interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] =
            [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)];
    }

    #[inline(always)]
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> __m256i {
        // SAFETY: the token proves the instructions, and the caller vouches for the memory.
        unsafe { _mm256_loadu2_m128i(from(1).cast(), from(0).cast()) }
    }
}
