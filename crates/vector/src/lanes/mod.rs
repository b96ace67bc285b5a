//! Vectors of 16-bit or 32-bit lanes, in which every lane works on a job of its own.
//!
//! A set of lanes is a `u32` with bit `i` for lane `i`. Two operations move values between lanes and
//! a dense list in memory, and keep their order:
//!
//! ```text
//! lanes 0 to 3     a b c d
//! chosen           0 1 0 1
//! pack             writes b d
//! refill from x y  gives a x c y
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

use crate::Isa;

/// The most lanes that any [`LaneVector`] has.
pub const MAX_LANES: usize = 32;

/// The lane vectors of an instruction set.
pub trait Lanes: Copy {
    type Lanes16: LaneVector<Isa = Self, Lane = u16>;
    type Lanes32: LaneVector<Isa = Self, Lane = u32>;
}

/// What one lane holds.
pub trait Lane: Copy + Default + Into<u32> {
    const BITS: u32;

    /// The low bits of `value`.
    fn truncate(value: u32) -> Self;
}

impl Lane for u16 {
    const BITS: u32 = 16;

    #[inline(always)]
    fn truncate(value: u32) -> Self {
        value as u16
    }
}

impl Lane for u32 {
    const BITS: u32 = 32;

    #[inline(always)]
    fn truncate(value: u32) -> Self {
        value
    }
}

/// A vector of unsigned lanes. Every vector descends from [`splat`](Self::splat), which takes the
/// token, so holding one also proves that the CPU has its instructions.
pub trait LaneVector: Copy {
    type Isa: Isa;
    type Lane: Lane;
    const LANES: usize;

    /// The low bits of `value` in every lane.
    fn splat(isa: Self::Isa, value: u32) -> Self;

    fn and(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// Zero in the lanes where either is zero, and some other value in the rest.
    fn both_nonzero(self, other: Self) -> Self;

    /// Each lane less one. Zero wraps round to all ones.
    fn decrement(self) -> Self;

    /// `self << distance`, for a distance below the lane's width.
    fn shift_left(self, distance: u32) -> Self;

    /// `self >> distance`, for a distance below the lane's width.
    fn shift_right(self, distance: u32) -> Self;

    /// The number of set bits in each lane.
    fn count_ones(self) -> Self;

    /// `self` in the lanes where `test` is zero, and zero in the others.
    fn where_zero(self, test: Self) -> Self;

    /// The set of lanes that are zero.
    fn zero_lanes(self) -> u32;

    /// The set of lanes that are not zero.
    #[inline(always)]
    fn nonzero_lanes(self) -> u32 {
        self.zero_lanes() ^ u32::MAX >> (32 - Self::LANES)
    }

    /// Writes the `chosen` lanes to the start of `list`, and anything to the rest of its first
    /// [`LANES`](Self::LANES) places. Panics if it is shorter than that.
    fn pack(self, chosen: u32, list: &mut [Self::Lane]);

    /// Replaces the `chosen` lanes with values from the start of `list`. Panics if it is shorter than
    /// [`LANES`](Self::LANES).
    fn refill(self, chosen: u32, list: &[Self::Lane]) -> Self;
}
