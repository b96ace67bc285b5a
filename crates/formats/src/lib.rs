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
mod grid;
mod instances;
pub mod limits;
mod manifest;
mod text;

pub use boards::{Board, BoardError, BoardFormat, BoardReader, BoardWriter, Family, PassedOver};
pub use chess::ChessSquare;
pub use dimacs::{SatAnswer, read_sat_answer};
pub use files::{open_file, read_file, read_text};
pub use instances::{
    ExportFormat, FirstDiagonals, InstanceFormat, InstanceReader, Label, Parameter, Parameters, ProblemJson,
};
pub use manifest::{Manifest, ManifestRow, read_manifest};
pub use text::{Fault, Place, ReadError};
