//! The languages that are compiled to machine code.

mod c;
mod cargo;
mod go;
mod rust;

pub(crate) use self::c::{C, CPP, links as c_links};
pub(crate) use self::cargo::cargo_package;
pub(crate) use self::go::{GO, imports as go_imports};
pub(crate) use self::rust::RUST;
