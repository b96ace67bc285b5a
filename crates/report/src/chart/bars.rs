//! Horizontal bars, each with its name and its value beside it.

use super::drawing::{Anchor, Drawing, Part, Rule, Tone};
use super::text::{fitted, widest};
use super::{Chart, MARGIN, Plot};
use crate::style::Style;
use crate::units::compact;

const TOP: f64 = 72.0;
const PITCH: f64 = 30.0;
const TICK_ROOM: f64 = 56.0;
/// The shares of a chart's width that a name and a value may take.
const NAME_SHARE: f64 = 0.4;
const VALUE_SHARE: f64 = 0.35;
/// Names and values that are wider than this together leave a narrow chart too little for its bars.
const CROWDED: f64 = 270.0;
/// The bars span at least this. On a log scale it is a factor of 1.5, so that a change of 1% does not fill the chart.
const LEAST_SPAN: f64 = 0.4;

/// Lengths are in any unit, from zero either way.
pub(crate) struct Bar {
    pub(crate) name: String,
    pub(crate) style: Style,
    pub(crate) length: f64,
    pub(crate) error: Option<(f64, f64)>,
    pub(crate) value: String,
}

pub(super) struct Bars {
    subtitle: String,
    all: Vec<Bar>,
    /// Whether the lengths are logarithms of factors, which then have an axis.
    are_factors: bool,
}

/// `None` if there are no bars.
pub(crate) fn bars(title: &str, subtitle: &str, all: impl Iterator<Item = Bar>) -> Option<Chart> {
    Bars { subtitle: subtitle.to_owned(), all: all.collect(), are_factors: false }.titled(title)
}

/// The same for lengths that are the logarithms of factors.
pub(crate) fn factor_bars(title: &str, subtitle: &str, all: impl Iterator<Item = Bar>) -> Option<Chart> {
    Bars { subtitle: format!("{subtitle}, log scale"), all: all.collect(), are_factors: true }.titled(title)
}

/// Numbers an axis of factors with those that fall between `left` and `right` and have room, the roundest first.
fn draw_factors(drawing: &mut Drawing, x: impl Fn(f64) -> f64, left: f64, right: f64) {
    let powers = (1..=9).flat_map(|power| [power, -power]).map(|power| 10_f64.powi(power));
    let mut taken: Vec<f64> = Vec::new();
    for factor in [1.0].into_iter().chain(powers).chain([2.0, 0.5, 5.0, 0.2, 1.5, 0.8, 1.25, 1.1, 0.9]) {
        let at = x(factor.ln());
        if (left..=right).contains(&at) && taken.iter().all(|other| (other - at).abs() > TICK_ROOM) {
            taken.push(at);
            drawing.rule(Rule::Axis, format!("M{at:.1} {}v5", drawing.height - 12.0));
            drawing.label(
                Tone::Quiet,
                Anchor::Middle,
                at,
                drawing.height + 8.0,
                &format!("{}×", compact(factor)),
            );
        }
    }
    drawing.rule(Rule::Axis, format!("M{left:.1} {}H{right:.1}", drawing.height - 12.0));
    drawing.height += 20.0;
}

impl Bars {
    fn titled(self, title: &str) -> Option<Chart> {
        (!self.all.is_empty()).then(|| Chart { title: title.to_owned(), plot: Plot::Bars(self) })
    }

    pub(super) fn is_crowded(&self) -> bool {
        widest(self.all.iter().map(|bar| &bar.name)) + widest(self.all.iter().map(|bar| &bar.value)) > CROWDED
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let all = &self.all;
        drawing.label(Tone::Quiet, Anchor::Start, MARGIN, 43.0, &fitted(&self.subtitle, drawing.room()));
        let names = Vec::from_iter(all.iter().map(|bar| fitted(&bar.name, NAME_SHARE * drawing.width)));
        let values = Vec::from_iter(all.iter().map(|bar| fitted(&bar.value, VALUE_SHARE * drawing.width)));
        let left = MARGIN + widest(names.iter()) + 10.0;
        let right = drawing.width - MARGIN - widest(values.iter()) - 10.0;
        let reach = |bar: &Bar| bar.error.map_or(bar.length, |(_, high)| high).max(0.0);
        let least = all.iter().map(|bar| bar.error.map_or(bar.length, |(low, _)| low)).fold(0.0, f64::min);
        let longest = all.iter().map(reach).fold(least + LEAST_SPAN, f64::max);
        let x = |length: f64| left + (right - left - 2.0) * ((length - least) / (longest - least));
        let zero = x(0.0);

        for (index, bar) in all.iter().enumerate() {
            let y = TOP + index as f64 * PITCH;
            let outline = format!(
                "M{zero:.1} {}H{:.1}v18H{zero:.1}z",
                y - 9.0,
                x(bar.length) + 2_f64.copysign(bar.length)
            );
            drawing.part(Part::Bar, bar.style, outline, Some(&format!("{}: {}", bar.name, bar.value)));
            if let Some((low, high)) = bar.error {
                drawing.rule(Rule::Whisker, format!("M{:.1} {y}m0-4v8m0-4H{:.1}m0-4v8", x(low), x(high)));
            }
            drawing.label(Tone::Name, Anchor::End, left - 8.0, y + 4.0, &names[index]);
            drawing.label(Tone::Name, Anchor::Start, x(reach(bar)) + 9.0, y + 4.0, &values[index]);
            drawing.height = y + 26.0;
        }
        drawing.rule(Rule::Axis, format!("M{zero:.1} {}V{}", TOP - 14.0, drawing.height - 12.0));
        if self.are_factors {
            draw_factors(drawing, x, left, right);
        }
    }
}
