//! Tables, charts and pages. Internal to `queens`: it may change in any release.

#![forbid(unsafe_code)]

mod table;
mod text;

pub use table::Table;
pub use text::printable;
