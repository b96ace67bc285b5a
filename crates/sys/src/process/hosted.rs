//! A program that a browser runs for us. Its worker has no way out, so it needs no keeper. Nothing can measure or cap
//! the memory of one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{BufRead, Cursor};
use std::time::Duration;

use queens_core::{Context, Error};
use queens_runtime::keep_time;
use serde::Serialize;

use super::{Exit, Invocation};
use crate::host;

/// The status with which a program ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ExitStatus(i32);

/// A running program. Dropping it kills the program.
pub struct Process {
    /// Its standard input and output.
    pub pipes: Pipes,
}

/// Our ends of its standard input and output.
pub struct Pipes {
    process: u32,
    /// The chunk of output that is being read by lines.
    chunk: Cursor<Vec<u8>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Command {
    words: Vec<String>,
    folder: Option<String>,
    variables: BTreeMap<String, String>,
    is_tool: bool,
}

#[allow(missing_docs, reason = "they do as on an operating system")]
impl ExitStatus {
    pub fn code(self) -> Option<i32> {
        Some(self.0)
    }

    pub fn success(self) -> bool {
        self.0 == 0
    }
}

#[allow(missing_docs, reason = "they do as on an operating system")]
impl Process {
    pub fn spawn(invocation: &Invocation, _memory_cap: u64) -> Result<Self, Error> {
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        let variables = invocation.variables.iter();
        let command = Command {
            words: invocation.words.iter().map(text).collect(),
            folder: invocation.folder.as_ref().map(text),
            variables: variables
                .filter_map(|(name, value)| Some((text(name), text(value.as_ref()?))))
                .collect(),
            is_tool: invocation.is_a_tool,
        };
        let process = host::spawn(&serde_json::to_string(&command).expect("texts have a JSON form"));
        Ok(Self { pipes: Pipes { process, chunk: Cursor::default() } })
    }

    pub fn wait(&self, context: &Context) -> Result<Exit, Error> {
        while self.pipes.read(context)?.is_some() {}
        let (status, microseconds, errors): (i32, u64, String) =
            serde_json::from_str(&host::exit(self.pipes.process)).expect("the host has checked the types");
        let time = Duration::from_micros(microseconds);
        Ok(Exit { status: ExitStatus(status), time, busy: time, errors, ..Exit::default() })
    }

    pub fn end(&self) -> Option<Exit> {
        host::kill(self.pipes.process);
        None
    }

    pub fn peak_memory(&self) -> u64 {
        0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

#[allow(missing_docs, reason = "they do as on an operating system")]
impl Pipes {
    pub fn write(&self, text: String) {
        host::send(self.process, &text);
    }

    pub fn close_input(&mut self) {
        host::close(self.process);
    }

    pub fn read(&self, context: &Context) -> Result<Option<Vec<u8>>, Error> {
        loop {
            keep_time();
            context.check()?;
            match host::read(self.process) {
                Some(chunk) if chunk.is_empty() => {}
                chunk => return Ok(chunk),
            }
        }
    }

    pub fn read_some(&mut self, text: &mut Vec<u8>, context: &Context) -> Result<bool, Error> {
        while !self.chunk.read_until(b'\n', text).is_ok_and(|length| length > 0) {
            let Some(chunk) = self.read(context)? else { return Ok(false) };
            self.chunk = Cursor::new(chunk);
        }
        Ok(true)
    }
}

/// A browser has no signals.
pub fn describe_signal(_: ExitStatus) -> Option<String> {
    None
}
