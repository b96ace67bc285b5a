//! Counts N-queens solutions by colour.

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
pub fn audit(problem: &Problem, scheme: Option<&str>, units: u64, context: &Context) -> Result<Audit, Error> {
    Colour.supports(Task::Count, problem)?;
    audit::audit(&ColourPlan::new(problem, scheme, context)?, problem, units, context)
}
