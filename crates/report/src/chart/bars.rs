//! Horizontal bars, each with its name and its value beside it.

use super::{Chart, MARGIN, WIDTH, fitted, widest};
use crate::style::Style;

const TOP: f64 = 72.0;
const PITCH: f64 = 30.0;

/// Lengths are in any unit, from zero either way.
pub(crate) struct Bar<'a> {
    pub(crate) name: &'a str,
    pub(crate) style: Style,
    pub(crate) length: f64,
    pub(crate) error: Option<(f64, f64)>,
    pub(crate) value: String,
}

/// `None` if there are no bars.
pub(crate) fn bars<'a>(title: &str, subtitle: &str, all: impl Iterator<Item = Bar<'a>>) -> Option<Chart> {
    let all: Vec<Bar> = all.collect();
    let mut chart = Chart::new(title);
    chart.label("quiet", MARGIN, 43.0, &fitted(subtitle, WIDTH - 2.0 * MARGIN));
    let names: Vec<String> = all.iter().map(|bar| fitted(bar.name, 180.0)).collect();
    let left = MARGIN + widest(names.iter()) + 10.0;
    let right = WIDTH - MARGIN - widest(all.iter().map(|bar| &bar.value)) - 10.0;
    let reach = |bar: &Bar| bar.error.map_or(bar.length, |(_, high)| high).max(0.0);
    let least = all.iter().map(|bar| bar.error.map_or(bar.length, |(low, _)| low)).fold(0.0, f64::min);
    let longest = all.iter().map(reach).fold(f64::MIN_POSITIVE, f64::max);
    let x = |length: f64| left + (right - left - 2.0) * ((length - least) / (longest - least));
    let zero = x(0.0);

    for (index, (bar, name)) in all.iter().zip(&names).enumerate() {
        let y = TOP + index as f64 * PITCH;
        let outline =
            format!("M{zero:.1} {}H{:.1}v18H{zero:.1}z", y - 9.0, x(bar.length) + 2_f64.copysign(bar.length));
        let tooltip = format!("{}: {}", bar.name, bar.value);
        chart.shape("bar", bar.style, outline, Some(&tooltip));
        if let Some((low, high)) = bar.error {
            chart.rule("whisker", format!("M{:.1} {y}m0-4v8m0-4H{:.1}m0-4v8", x(low), x(high)));
        }
        chart.label("name end", left - 8.0, y + 4.0, name);
        chart.label("name", x(reach(bar)) + 9.0, y + 4.0, &bar.value);
        chart.height = y + 26.0;
    }
    chart.rule("axis", format!("M{zero:.1} {}V{}", TOP - 14.0, chart.height - 12.0));
    (!all.is_empty()).then_some(chart)
}
