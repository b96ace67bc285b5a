//! Cuts a stream into the records of a table, and reads no further than the one that is asked for.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;

use crate::files::unreadable;
use crate::limits::MAX_ROW_BYTES;
use crate::text::{Place, ReadError};

pub(super) struct Record {
    line: u64,
    /// Without the spaces around them.
    pub(super) cells: Vec<String>,
}

impl Record {
    /// The cells of a text of one line.
    pub(super) fn split(line: &[u8], separator: u8) -> Self {
        let mut cells = csv::ByteRecord::new();
        // A flexible reader of bytes in memory has no way to fail.
        let _ = table(line, separator).read_byte_record(&mut cells);
        Self::new(1, &cells)
    }

    fn new(line: u64, cells: &csv::ByteRecord) -> Self {
        Self {
            line,
            cells: cells.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect(),
        }
    }

    /// The place of a cell. Its column counts cells.
    pub(super) fn place(&self, index: usize) -> Place {
        Place { line: self.line, column: index as u64 + 1 }
    }
}

fn table<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// The records that are not blank. An error is the last item.
pub(super) struct Records<R>(csv::Reader<Lines<R>>);

impl<R: Read> Records<R> {
    /// `separator` chooses one from as many of the first lines as it needs.
    pub(super) fn new(source: R, separator: fn(&mut dyn Iterator<Item = Vec<u8>>) -> u8) -> Self {
        let mut lines = Lines {
            source: BufReader::new(source),
            ahead: VecDeque::new(),
            error: None,
            passed: 0,
            in_record: 0,
            is_past_end: false,
        };
        let separator = separator(&mut iter::from_fn(|| {
            let start = lines.ahead.len();
            (start < MAX_ROW_BYTES && lines.read_ahead())
                .then(|| lines.ahead.range(start..).copied().collect())
        }));
        Self(table(lines, separator))
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut cells = csv::ByteRecord::new();
            let line = self.0.get_ref().passed + 1;
            match self.0.read_byte_record(&mut cells) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(Place { line, column: 1 }.error(error.to_string()))),
            }
            let lines = self.0.get_mut();
            lines.in_record = 0;
            // Every line has an end, so only an open quote takes a record past the last of them.
            let inner_ends = cells.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let record = Record::new(lines.passed + u64::from(lines.is_past_end) - inner_ends, &cells);
            if lines.is_past_end {
                let place = record.place(cells.len().saturating_sub(1));
                return Some(Err(place.error("the quote that opens this cell is never closed")));
            } else if record.cells.iter().any(|cell| !cell.is_empty()) {
                return Some(Ok(record));
            }
        }
    }
}

/// Hands over at most a line at a time, so that it knows where its reader is. Each ends with `\n`.
struct Lines<R> {
    source: BufReader<R>,
    /// What is read and not yet handed over, and the error that follows it.
    ahead: VecDeque<u8>,
    error: Option<io::Error>,
    /// The lines that were handed over.
    passed: u64,
    /// The bytes that were handed over since the last record.
    in_record: usize,
    is_past_end: bool,
}

impl<R: Read> Lines<R> {
    /// Reads a line, or enough of one to show that it is too long. Returns whether there was any.
    fn read_ahead(&mut self) -> bool {
        let mut line: Vec<u8> = Vec::new();
        if let Err(error) = self.source.by_ref().take(MAX_ROW_BYTES as u64 + 1).read_until(b'\n', &mut line) {
            self.error = Some(unreadable(error));
            return false;
        }
        self.ahead.extend(&line);
        self.ahead.extend(line.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        !line.is_empty()
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ahead.is_empty() && (self.error.is_some() || !self.read_ahead()) {
            self.is_past_end = true;
            return self.error.take().map_or(Ok(0), Err);
        }
        let room = buffer.len().min(self.ahead.as_slices().0.len());
        let end = self.ahead.iter().take(room).position(|&byte| byte == b'\n');
        self.passed += u64::from(end.is_some());
        let length = end.map_or(room, |end| end + 1);
        self.in_record += length;
        if self.in_record > MAX_ROW_BYTES {
            let most = MAX_ROW_BYTES >> 20;
            return Err(io::Error::other(format!(
                "this row is longer than {most} MiB: is a quote left open?"
            )));
        }
        self.ahead.read(&mut buffer[..length])
    }
}
