//! Benchmark measurement, statistics and saved results. It sees `dyn Solver`, and names no strategy.
//! Internal to `queens`: it may change in any release.
//!
//! An [`Experiment`] produces [`Results`], which hold raw samples and nothing derived from them.
//! A [`Summary`] and a [`Baseline`] comparison only read results, so a saved file serves as well as a
//! fresh run.

#![forbid(unsafe_code)]

mod baseline;
mod clock;
mod experiment;
mod job;
mod machine;
mod results;
pub mod statistics;
pub mod store;
mod summary;
mod warnings;
pub mod worker;
mod workload;

pub use baseline::{Baseline, Change, Verdict};
pub use clock::{Clock, SystemClock};
pub use experiment::{Case, Entrant, Experiment, Place, Step};
pub use machine::{Build, Machine};
pub use results::{Board, Cell, Check, Contender, Results, Sample, Settings, Status};
pub use summary::{Row, Score, Summary};
pub use warnings::warnings;
pub use workload::Workload;
