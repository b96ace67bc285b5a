//! Finds the blocks of a file, and changes its text so that each line stays where it was.

use std::ops::Range;

pub(crate) struct Block {
    /// What comes before its opening brace, back to the end of the statement or block before it.
    pub(crate) head: Range<usize>,
    /// What lies between its braces.
    pub(crate) body: Range<usize>,
}

/// The outermost blocks in one `part` of `code`. Braces in parentheses or brackets make no block.
pub(crate) fn blocks(code: &str, part: Range<usize>) -> Vec<Block> {
    let mut found = Vec::new();
    let mut start = part.start;
    let mut at = part.start;
    let mut depth = 0_usize;
    while at < part.end {
        match code.as_bytes()[at] {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b';' if depth == 0 => start = at + 1,
            b'{' if depth == 0 => {
                let end = end_of_block(code, at + 1);
                found.push(Block { head: start..at, body: at + 1..end });
                (start, at) = (end + 1, end);
            }
            _ => {}
        }
        at += 1;
    }
    found
}

/// The place of the brace that closes the block which `inside` is in, or else the end of `code`.
pub(crate) fn end_of_block(code: &str, inside: usize) -> usize {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    code[inside..].bytes().position(closes).map_or(code.len(), |length| inside + length)
}

/// A part of the text, and what takes its place.
pub(crate) type Edit = (Range<usize>, String);

/// `text` with the `edits` made. Of two that overlap, the later one is left out.
pub(crate) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(part, _)| part.start);
    let mut result = String::new();
    let mut copied = 0;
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

/// Spaces in place of all but the line ends of what was `found`.
pub(crate) fn blank(found: &regex::Captures) -> String {
    found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
