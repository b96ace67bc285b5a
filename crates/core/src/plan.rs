//! A count divided into numbered units, for threads, checkpoints and shards.

use std::panic;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Context, Error};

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
    /// rest would have taken. Over many units, neither guess may lean either way.
    #[doc(hidden)]
    fn guess(&mut self, unit: u64, context: &Context) -> Result<(u128, Duration), Error> {
        Ok((self.count(unit, context)?, Duration::ZERO))
    }
}

/// Calls `work` once on each of up to `threads` threads, the calling one among them, and passes on a
/// panic. The system may grant fewer threads, so each call must go on until nothing is left to do.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        work();
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}

/// Counts the units that `next` hands out on `threads` threads, the calling one among them, and
/// passes each unit and its subtotal to `done`. The first error stops all of them.
pub fn run_units(
    plan: &dyn Plan,
    threads: usize,
    context: &Context,
    next: &(dyn Fn() -> Option<u64> + Sync),
    done: &(dyn Fn(u64, u128) + Sync),
) -> Result<(), Error> {
    let team = context.child();
    let first_error: Mutex<Option<Error>> = Mutex::new(None);
    let work = || {
        let mut worker = plan.worker();
        while let Some(unit) = next() {
            match team.check().and_then(|()| worker.count(unit, &team)) {
                Ok(subtotal) => done(unit, subtotal),
                Err(error) => {
                    first_error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                    return team.cancel();
                }
            }
        }
    };
    on_threads(threads, work);
    first_error.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

/// A prime above any number of units, so that its multiples reach each unit once. Units drift in cost
/// with their number, and only in a scattered order does progress tell the time that is left.
const SCATTER: u128 = 11_400_714_819_323_198_549;

/// Adds up every unit of `plan` on up to `threads` threads, and reports progress.
pub fn count_plan(plan: &dyn Plan, threads: usize, context: &Context) -> Result<u128, Error> {
    let units = plan.units();
    context.report_progress(0, units);
    let cursor = AtomicU64::new(0);
    let next = || {
        let turn = cursor.fetch_add(1, Relaxed);
        (turn < units).then(|| (u128::from(turn) * SCATTER % u128::from(units)) as u64)
    };
    let tally: Mutex<(u64, u128)> = Mutex::new((0, 0));
    let done = |_unit: u64, subtotal: u128| {
        let (finished, total) = &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
        *finished += 1;
        *total += subtotal;
        context.report_progress(*finished, units);
    };
    run_units(plan, threads.min(usize::try_from(units).unwrap_or(usize::MAX)), context, &next, &done)?;
    Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner).1)
}
