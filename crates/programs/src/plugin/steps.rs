//! Passes the steps that a plug-in sends on to an observer, once they are known to fit the board.

use queens_core::{Event, Observer, Problem, State};
use queens_oracle::Fault;

use super::protocol::{Step, kept};
use super::session::require_on_board;
use crate::text::unreadable;

/// The most parts of one step's state.
const MOST_PARTS: usize = 16;

pub(crate) struct Steps<'a> {
    problem: &'a Problem,
    observer: &'a mut dyn Observer,
    /// What it has said for its next step.
    state: State,
    /// The last total that it gave.
    work: u64,
}

impl<'a> Steps<'a> {
    pub(crate) fn new(problem: &'a Problem, observer: &'a mut dyn Observer) -> Self {
        Self { problem, observer, state: Vec::new(), work: 0 }
    }

    pub(super) fn step(&mut self, step: Step) -> Result<(), Fault> {
        let size = self.problem.size();
        match step {
            Step::On(_, square) if square.row().max(square.column()) >= size => {
                return Err(unreadable(format!(
                    "its step on {square} is off the board of size {size}: count rows and columns from 0"
                )));
            }
            Step::On(event, square) => self.report(event(square)),
            Step::To(event, columns) => {
                require_on_board(&columns, size)?;
                self.observer.board(&columns);
                self.report(event);
            }
            Step::State(..) if self.state.len() == MOST_PARTS => {
                return Err(unreadable(format!(
                    "a step may have up to {MOST_PARTS} `state` lines before it"
                )));
            }
            Step::State(label, text) => self.state.push((kept(label), text)),
        }
        Ok(())
    }

    /// The board is not checked yet, so that a trace can show one that is no solution.
    pub(super) fn solution(&mut self, columns: &[u32]) {
        self.observer.board(columns);
        self.report(Event::Solution);
    }

    pub(super) fn work(&mut self, total: u64) {
        self.observer.work(total.saturating_sub(self.work));
        self.work = self.work.max(total);
    }

    fn report(&mut self, event: Event) {
        self.observer.event(event, &|| self.state.clone());
        self.state.clear();
    }
}
