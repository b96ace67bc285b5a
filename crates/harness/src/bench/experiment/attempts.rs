//! The sampler that makes single runs: one on each of many seeds, or a few on each of many instances. A fresh
//! process would cost more than such a search, so each contender keeps one.

use std::mem::take;

use queens_core::Error;
use queens_oracle::Fault;

use super::table::CellTable;
use super::{OBSERVED_SLOWDOWN, Sampler};
use crate::bench::measurement::{Measured, Procedure, inconsistent};
use crate::bench::{Attempt, Status};
use crate::supervisor::Supervisor;

/// The most samples of a cell in a survey, where they only steady each median.
pub const MOST_IN_A_SURVEY: usize = 5;
/// The steps of the oracle's search that each of many instances is worth: a tenth of a second or so.
const ORACLE_STEPS: f64 = 3e6;

pub(super) struct SingleAttempts {
    /// `None` in a survey.
    seeds: Option<usize>,
    /// The cells of this problem that take part in the next seed.
    going_on: Vec<usize>,
}

impl Sampler for SingleAttempts {
    fn first_run(&mut self, table: &mut CellTable, cell: usize) -> Result<(), Error> {
        self.attempt(table, cell)
    }

    /// The cells take turns on the other seeds, so that a slow spell of the machine falls on all alike.
    fn finish_problem(&mut self, table: &mut CellTable) -> Result<(), Error> {
        let seeds = self.seeds.unwrap_or(1);
        for seed in 2..=seeds {
            table.stage = format!("seed {seed} of {seeds}");
            for cell in take(&mut self.going_on) {
                self.attempt(table, cell)?;
            }
        }
        self.going_on.clear();
        Ok(())
    }

    fn spend_budget(&mut self, table: &mut CellTable) -> Result<(), Error> {
        if self.seeds.is_some() {
            return Ok(());
        }
        table.rounds(MOST_IN_A_SURVEY, |table, cell| {
            if let Some(repeat) = table.repeat(cell, Procedure::Attempt { may_observe: false })? {
                table.record_sample(cell, &repeat, 1);
            }
            Ok(())
        })
    }
}

impl SingleAttempts {
    pub(super) fn new(table: &mut CellTable) -> Self {
        table.kept =
            table.experiment.contenders.iter().map(|it| Supervisor::new(it.launcher.as_ref())).collect();
        table.truths = take(&mut table.truths).into_iter().map(|it| it.within(ORACLE_STEPS)).collect();
        Self { seeds: table.results.settings.seeds, going_on: Vec::new() }
    }

    /// Runs `cell` once, and counts the work of that run.
    fn attempt(&mut self, table: &mut CellTable, cell: usize) -> Result<(), Error> {
        let attempt = match self.run_once(table, cell)? {
            Ok(attempt) => attempt,
            Err(fault) => {
                table.fail(cell, &fault);
                return Ok(());
            }
        };
        // One answer outweighs any failures, and a cell has timed out only if all its runs have.
        match (table.results.cells[cell].status, attempt.status) {
            (Status::Skipped | Status::Timeout, Status::GaveUp) => table.fail(cell, &Fault::GaveUp),
            (Status::Skipped, Status::Timeout) => table.fail(cell, &Error::TimedOut.into()),
            _ => {}
        }
        if self.seeds.is_some() {
            table.results.cells[cell].attempts.push(attempt);
        }
        // Without a seed or a mind of its own, it would only time out again.
        let capabilities = table.capabilities(cell);
        if attempt.status != Status::Timeout || capabilities.uses_seed() || capabilities.uses_own_process() {
            self.going_on.push(cell);
        }
        Ok(())
    }

    /// Giving up and timing out are results of an attempt. Any other fault ends the cell.
    fn run_once(&self, table: &mut CellTable, cell: usize) -> Result<Result<Attempt, Fault>, Error> {
        let may_observe = table.can_be_observed(cell);
        let measured = match table.measure(cell, Procedure::Attempt { may_observe }, table.timeout())? {
            Ok(measured) => measured,
            Err(Fault::TimedOut { .. }) => {
                let seconds = table.results.settings.timeout_seconds;
                return Ok(Ok(Attempt { status: Status::Timeout, seconds, work: None }));
            }
            Err(fault) => return Ok(Err(fault)),
        };
        // The work came with the run, or else comes from the same run again.
        let counted = if may_observe && measured.work.is_none() {
            let limit = table.timeout().saturating_mul(OBSERVED_SLOWDOWN);
            table.measure(cell, Procedure::Observe, limit)?.unwrap_or_default()
        } else {
            measured.clone()
        };
        let status =
            if measured.gave_up { Ok(Status::GaveUp) } else { self.accept(table, cell, &measured, &counted) };
        let work = table.capabilities(cell).work_unit().and(counted.work);
        Ok(status.map(|status| Attempt { status, seconds: measured.seconds, work }))
    }

    /// Makes a right answer a sample of `cell`.
    fn accept(
        &self,
        table: &mut CellTable,
        cell: usize,
        measured: &Measured,
        counted: &Measured,
    ) -> Result<Status, Fault> {
        let differs = table.is_ok(cell) && measured.claim != table.states[cell].claim;
        table.record_answer(cell, measured);
        table.check(cell, measured)?;
        if differs {
            return Err(inconsistent());
        }
        if self.seeds.is_none() {
            table.record_work(cell, counted);
        }
        table.record_sample(cell, measured, 1);
        let record = &mut table.results.cells[cell];
        record.status = Status::Ok;
        record.detail = None;
        Ok(Status::Ok)
    }
}
