//! The figures for programs: JSON and CSV, with the same fields. Later releases only add to them.

use std::io::{self, Write};

use queens_harness::bench::{Change, Results, Row, Score};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Sheet, Table};

/// A saved file with the figures added, so that it serves as one.
#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    results: &'a Results,
    finding: String,
    warnings: &'a [String],
    rows: Vec<Value>,
    sets: Vec<Value>,
}

impl Sheet<'_> {
    /// Writes the raw results, with a record for each strategy on each problem under `rows`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = Document {
            results: self.summary.results,
            finding: self.findings().join(" "),
            warnings: &self.warnings,
            rows: self.records().map(Value::from_iter).collect(),
            sets: self.summary.scores.iter().map(|score| self.set(score)).collect(),
        };
        serde_json::to_writer_pretty(&mut *out, &document)?;
        writeln!(out)
    }

    /// Writes a row for each strategy on each problem.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.records().next() else { return Ok(()) };
        let mut table = Table::new(first.iter().map(|(name, _)| name));
        for record in self.records() {
            table.push(record.into_iter().map(|(_, value)| match value {
                Value::Null => String::new(),
                Value::String(text) => text,
                other => other.to_string(),
            }));
        }
        table.write_csv(out)
    }

    fn records(&self) -> impl Iterator<Item = Vec<(&'static str, Value)>> {
        self.summary.rows.iter().zip(&self.changes).map(|(row, &change)| self.record(row, change))
    }

    fn record(&self, row: &Row, change: Option<Change>) -> Vec<(&'static str, Value)> {
        let (interval, against) =
            (row.ratio.and_then(|ratio| ratio.interval), change.and_then(|it| it.ratio));
        let change_interval = against.and_then(|ratio| ratio.interval);
        vec![
            ("problem", json!(row.board.name)),
            ("n", json!(row.board.size)),
            ("strategy", json!(row.contender.strategy)),
            ("threads", json!(row.contender.threads)),
            ("workload", json!(self.summary.results.settings.workload)),
            ("status", json!(row.cell.status)),
            ("count", json!(row.cell.count)),
            ("median_seconds", json!(row.median())),
            ("spread", json!(row.time.and_then(|time| time.spread))),
            ("samples", json!(row.cell.times().len())),
            ("ratio", json!(row.ratio.map(|ratio| ratio.value))),
            ("ratio_low", json!(interval.map(|(low, _)| low))),
            ("ratio_high", json!(interval.map(|(_, high)| high))),
            ("clear_difference", json!(row.ratio.and_then(|ratio| ratio.is_clear()))),
            ("growth", json!(row.growth)),
            ("thread_speedup", json!(row.scaling.map(|(ratio, _)| ratio.value))),
            ("peak_memory_bytes", json!(row.cell.peak_memory_bytes)),
            ("startup_seconds", json!(row.cell.startup_seconds)),
            ("queens_placed", json!(row.cell.queens_placed)),
            ("seconds_per_queen", json!(row.per_queen())),
            ("work", json!(row.cell.work)),
            ("work_unit", json!(row.contender.work_unit)),
            ("symmetry", json!(row.contender.symmetry)),
            ("simd", json!(row.contender.simd)),
            ("whole_process", json!(row.contender.whole_process)),
            ("set", json!(row.board.set)),
            ("check", json!(row.board.check)),
            ("change", json!(against.map(|ratio| ratio.value))),
            ("change_low", json!(change_interval.map(|(low, _)| low))),
            ("change_high", json!(change_interval.map(|(_, high)| high))),
            ("verdict", json!(change.map(|change| change.verdict))),
            ("detail", json!(row.cell.detail)),
        ]
    }

    fn set(&self, score: &Score) -> Value {
        let contender = &self.summary.results.contenders[score.contender];
        json!({
            "set": score.set,
            "strategy": contender.strategy,
            "threads": contender.threads,
            "simd": contender.simd,
            "instances": score.instances,
            "solved": score.solved.len(),
            "timeouts": score.timeouts,
            "total_seconds": score.total(),
        })
    }
}
