//! One thread's memory, and the join of two lists of halves within it.

use queens_core::{Context, Error};
use queens_vector::Isa;

use crate::halves::Halves;
use crate::pairs::{List, Pairs};
use crate::quarter::QuarterBuilder;

#[derive(Debug)]
pub(crate) struct Scratch {
    pub(crate) builder: QuarterBuilder,
    pub(crate) pairs: Pairs,
    /// About the most halves that one list holds. A longer list is joined a slice at a time.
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
            self.pairs.stack.set_len(0);
            let a = self.push(isa, &mut rest_of_top, context)?;
            let b = self.push(isa, &mut rest_of_bottom, context)?;
            weight += u128::from(self.pairs.weigh(isa, a, b, context)?);
            if rest_of_bottom.is_finished() {
                (top, rest_of_bottom) = (rest_of_top, bottom.clone());
            }
        }
        Ok(weight)
    }

    fn push<I: Isa>(&mut self, isa: I, halves: &mut Halves, context: &Context) -> Result<List, Error> {
        let stack = &mut self.pairs.stack;
        let start = List::after(stack.len()).start;
        stack.reserve(start - stack.len())?;
        stack.set_len(start);
        isa.enter(
            #[inline(always)]
            || halves.append_to(isa, stack, self.slice, context),
        )?;
        Ok(List { start, len: stack.len() - start })
    }
}
