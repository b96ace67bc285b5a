//! The ways in which a board may be written, and what each finds in a text.

use queens_core::Flow;
use queens_formats::{BoardError, BoardReader, Family, Fault};

use super::grid::Grid;
use super::numbers::Numbers;
use crate::text::clip;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Grid(Grid),
    Numbers(Numbers),
    /// A chess notation, which leaves nothing to choose.
    Chess(Family),
}

/// Something that has the shape of a board.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) shape: Shape,
    /// Its first and last line, from 0, and the line to point at.
    pub(super) lines: [usize; 2],
    pub(super) at: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// A queen in each row. They may attack each other.
    Board(Vec<u32>),
    /// No queen at all, as before a search.
    Blank,
    /// This many queens, and rows without one, as during a search. The text says what is missing.
    Partial(usize, String),
    /// This many queens, and too few rows.
    Short(usize, String),
    /// No search would pass through it.
    Malformed(String),
    /// The form breaks down here, as when numbers of two digits run together.
    Illegible(String),
}

pub(super) type Sink<'a> = dyn FnMut(Item) -> Flow + 'a;

impl Form {
    /// Every form that these texts, each with its n, might be in. The plainest come first.
    pub(super) fn candidates(texts: &[(&str, u32)]) -> Vec<Self> {
        let (cells, positions) = Grid::candidates(texts);
        (cells.into_iter().map(Self::Grid))
            .chain([Family::Algebraic, Family::Fen].map(Self::Chess))
            .chain(Numbers::candidates(texts).into_iter().map(Self::Numbers))
            .chain(positions.into_iter().map(Self::Grid))
            .collect()
    }

    pub(super) fn family(&self) -> Family {
        match self {
            Self::Grid(_) => Family::Grid,
            Self::Numbers(numbers) if numbers.has_rows() => Family::Pairs,
            Self::Numbers(_) => Family::Columns,
            Self::Chess(family) => *family,
        }
    }

    /// The number of the first column, if columns are numbered.
    pub(super) fn base(&self) -> Option<u8> {
        if let Self::Numbers(numbers) = self { Some(numbers.base) } else { None }
    }

    /// Whether boards are often written so. Other text takes on the rarer forms by chance.
    pub(super) fn is_usual(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.is_usual(),
            Self::Numbers(numbers) => numbers.is_usual(),
            Self::Chess(_) => true,
        }
    }

    /// Whether every cell is spelled out, so that nothing but a board can look like one.
    pub(super) fn has_cells(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.has_cells())
    }

    pub(super) fn scan(&self, text: &str, size: u32, sink: &mut Sink) -> Flow {
        match self {
            // Only a list of lists can show the empty board.
            _ if size == 0 && text.contains("[[]]") => {
                sink(Item { shape: Shape::Board(Vec::new()), lines: [0; 2], at: 0 })
            }
            _ if size == 0 => Flow::Continue(()),
            Self::Grid(grid) => grid.scan(text, size as usize, sink),
            Self::Numbers(numbers) => numbers.scan(text, size as usize, sink),
            Self::Chess(family) => {
                let mut take = |shape: Shape, line: u64| {
                    let at = line as usize - 1;
                    sink(Item { shape, lines: [at; 2], at })
                };
                let reader = BoardReader { size: Some(size), family: Some(*family), base: None };
                let read = reader.read(text.as_bytes(), &mut |board| match board.columns {
                    Ok(columns) => take(Shape::Board(columns.to_vec()), board.place.line),
                    Err(Fault::Misshapen(error) | Fault::Partial(error) | Fault::Unreadable(error)) => {
                        take(Shape::Malformed(clip(&error.message)), error.place.line)
                    }
                });
                match read {
                    Ok(_) => Flow::Continue(()),
                    Err(BoardError::Unreadable(error)) => {
                        take(Shape::Illegible(clip(&error.message)), error.place.line)
                    }
                    Err(_) => Flow::Break(()),
                }
            }
        }
    }
}

/// The `most` commonest of `votes`. The earliest wins a tie.
pub(super) fn commonest<T: Ord + Clone>(votes: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let mut tally: std::collections::BTreeMap<T, (isize, usize)> = Default::default();
    for (order, vote) in votes.into_iter().enumerate() {
        tally.entry(vote).or_insert((0, order)).0 -= 1;
    }
    let mut ranked: Vec<(T, (isize, usize))> = tally.into_iter().collect();
    ranked.sort_by_key(|&(_, rank)| rank);
    ranked.into_iter().take(most).map(|(vote, _)| vote).collect()
}
