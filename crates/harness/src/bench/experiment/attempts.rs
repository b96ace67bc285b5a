//! Measures a cell by single runs: one in a survey of many instances, or one for each of many seeds.

use std::ops::Range;

use queens_core::Error;
use queens_oracle::Fault;

use super::Run;
use super::rounds::OBSERVED_SLOWDOWN;
use crate::bench::job::{Kind, Reading, inconsistent};
use crate::bench::{Attempt, Sample, Status, store};

impl Run<'_> {
    /// Takes the `cells` of one problem through the seeds after the first. They take turns, so that a slow
    /// spell of the machine falls on all alike.
    pub(super) fn further_seeds(&mut self, cells: Range<usize>) -> Result<(), Error> {
        let seeds = self.results.settings.seeds.unwrap_or(1);
        for seed in 2..=seeds {
            self.stage = format!("seed {seed} of {seeds}");
            for cell in cells.clone() {
                if self.notes[cell].goes_on {
                    self.attempt(cell)?;
                }
            }
        }
        Ok(())
    }

    /// Runs `cell` once, and counts the work of that run.
    pub(super) fn attempt(&mut self, cell: usize) -> Result<(), Error> {
        self.notes[cell].goes_on = false;
        let kind = Kind::Attempt { may_observe: self.can_be_observed(cell) };
        let (attempt, fault): (Attempt, Option<Fault>) = match self.perform(cell, kind, self.timeout())? {
            Ok(reading) => {
                let counted = self.counted(cell, &reading)?;
                if !reading.gave_up && !self.accept(cell, &reading, &counted) {
                    return Ok(());
                }
                let status = if reading.gave_up { Status::GaveUp } else { Status::Ok };
                let attempt = Attempt { status, seconds: reading.seconds, work: counted.work };
                (attempt, reading.gave_up.then_some(Fault::GaveUp))
            }
            Err(fault @ Fault::TimedOut { .. }) => {
                let seconds = self.results.settings.timeout_seconds;
                (Attempt { status: Status::Timeout, seconds, work: None }, Some(fault))
            }
            Err(fault) => {
                self.fail(cell, &fault);
                return Ok(());
            }
        };
        let capabilities = self.solver(cell).capabilities();
        if self.results.settings.seeds.is_some() {
            let work = capabilities.work_unit().and(attempt.work);
            self.results.cells[cell].attempts.push(Attempt { work, ..attempt });
        }
        // Without a seed or a mind of its own, it would only time out again.
        self.notes[cell].goes_on =
            attempt.status != Status::Timeout || capabilities.uses_seed() || capabilities.uses_own_process();
        // One answer outweighs any failures, and a cell has timed out only if all its runs have.
        let is_news = |fault: &Fault| match self.results.cells[cell].status {
            Status::Timeout => *fault == Fault::GaveUp,
            status => status == Status::Skipped,
        };
        if let Some(fault) = fault.filter(is_news) {
            self.fail(cell, &fault);
        }
        Ok(())
    }

    /// The work of the run that gave `reading`: as it came with that, or else from the same run again.
    fn counted(&mut self, cell: usize, reading: &Reading) -> Result<Reading, Error> {
        if reading.work.is_some() || !self.can_be_observed(cell) {
            return Ok(reading.clone());
        }
        let limit = self.timeout().saturating_mul(OBSERVED_SLOWDOWN as u32);
        Ok(self.perform(cell, Kind::Observe, limit)?.unwrap_or_default())
    }

    /// Makes the answer in `reading` a sample of `cell`, or else condemns the cell and returns false.
    fn accept(&mut self, cell: usize, reading: &Reading, counted: &Reading) -> bool {
        let differs = self.is_ok(cell) && reading.claim != self.notes[cell].claim;
        let fault = self.check(cell, reading).err().or_else(|| differs.then(inconsistent));
        if let Some(fault) = fault {
            self.results.cells[cell].count = Some(reading.claim.count().to_string());
            self.fail(cell, &fault);
            return false;
        }
        if self.results.settings.seeds.is_none() {
            self.record_work(cell, counted);
        }
        (self.notes[cell].claim, self.notes[cell].shortest) = (reading.claim, reading.wall_seconds);
        let record = &mut self.results.cells[cell];
        (record.status, record.detail, record.count) =
            (Status::Ok, None, Some(reading.claim.count().to_string()));
        if record.samples.len() < store::MOST_ROUNDS {
            record.samples.push(Sample { seconds: reading.seconds, runs: 1 });
        }
        true
    }
}
