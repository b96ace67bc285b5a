//! How far one shard of a count has come.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use queens_core::{Plan, Problem};
use queens_sys::text::clip;

use crate::Shard;

/// The state of one shard of a count: what a checkpoint holds and, once finished, a shard's result.
///
/// `subtotal` is the sum over the steps below `started` that are not in `unfinished`. All three change
/// together, so any copy of a record can be resumed, and it holds about one number for each thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) division: Division,
    pub(crate) shard: Shard,
    pub(crate) started: u64,
    pub(crate) unfinished: BTreeSet<u64>,
    pub(crate) subtotal: u128,
    pub(crate) time: Duration,
    pub(crate) thread_time: Duration,
}

/// A problem as one scheme divides it. Subtotals can be added only within one division.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Division {
    pub(crate) problem: Problem,
    pub(crate) strategy: String,
    pub(crate) scheme: String,
    pub(crate) units: u64,
}

impl Record {
    /// A shard on which no work has been done.
    pub fn new(strategy: &str, problem: &Problem, plan: &dyn Plan, shard: Shard) -> Self {
        Self {
            division: Division {
                problem: problem.clone(),
                strategy: strategy.to_owned(),
                scheme: plan.scheme().to_owned(),
                units: plan.units(),
            },
            shard,
            started: 0,
            unfinished: BTreeSet::new(),
            subtotal: 0,
            time: Duration::ZERO,
            thread_time: Duration::ZERO,
        }
    }

    pub fn strategy(&self) -> &str {
        &self.division.strategy
    }

    pub fn scheme(&self) -> &str {
        &self.division.scheme
    }

    /// The units that are finished, and the units of the shard.
    pub fn progress(&self) -> (u64, u64) {
        (self.started - self.unfinished.len() as u64, self.shard.steps(self.division.units))
    }

    /// The shard's part of the count, once every unit of it is finished.
    pub fn result(&self) -> Option<u128> {
        let (done, steps) = self.progress();
        (done == steps).then_some(self.subtotal)
    }

    /// The time on the clock, over all runs.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl fmt::Display for Division {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (strategy, scheme) = (clip(&self.strategy), clip(&self.scheme));
        write!(f, "{} ({strategy}, scheme {scheme}, {} units)", self.problem, self.units)
    }
}
