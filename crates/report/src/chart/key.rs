//! Tells which line is which: by a legend, or by labels at their ends once colours are not enough.

use super::drawing::{Anchor, Drawing, Part, Tone};
use super::text::{fitted, widest};
use super::{COLOURS, MARGIN, Series};

/// More colours than this are hard to match with a legend.
const MOST_IN_A_LEGEND: usize = 8;
/// The distance between two labels, and between two rows of a legend.
const PITCH: f64 = 17.0;
const LEGEND_PITCH: f64 = 20.0;
/// The share of a chart's width that a label may take.
const LABEL_SHARE: f64 = 0.36;
/// From the plot to the sample of a line.
const LEAD: f64 = 12.0;
/// The length of a sample that has to show dashes beside its marker, and of one that has not.
const LONG_SAMPLE: f64 = 36.0;
const SHORT_SAMPLE: f64 = 10.0;

/// The names of the series of a chart.
pub(super) struct Key {
    /// For each series. One of a baseline has none, since it is told by its twin.
    names: Vec<Option<String>>,
    is_at_the_ends: bool,
    sample: f64,
}

/// Where the sample of a series starts, and for a label, where its line ends.
pub(super) struct Spot {
    x: f64,
    y: f64,
    end: Option<(f64, f64)>,
}

fn is_named(series: &Series, all: &[Series]) -> bool {
    !series.style.is_faint || !all.iter().any(|other| !other.style.is_faint && other.name == series.name)
}

/// Whether colours are not enough to tell `all` apart.
pub(super) fn needs_end_labels(all: &[Series]) -> bool {
    let hues =
        Vec::from_iter(all.iter().filter(|series| is_named(series, all)).map(|series| series.style.hue));
    hues.len() > MOST_IN_A_LEGEND
        || hues.iter().any(|a| hues.iter().any(|b| a != b && a % COLOURS == b % COLOURS))
}

impl Key {
    pub(super) fn new(all: &[Series], drawing: &Drawing) -> Self {
        let is_at_the_ends = needs_end_labels(all);
        let has_dashes = all.iter().any(|series| series.style.dashes > 0);
        let sample = if has_dashes || !is_at_the_ends { LONG_SAMPLE } else { SHORT_SAMPLE };
        let room = if is_at_the_ends { LABEL_SHARE * drawing.width } else { drawing.room() - sample - 6.0 };
        let name = |series: &Series| is_named(series, all).then(|| fitted(&series.name, room));
        Self { names: all.iter().map(name).collect(), is_at_the_ends, sample }
    }

    fn entry_width(&self) -> f64 {
        self.sample + 6.0 + widest(self.names.iter().flatten())
    }

    /// The width and the height that it needs beside the plot.
    pub(super) fn room_beside(&self) -> (f64, f64) {
        let height = self.names.iter().flatten().count() as f64 * PITCH;
        if self.is_at_the_ends { (LEAD + self.entry_width() + 4.0, height) } else { (22.0, 0.0) }
    }

    /// A spot for each series that has a name: to the `right` of the plot and near the `ends` of their lines, or in
    /// a legend, for which the drawing grows.
    pub(super) fn spots(
        &self,
        drawing: &mut Drawing,
        right: f64,
        (top, bottom): (f64, f64),
        ends: &[(f64, f64)],
    ) -> Vec<Option<Spot>> {
        let mut spots = Vec::from_iter(self.names.iter().map(|_| None));
        let mut named = Vec::from_iter((0..self.names.len()).filter(|&index| self.names[index].is_some()));
        if !self.is_at_the_ends {
            let (pitch, first) = (self.entry_width() + 10.0, drawing.height + 8.0);
            let columns = ((drawing.room() / pitch) as usize).max(1);
            for (place, index) in named.into_iter().enumerate() {
                let y = first + (place / columns) as f64 * LEGEND_PITCH;
                spots[index] = Some(Spot { x: MARGIN + (place % columns) as f64 * pitch, y, end: None });
                drawing.height = y + LEGEND_PITCH;
            }
            return spots;
        }
        named.sort_by(|&a, &b| ends[a].1.total_cmp(&ends[b].1));
        let mut heights: Vec<f64> = Vec::new();
        for &index in &named {
            heights.push(heights.last().map_or(top, |above| above + PITCH).max(ends[index].1));
        }
        let mut lowest = bottom;
        for (index, height) in named.into_iter().zip(heights).rev() {
            let y = height.min(lowest);
            lowest = y - PITCH;
            spots[index] = Some(Spot { x: right + LEAD, y, end: Some(ends[index]) });
        }
        spots
    }

    /// Draws the sample and the name of the `series` with this `index`.
    pub(super) fn draw(
        &self,
        drawing: &mut Drawing,
        index: usize,
        series: &Series,
        &Spot { x, y, end }: &Spot,
    ) {
        if let Some((end_x, end_y)) = end {
            let leader = format!("M{end_x:.1} {end_y:.1}H{:.1}L{x:.1} {y:.1}", x - LEAD);
            drawing.part(Part::Leader, series.style, leader, None);
        }
        drawing.part(Part::Line, series.style, format!("M{x:.1} {y:.1}h{}", self.sample), None);
        // At the end of the sample, the marker hides none of its dashes.
        drawing.marker(series.style, x + self.sample - 4.0, y, None);
        let name = self.names[index].as_deref().unwrap_or_default();
        drawing.label(Tone::Name, Anchor::Start, x + self.sample + 6.0, y + 4.0, name);
    }
}
