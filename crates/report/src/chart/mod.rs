//! Charts as SVG. They are narrow, so that their text stays legible on a phone, and each series has
//! its own marker as well as its own colour.

mod axis;
mod bars;
mod key;
mod lines;
mod scale;

use askama::Template;
use unicode_width::UnicodeWidthChar;

pub(crate) use self::axis::Axis;
pub(crate) use self::bars::{Bar, bars};
pub(crate) use self::lines::{Point, Series, lines};
use self::scale::Scale;
use crate::style::Style;
use crate::units::{shortened, wrapped};

const WIDTH: f64 = 440.0;
const MARGIN: f64 = 14.0;
/// The width of a middling character of a label.
const CHARACTER: f64 = 7.3;
/// The columns of a line of a title, which is larger and bold.
const TITLE_COLUMNS: usize = 40;
const TITLE_SCALE: f64 = 1.35;
const TITLE_PITCH: f64 = 19.0;
/// The classes `d0` to `d4` of the template.
const DASHES: usize = 5;
/// The classes `s0` to `s7` of the template.
const COLOURS: usize = 8;
/// Outlines that start from their centre. There is one fewer than colours, so pairs repeat late.
const MARKERS: [&str; 7] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l4.8 8.5h-9.6z",
    "m0-5.2l5.2 5.2l-5.2 5.2l-5.2-5.2z",
    "m0 5l4.8-8.5h-9.6z",
    "m-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
    "m0-6l1.6 3.9l4.1.3l-3.1 2.7l1 4l-3.6-2.2l-3.6 2.2l1-4l-3.1-2.7l4.1-.3z",
];

/// A drawing: paths under labels.
#[derive(Template)]
#[template(path = "chart.svg")]
pub(crate) struct Chart {
    title: String,
    /// The lines of the title.
    heading: Vec<Label>,
    /// How far the rest is moved down for those after the first.
    offset: f64,
    height: f64,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
}

struct Shape {
    class: String,
    path: String,
    tooltip: Option<String>,
}

struct Label {
    class: &'static str,
    x: f64,
    y: f64,
    text: String,
    /// The width that it is squeezed into, if it might not fit.
    squeezed: Option<f64>,
}

impl Label {
    /// A `text` that is `scale` times as wide as the usual, and has this much `room`.
    fn new(class: &'static str, (x, y): (f64, f64), text: &str, scale: f64, room: f64) -> Self {
        let squeezed = (scale * width(text) > room).then_some(room.round());
        Self { class, x: x.round(), y: y.round(), text: text.to_owned(), squeezed }
    }
}

impl Chart {
    /// A long `title` takes up to three lines.
    fn new(title: &str) -> Self {
        let lines = wrapped(&shortened(title, 2 * TITLE_COLUMNS), TITLE_COLUMNS);
        let line = |(index, text): (usize, &String)| {
            let place = (MARGIN, 24.0 + index as f64 * TITLE_PITCH);
            Label::new("heading", place, text, TITLE_SCALE, WIDTH - 2.0 * MARGIN)
        };
        Self {
            title: title.to_owned(),
            heading: lines.iter().enumerate().map(line).collect(),
            offset: (lines.len() - 1) as f64 * TITLE_PITCH,
            height: 0.0,
            shapes: Vec::new(),
            labels: Vec::new(),
        }
    }

    fn rule(&mut self, class: &str, path: String) {
        self.shapes.push(Shape { class: class.to_owned(), path, tooltip: None });
    }

    fn shape(&mut self, class: &str, style: Style, path: String, tooltip: Option<&str>) {
        let faint = if style.is_faint { " faint" } else { "" };
        let guide = if style.is_guide { " guide" } else { "" };
        let class = format!("{class} s{} d{}{faint}{guide}", style.hue % COLOURS, style.dashes % DASHES);
        self.shapes.push(Shape { class, path, tooltip: tooltip.map(str::to_owned) });
    }

    fn marker(&mut self, style: Style, x: f64, y: f64, tooltip: Option<&str>) {
        if style.is_guide {
            return;
        }
        self.shape("marker", style, format!("M{x:.1} {y:.1}{}", MARKERS[style.hue % MARKERS.len()]), tooltip);
    }

    fn label(&mut self, class: &'static str, x: f64, y: f64, text: &str) {
        self.labels.push(Label::new(class, (x, y), text, 1.0, WIDTH - 2.0 * MARGIN));
    }
}

/// A generous guess, since the reader's font is not known.
fn width(text: &str) -> f64 {
    let size = |character: char| match character {
        'M' | 'W' | 'm' | 'w' | '@' | '%' | '…' => 1.75,
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '/' | '(' | ')' | '-' => 0.7,
        'A'..='Z' | '=' | '<' | '>' | '&' | '×' => 1.4,
        _ => 1.1 * character.width().unwrap_or(1) as f64,
    };
    text.chars().map(size).sum::<f64>() * CHARACTER
}

/// The width of the widest of `texts`.
fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| width(text)).fold(0.0, f64::max)
}

/// `text`, shortened until it fits in this much `room`.
fn fitted(text: &str, room: f64) -> String {
    let lengths = (3..=(2.0 * room / CHARACTER) as usize).rev();
    lengths.map(|most| shortened(text, most)).find(|text| width(text) <= room).unwrap_or_default()
}
