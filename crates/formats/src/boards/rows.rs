//! Finds the rows of a grid in a segment: `.Q..`, `. Q . .`, `| | Q | | |`, `,Q,,` or `".Q..", "...Q"`.

use super::segments::{Segment, words};
use crate::text::Place;

/// What a row holds. Its cells are not kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) place: Place,
    pub(super) width: usize,
    /// The columns of the first two queens.
    pub(super) queens: [Option<u32>; 2],
    /// The columns of the first two stars, which are the queens of a board that has no others.
    pub(super) stars: [Option<u32>; 2],
    /// The symbol of the last free cell.
    pub(super) filler: char,
    /// The number of symbols that are not cells, and the offset of the first in the segment.
    pub(super) unknown: (usize, usize),
}

impl Row {
    /// The row of these cells, each with its offset. `1` is a queen only among `bits`.
    fn new(place: Place, bits: bool, cells: impl Iterator<Item = (usize, char)>) -> Self {
        let mut row =
            Self { place, width: 0, queens: [None; 2], stars: [None; 2], filler: '*', unknown: (0, 0) };
        for (offset, symbol) in cells {
            let note = |marks: &mut [Option<u32>; 2], column: usize| {
                marks[usize::from(marks[0].is_some())].get_or_insert(column as u32);
            };
            match symbol {
                '.' | '-' | '_' | '0' | ' ' | '#' | 'x' | 'X' | '·' => row.filler = symbol,
                'Q' | 'q' | '♛' | '♕' => note(&mut row.queens, row.width),
                '1' if bits => note(&mut row.queens, row.width),
                '*' => note(&mut row.stars, row.width),
                _ if row.unknown.0 == 0 => row.unknown = (1, offset),
                _ => row.unknown.0 += 1,
            }
            row.width += 1;
        }
        row
    }

    pub(super) fn is_clean(&self) -> bool {
        self.unknown.0 == 0
    }

    /// Whether it has a queen or a lone star, as opposed to being empty or a rule.
    pub(super) fn is_marked(&self) -> bool {
        self.queens[0].is_some() || matches!(self.stars, [Some(_), None])
    }

    /// Whether it is a row with a mistyped cell, rather than words.
    pub(super) fn is_mistyped(&self) -> bool {
        !self.is_clean() && self.unknown.0 * 2 < self.width && (self.is_marked() || self.filler == '.')
    }
}

/// Replaces `rows` by those of `segment`, on a board of `size` rows if that is known.
pub(super) fn split(segment: &Segment, bits: bool, size: Option<u32>, rows: &mut Vec<Row>) {
    rows.clear();
    // A long listing is millions of rows like `.Q..`, which need no search for labels and separators.
    if !segment.text.is_empty() && segment.text.bytes().all(|byte| matches!(byte, b'.' | b'Q')) {
        return rows.push(Row::new(segment.place, bits, segment.text.bytes().map(char::from).enumerate()));
    }
    let body = segment.body();
    let offset = |part: &str| part.as_ptr().addr() - segment.text.as_ptr().addr();
    let cell = |word: &str| (offset(word), word.chars().next().unwrap_or(' '));
    if let Some(fields) = segment.is_line().then(|| fields(body, size)).flatten() {
        rows.push(Row::new(segment.place, bits, fields.into_iter().map(cell)));
    } else if words(body).all(is_cell) {
        rows.extend(Some(Row::new(segment.place, bits, words(body).map(cell))).filter(|row| row.width > 0));
    } else {
        rows.extend(words(body).map(|word| {
            Row::new(
                segment.place,
                bits,
                word.char_indices().map(|(index, symbol)| (offset(word) + index, symbol)),
            )
        }));
    }
}

/// One symbol, or a 0 or 1 as NumPy prints it.
fn is_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || matches!(word, "0." | "1." | "0.0" | "1.0")
}

/// The cells of a line that is split by bars or was saved from a spreadsheet, where a cell may be empty.
fn fields(line: &str, size: Option<u32>) -> Option<Vec<&str>> {
    let separator = line
        .chars()
        .find(|symbol| matches!(symbol, '|' | '│' | ',' | ';'))
        .or_else(|| line.contains('\t').then_some('\t'))?;
    let trimmed = line.split(separator).map(|field| field.trim_matches([' ', '\t', '"', '\'']));
    let mut fields: Vec<&str> =
        trimmed.map(|field| is_cell(field).then_some(field)).collect::<Option<_>>()?;
    if size.is_some_and(|size| size as usize == fields.len()) {
        return Some(fields);
    }
    // The blanks outside the bars are not cells. Nor are those at the ends of a row whose free cells
    // are spelled out, which a program leaves when it prints a separator after every cell.
    let inner = &fields[1..fields.len() - 1];
    let spelled = !inner.contains(&"") && fields.iter().any(|field| field.starts_with(['.', '-', '_', '0']));
    let framed = matches!(separator, '|' | '│') && matches!(fields[..], ["", .., ""]);
    if spelled || framed {
        fields.pop_if(|last| last.is_empty());
        fields.drain(..usize::from(fields[0].is_empty()));
    }
    Some(fields)
}
