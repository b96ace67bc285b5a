//! The passes over a list that a split makes.

use queens_vector::Isa;

use super::List;
use super::layout::Repacking;
use crate::buffer::{Buffer, first_words};

/// What happens to a list when its signatures with some bit, or those without it, are copied out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Those with the bit move to the new list.
    MoveOnes,
    /// Those without it are copied to the new list.
    CopyZeros,
}

/// Repacks `list` in place, and builds a new list on top of `stack` from some of it. There must be
/// room for all of it. Both keep their order.
#[inline(always)]
pub(super) fn divide<I: Isa>(
    isa: I,
    stack: &mut Buffer,
    list: &mut List,
    pass: Pass,
    bit: u64,
    repacking: &Repacking,
) -> List {
    let new = List::after(stack.len());
    let words = stack.words_mut();
    assert!(list.start + list.len + I::WORDS <= new.start && new.start + list.len + I::WORDS <= words.len());
    let base = words.as_mut_ptr();
    let (bit, kept) = (isa.words_splat(bit), isa.words_splat(repacking.kept));
    let (mut staying, mut leaving): (usize, usize) = (0, 0);
    let first = repacking.shifts().first().copied().unwrap_or_default();
    let others = repacking.shifts().get(1..).unwrap_or_default();
    let len = list.len;
    let mut step = {
        #[inline(always)]
        |at: usize, present: u8| {
            // SAFETY: `at` is below the list's length, no write gets ahead of `at`, and the assertion
            // leaves a spare vector after both lists.
            unsafe {
                let (old, new) = (base.add(list.start), base.add(new.start));
                let signatures = isa.words_read(old.add(at));
                let zeros = isa.words_disjoint(signatures, bit);
                let moved =
                    isa.words_and(isa.words_rotate(signatures, first.rotation), isa.words_splat(first.hole));
                let mut packed = isa.words_or(isa.words_and(signatures, kept), moved);
                for shift in others {
                    let moved = isa
                        .words_and(isa.words_rotate(signatures, shift.rotation), isa.words_splat(shift.hole));
                    packed = isa.words_or(packed, moved);
                }
                if pass == Pass::MoveOnes {
                    leaving += isa.words_compress(packed, !zeros & present, new.add(leaving));
                    staying += isa.words_compress(packed, zeros & present, old.add(staying));
                } else {
                    leaving += isa.words_compress(packed, zeros & present, new.add(leaving));
                    isa.words_write(packed, old.add(at));
                }
            }
        }
    };
    let whole = len - len % I::WORDS;
    for at in (0..whole).step_by(I::WORDS) {
        step(at, u8::MAX);
    }
    step(whole, first_words::<I>(len - whole));
    if pass == Pass::MoveOnes {
        list.len = staying;
    }
    stack.set_len(new.start + leaving);
    List { len: leaving, ..new }
}
