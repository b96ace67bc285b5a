//! A program's output, a line at a time.

use queens_core::{Context, Error};
use queens_languages::MARK;

use super::Speaker;
use crate::process::{Process, too_much_output};

pub(super) struct Lines {
    pub(super) process: Process,
    speaker: Speaker,
    /// The most bytes in a line.
    limit: u64,
    chunk: Vec<u8>,
    used: usize,
}

impl Lines {
    pub(super) fn new(process: Process, speaker: Speaker, limit: u64) -> Self {
        Self { process, speaker, limit, chunk: Vec::new(), used: 0 }
    }

    /// The next line that is neither blank nor a comment. What a driver has not marked is passed over.
    pub(super) fn next(&mut self, context: &Context) -> Result<String, Error> {
        loop {
            if self.speaker == Speaker::Driver {
                self.read_to(MARK as u8, None, context)?;
            }
            let mut line: Vec<u8> = Vec::new();
            self.read_to(b'\n', Some(&mut line), context)?;
            if !matches!(line.trim_ascii(), [] | [b'#', ..]) {
                return Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned());
            }
        }
    }

    /// Reads past the next `stop`, and adds what comes before it to `kept`.
    fn read_to(&mut self, stop: u8, mut kept: Option<&mut Vec<u8>>, context: &Context) -> Result<(), Error> {
        loop {
            let rest = &self.chunk[self.used..];
            let end = rest.iter().position(|&byte| byte == stop);
            if let Some(kept) = &mut kept {
                kept.extend(&rest[..end.unwrap_or(rest.len())]);
                if kept.len() as u64 > self.limit {
                    return Err(too_much_output(self.limit));
                }
            }
            if let Some(end) = end {
                self.used += end + 1;
                return Ok(());
            }
            match self.process.read(context)? {
                Some(chunk) => (self.chunk, self.used) = (chunk, 0),
                // A last line with no end was probably cut short by a crash, which says more.
                None => return Err(self.process.wait(context)?.failure()),
            }
        }
    }
}
