//! Checking boards: one, or a whole file of them.

#[cfg(feature = "cli")]
#[allow(missing_docs, reason = "the types of a job are internal")]
pub(crate) mod file;

use std::fmt;

use queens_core::{Problem, Square};
use queens_oracle::validate::{self, Validator};

/// Says whether the queens in these `columns`, top row first, solve a size or a [`Problem`].
///
/// ```
/// assert!(queens::check(4, &[1, 3, 0, 2]).is_ok());
/// let flaw = queens::check(4, &[1, 3, 0, 1]).unwrap_err();
/// assert_eq!(flaw.to_string(), "the queens at 0,1 and 3,1 share a column");
/// ```
pub fn check(problem: impl Into<Problem>, columns: &[u32]) -> Result<(), Flaw> {
    Validator::new(&problem.into()).check(columns).map_err(Flaw)
}

/// Why a board is not a solution. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(validate::Flaw);

impl Flaw {
    /// The squares at fault. A board with the wrong number of rows has none.
    pub fn squares(&self) -> Vec<Square> {
        self.0.squares()
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Flaw {}
