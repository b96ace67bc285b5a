//! Finds the square grids in a block of rows. They may be labelled, stacked, side by side, each on one
//! line, or drawn with blanks for their free squares.

use queens_sys::text::counted;

use super::picture::{Picture, Row, count};
use super::row::{EMPTY, NUMBER, ONE, QUEEN, SPACE};
use super::{Role, Sink};
use crate::text::{Fault, Place};

/// The smallest grids that may follow each other with nothing between. Below it, a tall grid is a mistake.
const SMALLEST_STACKED: usize = 4;

/// n rows of n cells.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    rows: &'a [Row],
    picture: &'a Picture,
    /// If cells are found by their positions: that of the first column, and the distance between two.
    scale: Option<[usize; 2]>,
}

/// Rows that make no grid.
pub(crate) struct Misfit {
    pub(crate) place: Place,
    pub(crate) last_line: u64,
    /// The width of most of them.
    pub(crate) size: usize,
    pub(crate) fault: Fault,
}

impl<'a> Grid<'a> {
    pub(crate) fn size(self) -> u32 {
        self.rows.len() as u32
    }

    pub(crate) fn place(self, row: u32) -> Place {
        self.rows[row as usize].place
    }

    /// How many lines away the labels of its columns may stand. Packed cells have no room for any.
    pub(crate) fn reach(self) -> u8 {
        self.rows[0].reach
    }

    /// The column and the symbol of each cell of `row`. Blank cells may be left out.
    pub(crate) fn cells(self, row: u32) -> impl Iterator<Item = (u32, u8)> + 'a {
        drawn(&self.rows[row as usize], self.picture).enumerate().map(move |(index, (position, cell))| {
            (self.scale.map_or(index, |[origin, stride]| (position - origin) / stride) as u32, cell)
        })
    }

    /// The column of the queen of `row`, if all of its other cells are dots.
    pub(crate) fn queen_among_dots(self, row: u32) -> Option<u32> {
        let row = self.rows.get(row as usize).filter(|_| self.scale.is_none())?;
        let cells = &self.picture.cells[row.range()];
        let queen = cells.iter().position(|&cell| cell == QUEEN)?;
        (count(cells, b'.') + 1 == row.width).then(|| count(&cells[..queen], b'.'))
    }

    /// Where the first `symbol` of `row` stands, and its text, if it is none of the usual ones.
    pub(crate) fn unknown(self, row: u32, symbol: u8) -> Option<(Place, &'a str)> {
        let range = self.rows[row as usize].range();
        self.picture.unknown(range.into_iter().find(|&offset| self.picture.cells[offset] == symbol)?)
    }
}

/// The cells of `row` with their positions.
fn drawn<'a>(row: &Row, picture: &'a Picture) -> impl DoubleEndedIterator<Item = (usize, u8)> + use<'a> {
    picture.cells[row.range()].iter().copied().enumerate().filter(|&(_, cell)| cell != SPACE)
}

/// Whether the first cells of the rows are labels, and whether the last are: numbers or letters that run
/// through a range.
pub(super) fn labelled_ends(rows: &[Row]) -> [bool; 2] {
    [0, 1].map(|end| {
        let labels: Option<Vec<u32>> =
            rows.iter().map(|row| row.labels[end].filter(|_| row.width > 1)).collect();
        labels.is_some_and(|mut labels| {
            labels.sort_unstable();
            labels.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
        })
    })
}

fn remove_labels(rows: &mut [Row], picture: &Picture) {
    let mut ends = labelled_ends(rows);
    if rows.len() < 3 {
        // So few cells run through a range by chance, unless they are the only numbers.
        let numbers =
            |row: &Row| drawn(row, picture).filter(|(_, cell)| [b'0', ONE, NUMBER].contains(cell)).count();
        ends = [
            ends[0] && rows.iter().all(|row| numbers(row) == 1 && row.width as usize == rows.len() + 1),
            false,
        ];
    }
    for row in rows {
        if ends[1]
            && let Some((last, _)) = drawn(row, picture).next_back()
        {
            (row.end, row.padding[1], row.width) = (row.range().start + last, 0, row.width - 1);
        }
        if ends[0]
            && let Some((first, _)) = drawn(row, picture).next()
        {
            (row.start, row.padding[0], row.width) = (row.range().start + first + 1, 0, row.width - 1);
        }
        if ends.contains(&true) {
            // A blank line and a rule may come between a table and its head.
            (row.fields, row.reach) = (row.width, 3);
        }
    }
}

/// How many of `rows`, from the start, make whole grids one below the other.
fn stacked(rows: &[Row]) -> usize {
    let mut done = 0;
    while let Some(first) = rows.get(done)
        && let width = first.width as usize
        && (width >= SMALLEST_STACKED || width == rows.len())
        && rows.get(done..done + width).is_some_and(|grid| grid.iter().all(|row| row.width == first.width))
    {
        done += width;
    }
    done
}

/// Hands `sink` each grid that `rows` make.
pub(super) fn divide<E>(
    rows: &mut [Row],
    picture: &Picture,
    role: Role,
    sink: &mut Sink<E>,
) -> Result<(), E> {
    let height = rows.len();
    let labels = usize::from(height > 2 && rows[0].labels[0].is_some() && labelled_ends(rows)[0]);
    if rows.iter().all(|row| row.fields as usize == height + labels) {
        rows.iter_mut().for_each(|row| (row.padding, row.width) = ([0; 2], row.fields));
    }
    // The rows of a long listing need nothing more.
    if rows.iter().all(|row| row.width as usize == height && row.labels[0].is_none() && !row.may_be_rule)
        && (height == 1
            || rows[0].place.line != rows[1].place.line
            || rows[0].place.line == rows[height - 1].place.line)
        && rows.iter().all(|row| row.queens < 2 || role == Role::Puzzle)
    {
        return sink(Ok(Grid { rows, picture, scale: None }));
    }
    let mut rows = without_rules(rows, picture, role);
    remove_labels(&mut rows, picture);
    if role == Role::Board {
        rows = split_wide_rows(rows, picture);
    }
    let rows = one_below_another(rows, picture);

    let whole = stacked(&rows);
    if whole < rows.len()
        && let Some((size, scale)) = by_position(&rows, picture, role)
    {
        return rows.chunks(size).try_for_each(|rows| sink(Ok(Grid { rows, picture, scale: Some(scale) })));
    }
    // What is left over may belong to the grid above it.
    let sure = match rows[..whole].last() {
        Some(last) if whole < rows.len() => whole - last.width as usize,
        _ => whole,
    };
    let (mut grids, rest) = rows.split_at(sure);
    while let Some(first) = grids.first() {
        let (rows, later) = grids.split_at(first.width as usize);
        sink(Ok(Grid { rows, picture, scale: None }))?;
        grids = later;
    }
    misfit(rest, picture, role).map_or(Ok(()), |fault| sink(Err(fault)))
}

/// A grid that spells out its free cells means nothing by the empty rows of a spreadsheet. A board means
/// nothing by rules, unless it needs them for rows.
fn without_rules(rows: &[Row], picture: &Picture, role: Role) -> Vec<Row> {
    let is_void = |row: &Row| picture.is_void(row);
    let mut filled = rows.iter().filter(|row| !is_void(row));
    let is_spelled = filled.clone().all(|row| drawn(row, picture).all(|(_, cell)| cell != EMPTY))
        && filled.any(|row| drawn(row, picture).any(|(_, cell)| b".-_0".contains(&cell)));
    let is_square = rows.iter().all(|row| row.width as usize == rows.len());
    let mut rows: Vec<Row> =
        rows.iter().filter(|row| is_square || !(is_spelled && is_void(row))).copied().collect();
    // As many rules in a row as each is wide are a board with no queens.
    let runs = rows.chunk_by(|above, below| above.may_be_rule && below.may_be_rule);
    let solid = runs.filter(|run| !run[0].may_be_rule || run.len() >= run[0].width as usize).flatten();
    let solid: Vec<Row> = solid.copied().collect();
    let has_own_rules =
        role == Role::Board && (stacked(&solid) == solid.len() || stacked(&rows) < rows.len());
    if rows.iter().all(is_void) && (solid.is_empty() || role == Role::Board) {
        rows.clear();
    } else if (solid.is_empty() && rows.len() == 1) || has_own_rules {
        rows = solid;
    }
    rows
}

/// Cuts each row that has k queens into k rows, if all do. Boards side by side give such rows, and so does
/// a board on one line.
fn split_wide_rows(rows: Vec<Row>, picture: &Picture) -> Vec<Row> {
    let Some(&Row { queens, width, .. }) = rows.first().filter(|row| row.queens > 1) else { return rows };
    let size = (width / queens) as usize;
    let is_alike = rows.iter().all(|row| (row.queens, row.width) == (queens, width));
    let makes_boards =
        size == queens as usize || (rows.len().is_multiple_of(size.max(1)) && rows.len() != width as usize);
    if !is_alike || !width.is_multiple_of(queens) || size < SMALLEST_STACKED || !makes_boards {
        return rows;
    }
    let parts = rows.iter().flat_map(|row| {
        let (base, end) = (row.range().start, row.range().end);
        let starts: Vec<usize> =
            drawn(row, picture).step_by(size).map(|(at, _)| base + at).chain([end]).collect();
        (1..starts.len()).map(move |part| Row {
            start: starts[part - 1],
            end: starts[part],
            padding: [0; 2],
            width: size as u32,
            ..*row
        })
    });
    parts.collect()
}

/// Puts in order the rows of grids that stand side by side.
fn one_below_another(rows: Vec<Row>, picture: &Picture) -> Vec<Row> {
    let lines = || rows.chunk_by(|one, other| one.place.line == other.place.line);
    let Some(top) = lines().next().filter(|top| top.len() > 1) else { return rows };
    let (abreast, size) = (top.len(), top[0].width as usize);
    if size < 2 || !rows.len().is_multiple_of(abreast * size) || lines().any(|line| line.len() != abreast) {
        return rows;
    }
    let source = |index: usize| {
        let (band, within) = (index / (abreast * size), index % (abreast * size));
        rows[band * abreast * size + within % size * abreast + within / size]
    };
    let reordered: Vec<Row> = (0..rows.len()).map(source).collect();
    // With n rows on each of n lines, the queens of a solution tell which way the boards run.
    let has_own_columns = |rows: &[Row]| {
        let column = |row: &Row| drawn(row, picture).position(|(_, cell)| cell == QUEEN || cell == ONE);
        let mut columns: Vec<usize> = rows[..size].iter().filter_map(column).collect();
        columns.sort_unstable();
        columns.into_iter().eq(0..size)
    };
    if abreast.is_multiple_of(size) && (has_own_columns(&rows) || !has_own_columns(&reordered)) {
        rows
    } else {
        reordered
    }
}

/// The size and the scale of grids whose blank cells show only in where the others stand.
fn by_position(rows: &[Row], picture: &Picture, role: Role) -> Option<(usize, [usize; 2])> {
    let positions = || rows.iter().flat_map(|row| drawn(row, picture).map(|(position, _)| position));
    let origin = positions().min()?;
    let stride = positions().fold(0, |stride, position| gcd(stride, position - origin)).max(1);
    let span = (positions().max()? - origin) / stride + 1;
    let last = |row: &Row| drawn(row, picture).next_back();
    let has_blanks =
        |row: &Row| last(row).is_some_and(|(at, _)| (at - origin) / stride >= row.width as usize);
    let stop_at_queens = rows.iter().all(|row| last(row).is_some_and(|(_, cell)| cell == QUEEN));
    let size = match rows.len() {
        _ if !rows.iter().any(has_blanks) && !stop_at_queens => return None,
        height if height == span || (span >= SMALLEST_STACKED && height.is_multiple_of(span)) => span,
        // Its columns are unknown, but they are too few for any solution.
        height if height > span && role == Role::Board => height,
        _ => return None,
    };
    Some((size, [origin, stride]))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What keeps `rows` from being a grid, unless they are just ornament or a stray word.
fn misfit(rows: &[Row], picture: &Picture, role: Role) -> Option<Misfit> {
    let cells = || rows.iter().flat_map(|row| drawn(row, picture).map(|(_, cell)| cell));
    let has_queen = cells().any(|cell| cell == QUEEN);
    let is_mixed = cells().any(|cell| Some(cell) != cells().next());
    let is_word =
        rows.len() == 1 && picture.cells[rows[0].range()].trim_ascii().len() == rows[0].width as usize;
    let is_stray =
        role == Role::Board && !has_queen && rows.len() < 3 && (is_word || !is_mixed || rows[0].width < 4);
    if rows.is_empty() || (is_stray && (is_word || cells().all(|cell| cell != b'0'))) {
        return None;
    }
    // The width of most rows, so that the odd one out gets the blame.
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width as usize).collect();
    widths.sort_unstable();
    let size = widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), run[0] == rows.len()))?[0];
    let error = match rows.iter().enumerate().find(|(_, row)| row.width as usize != size) {
        Some((index, row)) => {
            row.place.error(format!("row {index} has {}, not {size}", counted(row.width as usize, "cell")))
        }
        None => {
            let has_voids = rows.iter().any(|row| picture.is_void(row));
            let note = if has_voids { " (a row of only separators is a row of free cells)" } else { "" };
            let place = rows.get(size).unwrap_or(&rows[0]).place;
            place.error(format!("the grid has {}, not {size}{note}", counted(rows.len(), "row")))
        }
    };
    // Rows that are far from a square are more likely a form that is not known, and blank cells are easily lost.
    let is_near = rows.len() > 1 && size > 1 && 2 * rows.len() > size && 2 * widths[0] > size;
    let is_near = is_near && (widths[0] == widths[rows.len() - 1] || cells().all(|cell| cell != EMPTY));
    let is_numeric = role == Role::Board && cells().all(|cell| [b'0', ONE, NUMBER].contains(&cell));
    let mut zeros = cells().enumerate().filter(|&(_, cell)| cell == b'0').map(|(row, _)| row);
    let fault = match (zeros.next(), zeros.next()) {
        // Alone, `0 0 0 1` is a list of columns.
        (Some(one), Some(other)) if is_numeric && rows.len() == 1 => Fault::Misshapen(
            rows[0].place.error(format!("the queens at {one},0 and {other},0 share a column")),
        ),
        _ if is_near || is_numeric => Fault::Misshapen(error),
        _ if role == Role::Puzzle => Fault::Unreadable(error),
        _ => Fault::Unreadable(error.place.error(format!("{}, so its form is unknown", error.message))),
    };
    Some(Misfit { place: rows[0].place, last_line: rows[rows.len() - 1].place.line, size, fault })
}
