//! The source files in a folder of submissions.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use queens_sys::text::{printable, printable_path};

use crate::{Language, LoadError};

/// Folders that tools leave beside a submission.
const CLUTTER: [&str; 3] = ["__MACOSX", "__pycache__", "node_modules"];

/// What a folder holds, by path from the folder, in order of name.
#[derive(Debug, Default)]
pub struct Submissions {
    pub sources: Vec<PathBuf>,
    /// The files in no known language.
    pub others: Vec<PathBuf>,
}

/// The files in and below `folder`, hidden ones aside. With a `language`, every file is a source.
pub fn submissions(folder: &Path, language: Option<Language>) -> Result<Submissions, LoadError> {
    if !folder.is_dir() {
        return Err(LoadError(format!(
            "{} is not a folder; give one file with --source",
            printable_path(folder)
        )));
    }
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !CLUTTER.contains(&&*name)
    };
    let mut found = Submissions::default();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry
            .map_err(|error| LoadError(printable(&format!("cannot read {}: {error}", folder.display()))))?;
        let path = entry.path();
        let relative = path.strip_prefix(folder).unwrap_or(path).to_owned();
        if path.is_file() && language.or_else(|| Language::of(path)).is_some() {
            found.sources.push(relative);
        } else if !entry.file_type().is_dir() {
            found.others.push(relative);
        }
    }
    if found.sources.is_empty() {
        return Err(LoadError(format!(
            "{} holds no .py, .js, .ts, .c, .cpp, .java, .rs or .go file; for other extensions, give --language",
            printable_path(folder)
        )));
    }
    Ok(found)
}
