//! How many signatures of a list have each bit.

use queens_vector::{Isa, MAX_WORDS};

/// For each of the 64 bits, the number of the first `count` words of `list` that have it. `list` goes
/// on for at least sixteen vectors after those.
#[inline(always)]
pub(super) fn census<I: Isa>(isa: I, list: &[u64], count: usize) -> [u32; 64] {
    let zero = isa.words_splat(0);
    let batch = 16 * I::WORDS;
    let mut totals: [u32; 64] = [0; 64];
    // Sixteen-bit counters hold a whole part.
    for part in (0..count).step_by(240 * batch) {
        let len = (count - part).min(240 * batch);
        let list = &list[part..part + len + batch];
        let mut planes: [I::Words; 4] = [zero; 4];
        let mut bytes: [I::Words; 8] = [zero; 8];
        let whole = len - len % batch;
        for at in (0..whole).step_by(batch) {
            let words = &list[at..at + batch];
            let carries = add_sixteen(
                isa,
                &mut planes,
                #[inline(always)]
                |i| isa.words_load(&words[i * I::WORDS..]),
            );
            spread(isa, &mut bytes, carries);
        }
        let (words, present) =
            (&list[whole..whole + batch], &PRESENT[16 * MAX_WORDS - len % batch..][..batch]);
        let carries = add_sixteen(
            isa,
            &mut planes,
            #[inline(always)]
            |i| {
                isa.words_and(
                    isa.words_load(&words[i * I::WORDS..]),
                    isa.words_load(&present[i * I::WORDS..]),
                )
            },
        );
        spread(isa, &mut bytes, carries);

        let mut low: [I::Words; 8] = [zero; 8];
        for plane in planes.into_iter().rev() {
            for counter in &mut low {
                *counter = isa.words_add(*counter, *counter);
            }
            spread(isa, &mut low, plane);
        }
        let even = isa.words_splat(0x00FF_00FF_00FF_00FF);
        for bit in 0..8 {
            for byte in 0..2 {
                let sixteens = isa.words_and(isa.words_shr(bytes[bit], 8 * byte), even);
                let ones = isa.words_and(isa.words_shr(low[bit], 8 * byte), even);
                let sums = isa.words_sum(isa.words_add(isa.words_shl(sixteens, 4), ones));
                for field in 0..4 {
                    totals[16 * field + 8 * byte as usize + bit] += (sums >> (16 * field)) as u32 & 0xFFFF;
                }
            }
        }
    }
    totals
}

/// A window on this masks off the words past the end of a list.
static PRESENT: [u64; 32 * MAX_WORDS] = {
    let mut words = [0; 32 * MAX_WORDS];
    let mut index = 0;
    while index < 16 * MAX_WORDS {
        words[index] = u64::MAX;
        index += 1;
    }
    words
};

/// Adds bit `b` of every byte of `bits` to the same byte of `counters[b]`.
#[inline(always)]
fn spread<I: Isa>(isa: I, counters: &mut [I::Words; 8], bits: I::Words) {
    let lowest = isa.words_splat(0x0101_0101_0101_0101);
    for (bit, counter) in (0..).zip(counters) {
        *counter = isa.words_add(*counter, isa.words_and(isa.words_shr(bits, bit), lowest));
    }
}

/// Adds sixteen vectors to a four-bit counter in every bit position, and returns the carries.
#[inline(always)]
pub(super) fn add_sixteen<I: Isa>(
    isa: I,
    [ones, twos, fours, eights]: &mut [I::Words; 4],
    input: impl Fn(usize) -> I::Words,
) -> I::Words {
    let a = add_eight(isa, [ones, twos, fours], 0, &input);
    let b = add_eight(isa, [ones, twos, fours], 8, &input);
    isa.words_carry_save(eights, a, b)
}

#[inline(always)]
fn add_eight<I: Isa>(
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
