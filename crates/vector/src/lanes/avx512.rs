//! Lanes in 512-bit vectors, where packing and refilling are single instructions.

use std::arch::x86_64::*;

use super::{LaneVector, Lanes};
use crate::Avx512;

impl Lanes for Avx512 {
    type Lanes16 = U16x32;
    type Lanes32 = U32x16;
}

/// The two widths differ only in the names of their instructions.
macro_rules! vector {
    ($name:ident: [$lane:ty; $lanes:literal], $set1:ident $min:ident $add:ident $sll:ident $srl:ident
        $popcnt:ident $testn:ident $maskz_mov:ident $compress:ident $expand:ident) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(__m512i);

        impl LaneVector for $name {
            type Isa = Avx512;
            type Lane = $lane;
            const LANES: usize = $lanes;

            register_operations! {
                fn splat(_isa: Avx512, value: u32) -> Self = Self($set1(value as _));
                fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
                fn and_not(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
                fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
                fn both_nonzero(self, other: Self) -> Self = Self($min(self.0, other.0));
                fn decrement(self) -> Self = Self($add(self.0, $set1(-1)));
                fn shift_left(self, by: u32) -> Self = Self($sll(self.0, _mm_cvtsi32_si128(by as i32)));
                fn shift_right(self, by: u32) -> Self = Self($srl(self.0, _mm_cvtsi32_si128(by as i32)));
                fn count_ones(self) -> Self = Self($popcnt(self.0));
                fn where_zero(self, test: Self) -> Self = Self($maskz_mov($testn(test.0, test.0), self.0));
                fn zero_lanes(self) -> u32 = $testn(self.0, self.0).into();
            }

            #[inline(always)]
            fn pack(self, chosen: u32, list: &mut [$lane]) {
                let list = list[..$lanes].as_mut_ptr();
                // Compressing straight to memory is microcoded on Zen 4, so this goes through a register.
                // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
                unsafe { _mm512_storeu_si512(list.cast(), $compress(self.0, chosen as _, self.0)) }
            }

            #[inline(always)]
            fn refill(self, chosen: u32, list: &[$lane]) -> Self {
                let list = list[..$lanes].as_ptr();
                // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
                unsafe { Self($expand(self.0, chosen as _, _mm512_loadu_si512(list.cast()))) }
            }
        }
    };
}

vector! {
    U16x32: [u16; 32], _mm512_set1_epi16 _mm512_min_epu16 _mm512_add_epi16 _mm512_sll_epi16 _mm512_srl_epi16
    _mm512_popcnt_epi16 _mm512_testn_epi16_mask _mm512_maskz_mov_epi16 _mm512_mask_compress_epi16
    _mm512_mask_expand_epi16
}

vector! {
    U32x16: [u32; 16], _mm512_set1_epi32 _mm512_min_epu32 _mm512_add_epi32 _mm512_sll_epi32 _mm512_srl_epi32
    _mm512_popcnt_epi32 _mm512_testn_epi32_mask _mm512_maskz_mov_epi32 _mm512_mask_compress_epi32
    _mm512_mask_expand_epi32
}
