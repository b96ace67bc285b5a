//! Tables, charts and pages. Internal to `queens`: it may change in any release.

#![forbid(unsafe_code)]

mod chart;
mod figures;
mod finding;
mod page;
mod records;
mod sheet;
mod table;
mod tables;
mod units;

pub use figures::Figure;
pub use page::{GENERATOR, Page};
pub use sheet::Sheet;
pub use table::Table;
pub use queens_core::internal::printable;
