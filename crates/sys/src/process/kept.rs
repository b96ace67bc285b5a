//! A program that runs below a keeper.

use std::fmt::Display;
use std::io::{self, PipeReader, PipeWriter};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error, Failure};

use super::keeper::Keeper;
use super::{Exit, Invocation, Pipes, pipes};
use crate::memory::not_started;

/// How often memory is measured. A program can pass its cap by what it fills in this time.
pub(super) const MEMORY_TICK: Duration = Duration::from_millis(50);

/// A program's ends of its standard input, output and error.
pub(super) type Streams = (PipeReader, PipeWriter, PipeWriter);

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    /// Its standard input and output.
    pub pipes: Pipes,
    keeper: Arc<Keeper>,
    /// Has one message, once the program has ended and its standard error is read.
    exit: Receiver<Result<Exit, Error>>,
}

impl Process {
    /// Starts a program, and kills it if it ever holds more than `memory_cap` bytes.
    /// A program that does not exist may be an error of [`wait`](Self::wait).
    pub fn spawn(invocation: &Invocation, memory_cap: u64) -> Result<Self, Error> {
        let start = || {
            let (pipes, input, output) = Pipes::open()?;
            let (stderr, errors) = io::pipe()?;
            Ok((pipes, stderr, Keeper::spawn(invocation, (input, output, errors), memory_cap)?))
        };
        let (pipes, stderr, keeper) =
            start().map_err(|error| not_started(&error, invocation.cannot_start(&error)))?;

        let error_reader = thread::spawn(move || pipes::two_ends(stderr));
        let keeper = Arc::new(keeper);
        let watched = Arc::clone(&keeper);
        let (ended, exit) = mpsc::channel();
        thread::spawn(move || {
            let exit = watch(&watched, memory_cap);
            let errors = error_reader.join().unwrap_or_default();
            let _ = ended.send(exit.map(|exit| Exit { errors, ..exit }));
        });
        Ok(Self { pipes, keeper, exit })
    }

    /// Waits for the program to end.
    pub fn wait(&self, context: &Context) -> Result<Exit, Error> {
        pipes::receive(&self.exit, context)?.ok_or_else(|| lost("it was already waited for"))?
    }

    /// Kills the program and all that it started, and gives its exit unless that was already waited for.
    pub fn end(&self) -> Option<Exit> {
        self.keeper.kill();
        // Bounded, because a process that is stuck in the kernel dies only when it comes out.
        self.exit.recv_timeout(Duration::from_secs(5)).ok()?.ok()
    }

    /// The most memory that the program has held so far.
    pub fn peak_memory(&self) -> u64 {
        self.keeper.high_water()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

pub(super) fn lost(reason: impl Display) -> Error {
    Error::Failed(Failure::Crash, format!("lost the program: {reason}"))
}

/// Measures the program's memory until it ends.
fn watch(keeper: &Keeper, memory_cap: u64) -> Result<Exit, Error> {
    let mut peak: u64 = 0;
    loop {
        if let Some(exit) = keeper.wait()? {
            let peak_memory = exit.peak_memory.max(peak);
            return Ok(Exit { peak_memory, was_over_cap: peak > memory_cap, ..exit });
        }
        peak = peak.max(keeper.resident());
        if peak > memory_cap {
            keeper.kill();
        }
    }
}
