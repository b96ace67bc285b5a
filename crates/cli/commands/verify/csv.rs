//! The verdicts as CSV: a row for each solver. Columns are only ever added, and those for the sizes come last.

use std::collections::BTreeSet;
use std::io::{self, Write};

use queens_harness::verify::{Finding, SolverReport};
use queens_report::{Table, verdicts};

use super::reproduce::Commands;
use super::text::{failing_problem, skipped};

const TITLES: &str = "solver verdict free_boards constrained_boards fails_at message reproduce skipped not_covered \
    method options notes gave_up runs settle sizes_passed";

fn table(sizes: impl Iterator<Item = u32>) -> Table {
    Table::new(TITLES.split(' ').map(str::to_owned).chain(sizes.map(|size| format!("n{size}"))))
}

pub(super) fn write_titles(sizes: &BTreeSet<u32>, out: &mut dyn Write) -> io::Result<()> {
    table(sizes.iter().copied()).write_csv(out)
}

pub(super) fn write_row(solver: &SolverReport, command: &Commands, out: &mut dyn Write) -> io::Result<()> {
    let told = |finding: &Finding| {
        [vec![verdicts::sentence(&finding.fault, &finding.problem)], verdicts::finding_notes(finding)]
            .concat()
    };
    let told: Vec<String> = solver.finding.iter().flat_map(told).collect();
    let lines = told.iter().flat_map(|text| text.lines()).map(str::trim);
    let cells = [
        solver.name.clone(),
        solver.verdict().to_string(),
        verdicts::range(solver),
        solver.boards().constrained.len().to_string(),
        failing_problem(solver),
        lines.collect::<Vec<&str>>().join(" | "),
        command.reproduce.clone().unwrap_or_default(),
        skipped(solver).join("; "),
        verdicts::not_covered(solver).join("; "),
        solver.method.clone().unwrap_or_default(),
        solver.options.clone().unwrap_or_default(),
        verdicts::notes(solver).join(" | "),
        solver.gave_up.map(|(gave_up, _)| gave_up.to_string()).unwrap_or_default(),
        solver.gave_up.map(|(_, runs)| runs.to_string()).unwrap_or_default(),
        command.settle.clone().unwrap_or_default(),
        solver.marks.values().filter(|mark| mark.verdict == queens::Verdict::Pass).count().to_string(),
    ];
    let mut table = table(solver.marks.keys().copied());
    table.push(cells.into_iter().chain(solver.marks.values().map(|mark| mark.verdict.to_string())));
    table.write_csv_rows(out)
}
