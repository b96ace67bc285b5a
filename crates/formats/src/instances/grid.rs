//! Grids: n lines of n cells, with titles or blank lines between them, or under their size as in UVa 11195.

use queens_core::internal::counted;
use queens_core::{Problem, Square};

use super::line::{Cell, Line, lines};
use super::{Instances, after_the_end, problem_at, size_at};
use crate::limits::{MAX_GRID_LINES, MAX_INSTANCES};
use crate::text::{Place, ReadError, quoted};

/// The smallest grids that may follow each other with nothing between. Below it, a tall grid is a mistake.
const SMALLEST_STACKED: usize = 4;

#[derive(Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    width: usize,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>) -> Self {
        Self { line, width: line.cells().count() }
    }
}

fn bounded_lines(text: &str) -> Result<impl Iterator<Item = Line<'_>>, ReadError> {
    match text.lines().nth(MAX_GRID_LINES) {
        Some(_) => {
            Err(Place::START
                .error(format!("a file of grids may have {MAX_GRID_LINES} lines: split this one")))
        }
        None => Ok(lines(text)),
    }
}

pub(super) fn read(text: &str) -> Result<Instances, ReadError> {
    let mut lines = bounded_lines(text)?.peekable();
    let mut instances = Instances::new();
    let mut title: Option<Line> = None;
    let mut titles: Vec<Row> = Vec::new();
    while instances.len() <= MAX_INSTANCES {
        let rows: Vec<Row> =
            std::iter::from_fn(|| lines.next_if(|line| !line.is_title())).map(Row::new).collect();
        let next_title = lines.next();
        let known = instances.len();
        for grid in grids(&rows) {
            // A row that is mostly mistyped passes for a title, and leaves its grid short.
            let is_row = |line: &Line| grid.len() < grid[0].width && line.cells().count() == grid[0].width;
            let mistyped =
                [title, next_title].into_iter().flatten().find(is_row).and_then(Line::unknown_cell);
            instances.push(mistyped.map_or_else(|| problem(&grid, None), Err));
        }
        // As many titles in a row as each has cells are a grid in other symbols.
        let next = next_title.map(Row::new);
        if !rows.is_empty() || titles.last().map(|row| row.width) != next.map(|row| row.width) {
            titles.clear();
        }
        titles.extend(next);
        if titles.len() >= SMALLEST_STACKED && titles.len() == titles[0].width {
            instances.push(problem(&std::mem::take(&mut titles), None));
        }
        match (title, next_title) {
            (_, Some(_)) => title = next_title,
            (Some(last), None) if instances.len() == known && instances.last().is_none_or(Result::is_ok) => {
                let message =
                    format!("{} is not a row of cells, and no grid follows it", quoted(last.text.trim()));
                instances.push(Err(last.place().error(message)));
                break;
            }
            _ => break,
        }
    }
    instances.dedup_by(|one, other| one.is_err() && one == other);
    Ok(instances)
}

/// Divides the rows between two titles. Blank lines divide them, unless both sides fit in one grid.
fn grids<'a>(rows: &[Row<'a>]) -> Vec<Vec<Row<'a>>> {
    let mut grids: Vec<Vec<Row>> = Vec::new();
    let has_marks = rows.iter().any(|row| !row.line.is_void());
    for block in rows.chunk_by(|above, below| above.line.number + 1 == below.line.number) {
        let block = without_padding(block);
        let width = commonest_width(&block);
        match grids.last_mut() {
            Some(grid) if grid.len() + block.len() <= grid[0].width => grid.extend(block),
            _ if has_marks
                && block.iter().all(|row| row.line.text.trim().is_empty())
                && block.len() != width => {}
            _ if width >= SMALLEST_STACKED && block.len().is_multiple_of(width) => {
                grids.extend(block.chunks(width).map(<[Row]>::to_vec));
            }
            _ => grids.push(block),
        }
    }
    grids
}

/// A grid that spells out its free cells means nothing by the empty rows and columns that a spreadsheet
/// puts around it. In any other grid they are free squares.
fn without_padding<'a>(block: &[Row<'a>]) -> Vec<Row<'a>> {
    if block.iter().all(|row| row.width == block.len()) {
        return block.to_vec();
    }
    let trim = |row: &Row<'a>| {
        Row::new(Line { text: row.line.text.trim_end_matches([',', ';', '\t', ' ']), ..row.line })
    };
    let trimmed: Vec<Row> = block.iter().filter(|row| !row.line.is_void()).map(trim).collect();
    let has =
        |kind: Cell| trimmed.iter().any(|row| row.line.cells().any(|cell| Cell::parse(cell) == Some(kind)));
    if has(Cell::Free) && !has(Cell::Empty) { trimmed } else { block.to_vec() }
}

/// The width of most rows, so that the odd one out gets the blame.
fn commonest_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(usize::eq);
    runs.max_by_key(|run| (run.len(), run[0] == rows.len())).map_or(0, |run| run[0])
}

/// The problem of one grid, which may have its size `declared` at some place.
fn problem(rows: &[Row], declared: Option<(Place, u32)>) -> Result<Problem, ReadError> {
    if let Some(error) = rows.iter().find_map(|row| row.line.unknown_cell()) {
        return Err(error);
    }
    let (start, size) = declared.unwrap_or_else(|| (rows[0].line.place(), commonest_width(rows) as u32));
    if let Some(row) = rows.iter().find(|row| row.width != size as usize) {
        let text = row.line.text.trim_end_matches(' ');
        let place = row.line.place_of(row.line.cells().nth(size as usize).unwrap_or(&text[text.len()..]));
        return Err(place.error(format!("this row has {}, not {size}", counted(row.width, "cell"))));
    }
    if rows.len() != size as usize {
        let place = rows.get(size as usize).map_or(start, |extra| extra.line.place());
        let voids = rows.iter().any(|row| row.line.is_void());
        let note = if voids { " (a row of only separators is a row of free cells)" } else { "" };
        let height = counted(rows.len(), "row");
        return Err(
            place.error(format!("a grid of width {size} needs as many rows, but this has {height}{note}"))
        );
    }
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for (row, Row { line, .. }) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(line.cells()) {
            match Cell::parse(cell) {
                Some(Cell::Queen) => queens.push(Square::new(row, column)),
                Some(Cell::Blocked) => blocked.push(Square::new(row, column)),
                _ => {}
            }
        }
    }
    problem_at(start, size, queens, blocked, Vec::new())
}

/// `n` and a grid, repeated up to a lone `0`.
pub(super) fn read_uva(text: &str) -> Result<Instances, ReadError> {
    let is_preamble = |line: &Line| line.is_void() || (line.is_title() && !line.has_numbers(1));
    let mut lines = bounded_lines(text)?.skip_while(is_preamble).peekable();
    let mut instances = Instances::new();
    while let Some(header) = lines.next().filter(|_| instances.len() <= MAX_INSTANCES) {
        let size = header.numbers("the size of a grid").and_then(|[n]| size_at(header.place(), n));
        if size == Ok(0) {
            instances.extend(after_the_end(lines));
            break;
        }
        let rows: Vec<Row> =
            std::iter::from_fn(|| lines.next_if(|line| !line.has_numbers(1))).map(Row::new).collect();
        instances.push(size.and_then(|size| problem(&without_padding(&rows), Some((header.place(), size)))));
    }
    Ok(instances)
}
