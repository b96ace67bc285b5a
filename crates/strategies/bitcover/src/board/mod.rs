//! The open squares during a search, in two forms: one that is fast and one that fits any board.

mod masks;
mod tallies;

use queens_core::Context;
use queens_vector::{Isa, Kernel, Path};

use crate::branch::{Branch, Turn, TurnResult};
use crate::cover::Cover;
use crate::weights::Weights;
use masks::MaskTable;

/// The squares that the queens placed so far leave open. A new board has no queens.
pub(crate) trait OpenSquares {
    /// Takes back all but the first `depth` queens, and puts one on the open `square`.
    fn place(&mut self, depth: usize, square: u32);

    /// The row or column to fill next.
    fn tightest(&self, weights: &Weights) -> usize;

    /// Passes each open square of a row or column to `take`.
    fn open_squares(&self, line: usize, take: impl FnMut(u32));
}

/// What the boards of one form share. It does not change, so threads share it too.
pub(crate) trait Form: Sync {
    /// Gives `branch` a turn on a new board of this form.
    fn advance(&self, branch: &mut Branch, turn: Turn, path: Path, context: &Context) -> TurnResult;
}

/// The fastest form that `cover` fits. Masks hold up to 128 free rows, with up to 31 open squares on each line.
pub(crate) fn fastest_form(cover: &Cover) -> Box<dyn Form + '_> {
    // The number of lines is a constant of each copy, so that its loops unroll into plain vector code.
    MaskTable::<48>::fit(cover)
        .or_else(|| MaskTable::<64>::fit(cover))
        .or_else(|| MaskTable::<96>::fit(cover))
        .or_else(|| MaskTable::<128>::fit(cover))
        .or_else(|| MaskTable::<256>::fit(cover))
        .unwrap_or_else(|| Box::new(tallies::TallyForm(cover)))
}

/// One turn, compiled for each instruction set.
struct Advance<'a, B> {
    branch: &'a mut Branch,
    board: B,
    turn: Turn,
    context: &'a Context,
}

impl<B: OpenSquares> Kernel for Advance<'_, B> {
    type Output = TurnResult;

    #[inline(always)]
    fn run<I: Isa>(mut self, _: I) -> TurnResult {
        self.branch.advance(&mut self.board, self.turn, self.context)
    }
}
