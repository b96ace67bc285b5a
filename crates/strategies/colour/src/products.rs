//! Counts both colours of a unit, and multiplies them.

use std::time::Duration;

use queens_core::internal::Clock;
use queens_core::{Context, Error};
use queens_vector::{Isa, enter};

use crate::board::{Lattices, Lines};
use crate::counters::Counts;
use crate::kernel::Player;
use crate::matrices::Matrices;
use crate::memory::Budget;
use crate::side::{BLACK, Side, WHITE};
use crate::units::Unit;

/// Only an estimate wants to know the time.
pub(crate) const NO_CLOCK: Clock = &|| Duration::ZERO;

/// What one thread needs to count units.
#[derive(Debug)]
pub(crate) struct Multiplier<'a> {
    pub(crate) player: Player,
    budget: Budget,
    sides: [Side<'a>; 2],
    /// The white counts of a slab, for each leader.
    white: Vec<Counts>,
    /// The black counts of a slab for one follower.
    black: Counts,
}

impl<'a> Multiplier<'a> {
    pub(crate) fn new(board: &'a Lattices, budget: Budget) -> Self {
        let sides = [WHITE, BLACK].map(|colour| Side::new(board, colour));
        Self { player: Player::new(board.n), budget, sides, white: Vec::new(), black: Counts::default() }
    }

    /// Passes every count of `unit` to `visit`, once. Returns the part of the time that grows with its tags, by `clock`.
    #[inline(always)]
    pub(crate) fn run<I: Isa>(
        &mut self,
        isa: I,
        unit: &Unit,
        clock: Clock,
        context: &Context,
        mut visit: impl FnMut(&Matrices),
    ) -> Result<Duration, Error> {
        let mut time_in_slabs = Duration::ZERO;
        for side in &mut self.sides {
            side.start(isa, unit);
        }
        // Cells are taken in bands if the scripts of them all would be too large.
        let (mut rest, mut band) = (&unit.cells[..], unit.cells.len());
        while !rest.is_empty() {
            context.check()?;
            let cells = &rest[..band.min(rest.len())];
            let room = if cells.len() == 1 { usize::MAX } else { self.budget.script };
            if self
                .sides
                .iter_mut()
                .try_fold(room, |room, side| side.script(unit, cells, room, context))
                .is_some()
            {
                let start = clock();
                enter!(isa, self.run_band(isa, unit, cells, context, &mut visit))?;
                time_in_slabs += clock() - start;
                rest = &rest[cells.len()..];
            } else {
                band = cells.len().div_ceil(2);
            }
        }
        Ok(time_in_slabs)
    }

    #[inline(always)]
    fn run_band<I: Isa>(
        &mut self,
        isa: I,
        unit: &Unit,
        cells: &[Lines],
        context: &Context,
        visit: &mut impl FnMut(&Matrices),
    ) -> Result<(), Error> {
        let Self { player, budget, sides, white, black, .. } = self;
        white.resize_with(unit.leaders.len().max(white.len()), Counts::default);
        let white = &mut white[..unit.leaders.len()];
        for tags in unit.tags.chunks(I::BYTES) {
            for (leader, counts) in white.iter_mut().enumerate() {
                sides[WHITE].count(isa, player, leader, tags, budget.slab, counts, context)?;
            }
            for follower in 0..unit.followers.len() {
                sides[BLACK].count(isa, player, follower, tags, budget.slab, black, context)?;
                for (leader, white) in white.iter().enumerate() {
                    let rows = [unit.leaders[leader], unit.followers[follower]];
                    let firsts = [follower, leader].map(|scripted| scripted * cells.len());
                    visit(&Matrices { rows, tags, cells, counts: [white, black], firsts });
                }
            }
        }
        Ok(())
    }
}
