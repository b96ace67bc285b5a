//! 64-bit words in plain Rust. The compiler turns these short loops into whatever vectors every CPU
//! of the target has.

use std::array::from_fn;

use super::Words;
use crate::Portable;

type Vector = [u64; 4];

impl Words for Portable {
    type Words = Vector;
    const WORDS: usize = 4;

    #[inline(always)]
    fn words_splat(self, word: u64) -> Vector {
        [word; 4]
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: Vector, mask: u8, to: *mut u64) -> usize {
        let mut kept: usize = 0;
        for (index, word) in words.into_iter().enumerate() {
            // SAFETY: `kept` is at most `index`, and the caller vouches for a whole vector.
            unsafe { to.add(kept).write_unaligned(word) };
            kept += usize::from(mask >> index & 1);
        }
        kept
    }

    #[inline(always)]
    fn words_and(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn words_and_not(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & !b[i])
    }

    #[inline(always)]
    fn words_or(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn words_xor(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn words_add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn words_shl(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i] << bits)
    }

    #[inline(always)]
    fn words_shr(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i] >> bits)
    }

    #[inline(always)]
    fn words_rotate(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i].rotate_left(bits))
    }

    #[inline(always)]
    fn words_count_ones(self, a: Vector) -> Vector {
        from_fn(|i| a[i].count_ones().into())
    }

    #[inline(always)]
    fn words_disjoint(self, a: Vector, b: Vector) -> u8 {
        (0..4).fold(0, |mask, i| mask | u8::from(a[i] & b[i] == 0) << i)
    }
}
