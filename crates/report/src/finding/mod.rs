//! What the results come to, in sentences that claim no more than the samples show.

mod changes;
mod sets;
mod threads;
mod times;
mod why;

use queens_harness::bench::Method;

pub(crate) use self::times::STRIKING;
pub(crate) use self::why::MOST_EXPLAINED;
use crate::Sheet;

/// The most sweeps that get a sentence.
const MOST_SWEEPS: usize = 4;

impl Sheet<'_> {
    /// At least one sentence, the main one first.
    pub(crate) fn findings(&self) -> Vec<String> {
        let left_out =
            self.on_exclusions(|it| self.is_told_apart(it)).map(|clauses| format!("Not ranked: {clauses}."));
        [Vec::from_iter(left_out), self.on_changes("the baseline"), self.own_findings()].concat()
    }

    /// The same without regard to faults or a baseline.
    pub(crate) fn own_findings(&self) -> Vec<String> {
        if let Some(leaderboard) = &self.leaderboard {
            return self.on_class(leaderboard);
        }
        if !self.summary.exclusions.is_empty() && self.summary.compared().is_empty() {
            return vec!["Nothing is left to rank.".to_owned()];
        }
        let sweeps = self.summary.sweeps.iter().take(MOST_SWEEPS).flat_map(|sweep| self.on_sweep(sweep));
        let sets = self.summary.scores.chunk_by(|a, b| a.set == b.set).map(|scores| self.on_set(scores));
        let findings: Vec<String> = sweeps.chain(sets).collect();
        match self.summary.method {
            _ if !findings.is_empty() => findings,
            Method::Seeds(_) => self.on_seeds(),
            Method::Samples | Method::Survey => self.on_times(),
        }
    }
}
