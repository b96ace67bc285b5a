//! Series of times joined by lines, with error bars and a legend.

use super::{Chart, MARGIN, Scale, WIDTH, widest};
use crate::units::{compact, round_time, shortened};

const TOP: f64 = 58.0;
const BOTTOM: f64 = 290.0;
const RIGHT: f64 = WIDTH - 22.0;
/// A longer line has a marker on only some of its points.
const MOST_MARKERS: usize = 20;

pub(crate) struct Point {
    pub(crate) x: f64,
    /// In seconds.
    pub(crate) y: f64,
    pub(crate) error: Option<(f64, f64)>,
    pub(crate) tooltip: String,
}

pub(crate) struct Series {
    pub(crate) name: String,
    /// Picks its colour and marker, which stay the same from chart to chart.
    pub(crate) style: usize,
    pub(crate) points: Vec<Point>,
    /// Whether a line runs through the points.
    pub(crate) joined: bool,
}

/// Time on a log scale, against the quantity `x_title` on `x_scale`. There must be at least one point.
pub(crate) fn lines(title: &str, x_title: &str, x_scale: &Scale, all: &[Series]) -> Chart {
    let mut chart = Chart::new(title);
    let points = all.iter().flat_map(|series| &series.points);
    let ranges = points.map(|point| point.error.unwrap_or((point.y, point.y)));
    let y_scale = Scale::logarithmic(ranges.flat_map(<[f64; 2]>::from));
    let ticks: Vec<String> = y_scale.ticks.iter().copied().map(round_time).collect();
    let left = MARGIN + widest(ticks.iter()) + 8.0;
    let x = |value: f64| x_scale.place(value, left, RIGHT);
    let y = |value: f64| y_scale.place(value, BOTTOM, TOP);

    chart.label("quiet", MARGIN, 43.0, "time, log scale");
    for (&tick, text) in y_scale.ticks.iter().zip(&ticks) {
        chart.rule("grid", format!("M{left:.1} {:.1}H{RIGHT}", y(tick)));
        chart.label("quiet end", left - 8.0, y(tick) + 4.0, text);
    }
    chart.rule("axis", format!("M{left:.1} {BOTTOM}H{RIGHT}"));
    for &tick in &x_scale.ticks {
        chart.rule("axis", format!("M{:.1} {BOTTOM}v5", x(tick)));
        chart.label("quiet middle", x(tick), BOTTOM + 20.0, &compact(tick));
    }
    chart.label("quiet middle", (left + RIGHT) / 2.0, BOTTOM + 38.0, x_title);

    for Series { style, points, joined, .. } in all {
        if *joined {
            let corner = |point: &Point| format!("{:.1} {:.1}", x(point.x), y(point.y));
            let corners: Vec<String> = points.iter().map(corner).collect();
            chart.shape("line", *style, format!("M{}", corners.join("L")), None);
        }
        let stride = if *joined { points.len().div_ceil(MOST_MARKERS) } else { 1 };
        for point in points.iter().rev().step_by(stride) {
            if let Some((low, high)) = point.error {
                let (x, low, high) = (x(point.x), y(low), y(high));
                chart.shape(
                    "error",
                    *style,
                    format!("M{x:.1} {low:.1}m-6 0h12m-6 0V{high:.1}m-6 0h12"),
                    None,
                );
            }
            chart.marker(*style, x(point.x), y(point.y), Some(&point.tooltip));
        }
    }
    legend(&mut chart, all);
    chart
}

fn legend(chart: &mut Chart, all: &[Series]) {
    let names: Vec<String> = all.iter().map(|series| shortened(&series.name, 48)).collect();
    let width = widest(names.iter()) + 42.0;
    let columns = (((WIDTH - 2.0 * MARGIN) / width) as usize).max(1);
    for (index, (series, name)) in all.iter().zip(&names).enumerate() {
        let x = MARGIN + (index % columns) as f64 * width;
        let y = BOTTOM + 60.0 + (index / columns) as f64 * 20.0;
        chart.shape("line", series.style, format!("M{x:.1} {y}h24"), None);
        chart.marker(series.style, x + 12.0, y, None);
        chart.label("name", x + 30.0, y + 4.0, name);
        chart.height = y + 20.0;
    }
}
