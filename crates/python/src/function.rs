//! A Python function, as the library calls it. `_calls.py` is the other half.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use pyo3::intern;
use pyo3::prelude::*;
use queens::{Context, Flow};
use queens_oracle::Fault;
use queens_programs::function::{Function, Handed};

use crate::job::{Caller, TICK};

/// How long a function that has been told to stop may clean up, before it is told again.
const PATIENCE: Duration = Duration::from_millis(500);

/// The `Function` of `_calls.py`.
#[derive(FromPyObject)]
pub(crate) struct Given {
    name: String,
    is_in_judge_class: bool,
    incomplete: bool,
    /// Its method that begins a call.
    call: Py<PyAny>,
}

impl Given {
    pub(crate) fn called_by(self, caller: &Caller) -> Handed {
        let Self { name, is_in_judge_class, incomplete, call } = self;
        let function = Box::new(PythonFunction { begin: Arc::new(call), caller: caller.clone() });
        Handed { function, own_name: name, is_in_judge_class, incomplete }
    }
}

struct PythonFunction {
    begin: Arc<Py<PyAny>>,
    caller: Caller,
}

/// The `Batch` of `_calls.py`.
#[derive(FromPyObject)]
struct Batch {
    nanoseconds: u64,
    elements: Vec<String>,
    has_more: bool,
    value: Option<String>,
    trace: Option<String>,
    is_out_of_memory: bool,
}

/// The `Call` of `_calls.py`, once it has begun.
type Call = Arc<OnceLock<Py<PyAny>>>;

impl Function for PythonFunction {
    fn call(
        &self,
        size: u32,
        context: &Context,
        visit: &mut dyn FnMut(String) -> Flow,
    ) -> Result<Option<String>, Fault> {
        let call = Call::default();
        loop {
            let batch = self.next_batch(&call, size, context)?;
            context.report_time(Duration::from_nanos(batch.nanoseconds));
            if batch.is_out_of_memory {
                return Err(Fault::OutOfMemory("it raised a MemoryError".to_owned()));
            } else if let Some(trace) = batch.trace {
                return Err(Fault::Crash(trace));
            } else if batch.elements.into_iter().try_for_each(&mut *visit).is_break() || !batch.has_more {
                return Ok(batch.value);
            }
        }
    }
}

impl PythonFunction {
    /// Once `context` stops, this tells the function to stop until it has.
    fn next_batch(&self, call: &Call, size: u32, context: &Context) -> Result<Batch, Fault> {
        context.check()?;
        let (reply, replied) = mpsc::channel::<Option<Batch>>();
        let (begin, shared) = (Arc::clone(&self.begin), Arc::clone(call));
        self.caller.send(move |py| {
            let call = match shared.get() {
                Some(call) => call,
                None => {
                    let new = begin.call1(py, (size,))?;
                    shared.get_or_init(|| new)
                }
            };
            let _ = reply.send(advance(call.bind(py))?);
            Ok(())
        });
        let mut told: Option<Instant> = None;
        loop {
            match replied.recv_timeout(TICK) {
                Ok(batch) => {
                    context.check()?;
                    return batch.ok_or(Fault::Cancelled);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Cancelled),
                Err(RecvTimeoutError::Timeout) => {
                    let is_due =
                        context.poll().is_break() && told.is_none_or(|then| then.elapsed() > PATIENCE);
                    if let Some(call) = call.get().filter(|_| is_due) {
                        told = Some(Instant::now());
                        Python::try_attach(|py| drop(call.call_method0(py, intern!(py, "stop"))));
                    }
                }
            }
        }
    }
}

/// The next batch of `call`, or `None` if it was stopped.
///
/// The exception that stops it may arrive between any two steps of Python code. So it is switched off from here,
/// where no such step runs, and one that is already on its way is then let in where it can do no harm.
fn advance(call: &Bound<PyAny>) -> PyResult<Option<Batch>> {
    let py = call.py();
    let batch = call.call_method0(intern!(py, "advance"));
    call.getattr(intern!(py, "thread"))?.setattr(intern!(py, "value"), 0)?;
    let settled = call.call_method0(intern!(py, "settle"));
    let stopped = call.getattr(intern!(py, "Stopped"))?;
    let unless_stopped = |result: PyResult<_>| match result {
        Err(error) if error.is_instance(py, &stopped) => Ok(None),
        result => result.map(Some),
    };
    unless_stopped(settled)?;
    unless_stopped(batch)?.map(|batch: Bound<PyAny>| batch.extract()).transpose()
}
