//! What has changed since a baseline, in sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_harness::bench::{Allowance, Change, Row, Trend};
use queens_sys::text::counted;

use crate::Sheet;
use crate::tables::in_words;
use crate::units::{factor, percent, time};

/// The most strategies that get a sentence.
const MOST_NAMED: usize = 3;

/// How much a change matters, and how large it is. One that has lost or gained an answer is the largest.
fn weight(change: &Change) -> (u8, u64) {
    let kind = match (change.verdict, change.within) {
        (Trend::Regression, _) => 5,
        (Trend::Improvement, _) => 4,
        (_, Some(Allowance::Drift)) => 3,
        (_, Some(Allowance::Threshold)) => 2,
        (Trend::TooFewSamples, _) => 1,
        (Trend::NoClearDifference, None) => 0,
    };
    (kind, change.ratio.map_or(u64::MAX, |ratio| ratio.value.ln().abs().to_bits()))
}

fn is_news(change: &Change) -> bool {
    weight(change).0 >= 3
}

impl<'a> Sheet<'a> {
    /// The rows that have a change, the one that matters most first.
    pub(crate) fn ranked_changes(&self) -> Vec<(&Row<'a>, Change)> {
        let all = self.summary.rows.iter().zip(&self.changes);
        let mut changes: Vec<(&Row, Change)> =
            all.filter_map(|(row, &change)| Some((row, change?))).collect();
        changes.sort_by_key(|(_, change)| Reverse(weight(change)));
        changes
    }

    /// Those of them that are past the threshold, by contender. Each has its largest problem first among
    /// those with its gravest verdict.
    pub(crate) fn changed_contenders(&self) -> Vec<Vec<(&Row<'a>, Change)>> {
        let mut by_contender: BTreeMap<usize, Vec<(&Row, Change)>> = BTreeMap::new();
        for (row, change) in self.ranked_changes().into_iter().filter(|(_, change)| is_news(change)) {
            by_contender.entry(row.cell.contender).or_default().push((row, change));
        }
        let mut all: Vec<Vec<(&Row, Change)>> = by_contender.into_values().collect();
        all.sort_by_key(|changes| Reverse(weight(&changes[0].1)));
        for changes in &mut all {
            changes.sort_by_key(|(row, change)| {
                Reverse((weight(change).0, change.ratio.is_some(), row.board.size))
            });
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
        let (slower, faster) = (self.number_of(Trend::Regression), self.number_of(Trend::Improvement));
        let drifted = self.changes.iter().flatten().filter(|it| it.within == Some(Allowance::Drift)).count();
        let rest = [
            (drifted, "moved within the machine's drift"),
            (self.number_of(Trend::TooFewSamples), "had too few samples to tell"),
        ];
        let rest =
            rest.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("; {number} {what}"));
        findings.push(format!(
            "Against {baseline}, {slower} of {compared} times regressed and {faster} improved{}.",
            String::from_iter(rest)
        ));
        findings
    }
}

fn on_contender(changes: &[(&Row, Change)], baseline: &str) -> String {
    let (row, change) = changes[0];
    let (label, board) = (&row.label, row.board.title());
    let is_slower = |change: &Change| match change.verdict {
        Trend::Regression | Trend::Improvement => change.verdict == Trend::Regression,
        _ => change.ratio.is_some_and(|ratio| ratio.value > 1.0),
    };
    let moved = |&[before, now]: &[f64; 2]| {
        change.within.is_none() && before != now && (now < before) == is_slower(&change)
    };
    let what = match (change.shares.filter(moved), change.ratio) {
        (Some([before, now]), _) => {
            format!("answers in {} of its runs, against {} in {baseline}", percent(now), percent(before))
        }
        (_, Some(ratio)) if ratio.value > 1.0 => {
            format!("takes {} as long as in {baseline}", factor(ratio.value))
        }
        (_, Some(ratio)) => format!("is {} as fast as in {baseline}", factor(1.0 / ratio.value)),
        _ => format!(
            "has gone from {} in {baseline} to {}",
            change.before.map_or_else(in_words, time),
            row.median().map_or_else(|| in_words(row.cell.status), time)
        ),
    };
    let alike = changes[1..]
        .iter()
        .filter(|(_, other)| other.verdict == change.verdict && is_slower(other) == is_slower(&change));
    let rest = match alike.count() {
        _ if change.within.is_some() => ", but that is within the machine's drift".to_owned(),
        0 => String::new(),
        others => {
            let way = if is_slower(&change) { "regressed" } else { "improved" };
            format!(". It has {way} on {} too", counted(others, "other problem"))
        }
    };
    format!("On {board}, {label} {what}{rest}.")
}
