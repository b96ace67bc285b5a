//! A workbench for N-queens solvers: get solutions and counts, compare algorithms, verify that they
//! agree, and plug in your own.
//!
//! Every strategy implements [`Solver`]. It is asked a [`Problem`] in a [`Context`]:
//!
//! ```
//! use queens::{Bitmask, Context, Flow, Join, Problem, Solver};
//!
//! let context = Context::new();
//! assert_eq!(Join.count(&Problem::new(12), &context)?, 14_200);
//!
//! // Nauck's puzzle of 1850: complete a board that has queens on b4 and d5.
//! let puzzle = Problem::new(8).with_queens([(4, 1), (3, 3)])?;
//! let mut solutions = Vec::new();
//! Bitmask.solve(&puzzle, &context, &mut |columns| {
//!     solutions.push(columns.to_vec());
//!     Flow::Continue(())
//! })?;
//! assert_eq!(solutions.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Pick a strategy by name | [`registry`] |
//! | Compare strategies | [`Benchmark`] |
//! | Verify one | [`Verifier`], or [`assert_conforms`] in a test |
//! | Write your own | [`Solver`], with the example in [`queens_core`] |
//! | Give yours the whole command line | [`run`] |
//!
//! What this crate exports is stable, as are `queens-core` and each strategy's type. The other
//! `queens-*` crates are internal.

mod app;
mod builtin;
mod choose;
mod commands;
mod interrupt;
mod library;
mod options;
mod progress;
mod status;

pub use app::run;
pub use builtin::*;
pub use library::*;
pub use queens_core::{
    Capabilities, Constraint, Context, Diagonal, Error, Event, Failure, Flow, Observer, Order, Outcome, Plan,
    Problem, ProblemError, Registry, RegistryError, Simd, Solution, Solver, Square, State, Task, Unobserved,
    Visitor, Worker,
};
