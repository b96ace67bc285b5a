//! Streams boards as text.
//!
//! A listing has millions of small boards, and a row's text depends only on its queen's column. So
//! each of the n texts is made once, padded to a fixed width, and a board is n copies of that width
//! which overlap the padding. Wide boards, which come a few at a time, are formatted row by row.

use std::io::{self, Write};

use crate::chess::push_file;

/// The width of a copy: two vector stores on any 64-bit CPU.
const PADDED: usize = 32;

/// The widest board whose rows all fit in [`PADDED`] bytes. JSON adds three to a row.
const NARROW: u32 = PADDED as u32 - 3;

/// How much is gathered before it is written: what a pipe holds.
const BUFFER: usize = 64 << 10;

/// A way to write a board. The examples are the first solution of n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum BoardFormat {
    /// A line for each row, `.Q..`, and a blank line between boards.
    Grid,
    /// One array of boards, as LeetCode returns it: `[[".Q..","...Q","Q...","..Q."]]`.
    Json,
    /// `1 3 0 2`.
    Columns,
    /// `b4 d3 a2 c1`.
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`.
    Fen,
}

/// Writes boards of one size in constant memory. It has its own buffer.
///
/// ```
/// use queens_formats::{BoardFormat, BoardWriter};
///
/// let mut writer = BoardWriter::new(Vec::new(), BoardFormat::Fen, 4);
/// writer.write(&[1, 3, 0, 2])?;
/// assert_eq!(writer.finish()?, b"1Q2/3Q/Q3/2Q1\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct BoardWriter<W: Write> {
    out: W,
    format: BoardFormat,
    size: u32,
    /// For a narrow board, the padded text and its length for a queen in each column.
    rows: Vec<([u8; PADDED], usize)>,
    buffer: Vec<u8>,
    started: bool,
}

impl<W: Write> BoardWriter<W> {
    pub fn new(out: W, format: BoardFormat, size: u32) -> Self {
        let padded = |column: u32| {
            let mut text = Vec::new();
            push_row(&mut text, format, size, 0, column);
            (std::array::from_fn(|index| text.get(index).copied().unwrap_or(0)), text.len())
        };
        let tabulated = size <= NARROW && format != BoardFormat::Algebraic;
        let rows = if tabulated { (0..size).map(padded).collect() } else { Vec::new() };
        Self { out, format, size, rows, buffer: Vec::new(), started: false }
    }

    /// Writes the board whose queens are in `columns`, top row first. One that does not fit the size
    /// is an error of kind [`InvalidInput`](io::ErrorKind::InvalidInput).
    pub fn write(&mut self, columns: &[u32]) -> io::Result<()> {
        let size = self.size;
        if columns.len() != size as usize || columns.iter().fold(false, |off, &column| off | (column >= size))
        {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("a board is not {size}×{size}")));
        }
        match (self.format, self.started) {
            (BoardFormat::Json, false) => self.buffer.extend_from_slice(b"[["),
            (BoardFormat::Json, true) => self.buffer.extend_from_slice(b",["),
            (BoardFormat::Grid, true) => self.buffer.push(b'\n'),
            _ => {}
        }
        self.started = true;
        if self.rows.is_empty() {
            for (row, &column) in (0..).zip(columns) {
                self.drain_if_full()?;
                push_row(&mut self.buffer, self.format, size, row, column);
            }
        } else {
            self.copy_rows(columns);
        }
        // The end of the board takes the place of the last row's separator.
        self.buffer.truncate(self.buffer.len() - usize::from(size > 0));
        self.buffer.push(if self.format == BoardFormat::Json { b']' } else { b'\n' });
        self.drain_if_full()
    }

    /// It stays a function of its own, so that its loop has every register.
    #[inline(never)]
    fn copy_rows(&mut self, columns: &[u32]) {
        let (start, longest_row) = (self.buffer.len(), columns.len() + 3);
        self.buffer.resize(start + columns.len() * longest_row + PADDED, 0);
        let (rows, mut rest) = (&self.rows[..], &mut self.buffer[start..]);
        for &column in columns {
            let (text, length) = &rows[column as usize];
            rest[..PADDED].copy_from_slice(text);
            rest = &mut rest[*length..];
        }
        let unused = rest.len();
        self.buffer.truncate(self.buffer.len() - unused);
    }

    fn drain_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() < BUFFER { Ok(()) } else { self.flush() }
    }

    /// Passes on every board so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        self.out.flush()
    }

    /// Closes the JSON array, flushes, and gives the output back. A dropped writer does neither.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == BoardFormat::Json {
            self.buffer.extend_from_slice(if self.started { b"]\n" } else { b"[]\n" });
        }
        self.flush()?;
        Ok(self.out)
    }
}

/// Appends one row, and the byte that separates it from the next.
fn push_row(text: &mut Vec<u8>, format: BoardFormat, size: u32, row: u32, column: u32) {
    let push_cells = |text: &mut Vec<u8>| {
        let start = text.len();
        text.resize(start + size as usize, b'.');
        text[start + column as usize] = b'Q';
    };
    let push_gap = |text: &mut Vec<u8>, gap: u32| {
        if gap > 0 {
            push_number(text, gap);
        }
    };
    match format {
        BoardFormat::Grid => {
            push_cells(text);
            text.push(b'\n');
        }
        BoardFormat::Json => {
            text.push(b'"');
            push_cells(text);
            text.extend_from_slice(b"\",");
        }
        BoardFormat::Columns => {
            push_number(text, column);
            text.push(b' ');
        }
        BoardFormat::Algebraic => {
            push_file(text, column);
            push_number(text, size - row);
            text.push(b' ');
        }
        BoardFormat::Fen => {
            push_gap(text, column);
            text.push(b'Q');
            push_gap(text, size - 1 - column);
            text.push(b'/');
        }
    }
}

/// Several times as fast as `write!`, which counts on a board of millions of rows.
fn push_number(text: &mut Vec<u8>, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}
