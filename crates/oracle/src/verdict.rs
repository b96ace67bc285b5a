//! The conclusions that can be drawn about a solver.

use serde::{Deserialize, Serialize};

/// What verification concludes about one solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[non_exhaustive]
#[warn(missing_docs, reason = "`queens` exports it")]
pub enum Verdict {
    /// It finished every required problem, and every answer was right.
    #[strum(to_string = "pass")]
    Pass,
    /// It gave a wrong board or count, or broke the contract of `Solver`.
    #[strum(to_string = "wrong answer")]
    WrongAnswer,
    /// Its answers came in another shape than the one asked for.
    #[strum(to_string = "wrong shape")]
    WrongShape,
    /// Its output was neither boards nor a count.
    #[strum(to_string = "unreadable output")]
    UnreadableOutput,
    /// It panicked, threw an exception, died of a signal or exited with a bad status.
    #[strum(to_string = "crash")]
    Crash,
    /// Its source does not compile or load.
    #[strum(to_string = "compile error")]
    CompileError,
    /// The program, compiler or interpreter that it needs is not installed.
    #[strum(to_string = "missing toolchain")]
    MissingToolchain,
    /// It ran out of time on a required problem.
    #[strum(to_string = "timeout")]
    Timeout,
    /// It ran out of memory on a required problem.
    #[strum(to_string = "out of memory")]
    OutOfMemory,
    /// It gave up on a required problem.
    #[strum(to_string = "gave up")]
    GaveUp,
    /// It does not take a required problem.
    #[strum(to_string = "unsupported")]
    Unsupported,
    /// None of its answers could be checked, or a required one could not.
    #[strum(to_string = "not checked")]
    NotChecked,
    /// A strategy that nobody named, and that could take no target in time.
    #[strum(to_string = "skipped")]
    Skipped,
    /// An outside program that is right in part, with something that looks like a fault.
    #[strum(to_string = "partial")]
    Partial,
    /// What `queens` sets up around an outside program does not work on this machine.
    #[strum(to_string = "set-up failed")]
    SetupFailed,
    /// A submission holds nothing that could be run.
    #[strum(to_string = "no program")]
    NoProgram,
}

impl Verdict {
    /// What stands for it in JSON. Unlike its wording, this never changes.
    #[doc(hidden)]
    pub fn key(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong_answer",
            Self::WrongShape => "wrong_shape",
            Self::UnreadableOutput => "unreadable_output",
            Self::Crash => "crash",
            Self::CompileError => "compile_error",
            Self::MissingToolchain => "missing_toolchain",
            Self::Timeout => "timeout",
            Self::OutOfMemory => "out_of_memory",
            Self::GaveUp => "gave_up",
            Self::Unsupported => "unsupported",
            Self::NotChecked => "not_checked",
            Self::Skipped => "skipped",
            Self::Partial => "partial",
            Self::SetupFailed => "setup_failed",
            Self::NoProgram => "no_program",
        }
    }

    /// Whether it says only that an answer is lacking, and nothing against the answers given.
    pub fn is_no_answer(self) -> bool {
        matches!(
            self,
            Self::Timeout | Self::OutOfMemory | Self::GaveUp | Self::Unsupported | Self::NotChecked
        )
    }
}
