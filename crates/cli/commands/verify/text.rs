//! The verdicts as text and as CSV.

use std::io::{self, Write};

use queens_core::internal::printable;
use queens_harness::verify::{SolverReport, Verdict};
use queens_report::Table;

use super::Outcome;
use crate::cli::status::Status;

/// A longer list of names is cut short.
const MOST_NAMES: usize = 10;

pub(super) fn write(outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
    let solvers = &outcome.report.solvers;
    let has_faults = solvers.iter().any(|solver| solver.finding.is_some());
    let titles = ["solver", "verdict", "free boards", "constrained boards", "fails at"];
    let width = titles.len() - usize::from(!has_faults);
    let mut table = Table::new(&titles[..width]);
    for solver in solvers {
        let constrained = solver.boards().constrained;
        let constrained = constrained.iter().max().map(|n| format!("{}, up to n = {n}", constrained.len()));
        let cells = [
            solver.name.clone(),
            solver.verdict().to_string(),
            Some(solver.range()).filter(|range| !range.is_empty()).unwrap_or_else(|| "none".to_owned()),
            constrained.unwrap_or_else(|| "none".to_owned()),
            failing_problem(solver),
        ];
        table.push(&cells[..width]);
    }
    table.write_text(out)?;

    write_section(out, "Checked", solvers, |solver| Vec::from_iter(checked(solver)))?;
    write_section(out, "Skipped", solvers, skipped)?;
    write_section(out, "Not covered", solvers, |solver| {
        solver.not_covered().into_iter().map(str::to_owned).collect()
    })?;
    if !outcome.report.agreements.is_empty() {
        writeln!(out, "\nConfirmed by agreement")?;
    }
    for agreement in &outcome.report.agreements {
        writeln!(out, "  {}: {}: {}", names(&agreement.solvers), agreement.problem, agreement.answer)?;
    }
    for (solver, command) in solvers.iter().zip(&outcome.commands) {
        let Some(finding) = &solver.finding else { continue };
        writeln!(out, "\n{}: {}", printable(&solver.name), finding.headline())?;
        let mut details = finding.to_string();
        if finding.setup.seed != 0 || solver.capabilities.uses_seed() {
            details += &format!("\nseed: {}", finding.setup.seed);
        }
        details.extend(command.iter().map(|command| format!("\nreproduce: {command}")));
        for line in details.lines() {
            writeln!(out, "{}", format!("  {}", printable(&line.replace('\t', "    "))).trim_end())?;
        }
    }
    writeln!(out, "\n{}", summary(outcome))
}

/// A row for each solver.
pub(super) fn write_csv(outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Table::new([
        "solver",
        "verdict",
        "free_boards",
        "constrained_boards",
        "fails_at",
        "message",
        "reproduce",
        "skipped",
        "not_covered",
    ]);
    for (solver, command) in outcome.report.solvers.iter().zip(&outcome.commands) {
        let lines = solver.finding.iter().flat_map(|finding| {
            finding.fault.message.lines().chain(finding.notes.iter().map(String::as_str)).map(str::trim)
        });
        table.push([
            solver.name.clone(),
            solver.verdict().to_string(),
            solver.range(),
            solver.boards().constrained.len().to_string(),
            failing_problem(solver),
            lines.collect::<Vec<&str>>().join(" | "),
            command.clone().unwrap_or_default(),
            skipped(solver).join("; "),
            solver.not_covered().join("; "),
        ]);
    }
    table.write_csv(out)
}

fn failing_problem(solver: &SolverReport) -> String {
    let finding = solver.finding.as_ref().filter(|finding| finding.depends_on_problem());
    finding.map(|finding| finding.problem.to_string()).unwrap_or_default()
}

fn checked(solver: &SolverReport) -> Option<String> {
    let part =
        |title: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{title}{}", items.join(", ")));
    let parts = [
        part("", solver.checks.iter().map(ToString::to_string).collect()),
        part("threads ", solver.threads.iter().map(ToString::to_string).collect()),
        part("paths ", solver.paths.iter().map(ToString::to_string).collect()),
    ];
    (solver.verdict() == Verdict::Pass)
        .then(|| parts.into_iter().flatten().collect::<Vec<String>>().join("; "))
}

fn skipped(solver: &SolverReport) -> Vec<String> {
    solver.skipped.iter().map(|(reason, boards)| format!("{boards}: {reason}")).collect()
}

/// Writes each distinct line once, after the names of the solvers that it is true of.
fn write_section(
    out: &mut dyn Write,
    title: &str,
    solvers: &[SolverReport],
    lines_of: impl Fn(&SolverReport) -> Vec<String>,
) -> io::Result<()> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for solver in solvers {
        for line in lines_of(solver) {
            match groups.iter_mut().find(|(known, _)| *known == line) {
                Some((_, names)) => names.push(solver.name.clone()),
                None => groups.push((line, vec![solver.name.clone()])),
            }
        }
    }
    if !groups.is_empty() {
        writeln!(out, "\n{title}")?;
    }
    groups.iter().try_for_each(|(line, solvers)| writeln!(out, "  {}: {}", names(solvers), printable(line)))
}

fn names(names: &[String]) -> String {
    printable(&match names.split_at_checked(MOST_NAMES) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    })
}

fn summary(outcome: &Outcome) -> String {
    let solvers = &outcome.report.solvers;
    let number = |verdict: Verdict| solvers.iter().filter(|solver| solver.verdict() == verdict).count();
    let (passed, skipped) = (number(Verdict::Pass), number(Verdict::Skipped));
    let failed = solvers.len() - passed - skipped;
    let tally = [(passed, "passed"), (failed, "did not pass"), (skipped, "skipped")];
    let tally: Vec<String> = tally
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    let conclusion = match outcome.status {
        Status::Answered => "PASS",
        Status::CheckFailed => "FAIL",
        _ => "NOT A PASS",
    };
    let mut summary = format!("{conclusion}: {}.", tally.join(", "));
    if failed == 0 && !outcome.unchecked.is_empty() {
        summary += &format!(" Nothing was checked on {}.", names(&outcome.unchecked));
    }
    if solvers.iter().any(|solver| solver.verdict() == Verdict::Timeout) {
        summary += " Allow more time with --timeout, or give smaller targets.";
    }
    summary
}
