//! 64-bit words with AVX2.

use std::arch::x86_64::*;

use super::{Bits, Twice, Words};
use crate::Avx2;

/// For each mask, the 32-bit lanes that it selects, moved to the front.
#[repr(align(32))]
struct Orders<const MASKS: usize>([[u32; 8]; MASKS]);

static WORD_ORDERS: Orders<16> = Orders::new();
static HALF_ORDERS: Orders<256> = Orders::new();

impl<const MASKS: usize> Orders<MASKS> {
    const fn new() -> Self {
        let lanes_per_bit = 8 / MASKS.ilog2();
        let mut orders = [[0; 8]; MASKS];
        let mut mask: usize = 0;
        while mask < MASKS {
            let (mut lane, mut kept): (u32, usize) = (0, 0);
            while lane < 8 {
                orders[mask][kept] = lane;
                kept += mask >> (lane / lanes_per_bit) & 1;
                lane += 1;
            }
            mask += 1;
        }
        Self(orders)
    }

    /// # Safety
    ///
    /// `to` is valid for writing a whole vector.
    #[inline(always)]
    unsafe fn compress(&self, isa: Avx2, vector: __m256i, mask: usize, to: *mut u64) -> usize {
        let mask = mask % MASKS;
        // SAFETY: the token proves the instructions, an order is one vector long, and the caller
        // vouches for `to`.
        unsafe {
            let order = _mm256_loadu_si256(self.0[mask].as_ptr().cast());
            isa.words_write(_mm256_permutevar8x32_epi32(vector, order), to);
        }
        mask.count_ones() as usize
    }
}

impl Bits for Avx2 {
    type Words = __m256i;
    const WORDS: usize = 4;

    register_operations! {
        fn words_splat(self, word: u64) -> __m256i = _mm256_set1_epi64x(word as i64);
        fn words_and(self, a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        fn words_and_not(self, a: __m256i, b: __m256i) -> __m256i = _mm256_andnot_si256(b, a);
        fn words_or(self, a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        fn words_xor(self, a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
        fn words_add(self, a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi64(a, b);
        fn words_shl(self, a: __m256i, bits: u32) -> __m256i =
            _mm256_sllv_epi64(a, self.words_splat(bits.into()));
        fn words_shr(self, a: __m256i, bits: u32) -> __m256i =
            _mm256_srlv_epi64(a, self.words_splat(bits.into()));
    }

    #[inline(always)]
    fn words_count_ones(self, a: __m256i) -> __m256i {
        // Each nibble is looked up twice over: as 4 + its count, and as 4 − its count. The sum of
        // absolute differences then adds the counts of a word's sixteen nibbles in one step.
        // SAFETY: the token proves the instructions.
        unsafe {
            let counts =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let (four, nibble) = (_mm256_set1_epi8(4), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(_mm256_add_epi8(four, counts), self.words_and(a, nibble));
            let high = self.words_and(_mm256_srli_epi16::<4>(a), nibble);
            _mm256_sad_epu8(low, _mm256_shuffle_epi8(_mm256_sub_epi8(four, counts), high))
        }
    }
}

impl Words for Avx2 {
    type Line = Twice<Self>;

    #[inline(always)]
    fn line(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: __m256i, mask: u8, to: *mut u64) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { WORD_ORDERS.compress(self, words, mask.into(), to) }
    }

    #[inline(always)]
    fn words_rotate(self, a: __m256i, bits: u32) -> __m256i {
        self.words_or(self.words_shl(a, bits), self.words_shr(a, (64 - bits) % 64))
    }

    #[inline(always)]
    fn words_disjoint(self, a: __m256i, b: __m256i) -> u8 {
        // SAFETY: the token proves the instructions.
        unsafe {
            let empty = _mm256_cmpeq_epi64(self.words_and(a, b), _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u8
        }
    }

    #[inline(always)]
    fn halves_disjoint(self, a: __m256i, b: __m256i) -> u16 {
        // SAFETY: the token proves the instructions.
        unsafe {
            let empty = _mm256_cmpeq_epi32(self.words_and(a, b), _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(empty)) as u16
        }
    }

    #[inline(always)]
    unsafe fn halves_compress(self, halves: __m256i, mask: u16, to: *mut u32) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { HALF_ORDERS.compress(self, halves, mask.into(), to.cast()) }
    }

    #[inline(always)]
    fn halves_pack(self, a: __m256i, b: __m256i) -> __m256i {
        // Packing alternates between `a` and `b` every word of the result.
        // SAFETY: the token proves the instructions.
        unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(a, b)) }
    }
}
