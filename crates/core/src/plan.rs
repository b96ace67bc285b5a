//! A count divided into numbered units, for threads, checkpoints and shards.

use std::time::Duration;

use queens_runtime::Team;

use crate::{Context, Error};

/// Tells the time since some start. A strategy reads no clock but one that it is handed.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// A count divided into independent units whose subtotals add up to it.
pub trait Plan: Send + Sync {
    /// Names the division. A scheme gives each unit of a problem the same subtotal on every machine,
    /// vector path and release, because stored checkpoints and shards depend on it.
    fn scheme(&self) -> &str;

    /// The number of units. They are numbered from 0.
    fn units(&self) -> u64;

    /// An upper estimate of the bytes that the plan and this many workers hold at once.
    fn memory(&self, workers: usize) -> u64;

    /// The scratch space of one thread.
    fn worker(&self) -> Box<dyn Worker + '_>;
}

/// Counts the units of one [`Plan`], one at a time and in any order.
pub trait Worker {
    /// The subtotal of `unit`, which is below [`Plan::units`].
    fn count(&mut self, unit: u64, context: &Context) -> Result<u128, Error>;

    /// For estimates: a guess at the subtotal of `unit` from a random part of it, and at the time that the
    /// rest would have taken, by `clock`. Over many units, neither guess may lean either way.
    #[doc(hidden)]
    fn guess(&mut self, unit: u64, _clock: Clock, context: &Context) -> Result<(u128, Duration), Error> {
        Ok((self.count(unit, context)?, Duration::ZERO))
    }
}

/// Workers of `plan` on up to `threads` threads. They stop with `context`.
pub fn team<'a>(plan: &'a dyn Plan, threads: usize, context: &Context) -> Team<'a, Error> {
    let context = context.child();
    Team::new(threads, context.flag().clone(), move || {
        let (mut worker, context) = (plan.worker(), context.clone());
        Box::new(move |unit| context.check().and_then(|()| worker.count(unit, &context)))
    })
}

/// Adds up every unit of `plan` on up to `threads` threads, and reports progress.
pub fn count_plan(plan: &dyn Plan, threads: usize, context: &Context) -> Result<u128, Error> {
    let units = plan.units();
    team(plan, threads, context).sum(units, |done| context.report_progress(done, units))
}
