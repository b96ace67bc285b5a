//! What can be said for a count, or against it.

use queens_core::internal::Classes;
use queens_core::{Error, Failure};
use queens_harness::gate::Passed;
use queens_oracle::Fault;
use queens_oracle::confirm::{self, Confirmed};

use super::answer::Answer;
use super::output::Line;

impl Line {
    /// How its answer compares with what is published, if anything is.
    pub(super) fn against_published(&self) -> Option<Result<Confirmed, Fault>> {
        let problem = self.problem.as_ref()?;
        match *self.answer.as_ref().ok()? {
            Answer::Total(total) | Answer::Classes(Classes { total, .. }) => confirm::total(problem, total),
            Answer::Unique(unique) => confirm::unique(problem.size(), unique),
            Answer::AtLeast(_) | Answer::Estimate(_) => None,
        }
    }

    /// What the gate let through, if the answer is from the user's own code.
    pub(super) fn passed(&self) -> Option<&Passed> {
        self.gate.as_ref()?.as_ref().ok().filter(|_| self.answer.is_ok())
    }

    pub(super) fn confirmed(&self) -> Option<Confirmed> {
        self.against_published().map_or_else(|| self.passed()?.confirmed, Result::ok)
    }

    /// Whether it rests on the word of the user's own code. A remainder is right by chance too often to count.
    pub(super) fn is_unconfirmed(&self) -> bool {
        self.passed().is_some_and(|passed| matches!(passed.confirmed, None | Some(Confirmed::Remainder(_))))
    }

    pub(super) fn is_wrong(&self) -> bool {
        match &self.answer {
            Ok(_) => matches!(self.against_published(), Some(Err(_))),
            Err(error) => matches!(error.downcast_ref(), Some(Error::Failed(Failure::WrongAnswer, _))),
        }
    }

    /// The total that it stated, if the gate turned that down.
    pub(super) fn refuted_total(&self) -> Option<u128> {
        match *self.gate.as_ref()?.as_ref().err()? {
            Fault::Count { given, .. } | Fault::AgainstSymmetry { given, .. } => Some(given),
            _ => None,
        }
    }
}
