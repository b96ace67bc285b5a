//! A corner of the board, and its quarters: kept for reuse on small boards, built anew on large ones.

use std::borrow::Cow;
use std::sync::OnceLock;

use queens_core::{Context, Error};
use queens_vector::{Isa, enter};

use crate::patterns::{Patterns, members};
use crate::quarter::{Column, Grouping, Moves, Quarter, QuarterBuilder};
use crate::signature::{Diagonals, MARKERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    /// The board's column for the one that is `outward` steps from the centre in a corner this wide.
    fn column(self, n: u32, width: u32, outward: u32) -> u32 {
        match self {
            Self::Left => width - 1 - outward,
            Self::Right => n - width + outward,
        }
    }
}

/// The top left or top right corner of a board. A bottom corner is the top one of the board turned
/// upside down. Rows and columns are numbered from the centre outwards.
#[derive(Debug)]
pub(crate) struct Corner {
    side: Side,
    columns: Vec<Column>,
    has_cross: bool,
    /// A slot for each set of columns, or none at all.
    kept: Vec<OnceLock<Quarter>>,
}

impl Corner {
    /// A corner of this height and width, with queens on the squares of the board that it `allows`.
    pub(crate) fn new(
        n: u32,
        side: Side,
        (height, width): (u32, u32),
        allows: impl Fn(u32, u32) -> bool,
    ) -> Self {
        let column = |outward: u32| {
            let column = side.column(n, width, outward);
            let rows = (0..height).filter(|row| allows(height - 1 - row, column));
            let plain = rows.map(|row| (row, Diagonals::of(n, height - 1 - row, column))).collect();
            Column { plain, crossed: Moves::default() }
        };
        Self { side, columns: (0..width).map(column).collect(), has_cross: false, kept: Vec::new() }
    }

    /// On an odd board, also lets a column take the middle row. Such a move brings the middle column's
    /// queen with it, in a row of this corner that is further from the centre than that column is.
    pub(crate) fn with_cross(mut self, n: u32) -> Self {
        let half = n / 2;
        for (outward, column) in (0..).zip(&mut self.columns) {
            let in_middle_row = Diagonals::of(n, half, self.side.column(n, half, outward));
            let with_row = |row: u32| (row, in_middle_row | Diagonals::of(n, half - 1 - row, half));
            column.crossed = (outward + 1..half).map(with_row).collect();
        }
        Self { has_cross: true, ..self }
    }

    /// The set of columns that have an allowed square.
    pub(crate) fn usable_columns(&self) -> u32 {
        (0..).zip(&self.columns).map(|(outward, column)| u32::from(column.plain.rows != 0) << outward).sum()
    }

    /// Keeps each quarter once it is built.
    pub(crate) fn keep_quarters(&mut self) {
        self.kept.resize_with(1 << self.columns.len(), OnceLock::new);
    }

    /// The placements in these `columns`, with those that use the middle row if it is `for_top`.
    ///
    /// The groups of a right quarter are the complements of a left one's, so that groups of the same
    /// number fit together.
    pub(crate) fn quarter<I: Isa>(
        &self,
        isa: I,
        (columns, for_top): (u32, bool),
        rows: &Patterns,
        builder: &mut QuarterBuilder,
        context: &Context,
    ) -> Result<Cow<'_, Quarter>, Error> {
        let slot = self.kept.get(columns as usize);
        if let Some(quarter) = slot.and_then(OnceLock::get) {
            return Ok(Cow::Borrowed(quarter));
        }
        let crossed = self.has_cross && (for_top || slot.is_some());
        let grouping = Grouping { rows, complements: self.side == Side::Right, crossed };
        let columns = members(columns).map(|outward| &self.columns[outward as usize]);
        let quarter =
            enter!(isa, builder.build(isa, columns, grouping, MARKERS[self.side as usize], context))?;
        Ok(match slot {
            Some(slot) => Cow::Borrowed(slot.get_or_init(|| quarter)),
            None => Cow::Owned(quarter),
        })
    }
}
