//! The tables of what has changed since a baseline.

use queens_harness::bench::statistics::Difference;
use queens_harness::bench::{Allowance, CellSummary, Change, Trend};

use super::doubt;
use crate::units::{in_words, percent, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    pub(super) fn changes(&self) -> Table {
        let is_shown = |it: &Change| {
            self.lists_instances || matches!(it.verdict, Trend::Regression | Trend::Improvement)
        };
        self.table_of_changes(self.changed_rows().filter(|(_, change)| is_shown(change)))
    }

    /// The changes that are more than "no clear difference", the gravest first.
    pub(crate) fn notable_changes(&self) -> Table {
        let is_notable = |change: &Change| match change.verdict {
            Trend::NoClearDifference => change.within.is_some(),
            Trend::TooFewSamples => self.lists_instances,
            _ => true,
        };
        self.table_of_changes(self.ranked_changes().into_iter().filter(|(_, change)| is_notable(change)))
    }

    fn table_of_changes<'a>(&self, changes: impl Iterator<Item = (&'a CellSummary<'a>, Change)>) -> Table {
        let signed = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
        let span = |(low, high)| format!("{} to {}", signed(low), signed(high));
        let shares = |[before, now]: [f64; 2]| format!("{} to {}", percent(before), percent(now));
        self.headed(changes, |(row, _)| row)
            .number("baseline", |(_, change)| change.before.map_or_else(in_words, time))
            .spare(2)
            .number("now", |(row, _)| row.median().map_or_else(|| in_words(row.cell.status), time))
            .spare(3)
            .number("change", |(_, change)| Some(signed(change.ratio?.value)))
            .number("95% interval", |(_, change)| change.ratio?.interval.map(span))
            .spare(1)
            .number("share solved", |(_, change)| change.shares.map(shares))
            .text("verdict", |(_, change)| verdict(change))
            .finish()
    }
}

fn verdict(Change { ratio, verdict, within, .. }: Change) -> String {
    let way = if ratio.is_some_and(|ratio| ratio.value > 1.0) { "slower" } else { "faster" };
    let is_scattered = ratio.is_some_and(|ratio| ratio.difference() == Difference::Scattered);
    match (verdict, within) {
        (Trend::Regression, _) => "REGRESSION".to_owned(),
        (_, Some(Allowance::Drift)) => format!("{way}, but within the machine's drift"),
        (_, Some(Allowance::Threshold)) => format!("{way}, but not clearly past the threshold"),
        (Trend::NoClearDifference, _) if is_scattered => doubt(ratio),
        _ => in_words(verdict),
    }
}
