//! What every N-queens strategy shares: the [`Problem`] it is asked, the [`Solver`] trait it
//! implements, and the [`Context`] it runs in. There is no I/O here.
//!
//! A strategy is a name and one method that hands each solution to a visitor. Counting, finding one
//! solution and unique solutions come with it.
//!
//! ```
//! use queens_core::{Context, Error, Flow, Outcome, Problem, Solver, Task, Visitor};
//!
//! struct Mine;
//!
//! impl Solver for Mine {
//!     fn name(&self) -> &str {
//!         "mine"
//!     }
//!
//!     fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
//!         // This search ignores constraints, so it must refuse a problem that has any.
//!         self.supports(Task::List, problem)?;
//!         context.conclude(extend(problem.size(), &mut Vec::new(), context, visit))
//!     }
//! }
//!
//! fn extend(n: u32, queens: &mut Vec<u32>, context: &Context, visit: &mut Visitor) -> Flow {
//!     context.poll()?;
//!     if queens.len() == n as usize {
//!         return visit(queens);
//!     }
//!     for column in 0..n {
//!         let mut above = queens.iter().rev().zip(1..);
//!         if above.all(|(&queen, distance)| queen != column && queen.abs_diff(column) != distance) {
//!             queens.push(column);
//!             extend(n, queens, context, visit)?;
//!             queens.pop();
//!         }
//!     }
//!     Flow::Continue(())
//! }
//!
//! assert_eq!(Mine.count(&Problem::new(8), &Context::new())?, 92);
//! assert_eq!(Mine.count_unique(&Problem::new(8), &Context::new())?, 12);
//!
//! let puzzle = Problem::new(8).with_queens([(0, 0)])?;
//! assert!(Mine.solve(&puzzle, &Context::new(), &mut |_| Flow::Continue(())).is_err());
//! # Ok::<(), Error>(())
//! ```

#![forbid(unsafe_code)]

mod capabilities;
mod context;
mod error;
mod forward;
mod observer;
mod option;
mod plan;
mod problem;
mod registry;
mod shared;
mod solution;
mod solver;
mod symmetry;

pub use capabilities::{Capabilities, Constraint, Order, Task};
pub use context::{Context, Simd};
pub use error::{Error, Failure};
pub use observer::{Event, Observer, State, Unobserved};
pub use option::SolverOption;
pub use plan::{Plan, Worker};
pub use problem::{Diagonal, Problem, ProblemError, Square};
pub use registry::{Registry, RegistryError};
pub use solution::Solution;
pub use solver::{Flow, Outcome, Solver, Visitor};

/// Shared by the crates of this workspace, and outside the stable interface.
#[doc(hidden)]
pub mod internal {
    pub use queens_runtime::{Instant, clock, fallibly, on_threads};
    pub use queens_symmetry::{Classes, is_least};

    pub use crate::context::alarm;
    pub use crate::observer::QUEENS_PLACED;
    pub use crate::plan::{Clock, count_plan, team};
    pub use crate::solver::count_listed;
    pub use crate::symmetry::{classes, require_free};
}
