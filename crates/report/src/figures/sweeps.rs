//! The charts of a sweep: how the answers and their cost go with a parameter.

use queens_harness::bench::{Effort, Level, Sweep};

use crate::Sheet;
use crate::chart::{Axis, Chart, Point, Series, lines, upward};
use crate::style::Style;
use crate::units::{amount, percent, time};

/// The same on each chart of a sweep, so that they line up.
fn parameter(sweep: &Sweep) -> Axis {
    Axis::linear(&sweep.parameter, sweep.levels.iter().map(|level| level.value))
}

pub(super) fn solvable(sweep: &Sweep) -> Option<Chart> {
    let point = |level: &Level| {
        let Level { value, solvable, instances, .. } = level;
        let tooltip =
            format!("{} = {value}: {solvable} of {instances}, {}", sweep.parameter, percent(level.share()));
        Point { x: *value, y: level.share(), error: Some(level.interval()), tooltip }
    };
    let is_decided = sweep.levels.iter().all(|level| level.undecided == 0);
    let name = if is_decided { "instances with a solution" } else { "instances known to have a solution" };
    let points = sweep.levels.iter().map(point).collect();
    let all =
        [Series { name: name.to_owned(), style: Style { hue: 4, ..Style::default() }, points, joined: true }];
    Some(lines(
        &format!("Solvable: {}", sweep.title()),
        &parameter(sweep),
        &Axis::share("share solvable"),
        &all,
    ))
}

impl Sheet<'_> {
    pub(super) fn sweep_work(&self, sweep: &Sweep) -> Option<Chart> {
        // A log scale has no place for no work at all.
        let work = |effort: &Effort| effort.median_work.filter(|&work| work > 0.0);
        let all = self.efforts(sweep, work, amount, true)?;
        let work = Axis::logarithmic("median work", upward(&all));
        Some(lines(&format!("Work: {}", sweep.title()), &parameter(sweep), &work, &all))
    }

    pub(super) fn sweep_time(&self, sweep: &Sweep) -> Option<Chart> {
        let all = self.efforts(sweep, |effort| effort.median_seconds, time, false)?;
        let time = Axis::seconds("median time", upward(&all));
        Some(lines(&format!("Time: {}", sweep.title()), &parameter(sweep), &time, &all))
    }

    /// A series for each contender that has a `figure`, if any has.
    fn efforts(
        &self,
        sweep: &Sweep,
        figure: fn(&Effort) -> Option<f64>,
        show: fn(f64) -> String,
        names_unit: bool,
    ) -> Option<Vec<Series>> {
        let series = |contender: usize| {
            let name = self.summary.results.label(contender);
            let point = |level: &Level| {
                let y = figure(level.efforts.iter().find(|effort| effort.contender == contender)?)?;
                let tooltip = format!("{name}, {} = {}: {}", sweep.parameter, level.value, show(y));
                Some(Point { x: level.value, y, error: None, tooltip })
            };
            let points: Vec<Point> = sweep.levels.iter().filter_map(point).collect();
            let unit = self.summary.results.contenders[contender].work_unit.as_deref().unwrap_or("work");
            let name = if names_unit { format!("{name}: {unit}") } else { name };
            (!points.is_empty()).then_some(Series {
                name,
                style: self.styles[contender],
                points,
                joined: true,
            })
        };
        let all: Vec<Series> = (0..self.summary.results.contenders.len()).filter_map(series).collect();
        (!all.is_empty()).then_some(all)
    }
}
