//! A count as numbered units.

use std::time::Duration;

use fastrand::Rng;
use queens_core::internal::Clock;
use queens_core::{Context, Error, Plan, Problem, Worker};
use queens_vector::{Isa, Kernel, Path, enter};

use crate::board::Lattices;
use crate::memory::Memory;
use crate::products::{Multiplier, NO_CLOCK};
use crate::slab::MAX_TAGS;
use crate::symmetry::Kind;
use crate::units::{Block, Unit};

/// The second scheme turns the board and ranks backwards, so it counts another image of each product.
pub(crate) const SCHEMES: [&str; 2] = ["colour-rows-1", "colour-columns-1"];

/// A guess at a unit takes up to this many of its slabs, evenly spaced.
const GUESSED_SLABS: usize = 3;

#[derive(Debug)]
pub(crate) struct ColourPlan {
    scheme: &'static str,
    pub(crate) board: Lattices,
    pub(crate) blocks: Vec<Block>,
    pub(crate) path: Path,
    pub(crate) memory: Memory,
}

impl ColourPlan {
    pub(crate) fn new(problem: &Problem, scheme: Option<&str>, context: &Context) -> Result<Self, Error> {
        let wanted = scheme.unwrap_or(SCHEMES[0]);
        let Some(scheme) = SCHEMES.into_iter().find(|&scheme| scheme == wanted) else {
            return Err(Error::Unsupported(format!(
                "colour has no scheme `{wanted}`, only {}",
                SCHEMES.join(" and ")
            )));
        };
        let path = Path::select(context.simd())?;
        let kind = match problem.size() {
            n if n < 2 || !problem.is_free() => Kind::None,
            n if n % 2 == 0 => Kind::Even,
            _ => Kind::Odd,
        };
        let board = Lattices::new(problem, scheme != SCHEMES[0]);
        let blocks = Block::all(&board, kind);
        let memory = Memory::new(&board, &blocks, context)?;
        Ok(Self { scheme, board, blocks, path, memory })
    }

    /// Unit `number`, or `None` if it can have no solution.
    pub(crate) fn unit(&self, number: u64) -> Result<Option<Unit>, Error> {
        let mut rest = number;
        for block in &self.blocks {
            if rest < block.units() {
                return Ok(block.unit(&self.board, rest));
            }
            rest -= block.units();
        }
        Err(Error::Unsupported(format!("this plan of colour has no unit {number}")))
    }

    pub(crate) fn counter(&self) -> Counter<'_> {
        Counter { plan: self, multiplier: Multiplier::new(&self.board, self.memory.budget) }
    }
}

impl Plan for ColourPlan {
    fn scheme(&self) -> &str {
        self.scheme
    }

    fn units(&self) -> u64 {
        self.blocks.iter().map(Block::units).sum()
    }

    fn memory(&self, workers: usize) -> u64 {
        self.memory.per_worker.saturating_mul(workers as u64)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self.counter())
    }
}

pub(crate) struct Counter<'a> {
    plan: &'a ColourPlan,
    pub(crate) multiplier: Multiplier<'a>,
}

impl Worker for Counter<'_> {
    fn count(&mut self, unit: u64, context: &Context) -> Result<u128, Error> {
        let Some(unit) = &self.plan.unit(unit)? else { return Ok(0) };
        let multiplier = &mut self.multiplier;
        let (subtotal, _) = self.plan.path.run(CountUnit { unit, multiplier, clock: NO_CLOCK, context })?;
        Ok(subtotal)
    }

    fn guess(&mut self, number: u64, clock: Clock, context: &Context) -> Result<(u128, Duration), Error> {
        let Some(mut unit) = self.plan.unit(number)? else { return Ok((0, Duration::ZERO)) };
        let slabs = unit.tags.chunks(MAX_TAGS);
        let step = slabs.len().div_ceil(GUESSED_SLABS);
        unit.tags =
            slabs.skip(Rng::with_seed(number).usize(..step)).step_by(step).flatten().copied().collect();
        let (part, time_in_slabs) = self.plan.path.run(CountUnit {
            unit: &unit,
            multiplier: &mut self.multiplier,
            clock,
            context,
        })?;
        Ok((part * step as u128, time_in_slabs * (step as u32 - 1)))
    }
}

struct CountUnit<'a, 'b> {
    unit: &'a Unit,
    multiplier: &'a mut Multiplier<'b>,
    clock: Clock<'a>,
    context: &'a Context,
}

impl Kernel for CountUnit<'_, '_> {
    /// The subtotal, and the time in slabs.
    type Output = Result<(u128, Duration), Error>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let mut subtotal: u128 = 0;
        let time = self.multiplier.run(isa, self.unit, self.clock, self.context, |matrices| {
            subtotal += enter!(isa, matrices.solutions::<I>(self.unit.symmetry));
        })?;
        Ok((subtotal, time))
    }
}
