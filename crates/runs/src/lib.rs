//! Checkpoints, shards and estimates for long counts. Internal to `queens`: it may change in any
//! release, though the files that it writes stay readable.
//!
//! A strategy's [`Plan`] divides a count into units. A [`Shard`] is a sequence of those units, and a
//! [`Record`] says how far along that sequence a count has come. An unfinished record in a file is a
//! [`Checkpoint`]; finished ones are what [`Merge`] adds up.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod checkpoint;
mod estimate;
mod interval;
mod merge;
mod record;
mod run;
mod sample;
mod shard;
mod stored;
mod strata;

pub use checkpoint::{Checkpoint, WantedShard};
pub use estimate::estimate;
pub use interval::Interval;
pub use merge::{Merge, Missing, Total, Unmerged};
use queens_core::{Context, Plan};
pub use record::Record;
pub use run::ShardCount;
pub use sample::Estimate;
pub use shard::Shard;
pub use stored::Flaw;

/// The most threads that `context` allows with which `plan` stays within the memory limit, if any does.
pub fn threads_that_fit(plan: &dyn Plan, context: &Context) -> Option<usize> {
    let fits = |&threads: &usize| context.memory_limit().is_none_or(|limit| plan.memory(threads) <= limit);
    (1..=context.threads()).rev().find(fits)
}
