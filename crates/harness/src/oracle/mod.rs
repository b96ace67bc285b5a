//! Knows the right answer, or says that nothing at hand does. It trusts no strategy.
//!
//! One board is judged by the rules of the game, in [`validate`]. A count or a listing is held against
//! the [`published`] counts, or against a search of the oracle's own. Beyond those, a panel holds the
//! solvers' answers against each other.

pub(crate) mod listing;
mod panel;
pub mod published;
pub(crate) mod reference;
pub mod validate;

use queens_core::Problem;

pub(crate) use self::panel::{Claim, Panel};

/// The number of solutions of `problem`, if it is published.
pub fn known_count(problem: &Problem) -> Option<u128> {
    published::total(problem.size()).filter(|_| problem.is_free())
}

/// Whether `problem` has a solution, if that is known without a search.
pub(crate) fn known_solvable(problem: &Problem) -> Option<bool> {
    problem.is_free().then(|| known_count(problem) != Some(0))
}
