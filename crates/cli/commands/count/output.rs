//! Prints each count as soon as it is known, as text, JSON or CSV.

use std::io::{self, Write};
use std::time::Duration;

use queens_core::internal::{Classes, printable, require_free};
use queens_core::{Context, Error, Problem};
use queens_report::Table;
use serde::Serialize;

use super::estimate::Forecast;
use crate::cli::options::Format;
use crate::cli::progress::watch;

#[derive(Debug)]
pub(crate) enum Answer {
    Exact(u128),
    AtLeast(u128),
    Estimate(Forecast),
}

impl Answer {
    /// The `total` of `problem`, or the number of `unique` solutions among them.
    pub(crate) fn of_total(
        total: u128,
        unique: bool,
        problem: &Problem,
        context: &Context,
    ) -> Result<Self, Error> {
        if !unique {
            return Ok(Self::Exact(total));
        }
        require_free(problem)?;
        let context = context.child();
        watch("counting symmetric solutions", None, &context, || {
            Classes::of(problem.size(), total, &context).map(Classes::unique)
        })
        .map(Self::Exact)
    }
}

/// How one problem ended.
pub(crate) struct Line {
    pub(crate) name: String,
    pub(crate) size: Option<u32>,
    pub(crate) strategy: Option<String>,
    pub(crate) answer: anyhow::Result<Answer>,
    pub(crate) time: Option<Duration>,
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
}

const COLUMNS: [&str; 7] = ["name", "n", "count", "status", "strategy", "seconds", "error"];

impl Line {
    pub(crate) fn new(name: String, answer: anyhow::Result<Answer>) -> Self {
        Self { name, size: None, strategy: None, answer, time: None }
    }

    fn record(&self) -> Record<'_> {
        let (status, count, error) = match &self.answer {
            Ok(Answer::Exact(count)) => ("exact", Some(count), None),
            Ok(Answer::AtLeast(count)) => ("at_least", Some(count), None),
            Ok(Answer::Estimate(_)) => ("estimate", None, None),
            Err(error) if error.downcast_ref() == Some(&Error::TimedOut) => ("timeout", None, None),
            Err(error) => ("error", None, Some(format!("{error:#}"))),
        };
        Record {
            name: &self.name,
            n: self.size,
            count: count.map(u128::to_string),
            status,
            strategy: self.strategy.as_deref(),
            seconds: self.time.map(|time| time.as_micros() as f64 / 1e6),
            error,
            forecast: if let Ok(Answer::Estimate(forecast)) = &self.answer { Some(forecast) } else { None },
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
}

impl Output {
    pub(crate) fn new(format: Format, bare: bool) -> Self {
        Self { out: io::stdout(), format, bare, columns: COLUMNS.into(), started: false }
    }

    /// Adds these fields of each line to CSV.
    pub(super) fn with_columns(mut self, columns: &[&'static str]) -> Self {
        self.columns.extend(columns);
        self
    }

    pub(crate) fn write(&mut self, line: &Line) -> io::Result<()> {
        let record = line.record();
        let shown = record.forecast.map(Forecast::to_string).or_else(|| record.count.clone());
        let shown = shown.as_deref().unwrap_or(record.status);
        match self.format {
            Format::Text if self.bare => writeln!(self.out, "{shown}")?,
            Format::Text => writeln!(self.out, "{}\t{shown}", printable(record.name))?,
            // The comma leads, so that a line is complete before it is known whether another follows.
            Format::Json => {
                let lead = if self.started { ',' } else { '[' };
                writeln!(self.out, "{lead}{}", serde_json::to_string(&record)?)?;
            }
            Format::Csv => self.write_csv(&record)?,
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

    pub(crate) fn finish(mut self) -> io::Result<()> {
        match self.format {
            Format::Json => writeln!(self.out, "{}", if self.started { "]" } else { "[]" }),
            Format::Text | Format::Csv => Ok(()),
        }
    }
}
