//! Keeping the bits that still matter packed at the bottom of the four fields.
//!
//! No path uses `pext` or `pdep`, which are very slow on AMD before Zen 3. The bits are spread evenly over
//! the fields so that a block's tables take about 28 KB, and stay in the first-level cache.

use queens_vector::Isa;

use super::list::splat;
use crate::signature::flipped;

/// How many of the bits `live` are in one field.
#[inline(always)]
pub(super) fn field_width<const BITS: usize>(live: u64, field: usize) -> u32 {
    (live >> (BITS / 4 * field) & ((1 << (BITS / 4)) - 1)).count_ones()
}

/// A rewriting of signatures that drops some bits, and fills the holes with others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repacking<const BITS: usize> {
    /// The bits in use afterwards.
    pub(super) live: u64,
    /// The bits that stay where they are.
    kept: u64,
    /// The bits that move, and the holes that they fill. The lowest of one goes to the lowest of the other.
    strays: u64,
    holes: u64,
}

impl<const BITS: usize> Repacking<BITS> {
    /// Packs the bits `wanted` into the four fields, as evenly as they go.
    #[inline(always)]
    pub(super) fn new(wanted: u64) -> Self {
        let (width, mut odd) = (wanted.count_ones() / 4, wanted.count_ones() % 4);
        let mut live: u64 = 0;
        for field in 0..4 {
            // The fields that are already the fuller ones get the odd bits, so that fewer have to move.
            let is_fuller = field_width::<BITS>(wanted, field) > width;
            let extra = u32::from((odd > 0) & (is_fuller | (odd == 4 - field as u32)));
            odd -= extra;
            live |= ((1 << (width + extra)) - 1) << (BITS / 4 * field);
        }
        Self { live, kept: wanted & live, strays: wanted & !live, holes: live & !wanted }
    }

    /// Where each bit that moves is, and where it goes.
    #[inline(always)]
    pub(super) fn moves(&self) -> impl Iterator<Item = (usize, usize)> + use<BITS> {
        let (mut strays, mut holes) = (self.strays, self.holes);
        std::iter::from_fn(move || {
            let next =
                (strays != 0).then_some((strays.trailing_zeros() as usize, holes.trailing_zeros() as usize));
            strays &= strays.wrapping_sub(1);
            holes &= holes.wrapping_sub(1);
            next
        })
    }

    /// Prepares the rewriting of the top list (side 0) or of the bottom one, whose bits are flipped.
    #[inline(always)]
    pub(super) fn prepare<I: Isa>(&self, isa: I, side: usize, shifts: &mut Shifts) -> Repacker<I> {
        let flip = side * BITS / 2;
        let mut count: usize = 0;
        shifts[0] = (0, 0);
        for (from, to) in self.moves() {
            let (from, to) = (from ^ flip, to ^ flip);
            shifts[count] = (to.wrapping_sub(from) as u32 % 64, (u64::MAX / (u64::MAX >> (64 - BITS))) << to);
            count += 1;
        }
        let kept = if side == 0 { self.kept } else { flipped::<BITS>(self.kept) };
        Repacker { isa, kept: splat::<I, BITS>(isa, kept), first: shifts[0], count: count.max(1) }
    }
}

/// For each move, a rotation and the bits of a word that it fills.
pub(super) type Shifts = [(u32, u64); 32];

/// A [`Repacking`], ready for one list. There is nearly always one move or none.
#[derive(Clone, Copy)]
pub(super) struct Repacker<I: Isa> {
    isa: I,
    kept: I::Words,
    first: (u32, u64),
    count: usize,
}

impl<I: Isa> Repacker<I> {
    /// Whether it moves at most one bit.
    #[inline(always)]
    pub(super) fn is_simple(&self) -> bool {
        self.count == 1
    }

    #[inline(always)]
    pub(super) fn apply(&self, shifts: &Shifts, signatures: I::Words) -> I::Words {
        let isa = self.isa;
        let mut packed = isa.words_and(signatures, self.kept);
        packed = isa.words_or(
            packed,
            isa.words_and(isa.words_rotate(signatures, self.first.0), isa.words_splat(self.first.1)),
        );
        for &(rotation, holes) in &shifts[1..self.count] {
            packed = isa.words_or(
                packed,
                isa.words_and(isa.words_rotate(signatures, rotation), isa.words_splat(holes)),
            );
        }
        packed
    }
}
