//! Counts N-queens solutions by joining half boards, without ever visiting a solution.
//!
//! Fix the set of columns that the top half of the board uses. The bottom half then uses the others,
//! and a top half and a bottom half make a solution exactly when they share no diagonal. So build both
//! lists, and count the compatible pairs hundreds at a time.
//!
//! On a 4×4 board, let the top half use columns 1 and 3. Six diagonals reach both halves: three that
//! fall, where column − row is −1, 0 or 1, and three that rise, where column + row − 3 is.
//!
//! ```text
//!   top halves    falling  rising       bottom halves  falling  rising
//!   . Q . .                             Q . . .
//!   . . . Q        0 0 1   0 0 1        . . Q .         1 0 0   1 0 0
//!
//!   . . . Q                             . . Q .
//!   . Q . .        0 1 0   1 1 0        Q . . .         0 1 0   0 1 1
//! ```
//!
//! Only the first top half and the first bottom half have no bit in common, so these columns have one
//! solution.
//!
//! Each set of columns is a *unit* of work, which goes through four stages:
//!
//! 1. `quarter`: every placement in each corner's share of the columns, grouped by the rows it uses.
//! 2. `halves`: a left and a right quarter on complementary rows, if they share no diagonal. From here
//!    on a half is only its `signature`, a bit for each diagonal.
//! 3. `pairs`: split both lists on the diagonals that clash most, until one fits a block of 512.
//! 4. `pairs::block`: tabulate the block, and test each half of the other list with four lookups.
//!
//! `part` and `units` use the board's symmetry to leave out seven solutions in eight.
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_join::Join;
//!
//! assert_eq!(Join.count(&Problem::new(12), &Context::new()), Ok(14_200));
//! ```

#![allow(unsafe_code, reason = "the vector kernels store and look up without bounds checks")]

mod buffer;
mod corner;
mod halves;
mod memory;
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
