//! What a solver says besides its boards.

use queens_core::Outcome;

use crate::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub outcome: Outcome,
    /// The number of solutions, if it states one.
    pub count: Option<u128>,
    /// What is amiss with the way in which it answered: a wrong shape, or something that only looks like a
    /// fault. A wrong answer matters more than either.
    pub amiss: Option<Fault>,
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, count: None, amiss: None }
    }
}
