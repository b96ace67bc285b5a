//! The scratch folder in a browser. The host keeps its files in memory, and shows them to each program.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use queens_core::Error;

use crate::host;

const ROOT: &str = "/scratch";

/// It lasts as long as its worker does.
#[derive(Default)]
pub struct Scratch(());

/// A folder, which exists once a file is written in it.
pub struct Folder(PathBuf);

#[allow(missing_docs, reason = "they do as on a disk")]
impl Scratch {
    pub fn path(&self) -> Result<&Path, Error> {
        Ok(Path::new(ROOT))
    }

    pub fn path_for_programs(&self) -> Result<&Path, Error> {
        self.path()
    }

    pub fn part(&self) -> Result<Self, Error> {
        Ok(Self(()))
    }

    pub fn folder(&self) -> Result<Folder, Error> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Ok(Folder(Path::new(ROOT).join(MADE.fetch_add(1, Relaxed).to_string())))
    }
}

#[allow(missing_docs, reason = "they do as on a disk")]
impl Folder {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn keep(self) -> PathBuf {
        self.0
    }
}

/// Writes a `file` in a scratch folder.
pub fn write(file: &Path, text: &str) -> Result<(), Error> {
    host::write(&file.to_string_lossy(), text);
    Ok(())
}
