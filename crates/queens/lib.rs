//! A workbench for N-queens solvers: get solutions and counts, compare algorithms, verify that they
//! agree, and plug in your own.
//!
//! ```
//! assert_eq!(queens::count(12)?, 14_200);
//! assert!(queens::solve(1000)?.is_some());
//! for solution in queens::solutions(4)? {
//!     println!("{:?}", solution.rows());
//! }
//!
//! // Nauck's puzzle of 1850: complete a board that has queens on b4 and d5.
//! let puzzle = queens::Problem::new(8).with_queens([(4, 1), (3, 3)])?;
//! assert_eq!(queens::count(&puzzle)?, 2);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! These functions leave the choice of strategy to [`Auto`]. It is a [`Solver`] like any other, so call
//! it with a [`Context`] to set the threads, a timeout or a seed.
//!
//! | To | Use |
//! | --- | --- |
//! | Read problems from a file | [`read_problems`] |
//! | Make random ones | [`Generator`] |
//! | Check one board | [`check()`] |
//! | Record a search step by step | [`trace()`] |
//! | Resume a long count, or spread it over machines | [`count_with_checkpoint`], [`count_shard`], [`merge`] |
//! | Pick a strategy by name | [`registry`] |
//! | Compare strategies | [`Benchmark`] |
//! | Verify one | [`Verifier`], or [`assert_conforms`] in a test |
//! | Write your own | [`Solver`], with the example in [`queens_core`] |
//! | Give yours the whole command line | `run`, which needs the default feature `cli` |
//!
//! What this crate exports is stable, as are `queens-core` and each strategy's type. The other
//! `queens-*` crates are internal.

// The command line names the library as its users do, so that it can also be built against it from outside.
#[cfg(feature = "cli")]
extern crate self as queens;

mod auto;
mod bench;
mod builtin;
mod check;
mod children;
#[cfg(feature = "cli")]
#[path = "../cli/mod.rs"]
mod cli;
#[allow(missing_docs, reason = "the types of a job are internal")]
mod count;
#[cfg(test)]
mod fake;
mod gated;
mod generate;
#[allow(missing_docs, reason = "the types of a job are internal")]
mod list;
mod matching;
mod obstacle;
mod problems;
mod refusal;
mod solutions;
mod solvers;
mod sorted;
mod trace;
mod verify;
#[allow(missing_docs, reason = "the types of a job are internal")]
mod watcher;

pub use auto::Auto;
pub use bench::{Benchmark, Comparison, Timing, Workload};
pub use builtin::*;
pub use check::{Flaw, check};
#[cfg(feature = "cli")]
pub use cli::run;
pub use count::{count, count_shard, count_with_checkpoint, merge};
pub use generate::{Family, Generator};
pub use problems::read_problems;
pub use queens_core::{
    Capabilities, Constraint, Context, Diagonal, Error, Event, Failure, Flow, Observer, Order, Outcome, Plan,
    Problem, ProblemError, Registry, RegistryError, Simd, Solution, Solver, SolverOption, Square, State,
    Task, Unobserved, Visitor, Worker,
};
pub use solutions::{Solutions, solutions, solve};
pub use trace::{Trace, trace};
pub use verify::{Verdict, Verification, Verifier, assert_conforms};

/// The front door of each job, with all that the command line and the Python module ask of it. It is
/// outside the stable interface.
#[doc(hidden)]
pub mod jobs {
    pub use crate::bench::BenchOptions;
    #[cfg(feature = "cli")]
    pub use crate::check::file::{BoardFile, Checked, Gap};
    pub use crate::children::serve_parent;
    pub use crate::count::{
        Answer, Audited, CountOptions, Counted, Counter, Forecast, Symmetry, ThreadRoom, Work, megabytes,
    };
    pub use crate::list::{ListOptions, Listing};
    pub use crate::obstacle::Obstacle;
    pub use crate::refusal::{Refusal, Remedy};
    pub use crate::solutions::solutions_of;
    pub use crate::solvers::Solvers;
    pub use crate::trace::{Recording, TraceOptions, Traced, View};
    pub use crate::verify::VerifyOptions;
    pub use crate::watcher::{Notice, Stage, Tip, Watcher, start_clock};
}
