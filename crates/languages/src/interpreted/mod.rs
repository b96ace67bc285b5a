//! The languages that run in an interpreter or a virtual machine.

mod definitions;
mod java;
mod javascript;
mod node;
mod python;
mod script;
mod typescript;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

pub(crate) use self::java::JAVA;
pub(crate) use self::javascript::JAVASCRIPT;
pub(crate) use self::python::PYTHON;
pub(crate) use self::typescript::TYPESCRIPT;
use crate::tool::Found;
use crate::{MISSING_TOOLCHAIN, Source, Workshop};

fn command(tool: &Found, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = tool.command();
    command.args(arguments);
    command
}

/// The path of the user's file, from any folder.
fn absolute(source: &Source) -> PathBuf {
    std::path::absolute(&source.path).unwrap_or_else(|_| source.path.clone())
}

/// The mebibytes for a collector's heap, which leave room for the rest of the process.
fn heap(workshop: &Workshop) -> u64 {
    (workshop.memory >> 20).clamp(16, 1 << 20) * 3 / 4
}

fn missing_module(module: &str) -> String {
    format!("it imports `{module}`, which is neither installed nor beside it")
}

/// `errors` with a last line that puts the crash down to a `module` that is missing.
fn with_missing_module(errors: &str, module: &str) -> String {
    format!("{}\n{MISSING_TOOLCHAIN}{}\n", errors.trim_end(), missing_module(module))
}
