//! A walk as the steps of a trace, each with its line and the variables that the program then has.

use queens_core::{Event, Problem, Square};

use super::Mistake;
use super::guide::Guide;
use super::log::{Log, Memory, Moment};
use super::mistake::{Found, Slip};
use super::walk::{Move, Walk};
use crate::trace::attacks::{attacker, is_peaceful};
use crate::trace::recorder::Recorder;
use crate::trace::{Limits, Trace};

/// The most variables of one step.
const MOST_VARIABLES: usize = 12;

struct Writer<'a> {
    recorder: Recorder<'a>,
    log: &'a Log,
    guide: &'a Guide,
    memory: Memory<'a>,
    size: u32,
}

pub(super) fn record(
    name: &str,
    log: &Log,
    walk: &Walk,
    guide: &Guide,
    mut found: Option<Found>,
    problem: &Problem,
    limits: Limits,
) -> Trace {
    let variable = guide.variable();
    let mut trace = Trace::new(name, &format!("Your own search. Its queens are read from {variable}."));
    trace.code.clone_from(&log.code);
    trace.variable = Some(variable.to_owned());
    let mut recorder = Recorder::new(trace, problem, limits);
    recorder.is_by_columns = Some(guide.order.is_by_columns);
    let mut writer = Writer { recorder, log, guide, memory: Memory::new(log), size: problem.size() };
    let mut was_only_tried = false;
    for (index, &step) in walk.moves.iter().enumerate() {
        let is_placement =
            |found: &Found| matches!(found.slip, Slip::Attacked { .. } | Slip::SharedRows { .. });
        if let Some(found) = found.take_if(|found| found.at == index && !is_placement(found)) {
            writer.insert(found);
        }
        let is_attacked = || attacker(writer.recorder.queens(), step.square).is_some();
        let is_only_tried =
            step.is_placement && guide.tests_after_placing && walk.leads_nowhere(index) && is_attacked();
        if is_only_tried {
            writer.add(Event::Reject(step.square), step);
        } else if step.is_placement {
            writer.place(step, found.take_if(|found| found.at == index));
        } else if !was_only_tried {
            writer.add(Event::Backtrack(step.square), step);
        }
        was_only_tried = is_only_tried;
    }
    found.into_iter().for_each(|found| writer.insert(found));
    writer.recorder.trace
}

impl Writer<'_> {
    fn place(&mut self, step: Move, found: Option<Found>) {
        if self.add(Event::Place(step.square), step) {
            if step.is_implied && self.guide.lens.level.is_none() {
                self.recorder.give_reason("the only square left, which it does not store".to_owned());
            }
            found.into_iter().for_each(|found| self.blame(found));
        }
        let queens = self.recorder.queens();
        if queens.len() == self.size as usize && is_peaceful(queens) {
            self.add(Event::Solution, step);
        }
    }

    /// Returns whether there was room for it.
    fn add(&mut self, event: Event, step: Move) -> bool {
        let moment = &self.log.moments[step.moment];
        self.memory.advance_to_line_of(step.moment);
        self.add_at(event, self.guide.line_of(step, self.log), Some(moment))
    }

    fn add_at(&mut self, event: Event, line: usize, moment: Option<&Moment>) -> bool {
        let state = self.variables(moment);
        let Some(step) = self.recorder.add(event, || state) else { return false };
        step.line = Some(line).filter(|&line| line < self.log.code.len());
        true
    }

    /// Adds a step for a mistake that is something left undone.
    fn insert(&mut self, found: Found) {
        let (verb, square): (&str, Square) = match found.slip {
            Slip::Untried { square, .. } => ("skip", square),
            Slip::Kept { queen, .. } => ("keep", queen),
            Slip::Attacked { .. } | Slip::SharedRows { .. } => return,
        };
        self.memory.advance(found.passed);
        if self.add_at(Event::Try(square), found.line, None) {
            self.recorder.reword(format!("{verb} {square}"));
            self.blame(found);
        }
    }

    /// The last step is the mistake.
    fn blame(&mut self, Found { slip, line, .. }: Found) {
        let (step, queens) = (self.recorder.trace.steps.len(), self.recorder.queens().to_vec());
        let line = self.log.code.get(line).cloned().unwrap_or_default();
        self.recorder.trace.mistake = Some(Mistake { slip, size: self.size, step, line, queens });
    }

    /// The one with the queens, then those of the function that is running, then those that functions share.
    fn variables(&self, moment: Option<&Moment>) -> Vec<(String, String)> {
        let (log, memory) = (self.log, &self.memory);
        let mut all: Vec<(String, String)> = Vec::new();
        let board = log.index_of(&self.guide.lens.variable);
        let of_scope = |scope| (0..log.variables.len()).filter(move |&it| log.variables[it].scope == scope);
        for variable in board.into_iter().chain(of_scope(memory.scope())).chain(of_scope("")) {
            let name = &log.variables[variable].name;
            // A call has been given the new board already.
            let given = moment.filter(|_| Some(variable) == board).and_then(|it| it.given_to(variable));
            if let Some(value) = given.map(|value| &log.values[value]).or(memory.get(variable))
                && all.len() < MOST_VARIABLES
                && all.iter().all(|(known, _)| known != name)
            {
                all.push((name.clone(), value.shown.clone()));
            }
        }
        all
    }
}
