//! Stage 4: one block of signatures, turned into tables that test it against any other in one step.

use queens_vector::{Isa, MAX_WORDS};

use super::census::add_sixteen;
use super::layout::{MAX_FIELD_BITS, field};
use crate::signature::{FIELD_SHIFT, TIED};

/// The number of signatures in a block: one for each bit of a vector.
pub(super) const fn block_size<I: Isa>() -> usize {
    64 * I::WORDS
}

/// A cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Line([u64; MAX_WORDS]);

/// For each field and each value of it, the lanes of the block that have none of those bits.
#[derive(Debug)]
pub(super) struct Tables {
    lines: Vec<Line>,
}

const TABLE_ROWS: usize = 1 << MAX_FIELD_BITS;

impl Tables {
    pub(super) fn new() -> Self {
        Self { lines: vec![Line([0; MAX_WORDS]); 4 * TABLE_ROWS] }
    }

    /// The weight of the disjoint pairs between the first `count` signatures of `block` and all of
    /// `probes`: 1 for a pair with a [`TIED`] half and 2 for any other.
    ///
    /// # Safety
    ///
    /// `live` is indexable and packed, and `probes` have no other bits but `TIED`, which only some
    /// first ones have.
    #[inline(always)]
    pub(super) unsafe fn weigh<I: Isa>(
        &mut self,
        isa: I,
        (block, count): (&[u64], usize),
        probes: &[u64],
        live: u64,
    ) -> u64 {
        let tables = self.lines.as_mut_ptr().cast::<u64>();
        isa.enter(
            #[inline(always)]
            || {
                let rows = transpose(isa, block);
                for index in 0..4 {
                    // The block is on the other side of the board, where fields 0 and 1 are 2 and 3.
                    let rows = &rows[8 * (index ^ 2)..][..8];
                    let width = field(live, index as u32).count_ones();
                    // SAFETY: `lines` has `TABLE_ROWS` of the widest vectors for each field.
                    let table = unsafe {
                        tables
                            .add(index * TABLE_ROWS * I::WORDS)
                            .cast::<[I::Words; TABLE_ROWS]>()
                            .as_mut()
                            .unwrap_unchecked()
                    };
                    tabulate(isa, table, rows, width, first_lanes(isa, count));
                }
            },
        );
        let untied_lanes = isa.words_xor(first_lanes(isa, tied(&block[..count])), isa.words_splat(u64::MAX));
        let (tied_probes, other_probes) = probes.split_at(tied(probes));
        isa.enter(
            #[inline(always)]
            || {
                // SAFETY: the caller vouches that every field is the offset of a row, once `TIED` is taken off.
                unsafe {
                    let mut weight = probe::<I, 0>(isa, tables, other_probes, untied_lanes);
                    if !tied_probes.is_empty() {
                        weight += probe::<I, { TIED as usize }>(isa, tables, tied_probes, isa.words_splat(0));
                    }
                    weight
                }
            },
        )
    }
}

/// How many of `list` are tied. They come first.
#[inline(always)]
pub(super) fn tied(list: &[u64]) -> usize {
    if list.first().is_some_and(|first| first & TIED != 0) {
        list.partition_point(|word| word & TIED != 0)
    } else {
        0
    }
}

/// The lanes of the first `count` signatures. Signature `i` is bit `i / WORDS` of word `i % WORDS`.
#[inline(always)]
fn first_lanes<I: Isa>(isa: I, count: usize) -> I::Words {
    const ONES_THEN_ZEROS: [u64; 2 * MAX_WORDS] = [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let (whole, rest) = ((count / I::WORDS) as u32, count % I::WORDS);
    let partial = isa.words_shl(isa.words_load(&ONES_THEN_ZEROS[MAX_WORDS - rest..]), whole % 64);
    isa.words_or(isa.words_splat(!u64::MAX.unbounded_shl(whole)), partial)
}

/// Turns a block into a row for each of the 4 × 8 indexable bits, with a lane for each signature.
#[inline(always)]
fn transpose<I: Isa>(isa: I, block: &[u64]) -> [I::Words; 32] {
    let block = &block[..block_size::<I>()];
    let mut rows: [I::Words; 32] = [isa.words_splat(0); 32];
    // Two signatures fit in a word, a byte for each field. The rest is the usual butterfly, which
    // trades each bit of the vector's number for a bit of the position within a word.
    let low_bytes = isa.words_splat(0x00FF_00FF_00FF_00FF);
    for (eight, vectors) in rows.chunks_exact_mut(8).zip(block.chunks_exact(16 * I::WORDS)) {
        for (index, row) in eight.iter_mut().enumerate() {
            let a = isa.words_shr(isa.words_load(&vectors[index * I::WORDS..]), FIELD_SHIFT);
            let b = isa.words_shl(isa.words_load(&vectors[(index + 8) * I::WORDS..]), 8 - FIELD_SHIFT);
            *row = isa.words_select(low_bytes, a, b);
        }
        butterfly(isa, eight, [(0, 1), (2, 3), (4, 5), (6, 7)], 1, 0x5555_5555_5555_5555);
        butterfly(isa, eight, [(0, 2), (1, 3), (4, 6), (5, 7)], 2, 0x3333_3333_3333_3333);
        butterfly(isa, eight, [(0, 4), (1, 5), (2, 6), (3, 7)], 4, 0x0F0F_0F0F_0F0F_0F0F);
    }
    for bit in 0..8 {
        butterfly(isa, &mut rows, [(bit, bit + 8), (bit + 16, bit + 24)], 16, 0x0000_FFFF_0000_FFFF);
        butterfly(isa, &mut rows, [(bit, bit + 16), (bit + 8, bit + 24)], 32, 0x0000_0000_FFFF_FFFF);
    }
    rows
}

/// For each pair of rows, trades the high runs of `width` bits in the first for the low runs in the second.
#[inline(always)]
fn butterfly<I: Isa, const N: usize>(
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
fn tabulate<I: Isa>(
    isa: I,
    table: &mut [I::Words; TABLE_ROWS],
    rows: &[I::Words],
    width: u32,
    lanes: I::Words,
) {
    let mut low: [I::Words; 8] = [lanes; 8];
    for value in 1..8_usize {
        low[value] = isa.words_and_not(low[value & (value - 1)], rows[value.trailing_zeros() as usize]);
    }
    table[..8].copy_from_slice(&low);
    for high in (8..1_usize << width.min(MAX_FIELD_BITS)).step_by(8) {
        let free = isa.words_and_not(table[high & (high - 1)], rows[high.trailing_zeros() as usize % 8]);
        for (row, &low) in table[high..high + 8].iter_mut().zip(&low) {
            *row = isa.words_and(free, low);
        }
    }
}

/// The number of disjoint pairs, with those in the lanes `double` counted twice.
///
/// # Safety
///
/// Each field of each probe, less `MARK` in the first, is the offset of a row in that field's table.
#[inline(always)]
unsafe fn probe<I: Isa, const MARK: usize>(
    isa: I,
    tables: *const u64,
    probes: &[u64],
    double: I::Words,
) -> u64 {
    let zero = isa.words_splat(0);
    let mut planes: [I::Words; 4] = [zero; 4];
    let mut weight = zero;
    let (batches, rest) = probes.as_chunks::<16>();
    for batch in batches {
        // SAFETY: passed on from the caller.
        let carries = add_sixteen(
            isa,
            &mut planes,
            #[inline(always)]
            |i| unsafe { free_lanes::<I, MARK>(isa, tables, &batch[i]) },
        );
        weight = add_weight(isa, weight, carries, double);
    }
    for plane in planes.into_iter().rev() {
        weight = add_weight(isa, isa.words_add(weight, weight), plane, double);
    }
    for signature in rest {
        // SAFETY: passed on from the caller.
        weight = add_weight(isa, weight, unsafe { free_lanes::<I, MARK>(isa, tables, signature) }, double);
    }
    isa.words_sum(weight)
}

#[inline(always)]
fn add_weight<I: Isa>(isa: I, weight: I::Words, lanes: I::Words, double: I::Words) -> I::Words {
    isa.words_add(
        weight,
        isa.words_add(isa.words_count_ones(lanes), isa.words_count_ones(isa.words_and(lanes, double))),
    )
}

/// The lanes of the block that share no bit with `signature`.
///
/// # Safety
///
/// As for [`probe`].
#[inline(always)]
unsafe fn free_lanes<I: Isa, const MARK: usize>(isa: I, tables: *const u64, signature: &u64) -> I::Words {
    let mut free = isa.words_splat(u64::MAX);
    for index in 0..4 {
        let offset = field(*signature, index as u32) as usize - if index == 0 { MARK } else { 0 };
        debug_assert!(offset.is_multiple_of(1 << FIELD_SHIFT) && offset >> FIELD_SHIFT < TABLE_ROWS);
        // SAFETY: the offset is eight times a row's number, and a row is eight times `WORDS` bytes.
        let row =
            unsafe { isa.words_read(tables.add(index * TABLE_ROWS * I::WORDS).byte_add(offset * I::WORDS)) };
        free = isa.words_and(free, row);
    }
    free
}
