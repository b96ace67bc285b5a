//! Estimates of a made-up plan, whose units move a made-up clock.

use std::mem;
use std::sync::Mutex;
use std::time::Duration;

use queens_core::internal::Clock;
use queens_core::{Context, Error, Plan, Worker};
use queens_runs::{Estimate, Shard, estimate};

const SECOND: Duration = Duration::from_secs(1);

struct Fake {
    units: u64,
    /// The time of a unit, by the time at which it begins.
    cost: fn(Duration) -> Duration,
    /// What a worker's first unit takes on top of that.
    set_up: Duration,
    timeout: Option<Duration>,
    guesses: bool,
    now: Mutex<Duration>,
}

impl Fake {
    fn new(units: u64, cost: fn(Duration) -> Duration) -> Self {
        Self { units, cost, set_up: Duration::ZERO, timeout: None, guesses: false, now: Mutex::default() }
    }

    fn estimate(&self, shard: &str) -> Result<Estimate, Error> {
        estimate(self, shard.parse()?, 1, self.timeout, &|| *self.now.lock().unwrap(), &Context::new())
    }
}

impl Plan for Fake {
    fn scheme(&self) -> &str {
        "fake-1"
    }

    fn units(&self) -> u64 {
        self.units
    }

    fn memory(&self, _: usize) -> u64 {
        0
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(FakeWorker(self.set_up, self))
    }
}

struct FakeWorker<'a>(Duration, &'a Fake);

impl Worker for FakeWorker<'_> {
    fn count(&mut self, unit: u64, _: &Context) -> Result<u128, Error> {
        let Self(set_up, plan) = self;
        let mut now = plan.now.lock().unwrap();
        let end = *now + mem::take(set_up) + (plan.cost)(*now);
        *now = end.min(plan.timeout.unwrap_or(end));
        if *now < end { Err(Error::TimedOut) } else { Ok(unit.into()) }
    }

    /// Takes as long as a count, but claims a higher subtotal and a longer time, so that its use shows.
    fn guess(&mut self, unit: u64, _: Clock, context: &Context) -> Result<(u128, Duration), Error> {
        let subtotal = self.count(unit, context)?;
        Ok(if self.1.guesses { (2 * subtotal, 2 * SECOND) } else { (subtotal, Duration::ZERO) })
    }
}

#[test]
fn a_small_count_is_exact() {
    for units in [0, 1, 2, 7, 3000] {
        let Estimate { count, core_seconds, sampled, .. } =
            Fake::new(units, |_| SECOND / 1000).estimate("1/1").unwrap();
        let (count, truth) = (count.unwrap(), (0..units).sum::<u64>() as f64);
        assert_eq!((sampled, count.low, count.high), (units, truth, truth));
        assert!((core_seconds.value - units as f64 / 1000.0).abs() < 1e-9);
    }
}

#[test]
fn a_shard_is_estimated_by_its_own_units() {
    let (shard, units) = (Shard::new(2, 7).unwrap(), 70_000);
    let truth = (0..10_000).map(|step| shard.unit(units, step)).sum::<u64>() as f64;
    let count = Fake::new(units, |_| SECOND / 10).estimate("2/7").unwrap().count.unwrap();
    assert!(count.low < truth && truth < count.high && count.high < 1.02 * count.low, "{count:?}");
}

#[test]
fn set_up_and_warm_up_are_added_once() {
    let dear_start = Fake { set_up: 20 * SECOND, ..Fake::new(10_000, |_| SECOND) };
    let cold_tables = Fake::new(1_000_000, |now| SECOND / if now < SECOND { 50 } else { 100 });
    for (plan, truth) in [(dear_start, 10_020.0), (cold_tables, 10_000.5)] {
        assert!((plan.estimate("1/1").unwrap().core_seconds.value - truth).abs() < 0.01);
    }
}

#[test]
fn a_unit_that_is_cut_off_is_reported_and_its_time_counts() {
    let sample = |cost| Fake { timeout: Some(60 * SECOND), ..Fake::new(10_000, cost) }.estimate("1/1");
    let even = sample(|_| SECOND).unwrap();
    assert_eq!((even.sampled, even.cut_off), (59, 0));

    let stuck = sample(|now| if now < 20 * SECOND { SECOND } else { 1000 * SECOND }).unwrap();
    assert_eq!((stuck.sampled, stuck.cut_off), (20, 1));
    assert!(stuck.core_seconds.value > 2.0 * even.core_seconds.value, "{stuck:?}");

    assert_eq!(sample(|_| 10 * SECOND).unwrap_err(), Error::TimedOut);
}

#[test]
fn only_an_estimate_of_many_units_takes_guesses_and_never_calls_them_exact() {
    let hours = Some(36_000 * SECOND);
    for (units, shard, timeout, [subtotals, seconds]) in [
        (1_000_000, 1, None, [2.0, 3.0]),
        (1_000_000, 500, hours, [2.0, 3.0]),
        (1_000_000, 2000, None, [1.0, 1.0]),
        (10_000, 1, None, [1.0, 1.0]),
    ] {
        let plan = Fake { timeout, guesses: true, ..Fake::new(units, |_| SECOND) };
        let estimate = plan.estimate(&format!("1/{shard}")).unwrap();
        let (count, own) = (estimate.count.unwrap(), estimate.units as f64);
        assert!((count.value / (own * units as f64 / 2.0) - subtotals).abs() < 0.1);
        assert!((estimate.core_seconds.value / own - seconds).abs() < 1e-6);
        assert!(count.low < count.high && estimate.sampled < estimate.units / 8, "{estimate:?}");
    }
}
