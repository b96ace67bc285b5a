//! The passes that rewrite a list. Each keeps the order, so tied signatures stay in front.

use queens_vector::Isa;

use super::layout::{Repacking, Shifts};
use super::list::{List, NARROW, WIDE, append, disjoint, first, lanes, splat};
use crate::buffer::Buffer;

/// Repacks `list` in place, and builds a new list on top of `stack`, which has room for all of it.
///
/// With `MOVE_ONES`, the signatures that have `bit` move to the new list. Otherwise those that lack
/// it are copied there.
#[inline(always)]
pub(super) fn divide<I: Isa, const BITS: usize, const MOVE_ONES: bool>(
    isa: I,
    stack: &mut Buffer,
    (list, side): (&mut List, usize),
    bit: usize,
    repacking: &Repacking<BITS>,
) -> List {
    const { assert!(BITS == WIDE || BITS == NARROW) };
    let mut new = List::after(stack.len());
    // Slicing checks the list's bounds, so that the sums below cannot wrap round.
    let room = stack.words()[list.start..][..list.words::<BITS>()].len() + I::WORDS;
    let words = stack.words_mut();
    assert!(list.start + room <= new.start && new.start + room <= words.len());

    let bit = splat::<I, BITS>(isa, 1 << (bit ^ (side * BITS / 2)));
    let mut tied_zeros: usize = 0;
    for at in (0..list.tied).step_by(lanes::<I, BITS>()) {
        let signatures = isa.words_load(&words[list.start + at * BITS / WIDE..]);
        tied_zeros += (disjoint::<I, BITS>(isa, signatures, bit) & first::<I, BITS>(list.tied - at))
            .count_ones() as usize;
    }

    let mut shifts: Shifts = [(0, 0); 32];
    let repacker = repacking.prepare(isa, side, &mut shifts);
    let base = words.as_mut_ptr();
    let (old_start, new_start) = (base.wrapping_add(list.start), base.wrapping_add(new.start));
    let (mut staying, mut leaving): (usize, usize) = (0, 0);
    let mut step = {
        #[inline(always)]
        |vector: usize, present: u16| {
            // SAFETY: no write gets ahead of the vector being read, which starts within the list or at
            // its end. The assertion leaves a spare vector after both lists.
            unsafe {
                let place = old_start.add(vector * I::WORDS);
                let signatures = isa.words_read(place);
                let zeros = disjoint::<I, BITS>(isa, signatures, bit);
                let packed = repacker.apply(&shifts, signatures);
                if MOVE_ONES {
                    leaving = append::<I, BITS>(isa, new_start, leaving, packed, !zeros & present);
                    staying = append::<I, BITS>(isa, old_start, staying, packed, zeros & present);
                } else {
                    leaving = append::<I, BITS>(isa, new_start, leaving, packed, zeros & present);
                    isa.words_write(packed, place);
                }
            }
        }
    };
    let (whole, rest) = (list.len / lanes::<I, BITS>(), list.len % lanes::<I, BITS>());
    let all = first::<I, BITS>(usize::MAX);
    let mut done: usize = 0;
    // The usual case gets a loop of its own, which the compiler unrolls and rids of the inner one.
    while repacker.is_simple() && done + 2 <= whole {
        step(done, all);
        step(done + 1, all);
        done += 2;
    }
    for vector in done..whole {
        step(vector, all);
    }
    step(whole, first::<I, BITS>(rest));

    (new.len, new.tied) = (leaving, tied_zeros);
    if MOVE_ONES {
        (new.tied, list.len, list.tied) = (list.tied - tied_zeros, staying, tied_zeros);
    }
    stack.set_len(new.start + new.words::<BITS>());
    new
}

/// Repacks a wide list in place to at most eight bits a field, and narrows each field to a byte.
#[inline(always)]
pub(super) fn narrow<I: Isa>(
    isa: I,
    stack: &mut Buffer,
    (list, side): (&List, usize),
    repacking: &Repacking<WIDE>,
) {
    let mut shifts: Shifts = [(0, 0); 32];
    let repacker = repacking.prepare(isa, side, &mut shifts);
    let words = &mut stack.words_mut()[list.start..][..list.len.next_multiple_of(2 * I::WORDS)];
    for at in (0..list.len).step_by(2 * I::WORDS) {
        let (a, b) = (isa.words_load(&words[at..]), isa.words_load(&words[at + I::WORDS..]));
        isa.words_store(
            isa.halves_pack(repacker.apply(&shifts, a), repacker.apply(&shifts, b)),
            &mut words[at / 2..],
        );
    }
}
