//! Runs a job of the library without the interpreter's lock.
//!
//! The job has a thread of its own. The thread that called from Python waits for it, looks for Ctrl-C, and runs
//! its errands. So the user's functions are called on the user's thread, as if by the user.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use queens::jobs::Refusal;
use queens::{Context, Error};
use queens_harness::supervisor::catching;

use crate::errors::exception;

/// How often a waiting thread looks for a reason to stop.
pub(crate) const TICK: Duration = Duration::from_millis(20);

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The thread that called from Python.
#[derive(Clone)]
pub(crate) struct Caller(Sender<Errand>);

impl Caller {
    /// Has it run `errand`, whose error ends the job. If it no longer waits, the errand is dropped.
    pub(crate) fn send(&self, errand: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        let _ = self.0.send(Box::new(errand));
    }
}

/// The result of `job`. An exception, such as that of Ctrl-C, cancels its context and does not wait for it.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Context, &Caller) -> Result<T, Refusal> + Send + 'static,
) -> PyResult<T> {
    let context = Context::new();
    let (sender, errands) = mpsc::channel::<Errand>();
    let (done, result) = mpsc::channel::<Result<T, Error>>();
    let (own, caller) = (context.clone(), Caller(sender));
    let work = move || {
        let _ = done.send(catching(|| Ok(job(&own, &caller)?)));
        // This wakes the caller.
        caller.send(|_| Ok(()));
    };
    thread::Builder::new().name("queens".to_owned()).spawn(work)?;

    let ended = py.detach(move || -> PyResult<Result<T, Error>> {
        loop {
            match errands.recv_timeout(TICK) {
                Ok(errand) => Python::attach(|py| py.check_signals().and_then(|()| errand(py)))?,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => return Ok(Err(Error::Cancelled)),
            }
            if let Ok(result) = result.try_recv() {
                return Ok(result);
            }
        }
    });
    context.cancel();
    ended?.map_err(exception)
}
