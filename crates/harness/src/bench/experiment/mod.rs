//! Measures every contender on every instance.
//!
//! A first pass runs each pair, a *cell*, once: it checks the answers, finds who is too slow, and
//! learns what a sample costs. Work is then counted, untimed. Last come the rounds, each of which
//! visits the whole table in a new order, so that a slow spell of the machine falls on all alike.
//!
//! Where there are many seeds or many instances, the first pass makes `attempts` instead: single runs, in
//! one process for each contender.

mod attempts;
mod caches;
mod checks;
mod describe;
mod first_pass;
mod rounds;
mod stop;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use queens_core::internal::QUEENS_PLACED;
use queens_core::{Context, Error, Problem, Simd, Solver};
use queens_oracle::{Claim, Fault, Truth};

use self::describe::describe;
pub use self::rounds::{MOST_IN_A_SURVEY, MOST_SAMPLES};
use self::stop::Stop;
use crate::Instance;
use crate::bench::job::{Job, Kind, Reading, inconsistent};
use crate::bench::{Build, Clock, Machine, Results, Sample, Settings, Status, store};
use crate::program::{Contract, Program, Routine};
use crate::supervisor::{GRACE, Launcher, Supervisor};

/// Shorter runs are repeated until a sample lasts this many seconds.
const SAMPLE_SECONDS: f64 = 0.005;
/// The least time between two readings of the machine's pace.
const PACE_INTERVAL: Duration = Duration::from_millis(200);

/// A strategy with one thread count and vector path.
#[derive(Clone)]
pub struct Contender {
    pub solver: Arc<dyn Solver>,
    /// The outside program that the solver stands for.
    pub program: Option<Arc<Program>>,
    /// What a quick verification has found in it, and where. It is then not run.
    pub rejected: Option<(Fault, Problem)>,
    /// The threads that it may use.
    pub threads: usize,
    pub simd: Simd,
    /// Starts a fresh process for each sample. Without one, the solver is called in this process,
    /// which can neither kill it nor tell its memory from the rest.
    pub launcher: Option<Launcher>,
}

impl Contender {
    fn routine(&self) -> Option<&dyn Routine> {
        self.program.as_ref()?.routine.as_deref().ok()
    }

    fn contract(&self) -> Option<&Contract> {
        self.routine().map(Routine::contract)
    }
}

/// What an experiment is about to do, and what it has so far.
pub struct Step<'a> {
    /// Such as `round 2 of 30`.
    pub stage: &'a str,
    /// The index of the contender.
    pub contender: usize,
    /// The index of the instance.
    pub problem: usize,
    /// Everything that is finished.
    pub results: &'a Results,
}

/// A benchmark, ready to run.
pub struct Experiment<'a> {
    pub settings: Settings,
    pub contenders: Vec<Contender>,
    pub instances: Vec<Instance>,
    /// Whether to count queens placed, and each strategy's own work.
    pub count_work: bool,
    /// Whether nobody asked for these sizes, so that a program need not survive those past its judge's.
    pub has_default_sizes: bool,
    /// The clock of everything that is not in a child process.
    pub clock: &'a dyn Clock,
    /// Says what a fault on a problem is, since the results keep it as text.
    pub words: fn(&Fault, &Problem) -> String,
}

impl Experiment<'_> {
    /// Runs it, and tells `watch` before each job. If `context` stops it, the results are incomplete.
    pub fn run(&self, context: &Context, watch: &mut dyn FnMut(Step)) -> Results {
        let results = Results {
            format: store::FORMAT.to_owned(),
            version: store::VERSION,
            created: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            complete: false,
            machine: Machine::this(),
            build: Build::this(),
            settings: self.settings.clone(),
            contenders: self.contenders.iter().map(|contender| self.describe(contender)).collect(),
            problems: self.instances.iter().map(describe).collect(),
            cells: Vec::new(),
            pace: Vec::new(),
        };
        let is_light = results.is_survey() || self.settings.seeds.is_some();
        let keep = |contender: &Contender| Supervisor::new(contender.launcher.as_ref());
        let kept = self.contenders.iter().filter(|_| is_light).map(keep).collect();
        let truths =
            self.instances.iter().map(|instance| checks::truth(&instance.problem, is_light)).collect();
        let (stage, notes, obstacles) = (String::new(), Vec::new(), Vec::new());
        let mut run = Run {
            experiment: self,
            context,
            watch,
            stage,
            results,
            truths,
            notes,
            obstacles,
            kept,
            paced: None,
        };
        run.results.complete =
            run.first_pass().and_then(|()| run.count_work()).and_then(|()| run.rounds()).is_ok();
        run.results
    }
}

/// An experiment under way. A method's `Err` means that the whole run was stopped.
struct Run<'a> {
    experiment: &'a Experiment<'a>,
    context: &'a Context,
    watch: &'a mut dyn FnMut(Step),
    stage: String,
    results: Results,
    /// One for each instance.
    truths: Vec<Truth>,
    /// One for each cell of the results.
    notes: Vec<Notes>,
    /// The cells whose ending may rule out later ones.
    obstacles: Vec<usize>,
    /// The process of each contender, if they are kept from one job to the next.
    kept: Vec<Supervisor>,
    /// When the pace was last read.
    paced: Option<Duration>,
}

/// What is known of a cell and not saved.
#[derive(Clone, Copy, Debug, Default)]
struct Notes {
    claim: Claim,
    /// The seconds of its first run, in a fresh process.
    first: f64,
    /// The shortest run so far, by our clock.
    shortest: f64,
    /// What its last sample took in all, the start of a process included.
    cost: f64,
    /// Whether it takes part in the next seed.
    goes_on: bool,
}

impl Run<'_> {
    fn timeout(&self) -> Duration {
        Duration::try_from_secs_f64(self.results.settings.timeout_seconds).unwrap_or(Duration::MAX)
    }

    /// Whether cells are measured by [attempts].
    fn is_light(&self) -> bool {
        !self.kept.is_empty()
    }

    fn seconds_since(&self, start: Duration) -> f64 {
        (self.experiment.clock.now() - start).as_secs_f64()
    }

    /// Does a job of `cell`, with the seed of its next attempt.
    fn perform(&mut self, cell: usize, kind: Kind, limit: Duration) -> Result<Result<Reading, Fault>, Error> {
        let (contender, problem) = (self.results.cells[cell].contender, self.results.cells[cell].problem);
        self.context.check()?;
        (self.watch)(Step { stage: &self.stage, contender, problem, results: &self.results });
        let clock = self.experiment.clock;
        if self.paced.is_none_or(|then| clock.now() - then >= PACE_INTERVAL) {
            self.results.pace.push(clock.pace());
            self.paced = Some(clock.now());
        }
        let start = clock.now();
        let job = Job { workload: self.results.settings.workload, kind, limit };
        let step = self.first_seed(cell) + self.results.cells[cell].attempts.len() as u64;
        let outcome = self.call(contender, job, &self.experiment.instances[problem].problem, step);
        if let Kind::Time(_) | Kind::Attempt { .. } = kind {
            self.notes[cell].cost = self.seconds_since(start);
        }
        self.context.check().map(|()| outcome)
    }

    /// How far past the given seed the seeds of `cell` start. An incomplete search gets its own for each
    /// instance, or one lucky start would solve a whole set of like instances.
    fn first_seed(&self, cell: usize) -> u64 {
        let Results { cells, contenders, problems, settings, .. } = &self.results;
        let (contender, problem) = (cells[cell].contender, cells[cell].problem);
        let has_own = contenders[contender].incomplete && !problems[problem].is_size();
        if has_own { (problem * settings.seeds.unwrap_or(1)) as u64 } else { 0 }
    }

    fn call(&self, contender: usize, job: Job, problem: &Problem, step: u64) -> Result<Reading, Fault> {
        // An earlier job may have taken the process with it. A new one starts before the time limit does.
        self.start_process(contender);
        let Contender { solver, program, threads, simd, launcher, .. } =
            &self.experiment.contenders[contender];
        let context = self.context.child().with_threads(*threads).with_simd(*simd);
        let context = context.with_seed(self.results.settings.seed.wrapping_add(step));
        // Starting, reading the problem and checking the answer come on top of the job's own time.
        let timeout = job.allowance().saturating_add(job.limit / 8).saturating_add(GRACE);
        let fresh = Supervisor::new(launcher.as_ref());
        match self.kept.get(contender).unwrap_or(&fresh).delegate(job, &**solver, problem, &context, timeout)
        {
            Some(replied) => replied?.0,
            None => job.run(&**solver, program.as_deref(), problem, &context, self.experiment.clock),
        }
    }

    fn start_process(&self, contender: usize) {
        if let Some(routine) = self.experiment.contenders[contender].routine() {
            routine.start();
        }
    }

    /// Adds a sample to `cell`, whose answer is known.
    fn sample(&mut self, cell: usize) -> Result<(), Error> {
        let restarting = self.forget(cell);
        let most_runs = if restarting.is_some() { 1.0 } else { 1e5 };
        let runs = (SAMPLE_SECONDS / self.notes[cell].shortest).clamp(1.0, most_runs).ceil() as u32;
        let is_single = self.is_light() || self.varies(cell);
        let (kind, runs) =
            if is_single { (Kind::Attempt { may_observe: false }, 1) } else { (Kind::Time(runs), runs) };
        let outcome = self.perform(cell, kind, self.timeout())?;
        self.notes[cell].cost += restarting.unwrap_or(0.0);
        match outcome {
            // Its first run has decided the cell, or more samples would mean fewer solved.
            Ok(reading) if reading.gave_up && self.varies(cell) => {}
            Ok(reading) if reading.gave_up => self.fail(cell, &Fault::GaveUp),
            Ok(reading)
                if reading.claim == self.notes[cell].claim && self.was_remembered(cell, &reading)? =>
            {
                self.discard_repeats(cell);
            }
            Ok(reading) if reading.claim == self.notes[cell].claim => {
                self.notes[cell].shortest = self.notes[cell].shortest.min(reading.wall_seconds);
                self.results.cells[cell].samples.push(Sample { seconds: reading.seconds, runs });
            }
            Ok(_) => self.fail(cell, &inconsistent()),
            Err(fault) => self.fail(cell, &fault),
        }
        Ok(())
    }

    /// Whether the solver of `cell` may give up in one run and not in the next, whatever our seed.
    fn varies(&self, cell: usize) -> bool {
        let capabilities = self.solver(cell).capabilities();
        capabilities.is_incomplete() && !capabilities.uses_seed()
    }

    /// Keeps the counts of work in `reading` that the solver of `cell` declares.
    fn record_work(&mut self, cell: usize, reading: &Reading) {
        let capabilities = self.solver(cell).capabilities();
        let (unit, record) = (capabilities.work_unit(), &mut self.results.cells[cell]);
        record.work = unit.and(reading.work);
        let placed = reading.placed.filter(|_| capabilities.reports_events());
        record.queens_placed = placed.or(record.work.filter(|_| unit == Some(QUEENS_PLACED)));
    }

    /// Whether the solver of `cell` counts its work in a run of its own.
    fn can_be_observed(&self, cell: usize) -> bool {
        let capabilities = self.solver(cell).capabilities();
        let counts = capabilities.reports_events() || capabilities.work_unit().is_some();
        self.experiment.count_work && counts && self.contender(cell).program.is_none()
    }

    fn is_ok(&self, cell: usize) -> bool {
        self.results.cells[cell].status == Status::Ok
    }

    fn contender(&self, cell: usize) -> &Contender {
        &self.experiment.contenders[self.results.cells[cell].contender]
    }

    fn solver(&self, cell: usize) -> &dyn Solver {
        &*self.contender(cell).solver
    }
}
