//! Finds the runs of cells on one line. Whatever is no cell ends a run, so prompts, labels and frames need no
//! rules of their own.

use std::ops::Range;

use super::block::{Block, Mark, Row};
use super::symbol::{self, BARS, Cell, OTHER};
use super::{Spacing, Style};
use crate::text::{after_label, has_word, is_separator, offset, words};

/// A longer line is taken in parts, since a listing in JSON is all one line.
const LONG_LINE: usize = 64 << 10;

/// The rest of the line at the offset `at`, and the offset of what follows. A part of a long line ends after a
/// list or a packed row, which is where a row may end.
pub fn line_at(text: &str, at: usize) -> (&str, usize) {
    let rest = &text.as_bytes()[at..];
    let head = rest.len().min(LONG_LINE);
    // A short word may be a cell, as `True` is.
    let is_packed = |end: usize| {
        let is_in_word = |byte: &u8| byte.is_ascii() && !is_separator((*byte).into());
        rest[end - 2..end].iter().all(|byte| b".Q".contains(byte))
            || rest[end - 12..end].iter().all(is_in_word)
    };
    let ends_part = |&end: &usize| {
        rest[end] == b'\n' || rest[end - 1] == b']' || b" ,\"'".contains(&rest[end]) && is_packed(end)
    };
    let end = memchr::memchr(b'\n', &rest[..head]).or_else(|| (head..rest.len()).find(ends_part));
    let end = at + end.unwrap_or(rest.len());
    (&text[at..end], end + usize::from(text[end..].starts_with('\n')))
}

impl Spacing {
    /// Hands `take` the range and the symbol of each word of `line` that may be a cell, or of each character.
    /// What only ends a row is [`OTHER`], and has an empty range.
    #[inline]
    pub fn symbols(self, line: &str, mut take: impl FnMut(Range<usize>, u8)) {
        if matches!(self, Self::Packed | Self::Loose | Self::Placed { .. }) {
            for (at, character) in line.char_indices().filter(|&(_, it)| it != ' ' || self != Self::Loose) {
                take(at..at + character.len_utf8(), symbol::of_character(character));
            }
            return;
        }
        // A bracket that closes several cells ends their row. One around a single cell is part of its picture.
        let (mut start, mut bracketed) = (0, 0);
        for (at, character) in line.char_indices().chain([(line.len(), ' ')]) {
            let ends_label = matches!(character, ':' | '=');
            if !ends_label && !is_separator(character) {
                continue;
            }
            if at > start {
                let prompt = start + prompt(&line[start..at]);
                if prompt > start {
                    take(start..prompt, OTHER);
                }
                take(prompt..at, symbol::of_word(&line[prompt..at]));
                bracketed += 1;
            }
            start = at + character.len_utf8();
            match character {
                '[' | '(' | '{' => bracketed = 0,
                ']' | ')' | '}' if bracketed > 1 => take(at..at, OTHER),
                _ if ends_label => take(at..at, OTHER),
                _ => {}
            }
        }
    }

    /// The cell that `text` starts with.
    pub fn symbol_at(self, text: &str) -> &str {
        match self {
            Self::Packed | Self::Loose | Self::Placed { .. } => text.matches(|_| true).next(),
            Self::Spaced | Self::Divided { .. } => words(text).next(),
        }
        .unwrap_or_default()
    }
}

/// The length of the prompt in a `word` such as `number0` or `nQ`, which runs into the first cell.
#[inline]
fn prompt(word: &str) -> usize {
    let Some((last, cell)) = word.char_indices().next_back().filter(|&(last, _)| last > 0) else { return 0 };
    let start = &word[..last];
    let is_prompt =
        start.eq_ignore_ascii_case("n") || start.ends_with(['?', '>']) && last > 1 || has_word(start);
    if is_prompt && (cell == 'Q' || !cell.is_alphabetic()) { last } else { 0 }
}

impl Style {
    /// `line` without its labels, if it has those that it should.
    pub fn unlabelled<'a>(&self, mut line: &'a str) -> Option<&'a str> {
        let is_label = |word: &&str| {
            let word = word.trim_end_matches(['.', ':']);
            word.parse::<u32>().is_ok() || matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z'])
        };
        if self.labels[0] {
            let body = if has_word(line) { after_label(line) } else { line };
            let label = words(body).next().filter(is_label)?;
            line = &line[offset(label, line) + label.len()..];
        }
        if self.labels[1] {
            line = &line[..offset(words(line).last().filter(is_label)?, line)];
        }
        Some(line)
    }

    /// Adds the runs of `line`, which starts at the offset `at`, to the rows of `block`.
    pub(super) fn add_runs(&self, line: &str, at: usize, block: &mut Block) {
        match self.spacing {
            Spacing::Packed | Spacing::Spaced | Spacing::Loose => self.add_spelled(line, at, block),
            Spacing::Divided { divider: divider @ '[', borders } => {
                self.add_divided(line, at, (divider, borders), block)
            }
            Spacing::Divided { divider, borders } => {
                // What follows the last list of a line is no row.
                for list in line.split(']').take(line.matches(']').count().max(1)) {
                    let list = list.rsplit_once('[').map_or(list, |(_, inside)| inside);
                    self.add_divided(list, at + offset(list, line), (divider, borders), block);
                }
            }
            Spacing::Placed { from_end } => self.add_placed(line, at, from_end, block),
        }
    }

    /// The width of `line` and the column of its queen, if it is like `.Q..` or `0 1 0 0`, as the millions of rows of
    /// a listing are. No branch depends on where the queen is.
    #[inline]
    fn plain_row(&self, line: &str) -> Option<(usize, u32)> {
        let (bytes, step) =
            (line.trim_ascii_end().as_bytes(), if self.spacing == Spacing::Packed { 1 } else { 2 });
        let (mut free, mut queens, mut column) = (0, 0, 0);
        for (&byte, index) in bytes.iter().step_by(step).zip(0..) {
            let cell = self.symbols.cell(byte).filter(|_| byte.is_ascii_graphic());
            free += usize::from(cell == Some(Cell::Free));
            queens += usize::from(cell == Some(Cell::Queen));
            column = if cell == Some(Cell::Queen) { index } else { column };
        }
        let is_spaced = || step == 1 || bytes.iter().skip(1).step_by(2).all(|&byte| byte == b' ');
        (queens == 1 && free * step + 1 == bytes.len() && is_spaced()).then_some((free + 1, column))
    }

    fn add_spelled(&self, line: &str, at: usize, block: &mut Block) {
        let mut run = block.row_at(at);
        if let Some((width, column)) = self.plain_row(line) {
            block.marks.push(Mark { column, is_queen: true });
            run.marks.end += 1;
            return block.rows.push(Row { span: at..at + line.trim_ascii_end().len(), width, ..run });
        } else if self.spacing == Spacing::Packed && line.len() > 1 && line.contains('"') {
            return line.split('"').for_each(|part| self.add_spelled(part, at + offset(part, line), block));
        }
        self.spacing.symbols(line, |range, symbol| match self.symbols.cell(symbol) {
            Some(cell) => {
                run.span.end = at + range.end;
                if run.width == 0 {
                    run.span.start = at + range.start;
                }
                block.add_cell(&mut run, cell);
            }
            None if run.width == 0 => {}
            None => {
                let next = block.row_at(at);
                block.rows.push(std::mem::replace(&mut run, next));
            }
        });
        block.rows.extend((run.width > 0).then_some(run));
    }

    fn add_divided(&self, line: &str, at: usize, (divider, borders): (char, [bool; 2]), block: &mut Block) {
        let cells = if has_word(line) { after_label(line) } else { line };
        let (line, at) = (cells, at + offset(cells, line));
        let divides = |character: char| character == divider || divider == '|' && BARS.contains(&character);
        let last = line.matches(divides).count();
        let mut run = Row { span: at..at + line.len(), ..block.row_at(at) };
        let mut unknown: usize = 0;
        for (index, field) in line.split(divides).enumerate() {
            let word = field.trim_matches(is_separator);
            let cell =
                if word.is_empty() { Some(Cell::Free) } else { self.symbols.cell(symbol::of_word(word)) };
            let is_outside = index == 0 && borders[0] || index == last && borders[1];
            if is_outside && (word.is_empty() || cell.is_none() && !has_word(word)) {
                run.span.start += if index == 0 { field.len() } else { 0 };
                run.span.end -= if index == 0 { 0 } else { field.len() };
                continue;
            } else if cell.is_none() {
                run.unknown = run.unknown.or(Some(at + offset(word, line)));
                unknown += if has_word(word) { 2 } else { 1 };
            }
            block.add_cell(&mut run, cell.unwrap_or(Cell::Free));
        }
        // A title or the head of a table has as many fields as a row.
        if last > 0 && run.width > 0 && unknown < 2 {
            block.rows.push(run);
        }
    }

    /// A mark gets its position for a column. [`Block::scale`] turns that into the real one.
    fn add_placed(&self, line: &str, at: usize, from_end: bool, block: &mut Block) {
        let body = if has_word(line) { after_label(line) } else { line };
        let at = at + offset(body, line);
        let origin = if from_end { u32::MAX - body.chars().count() as u32 } else { 0 };
        let mut row = Row { span: at..at + body.len(), width: 1, ..block.row_at(at) };
        for (character, index) in body.chars().zip(0..) {
            if let Some(cell @ (Cell::Queen | Cell::Blocked)) =
                self.symbols.cell(symbol::of_character(character))
            {
                block.marks.push(Mark { column: origin + index, is_queen: cell == Cell::Queen });
                row.marks.end += 1;
            }
        }
        block.rows.extend((!row.marks.is_empty() && !has_word(body)).then_some(row));
    }
}
