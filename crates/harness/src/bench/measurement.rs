//! One measurement of a solver. The same code does it in this process and in a child process.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use queens_core::{
    Context, Error, Event, Flow, Observer, Outcome, Problem, Registry, Solution, Solver, State, Task, Visitor,
};
use queens_oracle::{Claim, Fault, Truth, fingerprint, known_count};
use serde::{Deserialize, Serialize};

use super::machine::Gauge;
use super::{Clock, SystemClock, Workload};
use crate::gate::{Gate, Passed, Reply, reply_of};
use crate::program::{Program, Routine};
use crate::supervisor::{self, catching};

/// An audit seeks repeats among up to this many boards, which take 512 MiB of temporary files.
const MOST_SEARCHED_FOR_REPEATS: u128 = 1 << 24;
/// A run of fewer seconds than this costs little beside the request for it.
const BRIEF: f64 = 0.001;

/// The fault of a solver whose runs disagree.
pub(crate) fn inconsistent() -> Fault {
    Fault::wrong("it gave different answers to the same problem")
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub(crate) workload: Workload,
    pub(crate) procedure: Procedure,
    pub(crate) limit: Duration,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Procedure {
    /// Time this many runs together.
    Time(u32),
    /// Time one run, which may give up. If it is brief, it may be observed too, which saves a request.
    Attempt { may_observe: bool },
    /// List once, untimed, through the gate.
    Audit,
    /// Search once, untimed, and count the work.
    Observe,
}

/// What a measurement found. Each procedure fills in its own part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Measured {
    /// What two runs must agree on.
    pub(crate) claim: Claim,
    /// The number of solutions, if the answer has one.
    pub(crate) count: Option<u128>,
    /// What was [amiss](Reply::amiss) with the way in which it answered.
    pub(crate) amiss: Option<Fault>,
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

impl Measurement {
    /// The limit on all its runs, which are timed together only when they are very short.
    pub(crate) fn whole_limit(&self) -> Duration {
        let batched = matches!(self.procedure, Procedure::Time(2..));
        self.limit.saturating_add(Duration::from_secs(batched.into()))
    }

    /// Does it with `solver`, or with the `program` that this stands for.
    pub(crate) fn run(
        &self,
        solver: &dyn Solver,
        program: Option<&Program>,
        problem: &Problem,
        context: &Context,
        clock: &dyn Clock,
    ) -> Result<Measured, Fault> {
        let measured = catching(|| Ok(self.call(solver, program, problem, context, clock)))??;
        // A solver that ignores cancellation may still answer, late.
        if measured.seconds > self.limit.as_secs_f64() { Err(Error::TimedOut.into()) } else { Ok(measured) }
    }

    fn call(
        &self,
        solver: &dyn Solver,
        program: Option<&Program>,
        problem: &Problem,
        context: &Context,
        clock: &dyn Clock,
    ) -> Result<Measured, Fault> {
        let mut task = self.workload.task(solver, problem)?;
        // A textbook search lists nothing until it has finished, and its one solution is its first.
        if self.workload == Workload::First && program.is_some_and(|it| it.textbook_of.is_some()) {
            task = Task::Any;
        }
        let routine = program.map(|program| program.routine.as_deref().map_err(Fault::clone)).transpose()?;
        let context = &context.with_timeout(self.whole_limit());
        let call = SolverCall { workload: self.workload, task, solver, routine, problem, context };
        match self.procedure {
            Procedure::Time(runs) => call.time(runs, clock),
            Procedure::Attempt { may_observe } => call.attempt(may_observe, clock),
            Procedure::Audit => call.audit(),
            Procedure::Observe => call.observe(),
        }
    }
}

/// Makes the measurements that a parent process asks for, with the strategies of `registry`.
pub fn serve(registry: &Registry) -> io::Result<()> {
    supervisor::serve(registry, |asked: Measurement, solver, problem, context| -> Result<Measured, Fault> {
        // An attempt shares its process with all before it.
        let is_alone = !matches!(asked.procedure, Procedure::Attempt { .. } | Procedure::Observe);
        let gauge = if is_alone { Gauge::start() } else { None };
        let measured = asked.run(&**solver, None, &problem, context, &SystemClock)?;
        let (peak_memory, idle_memory) = gauge.and_then(Gauge::read).unzip();
        Ok(Measured { peak_memory, idle_memory, ..measured })
    })
}

struct SolverCall<'a> {
    workload: Workload,
    task: Task,
    solver: &'a dyn Solver,
    /// An outside program is asked through this, so that the gate takes none of its time.
    routine: Option<&'a dyn Routine>,
    problem: &'a Problem,
    context: &'a Context,
}

/// What one run gave, before it is checked.
#[derive(Default)]
struct UncheckedAnswer {
    claim: Claim,
    count: Option<u128>,
    board: Option<Solution>,
    amiss: Option<Fault>,
}

impl UncheckedAnswer {
    fn of_board(board: Option<Solution>) -> Self {
        let claim = if board.is_some() { Claim::Board } else { Claim::Solvable(false) };
        Self { claim, board, ..Self::default() }
    }
}

impl SolverCall<'_> {
    fn time(&self, runs: u32, clock: &dyn Clock) -> Result<Measured, Fault> {
        let times_itself = self.solver.capabilities().uses_own_process();
        let mut first: Option<UncheckedAnswer> = None;
        // Checking takes about as long as a quick strategy does, so it waits until the clock stops.
        let mut boards: Vec<Solution> = Vec::new();
        let mut run = |runs: u32| -> Result<Option<Duration>, Fault> {
            let mut reported = times_itself.then_some(Duration::ZERO);
            for _ in 0..runs {
                let mut answer = self.once()?;
                boards.extend(answer.board.take().filter(|board| boards.last() != Some(board)));
                let claim = answer.claim;
                if first.get_or_insert(answer).claim != claim {
                    return Err(inconsistent());
                }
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

        let UncheckedAnswer { claim, count, amiss, .. } = first.unwrap_or_default();
        let truth = self.truth();
        for board in &boards {
            let answer = |visit: &mut Visitor| {
                let _ = visit(board.columns());
                Ok(Reply { amiss: amiss.clone(), ..Outcome::Exhausted.into() })
            };
            Gate::new(&truth, self.context).check(Task::Any, answer, &mut |_| Flow::Continue(()))?;
        }
        let per_run = |time: Duration| time.max(clock.tick()).as_secs_f64() / f64::from(runs);
        Ok(Measured {
            claim,
            count,
            amiss,
            peak_memory: self.context.reported_memory(),
            seconds: per_run(reported.unwrap_or(wall)),
            wall_seconds: per_run(wall),
            work: self.context.reported_work(),
            ..Measured::default()
        })
    }

    /// What is known without a whole search. The experiment makes that once, and not for each sample.
    fn truth(&self) -> Truth {
        Truth::new(self.problem.clone()).within(0.0)
    }

    fn attempt(&self, may_observe: bool, clock: &dyn Clock) -> Result<Measured, Fault> {
        let start = clock.now();
        let measured = match self.time(1, clock) {
            Err(Fault::GaveUp) => {
                let times_itself = self.solver.capabilities().uses_own_process();
                let time =
                    self.context.reported_time().filter(|_| times_itself).unwrap_or(clock.now() - start);
                let seconds = time.max(clock.tick()).as_secs_f64();
                Measured { gave_up: true, seconds, work: self.context.reported_work(), ..Measured::default() }
            }
            timed => timed?,
        };
        if may_observe
            && measured.seconds < BRIEF
            && let Ok(Measured { placed, work, .. }) = self.observe()
        {
            return Ok(Measured { placed, work, ..measured });
        }
        Ok(measured)
    }

    fn ask(&self, task: Task, visit: &mut Visitor) -> Result<Reply, Fault> {
        match self.routine {
            Some(routine) => routine.ask(task, self.problem, self.context, visit),
            None => reply_of(self.solver, task, black_box(self.problem), self.context, visit),
        }
    }

    fn once(&self) -> Result<UncheckedAnswer, Fault> {
        let Self { solver, context, .. } = *self;
        let problem = black_box(self.problem);
        let task = self.routine.map_or(self.task, |routine| routine.contract().task_for(self.task));
        match (self.routine, task) {
            (_, Task::List) if self.workload.counts() => self.list(),
            (_, Task::Count) if self.workload.counts() => self.count(),
            (Some(_), Task::Count) => self.count(),
            (Some(routine), task) => self.first_board(routine, task),
            (None, Task::List) => Ok(UncheckedAnswer::of_board(solver.first(problem, 1, context)?.pop())),
            (None, Task::Count) => {
                let claim = Claim::Solvable(solver.count_up_to(problem, 1, context)? > 0);
                Ok(UncheckedAnswer { claim, ..UncheckedAnswer::default() })
            }
            (None, _) => Ok(UncheckedAnswer::of_board(solver.find_any(problem, context)?)),
        }
    }

    fn count(&self) -> Result<UncheckedAnswer, Fault> {
        let Reply { count, amiss, .. } = self.ask(Task::Count, &mut |_| Flow::Continue(()))?;
        let given = count.ok_or_else(|| Fault::Unreadable("it gave no count".to_owned()))?;
        let claim = if self.workload.counts() {
            Claim::Count { count: given, digest: 0 }
        } else {
            Claim::Solvable(given > 0)
        };
        Ok(UncheckedAnswer { claim, count, board: None, amiss })
    }

    /// The first board of an outside program's answer to `task`.
    fn first_board(&self, routine: &dyn Routine, task: Task) -> Result<UncheckedAnswer, Fault> {
        let mut board: Option<Solution> = None;
        let reply = self.ask(task, &mut |columns| {
            board.get_or_insert_with(|| columns.into());
            // An answer of one solution is short, and its time may follow its board.
            if task == Task::Any { Flow::Continue(()) } else { Flow::Break(()) }
        })?;
        if board.is_none() && routine.contract().capabilities.is_incomplete() {
            return Err(Fault::GaveUp);
        }
        Ok(UncheckedAnswer { amiss: reply.amiss, ..UncheckedAnswer::of_board(board) })
    }

    /// Counts the boards of a listing, and adds up their fingerprints. An audit looks at the boards themselves.
    fn list(&self) -> Result<UncheckedAnswer, Fault> {
        let mut count: u128 = 0;
        let mut digest: u64 = 0;
        let mut is_stopped = false;
        let reply = self.ask(Task::List, &mut |columns| {
            count += 1;
            digest = digest.wrapping_add(fingerprint(columns, 0));
            let flow = self.context.poll();
            is_stopped |= flow.is_break();
            flow
        })?;
        if is_stopped || reply.outcome != Outcome::Exhausted {
            self.context.check()?;
            return Err(Fault::wrong("the search stopped without being asked to"));
        }
        if let Some(stated) = reply.count.filter(|&stated| stated != count) {
            return Err(Fault::Total { stated, listed: count });
        }
        // A count must agree with those that were made without a listing.
        let digest = if self.workload == Workload::List { digest } else { 0 };
        Ok(UncheckedAnswer {
            claim: Claim::Count { count, digest },
            count: Some(count),
            board: None,
            amiss: reply.amiss,
        })
    }

    fn audit(&self) -> Result<Measured, Fault> {
        let truth = self.truth();
        let mut gate = Gate::new(&truth, self.context);
        if known_count(self.problem) > Some(MOST_SEARCHED_FOR_REPEATS) {
            gate = gate.without_files();
        }
        let passed =
            gate.check(Task::List, |visit| self.ask(Task::List, visit), &mut |_| self.context.poll());
        if passed.is_ok() {
            self.context.check()?;
        }
        let Passed { count, digest, .. } = passed?;
        Ok(Measured { claim: Claim::Count { count, digest }, ..Measured::default() })
    }

    fn observe(&self) -> Result<Measured, Fault> {
        let task = if self.workload.counts() { self.task } else { Task::Any };
        let mut measured = Measured { placed: Some(0), work: Some(0), ..Measured::default() };
        match self.solver.observe(task, self.problem, self.context, &mut measured) {
            Ok(()) | Err(Error::GaveUp) => Ok(measured),
            Err(error) => Err(error.into()),
        }
    }
}

impl Observer for Measured {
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
