//! A running program, and what its end means.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use queens_core::{Context, Error, Failure};
use queens_sys::process::{ExitStatus, Process, describe_signal};

use crate::command::{CommandLine, Explain};
use crate::languages::Explained;
use crate::temporary::{confined, is_announcement};
use crate::{Host, pattern, sandbox, starved, text};

/// What Windows exits with for a command that is not there, and so does the Store's stand-in for Python.
const NOT_INSTALLED: i32 = 9009;

/// A program that was on a processor for less of its time than this may have been kept waiting by others.
const FAIR_SHARE: f64 = 0.8;

/// Dropping it kills the program and all that it started.
pub(crate) struct Child {
    pub(crate) process: Process,
    memory_cap: u64,
    explain: Option<Explain>,
    was_held_up: Arc<AtomicBool>,
}

/// How a program ended.
#[derive(Clone)]
pub(crate) struct Exit {
    pub(crate) status: ExitStatus,
    pub(crate) time: Duration,
    pub(crate) peak_memory: u64,
    /// Standard error, in terms of the user's file.
    pub(crate) errors: String,
    /// Whether it was killed, or failed with a trace.
    pub(crate) has_crashed: bool,
    /// A sentence, if its errors show that it wanted something which is not installed.
    missing: Option<String>,
}

impl Child {
    /// Starts `command`, and kills it if it ever holds more than `memory_cap` bytes.
    pub(crate) fn spawn(command: &CommandLine, memory_cap: u64, host: &Host) -> Result<Self, Error> {
        let mut invocation = command.invocation.clone();
        // A command may need no temporary files at all.
        if let Ok(folder) = host.scratch.path_for_programs() {
            invocation = confined(&invocation, folder);
        }
        if let Some(sandbox) = host.sandbox.get() {
            sandbox::put_in(&mut invocation, sandbox, host.scratch.path()?);
        }
        let process = Process::spawn(&invocation, memory_cap)?;
        let was_held_up = Arc::clone(&host.was_held_up);
        Ok(Self { process, memory_cap, explain: command.explain.clone(), was_held_up })
    }

    /// Passes an `error` on. If it is that time ran out, the program is ended, and asked how much of that it had.
    pub(crate) fn after(&self, error: Error) -> Error {
        if matches!(error, Error::TimedOut)
            && self.process.end().is_some_and(|exit| exit.busy < exit.time.mul_f64(FAIR_SHARE))
        {
            self.was_held_up.store(true, Ordering::Relaxed);
        }
        error
    }

    /// Closes the program's input, and collects its output until it ends. If that would take more than
    /// `limit` bytes, there is no exit.
    pub(crate) fn finish(mut self, limit: u64, context: &Context) -> Result<(Vec<u8>, Option<Exit>), Error> {
        self.process.pipes.close_input();
        let mut output: Vec<u8> = Vec::new();
        while let Some(chunk) = self.process.pipes.read(context).map_err(|error| self.after(error))? {
            if (output.len() + chunk.len()) as u64 > limit {
                return Ok((output, None));
            }
            output.extend(chunk);
        }
        // A script may have joined standard error to the output.
        let lines = output.split_inclusive(|&byte| byte == b'\n');
        output.drain(..lines.take_while(|line| is_announcement(line)).map(<[u8]>::len).sum::<usize>());
        Ok((output, Some(self.wait(context)?)))
    }

    /// Waits for the program to end. Being killed for its memory is an error.
    pub(crate) fn wait(&self, context: &Context) -> Result<Exit, Error> {
        let mut exit = self.process.wait(context)?;
        exit.errors =
            exit.errors.split_inclusive('\n').filter(|line| !is_announcement(line.as_bytes())).collect();
        if exit.was_over_cap {
            let cap = ByteSize(self.memory_cap);
            return Err(Error::OutOfMemory(format!(
                "the program held more than {cap}; if it should, raise --solver-memory"
            )));
        }
        let Explained { errors, missing } = match &self.explain {
            Some(explain) if !exit.errors.is_empty() => explain(&exit.errors),
            _ => exit.errors.clone().into(),
        };
        let lacks_a_display = pattern!(r"HeadlessException|AWTError|TclError: (no display|couldn't connect)");
        let is_windowed = self.explain.is_some() && lacks_a_display.is_match(&errors);
        let missing =
            missing.or_else(|| is_windowed.then(|| "it opens a window, and has no display".to_owned()));
        let has_crashed = match exit.status.code() {
            Some(0) => false,
            Some(_) => missing.is_some() || has_trace(&exit.errors),
            None => true,
        };
        Ok(Exit {
            status: exit.status,
            time: exit.time,
            peak_memory: exit.peak_memory,
            errors,
            has_crashed,
            missing,
        })
    }
}

fn has_trace(errors: &str) -> bool {
    pattern!(r"(?m)Traceback|Exception|Error\b|panic|Sanitizer|^\s+at |^\S+:\d+: |: runtime error: ")
        .is_match(errors)
}

impl Exit {
    /// The error for an end that was not expected: how it came, and the end of standard error.
    pub(crate) fn failure(&self) -> Error {
        let errors = &self.errors;
        if let Some(what) = &self.missing {
            return Error::Failed(Failure::MissingToolchain, text::clip(what));
        }
        if self.status.code() == Some(NOT_INSTALLED) {
            let details = format!("the command is not installed: {}", text::clip(errors.trim()));
            return Error::Failed(Failure::MissingToolchain, details);
        }
        if !self.status.success()
            && let Some(error) = starved::program(errors)
        {
            return error;
        }
        let how = describe_signal(self.status)
            .unwrap_or_else(|| format!("exited with status {}", self.status.code().unwrap_or(-1)));
        let last_words = match errors.trim_end() {
            "" => String::new(),
            errors => format!("; its standard error ends with:\n{}", text::tail(errors)),
        };
        Error::Failed(Failure::Crash, format!("the program {how}{last_words}"))
    }
}
