//! The results of one run, in every format that `bench` prints.

use std::io::{self, Write};

use queens_harness::bench::{
    Baseline, CellSummary, Change, Leaderboard, Results, SetChange, Status, Summary, Trend,
};

use crate::style::Style;
use crate::table::markdown_text;
use crate::{Table, printable};

/// The most instances of a survey that get rows of their own.
const MOST_LISTED: usize = 30;

/// Results, worked out and ready to be shown.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// The figures.
    pub summary: Summary<'a>,
    /// For each row, its change since the baseline.
    pub changes: Vec<Option<Change>>,
    /// The same over each set as a whole.
    pub(crate) set_changes: Vec<SetChange<'a>>,
    pub(crate) baseline: Option<Baseline<'a>>,
    /// What makes the figures doubtful.
    pub warnings: Vec<String>,
    /// Why nothing could be compared with the baseline, if nothing could.
    pub mismatch: Option<String>,
    pub(crate) results: &'a Results,
    /// The ranks, if the programs are those of a class.
    pub(crate) leaderboard: Option<Leaderboard>,
    /// Whether each problem has rows of its own.
    pub(crate) lists_instances: bool,
    /// Whether any time is that of a [tiny](CellSummary::is_tiny) search.
    pub(crate) has_tiny: bool,
    /// How each contender is drawn.
    pub(crate) styles: Vec<Style>,
}

impl<'a> Sheet<'a> {
    /// Works out `results`, and compares them with the `baseline`.
    pub fn new(results: &'a Results, baseline: Option<Baseline<'a>>) -> Self {
        let summary = Summary::of(results);
        let mut warnings = queens_harness::bench::warnings(&summary);
        let mut changes = vec![None; summary.rows.len()];
        let mut mismatch = None;
        if let Some(baseline) = baseline {
            changes = baseline.changes(results);
            if changes.iter().any(Option::is_some) {
                warnings.extend(baseline.warnings(results));
            } else {
                mismatch = Some(baseline.mismatch(results));
            }
        }
        Self {
            set_changes: baseline.map(|it| it.set_changes(&summary, &changes)).unwrap_or_default(),
            baseline,
            changes,
            warnings,
            mismatch,
            results,
            leaderboard: Leaderboard::of(&summary),
            lists_instances: results.problems.len() <= MOST_LISTED || !results.is_survey(),
            has_tiny: summary.rows.iter().any(CellSummary::is_tiny),
            styles: Style::of(results, &[results]),
            summary,
        }
    }

    /// Whatever `find` gives for each contender that is not left out.
    pub(crate) fn for_each_ranked<T>(&self, find: impl FnMut(usize) -> Option<T>) -> Vec<T> {
        self.summary.compared().into_iter().filter_map(find).collect()
    }

    /// Each row that has a change since the baseline.
    pub(crate) fn changed_rows(&self) -> impl Iterator<Item = (&CellSummary<'a>, Change)> {
        self.summary.rows.iter().zip(&self.changes).filter_map(|(row, &change)| Some((row, change?)))
    }

    /// Whether the change of `row` is told as a part of its set's.
    pub(crate) fn is_summed_up(&self, row: &CellSummary) -> bool {
        self.set_changes.iter().any(|change| change.covers(row))
    }

    /// Each contender that has no time at all, though it had in the baseline and nothing is held against it: its first
    /// row that had one, and that time.
    pub(crate) fn untimed(&self) -> impl Iterator<Item = (&CellSummary<'a>, f64)> {
        let has_none = |&contender: &usize| self.summary.rows_of(contender).all(|row| row.time.is_none());
        self.summary.compared().into_iter().filter(has_none).filter_map(|contender| {
            let mut rows = self.summary.rows_of(contender);
            rows.find_map(|row| Some((row, self.baseline?.time_before(self.results, row.cell)?)))
        })
    }

    /// Whether any cell or any set has regressed.
    pub fn has_regression(&self) -> bool {
        self.number_of(Trend::Regression) > 0
            || self.set_changes.iter().any(|it| it.verdict == Trend::Regression)
    }

    /// How many cells have this verdict against the baseline.
    pub(crate) fn number_of(&self, verdict: Trend) -> usize {
        self.changes.iter().flatten().filter(|change| change.verdict == verdict).count()
    }

    /// Each problem that nobody answered, where a contender gave up or ran out of memory. On many seeds,
    /// giving up is what is measured.
    pub fn defeats(&self) -> Vec<String> {
        let is_defeat = |row: &&CellSummary| {
            !row.is_left_out
                && row.cell.status.is_defeat()
                && (row.chances.is_none() || row.cell.status != Status::GaveUp)
        };
        let open = self.summary.by_problem().filter(|rows| rows.iter().all(|row| row.time.is_none()));
        open.filter_map(|rows| rows.iter().find(is_defeat)).map(explain).collect()
    }

    /// Each problem that every contender refused.
    pub fn refusals(&self) -> Vec<String> {
        let refused = |rows: &&[CellSummary]| {
            let refusers = rows.iter().filter(|row| row.cell.status == Status::Unsupported);
            refusers.count() == self.results.contenders.len()
        };
        self.summary.by_problem().filter(refused).map(|rows| explain(&rows[0])).collect()
    }

    /// Writes aligned tables, the notes, and the finding.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_tables(out, Table::write_text)?;
        self.all_notes().iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
        writeln!(out)?;
        self.findings().iter().try_for_each(|finding| writeln!(out, "{}", printable(finding)))
    }

    /// Writes the same as Markdown, with the warnings, since a pasted table travels without them.
    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_tables(out, Table::write_markdown)?;
        writeln!(out, "{}\n", markdown_text(&self.findings().join(" ")))?;
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}."));
        self.all_notes()
            .into_iter()
            .chain(warnings)
            .try_for_each(|note| writeln!(out, "- {}", markdown_text(&note)))
    }

    fn write_tables(
        &self,
        out: &mut dyn Write,
        write: fn(&Table, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let tables = [self.class_tables(), self.tables()].concat();
        tables.iter().try_for_each(|(_, table)| write(table, out).and_then(|()| writeln!(out)))
    }
}

fn explain(row: &CellSummary) -> String {
    let subject = printable(&format!("{} on {}", row.label, row.board.title()));
    format!("{subject}: {}", row.cell.reason())
}
