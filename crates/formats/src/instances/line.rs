//! One line of a text, and the numbers on it.

use super::row;
use crate::text::{Place, ReadError, quoted};

const PADDING: [char; 6] = [' ', '\t', '"', '\'', ',', ';'];

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
}

pub(super) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

/// The lines that are not blank. One of only tabs is not blank, since a spreadsheet saves a row so.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text).filter(|line| line.text.contains('\t') || !line.text.trim().is_empty())
}

impl<'a> Line<'a> {
    pub(super) fn place(self) -> Place {
        Place { line: self.number, column: 1 }
    }

    /// The place of `part`, a slice of the text.
    pub(super) fn place_of(self, part: &str) -> Place {
        self.place().of(part, self.text)
    }

    /// Whether it has nothing but separators.
    pub(super) fn is_void(self) -> bool {
        self.text.trim_matches(PADDING).is_empty()
    }

    pub(super) fn words(self) -> impl Iterator<Item = &'a str> {
        self.text
            .split(|character: char| character.is_whitespace() || PADDING.contains(&character))
            .filter(|word| !word.is_empty())
    }

    /// Whether it is `count` numbers, perhaps negative ones, and nothing else.
    pub(super) fn has_numbers(self, count: usize) -> bool {
        let is_number = |word: &str| {
            word.strip_prefix('-').unwrap_or(word).starts_with(|first: char| first.is_ascii_digit())
        };
        self.words().all(|word| is_number(word) && word.bytes().skip(1).all(|byte| byte.is_ascii_digit()))
            && self.words().count() == count
    }

    /// The `N` numbers that it consists of. `meaning` names them, for the error.
    pub(super) fn numbers<const N: usize>(self, meaning: &str) -> Result<[u64; N], ReadError> {
        let expected = |part: &str| {
            self.place_of(part).error(format!("expected {meaning}, but found {}", quoted(self.text.trim())))
        };
        let (mut words, mut numbers) = (self.words(), [0; N]);
        for number in &mut numbers {
            let word = words.next().unwrap_or(&self.text[self.text.len()..]);
            *number = word.parse().map_err(|_| expected(word))?;
        }
        words.next().map_or(Ok(numbers), |extra| Err(expected(extra)))
    }

    pub(super) fn is_row(self) -> bool {
        !self.is_void() && row::is_row(self.text)
    }
}
