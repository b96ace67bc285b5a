//! Results in files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use serde::Deserialize;

use crate::Results;

/// What a results file calls itself.
pub const FORMAT: &str = "queens-bench";
/// The newest version of the format.
pub const VERSION: u64 = 1;
/// The most samples of one cell. Comparing two cells takes the product of theirs.
pub const MOST_ROUNDS: usize = 1000;
const MOST_BYTES: u64 = 256 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The system's reason.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a file of benchmark results; `queens bench --save FILE` writes one")]
    Foreign,
    /// It was a results file once.
    #[error("it is damaged ({0}); measure again with `queens bench --save FILE`")]
    Damaged(String),
    /// A later release wrote it.
    #[error(
        "it is in version {0} of the format, and this queens reads up to version {VERSION}; upgrade queens"
    )]
    Newer(u64),
    /// It is past the limit on size.
    #[error("it is larger than {} MiB, the limit for benchmark results", MOST_BYTES >> 20)]
    TooLarge,
    /// Writing would destroy something else.
    #[error("it exists and is another kind of file; choose another name, or delete it first")]
    Occupied,
}

/// Reads saved results.
pub fn load(path: &Path) -> Result<Results, StoreError> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }

    let mut bytes: Vec<u8> = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(StoreError::TooLarge);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let damaged = |error: serde_json::Error| StoreError::Damaged(error.to_string());
    match serde_json::from_str::<Header>(&text) {
        Ok(header) if header.format != FORMAT => return Err(StoreError::Foreign),
        Ok(header) if header.version > VERSION => return Err(StoreError::Newer(header.version)),
        Err(_) if !text.contains(FORMAT) => return Err(StoreError::Foreign),
        header => header.map_err(damaged)?,
    };
    let results: Results = serde_json::from_str(&text).map_err(damaged)?;
    inconsistency(&results).map_or(Ok(results), |fault| Err(StoreError::Damaged(fault.to_owned())))
}

fn inconsistency(results: &Results) -> Option<&'static str> {
    let Results { cells, contenders, problems, pace, .. } = results;
    let samples = cells.iter().flat_map(|cell| &cell.samples).map(|sample| sample.seconds);
    if cells.iter().any(|cell| cell.contender >= contenders.len() || cell.problem >= problems.len()) {
        Some("a cell names a contender or a problem that is not there")
    } else if !cells.is_sorted_by(|a, b| (a.problem, a.contender) < (b.problem, b.contender)) {
        Some("its cells are repeated or out of order")
    } else if cells.iter().any(|cell| cell.samples.len() > MOST_ROUNDS) {
        Some("a cell has too many samples")
    } else if !samples.chain(pace.iter().copied()).all(|seconds| (1e-15..1e15).contains(&seconds)) {
        Some("a time is zero, negative or absurd")
    } else {
        None
    }
}

/// Writes `results`, in place of earlier results if need be.
pub fn save(results: &Results, path: &Path) -> Result<(), StoreError> {
    replace(path, FORMAT, |out| {
        serde_json::to_writer(&mut *out, results)?;
        writeln!(out)
    })
}

/// Checks, before any time is spent, that [`replace`] will be able to write `path`.
pub fn check_writable(path: &Path, signature: &str) -> Result<(), StoreError> {
    stage(path, signature).map(drop)
}

/// Writes a file so that a reader sees all of the old one or all of the new. It replaces only a file
/// that is empty or has `signature` near its start.
pub fn replace(
    path: &Path,
    signature: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), StoreError> {
    let mut out = BufWriter::new(stage(path, signature)?);
    write(&mut out)?;
    let staged = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    staged.as_file().sync_all()?;
    staged.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn stage(path: &Path, signature: &str) -> Result<tempfile::NamedTempFile, StoreError> {
    if let Ok(metadata) = fs::metadata(path) {
        let mut start: Vec<u8> = Vec::new();
        if !metadata.is_file()
            || File::open(path)?.take(256).read_to_end(&mut start)? > 0
                && !encoding_rs::UTF_8.decode(&start).0.contains(signature)
        {
            return Err(StoreError::Occupied);
        }
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let create = |path: &Path| File::create_new(path);
    Ok(tempfile::Builder::new().make_in(folder, create)?)
}
