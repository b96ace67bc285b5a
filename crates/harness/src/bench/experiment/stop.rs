//! How a cell ends without a time.

use queens_core::{Error, Problem};
use queens_oracle::Fault;

use super::{Experiment, Run};
use crate::bench::Status;

/// What the results keep of that.
pub(super) struct Stop {
    pub(super) status: Status,
    pub(super) detail: String,
}

impl Experiment<'_> {
    pub(super) fn stop(&self, fault: &Fault, problem: &Problem) -> Stop {
        let status = Status::of(fault);
        let detail = match status {
            Status::Timeout => Error::TimedOut.to_string(),
            Status::GaveUp => Error::GaveUp.to_string(),
            _ if matches!(fault, Fault::Table | Fault::BadInput(_)) => (self.words)(fault, problem),
            Status::Unsupported => (self.words)(fault, problem),
            _ => format!("{}: {}", fault.verdict(), (self.words)(fault, problem)),
        };
        Stop { status, detail }
    }
}

impl Run<'_> {
    pub(super) fn stop(&self, cell: usize, fault: &Fault) -> Stop {
        self.experiment.stop(fault, &self.experiment.instances[self.results.cells[cell].problem].problem)
    }

    pub(super) fn fail(&mut self, cell: usize, fault: &Fault) {
        let stop = self.stop(cell, fault);
        let stop = self.excuse(cell, &stop).unwrap_or(stop);
        self.end(cell, stop);
    }

    /// What stands in place of a crash of `cell`, if its program was not written for that size.
    fn excuse(&self, cell: usize, stop: &Stop) -> Option<Stop> {
        if !self.experiment.has_default_sizes || stop.status != Status::Failed {
            return None;
        }
        let size = self.results.problems[self.results.cells[cell].problem].size;
        let largest = self.contender(cell).contract()?.meant_up_to.filter(|&largest| largest < size)?;
        let detail = format!("it fails here, and was written for n up to {largest}");
        Some(Stop { status: Status::Skipped, detail })
    }

    pub(super) fn end(&mut self, cell: usize, stop: Stop) {
        let is_size = self.results.problems[self.results.cells[cell].problem].is_size();
        if stop.status == Status::Unavailable
            || is_size && matches!(stop.status, Status::Timeout | Status::OutOfMemory)
        {
            self.obstacles.push(cell);
        }
        let cell = &mut self.results.cells[cell];
        (cell.status, cell.detail) = (stop.status, Some(stop.detail));
    }
}
