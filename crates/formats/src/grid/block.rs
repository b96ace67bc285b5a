//! Gathers the rows that stand together.

use std::ops::Range;

use super::line::line_at;
use super::symbol::{BARS, Cell};
use super::{Spacing, Style};
use crate::text::{after_label, has_word, is_separator, offset};

/// Grids with nothing between them are handed over once there are this many.
const HELD_GRIDS: usize = 3;

/// A cell that is not free.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub column: u32,
    pub is_queen: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The offsets of its text.
    pub span: Range<usize>,
    pub width: usize,
    pub(super) marks: Range<usize>,
    /// The offset of something among its cells that is none.
    pub unknown: Option<usize>,
}

impl Row {
    pub fn fits(&self, size: usize) -> bool {
        self.width == size && self.unknown.is_none()
    }

    /// Whether all its cells are free, or none is, as in a rule.
    pub fn is_uniform(&self) -> bool {
        self.marks.is_empty() || self.marks.len() == self.width
    }
}

/// Rows that follow each other, grid after grid.
#[derive(Debug, Default)]
pub struct Block {
    pub rows: Vec<Row>,
    pub(super) marks: Vec<Mark>,
}

/// What a line is to a grid.
#[derive(PartialEq)]
enum Line {
    Rows,
    /// A blank line or a rule. It may end a grid, or merely space its rows out.
    Gap,
    Text,
}

impl Style {
    /// The width of each run of cells on `line`, and the number of its marks.
    pub fn runs(&self, line: &str) -> Vec<[usize; 2]> {
        let mut block = Block::default();
        self.add_runs(self.unlabelled(line).unwrap_or_default(), 0, &mut block);
        block.rows.iter().map(|run| [run.width, run.marks.len()]).collect()
    }

    /// The rows of `size` cells that start on the line at the offset `start`, with any ragged ones among them.
    /// The rows on both sides of a gap are joined if they fit in one grid.
    pub fn block(&self, text: &str, start: usize, size: usize) -> Block {
        let mut block = Block::default();
        let room = size.min(64);
        block.rows.reserve(room);
        block.marks.reserve(room);
        let (mut at, mut abreast) = (start, 1);
        // How many rows came before the latest gap, and whether each of those stood alone.
        let (mut before_gap, mut are_apart) = (0, true);
        while at < text.len() && (at > start || !is_markdown_rule(text, at)) {
            let (line, next) = line_at(text, at);
            let known = block.rows.len();
            let kind = self.add_line(line, at, size, known > before_gap, &mut block);
            let rows = block.rows.len();
            if known == 0 && self.is_abreast {
                abreast = rows.max(1);
            }
            match kind {
                Line::Rows if before_gap > 0 && rows > size * abreast => {
                    block.rows.truncate(if are_apart && before_gap + 1 == size { size } else { before_gap });
                    break;
                }
                Line::Rows if rows >= HELD_GRIDS * size && rows.is_multiple_of(size * abreast) => break,
                Line::Rows => {}
                Line::Gap if (1..size * abreast).contains(&rows) => {
                    are_apart &= rows <= before_gap + 1;
                    before_gap = rows;
                }
                _ => break,
            }
            at = next;
        }
        if abreast > 1 && block.rows.len().is_multiple_of(size * abreast) {
            block.rows = block.rows.chunks(size * abreast).flat_map(|band| in_order(band, abreast)).collect();
        }
        block
    }

    /// Adds the rows of `line`, which starts at the offset `at`. `is_after_row` says what the line above was.
    fn add_line(&self, line: &str, at: usize, size: usize, is_after_row: bool, block: &mut Block) -> Line {
        let known = block.rows.len();
        let body = self.unlabelled(line).unwrap_or(&line[..0]);
        self.add_runs(body, at + offset(body, line), block);
        let runs = &mut block.rows[known..];
        if let (Spacing::Placed { .. }, [row]) = (self.spacing, &mut *runs) {
            row.width = size;
        }
        // The rows of a listing need nothing more.
        if !runs.is_empty() && runs.iter().all(|run| run.fits(size) && !run.is_uniform()) {
            return Line::Rows;
        }
        let runs: Vec<Row> = block.rows.split_off(known);
        if is_rule(line) {
            return Line::Gap;
        } else if self.are_rows(&runs, line, at, size) {
            let is_ragged = |run: &Row| 2 * run.width > size && !run.marks.is_empty() && !has_word(line);
            for run in runs {
                if run.width > size && run.width.is_multiple_of(size) {
                    block.add_parts(run, size);
                } else if run.width == size || is_ragged(&run) {
                    block.rows.push(run);
                }
            }
            return Line::Rows;
        }
        let mut symbols = line.chars().filter(|character| !character.is_whitespace());
        // Dots are too like a row that has lost a cell.
        let is_ornament = symbols.next().is_none_or(|first| first != '.' && symbols.all(|it| it == first));
        let body = if has_word(body) { after_label(body) } else { body };
        let is_inside = is_after_row && !known.is_multiple_of(size);
        match self.faulty_row(&runs, body, at + offset(body, line), size, is_inside).filter(|_| !is_ornament)
        {
            Some(row) => {
                block.rows.push(row);
                Line::Rows
            }
            None if line.contains(char::is_alphanumeric) || !runs.is_empty() && !is_ornament => Line::Text,
            None => Line::Gap,
        }
    }

    /// Whether some `runs` of `line` are whole rows, and no ornament as in `---- Solution 1 ----`.
    fn are_rows(&self, runs: &[Row], line: &str, at: usize, size: usize) -> bool {
        let whole: Vec<&Row> = runs.iter().filter(|run| run.width.is_multiple_of(size)).collect();
        match whole[..] {
            _ if whole.iter().any(|run| !run.is_uniform()) => true,
            [] => false,
            [run] if run.width != size && run.width != size * size => false,
            [run] if size == 1 => {
                let after = &line[run.span.end - at..];
                after.starts_with(']') || !after.contains(char::is_alphanumeric)
            }
            [run] => {
                let body = after_label(line);
                !has_word(line) || run.span.start >= at + offset(body, line) && !self.has_others(body)
            }
            _ => !self.has_others(after_label(line)),
        }
    }

    fn has_others(&self, text: &str) -> bool {
        !self.others(text).is_empty()
    }

    /// The offsets of the symbols of `text` that are no cells.
    pub fn others(&self, text: &str) -> Vec<usize> {
        let mut others: Vec<usize> = Vec::new();
        self.spacing.symbols(text, |range, symbol| {
            if self.symbols.cell(symbol).is_none() && !text[range.clone()].chars().all(is_separator) {
                others.push(range.start);
            }
        });
        others
    }

    /// The row that `line` is meant to be, if it is ragged or has an unknown cell. If it `is_inside` a grid,
    /// anything as wide as a row is one.
    fn faulty_row(&self, runs: &[Row], line: &str, at: usize, size: usize, is_inside: bool) -> Option<Row> {
        if !self.spacing.is_spelled() {
            return runs.first().cloned();
        }
        let others = self.others(line);
        let cells: usize = runs.iter().map(|run| run.width).sum();
        let is_as_wide = cells + others.len() == size;
        let is_near = 2 * cells >= size && others.len() <= 2.min(cells) && !has_word(line);
        // A digit may be a label.
        let is_digit = |other: &&usize| line[**other..].starts_with(|first: char| first.is_ascii_digit());
        let unknown = others.iter().find(|other| !is_digit(other)).or(others.first());
        // Runs with only separators between them are in another style.
        let is_row =
            (is_near || is_inside && is_as_wide && size > 3) && (runs.len() < 2 || !others.is_empty());
        is_row.then(|| Row {
            span: at..at + line.len(),
            width: cells,
            marks: runs
                .first()
                .zip(runs.last())
                .map_or(0..0, |(first, last)| first.marks.start..last.marks.end),
            unknown: unknown.filter(|_| is_as_wide || runs.len() > 1).map(|other| at + other),
        })
    }
}

impl Block {
    /// A row at the offset `at` that has no cells yet.
    pub(super) fn row_at(&self, at: usize) -> Row {
        Row { span: at..at, width: 0, marks: self.marks.len()..self.marks.len(), unknown: None }
    }

    #[inline]
    pub(super) fn add_cell(&mut self, row: &mut Row, cell: Cell) {
        if cell != Cell::Free {
            self.marks.push(Mark { column: row.width as u32, is_queen: cell == Cell::Queen });
            row.marks.end += 1;
        }
        row.width += 1;
    }

    /// Adds the rows of `size` cells that make up `run`.
    fn add_parts(&mut self, run: Row, size: usize) {
        let mut next = run.marks.start;
        for first in (0..run.width).step_by(size) {
            let marks = &mut self.marks[next..run.marks.end];
            let count = marks.partition_point(|mark| (mark.column as usize) < first + size);
            marks[..count].iter_mut().for_each(|mark| mark.column -= first as u32);
            self.rows.push(Row { width: size, marks: next..next + count, ..run.clone() });
            next += count;
        }
    }

    pub fn marks(&self, row: &Row) -> &[Mark] {
        &self.marks[row.marks.clone()]
    }

    /// For [placed](Spacing::Placed) `rows`, what turns the position of a mark into its column.
    pub fn scale(&self, rows: &[Row]) -> impl Fn(u32) -> u32 + use<> {
        let positions = || rows.iter().flat_map(|row| self.marks(row)).map(|mark| mark.column);
        let origin = positions().min().unwrap_or(0);
        let stride = positions().fold(0, |stride, position| gcd(stride, position - origin)).max(1);
        move |position| (position - origin) / stride
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The rows of the grids that stand `abreast` in a `band`, one grid after another.
fn in_order(band: &[Row], abreast: usize) -> impl Iterator<Item = Row> {
    (0..abreast).flat_map(move |grid| band[grid..].iter().step_by(abreast).cloned())
}

/// Whether `line` is drawn like `+---+---+`, `|---|---|` or `--- 2 ---`.
pub fn is_rule(line: &str) -> bool {
    let mut parts = line.split_whitespace();
    if let [Some(left), Some(number), Some(right), None] = [(); 4].map(|()| parts.next())
        && number.trim_start_matches('#').parse::<u32>().is_ok()
    {
        return left == right && left.len() > 1 && left.chars().all(|it| "-=*#~_+".contains(it));
    }
    let is_drawing = |character: char| {
        matches!(character, '+' | '=' | '~' | '`' | ':' | '\u{2500}'..='\u{257f}')
            && !BARS.contains(&character)
    };
    let is_stroke =
        |character: char| is_drawing(character) || BARS.contains(&character) || "- \t".contains(character);
    line.chars().all(is_stroke) && (line.contains(is_drawing) || line.contains("--") && line.contains(BARS))
}

/// Whether the line at the offset `at` is the rule below the head of a table in Markdown.
pub fn is_markdown_rule(text: &str, at: usize) -> bool {
    let is_in_table = |line: &str| line.trim_start_matches(' ').starts_with('|');
    if !is_in_table(&text[at..]) {
        return false;
    }
    let (line, mut above) = (line_at(text, at).0, text[..at].trim_end().lines().rev());
    let is_head = |head: &str| is_in_table(head) && head.matches('|').count() == line.matches('|').count();
    line.contains('-')
        && line.chars().all(|character| "|-: ".contains(character))
        && above.next().is_some_and(|head| is_head(head) && head.contains(char::is_alphanumeric))
        && above.next().is_none_or(|line| !is_in_table(line))
}
