//! A corner of the board, and its quarters: kept for reuse on small boards, built anew on large ones.

use std::borrow::Cow;
use std::sync::OnceLock;

use queens_core::{Context, Error};
use queens_vector::Isa;

use crate::patterns::{Patterns, members};
use crate::quarter::{Move, Quarter, QuarterBuilder};
use crate::signature::Diagonals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// The top left or top right corner of a board. A bottom corner is the top one of the board turned
/// upside down. Rows and columns are numbered from the centre outwards.
#[derive(Debug)]
pub(crate) struct Corner {
    side: Side,
    /// For each column, the ways to fill it.
    moves: Vec<Vec<Move>>,
    /// The row set of the middle row, if some moves use it. It comes after the corner's own rows.
    middle_row: Option<u32>,
    /// A slot for each set of columns, or none at all.
    kept: Vec<OnceLock<Quarter>>,
}

impl Corner {
    /// The corner of `rows` × `columns` squares, with queens on those that `allows` by board coordinates.
    pub(crate) fn new(
        n: u32,
        side: Side,
        (rows, columns): (u32, u32),
        allows: impl Fn(u32, u32) -> bool,
    ) -> Self {
        let in_column = |outward: u32| -> Vec<Move> {
            let column = board_column(n, side, columns, outward);
            (0..rows)
                .filter(|&row| allows(rows - 1 - row, column))
                .map(|row| Move { rows: 1 << row, diagonals: Diagonals::of(n, rows - 1 - row, column) })
                .collect()
        };
        Self { side, moves: (0..columns).map(in_column).collect(), middle_row: None, kept: Vec::new() }
    }

    /// On an odd board, also lets a column take the middle row. Such a move brings the middle column's
    /// queen with it, in a row of this corner that is further from the centre than that column is.
    pub(crate) fn with_cross(mut self, n: u32) -> Self {
        let half = n / 2;
        for (outward, moves) in (0..).zip(&mut self.moves) {
            let in_row = Diagonals::of(n, half, board_column(n, self.side, half, outward));
            for row in outward + 1..half {
                let in_column = Diagonals::of(n, half - 1 - row, half);
                let diagonals =
                    Diagonals { all: in_row.all | in_column.all, shared: in_row.shared | in_column.shared };
                moves.push(Move { rows: 1 << half | 1 << row, diagonals });
            }
        }
        Self { middle_row: Some(1 << half), ..self }
    }

    /// The set of columns that have a move.
    pub(crate) fn usable_columns(&self) -> u32 {
        (0..).zip(&self.moves).map(|(column, moves)| u32::from(!moves.is_empty()) << column).sum()
    }

    /// Keeps each quarter once it is built.
    pub(crate) fn keep_quarters(&mut self) {
        self.kept.resize_with(1 << self.moves.len(), OnceLock::new);
    }

    /// The placements in these `columns`.
    ///
    /// The groups of a left quarter are its row sets in order of rank. Those of a right quarter are
    /// the complements of the left's, so that groups of the same number fit together. With a cross,
    /// the same row sets follow once more, with the middle row added.
    pub(crate) fn quarter<I: Isa>(
        &self,
        isa: I,
        columns: u32,
        rows: &Patterns,
        builder: &mut QuarterBuilder,
        context: &Context,
    ) -> Result<Cow<'_, Quarter>, Error> {
        let slot = self.kept.get(columns as usize);
        if let Some(quarter) = slot.and_then(OnceLock::get) {
            return Ok(Cow::Borrowed(quarter));
        }
        let (size, flip) = match self.side {
            Side::Left => (columns.count_ones(), 0),
            Side::Right => (rows.width().wrapping_sub(columns.count_ones()), rows.complement(0)),
        };
        let row_sets = rows.of_size(size);
        let order = std::iter::once(0)
            .chain(self.middle_row)
            .flat_map(|middle| row_sets.iter().map(move |set| set ^ flip | middle));
        let moves = members(columns).map(|column| &self.moves[column as usize][..]);
        let quarter = isa.enter(
            #[inline(always)]
            || builder.build(isa, moves, order, context),
        )?;
        Ok(match slot {
            Some(slot) => Cow::Borrowed(slot.get_or_init(|| quarter)),
            None => Cow::Owned(quarter),
        })
    }
}

/// The board's column for the one that is `outward` steps from the centre in a corner of this `width`.
fn board_column(n: u32, side: Side, width: u32, outward: u32) -> u32 {
    match side {
        Side::Left => width - 1 - outward,
        Side::Right => n - width + outward,
    }
}
