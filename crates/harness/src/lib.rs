//! Cross-checks N-queens solvers. It sees `dyn Solver`, and names no strategy.
//!
//! This crate is internal to `queens`, and may change in any release. The stable interface is
//! `queens::Verifier` and `queens::assert_conforms`.
//!
//! [`verify`] takes each solver through a suite of problems. The right answers come from
//! [`published`] counts, the [`validate`] module and a search of the harness's own; where those do
//! not reach, solvers are held against each other. The first fault ends a solver's examination, and
//! is then repeated to learn what it depends on, and shrunk.

#![forbid(unsafe_code)]

mod battery;
mod boards;
mod budget;
mod case;
mod checks;
mod diagnose;
pub mod draw;
mod examine;
mod fault;
mod listing;
mod opinions;
pub mod published;
mod reference;
mod report;
mod run;
mod shrink;
mod suite;
pub mod validate;
mod worker;

pub use checks::Check;
pub use fault::{Exhibit, Fault, Finding, Recurrence, Role, Setup, Verdict};
pub use report::{Agreement, Boards, Report, SolverReport};
pub use run::{Experts, Settings, Standing, Subject, Target, verify};
