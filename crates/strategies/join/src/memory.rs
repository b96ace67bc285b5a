//! How much memory a count takes, and how to make do with less.

use queens_core::{Context, Error};

use crate::patterns::members;

/// Quarters are kept for reuse if all of them are estimated to fit in this. It covers n = 20.
const KEEP_LIMIT: u64 = 200 << 20;

/// Lists are never cut into slices shorter than this, nor left longer than that.
const SLICES: (usize, usize) = (1 << 12, 1 << 22);

/// A slice of each list, the copies that the splits stack up, and room to write before each pass.
const STACK_BYTES_PER_HALF: u64 = 12 * 8;

/// The lookup tables, the indexes of row sets and a thread's call stack.
const BYTES_PER_WORKER: u64 = 1 << 20;

/// The choices that decide how much memory a count takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The bytes of all the quarters, if they are kept once built.
    kept: Option<u64>,
    /// The bytes of the largest quarter.
    quarter: u64,
    /// About the most halves that one list holds. A longer list is joined a slice at a time.
    pub(crate) slice: usize,
}

impl Budget {
    /// The fastest choices for a board of size `n` that fit the memory limit of `context`.
    pub(crate) fn new(n: u32, symmetric: bool, context: &Context) -> Result<Self, Error> {
        let half = n / 2;
        let sizes = (0..1 << half).map(|columns: u32| match n % 2 {
            0 => placements(half, columns),
            _ if symmetric => 2 * placements(half, columns) + placements(half + 1, columns << 1 | 1) / 2,
            _ => placements(half + 1, columns << 1) + placements(half + 1, columns << 1 | 1),
        });
        let (sum, largest) =
            sizes.fold((0, 0), |(sum, largest): (u64, u64), size| (sum + size, largest.max(size)));
        let all = 8 * (sum + (1 << n) / 4) * if symmetric { 2 } else { 4 };
        // A unit's lists grow about eightfold with every two rows. This is above the longest.
        let slice = (1_usize << (3 * n / 2).saturating_sub(12)).clamp(SLICES.0, SLICES.1);
        let mut budget = Self { kept: (all <= KEEP_LIMIT).then_some(all), quarter: 8 * largest, slice };

        let Some(limit) = context.memory_limit() else { return Ok(budget) };
        let workers = context.threads();
        if budget.bytes(workers) > limit {
            budget.kept = None;
        }
        while budget.bytes(workers) > limit && budget.slice > SLICES.0.max(slice / 16) {
            budget.slice /= 2;
        }
        if budget.bytes(1) > limit {
            let needed = budget.bytes(1).div_ceil(1_000_000);
            return Err(Error::Unsupported(format!(
                "join needs about {needed} MB for n = {n}; raise the memory limit"
            )));
        }
        Ok(budget)
    }

    pub(crate) fn keeps_quarters(&self) -> bool {
        self.kept.is_some()
    }

    /// An upper estimate of the memory that this many workers take.
    pub(crate) fn bytes(&self, workers: usize) -> u64 {
        // A worker holds the four quarters of its unit, and the two layers in which it builds them.
        let worker = 6 * self.quarter + self.slice as u64 * STACK_BYTES_PER_HALF + BYTES_PER_WORKER;
        self.kept.unwrap_or(0).saturating_add(worker.saturating_mul(workers as u64))
    }
}

/// About how many ways there are to fill these `columns` of a corner with this many `rows`. It takes
/// the attacks of different pairs of queens as independent, which errs on the high side.
fn placements(rows: u32, columns: u32) -> u64 {
    let mut ways: f64 = 1.0;
    for (placed, far) in (0..).zip(members(columns)) {
        ways *= f64::from(rows - placed);
        for near in members(columns).take(placed as usize) {
            ways *= 1.0 - f64::from(2 * (rows - (far - near))) / f64::from(rows * (rows - 1));
        }
    }
    ways.ceil() as u64
}
