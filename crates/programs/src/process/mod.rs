//! Runs a program that may do anything, without ever blocking on it or buffering without bound.

#[cfg_attr(windows, path = "job.rs")]
mod keeper;
#[cfg(unix)]
mod memory;
pub(crate) mod starved;

use std::fmt::Display;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::languages::Explained;
use bytesize::ByteSize;
use queens_core::{Context, Error, Failure};
use queens_sys::memory::not_started;

use self::keeper::Keeper;
pub use self::keeper::serve_as_keeper;
use crate::command::CommandLine;
use crate::text;

/// How often a wait looks at its context.
const TICK: Duration = Duration::from_millis(10);
/// How often memory is measured. A program can pass its cap by what it fills in this time.
const MEMORY_TICK: Duration = Duration::from_millis(50);
/// How much is kept of each end of standard error, however much lies between them.
const ERRORS_KEPT: usize = 16 << 10;

/// A program's ends of its standard input, output and error.
type Streams = (PipeReader, PipeWriter, PipeWriter);

/// How a program ended.
#[derive(Clone, Default)]
pub(crate) struct Exit {
    pub(crate) status: ExitStatus,
    pub(crate) time: Duration,
    pub(crate) peak_memory: u64,
    /// Standard error, or its two ends if it is long.
    pub(crate) errors: String,
    /// A sentence, if its errors show that it wanted something which is not installed.
    pub(crate) missing: Option<String>,
}

impl Exit {
    /// The error for an end that was not expected: how it came, and the end of standard error.
    pub(crate) fn failure(&self) -> Error {
        let errors = &self.errors;
        if let Some(what) = &self.missing {
            return Error::Failed(Failure::MissingToolchain, text::clip(what));
        }
        // What Windows exits with for a command that is not there, and so does the Store's stand-in for Python.
        if self.status.code() == Some(9009) {
            let details = format!("the command is not installed: {}", text::clip(errors.trim()));
            return Error::Failed(Failure::MissingToolchain, details);
        }
        if let Some(error) = starved::program(errors).filter(|_| !self.status.success()) {
            return error;
        }
        let how = keeper::describe_signal(self.status)
            .unwrap_or_else(|| format!("exited with status {}", self.status.code().unwrap_or(-1)));
        let last_words = match errors.trim_end() {
            "" => String::new(),
            errors => format!("; its standard error ends with:\n{}", text::tail(errors)),
        };
        Error::Failed(Failure::Crash, format!("the program {how}{last_words}"))
    }
}

/// A running program. Dropping it kills the program and all that it started.
pub(crate) struct Process {
    keeper: Arc<Keeper>,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// Has one message, once the program has ended and its standard error is read.
    ending: Receiver<Result<Exit, Error>>,
}

impl Process {
    /// Starts `command`, and kills it if it ever holds more than `memory_cap` bytes.
    /// A program that does not exist is an error of [`wait`](Self::wait).
    pub(crate) fn spawn(command: &CommandLine, memory_cap: u64) -> Result<Self, Error> {
        let start = || -> io::Result<_> {
            let ((input, stdin), (stdout, output), (stderr, errors)) =
                (io::pipe()?, io::pipe()?, io::pipe()?);
            Ok((Keeper::spawn(command, (input, output, errors), memory_cap)?, stdin, stdout, stderr))
        };
        let (keeper, mut stdin, stdout, stderr) =
            start().map_err(|error| not_started(&error, command.cannot_start(&error)))?;

        let (input, to_write) = mpsc::channel::<String>();
        let (chunks, output) = mpsc::sync_channel(4);
        let (ended, ending) = mpsc::channel();
        thread::spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || pump(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()));
        let error_reader = thread::spawn(move || two_ends(stderr));
        let keeper = Arc::new(keeper);
        let (watched, explain) = (Arc::clone(&keeper), command.explain.clone());
        thread::spawn(move || {
            let exit = watch(&watched, memory_cap);
            let errors = error_reader.join().unwrap_or_default();
            let Explained { errors, missing } = match explain {
                Some(explain) if !errors.is_empty() => explain(&errors),
                _ => errors.into(),
            };
            let _ = ended.send(exit.map(|exit| Exit { errors, missing, ..exit }));
        });
        Ok(Self { keeper, input: Some(input), output, ending })
    }

    /// Queues `text` for the program's standard input, which it is free to ignore.
    pub(crate) fn write(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Ends the program's standard input, after what is queued.
    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// The next piece of standard output, or `None` at its end.
    pub(crate) fn read(&self, context: &Context) -> Result<Option<Vec<u8>>, Error> {
        receive(&self.output, context)
    }

    /// Closes the program's input, and collects its output until it ends. If that would take more than
    /// `limit` bytes, there is no exit.
    pub(crate) fn finish(mut self, limit: u64, context: &Context) -> Result<(Vec<u8>, Option<Exit>), Error> {
        self.close_input();
        let mut output: Vec<u8> = Vec::new();
        while let Some(chunk) = self.read(context)? {
            if (output.len() + chunk.len()) as u64 > limit {
                return Ok((output, None));
            }
            output.extend(chunk);
        }
        Ok((output, Some(self.wait(context)?)))
    }

    /// Waits for the program to end. Being killed for its memory is an error.
    pub(crate) fn wait(&self, context: &Context) -> Result<Exit, Error> {
        receive(&self.ending, context)?.ok_or_else(|| lost("it was already waited for"))?
    }

    /// The most memory that the program has held so far.
    pub(crate) fn peak_memory(&self) -> u64 {
        self.keeper.high_water()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.keeper.kill();
        // Bounded, because a process that is stuck in the kernel dies only when it comes out.
        let _ = self.ending.recv_timeout(Duration::from_secs(5));
    }
}

fn lost(reason: impl Display) -> Error {
    Error::Failed(Failure::Crash, format!("lost the program: {reason}"))
}

/// The next message, or `None` once there can be no more.
fn receive<T>(channel: &Receiver<T>, context: &Context) -> Result<Option<T>, Error> {
    loop {
        context.check()?;
        match channel.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            message => return Ok(message.ok()),
        }
    }
}

/// Hands `take` what comes out of `pipe`, until the pipe closes or `take` returns false.
fn pump(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length) if length > 0 && take(&buffer[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// The first and the last [`ERRORS_KEPT`] bytes that come out of `pipe`.
fn two_ends(pipe: impl Read) -> String {
    let mut kept: Vec<u8> = Vec::new();
    pump(pipe, |chunk| {
        kept.extend(chunk);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
        }
        true
    });
    String::from_utf8_lossy(&kept).into_owned()
}

/// Measures the program's memory until it ends.
fn watch(keeper: &Keeper, memory_cap: u64) -> Result<Exit, Error> {
    let mut peak: u64 = 0;
    loop {
        match keeper.wait()? {
            Some(_) if peak > memory_cap => {
                let cap = ByteSize(memory_cap);
                return Err(Error::OutOfMemory(format!(
                    "the program held more than {cap}; if it should, raise --solver-memory"
                )));
            }
            Some(exit) => return Ok(Exit { peak_memory: exit.peak_memory.max(peak), ..exit }),
            None => peak = peak.max(keeper.resident()),
        }
        if peak > memory_cap {
            keeper.kill();
        }
    }
}
