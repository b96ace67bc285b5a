//! Ctrl-C and termination signals.

use std::{process, thread};

use queens_core::Context;
use queens_harness::supervisor::GRACE;
use queens_sys::files::abandon_drafts;

use crate::cli::status::Status;

/// A context that a signal cancels. The solver then has [`GRACE`] to stop, and the command as long again
/// to save its work. If it is still running, perhaps because a pipe is blocked, the process exits.
pub(crate) fn interruptible_context() -> Context {
    let context = Context::new();
    let handle = context.clone();
    #[cfg(unix)]
    let under_nohup = ignore_hangups();
    // This fails if a program that embeds the command line has its own handler, which then stays.
    let _ = ctrlc::set_handler(move || {
        handle.cancel();
        thread::sleep(2 * GRACE);
        abandon_drafts();
        process::exit(Status::Interrupted.code().into());
    });
    // The handler takes over hang-ups too, which would end a long count when its user logs out.
    #[cfg(unix)]
    if under_nohup {
        ignore_hangups();
    }
    context
}

/// Ignores `SIGHUP`, and returns whether it was ignored before.
#[cfg(unix)]
#[allow(unsafe_code, reason = "an OS call")]
fn ignore_hangups() -> bool {
    // SAFETY: `SIG_IGN` runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
