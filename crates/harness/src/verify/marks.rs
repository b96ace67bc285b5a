//! The result at each size, for partial credit. A verification ends at its first fault, so the sizes that it did
//! not reach are then put to a program one by one.

use std::collections::{BTreeMap, BTreeSet};

use queens_core::Problem;
use queens_oracle::{Fault, Verdict};

use super::examine::program::examine;
use super::schedule::limits::{ESSENTIAL, LARGEST_REQUIRED, is_tiny};
use super::schedule::{Scope, suite};
use super::{Reason, Settings, SolverReport, Subject};
use crate::Instance;

/// How a solver did on the free board of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// [`Verdict::Skipped`] if the board was not put to it.
    pub verdict: Verdict,
    pub fault: Option<Fault>,
}

/// The sizes that get a mark: those of the free `targets`, or else those that the standard suite requires.
pub fn marked_sizes(targets: &[Instance]) -> BTreeSet<u32> {
    if targets.is_empty() {
        return (1..=LARGEST_REQUIRED).collect();
    }
    targets.iter().filter(|target| target.problem.is_free()).map(|target| target.problem.size()).collect()
}

/// The mark at each of the `sizes`, for a `subject` whose verification gave this `report`.
pub fn marks(
    subject: &Subject,
    report: &SolverReport,
    sizes: &BTreeSet<u32>,
    settings: &Settings,
) -> BTreeMap<u32, Mark> {
    let mut marks: BTreeMap<u32, Mark> = BTreeMap::new();
    for &size in sizes {
        let mut mark = mark_in(report, size);
        let has_timed_out =
            |(&smaller, mark): (&u32, &Mark)| !is_tiny(smaller) && mark.verdict == Verdict::Timeout;
        if let (Subject::Program(program), Some(finding)) = (subject, &report.finding)
            && finding.depends_on_problem
            && !marks.iter().any(has_timed_out)
            && settings.context.check().is_ok()
            // Only the part that failed has been examined, and a doubt is recorded where it is first seen.
            && (mark.verdict == Verdict::Skipped
                || finding.verdict() == Verdict::Partial
                || mark.verdict == Verdict::Pass && program.judged.len() > 1)
        {
            // A program that never ends is not waited for in full on each small board again.
            let is_quick = finding.verdict() == Verdict::Timeout && size <= *ESSENTIAL.start();
            let scope = Scope { is_quick, leaves_faults_unexplained: true, ..settings.scope(true) };
            let cases = suite::cases(&[Problem::new(size).into()], settings.context.seed());
            let alone = examine(program, settings, &scope, &cases).report;
            let fault = alone.finding.as_ref().map(|finding| finding.fault.clone());
            mark = Mark { verdict: alone.verdict(), fault };
        }
        marks.insert(size, mark);
    }
    marks
}

/// What `report` itself says of the free board of this `size`.
fn mark_in(report: &SolverReport, size: u32) -> Mark {
    let board = Problem::new(size);
    if let Some(finding) =
        report.findings().find(|finding| !finding.depends_on_problem || finding.problem == board)
    {
        return Mark { verdict: finding.verdict(), fault: Some(finding.fault.clone()) };
    }
    match report.skipped.iter().find(|(_, boards)| boards.free.contains(&size)) {
        _ if report.boards().free.contains(&size) => Mark { verdict: Verdict::Pass, fault: None },
        Some((Reason::Fault(fault), _)) => Mark { verdict: fault.verdict(), fault: Some(fault.clone()) },
        Some((Reason::RightlyGaveUp, _)) => Mark { verdict: Verdict::Pass, fault: None },
        _ => Mark { verdict: Verdict::Skipped, fault: None },
    }
}
