//! The diagonals of a set of queens, as one word.
//!
//! Only the diagonals that pass near the centre can be shared between quarters. There are at most 27
//! in each direction. The low half of a signature has those that fall to the right and the high half
//! those that rise, so turning a board upside down swaps the halves.
//!
//! A signature is also four 16-bit *fields*. Neighbouring diagonals go to different fields, from bit
//! [`FIELD_SHIFT`] up, so that a field is as it stands the offset of a row in a lookup table.

/// The lowest bit of a field that a table lookup may find set.
pub(crate) const FIELD_SHIFT: u32 = 3;

/// Marks a half board whose pairs count once and not twice. No diagonal has this bit.
pub(crate) const TIED: u64 = 1 << (FIELD_SHIFT - 1);

/// The signature of the same queens upside down. Bottom halves are stored as if they were top
/// halves, so bit `b` of one side clashes with `flipped(b)` of the other.
#[inline(always)]
pub(crate) const fn flipped(signature: u64) -> u64 {
    signature.rotate_left(32)
}

/// The two diagonals of one queen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Diagonals {
    /// Both bits. Those of far diagonals wrap around, and are distinct only within one quarter.
    pub(crate) all: u64,
    /// The bits that another quarter can have too.
    pub(crate) shared: u64,
}

impl Diagonals {
    pub(crate) fn of(n: u32, row: u32, column: u32) -> Self {
        let (last, row, column) = (n as i32 - 1, row as i32, column as i32);
        let reach = last / 2;
        let mut diagonals = Self { all: 0, shared: 0 };
        for (half, offset) in [(0, column - row), (32, column + row - last)] {
            let index = (offset + reach).rem_euclid(32) as u32;
            let bit: u64 = 1 << (half + 16 * (index % 2) + (index / 2 + FIELD_SHIFT) % 16);
            diagonals.all |= bit;
            if offset.abs() <= reach {
                diagonals.shared |= bit;
            }
        }
        diagonals
    }
}
