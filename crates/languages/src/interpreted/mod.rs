//! The languages that run in an interpreter or a virtual machine.

use crate::{Outline, Row};

pub(crate) static PYTHON: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static JAVASCRIPT: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static TYPESCRIPT: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
pub(crate) static JAVA: Row = Row { extensions: &[], not_code: "//.*", outline: |_| Outline::default(), build: |_, _, _| Err(queens_core::Error::GaveUp), toolchain: |_| String::new() };
