//! Chooses the style of a puzzle's grid. Its symbols are known, and any of its rows may be empty.

use queens_core::Square;
use queens_sys::text::counted;

use super::line::Line;
use super::row::{SYMBOLS, has_blanks, is_row, is_statement};
use super::titles::Spanned;
use super::{Instance, problem_at};
use crate::grid::symbol::{self, FREE};
use crate::grid::{Block, Row, Spacing, Style, is_rule, line_at};
use crate::text::{Place, ReadError, after_label, is_separator, offset, quoted, words};

/// The smallest grids that may follow each other with nothing between. Below it, a tall grid is a mistake.
const SMALLEST_STACKED: usize = 4;

/// How many lines are looked at for the height of a grid of blanks, or for the end of some empty rows.
const FAR: usize = 1000;

/// One way to read the rows that start on a line.
struct Reading {
    style: Style,
    size: usize,
    block: Block,
}

/// The puzzles that start on `first`, a line of `text` that [is a row](is_row), or else what is wrong there. There
/// are none if it is only a rule, or an empty row of a spreadsheet. `None` if it is a size after all.
pub(super) fn read(text: &str, first: Line) -> Option<Vec<Spanned>> {
    let start = offset(first.text, text);
    let is_spelled = |line: &str| words(line).any(|word| FREE.contains(&symbol::of_word(word)));
    let is_below_void = text[..start]
        .lines()
        .next_back()
        .is_some_and(|line| has_blanks(line) && words(line).next().is_none());
    let mut below = text[start..].lines().take(FAR).skip_while(|line| words(line).next().is_none());
    if first.is_void() && below.next().is_some_and(|line| is_spelled(line) && is_row(line)) {
        return Some(Vec::new());
    }
    // Failing a whole one, the reading in which most rows fit gets to say what is wrong.
    let fitting = |Reading { block, size, .. }: &Reading| {
        let rows = || block.rows.iter();
        (
            rows().filter(|row| row.width == *size || row.unknown.is_some()).count(),
            rows().filter(|row| row.fits(*size)).count(),
        )
    };
    let mut best: Option<Reading> = None;
    for reading in readings(text, start) {
        if reading.is_whole(text, start) && !(is_below_void && reading.is_ornament(text)) {
            return Some(reading.puzzles(text, first));
        } else if best.as_ref().is_none_or(|best| fitting(&reading) > fitting(best)) {
            best = Some(reading);
        }
    }
    let error = match best {
        _ if first.has_numbers(1) && has_blanks(first.text) => return None,
        Some(reading) => (!reading.is_ornament(text)).then(|| reading.fault(text, first)),
        None => without_cells(first).map(|error| (first.number, error)),
    };
    // No piece of a faulty grid is a puzzle.
    let rest = |last: u64| {
        let below = text[start..].lines().skip((last - first.number) as usize + 1);
        below.take_while(|line| is_row(line) || !line.trim().is_empty() && is_rule(line)).count() as u64
    };
    Some(error.map(|(last, error)| (first.number..=last + rest(last), Err(error))).into_iter().collect())
}

/// The error for a row in other symbols.
fn without_cells(row: Line) -> Option<ReadError> {
    let style = Style { spacing: Spacing::Packed, labels: [false; 2], is_abreast: false, symbols: SYMBOLS };
    let at = *style.others(row.text).first().filter(|_| !is_rule(row.text))?;
    Some(unknown_cell(row.place().after(&row.text[..at]), style.spacing, &row.text[at..]))
}

/// The error for the cell that `text` starts with.
fn unknown_cell(place: Place, spacing: Spacing, text: &str) -> ReadError {
    let advice = "write . for a free square, Q for a fixed queen and # for a blocked square";
    place.error(format!("unknown cell {}: {advice}", quoted(spacing.symbol_at(text))))
}

fn readings(text: &str, start: usize) -> impl Iterator<Item = Reading> {
    let (line, next) = line_at(text, start);
    let spacings =
        [Spacing::Packed, Spacing::Spaced, Spacing::Loose].into_iter().chain(Spacing::dividing(line));
    let styles = spacings.chain([Spacing::Placed { from_end: false }]).flat_map(|spacing| {
        let ends = [[false, false], [true, false], [true, true]];
        ends.map(|labels| Style { spacing, labels, is_abreast: false, symbols: SYMBOLS })
    });
    // Where a border is missing on one side only, a lost row or a stray blank would change the size unseen.
    let has_border =
        move |style: &Style| if style.labels[0] { line.trim_start() } else { line }.starts_with('|');
    let is_even = move |style: &Style| match style.spacing {
        Spacing::Divided { divider: '[' | '(', .. } => true,
        Spacing::Divided { divider: '|', borders: [false, _] } if has_border(style) => false,
        Spacing::Divided { divider: '|', borders: [left, right] } => left == right || left && style.labels[0],
        Spacing::Divided { borders: [left, _], .. } => left == style.labels[0],
        _ => true,
    };
    let is_one_cell = words(line).flat_map(str::chars).count() == 1
        && !line.contains([',', ';', '\t'])
        && !has_blanks(line);
    styles.filter(is_even).flat_map(move |style| {
        let widest = |line: &str| style.runs(line).into_iter().map(|[width, _]| width).max();
        let mut sizes: Vec<usize> = match style.spacing {
            Spacing::Placed { .. } => {
                vec![text[start..].lines().take_while(|line| is_row(line)).take(FAR).count()]
            }
            _ => [line, line_at(text, next).0].into_iter().filter_map(widest).collect(),
        };
        sizes.dedup();
        sizes.into_iter().filter(move |&size| size > 1 || size == 1 && is_one_cell).filter_map(move |size| {
            // A line with the rows of whole grids is a list of them.
            let style = Style { is_abreast: !style.runs(line).len().is_multiple_of(size), ..style.clone() };
            let mut block = style.block(text, start, size);
            // What follows a whole grid may only be like a row, as the labels of its columns are.
            let is_other = |row: &Row| {
                !row.fits(size) && !is_row(line_of(text, row)) || is_statement(line_of(text, row))
            };
            let whole = block.rows.iter().step_by(size).skip(1).position(is_other);
            block.rows.truncate(whole.map_or(usize::MAX, |grids| (grids + 1) * size));
            (!block.rows.is_empty()).then_some(Reading { style, size, block })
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
        let ends = || {
            let cells = lines().filter(|line| !self.is_gap(line)).map(|line| words(after_label(line)));
            cells.map(|mut words| [words.clone().next(), words.next_back()])
        };
        let differ = |end: usize| ends().zip(ends().skip(1)).all(|(above, below)| above[end] != below[end]);
        let is_mark =
            |end: usize| ends().next().is_some_and(|first| matches!(first[end], Some("Q" | "q" | "X" | "x")));
        let has_labels = (0..2).all(|end| !self.style.labels[end] || differ(end) && !is_mark(end));
        has_labels
            && lines().all(|line| self.has_only_rows(line) || self.is_gap(line))
            && self.is_measurable(lines())
    }

    fn is_placed(&self) -> bool {
        matches!(self.style.spacing, Spacing::Placed { .. })
    }

    /// A spreadsheet may pad a grid that spells out its free cells. In any other, a blank is a cell.
    fn may_be_padded(&self) -> bool {
        self.size > 2 && self.block.rows.iter().any(|row| self.block.marks(row).len() < row.width)
    }

    fn has_only_rows(&self, line: &str) -> bool {
        let body = after_label(line);
        if self.style.spacing.is_spelled()
            && (has_blanks(body.trim_matches(is_separator)) || has_blanks(body) && !self.may_be_padded())
        {
            return false;
        }
        let are_rows =
            || self.is_placed() || self.style.runs(body).iter().all(|[width, _]| width % self.size == 0);
        let is_read_whole = line_at(line, 0).0.len() == line.len();
        self.style.unlabelled(body).is_some_and(|cells| self.style.others(cells).is_empty())
            && are_rows()
            && is_read_whole
    }

    fn is_gap(&self, line: &str) -> bool {
        let has_rows =
            || !is_rule(line) && self.style.runs(line).iter().any(|[width, _]| width % self.size == 0);
        !line.contains(char::is_alphanumeric) && !has_rows()
    }

    /// Cells that are only blanks show if the marks reach from the first column to the last.
    fn is_measurable<'a>(&self, mut lines: impl Iterator<Item = &'a str>) -> bool {
        let (rows, size) = (&self.block.rows, self.size);
        let marks = || rows.iter().flat_map(|row| self.block.marks(row)).map(|mark| mark.column);
        let is_marks = |line: &str| {
            line.contains(|it| it != ' ')
                && !line.contains(|it: char| ".·-_".contains(it) || it != ' ' && is_separator(it))
        };
        let spans = || marks().max().map(self.block.scale(rows)) == Some(size as u32 - 1);
        !self.is_placed() || size >= SMALLEST_STACKED && spans() && lines.all(is_marks)
    }

    /// Whether it is a rule or two, or only separators.
    fn is_ornament(&self, text: &str) -> bool {
        let is_void = |row: &Row| words(&text[row.span.clone()]).next().is_none();
        let is_rule = |row: &Row| {
            row.is_uniform() && !is_void(row) && !text[row.span.clone()].contains(['.', '·', 'Q', '0'])
        };
        matches!(self.style.spacing, Spacing::Divided { divider: ',' | ';' | '\t', .. })
            && self.block.rows.iter().all(|row| is_void(row) && row.fits(self.size))
            || is_rule(&self.block.rows[0]) && !self.block.rows[1..].iter().any(|row| row.fits(self.size))
    }

    /// Its puzzles. If their cells are spelled out, they take the empty rows of a spreadsheet that follow them.
    fn puzzles(&self, text: &str, first: Line) -> Vec<Spanned> {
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
            self.style.spacing.is_spelled() && line.contains([',', ';', '\t']) && words(line).next().is_none()
        });
        if let Some((lines, _)) = all.last_mut() {
            *lines = *lines.start()..=*lines.end() + voids.count() as u64;
        }
        all
    }

    fn problem(&self, rows: &[Row], place: Place) -> Instance {
        let (mut queens, mut blocked) = (Vec::new(), Vec::new());
        let scale = self.is_placed().then(|| self.block.scale(rows));
        for (row, index) in rows.iter().zip(0..) {
            for mark in self.block.marks(row) {
                let square =
                    Square::new(index, scale.as_ref().map_or(mark.column, |scale| scale(mark.column)));
                if mark.is_queen { queens.push(square) } else { blocked.push(square) }
            }
        }
        problem_at(place, self.size as u32, queens, blocked, Vec::new())
    }

    /// Its last line, and what keeps its rows from being grids.
    fn fault(&self, text: &str, first: Line) -> (u64, ReadError) {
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
        (place(self.end()).line, error)
    }
}
