//! The numbers or squares of a text, and the text between two of them.

use std::ops::Range;

use queens_formats::ChessSquare;

/// What programs write for a row that has no queen yet.
pub(super) const NO_QUEEN: i32 = -1;

/// The most bytes between two numbers of one board, and before the first on its line.
const LONGEST_GAP: usize = 200;
const LONGEST_LABEL: usize = 64 << 10;

/// What counts as one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    /// As in `b4` or `Qb4`.
    Square,
    /// A whole number, or a word such as `None`.
    Number,
    /// As in `1302`.
    Digit,
    /// A number, or a letter that stands alone, as in `(1, B)`. The first letter is 1.
    Letter,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// The number, or the rank of a square and its file from 0.
    pub(super) value: i32,
    pub(super) file: i32,
    pub(super) span: Range<usize>,
}

impl Unit {
    /// The first token on the line at the offset `at`.
    pub(super) fn first(self, text: &str, at: usize) -> Option<Token> {
        self.find(text, at, LONGEST_LABEL, true)
    }

    /// The token after this one, if it is near.
    #[inline(always)]
    pub(super) fn next(self, text: &str, token: &Token) -> Option<Token> {
        self.find(text, token.span.end, LONGEST_GAP, false)
    }

    #[inline(always)]
    fn find(self, text: &str, from: usize, reach: usize, is_on_line: bool) -> Option<Token> {
        let bytes = text.as_bytes();
        let mut at = from;
        while at < bytes.len().min(from + reach) {
            let (end, value) = match bytes[at] {
                digit @ b'0'..=b'9' if self == Self::Digit => (at + 1, Some(i32::from(digit - b'0'))),
                b'0'..=b'9' if self != Self::Square => number(bytes, at),
                b'a'..=b'z' | b'A'..=b'Z' if self == Self::Square => match square(text, at) {
                    Ok(token) => return Some(token),
                    Err(end) => (end, None),
                },
                b'a'..=b'z' | b'A'..=b'Z' => self.word(text, at),
                b'\n' if is_on_line => return None,
                _ => (at + 1, None),
            };
            match value {
                Some(value) if at > from && bytes[at - 1] == b'-' && is_sign(bytes, at - 1) => {
                    return Some(Token { value: -value, file: i32::MAX, span: at - 1..end });
                }
                Some(value) => return Some(Token { value, file: i32::MAX, span: at..end }),
                None => at = end,
            }
        }
        None
    }

    /// Where the word at the offset `at` ends, and its value if it is a token.
    fn word(self, text: &str, at: usize) -> (usize, Option<i32>) {
        let end = end_of(text.as_bytes(), at, u8::is_ascii_alphabetic);
        let value = match (self, &text.as_bytes()[at..end]) {
            (Self::Letter, [letter]) => {
                let rest = text[end..].trim_start_matches(['"', '\'']);
                let is_name = rest.starts_with(|next: char| next.is_alphanumeric() || "([=:_".contains(next));
                (!is_name && !rest.starts_with(" =")).then_some(i32::from(letter % 32))
            }
            (Self::Number, b"None" | b"null" | b"nil" | b"undefined" | b"nan" | b"NaN" | b"NA") => {
                Some(NO_QUEEN)
            }
            _ => None,
        };
        (end, value)
    }
}

#[inline(always)]
fn end_of(bytes: &[u8], from: usize, test: impl Fn(&u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|byte| test(byte)).count()
}

/// Whether the dash at the offset `at` is the sign of a number, and links no list.
fn is_sign(bytes: &[u8], at: usize) -> bool {
    bytes[at + 1].is_ascii_digit() && bytes[..at].last().is_none_or(|before| b" \t\r\n,;[(".contains(before))
}

/// The square that is the word at the offset `at`, or else where that word ends.
#[inline]
fn square(text: &str, at: usize) -> Result<Token, usize> {
    let letters = end_of(text.as_bytes(), at, u8::is_ascii_alphabetic);
    let end = end_of(text.as_bytes(), letters, u8::is_ascii_digit);
    let ChessSquare { rank, column } = ChessSquare::parse(&text[at..end]).ok_or(end)?;
    Ok(Token { value: rank.try_into().or(Err(end))?, file: column.try_into().or(Err(end))?, span: at..end })
}

/// Where the number at the offset `at` ends, and its value if it is whole, as `2`, `2.0` and `2nd` are.
#[inline(always)]
fn number(bytes: &[u8], at: usize) -> (usize, Option<i32>) {
    let (mut end, mut value) = (at, 0i32);
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        value = value.saturating_mul(10).saturating_add(i32::from(digit - b'0'));
        end += 1;
    }
    match bytes[end..] {
        [b' ' | b',', ..] => (end, Some(value)),
        [b'.', b'0'..=b'9', ..] => {
            let last = end_of(bytes, end + 1, u8::is_ascii_digit);
            // Dots may also link a list: `1.3.0.2`.
            if matches!(bytes[last..], [b'.', b'0'..=b'9', ..])
                || matches!(bytes[..at], [.., b'0'..=b'9', b'.'])
            {
                (end, Some(value))
            } else {
                (last, bytes[end + 1..last].iter().all(|&digit| digit == b'0').then_some(value))
            }
        }
        [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..] => (end + 2, Some(value)),
        _ => (end, Some(value)),
    }
}

/// The text between two tokens, as a hash that leaves out its padding and its blank lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gap {
    hash: u64,
    pub(crate) has_line_end: bool,
}

impl Gap {
    #[inline(always)]
    pub(super) fn of(text: &str, unit: Unit) -> Self {
        let mut gap = Self::default();
        if text == " " && unit != Unit::Digit {
            return gap;
        }
        // The gap as it was after the latest line end, while only separators have followed that.
        let mut at_line_start: Option<Self> = None;
        let mut has_tab = false;
        for byte in text.bytes() {
            match byte {
                b' ' | b'\r' if unit != Unit::Digit => continue,
                b'0'..=b'9' => continue,
                b'\t' if unit != Unit::Digit => has_tab = true,
                b'\n' => {
                    gap = at_line_start.unwrap_or(Self { has_line_end: true, ..gap.with(byte) });
                    at_line_start = Some(gap);
                }
                b',' | b';' => gap = gap.with(byte),
                _ => (gap, at_line_start) = (gap.with(byte), None),
            }
        }
        if has_tab && !gap.has_line_end { gap.with(b'\t') } else { gap }
    }

    fn with(self, byte: u8) -> Self {
        Self { hash: self.hash.wrapping_mul(257).wrapping_add(byte.into()), ..self }
    }
}

/// Whether `gap` has a line with nothing on it.
pub(super) fn has_blank_line(gap: &str) -> bool {
    let is_blank = |line: &str| line.trim_matches([' ', '\t', ',', ';']).is_empty();
    gap.len() > 1 && gap.rsplit_once('\n').is_some_and(|(above, _)| above.split('\n').skip(1).any(is_blank))
}
