//! Reads and writes N-queens instances and boards, in the formats that `docs/formats.md` describes.
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod boards;
mod chess;
mod dimacs;
mod fen;
mod files;
mod instances;
pub mod limits;
mod manifest;
mod text;

pub use boards::{Board, BoardError, BoardFormat, BoardReader, BoardStyle, BoardWriter};
pub use chess::ChessSquare;
pub use dimacs::{SatAnswer, read_sat_answer};
pub use files::{check_replaceable, read_file, read_text, remove_drafts, replace_file};
pub use instances::{ExportFormat, FirstDiagonals, InstanceFormat, InstanceReader, ProblemJson};
pub use manifest::{ManifestRow, read_manifest};
pub use text::{Place, ReadError};
