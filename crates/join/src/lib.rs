//! Counts N-queens solutions by joining half boards.

#![allow(unsafe_code, reason = "the vector kernels store and look up without bounds checks")]

mod buffer;
mod corner;
mod halves;
mod pairs;
mod part;
mod patterns;
mod plan;
mod quarter;
mod scratch;
mod signature;
mod units;

use queens_core::internal::count_plan;
use queens_core::{
    Capabilities, Constraint, Context, Error, Observer, Outcome, Plan, Problem, Solver, Task, Visitor, Worker,
};

use crate::plan::JoinPlan;

/// The largest board whose shared diagonals fit in a signature.
const MAX_SIZE: u32 = 28;

/// Below this size a count takes less time than starting a thread.
const THREADED_FROM: u32 = 13;

/// The strategy `join`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Join;

impl Solver for Join {
    fn name(&self) -> &str {
        "join"
    }

    fn description(&self) -> &str {
        "Counts the pairs of a top and a bottom half board that share no diagonal, hundreds at a time"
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
        Err(Error::Unsupported("join does not list solutions".to_owned()))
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
        let plan = JoinPlan::new(problem, None, context)?;
        let mut counter = plan.counter();
        for unit in 0..plan.units() {
            counter.count(unit, context)?;
        }
        observer.work(counter.probes());
        Ok(())
    }

    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        self.supports(Task::Count, problem)?;
        Ok(Box::new(JoinPlan::new(problem, scheme, context)?))
    }
}
