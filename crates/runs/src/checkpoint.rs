//! A [`Record`] in a file that survives a crash at any moment.
//!
//! A save writes a draft beside the file, flushes it to the disk and renames it into place, so the
//! file is always one whole record. The rename would leave a lock on the file itself behind, so the
//! lock is on a third file. The system drops it when the process ends, however it ends.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use queens_core::{Error, Problem};
use queens_sys::decode::read_text;
use queens_sys::files::{check_json_name, destination, remove_drafts, replace_file};
use queens_sys::text::{clip, printable_path};

use crate::stored::Flaw;
use crate::{Record, Shard};

const MAX_BYTES: u64 = 16 << 20;

/// The count that a checkpoint must be of.
#[derive(Clone, Copy, Debug)]
pub struct WantedShard<'a> {
    pub problem: &'a Problem,
    pub shard: Shard,
    /// The strategy, if it matters.
    pub strategy: Option<&'a str>,
    /// The scheme, if it matters.
    pub scheme: Option<&'a str>,
}

/// A checkpoint file that no other process writes while this value lives.
#[derive(Debug)]
pub struct Checkpoint {
    /// The path as the user gave it.
    name: String,
    /// The path behind any link, so that all names of a file share a lock.
    path: PathBuf,
    saved: Option<Record>,
    /// Not taken for a finished checkpoint, which nobody writes again.
    lock: Option<File>,
    warning: Option<String>,
}

impl Checkpoint {
    /// Opens the checkpoint at `path`, or reserves the path for a new one. The file is not changed.
    pub fn open(path: &Path, wanted: WantedShard) -> Result<Self, Error> {
        let name = printable_path(path);
        let unusable = |error: io::Error| Error::BadInput(format!("cannot use {name}: {error}"));
        let resolved = destination(path).map_err(unusable)?;
        // Earlier releases took any name.
        if !resolved.exists() {
            check_json_name(path).map_err(unusable)?;
        }
        let mut checkpoint = Self { name, path: resolved, saved: None, lock: None, warning: None };
        checkpoint.saved = checkpoint.read(wanted)?;
        if checkpoint.saved().and_then(Record::result).is_none() {
            checkpoint.take_lock()?;
            remove_drafts(&checkpoint.path);
            // The last holder of the lock may have saved since the first reading.
            checkpoint.saved = checkpoint.read(wanted)?;
        }
        Ok(checkpoint)
    }

    /// What the file held when it was opened.
    pub fn saved(&self) -> Option<&Record> {
        self.saved.as_ref()
    }

    /// Says so if the file system has no locks, so that another process is not kept out after all.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn read(&self, wanted: WantedShard) -> Result<Option<Record>, Error> {
        let text = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file.and_then(|file| read_text(file, MAX_BYTES)),
        };
        let text = text.map_err(|error| self.refuse(&format!("cannot be read: {error}")))?;
        let record = text.parse::<Record>().map_err(|flaw| match flaw {
            Flaw::Newer(_) => Error::BadInput(format!("{} {flaw}; resume it with a newer queens", self.name)),
            _ => self.refuse(&flaw.to_string()),
        })?;
        let mismatch = if record.division.problem != *wanted.problem {
            format!("another problem, {}", record.division.problem)
        } else if record.shard != wanted.shard {
            format!("shard {}, not {}", record.shard, wanted.shard)
        } else if wanted.strategy.is_some_and(|strategy| strategy != record.strategy()) {
            format!("the strategy {}", clip(record.strategy()))
        } else if wanted.scheme.is_some_and(|scheme| scheme != record.scheme()) {
            format!("the scheme {}", clip(record.scheme()))
        } else {
            return Ok(Some(record));
        };
        Err(self.refuse(&format!("is a checkpoint of {mismatch}")))
    }

    pub(crate) fn refuse(&self, reason: &str) -> Error {
        Error::BadInput(format!(
            "{} {reason}; it was left as it is, so name another file to start afresh",
            self.name
        ))
    }

    fn take_lock(&mut self) -> Result<(), Error> {
        let name = &self.name;
        let file = File::options().create(true).append(true).open(self.lock_path());
        let file =
            file.map_err(|error| Error::BadInput(format!("cannot write in the folder of {name}: {error}")))?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::BadInput(format!(
                    "{name} is in use by another process; wait for it, or end it first"
                )));
            }
            // Two writers would only repeat each other's work, since each save is a whole record.
            Err(TryLockError::Error(error)) => {
                self.warning = Some(format!("cannot lock {name}: {error}; see that no other count uses it"));
            }
        }
        Ok(())
    }

    /// Replaces the file with `record`. After a failure it still holds a whole record.
    pub(crate) fn save(&self, record: &Record) -> Result<(), Error> {
        replace_file(&self.path, |out| writeln!(out, "{}", record.to_json()))
            .map_err(|error| Error::BadInput(format!("cannot save {}: {error}", self.name)))?;
        if record.result().is_some() {
            // Removing a lock lets two processes take it, which is harmless only now that neither will write.
            let _ = fs::remove_file(self.lock_path());
        }
        Ok(())
    }

    /// A hidden name, so that `merge *` passes over it and it is nobody else's file.
    fn lock_path(&self) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(".queens-lock");
        self.path.with_file_name(name)
    }
}
