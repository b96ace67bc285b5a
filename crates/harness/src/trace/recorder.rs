//! Turns the events of a search into the steps of a trace.

use std::collections::HashMap;

use queens_core::{Event, Problem, Square};
use queens_oracle::validate::Validator;

use super::attacks::{attacker, columns_of};
use super::step::{self, Position, Step};
use super::{Ending, Limits, Trace, dead_end};

pub(super) struct Recorder<'a> {
    pub(super) trace: Trace,
    /// Where a local search says that the queens stand after its next step, or a plug-in that they do in a solution.
    pub(super) board: Vec<Square>,
    /// Whether the search fills one column after another, or one row. It may not be known, or do both.
    pub(super) is_by_columns: Option<bool>,
    problem: &'a Problem,
    limits: Limits,
    /// The index of each of the trace's texts.
    known: HashMap<String, usize>,
    /// The queens that it has placed, in that order.
    queens: Vec<Square>,
    /// For each of those, the squares that have had the next queen.
    tried: Vec<Vec<Square>>,
    solutions: u64,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(trace: Trace, problem: &'a Problem, limits: Limits) -> Self {
        let (board, known, queens, tried) = Default::default();
        Self { trace, board, is_by_columns: None, problem, limits, known, queens, tried, solutions: 0 }
    }

    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Whether it takes further steps.
    pub(super) fn is_open(&self) -> bool {
        self.trace.ending == Ending::Finished
    }

    /// Adds the step for `event`, with the labels and the texts of the `state` after it, unless it is left out.
    pub(super) fn add(
        &mut self,
        event: Event,
        state: impl FnOnce() -> Vec<(String, String)>,
    ) -> Option<&mut Step> {
        // A search may pass through the row of a fixed queen like any other, but that queen is there all along.
        let is_of_a_fixed_queen = matches!(event, Event::Try(at) | Event::Place(at) | Event::Backtrack(at)
            if self.problem.queens().binary_search(&at).is_ok());
        if !self.is_open() || is_of_a_fixed_queen || event == Event::Solution && self.is_invalid() {
            return None;
        }
        if self.trace.steps.len() == self.limits.steps {
            self.trace.work = self.trace.steps.last().map_or(0, |last| last.work);
            self.trace.ending = Ending::OutOfSteps;
            return None;
        }
        let mut step = Step::new(event, self.trace.work);
        let sentence = self.apply(&mut step)?;
        step.sentence = self.index_of(sentence);
        step.state =
            state().into_iter().map(|(label, text)| (self.index_of(label), self.index_of(text))).collect();
        self.trace.steps.push(step);
        if self.solutions == self.limits.solutions {
            self.trace.ending = Ending::EnoughSolutions;
        }
        self.trace.steps.last_mut()
    }

    /// Changes the board as `step` does, fills in what follows from that, and gives its sentence.
    fn apply(&mut self, step: &mut Step) -> Option<String> {
        Some(match step.event {
            Event::Try(square) => format!("try {square}"),
            Event::Reject(square) => {
                let sentence: String;
                (sentence, step.attacker) = step::rejection(self.problem, &self.queens, square);
                sentence
            }
            Event::Place(square) => {
                self.remove(square);
                if let Some((queen, line)) = attacker(&self.queens, square) {
                    step.attacker = Some(queen);
                    step.reason = Some(self.index_of(format!("same {line} as the queen at {queen}")));
                }
                self.tried.last_mut().into_iter().for_each(|tried| tried.push(square));
                self.queens.push(square);
                self.tried.push(Vec::new());
                format!("place {square}")
            }
            Event::Backtrack(square) => {
                step.reason = self.why_back(square).map(|reason| self.index_of(reason));
                self.remove(square);
                format!("backtrack {square}")
            }
            Event::Solution => {
                self.solutions += 1;
                let given = std::mem::take(&mut self.board);
                let queens =
                    if given.is_empty() { [&self.queens, self.problem.queens()].concat() } else { given };
                let columns = step::columns(&queens);
                let sentence = format!("solution {}: {columns}", self.solutions).trim_end().to_owned();
                step.solution = Some(self.index_of(columns));
                sentence
            }
            Event::Start | Event::Move => {
                let before = std::mem::replace(&mut self.queens, self.board.clone());
                self.tried = vec![Vec::new(); self.queens.len()];
                let (sentence, conflicts) = step::change(step.event, &before, &self.queens);
                step.position =
                    Some(Position { columns: self.index_of(step::columns(&self.queens)), conflicts });
                sentence
            }
            _ => return None,
        })
    }

    fn remove(&mut self, square: Square) {
        if let Some(at) = self.queens.iter().rposition(|&queen| queen == square) {
            self.queens.remove(at);
            self.tried.remove(at);
        }
    }

    fn why_back(&self, square: Square) -> Option<String> {
        if self.trace.steps.last()?.event == Event::Solution {
            return Some("to look for the next solution".to_owned());
        }
        let tried = self.tried.last().filter(|_| self.queens.last() == Some(&square))?;
        dead_end::reason(self.problem, &self.queens, tried, self.is_by_columns)
    }

    /// Whether the board that was given as a solution is none. The first such board is kept.
    fn is_invalid(&mut self) -> bool {
        let columns = columns_of(&self.board);
        let is_invalid = !columns.is_empty() && Validator::new(self.problem).check(&columns).is_err();
        if is_invalid {
            self.trace.invalid.get_or_insert(columns);
        }
        is_invalid
    }

    /// Says why the last step was taken, or why the search can go no further from it.
    pub(super) fn give_reason(&mut self, reason: String) {
        let reason = self.index_of(reason);
        self.trace.steps.last_mut().into_iter().for_each(|step| step.reason = Some(reason));
    }

    /// Gives the last step another sentence.
    pub(super) fn reword(&mut self, sentence: String) {
        let sentence = self.index_of(sentence);
        self.trace.steps.last_mut().into_iter().for_each(|step| step.sentence = sentence);
    }

    fn index_of(&mut self, text: String) -> usize {
        *self.known.entry(text).or_insert_with_key(|text| {
            self.trace.texts.push(text.clone());
            self.trace.texts.len() - 1
        })
    }
}
