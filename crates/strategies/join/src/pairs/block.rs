//! Stage 4: a block of signatures, turned into tables that test all of it against another in one step.

use queens_vector::{Bits, Isa, MAX_WORDS, enter};

use super::adder::{Planes, add_sixteen};
use super::census::PRESENT;
use super::layout::field_width;
use super::list::{List, NARROW};
use crate::buffer::CacheLine;

/// The most signatures in a block: one for each bit of a cache line, its *lane*.
pub(super) const BLOCK: usize = 64 * MAX_WORDS;

/// For each value of one field, the lanes of the block that have none of those bits.
type Table<I> = [<I as Bits>::Words; 256];

/// Room for a table for each field, on any path.
#[derive(Debug)]
pub(super) struct Tables(Vec<CacheLine>);

impl Tables {
    pub(super) fn new() -> Self {
        Self(vec![CacheLine::default(); 4 * 256])
    }

    /// The weight of the disjoint pairs of two narrow lists from opposite sides of the board.
    /// `live` has the bits that `probes` may use, packed at the bottom of each field.
    #[inline(always)]
    pub(super) fn weigh<I: Isa>(
        &mut self,
        isa: I,
        stack: &[u64],
        block: List,
        probes: List,
        live: u64,
    ) -> u64 {
        let line = isa.line();
        // A type is never aligned to more than its size, so this bounds both.
        const { assert!(size_of::<<I::Line as Bits>::Words>() == size_of::<CacheLine>()) };
        // SAFETY: `new` made a cache line for each of these vectors, and any bits make a valid one.
        let tables: &mut [Table<I::Line>; 4] = unsafe { &mut *self.0.as_mut_ptr().cast() };
        enter!(isa, {
            let rows = transpose(line, &stack[block.start..]);
            for (field, table) in tables.iter_mut().enumerate() {
                // On the block's side of the board, fields 0 and 1 are 2 and 3.
                let rows = &rows[8 * (field ^ 2)..][..8];
                tabulate(line, table, rows, field_width::<NARROW>(live, field), first_lanes(line, block.len));
            }
        });

        let words = &stack[probes.start..][..probes.words::<NARROW>()];
        // SAFETY: these words are that many aligned half words.
        let signatures: &[u32] = unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), probes.len) };
        let (tied, untied) = signatures.split_at(probes.tied);
        let probe = |probes: &[u32], tied_lanes: usize| {
            enter!(isa, probe(line, tables, probes, first_lanes(line, tied_lanes)))
        };
        probe(untied, block.tied) + if tied.is_empty() { 0 } else { probe(tied, block.len) }
    }
}

/// The lanes of a block's first `count` signatures. Half word `h` of vector `v` becomes bit `v` of
/// half word `h` in each row.
#[inline(always)]
fn first_lanes<I: Bits>(isa: I, count: usize) -> I::Words {
    let (whole, rest) = (count / (2 * I::WORDS), count % (2 * I::WORDS));
    let low_bits = |bits: usize| isa.words_splat(((1_u64 << bits.min(32)) - 1) * 0x1_0000_0001);
    isa.words_select(isa.halves_load(&PRESENT[32 * MAX_WORDS - rest..]), low_bits(whole + 1), low_bits(whole))
}

/// Turns a block into a row for each of the 32 bits, with a lane for each signature.
#[inline(always)]
fn transpose<I: Bits>(isa: I, block: &[u64]) -> [I::Words; 32] {
    let mut rows: [I::Words; 32] = [isa.words_splat(0); 32];
    for (eight, vectors) in rows.chunks_exact_mut(8).zip(block[..32 * I::WORDS].chunks_exact(8 * I::WORDS)) {
        for (index, row) in eight.iter_mut().enumerate() {
            *row = isa.words_load(&vectors[index * I::WORDS..]);
        }
        butterfly(isa, eight, [(0, 1), (2, 3), (4, 5), (6, 7)], 1, 0x5555_5555_5555_5555);
        butterfly(isa, eight, [(0, 2), (1, 3), (4, 6), (5, 7)], 2, 0x3333_3333_3333_3333);
        butterfly(isa, eight, [(0, 4), (1, 5), (2, 6), (3, 7)], 4, 0x0F0F_0F0F_0F0F_0F0F);
    }
    for bit in 0..8 {
        butterfly(isa, &mut rows, [(bit, bit + 8), (bit + 16, bit + 24)], 8, 0x00FF_00FF_00FF_00FF);
        butterfly(isa, &mut rows, [(bit, bit + 16), (bit + 8, bit + 24)], 16, 0x0000_FFFF_0000_FFFF);
    }
    rows
}

/// For each pair of rows, trades the high runs of `width` bits in the first for the `low` ones in the second.
#[inline(always)]
fn butterfly<I: Bits, const N: usize>(
    isa: I,
    rows: &mut [I::Words],
    pairs: [(usize, usize); N],
    width: u32,
    low: u64,
) {
    let low = isa.words_splat(low);
    for (first, second) in pairs {
        let (a, b) = (rows[first], rows[second]);
        rows[first] = isa.words_select(low, a, isa.words_shl(b, width));
        rows[second] = isa.words_select(low, isa.words_shr(a, width), b);
    }
}

/// Sets `table[value]` to the `lanes` that are in no row of a bit of `value`, for values of `width` bits.
#[inline(always)]
fn tabulate<I: Bits>(isa: I, table: &mut Table<I>, rows: &[I::Words], width: u32, lanes: I::Words) {
    let mut low: [I::Words; 8] = [lanes; 8];
    for value in 1..8_usize {
        low[value] = isa.words_and_not(low[value & (value - 1)], rows[value.trailing_zeros() as usize]);
    }
    table[..8].copy_from_slice(&low);
    for high in (8..1_usize << width.min(8)).step_by(8) {
        let free = isa.words_and_not(table[high & (high - 1)], rows[high.trailing_zeros() as usize % 8]);
        for (row, &low) in table[high..high + 8].iter_mut().zip(&low) {
            *row = isa.words_and(free, low);
        }
    }
}

/// The number of disjoint pairs, with all but those in the lanes `tied` counted twice.
#[inline(always)]
fn probe<I: Bits>(isa: I, tables: &[Table<I>; 4], probes: &[u32], tied: I::Words) -> u64 {
    let zero = isa.words_splat(0);
    let mut planes: Planes<I> = [zero; 4];
    let mut weight = zero;
    let (batches, rest) = probes.as_chunks::<16>();
    for batch in batches {
        let carries = add_sixteen(
            isa,
            &mut planes,
            #[inline(always)]
            |i| free_lanes(isa, tables, &batch[i]),
        );
        weight = add_weight(isa, weight, carries, tied);
    }
    for plane in planes.into_iter().rev() {
        weight = add_weight(isa, isa.words_add(weight, weight), plane, tied);
    }
    for signature in rest {
        weight = add_weight(isa, weight, free_lanes(isa, tables, signature), tied);
    }
    isa.words_sum(weight)
}

#[inline(always)]
fn add_weight<I: Bits>(isa: I, weight: I::Words, lanes: I::Words, tied: I::Words) -> I::Words {
    let (all, untied) = (isa.words_count_ones(lanes), isa.words_count_ones(isa.words_and_not(lanes, tied)));
    isa.words_add(weight, isa.words_add(all, untied))
}

/// The lanes of the block that share no bit with `signature`.
#[inline(always)]
fn free_lanes<I: Bits>(isa: I, tables: &[Table<I>; 4], signature: &u32) -> I::Words {
    let [a, b, c, d] = isa.bytes_of(signature);
    isa.words_and(isa.words_and(tables[0][a], tables[1][b]), isa.words_and(tables[2][c], tables[3][d]))
}
