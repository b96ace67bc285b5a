//! Prints each count as soon as it is known, as text, JSON or CSV.

use std::io::{self, Write};
use std::time::Duration;

use queens_core::Error;
use queens_report::{Table, printable};
use serde::Serialize;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer {
    Exact(u128),
    AtLeast(u128),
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
}

const COLUMNS: [&str; 7] = ["name", "n", "count", "status", "strategy", "seconds", "error"];

impl Line {
    /// A problem that never reached a solver.
    pub(super) fn refused(name: String, error: anyhow::Error) -> Self {
        Self { name, size: None, strategy: None, answer: Err(error), time: None }
    }

    fn record(&self) -> Record<'_> {
        let (status, count, error) = match &self.answer {
            Ok(Answer::Exact(count)) => ("exact", Some(count), None),
            Ok(Answer::AtLeast(count)) => ("at_least", Some(count), None),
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
        }
    }
}

pub(crate) struct Output<W> {
    out: W,
    format: Format,
    /// Whether text leaves out the name.
    bare: bool,
    started: bool,
}

impl<W: Write> Output<W> {
    pub(crate) fn new(out: W, format: Format, bare: bool) -> Self {
        Self { out, format, bare, started: false }
    }

    pub(crate) fn write(&mut self, line: &Line) -> io::Result<()> {
        let record = line.record();
        let shown = record.count.as_deref().unwrap_or(record.status);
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
        let mut table = Table::new(COLUMNS);
        table.push(COLUMNS.map(|column| match &fields[column] {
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
