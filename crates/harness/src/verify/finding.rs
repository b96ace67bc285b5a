//! A fault, with where it shows and what further calls have shown about it.

use std::ops::RangeInclusive;

use queens_core::{Problem, Simd};
use queens_oracle::{Fault, Verdict};

use crate::trace::Mistake;
use crate::verify::Check;
use crate::verify::case::Case;
use crate::verify::checks::Probe;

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
    pub notes: Vec<Note>,
    /// False if any problem would have shown the same, as when the solver never ran.
    pub depends_on_problem: bool,
    /// Whether a random search is right in other runs, so that this problem is only where it was seen.
    pub is_by_chance: bool,
    /// If it only makes the verdict partial, the verification that would settle it.
    pub settled_by: Option<Settlement>,
}

/// How a verification differs from the one that left something open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settlement {
    pub sizes: Option<RangeInclusive<u32>>,
    pub options: Vec<String>,
}

/// Something that is said beside a verdict.
#[derive(Clone, Debug)]
pub enum Note {
    /// How a program is run.
    Fact(String),
    /// A further part of a program, by its method, was checked too.
    AlsoChecked(String),
    /// A program's range leaves out these `sizes`, for the `fault` on the first of them.
    RangeEnds {
        sizes: Vec<u32>,
        fault: Fault,
        meant_up_to: Option<u32>,
    },

    /// The fault is the same at all these sizes, and no other was tried.
    SameEverywhere(Vec<u32>),
    Sizes {
        failing: Vec<u32>,
        passing: Vec<u32>,
    },
    SameBoards,
    OneShort,
    UpToSymmetry,
    /// The fault depends on earlier calls.
    BetweenCalls(Evidence),
    /// Of `all` the runs on one problem, some were `right`.
    Varies {
        right: usize,
        all: usize,
        may_race: bool,
    },
    ByChance,
    /// It had answered rightly on this number of threads, and failed on another.
    RightOnThreads(usize),
    /// It may be a search that can miss a solution.
    MayBeIncomplete {
        is_outside: bool,
    },
    /// It was written only for sizes up to this.
    MeantUpTo(u32),
    /// Only a build with sanitizers shows the fault.
    PlainBuildIsRight,
    /// The first wrong step of its search. It `is_traced` if a trace of the program is of the part that failed.
    Mistake {
        mistake: Mistake,
        is_traced: bool,
    },
    /// Something else that looks like a fault.
    Also(Box<Finding>),
}

/// How it shows that a fault depends on earlier calls.
#[derive(Clone, Copy, Debug)]
pub enum Evidence {
    SecondCallInAFreshProcess,
    AfterOtherBoards,
    SecondCall,
}

impl Finding {
    pub(crate) fn new(case: &Case, Probe { check, setup }: Probe, fault: Fault) -> Self {
        let never_ran = matches!(
            fault.verdict(),
            Verdict::CompileError | Verdict::MissingToolchain | Verdict::SetupFailed
        );
        Self {
            settled_by: (fault.verdict() == Verdict::Partial).then(Settlement::default),
            fault,
            problem: case.problem().clone(),
            target: case.target(),
            check,
            setup,
            recurrence: Recurrence::Always,
            notes: Vec::new(),
            depends_on_problem: !never_ran,
            is_by_chance: false,
        }
    }

    pub(crate) fn noting(mut self, note: Note) -> Self {
        self.notes.insert(0, note);
        self
    }

    /// The first wrong step of its search, if that was found.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.notes
            .iter()
            .find_map(|note| if let Note::Mistake { mistake, .. } = note { Some(mistake) } else { None })
    }

    pub fn verdict(&self) -> Verdict {
        if self.settled_by.is_some() { Verdict::Partial } else { self.fault.verdict() }
    }
}
