//! Tells which line is which: by a legend, or by labels at their ends once colours are not enough.

use super::{COLOURS, Chart, MARGIN, Series, WIDTH, fitted, widest};

/// The distance between two labels.
pub(super) const PITCH: f64 = 17.0;
const LABEL_ROOM: f64 = 160.0;
/// From the plot to a label, with a leader and a marker between.
const LEAD: f64 = 26.0;

/// The series that are named. One of a baseline is told by its twin.
fn named(all: &[Series]) -> Vec<&Series> {
    let has_twin = |faint: &Series| all.iter().any(|other| !other.style.is_faint && other.name == faint.name);
    all.iter().filter(|series| !series.style.is_faint || !has_twin(series)).collect()
}

/// The labels for the ends of the lines, if they need them.
pub(super) fn end_labels(all: &[Series]) -> Option<Vec<(&Series, String)>> {
    let named = named(all);
    let clashes = |a: &&Series| {
        named.iter().any(|b| a.style.hue != b.style.hue && a.style.hue % COLOURS == b.style.hue % COLOURS)
    };
    let are_needed = named.len() > COLOURS || named.iter().any(clashes);
    are_needed.then(|| named.iter().map(|&series| (series, fitted(&series.name, LABEL_ROOM))).collect())
}

/// The room that these `labels` take beside the plot.
pub(super) fn room(labels: &[(&Series, String)]) -> f64 {
    LEAD + widest(labels.iter().map(|(_, label)| label)) + 6.0
}

/// Puts each of the `labels` to the `right` of the plot, as near as it can be to the `end` of its line.
pub(super) fn label_ends(
    chart: &mut Chart,
    labels: &[(&Series, String)],
    right: f64,
    (top, bottom): (f64, f64),
    end: impl Fn(&Series) -> (f64, f64),
) {
    let mut labels: Vec<_> =
        labels.iter().map(|(series, label)| (end(series), series.style, label)).collect();
    labels.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
    let mut places: Vec<f64> = Vec::new();
    for ((_, y), ..) in &labels {
        places.push(places.last().map_or(top, |above| above + PITCH).max(*y));
    }
    let mut lowest = bottom;
    for (((x, y), style, label), place) in labels.into_iter().zip(places).rev() {
        let place = place.min(lowest);
        lowest = place - PITCH;
        let leader = format!("M{x:.1} {y:.1}H{right:.1}L{:.1} {place:.1}", right + 12.0);
        chart.shape("leader", style, leader, None);
        chart.marker(style, right + 17.0, place, None);
        chart.label("name", right + LEAD, place + 4.0, label);
    }
}

/// Draws a legend from `top` down.
pub(super) fn legend(chart: &mut Chart, all: &[Series], top: f64) {
    let named = named(all);
    let names: Vec<String> =
        named.iter().map(|series| fitted(&series.name, WIDTH - 2.0 * MARGIN - 42.0)).collect();
    let width = widest(names.iter()) + 52.0;
    let columns = (((WIDTH - 2.0 * MARGIN) / width) as usize).max(1);
    for (index, (series, name)) in named.iter().zip(&names).enumerate() {
        let x = MARGIN + (index % columns) as f64 * width;
        let y = top + (index / columns) as f64 * 20.0;
        chart.shape("line", series.style, format!("M{x:.1} {y}h36"), None);
        chart.marker(series.style, x + 18.0, y, None);
        chart.label("name", x + 42.0, y + 4.0, name);
        chart.height = y + 20.0;
    }
}
