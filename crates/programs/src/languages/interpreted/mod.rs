//! The languages that run in an interpreter or a virtual machine.
//!
//! A file is prepared once, for its outline and all its builds. A helper in its own language reads it, and prints
//! a marked line for each fact: `function NAME`, `main`, `threads`, `judge`, `note SENTENCE`, or the runtime's `flag FLAG`.

mod java;
mod node;
mod python;

use std::path::PathBuf;

use queens_core::Error;

pub(crate) use self::java::JAVA;
pub(crate) use self::node::{JAVASCRIPT, TYPESCRIPT};
pub(crate) use self::python::PYTHON;
use crate::languages::{BuildSite, Built, EntryPoint, MARK, Outline, Source, Unbuilt};

/// Puts all that a run needs in the site's folder, and gives what the helper printed.
type Prepare = fn(&Source, &BuildSite) -> Result<String, Error>;

#[derive(Clone)]
pub(crate) struct Prepared {
    folder: PathBuf,
    facts: String,
}

impl Prepared {
    fn of(source: &Source, site: &BuildSite, prepare: Prepare) -> Result<Self, Error> {
        if let Some(prepared) = source.prepared.get().filter(|prepared| prepared.folder.exists()) {
            return Ok(prepared.clone());
        }
        let prepared = Self { folder: site.folder.to_owned(), facts: prepare(source, site)? };
        source.prepared.get_or_init(|| prepared.clone());
        Ok(prepared)
    }

    /// What follows the word `kind` on each line that starts with it.
    fn all(&self, kind: &str) -> Vec<String> {
        let lines = self.facts.lines().filter_map(|line| line.strip_prefix(MARK)?.strip_prefix(kind));
        lines.map(|rest| rest.trim().to_owned()).collect()
    }

    fn has(&self, kind: &str) -> bool {
        !self.all(kind).is_empty()
    }

    fn outline(self) -> Outline {
        Outline {
            functions: self.all("function"),
            has_main: self.has("main"),
            has_stray_status: false,
            has_threads: self.has("threads"),
            has_judge_class: self.has("judge"),
        }
    }

    /// Adds its notes to what was `built` for `entry`, if it has that entry.
    fn finish(&self, entry: EntryPoint, built: Built) -> Result<Built, Unbuilt> {
        match entry {
            EntryPoint::Main if !self.has("main") => Err(Unbuilt::NoMain),
            _ => Ok(Built { notes: self.all("note"), ..built }),
        }
    }
}

/// The mebibytes for a collector's heap, which leave room for the rest of the process.
fn heap(site: &BuildSite) -> u64 {
    (site.memory >> 20).clamp(16, 1 << 20) * 3 / 4
}

fn missing_module(module: &str) -> String {
    let lack =
        if cfg!(target_family = "wasm") { "not in a browser" } else { "neither installed nor beside it" };
    format!("it imports `{module}`, which is {lack}")
}
