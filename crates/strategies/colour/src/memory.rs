//! How much memory a count takes, and how to make do with less.

use queens_core::{Context, Error};

use crate::board::Lattices;
use crate::lists::KEPT_ROWS;
use crate::slab::MAX_TAGS;
use crate::units::Block;

/// The largest budget. Beyond it a count gains next to nothing.
const MOST: Budget = Budget { script: 320 << 20, slab: 1 << 21 };

/// A memory limit may halve a budget this many times. Each makes the kernel repeat more of its work.
const HALVINGS: u32 = 4;

/// An ending in each script, and its share of the rest.
const SCRIPT_BYTES_PER_PLACEMENT: usize = 16;

/// A signature, the copies that the queens of a prefix leave of it, and room to grow.
const SLAB_BYTES_PER_PLACEMENT: usize = 48;

/// The layers, the table of last pairs and a thread's call stack.
const BYTES_PER_WORKER: usize = 2 << 20;

/// The limits on the two things that grow quickly with the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The bytes of both scripts. The cells of larger ones are taken in bands.
    pub(crate) script: usize,
    /// The placements in a slab. The tags of a larger one are taken a few at a time.
    pub(crate) slab: usize,
}

/// A budget, and an upper estimate of the bytes that one thread holds under it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub(crate) budget: Budget,
    pub(crate) per_worker: u64,
}

impl Memory {
    /// The fastest choice for these `blocks` that fits the memory limit of `context`.
    pub(crate) fn new(board: &Lattices, blocks: &[Block], context: &Context) -> Result<Self, Error> {
        let needs = blocks.iter().map(|block| Needs::of(board, block)).fold(Needs::default(), Needs::max);
        let limit = context.memory_limit().unwrap_or(u64::MAX);
        let fits_all = |memory: &Self| memory.per_worker.saturating_mul(context.threads() as u64) <= limit;
        let memory = (0..HALVINGS).map(|times| needs.halved(times)).find(fits_all);
        let memory = memory.unwrap_or_else(|| needs.halved(HALVINGS));
        if memory.per_worker > limit {
            let (needed, n) = (memory.per_worker.div_ceil(1_000_000), board.n);
            return Err(Error::Unsupported(format!(
                "colour needs about {needed} MB for n = {n}; raise the memory limit"
            )));
        }
        Ok(memory)
    }
}

/// What the largest units would take with no budget.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// The placements in one list. No budget cuts a list.
    list: usize,
    /// The placements in a script.
    script: usize,
    /// The placements in a slab.
    slab: usize,
    /// The bytes of the counters and of the kept placements.
    rest: usize,
}

impl Needs {
    fn of(board: &Lattices, Block { shape, whole, .. }: &Block) -> Self {
        let lines = board.classes[0].len().max(board.classes[1].len());
        let white = whole.leaders[0].count_ones();
        let queens = white.max(whole.followers[0].count_ones()).max(board.classes[0].len() - white);
        let list = placements(lines, queens);
        let (leaders, followers) =
            (shape.leaders.min(whole.leaders.len()), shape.followers.min(whole.followers.len()));
        let counters = leaders * (followers + 1) * whole.cells.len();
        // A counter takes eight times the room once it has spilled, which is rare on smaller boards.
        let counter = MAX_TAGS * 3 / 2 + ((2 * 8 * MAX_TAGS) >> (2 * 26_u32.saturating_sub(board.n)).min(16));
        let kept = queens.min(KEPT_ROWS as u32);
        let sets = (0..kept).fold(1, |sets, taken| sets * (lines - taken) / (taken + 1)) as usize;
        Self {
            list,
            script: leaders.max(followers) * whole.cells.len() * list,
            slab: whole.tags.len().min(MAX_TAGS) * list,
            rest: counters * counter
                + (leaders + followers) * (12 * sets * placements(lines, kept) + (8 << lines)),
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            list: self.list.max(other.list),
            script: self.script.max(other.script),
            slab: self.slab.max(other.slab),
            rest: self.rest.max(other.rest),
        }
    }

    fn halved(self, times: u32) -> Memory {
        let script = self.script.saturating_mul(SCRIPT_BYTES_PER_PLACEMENT).min(MOST.script) >> times;
        let budget = Budget { script, slab: self.slab.min(MOST.slab) >> times };
        // The last unit's scripts hold their room until the next are written.
        let scripts = 2 * (budget.script + self.list * SCRIPT_BYTES_PER_PLACEMENT);
        let slabs = (budget.slab + self.list) * SLAB_BYTES_PER_PLACEMENT;
        Memory { budget, per_worker: (scripts + slabs + self.rest + BYTES_PER_WORKER) as u64 }
    }
}

/// About twice the mean length of a list of this many `queens`, on a lattice of this many `lines`. Two
/// queens share a diagonal about 4 times in 3 × `lines`, and attacks are a little worse than independent.
fn placements(lines: u32, queens: u32) -> usize {
    let spares = 1.0 - 1.5 / f64::from(lines.max(2));
    (0..queens)
        .map(|placed| f64::from(placed + 1) * spares.powi(placed as i32))
        .product::<f64>()
        .mul_add(2.0, 1.0) as usize
}
