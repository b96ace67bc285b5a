//! A program's output, a line at a time. A driver shares its output with the user's code, so it starts each
//! line of its own with a [`MARK`].

use crate::languages::MARK;
use queens_core::Context;
use queens_oracle::Fault;

use crate::process::Process;
use crate::text::too_much_output;

/// What a driver's output has on one line: what the user's code printed, and then the driver's own words.
pub(crate) fn parts(line: &[u8]) -> (&[u8], Option<String>) {
    match line.iter().rposition(|&byte| byte == MARK as u8) {
        Some(at) => (&line[..at], Some(String::from_utf8_lossy(line[at + 1..].trim_ascii()).into_owned())),
        None => (line, None),
    }
}

/// A running program, or a recording of one.
pub(crate) trait Peer {
    fn send(&self, text: String);

    /// The next piece of its output, or `None` at its end.
    fn receive(&mut self, context: &Context) -> Result<Option<Vec<u8>>, Fault>;

    /// The fault for an end of its output that was not expected.
    fn end(&mut self, context: &Context) -> Fault;

    /// The most memory that it has held so far.
    fn memory(&self) -> u64;
}

impl Peer for Process {
    fn send(&self, text: String) {
        self.write(text);
    }

    fn receive(&mut self, context: &Context) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.read(context)?)
    }

    fn end(&mut self, context: &Context) -> Fault {
        self.wait(context).map_or_else(Fault::from, |exit| exit.failure().into())
    }

    fn memory(&self) -> u64 {
        self.peak_memory()
    }
}

pub(crate) struct Lines<P> {
    pub(crate) peer: P,
    /// The most bytes in a line.
    limit: u64,
    chunk: Vec<u8>,
    used: usize,
}

impl<P: Peer> Lines<P> {
    pub(crate) fn new(peer: P, limit: u64) -> Self {
        Self { peer, limit, chunk: Vec::new(), used: 0 }
    }

    /// The next line without its end, or `None` after the last. A last line with no end was probably cut short
    /// by a crash, which says more. If `only_marked`, what stands before a mark is not kept.
    pub(crate) fn next(&mut self, only_marked: bool, context: &Context) -> Result<Option<Vec<u8>>, Fault> {
        let mut line: Vec<u8> = Vec::new();
        loop {
            let rest = &self.chunk[self.used..];
            let end = rest.iter().position(|&byte| byte == b'\n');
            let mut piece = &rest[..end.unwrap_or(rest.len())];
            if only_marked && line.is_empty() {
                piece = &piece[piece.iter().position(|&byte| byte == MARK as u8).unwrap_or(piece.len())..];
            }
            line.extend(piece);
            if line.len() as u64 > self.limit {
                return Err(too_much_output(self.limit));
            } else if let Some(end) = end {
                self.used += end + 1;
                return Ok(Some(line));
            }
            let Some(chunk) = self.peer.receive(context)? else { return Ok(None) };
            (self.chunk, self.used) = (chunk, 0);
        }
    }
}
