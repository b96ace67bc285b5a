//! The folder of `--feedback`, with a page for each student.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use queens_harness::verify::SolverReport;
use queens_report::{Document, verdicts};
use queens_sys::text::printable_path;

use super::reproduce::Invocation;
use crate::cli::commands::documents;

/// The most bytes of a name that go into that of its page. File systems allow 255.
const LONGEST_NAME: usize = 200;

/// Makes the `folder`, and checks that no page for these `names` would replace a file of someone else's.
pub(super) fn prepare<'a>(folder: &Path, mut names: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", printable_path(folder)))?;
    names.try_for_each(|name| documents::check(&path(folder, name), Document::Feedback))
}

pub(super) fn write(folder: &Path, solver: &SolverReport, run: &Invocation) -> anyhow::Result<()> {
    let page = path(folder, &solver.name);
    let (command, watch) = (run.repeating(solver), run.commands(solver).watch);
    documents::write(&page, Document::Feedback, |out| {
        verdicts::write_feedback(solver, command.as_deref(), watch.as_deref(), out)
    })
}

/// What a file's name cannot have is spelt as in an address, and a name that is cut short ends in a hash. So
/// different names stay different.
fn path(folder: &Path, name: &str) -> PathBuf {
    let mut spelt = String::new();
    for symbol in name.chars() {
        match symbol {
            _ if spelt.len() > LONGEST_NAME => {
                let mut hasher = DefaultHasher::new();
                name.hash(&mut hasher);
                spelt += &format!("-{:016x}", hasher.finish());
                break;
            }
            '\0'..' ' | '/' | '\\' | '<' | '>' | ':' | '"' | '|' | '?' | '*' | '%' => {
                spelt += &format!("%{:02X}", symbol as u8)
            }
            _ => spelt.push(symbol),
        }
    }
    folder.join(spelt + ".html")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_that_differ_only_at_their_ends_have_pages_of_their_own() {
        let [one, other] = ["a", "b"].map(|end| path(Path::new(""), &("é".repeat(125) + end)));
        assert_ne!(one, other);
        assert!(one.as_os_str().len() <= 255);
    }
}
