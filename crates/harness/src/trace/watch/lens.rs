//! The ways in which a variable can hold queens, and how to read each.

use queens_core::Square;
use serde_json::Value as Json;

use super::log::Variable;

/// A grid with more kinds of cell than this is read only for the first of them.
const MOST_MARKS: usize = 8;

/// Which cells stand for a queen.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Is(Json),
    /// All but the empty ones, as where each queen has a number of its own.
    IsNot(Json),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    /// Rows of cells, one list of n² cells, or a dict from squares to cells.
    Grid(Mark),
    /// Pairs of a row and a column.
    Squares,
    /// The column of each row, in a list, a string of digits or a dict.
    Columns,
    /// Only which columns are taken, by a flag for each. The rows follow from the order in which they were.
    Flags(Json),
    /// The same as the members of a set or the bits of a number, or as those that are `free` of a queen.
    Members { are_free: bool },
}

/// What a variable must be read as to give the queens on the board.
#[derive(Clone, Debug)]
pub(super) struct Lens {
    pub(super) variable: Variable,
    pub(super) form: Form,
    /// The numbers of its first row and its first column: 0 or 1.
    pub(super) base: [i64; 2],
    /// A list that is only ever overwritten has stale queens below the row that the search is at. This variable,
    /// plus this number, is how many rows count.
    pub(super) level: Option<(Variable, i64)>,
    /// Whether what it keeps as rows are the columns of its answers.
    pub(super) is_transposed: bool,
    /// Whether it gives its answer without ever storing the last queen.
    pub(super) lacks_last_queen: bool,
}

/// What a value says.
pub(super) enum Reading {
    Queens(Vec<Square>),
    TakenColumns(Vec<u32>),
    /// It has more queens than the board has rows.
    Overfull,
}

impl Form {
    /// The forms that might fit a variable with these `values`, on a board of size `n`.
    pub(super) fn all_for<'a>(values: impl Iterator<Item = &'a Json>, n: u32) -> Vec<Self> {
        let (mut marks, mut flags): (Vec<Json>, Vec<Json>) = Default::default();
        let note = |known: &mut Vec<Json>, cell: Json| {
            if known.len() < MOST_MARKS && !known.contains(&cell) {
                known.push(cell);
            }
        };
        for value in values {
            cells(value, n).into_iter().flatten().for_each(|(_, cell)| note(&mut marks, cell));
            entries(value).into_iter().flatten().for_each(|(_, cell)| note(&mut flags, cell));
        }
        let grids = marks.iter().cloned().map(Mark::Is).chain(marks.first().cloned().map(Mark::IsNot));
        let flags = if flags.len() <= 3 { flags } else { Vec::new() };
        grids
            .map(Self::Grid)
            .chain([Self::Squares, Self::Columns])
            .chain(flags.into_iter().map(Self::Flags))
            .chain([false, true].map(|are_free| Self::Members { are_free }))
            .collect()
    }

    /// Whether it says where each queen stands.
    pub(super) fn has_rows(&self) -> bool {
        !matches!(self, Self::Flags(_) | Self::Members { .. })
    }

    pub(super) fn bases(&self) -> &'static [[i64; 2]] {
        match self {
            Self::Grid(_) => &[[0, 0], [1, 1]],
            Self::Squares | Self::Columns => &[[0, 0], [1, 1], [0, 1], [1, 0]],
            Self::Flags(_) | Self::Members { .. } => &[[0, 0], [0, 1]],
        }
    }
}

impl Lens {
    /// Whether what it reads could hardly be anything but a board.
    pub(super) fn is_unmistakable(&self) -> bool {
        matches!(self.form, Form::Grid(_) | Form::Squares) && self.level.is_none()
    }

    /// Reads `value` on a board of size `n`, of which only so many `rows` may count. `None` if it is no board.
    pub(super) fn read(&self, value: &Json, n: u32, rows: Option<i64>) -> Option<Reading> {
        let pairs: Vec<[i64; 2]> = match &self.form {
            _ if value.is_null() => Vec::new(),
            Form::Grid(mark) => {
                let is_queen = |cell: &Json| match mark {
                    Mark::Is(queen) => cell == queen,
                    Mark::IsNot(empty) => cell != empty,
                };
                cells(value, n)?.into_iter().filter(|(_, cell)| is_queen(cell)).map(|(at, _)| at).collect()
            }
            Form::Squares => {
                let squares = members(value)?.iter().filter(|square| !square.is_null());
                let mut pairs: Vec<[i64; 2]> = squares.map(pair).collect::<Option<_>>()?;
                pairs.retain(|pair| !pair.contains(&-1));
                pairs
            }
            Form::Columns => {
                let column = |(row, cell): (i64, Json)| match cell {
                    Json::Array(_) | Json::Object(_) => None,
                    Json::String(digits) => Some([row, digits.parse().unwrap_or(-1)]),
                    other => Some([row, other.as_i64().unwrap_or(-1)]),
                };
                entries(value)?.into_iter().map(column).collect::<Option<_>>()?
            }
            Form::Flags(taken) => {
                let flagged = entries(value)?.into_iter().filter(|(_, flag)| flag == taken);
                return self.taken(flagged.map(|(column, _)| column).collect(), false, n);
            }
            Form::Members { are_free } => {
                let numbers = match value.as_u64() {
                    Some(bits) => (0..64).filter(|bit| bits >> bit & 1 == 1).collect(),
                    None => members(value)?.iter().map(Json::as_i64).collect::<Option<_>>()?,
                };
                return self.taken(numbers, *are_free, n);
            }
        };
        self.queens(pairs, n.into(), rows)
    }

    fn queens(&self, pairs: Vec<[i64; 2]>, n: i64, rows: Option<i64>) -> Option<Reading> {
        let mut queens: Vec<Square> = Vec::new();
        for [row, column] in pairs {
            let (row, column) = (row.saturating_sub(self.base[0]), column.saturating_sub(self.base[1]));
            // In a list of columns, a number below the first stands for no queen.
            let is_before = row < 0 || column < 0;
            if is_before && self.form != Form::Columns {
                return None;
            } else if is_before || rows.is_some_and(|rows| row >= rows.min(n)) {
                continue;
            } else if column >= n {
                return None;
            } else if row >= n {
                return Some(Reading::Overfull);
            }
            queens.push(self.square(row as u32, column as u32));
        }
        queens.dedup();
        Some(Reading::Queens(queens))
    }

    fn taken(&self, numbers: Vec<i64>, are_free: bool, n: u32) -> Option<Reading> {
        let column = |number: i64| u32::try_from(number.checked_sub(self.base[1])?).ok().filter(|&it| it < n);
        let given: Vec<u32> = numbers.into_iter().map(column).collect::<Option<_>>()?;
        Some(Reading::TakenColumns((0..n).filter(|column| given.contains(column) != are_free).collect()))
    }

    /// The square of what it keeps as this `row` and `column`.
    pub(super) fn square(&self, row: u32, column: u32) -> Square {
        if self.is_transposed { Square::new(column, row) } else { Square::new(row, column) }
    }
}

/// The first two numbers of a list.
pub(super) fn pair(value: &Json) -> Option<[i64; 2]> {
    match value.as_array()?.as_slice() {
        [row, column] | [row, column, _] => Some([row.as_i64()?, column.as_i64()?]),
        _ => None,
    }
}

/// What a list or a set holds.
pub(super) fn members(value: &Json) -> Option<&Vec<Json>> {
    value.get("set").unwrap_or(value).as_array()
}

fn items(dict: &Json) -> Option<impl Iterator<Item = (&Json, &Json)>> {
    Some(dict.get("dict")?.as_array()?.iter().map(|item| (&item[0], &item[1])))
}

/// Each element of a list, a string or a dict, with its index or its key.
pub(super) fn entries(value: &Json) -> Option<Vec<(i64, Json)>> {
    match value {
        Json::Array(list) => Some((0..).zip(list.iter().cloned()).collect()),
        Json::String(text) => Some((0..).zip(text.chars().map(|it| Json::from(it.to_string()))).collect()),
        _ => items(value)?.map(|(key, item)| Some((key.as_i64()?, item.clone()))).collect(),
    }
}

/// Each cell of a grid, with its row and column.
fn cells(value: &Json, n: u32) -> Option<Vec<([i64; 2], Json)>> {
    let n = i64::from(n);
    let Some(rows) = entries(value) else {
        return items(value)?.map(|(square, cell)| Some((pair(square)?, cell.clone()))).collect();
    };
    let is_cell = |cell: &Json| !cell.is_array() && cell.as_str().is_none_or(|text| text.chars().count() < 2);
    if rows.len() as i64 == n * n && rows.iter().all(|(_, cell)| is_cell(cell)) {
        return Some(rows.into_iter().map(|(index, cell)| ([index / n, index % n], cell)).collect());
    }
    let mut cells: Vec<([i64; 2], Json)> = Vec::new();
    let last = rows.len() as i64 - 1;
    for (row, mut line) in rows.into_iter().filter(|(_, line)| !line.is_null() && line != "") {
        if let Json::String(text) = &mut line
            && text.len() as i64 > n + 1
        {
            text.retain(|symbol| symbol != ' ');
        }
        // The last row may still be in the making.
        let is_whole = |cells: &Vec<(i64, Json)>| {
            cells.len() as i64 >= n || cells.is_empty() || row == last && line.is_array()
        };
        let line = entries(&line).filter(is_whole)?;
        // Otherwise a list of grids would pass for one.
        if line.iter().any(|(_, cell)| cell.is_array()) {
            return None;
        }
        cells.extend(line.into_iter().map(|(column, cell)| ([row, column], cell)));
    }
    Some(cells)
}
