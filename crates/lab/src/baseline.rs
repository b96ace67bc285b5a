//! Compares a run with an earlier one.
//!
//! The two were not interleaved, so a confidence interval alone would blame the code for whatever
//! the machine did in between. The bar for a change therefore rises with the drift in its pace.

use std::collections::HashMap;

use crate::statistics::{Ratio, quantile};
use crate::{Cell, Results, Status};

/// What became of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    /// Slower, beyond both the noise and the threshold.
    Regression,
    /// Faster, by the same standard.
    Improvement,
    /// Neither.
    NoClearDifference,
    /// There is no interval to judge by.
    TooFewSamples,
}

/// A cell against the same cell of the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The new time over the old, if both were measured.
    pub ratio: Option<Ratio>,
    /// What that amounts to.
    pub verdict: Verdict,
}

/// Earlier results, and the least change that matters.
#[derive(Clone, Copy, Debug)]
pub struct Baseline<'a> {
    /// The earlier results.
    pub results: &'a Results,
    /// A share: 0.1 is 10%.
    pub threshold: f64,
}

impl Baseline<'_> {
    /// For each cell of `new`, its change, if the baseline has the same contender on the same problem.
    pub fn changes(&self, new: &Results) -> Vec<Option<Change>> {
        // Vector paths are told apart only where a run has several, so that one can be held against another.
        fn key<'a>(results: &'a Results, cell: &Cell) -> (String, u32, &'a Option<String>) {
            let (contender, board) = (&results.contenders[cell.contender], &results.problems[cell.problem]);
            let several = results.contenders.iter().any(|other| {
                other.simd.is_some() && other.strategy == contender.strategy && other.simd != contender.simd
            });
            let path = contender.simd.as_ref().filter(|_| several);
            (format!("{:?}", (&contender.strategy, contender.threads, path)), board.size, &board.constraints)
        }
        let comparable =
            self.results.cells.iter().filter(|_| self.results.settings.workload == new.settings.workload);
        let old: HashMap<_, &Cell> = comparable.map(|cell| (key(self.results, cell), cell)).collect();
        let (slower, faster) = (self.bar(self.results, new), self.bar(new, self.results));
        let change = |cell: &Cell| {
            let before = old.get(&key(new, cell))?;
            let ratio = Ratio::of(&cell.times(), &before.times());
            let verdict = if is_slower(cell, before, new, slower)? {
                Verdict::Regression
            } else if is_slower(before, cell, self.results, faster)? {
                Verdict::Improvement
            } else if ratio.is_some_and(|ratio| ratio.interval.is_none()) {
                Verdict::TooFewSamples
            } else {
                Verdict::NoClearDifference
            };
            Some(Change { ratio, verdict })
        };
        new.cells.iter().map(change).collect()
    }

    /// The factor by which `later` must be slower than `earlier`: the threshold, times whatever the
    /// machine may have slowed down. That is its slow pace in one run over its quick pace in the other.
    fn bar(&self, earlier: &Results, later: &Results) -> f64 {
        let known =
            !earlier.pace.is_empty() && !later.pace.is_empty() && earlier.build.debug == later.build.debug;
        let drift = if known { quantile(&later.pace, 0.75) / quantile(&earlier.pace, 0.25) } else { 1.0 };
        (1.0 + self.threshold) * drift.max(1.0)
    }

    /// What makes the comparison with `new` doubtful.
    pub fn warnings(&self, new: &Results) -> Vec<String> {
        let old = self.results;
        let mut warnings: Vec<String> = Vec::new();
        if old.machine != new.machine {
            warnings.push(format!(
                "the baseline is from another machine ({}); for a fair comparison, measure both on one",
                old.machine
            ));
        }
        if (old.build.debug, &old.build.rustc) != (new.build.debug, &new.build.rustc) {
            warnings.push(format!("the baseline was built differently ({})", old.build));
        }
        let paths = |results: &Results| -> std::collections::BTreeSet<String> {
            results.contenders.iter().filter_map(|contender| contender.simd.clone()).collect()
        };
        if !paths(old).is_empty() && !paths(new).is_empty() && paths(old) != paths(new) {
            let paths: Vec<String> = paths(old).into_iter().collect();
            warnings
                .push(format!("the baseline used another vector path ({}); see --simd", paths.join(", ")));
        }
        if old.settings.seed != new.settings.seed {
            warnings.push(format!("the baseline used --seed {}", old.settings.seed));
        }
        let bar = self.bar(old, new);
        if bar > 1.25 * (1.0 + self.threshold) {
            warnings.push(format!(
                "the machine was slower or less steady than for the baseline, so only a slowdown past {:.0}% \
                 counts; measure both on a quiet machine to see smaller ones",
                (bar - 1.0) * 100.0
            ));
        }
        warnings
    }
}

/// Whether `cell`, of `results`, is slower than `other` by more than the factor `bar`: the whole
/// confidence interval is past it, and so is even its best sample against the other's median.
/// `None` if the two cannot be compared.
fn is_slower(cell: &Cell, other: &Cell, results: &Results, bar: f64) -> Option<bool> {
    let (times, others) = (cell.times(), other.times());
    match (cell.status, Ratio::of(&times, &others)) {
        (_, Some(ratio)) => Some(
            ratio.interval.is_some_and(|(low, _)| low > bar)
                && quantile(&times, 0.0) > bar * quantile(&others, 0.5),
        ),
        // A timeout is one observation, so it needs a wider margin.
        (Status::Timeout, None) if !others.is_empty() => Some(
            cell.samples.is_empty() && results.settings.timeout_seconds > 2.0 * bar * quantile(&others, 1.0),
        ),
        (_, None) => (!times.is_empty() && other.status == Status::Timeout).then_some(false),
    }
}
