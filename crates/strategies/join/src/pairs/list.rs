//! Lists of signatures on the stack. They start 64 bits wide, and narrow to 32 as soon as they can.

use queens_vector::{Isa, MAX_WORDS};

/// The width of a signature as it is built.
pub(super) const WIDE: usize = 64;
/// The width of a signature in which at most 32 bits still matter.
pub(super) const NARROW: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    /// The word of the stack at which it starts.
    pub(crate) start: usize,
    /// The number of signatures.
    pub(crate) len: usize,
    /// How many of the first ones are tied. A pair with a tied half counts once, and any other twice.
    pub(crate) tied: usize,
}

impl List {
    /// An empty list that leaves two spare vectors after `end`.
    #[inline(always)]
    pub(crate) fn after(end: usize) -> Self {
        Self { start: end.next_multiple_of(MAX_WORDS) + 2 * MAX_WORDS, len: 0, tied: 0 }
    }

    /// The number of words that it takes.
    #[inline(always)]
    pub(super) fn words<const BITS: usize>(&self) -> usize {
        self.len.div_ceil(WIDE / BITS)
    }
}

/// The number of signatures in a vector.
pub(crate) const fn lanes<I: Isa, const BITS: usize>() -> usize {
    I::WORDS * WIDE / BITS
}

/// The mask of the first `count` signatures of a vector, or of all if it has fewer.
#[inline(always)]
pub(crate) fn first<I: Isa, const BITS: usize>(count: usize) -> u16 {
    ((1_u32 << count.min(lanes::<I, BITS>())) - 1) as u16
}

#[inline(always)]
pub(super) fn splat<I: Isa, const BITS: usize>(isa: I, signature: u64) -> I::Words {
    isa.words_splat(if BITS == WIDE { signature } else { signature << 32 | signature })
}

#[inline(always)]
pub(super) fn disjoint<I: Isa, const BITS: usize>(isa: I, a: I::Words, b: I::Words) -> u16 {
    if BITS == WIDE { isa.words_disjoint(a, b).into() } else { isa.halves_disjoint(a, b) }
}

/// Writes the signatures that `mask` selects from place `at` of `list` on, and returns the next place.
///
/// # Safety
///
/// There is room for a whole vector at that place.
#[inline(always)]
pub(super) unsafe fn append<I: Isa, const BITS: usize>(
    isa: I,
    list: *mut u64,
    at: usize,
    signatures: I::Words,
    mask: u16,
) -> usize {
    // SAFETY: passed on from the caller.
    at + unsafe {
        if BITS == WIDE {
            isa.words_compress(signatures, mask as u8, list.add(at))
        } else {
            isa.halves_compress(signatures, mask, list.cast::<u32>().add(at))
        }
    }
}
