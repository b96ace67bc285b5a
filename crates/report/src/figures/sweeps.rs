//! The charts of a sweep: how the answers and their cost go with a parameter.

use std::collections::BTreeSet;

use queens_harness::bench::{Effort, Level, Sweep};

use super::{Figures, MOST_OF_A_KIND, numbered};
use crate::Sheet;
use crate::chart::{Axis, Chart, Point, Series, lines};
use crate::style::Style;
use crate::units::{amount, percent, rounded, time};

/// Every chart of a sweep has the same horizontal axis, so that they line up.
fn chart(name: &str, sweep: &Sweep, vertical: Axis, all: Vec<Series>) -> Option<Chart> {
    let mut parameter = Axis::linear(&counted(sweep), sweep.levels.iter().map(|level| level.value));
    parameter.mark = sweep.crossing().map(|[before, after]| {
        let share = (0.5 - before.share()) / (after.share() - before.share());
        let value = before.value + share * (after.value - before.value);
        (value, format!("half solvable near {}", rounded(value)))
    });
    lines(&format!("{name}: {}", sweep.title()), parameter, vertical, all)
}

/// What the parameter counts, if it is one that `generate` gives.
fn counted(sweep: &Sweep) -> String {
    let has_family = sweep.shared.contains_key("family");
    match sweep.parameter.as_str() {
        "n" => "board size n",
        "queens" if has_family => "number of fixed queens",
        "squares" if has_family => "number of blocked squares",
        "diagonals" if has_family => "number of excluded diagonals",
        "keep" if has_family => "open squares kept in each line",
        other => other,
    }
    .to_owned()
}

fn solvable(sweep: &Sweep) -> Option<Chart> {
    let point = |level: &Level| {
        let Level { value, solvable, instances, .. } = level;
        let tooltip =
            format!("{}: {solvable} of {instances}, {}", sweep.place(level), percent(level.share()));
        Point { x: *value, y: level.share(), error: Some(level.interval()), tooltip }
    };
    let is_decided = sweep.levels.iter().all(|level| level.undecided == 0);
    let name = if is_decided { "instances with a solution" } else { "instances known to have a solution" };
    let points = sweep.levels.iter().map(point).collect();
    let all = vec![Series {
        name: name.to_owned(),
        style: Style { hue: 4, ..Style::default() },
        points,
        joined: true,
    }];
    chart("Solvable", sweep, Axis::share("share of instances with a solution"), all)
}

impl Sheet<'_> {
    pub(super) fn draw_sweeps(&self, figures: &mut Figures) {
        const GAPS: &str = "A point is left out unless most of its runs answered.";
        let sweeps = self.summary.sweeps.iter().filter(|sweep| sweep.levels.len() > 1);
        for (index, sweep) in sweeps.take(MOST_OF_A_KIND).enumerate() {
            let caption = "The bars are 95% intervals. An instance that no strategy answered is not counted as solvable.";
            figures.add(&numbered("solvable", index), solvable(sweep), caption);
            let caption = format!("Each strategy in its own unit. {GAPS}");
            figures.add(&numbered("sweep-work", index), self.sweep_work(sweep), &caption);
            figures.add(&numbered("sweep-time", index), self.sweep_time(sweep), GAPS);
        }
    }

    fn sweep_work(&self, sweep: &Sweep) -> Option<Chart> {
        // A log scale has no place for no work at all.
        let work = |effort: &Effort| effort.median_work.filter(|&work| work > 0.0);
        let all = self.for_each_ranked(|contender| {
            let mut series = self.efforts(sweep, contender, work, amount)?;
            let unit = self.results.contenders[contender].work_unit.as_deref().unwrap_or("work");
            series.name += &format!(": {unit}");
            Some(series)
        });
        let units =
            BTreeSet::from_iter(self.for_each_ranked(|it| self.results.contenders[it].work_unit.as_deref()));
        let unit = units.first().filter(|_| units.len() == 1).unwrap_or(&"work");
        chart("Work", sweep, Axis::logarithmic(&format!("median {unit} per instance")), all)
    }

    fn sweep_time(&self, sweep: &Sweep) -> Option<Chart> {
        let all =
            self.for_each_ranked(|contender| self.efforts(sweep, contender, |it| it.median_seconds, time));
        chart("Time", sweep, Axis::seconds("median time per instance"), all)
    }

    /// A point for each level at which `contender` has a `figure`.
    fn efforts(
        &self,
        sweep: &Sweep,
        contender: usize,
        figure: fn(&Effort) -> Option<f64>,
        show: fn(f64) -> String,
    ) -> Option<Series> {
        let name = self.results.label(contender);
        let point = |level: &Level| {
            let y = figure(level.effort(contender)?)?;
            Some(Point::new(level.value, y, format!("{name}, {}: {}", sweep.place(level), show(y))))
        };
        self.series(contender, sweep.levels.iter().filter_map(point))
    }
}
