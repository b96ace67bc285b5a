//! The place where one file is built.

use std::path::{Path, PathBuf};
use std::process::Command;

use queens_core::{Error, Failure};
use queens_sys::scratch;
use queens_sys::text::{excerpt, printable_path};

use crate::languages::Source;

/// Runs a tool to its end. It gives what the tool printed on either stream, and whether it succeeded. A tool
/// that is not installed is the error [`Failure::MissingToolchain`].
type RunTool<'a> = dyn Fn(&Command) -> Result<(String, bool), Error> + 'a;

/// The name and the text of each of these files in one folder of `drivers/`.
macro_rules! drivers {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/", $folder, "/", $name)))),*]
    };
}
pub(crate) use drivers;

/// The folder of a site in which a project is laid out anew.
pub(crate) const TREE: &str = "project";

pub struct BuildSite<'a> {
    /// An empty folder, by its absolute path, that outlasts the runs.
    pub folder: &'a Path,
    /// Whether faults are to be caught at the cost of speed.
    pub is_checked: bool,
    /// The bytes that a run may hold. A collector that knows this works to stay below it.
    pub memory: u64,
    pub run: &'a RunTool<'a>,
}

impl BuildSite<'_> {
    /// Writes a file, and gives its path.
    pub(crate) fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<PathBuf, Error> {
        let file = self.folder.join(name);
        scratch::write(&file, text).map(|()| file)
    }

    pub(crate) fn write_all(&self, folder: &str, files: &[(&str, &str)]) -> Result<(), Error> {
        files.iter().try_for_each(|(name, text)| self.write(format!("{folder}{name}"), text).map(drop))
    }

    /// The path for a compiled program with this `name`.
    pub(crate) fn executable(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// The error for a `tool` that turns the `copy` of `source` down with these `messages`.
    pub(crate) fn rejection(&self, tool: &str, messages: &str, copy: &Path, source: &Source) -> Error {
        let messages = messages
            .replace(&*copy.to_string_lossy(), &source.path.to_string_lossy())
            .replace(
                &*self.folder.join(TREE).join("").to_string_lossy(),
                &source.project.shown.join("").to_string_lossy(),
            )
            .replace(&*self.folder.join("").to_string_lossy(), "");
        let messages = source.in_its_terms(&messages);
        Error::Failed(Failure::Compile, format!("{tool} says:\n{}", excerpt(&messages)))
    }
}

/// The error for a `source` that needs a file of its own, which its author has left out.
pub(crate) fn left_out(source: &Source, what: &str) -> Error {
    let path = printable_path(&source.path);
    Error::Failed(Failure::Compile, format!("{path} needs {what}, which is not among its files"))
}

/// The error for a `source` that needs a header, a crate or a module which is not here.
pub(crate) fn missing(source: &Source, what: &str) -> Error {
    Error::Failed(
        Failure::MissingToolchain,
        format!("{} needs {what}, which is not here", printable_path(&source.path)),
    )
}

/// The error for a `source` that compiles by itself, but gave these `messages` together with its driver.
pub(crate) fn misfit(source: &Source, messages: &str) -> Error {
    let reason = messages.lines().find_map(|line| Some(line.split_once("error")?.1.split_once(": ")?.1));
    let reason = reason.or(messages.lines().last()).unwrap_or_default();
    let details = format!(
        "{} compiles, but its functions cannot be called with n alone:",
        printable_path(&source.path)
    );
    Error::Failed(Failure::UnreadableOutput, format!("{details}\n{}", excerpt(reason)))
}
