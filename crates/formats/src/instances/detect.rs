//! Tells the format of a text from its content.

use super::line::{Line, lines};
use super::{InstanceFormat, fen, param};

/// How many lines are looked at. Titles and comments are shorter.
const HEAD: usize = 1000;

pub(super) fn format(text: &str) -> Option<InstanceFormat> {
    if text
        .trim_start_matches(|character: char| character == '[' || character.is_whitespace())
        .starts_with('{')
    {
        return Some(InstanceFormat::Json);
    }
    let head = lines(text).take(HEAD);
    let is_row =
        |line: Line| !line.is_void() && line.cells().any(|cell| cell != "-") && line.unknown_cell().is_none();
    let has_rows = head.clone().any(is_row);
    // `n = 8` above a grid is a title, but a list of constraints is never passed over as one.
    let is_statement =
        |line: Line| param::starts_with_key(line.text) && (!has_rows || line.text.contains('['));
    if head.clone().any(is_statement) || (!has_rows && param::starts_with_key(text)) {
        return Some(InstanceFormat::Param);
    }
    let shown = head.clone().filter(|line| !line.is_void()).find_map(|line| match line {
        _ if line.has_numbers(1) => Some(InstanceFormat::Uva),
        _ if line.has_numbers(2) && !has_rows => Some(InstanceFormat::Holes),
        _ if fen::board(line).is_some() => Some(InstanceFormat::Fen),
        _ => (!line.is_title()).then_some(InstanceFormat::Grid),
    });
    shown.or_else(|| head.clone().any(Line::is_void).then_some(InstanceFormat::Grid))
}
