//! What a notebook shows below a cell, and the playground below a button. The HTML is a part of another page, so it
//! styles nothing but itself.

use std::io::{self, Write};

use askama::Template;
use queens_harness::verify::SolverReport;
use queens_oracle::Verdict;
use queens_sys::decode::text_of;

use crate::chart::Place;
use crate::verdicts::{self, Told};
use crate::{Figure, Sheet, printable};

/// With fewer pixels, the text of a wide chart is too small.
const WIDE_ENOUGH: u32 = 660;

/// A verdict in brief. `Display` writes its HTML.
#[derive(Template)]
#[template(path = "notebook-verdict.html")]
pub struct VerdictOutput<'a> {
    report: &'a SolverReport,
    told: Told,
    remarks: Vec<String>,
}

impl<'a> VerdictOutput<'a> {
    /// If the verdict is partial, `settle` is the call that would settle it.
    pub fn new(report: &'a SolverReport, settle: Option<String>) -> Self {
        let finding = report.finding.as_ref();
        let mut remarks = Vec::from_iter(settle.map(|call| format!("settle: {call}")));
        if finding.is_none() && !report.covered.is_empty() {
            remarks.push(format!("checked: {}", verdicts::range(report)));
        }
        if finding.is_none() && report.covered.is_empty() {
            remarks.extend(verdicts::skipped(report).into_keys().map(|reason| format!("skipped: {reason}")));
        }
        remarks.extend(verdicts::gave_up_share(report).map(|share| format!("gave up: {share}")));
        remarks.extend(report.method.iter().map(|method| format!("method: {method}")));
        remarks.extend(verdicts::notes(report).iter().map(|note| format!("note: {note}")));
        Self { report, told: Told::of(report), remarks }
    }

    fn title(&self) -> String {
        format!("{}: {}", self.report.name, self.told.headline)
    }

    /// The same as plain text.
    pub fn text(&self) -> String {
        let explanation = self.report.finding.as_ref().map(|it| verdicts::explanation(self.report, it));
        let lines = explanation.iter().flat_map(|text| text.lines());
        let lines = lines.chain(self.remarks.iter().map(String::as_str));
        let indented = lines.map(|line| format!("\n  {}", printable(line)).trim_end_matches(' ').to_owned());
        printable(&self.title()) + &indented.collect::<String>()
    }
}

/// What a benchmark found, with its main chart. `Display` writes its HTML.
#[derive(Template)]
#[template(path = "notebook-results.html")]
pub struct ResultsOutput<'a> {
    sheet: &'a Sheet<'a>,
    figure: Option<Figure>,
    /// Where the chart is, if the page has the charts' style sheet.
    place: Option<Place>,
}

impl<'a> ResultsOutput<'a> {
    /// The chart is that of time against n, if there is one.
    pub fn new(sheet: &'a Sheet<'a>) -> Self {
        let mut figures = sheet.figures();
        // One size makes no curve.
        if sheet.results.problems.len() == 1 && figures.iter().any(|figure| figure.name == "speedup") {
            figures.retain(|figure| figure.name == "speedup");
        }
        Self { sheet, figure: figures.into_iter().next(), place: None }
    }

    /// For a page that has the style sheet `chart.css`, and this many `pixels` for the chart's width.
    #[must_use]
    pub fn styled(self, pixels: u32) -> Self {
        Self { place: Some(if pixels < WIDE_ENOUGH { Place::Column } else { Place::Page }), ..self }
    }

    /// The same as plain text, with tables in place of the chart.
    pub fn text(&self) -> io::Result<String> {
        let mut text: Vec<u8> = Vec::new();
        self.sheet.write_text(&mut text)?;
        self.sheet.warnings.iter().try_for_each(|it| writeln!(text, "warning: {}", printable(it)))?;
        self.sheet.faults().iter().try_for_each(|fault| writeln!(text, "not ranked: {fault}"))?;
        Ok(text_of(&text).trim_end().to_owned())
    }
}
