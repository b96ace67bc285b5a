//! The folder of one run, for a program that reads `input.txt` or writes its answer to a file.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use queens_core::Error;
use queens_sys::files::unwritable;
use queens_sys::scratch::Scratch;
use tempfile::TempDir;
use walkdir::WalkDir;

pub(super) struct RunFolder<'a> {
    folder: TempDir,
    inputs: &'a [String],
}

impl<'a> RunFolder<'a> {
    /// A folder in which each of the files `inputs` holds `text`.
    pub(super) fn new(inputs: &'a [String], text: &str, scratch: &Scratch) -> Result<Self, Error> {
        let folder = scratch.folder()?;
        let written = inputs.iter().try_for_each(|name| fs::write(folder.path().join(name), text));
        written.map(|()| Self { folder, inputs }).map_err(|error| unwritable(&error))
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// What the program wrote in other files, up to `limit` bytes.
    pub(super) fn written(&self, limit: u64) -> Vec<u8> {
        let mut all: Vec<u8> = Vec::new();
        for entry in WalkDir::new(self.path()).max_depth(1).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file() && !self.inputs.iter().any(|name| entry.file_name() == &**name) {
                // What cannot be read is missed in the answer.
                let _ = File::open(entry.path())
                    .and_then(|file| file.take(limit - all.len() as u64).read_to_end(&mut all));
            }
        }
        all
    }
}
