//! Vectors of 64-bit words.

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
mod twice;

pub use twice::Twice;

/// The most words that a vector has on any path.
pub const MAX_WORDS: usize = 8;

mod sealed {
    /// Keeps [`Bits`](super::Bits) to this crate. In every implementation, a vector is exactly `WORDS`
    /// words with no padding, and any bits make a valid one.
    pub trait Sealed {}

    impl Sealed for crate::Portable {}
    #[cfg(target_arch = "x86_64")]
    impl Sealed for crate::Avx2 {}
    #[cfg(target_arch = "x86_64")]
    impl Sealed for crate::Avx512 {}
    #[cfg(target_arch = "aarch64")]
    impl Sealed for crate::Neon {}
    impl<B: Sealed> Sealed for super::Twice<B> {}
}

/// Bitwise operations on vectors of 64-bit words. Unless it says otherwise, each works word by word.
///
/// The `halves_` operations see the same vector as twice as many 32-bit numbers, in the order in which
/// they lie in memory.
///
/// The safe loads and stores trust [`WORDS`](Self::WORDS), so this trait is sealed, and with it
/// [`Words`] and [`Isa`](crate::Isa). This one, complete but for the seal, would load past a slice's end:
///
/// ```compile_fail,E0277
/// #[derive(Clone, Copy)]
/// struct TooWide;
///
/// impl queens_vector::Bits for TooWide {
///     type Words = u128;
///     const WORDS: usize = 1;
/// #   fn words_splat(self, _: u64) -> u128 { 0 }
/// #   fn words_and(self, _: u128, _: u128) -> u128 { 0 }
/// #   fn words_and_not(self, _: u128, _: u128) -> u128 { 0 }
/// #   fn words_or(self, _: u128, _: u128) -> u128 { 0 }
/// #   fn words_xor(self, _: u128, _: u128) -> u128 { 0 }
/// #   fn words_add(self, _: u128, _: u128) -> u128 { 0 }
/// #   fn words_shl(self, _: u128, _: u32) -> u128 { 0 }
/// #   fn words_shr(self, _: u128, _: u32) -> u128 { 0 }
/// #   fn words_count_ones(self, _: u128) -> u128 { 0 }
///     // The operations are left out here.
/// }
/// ```
pub trait Bits: Copy + sealed::Sealed {
    /// A vector of [`WORDS`](Self::WORDS) words.
    type Words: Copy;

    /// The number of words in a vector.
    const WORDS: usize;

    /// `word` in every position.
    fn words_splat(self, word: u64) -> Self::Words;

    /// Reads a vector.
    ///
    /// # Safety
    ///
    /// `from` is valid for reading [`WORDS`](Self::WORDS) words. It need not be aligned.
    #[inline(always)]
    unsafe fn words_read(self, from: *const u64) -> Self::Words {
        // SAFETY: the caller vouches for the memory, and `Sealed` for the vector's size and validity.
        unsafe { from.cast::<Self::Words>().read_unaligned() }
    }

    /// Writes a vector.
    ///
    /// # Safety
    ///
    /// `to` is valid for writing [`WORDS`](Self::WORDS) words. It need not be aligned.
    #[inline(always)]
    unsafe fn words_write(self, words: Self::Words, to: *mut u64) {
        // SAFETY: the caller vouches for the memory, and `Sealed` for the vector's size.
        unsafe { to.cast::<Self::Words>().write_unaligned(words) }
    }

    /// The vector at the start of `from`.
    #[inline(always)]
    fn words_load(self, from: &[u64]) -> Self::Words {
        // SAFETY: the slicing checks the length.
        unsafe { self.words_read(from[..Self::WORDS].as_ptr()) }
    }

    /// Writes a vector at the start of `to`.
    #[inline(always)]
    fn words_store(self, words: Self::Words, to: &mut [u64]) {
        // SAFETY: the slicing checks the length.
        unsafe { self.words_write(words, to[..Self::WORDS].as_mut_ptr()) }
    }

    fn words_and(self, a: Self::Words, b: Self::Words) -> Self::Words;

    /// `a & !b`.
    fn words_and_not(self, a: Self::Words, b: Self::Words) -> Self::Words;

    fn words_or(self, a: Self::Words, b: Self::Words) -> Self::Words;

    fn words_xor(self, a: Self::Words, b: Self::Words) -> Self::Words;

    /// `a + b`, wrapping.
    fn words_add(self, a: Self::Words, b: Self::Words) -> Self::Words;

    /// `a << bits`, for `bits` below 64.
    fn words_shl(self, a: Self::Words, bits: u32) -> Self::Words;

    /// `a >> bits`, for `bits` below 64.
    fn words_shr(self, a: Self::Words, bits: u32) -> Self::Words;

    /// The number of set bits.
    fn words_count_ones(self, a: Self::Words) -> Self::Words;

    /// The vector at the start of `from`.
    #[inline(always)]
    fn halves_load(self, from: &[u32]) -> Self::Words {
        // SAFETY: the slicing checks the length.
        unsafe { self.words_read(from[..2 * Self::WORDS].as_ptr().cast()) }
    }

    /// The bits of `a` where `mask` is set, and those of `b` elsewhere.
    #[inline(always)]
    fn words_select(self, mask: Self::Words, a: Self::Words, b: Self::Words) -> Self::Words {
        self.words_or(self.words_and(a, mask), self.words_and_not(b, mask))
    }

    /// A carry-save adder: adds `a` and `b` to `sum` in every bit position, and returns the carries.
    #[inline(always)]
    fn words_carry_save(self, sum: &mut Self::Words, a: Self::Words, b: Self::Words) -> Self::Words {
        let odd = self.words_xor(a, b);
        let carries = self.words_or(self.words_and(a, b), self.words_and(odd, *sum));
        *sum = self.words_xor(odd, *sum);
        carries
    }

    /// The bytes of `half`, lowest first, for use as indexes of vectors to load.
    #[inline(always)]
    fn bytes_of(self, half: &u32) -> [usize; 4] {
        half.to_le_bytes().map(usize::from)
    }

    /// The wrapping sum of all the words.
    #[inline(always)]
    fn words_sum(self, a: Self::Words) -> u64 {
        let mut words = [0; MAX_WORDS];
        self.words_store(a, &mut words);
        words.into_iter().fold(0, u64::wrapping_add)
    }
}

/// Operations that pick out words or half words. A mask has bit `i` set for number `i`.
pub trait Words: Bits {
    /// The same instructions on vectors of [`MAX_WORDS`] words, which fill a cache line.
    type Line: Bits;

    fn line(self) -> Self::Line;

    /// Writes the words that `mask` selects next to each other, and returns how many there are.
    /// The rest of a vector's length may be overwritten with anything.
    ///
    /// # Safety
    ///
    /// As for [`words_write`](Bits::words_write).
    unsafe fn words_compress(self, words: Self::Words, mask: u8, to: *mut u64) -> usize;

    /// `a` rotated left, for `bits` below 64.
    fn words_rotate(self, a: Self::Words, bits: u32) -> Self::Words;

    /// The mask of the words in which `a` and `b` have no bit in common.
    fn words_disjoint(self, a: Self::Words, b: Self::Words) -> u8;

    /// Like [`words_disjoint`](Self::words_disjoint), for half words.
    fn halves_disjoint(self, a: Self::Words, b: Self::Words) -> u16;

    /// Like [`words_compress`](Self::words_compress), for half words.
    ///
    /// # Safety
    ///
    /// `to` is valid for writing a whole vector.
    unsafe fn halves_compress(self, halves: Self::Words, mask: u16, to: *mut u32) -> usize;

    /// A half word for each word of `a` and then of `b`, whose four bytes are that word's four 16-bit
    /// fields. Each field is below 256.
    fn halves_pack(self, a: Self::Words, b: Self::Words) -> Self::Words;
}
