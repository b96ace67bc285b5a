//! What a solver did wrong.

use std::fmt;

use queens_core::{Error, Failure, Problem, Simd, Solution, Square};
use serde::{Deserialize, Serialize};

use crate::draw;
use crate::verify::Check;
use crate::verify::case::Case;
use crate::verify::checks::Probe;
use queens_oracle::validate::Flaw;

/// How the fault of finding nothing on a solvable board starts.
pub(crate) const DENIAL: &str = "it says that there is no solution";

pub use queens_oracle::Verdict;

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

/// A board that shows a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhibit {
    pub role: Role,
    /// The column of each row's queen.
    pub columns: Vec<u32>,
    /// The row and column of each square at fault.
    pub marked: Vec<(u32, u32)>,
}

/// What went wrong in one call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub verdict: Verdict,
    /// What happened. It may run to several lines, and may quote the solver's own output.
    pub message: String,
    pub exhibits: Vec<Exhibit>,
    /// The number of solutions that the solver gave, and the right number.
    pub counts: Option<(u128, u128)>,
    /// Whether its listing went on until it was cut off.
    pub(crate) is_cut_off: bool,
}

impl Fault {
    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), exhibits: Vec::new(), counts: None, is_cut_off: false }
    }

    pub(crate) fn wrong(message: impl Into<String>) -> Self {
        Self::new(Verdict::WrongAnswer, message)
    }

    pub(crate) fn invalid(columns: &[u32], flaw: &Flaw) -> Self {
        let marked = flaw.squares().iter().map(|square| (square.row(), square.column())).collect();
        let exhibit = Exhibit { role: Role::Invalid, columns: columns.to_vec(), marked };
        Self {
            exhibits: vec![exhibit],
            ..Self::wrong(format!("it gave a board that is no solution: {flaw}"))
        }
    }

    pub(crate) fn denies_a_solution(&self) -> bool {
        self.message.starts_with(DENIAL)
    }

    pub(crate) fn is_of_shape(&self) -> bool {
        self.verdict == Verdict::WrongShape
    }

    /// The first line, as a clause. If that only introduces a quotation, the quotation's end follows.
    pub(crate) fn gist(&self) -> String {
        let mut lines = self.message.lines().map(str::trim);
        let first = lines.next().unwrap_or_default();
        let end = lines.next_back().filter(|_| first.ends_with(':')).unwrap_or_default();
        format!("{first} {end}").trim_end_matches([' ', '.', ':']).to_owned()
    }

    /// Why a problem was skipped, on one line.
    pub(crate) fn reason(&self) -> String {
        let first_line = self.message.lines().next().unwrap_or_default();
        if self.verdict == Verdict::OutOfMemory {
            format!("out of memory: {first_line}")
        } else {
            first_line.to_owned()
        }
    }

    pub(crate) fn showing(mut self, role: Role, board: Option<&Solution>) -> Self {
        let exhibit =
            |board: &Solution| Exhibit { role, columns: board.columns().to_vec(), marked: Vec::new() };
        self.exhibits.extend(board.map(exhibit));
        self
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let verdict = match &error {
            Error::Unsupported(_) => Verdict::Unsupported,
            Error::TimedOut => Verdict::Timeout,
            Error::GaveUp => Verdict::GaveUp,
            Error::OutOfMemory(_) => Verdict::OutOfMemory,
            Error::Failed(Failure::WrongShape, _) => Verdict::WrongShape,
            Error::Failed(Failure::UnreadableOutput, _) => Verdict::UnreadableOutput,
            Error::Failed(Failure::Crash, _) => Verdict::Crash,
            Error::Failed(Failure::Compile, _) => Verdict::CompileError,
            Error::Failed(Failure::MissingToolchain, _) => Verdict::MissingToolchain,
            _ => Verdict::WrongAnswer,
        };
        match error {
            Error::Failed(_, details) | Error::OutOfMemory(details) => Self::new(verdict, details),
            Error::Cancelled => Self::wrong("it reported a cancellation that nobody asked for"),
            Error::GaveUp => Self::new(verdict, "it gave up"),
            other => Self::new(verdict, other.to_string()),
        }
    }
}

/// What a call runs with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub threads: usize,
    pub simd: Simd,
    pub seed: u64,
}

/// What it takes to see a fault again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recurrence {
    /// Verifying its problem.
    Always,
    /// Verifying its problem many times.
    Sometimes,
    /// The whole run, with the calls that came before or the manifest.
    InTheWholeRun,
    /// Verifying its problem together with these solvers.
    Against(Vec<String>),
}

/// A fault, with the smallest problem found to show it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub problem: Problem,
    /// The position of that problem among the targets, if it is one.
    pub target: Option<usize>,
    pub check: Check,
    pub setup: Setup,
    pub recurrence: Recurrence,
    /// What further calls showed about it.
    pub notes: Vec<String>,
    /// False if any problem would have shown the same, as when the solver never ran.
    pub depends_on_problem: bool,
    /// Whether a random search is right in other runs, so that this problem is only where it was seen.
    pub is_by_chance: bool,
}

impl Finding {
    pub(crate) fn new(case: &Case, Probe { check, setup }: Probe, fault: Fault) -> Self {
        let (problem, target) = (case.problem.clone(), case.target());
        let depends_on_problem = !matches!(fault.verdict, Verdict::CompileError | Verdict::MissingToolchain);
        let (recurrence, notes) = (Recurrence::Always, Vec::new());
        Self {
            fault,
            problem,
            target,
            check,
            setup,
            recurrence,
            notes,
            depends_on_problem,
            is_by_chance: false,
        }
    }

    pub(crate) fn noting(mut self, note: &str) -> Self {
        self.notes.insert(0, note.to_owned());
        self
    }

    /// The verdict and the problem, such as `wrong answer at n = 5`.
    pub fn headline(&self) -> String {
        let verdict = self.fault.verdict;
        match (self.depends_on_problem, self.is_by_chance) {
            (false, _) => verdict.to_string(),
            (_, true) => format!("{verdict} in some runs, first seen at {}", self.problem),
            _ => format!("{verdict} at {}", self.problem),
        }
    }
}

/// The message, the notes and the boards.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.fault.message.trim_end())?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        for Exhibit { role, columns, marked } in &self.fault.exhibits {
            let marked: Vec<Square> = marked.iter().copied().map(Square::from).collect();
            write!(f, "\n{role} board:\n{}", draw::board(&self.problem, columns, &marked))?;
        }
        if self.fault.exhibits.is_empty() && !self.problem.is_free() && self.depends_on_problem {
            write!(f, "\nthe problem:\n{}", draw::board(&self.problem, &[], &[]))?;
        }
        Ok(())
    }
}
