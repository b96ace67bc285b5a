//! The verdicts as JSON. Fields are only ever added; numbers that can pass 2^53 are strings.

use std::io::{self, Write};

use queens_core::Problem;
use queens_formats::ProblemJson;
use queens_harness::verify::{Boards, Finding, SolverReport};
use queens_report::verdicts;
use serde_json::{Value, json};

use super::{Verdicts, reproduce::Commands};
use crate::cli::status::Status;

const VERSION: u32 = 1;

pub(super) fn write(found: &Verdicts, seed: u64, out: &mut dyn Write) -> io::Result<()> {
    let solvers = found.report.solvers.iter().zip(&found.commands);
    let agreements = found.report.agreements.iter().map(|agreement| {
        json!({ "problem": ProblemJson::from(&agreement.problem), "answer": agreement.answer, "solvers": agreement.solvers })
    });
    let document = json!({
        "version": VERSION,
        "passed": found.status == Status::Answered,
        "interrupted": found.status == Status::Interrupted,
        "seed": seed.to_string(),
        "solvers": solvers.map(|(report, command)| solver(report, command)).collect::<Value>(),
        "agreements": agreements.collect::<Value>(),
        "unchecked": found.unchecked,
    });
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

fn solver(report: &SolverReport, commands: &Commands) -> Value {
    let skipped = verdicts::skipped(report)
        .into_iter()
        .map(|(reason, skipped)| json!({ "reason": reason, "boards": boards(&skipped) }));
    json!({
        "name": report.name,
        "verdict": report.verdict().key(),
        "method": report.method,
        "options": report.options,
        "notes": verdicts::notes(report),
        "incomplete": report.capabilities.is_incomplete(),
        "gave_up": report.gave_up.map(|(gave_up, _)| gave_up),
        "runs": report.gave_up.map(|(_, runs)| runs),
        "covered": boards(&report.boards()),
        "checks": report.checks.iter().map(ToString::to_string).collect::<Value>(),
        "threads": report.threads,
        "paths": report.paths.iter().map(ToString::to_string).collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
        "not_covered": verdicts::not_covered(report),
        "sizes": report.marks.iter().map(|(&size, mark)| json!({
            "n": size,
            "verdict": mark.verdict.key(),
            "message": mark.fault.as_ref().map(|fault| verdicts::sentence(fault, &Problem::new(size))),
        })).collect::<Value>(),
        "failure": report.finding.as_ref().map(|finding| failure(finding, commands)),
    })
}

fn failure(finding: &Finding, commands: &Commands) -> Value {
    let fault = &finding.fault;
    let exhibits = fault.boards().into_iter().map(|(role, columns)| {
        let marked = verdicts::marked(&finding.problem, columns);
        let marked: Vec<(u32, u32)> = marked.iter().map(|square| (square.row(), square.column())).collect();
        json!({ "role": role.to_string(), "columns": columns, "marked": marked })
    });
    json!({
        "problem": finding.depends_on_problem.then(|| ProblemJson::from(&finding.problem)),
        "check": finding.check.to_string(),
        "message": verdicts::sentence(fault, &finding.problem),
        "notes": verdicts::finding_notes(finding),
        "given": fault.counts().map(|(given, _)| given.to_string()),
        "expected": fault.counts().map(|(_, right)| right.to_string()),
        "boards": exhibits.collect::<Value>(),
        "threads": finding.setup.threads,
        "simd": finding.setup.simd.to_string(),
        "seed": finding.setup.seed.to_string(),
        "reproduce": commands.reproduce,
        "settle": commands.settle,
        "mistake": finding.mistake().map(|it| json!({ "n": it.size, "step": it.step, "line": it.line.number, "watch": commands.watch })),
    })
}

fn boards(boards: &Boards) -> Value {
    json!({ "sizes": boards.free, "constrained": boards.constrained.len() })
}
