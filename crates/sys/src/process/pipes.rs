//! Talks to a child without ever blocking on it, or buffering without bound.

use std::io::{self, BufRead, Cursor, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error};

/// How often a wait looks at its context.
const TICK: Duration = Duration::from_millis(10);
/// How much is kept of each end of standard error, however much lies between them.
const ERRORS_KEPT: usize = 16 << 10;

/// Our ends of a child's standard input and output. A thread serves each.
pub struct Pipes {
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// The chunk of output that is being read by lines.
    chunk: Cursor<Vec<u8>>,
}

impl Pipes {
    /// Also gives the child's ends.
    pub(super) fn open() -> io::Result<(Self, PipeReader, PipeWriter)> {
        let (their_input, mut stdin) = io::pipe()?;
        let (input, queued) = mpsc::channel::<String>();
        thread::Builder::new()
            .spawn(move || queued.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;

        let (stdout, their_output) = io::pipe()?;
        let (chunks, output) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || pump(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()))?;
        Ok((Self { input: Some(input), output, chunk: Cursor::default() }, their_input, their_output))
    }

    /// Queues `text` for the child's input, which it is free to ignore.
    pub fn write(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Ends its input, after what is queued.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next chunk of its output, or `None` at its end.
    pub fn read(&self, context: &Context) -> Result<Option<Vec<u8>>, Error> {
        receive(&self.output, context)
    }

    /// Adds some of its output to `text`, and stops after a line end. Returns false if there is no more.
    pub fn read_some(&mut self, text: &mut Vec<u8>, context: &Context) -> Result<bool, Error> {
        while !self.chunk.read_until(b'\n', text).is_ok_and(|length| length > 0) {
            let Some(chunk) = self.read(context)? else { return Ok(false) };
            self.chunk = Cursor::new(chunk);
        }
        Ok(true)
    }
}

/// The next message, or `None` once there can be no more.
pub(super) fn receive<T>(channel: &Receiver<T>, context: &Context) -> Result<Option<T>, Error> {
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
pub(super) fn two_ends(pipe: impl Read) -> String {
    let mut kept: Vec<u8> = Vec::new();
    pump(pipe, |chunk| {
        kept.extend(chunk);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
        }
        true
    });
    crate::decode::text_of(&kept)
}
