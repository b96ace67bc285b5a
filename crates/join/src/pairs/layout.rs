//! Keeping the bits that still matter packed at the bottom of the four fields.

use crate::signature::{FIELD_SHIFT, TIED, flipped};

/// The most bits that a field may have when it indexes a table.
pub(super) const MAX_FIELD_BITS: u32 = 8;

/// The bits of a signature that a table can be indexed by.
const INDEXABLE: u64 = (((1 << MAX_FIELD_BITS) - 1) << FIELD_SHIFT) * 0x0001_0001_0001_0001;

/// The bits in use in one field, as a number from 0 to 2^16 − 1.
#[inline(always)]
pub(super) fn field(bits: u64, field: u32) -> u32 {
    (bits >> (16 * field)) as u32 & 0xFFFF
}

/// Whether lists that use the bits `live` can be probed.
#[inline(always)]
pub(super) fn is_indexable(live: u64) -> bool {
    live & !INDEXABLE == 0
}

/// The number of rows in the four tables for lists that use the bits `live`.
#[inline(always)]
pub(super) fn table_rows(live: u64) -> u32 {
    (0..4).map(|index| 1 << field(live, index).count_ones()).sum()
}

/// Moves one bit into a hole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift {
    pub(super) rotation: u32,
    pub(super) hole: u64,
}

/// A rewriting of signatures that drops some bits and fills the holes with others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repacking {
    /// The bits that stay where they are.
    pub(super) kept: u64,
    /// The bits in use afterwards.
    pub(super) live: u64,
    shifts: [Shift; Self::MAX_SHIFTS],
    count: usize,
}

impl Repacking {
    const MAX_SHIFTS: usize = 32;

    /// Packs the bits `wanted` into the four fields, as evenly as they go.
    #[inline(always)]
    pub(super) fn new(wanted: u64) -> Self {
        let total = wanted.count_ones();
        // Fields that are already the fuller ones get the odd bits, so that fewer have to move.
        let (width, mut odd) = (total / 4, total % 4);
        let mut live: u64 = 0;
        for index in 0..4 {
            let is_fuller = field(wanted, index).count_ones() > width;
            let extra = u32::from(odd > 0 && (is_fuller || odd == 4 - index));
            odd -= extra;
            let bits = (((1_u32 << (width + extra)) - 1) as u16).rotate_left(FIELD_SHIFT);
            live |= u64::from(bits) << (16 * index);
        }
        let mut repacking =
            Self { kept: wanted & live | TIED, live, shifts: [Shift::default(); Self::MAX_SHIFTS], count: 0 };
        let (mut strays, mut holes) = (wanted & !live, live & !wanted);
        while strays != 0 {
            let (from, to) = (strays.trailing_zeros(), holes.trailing_zeros());
            repacking.shifts[repacking.count] = Shift { rotation: to.wrapping_sub(from) % 64, hole: 1 << to };
            repacking.count += 1;
            strays &= strays - 1;
            holes &= holes - 1;
        }
        repacking
    }

    #[inline(always)]
    pub(super) fn shifts(&self) -> &[Shift] {
        &self.shifts[..self.count]
    }

    /// The same rewriting for the list on the other side of the board.
    #[inline(always)]
    pub(super) fn flip(&mut self) {
        self.kept = flipped(self.kept & !TIED) | TIED;
        self.live = flipped(self.live);
        for shift in &mut self.shifts[..self.count] {
            shift.hole = flipped(shift.hole);
        }
    }
}
