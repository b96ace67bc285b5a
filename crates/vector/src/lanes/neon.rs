//! Lanes in pairs of NEON registers.

use std::arch::aarch64::*;

use super::{LaneVector, Lanes};
use crate::Neon;
use crate::neon::{mask_of, mask_of_pair};
use crate::shuffles::Shuffles;

impl Lanes for Neon {
    type Lanes16 = U16x16;
    type Lanes32 = U32x8;
}

/// The operations in which the two widths differ only in the names of their instructions.
macro_rules! shared_operations {
    ($lane:ty, $dup:ident $dup_signed:ident $and:ident $bic:ident $orr:ident $min:ident $sub:ident $shl:ident
     $ceqz:ident $to_bytes:ident $from_bytes:ident) => {
        type Isa = Neon;
        type Lane = $lane;
        const LANES: usize = 32 / size_of::<$lane>();

        register_operations! {
            fn splat(_isa: Neon, value: u32) -> Self = Self([$dup(value as _); 2]);
            fn and(self, other: Self) -> Self = Self(on_each!(a = self.0, b = other.0 => $and(a, b)));
            fn and_not(self, other: Self) -> Self = Self(on_each!(a = self.0, b = other.0 => $bic(a, b)));
            fn or(self, other: Self) -> Self = Self(on_each!(a = self.0, b = other.0 => $orr(a, b)));
            fn both_nonzero(self, other: Self) -> Self =
                Self(on_each!(a = self.0, b = other.0 => $min(a, b)));
            fn decrement(self) -> Self = Self(on_each!(a = self.0 => $sub(a, $dup(1))));
            fn shift_left(self, by: u32) -> Self = Self(on_each!(a = self.0 => $shl(a, $dup_signed(by as _))));
            // A shift to the left by a negative distance goes to the right.
            fn shift_right(self, by: u32) -> Self =
                Self(on_each!(a = self.0 => $shl(a, $dup_signed(by.wrapping_neg() as _))));
            fn where_zero(self, test: Self) -> Self = self.and(Self(on_each!(a = test.0 => $ceqz(a))));
        }

        #[inline(always)]
        fn pack(self, chosen: u32, list: &mut [$lane]) {
            static PACK: Shuffles<{ 1 << (16 / size_of::<$lane>()) }> = Shuffles::new(true);
            let list = list[..Self::LANES].as_mut_ptr();
            // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
            unsafe { PACK.pack(on_each!(a = self.0 => $to_bytes(a)), chosen, list) };
        }

        #[inline(always)]
        fn refill(self, chosen: u32, list: &[$lane]) -> Self {
            static REFILL: Shuffles<{ 1 << (16 / size_of::<$lane>()) }> = Shuffles::new(false);
            let list = list[..Self::LANES].as_ptr();
            // SAFETY: `self` proves the instructions, and `list` has just been cut to one vector.
            unsafe {
                let bytes = REFILL.refill(on_each!(a = self.0 => $to_bytes(a)), chosen, list);
                Self(on_each!(bytes => $from_bytes(bytes)))
            }
        }
    };
}

#[derive(Clone, Copy, Debug)]
pub struct U16x16([uint16x8_t; 2]);

impl LaneVector for U16x16 {
    shared_operations! {
        u16, vdupq_n_u16 vdupq_n_s16 vandq_u16 vbicq_u16 vorrq_u16 vminq_u16 vsubq_u16 vshlq_u16 vceqzq_u16
        vreinterpretq_u8_u16 vreinterpretq_u16_u8
    }

    register_operations! {
        fn count_ones(self) -> Self = Self(on_each!(a = self.0 => vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(a)))));
        fn zero_lanes(self) -> u32 = mask_of(vceqzq_u16(self.0[0])) | mask_of(vceqzq_u16(self.0[1])) << 8;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct U32x8([uint32x4_t; 2]);

impl LaneVector for U32x8 {
    shared_operations! {
        u32, vdupq_n_u32 vdupq_n_s32 vandq_u32 vbicq_u32 vorrq_u32 vminq_u32 vsubq_u32 vshlq_u32 vceqzq_u32
        vreinterpretq_u8_u32 vreinterpretq_u32_u8
    }

    register_operations! {
        fn count_ones(self) -> Self =
            Self(on_each!(a = self.0 => vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(a))))));
        fn zero_lanes(self) -> u32 = mask_of_pair(on_each!(a = self.0 => vceqzq_u32(a)));
    }
}
