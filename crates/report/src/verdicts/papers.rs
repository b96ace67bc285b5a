//! Verdicts as documents: a page for each student, and JUnit XML for a grader.

use std::io::{self, Write};

use askama::Template;
use queens_core::Problem;
use queens_harness::draw::is_crossed_out;
use queens_harness::verify::{Finding, SolverReport};
use queens_oracle::Verdict;

use super::{explanation, finding_notes, gist, headline, marked, notes, range, sentence};
use crate::picture::{QUEEN_OUTLINE, is_dark, squares};

/// A larger board is given by its columns.
const LARGEST_DRAWN: usize = 40;

/// All that one student is told.
#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    report: &'a SolverReport,
    headline: String,
    /// What went wrong.
    lines: Vec<String>,
    boards: Vec<Picture>,
    right: String,
    cases: Vec<Case>,
    notes: Vec<String>,
    command: Option<&'a str>,
    queen: &'static str,
}

/// A board that shows a fault.
struct Picture {
    caption: String,
    size: usize,
    /// The row and the column of each square, its class in the style sheet, and whether it has a queen.
    squares: Vec<(u32, u32, &'static str, bool)>,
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

/// Writes the page for the author of the program in `report`. The `command` repeats the check on their own machine.
pub fn write_feedback(report: &SolverReport, command: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let finding = report.finding.as_ref();
    let told = |finding: &Finding| {
        [vec![sentence(&finding.fault, &finding.problem)], finding_notes(finding)].concat()
    };
    Feedback {
        report,
        headline: finding.map_or_else(|| report.verdict().to_string(), headline),
        lines: lines(&finding.map(told).unwrap_or_default().join("\n")),
        boards: finding.map(pictures).unwrap_or_default(),
        right: range(report),
        cases: if finding.is_some_and(|it| !it.depends_on_problem) { Vec::new() } else { sizes(report) },
        notes: notes(report),
        command,
        queen: QUEEN_OUTLINE,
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

fn pictures(Finding { fault, problem, .. }: &Finding) -> Vec<Picture> {
    let picture = |(role, columns): (queens_oracle::Role, &[u32])| {
        let at_fault = marked(problem, columns);
        let size = if columns.len() <= LARGEST_DRAWN { problem.size() } else { 0 };
        let square = |at: queens_core::Square| {
            let class = match (at_fault.contains(&at), is_crossed_out(problem, at), is_dark(at, size)) {
                (true, _, _) => "fault",
                (_, true, _) => "blocked",
                (_, _, true) => "dark",
                _ => "light",
            };
            (at.row(), at.column(), class, columns.get(at.row() as usize) == Some(&at.column()))
        };
        let caption =
            format!("The {role} board, with its queens in the columns {columns:?}, counted from 0.");
        Picture { caption, size: size as usize, squares: squares(size).map(square).collect() }
    };
    fault.boards().into_iter().map(picture).collect()
}
