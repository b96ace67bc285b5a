//! Tells a row of a puzzle's grid from a title, a size and a list of numbers.

use super::claim;
use crate::fen;
use crate::grid::symbol::{self, BLOCKED, FREE, NUMBERS, ONE, QUEEN, Symbols, ZERO};
use crate::grid::{Spacing, is_rule};
use crate::text::{after_label, words};

pub(super) const SYMBOLS: Symbols = Symbols::new(&[QUEEN, ONE], &FREE, &BLOCKED);

/// What stands before the cells of a row such as `Puzzle 2: .Q..`, and those cells.
pub(super) fn labelled(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once([':', '=', '>']).filter(|(label, _)| label.contains(char::is_alphabetic))
}

/// Whether `text` only looks like a labelled row, as `blocked: 0,1`, `n = 10` and `int: q` do.
pub(super) fn is_statement(text: &str) -> bool {
    labelled(text).is_some_and(|(label, cells)| {
        claim::is_key(label) || words(cells).flat_map(str::chars).nth(1).is_none() && !has_blanks(cells)
    })
}

/// Whether `text` is divided into three cells or more, and one is blank.
pub(super) fn has_blanks(text: &str) -> bool {
    let has_bars = text.contains(['|', '│']);
    let inner = text.trim_matches(' ').trim_matches(['|', '│']);
    let mut cells = if has_bars { inner } else { text }.split(['|', '│', ',', ';', '\t']);
    text.contains("[ ]") || cells.clone().nth(2).is_some() && cells.any(|cell| words(cell).next().is_none())
}

/// How many symbols of each kind a line has.
#[derive(Default)]
struct Census {
    zeros: usize,
    ones: usize,
    /// Those above 1, which may be labels.
    numbers: usize,
    /// The cells that are no digits.
    signs: usize,
    /// What is no cell, and whether those differ.
    others: usize,
    other: Option<u8>,
    are_mixed: bool,
}

impl Census {
    fn of(text: &str) -> Self {
        let mut census = Self::default();
        let is_spaced = words(text).nth(1).is_some() || has_blanks(text);
        for word in words(text) {
            match symbol::of_word(word) {
                symbol if is_spaced && NUMBERS.contains(&symbol) && word.len() < 4 => census.numbers += 1,
                symbol if is_spaced && SYMBOLS.cell(symbol).is_some() => census.add(symbol),
                _ => word.chars().for_each(|character| census.add(symbol::of_character(character))),
            }
        }
        census
    }

    fn add(&mut self, symbol: u8) {
        match symbol {
            ZERO => self.zeros += 1,
            ONE => self.ones += 1,
            _ if SYMBOLS.cell(symbol).is_some() => self.signs += 1,
            _ => {
                self.others += 1;
                self.are_mixed |= *self.other.get_or_insert(symbol) != symbol || symbol.is_ascii_digit();
            }
        }
    }
}

/// Whether `text` is cells, perhaps with labels and one mistake.
pub(super) fn is_row(text: &str) -> bool {
    let body = after_label(text);
    let Census { zeros, ones, numbers, signs, others, are_mixed, .. } = Census::of(body);
    let digits = zeros + ones + numbers;
    let is_in_other_symbols = digits == 0 && signs < 2 && signs + others > 3 && !are_mixed;
    if is_statement(text) || fen::find(text).is_some() {
        false
    } else if is_in_other_symbols {
        !is_rule(text)
    } else if others > 1 || numbers > 2 {
        false
    } else if signs == 0 && digits == 0 {
        others == 0 && !Spacing::dividing(body).is_empty()
    } else if signs == 0 {
        // A list of columns has one 0 at most. One number among blanks is the label of an empty row.
        digits == 1 && others == 0 && has_blanks(body)
            || zeros > 2
            || numbers + others == 0 && (zeros == 2 || zeros == 1 && ones == 1)
    } else if digits == 0 {
        others == 0 || signs > 2 || !body.contains(|it: char| it.is_alphanumeric() || "/<>%\\".contains(it))
    } else {
        // In a grid of blanks, a row may be only a label and a mark.
        let is_mark = |word: &str| !word.starts_with(|first: char| first.is_ascii_digit());
        signs + zeros > 2 || digits == 1 && others == 0 && words(body).nth(1).is_some_and(is_mark)
    }
}
