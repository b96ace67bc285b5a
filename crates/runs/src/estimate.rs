//! Predicts a count, and its cost, from the first units of its shuffled order.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use queens_core::internal::run_units;
use queens_core::{Context, Error, Plan, Worker};

use crate::Shard;
use crate::interval::{Interval, Moments};

/// Fewer values than this give no interval worth the name.
const FEWEST: u64 = 10;
/// What sampling waits for, past its time, unless the context stops it.
const ENOUGH: u64 = 30;

/// What a shard of a count will probably come to.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The units that were counted.
    pub sampled: u64,
    /// The units of the shard.
    pub units: u64,
    /// The count, unless too few of the sampled units had solutions to say.
    pub count: Option<Interval>,
    /// The time on one thread.
    pub core_seconds: Interval,
    /// The time on the threads that sampled.
    pub seconds: Interval,
}

/// Samples `shard` of `plan` on `threads` threads at once, since they slow each other as they will in
/// the real count. Work on the plan began at `start`, and sampling stops `length` after that, or once
/// 30 units are timed if that is later. It times out only if the context does before enough are counted.
pub fn estimate(
    plan: &dyn Plan,
    shard: Shard,
    threads: usize,
    start: Instant,
    length: Duration,
    context: &Context,
) -> Result<Estimate, Error> {
    let planning = start.elapsed();
    let sampler = Sampler { plan, sample: Mutex::default() };
    let (units, cursor) = (shard.steps(plan.units()), AtomicU64::new(0));
    let next = || {
        let (mut sample, elapsed) = (sampler.sample(), start.elapsed());
        context.report_progress(elapsed.as_millis() as u64, length.as_millis() as u64);
        if elapsed >= length / 5 {
            sample.end_warm_up();
        }
        // A unit cut off by the deadline is probably a long one, so dropping it would bias the sample.
        if sample.seconds.size >= ENOUGH && elapsed + sample.longest >= length {
            return None;
        }
        let step = cursor.fetch_add(1, Relaxed);
        (step < units).then(|| shard.unit(plan.units(), step))
    };
    let ended = run_units(&sampler, threads, context, &next, &|_, _| {});
    let sample = sampler.sample();
    let complete = sample.subtotals.size == units;
    match ended {
        Err(Error::TimedOut) if sample.seconds.size >= FEWEST => {}
        ended => ended?,
    }
    // The first units were timed together with the set-up, so they are added and not extrapolated.
    let rest = sample.seconds.total(units - sample.first_units);
    let (planning, first) = (planning.as_secs_f64(), sample.first_seconds);
    Ok(Estimate {
        sampled: sample.subtotals.size,
        units,
        count: (complete || sample.with_solutions >= FEWEST).then(|| sample.subtotals.total(units)),
        core_seconds: rest.map(|seconds| planning + first + seconds),
        seconds: rest.map(|seconds| planning + (first + seconds) / threads as f64),
    })
}

#[derive(Default)]
struct Sample {
    subtotals: Moments,
    with_solutions: u64,
    /// Leaves out the warm-up and each worker's first unit, which may build tables.
    seconds: Moments,
    longest: Duration,
    first_units: u64,
    first_seconds: f64,
    is_warm: bool,
}

impl Sample {
    /// Sets the times so far aside, if they are many enough to spare: a plan may fill its tables as
    /// units first need them.
    fn end_warm_up(&mut self) {
        if !mem::replace(&mut self.is_warm, true) && self.seconds.size >= ENOUGH {
            let early = mem::take(&mut self.seconds);
            self.first_units += early.size;
            self.first_seconds += early.sum;
        }
    }
}

/// A plan whose workers note the subtotal and the time of each unit.
struct Sampler<'a> {
    plan: &'a dyn Plan,
    sample: Mutex<Sample>,
}

impl Sampler<'_> {
    fn sample(&self) -> MutexGuard<'_, Sample> {
        self.sample.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Plan for Sampler<'_> {
    fn scheme(&self) -> &str {
        self.plan.scheme()
    }

    fn units(&self) -> u64 {
        self.plan.units()
    }

    fn memory(&self, workers: usize) -> u64 {
        self.plan.memory(workers)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(TimedWorker {
            since: Instant::now(),
            worker: self.plan.worker(),
            sampler: self,
            is_new: true,
        })
    }
}

struct TimedWorker<'a> {
    /// The end of the last unit, so that a unit's time includes handing it out.
    since: Instant,
    worker: Box<dyn Worker + 'a>,
    sampler: &'a Sampler<'a>,
    is_new: bool,
}

impl Worker for TimedWorker<'_> {
    fn count(&mut self, unit: u64, context: &Context) -> Result<u128, Error> {
        let subtotal = self.worker.count(unit, context)?;
        let time = self.since.elapsed();
        self.since += time;
        let mut sample = self.sampler.sample();
        sample.subtotals.add(subtotal as f64);
        sample.with_solutions += u64::from(subtotal > 0);
        if mem::take(&mut self.is_new) {
            sample.first_units += 1;
            sample.first_seconds += time.as_secs_f64();
        } else {
            sample.seconds.add(time.as_secs_f64());
            sample.longest = sample.longest.max(time);
        }
        Ok(subtotal)
    }
}
