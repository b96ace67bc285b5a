//! The languages that are compiled to machine code.

mod c;
mod go;
mod rust;

pub(crate) use self::c::{C, CPP};
pub(crate) use self::go::GO;
pub(crate) use self::rust::RUST;
