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
pub(crate) fn catching<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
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

#[cfg(test)]
mod tests {
    use std::env;

    use super::*;

    /// The watchdog ends its process, so the test runs itself as a child, where this is set.
    const IN_CHILD: &str = "QUEENS_TEST_WATCHDOG";

    #[test]
    fn the_watchdog_ends_a_process_that_overruns() {
        if env::var_os(IN_CHILD).is_some() {
            let _watchdog = watchdog(Duration::ZERO);
            return thread::sleep(30 * GRACE);
        }
        // If a dropped one still fired, it would end this process while it waits for the child.
        drop(watchdog(Duration::ZERO));
        let child = process::Command::new(env::current_exe().unwrap())
            .arg("the_watchdog_ends_a_process_that_overruns")
            .env(IN_CHILD, "1")
            .output()
            .unwrap();
        assert_eq!((child.status.code(), &child.stderr[..]), (Some(3), &b"error: timed out\n"[..]));
    }
}
