//! The blocks in braces that give a file its shape.

use std::ops::Range;

pub(super) struct Block {
    /// What comes before its opening brace, back to the end of the statement or block before it.
    pub(super) head: Range<usize>,
    /// What lies between its braces.
    pub(super) body: Range<usize>,
}

/// The outermost blocks in one `part` of `code`. Braces in parentheses or brackets make no block.
pub(super) fn blocks(code: &str, part: Range<usize>) -> Vec<Block> {
    let mut found = Vec::new();
    let (mut start, mut at, mut depth) = (part.start, part.start, 0_usize);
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
pub(super) fn end_of_block(code: &str, inside: usize) -> usize {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    code[inside..].bytes().position(closes).map_or(code.len(), |length| inside + length)
}
