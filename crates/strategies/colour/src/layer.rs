//! Turns a few placements of every tag on their side, into a vector for each diagonal.
//!
//! In those vectors a byte belongs to a tag, and each of its bits to a placement.

use std::ops::Range;

use queens_vector::{Isa, enter};

use crate::aligned::Aligned;
use crate::script::NO_DIAGONAL;
use crate::slab::{MAX_TAGS, Slab};

/// Some layers of a slab. A layer has the next `I::COUNTED_BITS` placements of each list.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    /// For each diagonal, [`NO_DIAGONAL`] included, and each layer, the placements that keep off it.
    pub(crate) clear: Aligned<u64>,
    /// For each placement of a layer and each byte of its signature, that byte of every tag.
    bytes: Aligned<u64>,
}

impl Layers {
    /// Takes the placements of each list whose numbers are in `places`. Room for as many follows the slab.
    #[inline(always)]
    pub(crate) fn turn<I: Isa>(&mut self, isa: I, slab: &Slab, places: Range<usize>, diagonals: usize) {
        let layers = places.len().div_ceil(I::COUNTED_BITS);
        self.clear.grow((NO_DIAGONAL + 1) * layers * I::WORDS);
        self.bytes.grow(64 * I::WORDS);
        let words = slab.words_and(places.end + 1).as_ptr();
        let [clear, bytes] =
            [&mut self.clear, &mut self.bytes].map(|words| words.as_mut_ptr().cast::<I::Words>());
        for layer in 0..layers {
            let first = places.start + layer * I::COUNTED_BITS;
            // SAFETY: both buffers are aligned, and have just been made long enough. No list starts
            // beyond the end of the slab, and the slicing has checked the room behind that.
            unsafe {
                // First the bytes, two placements at a time. What lies beyond a list is masked out below.
                for pair in 0..(places.end - first).min(I::COUNTED_BITS).div_ceil(2) {
                    let (words, to) = (words.add(first + 2 * pair), bytes.add(16 * pair));
                    enter!(isa, {
                        let mut square = [isa.words_splat(0); 16];
                        for (tag, vector) in square.iter_mut().enumerate() {
                            *vector =
                                isa.pieces_gather(|piece| words.add(slab.start(16 * piece + tag) as usize));
                        }
                        let square =
                            interleave(isa, interleave(isa, interleave(isa, interleave(isa, square))));
                        to.cast::<[I::Words; 16]>().write(square);
                    });
                }
                // Then the bits: eight vectors hold an 8×8 square of them for each tag.
                let present = present(isa, slab, first as u32);
                clear.add(NO_DIAGONAL * layers + layer).write(present);
                for byte in 0..diagonals.min(64).div_ceil(8) {
                    let mut square = [isa.words_splat(0); 8];
                    for (place, vector) in square[..I::COUNTED_BITS].iter_mut().enumerate() {
                        *vector = *bytes.add(8 * place + byte);
                    }
                    for (bit, on_it) in transpose_bits(isa, square).into_iter().enumerate() {
                        clear.add((8 * byte + bit) * layers + layer).write(isa.words_and_not(present, on_it));
                    }
                }
            }
        }
    }
}

/// The placements that there are in the layer which starts with number `first` of each list.
#[inline(always)]
fn present<I: Isa>(isa: I, slab: &Slab, first: u32) -> I::Words {
    let mut present: [u8; MAX_TAGS] = [0; MAX_TAGS];
    for (tag, present) in present[..I::BYTES].iter_mut().enumerate() {
        let left = slab.length(tag).saturating_sub(first);
        *present = ((1_u32 << left.min(I::COUNTED_BITS as u32)) - 1) as u8;
    }
    // SAFETY: the array is as long as the longest vector.
    unsafe { isa.words_read(present.as_ptr().cast()) }
}

/// Only the first `I::COUNTED_BITS` vectors are read, and only as many bits of each byte are right.
#[inline(always)]
fn transpose_bits<I: Isa>(isa: I, mut square: [I::Words; 8]) -> [I::Words; 8] {
    swap_bits::<I, 1>(isa, &mut square, 0x55);
    swap_bits::<I, 2>(isa, &mut square, 0x33);
    if I::COUNTED_BITS == 8 {
        swap_bits::<I, 4>(isa, &mut square, 0x0F);
    } else {
        for low in 0..4 {
            square[low + 4] = isa.words_shr(square[low], 4);
        }
    }
    square
}

/// Four rounds of this transpose a 16×16 square of bytes.
#[inline(always)]
fn interleave<I: Isa>(isa: I, square: [I::Words; 16]) -> [I::Words; 16] {
    let mut mixed = square;
    for row in 0..8 {
        [mixed[2 * row], mixed[2 * row + 1]] = isa.bytes_interleave(square[row], square[row + 8]);
    }
    mixed
}

/// Transposes the blocks of `SIZE` × `SIZE` bits within each block of twice that size. `low` is the bits
/// of a byte that lie in the first of two blocks.
#[inline(always)]
fn swap_bits<I: Isa, const SIZE: usize>(isa: I, square: &mut [I::Words; 8], low: u8) {
    let low = isa.words_splat(u64::from_ne_bytes([low; 8]));
    for row in 0..I::COUNTED_BITS {
        if row & SIZE == 0 {
            let (a, b) = (square[row], square[row + SIZE]);
            square[row] = isa.words_select(low, a, isa.words_shl(b, SIZE as u32));
            square[row + SIZE] = isa.words_select(low, isa.words_shr(a, SIZE as u32), b);
        }
    }
}
