//! The forms in which a board may be written.
//!
//! Each has a scanner, which reads boards of a known size in just that form, and a way to [`suggest`] itself
//! for a line that might start one. Neither knows whether a board is a solution.

mod fen;
mod found;
mod grid;
mod records;
mod tokens;

use std::collections::BTreeMap;
use std::sync::Arc;

use queens_core::Flow;
use queens_formats::grid::{Spacing, Style, line_at};
use queens_formats::text::offset;

pub(crate) use self::found::{Defect, Found, Kind};
pub(crate) use self::records::Records;
pub(crate) use self::tokens::Unit;

/// The advice that ends the defect of a column which is off the board.
pub(crate) const ON_THE_BASE: &str = " (--base sets the first)";

/// The families of forms, as `--board-format` names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Family {
    /// A cell for each square.
    Grid,
    /// Lists of rows or of columns.
    Json,
    /// A number for each row.
    Columns,
    /// A row and a column for each queen, in brackets or in a sentence.
    Pairs,
    Algebraic,
    Fen,
}

impl Family {
    /// Whether whoever asks for this family wants the boards of `other`.
    pub fn includes(self, other: Self) -> bool {
        self == other || (self == Self::Json && matches!(other, Self::Grid | Self::Columns))
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Grid => "grids",
            Self::Json => "lists",
            Self::Columns => "lists of columns",
            Self::Pairs => "pairs of row and column",
            Self::Algebraic => "chess squares",
            Self::Fen => "FEN",
        }
    }

    /// The options that pin it, with the number of the first column.
    pub fn options(self, base: Option<u8>) -> String {
        format!("--board-format {self}{}", base.map_or_else(String::new, |base| format!(" --base {base}")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Grid(Arc<Style>),
    Fen,
    Records(Records),
}

/// The forms in which a board might start on the line at the offset `at`, each with the offset of that start.
pub(crate) fn suggest(text: &str, at: usize) -> Vec<(Form, usize)> {
    let mut all: Vec<(Form, usize)> = Vec::new();
    let mut records = records::suggest(text, at);
    match fen::find(text, at) {
        Some((board, _)) => {
            all.push((Form::Fen, at));
            records.retain(|&(_, start)| start < offset(board, text));
        }
        None => all.extend(grid::suggest(text, at).into_iter().map(|style| (Form::Grid(style.into()), at))),
    }
    all.extend(records.into_iter().map(|(records, start)| (Form::Records(records), start)));
    all
}

impl Form {
    /// The commonest forms, which are tried even where nothing suggests them.
    pub(crate) fn plain() -> impl Iterator<Item = Self> {
        let grids = grid::plain().map(|style| Self::Grid(style.into()));
        grids.chain([Self::Fen]).chain(Records::plain().map(Self::Records))
    }

    /// The boards that stand together from the line at the offset `at` on, if any start there.
    pub(crate) fn scan(&self, text: &str, at: usize, size: usize) -> Vec<Found> {
        match self {
            Self::Grid(style) => grid::scan(style, text, at, size),
            Self::Fen => fen::scan(text, at, size).into_iter().collect(),
            Self::Records(records) => records.scan(text, at, size),
        }
    }

    /// As [`scan`](Self::scan), for boards that were [suggested](suggest) to start at the offset `start`.
    pub(crate) fn read(&self, text: &str, start: usize, size: usize) -> Vec<Found> {
        match self {
            Self::Records(records) => records.read(text, start, size),
            _ => self.scan(text, start, size),
        }
    }

    /// Hands `take` every board of `text`, and passes over all else.
    pub(crate) fn scan_all(&self, text: &str, size: usize, take: &mut dyn FnMut(Found) -> Flow) -> Flow {
        // Only a list of lists can show the empty board.
        if size == 0 {
            let empty = |at: usize| Found { board: Ok(Vec::new()), span: at..at + 4, at };
            return text.find("[[]]").map(empty).map_or(Flow::Continue(()), take);
        }
        // The board of one square has no dividers or slashes to show its form.
        let form = match self {
            Self::Fen if size == 1 => &Self::Grid(grid::lone_queen(None).into()),
            Self::Grid(style) if size == 1 && matches!(style.spacing, Spacing::Divided { .. }) => {
                &Self::Grid(grid::lone_queen(Some(style)).into())
            }
            _ => self,
        };
        let mut at = 0;
        while at < text.len() {
            let found = form.scan(text, at, size);
            at = found.last().map_or_else(|| line_at(text, at).1, |last| last.span.end);
            found.into_iter().try_for_each(&mut *take)?;
        }
        Flow::Continue(())
    }

    /// The sizes that a board might have which starts at the offset `at`, the likeliest first.
    pub(crate) fn sizes(&self, text: &str, at: usize) -> Vec<usize> {
        let mut sizes = match self {
            Self::Grid(style) => grid::sizes(style, text, at),
            Self::Fen => fen::find(text, at).map(|(board, _)| board.split('/').count()).into_iter().collect(),
            Self::Records(records) => records.sizes(text, at),
        };
        sizes.dedup();
        sizes
    }

    /// This form with each number that its first column might have.
    pub(crate) fn with_each_base(self) -> Vec<Self> {
        match self {
            Self::Records(records) if records.unit != Unit::Square => {
                [0, 1].map(|base| Self::Records(records.with_base(base))).into()
            }
            form => vec![form],
        }
    }

    pub(crate) fn family(&self) -> Family {
        match self {
            Self::Grid(_) => Family::Grid,
            Self::Fen => Family::Fen,
            Self::Records(records) if records.unit == Unit::Square => Family::Algebraic,
            Self::Records(records) if records.fields > 1 => Family::Pairs,
            Self::Records(_) => Family::Columns,
        }
    }

    /// The number of the first column, if columns are numbered.
    pub(crate) fn base(&self) -> Option<u8> {
        match self {
            Self::Records(records) if records.unit != Unit::Square => Some(records.base),
            _ => None,
        }
    }

    /// Whether it is what the user has asked for, if anything.
    pub(crate) fn is_wanted(&self, family: Option<Family>, base: Option<u8>) -> bool {
        family.is_none_or(|family| family.includes(self.family()))
            && base.zip(self.base()).is_none_or(|(wanted, own)| wanted == own)
    }

    /// Whether boards are often written so. Other text takes on the rarer forms by chance.
    pub(crate) fn is_usual(&self) -> bool {
        match self {
            Self::Grid(style) => !self.is_placed() || grid::has_usual_queen(style),
            Self::Fen => true,
            Self::Records(records) => records.is_usual,
        }
    }

    /// Whether every cell is spelled out in the usual symbols, so that nothing but a board can look like one.
    pub(crate) fn has_cells(&self) -> bool {
        matches!(self, Self::Grid(style) if !self.is_placed() && grid::has_plain_queen(style))
    }

    /// Whether each queen has a line of numbers to itself.
    pub(crate) fn has_lines(&self) -> bool {
        matches!(self, Self::Records(records) if records.has_lines())
    }

    pub(crate) fn is_placed(&self) -> bool {
        matches!(self, Self::Grid(style) if matches!(style.spacing, Spacing::Placed { .. }))
    }
}

/// The `most` commonest of `votes`. The earliest wins a tie.
pub(crate) fn commonest<T: Ord>(votes: impl IntoIterator<Item = T>, most: usize) -> Vec<T> {
    let mut tally: BTreeMap<T, (isize, usize)> = BTreeMap::new();
    for (order, vote) in votes.into_iter().enumerate() {
        tally.entry(vote).or_insert((0, order)).0 -= 1;
    }
    let mut ranked: Vec<(T, (isize, usize))> = tally.into_iter().collect();
    ranked.sort_by_key(|&(_, rank)| rank);
    ranked.into_iter().take(most).map(|(vote, _)| vote).collect()
}

/// Whether the only numbers in `text` are the row and the column of the queen of n = 1.
pub(crate) fn is_lone_pair(text: &str) -> bool {
    crate::pattern!(r"^\D*(0\D+0|1\D+1)\D*$").is_match(text)
}
