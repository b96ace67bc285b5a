//! Speed-up and efficiency against threads, each beside its ideal.

use std::collections::BTreeSet;

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Curve, Scaling};
use queens_sys::text::counted;

use super::Figures;
use crate::Sheet;
use crate::chart::{Axis, Chart, Point, Series, lines};
use crate::style::Style;
use crate::units::{factor, percent};

/// What one of the two charts shows.
struct Measure {
    title: &'static str,
    axis: &'static str,
    /// What a speed-up is divided by.
    divisor: fn(&Scaling) -> f64,
    show: fn(f64) -> String,
}

const SPEEDUP: Measure = Measure { title: "Speed-up", axis: "times as fast", divisor: |_| 1.0, show: factor };
const EFFICIENCY: Measure = Measure {
    title: "Efficiency",
    axis: "share of the ideal speed-up",
    divisor: Scaling::ideal,
    show: percent,
};

impl Sheet<'_> {
    pub(super) fn draw_threads(&self, figures: &mut Figures) {
        let curves = self.summary.curves();
        let cores = self.results.machine.cores;
        let mut caption =
            "Each solver against itself on its fewest threads, with bars for 95% intervals.".to_owned();
        if curves.iter().flat_map(Curve::points).any(|(_, scaling)| scaling.threads > cores) {
            let cores = counted(cores, "core");
            caption += &format!(" In the shaded band there are more threads than the machine's {cores}.");
        }
        figures.add("threads", self.against_threads(&curves, &SPEEDUP), &caption);
        figures.add("efficiency", self.against_threads(&curves, &EFFICIENCY), &caption);
    }

    fn against_threads(&self, curves: &[Curve], measure: &Measure) -> Option<Chart> {
        let scalings = || curves.iter().flat_map(Curve::points).map(|(_, scaling)| scaling);
        let most = scalings().map(|scaling| scaling.threads).max()?;
        let bases: BTreeSet<usize> = scalings().map(|scaling| scaling.fewest).collect();
        let mut all: Vec<Series> = bases.into_iter().map(|fewest| ideal(fewest, most, measure)).collect();
        all.extend(curves.iter().map(|curve| self.series_of_curve(curve, measure)));

        let points = || all.iter().flat_map(|series| &series.points);
        let mut across = Axis::linear("threads", points().map(|point| point.x));
        across.doubtful = Some((self.results.machine.cores as f64, "more threads than cores"));
        let heights = points().map(|point| point.error.map_or(point.y, |(_, high)| high));
        let mut up = Axis::linear(measure.axis, heights.chain([0.0]));
        up.show = measure.show;
        lines(&format!("{} against threads", measure.title), across, up, all)
    }

    fn series_of_curve(&self, curve: &Curve, measure: &Measure) -> Series {
        let first = curve.rows[0];
        let name =
            format!("{}, {}", self.results.label_without_threads(first.cell.contender), first.board.title());
        let style = Style { dashes: 0, ..self.styles[first.cell.contender] };
        let points = curve.points().map(|(row, scaling)| point(&row.label, scaling, measure)).collect();
        Series { name, style, points, joined: true }
    }
}

fn ideal(fewest: usize, most: usize, measure: &Measure) -> Series {
    let name = if fewest == 1 { "ideal".to_owned() } else { format!("ideal, from {fewest} threads") };
    let points = [fewest, most].map(|threads| {
        let speedup = Ratio { value: threads as f64 / fewest as f64, interval: None };
        point(&name, Scaling { speedup, fewest, threads }, measure)
    });
    Series { name, style: Style::GUIDE, points: points.into(), joined: true }
}

fn point(label: &str, scaling: Scaling, measure: &Measure) -> Point {
    let divisor = (measure.divisor)(&scaling);
    let y = scaling.speedup.value / divisor;
    let error = scaling.speedup.interval.map(|(low, high)| (low / divisor, high / divisor));
    Point { x: scaling.threads as f64, y, error, tooltip: format!("{label}: {}", (measure.show)(y)) }
}
