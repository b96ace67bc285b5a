//! What a solver did wrong, or failed to do, as a value. The crate `report` puts it into words.

use std::time::Duration;

use queens_core::{Error, Failure};
use serde::{Deserialize, Serialize};

use crate::{Claim, Verdict};

/// The column of each row's queen.
type Columns = Vec<u32>;

/// Why a board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Invalid,
    Repeated,
    /// It is a solution that the solver did not give.
    Missing,
    /// It is a solution, but has no place where it was given.
    Misplaced,
}

/// A text in it is a quotation or a detail for people. No code looks inside one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// A board with a queen in each row that is no solution.
    Invalid {
        columns: Columns,
        are_all_alike: bool,
    },
    /// Something with the shape of a board that does not have one queen in each row.
    Misdrawn {
        details: String,
        has_every_row: bool,
        are_all_alike: bool,
    },
    /// Valid boards that are not the solutions, each once.
    Listing {
        given: u128,
        right: Option<u128>,
        repeated: Option<Columns>,
        missing: Option<Columns>,
        /// Whether it went on until it was cut off.
        is_endless: bool,
        are_all_alike: bool,
    },
    Count {
        given: u128,
        right: u128,
        missing: Option<Columns>,
    },
    /// A wrong number of solutions up to symmetry.
    Unique {
        given: u128,
        right: u128,
    },
    /// A count that is not above the `symmetric` solutions, or lacks their remainder on division by `divisor`.
    AgainstSymmetry {
        given: u128,
        symmetric: u128,
        divisor: u128,
    },
    /// A total that disagrees with the boards beside it.
    Total {
        stated: u128,
        listed: u128,
    },
    /// It says that there is no solution, and there is one.
    Missing {
        solution: Option<Columns>,
    },
    /// A function returned this `value` in place of a list, where there are `solutions`.
    NoList {
        value: String,
        solutions: u128,
    },
    /// Its `claim` stands against that of a `rival`, and nothing else can decide.
    Disputed {
        claim: Claim,
        rival: String,
        theirs: Claim,
    },
    /// Asked for one `size` three times, it gives these growing `amounts`.
    Accumulates {
        size: u32,
        amounts: [u128; 3],
    },
    /// Any other wrong answer, or a breach of the `Solver` contract.
    Wrong {
        details: String,
        counts: Option<(u128, u128)>,
        shown: Vec<(Role, Columns)>,
    },

    /// Its answer came in another shape than the one asked for.
    Misshapen(String),
    /// The same, of a listing that has the right boards.
    OnlyMisshapen(String),
    /// A judge's function returned a list with this element in it.
    NotABoard(String),
    Unreadable(String),
    /// Its output is too long, or its form cannot show a board of this size.
    Illegible(String),
    /// A file has neither a main nor a function that takes n.
    NoMain,
    /// A submission holds no code, or cannot be read.
    NoProgram(String),
    /// It holds several programs, or one in a language that is not built here, so the user must say what to run.
    Unchosen(String),
    Crash(String),
    Compile(String),
    MissingToolchain(String),
    Setup(String),

    /// A program turns the size down with these `words`.
    Refused {
        words: String,
    },
    Unsupported(String),
    BadInput(String),
    /// The `limit` is there if it is known. A solver that `is_stuck` did not stop when it was told to.
    TimedOut {
        limit: Option<Duration>,
        is_stuck: bool,
    },
    OutOfMemory(String),
    GaveUp,
    /// An incomplete search gave up in all its `runs`.
    NeverSolves {
        runs: u64,
    },
    Cancelled,
    /// Nothing could confirm a required answer.
    Unconfirmed,

    // These only look like faults, so they make a verdict partial.
    /// Its count differs from a `published` one that was computed only once.
    Disagreement {
        given: u128,
        published: u128,
        /// Whether both are counts up to symmetry.
        is_unique: bool,
        /// Whether `given` leaves the remainder that symmetry requires, where it requires one.
        has_remainder: bool,
    },
    /// After its solutions, it says with these `words` that there is none.
    Denial {
        words: String,
    },
    /// A board with no queen follows its solutions.
    EmptyBoard,
    /// It shows a solution again under another heading, and states no total.
    ShownAgain,
    /// A number that is not their total follows its boards.
    StrayNumber,
    /// It looks its answers up.
    Lookup,
    /// It reads input, and its answer is for one size whatever it is given.
    IgnoresInput,
    /// An answer by this `method` looks wrong, and may not be meant as one.
    Rival {
        method: String,
    },
    /// What the compiler says of its code.
    Warning(String),
    /// An incomplete search found nothing at these `sizes`, or else on any constrained board.
    Unsolved {
        sizes: Vec<u32>,
        runs: u64,
    },
}

impl Fault {
    /// A wrong answer that `details` describe.
    pub fn wrong(details: impl Into<String>) -> Self {
        Self::Wrong { details: details.into(), counts: None, shown: Vec::new() }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NoList { solutions: 0, .. } | Self::Misshapen(_) | Self::OnlyMisshapen(_) => {
                Verdict::WrongShape
            }
            Self::Invalid { .. }
            | Self::Misdrawn { .. }
            | Self::Listing { .. }
            | Self::Count { .. }
            | Self::Unique { .. }
            | Self::AgainstSymmetry { .. }
            | Self::Total { .. }
            | Self::Missing { .. }
            | Self::NoList { .. }
            | Self::Disputed { .. }
            | Self::Accumulates { .. }
            | Self::Wrong { .. }
            | Self::Cancelled
            | Self::BadInput(_) => Verdict::WrongAnswer,
            Self::NotABoard(_) | Self::Unreadable(_) | Self::Illegible(_) | Self::NoMain => {
                Verdict::UnreadableOutput
            }
            Self::Crash(_) => Verdict::Crash,
            Self::Compile(_) => Verdict::CompileError,
            Self::MissingToolchain(_) => Verdict::MissingToolchain,
            Self::Setup(_) => Verdict::SetupFailed,
            Self::Refused { .. } | Self::Unsupported(_) => Verdict::Unsupported,
            Self::TimedOut { .. } => Verdict::Timeout,
            Self::OutOfMemory(_) => Verdict::OutOfMemory,
            Self::GaveUp | Self::NeverSolves { .. } => Verdict::GaveUp,
            Self::Unconfirmed | Self::Unchosen(_) => Verdict::NotChecked,
            Self::NoProgram(_) => Verdict::NoProgram,
            Self::Disagreement { .. }
            | Self::Denial { .. }
            | Self::EmptyBoard
            | Self::ShownAgain
            | Self::StrayNumber
            | Self::Lookup
            | Self::IgnoresInput
            | Self::Rival { .. }
            | Self::Warning(_)
            | Self::Unsolved { .. } => Verdict::Partial,
        }
    }

    /// The number of solutions that the solver gave, and the right number.
    pub fn counts(&self) -> Option<(u128, u128)> {
        match *self {
            Self::Listing { given, right, is_endless: false, .. } => Some((given, right?)),
            Self::Count { given, right, .. } | Self::Unique { given, right } => Some((given, right)),
            Self::NoList { solutions: right @ 1.., .. } => Some((0, right)),
            Self::Wrong { counts, .. } => counts,
            _ => None,
        }
    }

    /// The boards that show it.
    pub fn boards(&self) -> Vec<(Role, &[u32])> {
        fn some(role: Role, board: &Option<Columns>) -> Vec<(Role, &[u32])> {
            board.iter().map(|columns| (role, &columns[..])).collect()
        }
        match self {
            Self::Invalid { columns, .. } => vec![(Role::Invalid, columns)],
            Self::Listing { repeated, missing, .. } => {
                [some(Role::Repeated, repeated), some(Role::Missing, missing)].concat()
            }
            Self::Count { missing, .. } | Self::Missing { solution: missing } => some(Role::Missing, missing),
            Self::Wrong { shown, .. } => shown.iter().map(|(role, columns)| (*role, &columns[..])).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a listing had several boards, and no two differed.
    pub fn are_all_alike(&self) -> bool {
        matches!(
            self,
            Self::Invalid { are_all_alike: true, .. }
                | Self::Misdrawn { are_all_alike: true, .. }
                | Self::Listing { are_all_alike: true, .. }
        )
    }

    /// Whether it is a whole board that is no solution.
    pub fn is_wrong_board(&self) -> bool {
        matches!(self, Self::Invalid { .. } | Self::Misdrawn { has_every_row: true, .. })
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(why) => Self::Unsupported(why),
            Error::Cancelled => Self::Cancelled,
            Error::TimedOut => Self::TimedOut { limit: None, is_stuck: false },
            Error::GaveUp => Self::GaveUp,
            Error::OutOfMemory(details) => Self::OutOfMemory(details),
            Error::BadInput(why) => Self::BadInput(why),
            Error::Failed(Failure::WrongShape, details) => Self::Misshapen(details),
            Error::Failed(Failure::UnreadableOutput, details) => Self::Unreadable(details),
            Error::Failed(Failure::Crash, details) => Self::Crash(details),
            Error::Failed(Failure::Compile, details) => Self::Compile(details),
            Error::Failed(Failure::MissingToolchain, details) => Self::MissingToolchain(details),
            Error::Failed(Failure::Setup, details) => Self::Setup(details),
            Error::Failed(_, details) => Self::wrong(details),
            other => Self::wrong(other.to_string()),
        }
    }
}
