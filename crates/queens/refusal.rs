//! Why a request is not taken on, and what would help.

use queens_core::Error;

/// An error with its remedy as data. The command line turns the remedy into options.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// What is wrong.
    pub error: Error,
    /// What would help.
    pub remedy: Option<Remedy>,
}

/// What the caller could change.
#[derive(Clone, Debug)]
pub enum Remedy {
    /// Use this strategy, or look for one if there is no name.
    Strategy(Option<String>),
    /// Ask for one solution.
    OneSolution,
    /// Count in one piece.
    WholeCount,
    /// Raise the memory limit. The error says what is needed.
    MoreMemory,
    /// Give an estimate longer to sample.
    MoreTime,
    /// Time the job that the baseline timed.
    SameWorkload,
    /// Time another job, other problems or other strategies.
    OtherBenchmark,
    /// Mend the program of this name.
    MendProgram(String),
    /// Use a plug-in that sends its steps.
    SendSteps,
    /// Ask for the trace as text.
    TextTrace,
    /// Say which variable holds the queens.
    NameVariable,
    /// Ask for the calls of a file in place of its board.
    ShowCalls,
    /// Give a source file.
    GiveFile,
    /// Limit a trace by its steps.
    LimitSteps,
    /// Verify the strategy, since it cannot be audited.
    Verify,
}

impl Remedy {
    /// Goes with this reason for refusing.
    pub(crate) fn because(self, reason: String) -> Refusal {
        self.of(Error::Unsupported(reason))
    }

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
