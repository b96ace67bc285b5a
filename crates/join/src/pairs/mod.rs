//! Stage 3: counting the pairs of a top and a bottom half that share no diagonal.

mod block;
mod census;
mod choice;
mod layout;
mod split;

use queens_core::{Context, Error};
use queens_vector::{Isa, MAX_WORDS};

use self::block::{Tables, block_size, tied};
use self::census::census;
use self::layout::{Repacking, is_indexable};
use self::split::{Pass, divide};
use crate::buffer::Buffer;
use crate::signature::{TIED, flipped};

/// A list of signatures on the stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl List {
    /// An empty list that leaves a spare vector after `end`.
    #[inline(always)]
    pub(crate) fn after(end: usize) -> Self {
        Self { start: (end + MAX_WORDS).next_multiple_of(MAX_WORDS), len: 0 }
    }
}

/// One thread's memory for counting pairs.
#[derive(Debug)]
pub(crate) struct Pairs {
    /// Every list in use, the newest on top.
    pub(crate) stack: Buffer,
    tables: Tables,
    /// How many signatures have been tested against a block.
    pub(crate) probes: u64,
}

impl Pairs {
    pub(crate) fn new() -> Self {
        Self { stack: Buffer::new(), tables: Tables::new(), probes: 0 }
    }

    /// The weight of the pairs that share no diagonal: 1 if either half is [`TIED`], otherwise 2.
    /// Both lists are used up.
    pub(crate) fn weigh<I: Isa>(
        &mut self,
        isa: I,
        a: List,
        b: List,
        context: &Context,
    ) -> Result<u64, Error> {
        self.descend(isa, a, b, !TIED, context)
    }

    /// `live` has the bits that `a` may use. `b` may use the same ones, flipped.
    fn descend<I: Isa>(
        &mut self,
        isa: I,
        mut a: List,
        mut b: List,
        mut live: u64,
        context: &Context,
    ) -> Result<u64, Error> {
        isa.enter(
            #[inline(always)]
            || {
                let mut weight: u64 = 0;
                while a.len > 0 && b.len > 0 {
                    context.check()?;
                    if a.len > b.len {
                        (a, b, live) = (b, a, flipped(live));
                    }
                    let words = self.stack.words();
                    if is_indexable(live) && choice::is_leaf(a.len, b.len, block_size::<I>()) {
                        if b.len <= block_size::<I>() {
                            (a, b, live) = (b, a, flipped(live));
                        }
                        self.probes += b.len as u64;
                        let (block, probes) = ((&words[a.start..], a.len), &words[b.start..][..b.len]);
                        // SAFETY: the last split packed both lists into `live`, and kept their order.
                        return Ok(weight + unsafe { self.tables.weigh(isa, block, probes, flipped(live)) });
                    }

                    let in_a = isa.enter(
                        #[inline(always)]
                        || census(isa, &words[a.start..], a.len),
                    );
                    let mut in_b = isa.enter(
                        #[inline(always)]
                        || census(isa, &words[b.start..], b.len),
                    );
                    let (low, high) = in_b.split_at_mut(32);
                    low.swap_with_slice(high);
                    let mut clashing: u64 = 0;
                    for bit in 0..64 {
                        clashing |= u64::from((in_a[bit] > 0) & (in_b[bit] > 0)) << bit;
                    }
                    if clashing == 0 {
                        let untied = |list: List| (list.len - tied(&words[list.start..][..list.len])) as u64;
                        return Ok(weight + a.len as u64 * b.len as u64 + untied(a) * untied(b));
                    }
                    let (mut bit, split_b) = isa.enter(
                        #[inline(always)]
                        || choice::choose((a.len, &in_a), (b.len, &in_b), block_size::<I>()),
                    );
                    if split_b {
                        (a, b, bit, clashing) = (b, a, flipped(bit), flipped(clashing));
                    }

                    let mut repacking = Repacking::new(clashing & !bit);
                    live = repacking.live;
                    let top = self.stack.len();
                    self.stack.reserve(a.len + b.len + 4 * MAX_WORDS)?;
                    let ones = isa.enter(
                        #[inline(always)]
                        || divide(isa, &mut self.stack, &mut a, Pass::MoveOnes, bit, &repacking),
                    );
                    repacking.flip();
                    let zeros = isa.enter(
                        #[inline(always)]
                        || divide(isa, &mut self.stack, &mut b, Pass::CopyZeros, flipped(bit), &repacking),
                    );
                    weight += self.descend(isa, ones, zeros, live, context)?;
                    self.stack.set_len(top);
                }
                Ok(weight)
            },
        )
    }
}
