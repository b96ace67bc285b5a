//! Reads boards from a stream, in any form.

use std::collections::VecDeque;
use std::io::Read;
use std::iter::repeat_n;

use super::form::{BoardStyle, Form, guess, vote};
use super::grid::{Found, Grid};
use super::segments::{Segment, Segments, words};
use super::{Board, BoardError, lists};
use crate::limits::{MAX_BOARD_BYTES, MAX_SIZE};
use crate::text::{Place, ReadError, quoted};

/// How many segments, and how many bytes of them, vote on the form.
const SAMPLE: (usize, usize) = (256, 64 << 10);

/// The smallest n at which every form is plain.
const PLAIN: u32 = 4;

/// The boards of a text, in linear time and in the memory of one board. They all have one form and
/// one size. Headings, rules and counts are passed over.
///
/// ```
/// use queens_formats::{BoardReader, BoardStyle};
///
/// let text = "Solution 1: [2, 4, 1, 3]\nTotal: 1\n";
/// let mut boards = BoardReader::new(text.as_bytes(), None, BoardStyle::default());
/// assert_eq!(boards.next().unwrap()?.columns, [1, 3, 0, 2]);
/// assert!(boards.next().is_none());
/// # Ok::<(), queens_formats::BoardError>(())
/// ```
pub struct BoardReader<R> {
    segments: Segments<R>,
    sample: VecDeque<Segment>,
    spare: String,
    style: BoardStyle,
    size: Option<u32>,
    grid: Grid,
    found: Found,
    /// How deep in brackets the last board was, if there has been one.
    last_depth: Option<u32>,
    /// A lone 0 or 1. It is the board of n = 1 if the text has no other.
    lone_digit: Option<Place>,
    /// How many segments with text in them were not boards.
    passed_over: u64,
    /// Where the latest lines that were as wide as a row, and no rows, began, and how many there are.
    strange_rows: Option<(Place, u32)>,
    other_text: Option<(Place, String)>,
    ended: bool,
}

impl<R: Read> BoardReader<R> {
    /// A reader of boards of `size` rows, or else of the size that the first boards have. It has its own
    /// buffer, and reads UTF-8 or what a byte-order mark says.
    pub fn new(source: R, size: Option<u32>, style: BoardStyle) -> Self {
        let roomy = |size: u32| u64::from(size).pow(2).saturating_mul(32).saturating_add(16 << 20);
        Self {
            segments: Segments::new(source, size.map_or(MAX_BOARD_BYTES, roomy).min(MAX_BOARD_BYTES)),
            sample: VecDeque::new(),
            spare: String::new(),
            style,
            size,
            grid: Grid::default(),
            found: Found::new(),
            last_depth: None,
            lone_digit: None,
            passed_over: 0,
            strange_rows: None,
            other_text: None,
            ended: false,
        }
    }

    /// The size that was given, or that the boards so far have.
    pub fn size(&self) -> Option<u32> {
        self.size
    }

    /// The first text that was passed over, cut short and between backticks, to show if there are no boards.
    pub fn other_text(&self) -> Option<(Place, &str)> {
        self.other_text.as_ref().map(|(place, text)| (*place, text.as_str()))
    }

    /// Takes in one segment.
    fn step(&mut self) -> Result<(), BoardError> {
        if self.sample.is_empty() && (self.style.form.is_none() || self.size.is_none()) {
            self.settle()?;
        }
        let next = match self.sample.pop_front() {
            None => self.segments.next(std::mem::take(&mut self.spare))?,
            sampled => sampled,
        };
        let Some(segment) = next else { return self.end() };
        if self.take(&segment) {
            self.last_depth = Some(segment.depth);
            self.strange_rows = None;
        } else {
            self.refuse_board_shape(&segment).map_err(BoardError::Unreadable)?;
            self.pass_over(&segment).map_err(BoardError::Unreadable)?;
        }
        self.spare = segment.text;
        Ok(())
    }

    fn settle(&mut self) -> Result<(), BoardError> {
        let (mut guesses, mut bytes) = (Vec::new(), 0);
        while self.sample.len() < SAMPLE.0
            && bytes < SAMPLE.1
            && let Some(segment) = self.segments.next(String::new())?
        {
            guesses.extend(guess(&segment, self.style.format, self.size));
            bytes += segment.text.len();
            self.sample.push_back(segment);
        }
        if let Some(winner) = vote(&guesses, self.size) {
            let size = u32::try_from(winner.size).ok().filter(|&size| size <= MAX_SIZE);
            let too_large = || self.sample[0].place.error(format!("a board may have {MAX_SIZE} rows"));
            self.size = Some(self.size.or(size).ok_or_else(|| BoardError::Unreadable(too_large()))?);
            self.style.form.get_or_insert(winner.form);
        }
        Ok(())
    }

    /// Reads what `segment` has of a board, and says whether there was anything.
    fn take(&mut self, segment: &Segment) -> bool {
        let Some(size) = self.size else { return false };
        if segment.is_list() && segment.depth > 1 && segment.text.trim().is_empty() {
            let wrong =
                || BoardError::Malformed(segment.place.error(format!("this list is empty, but n is {size}")));
            let empty = Board { place: segment.place, columns: Vec::new() };
            self.found.push_back(if size == 0 { Ok(empty) } else { Err(wrong()) });
            return true;
        }
        let board = match self.style.form {
            None => None,
            Some(Form::Bits | Form::Columns) if size == 1 && self.style.has_counts && !segment.is_list() => {
                None
            }
            Some(form @ (Form::Symbols | Form::Bits)) => {
                return self.grid.take(segment, form == Form::Bits, size, &mut self.found);
            }
            Some(Form::Columns) => lists::columns(segment, size, &mut self.style.base),
            Some(Form::Algebraic) => lists::algebraic(segment, size),
            Some(Form::Fen) => lists::fen(segment, size),
        };
        board.map(|board| self.found.push_back(board)).is_some()
    }

    /// Refuses text that has the shape of a board and none of its symbols, such as `[None, None, None, None]`.
    fn refuse_board_shape(&mut self, segment: &Segment) -> Result<(), ReadError> {
        let (Some(form), Some(size @ PLAIN..)) = (self.style.form, self.size) else { return Ok(()) };
        let items = words(&segment.text);
        let is_row = matches!(form, Form::Symbols | Form::Bits)
            && items.clone().flat_map(str::chars).count() == size as usize;
        let (start, rows) = self.strange_rows.unwrap_or((segment.place, 0));
        self.strange_rows = is_row.then_some((start, rows + 1));
        if is_row && rows + 1 == size {
            return Err(start.error(format!(
                "these {size} lines have the shape of a board, but no queen: write Q for a queen and . for a free square"
            )));
        }
        match items.clone().next() {
            Some(first) if segment.is_list() && !is_row && items.eq(repeat_n(first, size as usize)) => {
                Err(segment
                    .place
                    .error(format!("this list has {} for every row, and no queen", quoted(first))))
            }
            _ => Ok(()),
        }
    }

    /// Notes text that is not a board, and refuses it if to skip it could hide one.
    fn pass_over(&mut self, segment: &Segment) -> Result<(), ReadError> {
        if words(&segment.text).next().is_none() {
            return Ok(());
        }
        self.passed_over += 1;
        self.other_text.get_or_insert_with(|| (segment.place, quoted(segment.text.trim())));
        let body = segment.body().trim();
        if let Some(number) = lists::number(body) {
            self.style.has_counts = true;
            let only_column = if self.style.form == Some(Form::Bits) { Some(1) } else { self.style.base };
            let is_column =
                only_column.map_or((0..=1).contains(&number), |column| number == i64::from(column));
            if is_column && (self.style.form.is_some() || body == segment.text.trim()) {
                self.lone_digit.get_or_insert(segment.place);
            }
        } else if segment.depth > 0 && body.contains("... ") && body.contains(" more item") {
            return Err(segment.place.error("Node cut this list short: print it with JSON.stringify"));
        } else if let (None, Some(form), Some(size @ PLAIN..)) =
            (self.style.format, self.style.form, self.size)
            && let Some(other) = guess(segment, None, self.size)
            && (other.sure && other.size == size as usize && other.form != form)
        {
            let (first, other) = (form.format(), other.form.format());
            return Err(segment.place.error(format!(
                "this looks like a board in another form ({other}) than the rest ({first}): \
                 choose the one to read with --board-format"
            )));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), BoardError> {
        self.ended = true;
        if let (Some(1..), Some(place)) = (self.last_depth, self.segments.unclosed()) {
            return Err(BoardError::Unreadable(place.error("the text ends inside a list: it was cut short")));
        }
        self.grid.finish(self.size.unwrap_or(0), &mut self.found);
        let takes_digits = matches!(self.style.form, None | Some(Form::Bits | Form::Columns));
        // Among other text, a digit is as likely a count, or one column of a board that was not recognised.
        let is_one = self.size.map_or(self.passed_over == 1, |size| size == 1);
        if self.last_depth.is_none() && is_one && takes_digits {
            self.size = self.size.or(self.lone_digit.map(|_| 1));
            self.found.extend(self.lone_digit.map(|place| Ok(Board { place, columns: vec![0] })));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, BoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() && !self.ended {
            if let Err(error) = self.step() {
                self.found.push_back(Err(error));
            }
        }
        let next = self.found.pop_front()?;
        if matches!(next, Err(BoardError::Unreadable(_) | BoardError::Io(_))) {
            self.ended = true;
            self.found.clear();
        }
        Some(next)
    }
}
