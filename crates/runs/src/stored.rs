//! A [`Record`] as one line of JSON. `docs/large-counts.md` describes the format.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::time::Duration;

use queens_formats::ProblemJson;
use queens_sys::text::clip;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::record::Division;
use crate::{Record, Shard};

pub(crate) const FORMAT: &str = "queens-count";
const VERSION: u64 = 1;

/// The checksum covers this struct as it is written, so the order of the fields is part of the format.
/// Empty lists are left out, which is why it does not embed a [`ProblemJson`].
/// It has no fractions and no large integers, which other JSON tools would round.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    shard: Shard,
    n: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    queens: Vec<(u32, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<(u32, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    excluded_sums: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    excluded_differences: Vec<u64>,
    strategy: String,
    scheme: String,
    units: u64,
    started: u64,
    unfinished: BTreeSet<u64>,
    subtotal: String,
    milliseconds: u64,
    thread_milliseconds: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    crc32: String,
}

/// Why a text is not a record. Each message goes after the name of the text.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("is not a checkpoint of queens")]
    Foreign,
    #[error("is in version {0} of the format, and this release reads up to version {VERSION}")]
    Newer(u64),
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl Flaw {
    pub(crate) fn damaged(reason: impl ToString) -> Self {
        Self::Damaged(clip(&reason.to_string()))
    }
}

impl Stored {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("strings, numbers and lists always serialise")
    }

    /// The checksum of the other fields, while `crc32` is empty.
    fn checksum(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.line().as_bytes()))
    }
}

impl FromStr for Record {
    type Err = Flaw;

    /// Reads a text that holds one record and nothing else.
    fn from_str(text: &str) -> Result<Self, Flaw> {
        match serde_json::from_str(text) {
            Ok(value) => Self::from_json(value),
            Err(_) if text.is_empty() => Err(Flaw::damaged("it is empty")),
            Err(error) if text.contains(FORMAT) => Err(Flaw::damaged(error)),
            Err(_) => Err(Flaw::Foreign),
        }
    }
}

impl Record {
    /// The record as it is stored: one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        let Division { problem, strategy, scheme, units } = self.division.clone();
        let ProblemJson { n, queens, blocked, excluded_sums, excluded_differences } = (&problem).into();
        let mut stored = Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            shard: self.shard,
            n,
            queens,
            blocked,
            excluded_sums,
            excluded_differences,
            strategy,
            scheme,
            units,
            started: self.started,
            unfinished: self.unfinished.clone(),
            subtotal: self.subtotal.to_string(),
            milliseconds: self.time.as_millis() as u64,
            thread_milliseconds: self.thread_time.as_millis() as u64,
            crc32: String::new(),
        };
        stored.crc32 = stored.checksum();
        stored.line()
    }

    pub(crate) fn from_json(value: Value) -> Result<Self, Flaw> {
        if value["format"] != FORMAT {
            return Err(Flaw::Foreign);
        }
        if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION) {
            return Err(Flaw::Newer(version));
        }
        let mut stored: Stored = serde_json::from_value(value).map_err(Flaw::damaged)?;
        if std::mem::take(&mut stored.crc32) != stored.checksum() {
            return Err(Flaw::damaged("its checksum does not match"));
        }
        if stored.started > stored.shard.steps(stored.units)
            || stored.unfinished.last() >= Some(&stored.started)
        {
            return Err(Flaw::damaged("it names units that are not in its shard"));
        }
        let Stored { n, queens, blocked, excluded_sums, excluded_differences, .. } = stored;
        let problem = ProblemJson { n, queens, blocked, excluded_sums, excluded_differences };
        Ok(Self {
            division: Division {
                problem: problem.try_into().map_err(Flaw::damaged)?,
                strategy: stored.strategy,
                scheme: stored.scheme,
                units: stored.units,
            },
            shard: stored.shard,
            started: stored.started,
            unfinished: stored.unfinished,
            subtotal: stored.subtotal.parse().map_err(Flaw::damaged)?,
            time: Duration::from_millis(stored.milliseconds),
            thread_time: Duration::from_millis(stored.thread_milliseconds),
        })
    }
}
