//! Text with its lines and columns, and errors that point into it.

use std::fmt;

use queens_sys::text::clipped;

/// How many characters a message quotes.
const QUOTED: usize = 40;

/// A position in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The place at the end of `text`, if it starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        match text.bytes().filter(|&byte| byte == b'\n').count() as u64 {
            0 => Self { column: self.column + text.chars().count() as u64, ..self },
            breaks => {
                let last = text.chars().rev().take_while(|&character| character != '\n');
                Self { line: self.line + breaks, column: 1 + last.count() as u64 }
            }
        }
    }

    /// The place of `part`, which is a slice of `text`, if that starts here.
    pub(crate) fn of(self, part: &str, text: &str) -> Self {
        self.after(&text[..part.as_ptr().addr() - text.as_ptr().addr()])
    }

    pub(crate) fn error(self, message: impl Into<String>) -> ReadError {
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

/// The words of `text`, without quotes, brackets and separators.
pub(crate) fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    const IS_MARK: [bool; 128] = {
        let (mut is_mark, mut marks) = ([false; 128], b",;\"'|[](){} \t\n\x0b\x0c\r".as_slice());
        while let [mark, rest @ ..] = marks {
            (is_mark[*mark as usize], marks) = (true, rest);
        }
        is_mark
    };
    let separates = |symbol: char| match IS_MARK.get(symbol as usize) {
        Some(&is_mark) => is_mark,
        None => matches!(symbol, '│' | '┃' | '║') || symbol.is_whitespace(),
    };
    std::iter::from_fn(move || {
        let rest = text.trim_start_matches(separates);
        let word;
        (word, text) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// The start of `text` between backticks, for a message.
pub(crate) fn quoted(text: &str) -> String {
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
        self.take(part.as_ptr().addr() - self.rest.as_ptr().addr());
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
