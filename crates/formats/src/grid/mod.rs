//! The scanner of grids, for puzzles and boards alike.
//!
//! A [`Style`] says how a grid is drawn. Given one, `line` finds the runs of cells on a line, and `block`
//! gathers those that are rows. Only the choice of a style is left to the caller.

mod block;
mod line;
pub mod symbol;

pub use self::block::{Block, Mark, Row, is_markdown_rule, is_rule};
pub use self::line::line_at;
use self::symbol::{BARS, Symbols};

/// How a grid is drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub spacing: Spacing,
    /// Whether each line starts with a label that is to be cut off, and whether it ends with one. Only a label
    /// that could be a cell needs that.
    pub labels: [bool; 2],
    /// Whether grids stand side by side. Otherwise the rows on one line follow each other.
    pub is_abreast: bool,
    pub symbols: Symbols,
}

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    /// `.Q..`
    Packed,
    /// `. Q . .`, `[0, 1, 0, 0]` or `|___|_Q_|___|___|`
    Spaced,
    /// Either way, as a person may type the rows of a puzzle.
    Loose,
    /// `| |Q| | |` or `,Q,,`, where a cell may be blank. The divider may also stand before the first cell, and
    /// after the last.
    Divided { divider: char, borders: [bool; 2] },
    /// Not at all, so a queen's column shows only in its distance from one end of the line.
    Placed { from_end: bool },
}

impl Spacing {
    /// Whether every cell has a symbol.
    pub fn is_spelled(self) -> bool {
        matches!(self, Self::Packed | Self::Spaced | Self::Loose)
    }

    /// The ways in which `line` might be [divided](Self::Divided).
    pub fn dividing(line: &str) -> Vec<Self> {
        let is_box = |open: char| line.split(open).skip(1).any(|cell| cell.starts_with(' '));
        let divider = ['|', ',', ';', '\t', '[', '('].into_iter().find(|&divider| match divider {
            '|' => line.contains(BARS),
            '[' | '(' => is_box(divider),
            _ => line.contains(divider),
        });
        let borders: &[[bool; 2]] = match divider {
            Some('|') => &[[true, true], [false, false], [true, false], [false, true]],
            Some('[' | '(') => &[[true, false]],
            // A label has a divider after it.
            _ => &[[false, false], [true, false]],
        };
        let with = |divider: char| borders.iter().map(move |&borders| Self::Divided { divider, borders });
        divider.into_iter().flat_map(with).collect()
    }
}
