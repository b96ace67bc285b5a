//! One piece of measurement. The same code does it in this process and in a child process.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use queens_core::{
    Context, Error, Event, Failure, Flow, Observer, Outcome, Problem, Registry, Solution, Solver, State, Task,
};
use queens_oracle::validate::{Flaw, Validator};
use serde::{Deserialize, Serialize};

use super::machine::Gauge;
use super::{Clock, Status, SystemClock, Workload};
use crate::supervisor::{self, catching};
use queens_oracle::Claim;

/// An audit looks for repeats among this many boards, which take 128 MiB.
const MOST_REMEMBERED: usize = 1 << 24;
/// A run of fewer seconds than this costs little beside the request for it.
const BRIEF: f64 = 0.001;
/// The fault of a solver whose runs disagree.
pub(crate) const INCONSISTENT: &str = "it gave different answers to the same problem";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) workload: Workload,
    pub(crate) kind: Kind,
    pub(crate) limit: Duration,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// Time this many runs together.
    Time(u32),
    /// Time one run, which may give up. If it is brief, it may be observed too, which saves a request.
    Attempt { may_observe: bool },
    /// List once, untimed, and validate every board.
    Audit,
    /// Search once, untimed, and count the work.
    Observe,
}

/// What a job found. Each kind of job fills in its own part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reading {
    /// What two runs must agree on.
    pub(crate) claim: Claim,
    /// Per run, by the solver's own timing if it has one.
    pub(crate) seconds: f64,
    /// Per run, by our clock.
    pub(crate) wall_seconds: f64,
    pub(crate) peak_memory: Option<u64>,
    /// The part of that which is not the solver's.
    pub(crate) idle_memory: Option<u64>,
    pub(crate) gave_up: bool,
    /// The queens that it placed, unless it moved them about a full board.
    pub(crate) placed: Option<u64>,
    pub(crate) work: Option<u64>,
}

/// Why a job has no reading.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub(crate) status: Status,
    pub(crate) detail: String,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self { status: Status::of(&error), detail: error.to_string() }
    }
}

pub(crate) fn wrong(detail: impl Into<String>) -> Error {
    Error::Failed(Failure::WrongAnswer, detail.into())
}

impl Job {
    /// The time for the whole job. Runs are timed together only when they are very short.
    pub(crate) fn allowance(&self) -> Duration {
        let batched = matches!(self.kind, Kind::Time(2..));
        self.limit.saturating_add(Duration::from_secs(batched.into()))
    }

    pub(crate) fn run(
        &self,
        solver: &dyn Solver,
        problem: &Problem,
        context: &Context,
        clock: &dyn Clock,
    ) -> Result<Reading, Error> {
        let work = || {
            let task = self.workload.task(solver, problem)?;
            let context = &context.with_timeout(self.allowance());
            let lists = self.workload == Workload::List || matches!(self.kind, Kind::Audit);
            let listed = if lists { problem.size() } else { 0 };
            let call = Call { workload: self.workload, task, solver, problem, context, keys: keys(listed) };
            match self.kind {
                Kind::Time(runs) => call.time(runs, clock),
                Kind::Attempt { may_observe } => call.attempt(may_observe, clock),
                Kind::Audit => call.audit(),
                Kind::Observe => call.observe(),
            }
        };
        let reading = catching(work)?;
        // A solver that ignores cancellation may still answer, late.
        if reading.seconds > self.limit.as_secs_f64() { Err(Error::TimedOut) } else { Ok(reading) }
    }
}

/// Does the jobs that a parent process asks for, with the strategies of `registry`.
pub fn serve(registry: &Registry) -> io::Result<()> {
    supervisor::serve(registry, |job: Job, solver, problem, context| -> Result<Reading, Stop> {
        // An attempt shares its process with all before it.
        let is_alone = !matches!(job.kind, Kind::Attempt { .. } | Kind::Observe);
        let gauge = is_alone.then(Gauge::start).flatten();
        let reading = job.run(&**solver, &problem, context, &SystemClock)?;
        let (peak_memory, idle_memory) = gauge.and_then(Gauge::read).unzip();
        Ok(Reading { peak_memory, idle_memory, ..reading })
    })
}

struct Call<'a> {
    workload: Workload,
    task: Task,
    solver: &'a dyn Solver,
    problem: &'a Problem,
    context: &'a Context,
    keys: Vec<u64>,
}

impl Call<'_> {
    fn time(&self, runs: u32, clock: &dyn Clock) -> Result<Reading, Error> {
        let times_itself = self.solver.capabilities().uses_own_process();
        let mut first: Option<Claim> = None;
        // Validating takes about as long as a quick strategy does, so it waits until the clock stops.
        let mut boards: Vec<Solution> = Vec::new();
        let mut run = |runs: u32| -> Result<Option<Duration>, Error> {
            let mut reported = times_itself.then_some(Duration::ZERO);
            for _ in 0..runs {
                let (claim, board) = self.once()?;
                if *first.get_or_insert(claim) != claim {
                    return Err(wrong(INCONSISTENT));
                }
                boards.extend(board.filter(|board| boards.last() != Some(board)));
                reported = reported.and_then(|sum| Some(sum + self.context.reported_time()?));
            }
            Ok(reported)
        };
        if runs > 1 {
            run(runs.div_ceil(4))?;
        }
        let start = clock.now();
        let reported = run(runs)?;
        let wall = clock.now() - start;

        let mut validator = Validator::new(self.problem);
        boards.iter().try_for_each(|board| validator.check(board.columns())).map_err(invalid)?;
        let per_run = |time: Duration| time.max(Duration::from_nanos(1)).as_secs_f64() / f64::from(runs);
        Ok(Reading {
            claim: first.unwrap_or_default(),
            peak_memory: self.context.reported_memory(),
            seconds: per_run(reported.unwrap_or(wall)),
            wall_seconds: per_run(wall),
            work: self.context.reported_work(),
            ..Reading::default()
        })
    }

    fn attempt(&self, may_observe: bool, clock: &dyn Clock) -> Result<Reading, Error> {
        let start = clock.now();
        let reading = match self.time(1, clock) {
            Err(Error::GaveUp) => {
                let times_itself = self.solver.capabilities().uses_own_process();
                let time =
                    self.context.reported_time().filter(|_| times_itself).unwrap_or(clock.now() - start);
                let seconds = time.max(Duration::from_nanos(1)).as_secs_f64();
                Reading { gave_up: true, seconds, work: self.context.reported_work(), ..Reading::default() }
            }
            timed => timed?,
        };
        Ok(match (may_observe && reading.seconds < BRIEF).then(|| self.observe()) {
            Some(Ok(Reading { placed, work, .. })) => Reading { placed, work, ..reading },
            _ => reading,
        })
    }

    fn once(&self) -> Result<(Claim, Option<Solution>), Error> {
        let (solver, problem, context) = (self.solver, black_box(self.problem), self.context);
        let found = |board: Option<Solution>| {
            (if board.is_some() { Claim::Board } else { Claim::Solvable(false) }, board)
        };
        match (self.workload, self.task) {
            (Workload::Count, _) => {
                Ok((Claim::Count { count: solver.count(problem, context)?, digest: 0 }, None))
            }
            (Workload::List, _) => Ok((self.list(|_, _| context.poll())?, None)),
            (_, Task::List) => Ok(found(solver.first(problem, 1, context)?.pop())),
            (_, Task::Count) => Ok((Claim::Solvable(solver.count_up_to(problem, 1, context)? > 0), None)),
            _ => solver.find_any(problem, context).map(found),
        }
    }

    /// Lists every board, and shows `inspect` each one with its hash.
    fn list(&self, mut inspect: impl FnMut(&[u32], u64) -> Flow) -> Result<Claim, Error> {
        let (mut count, mut digest, mut stopped): (u128, u64, bool) = (0, 0, false);
        let outcome = self.solver.solve(self.problem, self.context, &mut |columns| {
            let hash = hash(columns, &self.keys);
            (count, digest) = (count + 1, digest.wrapping_add(hash));
            let flow = inspect(columns, hash);
            stopped |= flow.is_break();
            flow
        })?;
        if stopped || outcome != Outcome::Exhausted {
            self.context.check()?;
            return Err(wrong("the search stopped without being asked to"));
        }
        Ok(Claim::Count { count, digest })
    }

    fn audit(&self) -> Result<Reading, Error> {
        let mut validator = Validator::new(self.problem);
        let (mut flaw, mut hashes): (Option<Flaw>, Vec<u64>) = (None, Vec::new());
        let listed = self.list(|columns, hash| {
            if let Err(found) = validator.check(columns) {
                flaw = Some(found);
                return Flow::Break(());
            }
            if hashes.len() < MOST_REMEMBERED {
                hashes.push(hash);
            }
            self.context.poll()
        });
        let claim = flaw.map_or(listed, |flaw| Err(invalid(flaw)))?;
        hashes.sort_unstable();
        if hashes.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(wrong("it listed a board twice"));
        }
        Ok(Reading { claim, ..Reading::default() })
    }

    fn observe(&self) -> Result<Reading, Error> {
        let task = if self.workload.counts() { self.task } else { Task::Any };
        let mut reading = Reading { placed: Some(0), work: Some(0), ..Reading::default() };
        match self.solver.observe(task, self.problem, self.context, &mut reading) {
            Ok(()) | Err(Error::GaveUp) => Ok(reading),
            Err(error) => Err(error),
        }
    }
}

impl Observer for Reading {
    fn event(&mut self, event: Event, _: &dyn Fn() -> State) {
        match event {
            Event::Place(_) => self.placed = self.placed.map(|placed| placed + 1),
            Event::Start => self.placed = None,
            _ => {}
        }
    }

    fn work(&mut self, amount: u64) {
        self.work = self.work.map(|work| work.saturating_add(amount));
    }
}

fn invalid(flaw: Flaw) -> Error {
    wrong(format!("it gave a board on which {flaw}"))
}

/// A multiplier for each row, the same in every process.
fn keys(rows: u32) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(0);
    (0..rows).map(|_| random.u64(..)).collect()
}

/// Timed listings pay for this, so the rows' products do not wait for each other. The last steps
/// make it nonlinear, or boards that trade rows would keep their sum.
#[inline]
fn hash(columns: &[u32], keys: &[u64]) -> u64 {
    let products = columns.iter().zip(keys).map(|(&column, key)| key.wrapping_mul(column.into()));
    let sum = products.fold(columns.len() as u64, u64::wrapping_add);
    let mixed = (sum ^ sum >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}
