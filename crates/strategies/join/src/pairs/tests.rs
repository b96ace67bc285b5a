//! The pair count against a double loop, on every path and around every boundary.

use queens_core::Context;
use queens_vector::{Isa, Kernel, Path, Portable};

use super::layout::Repacking;
use super::list::WIDE;
use super::split::divide;
use super::{List, Pairs};
use crate::buffer::Buffer;
use crate::signature::flipped;

#[derive(Clone)]
struct Case {
    lists: [Vec<u64>; 2],
    tied: [usize; 2],
}

impl Case {
    /// Lists over `width` bits of each field, with about one bit in `sparseness` set.
    fn random(random: &mut fastrand::Rng, lens: [usize; 2], width: u32, sparseness: u32) -> Self {
        let lists = lens.map(|len| {
            let bits = || (0..4).flat_map(|field| (0..width).map(move |bit| 1_u64 << (16 * field + bit)));
            (0..len).map(|_| bits().filter(|_| random.u32(..sparseness) == 0).sum()).collect()
        });
        let tied = lens.map(|len| [0, len, random.usize(..=len)][random.usize(..3)]);
        Self { lists, tied }
    }

    fn expected(&self) -> u64 {
        let mut weight = 0;
        for (i, &top) in self.lists[0].iter().enumerate() {
            for (j, &bottom) in self.lists[1].iter().enumerate() {
                if top & flipped::<64>(bottom) == 0 {
                    weight += if i < self.tied[0] || j < self.tied[1] { 1 } else { 2 };
                }
            }
        }
        weight
    }

    fn check(&self) {
        let expected = self.expected();
        for path in Path::available() {
            let lens = self.lists.each_ref().map(Vec::len);
            assert_eq!(path.run(self), expected, "{path:?}, lengths {lens:?}, tied {:?}", self.tied);
        }
    }
}

impl Kernel for &Case {
    type Output = u64;

    fn run<I: Isa>(self, isa: I) -> u64 {
        let mut pairs = Pairs::new();
        // Stale words lie past the end of a real list, so there are some here too.
        (0..9000).for_each(|word| pairs.stack.push(!word).unwrap());
        pairs.stack.set_len(0);
        let lists = [0, 1].map(|side| {
            let start = List::after(pairs.stack.len()).start;
            pairs.stack.reserve(start).unwrap();
            pairs.stack.set_len(start);
            self.lists[side].iter().for_each(|&signature| pairs.stack.push(signature).unwrap());
            List { start, len: self.lists[side].len(), tied: self.tied[side] }
        });
        let bits = self.lists.each_ref().map(|list| list.iter().fold(0, |bits, signature| bits | signature));
        pairs.weigh(isa, lists, bits, &Context::new()).unwrap()
    }
}

#[test]
fn lengths_around_each_vector_batch_and_block() {
    let mut random = fastrand::Rng::with_seed(1);
    let lens: Vec<usize> =
        [1, 4, 8, 16, 32, 64, 128, 256, 512, 1024].iter().flat_map(|&n| [n - 1, n, n + 1]).collect();
    for &top in &lens {
        for &bottom in &lens {
            let width = random.u32(5..=10);
            Case::random(&mut random, [top, bottom], width, 4).check();
        }
    }
}

#[test]
fn every_width_and_density() {
    let mut random = fastrand::Rng::with_seed(2);
    for width in 0..=14 {
        for sparseness in [1, 2, 6, 400] {
            let lens = [random.usize(600..1500), random.usize(600..1500)];
            Case::random(&mut random, lens, width, sparseness).check();
        }
    }
}

#[test]
fn lists_too_long_for_one_round_of_the_census() {
    let mut random = fastrand::Rng::with_seed(3);
    for width in [4, 9] {
        let mut case = Case::random(&mut random, [70_000, 600], width, 3);
        // A bit that every signature has takes its counters as high as they go.
        case.lists[0].iter_mut().for_each(|signature| *signature |= 1);
        case.check();
    }
}

#[test]
#[should_panic(expected = "out of range")]
fn a_list_whose_end_would_wrap_round_is_not_divided() {
    let mut list = List { start: 0, len: usize::MAX, tied: 0 };
    divide::<_, WIDE, true>(Portable, &mut Buffer::new(), (&mut list, 0), 0, &Repacking::new(0));
}
