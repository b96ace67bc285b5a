//! Compares a run with an earlier one.
//!
//! The two were not interleaved, so a confidence interval alone would blame the code for whatever
//! the machine did in between. The bar for a change therefore rises with the drift in its pace.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::bench::statistics::{Estimate, Ratio, quantile};
use crate::bench::{Cell, Chances, Exclusion, Results, Status};

/// A run of this many seconds is too long to be one stall of the machine.
const SUBSTANTIAL: f64 = 0.1;

/// What became of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trend {
    /// Slower, beyond both the noise and the threshold.
    Regression,
    /// Faster, by the same standard.
    Improvement,
    NoClearDifference,
    /// There is no interval to judge by.
    TooFewSamples,
}

/// Why a difference that the samples show is neither a regression nor an improvement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    /// It may be smaller than the threshold.
    Threshold,
    /// It is past the threshold, but the machine's own changes of speed could explain it.
    Drift,
}

/// A cell against the same cell of the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The old median, or why there was none.
    pub before: Result<f64, Status>,
    /// The new time over the old, if both were measured.
    pub ratio: Option<Ratio>,
    /// The share of seeds solved, before and now. A clear change in it decides the verdict.
    pub shares: Option<[f64; 2]>,
    pub verdict: Trend,
    /// What keeps the verdict at no clear difference, though the interval leaves out 1.
    pub within: Option<Allowance>,
}

/// The contenders that are not in both runs, by their indexes. If each run has some, one may have been renamed.
#[derive(Clone, Debug, Default)]
pub struct Strays {
    pub only_before: Vec<usize>,
    pub only_now: Vec<usize>,
}

/// Earlier results, and the least change that matters.
#[derive(Clone, Copy, Debug)]
pub struct Baseline<'a> {
    pub results: &'a Results,
    /// A share: 0.1 is 10%.
    pub threshold: f64,
}

impl Baseline<'_> {
    /// For each cell of `new`, its change, if the baseline has the same contender on the same problem.
    /// A strategy that either run leaves out has none.
    pub fn changes(&self, new: &Results) -> Vec<Option<Change>> {
        let old = self.results;
        let (old_names, new_names) = (names(old), names(new));
        let exclusions = [old.exclusions(), new.exclusions()].concat();
        let left_out: HashSet<&str> = exclusions.iter().map(|exclusion| exclusion.strategy).collect();
        let comparable = old.settings.workload == new.settings.workload;
        let cells =
            old.cells.iter().filter(|cell| comparable && !left_out.contains(old_names[cell.contender].0));
        let earlier: HashMap<_, &Cell> =
            cells.map(|cell| ((old_names[cell.contender], problem(old, cell)), cell)).collect();
        let slower = self.bar(old, new);
        let faster = self.bar(new, old);
        let change = |cell: &Cell| {
            let before = earlier.get(&(new_names[cell.contender], problem(new, cell)))?;
            let ratio = Ratio::of(&cell.times(), &before.times());
            let chances = before.chances().zip(cell.chances());
            let verdict = if let Some(trend) = chances.and_then(|(before, now)| by_share(&before, &now)) {
                trend
            } else if is_slower(cell, before, new, slower)? {
                Trend::Regression
            } else if is_slower(before, cell, old, faster)? {
                Trend::Improvement
            } else if ratio.is_some_and(|ratio| ratio.interval.is_none()) {
                Trend::TooFewSamples
            } else {
                Trend::NoClearDifference
            };
            Some(Change {
                before: Estimate::of(&before.times()).map(|time| time.median).ok_or(before.status),
                ratio,
                shares: chances.map(|(before, now)| [before.share(), now.share()]),
                verdict,
                within: self.allowance(verdict, ratio),
            })
        };
        new.cells.iter().map(change).collect()
    }

    pub(super) fn allowance(&self, verdict: Trend, ratio: Option<Ratio>) -> Option<Allowance> {
        let (low, high) = ratio?.interval?;
        let least = low.max(1.0 / high);
        if verdict != Trend::NoClearDifference || least <= 1.0 {
            None
        } else if least > 1.0 + self.threshold {
            Some(Allowance::Drift)
        } else {
            Some(Allowance::Threshold)
        }
    }

    pub fn strays(&self, new: &Results) -> Strays {
        let lacking = |run: &Results, other: &Results| {
            let (own, others) = (names(run), names(other));
            (0..own.len()).filter(|&index| !others.contains(&own[index])).collect()
        };
        Strays { only_before: lacking(self.results, new), only_now: lacking(new, self.results) }
    }

    /// The time of the contender `now` of `new` over that of the baseline's contender `before`, on the largest problem
    /// that both have a time for, and the index of that problem in `new`.
    pub fn across(&self, before: usize, new: &Results, now: usize) -> Option<(usize, Ratio)> {
        let old = self.results;
        let cells = old
            .cells
            .iter()
            .filter(|cell| cell.contender == before && old.settings.workload == new.settings.workload);
        let earlier: HashMap<_, &Cell> = cells.map(|cell| (problem(old, cell), cell)).collect();
        let ratios = new.cells.iter().filter(|cell| cell.contender == now).filter_map(|cell| {
            Some((cell.problem, Ratio::of(&cell.times(), &earlier.get(&problem(new, cell))?.times())?))
        });
        ratios.max_by_key(|(problem, _)| new.problems[*problem].size)
    }

    /// The baseline's median for a `cell` of `new`, however that has ended.
    pub fn time_before(&self, new: &Results, cell: &Cell) -> Option<f64> {
        let (old, name) = (self.results, new.identity(&new.contenders[cell.contender]));
        let contender = names(old).into_iter().position(|it| it == name)?;
        let before = old
            .cells
            .iter()
            .find(|it| it.contender == contender && problem(old, it) == problem(new, cell))?;
        Some(Estimate::of(&before.times())?.median).filter(|_| old.settings.workload == new.settings.workload)
    }

    /// Why none of the cells of `new` has a [change](Self::changes).
    pub fn mismatch(&self, new: &Results) -> String {
        let old = self.results;
        let (theirs, ours) = (old.settings.workload, new.settings.workload);
        let (old_names, new_names) = (names(old), names(new));
        let problems: HashSet<_> = old.cells.iter().map(|cell| problem(old, cell)).collect();
        if theirs != ours {
            format!(
                "the workload of the baseline is {theirs}, and that of this run is {ours}; give the same --workload"
            )
        } else if !new_names.iter().any(|name| old_names.contains(name)) {
            "they have no strategy in common; give the same strategies and threads".to_owned()
        } else if !new.cells.iter().any(|cell| problems.contains(&problem(new, cell))) {
            "they have no problem in common; give the same targets".to_owned()
        } else {
            "no strategy has a time in one and a result in the other on the same problem".to_owned()
        }
    }

    /// The factor by which `later` must be slower than `earlier`: the threshold, times the most that
    /// the machine's pace swung, within either run or from the one to the other.
    pub(super) fn bar(&self, earlier: &Results, later: &Results) -> f64 {
        // A debug build has its own pace, on any machine.
        let across = (earlier.build.debug == later.build.debug).then_some((earlier, later));
        let pairs = [(earlier, earlier), (later, later)].into_iter().chain(across);
        let known = pairs.filter(|(quick, slow)| !quick.pace.is_empty() && !slow.pace.is_empty());
        // A swing is the upper quartile of one run's laps over the lower quartile of the other's.
        let swings = known.map(|(quick, slow)| quantile(&slow.pace, 0.75) / quantile(&quick.pace, 0.25));
        (1.0 + self.threshold) * swings.fold(1.0, f64::max)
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
        let [theirs, ours] = [old, new]
            .map(|run| BTreeSet::from_iter(run.contenders.iter().filter_map(|it| it.simd.as_deref())));
        if !theirs.is_empty() && !ours.is_empty() && theirs != ours {
            let paths = Vec::from_iter(theirs).join(", ");
            warnings.push(format!("the baseline used another vector path ({paths}); see --simd"));
        }
        let Strays { only_before, only_now } = self.strays(new);
        // If some are new, a finding speaks of both.
        if !only_before.is_empty() && only_now.is_empty() {
            let absent = Vec::from_iter(only_before.into_iter().map(|index| old.label(index)));
            warnings.push(format!("this run leaves out {}, which the baseline has", absent.join(", ")));
        }
        for Exclusion { label, .. } in old.exclusions() {
            warnings.push(format!("the baseline has no time for {label} that counts; save a new one"));
        }
        if old.settings.seed != new.settings.seed {
            warnings.push(format!("the baseline used --seed {}", old.settings.seed));
        }
        let bar = self.bar(old, new);
        if bar > 1.25 * (1.0 + self.threshold) {
            warnings.push(format!(
                "the machine's speed varied, so only a slowdown past {:.0}% counts; use a quieter machine",
                (bar - 1.0) * 100.0
            ));
        }
        warnings
    }
}

fn names(results: &Results) -> Vec<(&str, usize, Option<&str>)> {
    results.contenders.iter().map(|contender| results.identity(contender)).collect()
}

/// What identifies a problem, wherever its file has moved.
fn problem<'a>(results: &'a Results, cell: &Cell) -> (u32, Option<&'a str>) {
    let problem = &results.problems[cell.problem];
    (problem.size, problem.constraints.as_deref())
}

/// The verdict of the shares solved, unless it is left to the times.
fn by_share(before: &Chances, now: &Chances) -> Option<Trend> {
    if before.differs_from(now) {
        Some(if now.share() < before.share() { Trend::Regression } else { Trend::Improvement })
    } else {
        (before.solved == 0 || now.solved == 0).then_some(Trend::NoClearDifference)
    }
}

/// Whether `cell`, of `results`, is slower than `other` by more than the factor `bar`. `None` if the
/// two cannot be compared. Giving up or running out of memory is slower than any answer.
fn is_slower(cell: &Cell, other: &Cell, results: &Results, bar: f64) -> Option<bool> {
    let (times, others) = (cell.times(), other.times());
    let ended = |cell: &Cell| matches!(cell.status, Status::Ok | Status::Timeout) || cell.status.is_defeat();
    if !ended(cell) || !ended(other) || times.is_empty() && others.is_empty() {
        return None;
    }
    if cell.status.is_defeat() {
        return Some(true);
    }
    let timeout = results.settings.timeout_seconds;
    let best = cell.samples.iter().map(|sample| sample.seconds).fold(timeout, f64::min);
    Some(match Ratio::of(&times, &others).and_then(|ratio| ratio.interval) {
        Some((low, _)) => low > bar && best > bar * quantile(&others, 0.5),
        // A timeout or a few samples have no interval, and need a gap that no noise explains.
        None => {
            !others.is_empty() && best > SUBSTANTIAL.max(worst_moment(results) * bar * quantile(&others, 1.0))
        }
    })
}

/// How many times slower than usual the machine may have been for one sample: at least twice.
fn worst_moment(results: &Results) -> f64 {
    let slowdown =
        results.pace.iter().copied().reduce(f64::max).map(|worst| worst / quantile(&results.pace, 0.5));
    slowdown.unwrap_or(1.0).max(2.0)
}
