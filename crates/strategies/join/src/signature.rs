//! The diagonals of a set of queens, as one word.
//!
//! Only the diagonals that pass near the centre can be shared between quarters. There are at most 27
//! in each direction. The low half of a signature has those that fall to the right and the high half
//! those that rise, so turning a board upside down swaps the halves.
//!
//! A signature is also four *fields* of equal width, each filled from its lowest bit. In the end a
//! field is the number of a row in a lookup table. Neighbouring diagonals go to different fields, so
//! that each field has some busy ones and some quiet ones.

use std::num::NonZeroU64;
use std::ops::BitOr;

/// Two bits that no shared diagonal has: one for left quarters and one for right ones. They keep a
/// signature from being 0, which would pass for disjoint from the unused lanes of a vector.
pub(crate) const MARKERS: [NonZeroU64; 2] =
    [NonZeroU64::new(1 << 15).unwrap(), NonZeroU64::new(1 << 31).unwrap()];

/// The same queens upside down, in a signature of `BITS` bits. Bottom halves are stored as if they
/// were top halves, so the bits `b` of one side clash with `flipped(b)` of the other.
#[inline(always)]
pub(crate) const fn flipped<const BITS: usize>(signature: u64) -> u64 {
    (signature << (BITS / 2) | signature >> (BITS / 2)) & (u64::MAX >> (64 - BITS))
}

/// The diagonals of a queen or two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Diagonals {
    /// All their bits. Those of far diagonals wrap around, and are distinct only within one quarter.
    pub(crate) all: u64,
    /// The bits that another quarter can have too.
    pub(crate) shared: u64,
}

impl BitOr for Diagonals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { all: self.all | other.all, shared: self.shared | other.shared }
    }
}

impl Diagonals {
    pub(crate) fn of(n: u32, row: u32, column: u32) -> Self {
        let (last, row, column) = (n as i32 - 1, row as i32, column as i32);
        let reach = last / 2;
        let mut diagonals = Self { all: 0, shared: 0 };
        for (half, offset) in [(0, column - row), (32, column + row - last)] {
            let index = (offset + reach).rem_euclid(32) as u32;
            let bit: u64 = 1 << (half + 16 * (index % 2) + index / 2);
            diagonals.all |= bit;
            if offset.abs() <= reach {
                diagonals.shared |= bit;
            }
        }
        diagonals
    }
}
