//! Holds random entries of the kernel's matrices against a plain search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use queens_core::internal::count_plan;
use queens_core::{Context, Error, Failure, Plan, Problem, Worker};
use queens_vector::{Isa, Kernel};

use crate::board::{Lines, members};
use crate::matrices::Matrices;
use crate::plain;
use crate::plan::ColourPlan;
use crate::products::{Multiplier, NO_CLOCK};
use crate::side::{BLACK, WHITE};
use crate::slab::MAX_TAGS;
use crate::units::Unit;

/// The pairs of a leader and a follower whose entries are checked in one unit.
const PAIRS: usize = 4;

/// What an audit has checked. It found no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audit {
    /// The entries that were compared.
    pub entries: u64,
    /// The placements in those entries.
    pub placements: u128,
}

/// Takes one slab from each of this many random `units`, on the threads of `context`, whose seed picks them.
pub(crate) fn audit(
    plan: &ColourPlan,
    problem: &Problem,
    units: u64,
    context: &Context,
) -> Result<Audit, Error> {
    let sample = AuditPlan { plan, problem, units: units.min(plan.units()), entries: AtomicU64::new(0) };
    let placements = count_plan(&sample, context.threads(), context)?;
    Ok(Audit { entries: sample.entries.into_inner(), placements })
}

/// The audit as a plan. The subtotal of a unit is the number of placements that it has checked.
struct AuditPlan<'a> {
    plan: &'a ColourPlan,
    problem: &'a Problem,
    units: u64,
    entries: AtomicU64,
}

impl Plan for AuditPlan<'_> {
    fn scheme(&self) -> &str {
        self.plan.scheme()
    }

    fn units(&self) -> u64 {
        self.units
    }

    fn memory(&self, workers: usize) -> u64 {
        self.plan.memory(workers)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Auditor { sample: self, multiplier: self.plan.counter().multiplier })
    }
}

struct Auditor<'a> {
    sample: &'a AuditPlan<'a>,
    multiplier: Multiplier<'a>,
}

impl Worker for Auditor<'_> {
    fn count(&mut self, turn: u64, context: &Context) -> Result<u128, Error> {
        let Self { sample, multiplier } = self;
        let mut random = Rng::with_seed(Rng::with_seed(context.seed()).u64(..) ^ turn);
        // Each turn has its own run of units, so that together they reach every part of the count.
        let [first, end] = [turn, turn + 1].map(|turn| turn * sample.plan.units() / sample.units);
        let number = random.u64(first..end);
        let Some(mut unit) = sample.plan.unit(number)? else { return Ok(0) };
        unit.tags = random.choice(unit.tags.chunks(MAX_TAGS)).unwrap_or_default().to_vec();
        let entries = sample.plan.path.run(PickEntries { unit: &unit, multiplier, random, context })?;
        sample.entries.fetch_add(entries.len() as u64, Relaxed);
        entries.iter().map(|entry| sample.check(number, entry, context)).sum()
    }
}

impl AuditPlan<'_> {
    fn check(&self, unit: u64, entry: &MatrixEntry, context: &Context) -> Result<u128, Error> {
        let board = &self.plan.board;
        let mut lines = entry.white.map(|sets| {
            let white =
                |class: usize| members(sets[class]).map(move |line| board.classes[class].numbers[line]);
            let is_white = |number: &u32| white(0).chain(white(1)).any(|white| white == *number);
            (0..board.n).filter(|number| is_white(number) == (entry.colour == WHITE)).collect::<Vec<u32>>()
        });
        if board.turned {
            lines.reverse();
        }
        let ([rows, columns], kernel) = (lines, entry.placements);
        let plain =
            plain::placements(self.problem, u32::from(entry.colour == BLACK), &rows, &columns, context)?;
        if plain == kernel {
            return Ok(plain.into());
        }
        let colour = if entry.colour == WHITE { "white" } else { "black" };
        Err(Error::Failed(
            Failure::WrongAnswer,
            format!(
                "in unit {unit}, the kernel finds {kernel} placements on the {colour} squares of rows {rows:?} \
                 and columns {columns:?}, and a plain search finds {plain}"
            ),
        ))
    }
}

/// One number of a matrix.
struct MatrixEntry {
    colour: usize,
    /// The white rows and the white columns, by class.
    white: [[Lines; 2]; 2],
    placements: u64,
}

/// Runs the kernel as a count does, and picks entries.
struct PickEntries<'a, 'b> {
    unit: &'a Unit,
    multiplier: &'a mut Multiplier<'b>,
    random: Rng,
    context: &'a Context,
}

impl Kernel for PickEntries<'_, '_> {
    type Output = Result<Vec<MatrixEntry>, Error>;

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) -> Self::Output {
        let mut picked: Vec<[[MatrixEntry; 2]; 2]> = Vec::new();
        self.multiplier.run(isa, self.unit, NO_CLOCK, self.context, |matrices| {
            picked.push([WHITE, BLACK].map(|colour| pick::<I>(matrices, colour, &mut self.random)));
        })?;
        self.random.shuffle(&mut picked);
        Ok(picked.into_iter().take(PAIRS).flatten().flatten().collect())
    }
}

/// From a random cell, a random entry and the greatest. Many entries are 0, and only great ones spill.
fn pick<I: Isa>(matrices: &Matrices, colour: usize, random: &mut Rng) -> [MatrixEntry; 2] {
    let Matrices { rows, tags, cells, .. } = *matrices;
    let cell = random.usize(..cells.len());
    let numbers = matrices.numbers::<I>(colour, cell);
    let greatest = (0..tags.len()).max_by_key(|&tag| numbers[tag]).unwrap_or(0);
    [random.usize(..tags.len()), greatest].map(|tag| MatrixEntry {
        colour,
        white: [rows, [tags[tag], cells[cell]]],
        placements: numbers[tag],
    })
}
