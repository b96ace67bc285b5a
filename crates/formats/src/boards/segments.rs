//! Cuts a stream at line ends and brackets, so that no more than one board is held at a time.
//!
//! ```text
//! q = [2, 4, 1, 3];      "q = "    "2, 4, 1, 3"    ";"
//! ```

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

use super::BoardError;
use crate::limits::MAX_NESTING;
use crate::text::Place;

const CHUNK: usize = 64 << 10;

/// What a segment starts after, or ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Line,
    Open,
    Close,
}

#[derive(Debug)]
pub(super) struct Segment {
    pub(super) text: String,
    pub(super) place: Place,
    pub(super) edges: [Edge; 2],
    /// The number of brackets that are open around it.
    pub(super) depth: u32,
}

impl Segment {
    pub(super) fn is_line(&self) -> bool {
        self.edges == [Edge::Line; 2]
    }

    pub(super) fn is_list(&self) -> bool {
        self.edges == [Edge::Open, Edge::Close]
    }

    /// What follows a label such as `Solution 3:`, `q =` or `7 ->`, or else all of it.
    pub(super) fn body(&self) -> &str {
        let is_label = |label: &str| label.contains(char::is_alphabetic) || words(label).nth(1).is_none();
        match self.text.bytes().rposition(|byte| matches!(byte, b':' | b'=' | b'>')) {
            Some(end) if is_label(self.text[..end].trim_end_matches(['-', '='])) => &self.text[end + 1..],
            _ => self.after_ordinal().unwrap_or(&self.text),
        }
    }

    /// What follows `12. ` at the start of a line, unless that is the first of a row of floats.
    fn after_ordinal(&self) -> Option<&str> {
        let line = self.text.trim_start();
        let rest = line.trim_start_matches(|character: char| character.is_ascii_digit());
        rest.strip_prefix(". ")
            .filter(|_| self.edges[0] == Edge::Line && rest.len() < line.len() && !rest[1..].contains('.'))
    }

    /// The place of `part`, a slice of the text.
    pub(super) fn place_of(&self, part: &str) -> Place {
        self.place.of(part, &self.text)
    }
}

/// The words of `text`, without quotes and separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |character: char| {
        matches!(character, ',' | ';' | '"' | '\'' | '|' | '│' | '║') || character.is_whitespace()
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// Where the stream stands in a sequence that may span two chunks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequence {
    None,
    AfterReturn,
    /// A terminal's escape sequence, with which a program colours its queens.
    Escape,
}

pub(super) struct Segments<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    sequence: Sequence,
    bytes: Vec<u8>,
    chunk: String,
    used: usize,
    place: Place,
    edge: Edge,
    depth: u32,
    max_bytes: u64,
}

impl<R: Read> Segments<R> {
    pub(super) fn new(source: R, max_bytes: u64) -> Self {
        Self {
            source,
            decoder: Some(UTF_8.new_decoder()),
            sequence: Sequence::None,
            bytes: vec![0; CHUNK],
            chunk: String::new(),
            used: 0,
            place: Place::START,
            edge: Edge::Line,
            depth: 0,
            max_bytes,
        }
    }

    /// The next segment. Its text takes over the memory of `text`.
    pub(super) fn next(&mut self, mut text: String) -> Result<Option<Segment>, BoardError> {
        text.clear();
        let unreadable = |place: Place, message: String| Err(BoardError::Unreadable(place.error(message)));
        let stop = loop {
            let rest = &self.chunk[self.used..];
            let end = rest
                .bytes()
                .position(|byte| matches!(byte, b'\n' | b'[' | b']' | b'(' | b')' | b'{' | b'}' | 0));
            text.push_str(&rest[..end.unwrap_or(rest.len())]);
            if text.len() as u64 > self.max_bytes {
                let message = format!("this runs on for over {} bytes, which no board does", self.max_bytes);
                return unreadable(self.place, message);
            }
            if let Some(end) = end {
                self.used += end + 1;
                match rest.as_bytes()[end] {
                    b'\n' if self.edge == Edge::Open && list_goes_on(&text) => text.push('\n'),
                    stop => break stop,
                }
            } else if !self.refill()? {
                if text.is_empty() {
                    return Ok(None);
                }
                break b'\n';
            }
        };
        let (start, depth, end) = (self.place, self.depth, self.place.after(&text));
        let edge = match stop {
            0 => return unreadable(end, "this is not text: save it as UTF-8".to_owned()),
            b'\n' => Edge::Line,
            b']' | b')' | b'}' => Edge::Close,
            _ if depth < MAX_NESTING => Edge::Open,
            _ => return unreadable(end, format!("brackets are nested more than {MAX_NESTING} deep")),
        };
        self.depth = (depth + u32::from(edge == Edge::Open)).saturating_sub(u32::from(edge == Edge::Close));
        self.place = end.after(if edge == Edge::Line { "\n" } else { " " });
        let edges = [std::mem::replace(&mut self.edge, edge), edge];
        Ok(Some(Segment { text, place: start, edges, depth }))
    }

    /// The place reached, if a bracket is still open there.
    pub(super) fn unclosed(&self) -> Option<Place> {
        (self.depth > 0).then_some(self.place)
    }

    /// Decodes the next chunk, and says whether there was one.
    fn refill(&mut self) -> Result<bool, BoardError> {
        self.chunk.clear();
        self.used = 0;
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let length = match self.source.read(&mut self.bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            read => read?,
        };
        // With this much room, the decoder takes every byte.
        self.chunk.reserve(decoder.max_utf8_buffer_length(length).unwrap_or(0));
        let _ = decoder.decode_to_string(&self.bytes[..length], &mut self.chunk, length == 0);
        if length == 0 {
            self.decoder = None;
        }
        if self.sequence != Sequence::None || self.chunk.contains('\r') || self.chunk.contains('\x1b') {
            self.chunk = self.chunk.chars().filter_map(|character| self.sequence.pass(character)).collect();
        }
        Ok(true)
    }
}

impl Sequence {
    /// Turns every line end into `\n`, and drops escape sequences.
    fn pass(&mut self, character: char) -> Option<char> {
        let (next, passed) = match (*self, character) {
            (_, '\r') => (Self::AfterReturn, Some('\n')),
            (Self::AfterReturn, '\n') => (Self::None, None),
            (_, '\x1b') | (Self::Escape, '[' | ';' | '?' | '0'..='9') => (Self::Escape, None),
            (Self::Escape, 'a'..='z' | 'A'..='Z') => (Self::None, None),
            _ => (Self::None, Some(character)),
        };
        *self = next;
        passed
    }
}

/// Whether a list that has reached `text` at the end of a line goes on, as Python, NumPy and Node wrap
/// theirs. A stray bracket in a heading must not swallow the lines below it.
fn list_goes_on(text: &str) -> bool {
    let last = text.bytes().rev().take(256).find(|byte| !byte.is_ascii_whitespace());
    last.is_none_or(|last| matches!(last, b',' | b'"' | b'\'' | b'.' | b'0'..=b'9'))
}
