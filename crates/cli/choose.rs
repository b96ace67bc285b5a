//! Picks the strategy when the user names none.

use std::sync::Arc;

use queens_core::{Error, Problem, Registry, Solver};

/// What the strategy is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// Every solution. A free board is listed in lexicographic order.
    List,
    /// Every solution, in lexicographic order on any board.
    ListSorted,
    /// The count, or the unique count.
    Count,
    /// The count, up to a limit above 1.
    CountUpTo(u128),
    /// One solution, or the proof that there is none.
    Any,
}

/// The fastest built-in strategy for `request` on `problem`.
pub(crate) fn default_strategy(
    registry: &Registry,
    _request: Request,
    _problem: &Problem,
) -> Result<Arc<dyn Solver>, Error> {
    registry.get("bitmask").cloned().map_err(|error| Error::Unsupported(error.to_string()))
}
