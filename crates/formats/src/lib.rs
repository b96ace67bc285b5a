//! Reads and writes N-queens instances, and writes boards, in the formats that `docs/formats.md` describes.
//! `queens-reading` reads boards, with the same scanners for a [`grid`] and a [`fen`].
//!
//! This crate is internal to `queens`: its interface may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate, where some names say all there is to say")]

mod boards;
mod chess;
mod dimacs;
pub mod fen;
mod files;
pub mod grid;
mod instances;
pub mod limits;
mod manifest;
mod squares;
pub mod suspect;
pub mod text;

pub use boards::{BoardFormat, BoardWriter};
pub use chess::ChessSquare;
pub use dimacs::{SatAnswer, read_sat_answer};
pub use files::{open_file, read_file};
pub use instances::{
    ExportFormat, FirstDiagonals, InstanceFormat, InstanceReader, Label, Parameter, Parameters, ProblemJson,
};
pub use manifest::{Manifest, ManifestRow, read_manifest};
pub use squares::TypedSquares;
pub use text::{Fault, Place, ReadError};
