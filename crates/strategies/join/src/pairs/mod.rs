//! Stage 3: counting the pairs of a top and a bottom half that share no diagonal.
//!
//! Take one diagonal. The halves of one list that use it need to meet only the halves of the other
//! list that do not:
//!
//! ```text
//! pairs(A, B) = pairs(A with it, B without it) + pairs(A without it, B)
//! ```
//!
//! That skips about a fifth of the pairs, and the diagonal matters in neither term. Splitting goes on
//! until one list fits in a [block], and then the other list is probed against it.

mod adder;
mod block;
mod census;
mod choice;
mod layout;
mod list;
mod split;
#[cfg(test)]
mod tests;

use queens_core::{Context, Error};
use queens_vector::{Isa, MAX_WORDS, enter};

use self::block::{BLOCK, Tables};
use self::census::{Census, census};
use self::choice::{Choice, choose};
use self::layout::{Repacking, field_width};
pub(crate) use self::list::List;
use self::list::{NARROW, WIDE};
use self::split::{divide, narrow};
use crate::buffer::Buffer;
use crate::signature::flipped;

/// One thread's memory for counting pairs.
#[derive(Debug)]
pub(crate) struct Pairs {
    /// Every list in use, the newest on top.
    pub(crate) stack: Buffer,
    tables: Tables,
    /// How many signatures have been tested against a block.
    pub(crate) probes: u64,
}

/// A top list and a bottom list whose pairs are still to be counted.
#[derive(Clone, Copy, Debug)]
struct Subproblem<const BITS: usize> {
    lists: [List; 2],
    /// The bits that can still clash, in the numbering of the top list.
    live: u64,
    /// What is known of the lists so far.
    censuses: [Option<Census<BITS>>; 2],
}

impl<const BITS: usize> Subproblem<BITS> {
    #[inline(always)]
    fn new(lists: [List; 2], live: u64) -> Self {
        Self { lists, live, censuses: [None; 2] }
    }

    /// Whether it has to be split before anything else can be done with it.
    #[inline(always)]
    fn needs_split(&self) -> bool {
        let shorter = self.lists[0].len.min(self.lists[1].len);
        if BITS == WIDE { shorter > 0 && self.live.count_ones() > NARROW as u32 } else { shorter > BLOCK }
    }

    fn weight_of_all_pairs(&self) -> u64 {
        let [(top, top_untied), (bottom, bottom_untied)] =
            self.lists.map(|list| (list.len as u64, (list.len - list.tied) as u64));
        top * bottom + top_untied * bottom_untied
    }
}

impl Pairs {
    pub(crate) fn new() -> Self {
        Self { stack: Buffer::new(), tables: Tables::new(), probes: 0 }
    }

    /// The weight of the pairs that share no diagonal: 1 if either half is tied, and otherwise 2.
    /// `bits` says which bits each list may have. Both lists are used up.
    pub(crate) fn weigh<I: Isa>(
        &mut self,
        isa: I,
        lists: [List; 2],
        bits: [u64; 2],
        context: &Context,
    ) -> Result<u64, Error> {
        self.descend(isa, &mut Subproblem::<WIDE>::new(lists, bits[0] & flipped::<WIDE>(bits[1])), context)
    }

    fn descend<I: Isa, const BITS: usize>(
        &mut self,
        isa: I,
        subproblem: &mut Subproblem<BITS>,
        context: &Context,
    ) -> Result<u64, Error> {
        enter!(isa, {
            let mut weight: u64 = 0;
            while subproblem.needs_split() {
                context.check()?;
                let top = self.stack.len();
                let mut ones = Subproblem::new(subproblem.lists, subproblem.live);
                if !self.split(isa, subproblem, &mut ones)? {
                    return Ok(weight + subproblem.weight_of_all_pairs());
                }
                weight += self.descend(isa, &mut ones, context)?;
                self.stack.set_len(top);
            }
            if subproblem.lists.iter().any(|list| list.len == 0) {
                Ok(weight)
            } else if BITS == WIDE {
                let mut narrowed = self.narrow(isa, subproblem.lists, subproblem.live);
                Ok(weight + self.descend(isa, &mut narrowed, context)?)
            } else {
                Ok(weight + self.probe(isa, subproblem.lists, subproblem.live))
            }
        })
    }

    /// Takes the halves that use one diagonal out of one list of `subproblem`, and makes `ones` their subproblem.
    /// Returns false, and does nothing, if no pair clashes at all.
    #[inline(always)]
    fn split<I: Isa, const BITS: usize>(
        &mut self,
        isa: I,
        subproblem: &mut Subproblem<BITS>,
        ones: &mut Subproblem<BITS>,
    ) -> Result<bool, Error> {
        let Subproblem { lists, live, censuses: [top, bottom] } = subproblem;
        let stack = &mut self.stack;
        let count = |stack: &Buffer, list: &List, side: usize| -> Census<BITS> {
            enter!(isa, census::<I, BITS>(isa, stack.words(), (list, side)))
        };
        let counts = [
            top.get_or_insert_with(|| count(stack, &lists[0], 0)),
            bottom.get_or_insert_with(|| count(stack, &lists[1], 1)),
        ];
        let lens = lists.map(|list| list.len);
        let Some(Choice { side, bit, clashing }) = enter!(isa, choose(lens, [counts[0], counts[1]], *live))
        else {
            return Ok(false);
        };

        let repacking = Repacking::<BITS>::new(clashing & !(1 << bit));
        *live = repacking.live;
        stack.reserve(lists[0].words::<BITS>() + lists[1].words::<BITS>() + 6 * MAX_WORDS)?;
        ones.live = *live;
        let other = 1 - side;
        ones.lists[side] =
            enter!(isa, divide::<I, BITS, true>(isa, stack, (&mut lists[side], side), bit, &repacking));
        ones.lists[other] =
            enter!(isa, divide::<I, BITS, false>(isa, stack, (&mut lists[other], other), bit, &repacking));

        // What is left of the subproblem needs no new census: one list is whole, and the other lost `ones`.
        if subproblem.needs_split()
            && let [Some(top), Some(bottom)] = &mut subproblem.censuses
        {
            for (from, to) in repacking.moves() {
                (top[to], bottom[to]) = (top[from], bottom[from]);
            }
            let lost = ones.censuses[side].insert(count(stack, &ones.lists[side], side));
            for (left, lost) in [top, bottom][side].iter_mut().zip(lost) {
                *left -= *lost;
            }
        }
        Ok(true)
    }

    /// Halves the memory of both lists, which doubles the speed of every later pass over them.
    #[inline(always)]
    fn narrow<I: Isa>(&mut self, isa: I, lists: [List; 2], live: u64) -> Subproblem<NARROW> {
        let repacking = Repacking::<WIDE>::new(live);
        for (side, list) in lists.iter().enumerate() {
            enter!(isa, narrow(isa, &mut self.stack, (list, side), &repacking));
        }
        let fields =
            (0..4).map(|field| ((1 << field_width::<WIDE>(repacking.live, field)) - 1) << (8 * field));
        Subproblem::new(lists, fields.sum())
    }

    /// Makes a block of the longer list if it fits, and otherwise of the shorter one.
    #[inline(always)]
    fn probe<I: Isa>(&mut self, isa: I, [top, bottom]: [List; 2], live: u64) -> u64 {
        let fits = |list: List| list.len <= BLOCK;
        let (block, probes, live) = if fits(bottom) && (bottom.len > top.len || !fits(top)) {
            (bottom, top, live)
        } else {
            (top, bottom, flipped::<NARROW>(live))
        };
        self.probes += probes.len as u64;
        self.tables.weigh(isa, self.stack.words(), block, probes, live)
    }
}
