//! Other people's text. A message quotes it briefly, and with nothing that could drive a terminal.

use queens_core::internal::{clipped, printable};

const WIDTH: usize = 200;
const LINES: usize = 16;

/// The start of `text` on one line, with control characters written as escapes.
pub(crate) fn clip(text: &str) -> String {
    printable(&clipped(text, WIDTH))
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
