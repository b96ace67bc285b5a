//! Records a search step by step. The steps come from the strategy itself, through [`Solver::observe`].

mod calls;
mod step;

use std::collections::HashMap;
use std::sync::Arc;

use queens_core::{Context, Error, Event, Failure, Observer, Problem, Solver, Square, State, Task};
use queens_sys::text::counted;

pub use self::calls::{Calls, Line};
pub use self::step::{Position, Step};
use crate::supervisor::Supervisor;

/// Where a recording stops if the search has not ended.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most steps to keep.
    pub steps: usize,
    /// The number of solutions to stop at.
    pub solutions: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Finished,
    EnoughSolutions,
    OutOfSteps,
    GaveUp,
    Failed,
}

/// The steps of one strategy on one problem.
#[derive(Debug)]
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
    /// Every distinct text of the steps. Most recur thousands of times.
    pub texts: Vec<String>,
    /// All the work, which may go on after the last step.
    work: u64,
    ending: Ending,
    is_outside: bool,
}

impl Trace {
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
        let trace = Self {
            name: solver.name().to_owned(),
            idea: solver.description().to_owned(),
            work_unit: solver.capabilities().work_unit(),
            notation: solver.capabilities().notation(),
            steps: Vec::new(),
            failure: None,
            texts: Vec::new(),
            work: 0,
            ending: Ending::Finished,
            is_outside: solver.capabilities().uses_own_process(),
        };
        let (queens, board, known) = Default::default();
        let mut recorder =
            Recorder { problem, limits, search: &search, trace, known, queens, board, solutions: 0 };
        match solver.observe(task, problem, &search, &mut recorder) {
            Err(Error::Cancelled | Error::GaveUp) if recorder.trace.ending != Ending::Finished => {
                context.check()?
            }
            Err(Error::GaveUp) => recorder.trace.ending = Ending::GaveUp,
            Err(error @ Error::Failed(failure, _))
                if recorder.trace.is_outside && !recorder.trace.steps.is_empty() =>
            {
                // How it fares after the last step that was wanted does not matter, but that step may be wrong.
                if recorder.trace.ending == Ending::Finished || failure == Failure::WrongAnswer {
                    (recorder.trace.ending, recorder.trace.failure) = (Ending::Failed, Some(error));
                }
            }
            result => result?,
        }
        Ok(recorder.trace)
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
            Ending::Failed => "failed",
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
            Ending::Finished | Ending::GaveUp if self.steps.is_empty() => {
                return "No steps: the constraints rule out every solution before a queen is placed."
                    .to_owned();
            }
            Ending::Failed => format!("Failed after {steps}"),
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

struct Recorder<'a> {
    problem: &'a Problem,
    limits: Limits,
    search: &'a Context,
    trace: Trace,
    /// The index of each of the trace's texts.
    known: HashMap<String, usize>,
    /// The queens on the board, in the order in which they were placed.
    queens: Vec<Square>,
    /// Where a local search says that they stand after its next step, or a plug-in that they do in a solution.
    board: Vec<Square>,
    solutions: u64,
}

impl Recorder<'_> {
    fn index_of(&mut self, text: String) -> usize {
        *self.known.entry(text).or_insert_with_key(|text| {
            self.trace.texts.push(text.clone());
            self.trace.texts.len() - 1
        })
    }

    fn stop(&mut self, ending: Ending) {
        self.trace.ending = ending;
        self.search.cancel();
    }
}

impl Observer for Recorder<'_> {
    fn event(&mut self, event: Event, state: &dyn Fn() -> State) {
        // A cancelled search takes a few more steps before it notices.
        if self.trace.ending != Ending::Finished {
            return;
        }
        if self.trace.steps.len() == self.limits.steps {
            self.trace.work = self.trace.steps.last().map_or(0, |last| last.work);
            return self.stop(Ending::OutOfSteps);
        }
        let mut position: Option<Position> = None;
        let mut solution: Option<usize> = None;
        let (sentence, attacker) = match event {
            Event::Try(square) => (format!("try {square}"), None),
            Event::Reject(square) => step::rejection(self.problem, &self.queens, square),
            Event::Place(square) => {
                self.queens.retain(|&queen| queen != square);
                self.queens.push(square);
                (format!("place {square}"), None)
            }
            Event::Backtrack(square) => {
                self.queens.retain(|&queen| queen != square);
                (format!("backtrack {square}"), None)
            }
            Event::Solution => {
                self.solutions += 1;
                let given = std::mem::take(&mut self.board);
                let columns = step::columns(if given.is_empty() { &self.queens } else { &given });
                let sentence = format!("solution {}: {columns}", self.solutions).trim_end().to_owned();
                solution = Some(self.index_of(columns));
                (sentence, None)
            }
            Event::Start | Event::Move => {
                let before = std::mem::replace(&mut self.queens, self.board.clone());
                let (sentence, conflicts) = step::change(event, &before, &self.queens);
                position = Some(Position { columns: self.index_of(step::columns(&self.queens)), conflicts });
                (sentence, None)
            }
            _ => return,
        };
        let sentence = self.index_of(sentence);
        let parts = state().into_iter();
        let state =
            parts.map(|(label, text)| (self.index_of(label.to_owned()), self.index_of(text))).collect();
        self.trace.steps.push(Step {
            event,
            attacker,
            position,
            solution,
            work: self.trace.work,
            sentence,
            state,
        });
        if self.solutions == self.limits.solutions {
            self.stop(Ending::EnoughSolutions);
        }
    }

    fn board(&mut self, columns: &[u32]) {
        self.board = (0..).zip(columns).map(|(row, &column)| Square::new(row, column)).collect();
    }

    fn work(&mut self, amount: u64) {
        if self.trace.ending == Ending::Finished {
            self.trace.work = self.trace.work.saturating_add(amount);
        }
    }
}
