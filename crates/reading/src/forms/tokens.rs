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
    /// The number, or the rank of a square.
    pub(super) value: i32,
    pub(super) span: Range<usize>,
}

impl Unit {
    /// The first token on the line at the offset `at`.
    pub(super) fn first(self, text: &str, at: usize) -> Option<Token> {
        self.find(text, at, LONGEST_LABEL, true)
    }

    /// The token after this one, if it is near.
    #[inline]
    pub(super) fn next(self, text: &str, token: &Token) -> Option<Token> {
        self.find(text, token.span.end, LONGEST_GAP, false)
    }

    #[inline]
    fn find(self, text: &str, from: usize, reach: usize, is_on_line: bool) -> Option<Token> {
        let bytes = text.as_bytes();
        let mut at = from;
        while at < bytes.len().min(from + reach) {
            let (end, value) = match bytes[at] {
                digit @ b'0'..=b'9' if self == Self::Digit => (at + 1, Some(i32::from(digit - b'0'))),
                b'0'..=b'9' if self != Self::Square => number(bytes, at),
                b'a'..=b'z' | b'A'..=b'Z' => self.word(text, at),
                b'\n' if is_on_line => return None,
                _ => (at + 1, None),
            };
            if let Some(value) = value {
                let is_negative = at > from
                    && bytes[at - 1] == b'-'
                    && bytes[at].is_ascii_digit()
                    && (at == 1 || b" \t\r\n,;[(".contains(&bytes[at - 2]));
                let (value, start) = if is_negative { (-value, at - 1) } else { (value, at) };
                return Some(Token { value, span: start..end });
            }
            at = end;
        }
        None
    }

    /// Where the word at the offset `at` ends, and its value if it is a token.
    fn word(self, text: &str, at: usize) -> (usize, Option<i32>) {
        let bytes = text.as_bytes();
        let end = end_of(bytes, at, u8::is_ascii_alphabetic);
        match (self, &bytes[at..end]) {
            (Self::Square, letters) => {
                let end = end_of(bytes, end, u8::is_ascii_digit);
                let square = ChessSquare::parse(&text[at..end]).filter(|_| letters.len() < 8);
                (end, square.and_then(|square| square.rank.try_into().ok()))
            }
            (Self::Letter, [letter]) => {
                let is_name = |next: char| next.is_alphanumeric() || "([=:_'".contains(next);
                let is_quoted = text[..at].ends_with('\'') && !text[end..].starts_with("':");
                let is_alone =
                    is_quoted || !text[end..].starts_with(is_name) && !text[end..].starts_with(" =");
                (end, is_alone.then_some(i32::from(letter % 32)))
            }
            (Self::Number, b"None" | b"null" | b"nil" | b"undefined") => (end, Some(NO_QUEEN)),
            _ => (end, None),
        }
    }
}

#[inline]
fn end_of(bytes: &[u8], from: usize, test: fn(&u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|byte| test(byte)).count()
}

/// Where the number at the offset `at` ends, and its value if it is whole, as `2`, `2.0` and `2nd` are.
#[inline]
fn number(bytes: &[u8], at: usize) -> (usize, Option<i32>) {
    let end = end_of(bytes, at, u8::is_ascii_digit);
    let add = |value: i32, digit: &u8| value.saturating_mul(10).saturating_add(i32::from(digit - b'0'));
    let value = bytes[at..end].iter().fold(0, add);
    match bytes[end..] {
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
    #[inline]
    pub(super) fn of(text: &str, unit: Unit) -> Self {
        let mut gap = Self::default();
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
    let mut inner = gap.split('\n');
    inner.next();
    inner.next_back();
    inner.any(|line| line.trim_matches([' ', '\t', ',', ';']).is_empty())
}
