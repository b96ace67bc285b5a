//! Records a search step by step, as text or as a page. Internal to `queens`: it may change in any release.
//!
//! The steps come from the strategy itself, through [`Solver::observe`](queens_core::Solver::observe).
//! Nothing here searches.

#![forbid(unsafe_code)]

mod page;
pub mod picture;
mod record;
mod step;
mod text;

pub use page::{SIGNATURE, write_page};
pub use record::{Limits, Trace};
pub use text::write_text;
