//! Spends the budget on further samples. Each round visits the whole table in a new order, so that a slow
//! spell of the machine falls on all alike.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use queens_core::Error;

use super::table::{CellState, CellTable};
use crate::bench::BenchSettings;

impl CellTable<'_> {
    /// Has `sample` take the samples that the settings ask for, or else up to `most` of each cell.
    pub(super) fn rounds(
        &mut self,
        most: usize,
        mut sample: impl FnMut(&mut Self, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let BenchSettings { rounds: asked, budget_seconds, seed, .. } = self.results.settings;
        let mut cells = self.answered(0);
        let extra = match asked {
            Some(rounds) => vec![rounds.saturating_sub(1); self.states.len()],
            None => share(budget_seconds, most, &self.states, &cells),
        };
        let rounds = cells.iter().map(|&cell| extra[cell]).max().unwrap_or(0);
        let start = self.now();
        let mut random = fastrand::Rng::with_seed(seed);
        for round in 0..rounds {
            self.stage = format!("round {} of {}", round + 2, rounds + 1);
            random.shuffle(&mut cells);
            for &cell in &cells {
                // The plan rests on one sample of each cell, so it may run over.
                if asked.is_none() && self.seconds_since(start) > 1.2 * budget_seconds {
                    return Ok(());
                }
                // A cell with fewer samples than there are rounds takes them evenly spaced.
                let due = |round: usize| (round * extra[cell] + rounds / 2) / rounds;
                if due(round + 1) > due(round) && self.is_ok(cell) {
                    sample(self, cell)?;
                }
            }
        }
        Ok(())
    }
}

/// How many more samples each cell gets, up to `most` in all. Only `cells` take part.
///
/// The next sample goes where it removes the most variance per second: after k samples, one more
/// removes 1/k − 1/(k + 1) of it. So a cell that is 100 times slower gets a tenth of the samples.
fn share(mut budget: f64, most: usize, states: &[CellState], cells: &[usize]) -> Vec<usize> {
    let mut extra = vec![0; states.len()];
    let bid = |cell: usize, samples: usize| {
        let price = states[cell].cost * (samples * (samples + 1)) as f64;
        // Numbers that are not negative sort as their bits do.
        Reverse((price.to_bits(), cell))
    };
    let mut bids: BinaryHeap<_> = cells.iter().map(|&cell| bid(cell, 1)).collect();
    while let Some(Reverse((_, cell))) = bids.pop() {
        if states[cell].cost <= budget && extra[cell] + 1 < most {
            budget -= states[cell].cost;
            extra[cell] += 1;
            bids.push(bid(cell, extra[cell] + 1));
        }
    }
    extra
}
