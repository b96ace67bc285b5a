//! Times solvers against each other, checking every answer.
//!
//! An [`Experiment`] produces [`Results`], which hold raw samples and nothing derived from them.
//! A [`Summary`] and a [`Baseline`] comparison only read results, so a saved file serves as well as a
//! fresh run.

mod baseline;
mod clock;
mod experiment;
mod job;
mod machine;
mod programs;
mod results;
pub mod statistics;
pub mod store;
mod summary;
mod warnings;
mod workload;

pub use baseline::{Baseline, Change, Trend};
pub use clock::{Clock, SystemClock};
pub use experiment::{Contender, Experiment, Step};
pub use job::serve;
pub use machine::{Build, Machine};
pub use results::{Board, Cell, Grounds, Results, Sample, SavedContender, Settings, Status};
pub use summary::{Row, Score, Summary};
pub use warnings::warnings;
pub use workload::Workload;
