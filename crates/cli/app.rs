//! What every command is given, and the child processes that are this same executable.

use std::ffi::OsString;
use std::{env, io};

use queens_core::{Context, Registry};
use queens_harness::supervisor::Launcher;
use queens_harness::{bench, verify};

/// A child gets its parent's arguments, so that a user's `main` builds the same registry, and then one
/// of these.
pub(crate) const SERVE_CHECKS: &str = "--queens-serve-checks";
pub(crate) const SERVE_TIMINGS: &str = "--queens-serve-timings";

pub(crate) struct App {
    /// The strategies compiled into this executable.
    pub(crate) registry: Registry,
    /// The root of every context. A signal cancels it.
    pub(crate) context: Context,
}

pub(crate) fn launcher(role: &str) -> io::Result<Launcher> {
    let arguments: Vec<OsString> = env::args_os().skip(1).chain([role.into()]).collect();
    Ok(Launcher { program: env::current_exe()?, arguments })
}

/// Does a child's work, or returns `None` if this process is not a child.
pub(crate) fn serve_parent(registry: &Registry) -> Option<io::Result<()>> {
    queens_programs::serve_as_keeper();
    match env::args_os().next_back()?.to_str()? {
        SERVE_CHECKS => Some(verify::serve(registry)),
        SERVE_TIMINGS => Some(bench::serve(registry)),
        _ => None,
    }
}
