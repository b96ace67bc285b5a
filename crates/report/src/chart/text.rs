//! How wide a text is. That is a generous guess, since the reader's font is not known.

use unicode_width::UnicodeWidthChar;

use crate::units::shortened;

/// The width of a middling character of a label.
const CHARACTER: f64 = 7.3;

pub(super) fn width(text: &str) -> f64 {
    let size = |character: char| match character {
        'M' | 'W' | 'm' | 'w' | '@' | '%' | '…' => 1.75,
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '/' | '(' | ')' | '-' => 0.7,
        'A'..='Z' | '=' | '<' | '>' | '&' | '×' => 1.4,
        _ => 1.1 * character.width().unwrap_or(1) as f64,
    };
    text.chars().map(size).sum::<f64>() * CHARACTER
}

/// The width of the widest of `texts`.
pub(super) fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| width(text)).fold(0.0, f64::max)
}

/// `text`, shortened until it fits in this much `room`.
pub(super) fn fitted(text: &str, room: f64) -> String {
    let lengths = (3..=(2.0 * room / CHARACTER) as usize).rev();
    lengths.map(|most| shortened(text, most)).find(|text| width(text) <= room).unwrap_or_default()
}
