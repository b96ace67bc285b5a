//! A board as the page has it.

use std::ops::RangeInclusive;

use queens::{Error, Problem, Square};
use serde::Deserialize;

/// The sizes that are of interest, can be tapped on a phone, and are counted between two moves.
pub(crate) const SIZES: RangeInclusive<u32> = 4..=16;

/// A row and a column, from 0 at the top left.
pub(crate) type Place = (u32, u32);

pub(crate) fn place(square: Square) -> Place {
    (square.row(), square.column())
}

#[derive(Deserialize)]
pub(crate) struct Board {
    size: u32,
    #[serde(default)]
    fixed: Vec<Place>,
    #[serde(default)]
    blocked: Vec<Place>,
}

impl Board {
    pub(crate) fn problem(&self) -> Result<Problem, Error> {
        let free = Problem::new(admit(self.size, SIZES)?);
        Ok(free.with_queens(self.fixed.iter().copied())?.with_blocked(self.blocked.iter().copied())?)
    }
}

/// Gives `size` back if it is among the `sizes`.
pub(crate) fn admit(size: u32, sizes: RangeInclusive<u32>) -> Result<u32, Error> {
    if sizes.contains(&size) {
        return Ok(size);
    }
    Err(Error::BadInput(format!("the size must be from {} to {}, not {size}", sizes.start(), sizes.end())))
}
