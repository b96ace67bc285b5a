//! Prints each count as soon as it is known, as text, JSON or CSV, and says how its check came out.

use std::io::{self, Write};
use std::time::Duration;

use queens_core::{Error, Problem};
use queens_formats::Parameters;
use queens_harness::gate::Passed;
use queens_oracle::Fault;
use queens_oracle::confirm::Confirmed;
use queens_report::verdicts::gist;
use queens_report::{Table, error_of};
use queens_sys::text::printable;
use serde::Serialize;

use super::answer::{Answer, SymmetryOptions};
use super::classes::Breakdown;
use super::estimate::Forecast;
use crate::cli::commands::notes::{warn_of, warn_unconfirmed};
use crate::cli::options::Format;
use crate::cli::status::{Status, complain, remark, was_read};
use crate::count::Work;
use crate::obstacle::Obstacle;

/// How one problem ended.
pub(crate) struct Line {
    pub(crate) name: String,
    pub(crate) parameters: Parameters,
    pub(crate) problem: Option<Problem>,
    pub(crate) strategy: Option<String>,
    pub(crate) answer: anyhow::Result<Answer>,
    /// What the gate made of the answer, if that is from the user's own code.
    pub(crate) gate: Option<Result<Passed, Fault>>,
    pub(crate) time: Option<Duration>,
    pub(crate) work: Option<Work>,
}

/// A [`Line`] as programs read it. Counts are strings, since they pass 2^53.
#[derive(Serialize)]
struct Record<'a> {
    name: &'a str,
    n: Option<u32>,
    count: Option<String>,
    status: &'static str,
    strategy: Option<&'a str>,
    seconds: Option<f64>,
    error: Option<String>,
    #[serde(flatten)]
    forecast: Option<&'a Forecast>,
    #[serde(flatten)]
    classes: Option<Breakdown>,
    check: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    work: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    work_unit: Option<&'static str>,
    #[serde(skip_serializing_if = "Parameters::is_empty")]
    parameters: &'a Parameters,
}

/// The first columns of CSV. Those of an option follow, then `check` and any work.
const COLUMNS: [&str; 7] = ["name", "n", "count", "status", "strategy", "seconds", "error"];

impl Line {
    pub(crate) fn new(name: String, answer: anyhow::Result<Answer>) -> Self {
        Self {
            name,
            parameters: Parameters::new(),
            problem: None,
            strategy: None,
            answer,
            gate: None,
            time: None,
            work: None,
        }
    }

    fn count(&self) -> Option<u128> {
        match *self.answer.as_ref().ok()? {
            Answer::Total(count) | Answer::Unique(count) | Answer::AtLeast(count) => Some(count),
            Answer::Classes(classes) => Some(classes.total),
            Answer::Estimate(_) => None,
        }
    }

    fn record(&self, is_of_totals: bool) -> Record<'_> {
        let status = match &self.answer {
            _ if self.is_wrong() => "wrong",
            _ if self.is_unconfirmed() => "unconfirmed",
            Ok(Answer::AtLeast(_)) => "at_least",
            Ok(Answer::Estimate(_)) => "estimate",
            Ok(_) => "exact",
            Err(error) if error.downcast_ref() == Some(&Error::TimedOut) => "timeout",
            Err(_) => "error",
        };
        let error = match (&self.answer, self.against_published().zip(self.problem.as_ref())) {
            (Err(error), _) if error.downcast_ref() != Some(&Error::TimedOut) => Some(format!("{error:#}")),
            (_, Some((Err(fault), problem))) => {
                Some(format!("{}: {}", fault.verdict(), gist(&fault, problem)))
            }
            _ => None,
        };
        let count = self.count().or(self.refuted_total().filter(|_| is_of_totals));
        Record {
            name: &self.name,
            n: self.problem.as_ref().map(Problem::size),
            count: count.map(|count| count.to_string()),
            status,
            strategy: self.strategy.as_deref(),
            seconds: self.time.map(|time| time.as_micros() as f64 / 1e6),
            error,
            forecast: if let Ok(Answer::Estimate(forecast)) = &self.answer { Some(forecast) } else { None },
            classes: if let Ok(Answer::Classes(classes)) = self.answer {
                Some(Breakdown(classes))
            } else {
                None
            },
            check: match self.confirmed() {
                _ if self.is_wrong() => Some("failed"),
                Some(Confirmed::Published) => Some("published"),
                Some(Confirmed::Remainder(_)) => Some("symmetry"),
                Some(Confirmed::Search) => Some("search"),
                Some(Confirmed::Board) => Some("boards"),
                None => None,
            },
            work: self.work.map(|work| work.amount),
            work_unit: self.work.map(|work| work.unit),
            parameters: &self.parameters,
        }
    }
}

pub(crate) struct Output {
    out: io::Stdout,
    format: Format,
    /// Whether text leaves out the name.
    bare: bool,
    columns: Vec<&'static str>,
    started: bool,
    /// False once the reader of standard output has gone.
    pub(super) has_reader: bool,
    /// Whether the counts are totals, with no limit. Only then does a wrong total stand in for one.
    pub(super) is_of_totals: bool,
    /// The size of each count that was the published one.
    matched: Vec<u32>,
    /// The gravest result of the checks.
    status: Status,
}

impl Output {
    pub(crate) fn of_counts(format: Format, bare: bool, symmetry: SymmetryOptions) -> Self {
        Self::new(format, bare, if symmetry.classes { Breakdown::COLUMNS } else { &[] })
    }

    pub(super) fn of_estimates(format: Format) -> Self {
        Self::new(format, false, Forecast::COLUMNS)
    }

    fn new(format: Format, bare: bool, more_columns: &[&'static str]) -> Self {
        let columns = [&COLUMNS, more_columns, &["check"]].concat();
        let (out, status) = (io::stdout(), Status::Answered);
        Self {
            out,
            format,
            bare,
            is_of_totals: true,
            columns,
            started: false,
            has_reader: true,
            matched: Vec::new(),
            status,
        }
    }

    pub(super) fn add_work(&mut self) {
        self.columns.extend(["work", "work_unit"]);
    }

    pub(super) fn write(&mut self, line: &Line) -> anyhow::Result<()> {
        self.has_reader = was_read(self.print(&line.record(self.is_of_totals)))?;
        let Some(problem) = &line.problem else { return Ok(()) };
        if let Some(obstacle) = (line.count() == Some(0)).then(|| Obstacle::find(problem)).flatten() {
            let subject = if self.bare { String::new() } else { format!(" for {}", printable(&line.name)) };
            remark(&format!("no solution{subject}: {obstacle}"));
        }
        match line.against_published() {
            Some(Ok(Confirmed::Remainder(divisor))) => remark(&format!(
                "no count is published for {problem}; divided by {divisor}, this one leaves the remainder that symmetry requires"
            )),
            Some(Ok(_)) => self.matched.push(problem.size()),
            Some(Err(fault)) => self.status = self.status.max(complain(&error_of(&fault, problem).into())),
            None => {}
        }
        if let (Some(passed), Some(name)) = (line.passed(), &line.strategy) {
            passed.doubt.iter().for_each(|doubt| warn_of(name, doubt, problem));
            if line.is_unconfirmed() {
                warn_unconfirmed(name, &format!("the count for {} is {}", line.name, passed.count));
            }
        }
        Ok(())
    }

    fn print(&mut self, record: &Record) -> io::Result<()> {
        let shown = (record.forecast.map(Forecast::to_string))
            .or_else(|| record.classes.as_ref().map(Breakdown::to_string))
            .or_else(|| record.count.clone());
        let work =
            record.work.zip(record.work_unit).map(|(work, unit)| format!("\t{work} {}", printable(unit)));
        let shown = shown.unwrap_or_else(|| record.status.to_owned()) + &work.unwrap_or_default();
        match self.format {
            Format::Text if self.bare => writeln!(self.out, "{shown}")?,
            Format::Text => writeln!(self.out, "{}\t{shown}", printable(record.name))?,
            // The comma leads, so that a line is complete before it is known whether another follows.
            Format::Json => {
                let lead = if self.started { ',' } else { '[' };
                writeln!(self.out, "{lead}{}", serde_json::to_string(record)?)?;
            }
            Format::Csv => self.write_csv(record)?,
        }
        self.started = true;
        self.out.flush()
    }

    fn write_csv(&mut self, record: &Record) -> io::Result<()> {
        let fields = serde_json::to_value(record)?;
        let mut table = Table::new(&self.columns);
        table.push(self.columns.iter().map(|column| match &fields[column] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text.clone(),
            number => number.to_string(),
        }));
        let mut text: Vec<u8> = Vec::new();
        table.write_csv(&mut text)?;
        let mut lines = text.split_inclusive(|&byte| byte == b'\n').skip(self.started.into());
        lines.try_for_each(|line| self.out.write_all(line))
    }

    /// Writes `line` as the only one, and ends the output. Its failure is the command's.
    pub(crate) fn finish_with(mut self, line: Line) -> anyhow::Result<Status> {
        self.write(&line)?;
        let checked = self.finish()?;
        line.answer.map(|_| checked)
    }

    /// Ends the output, and returns the status that the checks call for. All the counts that matched
    /// share one remark.
    pub(super) fn finish(mut self) -> anyhow::Result<Status> {
        if self.format == Format::Json {
            was_read(writeln!(self.out, "{}", if self.started { "]" } else { "[]" }))?;
        }
        match self.matched[..] {
            _ if !self.has_reader => {}
            [] => {}
            [n] => remark(&format!("n = {n} matches the published count")),
            _ => remark(&format!("{} counts match the published ones", self.matched.len())),
        }
        Ok(self.status)
    }
}
