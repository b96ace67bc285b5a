//! Spends the time budget: on work counts, and on further samples.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use queens_core::Error;

use super::{Notes, Run};
use crate::bench::job::Kind;

/// Past this, more samples narrow an interval by little.
pub const MOST_SAMPLES: usize = 30;
/// The same in a survey, where they only steady each median.
pub const MOST_IN_A_SURVEY: usize = 5;
/// About how many times longer a search takes when it is observed.
pub(super) const OBSERVED_SLOWDOWN: f64 = 4.0;

impl Run<'_> {
    /// Counts the work of the quickest cells first, for half as long as the budget or 5 seconds.
    pub(super) fn count_work(&mut self) -> Result<(), Error> {
        self.stage = "counting work".to_owned();
        let mut cells: Vec<usize> = (0..self.notes.len())
            .filter(|&cell| !self.is_light() && self.is_ok(cell) && self.can_be_observed(cell))
            .collect();
        cells.sort_by(|&a, &b| self.notes[a].shortest.total_cmp(&self.notes[b].shortest));
        let (start, budget) =
            (self.experiment.clock.now(), (self.results.settings.budget_seconds / 2.0).max(5.0));
        for cell in cells {
            let left = budget - self.seconds_since(start);
            if self.notes[cell].shortest * OBSERVED_SLOWDOWN > left {
                break;
            }
            if let Ok(limit) = Duration::try_from_secs_f64(left)
                && let Ok(reading) = self.perform(cell, Kind::Observe, limit)?
            {
                self.record_work(cell, &reading);
            }
        }
        Ok(())
    }

    pub(super) fn rounds(&mut self) -> Result<(), Error> {
        let mut cells: Vec<usize> = (0..self.notes.len()).filter(|&cell| self.is_ok(cell)).collect();
        let settings = self.results.settings.clone();
        let extra: Vec<usize> = match settings.rounds {
            _ if settings.seeds.is_some() => return Ok(()),
            Some(rounds) => vec![rounds.saturating_sub(1); self.notes.len()],
            None if self.is_light() => share(settings.budget_seconds, MOST_IN_A_SURVEY, &self.notes, &cells),
            None => share(settings.budget_seconds, MOST_SAMPLES, &self.notes, &cells),
        };
        let rounds = cells.iter().map(|&cell| extra[cell]).max().unwrap_or(0);
        let (start, mut random) = (self.experiment.clock.now(), fastrand::Rng::with_seed(settings.seed));
        for round in 0..rounds {
            self.stage = format!("round {} of {}", round + 2, rounds + 1);
            random.shuffle(&mut cells);
            for &cell in &cells {
                // The plan rests on one sample of each cell, so it may run over.
                if settings.rounds.is_none() && self.seconds_since(start) > 1.2 * settings.budget_seconds {
                    return Ok(());
                }
                // A cell with fewer samples than there are rounds takes them evenly spaced.
                let due = |round: usize| (round * extra[cell] + rounds / 2) / rounds;
                if due(round + 1) > due(round) && self.is_ok(cell) {
                    self.sample(cell)?;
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
fn share(mut budget: f64, most: usize, notes: &[Notes], cells: &[usize]) -> Vec<usize> {
    let mut extra = vec![0; notes.len()];
    let bid = |cell: usize, samples: usize| {
        let price = notes[cell].cost * (samples * (samples + 1)) as f64;
        // Numbers that are not negative sort as their bits do.
        Reverse((price.to_bits(), cell))
    };
    let mut bids: BinaryHeap<_> = cells.iter().map(|&cell| bid(cell, 1)).collect();
    while let Some(Reverse((_, cell))) = bids.pop() {
        if notes[cell].cost <= budget && extra[cell] + 1 < most {
            budget -= notes[cell].cost;
            extra[cell] += 1;
            bids.push(bid(cell, extra[cell] + 1));
        }
    }
    extra
}
