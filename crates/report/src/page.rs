//! The report: one page that needs no network and no script.

use askama::Template;
use queens_harness::bench::{
    Baseline, BenchSettings, Exclusion, MOST_IN_A_SURVEY, MOST_SAMPLES, Method, Results, SavedContender,
    warnings,
};

use crate::chart::Place;
use crate::style::Style;
use crate::units::round_time;
use crate::{Figure, Sheet, Table};

/// The most problems without an answer that are named.
const MOST_UNANSWERED: usize = 10;

/// A page on one or more runs. `Display` writes its HTML.
#[derive(Template)]
#[template(path = "report.html")]
pub struct ReportPage<'a> {
    comparisons: Vec<Comparison<'a>>,
    sections: Vec<Section<'a>>,
}

/// What has changed from the first run to a later one.
struct Comparison<'a> {
    name: &'a str,
    /// At least one sentence.
    findings: Vec<String>,
    warnings: Vec<String>,
    figures: Vec<Figure>,
    tables: Vec<(&'static str, Table)>,
}

struct Section<'a> {
    name: &'a str,
    sheet: Sheet<'a>,
    figures: Vec<Figure>,
}

impl<'a> ReportPage<'a> {
    /// A section for each named run. The first is the baseline of the others, with this `threshold`, and
    /// the page leads with what has changed since.
    pub fn new(runs: &'a [(String, Results)], threshold: f64) -> Self {
        let all: Vec<&Results> = runs.iter().map(|(_, results)| results).collect();
        let section = |(index, (name, results)): (usize, &'a (String, Results))| {
            let baseline = (index > 0).then(|| Baseline { results: all[0], threshold });
            let sheet = Sheet { styles: Style::of(results, &all), ..Sheet::new(results, baseline) };
            Section { name, figures: sheet.figures(), sheet }
        };
        let sections: Vec<Section> = runs.iter().enumerate().map(section).collect();
        let comparisons = sections.iter().skip(1).map(|section| section.against(&sections[0])).collect();
        Self { comparisons, sections }
    }

    /// The charts of each run, with those that hold it against the first.
    pub fn figures(&self) -> impl Iterator<Item = Vec<&Figure>> {
        let against = [&[][..]].into_iter().chain(self.comparisons.iter().map(|it| &it.figures[..]));
        self.sections
            .iter()
            .zip(against)
            .map(|(section, against)| section.figures.iter().chain(against).collect())
    }
}

impl<'a> Section<'a> {
    /// All that `bench` warned of, but for what it said of a baseline. Each starts with its kind.
    fn warnings(&self) -> Vec<String> {
        let Self { sheet, .. } = self;
        let mut all = Vec::from_iter(warnings(&sheet.summary).iter().map(|it| format!("warning: {it}")));
        for errors in [sheet.refusals(), sheet.defeats()] {
            all.extend(errors.iter().take(MOST_UNANSWERED).map(|error| format!("no answer: {error}")));
            if errors.len() > MOST_UNANSWERED {
                all.push(format!("no answer: likewise on {} more problems", errors.len() - MOST_UNANSWERED));
            }
        }
        for remark in &sheet.results.remarks {
            if !all.contains(remark) {
                all.push(remark.clone());
            }
        }
        all
    }

    /// One contender for each strategy, whatever its threads and vector paths.
    fn strategies(&self) -> impl Iterator<Item = &SavedContender> {
        self.sheet.results.contenders.chunk_by(|a, b| a.strategy == b.strategy).map(|variants| &variants[0])
    }

    /// A leaderboard has the first line of each fault already.
    fn faults(&self) -> Vec<String> {
        let all = self.sheet.summary.exclusions.iter().zip(self.sheet.faults());
        let is_new = |it: &Exclusion| self.sheet.is_told_apart(it) || it.detail.trim_end().contains('\n');
        all.filter(|(exclusion, _)| is_new(exclusion)).map(|(_, fault)| fault).collect()
    }

    fn against(&self, baseline: &Self) -> Comparison<'a> {
        let Self { name, sheet, .. } = self;
        let tables = sheet.change_tables();
        // An answer that has become wrong, or right, is the largest change of all.
        let is_timed = |sheet: &Sheet, strategy: &str| {
            sheet.summary.rows.iter().any(|row| row.contender.strategy == strategy && row.time.is_some())
        };
        let broken = sheet.on_exclusions(|it| is_timed(&baseline.sheet, it.strategy));
        let mended = baseline.sheet.on_exclusions(|it| is_timed(sheet, it.strategy));
        let mut findings = Vec::from_iter(broken.map(|faults| format!("New in {name}: {faults}.")));
        findings.extend(mended.map(|faults| format!("Mended since {}, where {faults}.", baseline.name)));
        if let Some(why) = &sheet.mismatch {
            findings.push(format!("{name} cannot be compared with {}.", baseline.name));
            findings.push(format!("That is because {why}."));
            findings.extend(sheet.on_changes(baseline.name));
            return Comparison { name, findings, warnings: Vec::new(), figures: Vec::new(), tables };
        }
        findings.extend(sheet.on_changes(baseline.name));
        let warnings = sheet.baseline.iter().flat_map(|it| it.warnings(sheet.results));
        let warnings = warnings.map(|warning| format!("warning: {warning}")).collect();
        let figures = sheet.figures_against(&baseline.sheet, [name, baseline.name]);
        Comparison { name, findings, warnings, figures, tables }
    }
}

/// Splits a line such as `warning: the machine was noisy`.
fn kind_and_text(remark: &str) -> (&str, &str) {
    remark.split_once(": ").unwrap_or(("note", remark))
}

/// For each figure, whether it has a row to itself: because it needs one, or would otherwise be left beside a gap.
fn have_rows(figures: &[Figure]) -> Vec<bool> {
    let mut all: Vec<bool> = Vec::new();
    for run in figures.chunk_by(|a, b| !a.chart.is_crowded() && !b.chart.is_crowded()) {
        all.extend((0..run.len()).map(|index| run.len() % 2 == 1 && index + 1 == run.len()));
    }
    all
}

fn sampling(sheet: &Sheet) -> String {
    let BenchSettings { rounds, budget_seconds, .. } = sheet.results.settings;
    let budget = round_time(budget_seconds);
    match (sheet.summary.method, rounds) {
        (Method::Seeds(seeds), _) => format!("one run on each of {seeds} seeds"),
        (_, Some(rounds)) => format!("{rounds} of each strategy on each problem"),
        (Method::Survey, _) => {
            format!("up to {MOST_IN_A_SURVEY} single runs each, within a budget of {budget}")
        }
        (Method::Samples, _) => format!("up to {MOST_SAMPLES} each, within a budget of {budget}"),
    }
}
