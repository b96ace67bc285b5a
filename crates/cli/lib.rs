//! A workbench for N-queens solvers: get solutions and counts, compare algorithms, verify that they
//! agree, and plug in your own.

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
#[allow(unused_imports)]
pub use library::*;
pub use queens_core::*;
