//! Reads and writes N-queens instances and boards, in the formats that `docs/formats.md` describes.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![forbid(unsafe_code)]

mod boards;
mod chess;
mod instances;
pub mod limits;
mod manifest;
mod text;

pub use boards::{BoardFormat, BoardWriter};
pub use chess::ChessSquare;
pub use instances::{FirstDiagonals, InstanceFormat, InstanceReader};
pub use manifest::{ManifestRow, read_manifest};
pub use text::{Place, ReadError, read_text};
