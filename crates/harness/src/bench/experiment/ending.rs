//! How a cell ends without a time: by a fault, or because it is not run.

use queens_core::{Error, Problem};
use queens_oracle::Fault;

use super::Experiment;
use super::table::CellTable;
use crate::bench::{Cell, Rejection, Results, Status};

/// What the results keep of that.
pub(super) struct Ending {
    pub(super) status: Status,
    pub(super) detail: String,
}

impl Experiment<'_> {
    pub(super) fn ending(&self, fault: &Fault, problem: &Problem) -> Ending {
        let status = Status::of(fault);
        let detail = match (status, fault) {
            (Status::Timeout, _) => Error::TimedOut.to_string(),
            (Status::GaveUp, _) => Error::GaveUp.to_string(),
            (Status::Unsupported, _) | (_, Fault::Lookup | Fault::BadInput(_)) => {
                (self.words)(fault, problem)
            }
            _ => format!("{}: {}", fault.verdict(), (self.words)(fault, problem)),
        };
        Ending { status, detail }
    }
}

impl CellTable<'_> {
    /// A crash is excused at a size that nobody asked for, and that the program was not written for.
    pub(super) fn ending(&self, cell: usize, fault: &Fault) -> Ending {
        let problem = self.problem(cell);
        if self.experiment.has_default_sizes
            && Status::of(fault) == Status::Failed
            && let Some(largest) = self.contender(cell).contract().and_then(|it| it.meant_up_to)
            && largest < problem.size()
        {
            let detail = format!("it fails here, and was written for n up to {largest}");
            return Ending { status: Status::Skipped, detail };
        }
        self.experiment.ending(fault, problem)
    }

    pub(super) fn fail(&mut self, cell: usize, fault: &Fault) {
        self.end(cell, self.ending(cell, fault));
    }

    pub(super) fn end(&mut self, cell: usize, Ending { status, detail }: Ending) {
        let record = &mut self.results.cells[cell];
        record.status = status;
        record.detail = Some(detail);
        let is_size = self.results.problems[record.problem].is_size();
        if status == Status::Unavailable || is_size && matches!(status, Status::Timeout | Status::OutOfMemory)
        {
            self.obstacles.push(cell);
        }
    }

    /// Why `cell` is not run at all. One that ran out of time or memory on a size is left out of the larger
    /// ones. Instance files are all tried, since a larger one may well be easier.
    pub(super) fn reason_to_skip(&self, cell: usize) -> Option<Ending> {
        let Results { contenders, problems, cells, settings, .. } = &self.results;
        if let Err(error) = settings.workload.task(&*self.contender(cell).solver, self.problem(cell)) {
            return Some(self.experiment.ending(&error.into(), self.problem(cell)));
        }
        let Cell { contender, problem, .. } = cells[cell];
        if let Some(Rejection { cause, problem, detail }) = &contenders[contender].rejection {
            return Some(Ending {
                status: cause.status(),
                detail: format!("not timed: on {problem}, {detail}"),
            });
        }
        let problem = &problems[problem];
        let mut earlier =
            self.obstacles.iter().map(|&cell| &cells[cell]).filter(|cell| cell.contender == contender);
        let detail = earlier.find_map(|cell| {
            let smaller = &problems[cell.problem];
            let outgrown = problem.is_size() && smaller.is_size() && smaller.size < problem.size;
            match cell.status {
                Status::Timeout if outgrown => Some(format!("timed out at n = {}", smaller.size)),
                Status::OutOfMemory if outgrown => Some(format!("out of memory at n = {}", smaller.size)),
                Status::Unavailable => Some("cannot be started".to_owned()),
                _ => None,
            }
        })?;
        Some(Ending { status: Status::Skipped, detail })
    }
}
