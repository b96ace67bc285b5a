//! The charts of a run against its baseline.

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{CellSummary, Change, Status};

use queens_sys::text::counted;

use super::{Figure, against_size};
use crate::Sheet;
use crate::chart::{Chart, Series, factor_bars};
use crate::style::Style;
use crate::units::{factor, in_words, set_name};

/// Up to this many strategies are named in the legend for each run.
const MOST_NAMED_TWICE: usize = 3;

impl Sheet<'_> {
    /// `names` are those of this run and of the `baseline`.
    pub(crate) fn figures_against(&self, baseline: &Sheet, names: [&str; 2]) -> Vec<Figure> {
        let [now, before] = names;
        let changed: Vec<Style> =
            self.changed_contenders().iter().map(|it| self.styles[it[0].0.cell.contender]).collect();
        let only = if changed.is_empty() { "" } else { " Only the strategies that changed are drawn." };
        let both = format!(
            "The full markers are {now}, and the hollow ones are the baseline, {before}.{only}{}",
            self.on_untimed()
        );
        let change = "Each strategy on the largest problem that changed, or else that both runs timed. For a set, the \
                      median over its instances. The whiskers are 95% intervals, and to the right is slower.";
        let mut figures = self.no_figures();
        if baseline.results.machine != self.results.machine {
            figures.conditions += &format!(" Machine of {before}: {}.", baseline.results.machine);
        }
        figures.add("change", self.change(before), change);
        figures.add("both", self.both(baseline, names, &changed), &both);
        figures.all
    }

    fn change(&self, before: &str) -> Option<Chart> {
        let has_sets = self.set_changes.iter().any(|it| it.set != self.set_changes[0].set);
        let on_sets = self.set_changes.iter().filter_map(|change| {
            let set = change.set.filter(|_| has_sets).map(set_name);
            let over = set.map_or_else(|| counted(change.compared, "instance"), str::to_owned);
            Some(self.ratio_bar(
                change.contender,
                change.ratio?,
                format!("{}, {over}", factor(change.ratio?.value)),
            ))
        });
        let mut rest = self.ranked_changes();
        rest.retain(|(row, _)| !self.is_summed_up(row));
        rest.sort_by_key(|(row, _)| (row.cell.contender, std::cmp::Reverse(row.board.size)));
        let mut shown: Vec<(&CellSummary, Ratio)> = Vec::new();
        for (row, Change { ratio, .. }) in self.changed_contenders().concat().into_iter().chain(rest) {
            if shown.iter().all(|(other, _)| other.cell.contender != row.cell.contender) {
                shown.extend(ratio.map(|ratio| (row, ratio)));
            }
        }
        let on_problems = shown.into_iter().map(|(row, ratio)| {
            self.ratio_bar(
                row.cell.contender,
                ratio,
                format!("{}, n = {}", factor(ratio.value), row.board.size),
            )
        });
        let untimed = self.untimed().map(|(row, before)| {
            // A timeout says how long it takes at the least.
            let least = if row.cell.status == Status::Timeout {
                self.results.settings.timeout_seconds / before
            } else {
                1.0
            };
            self.bar(row.cell.contender, least.max(1.0).ln(), format!("now {}", in_words(row.cell.status)))
        });
        factor_bars(
            &format!("Time against {before}"),
            "times as long",
            untimed.chain(on_sets).chain(on_problems),
        )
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
        against_size(&title, 100.0, false, all)
    }
}
