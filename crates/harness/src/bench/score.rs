//! How each contender did on each set of instances.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::bench::{CellSummary, Status};

/// How a contender did on a set. It has a run on each instance, or one for each seed.
#[derive(Clone, Debug, Default)]
pub struct Score<'a> {
    /// The manifest, or `None` for files that were named one by one.
    pub set: Option<&'a str>,
    /// An index into [`Results::contenders`](super::Results::contenders).
    pub contender: usize,
    /// The instances of the set that the run reached.
    pub instances: usize,
    pub runs: usize,
    /// The time of each run that answered, in ascending order.
    pub solved: Vec<f64>,
    /// Those that ran out of time.
    pub timeouts: usize,
    pub gave_up: usize,
}

impl<'a> Score<'a> {
    /// The time of the runs that answered.
    pub fn total(&self) -> f64 {
        self.solved.iter().fold(0.0, |sum, time| sum + time)
    }

    /// The total, with `penalty` seconds for each run that did not answer, whatever the reason.
    pub fn penalised(&self, penalty: f64) -> f64 {
        self.total() + penalty * (self.runs - self.solved.len()) as f64
    }

    /// The mean time of a run, where one without an answer takes twice the `limit`.
    pub fn par2(&self, limit: f64) -> f64 {
        self.penalised(2.0 * limit) / self.runs as f64
    }

    /// By set, with the best first: most solved, then least time.
    pub(super) fn all(rows: &[CellSummary<'a>]) -> Vec<Self> {
        let mut scores: BTreeMap<(Option<&str>, usize), Self> = BTreeMap::new();
        for row in rows.iter().filter(|row| !row.board.is_size() && !row.is_left_out) {
            let set = row.board.set.as_deref();
            let contender = row.cell.contender;
            let score = scores.entry((set, contender)).or_insert(Self { set, contender, ..Self::default() });
            score.instances += 1;
            for run in row.runs() {
                score.runs += 1;
                match run.status {
                    Status::Ok => score.solved.push(run.seconds),
                    Status::Timeout => score.timeouts += 1,
                    Status::GaveUp => score.gave_up += 1,
                    _ => {}
                }
            }
        }
        let mut scores: Vec<Self> =
            scores.into_values().filter(|score| score.set.is_some() || score.instances > 1).collect();
        scores.iter_mut().for_each(|score| score.solved.sort_by(f64::total_cmp));
        scores.sort_by_key(|score| (score.set, Reverse(score.solved.len()), score.total().to_bits()));
        scores
    }
}
