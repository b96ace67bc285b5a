//! The format of saved results, and reading it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use queens_sys::decode::read_text;
use queens_sys::paths::without_folders;
use queens_sys::text::clip;
use serde::Deserialize;

use crate::bench::Results;

/// What a results file calls itself.
pub const FORMAT: &str = "queens-bench";
/// The newest version of the format.
pub const VERSION: u64 = 1;
/// The most samples of one cell. Comparing two cells takes the product of theirs.
pub const MOST_ROUNDS: usize = 1000;
/// The most runs of all cells on all seeds. Their file stays below the limit.
pub const MOST_ATTEMPTS: usize = 2_000_000;
const MOST_BYTES: u64 = 256 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file of benchmark results; `queens bench --save FILE` writes one")]
    Foreign,
    #[error("it is damaged ({0}); measure again with `queens bench --save FILE`")]
    Damaged(String),
    #[error(
        "it is in version {0} of the format, and this queens reads up to version {VERSION}; upgrade queens"
    )]
    Newer(u64),
}

pub fn load(path: &Path) -> Result<Results, StoreError> {
    read(File::open(path)?)
}

pub fn read(source: impl Read) -> Result<Results, StoreError> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }

    let text = read_text(source, MOST_BYTES)?;
    let damaged = |error: serde_json::Error| StoreError::Damaged(clip(&error.to_string()));
    match serde_json::from_str::<Header>(&text) {
        Ok(header) if header.format != FORMAT => return Err(StoreError::Foreign),
        Ok(header) if header.version > VERSION => return Err(StoreError::Newer(header.version)),
        Err(_) if !text.contains(FORMAT) => return Err(StoreError::Foreign),
        header => header.map_err(damaged)?,
    };
    let mut results: Results = serde_json::from_str(&text).map_err(damaged)?;
    if let Some(fault) = inconsistency(&results) {
        return Err(StoreError::Damaged(fault.to_owned()));
    }
    // In the earliest files, only its name tells a size from an instance.
    for problem in &mut results.problems {
        problem
            .given_as_size
            .get_or_insert(problem.name.parse() == Ok(problem.size) && problem.parameters.is_empty());
    }
    // Earlier releases quoted programs with all their folders.
    let rejections = results.contenders.iter_mut().flat_map(|it| &mut it.rejection).map(|it| &mut it.detail);
    for detail in results.cells.iter_mut().flat_map(|cell| &mut cell.detail).chain(rejections) {
        *detail = without_folders(detail);
    }
    Ok(results)
}

fn inconsistency(results: &Results) -> Option<&'static str> {
    let Results { cells, contenders, problems, pace, settings, .. } = results;
    let samples = cells.iter().flat_map(|cell| &cell.samples).map(|sample| sample.seconds);
    let attempts = cells.iter().flat_map(|cell| &cell.attempts).map(|attempt| attempt.seconds);
    let mut times = samples.chain(attempts).chain(pace.iter().copied());
    let mut functions = contenders.iter().flat_map(|it| &it.profile).flat_map(|profile| &profile.functions);
    if cells.iter().any(|cell| cell.contender >= contenders.len() || cell.problem >= problems.len()) {
        Some("a cell names a contender or a problem that is not there")
    } else if !cells.is_sorted_by(|a, b| (a.problem, a.contender) < (b.problem, b.contender)) {
        Some("its cells are repeated or out of order")
    } else if cells.iter().any(|cell| cell.samples.len() > MOST_ROUNDS) {
        Some("a cell has too many samples")
    } else if settings
        .seeds
        .is_some_and(|seeds| seeds == 0 || seeds.saturating_mul(cells.len()) > MOST_ATTEMPTS)
    {
        Some("it has no seeds, or too many")
    } else if functions.any(|function| !(0.0..=1.0).contains(&function.share)) {
        Some("a share of a profile is not from 0 to 1")
    } else if !times.all(|seconds| (1e-15..1e15).contains(&seconds)) {
        Some("a time is zero, negative or absurd")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EMPTY: &str = r#"{"format": "queens-bench", "version": 1, "created": "", "complete": true,
        "machine": {"cpu": "", "cores": 1, "os": ""}, "build": {"queens": "", "rustc": "", "debug": false},
        "settings": {"workload": "count", "timeout_seconds": 1, "budget_seconds": 1, "seed": 0},
        "contenders": [], "problems": [], "cells": [], "pace": []}"#;

    #[test]
    fn times_are_read_back_to_the_last_bit() {
        let mut random = fastrand::Rng::with_seed(0);
        let pace = (0..100).map(|_| random.f64() / 1e5).collect();
        let results = Results { pace, ..read(EMPTY.as_bytes()).unwrap() };
        assert_eq!(read(&serde_json::to_vec(&results).unwrap()[..]).unwrap(), results);
    }

    #[test]
    fn a_damaged_value_is_quoted_briefly_and_on_one_line() {
        let text = EMPTY.replace("count", &r"\n".repeat(10_000));
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.len() < 1000 && !message.contains('\n'), "{message}");
    }
}
