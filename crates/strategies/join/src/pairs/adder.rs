//! Counting set bits sixteen vectors at a time, with a tree of carry-save adders.

use queens_vector::Bits;

/// A four-bit counter in every bit position, as a vector for each of its bits, lowest first.
pub(super) type Planes<I> = [<I as Bits>::Words; 4];

/// Adds sixteen vectors to a four-bit counter in every bit position, and returns the carries.
#[inline(always)]
pub(super) fn add_sixteen<I: Bits>(
    isa: I,
    [ones, twos, fours, eights]: &mut Planes<I>,
    input: impl Fn(usize) -> I::Words,
) -> I::Words {
    let a = add_eight(isa, [ones, twos, fours], 0, &input);
    let b = add_eight(isa, [ones, twos, fours], 8, &input);
    isa.words_carry_save(eights, a, b)
}

#[inline(always)]
fn add_eight<I: Bits>(
    isa: I,
    [ones, twos, fours]: [&mut I::Words; 3],
    at: usize,
    input: &impl Fn(usize) -> I::Words,
) -> I::Words {
    let a = isa.words_carry_save(ones, input(at), input(at + 1));
    let b = isa.words_carry_save(ones, input(at + 2), input(at + 3));
    let first = isa.words_carry_save(twos, a, b);
    let a = isa.words_carry_save(ones, input(at + 4), input(at + 5));
    let b = isa.words_carry_save(ones, input(at + 6), input(at + 7));
    let second = isa.words_carry_save(twos, a, b);
    isa.words_carry_save(fours, first, second)
}
