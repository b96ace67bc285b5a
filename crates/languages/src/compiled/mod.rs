//! The languages that are compiled to machine code.

mod blocks;
mod c;
mod edits;

use crate::{Outline, Row};

pub(crate) use self::c::{C, CPP};

pub(crate) static RUST: Row = Row {
    extensions: &[],
    not_code: "//.*",
    outline: |_| Outline::default(),
    build: |_, _, _| Err(queens_core::Error::GaveUp),
    toolchain: |_| String::new(),
};
pub(crate) static GO: Row = Row {
    extensions: &[],
    not_code: "//.*",
    outline: |_| Outline::default(),
    build: |_, _, _| Err(queens_core::Error::GaveUp),
    toolchain: |_| String::new(),
};
