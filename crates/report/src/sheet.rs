//! The results of one run, in every format that `bench` prints.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use queens_harness::bench::{Baseline, Change, Results, Row, SavedContender, Status, Summary, Trend};
use queens_sys::text::counted;

use crate::style::Style;
use crate::table::markdown_text;
use crate::units::{listed, round_time};
use crate::{Table, printable};

/// The meaning of the star beside a figure.
const TINY_NOTE: &str =
    "A * marks a tiny search. The processor learns one that is repeated, so it seems faster than it is.";

/// Results, worked out and ready to be shown.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// The figures.
    pub summary: Summary<'a>,
    /// For each row, its change since the baseline.
    pub changes: Vec<Option<Change>>,
    /// What makes the figures doubtful.
    pub warnings: Vec<String>,
    /// Why nothing could be compared with the baseline, if nothing could.
    pub mismatch: Option<String>,
    /// Whether any time is that of a [tiny](Row::is_tiny) search.
    pub(crate) has_tiny: bool,
    /// How each contender is drawn.
    pub(crate) styles: Vec<Style>,
}

impl<'a> Sheet<'a> {
    /// Works out `results`, and compares them with the `baseline`.
    pub fn new(results: &'a Results, baseline: Option<Baseline>) -> Self {
        let summary = Summary::of(results);
        let mut warnings = queens_harness::bench::warnings(&summary);
        let changes = baseline.map_or_else(|| vec![None; summary.rows.len()], |it| it.changes(results));
        if let Some(baseline) = baseline.filter(|_| changes.iter().any(Option::is_some)) {
            warnings.extend(baseline.warnings(results));
        }
        let mismatch = baseline.and_then(|baseline| baseline.mismatch(results));
        let (has_tiny, styles) = (summary.rows.iter().any(Row::is_tiny), Style::of(results, &[results]));
        Self { summary, changes, warnings, mismatch, has_tiny, styles }
    }

    /// How many cells have this verdict against the baseline.
    pub fn number_of(&self, verdict: Trend) -> usize {
        self.changes.iter().flatten().filter(|change| change.verdict == verdict).count()
    }

    /// Each problem that nobody answered, where a contender gave up or ran out of memory. On many seeds,
    /// giving up is what is measured.
    pub fn defeats(&self) -> Vec<String> {
        let is_defeat = |row: &&Row| {
            !row.is_left_out
                && row.cell.status.is_defeat()
                && (row.chances.is_none() || row.cell.status != Status::GaveUp)
        };
        let open = self.summary.by_problem().filter(|rows| rows.iter().all(|row| row.time.is_none()));
        open.filter_map(|rows| rows.iter().find(is_defeat)).map(explain).collect()
    }

    /// Each problem that every contender refused.
    pub fn refusals(&self) -> Vec<String> {
        let refused = |rows: &&[Row]| {
            let refusers = rows.iter().filter(|row| row.cell.status == Status::Unsupported);
            refusers.count() == self.summary.results.contenders.len()
        };
        self.summary.by_problem().filter(refused).map(|rows| explain(&rows[0])).collect()
    }

    /// Writes aligned tables, the notes, and the finding.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_tables(out, Table::write_text)?;
        self.notes(true).iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;
        writeln!(out)?;
        self.findings().iter().try_for_each(|finding| writeln!(out, "{}", printable(finding)))
    }

    /// Writes the same as Markdown, with the warnings, since a pasted table travels without them.
    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_tables(out, Table::write_markdown)?;
        writeln!(out, "{}\n", markdown_text(&self.findings().join(" ")))?;
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}."));
        self.notes(true)
            .into_iter()
            .chain(warnings)
            .try_for_each(|note| writeln!(out, "- {}", markdown_text(&note)))
    }

    fn write_tables(
        &self,
        out: &mut dyn Write,
        write: fn(&Table, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.tables().iter().try_for_each(|(_, table)| write(table, out).and_then(|()| writeln!(out)))
    }

    /// What a reader must know to take the figures fairly. The last names the job and the machine.
    /// `shows_stars` says whether the figures beside them may have a star.
    pub(crate) fn notes(&self, shows_stars: bool) -> Vec<String> {
        let results = self.summary.results;
        let mut notes = Vec::from_iter(
            (shows_stars && self.has_tiny && self.lists_instances()).then(|| TINY_NOTE.to_owned()),
        );
        let timing = |test: fn(&SavedContender) -> bool, forms: [&str; 2], rest: &str| {
            self.on_each(|variants| test(&variants[0]).then(|| forms.map(|form| format!("{form}, {rest}"))))
        };
        let whole = ["is timed as a whole process", "are timed as whole processes"];
        notes.extend(timing(|it| it.whole_process, whole, "start-up included"));
        let keeping = ["keeps its answers between calls", "keep their answers between calls"];
        notes.extend(timing(|it| it.remembers, keeping, "so each sample is from a fresh process"));
        let own = ["times its own calls", "time their own calls"];
        notes.extend(timing(|it| it.outside && !it.whole_process, own, "start-up excluded"));
        let advantages = self.on_each(|variants| {
            let mut paths: Vec<&str> =
                variants.iter().filter_map(|variant| variant.simd.as_deref()).collect();
            paths.dedup();
            let vectors = (!paths.is_empty()).then(|| format!("vectors ({})", paths.join(", ")));
            let means: Vec<String> =
                variants[0].symmetry.then(|| "symmetry".to_owned()).into_iter().chain(vectors).collect();
            (!means.is_empty()).then(|| ["uses", "use"].map(|verb| format!("{verb} {}", means.join(" and "))))
        });
        if advantages.is_empty() {
            notes.push("No strategy here declares that it uses symmetry or vectors.".to_owned());
        }
        notes.extend(advantages);
        let checks: BTreeSet<_> = results.problems.iter().filter_map(|board| board.check).collect();
        let mut checks: Vec<String> = checks.iter().map(ToString::to_string).collect();
        if results.problems.iter().any(|board| board.searched) {
            checks.push("a reference search".to_owned());
        }
        if !checks.is_empty() {
            notes.push(format!("Answers were checked against {}.", checks.join(" and ")));
        }
        if let Some(seeds) = results.settings.seeds {
            notes.push(format!(
                "Each ran once on each of {} from {}. The expected time is that of all runs over those solved.",
                counted(seeds, "seed"),
                results.settings.seed
            ));
        }
        if !self.summary.scores.is_empty() {
            notes.push(
                "A run without an answer costs the timeout, and in PAR-2, the mean time, twice that."
                    .to_owned(),
            );
        }
        if !self.lists_instances() {
            notes.push("`bench --format csv` gives a row for each instance.".to_owned());
        }
        let (settings, machine) = (&results.settings, &results.machine);
        notes.push(format!(
            "Workload: {}. Timeout: {}. Machine: {machine}.",
            settings.workload,
            round_time(settings.timeout_seconds)
        ));
        notes
    }

    /// A sentence for each thing that is `said` of the variants of some strategies: of one, and of several.
    fn on_each(&self, said: impl Fn(&[SavedContender]) -> Option<[String; 2]>) -> Vec<String> {
        let mut subjects: BTreeMap<[String; 2], Vec<&str>> = BTreeMap::new();
        for variants in self.summary.results.contenders.chunk_by(|a, b| a.strategy == b.strategy) {
            let is_left_out = self.summary.exclusions.iter().any(|it| it.strategy == variants[0].strategy);
            if let Some(forms) = said(variants).filter(|_| !is_left_out) {
                subjects.entry(forms).or_default().push(&variants[0].strategy);
            }
        }
        let sentence = |(forms, names): ([String; 2], Vec<&str>)| {
            format!("{} {}.", listed(&names), forms[usize::from(names.len() > 1)])
        };
        subjects.into_iter().map(sentence).collect()
    }
}

fn explain(row: &Row) -> String {
    let subject = printable(&format!("{} on {}", row.label, row.board.title()));
    format!("{subject}: {}", row.cell.detail.as_deref().unwrap_or(""))
}
