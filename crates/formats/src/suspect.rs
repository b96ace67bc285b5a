//! Whether text that no form has read could still be a board. Such text is never passed over.

use crate::chess::ChessSquare;
use crate::grid::symbol::{self, FREE, QUEEN};
use crate::text::{is_separator, words};

/// Whether `text` has three numbers or pairs together that would fit a board of `size` rows. Two will do if they
/// start a list or have no letter beside them, and so will an atom such as `queen(2,4)`.
pub fn has_numbers(text: &str, size: usize) -> bool {
    let largest = size.max(8).max(words(text).count());
    let is_small = |part: &str| {
        let digits = part.trim_end_matches(':').trim_end_matches(".0").trim_end_matches('.');
        // The parts of a date or a time are padded.
        digits.parse().is_ok_and(|number: usize| number <= largest)
            && (digits.len() == 1 || !digits.starts_with('0'))
    };
    let is_pair = |part: &str| {
        part.split_once([':', '/', '=']).is_some_and(|(one, other)| is_small(one) && is_small(other))
    };
    let (mut together, mut most) = (0, 0);
    for part in words(text).flat_map(|word| word.split('-')) {
        if is_small(part) || is_pair(part) {
            together += 1;
            most = most.max(together);
        } else if part.contains(char::is_alphanumeric) && part.chars().nth(1).is_some() {
            together = 0;
        }
    }
    let starts_list = |list: &str| {
        words(list.split(']').next().unwrap_or(list)).take(2).filter(|word| is_small(word)).count() == 2
    };
    let is_atom = |word: &str| {
        let arguments = word.strip_prefix("q(").or(word.strip_prefix("queen("));
        arguments.is_some_and(|it| it.starts_with(|first: char| first.is_ascii_digit()) && it.contains(','))
    };
    most > 2
        || most == 2 && !text.contains(char::is_alphabetic) && !is_shape(text)
        || text.split('[').skip(1).any(starts_list)
        || text.split(' ').any(is_atom)
}

/// Whether `text` is the height and the width of a grid, as in `8 8`.
pub fn is_shape(text: &str) -> bool {
    let mut sides = words(text);
    sides.next().is_some_and(|height| height.parse().is_ok_and(|it: u32| it > 2) && sides.eq([height]))
}

/// Whether some cells around a queen stand among the words of `text`, as in `.Q..  (row 1)`.
pub fn has_cells(text: &str) -> bool {
    let is_cell = |character: char| {
        symbol::of_character(character) == QUEEN || FREE.contains(&symbol::of_character(character))
    };
    let (mut cells, mut has_queen) = (0, false);
    text.split(|it: char| it == '/' || it == ':' || is_separator(it)).any(|word| {
        if word.chars().all(is_cell) {
            cells += word.chars().count();
            has_queen |=
                word.contains(|character| character != 'q' && symbol::of_character(character) == QUEEN);
        } else {
            (cells, has_queen) = (0, false);
        }
        cells > 3 && has_queen
    })
}

/// Whether `text` has three squares of a chessboard together.
pub fn has_squares(text: &str) -> bool {
    let mut together = 0;
    words(text).any(|word| {
        let is_square = ChessSquare::parse(word).is_some_and(|square| square.on(12).is_some());
        together = if is_square { together + 1 } else { 0 };
        together > 2
    })
}
