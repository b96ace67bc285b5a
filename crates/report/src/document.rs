//! The files that are made here, and how each is told from a file of someone else's.

use std::io::Read;

/// The charts that a run has once, and those of which it may have several.
const SINGLE_CHARTS: [&str; 8] =
    ["time", "work", "speedup", "memory", "threads", "efficiency", "change", "both"];
const NUMBERED_CHARTS: [&str; 5] = ["cactus", "solved", "solvable", "sweep-work", "sweep-time"];

const PAGE_OPENING: &str = r#"<!doctype html><html lang="en"><head><meta charset="utf-8">"#;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    /// A page on benchmark results.
    Report,
    /// A page that plays searches.
    Trace,
    /// One chart of a report.
    Chart,
    /// A page with one student's verdict.
    Feedback,
}

impl Document {
    /// Whether `file` opens as every release has opened one of this kind.
    pub fn is_in(self, file: impl Read) -> bool {
        let opening = match self {
            Self::Report => format!(r#"{PAGE_OPENING}<meta name="generator" content="queens report">"#),
            Self::Trace => format!(r#"{PAGE_OPENING}<meta name="generator" content="queens trace page">"#),
            Self::Feedback => format!(r#"{PAGE_OPENING}<meta name="generator" content="queens feedback">"#),
            Self::Chart => {
                r#"<svg xmlns="http://www.w3.org/2000/svg" data-generator="queens report""#.to_owned()
            }
        };
        let mut start: Vec<u8> = Vec::new();
        let was_read = file.take(256).read_to_end(&mut start).is_ok();
        start.retain(|byte| !b"\r\n".contains(byte));
        was_read && start.starts_with(opening.as_bytes())
    }
}

/// Whether some report could give a chart this file name, such as `time.svg` or `2-cactus-3.svg`.
pub fn is_chart_name(file_name: &str) -> bool {
    let is_number = |text: &str| !text.starts_with('0') && text.parse::<u8>().is_ok();
    let Some(name) = file_name.strip_suffix(".svg") else { return false };
    let name = name.split_once('-').filter(|(run, _)| is_number(run)).map_or(name, |(_, name)| name);
    let kind = name.rsplit_once('-').filter(|(_, number)| is_number(number)).map_or(name, |(kind, _)| kind);
    SINGLE_CHARTS.contains(&name) || NUMBERED_CHARTS.contains(&kind)
}
