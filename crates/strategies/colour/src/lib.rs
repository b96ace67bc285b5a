//! Counts N-queens solutions by colour, in far fewer steps than there are solutions.
//!
//! A diagonal keeps to one colour, so queens on white squares and queens on black squares can only meet
//! in a row or a column. Fix the rows and columns that the white queens use. Black has the others, and
//! every white placement goes with every black one:
//!
//! ```text
//! solutions = sum over rows and columns of  white(rows, columns) × black(other rows, other columns)
//! ```
//!
//! `board` cuts each colour into two *lattices*, one in the even columns and one in the odd ones. The
//! placements of a colour are the pairs of one from each lattice that share no diagonal. A *unit* of work
//! fixes a few sets of rows, and finds that number for every set of columns:
//!
//! 1. `lists`: every placement on the first lattice, for up to 64 sets of columns. These make a `slab`.
//! 2. `script`: a search of the second lattice, written down once and played against each slab.
//! 3. `kernel`: each queen of the search thins out the slab. With four to go, `layer` turns the rest into
//!    bit vectors, in which one AND tests up to 512 placements. `counters` adds up the hits.
//! 4. `products` does so for both colours, and `matrices` multiplies them.
//!
//! `symmetry` and `units` leave out seven products in eight. `audit` checks the kernel against `plain`.
//!
//! ```
//! use queens_colour::Colour;
//! use queens_core::{Context, Problem, Solver};
//!
//! assert_eq!(Colour.count(&Problem::new(12), &Context::new()), Ok(14_200));
//! ```

#![allow(unsafe_code, reason = "the vector kernels store and look up without bounds checks")]

mod aligned;
mod audit;
mod board;
mod counters;
mod kernel;
mod layer;
mod lists;
mod matrices;
mod memory;
mod plain;
mod plan;
mod products;
mod script;
mod side;
mod slab;
mod symmetry;
#[cfg(test)]
mod tests;
mod units;

use queens_core::internal::count_plan;
use queens_core::{
    Capabilities, Constraint, Context, Error, Observer, Outcome, Plan, Problem, Solver, Task, Visitor, Worker,
};

#[doc(hidden)]
pub use crate::audit::Audit;
use crate::plan::ColourPlan;

/// The largest board whose diagonals of one colour fit in a signature, with a line to spare in each class.
const MAX_SIZE: u32 = 30;

/// Below this size a count takes less time than starting a thread.
const THREADED_FROM: u32 = 13;

/// The strategy `colour`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Colour;

impl Solver for Colour {
    fn name(&self) -> &str {
        "colour"
    }

    fn description(&self) -> &str {
        "Multiplies the ways to fill white squares by the ways to fill black ones"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_tasks(&[Task::Count])
            .with_constraints(Constraint::ALL)
            .with_max_size(MAX_SIZE)
            .with_threads()
            .with_symmetry()
            .with_vectors()
            .with_work_unit("probes")
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("colour does not list solutions".to_owned()))
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        let plan = self.plan(problem, None, context)?;
        let threads = if problem.size() < THREADED_FROM { 1 } else { context.threads() };
        count_plan(&*plan, threads, context)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.supports(task, problem)?;
        let plan = ColourPlan::new(problem, None, context)?;
        let mut counter = plan.counter();
        for unit in 0..plan.units() {
            counter.count(unit, context)?;
        }
        observer.work(counter.multiplier.player.probes);
        Ok(())
    }

    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        self.supports(Task::Count, problem)?;
        Ok(Box::new(ColourPlan::new(problem, scheme, context)?))
    }
}

/// Runs the kernel on a part of this many random `units` of a count, and compares some of the numbers that
/// it would multiply with those of a plain search. A difference is a [`Failure::WrongAnswer`].
///
/// It uses the threads, the vector path and the seed of `context`.
///
/// [`Failure::WrongAnswer`]: queens_core::Failure::WrongAnswer
#[doc(hidden)]
pub fn audit(problem: &Problem, scheme: Option<&str>, units: u64, context: &Context) -> Result<Audit, Error> {
    Colour.supports(Task::Count, problem)?;
    audit::audit(&ColourPlan::new(problem, scheme, context)?, problem, units, context)
}
