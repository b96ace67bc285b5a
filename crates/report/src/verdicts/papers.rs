//! Verdicts as documents: a page for each student, and JUnit XML for a grader.

use std::io::{self, Write};

use askama::Template;
use queens_core::Problem;
use queens_harness::verify::{Finding, SolverReport};
use queens_oracle::{Role, Verdict};

use super::findings::account;
use super::{explanation, gist, headline, notes, range, sentence};
use crate::board_svg;

/// All that one student is told.
#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    report: &'a SolverReport,
    told: Told,
    right: String,
    cases: Vec<Case>,
    notes: Vec<String>,
    command: Option<&'a str>,
    watch: Option<&'a str>,
}

/// A verdict, and for the template `finding.html`, what went wrong.
#[derive(Default)]
pub(crate) struct Told {
    pub(crate) headline: String,
    pub(crate) lines: Vec<String>,
    /// Each board that shows it: a picture, unless it is too large, and a caption.
    pub(crate) boards: Vec<(Option<String>, String)>,
}

impl Told {
    pub(crate) fn of(report: &SolverReport) -> Self {
        let Some(finding @ Finding { fault, problem, .. }) = &report.finding else {
            return Self { headline: report.verdict().to_string(), ..Self::default() };
        };
        let board = |(role, columns): (Role, &[u32])| {
            let caption =
                format!("The {role} board, with its queens in the columns {columns:?}, counted from 0.");
            (board_svg(problem, columns), caption)
        };
        Self {
            headline: headline(finding),
            lines: lines(&account(report, finding)),
            boards: fault.boards().into_iter().map(board).collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "junit.xml")]
struct Junit<'a> {
    suites: Vec<(&'a str, Vec<Case>)>,
}

/// The result at one size, or of the whole.
struct Case {
    name: String,
    verdict: Verdict,
    /// The JUnit element that says why it did not pass: `failure`, `error`, `skipped` or none.
    element: &'static str,
    message: String,
    details: Vec<String>,
}

/// Writes the page for the author of the program in `report`. The `command` repeats the check on their own machine,
/// and `watch` writes the page that opens at its first wrong step.
pub fn write_feedback(
    report: &SolverReport,
    command: Option<&str>,
    watch: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let finding = report.finding.as_ref();
    Feedback {
        report,
        told: Told::of(report),
        right: range(report),
        cases: if finding.is_some_and(|it| !it.depends_on_problem) { Vec::new() } else { sizes(report) },
        notes: notes(report),
        command,
        watch,
    }
    .write_into(out)
}

/// Writes a suite for each solver, with a case for each size. A fault that no size shows has a case of its own.
pub fn write_junit(reports: &[SolverReport], out: &mut dyn Write) -> io::Result<()> {
    let cases = |report: &SolverReport| {
        let mut cases = sizes(report);
        let verdict = report.verdict();
        if cases.is_empty() || verdict != Verdict::Pass && count(&cases, element(verdict)) == 0 {
            let finding = report.finding.as_ref();
            cases.push(Case {
                name: "all boards".to_owned(),
                verdict,
                element: element(verdict),
                message: finding.map(|it| gist(&it.fault, &it.problem)).unwrap_or_default(),
                details: lines(&finding.map(|it| explanation(report, it)).unwrap_or_default()),
            });
        }
        cases
    };
    Junit { suites: reports.iter().map(|report| (&*report.name, cases(report))).collect() }
        .write_into(out)?;
    writeln!(out)
}

fn sizes(report: &SolverReport) -> Vec<Case> {
    let has_passed = report.verdict() == Verdict::Pass;
    let cases = report.marks.iter().map(|(&size, mark)| {
        let board = Problem::new(size);
        let told = mark
            .fault
            .as_ref()
            .map(|fault| sentence(fault, &board) + &super::faults::pictures(fault, &board));
        Case {
            name: board.to_string(),
            verdict: mark.verdict,
            // It passed, so this size was not required of it.
            element: if has_passed && mark.verdict != Verdict::Pass {
                "skipped"
            } else {
                element(mark.verdict)
            },
            message: mark.fault.as_ref().map(|fault| gist(fault, &board)).unwrap_or_default(),
            details: lines(&told.unwrap_or_default()),
        }
    });
    cases.collect()
}

fn element(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "",
        Verdict::Skipped => "skipped",
        // These say nothing against the program.
        Verdict::MissingToolchain | Verdict::SetupFailed | Verdict::NotChecked => "error",
        _ => "failure",
    }
}

fn count(cases: &[Case], element: &str) -> usize {
    cases.iter().filter(|case| case.element == element).count()
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(|line| line.replace('\t', "    ")).collect()
}
