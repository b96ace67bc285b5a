//! Stage 1: every way to place queens in some columns of a corner of the board.
//!
//! A quarter is built a column at a time. The placements on a set of rows are the placements so far
//! on all but one of those rows, each with a queen added in that row where it is safe.

use std::num::NonZeroU64;
use std::ops::Range;

use queens_core::internal::fallibly;
use queens_core::{Context, Error};
use queens_vector::{Isa, MAX_WORDS};

use crate::buffer::Buffer;
use crate::patterns::{Patterns, members};
use crate::signature::Diagonals;

/// Some ways to fill one column, at most one for each row.
#[derive(Clone, Debug)]
pub(crate) struct Moves {
    /// The rows that have a move.
    pub(crate) rows: u32,
    /// For each row, all the diagonals of its move.
    diagonals: [NonZeroU64; 16],
    /// The diagonals that any of the moves can share with another quarter.
    shared: u64,
}

impl Default for Moves {
    fn default() -> Self {
        Self { rows: 0, diagonals: [NonZeroU64::MAX; 16], shared: 0 }
    }
}

impl FromIterator<(u32, Diagonals)> for Moves {
    fn from_iter<T: IntoIterator<Item = (u32, Diagonals)>>(rows: T) -> Self {
        let mut moves = Self::default();
        for (row, diagonals) in rows {
            moves.rows |= 1 << row;
            moves.diagonals[row as usize] = NonZeroU64::new(diagonals.all).expect("a queen has diagonals");
            moves.shared |= diagonals.shared;
        }
        moves
    }
}

/// The ways to fill one column.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// A queen in one of the corner's rows.
    pub(crate) plain: Moves,
    /// A queen in the middle row, and with it the middle column's queen in one of the corner's rows.
    pub(crate) crossed: Moves,
}

/// The signatures of a quarter's placements, grouped by the set of rows that they use.
#[derive(Clone, Debug)]
pub(crate) struct Quarter {
    /// The groups one after another, and then a spare vector.
    signatures: Vec<NonZeroU64>,
    starts: Vec<u32>,
    /// Every diagonal that a signature may have.
    pub(crate) bits: u64,
}

impl Quarter {
    pub(crate) fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    /// The signatures from the start of a group on, and how many of them belong to it.
    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> (&[NonZeroU64], usize) {
        let (start, end) = (self.starts[group] as usize, self.starts[group + 1] as usize);
        (&self.signatures[start..], end - start)
    }
}

/// Which groups a quarter has, and in what order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grouping<'a> {
    /// The groups are the row sets of the right size among these, in order of rank.
    pub(crate) rows: &'a Patterns,
    /// Whether they come in the order of their complements instead.
    pub(crate) complements: bool,
    /// Whether the same row sets follow once more, for the placements that also use the middle row.
    pub(crate) crossed: bool,
}

impl Grouping<'_> {
    /// The middle row as a row set, or the empty set if it is not used.
    fn middle_row(self) -> u32 {
        u32::from(self.crossed) << self.rows.width()
    }

    /// The row sets of the placements in this many columns.
    #[inline(always)]
    fn row_sets(self, columns: u32) -> impl Iterator<Item = u32> {
        let (size, flip) = if self.complements {
            (self.rows.width().wrapping_sub(columns), self.rows.complement(0))
        } else {
            (columns, 0)
        };
        let sets = self.rows.of_size(size);
        let again = if self.crossed { sets } else { &[] };
        sets.iter()
            .map(move |set| set ^ flip)
            .chain(again.iter().map(move |set| set ^ flip | self.middle_row()))
    }
}

/// One thread's memory for building quarters.
#[derive(Debug)]
pub(crate) struct QuarterBuilder {
    /// The placements in the columns so far, and in one column fewer.
    layers: [Buffer; 2],
    /// For each row set, where its placements are in their layer. The middle row is the highest bit.
    places: Vec<Range<u32>>,
}

impl QuarterBuilder {
    /// A builder for corners of up to this many rows, the middle one included.
    pub(crate) fn new(rows: u32) -> Self {
        Self { layers: [Buffer::new(), Buffer::new()], places: vec![0..0; 1 << rows] }
    }

    /// Fills each of `columns`. Every signature of the result also has the bit `marker`.
    #[inline(always)]
    pub(crate) fn build<'a, I: Isa>(
        &mut self,
        isa: I,
        columns: impl Iterator<Item = &'a Column>,
        grouping: Grouping,
        marker: NonZeroU64,
        context: &Context,
    ) -> Result<Quarter, Error> {
        let middle = grouping.middle_row();
        self.layers[0].set_len(0);
        self.layers[0].push(0)?;
        self.places[middle as usize] = 1..1;
        self.places[0] = 0..1;

        let (mut filled, mut bits): (u32, u64) = (0, 0);
        for column in columns {
            filled += 1;
            bits |= column.plain.shared | if grouping.crossed { column.crossed.shared } else { 0 };
            self.layers.swap(0, 1);
            self.layers[0].set_len(0);
            for rows in grouping.row_sets(filled) {
                context.check()?;
                let start = self.layers[0].len() as u32;
                self.extend(isa, rows, &column.plain)?;
                if rows & middle != 0 {
                    self.extend(isa, rows ^ middle, &column.crossed)?;
                }
                self.places[rows as usize] =
                    start..u32::try_from(self.layers[0].len()).map_err(|_| too_large())?;
            }
        }

        let placements = &self.layers[0].words()[..self.layers[0].len() + MAX_WORDS];
        let mut signatures: Vec<NonZeroU64> = Vec::new();
        fallibly(|| signatures.try_reserve_exact(placements.len())).map_err(|_| too_large())?;
        signatures.extend(placements.iter().map(|diagonals| diagonals & bits | marker));
        let mut starts: Vec<u32> = vec![0];
        starts.extend(grouping.row_sets(filled).map(|rows| self.places[rows as usize].end));
        Ok(Quarter { signatures, starts, bits })
    }

    /// For each of `rows` that has a move, makes that move from the earlier placements on the others.
    #[inline(always)]
    fn extend<I: Isa>(&mut self, isa: I, rows: u32, moves: &Moves) -> Result<(), Error> {
        let [layer, earlier] = &mut self.layers;
        for row in members(rows & moves.rows) {
            let place = &self.places[(rows ^ 1 << row) as usize];
            let placements = (&earlier.words()[place.start as usize..], place.len());
            layer.append_unions(isa, &[moves.diagonals[row as usize]], placements)?;
        }
        Ok(())
    }
}

fn too_large() -> Error {
    Error::OutOfMemory("a quarter of this board has too many placements for join".to_owned())
}
