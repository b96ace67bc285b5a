//! Plays a program's own search on the board, by watching its values.
//!
//! 1. A run on a small board gives a [`Log`] of how its variables change.
//! 2. `choice` reads each variable through each `lens`, and keeps the `walk` that shows a search. With the order of its
//!    rows and the variable of its loop, that makes a [`Guide`].
//! 3. A run on the board that was asked for is read by the guide, and its moves become `steps`.
//! 4. If its answer there is wrong, `mistake` looks for the first wrong step.

mod choice;
mod guide;
mod lens;
mod log;
mod mistake;
mod steps;
mod walk;

use std::cell::LazyCell;
use std::time::Duration;

use queens_core::{Context, Flow, Problem, Square, Task};
use queens_oracle::{Fault, Truth, Verdict, known_count};

use self::choice::{Evidence, Survey, is_called};
pub use self::guide::Guide;
pub use self::log::{CodeLine, Log};
use self::mistake::Inquiry;
pub use self::mistake::{PassedBy, Slip};
use self::walk::Walk;
use super::calls::deepest_search;
use super::{Ending, Limits, Trace};
use crate::gate::Gate;
use crate::program::{Routine, Watch};

/// The size at which a program is studied. It is the least at which even the way to a first solution has dead ends,
/// and that solution differs from its transpose.
const STUDIED: u32 = 6;
const LEAST_STUDIED: u32 = 4;
/// How long that may take, and how much of a run is read: all of a usual search of n = 8.
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_STUDIED: usize = 60_000;
/// The whole search of a larger board is far longer than a trace.
const LARGEST_BRIEF: u32 = 9;
/// A log may have this many bytes for each step that is wanted, and at least as many as the usual steps get.
const BYTES_PER_STEP: usize = 1500;
const LEAST_BYTES: usize = 50_000 * BYTES_PER_STEP;

/// The first step at which a search goes wrong.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub slip: Slip,
    pub size: u32,
    /// Its number in the trace, from 1.
    pub step: usize,
    pub line: CodeLine,
    /// The queens on the board after it.
    pub queens: Vec<Square>,
}

/// Why a program's search cannot be shown on the board.
#[derive(Clone, Debug)]
pub enum NoBoard {
    NotFound,
    /// No variable has the name that was given. These are some that change.
    NoSuchVariable(Vec<String>),
    /// The one that has it never holds a queen.
    NoQueens,
}

/// One task of a routine that [can be watched](crate::program::Contract).
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    routine: &'a dyn Routine,
    pub(crate) task: Task,
}

impl<'a> Watched<'a> {
    /// It does `task` if that is one of its own, or else the first that is.
    pub fn new(routine: &'a dyn Routine, task: Task) -> Self {
        let own = &routine.contract().own_tasks;
        Self { routine, task: if own.contains(&task) { task } else { own.first().copied().unwrap_or(task) } }
    }

    /// Finds where it keeps its queens, or how to read the variable of this `name`, before a trace of `problem`. No
    /// run for that takes longer than the `timeout`.
    pub fn study(
        self,
        problem: &Problem,
        name: Option<&str>,
        timeout: Option<Duration>,
        context: &Context,
    ) -> Result<Guide, NoBoard> {
        let only_size = self.routine.contract().only_size;
        let patience = timeout.unwrap_or(PATIENCE).min(PATIENCE);
        let study = |n: u32| self.study_at(n, name, &context.with_timeout(patience));
        match study(only_size.unwrap_or(STUDIED)) {
            // A faulty search may be too long there, or be wrong only on some boards.
            Err(why) if only_size.is_none() => {
                let other = Some(problem.size()).filter(|n| [5, 7, 8].contains(n));
                study(other.unwrap_or(LEAST_STUDIED)).map_err(|_| why)
            }
            studied => studied,
        }
    }

    fn study_at(self, n: u32, name: Option<&str>, context: &Context) -> Result<Guide, NoBoard> {
        let (problem, mut log) = (Problem::new(n), Log::default());
        let is_full = |log: &Log| log.moments.len() >= MOST_STUDIED || log.bytes > LEAST_BYTES;
        let run = self.run(&problem, context, &mut log, is_full);
        let (first_board, fault) = self.answer(&run, &problem, context);
        let (has_ended, wants_one) = (run == Ok(true), self.task == Task::Any);
        let choose = |is_wrong: bool| {
            Evidence {
                log: &log,
                n,
                has_ended,
                is_wrong,
                is_trusted: fault.is_none(),
                wants_one,
                first_board: first_board.clone(),
            }
            .choose(name)
        };
        let walk = match &fault {
            Some(fault) if is_unread(fault) => choose(false).or_else(|| choose(true)),
            fault => choose(fault.is_some()),
        };
        match (walk, name) {
            (Some(walk), _) => Ok(Guide::new(walk, &log, n, name.is_some())),
            (None, None) => Err(NoBoard::NotFound),
            (None, Some(name)) if log.variables.iter().any(|it| is_called(it, name)) => {
                Err(NoBoard::NoQueens)
            }
            (None, Some(_)) => Err(NoBoard::NoSuchVariable(log.changing_collections())),
        }
    }

    /// Adds a run to `log`, until that `is_enough`. Says whether the run came to its end.
    fn run(
        self,
        problem: &Problem,
        context: &Context,
        log: &mut Log,
        mut is_enough: impl FnMut(&Log) -> bool,
    ) -> Result<bool, Fault> {
        let (mut has_ended, deepest) = (true, deepest_search(problem.size()));
        // Depth alone proves nothing, since a search may make a call for each of its steps.
        let crashes =
            LazyCell::new(|| self.ask(problem, context).1.is_some_and(|it| it.verdict() == Verdict::Crash));
        let is_endless = |log: &Log| log.moments.last().is_some_and(|last| last.depth > deepest) && *crashes;
        self.routine.watch(Watch::Values, self.task, problem, context, &mut |_, line| {
            log.hear(line);
            has_ended = !is_enough(log) && !is_endless(log);
            if has_ended { Flow::Continue(()) } else { Flow::Break(()) }
        })?;
        if is_endless(log) {
            return Err(Fault::Crash(format!(
                "it was stopped {deepest} calls deep, since its recursion seems to have no end"
            )));
        }
        Ok(has_ended)
    }

    /// [Asks](Self::ask) for its answer, unless its watched `run` suggests that this would take long.
    fn answer(
        self,
        run: &Result<bool, Fault>,
        problem: &Problem,
        context: &Context,
    ) -> (Option<Vec<u32>>, Option<Fault>) {
        let is_long = *run == Ok(false) && problem.size() > LARGEST_BRIEF;
        if is_long || matches!(run, Err(Fault::TimedOut { .. } | Fault::Cancelled)) {
            return (None, None);
        }
        self.ask(problem, context)
    }

    /// Runs it unwatched. Gives its first board, and its fault if it is wrong, crashes or cannot be read.
    fn ask(self, problem: &Problem, context: &Context) -> (Option<Vec<u32>>, Option<Fault>) {
        let mut first: Option<Vec<u32>> = None;
        let (truth, context) = (Truth::new(problem.clone()), &context.with_timeout(PATIENCE));
        // As in the watched run, it is the first call of its process.
        self.routine.stop();
        let checked = Gate::new(&truth, context).ask(self.routine, self.task, context, &mut |columns| {
            first.get_or_insert_with(|| columns.to_vec());
            Flow::Continue(())
        });
        self.routine.stop();
        let is_its_own = |fault: &Fault| {
            *fault != Fault::Cancelled
                && matches!(
                    fault.verdict(),
                    Verdict::WrongAnswer | Verdict::Crash | Verdict::UnreadableOutput
                )
        };
        (first, checked.err().filter(is_its_own))
    }

    /// Records its search of `problem` as the program called `name`. A fault that ended the run comes with the
    /// steps before it.
    pub fn trace(
        self,
        name: &str,
        guide: &Guide,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Result<(Trace, Option<Fault>), NoBoard> {
        let n = problem.size();
        let (mut log, mut walk) = (Log::default(), Walk::new(guide.lens.clone(), n, guide.is_lenient));
        // A queen that is only tried is two moves and one step.
        let most_moves = limits.steps.saturating_mul(1 + usize::from(guide.tests_after_placing));
        let most_bytes = LEAST_BYTES.max(limits.steps.saturating_mul(BYTES_PER_STEP));
        let run = self.run(problem, context, &mut log, |log| {
            walk.catch_up(log);
            walk.moves.len() > most_moves.saturating_add(1)
                || walk.solutions >= limits.solutions
                || log.bytes > most_bytes
        });
        let (_, mut fault) = self.answer(&run, problem, context);
        let has_no_answer = fault.as_ref().is_some_and(is_unread);
        if has_no_answer {
            // A search that finds nothing prints nothing. One that finds solutions may only print them oddly.
            let finds_nothing = walk.solutions == 0 && known_count(problem) > Some(0);
            fault = finds_nothing.then_some(Fault::Missing { solution: None });
        }
        let (has_ended, wants_one) = (run == Ok(true), self.task == Task::Any);
        // The guide may rest on a part of a search. It was misled if it shows no solution where the program has one.
        let sees_nothing =
            walk.solutions == 0 && (has_ended && known_count(problem) > Some(0) || walk.broken_by.is_some());
        if sees_nothing && fault.is_none() && !guide.is_lenient {
            return Err(NoBoard::NotFound);
        }
        let found = fault.as_ref().and_then(|fault| {
            let fills_the_board = Survey::of(&walk, &log, n).most_queens >= n as usize;
            Inquiry { log: &log, walk: &walk, guide, n, fault, has_ended, wants_one, fills_the_board }
                .first_mistake()
        });
        if wants_one && fault.is_none() && walk.solutions > 0 {
            // Its calls return, which is no search for more.
            while walk.moves.pop_if(|last| !last.is_placement).is_some() {}
        }
        let ending = match (&run, &fault) {
            (Err(_), _) => Ending::Failed,
            (Ok(false), _) => Ending::OutOfSteps,
            (Ok(true), _) if has_no_answer => Ending::Unread,
            (Ok(true), Some(_)) => Ending::Wrong,
            (Ok(true), None) => Ending::Finished,
        };
        let trace = steps::record(name, &log, &walk, guide, found, problem, limits);
        Ok((trace.ended(ending), run.err()))
    }

    /// The first step at which it goes wrong on the free board of this `size`. One that is too small to show that, or
    /// too large to follow, makes way for another.
    pub(crate) fn first_mistake(
        self,
        size: u32,
        timeout: Option<Duration>,
        context: &Context,
    ) -> Option<Mistake> {
        let guide = self.study(&Problem::new(size), None, timeout, context).ok()?;
        let limits = Limits { steps: Limits::USUAL_STEPS, solutions: u64::MAX };
        let mistake_at = |n: u32| {
            let context = &context.with_timeout(timeout.unwrap_or(PATIENCE).min(PATIENCE));
            self.trace("", &guide, &Problem::new(n), limits, context).ok()?.0.mistake
        };
        let may_change =
            self.routine.contract().only_size.is_none() && !(LEAST_STUDIED..=LARGEST_BRIEF).contains(&size);
        let mut sizes = [size]
            .into_iter()
            .filter(|&n| n <= LARGEST_BRIEF)
            .chain([LEAST_STUDIED, STUDIED].into_iter().filter(|_| may_change));
        sizes.find_map(mistake_at)
    }
}

fn is_unread(fault: &Fault) -> bool {
    fault.verdict() == Verdict::UnreadableOutput
}
