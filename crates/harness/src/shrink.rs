//! Looks for the smallest size and the fewest constraints on which a check still fails.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use queens_core::{Constraint, Problem};

use crate::boards::{self, Rule};
use crate::case::{Case, Origin};
use crate::diagnose::Diagnosis;
use crate::report::ranges;
use crate::suite::LARGEST_REQUIRED;
use crate::{Check, Fault, Finding, Recurrence, Verdict};

/// No further problem is tried after this long.
const PATIENCE: Duration = Duration::from_secs(10);
/// The limit of each call.
const CALL: Duration = Duration::from_secs(2);
/// Sizes below a failing one are tried up to here.
const LARGEST: u32 = 130;
/// How many random boards of each smaller size are tried.
const ATTEMPTS: usize = 16;

pub(crate) struct Shrinker<'a> {
    diagnosis: &'a Diagnosis<'a>,
    /// How many calls in one process it takes to see the fault.
    calls: usize,
    deadline: Instant,
}

enum Attempt {
    Failed(Box<Finding>),
    Passed,
    Unknown,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(diagnosis: &'a Diagnosis<'a>, calls: usize) -> Self {
        Self { diagnosis, calls, deadline: Instant::now() + PATIENCE }
    }

    pub(crate) fn shrink(&self, case: &Case, fault: Fault) -> Finding {
        let mut finding = Finding::new(case, self.diagnosis.probe, fault);
        if case.expected.is_some() {
            finding.recurrence = Recurrence::InTheWholeRun;
        }
        self.drop_rules(&mut finding);
        if !finding.problem.is_free() {
            self.try_smaller_boards(&mut finding);
            self.drop_rules(&mut finding);
        }
        if finding.problem.is_free() {
            self.survey_sizes(&mut finding);
        }
        finding
    }

    /// Takes away half the constraints, then quarters, and so on down to single ones.
    fn drop_rules(&self, finding: &mut Finding) {
        let n = finding.problem.size();
        let mut rules = boards::rules_of(&finding.problem);
        let mut chunk = rules.len();
        while chunk > 0 && self.has_time() {
            for start in (0..rules.len()).step_by(chunk).rev().take_while(|_| self.has_time()) {
                let mut fewer = rules.clone();
                fewer.drain(start..rules.len().min(start + chunk));
                if self.adopt(finding, boards::with_rules(n, fewer.iter().copied())) {
                    rules = fewer;
                }
            }
            chunk /= 2;
        }
    }

    fn try_smaller_boards(&self, finding: &mut Finding) {
        let mut random = Rng::with_seed(0);
        let original = finding.problem.clone();
        let kinds: Vec<Constraint> =
            Constraint::ALL.iter().copied().filter(|&kind| original.has(kind)).collect();
        for n in (1..original.size().min(LARGEST)).take_while(|_| self.has_time()) {
            let mut problems = vec![Problem::new(n), boards::with_rules(n, boards::rules_of(&original))];
            if n <= 4 {
                let alone = |rule: Rule| boards::with_rules(n, [rule]);
                problems.extend(kinds.iter().flat_map(|&kind| boards::every_rule(n, kind)).map(alone));
            }
            if n <= LARGEST_REQUIRED {
                problems.extend((0..ATTEMPTS).map(|_| boards::random(n, &kinds, &mut random)));
            } else {
                problems.extend((0..ATTEMPTS / 4).flat_map(|_| boards::nearly_full(n, &mut random)));
            }
            if problems.into_iter().any(|problem| self.adopt(finding, problem)) {
                return;
            }
        }
    }

    /// Tries every smaller free board, and the larger ones up to n = 10 to look for a pattern.
    fn survey_sizes(&self, finding: &mut Finding) {
        let smallest = u32::from(self.diagnosis.worker.solver.capabilities().uses_own_process());
        let (mut failing, mut passing) = (BTreeSet::from([finding.problem.size()]), BTreeSet::new());
        for n in smallest..LARGEST {
            if n > LARGEST_REQUIRED && n >= finding.problem.size() {
                break;
            } else if failing.contains(&n) {
                continue;
            }
            match self.attempt(finding, Problem::new(n)) {
                Attempt::Failed(smaller) => {
                    failing.insert(n);
                    if n < finding.problem.size() {
                        *finding = *smaller;
                    }
                }
                Attempt::Passed => drop(passing.insert(n)),
                Attempt::Unknown => break,
            }
        }
        if passing.is_empty() {
            return;
        }
        let only = |parity: u32| {
            let others = passing.iter().filter(|&&n| n >= 4 && n % 2 != parity);
            failing.len() > 1 && failing.iter().all(|n| n % 2 == parity) && others.count() > 1
        };
        let pattern = [(1, ": only odd sizes fail"), (0, ": only even sizes fail")];
        let pattern = pattern.into_iter().find(|&(parity, _)| only(parity)).map_or("", |(_, text)| text);
        let (failing, passing) = (ranges(&failing), ranges(&passing));
        finding.notes.push(format!("It fails at n = {failing} and is right at n = {passing}{pattern}."));
    }

    /// Makes `problem` the finding's own, if the check fails on it.
    fn adopt(&self, finding: &mut Finding, problem: Problem) -> bool {
        let Attempt::Failed(smaller) = self.attempt(finding, problem) else { return false };
        *finding = *smaller;
        true
    }

    fn attempt(&self, finding: &Finding, problem: Problem) -> Attempt {
        if !self.has_time() {
            return Attempt::Unknown;
        }
        // As a target, since that is what it will be in the command that reproduces the fault.
        let case = Arc::new(Case::new(problem, Origin::Target(0)));
        let is_affordable = match self.diagnosis.probe.check {
            _ if !case.problem.is_free() => case.is_small(),
            Check::Count | Check::Any => true,
            _ => !case.is_heavy(),
        };
        if !is_affordable {
            return Attempt::Unknown;
        }
        let is_shape = |fault: &Fault| fault.verdict == Verdict::WrongShape;
        match self.diagnosis.afresh(&case, self.calls, CALL.min(self.diagnosis.timeout)) {
            Err(fault) if fault.verdict == Verdict::GaveUp => Attempt::Passed,
            Err(fault) if fault.verdict.is_no_answer() => Attempt::Unknown,
            Err(fault) if is_shape(&fault) == is_shape(&finding.fault) => {
                Attempt::Failed(Box::new(Finding {
                    target: None,
                    ..Finding::new(&case, self.diagnosis.probe, fault)
                }))
            }
            _ => Attempt::Passed,
        }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && self.diagnosis.context.poll().is_continue()
    }
}
