//! The sampler that takes many timed samples of each cell, each in a fresh process.
//!
//! A program that stays running is started afresh only for each problem. But it may keep its answers, as with
//! `lru_cache`. To repeat a problem is then no search, so once that shows, it too is started for each sample.

use std::collections::HashMap;
use std::time::Duration;

use queens_core::Error;
use queens_oracle::Fault;

use super::table::{CellTable, STARTUP_LIMIT, Startup};
use super::{OBSERVED_SLOWDOWN, Sampler};
use crate::bench::measurement::{Measured, Procedure};
use crate::bench::{Cell, Sample, Status};
use crate::program::Routine;

/// Past this, more samples narrow an interval by little.
pub const MOST_SAMPLES: usize = 30;
/// Shorter runs are repeated until a sample lasts this many seconds.
const SAMPLE_SECONDS: f64 = 0.005;
/// On a coarse clock a sample is made to last this many ticks, and one of half as many is taken again.
const SAMPLE_TICKS: u32 = 20;
/// A first run that takes this many seconds is a sample. A shorter one is only a warm-up.
const LONG_RUN: f64 = 0.1;
/// What a program that hung on the board of one square is left with at least, to show that it can answer others.
const LAST_CHANCE: Duration = Duration::from_millis(500);
/// Warming up does not make a repeat this many times as fast as the first run.
const REMEMBERED: f64 = 1000.0;
/// Nor this many times, if the first run took [`WARMED`] seconds, in which a compiler has done its work.
const REMEMBERED_IF_WARM: f64 = 50.0;
const WARMED: f64 = 0.05;

#[derive(Default)]
pub(super) struct FreshSamples {
    /// The time of each cell's first run, which no program can have remembered.
    first_seconds: HashMap<usize, f64>,
}

impl Sampler for FreshSamples {
    fn first_run(&mut self, table: &mut CellTable, cell: usize) -> Result<(), Error> {
        let contender = table.contender(cell);
        // A fresh process shows this problem's memory alone. It starts before the timeout does.
        let started = contender.solver.restart().then(|| warm_up(table, cell));
        let idle_memory = contender.routine().and_then(Routine::idle_memory);
        let limit = first_limit(table, cell, started);
        let measured = match table.measure(cell, Procedure::Time(1), limit)? {
            Ok(measured) => measured,
            Err(fault) => {
                let mut ending = table.ending(cell, &fault);
                if matches!(fault, Fault::TimedOut { .. }) && limit < table.timeout() {
                    ending.detail += ", and failed on n = 1 too";
                }
                table.end(cell, ending);
                return Ok(());
            }
        };
        table.record_work(cell, &measured);
        table.record_answer(cell, &measured);
        self.first_seconds.insert(cell, measured.seconds);
        let record = &mut table.results.cells[cell];
        record.peak_memory_bytes = measured.peak_memory;
        record.idle_memory_bytes = measured.peak_memory.and(measured.idle_memory.or(idle_memory));
        if let Some(started) = started {
            let overhead = started.unwrap_or(0.0) + measured.wall_seconds - measured.seconds;
            record.startup_seconds = Some(overhead.max(0.0));
        }
        if let Err(fault) = table.check(cell, &measured) {
            table.fail(cell, &fault);
        } else if measured.seconds >= LONG_RUN || table.varies(cell) {
            table.record_sample(cell, &measured, 1);
        } else {
            self.sample(table, cell)?;
        }
        let record = &mut table.results.cells[cell];
        if !record.samples.is_empty() {
            record.status = Status::Ok;
        }
        Ok(())
    }

    fn spend_budget(&mut self, table: &mut CellTable) -> Result<(), Error> {
        count_work(table)?;
        table.rounds(MOST_SAMPLES, |table, cell| self.sample(table, cell))
    }
}

impl FreshSamples {
    /// Adds a sample to `cell`, whose answer is known.
    fn sample(&mut self, table: &mut CellTable, cell: usize) -> Result<(), Error> {
        let contender = table.results.cells[cell].contender;
        let remembers = table.results.contenders[contender].remembers;
        let restarting = if remembers { start_afresh(table, cell) } else { None };
        let varies = table.varies(cell);
        let most_runs = if varies || restarting.is_some() { 1.0 } else { 1e5 };
        let ticks = (table.tick() * SAMPLE_TICKS).as_secs_f64();
        let runs =
            (SAMPLE_SECONDS.max(ticks) / table.states[cell].shortest).clamp(1.0, most_runs).ceil() as u32;
        let procedure =
            if varies { Procedure::Attempt { may_observe: false } } else { Procedure::Time(runs) };
        let repeat = table.repeat(cell, procedure)?;
        table.states[cell].cost += restarting.unwrap_or(0.0);
        let Some(repeat) = repeat else { return Ok(()) };
        if repeat.wall_seconds * f64::from(runs) < ticks / 2.0 && f64::from(runs) < most_runs {
            table.states[cell].shortest = repeat.wall_seconds;
            return self.sample(table, cell);
        } else if !remembers && self.was_remembered(table, cell, &repeat)? {
            self.discard_repeats(table, contender);
        } else {
            table.record_sample(cell, &repeat, runs);
        }
        Ok(())
    }

    /// Whether `repeat` is too quick to be a search. A stall of the machine in the first run of `cell` would
    /// look the same, so that run is made again.
    fn was_remembered(
        &mut self,
        table: &mut CellTable,
        cell: usize,
        repeat: &Measured,
    ) -> Result<bool, Error> {
        let is_gap = |first: f64| {
            first > repeat.seconds * if first >= WARMED { REMEMBERED_IF_WARM } else { REMEMBERED }
        };
        let first = self.first_seconds[&cell];
        if !is_gap(first) || start_afresh(table, cell).is_none() {
            return Ok(false);
        }
        let again = table.measure(cell, Procedure::Time(1), table.timeout())?.map_or(0.0, |it| it.seconds);
        self.first_seconds.insert(cell, first.min(again));
        Ok(is_gap(again))
    }

    /// Leaves each cell of `contender` with its first run as its only sample.
    fn discard_repeats(&self, table: &mut CellTable, contender: usize) {
        table.results.contenders[contender].remembers = true;
        for (&cell, &seconds) in &self.first_seconds {
            let record = &mut table.results.cells[cell];
            if record.contender == contender && seconds > 0.0 {
                record.samples = vec![Sample { seconds, runs: 1 }];
                table.states[cell].cost = seconds + record.startup_seconds.unwrap_or(0.0);
            }
        }
    }
}

/// Replaces the process that the solver of `cell` keeps, if any, and returns the seconds that this took.
fn start_afresh(table: &CellTable, cell: usize) -> Option<f64> {
    let start = table.now();
    if !table.capabilities(cell).keeps_process() || !table.contender(cell).solver.restart() {
        return None;
    }
    // If that fails, so does the next run.
    let _ = warm_up(table, cell);
    Some(table.seconds_since(start))
}

/// Starts the process that the solver of `cell` keeps, and warms it up.
fn warm_up(table: &CellTable, cell: usize) -> Startup {
    let start = table.now();
    table.contender(cell).start_process();
    let starting = table.seconds_since(start);
    let limit = table.timeout().clamp(Duration::from_secs(1), STARTUP_LIMIT);
    let run = table.trivial_run(table.results.cells[cell].contender, limit);
    // A run that failed may have taken the process with it.
    table.contender(cell).start_process();
    run.map(|run| starting + run.wall_seconds - run.seconds)
}

/// The limit on the first run of `cell`. Until a program has answered something, the time that was lost on
/// the board of one square counts, so one that hangs on every board is not waited for twice.
fn first_limit(table: &CellTable, cell: usize, started: Option<Startup>) -> Duration {
    let Cell { contender, problem, .. } = table.results.cells[cell];
    let has_answered =
        || table.results.cells.iter().any(|it| it.contender == contender && it.count.is_some());
    let lost = match (table.startups[contender], started) {
        (Some(Err(lost)), _) if problem == 0 => lost,
        (_, Some(Err(lost))) if !has_answered() => lost,
        _ => Duration::ZERO,
    };
    table.timeout().saturating_sub(lost).max(LAST_CHANCE).min(table.timeout())
}

/// Counts the work of the quickest cells first, untimed, for half as long as the budget or 5 seconds.
fn count_work(table: &mut CellTable) -> Result<(), Error> {
    table.stage = "counting work".to_owned();
    let mut cells = table.answered(0);
    cells.retain(|&cell| table.can_be_observed(cell));
    let start = table.now();
    let budget = (table.results.settings.budget_seconds / 2.0).max(5.0);
    for cell in table.quickest_first(cells) {
        let left = budget - table.seconds_since(start);
        if table.states[cell].shortest * f64::from(OBSERVED_SLOWDOWN) > left {
            break;
        }
        if let Ok(limit) = Duration::try_from_secs_f64(left)
            && let Ok(measured) = table.measure(cell, Procedure::Observe, limit)?
        {
            table.record_work(cell, &measured);
        }
    }
    Ok(())
}
