//! Runs a solver's calls on a thread of its own, so that neither a panic nor a hang takes the
//! harness with it. One thread serves every call, or state kept per thread would go unnoticed.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use queens_core::{Context, Solver};

use crate::{Fault, Verdict};

const THREAD_NAME: &str = "solver under test";
/// Room for a recursion that is one frame deep for each row of a large board.
const STACK_BYTES: usize = 64 << 20;
/// How long a cancelled call has to return before its thread is left behind.
const GRACE: Duration = Duration::from_secs(1);
/// How often a waiting caller looks for an interrupt.
const TICK: Duration = Duration::from_millis(50);

type Job = Box<dyn FnOnce() + Send>;

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(crate) struct Worker {
    pub(crate) solver: Arc<dyn Solver>,
    jobs: RefCell<Option<Sender<Job>>>,
}

impl Worker {
    pub(crate) fn new(solver: &Arc<dyn Solver>) -> Self {
        Self { solver: Arc::clone(solver), jobs: RefCell::new(None) }
    }

    /// The result of `call` in a child of `context`, unless it panics or outlasts `timeout`.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        context: &Context,
        timeout: Duration,
        call: impl FnOnce(&dyn Solver, &Context) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let (solver, own) = (Arc::clone(&self.solver), context.child());
        let handle = own.clone();
        let (answer, answered) = mpsc::channel();
        let job = Box::new(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| call(&*solver, &own)));
            drop(solver);
            // The caller is gone if it gave up waiting.
            let _ = answer.send(result.map_err(|payload| {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
                Fault::new(Verdict::Crash, LAST_PANIC.take().unwrap_or_else(|| format!("panicked: {text}")))
            }));
        });
        let started = Instant::now();
        self.jobs.borrow_mut().get_or_insert_with(spawn).send(job).expect("the thread outlives its queue");

        while let Some(left) = timeout.checked_sub(started.elapsed())
            && context.poll().is_continue()
        {
            if let Ok(result) = answered.recv_timeout(left.min(TICK)) {
                return result;
            }
        }
        handle.cancel();
        let mut message = format!("no answer within {timeout:?}");
        if answered.recv_timeout(GRACE).is_err() {
            self.jobs.take();
            message += ", and it did not stop when cancelled";
        }
        Err(Fault::new(Verdict::Timeout, message))
    }
}

fn spawn() -> Sender<Job> {
    static HOOK: Once = Once::new();
    HOOK.call_once(record_solver_panics);
    let (jobs, queue) = mpsc::channel::<Job>();
    let thread = thread::Builder::new().name(THREAD_NAME.to_owned()).stack_size(STACK_BYTES);
    thread.spawn(move || queue.into_iter().for_each(|job| job())).expect("the system grants one thread");
    jobs
}

/// Shrinking provokes the same panic many times, so it is kept for the verdict and not printed.
/// Panics on every other thread go where they went before.
fn record_solver_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if thread::current().name() == Some(THREAD_NAME) {
            LAST_PANIC.set(Some(info.to_string()));
        } else {
            earlier(info);
        }
    }));
}
