//! The board of n = 1 is `0`, `[1]`, `a1` or `queen(1,1)`, which other text is full of. So it is looked for only in
//! a file with no other board.

use queens_formats::text::after_label;

use super::BoardReader;
use crate::forms::is_lone_pair;
use crate::pattern;

/// If `line` could be that board, this says whether it could hardly be anything else.
pub(super) fn lone_queen(line: &str, asked: BoardReader) -> Option<bool> {
    let (line, body) = (line.trim(), after_label(line).trim());
    let is_short = line.len() <= 80 && (line.contains(['0', '1']) || body.len() == 1);
    let has_other_base =
        |base: u8| body.contains(if base == 0 { '1' } else { '0' }) && !body.contains(char::is_alphabetic);
    if !is_short || asked.base.is_some_and(has_other_base) {
        return None;
    }
    let sure = pattern!(
        r#"(?ix) ^(\W*(1\W+)?q\W*|q?a1)$ | \[\s*[01]\s*\](\W*$|\ \() | \[(0\]\ =\ 0|1\]\ =\ 1)\W*$ | \([01],\) | (\[\(|\bq\(|\bqueen\()(0,\ ?0|1,\ ?1)\)\W*$
        | \{"?(0"?:\ 0|1"?:\ 1)\} | \(1\ -->\ 1\)"#
    );
    let is_pair = asked.size == Some(1) && is_lone_pair(line);
    let is_sure = is_pair || sure.is_match(body) || sure.is_match(line);
    (is_sure || line.len() == 1 && "01*#@XxO".contains(line)).then_some(is_sure)
}
