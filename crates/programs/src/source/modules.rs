//! The functions in the other files of a submission. They answer for it if its main file shows little: if that
//! opens a window, say, or has n fixed in its code. They never stand in for a main file that answers.

use queens_oracle::{Fault, Verdict};

use super::builder::{Builder, SourceFile};
use crate::languages::Source;
use crate::pattern;

/// The most files that are looked into.
const MOST_MODULES: usize = 3;

/// Whether the main file leaves room for them. It is `source`, and `main` is the size that is fixed in it, if that is
/// all it answers for, or else why it gives no answer.
pub(super) fn are_wanted(source: &Source, main: Result<Option<u32>, &Fault>) -> bool {
    // Any other module that is missing may be its own, and left out.
    let libraries = pattern!(
        r"(?i)\b(pygame|tkinter|turtle|pyqt\d|pyside\d|matplotlib|numpy|pandas|flask|streamlit|sqlalchemy|tqdm|colorama|rich|swing|awt|javafx|react)\b"
    );
    match main.map_err(Fault::verdict) {
        Ok(fixed_size) => fixed_size.is_some(),
        Err(Verdict::MissingToolchain) => source.files().any(|file| libraries.is_match(&file.text)),
        Err(verdict) => verdict == Verdict::UnreadableOutput,
    }
}

/// A builder for each of the likeliest `modules` that has functions which take n.
pub(super) fn builders(file: &SourceFile, mut modules: Vec<Source>) -> Vec<Builder<'_>> {
    let mentions = |module: &Source| {
        pattern!(r"(?i)queen|reina|rainha|reine|damen|sol[uv]|count|total").find_iter(&module.code).count()
    };
    modules.retain(|module| mentions(module) > 0);
    modules.sort_by_cached_key(|module| std::cmp::Reverse(mentions(module)));
    let builder = |module: Source| {
        // Preparing a file may rewrite those that it needs.
        let module = module.copied_to(&file.host.scratch.folder().ok()?.keep()).ok()?;
        let mut builder = Builder::of(file, module).ok()?;
        builder.is_a_module = true;
        (!builder.outline.functions.is_empty()).then_some(builder)
    };
    modules.into_iter().take(2 * MOST_MODULES).filter_map(builder).take(MOST_MODULES).collect()
}
