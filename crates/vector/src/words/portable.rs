//! 64-bit words in plain Rust. The compiler turns these short loops into whatever vectors every CPU
//! of the target has.

use std::array::from_fn;
use std::mem::transmute;

use super::{Bits, Twice, Words};
use crate::Portable;

type Vector = [u64; 4];

impl Bits for Portable {
    type Words = Vector;
    const WORDS: usize = 4;

    #[inline(always)]
    fn words_splat(self, word: u64) -> Vector {
        [word; 4]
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
    fn words_count_ones(self, a: Vector) -> Vector {
        from_fn(|i| a[i].count_ones().into())
    }
}

impl Words for Portable {
    type Line = Twice<Self>;

    #[inline(always)]
    fn line(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(always)]
    unsafe fn words_compress(self, words: Vector, mask: u8, to: *mut u64) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { compress(words, mask.into(), to) }
    }

    #[inline(always)]
    fn words_rotate(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i].rotate_left(bits))
    }

    #[inline(always)]
    fn words_disjoint(self, a: Vector, b: Vector) -> u8 {
        (0..4).fold(0, |mask, i| mask | u8::from(a[i] & b[i] == 0) << i)
    }

    #[inline(always)]
    fn halves_disjoint(self, a: Vector, b: Vector) -> u16 {
        let common = halves_of(self.words_and(a, b));
        (0..8).fold(0, |mask, i| mask | u16::from(common[i] == 0) << i)
    }

    #[inline(always)]
    unsafe fn halves_compress(self, halves: Vector, mask: u16, to: *mut u32) -> usize {
        // SAFETY: passed on from the caller.
        unsafe { compress(halves_of(halves), mask, to) }
    }

    #[inline(always)]
    fn halves_pack(self, a: Vector, b: Vector) -> Vector {
        let halves: [u32; 8] = from_fn(|i| {
            let word = if i < 4 { a[i] } else { b[i - 4] };
            let pairs = word | word >> 8;
            (pairs & 0xFFFF | pairs >> 16 & 0xFFFF_0000) as u32
        });
        // SAFETY: both are 32 bytes, in which any bits are valid.
        unsafe { transmute::<[u32; 8], Vector>(halves) }
    }
}

#[inline(always)]
fn halves_of(words: Vector) -> [u32; 8] {
    // SAFETY: both are 32 bytes, in which any bits are valid.
    unsafe { transmute::<Vector, [u32; 8]>(words) }
}

/// # Safety
///
/// `to` is valid for writing `N` items.
#[inline(always)]
unsafe fn compress<T, const N: usize>(items: [T; N], mask: u16, to: *mut T) -> usize {
    let mut kept: usize = 0;
    for (index, item) in items.into_iter().enumerate() {
        // SAFETY: `kept` is at most `index`, which is below `N`.
        unsafe { to.add(kept).write_unaligned(item) };
        kept += usize::from(mask >> index & 1);
    }
    kept
}
