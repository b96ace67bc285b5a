//! Chooses the style of a puzzle's grid. Its symbols are known, and any of its rows may be empty.

use queens_core::Square;
use queens_sys::text::counted;

use super::line::Line;
use super::titles::Spanned;
use super::{Instance, claim, problem_at};
use crate::grid::symbol::{self, BLOCKED, FREE, NUMBERS, ONE, QUEEN, Symbols, ZERO};
use crate::grid::{Block, Row, Spacing, Style, is_rule, line_at};
use crate::text::{Place, ReadError, after_label, is_separator, offset, quoted, words};

const SYMBOLS: Symbols = Symbols::new(&[QUEEN, ONE], &FREE, &BLOCKED);

/// The smallest grids that may follow each other with nothing between. Below it, a tall grid is a mistake.
const SMALLEST_STACKED: usize = 4;

/// What stands before the cells of a row such as `Puzzle 2: .Q..`, and those cells.
pub(super) fn labelled(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once([':', '=', '>']).filter(|(label, _)| label.contains(char::is_alphabetic))
}

/// Whether `text` only looks like a labelled row, as `blocked: 0,1`, `n = 10` and `int: q` do.
fn is_statement(text: &str) -> bool {
    labelled(text).is_some_and(|(label, cells)| {
        claim::is_key(label) || words(cells).flat_map(str::chars).nth(1).is_none()
    })
}

/// Whether `text` is cells, perhaps with labels and one mistake, and no list of numbers or heading.
pub(super) fn is_row(text: &str) -> bool {
    let body = after_label(text);
    let is_alone = words(body).nth(1).is_none();
    let [mut zeros, mut ones, mut numbers, mut signs, mut others] = [0; 5];
    let mut kinds: Vec<u8> = Vec::new();
    let mut count = |symbol: u8| match symbol {
        ZERO => zeros += 1,
        ONE => ones += 1,
        _ if NUMBERS.contains(&symbol) => numbers += 1,
        _ if SYMBOLS.cell(symbol).is_some() => signs += 1,
        _ => {
            others += 1;
            kinds.extend((kinds.last() != Some(&symbol)).then_some(symbol));
        }
    };
    for word in words(body) {
        match symbol::of_word(word) {
            symbol if NUMBERS.contains(&symbol) && !is_alone && word.len() < 4 => count(symbol),
            symbol if SYMBOLS.cell(symbol).is_some() && !is_alone => count(symbol),
            _ => word
                .chars()
                .map(symbol::of_character)
                .for_each(|it| count(if NUMBERS.contains(&it) { b'?' } else { it })),
        }
    }
    let ends_with_mark = body.trim_end_matches(is_separator).ends_with(|last: char| !last.is_ascii_digit());
    match (signs, zeros + ones + numbers) {
        _ if is_statement(text) => false,
        // A grid in other symbols.
        (0 | 1, 0) if kinds.len() == 1 && others > 2 && signs + others > 3 => {
            !is_rule(text) && kinds != *b"?"
        }
        _ if others > 1 || numbers > 2 => false,
        (0, 0) => others == 0 && !Spacing::dividing(body).is_empty(),
        // A list of columns has one 0 at most.
        (0, _) => zeros > 2 || zeros > 0 && numbers + others == 0 && (zeros > 1 || ones == 1),
        (_, 0) => {
            others == 0
                || signs > 2
                || !body.contains(|it: char| it.is_alphanumeric() || "/<>%\\".contains(it))
        }
        (_, digits) => signs + zeros > 2 || digits == 1 && others == 0 && ends_with_mark && !is_alone,
    }
}

/// One way to read the rows that start on a line.
struct Reading {
    style: Style,
    size: usize,
    block: Block,
}

/// The puzzles that start on `first`, a line of `text` that [is a row](is_row), or else what is wrong there. There
/// are none if it is only a rule, or an empty row of a spreadsheet.
pub(super) fn read(text: &str, first: Line) -> Vec<Spanned> {
    let start = offset(first.text, text);
    let is_spelled = |line: &str| words(line).any(|word| FREE.contains(&symbol::of_word(word)));
    let mut below = text[start..].lines().take(1000).skip_while(|line| words(line).next().is_none());
    if first.is_void() && below.next().is_some_and(|line| is_spelled(line) && is_row(line)) {
        return Vec::new();
    }
    let mut best: Option<((bool, usize), Reading)> = None;
    for reading in readings(text, start) {
        let rows = &reading.block.rows;
        let is_whole = reading.is_whole(text, start);
        let rank =
            (is_whole, rows.iter().filter(|row| row.width == reading.size || row.unknown.is_some()).count());
        let has_free = is_whole && rows.iter().any(|row| reading.block.marks(row).len() < row.width);
        // Cells that are spelled out leave no doubt, and the blanks around them are no cells.
        let are_spelled = matches!(reading.style.spacing, Spacing::Packed | Spacing::Spaced);
        if has_free && are_spelled {
            return reading.puzzles(text, first, true);
        } else if is_whole && are_spelled && first.text.split([',', ';', '\t']).any(str::is_empty) {
            continue;
        } else if best.as_ref().is_none_or(|(other, _)| rank > *other) {
            best = Some((rank, reading));
        }
    }
    match best {
        Some(((true, _), reading)) => reading.puzzles(text, first, false),
        Some((_, reading)) if !reading.is_ornament(text) => vec![reading.fault(text, first)],
        Some(_) => Vec::new(),
        None => {
            let style =
                Style { spacing: Spacing::Packed, labels: [false; 2], is_abreast: false, symbols: SYMBOLS };
            let rows = text[start..].lines().take_while(|line| is_row(line)).count() as u64;
            let error = |&at: &usize| {
                unknown_cell(first.place().after(&first.text[..at]), style.spacing, &first.text[at..])
            };
            let others = if is_rule(first.text) { Vec::new() } else { style.others(first.text) };
            others
                .first()
                .map(|at| (first.number..=first.number + rows - 1, Err(error(at))))
                .into_iter()
                .collect()
        }
    }
}

/// The error for the cell that `text` starts with.
fn unknown_cell(place: Place, spacing: Spacing, text: &str) -> ReadError {
    let advice = "write . for a free square, Q for a fixed queen and # for a blocked square";
    place.error(format!("unknown cell {}: {advice}", quoted(spacing.symbol_at(text))))
}

fn readings(text: &str, start: usize) -> impl Iterator<Item = Reading> {
    let (line, next) = line_at(text, start);
    let spacings = [Spacing::Packed, Spacing::Spaced].into_iter().chain(Spacing::dividing(line));
    let styles = spacings.chain([Spacing::Placed { from_end: false }]).flat_map(|spacing| {
        let ends = [[false, false], [true, false], [true, true]];
        ends.map(|labels| Style { spacing, labels, is_abreast: true, symbols: SYMBOLS })
    });
    // Where a border is missing on one side only, a lost row or a stray blank would change the size unseen.
    let is_even = |style: &Style| match style.spacing {
        Spacing::Divided { divider: '[' | '(', .. } => true,
        Spacing::Divided { borders: [left, right], .. } => left == right || left && style.labels[0],
        _ => true,
    };
    let is_one_cell = words(line).flat_map(str::chars).count() == 1 && !line.contains([',', ';', '\t']);
    styles.filter(is_even).flat_map(move |style| {
        let widest = |line: &str| style.runs(line).into_iter().map(|[width, _]| width).max();
        let mut sizes: Vec<usize> = match style.spacing {
            Spacing::Placed { .. } => {
                vec![text[start..].lines().take_while(|line| is_row(line)).take(1000).count()]
            }
            _ => [line, line_at(text, next).0].into_iter().filter_map(widest).collect(),
        };
        sizes.dedup();
        sizes.into_iter().filter(move |&size| size > 1 || size == 1 && is_one_cell).filter_map(move |size| {
            let mut block = style.block(text, start, size);
            // What follows a whole grid may only be like a row, as the labels of its columns are.
            let is_other = |row: &Row| {
                !row.fits(size) && !is_row(line_of(text, row)) || is_statement(line_of(text, row))
            };
            let whole = block.rows.iter().step_by(size).skip(1).position(is_other);
            block.rows.truncate(whole.map_or(usize::MAX, |grids| (grids + 1) * size));
            (!block.rows.is_empty()).then(|| Reading { style: style.clone(), size, block })
        })
    })
}

/// The line of `text` that has `row`.
fn line_of<'a>(text: &'a str, row: &Row) -> &'a str {
    line_at(text, text[..row.span.start].rfind('\n').map_or(0, |end| end + 1)).0
}

impl Reading {
    fn end(&self) -> usize {
        self.block.rows.iter().map(|row| row.span.end).max().unwrap_or(0)
    }

    /// Whether its rows make grids, and nothing else stands on their lines but labels.
    fn is_whole(&self, text: &str, start: usize) -> bool {
        let (rows, size) = (&self.block.rows, self.size);
        let lines = || text[start..line_at(text, self.end()).1].lines();
        let is_tall = size < SMALLEST_STACKED && rows.len() > size;
        if !rows.len().is_multiple_of(size) || is_tall || !rows.iter().all(|row| row.fits(size)) {
            return false;
        }
        let is_placed = matches!(self.style.spacing, Spacing::Placed { .. });
        let has_no_others = |line: &str| match self.style.unlabelled(after_label(line)) {
            Some(cells) if is_placed => self.style.others(cells).is_empty(),
            Some(cells) => {
                self.style.others(cells).is_empty()
                    && self.style.runs(after_label(line)).iter().all(|[width, _]| width % size == 0)
            }
            None => false,
        };
        let is_gap = |line: &str| {
            !line.contains(char::is_alphanumeric)
                && !rows.iter().any(|row| {
                    offset(line, text).abs_diff(row.span.start) <= line.len()
                        && row.span.start >= offset(line, text)
                })
        };
        let labels = || lines().filter_map(|line| words(after_label(line)).next().filter(|_| !is_gap(line)));
        let has_labels =
            !self.style.labels[0] || labels().take(size).zip(labels().skip(1)).all(|(one, next)| one != next);
        // Blank cells show only if the marks reach from the first column to the last.
        let scale = self.block.scale(rows);
        let last = || rows.iter().flat_map(|row| self.block.marks(row)).map(|mark| scale(mark.column)).max();
        let has_blanks = || {
            size >= SMALLEST_STACKED
                && last() == Some(size as u32 - 1)
                && !lines().any(|line| line.contains(['.', '·', '_', '|']))
        };
        lines().all(|line| has_no_others(line) || is_gap(line)) && has_labels && (!is_placed || has_blanks())
    }

    /// Whether it is a rule or two, or only separators.
    fn is_ornament(&self, text: &str) -> bool {
        let is_void = |row: &Row| words(&text[row.span.clone()]).next().is_none();
        let is_rule = |row: &Row| row.is_uniform() && !text[row.span.clone()].contains(['.', '·', 'Q', '0']);
        self.block.rows.iter().all(is_void)
            || is_rule(&self.block.rows[0]) && !self.block.rows[1..].iter().any(|row| row.fits(self.size))
    }

    /// Its puzzles. If they `are_spelled`, they take the empty rows of a spreadsheet that follow them.
    fn puzzles(&self, text: &str, first: Line, are_spelled: bool) -> Vec<Spanned> {
        let mut known = (offset(first.text, text), first.place());
        let mut all: Vec<Spanned> = Vec::new();
        for rows in self.block.rows.chunks(self.size) {
            let [top, bottom] = [&rows[0], &rows[self.size - 1]].map(|row| row.span.start);
            let place = known.1.after(&text[known.0..top]);
            known = (top, place);
            all.push((place.line..=place.after(&text[top..bottom]).line, self.problem(rows, place)));
        }
        let below = text[line_at(text, self.end()).1..].lines();
        let voids = below.take_while(|line| {
            are_spelled && line.contains([',', ';', '\t']) && words(line).next().is_none()
        });
        if let Some((lines, _)) = all.last_mut() {
            *lines = *lines.start()..=*lines.end() + voids.count() as u64;
        }
        all
    }

    fn problem(&self, rows: &[Row], place: Place) -> Instance {
        let (mut queens, mut blocked) = (Vec::new(), Vec::new());
        let scale = matches!(self.style.spacing, Spacing::Placed { .. }).then(|| self.block.scale(rows));
        for (row, index) in rows.iter().zip(0..) {
            for mark in self.block.marks(row) {
                let square =
                    Square::new(index, scale.as_ref().map_or(mark.column, |scale| scale(mark.column)));
                if mark.is_queen { queens.push(square) } else { blocked.push(square) }
            }
        }
        problem_at(place, self.size as u32, queens, blocked, Vec::new())
    }

    /// What keeps its rows from being grids.
    fn fault(&self, text: &str, first: Line) -> Spanned {
        let (rows, size) = (&self.block.rows, self.size);
        let place = |at: usize| first.place().after(&text[offset(first.text, text)..at]);
        let unknown = |row: &Row| {
            let cells = self.style.unlabelled(after_label(line_of(text, row)))?;
            row.unknown.or(self.style.others(cells).first().map(|other| offset(cells, text) + other))
        };
        let ragged = rows.iter().enumerate().find(|(_, row)| row.width != size);
        let error = match (rows.iter().find_map(unknown), ragged) {
            (Some(at), _) => unknown_cell(place(at), self.style.spacing, &text[at..]),
            (_, Some((index, row))) => place(row.span.start)
                .error(format!("row {index} has {}, not {size}", counted(row.width, "cell"))),
            _ if rows.len() == size => {
                first.place().error("this grid has cells beside it that are no part of it")
            }
            _ => {
                let has_voids = rows.iter().any(|row| words(&text[row.span.clone()]).next().is_none());
                let note = if has_voids { " (a row of only separators is a row of free cells)" } else { "" };
                let message = format!("the grid has {}, not {size}{note}", counted(rows.len(), "row"));
                place(rows.get(size).unwrap_or(&rows[0]).span.start).error(message)
            }
        };
        (first.number..=place(self.end()).line, Err(error))
    }
}
