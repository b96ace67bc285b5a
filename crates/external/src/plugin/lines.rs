//! A program's output, a line at a time.

use queens_core::{Context, Error, Failure};

use crate::process::{Process, too_much_output};

pub(super) struct Lines {
    pub(super) process: Process,
    /// The most bytes in a line.
    limit: u64,
    chunk: Vec<u8>,
    used: usize,
}

impl Lines {
    pub(super) fn new(process: Process, limit: u64) -> Self {
        Self { process, limit, chunk: Vec::new(), used: 0 }
    }

    /// The next line that is neither blank nor a comment. Ending before it is a failure of the kind `early_end`.
    pub(super) fn next(&mut self, early_end: Failure, context: &Context) -> Result<String, Error> {
        let mut line: Vec<u8> = Vec::new();
        loop {
            let rest = &self.chunk[self.used..];
            let end = rest.iter().position(|&byte| byte == b'\n');
            line.extend(&rest[..end.unwrap_or(rest.len())]);
            if line.len() as u64 > self.limit {
                return Err(too_much_output(self.limit));
            }
            if let Some(end) = end {
                self.used += end + 1;
                match line.trim_ascii() {
                    [] | [b'#', ..] => line.clear(),
                    text => return Ok(String::from_utf8_lossy(text).into_owned()),
                }
            } else if let Some(chunk) = self.process.read(context)? {
                (self.chunk, self.used) = (chunk, 0);
            } else {
                // A last line with no end was probably cut short by a crash, which says more.
                return Err(self.process.wait(context)?.failure(early_end));
            }
        }
    }
}
