//! The functions in the other files of a submission. They answer for it if its main file shows little: if that
//! opens a window, say, or has n fixed in its code. They never stand in for a main file that answers.

use queens_oracle::{Fault, Verdict};

use super::builder::{Builder, SourceFile};
use super::choice::Choice;
use crate::languages::Source;
use crate::pattern;

/// The most files that are looked into.
const MOST_MODULES: usize = 3;

/// Whether the main file, with this `choice`, leaves room for them.
pub(super) fn are_wanted(choice: Result<&Choice, &Fault>) -> bool {
    match choice {
        Ok(choice) => choice.fixed_size.is_some() && choice.parts.len() == 1,
        Err(fault) => matches!(fault.verdict(), Verdict::UnreadableOutput | Verdict::MissingToolchain),
    }
}

/// A builder for each of the likeliest `modules` that has functions which take n.
pub(super) fn builders(file: &SourceFile, mut modules: Vec<Source>) -> Vec<Builder<'_>> {
    let mentions =
        |module: &Source| pattern!(r"(?i)queen|solv|solution|count|total").find_iter(&module.code).count();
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
