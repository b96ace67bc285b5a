//! Vectors of words, seen as bytes in the order in which they lie in memory.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
mod portable;
#[cfg(test)]
mod tests;

use crate::Bits;

/// Operations on the bytes of a vector. A *piece* is 16 bytes, or two words.
pub trait Bytes: Bits {
    /// The number of bytes in a vector.
    const BYTES: usize = 8 * Self::WORDS;

    /// How many of a byte's low bits [`bytes_count_ones`](Self::bytes_count_ones) counts: 4 or 8.
    const COUNTED_BITS: usize;

    /// The number of set bits in each byte, of which only the low [`COUNTED_BITS`](Self::COUNTED_BITS)
    /// may be set.
    fn bytes_count_ones(self, a: Self::Words) -> Self::Words;

    /// Whether `a` and `b` have any bit in common.
    fn bytes_overlap(self, a: Self::Words, b: Self::Words) -> bool;

    /// Within each piece, bytes of `a` and `b` by turns: from their first words, and from their second.
    fn bytes_interleave(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// The vector whose piece number `i` is read from `from(i)`.
    ///
    /// # Safety
    ///
    /// `from(i)` is valid for reading two words, for each `i` below `WORDS / 2`.
    unsafe fn pieces_gather(self, from: impl Fn(usize) -> *const u64) -> Self::Words;
}
