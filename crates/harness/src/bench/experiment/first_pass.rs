//! The first run of every cell.

use std::time::Duration;

use queens_core::{Error, Problem};

use super::{Notes, Run};
use crate::bench::job::{Job, Kind, Reading, Stop};
use crate::bench::{Cell, Results, Sample, Status};

/// A first run that takes this many seconds is a sample. A shorter one is only a warm-up.
const LONG_RUN: f64 = 0.1;
/// The limit on the run that finds a program's start-up time.
const STARTUP_LIMIT: Duration = Duration::from_secs(3);

impl Run<'_> {
    pub(super) fn first_pass(&mut self) -> Result<(), Error> {
        let (contenders, instances) = (self.experiment.contenders.len(), self.experiment.instances.len());
        let startups: Vec<Option<f64>> = (0..contenders).map(|contender| self.startup(contender)).collect();
        for problem in 0..instances {
            self.stage = format!("problem {} of {instances}", problem + 1);
            let first = self.results.cells.len();
            let ran = (0..contenders).try_for_each(|contender| {
                let cell = self.results.cells.len();
                let startup_seconds = startups[contender];
                // Until it has a sample, whoever looks at the results must not take it for measured.
                self.results.cells.push(Cell {
                    contender,
                    problem,
                    startup_seconds,
                    status: Status::Skipped,
                    ..Cell::default()
                });
                self.notes.push(Notes::default());
                self.first_run(cell).inspect_err(|_| self.results.cells.truncate(cell))
            });
            let cells = first..self.results.cells.len();
            let audited = ran.and_then(|()| self.audit(cells.clone()));
            self.compare_answers(problem, cells);
            audited?;
        }
        Ok(())
    }

    /// A program that is timed as a whole cannot say when its work begins, so its start-up is the
    /// quicker of two runs that have none.
    fn startup(&self, contender: usize) -> Option<f64> {
        let once = || Some(self.trivial_run(contender)?.seconds);
        self.results.contenders[contender].whole_process.then(|| Some(once()?.min(once()?)))?
    }

    /// A run on the board of one square.
    fn trivial_run(&self, contender: usize) -> Option<Reading> {
        let job = Job { workload: self.results.settings.workload, kind: Kind::Time(1), limit: STARTUP_LIMIT };
        self.call(contender, job, &Problem::new(1)).ok()
    }

    fn first_run(&mut self, cell: usize) -> Result<(), Error> {
        let Cell { contender, problem, .. } = self.results.cells[cell];
        let solver = self.experiment.contenders[contender].solver.as_ref();
        let supported =
            self.results.settings.workload.task(solver, &self.experiment.instances[problem].problem);
        if let Some(stop) =
            supported.err().map(Stop::from).or_else(|| self.reason_to_skip(contender, problem))
        {
            self.end(cell, stop);
            return Ok(());
        }
        // A fresh process shows this problem's memory alone. It starts before the timeout does.
        let started = solver.restart().then(|| self.trivial_run(contender));
        let reading = match self.attempt(cell, Kind::Time(1), self.timeout())? {
            Ok(reading) => reading,
            Err(stop) => {
                self.end(cell, stop);
                return Ok(());
            }
        };
        let notes = &mut self.notes[cell];
        (notes.claim, notes.shortest) = (reading.claim, reading.wall_seconds);
        let record = &mut self.results.cells[cell];
        record.count = Some(reading.claim.count().to_string());
        record.peak_memory_bytes = reading.peak_memory;
        if let Some(trivial) = started {
            let overheads = trivial.iter().chain([&reading]).map(|run| run.wall_seconds - run.seconds);
            record.startup_seconds = Some(overheads.sum::<f64>().max(0.0));
        }
        if let Some(fault) = self.contradiction(problem, reading.claim) {
            self.condemn(cell, fault);
        } else if reading.seconds >= LONG_RUN {
            self.results.cells[cell].samples.push(Sample { seconds: reading.seconds, runs: 1 });
        } else {
            self.sample(cell)?;
        }
        let record = &mut self.results.cells[cell];
        if !record.samples.is_empty() {
            record.status = Status::Ok;
        }
        Ok(())
    }

    /// One that ran out of time or memory on a size is left out of the larger ones. Instance files
    /// are all tried, since a larger one may well be easier.
    fn reason_to_skip(&self, contender: usize, problem: usize) -> Option<Stop> {
        let Results { problems, contenders, cells, .. } = &self.results;
        let board = &problems[problem];
        let mut earlier = cells.iter().skip(contender).step_by(contenders.len());
        let detail = earlier.find_map(|cell| {
            let smaller = &problems[cell.problem];
            let outgrown = || board.is_size() && smaller.is_size() && smaller.size < board.size;
            match cell.status {
                Status::Timeout if outgrown() => Some(format!("timed out at n = {}", smaller.size)),
                Status::OutOfMemory if outgrown() => Some(format!("out of memory at n = {}", smaller.size)),
                Status::Unavailable => Some("cannot be started".to_owned()),
                _ => None,
            }
        })?;
        Some(Stop { status: Status::Skipped, detail })
    }
}
