//! A problem to put to the solvers, and what is known about its answer.

use std::sync::OnceLock;

use queens_core::{Context, Flow, Problem};

use crate::verify::listing::Listing;
use queens_oracle::Reference;
use queens_oracle::{known_count, known_solvable};

// Weights are steps of the reference search. The free board has about 15 thousand at n = 10, and
// six times as many with each further row.
const SMALL: f64 = 3e4;
const QUICK: f64 = 3e6;
const LISTABLE: f64 = 1e8;
const COUNTABLE: f64 = 1e13;
const LARGEST_LISTED_FREE: u32 = 16;

/// Why a case is in the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Origin {
    /// It is asked for by name: by the user, with its position among the targets, or as if by the user.
    Target(Option<usize>),
    /// A small board that every solver must finish.
    Core,
    /// A large board with most queens fixed, which some methods cannot exploit.
    NearlyFull,
    /// A larger board, tried while time allows.
    Further,
    /// A still larger free board, for a solver that counts it or finds one solution in next to no time.
    Bonus,
}

/// How much of the answer it is feasible to ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    List,
    Count,
    Decide,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) problem: Problem,
    pub(crate) origin: Origin,
    /// Whether it is solvable, if a manifest says.
    pub(crate) expected: Option<bool>,
    /// The estimated steps of the reference search; infinite if it cannot take the problem.
    pub(crate) weight: f64,
    listing: OnceLock<Option<Listing>>,
}

impl Case {
    pub(crate) fn new(problem: Problem, origin: Origin) -> Self {
        let is_hopeless = problem.is_free() && known_count(&problem).is_none();
        let reference = if is_hopeless { None } else { Reference::new(&problem) };
        let weight = reference.map_or(f64::INFINITY, |reference| reference.estimate());
        Self { problem, origin, expected: None, weight, listing: OnceLock::new() }
    }

    pub(crate) fn expecting(self, expected: Option<bool>) -> Self {
        Self { expected, ..self }
    }

    /// Its position among the targets.
    pub(crate) fn target(&self) -> Option<usize> {
        if let Origin::Target(index) = self.origin { index } else { None }
    }

    pub(crate) fn is_target(&self) -> bool {
        matches!(self.origin, Origin::Target(_))
    }

    /// Whether every check of the contract is affordable, many times over.
    pub(crate) fn is_small(&self) -> bool {
        self.weight <= SMALL && self.depth() == Depth::List
    }

    /// Whether a whole search takes long enough to be worth planning for.
    pub(crate) fn is_heavy(&self) -> bool {
        self.weight > QUICK && self.depth() != Depth::Decide
    }

    pub(crate) fn is_countable(&self) -> bool {
        self.weight <= COUNTABLE || known_count(&self.problem).is_some()
    }

    pub(crate) fn depth(&self) -> Depth {
        let is_listable = match self.origin {
            Origin::Bonus => false,
            Origin::Target(_) if self.problem.is_free() => self.problem.size() <= LARGEST_LISTED_FREE,
            Origin::Target(_) => self.weight <= LISTABLE,
            _ => self.weight <= QUICK,
        };
        if self.expected.is_some() || !self.is_countable() {
            Depth::Decide
        } else if is_listable {
            Depth::List
        } else {
            Depth::Count
        }
    }

    pub(crate) fn open_rows(&self) -> usize {
        (self.problem.size() as usize).saturating_sub(self.problem.queens().len())
    }

    /// Whether there is a [`listing`](Self::listing). On a free board that is known without making it.
    pub(crate) fn is_listed(&self, context: &Context) -> bool {
        if self.problem.is_free() { self.depth() == Depth::List } else { self.listing(context).is_some() }
    }

    /// Every solution, if the reference search can list them.
    pub(crate) fn listing(&self, context: &Context) -> Option<&Listing> {
        let list = || (self.depth() == Depth::List).then(|| self.list(Listing::new(None), context))?;
        self.listing.get_or_init(list).as_ref()
    }

    /// Adds every solution to `listing`. The estimate can be far too low on an irregular board, so
    /// the search has a limit of its own.
    pub(crate) fn list(&self, mut listing: Listing, context: &Context) -> Option<Listing> {
        let mut steps_left = if self.problem.is_free() { u64::MAX } else { 2 * LISTABLE as u64 };
        let mut step = || {
            steps_left -= 1;
            if steps_left == 0 { Flow::Break(()) } else { context.poll() }
        };
        let flow = Reference::new(&self.problem)?.search(&mut step, &mut |columns| {
            listing.add(columns);
            Flow::Continue(())
        });
        flow.is_continue().then_some(listing)
    }

    pub(crate) fn count(&self, context: &Context) -> Option<u128> {
        known_count(&self.problem).or_else(|| self.listing(context).map(Listing::count))
    }

    pub(crate) fn is_solvable(&self, context: &Context) -> Option<bool> {
        self.expected.or(known_solvable(&self.problem)).or_else(|| Some(self.count(context)? > 0))
    }
}
