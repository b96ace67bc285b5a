//! How many signatures of a list have each bit.

use queens_vector::{Isa, MAX_WORDS};

use super::adder::{Planes, add_sixteen};
use super::list::{List, NARROW, WIDE, lanes};

/// A count for each bit, in the numbering of the top list.
pub(super) type Census<const BITS: usize> = [u32; BITS];

/// So many batches of sixteen vectors overflow neither a byte nor, over all lanes, sixteen bits.
const BATCHES_AT_ONCE: usize = 240;

/// Takes the census of the top list (side 0) or the bottom one.
#[inline(always)]
pub(super) fn census<I: Isa, const BITS: usize>(
    isa: I,
    stack: &[u64],
    (list, side): (&List, usize),
) -> Census<BITS> {
    let mut totals: Census<BITS> = [0; BITS];
    let at_once = BATCHES_AT_ONCE * 16 * lanes::<I, BITS>();
    for done in (0..list.len).step_by(at_once) {
        let words = &stack[list.start + done * BITS / WIDE..];
        let (sixteens, ones) = count_bytes(isa, words, (list.len - done).min(at_once) * BITS / NARROW);
        let even = isa.words_splat(0x00FF_00FF_00FF_00FF);
        for bit in 0..8 {
            for byte in 0..2 {
                let high = isa.words_and(isa.words_shr(sixteens[bit], 8 * byte as u32), even);
                let low = isa.words_and(isa.words_shr(ones[bit], 8 * byte as u32), even);
                let mut sums = isa.words_sum(isa.words_add(isa.words_shl(high, 4), low));
                if BITS == NARROW {
                    sums += sums >> 32;
                }
                for field in 0..BITS / 16 {
                    totals[16 * field + 8 * byte + bit] += (sums >> (16 * field)) as u32 & 0xFFFF;
                }
            }
        }
    }
    if side == 1 {
        let (low, high) = totals.split_at_mut(BITS / 2);
        low.swap_with_slice(high);
    }
    totals
}

/// Counts the bits of the first `halves` half words of `words`. Byte `k` of vector `b` of the result
/// counts bit `b` of byte `k`: the first eight vectors in sixteens, and the others what is left over.
#[inline(always)]
fn count_bytes<I: Isa>(isa: I, words: &[u64], halves: usize) -> ([I::Words; 8], [I::Words; 8]) {
    let zero = isa.words_splat(0);
    let batch = 16 * I::WORDS;
    let mut planes: Planes<I> = [zero; 4];
    let mut sixteens: [I::Words; 8] = [zero; 8];
    let (whole, last) = words.split_at(halves / (2 * batch) * batch);
    for words in whole.chunks_exact(batch) {
        let carries = add_sixteen(
            isa,
            &mut planes,
            #[inline(always)]
            |i| isa.words_load(&words[i * I::WORDS..]),
        );
        spread(isa, &mut sixteens, carries);
    }
    let (last, present) = (&last[..batch], &PRESENT[32 * MAX_WORDS - halves % (2 * batch)..][..2 * batch]);
    let carries = add_sixteen(
        isa,
        &mut planes,
        #[inline(always)]
        |i| {
            isa.words_and(
                isa.words_load(&last[i * I::WORDS..]),
                isa.halves_load(&present[2 * i * I::WORDS..]),
            )
        },
    );
    spread(isa, &mut sixteens, carries);

    let mut ones: [I::Words; 8] = [zero; 8];
    for plane in planes.into_iter().rev() {
        for counter in &mut ones {
            *counter = isa.words_add(*counter, *counter);
        }
        spread(isa, &mut ones, plane);
    }
    (sixteens, ones)
}

/// Half words of ones, then as many of zeros. A window on it masks off what lies past the end of a list.
pub(super) static PRESENT: [u32; 64 * MAX_WORDS] = {
    let mut halves = [0; 64 * MAX_WORDS];
    let mut index: usize = 0;
    while index < 32 * MAX_WORDS {
        halves[index] = u32::MAX;
        index += 1;
    }
    halves
};

/// Adds bit `b` of every byte of `bits` to the same byte of `counters[b]`.
#[inline(always)]
fn spread<I: Isa>(isa: I, counters: &mut [I::Words; 8], bits: I::Words) {
    let lowest = isa.words_splat(0x0101_0101_0101_0101);
    for (bit, counter) in (0..).zip(counters) {
        *counter = isa.words_add(*counter, isa.words_and(isa.words_shr(bits, bit), lowest));
    }
}
