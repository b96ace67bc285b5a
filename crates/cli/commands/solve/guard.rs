//! What keeps a faulty solver from crashing or hanging the command.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{process, thread};

use queens_core::{Error, Failure};

use crate::status::complain;

/// How long past its time limit a solver has to return.
const GRACE: Duration = Duration::from_secs(2);

/// Calls a solver. A panic is its crash.
pub(super) fn catching<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(Error::Failed(Failure::Crash, "the strategy panicked".to_owned())))
}

/// Ends the process soon after `timeout`, unless the result is dropped first. Nothing else stops a
/// solver that never looks at its context.
pub(super) fn watchdog(timeout: Duration) -> Sender<()> {
    let (alive, dropped) = mpsc::channel();
    thread::spawn(move || {
        if dropped.recv_timeout(timeout.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout) {
            process::exit(complain(&Error::TimedOut.into()).code().into());
        }
    });
    alive
}
