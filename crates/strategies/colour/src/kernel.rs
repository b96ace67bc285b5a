//! Plays a script against a slab: counts the pairs of a placement from each that share no diagonal.
//!
//! What the held pair spares stays in registers, and what the last pair spares is in a table. A probe is
//! then one load, one AND, one bit count and one addition.

use queens_core::{Context, Error};
use queens_vector::{Isa, enter};

use crate::aligned::Aligned;
use crate::counters::{Counts, FULL};
use crate::layer::Layers;
use crate::script::{Pair, Script, Step, Tails};
use crate::slab::{Mark, Slab};

/// The most layers that go through the tails together.
const MAX_LAYERS: usize = 6;

// A run has at most two endings for one counter, since its last two queens can only trade columns.
const _: () = assert!(2 * 8 * MAX_LAYERS <= FULL as usize, "one run must not wrap a byte");

/// The scratch space of the kernel.
#[derive(Debug)]
pub(crate) struct Player {
    /// The slab, and what each queen of the prefix leaves of it.
    pub(crate) slabs: Vec<Slab>,
    /// The bits of a byte that make it spill. Tests add to them, to narrow the counters.
    pub(crate) full: u8,
    /// How many times an ending has been tested against a layer.
    pub(crate) probes: u64,
    diagonals: usize,
    marks: Vec<Mark>,
    layers: Layers,
    /// For each last pair and layer, the placements that it spares.
    table: Aligned<u64>,
}

impl Player {
    pub(crate) fn new(n: u32) -> Self {
        Self {
            slabs: (0..=n / 2).map(|_| Slab::default()).collect(),
            full: FULL,
            probes: 0,
            diagonals: 2 * n as usize,
            marks: Vec::new(),
            layers: Layers::default(),
            table: Aligned::default(),
        }
    }

    /// Plays `script` against the first slab, and adds to `counts`.
    #[inline(always)]
    pub(crate) fn play<I: Isa>(
        &mut self,
        isa: I,
        script: &Script,
        counts: &mut Counts,
        context: &Context,
    ) -> Result<(), Error> {
        assert!(counts.counters() == script.counters() && counts.bytes.len() >= script.counters() * I::BYTES);
        let mut next: usize = 0;
        while let Some(step) = script.steps().get(next) {
            next += 1;
            match step {
                &Step::Place { queen, depth, end } => {
                    let (before, after) = self.slabs.split_at_mut(usize::from(depth) + 1);
                    enter!(isa, after[0].filter(isa, &before[usize::from(depth)], queen, &mut self.marks));
                    if after[0].is_empty() {
                        next = end as usize;
                    }
                }
                Step::Finish(tails) => {
                    context.check()?;
                    self.finish(isa, script, tails, counts);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn finish<I: Isa>(&mut self, isa: I, script: &Script, tails: &Tails, counts: &mut Counts) {
        let longest = self.slabs[script.prefix()].longest::<I>();
        self.slabs[script.prefix()].reserve(longest);
        let layers = longest.div_ceil(I::COUNTED_BITS);
        self.probes += (layers * tails.endings.len()) as u64;
        self.table.grow(tails.lasts.len() * MAX_LAYERS * I::WORDS);
        let mut done: usize = 0;
        for passes in (1..=layers.div_ceil(MAX_LAYERS)).rev() {
            let now = (layers - done).div_ceil(passes);
            let places = done * I::COUNTED_BITS..longest.min((done + now) * I::COUNTED_BITS);
            enter!(isa, self.layers.turn(isa, &self.slabs[script.prefix()], places, self.diagonals));
            match now {
                1 => enter!(isa, self.probe::<I, 1>(isa, script, tails, counts)),
                2 => enter!(isa, self.probe::<I, 2>(isa, script, tails, counts)),
                3 => enter!(isa, self.probe::<I, 3>(isa, script, tails, counts)),
                4 => enter!(isa, self.probe::<I, 4>(isa, script, tails, counts)),
                5 => enter!(isa, self.probe::<I, 5>(isa, script, tails, counts)),
                _ => enter!(isa, self.probe::<I, MAX_LAYERS>(isa, script, tails, counts)),
            }
            done += now;
        }
    }

    /// The inner loop, for the layers that have been turned.
    #[inline(always)]
    fn probe<I: Isa, const LAYERS: usize>(
        &mut self,
        isa: I,
        script: &Script,
        tails: &Tails,
        counts: &mut Counts,
    ) {
        let clear = self.layers.clear.as_ptr().cast::<[I::Words; LAYERS]>();
        let table = self.table.as_mut_ptr().cast::<[I::Words; LAYERS]>();
        let mut bytes = counts.bytes.as_mut_ptr().cast::<I::Words>();
        let full = isa.words_splat(u64::from_ne_bytes([self.full; 8]));
        // SAFETY: the three buffers are aligned. `finish` has made room for every diagonal and last pair,
        // and `play` has checked that there is room for every counter. A script keeps to those.
        unsafe {
            for (number, &last) in script.lasts(tails).iter().enumerate() {
                table.add(number).write(spared(isa, clear, last));
            }
            let mut endings = script.endings(tails);
            for run in script.runs(tails) {
                let held = spared(isa, clear, run.held);
                let (now, later) = endings.split_at(run.endings as usize);
                let mut seen = isa.words_splat(0);
                for ending in now {
                    let (last, counter) = (&*table.add(ending.last.into()), bytes.add(ending.counter.into()));
                    // No byte of this sum wraps, so none carries into the next.
                    let mut sum = *counter;
                    for layer in 0..LAYERS {
                        sum =
                            isa.words_add(sum, isa.bytes_count_ones(isa.words_and(held[layer], last[layer])));
                    }
                    *counter = sum;
                    seen = isa.words_or(seen, sum);
                }
                if isa.bytes_overlap(seen, full) {
                    enter!(isa, counts.spill(isa, now.iter().map(|ending| ending.counter.into()), full));
                    bytes = counts.bytes.as_mut_ptr().cast();
                }
                endings = later;
            }
        }
    }
}

/// The placements of each layer that a pair of queens spares.
///
/// # Safety
///
/// `clear` is valid for reading the entry of each of their diagonals.
#[inline(always)]
unsafe fn spared<I: Isa, const LAYERS: usize>(
    isa: I,
    clear: *const [I::Words; LAYERS],
    pair: Pair,
) -> [I::Words; LAYERS] {
    // SAFETY: passed on from the caller.
    let [a, b, c, d] = pair.map(|diagonal| unsafe { &*clear.add(diagonal.into()) });
    let mut spared = *a;
    for layer in 0..LAYERS {
        spared[layer] = isa.words_and(isa.words_and(a[layer], b[layer]), isa.words_and(c[layer], d[layer]));
    }
    spared
}
