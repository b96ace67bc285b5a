//! Series of points joined by lines, with error bars.

use super::drawing::{Anchor, Drawing, Part, Rule, Tone};
use super::key::{Key, needs_end_labels};
use super::text::{fitted, widest, width};
use super::{Axis, Chart, MARGIN, Plot, Scale};
use crate::style::Style;

const TOP: f64 = 58.0;
/// The room above the plot for the words of a mark.
const MARK_ROOM: f64 = 16.0;
/// From this many series, a reader can pick one out.
const MANY: usize = 3;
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

pub(super) struct Lines {
    horizontal: Axis,
    vertical: Axis,
    all: Vec<Series>,
}

/// `None` if there are no series. Each must have a point.
pub(crate) fn lines(title: &str, horizontal: Axis, vertical: Axis, all: Vec<Series>) -> Option<Chart> {
    all.first()?;
    Some(Chart { title: title.to_owned(), plot: Plot::Lines(Box::new(Lines { horizontal, vertical, all })) })
}

/// The area within the axes.
struct Frame {
    scales: [Scale; 2],
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Frame {
    fn x(&self, value: f64) -> f64 {
        self.scales[0].place(value, self.left, self.right)
    }

    fn y(&self, value: f64) -> f64 {
        self.scales[1].place(value, self.bottom, self.top)
    }
}

impl Lines {
    pub(super) fn is_crowded(&self) -> bool {
        needs_end_labels(&self.all)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.all.iter().flat_map(|series| &series.points)
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let key = Key::new(&self.all, drawing);
        let frame = self.frame(drawing, &key);
        self.draw_bands(drawing, &frame);
        self.draw_axes(drawing, &frame);
        drawing.height = frame.bottom + 52.0;
        drawing.can_pick = self.all.len() >= MANY;
        let end = |series: &Series| {
            series
                .points
                .last()
                .map_or((frame.right, frame.bottom), |last| (frame.x(last.x), frame.y(last.y)))
        };
        let ends: Vec<(f64, f64)> = self.all.iter().map(end).collect();
        let spots = key.spots(drawing, frame.right, (frame.top, frame.bottom), &ends);
        for (index, (series, spot)) in self.all.iter().zip(spots).enumerate() {
            drawing.begin(Some(&series.name));
            draw_series(drawing, &frame, series);
            spot.iter().for_each(|spot| key.draw(drawing, index, series, spot));
        }
    }

    fn frame(&self, drawing: &Drawing, key: &Key) -> Frame {
        let ends = |point: &Point| <[f64; 2]>::from(point.error.unwrap_or((point.y, point.y)));
        let across =
            self.horizontal.scale.clone().unwrap_or_else(|| Scale::logarithmic(self.points().map(|it| it.x)));
        let up =
            self.vertical.scale.clone().unwrap_or_else(|| Scale::logarithmic(self.points().flat_map(ends)));
        let labels: Vec<String> = up.ticks.iter().copied().map(self.vertical.show).collect();
        let top = TOP + self.horizontal.mark.as_ref().map_or(0.0, |_| MARK_ROOM);
        let (beside, height) = key.room_beside();
        Frame {
            scales: [across, up],
            left: MARGIN + widest(labels.iter()) + 8.0,
            right: drawing.width - beside,
            top,
            // A wider chart is a little taller too.
            bottom: top + height.max(144.0 + drawing.width / 5.0),
        }
    }

    fn draw_bands(&self, drawing: &mut Drawing, frame: &Frame) {
        let &Frame { left, right, top, bottom, .. } = frame;
        let mut band = |start: f64, upper: f64, words: &str| {
            drawing.rule(Rule::Band, format!("M{start:.1} {upper:.1}H{right:.1}V{bottom:.1}H{start:.1}z"));
            if bottom - upper > 16.0 && right - start > width(words) {
                drawing.label(Tone::Note, Anchor::End, right - 4.0, bottom - 5.0, words);
            }
        };
        if let Some((limit, words)) = self.vertical.doubtful.filter(|&(limit, _)| frame.y(limit) < bottom) {
            band(left, frame.y(limit).max(top), words);
        }
        let is_passed = |&(limit, _): &(f64, &str)| self.points().any(|point| point.x > limit);
        if let Some((limit, words)) = self.horizontal.doubtful.filter(is_passed) {
            band(frame.x(limit).max(left), top, words);
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing, frame: &Frame) {
        let &Frame { left, right, top, bottom, .. } = frame;
        drawing.label(
            Tone::Quiet,
            Anchor::Start,
            MARGIN,
            43.0,
            &fitted(&self.vertical.title, drawing.room()),
        );
        for &tick in &frame.scales[1].ticks {
            drawing.rule(Rule::Grid, format!("M{left:.1} {:.1}H{right:.1}", frame.y(tick)));
            drawing.label(
                Tone::Quiet,
                Anchor::End,
                left - 8.0,
                frame.y(tick) + 4.0,
                &(self.vertical.show)(tick),
            );
        }
        drawing.rule(Rule::Axis, format!("M{left:.1} {bottom:.1}H{right:.1}"));
        let mut taken = f64::NEG_INFINITY;
        for &tick in &frame.scales[0].ticks {
            let (x, text) = (frame.x(tick), &(self.horizontal.show)(tick));
            drawing.rule(Rule::Axis, format!("M{x:.1} {bottom:.1}v5"));
            let half = width(text) / 2.0;
            if x - half > taken {
                drawing.label(
                    Tone::Quiet,
                    Anchor::Middle,
                    x.min(drawing.width - half - 3.0),
                    bottom + 20.0,
                    text,
                );
                taken = x + half;
            }
        }
        let title = fitted(&self.horizontal.title, right - left);
        drawing.label(Tone::Quiet, Anchor::Middle, (left + right) / 2.0, bottom + 38.0, &title);
        if let Some((value, words)) = &self.horizontal.mark {
            let (x, half) = (frame.x(*value), width(words) / 2.0);
            drawing.rule(Rule::Mark, format!("M{x:.1} {:.1}V{bottom:.1}", top - 4.0));
            drawing.label(
                Tone::Name,
                Anchor::Middle,
                x.max(left + half).min(drawing.width - half),
                top - 9.0,
                words,
            );
        }
    }
}

fn draw_series(drawing: &mut Drawing, frame: &Frame, Series { style, points, joined, .. }: &Series) {
    if *joined {
        let corner = |point: &Point| format!("{:.1} {:.1}", frame.x(point.x), frame.y(point.y));
        let corners: Vec<String> = points.iter().map(corner).collect();
        drawing.part(Part::Line, *style, format!("M{}", corners.join("L")), None);
    }
    let stride = if *joined { points.len().div_ceil(MOST_MARKERS) } else { 1 };
    for point in points.iter().rev().step_by(stride) {
        let x = frame.x(point.x);
        if let Some((low, high)) = point.error.filter(|_| !style.is_faint) {
            let bar = format!("M{x:.1} {:.1}m-6 0h12m-6 0V{:.1}m-6 0h12", frame.y(low), frame.y(high));
            drawing.part(Part::Error, *style, bar, None);
        }
        drawing.marker(*style, x, frame.y(point.y), Some(&point.tooltip));
    }
}
