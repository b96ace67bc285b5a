//! What a scanner finds where a board stands.

use std::ops::Range;

use queens_sys::text::counted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    /// The column of each row's queen, from 0 and below n. The queens may attack each other.
    pub(crate) board: Result<Vec<u32>, Defect>,
    /// The offsets of its text, and the offset to point at.
    pub(crate) span: Range<usize>,
    pub(crate) at: usize,
}

/// Why something with the shape of a board does not have one queen in each row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Defect {
    pub(crate) kind: Kind,
    pub(crate) why: String,
    /// How many of its queens have a row to themselves, and how many are off the board.
    pub(crate) queens: usize,
    pub(crate) strays: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It has no queen at all, as before a search.
    Blank,
    /// Some rows have none, as during a search.
    Partial,
    /// It has too few rows, or too many.
    Length,
    /// No search would pass through it.
    Malformed,
    /// The form breaks down here, as when numbers of two digits run together.
    Illegible,
}

impl Defect {
    pub(crate) fn new(kind: Kind, why: String, queens: usize) -> Self {
        Self { kind, why, queens, strays: 0 }
    }

    /// A board with `count` of what the `noun` names, in place of `size`.
    pub(crate) fn length(count: usize, noun: &str, size: usize, queens: usize) -> Self {
        Self::new(Kind::Length, format!("the board has {}, not {size}", counted(count, noun)), queens)
    }

    /// `row` has this `crowd` of queens.
    pub(crate) fn shared_row(row: usize, crowd: usize, queens: usize) -> Self {
        Self::new(Kind::Malformed, format!("row {row} has {crowd} queens"), queens)
    }

    /// `row` is the first without a queen.
    pub(crate) fn empty_row(row: usize, queens: usize) -> Self {
        match queens {
            0 => Self::new(Kind::Blank, "the board has no queen".to_owned(), 0),
            _ => Self::new(Kind::Partial, format!("row {row} has no queen"), queens),
        }
    }
}

/// A row as it is drawn: the number of its cells, and the columns of its queens.
pub(super) type Drawn<Queens> = (usize, Queens);

/// The board with these `rows`, or its first defect and the index of the row that shows it. An empty row is
/// one only if nothing else is wrong.
pub(super) fn board_of_rows(
    rows: impl Iterator<Item = Drawn<impl ExactSizeIterator<Item = u32>>>,
    size: usize,
) -> Result<Vec<u32>, (Defect, usize)> {
    let mut columns: Vec<u32> = Vec::with_capacity(rows.size_hint().0);
    let mut height = 0;
    // The first row that is ragged or crowded, with its width and its queens, and the first that is empty.
    let (mut misshapen, mut empty) = (None, None);
    for (row, (width, mut queens)) in rows.enumerate() {
        match queens.len() {
            1 if width == size => columns.extend(queens.next()),
            0 if width == size => empty = empty.or(Some(row)),
            crowd => misshapen = misshapen.or(Some((row, width, crowd))),
        }
        height += 1;
    }
    match (misshapen, empty) {
        (Some((row, width, _)), _) if width != size => {
            let why = format!("row {row} has {}, not {size}", counted(width, "cell"));
            Err((Defect::new(Kind::Malformed, why, columns.len()), row))
        }
        (Some((row, _, crowd)), _) => Err((Defect::shared_row(row, crowd, columns.len()), row)),
        _ if height != size => Err((Defect::length(height, "row", size, columns.len()), 0)),
        (_, Some(row)) => Err((Defect::empty_row(row, columns.len()), row)),
        _ => Ok(columns),
    }
}
