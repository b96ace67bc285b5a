//! One thread's memory, and the join of two lists of halves within it.

use queens_core::{Context, Error};
use queens_vector::{Isa, enter};

use crate::halves::Halves;
use crate::pairs::Pairs;
use crate::quarter::QuarterBuilder;

#[derive(Debug)]
pub(crate) struct Scratch {
    pub(crate) builder: QuarterBuilder,
    pub(crate) pairs: Pairs,
    /// See [`Budget::slice`](crate::memory::Budget::slice).
    slice: usize,
}

impl Scratch {
    pub(crate) fn new(n: u32, slice: usize) -> Self {
        Self { builder: QuarterBuilder::new(n.div_ceil(2)), pairs: Pairs::new(), slice }
    }

    /// The [weight](Pairs::weigh) of all the pairs of a top and a bottom half.
    pub(crate) fn weigh<I: Isa>(
        &mut self,
        isa: I,
        mut top: Halves,
        bottom: Halves,
        context: &Context,
    ) -> Result<u128, Error> {
        let mut weight: u128 = 0;
        let mut rest_of_bottom = bottom.clone();
        while !top.is_finished() {
            // Counting uses the lists up, so a slice of the top is built again for each of the bottom.
            let mut rest_of_top = top.clone();
            let stack = &mut self.pairs.stack;
            stack.set_len(0);
            let mut build = |halves: &mut Halves| enter!(isa, halves.build(isa, stack, self.slice, context));
            let lists = [build(&mut rest_of_top)?, build(&mut rest_of_bottom)?];
            weight += u128::from(self.pairs.weigh(isa, lists, [top.bits(), bottom.bits()], context)?);
            if rest_of_bottom.is_finished() {
                (top, rest_of_bottom) = (rest_of_top, bottom.clone());
            }
        }
        Ok(weight)
    }
}

#[cfg(test)]
mod tests {
    use queens_vector::Portable;

    use super::*;
    use crate::part::Part;

    #[test]
    fn slices_shorter_than_a_group_lose_no_pair() {
        for (n, expected) in [(9, 352), (10, 724)] {
            for slice in [1, 3, 20] {
                let (mut scratch, context) = (Scratch::new(n, slice), Context::new());
                let mut total = 0;
                for part in Part::of_free_board(n) {
                    for unit in 0..part.units() {
                        total += part.count(Portable, unit, &mut scratch, &context).unwrap();
                    }
                }
                assert_eq!(total, expected, "n = {n} in slices of {slice}");
            }
        }
    }
}
