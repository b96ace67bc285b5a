//! Why a request is not taken on, and what would help.

use queens_core::Error;

/// An error with its remedy as data. The command line turns the remedy into options.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) error: Error,
    pub(crate) remedy: Option<Remedy>,
}

#[derive(Debug)]
pub(crate) enum Remedy {
    /// Use this strategy, or look for one if there is no name.
    Strategy(Option<String>),
    /// Ask for one solution.
    OneSolution,
    /// Count in one piece.
    WholeCount,
    /// Raise the memory limit. The error says what is needed.
    MoreMemory,
}

impl Remedy {
    /// Goes with `error` if that says that something is unsupported.
    pub(crate) fn of(self, error: Error) -> Refusal {
        Refusal { remedy: matches!(error, Error::Unsupported(_)).then_some(self), error }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, remedy: None }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}
