//! Times solvers against each other, checking every answer.
//!
//! An [`Experiment`] produces [`Results`], which hold raw samples and nothing derived from them.
//! A [`Summary`] and a [`Baseline`] comparison only read results, so a saved file serves as well as a
//! fresh run.

mod baseline;
mod chances;
mod clock;
mod exclusion;
mod experiment;
mod leaderboard;
mod machine;
mod measurement;
mod profile;
mod results;
mod results_file;
mod scaling;
mod score;
mod set_change;
pub mod statistics;
pub mod store;
mod summary;
mod sweep;
mod warnings;
mod workload;

pub use baseline::{Allowance, Baseline, Change, Strays, Trend};
pub use chances::Chances;
pub use clock::{Clock, SystemClock};
pub use exclusion::{Cause, Exclusion};
pub use experiment::{Contender, Experiment, MOST_IN_A_SURVEY, MOST_SAMPLES, Progress};
pub use leaderboard::{Leaderboard, Place};
pub use machine::{Build, Machine};
pub use measurement::serve;
pub use profile::{Profile, ProfiledFunction, Tree};
pub use results::{
    Attempt, BenchSettings, Cell, Grounds, Method, Rejection, Results, Sample, SavedContender, SavedProblem,
    Status, is_survey,
};
pub use results_file::ResultsFile;
pub use scaling::{Curve, Scaling};
pub use score::Score;
pub use set_change::SetChange;
pub use summary::{CellSummary, Summary, TINY};
pub use sweep::{Effort, Level, Sweep};
pub use warnings::warnings;
pub use workload::Workload;
