//! Calls a solver so that neither a panic nor a hang takes the caller with it.
//!
//! A call runs on a thread of its own. A thread cannot be killed, so one that does not stop is left
//! behind, and an abort or a stack overflow on it ends the whole program. A supervisor that has a
//! [`Launcher`] sends its work to a child process instead, which it can kill and can outlive.
//!
//! WebAssembly has neither, so there the call is made directly, and has to heed its context.

mod process;

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use queens_core::internal::{Instant, alarm};
use queens_core::{Context, Error, Failure};
use queens_sys::memory::is_refused_thread;
use queens_sys::paths::without_folders;
use queens_sys::process::OwnProcess;

pub use self::process::Launcher;
pub(crate) use self::process::serve;

/// How long a solver has to return once it is told to stop.
pub const GRACE: Duration = Duration::from_secs(1);
/// How often a waiting caller looks at its context.
const TICK: Duration = Duration::from_millis(50);

/// The name and the stack of a thread. This one has the stack of a main thread.
const ORDINARY: (&str, usize) = ("queens", 8 << 20);
/// This one has room for a recursion that is one frame deep for each row of a large board.
const UNDER_TEST: (&str, usize) = ("solver under test", 64 << 20);

type Call = Box<dyn FnOnce() + Send>;

thread_local! {
    static IS_UNDER_TEST: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps one thread, or one process, for all its calls. What a solver keeps between calls thus shows.
#[derive(Default)]
pub struct Supervisor {
    thread: RefCell<Option<Sender<Call>>>,
    is_testing: bool,
    launcher: Option<Launcher>,
    process: RefCell<Option<OwnProcess>>,
}

impl Supervisor {
    /// For a solver under test. Its panics go into its errors, and are not printed.
    pub(crate) fn new(launcher: Option<&Launcher>) -> Self {
        Self { is_testing: true, launcher: launcher.cloned(), ..Self::default() }
    }

    /// Runs `call` on the supervisor's thread, and cancels `context` if `timeout` passes. Once the
    /// context stops, the call has [`GRACE`] to return.
    pub fn call<T: Send + 'static>(
        &self,
        context: &Context,
        timeout: Option<Duration>,
        call: impl FnOnce(&Context) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        if cfg!(target_family = "wasm") {
            let _alarm = timeout.and_then(|timeout| alarm(context, timeout));
            return call(context);
        }
        let own = context.clone();
        let (answer, answered) = mpsc::channel();
        let thread = self.thread.take().map_or_else(|| spawn(self.is_testing), Ok)?;
        // The caller is gone if it gave up waiting.
        let call = Box::new(move || drop(answer.send(catching(|| call(&own)))));
        thread.send(call).expect("the thread outlives its queue");

        let result = match wait(&answered, context, timeout) {
            Ok(Some(result)) => result,
            stopped => {
                let is_overdue = context.poll().is_continue();
                context.cancel();
                let reason = stopped.err().unwrap_or(Error::TimedOut);
                // Returning early drops the queue, so the next call gets a new thread.
                let Ok(late) = answered.recv_timeout(GRACE) else { return Err(reason) };
                if is_overdue { Err(reason) } else { late }
            }
        };
        self.thread.replace(Some(thread));
        result
    }

    /// After a call, whether its thread had to be left behind.
    pub(crate) fn is_stuck(&self) -> bool {
        self.thread.borrow().is_none() && !cfg!(target_family = "wasm")
    }
}

/// The next message, or `None` if there can be no more. It fails once `context` stops or `timeout` passes.
fn wait<T>(channel: &Receiver<T>, context: &Context, timeout: Option<Duration>) -> Result<Option<T>, Error> {
    let started = Instant::now();
    loop {
        let left = timeout.map_or(Some(TICK), |timeout| timeout.checked_sub(started.elapsed()));
        match channel.recv_timeout(left.ok_or(Error::TimedOut)?.min(TICK)) {
            Err(RecvTimeoutError::Timeout) => context.check()?,
            message => return Ok(message.ok()),
        }
    }
}

/// Calls a solver on this thread. A panic is its crash.
pub fn catching<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let details = LAST_PANIC.take().unwrap_or_else(|| format!("panicked: {text}"));
        Err(Error::Failed(Failure::Crash, without_folders(&details)))
    })
}

fn spawn(is_testing: bool) -> Result<Sender<Call>, Error> {
    static HOOK: Once = Once::new();
    if is_testing {
        HOOK.call_once(record_solver_panics);
    }
    let (name, stack) = if is_testing { UNDER_TEST } else { ORDINARY };
    let (calls, queue) = mpsc::channel::<Call>();
    let thread = thread::Builder::new().name(name.to_owned()).stack_size(stack);
    let serve = move || {
        IS_UNDER_TEST.set(is_testing);
        queue.into_iter().for_each(|call| call());
    };
    match thread.spawn(serve) {
        Ok(_) => Ok(calls),
        Err(error) => Err(Error::OutOfMemory(format!("cannot start a thread: {error}"))),
    }
}

/// `verify` provokes the same panic many times, so it is kept for the verdict. Panics on every other
/// thread go where they went before, as does a thread that is refused, which is not the solver's fault.
fn record_solver_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !is_refused_thread(info) && IS_UNDER_TEST.get() {
            LAST_PANIC.set(Some(info.to_string()));
        } else {
            earlier(info);
        }
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_never_returns_times_out_and_the_next_is_served() {
        let (supervisor, limit) = (Supervisor::default(), Duration::from_millis(10));
        for (context, timeout) in [(Context::new().with_timeout(limit), None), (Context::new(), Some(limit))]
        {
            let stuck = |_: &Context| -> Result<(), Error> {
                loop {
                    thread::park();
                }
            };
            assert_eq!(supervisor.call(&context, timeout, stuck), Err(Error::TimedOut));
            assert!(supervisor.is_stuck());
        }
        assert_eq!(supervisor.call(&Context::new(), None, |_| Ok(92)), Ok(92));
    }

    #[test]
    fn a_panic_is_a_crash_that_says_where() {
        let result: Result<(), Error> =
            Supervisor::new(None).call(&Context::new(), None, |_| panic!("a fault"));
        let Err(Error::Failed(Failure::Crash, text)) = result else { panic!("{result:?}") };
        assert!(text.contains("a fault") && text.contains(file!()), "{text}");
    }
}
