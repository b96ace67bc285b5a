//! Lanes side by side in one `u64`, with carries and shifted bits kept from crossing between them.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::{Lane, LaneVector, Lanes};
use crate::Portable;

impl Lanes for Portable {
    type Lanes16 = Packed<u16>;
    type Lanes32 = Packed<u32>;
}

#[derive(Clone, Copy, Debug)]
pub struct Packed<L>(u64, PhantomData<L>);

impl<L: Lane> Packed<L> {
    /// Every bit of the first lane.
    const FIRST: u64 = (1 << L::BITS) - 1;
    /// The lowest bit of every lane.
    const LOW: u64 = u64::MAX / Self::FIRST;
    /// The highest bit of every lane.
    const HIGH: u64 = Self::LOW << (L::BITS - 1);

    #[inline(always)]
    fn new(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    /// The highest bit of each lane that is not zero.
    #[inline(always)]
    fn nonzero_flags(self) -> u64 {
        (((self.0 & !Self::HIGH) + !Self::HIGH) | self.0) & Self::HIGH
    }

    /// The number of each lane, and the position of its lowest bit.
    #[inline(always)]
    fn lanes() -> impl Iterator<Item = (u32, u32)> {
        (0..Self::LANES as u32).map(|lane| (lane, lane * L::BITS))
    }
}

impl<L: Lane> LaneVector for Packed<L> {
    type Isa = Portable;
    type Lane = L;
    const LANES: usize = (u64::BITS / L::BITS) as usize;

    #[inline(always)]
    fn splat(_isa: Portable, value: u32) -> Self {
        Self::new((u64::from(value) & Self::FIRST) * Self::LOW)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::new(self.0 & other.0)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self::new(self.0 & !other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::new(self.0 | other.0)
    }

    #[inline(always)]
    fn both_nonzero(self, other: Self) -> Self {
        Self::new(self.nonzero_flags() & other.nonzero_flags())
    }

    #[inline(always)]
    fn decrement(self) -> Self {
        Self::new(((self.0 | Self::HIGH) - Self::LOW) ^ (!self.0 & Self::HIGH))
    }

    #[inline(always)]
    fn shift_left(self, distance: u32) -> Self {
        Self::new(self.0 << distance & !((Self::LOW << distance) - Self::LOW))
    }

    #[inline(always)]
    fn shift_right(self, distance: u32) -> Self {
        Self::new((self.0 & !((Self::LOW << distance) - Self::LOW)) >> distance)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // Count in pairs of bits, then in fours, then in bytes. The product adds up each lane's bytes.
        let pairs = self.0 - (self.0 >> 1 & 0x5555_5555_5555_5555);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        let bytes = (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        Self::new(bytes.wrapping_mul(Self::FIRST / 0xff) >> (L::BITS - 8) & (Self::LOW * 0xff))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        Self::new(self.0 & !((test.nonzero_flags() >> (L::BITS - 1)) * Self::FIRST))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        Self::lanes().map(|(lane, at)| u32::from(self.0 >> at & Self::FIRST == 0) << lane).sum()
    }

    #[inline(always)]
    fn pack(self, chosen: u32, list: &mut [L]) {
        let (list, mut place) = (&mut list[..Self::LANES], 0);
        for (lane, at) in Self::lanes() {
            list[place] = L::truncate((self.0 >> at) as u32);
            place += chosen as usize >> lane & 1;
        }
    }

    #[inline(always)]
    fn refill(self, chosen: u32, list: &[L]) -> Self {
        let (list, mut place) = (&list[..Self::LANES], 0);
        let (mut values, mut replaced): (u64, u64) = (0, 0);
        for (lane, at) in Self::lanes() {
            values |= u64::from(list[place].into()) << at;
            replaced |= select_unpredictable(chosen >> lane & 1 == 1, Self::FIRST << at, 0);
            place += chosen as usize >> lane & 1;
        }
        Self::new(self.0 & !replaced | values & replaced)
    }
}
