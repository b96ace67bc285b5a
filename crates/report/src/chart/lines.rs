//! Series of points joined by lines, with error bars.

use super::{Axis, Chart, MARGIN, Scale, WIDTH, fitted, key, widest, width};
use crate::style::Style;

const TOP: f64 = 58.0;
const BOTTOM: f64 = 290.0;
const RIGHT: f64 = WIDTH - 22.0;
/// A longer line has a marker on only some of its points.
const MOST_MARKERS: usize = 20;

pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) error: Option<(f64, f64)>,
    pub(crate) tooltip: String,
}

impl Point {
    pub(crate) fn new(x: f64, y: f64, tooltip: String) -> Self {
        Self { x, y, error: None, tooltip }
    }
}

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) style: Style,
    pub(crate) points: Vec<Point>,
    /// Whether a line runs through the points.
    pub(crate) joined: bool,
}

/// `None` if there are no series. Each must have a point.
pub(crate) fn lines(title: &str, horizontal: Axis, vertical: Axis, all: &[Series]) -> Option<Chart> {
    all.first()?;
    let points = || all.iter().flat_map(|series| &series.points);
    let ends = |point: &Point| <[f64; 2]>::from(point.error.unwrap_or((point.y, point.y)));
    let x_scale = horizontal.scale.unwrap_or_else(|| Scale::logarithmic(points().map(|point| point.x)));
    let y_scale = vertical.scale.unwrap_or_else(|| Scale::logarithmic(points().flat_map(ends)));
    let mut chart = Chart::new(title);
    let y_labels: Vec<String> = y_scale.ticks.iter().copied().map(vertical.show).collect();
    let left = MARGIN + widest(y_labels.iter()) + 8.0;
    let labels = key::end_labels(all);
    let right = labels.as_deref().map_or(RIGHT, |labels| WIDTH - key::room(labels));
    let bottom = BOTTOM.max(TOP + labels.as_ref().map_or(0, Vec::len) as f64 * key::PITCH);
    let x = |value: f64| x_scale.place(value, left, right);
    let y = |value: f64| y_scale.place(value, bottom, TOP);

    chart.label("quiet", MARGIN, 43.0, &fitted(&vertical.title, WIDTH - 2.0 * MARGIN));
    if let Some(limit) = vertical.doubtful_below.map(y).filter(|&limit| limit < bottom) {
        chart.rule("band", format!("M{left:.1} {:.1}H{right:.1}V{bottom}H{left:.1}z", limit.max(TOP)));
    }
    if let Some(limit) = horizontal.doubtful_above.filter(|&limit| points().any(|point| point.x > limit)) {
        chart.rule("band", format!("M{:.1} {TOP}H{right:.1}V{bottom}H{0:.1}z", x(limit).max(left)));
    }
    for (&tick, text) in y_scale.ticks.iter().zip(&y_labels) {
        chart.rule("grid", format!("M{left:.1} {:.1}H{right:.1}", y(tick)));
        chart.label("quiet end", left - 8.0, y(tick) + 4.0, text);
    }
    chart.rule("axis", format!("M{left:.1} {bottom}H{right:.1}"));
    let mut taken = f64::NEG_INFINITY;
    for &tick in &x_scale.ticks {
        chart.rule("axis", format!("M{:.1} {bottom}v5", x(tick)));
        let text = &(horizontal.show)(tick);
        let half = width(text) / 2.0;
        if x(tick) - half > taken {
            chart.label("quiet middle", x(tick).min(WIDTH - half - 3.0), bottom + 20.0, text);
            taken = x(tick) + half;
        }
    }
    let middle = (left + right) / 2.0;
    chart.label("quiet middle", middle, bottom + 38.0, &fitted(&horizontal.title, right - left));

    for Series { style, points, joined, .. } in all {
        if *joined {
            let corner = |point: &Point| format!("{:.1} {:.1}", x(point.x), y(point.y));
            let corners: Vec<String> = points.iter().map(corner).collect();
            chart.shape("line", *style, format!("M{}", corners.join("L")), None);
        }
        let stride = if *joined { points.len().div_ceil(MOST_MARKERS) } else { 1 };
        for point in points.iter().rev().step_by(stride) {
            if let Some((low, high)) = point.error.filter(|_| !style.is_faint) {
                let bar = format!("M{:.1} {:.1}m-6 0h12m-6 0V{:.1}m-6 0h12", x(point.x), y(low), y(high));
                chart.shape("error", *style, bar, None);
            }
            chart.marker(*style, x(point.x), y(point.y), Some(&point.tooltip));
        }
    }
    chart.height = bottom + 52.0;
    let end =
        |series: &Series| series.points.last().map_or((right, bottom), |point| (x(point.x), y(point.y)));
    match labels {
        Some(labels) => key::label_ends(&mut chart, &labels, right, (TOP, bottom), end),
        None => key::legend(&mut chart, all, bottom + 60.0),
    }
    Some(chart)
}
