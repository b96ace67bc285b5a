//! A program's output, a line at a time. A driver shares its output with the user's code, so it starts each
//! line of its own with a [`MARK`].

use queens_core::Context;
use queens_oracle::Fault;

use crate::child::Child;
use crate::languages::MARK;
use crate::temporary::is_announcement;
use crate::text::too_much_output;

/// What a driver's output has on one line: what the user's code printed, and then the driver's own words.
pub(crate) fn parts(line: &[u8]) -> (&[u8], Option<String>) {
    match line.iter().rposition(|&byte| byte == MARK as u8) {
        Some(at) => (&line[..at], Some(String::from_utf8_lossy(line[at + 1..].trim_ascii()).into_owned())),
        None => (line, None),
    }
}

/// A running program, or a recording of one.
pub(crate) trait Connection {
    fn send(&self, text: String);

    /// Adds some of its output to `text`, and stops after a line end. Returns false if there is no more.
    fn receive(&mut self, text: &mut Vec<u8>, context: &Context) -> Result<bool, Fault>;

    /// The fault for an end of its output that was not expected.
    fn end(&mut self, context: &Context) -> Fault;

    /// The most memory that it has held so far.
    fn memory(&self) -> u64;

    /// The next line without its end, or `None` after the last. A last line with no end was probably cut short
    /// by a crash, which says more. If `only_marked`, what stands before a mark is not kept. What is kept may
    /// have up to `limit` bytes.
    fn next_line(
        &mut self,
        limit: u64,
        only_marked: bool,
        context: &Context,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let mut line: Vec<u8> = Vec::new();
        while self.receive(&mut line, context)? {
            let is_whole = line.pop_if(|byte| *byte == b'\n').is_some();
            if only_marked {
                let mark = line.iter().position(|&byte| byte == MARK as u8);
                line.drain(..mark.unwrap_or(line.len()));
            }
            if line.len() as u64 > limit {
                return Err(too_much_output(limit));
            } else if is_whole && is_announcement(&line) {
                line.clear();
            } else if is_whole {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

impl Connection for Child {
    fn send(&self, text: String) {
        self.process.pipes.write(text);
    }

    fn receive(&mut self, text: &mut Vec<u8>, context: &Context) -> Result<bool, Fault> {
        Ok(self.process.pipes.read_some(text, context).map_err(|error| self.after(error))?)
    }

    fn end(&mut self, context: &Context) -> Fault {
        self.wait(context).map_or_else(Fault::from, |exit| exit.failure().into())
    }

    fn memory(&self) -> u64 {
        self.process.peak_memory()
    }
}
