//! A chart as SVG. Every look is a plain attribute, which any renderer understands. The classes serve only the style
//! sheet of a page, for its dark colours and for picking a line out.

use askama::Template;

use super::text::width;
use super::{COLOURS, MARGIN};
use crate::style::Style;
use crate::units::{shortened, wrapped};

const PAPER: &str = "#ffffff";
const INK: &str = "#1c2128";
const QUIET: &str = "#59636e";
const GRID: &str = "#e4e7eb";
/// The classes `s0` to `s11`.
const HUES: [&str; COLOURS] = [
    "#0072b2", "#d55e00", "#008a65", "#c0629a", "#3b4149", "#b07d00", "#2f9ad0", "#7a52c7", "#a3199b",
    "#c1121f", "#7b4a12", "#6b8e00",
];
/// Outlines that start from their centre. Their number has no factor in common with that of the colours, so pairs
/// repeat late.
const MARKERS: [&str; 7] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l4.8 8.5h-9.6z",
    "m0-5.2l5.2 5.2l-5.2 5.2l-5.2-5.2z",
    "m0 5l4.8-8.5h-9.6z",
    "m-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
    "m0-6l1.6 3.9l4.1.3l-3.1 2.7l1 4l-3.6-2.2l-3.6 2.2l1-4l-3.1-2.7l4.1-.3z",
];
/// The width that a character of a title is given. A title is larger than the rest, and bold.
const TITLE_CHARACTER: f64 = 10.3;
const TITLE_SCALE: f64 = 1.35;
const TITLE_PITCH: f64 = 19.0;
/// The same of a note under the chart.
const NOTE_CHARACTER: f64 = 6.2;
const NOTE_SCALE: f64 = 0.8;
const NOTE_PITCH: f64 = 15.0;

/// A line or an area that belongs to no series.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Rule {
    Grid,
    Axis,
    Band,
    Whisker,
    Mark,
}

/// A part of a series, in its colour.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Part {
    Line,
    /// From the end of a line to its label.
    Leader,
    Error,
    Marker,
    Bar,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Tone {
    Heading,
    Name,
    Quiet,
    Note,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Template)]
#[template(path = "chart.svg")]
pub(crate) struct Drawing {
    title: String,
    /// The lines of the title.
    heading: Vec<Label>,
    /// How far the rest is moved down for those after the first.
    offset: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    /// Whether a reader can pick a series out, by pointing at it or by the keyboard.
    pub(crate) can_pick: bool,
    /// All that belongs to no series, and then each series.
    layers: Vec<Layer>,
}

#[derive(Default)]
struct Layer {
    series: Option<String>,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
}

struct Shape {
    class: String,
    paint: String,
    path: String,
    tooltip: Option<String>,
}

struct Label {
    tone: Tone,
    paint: String,
    x: f64,
    y: f64,
    text: String,
    /// The width that it is squeezed into, if it might not fit.
    squeezed: Option<f64>,
}

impl Label {
    fn new(tone: Tone, anchor: Anchor, (x, y): (f64, f64), text: &str, room: f64) -> Self {
        let (scale, paint) = match tone {
            Tone::Heading => (TITLE_SCALE, format!(r#"fill="{INK}" font-size="15" font-weight="bold""#)),
            Tone::Name => (1.0, format!(r#"fill="{INK}""#)),
            Tone::Quiet => (1.0, format!(r#"fill="{QUIET}""#)),
            Tone::Note => (NOTE_SCALE, format!(r#"fill="{QUIET}" font-size="11""#)),
        };
        let (paint, squeezed) = (format!(r#"{paint} text-anchor="{anchor}""#), scale * width(text) > room);
        Self {
            tone,
            paint,
            x: x.round(),
            y: y.round(),
            text: text.to_owned(),
            squeezed: squeezed.then_some(room.round()),
        }
    }
}

impl Drawing {
    /// A long `title` takes up to three lines.
    pub(super) fn new(title: &str, width: f64) -> Self {
        let room = width - 2.0 * MARGIN;
        let columns = (room / TITLE_CHARACTER) as usize;
        let lines = wrapped(&shortened(title, 2 * columns), columns);
        let line = |(index, text): (usize, &String)| {
            Label::new(Tone::Heading, Anchor::Start, (MARGIN, 24.0 + index as f64 * TITLE_PITCH), text, room)
        };
        Self {
            title: title.to_owned(),
            heading: lines.iter().enumerate().map(line).collect(),
            offset: (lines.len() - 1) as f64 * TITLE_PITCH,
            width,
            height: 0.0,
            can_pick: false,
            layers: vec![Layer::default()],
        }
    }

    /// The width between its margins.
    pub(super) fn room(&self) -> f64 {
        self.width - 2.0 * MARGIN
    }

    /// What is drawn from now on belongs to the `series` of this name, or to none.
    pub(super) fn begin(&mut self, series: Option<&str>) {
        self.layers.push(Layer { series: series.map(str::to_owned), ..Layer::default() });
    }

    fn layer(&mut self) -> &mut Layer {
        self.layers.last_mut().expect("it starts with one")
    }

    pub(super) fn rule(&mut self, rule: Rule, path: String) {
        let paint = match rule {
            Rule::Grid => stroke(GRID, 1.0),
            Rule::Axis => stroke(QUIET, 1.0),
            Rule::Band => format!(r#"fill="{QUIET}" fill-opacity="0.1""#),
            Rule::Whisker => stroke(INK, 1.2),
            Rule::Mark => stroke(INK, 1.0) + r#" stroke-dasharray="4 3""#,
        };
        self.layer().shapes.push(Shape { class: rule.to_string(), paint, path, tooltip: None });
    }

    pub(super) fn part(&mut self, part: Part, style: Style, path: String, tooltip: Option<&str>) {
        let hue = style.hue % COLOURS;
        let (colour, tint) =
            if style.is_guide { (QUIET, "guide".to_owned()) } else { (HUES[hue], format!("s{hue}")) };
        let opacity = if style.is_faint { 0.4 } else { 1.0 };
        let paint = match part {
            Part::Line => {
                format!(r#"{} stroke-opacity="{opacity}"{}"#, stroke(colour, 1.8), dashes(style.dashes))
            }
            Part::Leader => stroke(colour, 0.6) + r#" stroke-opacity="0.6""#,
            Part::Error => stroke(colour, 1.0),
            Part::Marker if style.is_faint => format!(r#"fill="{PAPER}" stroke="{colour}""#),
            Part::Marker => format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width="0.6""#),
            Part::Bar => format!(r#"fill="{colour}" fill-opacity="0.7""#),
        };
        let class = format!("{part} {tint}{}", if style.is_faint { " faint" } else { "" });
        self.layer().shapes.push(Shape { class, paint, path, tooltip: tooltip.map(str::to_owned) });
    }

    pub(super) fn marker(&mut self, style: Style, x: f64, y: f64, tooltip: Option<&str>) {
        if !style.is_guide {
            let path = format!("M{x:.1} {y:.1}{}", MARKERS[style.hue % MARKERS.len()]);
            self.part(Part::Marker, style, path, tooltip);
        }
    }

    pub(super) fn label(&mut self, tone: Tone, anchor: Anchor, x: f64, y: f64, text: &str) {
        let label = Label::new(tone, anchor, (x, y), text, self.room());
        self.layer().labels.push(label);
    }

    /// Adds these paragraphs at the bottom.
    pub(crate) fn with_notes(mut self, notes: &[&str]) -> Self {
        self.begin(None);
        for line in notes
            .iter()
            .flat_map(|note| wrapped(note, (self.room() / NOTE_CHARACTER) as usize))
            .collect::<Vec<String>>()
        {
            self.label(Tone::Note, Anchor::Start, MARGIN, self.height + 9.0, &line);
            self.height += NOTE_PITCH;
        }
        self.height += 8.0;
        self
    }
}

fn stroke(colour: &str, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
}

/// The attribute for the dashes with this number. All differ: from the fourth on, a dash is followed by ever more dots.
fn dashes(number: usize) -> String {
    let pattern = match number {
        0 => return String::new(),
        1 => "7 3".to_owned(),
        2 => "2 3".to_owned(),
        3 => "14 4".to_owned(),
        _ => format!("7 2{}", " 2 2".repeat(number - 3)),
    };
    format!(r#" stroke-dasharray="{pattern}""#)
}
