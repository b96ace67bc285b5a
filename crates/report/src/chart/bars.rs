//! Horizontal bars, each with its name and its value beside it.

use super::drawing::{Anchor, Drawing, Part, Rule, Tone};
use super::text::{fitted, widest};
use super::{Chart, MARGIN, Plot};
use crate::style::Style;

const TOP: f64 = 72.0;
const PITCH: f64 = 30.0;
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
}

/// `None` if there are no bars.
pub(crate) fn bars(title: &str, subtitle: &str, all: impl Iterator<Item = Bar>) -> Option<Chart> {
    let bars = Bars { subtitle: subtitle.to_owned(), all: all.collect() };
    (!bars.all.is_empty()).then(|| Chart { title: title.to_owned(), plot: Plot::Bars(bars) })
}

impl Bars {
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
    }
}
