//! Looks for the smallest allowed size and the fewest constraints on which a check still fails.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use queens_core::internal::Instant;
use queens_core::{Constraint, Problem, Task};
use queens_oracle::Fault;
use queens_oracle::boards::{self, Rule};

use crate::verify::case::{Case, Origin};
use crate::verify::causes::{BySize, is_of_shape};
use crate::verify::checks::Probe;
use crate::verify::diagnose::Diagnosis;
use crate::verify::examine::is_no_easier;
use crate::verify::schedule::Consequence;
use crate::verify::schedule::limits::{LARGEST_REQUIRED, is_tiny};
use crate::verify::{Check, Finding, Note, Recurrence, Setup};

/// No further problem is tried after this long.
const PATIENCE: Duration = Duration::from_secs(10);
/// The limit of each call.
const CALL: Duration = Duration::from_secs(2);
/// The search for a pattern ends early once a size takes this long, since the next takes five times that.
const SLUGGISH: Duration = Duration::from_millis(150);
/// Sizes below a failing one are tried up to here.
const LARGEST: u32 = 130;
/// How many random boards of each smaller size are tried.
const ATTEMPTS: usize = 16;
/// How many more seeds each size is tried with, to tell chance from a pattern.
const OTHER_SEEDS: u64 = 12;

pub(crate) struct Shrinker<'a> {
    diagnosis: &'a Diagnosis<'a>,
    /// How many calls in one process it takes to see the fault.
    calls: usize,
    deadline: Instant,
}

enum Attempt {
    Failed(Box<Finding>),
    /// Of this fault and the one in hand, one is in the shape and the other in the answer.
    FailedOtherwise(Fault),
    Passed,
    /// The problem is too heavy for the check, or the solver need not answer it.
    Unfit,
    OutOfTime,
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
        if !finding.problem.is_free() {
            self.try_smaller_boards(&mut finding);
            self.drop_rules(&mut finding);
        }
        if finding.problem.is_free() {
            self.survey_sizes(&mut finding);
        }
        finding
    }

    /// Takes away all the constraints, then halves, quarters and so on down to single ones. Each
    /// step makes the search longer, so the first that is too slow is the last.
    fn drop_rules(&self, finding: &mut Finding) {
        let n = finding.problem.size();
        let mut rules = boards::rules_of(&finding.problem);
        let mut chunk = rules.len();
        while chunk > 0 {
            for start in (0..rules.len()).step_by(chunk).rev() {
                let mut fewer = rules.clone();
                fewer.drain(start..rules.len().min(start + chunk));
                match self.attempt(finding, boards::with_rules(n, fewer.iter().copied())) {
                    Attempt::Failed(smaller) => (*finding, rules) = (*smaller, fewer),
                    Attempt::OutOfTime => return,
                    Attempt::FailedOtherwise(_) | Attempt::Passed | Attempt::Unfit => {}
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
        for n in (1..original.size().min(LARGEST)).filter(|&n| self.diagnosis.may_show(n)) {
            let mut problems = vec![boards::with_rules(n, boards::rules_of(&original))];
            if n <= 4 {
                let alone = |rule: Rule| boards::with_rules(n, [rule]);
                problems
                    .extend(Constraint::ALL.iter().flat_map(|&kind| boards::every_rule(n, kind)).map(alone));
            }
            if n <= LARGEST_REQUIRED {
                problems.insert(0, Problem::new(n));
                problems.extend((0..ATTEMPTS).map(|_| boards::random(n, &kinds, &mut random)));
            } else {
                // The cropped original may leave a solver far more to search than it had.
                problems = (0..ATTEMPTS / 2).flat_map(|_| boards::nearly_full(n, &mut random)).collect();
                problems.retain(|problem| kinds.iter().any(|&kind| problem.has(kind)));
            }
            for problem in problems {
                match self.attempt(finding, problem) {
                    Attempt::Failed(smaller) => return *finding = *smaller,
                    Attempt::OutOfTime => return,
                    Attempt::FailedOtherwise(_) | Attempt::Passed | Attempt::Unfit => {}
                }
            }
        }
    }

    /// Tries every smaller free board, and the larger ones up to n = 10 to look for a pattern.
    fn survey_sizes(&self, finding: &mut Finding) {
        let smallest = u32::from(self.diagnosis.candidate.capabilities.uses_own_process());
        let first_seen = finding.clone();
        let mut by_size = BySize([(finding.problem.size(), Err(finding.fault.clone()))].into());
        for n in (smallest..LARGEST).filter(|&n| self.diagnosis.may_show(n)) {
            if n > LARGEST_REQUIRED && n >= finding.problem.size() {
                break;
            } else if by_size.0.contains_key(&n) {
                continue;
            }
            let started = Instant::now();
            match self.attempt(finding, Problem::new(n)) {
                Attempt::Failed(smaller) => {
                    by_size.0.insert(n, Err(smaller.fault.clone()));
                    if n < finding.problem.size() {
                        *finding = *smaller;
                    }
                }
                Attempt::FailedOtherwise(fault) => drop(by_size.0.insert(n, Err(fault))),
                Attempt::Passed => drop(by_size.0.insert(n, Ok(()))),
                Attempt::Unfit => {}
                Attempt::OutOfTime => break,
            }
            if n >= finding.problem.size().max(8) && started.elapsed() > SLUGGISH {
                break;
            }
        }
        if self.rests_on_chance(&by_size) {
            *finding = Finding { recurrence: Recurrence::Sometimes, ..first_seen }.noting(Note::ByChance);
        } else {
            finding.notes.extend(by_size.notes(&finding.fault));
        }
    }

    /// Whether a solver that finds one solution, given other seeds, ends otherwise at one of the sizes in `by_size`.
    /// The sizes at which it passed and failed are then no pattern.
    fn rests_on_chance(&self, by_size: &BySize) -> bool {
        let Diagnosis { candidate, context, probe, timeout, .. } = *self.diagnosis;
        let is_mixed = by_size.0.values().any(Result::is_ok) && by_size.0.values().any(Result::is_err);
        if !is_mixed || self.calls > 1 || candidate.capabilities.does(Task::Count) {
            return false;
        }
        let deadline = Instant::now() + CALL;
        let sizes = || by_size.0.iter().filter(|&(&n, _)| !is_tiny(n));
        let runs = (1..=OTHER_SEEDS).flat_map(|step| sizes().map(move |size| (step, size)));
        runs.take_while(|_| Instant::now() < deadline).any(|(step, (&n, before))| {
            let setup = Setup { seed: probe.setup.seed.wrapping_add(step), ..probe.setup };
            let case = Arc::new(Case::new(Problem::new(n), Origin::Target(None)));
            candidate.restart();
            match candidate.run(Probe { setup, ..probe }, &case, context, CALL.min(timeout)).0 {
                Ok(_) => before.is_err(),
                Err(fault) => {
                    before.is_ok() && !fault.verdict().is_no_answer() && context.poll().is_continue()
                }
            }
        })
    }

    fn attempt(&self, finding: &Finding, problem: Problem) -> Attempt {
        if Instant::now() > self.deadline || self.diagnosis.context.poll().is_break() {
            return Attempt::OutOfTime;
        }
        // As a target, since that is what it will be in the command that reproduces the fault.
        let case = Arc::new(Case::new(problem, Origin::Target(None)));
        let is_affordable = match self.diagnosis.probe.check {
            _ if !case.problem().is_free() => case.is_small(),
            Check::Count | Check::Any => true,
            _ => !case.is_heavy(),
        };
        let Diagnosis { candidate, schedule, range_ends, .. } = self.diagnosis;
        let is_taken = Task::ALL.iter().any(|&task| candidate.supports(task, case.problem()).is_ok());
        if !is_affordable || !is_taken || range_ends.iter().any(|(end, _)| is_no_easier(case.problem(), end))
        {
            return Attempt::Unfit;
        }
        match self.diagnosis.afresh(&case, self.calls, CALL.min(self.diagnosis.timeout)) {
            Err(Fault::TimedOut { .. }) => Attempt::OutOfTime,
            Err(fault) if schedule.consequence(&case, &fault, None) != Consequence::Fails => Attempt::Unfit,
            Err(fault) if is_of_shape(&fault) != is_of_shape(&finding.fault) => {
                Attempt::FailedOtherwise(fault)
            }
            Err(fault) => Attempt::Failed(Box::new(Finding::new(&case, self.diagnosis.probe, fault))),
            Ok(()) => Attempt::Passed,
        }
    }
}
