//! Records a search step by step. The steps come from the strategy itself, through [`Solver::observe`].

mod step;

use std::collections::HashMap;
use std::sync::Arc;

use queens_core::internal::counted;
use queens_core::{Context, Error, Event, Observer, Problem, Solver, Square, State, Task};

pub use self::step::Step;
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
}

/// The steps of one strategy on one problem.
#[derive(Debug)]
pub struct Trace {
    pub name: String,
    /// Its idea, in one line.
    pub idea: String,
    pub work_unit: Option<&'static str>,
    pub steps: Vec<Step>,
    /// Every distinct text of the steps. Most recur thousands of times.
    pub texts: Vec<String>,
    ending: Ending,
}

impl Trace {
    /// Records `solver` as it lists the solutions of `problem`.
    pub fn record(
        solver: Arc<dyn Solver>,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Result<Self, Error> {
        if !solver.capabilities().reports_events() {
            return Err(Error::Unsupported(format!("{} does not report its steps", solver.name())));
        }
        solver.supports(Task::List, problem)?;
        let problem = problem.clone();
        Supervisor::default()
            .call(context, None, move |context| Self::observe(&*solver, &problem, limits, context))
    }

    fn observe(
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
    pub fn summary(&self) -> String {
        let number =
            |wanted: fn(&Event) -> bool| self.steps.iter().filter(|step| wanted(&step.event)).count();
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
        let solutions = counted(number(|event| *event == Event::Solution), "solution");
        let placed = counted(number(|event| matches!(event, Event::Place(_))), "queen");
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
        let (sentence, attacker) = match event {
            Event::Try(square) => (format!("try {square}"), None),
            Event::Reject(square) => step::rejection(self.problem, &self.queens, square),
            Event::Place(square) => {
                self.queens.push(square);
                (format!("place {square}"), None)
            }
            Event::Backtrack(square) => {
                self.queens.retain(|&queen| queen != square);
                (format!("backtrack {square}"), None)
            }
            Event::Solution => {
                self.solutions += 1;
                (step::solution(self.solutions, &self.queens), None)
            }
            _ => return,
        };
        let sentence = self.index_of(sentence);
        let parts = state().into_iter();
        let state =
            parts.map(|(label, text)| (self.index_of(label.to_owned()), self.index_of(text))).collect();
        self.trace.steps.push(Step { event, attacker, work: self.work, sentence, state });
        if self.solutions == self.limits.solutions {
            self.stop(Ending::EnoughSolutions);
        }
    }

    fn work(&mut self, amount: u64) {
        self.work += amount;
    }
}
