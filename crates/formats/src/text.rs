//! Text with its lines and columns, and errors that point into it.

use std::fmt;

use queens_sys::text::clipped;

/// How many characters a message quotes.
const QUOTED: usize = 40;

/// Stands for a line end that only wraps a list. Decoded text has none of its own.
pub const WRAP: char = '\r';

/// A position in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place at the end of `text`, if it starts here.
    pub fn after(self, text: &str) -> Self {
        if text.is_empty() {
            return self;
        }
        let bytes = text.as_bytes();
        match memchr::memrchr2(b'\n', WRAP as u8, bytes) {
            None => Self { column: self.column + text.chars().count() as u64, ..self },
            Some(last) => {
                let above = |end: u8| memchr::memchr_iter(end, &bytes[..last]).count() as u64;
                Self {
                    line: self.line + 1 + above(b'\n') + above(WRAP as u8),
                    column: text[last..].chars().count() as u64,
                }
            }
        }
    }

    /// The place of `part`, which is a slice of `text`, if that starts here.
    pub(crate) fn of(self, part: &str, text: &str) -> Self {
        self.after(&text[..offset(part, text)])
    }

    pub fn error(self, message: impl Into<String>) -> ReadError {
        ReadError { place: self, message: message.into(), about_first_diagonals: false }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct ReadError {
    pub place: Place,
    /// What it is. It may quote the text, control characters included.
    pub message: String,
    pub(crate) about_first_diagonals: bool,
}

impl ReadError {
    /// Whether the cause is that [`InstanceReader::first_diagonals`](crate::InstanceReader) is missing
    /// or too large.
    pub fn is_about_first_diagonals(&self) -> bool {
        self.about_first_diagonals
    }
}

/// Why there is no board where one was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It is plainly a board, and plainly wrong: a row has two queens, a queen is off the edge, or it is
    /// ragged or of another size.
    #[error(transparent)]
    Misshapen(ReadError),
    /// It is a board with empty rows, such as a puzzle.
    #[error(transparent)]
    Partial(ReadError),
    /// It could be a board, and cannot be understood.
    #[error(transparent)]
    Unreadable(ReadError),
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        let (Fault::Misshapen(error) | Fault::Partial(error) | Fault::Unreadable(error)) = fault;
        error
    }
}

/// Where `part`, which is a slice of `text`, starts in it.
pub fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether `character` is a blank, a quote, a bracket or another separator.
#[inline]
pub fn is_separator(character: char) -> bool {
    match character {
        ' ' | '\t'..='\r' | ',' | ';' | '"' | '\'' | '|' | '[' | ']' | '(' | ')' | '{' | '}' => true,
        '\0'..='\x7f' => false,
        _ => "│┃║“”„‘’«»".contains(character) || character.is_whitespace(),
    }
}

/// The words of `text`, without their separators.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `text` has a word of three different letters. `xxx` and `OOXO` are cells.
pub fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        let mut letters = run.chars().take(16);
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        letters.any(|letter| Some(letter) != first && Some(letter) != second)
    };
    text.split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// What follows a label such as `Solution 3:`, `q =` or `7 ->`, or else all of `text`.
pub fn after_label(text: &str) -> &str {
    let is_label = |label: &str| {
        let mut plain = words(label).filter(|word| !word.contains(char::is_alphabetic));
        label.contains(char::is_alphanumeric)
            && plain.nth(if label.contains(char::is_alphabetic) { 2 } else { 1 }).is_none()
    };
    match memchr::memrchr3(b':', b'=', b'>', text.as_bytes()) {
        Some(end) if is_label(text[..end].trim_end_matches(['-', '=', ' '])) => &text[end + 1..],
        _ => text,
    }
}

/// The start of `text` between backticks, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, QUOTED))
}

/// What is left of a text, and the place at which that starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a str,
    pub(crate) place: Place,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, place: Place::START }
    }

    pub(crate) fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        *self = Self { rest, place: self.place.after(taken) };
        taken
    }

    /// Passes what stands before `part`, which is a slice of what is left.
    pub(crate) fn advance_to(&mut self, part: &str) {
        self.take(offset(part, self.rest));
    }

    pub(crate) fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !keep(character)).unwrap_or(self.rest.len()))
    }

    /// Passes `prefix`, if the text goes on with it.
    pub(crate) fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest.starts_with(prefix);
        if found {
            self.take(prefix.len());
        }
        found
    }

    /// An error that says what should stand here, and what does.
    pub(crate) fn expected(&self, what: &str) -> ReadError {
        // Only what can be shown is looked at, or a search for the next key would be quadratic.
        let word = self.rest.chars().take(QUOTED + 1).take_while(|character| !character.is_whitespace());
        let word: String = word.collect();
        let found = if word.is_empty() { "nothing more".to_owned() } else { quoted(&word) };
        self.place.error(format!("expected {what}, but found {found}"))
    }

    /// The whole number that starts here.
    pub(crate) fn number(&mut self) -> Result<u64, ReadError> {
        let start = *self;
        let digits = self.take_while(|character| character.is_ascii_digit());
        if digits.is_empty() {
            return Err(start.expected("a whole number, 0 or more"));
        }
        digits.parse().map_err(|_| start.place.error(format!("the number {} is too large", quoted(digits))))
    }
}
