//! A program that stays running may keep its answers, as with `lru_cache`. To repeat a problem is then no
//! search, so once that shows, each of its samples comes from a fresh process.

use queens_core::Error;

use super::Run;
use crate::bench::Sample;
use crate::bench::job::{Kind, Reading};

/// Warming up does not make a repeat this many times as fast as the first run.
const REMEMBERED: f64 = 1000.0;
/// Nor this many times, if the first run took [`WARMED`] seconds, in which a compiler has done its work.
const REMEMBERED_IF_WARM: f64 = 50.0;
const WARMED: f64 = 0.05;

impl Run<'_> {
    /// Whether `repeat` is the first sign that the program of `cell` remembers. A stall of the machine in its
    /// first run would look the same, so that run is made again.
    pub(super) fn was_remembered(&mut self, cell: usize, repeat: &Reading) -> Result<bool, Error> {
        let is_gap = |first: f64| {
            first > repeat.seconds * if first >= WARMED { REMEMBERED_IF_WARM } else { REMEMBERED }
        };
        let is_known = self.results.contenders[self.results.cells[cell].contender].remembers;
        if is_known || !is_gap(self.notes[cell].first) || self.start_afresh(cell).is_none() {
            return Ok(false);
        }
        let again = self.perform(cell, Kind::Time(1), self.timeout())?.map_or(0.0, |again| again.seconds);
        self.notes[cell].first = self.notes[cell].first.min(again);
        Ok(is_gap(again))
    }

    /// Leaves each cell of that program with its first run as its only sample.
    pub(super) fn discard_repeats(&mut self, cell: usize) {
        let contender = self.results.cells[cell].contender;
        self.results.contenders[contender].remembers = true;
        for (cell, notes) in self.results.cells.iter_mut().zip(&mut self.notes) {
            if cell.contender == contender && notes.first > 0.0 {
                cell.samples = vec![Sample { seconds: notes.first, runs: 1 }];
                notes.cost = notes.first + cell.startup_seconds.unwrap_or(0.0);
            }
        }
    }

    /// Starts the program of `cell` afresh if it remembers, and returns the seconds that this took.
    pub(super) fn forget(&self, cell: usize) -> Option<f64> {
        self.results.contenders[self.results.cells[cell].contender]
            .remembers
            .then(|| self.start_afresh(cell))?
    }

    fn start_afresh(&self, cell: usize) -> Option<f64> {
        let start = self.experiment.clock.now();
        (self.solver(cell).capabilities().keeps_process() && self.solver(cell).restart()).then(|| {
            // If that fails, so does the next run.
            let _ = self.warm_up(self.results.cells[cell].contender);
            self.seconds_since(start)
        })
    }
}
