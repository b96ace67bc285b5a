//! Every operation against its meaning in scalar code, on every path.

use crate::{Isa, Kernel, MAX_WORDS, Path};

struct Check([[u64; MAX_WORDS]; 2]);

impl Kernel for Check {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let bytes = |vector: I::Words| -> Vec<u8> {
            let mut words = vec![0; I::WORDS];
            isa.words_store(vector, &mut words);
            words.iter().flat_map(|word| word.to_ne_bytes()).collect()
        };
        let check = |vector: I::Words, scalar: &dyn Fn(usize) -> u8| {
            assert_eq!(bytes(vector), (0..I::BYTES).map(scalar).collect::<Vec<u8>>());
        };
        let [x, y] = self.0.map(|line| isa.words_load(&line));
        let (a, b) = (bytes(x), bytes(y));
        let counted = u8::MAX >> (8 - I::COUNTED_BITS);
        let low = isa.words_and(x, isa.words_splat(u64::from_ne_bytes([counted; 8])));
        check(isa.bytes_count_ones(low), &|i| (a[i] & counted).count_ones() as u8);
        let mut lone = [0; MAX_WORDS];
        lone[usize::from(b[0]) % I::WORDS] = 1 << (b[1] % 64);
        let lone = isa.words_load(&lone);
        assert_eq!(isa.bytes_overlap(x, lone), a.iter().zip(bytes(lone)).any(|(a, b)| a & b != 0));
        for (word, mixed) in isa.bytes_interleave(x, y).into_iter().enumerate() {
            check(mixed, &|i| [&a, &b][i % 2][i / 16 * 16 + 8 * word + i % 16 / 2]);
        }
        let starts = [5, 0, 6, 3];
        // SAFETY: two words follow each start.
        let gathered = unsafe { isa.pieces_gather(|piece| self.0[0][starts[piece]..].as_ptr()) };
        check(gathered, &|i| self.0[0][starts[i / 16] + i % 16 / 8].to_ne_bytes()[i % 8]);
    }
}

#[test]
fn every_operation_matches_scalar_code() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let lines = [(); 2].map(|()| [(); MAX_WORDS].map(|()| random.u64(..)));
        Path::available().for_each(|path| path.run(Check(lines)));
    }
}
