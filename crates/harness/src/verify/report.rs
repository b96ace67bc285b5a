//! What a verification found, and what it covered.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use queens_core::{Capabilities, Constraint, Problem, Simd};
use queens_oracle::{Fault, Verdict};

use crate::verify::case::{Case, Origin};
use crate::verify::checks::Probe;
use crate::verify::{Check, Finding, Mark, Note, Standing};

/// The result of [`verify`](crate::verify::verify).
#[derive(Clone, Debug)]
pub struct Report {
    /// One for each subject, in order.
    pub solvers: Vec<SolverReport>,
    /// The answers that rest on the agreement of solvers alone.
    pub agreements: Vec<Agreement>,
    /// The positions of the targets on which no solver was checked.
    pub unchecked_targets: Vec<usize>,
}

/// An answer that several solvers gave.
#[derive(Clone, Debug)]
pub struct Agreement {
    pub problem: Problem,
    /// The answer, in words.
    pub answer: String,
    pub solvers: Vec<String>,
}

/// A set of problems, in outline.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boards {
    /// The sizes of the free boards.
    pub free: BTreeSet<u32>,
    /// The size of each constrained board.
    pub constrained: Vec<u32>,
}

impl Boards {
    fn add(&mut self, problem: &Problem) {
        if problem.is_free() {
            self.free.insert(problem.size());
        } else {
            self.constrained.push(problem.size());
        }
    }
}

/// Why a problem was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was put, and this came of it.
    Fault(Fault),
    /// The range of a program has ended with this verdict on an easier problem.
    After(Verdict, Problem),
    /// The solver honours none of these.
    Lacks(Vec<Constraint>),
    TakesUpTo(u32),
    NotForPrograms,
    TooSlow,
    NoSecondCounter,
    RightlyGaveUp,
    AlwaysGaveUp,
}

/// What was found about one solver.
#[derive(Clone, Debug)]
pub struct SolverReport {
    pub name: String,
    pub standing: Standing,
    pub capabilities: Capabilities,
    /// The problems that it answered rightly, by the fullest answer asked for: list, count or any.
    pub covered: BTreeMap<Check, Boards>,
    /// The checks that it passed on at least one problem.
    pub checks: BTreeSet<Check>,
    /// The thread counts tried, if it uses threads.
    pub threads: BTreeSet<usize>,
    /// The vector paths forced, if it uses vectors.
    pub paths: Vec<Simd>,
    /// The problems that were left out, by reason.
    pub skipped: Vec<(Reason, Boards)>,
    /// If it is incomplete: how many runs gave up, and of how many, on the free boards and the targets
    /// from n = 4 that have a solution.
    pub gave_up: Option<(u64, u64)>,
    /// Why it did not pass.
    pub finding: Option<Finding>,
    /// How an outside program is run and read, if any of that was worked out.
    pub method: Option<String>,
    /// The options that would pin that method.
    pub options: Option<String>,
    /// What the user should see, whatever the verdict. None describes a fault.
    pub notes: Vec<Note>,
    /// Its result at each size, if [that was asked for](crate::verify::marks()).
    pub marks: BTreeMap<u32, Mark>,
    /// The positions of the targets that it dealt with; `None` in the standard suite.
    pub(crate) targets: Option<BTreeSet<usize>>,
}

impl SolverReport {
    pub(crate) fn new(name: &str, standing: Standing, capabilities: Capabilities, has_targets: bool) -> Self {
        Self {
            name: name.to_owned(),
            standing,
            capabilities,
            covered: BTreeMap::new(),
            checks: BTreeSet::new(),
            threads: BTreeSet::new(),
            paths: Vec::new(),
            skipped: Vec::new(),
            gave_up: None,
            finding: None,
            method: None,
            options: None,
            notes: Vec::new(),
            marks: BTreeMap::new(),
            targets: has_targets.then(BTreeSet::new),
        }
    }

    /// The conclusion. A solver does not pass if nothing was checked, or none of the targets.
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Some(finding) => finding.verdict(),
            None if !self.covered.is_empty() && !self.targets.as_ref().is_some_and(BTreeSet::is_empty) => {
                Verdict::Pass
            }
            None if self.standing == Standing::Included => Verdict::Skipped,
            None => Verdict::NotChecked,
        }
    }

    /// Every problem that it answered rightly.
    pub fn boards(&self) -> Boards {
        Boards {
            free: self.covered.values().flat_map(|boards| &boards.free).copied().collect(),
            constrained: self.covered.values().flat_map(|boards| &boards.constrained).copied().collect(),
        }
    }

    /// Its finding, unless that only makes the verdict partial.
    pub(crate) fn failure(&self) -> Option<&Finding> {
        self.finding.as_ref().filter(|finding| finding.verdict() != Verdict::Partial)
    }

    /// Its finding, and then what else looks like a fault.
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        let notes = self.finding.iter().flat_map(|finding| &finding.notes);
        self.finding
            .iter()
            .chain(notes.filter_map(|note| if let Note::Also(it) = note { Some(&**it) } else { None }))
    }

    pub(crate) fn cover(&mut self, case: &Case, check: Check) {
        self.covered.entry(check).or_default().add(case.problem());
        self.deal_with(case);
    }

    /// Counts a target as dealt with.
    pub(crate) fn deal_with(&mut self, case: &Case) {
        if let Some(targets) = &mut self.targets {
            targets.extend(case.target());
        }
    }

    pub(crate) fn pass(&mut self, Probe { check, setup }: Probe) {
        self.checks.insert(check);
        self.threads.extend(self.capabilities.uses_threads().then_some(setup.threads));
        if self.capabilities.uses_vectors() && setup.simd != Simd::Auto && !self.paths.contains(&setup.simd) {
            self.paths.push(setup.simd);
            self.paths.sort_by_key(Simd::to_string);
        }
    }

    pub(crate) fn skip(&mut self, case: &Case, reason: Reason) {
        if case.origin != Origin::Bonus {
            let index = self.skipped.iter().position(|(known, _)| *known == reason).unwrap_or_else(|| {
                self.skipped.push((reason, Boards::default()));
                self.skipped.len() - 1
            });
            self.skipped[index].1.add(case.problem());
        }
    }

    /// Takes back `problem`, which does not count as answered even if a first call was right.
    pub(crate) fn uncover(&mut self, problem: &Problem) {
        if problem.is_free() {
            self.covered.values_mut().for_each(|boards| boards.free.retain(|&n| n != problem.size()));
        }
    }

    pub(crate) fn fail(&mut self, finding: Finding) {
        self.uncover(&finding.problem);
        self.finding = Some(finding);
    }

    /// Records something that looks like a fault, once for each kind. The first one is the finding.
    pub(crate) fn doubt(&mut self, doubt: Finding) {
        let is_alike = |known: &Finding| match known.fault {
            Fault::Warning(_) => known.fault == doubt.fault,
            _ => mem::discriminant(&known.fault) == mem::discriminant(&doubt.fault),
        };
        if self.findings().any(is_alike) {
            return;
        }
        match &mut self.finding {
            // A table explains the rest.
            Some(first) if doubt.fault == Fault::Lookup && first.verdict() == Verdict::Partial => {
                let mut earlier = mem::replace(first, doubt);
                let others =
                    mem::take(&mut earlier.notes).into_iter().filter(|it| matches!(it, Note::Also(_)));
                first.notes.extend([Note::Also(Box::new(earlier))].into_iter().chain(others));
            }
            Some(finding) => finding.notes.push(Note::Also(Box::new(doubt))),
            None => self.finding = Some(doubt),
        }
    }

    /// Records a required problem that has no checked answer. The first one is the finding.
    pub(crate) fn lack(&mut self, case: &Case, probe: Probe, fault: Fault) {
        match self.failure() {
            None => self.finding = Some(Finding::new(case, probe, fault)),
            Some(_) => self.skip(case, Reason::Fault(fault)),
        }
    }
}
