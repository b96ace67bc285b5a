//! The first run of every cell.

use std::time::Duration;

use queens_core::{Error, Problem};
use queens_oracle::Fault;

use super::{Notes, Run, Stop};
use crate::bench::job::{Job, Kind, Reading};
use crate::bench::{Cell, Rejection, Results, Sample, Status};
use crate::program::Routine;

/// A first run that takes this many seconds is a sample. A shorter one is only a warm-up.
const LONG_RUN: f64 = 0.1;
/// The limit on the run that finds a program's start-up time.
const STARTUP_LIMIT: Duration = Duration::from_secs(3);
/// What a program that hung in that run is left with at least, to show that it can answer other boards.
const LAST_CHANCE: Duration = Duration::from_millis(500);

/// The seconds that a program takes before it works, or the time that was lost in failing to find that out.
type Startup = Result<f64, Duration>;

impl Run<'_> {
    pub(super) fn first_pass(&mut self) -> Result<(), Error> {
        let (contenders, instances) = (self.experiment.contenders.len(), self.experiment.instances.len());
        let startups: Vec<Option<Startup>> =
            (0..contenders).map(|contender| self.startup(contender)).collect();
        for problem in 0..instances {
            self.stage = format!("problem {} of {instances}", problem + 1);
            let first = self.results.cells.len();
            let ran = (0..contenders).try_for_each(|contender| {
                let cell = self.results.cells.len();
                let startup_seconds = startups[contender].and_then(Result::ok);
                let lost = startups[contender].and_then(Result::err).filter(|_| problem == 0);
                // Until it has a sample, whoever looks at the results must not take it for measured.
                self.results.cells.push(Cell {
                    contender,
                    problem,
                    startup_seconds,
                    status: Status::Skipped,
                    ..Cell::default()
                });
                self.notes.push(Notes::default());
                self.first_run(cell, lost).inspect_err(|_| self.results.cells.truncate(cell))
            });
            let cells = first..self.results.cells.len();
            let ran = ran.and_then(|()| self.further_seeds(cells.clone()));
            let audited = ran.and_then(|()| self.audit(cells.clone()));
            self.compare_answers(problem, cells);
            audited?;
        }
        Ok(())
    }

    /// The start-up of a program that is started for each call is the quicker of two runs that have no work.
    fn startup(&self, contender: usize) -> Option<Startup> {
        let is_whole = self.results.contenders[contender].whole_process;
        let once = || -> Startup {
            let run = self.trivial_run(contender, STARTUP_LIMIT)?;
            Ok(if is_whole { run.seconds } else { run.wall_seconds })
        };
        let contender = &self.experiment.contenders[contender];
        (contender.starts_each_time() && contender.rejected.is_none()).then(|| Ok(once()?.min(once()?)))
    }

    /// A run on the board of one square, or the time that was lost on its hang or its flood of output.
    fn trivial_run(&self, contender: usize, limit: Duration) -> Result<Reading, Duration> {
        let job = Job { workload: self.results.settings.workload, kind: Kind::Time(1), limit };
        let (clock, start) = (self.experiment.clock, self.experiment.clock.now());
        self.call(contender, job, &Problem::new(1), 0).map_err(|fault| match Status::of(&fault) {
            Status::Timeout | Status::Failed => clock.now() - start,
            _ => Duration::ZERO,
        })
    }

    /// Starts the process that a solver keeps, and warms it up.
    pub(super) fn warm_up(&self, contender: usize) -> Startup {
        let start = self.experiment.clock.now();
        self.start_process(contender);
        let starting = self.seconds_since(start);
        let run = self.trivial_run(contender, self.timeout().clamp(Duration::from_secs(1), STARTUP_LIMIT));
        // A run that failed may have taken the process with it.
        self.start_process(contender);
        run.map(|run| starting + run.wall_seconds - run.seconds)
    }

    /// The limit on the first run of a cell. Until a program has answered something, the time that was
    /// `lost` on the board of one square counts, so one that hangs on every board is not waited for twice.
    fn first_limit(&self, contender: usize, lost: Option<Duration>) -> Duration {
        let answers = |cell: &Cell| cell.contender == contender && cell.count.is_some();
        let lost = lost.filter(|_| !self.results.cells.iter().any(answers)).unwrap_or_default();
        self.timeout().saturating_sub(lost).max(LAST_CHANCE).min(self.timeout())
    }

    fn first_run(&mut self, cell: usize, lost: Option<Duration>) -> Result<(), Error> {
        let Cell { contender, problem, .. } = self.results.cells[cell];
        let solver = self.experiment.contenders[contender].solver.as_ref();
        let supported =
            self.results.settings.workload.task(solver, &self.experiment.instances[problem].problem);
        let refusal = supported.err().map(|error| self.stop(cell, &error.into()));
        if let Some(stop) = refusal.or_else(|| self.reason_to_skip(contender, problem)) {
            self.end(cell, stop);
            return Ok(());
        }
        if self.is_light() {
            return self.attempt(cell);
        }
        // A fresh process shows this problem's memory alone. It starts before the timeout does.
        let started = solver.restart().then(|| self.warm_up(contender));
        let idle_memory = self.contender(cell).routine().and_then(Routine::idle_memory);
        let limit = self.first_limit(contender, lost.or(started.and_then(Result::err)));
        let reading = match self.perform(cell, Kind::Time(1), limit)? {
            Ok(reading) => reading,
            Err(fault @ Fault::TimedOut { .. }) if limit < self.timeout() => {
                let mut stop = self.stop(cell, &fault);
                stop.detail += ", and failed on n = 1 too";
                self.end(cell, stop);
                return Ok(());
            }
            Err(fault) => {
                self.fail(cell, &fault);
                return Ok(());
            }
        };
        self.record_work(cell, &reading);
        let notes = &mut self.notes[cell];
        (notes.claim, notes.first, notes.shortest) = (reading.claim, reading.seconds, reading.wall_seconds);
        let record = &mut self.results.cells[cell];
        record.count = Some(reading.claim.count().to_string());
        record.peak_memory_bytes = reading.peak_memory;
        record.idle_memory_bytes = reading.peak_memory.and(reading.idle_memory.or(idle_memory));
        if let Some(started) = started {
            let overhead = started.unwrap_or(0.0) + reading.wall_seconds - reading.seconds;
            record.startup_seconds = Some(overhead.max(0.0));
        }
        if let Err(fault) = self.check(cell, &reading) {
            self.fail(cell, &fault);
        } else if reading.seconds >= LONG_RUN || self.varies(cell) {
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
        let Results { contenders, problems, cells, .. } = &self.results;
        if let Some(Rejection { cause, problem, detail }) = &contenders[contender].rejection {
            return Some(Stop {
                status: cause.status(),
                detail: format!("not timed: on {problem}, {detail}"),
            });
        }
        let board = &problems[problem];
        let mut earlier =
            self.obstacles.iter().map(|&cell| &cells[cell]).filter(|cell| cell.contender == contender);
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
