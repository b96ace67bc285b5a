//! N-queens by depth-first search on many boards at once.
//!
//! The bitmask search spends most of its time on branches that a CPU cannot predict. This one has no
//! branch for a single board. Every lane of a vector holds a board of its own, all filled down to the
//! same row, and one step does the same to each of them:
//!
//! 1. Put a queen on the first square of the row that has not been tried.
//! 2. Look ahead. The new board is a dead end if a row below has no open square, or a free column has
//!    none in any row below.
//! 3. Pack the boards that survive into the next row's queue.
//! 4. If the lane has no square left to try, refill it from this row's queue.
//!
//! Here four lanes fill the second row of a 4×4 board. `x` is an attacked square:
//!
//! ```text
//!              lane 0      lane 1      lane 2      lane 3
//!
//!              Q x x x     x Q x x     x x Q x     x x x Q
//! place        x x Q x     x x x Q     Q x x x     Q x x x
//! look ahead   x x x x     . x x x     x x x .     x x . x
//!              x . x x     . x . x     x . x .     x . x x
//!
//! pack         dead end    queued      queued      queued
//! next step    column 3    refill      refill      column 1
//! ```
//!
//! As soon as the next row's queue holds a batch, the search empties that one first. So it is
//! depth-first by batches, and needs one short queue for each row.
//!
//! | File | Job |
//! | --- | --- |
//! | `board.rs` | One board, for the first few queens |
//! | `search` | The steps above, written once for every instruction set |
//! | `count.rs` | Units for counting, and the symmetry of a free board |
//! | `list.rs`, `trail.rs` | Units for listing, and how their order is restored |
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_simd::SimdSearch;
//!
//! assert_eq!(SimdSearch.count(&Problem::new(12), &Context::new())?, 14_200);
//! assert_eq!(SimdSearch.first(&Problem::new(4), 1, &Context::new())?[0].columns(), [1, 3, 0, 2]);
//! # Ok::<(), queens_core::Error>(())
//! ```

#![forbid(unsafe_code)]

mod board;
mod count;
mod list;
mod search;
mod trail;

use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Observer, Order, Outcome, Plan, Problem, Solver, Task,
    Visitor,
};
use queens_vector::Path;

use crate::count::{BorderPlan, SCHEME};

/// The strategy `simd`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimdSearch;

impl SimdSearch {
    /// The vector path for `task`, or why it cannot be done.
    fn path(&self, task: Task, problem: &Problem, context: &Context) -> Result<Path, Error> {
        self.supports(task, problem)?;
        Path::select(context.simd())
    }
}

impl Solver for SimdSearch {
    fn name(&self) -> &str {
        "simd"
    }

    fn description(&self) -> &str {
        "Depth-first search on many boards at once, one in each vector lane"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(board::MAX_SIZE as u32)
            .with_order(Order::Lexicographic)
            .with_threads()
            .with_symmetry()
            .with_vectors()
            .with_work_unit("boards kept")
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        let (flow, _work) = list::list(problem, self.path(Task::List, problem, context)?, context, visit);
        context.conclude(flow)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        count::count(problem, self.path(Task::Count, problem, context)?, context)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let path = self.path(task, problem, context)?;
        if task == Task::Count {
            return count::observe(problem, path, context, observer);
        }
        // On one thread, the work does not depend on timing.
        let alone = context.clone().with_threads(1);
        let after_solution = if task == Task::Any { Flow::Break(()) } else { Flow::Continue(()) };
        let (flow, work) = list::list(problem, path, &alone, &mut |_| after_solution);
        observer.work(work);
        context.conclude(flow).map(drop)
    }

    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        let path = self.path(Task::Count, problem, context)?;
        if let Some(other) = scheme.filter(|&scheme| scheme != SCHEME) {
            return Err(Error::Unsupported(format!("simd divides a count by {SCHEME:?}, not by {other:?}")));
        }
        Ok(Box::new(BorderPlan::new(problem, path)))
    }
}
