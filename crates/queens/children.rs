//! The child processes that are this same executable.

use std::ffi::OsString;
use std::{env, io};

use queens_core::Registry;
use queens_harness::supervisor::Launcher;
use queens_harness::{bench, verify};

/// A child gets its parent's arguments, so that a user's `main` builds the same registry, and then one
/// of these.
pub(crate) const SERVE_CHECKS: &str = "--queens-serve-checks";
pub(crate) const SERVE_TIMINGS: &str = "--queens-serve-timings";

pub(crate) fn launcher(role: &str) -> io::Result<Launcher> {
    let arguments: Vec<OsString> = env::args_os().skip(1).chain([role.into()]).collect();
    Ok(Launcher { program: env::current_exe()?, arguments })
}

/// Does a child's work, or returns `None` if this process is not a child. An executable that asks a job
/// for child processes must call this first.
pub fn serve_parent(registry: &Registry) -> Option<io::Result<()>> {
    match env::args_os().next_back()?.to_str()? {
        SERVE_CHECKS => Some(verify::serve(registry)),
        SERVE_TIMINGS => Some(bench::serve(registry)),
        _ => None,
    }
}
