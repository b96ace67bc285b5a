//! How a contender has changed over a whole set of instances.
//!
//! One instance is timed only a few times, so the worst of many is mostly noise. Each instance is therefore paired with
//! itself in the baseline, and the median of those ratios stands for the set.

use crate::bench::statistics::{Estimate, Ratio};
use crate::bench::{Allowance, Baseline, CellSummary, Change, Score, Summary, Trend};

/// The range of fewer ratios than this is no 95% interval of their median.
const FEWEST_INSTANCES: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct SetChange<'a> {
    /// As in a [`Score`].
    pub set: Option<&'a str>,
    pub contender: usize,
    /// The instances that both runs answered.
    pub compared: usize,
    /// The median of their new time over their old.
    pub ratio: Option<Ratio>,
    /// Those that only the baseline answered, and those that only this run did.
    pub lost: usize,
    pub gained: usize,
    pub verdict: Trend,
    pub within: Option<Allowance>,
}

impl SetChange<'_> {
    pub fn covers(&self, row: &CellSummary) -> bool {
        is_in(self.set, self.contender, row)
    }
}

fn is_in(set: Option<&str>, contender: usize, row: &CellSummary) -> bool {
    row.cell.contender == contender && !row.board.is_size() && row.board.set.as_deref() == set
}

impl Baseline<'_> {
    /// Sums up the `changes` of the rows of `summary`, for each of its scores of which there are any.
    pub fn set_changes<'a>(&self, summary: &Summary<'a>, changes: &[Option<Change>]) -> Vec<SetChange<'a>> {
        let bars = [self.bar(self.results, summary.results), self.bar(summary.results, self.results)];
        let of = |&Score { set, contender, .. }: &Score<'a>| {
            let rows = summary.rows.iter().zip(changes).filter(|(row, _)| is_in(set, contender, row));
            let all = Vec::from_iter(rows.filter_map(|(row, &change)| Some((row, change?))));
            all.first()?;
            let ratios = Vec::from_iter(all.iter().filter_map(|(_, change)| change.ratio));
            let ratio = median(&ratios);
            let unpaired = || all.iter().filter(|(_, change)| change.ratio.is_none());
            let unpaired_show =
                |trend: Trend| unpaired().filter(|(_, change)| change.verdict == trend).count();
            let answers = unpaired_show(Trend::Regression).cmp(&unpaired_show(Trend::Improvement));
            let verdict = match ratio.and_then(|ratio| ratio.interval) {
                _ if answers.is_gt() => Trend::Regression,
                Some((low, _)) if low > bars[0] => Trend::Regression,
                _ if answers.is_lt() => Trend::Improvement,
                Some((_, high)) if high < 1.0 / bars[1] => Trend::Improvement,
                Some(_) => Trend::NoClearDifference,
                None => Trend::TooFewSamples,
            };
            Some(SetChange {
                set,
                contender,
                compared: ratios.len(),
                ratio,
                lost: unpaired().filter(|(_, change)| change.before.is_ok()).count(),
                gained: unpaired().filter(|(row, _)| row.time.is_some()).count(),
                verdict,
                within: self.allowance(verdict, ratio),
            })
        };
        summary.scores.iter().filter_map(of).collect()
    }
}

/// The interval is from order statistics. For a few instances it spans their own intervals, if each has one.
fn median(ratios: &[Ratio]) -> Option<Ratio> {
    let Estimate { median, interval, .. } = Estimate::of(&Vec::from_iter(ratios.iter().map(|it| it.value)))?;
    let span =
        |(low, high): (f64, f64), ratio: &Ratio| ratio.interval.map(|(a, b)| (low.min(a), high.max(b)));
    let interval = if ratios.len() >= FEWEST_INSTANCES {
        Some(interval)
    } else {
        ratios.iter().try_fold(interval, span)
    };
    Some(Ratio { value: median, interval })
}
