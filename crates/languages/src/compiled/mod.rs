//! The languages that are compiled to machine code.

use crate::{Outline, Row};

pub(crate) static C: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static CPP: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static RUST: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static GO: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
