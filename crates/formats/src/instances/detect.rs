//! Tells the format of a text from its content.

use super::line::{Line, lines};
use super::{InstanceFormat, param, squares};
use crate::fen;

/// How many lines are looked at. Titles and comments are shorter.
pub(super) const HEAD: usize = 1000;

pub(super) fn format(text: &str) -> Option<InstanceFormat> {
    if text
        .trim_start_matches(|character: char| character == '[' || character.is_whitespace())
        .starts_with('{')
    {
        return Some(InstanceFormat::Json);
    }
    let head = lines(text).take(HEAD);
    // A lone `*` ends a game in PGN.
    let is_ornament = |text: &str| matches!(text.trim_matches(['-', ' ']), "" | "*");
    let is_row = |line: Line| {
        line.is_row() && !line.has_numbers(2) && !is_ornament(line.text) && !param::starts_with_key(line.text)
    };
    let has_rows = head.clone().any(is_row);
    let has_fen = head.clone().any(|line| fen::find(line.text).is_some());
    if squares::are_in(head.clone(), has_rows || has_fen) {
        return Some(InstanceFormat::Squares);
    }
    // `n = 8` above a grid or a FEN is a title.
    let is_statement =
        |line: Line| param::starts_with_key(line.text) && (!(has_rows || has_fen) || line.text.contains('['));
    if head.clone().any(is_statement) || (!has_rows && !has_fen && param::starts_with_key(text)) {
        return Some(InstanceFormat::Param);
    }
    let mut filled = head.clone().filter(|line| !line.is_void()).peekable();
    while let Some(line) = filled.next() {
        // `1000` is a row of 0 and 1 if another follows it, and else a size.
        let is_packed =
            line.is_row() && filled.peek().is_some_and(|next| next.has_numbers(1) && next.is_row());
        return Some(match line {
            _ if has_fen && !has_rows => InstanceFormat::Fen,
            _ if line.has_numbers(1) && !is_packed => InstanceFormat::Uva,
            _ if line.has_numbers(2) && !has_rows => InstanceFormat::Holes,
            _ if line.is_row() => InstanceFormat::Grid,
            _ => continue,
        });
    }
    head.clone().any(Line::is_void).then_some(InstanceFormat::Grid)
}

/// Whether `line` is a whole instance as `squares` or `json`. No reader passes over it as a title.
pub(super) fn holds_instance(line: Line) -> bool {
    squares::is_instance(line)
        || line.text.trim_start().starts_with("{\"n\"")
        || line.text.trim_start().starts_with("{\"version\"")
}
