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
    // This fails if a program that embeds the command line has its own handler, which then stays.
    let _ = ctrlc::set_handler(move || {
        handle.cancel();
        thread::sleep(GRACE);
        process::exit(Status::Interrupted.code().into());
    });
    context
}
