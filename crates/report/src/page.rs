//! The report: one page that needs no network and no script.

use askama::Template;
use queens_harness::bench::{Baseline, BenchSettings, MOST_IN_A_SURVEY, MOST_SAMPLES, Method, Results};

use crate::style::Style;
use crate::units::round_time;
use crate::{Figure, Sheet, Table};

/// A longer table starts folded.
const MOST_ROWS_OPEN: usize = 30;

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
    table: Table,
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
        let comparisons =
            sections.iter().skip(1).map(|section| section.against(&sections[0], threshold)).collect();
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
    fn against(&self, baseline: &Self, threshold: f64) -> Comparison<'a> {
        let Self { name, sheet, .. } = self;
        let table = sheet.notable_changes();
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
            return Comparison { name, findings, warnings: Vec::new(), figures: Vec::new(), table };
        }
        findings.extend(sheet.on_changes(baseline.name));
        let warnings = Baseline { results: baseline.sheet.results, threshold }.warnings(sheet.results);
        let figures = sheet.figures_against(&baseline.sheet, [name, baseline.name]);
        Comparison { name, findings, warnings, figures, table }
    }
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
