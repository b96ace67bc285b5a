//! Two vectors side by side, as one of twice the width.

use super::Bits;

/// The instruction set `B`, with every operation done on a pair of its vectors.
#[derive(Clone, Copy, Debug)]
pub struct Twice<B>(pub(super) B);

macro_rules! on_both {
    ($($name:ident($($vector:ident),+ $(; $bits:ident)?);)+) => {$(
        #[inline(always)]
        fn $name(self, $($vector: Self::Words),+ $(, $bits: u32)?) -> Self::Words {
            [self.0.$name($($vector[0]),+ $(, $bits)?), self.0.$name($($vector[1]),+ $(, $bits)?)]
        }
    )+};
}

impl<B: Bits> Bits for Twice<B> {
    type Words = [B::Words; 2];
    const WORDS: usize = 2 * B::WORDS;

    #[inline(always)]
    fn words_splat(self, word: u64) -> Self::Words {
        [self.0.words_splat(word); 2]
    }

    /// With twice the instructions for each vector, it pays to load each byte and not to shift for it.
    #[inline(always)]
    fn bytes_of(self, half: &u32) -> [usize; 4] {
        // SAFETY: a half word is four bytes, and any bits make a valid one.
        let bytes: &[u8; 4] = unsafe { &*std::ptr::from_ref(half).cast() };
        std::array::from_fn(|i| bytes[if cfg!(target_endian = "little") { i } else { 3 - i }].into())
    }

    on_both! {
        words_and(a, b);
        words_and_not(a, b);
        words_or(a, b);
        words_xor(a, b);
        words_add(a, b);
        words_shl(a; bits);
        words_shr(a; bits);
        words_count_ones(a);
        words_select(mask, a, b);
    }

    #[inline(always)]
    fn words_carry_save(self, [low, high]: &mut Self::Words, a: Self::Words, b: Self::Words) -> Self::Words {
        [self.0.words_carry_save(low, a[0], b[0]), self.0.words_carry_save(high, a[1], b[1])]
    }
}
