//! Hands on the boards that are found, and accounts for all other text.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use queens_core::Flow;
use queens_sys::text::counted;

use super::{Board, BoardError, BoardReader, Family, Step};
use crate::limits::MAX_SIZE;
use crate::text::{Fault, Place, ReadError, quoted};

/// How much of the text that is passed over is kept.
const KEPT: usize = 64 << 10;

/// The lines that hold no part of a board. Blank lines and rules are not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassedOver {
    pub lines: u64,
    /// The number of the first.
    pub first: Option<u64>,
    /// Their text, as far as it is kept, if there is no board.
    pub text: String,
}

/// A board as it was found.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) place: Place,
    pub(super) last_line: u64,
    pub(super) size: usize,
    pub(super) family: Family,
}

pub(super) struct Ledger<'a> {
    pub(super) asked: BoardReader,
    sink: &'a mut dyn FnMut(Board) -> Flow,
    /// The latest board.
    pub(super) last: Option<Entry>,
    /// Set while the boards are a solver's second showing of its answer.
    pub(super) way: Option<u8>,
    /// How many lines from the latest board its labels may stand, and whether this line could be those.
    pub(super) reach: u8,
    pub(super) may_be_labels: bool,
    /// A board that is the labels of a table if that comes next, such as `0 1 2 3`.
    heading: Option<(Entry, Result<Vec<u32>, Fault>)>,
    /// By a size, the first text that is a wrong board if the others have that size.
    doubts: BTreeMap<(usize, bool), ReadError>,
    /// The sizes of the boards so far, in the same form.
    sizes: BTreeSet<(usize, bool)>,
    /// The lines that a board may yet claim.
    unclaimed: VecDeque<u64>,
    last_noted: u64,
    passed_over: PassedOver,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(asked: BoardReader, sink: &'a mut dyn FnMut(Board) -> Flow) -> Self {
        Self {
            asked,
            sink,
            last: None,
            way: None,
            reach: 0,
            may_be_labels: false,
            heading: None,
            doubts: BTreeMap::new(),
            sizes: BTreeSet::new(),
            unclaimed: VecDeque::new(),
            last_noted: 0,
            passed_over: PassedOver::default(),
        }
    }

    pub(super) fn wants(&self, family: Family) -> bool {
        self.asked.family.is_none_or(|asked| asked.includes(family))
    }

    /// The size that was given, or else that of the latest board.
    pub(super) fn size(&self) -> Option<usize> {
        self.asked.size.map(|size| size as usize).or(self.last.map(|last| last.size))
    }

    pub(super) fn board(&mut self, entry: Entry, columns: Result<&[u32], &Fault>) -> Step {
        if let Some((heading, _)) = self.heading {
            let reach = match (heading.family, entry.family) {
                (Family::Algebraic, below) if below != Family::Algebraic => 3,
                (_, Family::Grid) => self.reach.into(),
                _ => 0,
            };
            let is_near = (1..=reach).contains(&entry.place.line.saturating_sub(heading.last_line));
            self.end_heading(is_near && entry.size == heading.size)?;
        }
        self.claim(entry.place.line, entry.last_line);
        let own_size = as_size(entry.size, entry.place)?;
        let size = self.asked.size.unwrap_or(own_size);
        let misfit: Fault;
        let columns = match columns {
            Err(Fault::Unreadable(error)) => return Err(error.clone().into()),
            Ok(_) if size != own_size => {
                misfit = wrong_length(entry, size as usize);
                Err(&misfit)
            }
            other => other,
        };
        if self.last.is_none_or(|last| last.size != entry.size) {
            self.sizes.insert((entry.size, false));
        }
        self.last = Some(entry);
        let way = self.way.unwrap_or(entry.family as u8);
        match (self.sink)(Board { place: entry.place, size, way, columns }) {
            Flow::Continue(()) => Ok(()),
            Flow::Break(()) => Err(BoardError::Stopped),
        }
    }

    /// A board that counts up, as the labels above and below a grid do.
    pub(super) fn heading(&mut self, entry: Entry, columns: Result<Vec<u32>, Fault>) -> Step {
        self.end_heading(false)?;
        if !self.may_be_labels && entry.family != Family::Algebraic {
            return self.board(entry, columns.as_deref());
        }
        self.claim(entry.place.line, entry.last_line);
        let is_above = |last: &Entry| {
            last.family == Family::Grid
                && last.size == entry.size
                && entry.place.line <= last.last_line + u64::from(self.reach)
        };
        if entry.family == Family::Algebraic || self.last.filter(is_above).is_none() {
            self.heading = Some((entry, columns));
        }
        Ok(())
    }

    /// Settles whether the heading that is held was one.
    pub(super) fn end_heading(&mut self, was_heading: bool) -> Step {
        match self.heading.take() {
            Some((entry, columns)) if !was_heading => self.board(entry, columns.as_deref()),
            _ => Ok(()),
        }
    }

    /// Notes `text` as an error if any board has this `size`. With `packed`, that board must be written as
    /// digits with nothing between them, since a count looks like one.
    pub(super) fn doubt(&mut self, size: usize, packed: bool, place: Place, text: &str) {
        self.doubts.entry((size, packed)).or_insert_with(|| unknown_form(place, text));
    }

    pub(super) fn saw_packed(&mut self, size: usize) {
        self.sizes.insert((size, true));
    }

    /// Notes text on `line` as passed over, unless a board claims that line.
    pub(super) fn note(&mut self, line: u64, text: &str) {
        if self.last.is_none() && self.passed_over.text.len() < KEPT {
            let gap = if line == self.last_noted || self.last_noted == 0 { "" } else { "\n" };
            self.passed_over.text.extend(gap.chars().chain(text.chars().take(KEPT)));
        }
        if line > self.last_noted {
            self.unclaimed.push_back(line);
            self.last_noted = line;
        }
    }

    /// Says that these lines are part of a board.
    pub(super) fn claim(&mut self, first: u64, last: u64) {
        let from = self.unclaimed.partition_point(|&line| line < first);
        self.unclaimed.drain(from..self.unclaimed.partition_point(|&line| line <= last).max(from));
        self.last_noted = self.last_noted.max(last);
    }

    /// Says that no board that is still to come starts before `line`.
    pub(super) fn settle(&mut self, line: u64) {
        while let Some(passed) = self.unclaimed.front().copied().filter(|&passed| passed < line) {
            self.unclaimed.pop_front();
            self.passed_over.lines += 1;
            self.passed_over.first.get_or_insert(passed);
        }
    }

    pub(super) fn lines_passed_over(&self) -> u64 {
        self.passed_over.lines + self.unclaimed.len() as u64
    }

    pub(super) fn close(mut self) -> Result<PassedOver, BoardError> {
        self.sizes.extend(self.asked.size.map(|size| (size as usize, false)));
        let doubts = self.doubts.iter().filter(|(size, _)| self.sizes.contains(size));
        if let Some((_, error)) = doubts.min_by_key(|(_, error)| error.place.line) {
            return Err(error.clone().into());
        }
        self.settle(u64::MAX);
        Ok(self.passed_over)
    }
}

/// `rows` as the size of the board at `place`.
pub(super) fn as_size(rows: usize, place: Place) -> Result<u32, ReadError> {
    let size = u32::try_from(rows).ok().filter(|&size| size <= MAX_SIZE);
    size.ok_or_else(|| place.error(format!("a board may have {MAX_SIZE} rows")))
}

pub(super) fn wrong_length(entry: Entry, size: usize) -> Fault {
    let noun = if matches!(entry.family, Family::Grid | Family::Fen) { "row" } else { "queen" };
    Fault::Misshapen(entry.place.error(format!("the board has {}, not {size}", counted(entry.size, noun))))
}

pub(super) fn unknown_form(place: Place, text: &str) -> ReadError {
    place.error(format!(
        "{} could be a board, but its form is unknown: \
         remove it, or name the form of the others with --board-format",
        quoted(text.trim())
    ))
}
