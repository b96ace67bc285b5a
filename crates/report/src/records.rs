//! The figures for programs: JSON and CSV, with the same fields. Later releases only add to them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use queens_harness::bench::{CellSummary, Change, Effort, Exclusion, Level, Results, Score, Sweep};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Sheet, Table};

/// The most parameters that get a column of CSV.
const MOST_PARAMETERS: usize = 100;

type Record = Vec<(&'static str, Value)>;

/// Like `json!`, but it keeps the order of the fields, which is that of the columns of CSV.
macro_rules! record {
    ($($name:literal: $value:expr,)*) => { vec![$(($name, json!($value))),*] };
}

/// A saved file with the figures added, so that it serves as one.
#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    results: &'a Results,
    finding: String,
    warnings: &'a [String],
    left_out: Vec<Value>,
    rows: Vec<Value>,
    sets: Vec<Value>,
    sweeps: Vec<Value>,
}

impl Sheet<'_> {
    /// Writes the raw results, with a record for each strategy on each problem under `rows`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let with_parameters = |(row, record): (&CellSummary, Record)| {
            Value::from_iter(record.into_iter().chain([("parameters", json!(row.board.parameters))]))
        };
        let document = Document {
            results: self.results,
            finding: self.findings().join(" "),
            warnings: &self.warnings,
            left_out: self.summary.exclusions.iter().map(exclusion).collect(),
            rows: self.records().map(with_parameters).collect(),
            sweeps: self.summary.sweeps.iter().map(|sweep| self.sweep(sweep)).collect(),
            sets: self.summary.scores.iter().map(|score| self.set(score)).collect(),
        };
        serde_json::to_writer_pretty(&mut *out, &document)?;
        writeln!(out)
    }

    /// Writes a row for each strategy on each problem. The last columns are the problems' parameters.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some((_, first)) = self.records().next() else { return Ok(()) };
        let names = self.results.problems.iter().flat_map(|board| board.parameters.keys());
        let names: Vec<&String> = BTreeSet::from_iter(names).into_iter().take(MOST_PARAMETERS).collect();
        let fields = first.iter().map(|&(name, _)| name.to_owned());
        let mut table = Table::new(fields.chain(names.iter().map(|name| format!("parameter_{name}"))));
        for (row, record) in self.records() {
            let parameters = names.iter().map(|&name| json!(row.board.parameters.get(name)));
            table.push(record.into_iter().map(|(_, value)| value).chain(parameters).map(csv_text));
        }
        table.write_csv(out)
    }

    /// Each row with its fields, in the order of the columns of CSV.
    pub fn records(&self) -> impl Iterator<Item = (&CellSummary<'_>, Record)> {
        self.summary.rows.iter().zip(&self.changes).map(|(row, &change)| (row, self.record(row, change)))
    }

    fn record(&self, row: &CellSummary, change: Option<Change>) -> Record {
        let interval = row.ratio.and_then(|ratio| ratio.interval);
        let against = change.and_then(|it| it.ratio);
        let change_interval = against.and_then(|ratio| ratio.interval);
        let exclusion = self.summary.exclusion(row.cell.contender);
        let elsewhere = exclusion.map(|it| format!("not ranked: on {}, {}", it.problem, it.detail));
        let standing = self.standing(row.cell.contender);
        let place = standing.as_ref().and_then(|it| it.as_ref().ok());
        let check = match row.board.check {
            None if row.board.searched => json!("search"),
            check => json!(check),
        };
        record! {
            "problem": row.board.name,
            "n": row.board.size,
            "strategy": row.contender.strategy,
            "threads": row.contender.threads,
            "workload": self.results.settings.workload,
            "status": row.status(),
            "count": row.cell.count.map(|count| count.to_string()),
            "median_seconds": row.median(),
            "spread": row.time.and_then(|time| time.spread),
            "samples": row.time.map_or(0, |_| row.cell.samples.len()),
            "ratio": row.ratio.map(|ratio| ratio.value),
            "ratio_low": interval.map(|(low, _)| low),
            "ratio_high": interval.map(|(_, high)| high),
            "clear_difference": row.ratio.and_then(|ratio| ratio.is_clear()),
            "growth": row.growth,
            "thread_speedup": row.scaling.map(|it| it.speedup.value),
            "peak_memory_bytes": row.cell.peak_memory_bytes,
            "startup_seconds": row.cell.startup_seconds,
            "queens_placed": row.cell.queens_placed,
            "seconds_per_queen": row.per_queen(),
            "work": row.cell.work,
            "work_unit": row.contender.work_unit,
            "symmetry": row.contender.symmetry,
            "simd": row.contender.simd,
            "whole_process": row.contender.whole_process,
            "set": row.board.set,
            "check": check,
            "change": against.map(|ratio| ratio.value),
            "change_low": change_interval.map(|(low, _)| low),
            "change_high": change_interval.map(|(_, high)| high),
            "verdict": change.map(|change| change.verdict),
            "detail": row.cell.detail.clone().or(elsewhere),
            "runs": row.chances.map(|it| it.runs),
            "solved": row.chances.map(|it| it.solved),
            "share": row.chances.map(|it| it.share()),
            "share_low": row.chances.map(|it| it.interval.0),
            "share_high": row.chances.map(|it| it.interval.1),
            "work_if_solved": row.chances.and_then(|it| it.work_if_solved),
            "work_if_not": row.chances.and_then(|it| it.work_if_not),
            "expected_work": row.chances.and_then(|it| it.expected_work),
            "expected_seconds": row.chances.and_then(|it| it.expected_seconds),
            "added_memory_bytes": row.cell.added_memory(),
            "tiny": row.time.map(|_| row.is_tiny()),
            "left_out": exclusion.map(|it| it.cause),
            "thread_efficiency": row.scaling.map(|it| it.efficiency()),
            "base_threads": row.scaling.map(|it| it.fewest),
            "rank": place.map(|place| place.rank),
            "clearly_behind": place.and_then(|place| place.behind?.is_clear()),
            "reason": standing.as_ref().and_then(|it| it.as_ref().err()),
        }
    }

    fn set(&self, score: &Score) -> Value {
        let contender = &self.results.contenders[score.contender];
        let limit = self.results.settings.timeout_seconds;
        let change =
            self.set_changes.iter().find(|it| (it.set, it.contender) == (score.set, score.contender));
        let ratio = change.and_then(|change| change.ratio);
        json!({
            "set": score.set,
            "strategy": contender.strategy,
            "threads": contender.threads,
            "simd": contender.simd,
            "instances": score.instances,
            "solved": score.solved.len(),
            "timeouts": score.timeouts,
            "total_seconds": score.total(),
            "runs": score.runs,
            "gave_up": score.gave_up,
            "penalised_seconds": score.penalised(limit),
            "par2_seconds": score.par2(limit),
            "change": ratio.map(|ratio| ratio.value),
            "change_low": ratio.and_then(|ratio| ratio.interval).map(|(low, _)| low),
            "change_high": ratio.and_then(|ratio| ratio.interval).map(|(_, high)| high),
            "verdict": change.map(|change| change.verdict),
        })
    }

    fn sweep(&self, sweep: &Sweep) -> Value {
        let effort = |effort: &Effort| {
            let contender = &self.results.contenders[effort.contender];
            json!({
                "strategy": contender.strategy,
                "threads": contender.threads,
                "simd": contender.simd,
                "runs": effort.runs,
                "answered": effort.answered,
                "median_work": effort.median_work,
                "median_seconds": effort.median_seconds,
            })
        };
        let level = |level: &Level| {
            json!({
                "value": level.value,
                "instances": level.instances,
                "solvable": level.solvable,
                "undecided": level.undecided,
                "share_low": level.interval().0,
                "share_high": level.interval().1,
                "strategies": Value::from_iter(level.efforts.iter().map(effort)),
            })
        };
        let levels = Value::from_iter(sweep.levels.iter().map(level));
        json!({ "parameter": sweep.parameter, "shared": sweep.shared, "levels": levels })
    }
}

fn csv_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

fn exclusion(Exclusion { strategy, cause, problem, detail, .. }: &Exclusion) -> Value {
    json!({ "strategy": strategy, "cause": cause, "problem": problem, "detail": detail })
}
