//! Ctrl-C and termination signals.

use std::time::Duration;
use std::{process, thread};

use queens_core::Context;

use crate::status::Status;

/// How long a command has to save its work and stop its children after a signal.
const GRACE: Duration = Duration::from_secs(2);

/// A context that a signal cancels. If the command is still running after [`GRACE`], because a
/// solver ignores cancellation or a pipe is blocked, the process exits by itself.
pub(crate) fn interruptible_context() -> Context {
    let context = Context::new();
    let handle = context.clone();
    #[cfg(unix)]
    let under_nohup = ignore_hangups();
    // This fails if a program that embeds the command line has its own handler, which then stays.
    let _ = ctrlc::set_handler(move || {
        handle.cancel();
        thread::sleep(GRACE);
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
