//! Lanes as a plain array, in loops that a compiler can turn into whatever vectors its target has.

use std::array;

use super::{Lane, LaneVector, Lanes};
use crate::Portable;

const LANES: usize = 8;

impl Lanes for Portable {
    type Lanes16 = Array<u16>;
    type Lanes32 = Array<u32>;
}

#[derive(Clone, Copy, Debug)]
pub struct Array<L>([L; LANES]);

impl<L: Lane> Array<L> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|lane| L::truncate(operation(self.0[lane].into(), other.0[lane].into()))))
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |value, _| operation(value))
    }
}

impl<L: Lane> LaneVector for Array<L> {
    type Isa = Portable;
    type Lane = L;
    const LANES: usize = LANES;

    #[inline(always)]
    fn splat(_isa: Portable, value: u32) -> Self {
        Self([L::truncate(value); LANES])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    fn decrement(self) -> Self {
        self.map(|value| value.wrapping_sub(1))
    }

    #[inline(always)]
    fn shift_left(self, distance: u32) -> Self {
        self.map(|value| value.unbounded_shl(distance))
    }

    #[inline(always)]
    fn shift_right(self, distance: u32) -> Self {
        self.map(|value| value.unbounded_shr(distance))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self.zip(test, |value, test| if test == 0 { value } else { 0 })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..LANES).map(|lane| u32::from(self.0[lane].into() == 0) << lane).sum()
    }

    #[inline(always)]
    fn pack(self, chosen: u32, list: &mut [L]) {
        let (list, mut place) = (&mut list[..LANES], 0);
        for lane in 0..LANES {
            list[place] = self.0[lane];
            place += chosen as usize >> lane & 1;
        }
    }

    #[inline(always)]
    fn refill(mut self, chosen: u32, list: &[L]) -> Self {
        let (list, mut place) = (&list[..LANES], 0);
        for lane in 0..LANES {
            self.0[lane] =
                std::hint::select_unpredictable(chosen >> lane & 1 == 1, list[place], self.0[lane]);
            place += chosen as usize >> lane & 1;
        }
        self
    }
}
