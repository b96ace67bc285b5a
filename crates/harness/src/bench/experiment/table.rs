//! The cells of an experiment under way: how one is called, and what is kept of that.

use std::time::Duration;

use queens_core::internal::QUEENS_PLACED;
use queens_core::{Capabilities, Context, Error, Problem};
use queens_oracle::{Claim, Fault, Truth};

use super::{Contender, Experiment, Progress};
use crate::bench::measurement::{Measured, Measurement, Procedure, inconsistent};
use crate::bench::{Cell, Results, Sample, Status, store};
use crate::supervisor::{GRACE, Supervisor};

/// The least time between two readings of the machine's pace.
const PACE_INTERVAL: Duration = Duration::from_millis(200);
/// The limit on the run that finds a program's start-up time.
pub(super) const STARTUP_LIMIT: Duration = Duration::from_secs(3);

/// The seconds that a program takes before it works, or the time that was lost in failing to find that out.
pub(super) type Startup = Result<f64, Duration>;

/// A cell is named by its index in the results. A method's `Error` means that the experiment was stopped.
pub(super) struct CellTable<'a> {
    pub(super) experiment: &'a Experiment<'a>,
    pub(super) context: &'a Context,
    watch: &'a mut dyn FnMut(Progress),
    pub(super) stage: String,
    pub(super) results: Results,
    /// One for each instance.
    pub(super) truths: Vec<Truth>,
    /// One for each cell.
    pub(super) states: Vec<CellState>,
    /// For each contender that is started for each call.
    pub(super) startups: Vec<Option<Startup>>,
    /// The cells whose ending may rule out later ones.
    pub(super) obstacles: Vec<usize>,
    /// The process of each contender, if the sampler keeps them. Otherwise each call has a fresh one.
    pub(super) kept: Vec<Supervisor>,
    /// When the pace was last read.
    paced: Option<Duration>,
}

/// What is known of a cell and not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellState {
    pub(super) claim: Claim,
    /// The shortest run so far, by our clock.
    pub(super) shortest: f64,
    /// What its last sample took in all, the start of a process included.
    pub(super) cost: f64,
}

impl<'a> CellTable<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        context: &'a Context,
        watch: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self {
            experiment,
            context,
            watch,
            stage: String::new(),
            results: experiment.empty_results(),
            truths: experiment.instances.iter().map(|it| Truth::new(it.problem.clone())).collect(),
            states: Vec::new(),
            startups: Vec::new(),
            obstacles: Vec::new(),
            kept: Vec::new(),
            paced: None,
        }
    }

    pub(super) fn add_cell(&mut self, contender: usize, problem: usize) -> usize {
        let startup_seconds = self.startups[contender].and_then(Result::ok);
        // Until it has a sample, whoever looks at the results must not take it for measured.
        let status = Status::Skipped;
        self.results.cells.push(Cell { contender, problem, startup_seconds, status, ..Cell::default() });
        self.states.push(CellState::default());
        self.states.len() - 1
    }

    pub(super) fn contender(&self, cell: usize) -> &'a Contender {
        &self.experiment.contenders[self.results.cells[cell].contender]
    }

    pub(super) fn problem(&self, cell: usize) -> &'a Problem {
        &self.experiment.instances[self.results.cells[cell].problem].problem
    }

    pub(super) fn capabilities(&self, cell: usize) -> Capabilities {
        self.contender(cell).solver.capabilities()
    }

    pub(super) fn is_ok(&self, cell: usize) -> bool {
        self.results.cells[cell].status == Status::Ok
    }

    /// The cells that have an answer, from the `first` on.
    pub(super) fn answered(&self, first: usize) -> Vec<usize> {
        (first..self.results.cells.len()).filter(|&cell| self.is_ok(cell)).collect()
    }

    pub(super) fn quickest_first(&self, mut cells: Vec<usize>) -> Vec<usize> {
        cells.sort_by(|&a, &b| self.states[a].shortest.total_cmp(&self.states[b].shortest));
        cells
    }

    /// Whether the solver of `cell` may give up in one run and not in the next, whatever our seed.
    pub(super) fn varies(&self, cell: usize) -> bool {
        let capabilities = self.capabilities(cell);
        capabilities.is_incomplete() && !capabilities.uses_seed()
    }

    /// Whether the solver of `cell` counts its work in a run of its own.
    pub(super) fn can_be_observed(&self, cell: usize) -> bool {
        let capabilities = self.capabilities(cell);
        let counts = capabilities.reports_events() || capabilities.work_unit().is_some();
        self.experiment.count_work && counts && self.contender(cell).program.is_none()
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::try_from_secs_f64(self.results.settings.timeout_seconds).unwrap_or(Duration::MAX)
    }

    pub(super) fn now(&self) -> Duration {
        self.experiment.clock.now()
    }

    pub(super) fn tick(&self) -> Duration {
        self.experiment.clock.tick()
    }

    pub(super) fn seconds_since(&self, start: Duration) -> f64 {
        (self.now() - start).as_secs_f64()
    }

    /// The start-up of a program that is started for each call is the quicker of two runs that have no work.
    pub(super) fn find_startups(&mut self) {
        for (index, contender) in self.experiment.contenders.iter().enumerate() {
            let is_whole = self.results.contenders[index].whole_process;
            let once = || -> Startup {
                let run = self.trivial_run(index, STARTUP_LIMIT)?;
                Ok(if is_whole { run.seconds } else { run.wall_seconds })
            };
            let has_startup = contender.starts_each_time() && contender.rejected.is_none();
            let startup = has_startup.then(|| Ok(once()?.min(once()?)));
            self.startups.push(startup);
        }
    }

    /// A run on the board of one square, or the time that was lost on its hang or its flood of output.
    pub(super) fn trivial_run(&self, contender: usize, limit: Duration) -> Result<Measured, Duration> {
        let start = self.now();
        let run = self.call(contender, Procedure::Time(1), limit, &Problem::new(1), 0);
        run.map_err(|fault| match Status::of(&fault) {
            Status::Timeout | Status::Failed => self.now() - start,
            _ => Duration::ZERO,
        })
    }

    /// Measures `cell`, with the seed of its next attempt.
    pub(super) fn measure(
        &mut self,
        cell: usize,
        procedure: Procedure,
        limit: Duration,
    ) -> Result<Result<Measured, Fault>, Error> {
        let Cell { contender, problem, .. } = self.results.cells[cell];
        self.context.check()?;
        (self.watch)(Progress { stage: &self.stage, contender, problem, results: &self.results });
        if self.paced.is_none_or(|then| self.now() - then >= PACE_INTERVAL) {
            self.results.pace.push(self.experiment.clock.pace());
            self.paced = Some(self.now());
        }
        let start = self.now();
        let outcome = self.call(contender, procedure, limit, self.problem(cell), self.seed_offset(cell));
        if let Procedure::Time(_) | Procedure::Attempt { .. } = procedure {
            self.states[cell].cost = self.seconds_since(start);
        }
        self.context.check().map(|()| outcome)
    }

    /// How far past the given seed the next one of `cell` is. An incomplete search gets its own seeds for each
    /// instance, or one lucky start would solve a whole set of like instances.
    fn seed_offset(&self, cell: usize) -> u64 {
        let Results { cells, contenders, problems, settings, .. } = &self.results;
        let cell = &cells[cell];
        let has_own = contenders[cell.contender].incomplete && !problems[cell.problem].is_size();
        let first = if has_own { cell.problem * settings.seeds.unwrap_or(1) } else { 0 };
        (first + cell.attempts.len()) as u64
    }

    fn call(
        &self,
        contender: usize,
        procedure: Procedure,
        limit: Duration,
        problem: &Problem,
        seed_offset: u64,
    ) -> Result<Measured, Fault> {
        let Experiment { contenders, settings, clock, .. } = self.experiment;
        // An earlier call may have taken the process with it. A new one starts before the time limit does.
        contenders[contender].start_process();
        let Contender { solver, program, threads, simd, launcher, .. } = &contenders[contender];
        let seed = settings.seed.wrapping_add(seed_offset);
        let context = self.context.child().with_threads(*threads).with_simd(*simd).with_seed(seed);
        let measurement = Measurement { workload: settings.workload, procedure, limit };
        // Starting, reading the problem and checking the answer come on top of the runs.
        let timeout = measurement.whole_limit().saturating_add(limit / 8).saturating_add(GRACE);
        let fresh = Supervisor::new(launcher.as_ref());
        let supervisor = self.kept.get(contender).unwrap_or(&fresh);
        match supervisor.delegate(measurement, &**solver, problem, &context, timeout) {
            Some(replied) => replied?.0,
            None => measurement.run(&**solver, program.as_deref(), problem, &context, *clock),
        }
    }

    /// Runs `cell` again. There is something to keep only if it gives the same answer as before.
    pub(super) fn repeat(&mut self, cell: usize, procedure: Procedure) -> Result<Option<Measured>, Error> {
        match self.measure(cell, procedure, self.timeout())? {
            // Its first run has decided the cell, or more samples would mean fewer solved.
            Ok(measured) if measured.gave_up && self.varies(cell) => {}
            Ok(measured) if measured.gave_up => self.fail(cell, &Fault::GaveUp),
            Ok(measured) if measured.claim == self.states[cell].claim => return Ok(Some(measured)),
            Ok(_) => self.fail(cell, &inconsistent()),
            Err(fault) => self.fail(cell, &fault),
        }
        Ok(None)
    }

    /// Keeps the answer that later runs must repeat.
    pub(super) fn record_answer(&mut self, cell: usize, measured: &Measured) {
        self.states[cell].claim = measured.claim;
        self.states[cell].shortest = measured.wall_seconds;
        self.results.cells[cell].count = Some(measured.claim.count());
    }

    pub(super) fn record_sample(&mut self, cell: usize, measured: &Measured, runs: u32) {
        self.states[cell].shortest = self.states[cell].shortest.min(measured.wall_seconds);
        let samples = &mut self.results.cells[cell].samples;
        if samples.len() < store::MOST_ROUNDS {
            samples.push(Sample { seconds: measured.seconds, runs });
        }
    }

    /// Keeps the counts of work that the solver of `cell` declares.
    pub(super) fn record_work(&mut self, cell: usize, measured: &Measured) {
        let capabilities = self.capabilities(cell);
        let unit = capabilities.work_unit();
        let record = &mut self.results.cells[cell];
        record.work = unit.and(measured.work);
        let placed = measured.placed.filter(|_| capabilities.reports_events());
        record.queens_placed = placed.or(record.work.filter(|_| unit == Some(QUEENS_PLACED)));
    }
}
