//! The charts of a run against its baseline.

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{CellSummary, Change};

use super::{Figure, Figures, against_size};
use crate::Sheet;
use crate::chart::{Chart, Series, bars};
use crate::style::Style;
use crate::units::factor;

/// Up to this many strategies are named in the legend for each run.
const MOST_NAMED_TWICE: usize = 3;

impl Sheet<'_> {
    /// `names` are those of this run and of the `baseline`.
    pub(crate) fn figures_against(&self, baseline: &Sheet, names: [&str; 2]) -> Vec<Figure> {
        let [now, before] = names;
        let changed: Vec<Style> =
            self.changed_contenders().iter().map(|it| self.styles[it[0].0.cell.contender]).collect();
        let only = if changed.is_empty() { "" } else { " Only the strategies that changed are drawn." };
        let both =
            format!("The full markers are {now}, and the hollow ones are the baseline, {before}.{only}");
        let change = "Each strategy on the largest problem that changed, or else that both runs timed, with 95% \
                      intervals. To the right is slower.";
        let mut figures = Figures::default();
        figures.add("change", self.change(before), change);
        figures.add("both", self.both(baseline, names, &changed), &both);
        figures.0
    }

    fn change(&self, before: &str) -> Option<Chart> {
        let mut rest = self.ranked_changes();
        rest.sort_by_key(|(row, _)| (row.cell.contender, std::cmp::Reverse(row.board.size)));
        let mut shown: Vec<(&CellSummary, Ratio)> = Vec::new();
        for (row, Change { ratio, .. }) in self.changed_contenders().concat().into_iter().chain(rest) {
            if shown.iter().all(|(other, _)| other.cell.contender != row.cell.contender) {
                shown.extend(ratio.map(|ratio| (row, ratio)));
            }
        }
        let all = shown.into_iter().map(|(row, ratio)| {
            self.ratio_bar(row, ratio, format!("{}, n = {}", factor(ratio.value), row.board.size))
        });
        bars(&format!("Time against {before}"), "times as long, log scale", all)
    }

    fn both(&self, baseline: &Sheet, [now, before]: [&str; 2], changed: &[Style]) -> Option<Chart> {
        let are_few = (1..=MOST_NAMED_TWICE).contains(&changed.len());
        let lines = |sheet: &Sheet, run: &str, is_faint: bool| {
            let mut all = sheet.times_by_size();
            all.retain(|series| changed.is_empty() || changed.contains(&series.style));
            for series in &mut all {
                series.style.is_faint = is_faint;
                if are_few {
                    series.name = format!("{} in {run}", series.name);
                }
                for point in &mut series.points {
                    point.tooltip = format!("{run}: {}", point.tooltip);
                }
            }
            all
        };
        let all: Vec<Series> =
            lines(baseline, before, true).into_iter().chain(lines(self, now, false)).collect();
        let title = if are_few { "Both runs".to_owned() } else { format!("{now}, with {before} hollow") };
        against_size(&title, 100.0, false, &all)
    }
}
