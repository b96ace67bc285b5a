//! The tables of what has changed since a baseline.

use queens_harness::bench::statistics::{Difference, Ratio};
use queens_harness::bench::{Allowance, CellSummary, Change, Trend};

use queens_sys::text::counted;

use super::doubt;
use super::sets::if_any;
use crate::units::{in_words, percent, set_name, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    /// The change of each problem, or in a large set, of each that has changed by itself.
    pub(crate) fn changes(&self) -> Table {
        let is_shown = |it: &Change| {
            self.lists_instances || matches!(it.verdict, Trend::Regression | Trend::Improvement)
        };
        self.table_of_changes(self.ranked_changes().into_iter().filter(|(_, change)| is_shown(change)))
    }

    pub(crate) fn changes_by_set(&self) -> Table {
        Table::of(&self.set_changes)
            .text("set", |change| change.set.map_or("files", set_name).to_owned())
            .text("strategy", |change| self.results.label(change.contender))
            .keys()
            .alert(|change| (change.lost > 0).then(|| format!("{} lost", counted(change.lost, "answer"))))
            .number("median change", |change| Some(signed(change.ratio?.value)))
            .number("95% interval", |change| change.ratio?.interval.map(span))
            .number("instances", |change| change.compared.to_string())
            .spare(1)
            .number("lost", |change| if_any(change.lost))
            .number("gained", |change| if_any(change.gained))
            .text("verdict", |change| verdict(change.verdict, change.within, change.ratio))
            .finish()
    }

    /// The changes that are more than "no clear difference", the gravest first.
    pub(crate) fn notable_changes(&self) -> Table {
        let is_notable = |(row, change): &(&CellSummary, Change)| match change.verdict {
            Trend::NoClearDifference => change.within.is_some() && !self.is_summed_up(row),
            Trend::TooFewSamples => self.lists_instances,
            _ => true,
        };
        self.table_of_changes(self.ranked_changes().into_iter().filter(is_notable))
    }

    fn table_of_changes<'a>(&self, changes: impl Iterator<Item = (&'a CellSummary<'a>, Change)>) -> Table {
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
            .text("verdict", |(_, change)| verdict(change.verdict, change.within, change.ratio))
            .finish()
    }
}

fn signed(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

fn span((low, high): (f64, f64)) -> String {
    format!("{} to {}", signed(low), signed(high))
}

fn verdict(verdict: Trend, within: Option<Allowance>, ratio: Option<Ratio>) -> String {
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
