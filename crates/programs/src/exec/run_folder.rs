//! The folder of one run, for a program that reads `input.txt` or writes its answer to a file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use queens_core::Error;
use queens_sys::files::unwritable;
use queens_sys::scratch::{self, Folder, Scratch};
use walkdir::WalkDir;

use crate::languages::copy_into;

/// What a run finds in its folder.
#[derive(Clone)]
pub(crate) struct RunFiles {
    /// The names of those that hold a copy of its standard input.
    pub(crate) inputs: Vec<String>,
    /// Files and folders of its own project.
    pub(crate) data: Vec<PathBuf>,
}

pub(super) struct RunFolder<'a> {
    folder: Folder,
    files: &'a RunFiles,
}

impl<'a> RunFolder<'a> {
    /// A folder in which each of the input `files` holds `text`.
    pub(super) fn new(files: &'a RunFiles, text: &str, scratch: &Scratch) -> Result<Self, Error> {
        let folder = scratch.folder()?;
        files.inputs.iter().try_for_each(|name| scratch::write(&folder.path().join(name), text))?;
        let copied = files.data.iter().try_for_each(|path| copy_into(path, folder.path()));
        copied.map(|()| Self { folder, files }).map_err(|error| unwritable(&error))
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// What the program wrote in other files, up to `limit` bytes.
    pub(super) fn written(&self, limit: u64) -> Vec<u8> {
        let mut all: Vec<u8> = Vec::new();
        for entry in WalkDir::new(self.path()).max_depth(1).sort_by_file_name().into_iter().flatten() {
            let was_given = self.files.inputs.iter().any(|name| entry.file_name() == &**name)
                || self.files.data.iter().any(|path| path.ends_with(entry.file_name()));
            if entry.file_type().is_file() && !was_given {
                // What cannot be read is missed in the answer.
                let _ = File::open(entry.path())
                    .and_then(|file| file.take(limit - all.len() as u64).read_to_end(&mut all));
            }
        }
        all
    }
}
