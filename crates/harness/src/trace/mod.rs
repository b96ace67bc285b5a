//! Records a search step by step. A strategy reports its steps itself, through [`Solver::observe`]. A program's are
//! found by [watching](Watched) its values.

mod attacks;
mod calls;
mod dead_end;
mod recorder;
mod step;
mod watch;

use std::sync::Arc;

use queens_core::{Context, Error, Event, Failure, Observer, Problem, Solver, Square, State, Task};
use queens_sys::text::counted;

pub use self::attacks::attacker;
pub use self::calls::{Calls, Line};
use self::recorder::Recorder;
pub use self::step::{Position, Step};
pub use self::watch::{CodeLine, Guide, Log, Mistake, NoBoard, PassedBy, Slip, Watched};
use crate::supervisor::Supervisor;

/// Where a recording stops if the search has not ended.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most steps to keep.
    pub steps: usize,
    /// The number of solutions to stop at.
    pub solutions: u64,
}

impl Limits {
    /// Enough for the whole search of n = 8 by any classic.
    pub const USUAL_STEPS: usize = 50_000;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Ending {
    #[default]
    Finished,
    /// It finished, and its answer is wrong.
    Wrong,
    /// It finished, and its output is no answer.
    Unread,
    EnoughSolutions,
    OutOfSteps,
    GaveUp,
    Failed,
}

/// The steps of one strategy on one problem.
#[derive(Debug, Default)]
pub struct Trace {
    pub name: String,
    /// Its idea, in one line.
    pub idea: String,
    pub work_unit: Option<&'static str>,
    /// How to read its state.
    pub notation: Option<&'static str>,
    pub steps: Vec<Step>,
    /// What ended an outside program after these steps, which may show its cause.
    pub failure: Option<Error>,
    /// The columns of a board that it gave as a solution after these steps, and that is none.
    pub invalid: Option<Vec<u32>>,
    /// For a program that was watched: its code, the variable with its queens, and any first wrong step.
    pub code: Vec<CodeLine>,
    pub variable: Option<String>,
    pub mistake: Option<Mistake>,
    /// Every distinct text of the steps. Most recur thousands of times.
    pub texts: Vec<String>,
    /// All the work, which may go on after the last step.
    work: u64,
    ending: Ending,
    is_outside: bool,
}

impl Trace {
    fn new(name: &str, idea: &str) -> Self {
        Self { name: name.to_owned(), idea: idea.to_owned(), ..Self::default() }
    }

    /// Gives it this `ending`, unless a limit has ended it before.
    fn ended(self, ending: Ending) -> Self {
        Self { ending: if self.ending == Ending::Finished { ending } else { self.ending }, ..self }
    }

    /// Records `solver` as it lists the solutions of `problem`, or looks for one if it does not list.
    pub fn record(
        solver: Arc<dyn Solver>,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Result<Self, Error> {
        if !solver.capabilities().reports_events() {
            return Err(Error::Unsupported(format!("{} does not report its steps", solver.name())));
        }
        let task = if solver.capabilities().does(Task::List) { Task::List } else { Task::Any };
        solver.supports(task, problem)?;
        let problem = problem.clone();
        Supervisor::default()
            .call(context, None, move |context| Self::observe(&*solver, task, &problem, limits, context))
    }

    fn observe(
        solver: &dyn Solver,
        task: Task,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Result<Self, Error> {
        let search = context.child();
        let capabilities = solver.capabilities();
        let trace = Self {
            work_unit: capabilities.work_unit(),
            notation: capabilities.notation(),
            is_outside: capabilities.uses_own_process(),
            ..Self::new(solver.name(), solver.description())
        };
        let mut observer =
            Recording { recorder: Recorder::new(trace, problem, limits), search: &search, has_step: false };
        let observed = solver.observe(task, problem, &search, &mut observer);
        let mut trace = observer.recorder.trace;
        let has_something = !trace.steps.is_empty() || trace.invalid.is_some();
        match observed {
            Err(Error::Cancelled | Error::GaveUp) if trace.ending != Ending::Finished => context.check()?,
            Err(Error::GaveUp) => trace.ending = Ending::GaveUp,
            Err(error @ Error::Failed(failure, _)) if trace.is_outside && has_something => {
                // How it fares after the last step that was wanted does not matter, but that step may be wrong.
                if trace.ending == Ending::Finished || failure == Failure::WrongAnswer {
                    (trace.ending, trace.failure) = (Ending::Failed, Some(error));
                }
            }
            result => result?,
        }
        Ok(trace)
    }

    /// Whether the search had more steps than the limit.
    pub fn is_cut_short(&self) -> bool {
        self.ending == Ending::OutOfSteps
    }

    /// Whether the search came to its end.
    pub fn is_finished(&self) -> bool {
        self.ending == Ending::Finished
    }

    /// Whether it is of a search that moves queens about a full board.
    pub fn is_local(&self) -> bool {
        self.steps.iter().any(|step| step.position.is_some())
    }

    /// How the recording ended, in a word or two.
    pub fn ending(&self) -> &'static str {
        match self.ending {
            Ending::Finished => "finished",
            Ending::EnoughSolutions => "stopped as asked",
            Ending::OutOfSteps => "cut short",
            Ending::GaveUp => "gave up",
            Ending::Wrong => "wrong answer",
            Ending::Unread => "unreadable output",
            Ending::Failed => "failed",
        }
    }

    /// What the search has come to: `solved`, `stuck`, `failed`, or if it was not seen to the end, `open`.
    pub fn outcome(&self) -> &'static str {
        match self.ending {
            Ending::Wrong | Ending::Unread | Ending::Failed => "failed",
            _ if self.mistake.is_some() => "failed",
            Ending::OutOfSteps => "open",
            _ if self.steps.iter().any(|step| step.event == Event::Solution) => "solved",
            _ => "stuck",
        }
    }

    /// How the recording ended, and what the search had done by then.
    pub fn summary(&self) -> String {
        let number =
            |wanted: fn(&Event) -> bool| self.steps.iter().filter(|step| wanted(&step.event)).count();
        let steps = counted(self.steps.len(), "step");
        let ending = match self.ending {
            Ending::Finished | Ending::GaveUp if self.steps.is_empty() && self.is_outside => {
                return "No steps: the program sent none.".to_owned();
            }
            Ending::Finished if self.steps.is_empty() && self.variable.is_some() => {
                return "No steps: it places no queen.".to_owned();
            }
            Ending::Finished | Ending::GaveUp if self.steps.is_empty() => {
                return "No steps: the constraints rule out every solution before a queen is placed."
                    .to_owned();
            }
            Ending::Failed => format!("Failed after {steps}"),
            Ending::Wrong => format!("Ended with a wrong answer after {steps}"),
            Ending::Unread => format!("Ended with no answer that can be read after {steps}"),
            Ending::Finished => format!("The whole search takes {steps}"),
            Ending::EnoughSolutions => format!("Stopped as asked after {steps}"),
            Ending::OutOfSteps => format!("Cut short after {steps}, before the search ended. So far"),
            Ending::GaveUp => format!("Gave up after {steps}"),
        };
        let solutions = counted(number(|event| *event == Event::Solution), "solution");
        let progress = match self.steps.iter().rev().find_map(|step| step.position) {
            Some(last) => format!("{} left", counted(last.conflicts, "conflict")),
            None => format!("{} placed", counted(number(|event| matches!(event, Event::Place(_))), "queen")),
        };
        // A unit is a plural, which does not go with 1.
        let work = self.work_unit.map(|unit| match self.work {
            1 => format!(", {unit}: 1"),
            work => format!(", {work} {unit}"),
        });
        format!("{ending}: {solutions}, {progress}{}.", work.unwrap_or_default())
    }
}

/// Passes a strategy's reports on to a recorder, and stops its `search` when that has enough.
struct Recording<'a> {
    recorder: Recorder<'a>,
    search: &'a Context,
    /// Whether the last event became a step.
    has_step: bool,
}

impl Observer for Recording<'_> {
    fn event(&mut self, event: Event, state: &dyn Fn() -> State) {
        let state = || state().into_iter().map(|(label, text)| (label.to_owned(), text)).collect();
        self.has_step = self.recorder.add(event, state).is_some();
        if !self.recorder.is_open() {
            self.search.cancel();
        }
    }

    fn reason(&mut self, reason: &dyn Fn() -> String) {
        if self.has_step {
            self.recorder.give_reason(reason());
        }
    }

    fn board(&mut self, columns: &[u32]) {
        self.recorder.board = (0..).zip(columns).map(|(row, &column)| Square::new(row, column)).collect();
    }

    fn work(&mut self, amount: u64) {
        if self.recorder.is_open() {
            self.recorder.trace.work = self.recorder.trace.work.saturating_add(amount);
        }
    }
}
