//! Keeps a solver that panics, or that ignores its time limit, from taking a batch down with it.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error};

use crate::commands::solve::guard::catching;

/// How long past its time limit a solver has to return. An outside program is ended in this time.
const GRACE: Duration = Duration::from_millis(500);
/// What a main thread usually has, so that a time limit does not make a deep recursion overflow.
const STACK_BYTES: usize = 8 << 20;

/// Runs `count` in `context`, whose clock of `timeout` has just started. A thread cannot be killed,
/// so one that overruns is left behind until the process exits.
pub(super) fn supervise(
    timeout: Option<Duration>,
    context: &Context,
    count: impl FnOnce(&Context) -> Result<u128, Error> + Send + 'static,
) -> Result<u128, Error> {
    let own = context.clone();
    let guarded = move || {
        let count = catching(|| count(&own))?;
        // A number that arrives after the order to stop may be a part of the count.
        own.check().map(|()| count)
    };
    let Some(timeout) = timeout else { return guarded() };
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || sender.send(guarded()))
        .map_err(|error| Error::OutOfMemory(format!("cannot start a thread: {error}")))?;
    receiver.recv_timeout(timeout.saturating_add(GRACE)).unwrap_or(Err(Error::TimedOut))
}

#[cfg(test)]
mod tests {
    use queens_core::Failure;

    use super::*;

    const LIMIT: Duration = Duration::from_millis(10);

    #[test]
    fn a_solver_that_never_returns_times_out() {
        let stuck = |_: &Context| loop {
            thread::park();
        };
        assert_eq!(supervise(Some(LIMIT), &Context::new().with_timeout(LIMIT), stuck), Err(Error::TimedOut));
    }

    #[test]
    fn what_a_solver_had_counted_when_it_was_stopped_is_no_answer() {
        let partial = |context: &Context| {
            context.cancel();
            Ok(17)
        };
        assert_eq!(supervise(None, &Context::new(), partial), Err(Error::Cancelled));
    }

    #[test]
    fn a_panic_is_a_crash() {
        let result = supervise(None, &Context::new(), |_| panic!("a fault"));
        assert!(matches!(result, Err(Error::Failed(Failure::Crash, _))));
    }
}
