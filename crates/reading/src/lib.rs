//! Finds boards and counts in text, in the forms that `docs/formats.md` describes.
//!
//! `text` makes the text plain, and `forms` has one scanner for each form. Three readers share them, and differ
//! only in how they choose a form: a `file` shows it where its boards start, a `program` in its answers for
//! n = 4, 5 and 6, and what a function has [`returned`] by its type.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod file;
mod forms;
mod program;
pub mod returned;
mod text;

pub use file::{Board, BoardError, BoardReader, PassedOver};
pub use forms::Family;
pub use program::{
    CountPattern, Given, KNOWN_SIZES, Reading, Sample, denies_solutions, raised_bound, raises_failure,
    raises_no_solution,
};
pub use text::clean;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}
