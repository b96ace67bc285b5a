//! Other people's text. A message quotes it briefly, and with nothing that could drive a terminal.

use std::io::{self, Read};

const WIDTH: usize = 200;
const LINES: usize = 16;

/// The start of `text` on one line, with control characters written as escapes.
pub(crate) fn clip(text: &str) -> String {
    let mut shown: String = text
        .chars()
        .take(WIDTH)
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect();
    if text.chars().nth(WIDTH).is_some() {
        shown.push('…');
    }
    shown
}

/// The first lines of `text`, indented.
pub(crate) fn head(text: &str) -> String {
    let more = text.lines().nth(LINES).map(|_| "…");
    indent(text.lines().take(LINES).chain(more))
}

/// The last lines of `text`, indented.
pub(crate) fn tail(text: &str) -> String {
    indent(text.lines().skip(text.lines().count().saturating_sub(LINES)))
}

fn indent<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("  {}", clip(&line.replace('\t', " ")))).collect::<Vec<_>>().join("\n")
}

/// The text of a user's file, which is refused if it has more than `limit` bytes.
pub(crate) fn read_at_most(file: impl Read, limit: u64) -> io::Result<String> {
    let mut file = file.take(limit + 1);
    let text = queens_formats::read_text(&mut file)?;
    if file.limit() == 0 {
        return Err(io::Error::other(format!("it is longer than {} MiB", limit >> 20)));
    }
    Ok(text)
}
