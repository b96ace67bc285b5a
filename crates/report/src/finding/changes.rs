//! What has changed since a baseline, in sentences.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Allowance, CellSummary, Change, Results, SetChange, Strays, Trend};
use queens_sys::text::counted;

use crate::Sheet;
use crate::units::{factor, in_words, interval, listed, pace, percent, set_name, time};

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

fn gravity(verdict: Trend, within: Option<Allowance>) -> Gravity {
    match (verdict, within) {
        (Trend::Regression, _) => Gravity::Regression,
        (Trend::Improvement, _) => Gravity::Improvement,
        (_, Some(Allowance::Drift)) => Gravity::WithinDrift,
        (_, Some(Allowance::Threshold)) => Gravity::WithinThreshold,
        (Trend::TooFewSamples, _) => Gravity::TooFewSamples,
        (Trend::NoClearDifference, None) => Gravity::None,
    }
}

/// Sorts the gravest first, and then the largest. One that has lost or gained an answer is the largest.
fn rank(verdict: Trend, within: Option<Allowance>, ratio: Option<Ratio>) -> Reverse<(Gravity, u64)> {
    Reverse((gravity(verdict, within), ratio.map_or(u64::MAX, |ratio| ratio.value.ln().abs().to_bits())))
}

impl<'a> Sheet<'a> {
    /// The rows that have a change, the one that matters most first.
    pub(crate) fn ranked_changes(&self) -> Vec<(&CellSummary<'a>, Change)> {
        let mut changes = Vec::from_iter(self.changed_rows());
        changes.sort_by_key(|(_, it)| rank(it.verdict, it.within, it.ratio));
        changes
    }

    /// Those of them that are past the threshold and in no set, by contender. Each has its largest problem first among
    /// those with its gravest verdict.
    pub(crate) fn changed_contenders(&self) -> Vec<Vec<(&CellSummary<'a>, Change)>> {
        let mut by_contender: BTreeMap<usize, Vec<(&CellSummary, Change)>> = BTreeMap::new();
        for (row, change) in self.ranked_changes() {
            if gravity(change.verdict, change.within) >= Gravity::WithinDrift && !self.is_summed_up(row) {
                by_contender.entry(row.cell.contender).or_default().push((row, change));
            }
        }
        let mut all: Vec<Vec<(&CellSummary, Change)>> = by_contender.into_values().collect();
        all.sort_by_key(|changes| changes.first().map(|(_, it)| rank(it.verdict, it.within, it.ratio)));
        for changes in &mut all {
            changes.sort_by_key(|(row, it)| {
                Reverse((gravity(it.verdict, it.within), it.ratio.is_some(), row.board.size))
            });
        }
        all
    }

    /// What has changed since the run that is called `baseline`, the gravest first.
    pub(crate) fn on_changes(&self, baseline: &str) -> Vec<String> {
        let untimed = Vec::from_iter(self.untimed());
        let is_timed = |contender: usize| untimed.iter().all(|(row, _)| row.cell.contender != contender);
        let mut findings = Vec::from_iter(untimed.iter().map(|&(row, before)| {
            let (problem, now, before) = (row.board.title(), self.note(row), time(before));
            format!(
                "{} now has no time at all. On {problem} it took {before} in {baseline}, and now: {now}.",
                row.label
            )
        }));
        let mut sets = Vec::from_iter(self.set_changes.iter().filter(|it| is_timed(it.contender)));
        sets.sort_by_key(|it| rank(it.verdict, it.within, it.ratio));
        let is_grave = |it: &&SetChange| gravity(it.verdict, it.within) >= Gravity::WithinDrift;
        let (grave, slight): (Vec<&SetChange>, Vec<&SetChange>) = sets.into_iter().partition(is_grave);
        let changed = self.changed_contenders();
        let on_problems = changed.iter().filter(|changes| is_timed(changes[0].0.cell.contender));
        let on_set = |change: &SetChange| self.on_set_change(change, baseline);
        let named = grave.into_iter().map(on_set).chain(on_problems.map(|it| on_contender(it, baseline)));
        let mut named = named.take(MOST_NAMED).collect::<Vec<String>>();
        let room = MOST_NAMED - named.len();
        named.extend(self.on_strays(baseline));
        findings.extend(named.into_iter().chain(slight.into_iter().take(room).map(on_set)));
        findings.extend(self.tally(baseline));
        findings
    }

    fn on_set_change(&self, change: &SetChange, baseline: &str) -> String {
        let mut clauses: Vec<String> = Vec::new();
        if change.lost > 0 {
            clauses.push(format!("no longer answers {}", counted(change.lost, "instance")));
        }
        if change.gained > 0 {
            clauses.push(format!("answers {} that it did not", counted(change.gained, "instance")));
        }
        if let Some(Ratio { value, interval: span }) = change.ratio {
            let span = span.map(|span| format!(", 95% interval {}", interval(span))).unwrap_or_default();
            let doubt = match (change.verdict, change.within) {
                (_, Some(Allowance::Drift)) => ", but that is within the machine's drift",
                (_, Some(Allowance::Threshold)) => ", which is not clearly past the threshold",
                (Trend::NoClearDifference, None) => ", which is no clear difference",
                (Trend::TooFewSamples, _) => ", on too few samples to tell",
                _ => "",
            };
            let over = counted(change.compared, "instance");
            clauses.push(format!(
                "takes {} as long as in {baseline} (the median of {over}{span}){doubt}",
                factor(value)
            ));
        }
        if clauses.is_empty() {
            clauses.push(format!("answers no instance, as in {baseline}"));
        }
        let set = change.set.map_or("the set", set_name);
        format!("Over {set}, {} {}.", self.results.label(change.contender), clauses.join(", and "))
    }

    /// Names those that are in one run only, if there are some in each.
    fn on_strays(&self, name: &str) -> Option<String> {
        let baseline = self.baseline?;
        let Strays { only_before, only_now } = baseline.strays(self.results);
        only_before.first().and(only_now.first())?;
        let labels =
            |run: &Results, all: &[usize]| listed(&Vec::from_iter(all.iter().map(|&it| run.label(it))));
        let (before, now) = (labels(baseline.results, &only_before), labels(self.results, &only_now));
        let mut finding = format!("Not compared: {before}, only in {name}, and {now}, only in this run.");
        if let ([before], [now]) = (&only_before[..], &only_now[..])
            && let Some((problem, ratio)) = baseline.across(*before, self.results, *now)
            && self.summary.scores.is_empty()
        {
            let problem = self.results.problems[problem].title();
            finding +=
                &format!(" If that is one program renamed, on {problem} it {} before.", pace(ratio.value));
        }
        Some(finding)
    }

    /// How many cells have each verdict, if any were compared. Of sets, only those that regressed are news.
    fn tally(&self, baseline: &str) -> Option<String> {
        let compared = Some(self.changes.iter().flatten().count()).filter(|&compared| compared > 0)?;
        if self.changed_rows().all(|(row, _)| self.is_summed_up(row)) {
            let slower = self.number_of(Trend::Regression);
            return (slower > 0)
                .then(|| format!("Taken one by one, {slower} of {compared} times regressed."));
        }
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
        Some(tally + ".")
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
