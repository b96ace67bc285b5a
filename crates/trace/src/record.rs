//! Runs a strategy under an observer that keeps its steps.

use std::collections::HashMap;

use queens_core::{Context, Error, Event, Observer, Problem, Solver, Square, State, Task};

use crate::step::{self, Kind, Step};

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
}

/// The steps of one strategy on one problem.
#[derive(Debug)]
pub struct Trace {
    pub(crate) name: String,
    pub(crate) idea: String,
    pub(crate) work_unit: Option<&'static str>,
    pub(crate) steps: Vec<Step>,
    /// Every distinct text of the steps. Most recur thousands of times.
    pub(crate) texts: Vec<String>,
    ending: Ending,
}

impl Trace {
    /// Records `solver` as it lists the solutions of `problem`.
    pub fn record(
        solver: &dyn Solver,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Result<Self, Error> {
        let search = context.child();
        let trace = Self {
            name: solver.name().to_owned(),
            idea: solver.description().to_owned(),
            work_unit: solver.capabilities().work_unit(),
            steps: Vec::new(),
            texts: Vec::new(),
            ending: Ending::Finished,
        };
        let (queens, known) = (Vec::new(), HashMap::new());
        let mut recorder =
            Recorder { problem, limits, search: &search, trace, known, queens, solutions: 0, work: 0 };
        match solver.observe(Task::List, problem, &search, &mut recorder) {
            Err(Error::Cancelled) if recorder.trace.ending != Ending::Finished => context.check()?,
            result => result?,
        }
        Ok(recorder.trace)
    }

    /// Whether the search had more steps than the limit.
    pub fn is_cut_short(&self) -> bool {
        self.ending == Ending::OutOfSteps
    }

    /// How the recording ended, and what the search had done by then.
    pub(crate) fn summary(&self) -> String {
        let counted =
            |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let of_kind = |kind: Kind| self.steps.iter().filter(|step| step.kind == kind).count();
        let steps = counted(self.steps.len(), "step");
        let ending = match self.ending {
            Ending::Finished if self.steps.is_empty() => {
                return "No steps: the constraints rule out every solution before a queen is placed."
                    .to_owned();
            }
            Ending::Finished => format!("The whole search takes {steps}"),
            Ending::EnoughSolutions => format!("Stopped as asked after {steps}"),
            Ending::OutOfSteps => format!("Cut short after {steps}, before the search ended. So far"),
        };
        let (solutions, placed) =
            (counted(of_kind(Kind::Solution), "solution"), counted(of_kind(Kind::Place), "queen"));
        let work =
            self.steps.last().zip(self.work_unit).map(|(last, unit)| format!(", {} {unit}", last.work));
        format!("{ending}: {solutions}, {placed} placed{}.", work.unwrap_or_default())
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
    solutions: u64,
    work: u64,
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
            return self.stop(Ending::OutOfSteps);
        }
        let (kind, square, (sentence, attacker)) = match event {
            Event::Try(square) => (Kind::Try, Some(square), (format!("try {square}"), None)),
            Event::Reject(square) => {
                (Kind::Reject, Some(square), step::rejection(self.problem, &self.queens, square))
            }
            Event::Place(square) => {
                self.queens.push(square);
                (Kind::Place, Some(square), (format!("place {square}"), None))
            }
            Event::Backtrack(square) => {
                self.queens.retain(|&queen| queen != square);
                (Kind::Backtrack, Some(square), (format!("backtrack {square}"), None))
            }
            Event::Solution => {
                self.solutions += 1;
                (Kind::Solution, None, (step::solution(self.solutions, &self.queens), None))
            }
            _ => return,
        };
        let sentence = self.index_of(sentence);
        let parts = state().into_iter();
        let state =
            parts.map(|(label, text)| (self.index_of(label.to_owned()), self.index_of(text))).collect();
        self.trace.steps.push(Step { kind, square, attacker, work: self.work, sentence, state });
        if self.solutions == self.limits.solutions {
            self.stop(Ending::EnoughSolutions);
        }
    }

    fn work(&mut self, amount: u64) {
        self.work += amount;
    }
}
