//! Stage 1: every way to place queens in some columns of a quarter of the board.

use std::ops::Range;

use queens_core::{Context, Error};
use queens_vector::{Isa, MAX_WORDS};

use crate::buffer::Buffer;
use crate::signature::Diagonals;

/// One way to fill a column: the rows that it takes, and its diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) rows: u32,
    pub(crate) diagonals: Diagonals,
}

/// The signatures of a quarter's placements, grouped by the set of rows that they use.
#[derive(Clone, Debug)]
pub(crate) struct Quarter {
    /// The groups one after another, and then a spare vector.
    signatures: Vec<u64>,
    starts: Vec<u32>,
}

impl Quarter {
    pub(crate) fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    /// The signatures from the start of a group on, and how many of them belong to it.
    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> (&[u64], usize) {
        let (start, end) = (self.starts[group] as usize, self.starts[group + 1] as usize);
        (&self.signatures[start..], end - start)
    }
}

/// Builds quarters a column at a time: the placements on a set of rows are the earlier placements on
/// all but one of those rows, each with a queen added where it is safe.
#[derive(Debug)]
pub(crate) struct QuarterBuilder {
    layer: Layer,
    previous: Layer,
}

/// The placements in the columns so far.
#[derive(Debug)]
struct Layer {
    signatures: Buffer,
    /// The row sets that may have placements.
    row_sets: Vec<u32>,
    /// For every row set, where its placements are.
    places: Vec<Range<u32>>,
}

impl Layer {
    fn new(rows: u32) -> Self {
        Self { signatures: Buffer::new(), row_sets: Vec::new(), places: vec![0..0; 1 << rows] }
    }

    fn clear(&mut self) {
        self.signatures.set_len(0);
        for rows in self.row_sets.drain(..) {
            self.places[rows as usize] = 0..0;
        }
    }

    #[inline(always)]
    fn placements(&self, rows: u32) -> (&[u64], usize) {
        let place = &self.places[rows as usize];
        (&self.signatures.words()[place.start as usize..], place.len())
    }
}

impl QuarterBuilder {
    /// A builder for quarters of up to this many rows.
    pub(crate) fn new(rows: u32) -> Self {
        Self { layer: Layer::new(rows), previous: Layer::new(rows) }
    }

    /// Fills each column with one of its moves, and returns a quarter with a group for each of `order`.
    #[inline(always)]
    pub(crate) fn build<'a, I: Isa>(
        &mut self,
        isa: I,
        columns: impl Iterator<Item = &'a [Move]>,
        order: impl Iterator<Item = u32> + Clone,
        context: &Context,
    ) -> Result<Quarter, Error> {
        self.layer.clear();
        self.layer.signatures.push(0)?;
        self.layer.row_sets.push(0);
        self.layer.places[0] = 0..1;
        let mut shared: u64 = 0;
        for moves in columns {
            shared |= moves.iter().fold(0, |bits, one| bits | one.diagonals.shared);
            self.add_column(isa, moves, context)?;
        }

        let mut starts: Vec<u32> = vec![0];
        let mut signatures: Vec<u64> = Vec::new();
        signatures.try_reserve_exact(self.layer.signatures.len() + MAX_WORDS).map_err(|_| too_large())?;
        for rows in order {
            let (placements, count) = self.layer.placements(rows);
            signatures.extend(placements[..count].iter().map(|signature| signature & shared));
            starts.push(signatures.len() as u32);
        }
        signatures.extend([0; MAX_WORDS]);
        Ok(Quarter { signatures, starts })
    }

    #[inline(always)]
    fn add_column<I: Isa>(&mut self, isa: I, moves: &[Move], context: &Context) -> Result<(), Error> {
        std::mem::swap(&mut self.layer, &mut self.previous);
        let Self { layer, previous } = self;
        layer.clear();
        for &before in previous.row_sets.iter().filter(|&&rows| !previous.places[rows as usize].is_empty()) {
            for added in moves.iter().filter(|one| one.rows & before == 0) {
                let rows = before | added.rows;
                // An end of 1 stands for "listed", until the real place is known.
                if std::mem::replace(&mut layer.places[rows as usize].end, 1) == 0 {
                    layer.row_sets.push(rows);
                }
            }
        }
        for &rows in &layer.row_sets {
            context.check()?;
            let start = layer.signatures.len() as u32;
            for added in moves.iter().filter(|one| one.rows & !rows == 0) {
                let earlier = previous.placements(rows ^ added.rows);
                layer.signatures.append_unions(isa, &[added.diagonals.all], earlier, 0)?;
            }
            layer.places[rows as usize] =
                start..u32::try_from(layer.signatures.len()).map_err(|_| too_large())?;
        }
        Ok(())
    }
}

fn too_large() -> Error {
    Error::OutOfMemory("a quarter of this board has too many placements for join".to_owned())
}
