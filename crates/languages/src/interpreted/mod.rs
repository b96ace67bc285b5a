//! The languages that run in an interpreter or a virtual machine.

mod definitions;
mod python;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

pub(crate) use self::python::PYTHON;
use crate::{MISSING_TOOLCHAIN, Outline, Row, Source};

pub(crate) static JAVASCRIPT: Row = Row {
    extensions: &[],
    not_code: "//.*",
    outline: |_| Outline::default(),
    build: |_, _, _| Err(queens_core::Error::GaveUp),
    toolchain: |_| String::new(),
};
pub(crate) static TYPESCRIPT: Row = Row {
    extensions: &[],
    not_code: "//.*",
    outline: |_| Outline::default(),
    build: |_, _, _| Err(queens_core::Error::GaveUp),
    toolchain: |_| String::new(),
};
pub(crate) static JAVA: Row = Row {
    extensions: &[],
    not_code: "//.*",
    outline: |_| Outline::default(),
    build: |_, _, _| Err(queens_core::Error::GaveUp),
    toolchain: |_| String::new(),
};

fn command(program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

/// The path of the user's file, from any folder.
fn absolute(source: &Source) -> PathBuf {
    std::path::absolute(&source.path).unwrap_or_else(|_| source.path.clone())
}

/// `errors` with a last line that puts the crash down to a `module` that is missing.
fn with_missing_module(errors: &str, module: &str) -> String {
    format!(
        "{}\n{MISSING_TOOLCHAIN}it imports `{module}`, which is neither installed nor beside it\n",
        errors.trim_end()
    )
}
