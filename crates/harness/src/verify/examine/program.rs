//! Judges all that an outside program claims: each of its routines, and then whatever else was noticed.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Capabilities, Problem, Task};
use queens_oracle::{Fault, Verdict};

use super::{Examination, Examined};
use crate::program::{Program, Routine};
use crate::trace::Watched;
use crate::verify::candidate::Candidate;
use crate::verify::case::{Case, Origin};
use crate::verify::checks::Probe;
use crate::verify::pace::Pace;
use crate::verify::schedule::Scope;
use crate::verify::schedule::limits::ESSENTIAL;
use crate::verify::{Check, Finding, Note, Recurrence, Settings, Settlement, SolverReport, Standing};

/// How many runs would show that an incomplete search does sometimes succeed.
const MANY_RUNS: u32 = 2000;
/// All the runs that look for the first wrong step of a program take no longer than this.
const TIME_FOR_A_MISTAKE: Duration = Duration::from_secs(10);

pub(crate) fn examine(
    program: &Program,
    settings: &Settings,
    scope: &Scope,
    suite: &[Arc<Case>],
) -> Examined {
    let of_no_problem = |fault: &Fault| {
        let smallest = Case::new(Problem::new(1), Origin::Core);
        let case = suite.iter().find(|case| case.is_target()).map_or(&smallest, |case| case);
        let probe = Probe { check: Check::List, setup: settings.setup() };
        Finding { depends_on_problem: false, ..Finding::new(case, probe, fault.clone()) }
    };
    let mut examined = match &program.routine {
        Ok(routine) if program.judged.is_empty() => {
            examine_each(&program.name, std::slice::from_ref(routine), settings, scope, suite)
        }
        Ok(_) => examine_each(&program.name, &program.judged, settings, scope, suite),
        Err(fault) => {
            let capabilities = Capabilities::new().with_own_process();
            let mut report =
                SolverReport::new(&program.name, Standing::PluggedIn, capabilities, scope.has_targets);
            let mut finding = of_no_problem(fault);
            let context = &settings.context.with_timeout(TIME_FOR_A_MISTAKE);
            let mistake = program.attempts.iter().filter(|_| scope.explains_faults()).find_map(|attempt| {
                let size = attempt.contract().only_size.unwrap_or(*ESSENTIAL.start());
                Watched::new(&**attempt, Task::List).first_mistake(size, settings.timeout, context)
            });
            finding.notes.extend(mistake.map(|mistake| Note::Mistake { mistake, is_traced: true }));
            report.fail(finding);
            Examined { report, opinions: Vec::new(), crashes_from: None }
        }
    };
    let report = &mut examined.report;
    report.notes.extend(program.notes.iter().cloned().map(Note::Fact));
    for doubt in &program.doubts {
        let settled_by = Some(Settlement { sizes: None, options: doubt.options.clone() });
        report.doubt(Finding {
            settled_by,
            recurrence: Recurrence::InTheWholeRun,
            ..of_no_problem(&doubt.fault)
        });
    }
    settle(report);
    examined
}

/// The first routine that fails gives the report. Otherwise the first optimised one does, with the doubts of all.
fn examine_each(
    name: &str,
    routines: &[Arc<dyn Routine>],
    settings: &Settings,
    scope: &Scope,
    suite: &[Arc<Case>],
) -> Examined {
    let take = |routine: &Arc<dyn Routine>, scope: &Scope, size_limit: Option<u32>| {
        let candidate = Candidate::of_routine(name, routine);
        let mut examined = Examination::take(
            candidate,
            Standing::PluggedIn,
            Pace::default(),
            settings,
            scope,
            suite,
            size_limit,
        );
        examined.report.method.clone_from(&routine.contract().method);
        examined.report.options.clone_from(&routine.contract().options);
        examined
    };
    let mut all: Vec<Examined> = Vec::new();
    let mut size_limit: Option<u32> = None;
    for (index, routine) in routines.iter().enumerate() {
        let is_sanitized = routine.contract().is_sanitized;
        let mut examined = take(routine, scope, size_limit);
        // Past an overflow, an optimised build may print anything.
        size_limit = examined.crashes_from.filter(|_| is_sanitized);
        if let Some(finding) = examined.report.finding.as_mut().filter(|it| it.verdict() != Verdict::Partial)
        {
            let quick = Scope { is_quick: true, ..scope.clone() };
            let is_right =
                |plain: &Arc<dyn Routine>| take(plain, &quick, None).report.verdict() == Verdict::Pass;
            if is_sanitized
                && finding.verdict() == Verdict::Crash
                && routines.get(index + 1).is_some_and(is_right)
            {
                finding.notes.push(Note::PlainBuildIsRight);
            }
            if scope.explains_faults() {
                finding.notes.extend(first_mistake(&**routine, index == 0, finding, settings));
            }
            return examined;
        }
        all.push(examined);
    }
    let mut first =
        all.remove(routines.iter().position(|routine| !routine.contract().is_sanitized).unwrap_or(0));
    for Examined { report, opinions, .. } in all {
        first.opinions.extend(opinions);
        if report.method == first.report.method {
            // What ended the range of the sanitized build has ended this one too.
            let notes = report.notes.into_iter();
            first
                .report
                .notes
                .extend(notes.filter(|it| matches!(it, Note::RangeEnds { fault: Fault::Crash(_), .. })));
        } else if !report.covered.is_empty() {
            let is_new = |method: &String| {
                !first.report.notes.iter().any(|it| matches!(it, Note::AlsoChecked(known) if known == method))
            };
            first.report.notes.extend(report.method.filter(is_new).map(Note::AlsoChecked));
        }
        report.finding.into_iter().for_each(|finding| first.report.doubt(finding));
    }
    first
}

/// Watches the search of a `routine` on the problem of its `finding`. A trace shows the routine that `is_first`.
fn first_mistake(
    routine: &dyn Routine,
    is_first: bool,
    finding: &Finding,
    settings: &Settings,
) -> Option<Note> {
    let (contract, problem) = (routine.contract(), &finding.problem);
    let can_be_seen = contract.can_be_watched
        && matches!(finding.verdict(), Verdict::WrongAnswer | Verdict::Crash | Verdict::UnreadableOutput)
        && finding.recurrence == Recurrence::Always
        && problem.is_free();
    let task = finding.check.task().filter(|_| can_be_seen)?;
    let (watched, traced) =
        (Watched::new(routine, contract.task_for(task)), Watched::new(routine, Task::List));
    let mistake = watched.first_mistake(
        problem.size(),
        settings.timeout,
        &settings.context.with_timeout(TIME_FOR_A_MISTAKE),
    )?;
    Some(Note::Mistake { mistake, is_traced: is_first && watched.task == traced.task })
}

/// Says which verification would settle a partial verdict, where its fault does not.
fn settle(report: &mut SolverReport) {
    let covered = report.boards().free;
    let Some(Finding { fault, problem, settled_by: Some(settlement), .. }) = &mut report.finding else {
        return;
    };
    let start = *ESSENTIAL.start();
    match fault {
        _ if *settlement != Settlement::default() => {}
        Fault::Lookup => settlement.sizes = covered.last().map(|&last| last + 1..=last + 3),
        Fault::Unsolved { sizes, .. } => {
            settlement.sizes = sizes.last().map(|&n| n..=n);
            settlement.options = vec!["--repeat".to_owned(), MANY_RUNS.to_string()];
        }
        Fault::GaveUp => settlement.options = vec!["--incomplete".to_owned()],
        _ if fault.verdict() == Verdict::Partial => {}
        _ => {
            let is_right = |n: &u32| covered.contains(n) && *n != problem.size();
            let lowest = (1..=start).rev().take_while(is_right).last();
            let highest = (start..).take_while(is_right).last();
            settlement.sizes = lowest.zip(highest).map(|(lowest, highest)| lowest..=highest);
        }
    }
}
