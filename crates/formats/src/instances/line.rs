//! One line of a text, seen as a row of cells or as a list of numbers.

use crate::text::{Place, ReadError, quoted};

const PADDING: [char; 6] = [' ', '\t', '"', '\'', ',', ';'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Nothing between two separators. The square is free.
    Empty,
    Free,
    Queen,
    Blocked,
}

impl Cell {
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "" => Some(Self::Empty),
            "." | "-" | "_" => Some(Self::Free),
            "Q" | "q" | "♛" | "♕" => Some(Self::Queen),
            "#" | "x" | "X" | "*" => Some(Self::Blocked),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a str,
}

/// The lines that are not blank. One of only tabs is not blank, since a spreadsheet saves a row so.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = (1..).zip(text.lines()).map(|(number, text)| Line { number, text });
    all.filter(|line| line.text.contains('\t') || !line.text.trim().is_empty())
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

    /// The text of each cell: the fields of a spreadsheet's row, or else the symbols.
    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> {
        let core = self.text.trim_matches(PADDING);
        let is_packed = core.chars().nth(1).is_some() && !core.contains([',', ';', '\t']);
        let separator =
            [',', ';', '\t'].into_iter().find(|&separator| !is_packed && self.text.contains(separator));
        let fields =
            separator.map(|separator| self.text.split(separator).map(|field| field.trim_matches(PADDING)));
        let symbols = separator.is_none().then(|| core.matches(|symbol: char| !symbol.is_whitespace()));
        fields.into_iter().flatten().chain(symbols.into_iter().flatten())
    }

    /// The first cell that is not a known one.
    pub(super) fn unknown_cell(self) -> Option<ReadError> {
        let cell = self.cells().find(|cell| Cell::parse(cell).is_none())?;
        let advice = "write . for a free square, Q for a fixed queen and # for a blocked square";
        Some(self.place_of(cell).error(format!("unknown cell {}: {advice}", quoted(cell))))
    }

    /// Whether it is a heading, rather than a row with at most a few mistyped cells.
    pub(super) fn is_title(self) -> bool {
        let is_word = |letters: &str| {
            letters.chars().nth(2).is_some() && !letters.trim_matches(['q', 'Q', 'x', 'X']).is_empty()
        };
        let balance = self.cells().map(|cell| match Cell::parse(cell) {
            Some(Cell::Empty) => 0i64,
            Some(_) => 1,
            None => -1,
        });
        balance.sum::<i64>() < 0 || self.text.split(|character: char| !character.is_alphabetic()).any(is_word)
    }
}
