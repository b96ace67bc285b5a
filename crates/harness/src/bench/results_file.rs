//! Saves a run without losing an earlier one.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use queens_sys::files::{check_json_name, check_replaceable, create_partial, replace_file};

use crate::bench::{Results, Status, store};

/// The file in which one run is saved, as often as it likes.
#[derive(Debug)]
pub struct ResultsFile {
    path: PathBuf,
    /// Whether the run leaves out something that was asked for, however it ends.
    is_short: bool,
    /// Where this run's parts go, since `path` holds a whole run.
    aside: OnceLock<PathBuf>,
}

impl ResultsFile {
    /// Checks that results can be saved at `path`. If the run `is_short` of a problem, it is never whole.
    pub fn new(path: &Path, is_short: bool) -> io::Result<Self> {
        check_json_name(path)?;
        let file = Self { path: path.to_owned(), is_short, aside: OnceLock::new() };
        file.holds_a_whole_run().map(|_| file)
    }

    /// The path that was asked for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `results` in place of earlier ones. A part of a run goes beside a whole one, and this says where.
    pub fn save(&self, results: &Results) -> io::Result<Option<&Path>> {
        let write = |path: &Path| {
            replace_file(path, |out| {
                serde_json::to_writer(&mut *out, results)?;
                writeln!(out)
            })
        };
        if self.holds_a_whole_run()? && (self.is_short || !is_whole(results)) {
            let aside = self.aside()?;
            return write(aside).map(|()| Some(aside));
        }
        write(&self.path)?;
        if let Some(aside) = self.aside.get() {
            // One that stays is in nobody's way.
            let _ = fs::remove_file(aside);
        }
        Ok(None)
    }

    /// It is an error if the file may not be replaced.
    fn holds_a_whole_run(&self) -> io::Result<bool> {
        let mut held: Option<Results> = None;
        check_replaceable(&self.path, |file| {
            held = store::read(file).ok();
            held.is_some()
        })?;
        Ok(held.as_ref().is_some_and(is_whole))
    }

    fn aside(&self) -> io::Result<&Path> {
        match self.aside.get() {
            Some(aside) => Ok(aside),
            None => create_partial(&self.path, "json").map(|new| &**self.aside.get_or_init(|| new)),
        }
    }
}

/// Whether the run came to its end, and could start every program.
fn is_whole(results: &Results) -> bool {
    results.complete && results.cells.iter().all(|cell| cell.status != Status::Unavailable)
}
