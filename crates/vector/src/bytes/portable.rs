//! Bytes in plain Rust.

use std::array::from_fn;
use std::mem::transmute;

use super::Bytes;
use crate::Portable;

type Vector = [u64; 4];

impl Bytes for Portable {
    const COUNTED_BITS: usize = 8;

    #[inline(always)]
    fn bytes_count_ones(self, a: Vector) -> Vector {
        let a = bytes_of(a);
        vector_of(from_fn(|i| a[i].count_ones() as u8))
    }

    #[inline(always)]
    fn bytes_overlap(self, a: Vector, b: Vector) -> bool {
        (0..4).fold(0, |common, i| common | a[i] & b[i]) != 0
    }

    #[inline(always)]
    fn bytes_interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        let both = [bytes_of(a), bytes_of(b)];
        from_fn(|word| vector_of(from_fn(|i| both[i % 2][i / 16 * 16 + 8 * word + i % 16 / 2])))
    }

    #[inline(always)]
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> Vector {
        // SAFETY: the caller vouches for the memory.
        from_fn(|i| unsafe { from(i / 2).add(i % 2).read_unaligned() })
    }
}

#[inline(always)]
fn bytes_of(words: Vector) -> [u8; 32] {
    // SAFETY: both are 32 bytes, in which any bits are valid.
    unsafe { transmute::<Vector, [u8; 32]>(words) }
}

#[inline(always)]
fn vector_of(bytes: [u8; 32]) -> Vector {
    // SAFETY: both are 32 bytes, in which any bits are valid.
    unsafe { transmute::<[u8; 32], Vector>(bytes) }
}
