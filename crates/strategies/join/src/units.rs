//! Numbering the units of work. A unit says which columns belong to the top half.
//!
//! Checkpoints and shards store these numbers, so a scheme's numbering never changes.

use crate::patterns::{Patterns, members};

/// The columns of the top half on each side, and how many units look the same as this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) left: u32,
    pub(crate) right: u32,
    pub(crate) images: u32,
}

/// The units of a free board, one from each set of mirror images.
///
/// The left-right mirror swaps the two patterns, so the left one is taken to come first in rank.
#[derive(Debug)]
pub(crate) struct SymmetricUnits {
    /// For each left pattern: the number of its first unit, and where its right patterns start.
    lefts: Vec<(u64, u32, usize)>,
    len: u64,
    upside_down: bool,
}

impl SymmetricUnits {
    /// With `upside_down`, a unit also stands for its image in the top-bottom mirror, which has the
    /// complements of both patterns.
    pub(crate) fn new(patterns: &Patterns, upside_down: bool) -> Self {
        let mut units = Self { lefts: Vec::new(), len: 0, upside_down };
        let key = |pattern: u32| (patterns.rank(pattern), pattern);
        for left in
            (0..=patterns.complement(0)).filter(|&left| !upside_down || left < patterns.complement(left))
        {
            let rights = patterns.of_size(patterns.width() - left.count_ones());
            let first = rights.partition_point(|&right| key(right) < key(left));
            if first < rights.len() {
                units.lefts.push((units.len, left, first));
                units.len += (rights.len() - first) as u64;
            }
        }
        units
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn get(&self, number: u64, patterns: &Patterns) -> Unit {
        let (start, left, first) = self.lefts[self.lefts.partition_point(|&(start, ..)| start <= number) - 1];
        let right = patterns.of_size(patterns.width() - left.count_ones())[first + (number - start) as usize];
        let images = match self.upside_down {
            true if patterns.rank(left) == patterns.rank(right) => 2,
            true => 4,
            false if left == right => 1,
            false => 2,
        };
        Unit { left, right, images }
    }
}

/// The units of any board: every way to deal out the columns that either half could use.
///
/// Columns are bits here: the left corner's, then the right corner's.
#[derive(Debug)]
pub(crate) struct AllUnits {
    left_width: u32,
    /// The columns that only the top half can use.
    top_only: u32,
    /// The columns that both can use, and how many of them the top half takes.
    open: u32,
    taken: u32,
    len: u64,
}

impl AllUnits {
    /// `top` and `bottom` are the columns that have an allowed square in that half.
    pub(crate) fn new(n: u32, top: u32, bottom: u32) -> Self {
        let (top_only, open, top_rows) = (top & !bottom, top & bottom, n.div_ceil(2));
        let (taken, len) = match top_rows.checked_sub(top_only.count_ones()) {
            Some(taken) if (top | bottom).count_ones() == n => (taken, binomial(open.count_ones(), taken)),
            _ => (0, 0),
        };
        Self { left_width: n.div_ceil(2), top_only, open, taken, len }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn get(&self, mut number: u64) -> Unit {
        let (mut columns, mut wanted, mut later) = (self.top_only, self.taken, self.open.count_ones());
        for column in members(self.open) {
            later -= 1;
            // The choices that leave this column out come first.
            if let Some(rest) = number.checked_sub(binomial(later, wanted)) {
                (number, columns, wanted) = (rest, columns | 1 << column, wanted - 1);
            }
        }
        Unit { left: columns & ((1 << self.left_width) - 1), right: columns >> self.left_width, images: 1 }
    }
}

pub(crate) fn binomial(n: u32, k: u32) -> u64 {
    (0..k).fold(1, |ways, i| ways * u64::from(n.saturating_sub(i)) / u64::from(i + 1))
}
