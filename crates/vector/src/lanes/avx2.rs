//! Lanes in 256-bit vectors. Packing and refilling are shuffles, looked up for eight lanes at a time.

use std::arch::x86_64::*;

use super::{LaneVector, Lanes};
use crate::Avx2;
use crate::shuffles::Shuffles;

impl Lanes for Avx2 {
    type Lanes16 = U16x16;
    type Lanes32 = U32x8;
}

static PACK: Shuffles<256> = Shuffles::new(true);
static REFILL: Shuffles<256> = Shuffles::new(false);

impl Shuffles<256> {
    /// The shuffle for the low eight lanes of `chosen`.
    #[inline(always)]
    fn get(&self, chosen: u32) -> __m128i {
        // SAFETY: both types are 16 bytes of plain integers.
        unsafe { std::mem::transmute(self.0[chosen as usize % 256]) }
    }

    /// The shuffles of sixteen 16-bit lanes, one for each half of the vector.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of_halves(&self, chosen: u32) -> __m256i {
        _mm256_set_m128i(self.get(chosen >> 8), self.get(chosen))
    }

    /// The shuffle of eight 32-bit lanes: the number of the lane that each takes, or a negative one.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn widened(&self, chosen: u32) -> __m256i {
        _mm256_srai_epi32::<9>(_mm256_cvtepi16_epi32(self.get(chosen)))
    }
}

/// The number of set bits in each 16-bit lane, looked up four bits at a time.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones_16(vector: __m256i) -> __m256i {
    let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let nibble = _mm256_set1_epi8(0xf);
    let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(vector, nibble));
    let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16::<4>(vector), nibble));
    _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
}

/// The operations in which the two widths differ only in the names of their instructions.
macro_rules! shared_operations {
    ($set1:ident $min:ident $add:ident $sll:ident $srl:ident $cmpeq:ident) => {
        register_operations! {
            fn splat(_isa: Avx2, value: u32) -> Self = Self($set1(value as _));
            fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
            fn and_not(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
            fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
            fn both_nonzero(self, other: Self) -> Self = Self($min(self.0, other.0));
            fn decrement(self) -> Self = Self($add(self.0, $set1(-1)));
            fn shift_left(self, by: u32) -> Self = Self($sll(self.0, _mm_cvtsi32_si128(by as i32)));
            fn shift_right(self, by: u32) -> Self = Self($srl(self.0, _mm_cvtsi32_si128(by as i32)));
            fn where_zero(self, test: Self) -> Self = self.and(Self($cmpeq(test.0, $set1(0))));
        }
    };
}

#[derive(Clone, Copy, Debug)]
pub struct U16x16(__m256i);

impl LaneVector for U16x16 {
    type Isa = Avx2;
    type Lane = u16;
    const LANES: usize = 16;

    shared_operations! {
        _mm256_set1_epi16 _mm256_min_epu16 _mm256_add_epi16 _mm256_sll_epi16 _mm256_srl_epi16 _mm256_cmpeq_epi16
    }

    register_operations! {
        fn count_ones(self) -> Self = Self(count_ones_16(self.0));
        fn zero_lanes(self) -> u32 = {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            // The four bytes of this mask stand for the low half twice, then the high half twice.
            _mm256_movemask_epi8(_mm256_packs_epi16(zero, zero)) as u32 >> 8 & 0xffff
        };
    }

    #[inline(always)]
    fn pack(self, chosen: u32, list: &mut [u16]) {
        let (list, in_low_half) = (list[..16].as_mut_ptr(), (chosen & 0xff).count_ones() as usize);
        // SAFETY: `self` proves the instructions. Each half writes 8 of the 16 places, from at most 8.
        unsafe {
            let packed = _mm256_shuffle_epi8(self.0, PACK.of_halves(chosen));
            _mm_storeu_si128(list.cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(list.add(in_low_half).cast(), _mm256_extracti128_si256::<1>(packed));
        }
    }

    #[inline(always)]
    fn refill(self, chosen: u32, list: &[u16]) -> Self {
        let (list, in_low_half) = (list[..16].as_ptr(), (chosen & 0xff).count_ones() as usize);
        // SAFETY: `self` proves the instructions. Each half reads 8 of the 16 places, from at most 8.
        unsafe {
            let values = _mm256_loadu2_m128i(list.add(in_low_half).cast(), list.cast());
            let shuffle = REFILL.of_halves(chosen);
            Self(_mm256_blendv_epi8(_mm256_shuffle_epi8(values, shuffle), self.0, shuffle))
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct U32x8(__m256i);

impl LaneVector for U32x8 {
    type Isa = Avx2;
    type Lane = u32;
    const LANES: usize = 8;

    shared_operations! {
        _mm256_set1_epi32 _mm256_min_epu32 _mm256_add_epi32 _mm256_sll_epi32 _mm256_srl_epi32 _mm256_cmpeq_epi32
    }

    register_operations! {
        fn count_ones(self) -> Self = Self(_mm256_madd_epi16(count_ones_16(self.0), _mm256_set1_epi16(1)));
        fn zero_lanes(self) -> u32 =
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u32;
    }

    #[inline(always)]
    fn pack(self, chosen: u32, list: &mut [u32]) {
        let list = list[..8].as_mut_ptr();
        // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
        unsafe { _mm256_storeu_si256(list.cast(), _mm256_permutevar8x32_epi32(self.0, PACK.widened(chosen))) }
    }

    #[inline(always)]
    fn refill(self, chosen: u32, list: &[u32]) -> Self {
        let list = list[..8].as_ptr();
        // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
        unsafe {
            let shuffle = REFILL.widened(chosen);
            let values = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(list.cast()), shuffle);
            Self(_mm256_blendv_epi8(values, self.0, shuffle))
        }
    }
}
