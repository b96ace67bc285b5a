//! Tables, charts and pages, made from benchmark results and recorded traces. Nothing here runs a solver.
//! Internal to `queens`: it may change in any release.

#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "pages"), allow(dead_code, reason = "some helpers serve only the pages"))]

#[cfg(feature = "pages")]
mod board;
#[cfg(feature = "pages")]
mod chart;
#[cfg(feature = "pages")]
mod document;
mod exclusions;
#[cfg(feature = "pages")]
mod figures;
mod finding;
mod leaderboard;
#[cfg(feature = "pages")]
mod markup;
#[cfg(feature = "pages")]
mod notebook;
mod notes;
mod overview;
#[cfg(feature = "pages")]
mod page;
pub mod picture;
mod records;
mod sheet;
mod style;
mod table;
mod tables;
#[cfg(feature = "pages")]
mod trace_page;
mod trace_text;
mod units;
pub mod verdicts;

use queens_sys::text::printable;
pub use sheet::Sheet;
pub use table::Table;
pub use trace_text::{write_calls, write_trace};
pub use units::{listed, wrapped};
pub use verdicts::error_of;
#[cfg(feature = "pages")]
pub use {
    board::board_svg,
    document::{Document, is_chart_name},
    figures::Figure,
    notebook::{ResultsOutput, VerdictOutput},
    page::ReportPage,
    trace_page::write_trace_page,
};
