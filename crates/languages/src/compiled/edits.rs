//! Changes to a copy of the user's text that leave each line where it was.

use std::ops::Range;

/// A part of the text, and what takes its place.
pub(super) type Edit = (Range<usize>, String);

/// `text` with the `edits` made. Of two that overlap, the later one is left out.
pub(super) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(part, _)| part.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (part, replacement) in edits {
        if part.start >= copied {
            result += &text[copied..part.start];
            result += &replacement;
            result.extend(text[part.clone()].matches('\n'));
            copied = part.end;
        }
    }
    result + &text[copied..]
}
