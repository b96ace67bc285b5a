//! What `count --estimate` prints.

use std::fmt;

use queens_runs::{Estimate, Interval};
use serde::Serialize;

use crate::cli::progress::rough_time;
use crate::long::megabytes;

/// An estimate, flat for the sake of CSV. Each `_low` and `_high` bound a 95% interval.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Forecast {
    approximate_count: Option<f64>,
    approximate_count_low: Option<f64>,
    approximate_count_high: Option<f64>,
    core_hours: f64,
    core_hours_low: f64,
    core_hours_high: f64,
    wall_seconds: f64,
    wall_seconds_low: f64,
    wall_seconds_high: f64,
    threads: usize,
    memory_bytes: u64,
    units: u64,
    units_sampled: u64,
}

impl Forecast {
    pub(super) const COLUMNS: &[&str] = &[
        "approximate_count",
        "approximate_count_low",
        "approximate_count_high",
        "core_hours",
        "core_hours_low",
        "core_hours_high",
        "wall_seconds",
        "wall_seconds_low",
        "wall_seconds_high",
        "threads",
        "memory_bytes",
        "units",
        "units_sampled",
    ];

    pub(super) fn new(estimate: &Estimate, threads: usize, memory_bytes: u64) -> Self {
        let (count, hours) = (
            estimate.count.map(|count| count.map(f64::round)),
            estimate.core_seconds.map(|seconds| seconds / 3600.0),
        );
        let Interval { value, low, high } = estimate.seconds;
        Self {
            approximate_count: count.map(|count| count.value),
            approximate_count_low: count.map(|count| count.low),
            approximate_count_high: count.map(|count| count.high),
            core_hours: hours.value,
            core_hours_low: hours.low,
            core_hours_high: hours.high,
            wall_seconds: value,
            wall_seconds_low: low,
            wall_seconds_high: high,
            threads,
            memory_bytes,
            units: estimate.units,
            units_sampled: estimate.sampled,
        }
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |show: fn(f64) -> String, value: f64, low: f64, high: f64| {
            format!("{} ({} to {})", show(value), show(low), show(high))
        };
        let count = match (self.approximate_count, self.approximate_count_low, self.approximate_count_high) {
            (Some(value), Some(low), Some(high)) => range(rough_count, value, low, high),
            _ => "unknown: too few of the sampled units have solutions".to_owned(),
        };
        let hours = range(three_figures, self.core_hours, self.core_hours_low, self.core_hours_high);
        let time = range(rough_time, self.wall_seconds, self.wall_seconds_low, self.wall_seconds_high);
        writeln!(f, "estimate from {} of {} units, with 95% intervals", self.units_sampled, self.units)?;
        writeln!(f, "  count       {count}")?;
        writeln!(f, "  core-hours  {hours}")?;
        writeln!(f, "  time here   {time} with --threads {}", self.threads)?;
        write!(f, "  memory      at most {}", megabytes(self.memory_bytes))
    }
}

fn three_figures(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

fn rough_count(count: f64) -> String {
    if count < 1e6 { count.to_string() } else { format!("{count:.3e}") }
}
