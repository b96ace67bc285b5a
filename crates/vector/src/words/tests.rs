//! Every operation against its meaning in scalar code, on every path.

use super::{Bits, MAX_WORDS};
use crate::{Isa, Kernel, Path};

type Line = [u64; MAX_WORDS];

fn read<B: Bits>(isa: B, vector: B::Words) -> Vec<u64> {
    let mut words = vec![0; B::WORDS];
    isa.words_store(vector, &mut words);
    words
}

fn halves(words: &[u64]) -> Vec<u32> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    bytes.as_chunks().0.iter().map(|&half| u32::from_ne_bytes(half)).collect()
}

fn selected<T: Copy>(items: &[T], mask: u16) -> Vec<T> {
    (0..items.len()).filter(|i| mask >> i & 1 != 0).map(|i| items[i]).collect()
}

fn check_bits<B: Bits>(isa: B, [a, b, c]: [Line; 3], bits: u32) {
    let [x, y, z] = [a, b, c].map(|line| isa.words_load(&line));
    let check = |vector: B::Words, scalar: &dyn Fn(usize) -> u64| {
        assert_eq!(read(isa, vector), (0..B::WORDS).map(scalar).collect::<Vec<u64>>());
    };
    check(isa.words_splat(a[0]), &|_| a[0]);
    check(isa.halves_load(&halves(&a)), &|i| a[i]);
    check(isa.words_and(x, y), &|i| a[i] & b[i]);
    check(isa.words_and_not(x, y), &|i| a[i] & !b[i]);
    check(isa.words_or(x, y), &|i| a[i] | b[i]);
    check(isa.words_xor(x, y), &|i| a[i] ^ b[i]);
    check(isa.words_add(x, y), &|i| a[i].wrapping_add(b[i]));
    check(isa.words_shl(x, bits), &|i| a[i] << bits);
    check(isa.words_shr(x, bits), &|i| a[i] >> bits);
    check(isa.words_count_ones(x), &|i| a[i].count_ones().into());
    check(isa.words_select(x, y, z), &|i| a[i] & b[i] | !a[i] & c[i]);
    assert_eq!(isa.bytes_of(&(a[0] as u32)), [0, 8, 16, 24].map(|shift| (a[0] >> shift) as usize & 255));
    let mut sum = z;
    check(isa.words_carry_save(&mut sum, x, y), &|i| a[i] & b[i] | a[i] & c[i] | b[i] & c[i]);
    check(sum, &|i| a[i] ^ b[i] ^ c[i]);
    assert_eq!(isa.words_sum(x), a[..B::WORDS].iter().fold(0, |sum, &word| u64::wrapping_add(sum, word)));
}

struct Check([Line; 3], u32, u16);

impl Kernel for Check {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Self(lines, bits, mask) = self;
        check_bits(isa, lines, bits);
        check_bits(isa.line(), lines, bits);

        let (a, b) = (&lines[0][..I::WORDS], &lines[1][..I::WORDS]);
        let (x, y) = (isa.words_load(a), isa.words_load(b));
        assert_eq!(
            read(isa, isa.words_rotate(x, bits)),
            a.iter().map(|word| word.rotate_left(bits)).collect::<Vec<_>>()
        );
        let common: Vec<u64> = a.iter().zip(b).map(|(a, b)| a & b).collect();
        assert_eq!(
            isa.words_disjoint(x, y),
            (0..).zip(&common).map(|(i, &word)| u8::from(word == 0) << i).sum()
        );
        assert_eq!(
            isa.halves_disjoint(x, y),
            (0..).zip(halves(&common)).map(|(i, half)| u16::from(half == 0) << i).sum()
        );

        let (mut words, mut narrow) = (vec![0; I::WORDS], vec![0; 2 * I::WORDS]);
        let (word_mask, half_mask) = (mask & ((1 << I::WORDS) - 1), mask >> (16 - 2 * I::WORDS));
        // SAFETY: both have room for a vector.
        unsafe {
            let kept = isa.words_compress(x, word_mask as u8, words.as_mut_ptr());
            assert_eq!(words[..kept], selected(a, word_mask));
            let kept = isa.halves_compress(x, half_mask, narrow.as_mut_ptr());
            assert_eq!(narrow[..kept], selected(&halves(a), half_mask));
        }

        let low = isa.words_splat(0x00FF_00FF_00FF_00FF);
        let packed = halves(&read(isa, isa.halves_pack(isa.words_and(x, low), isa.words_and(y, low))));
        let fields = |word: &u64| u32::from_le_bytes([0, 16, 32, 48].map(|shift| (word >> shift) as u8));
        assert_eq!(packed, a.iter().chain(b).map(fields).collect::<Vec<u32>>());
    }
}

#[test]
fn every_operation_matches_scalar_code() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..2000 {
        let mut word = || match random.u32(..4) {
            0 => u64::MAX,
            1 => 1 << random.u32(..64),
            _ => random.u64(..),
        };
        let lines = [(); 3].map(|()| [(); MAX_WORDS].map(|()| word()));
        let mask = if round < 2 { [0, u16::MAX][round] } else { random.u16(..) };
        Path::available().for_each(|path| path.run(Check(lines, round as u32 % 64, mask)));
    }
}
