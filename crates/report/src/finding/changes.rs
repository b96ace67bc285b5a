//! What has changed since a baseline, in sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_harness::bench::{Allowance, CellSummary, Change, Trend};
use queens_sys::text::counted;

use crate::Sheet;
use crate::units::{in_words, pace, percent, time};

/// The most strategies that get a sentence.
const MOST_NAMED: usize = 3;

/// How much a change matters, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gravity {
    None,
    TooFewSamples,
    WithinThreshold,
    WithinDrift,
    Improvement,
    Regression,
}

fn gravity(change: &Change) -> Gravity {
    match (change.verdict, change.within) {
        (Trend::Regression, _) => Gravity::Regression,
        (Trend::Improvement, _) => Gravity::Improvement,
        (_, Some(Allowance::Drift)) => Gravity::WithinDrift,
        (_, Some(Allowance::Threshold)) => Gravity::WithinThreshold,
        (Trend::TooFewSamples, _) => Gravity::TooFewSamples,
        (Trend::NoClearDifference, None) => Gravity::None,
    }
}

/// Sorts the gravest first, and then the largest. One that has lost or gained an answer is the largest.
fn rank(change: &Change) -> Reverse<(Gravity, u64)> {
    Reverse((gravity(change), change.ratio.map_or(u64::MAX, |ratio| ratio.value.ln().abs().to_bits())))
}

impl<'a> Sheet<'a> {
    /// The rows that have a change, the one that matters most first.
    pub(crate) fn ranked_changes(&self) -> Vec<(&CellSummary<'a>, Change)> {
        let mut changes = Vec::from_iter(self.changed_rows());
        changes.sort_by_key(|(_, change)| rank(change));
        changes
    }

    /// Those of them that are past the threshold, by contender. Each has its largest problem first among
    /// those with its gravest verdict.
    pub(crate) fn changed_contenders(&self) -> Vec<Vec<(&CellSummary<'a>, Change)>> {
        let mut by_contender: BTreeMap<usize, Vec<(&CellSummary, Change)>> = BTreeMap::new();
        for (row, change) in self.ranked_changes() {
            if gravity(&change) >= Gravity::WithinDrift {
                by_contender.entry(row.cell.contender).or_default().push((row, change));
            }
        }
        let mut all: Vec<Vec<(&CellSummary, Change)>> = by_contender.into_values().collect();
        all.sort_by_key(|changes| rank(&changes[0].1));
        for changes in &mut all {
            changes.sort_by_key(|(row, it)| Reverse((gravity(it), it.ratio.is_some(), row.board.size)));
        }
        all
    }

    /// Nothing, unless something was compared with the run that is called `baseline`.
    pub(crate) fn on_changes(&self, baseline: &str) -> Vec<String> {
        let compared = self.changes.iter().flatten().count();
        if compared == 0 {
            return Vec::new();
        }
        let changed = self.changed_contenders();
        let mut findings: Vec<String> =
            changed.iter().take(MOST_NAMED).map(|changes| on_contender(changes, baseline)).collect();
        let slower = self.number_of(Trend::Regression);
        let faster = self.number_of(Trend::Improvement);
        let mut tally =
            format!("Against {baseline}, {slower} of {compared} times regressed and {faster} improved");
        let drifted = self.changed_rows().filter(|(_, it)| it.within == Some(Allowance::Drift)).count();
        if drifted > 0 {
            tally += &format!("; {drifted} moved within the machine's drift");
        }
        let thin = self.number_of(Trend::TooFewSamples);
        if thin > 0 {
            tally += &format!("; {thin} had too few samples to tell");
        }
        findings.push(tally + ".");
        findings
    }
}

fn is_slower(change: &Change) -> bool {
    match change.verdict {
        Trend::Regression | Trend::Improvement => change.verdict == Trend::Regression,
        _ => change.ratio.is_some_and(|ratio| ratio.value > 1.0),
    }
}

fn on_contender(changes: &[(&CellSummary, Change)], baseline: &str) -> String {
    let (row, change) = changes[0];
    let slower = is_slower(&change);
    let what = match (change.shares, change.ratio) {
        (Some([before, now]), _) if change.within.is_none() && before != now && (now < before) == slower => {
            format!("answers in {} of its runs, against {} in {baseline}", percent(now), percent(before))
        }
        (_, Some(ratio)) => format!("{} in {baseline}", pace(ratio.value)),
        _ => format!(
            "has gone from {} in {baseline} to {}",
            change.before.map_or_else(in_words, time),
            row.median().map_or_else(|| in_words(row.cell.status), time)
        ),
    };
    let alike = changes[1..].iter().filter(|(_, it)| it.verdict == change.verdict && is_slower(it) == slower);
    let rest = match alike.count() {
        _ if change.within.is_some() => ", but that is within the machine's drift".to_owned(),
        0 => String::new(),
        others => {
            let way = if slower { "regressed" } else { "improved" };
            format!(". It has {way} on {} too", counted(others, "other problem"))
        }
    };
    format!("On {}, {} {what}{rest}.", row.board.title(), row.label)
}
