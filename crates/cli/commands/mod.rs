//! One module for each command: its `Args`, and a `run` that returns the exit status.

pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod count;
mod documents;
pub(crate) mod generate;
pub(crate) mod merge;
mod notes;
pub(crate) mod report;
pub(crate) mod solve;
pub(crate) mod strategies;
pub(crate) mod trace;
pub(crate) mod verify;
