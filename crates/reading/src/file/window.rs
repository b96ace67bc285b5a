//! The part of a stream that is in memory, as plain text.

use std::io::{self, BufRead, BufReader, Read};

use queens_formats::grid::line_at;
use queens_formats::text::{Place, is_separator};
use queens_sys::decode::decoded;

use super::BoardError;
use crate::text::Cleaner;

/// How much is read at a time, and how little may be left before that is done.
const CHUNK: usize = 256 << 10;
/// How much of what is past is kept, and how near to the end of the window a board may still go on.
const MARGIN: usize = 4096;

/// The text that is to be read next, and what stands around it.
#[derive(Clone, Copy)]
pub(super) struct Here<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) place: Place,
    has_more: bool,
}

impl<'a> Here<'a> {
    /// The rest of this line, and the offset of the next.
    pub(super) fn line(self) -> (&'a str, usize) {
        line_at(self.text, self.at)
    }

    /// The same text from a later offset on.
    pub(super) fn moved_to(self, at: usize) -> Self {
        Self { at, place: self.place.after(&self.text[self.at..at]), ..self }
    }

    /// Whether something that was read up to the offset `end` may go on beyond the window.
    pub(super) fn may_cut(self, end: usize) -> bool {
        self.has_more && end + MARGIN > self.text.len()
    }
}

pub(super) struct Window<'a> {
    /// `None` once it has ended.
    source: Option<BufReader<Box<dyn Read + 'a>>>,
    cleaner: Cleaner,
    /// The longest text of one board.
    most: usize,
    text: String,
    /// The offset of what is to be read next, and its place.
    at: usize,
    place: Place,
}

impl<'a> Window<'a> {
    pub(super) fn new(source: impl Read + 'a, most: usize) -> Self {
        let source: Box<dyn Read> = Box::new(decoded(source));
        let source = Some(BufReader::new(source));
        Self { source, cleaner: Cleaner::default(), most, text: String::new(), at: 0, place: Place::START }
    }

    /// What comes next, if anything does.
    pub(super) fn here(&mut self) -> Result<Option<Here<'_>>, BoardError> {
        while self.text.len() - self.at < CHUNK && self.source.is_some() {
            self.grow()?;
        }
        let here = Here { text: &self.text, at: self.at, place: self.place, has_more: self.source.is_some() };
        Ok((self.at < self.text.len()).then_some(here))
    }

    /// Goes on from the offset `end`, past the punctuation that ends its line and past any blank lines.
    pub(super) fn advance(&mut self, mut end: usize) {
        let bytes = self.text.as_bytes();
        let mut is_rest = end > 0 && bytes[end - 1] != b'\n';
        for (&byte, after) in bytes[end..].iter().zip(end + 1..) {
            match byte {
                b'\n' => (end, is_rest) = (after, false),
                b' ' => {}
                _ if is_rest && byte != b'[' && byte.is_ascii() && is_separator(byte.into()) => {}
                _ => break,
            }
        }
        self.place = self.place.after(&self.text[self.at..end]);
        self.at = end;
    }

    /// Forgets what is past, and at least doubles what is ahead.
    pub(super) fn grow(&mut self) -> Result<(), BoardError> {
        let past = (0..=self.at.saturating_sub(MARGIN)).rfind(|&at| self.text.is_char_boundary(at));
        self.at -= self.text.drain(..past.unwrap_or(0)).as_str().len();
        let goal = self.text.len() + (4 * CHUNK).max(self.text.len() - self.at);
        while self.text.len() < goal && self.source.is_some() {
            let lines = self.read_lines()?;
            let (lines, not_text) =
                lines.split_at(memchr::memchr(0, lines.as_bytes()).unwrap_or(lines.len()));
            let added = self.cleaner.add(lines, &mut self.text);
            let message = match (added, self.cleaner.unfinished()) {
                (Err(message), _) => message,
                _ if !not_text.is_empty() => "this is not text: save it as UTF-8".to_owned(),
                (_, Some(what)) if self.source.is_none() => {
                    format!("the text ends inside {what}: it was cut short")
                }
                _ => continue,
            };
            return Err(self.place.after(&self.text[self.at..]).error(message).into());
        }
        Ok(())
    }

    /// Whole lines, or a part of a long one up to the end of a list.
    fn read_lines(&mut self) -> Result<String, BoardError> {
        let Some(source) = &mut self.source else { return Ok(String::new()) };
        let mut bytes: Vec<u8> = Vec::with_capacity(CHUNK + MARGIN);
        source.take(CHUNK as u64).read_to_end(&mut bytes)?;
        let other_end = if memchr::memchr(b'\n', &bytes).is_some() { b'\n' } else { b']' };
        let room = (self.most + 8 * CHUNK).saturating_sub(self.text.len() - self.at);
        loop {
            let ahead = source.fill_buf()?;
            let end = memchr::memchr2(b'\n', other_end, ahead);
            let length = end.map_or(ahead.len(), |end| end + 1);
            bytes.extend(&ahead[..length]);
            source.consume(length);
            if bytes.len() > room {
                let message = format!("this runs on for over {} bytes, which no board does", self.most);
                return Err(self.place.error(message).into());
            } else if end.is_some() || length == 0 {
                break;
            }
        }
        if source.fill_buf()?.is_empty() {
            self.source = None;
        }
        Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
    }
}
