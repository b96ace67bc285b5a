//! Predicts a count, and its cost, from the first units of its shuffled order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use queens_core::internal::run_units;
use queens_core::{Context, Error, Plan, Worker};

use crate::Share;

/// Fewer values than this give no interval worth the name.
const FEWEST: u64 = 10;
/// What sampling waits for, past its budget, unless the context stops it.
const ENOUGH: u64 = 30;

/// The time that an estimate may take.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// When work on the plan began.
    pub start: Instant,
    /// How long after that to stop. Sampling goes on until 30 units are timed, unless the context stops.
    pub length: Duration,
}

/// A predicted value, and the range that holds the true one 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The prediction.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// What a share of a count will probably come to.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The units that were counted.
    pub sampled: u64,
    /// The units of the share.
    pub units: u64,
    /// The count, unless too few of the sampled units had solutions to say.
    pub count: Option<Interval>,
    /// The time on one thread.
    pub core_seconds: Interval,
    /// The time on the threads that sampled.
    pub seconds: Interval,
}

/// Samples `share` of `plan` on `threads` threads at once, since they slow each other as they will in
/// the real count. It times out only if the context does before enough units are counted.
pub fn estimate(
    plan: &dyn Plan,
    share: Share,
    threads: usize,
    budget: Budget,
    context: &Context,
) -> Result<Estimate, Error> {
    let planning = budget.start.elapsed();
    let sampler = Sampler { plan, sample: Mutex::default() };
    let (units, cursor) = (share.steps(plan.units()), AtomicU64::new(0));
    let next = || {
        let (sample, elapsed) = (sampler.sample(), budget.start.elapsed());
        context.report_progress(elapsed.as_millis() as u64, budget.length.as_millis() as u64);
        // A unit cut off by the deadline is probably a long one, so dropping it would bias the sample.
        if sample.seconds.size >= ENOUGH && elapsed + sample.longest >= budget.length {
            return None;
        }
        let step = cursor.fetch_add(1, Relaxed);
        (step < units).then(|| share.unit(plan.units(), step))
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
    let (planning, first) = (planning.as_secs_f64(), sample.first_time.as_secs_f64());
    Ok(Estimate {
        sampled: sample.subtotals.size,
        units,
        count: (complete || sample.with_solutions >= FEWEST).then(|| sample.subtotals.total(units)),
        core_seconds: rest.map(|seconds| planning + first + seconds),
        seconds: rest.map(|seconds| planning + (first + seconds) / threads as f64),
    })
}

impl Interval {
    /// The same interval in other terms. `convert` must keep order.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

#[derive(Default)]
struct Sample {
    subtotals: Moments,
    with_solutions: u64,
    /// Leaves out each worker's first unit, which may build tables.
    seconds: Moments,
    longest: Duration,
    first_units: u64,
    first_time: Duration,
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
        if std::mem::take(&mut self.is_new) {
            sample.first_units += 1;
            sample.first_time += time;
        } else {
            sample.seconds.add(time.as_secs_f64());
            sample.longest = sample.longest.max(time);
        }
        Ok(subtotal)
    }
}

/// Enough about a sample to give its mean and variance.
#[derive(Default)]
struct Moments {
    size: u64,
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        self.size += 1;
        self.sum += value;
        self.squares += value * value;
    }

    /// The sum over a `population` from which this sample was drawn without replacement.
    fn total(&self, population: u64) -> Interval {
        if self.size == population {
            return Interval { value: self.sum, low: self.sum, high: self.sum };
        }
        let (size, population) = (self.size as f64, population as f64);
        let (mean, freedom) = (self.sum / size, size - 1.0);
        let variance = (self.squares - self.sum * mean).max(0.0) / freedom;
        // Student's t at 97.5%, to within 0.01 from 9 degrees of freedom.
        let quantile = 1.96 + 2.4 / freedom + 3.0 / (freedom * freedom);
        let margin = quantile * (variance / size * population * (population - size)).sqrt();
        let value = mean * population;
        Interval { value, low: (value - margin).max(self.sum), high: value + margin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn about_95_intervals_in_100_hold_the_total_of_a_drifting_population() {
        let value = |unit: u64| (1 + unit % 5) as f64 * (1.0 + unit as f64 / 50_000.0);
        let (units, size) = (100_000, 100);
        let truth: f64 = (0..units).map(value).sum();
        let holds = |trial: &u64| {
            let mut moments = Moments::default();
            (trial * size..(trial + 1) * size)
                .for_each(|step| moments.add(value(Share::WHOLE.unit(units, step))));
            let interval = moments.total(units);
            (interval.low..=interval.high).contains(&truth)
        };
        assert!((930..=970).contains(&(0..1000).filter(holds).count()));
    }
}
