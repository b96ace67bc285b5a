//! The verdicts as text and as CSV.

use std::io::{self, Write};

use queens_harness::verify::{Finding, SolverReport, Verdict};
use queens_report::{Table, verdicts};
use queens_sys::text::printable;

use super::Verdicts;
use super::reproduce::Commands;
use crate::cli::status::Status;

/// A longer list of names is cut short, and with more solvers a pass shows only its notes.
const MOST_NAMES: usize = 10;

/// Writes what follows the table.
pub(super) fn write_details(found: &Verdicts, is_verbose: bool, out: &mut dyn Write) -> io::Result<()> {
    let solvers = &found.report.solvers;
    if is_verbose {
        write_coverage(found, out)?;
    } else {
        // Nothing else says why such a solver has no verdict.
        let is_unchecked =
            |solver: &SolverReport| solver.finding.is_none() && solver.verdict() != Verdict::Pass;
        write_section(out, "Skipped", solvers, |solver| {
            if is_unchecked(solver) { skipped(solver) } else { Vec::new() }
        })?;
    }

    let with_method = is_verbose || solvers.len() <= MOST_NAMES;
    let faultless = solvers.iter().filter(|solver| solver.finding.is_none());
    for (remarks, names) in grouped(faultless, |solver| vec![remarks(solver, with_method)]) {
        if !remarks.is_empty() {
            write_block(out, &names.join(", "), &remarks)?;
        }
    }
    for (solver, command) in solvers.iter().zip(&found.commands) {
        let Some(finding) = &solver.finding else { continue };
        let headline = format!("{}: {}", solver.name, verdicts::headline(finding));
        write_block(out, &headline, &failure(solver, finding, command))?;
    }
    writeln!(out, "\n{}", summary(found))
}

pub(super) fn write_table(solvers: &[SolverReport], out: &mut dyn Write) -> io::Result<()> {
    let mut table =
        Table::new(["solver", "verdict", "free boards", "constrained boards", "gave up", "fails at"]);
    let has_constrained = solvers.iter().any(|solver| !solver.boards().constrained.is_empty());
    for solver in solvers {
        let constrained = solver.boards().constrained;
        let constrained = constrained.iter().max().map(|n| format!("{}, up to n = {n}", constrained.len()));
        table.push([
            solver.name.clone(),
            solver.verdict().to_string(),
            free_boards(solver),
            constrained.unwrap_or_else(|| if has_constrained { "none" } else { "" }.to_owned()),
            verdicts::gave_up_share(solver).unwrap_or_default(),
            fails_at(solver),
        ]);
    }
    table.without_empty_columns().write_text(out)
}

/// Writes a row of a table whose other rows are not known yet, or else its titles. No name has more characters than `widest`.
pub(super) fn write_row(solver: Option<&SolverReport>, widest: usize, out: &mut dyn Write) -> io::Result<()> {
    let [name, verdict, fails_at, boards] = match solver {
        None => ["solver", "verdict", "fails at", "free boards"].map(str::to_owned),
        Some(solver) => {
            let gave_up = verdicts::gave_up_share(solver).map(|share| format!("; gave up in {share}"));
            let boards = free_boards(solver) + &gave_up.unwrap_or_default();
            [printable(&solver.name), solver.verdict().to_string(), fails_at(solver), boards]
        }
    };
    writeln!(out, "{name:widest$}  {verdict:17}  {fails_at:8}  {boards}")
}

fn free_boards(solver: &SolverReport) -> String {
    Some(verdicts::range(solver)).filter(|range| !range.is_empty()).unwrap_or_else(|| "none".to_owned())
}

fn fails_at(solver: &SolverReport) -> String {
    let is_by_chance = solver.finding.as_ref().is_some_and(|finding| finding.is_by_chance);
    if is_by_chance { "random".to_owned() } else { failing_problem(solver) }
}

/// What was checked and how, and what was not.
fn write_coverage(found: &Verdicts, out: &mut dyn Write) -> io::Result<()> {
    let solvers = &found.report.solvers;
    write_section(out, "Checked", solvers, |solver| Vec::from_iter(checked(solver)))?;
    write_section(out, "Skipped", solvers, skipped)?;
    write_section(out, "Not covered", solvers, |solver| {
        verdicts::not_covered(solver).into_iter().map(str::to_owned).collect()
    })?;
    if !found.report.agreements.is_empty() {
        writeln!(out, "\nConfirmed by agreement")?;
    }
    for agreement in &found.report.agreements {
        writeln!(out, "  {}: {}: {}", names(&agreement.solvers), agreement.problem, agreement.answer)?;
    }
    Ok(())
}

/// How an outside program was run and what was noticed about it, a line for each.
fn remarks(solver: &SolverReport, with_method: bool) -> String {
    let method = [("method", &solver.method), ("options", &solver.options)];
    let method =
        method.into_iter().filter(|_| with_method).filter_map(|(label, text)| Some((label, text.as_ref()?)));
    let notes = verdicts::notes(solver);
    let notes = notes.iter().map(|note| ("note", note));
    method.chain(notes).map(|(label, text)| format!("{label}: {text}\n")).collect()
}

fn failure(solver: &SolverReport, finding: &Finding, commands: &Commands) -> String {
    let mut text = format!("{}\n{}", verdicts::explanation(solver, finding), remarks(solver, true));
    if finding.setup.seed != 0 || solver.capabilities.uses_seed() {
        text += &format!("seed: {}\n", finding.setup.seed);
    }
    let Commands { reproduce, settle, watch } = commands;
    let reproduce = reproduce.as_ref().filter(|_| {
        settle.is_none() || finding.depends_on_problem && finding.fault.verdict() != Verdict::Partial
    });
    text.extend(reproduce.map(|command| format!("reproduce: {command}\n")));
    text.extend(watch.as_ref().map(|command| format!("watch: {command}\n")));
    text.extend(settle.as_ref().map(|command| format!("settle: {command}\n")));
    text
}

fn write_block(out: &mut dyn Write, title: &str, text: &str) -> io::Result<()> {
    writeln!(out, "\n{}", printable(title))?;
    text.lines().try_for_each(|line| {
        writeln!(out, "{}", format!("  {}", printable(&line.replace('\t', "    "))).trim_end())
    })
}

pub(super) fn failing_problem(solver: &SolverReport) -> String {
    let finding = solver.finding.as_ref().filter(|finding| finding.depends_on_problem);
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

pub(super) fn skipped(solver: &SolverReport) -> Vec<String> {
    verdicts::skipped(solver)
        .iter()
        .map(|(reason, boards)| format!("{}: {reason}", verdicts::outline(boards)))
        .collect()
}

/// Writes each distinct line once, after the names of the solvers that it is true of.
fn write_section(
    out: &mut dyn Write,
    title: &str,
    solvers: &[SolverReport],
    lines_of: impl Fn(&SolverReport) -> Vec<String>,
) -> io::Result<()> {
    let groups = grouped(solvers.iter(), lines_of);
    if !groups.is_empty() {
        writeln!(out, "\n{title}")?;
    }
    groups.iter().try_for_each(|(line, solvers)| writeln!(out, "  {}: {}", names(solvers), printable(line)))
}

/// Each distinct text, with the names of the solvers that it is true of.
fn grouped<'a>(
    solvers: impl Iterator<Item = &'a SolverReport>,
    texts_of: impl Fn(&SolverReport) -> Vec<String>,
) -> Vec<(String, Vec<String>)> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for solver in solvers {
        for text in texts_of(solver) {
            match groups.iter_mut().find(|(known, _)| *known == text) {
                Some((_, names)) => names.push(solver.name.clone()),
                None => groups.push((text, vec![solver.name.clone()])),
            }
        }
    }
    groups
}

fn names(names: &[String]) -> String {
    printable(&match names.split_at_checked(MOST_NAMES) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    })
}

fn summary(found: &Verdicts) -> String {
    let solvers = &found.report.solvers;
    let number = |verdict: Verdict| solvers.iter().filter(|solver| solver.verdict() == verdict).count();
    let [passed, partial, skipped] = [Verdict::Pass, Verdict::Partial, Verdict::Skipped].map(number);
    let failed = solvers.len() - passed - partial - skipped;
    let tally = [(passed, "passed"), (partial, "partial"), (failed, "did not pass"), (skipped, "skipped")];
    let tally: Vec<String> = tally
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    let conclusion = match found.status {
        Status::Answered => "PASS",
        Status::CheckFailed => "FAIL",
        Status::Interrupted => "INTERRUPTED",
        _ => "NOT A PASS",
    };
    let tally = if tally.is_empty() { "nobody was checked".to_owned() } else { tally.join(", ") };
    let mut summary = format!("{conclusion}: {tally}.");
    if failed == 0 && !found.unchecked.is_empty() {
        summary += &format!(" Nothing was checked on {}.", names(&found.unchecked));
    }
    if solvers.iter().any(|solver| solver.verdict() == Verdict::Timeout) {
        summary += " Allow more time with --timeout, or give smaller targets.";
    }
    summary
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use queens_core::{Context, Problem, Task, Visitor};
    use queens_harness::gate::{Reply, reply_of};
    use queens_harness::program::{Contract, Program, Routine};
    use queens_harness::verify::{Fault, Settings, Subject, verify};

    use super::*;

    /// It is right unless its options name it `wrong`.
    struct Lister(Contract);

    impl Routine for Lister {
        fn contract(&self) -> &Contract {
            &self.0
        }

        fn ask(
            &self,
            task: Task,
            problem: &Problem,
            context: &Context,
            visit: &mut Visitor,
        ) -> Result<Reply, Fault> {
            let solved =
                if self.0.options.as_deref() == Some("--exec wrong") { &Problem::new(2) } else { problem };
            reply_of(&queens::Bitmask, task, solved, context, visit)
        }
    }

    /// What follows the table.
    fn text(names: &str, is_verbose: bool) -> String {
        let subject = |name: &str| {
            let (method, options) = (Some("a lister".to_owned()), Some(format!("--exec {name}")));
            let routine = Lister(Contract { method, options, ..Contract::default() });
            let notes = vec!["It exits with 7.".to_owned()];
            Subject::Program(Arc::new(Program {
                notes,
                ..Program::new(name.to_owned(), Ok(Arc::new(routine)))
            }))
        };
        let subjects: Vec<Subject> = names.split(", ").map(subject).collect();
        let settings = Settings {
            context: Context::new(),
            threads: None,
            timeout: None,
            repeat: 1,
            keeps_sizes: true,
            experts: &|_, _| Vec::new(),
            watch: &|_| {},
        };
        let report = verify(&subjects, &[Problem::new(4).into()], &settings).unwrap();
        let (commands, status) =
            (vec![Commands::default(); subjects.len()], super::super::status_of(&report));
        let mut out: Vec<u8> = Vec::new();
        write_details(&Verdicts { report, commands, unchecked: Vec::new(), status }, is_verbose, &mut out)
            .unwrap();
        String::from_utf8(out).unwrap().trim_start().to_owned()
    }

    #[test]
    fn a_pass_and_a_failure_show_the_method_and_the_notes() {
        let pass =
            "a\n  method: a lister\n  options: --exec a\n  note: It exits with 7.\n\nPASS: 1 passed.\n";
        assert_eq!(text("a", false), pass);
        let failure = text("wrong", false);
        assert!(failure.contains("  method: a lister\n  options: --exec wrong\n  note: It"), "{failure}");
    }

    #[test]
    fn many_passes_show_only_their_notes_and_share_them() {
        let names = "a, b, c, d, e, f, g, h, i, j, k";
        assert_eq!(text(names, false), format!("{names}\n  note: It exits with 7.\n\nPASS: 11 passed.\n"));
        assert_eq!(text(names, true).matches("options: ").count(), 11);
    }
}
