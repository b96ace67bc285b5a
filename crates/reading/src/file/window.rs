//! The part of a stream that is in memory, as plain text.

use std::io::{BufRead, BufReader, Read};

use queens_formats::text::Place;
use queens_sys::decode::decoded;

use super::BoardError;
use crate::text::Cleaner;

/// How much is read at a time, at least, and how little may be left before that is done.
const CHUNK: usize = 1 << 20;
const LOW: usize = CHUNK / 4;
/// How much of what is past is kept, and how near to the end of the window a board may still go on.
const MARGIN: usize = 4096;

pub(super) struct Window<'a> {
    /// `None` once it has ended.
    source: Option<BufReader<Box<dyn Read + 'a>>>,
    cleaner: Cleaner,
    /// The longest text of one board.
    most: usize,
    pub(super) text: String,
    /// The offset of what is to be read next.
    pub(super) at: usize,
    /// An offset whose place is known.
    known: (usize, Place),
}

impl<'a> Window<'a> {
    pub(super) fn new(source: impl Read + 'a, most: usize) -> Self {
        let source: Box<dyn Read> = Box::new(decoded(source));
        let source = Some(BufReader::with_capacity(64 << 10, source));
        Self {
            source,
            cleaner: Cleaner::default(),
            most,
            text: String::new(),
            at: 0,
            known: (0, Place::START),
        }
    }

    /// The place of an `offset`. This is quick if it is near the one that was last asked for.
    pub(super) fn place(&mut self, offset: usize) -> Place {
        let (known, place) = self.known;
        let place = place.after(&self.text[known..offset.max(known)]);
        // Boards that stand side by side point back into the same lines.
        if offset <= self.at {
            self.known = (offset.max(known), place);
        }
        place
    }

    /// Goes on to the offset `at`, and says whether any text is left.
    pub(super) fn advance(&mut self, at: usize) -> Result<bool, BoardError> {
        self.at = at;
        self.place(at);
        while self.text.len() - self.at < LOW && self.source.is_some() {
            self.grow()?;
        }
        Ok(self.at < self.text.len())
    }

    /// Whether something that was read up to the offset `end` may go on beyond the window.
    pub(super) fn may_cut(&self, end: usize) -> bool {
        self.source.is_some() && end + MARGIN > self.text.len()
    }

    /// Forgets what is past, and at least doubles what is ahead. Any offset is then out of date.
    pub(super) fn grow(&mut self) -> Result<(), BoardError> {
        let past =
            (0..=self.at.saturating_sub(MARGIN)).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        self.text.drain(..past);
        self.at -= past;
        self.known.0 -= past;
        let goal = self.text.len() + CHUNK.max(self.text.len() - self.at);
        while self.text.len() < goal && self.source.is_some() {
            self.read_lines()?;
        }
        Ok(())
    }

    /// Adds whole lines, or a part of a long one up to the end of a list.
    fn read_lines(&mut self) -> Result<(), BoardError> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let mut bytes: Vec<u8> = Vec::with_capacity(LOW + MARGIN);
        source.take(LOW as u64).read_to_end(&mut bytes)?;
        let is_long = memchr::memchr(b'\n', &bytes).is_none();
        let room = (self.most + 2 * CHUNK).saturating_sub(self.text.len() - self.at);
        while bytes.len() <= room {
            let ahead = source.fill_buf()?;
            let end = memchr::memchr2(b'\n', if is_long { b']' } else { b'\n' }, ahead);
            let length = end.map_or(ahead.len(), |end| end + 1);
            bytes.extend(&ahead[..length]);
            source.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        if bytes.len() > room {
            let message = format!("this runs on for over {} bytes, which no board does", self.most);
            return Err(self.place(self.at).error(message).into());
        }
        let has_ended = source.fill_buf()?.is_empty();
        let lines = String::from_utf8(bytes).map_err(std::io::Error::other)?;
        let (lines, rest) = lines.split_at(lines.find('\0').unwrap_or(lines.len()));
        let error = match (self.cleaner.add(lines, &mut self.text), self.cleaner.unfinished()) {
            (Err(message), _) => Some(message),
            _ if !rest.is_empty() => Some("this is not text: save it as UTF-8".to_owned()),
            (_, Some(what)) if has_ended => Some(format!("the text ends inside {what}: it was cut short")),
            _ => None,
        };
        self.source.take_if(|_| has_ended);
        error.map_or(Ok(()), |message| Err(self.place(self.text.len()).error(message).into()))
    }
}
