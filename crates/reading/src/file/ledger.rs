//! Hands on the boards that are found, and accounts for all other text.

use std::collections::{BTreeMap, BTreeSet};

use queens_core::Flow;
use queens_formats::limits::MAX_SIZE;
use queens_formats::text::{Fault, Place, ReadError, is_separator, quoted, words};

use super::belief::Belief;
use super::choice::Choice;
use super::choose::Chooser;
use super::lone::lone_queen;
use super::window::Here;
use super::{Board, BoardError, BoardReader};
use crate::forms::{Defect, Family, Form, Kind, Unit};
use crate::pattern;
use crate::text::is_comment;

/// How much of the text that is passed over is kept.
const KEPT: usize = 64 << 10;

type Step = Result<(), BoardError>;

/// The lines that hold no part of a board. Blank lines and rules are not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassedOver {
    pub lines: u64,
    /// The number of the first.
    pub first: Option<u64>,
    /// Their text, as far as it is kept, if there is no board.
    pub text: String,
}

/// A size, and whether it is that of a list of packed digits.
type Likeness = (usize, bool);

fn likeness(choice: &Choice) -> Likeness {
    (choice.size, matches!(&choice.form, Form::Records(records) if records.unit == Unit::Digit))
}

pub(super) struct Ledger<'a> {
    sink: &'a mut dyn FnMut(Board) -> Flow,
    /// What the boards so far were like, and the first text that is an error if one is like it.
    seen: BTreeSet<Likeness>,
    doubts: BTreeMap<Likeness, ReadError>,
    /// The latest line that has been accounted for, and whether a list of columns ended on it.
    line: u64,
    has_list: bool,
    /// What is the board of n = 1 if the text has no other, and whether it could hardly be anything else.
    lone_queen: Option<(Place, bool)>,
    passed_over: PassedOver,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(sink: &'a mut dyn FnMut(Board) -> Flow) -> Self {
        let (seen, doubts, passed_over) = Default::default();
        Self { sink, seen, doubts, line: 0, has_list: false, lone_queen: None, passed_over }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// Hands on the boards of `choice`, which start on the line `here`.
    pub(super) fn take(&mut self, choice: &Choice, mut here: Here, chooser: &Chooser) -> Step {
        self.look_before(choice, here, chooser)?;
        let family = choice.form.family();
        let way = if likeness(choice).1 { Family::Json } else { family } as u8;
        // Below n = 4, a list among longer ones has lost some queens.
        let is_pinned = chooser.asked.size.is_some() || choice.is_list() && choice.size < 4;
        let size = chooser.size().filter(|_| is_pinned).unwrap_or(choice.size);
        for found in &choice.found {
            here = here.moved_to(found.span.start);
            let fault: Fault;
            let columns = match &found.board {
                Ok(columns) if size == choice.size => Ok(&columns[..]),
                Err(defect) if size == choice.size || !choice.is_list() => {
                    fault = fault_of(defect, family, size, here.moved_to(found.at).place);
                    Err(&fault)
                }
                _ => {
                    let noun = if matches!(family, Family::Grid | Family::Fen) { "row" } else { "queen" };
                    fault =
                        Fault::Misshapen(here.place.error(Defect::length(choice.size, noun, size, 0).why));
                    Err(&fault)
                }
            };
            self.hand_on(Board { place: here.place, size: size as u32, way, columns })?;
        }
        if !choice.is_settled {
            self.seen.extend([likeness(choice), (choice.size, false)]);
        }
        self.line = here.moved_to(choice.end()).place.line;
        self.has_list = choice.is_list();
        Ok(())
    }

    /// Refuses a `choice` that would leave something unread before it, or that may be read in two ways.
    fn look_before(&mut self, choice: &Choice, here: Here, chooser: &Chooser) -> Step {
        let before = choice.before();
        if !before.is_empty() {
            self.take_empty_lists(here, before, chooser)?;
            // A letter before the numbers is a mistyped one, unless it is a solver's `v`.
            let last_word = before.trim_end_matches([' ', ',']).rsplit([' ', ',']).next().unwrap_or_default();
            let is_mistyped = choice.is_list()
                && before.ends_with([' ', ','])
                && matches!(
                    last_word.as_bytes(),
                    [b'?' | b'A'..=b'Z' | b'a'..=b'p' | b'r'..=b'u' | b'w'..=b'z']
                );
            if is_mistyped || chooser.is_suspect(before) {
                return Err(unknown_form(here.place, &here.text[here.at..choice.end()]).into());
            }
        }
        if choice.is_list() && choice.found.len() > 1 && !choice.is_settled && chooser.asked.size.is_none() {
            let size = choice.size;
            let message =
                format!("this is one wrong board or several right ones of n = {size}: give --problem");
            return Err(here.moved_to(choice.start()).place.error(message).into());
        }
        Ok(())
    }

    fn hand_on(&mut self, board: Board) -> Step {
        match board.columns {
            _ if board.size > MAX_SIZE => {
                Err(board.place.error(format!("a board may have {MAX_SIZE} rows")).into())
            }
            Err(Fault::Unreadable(error)) => Err(error.clone().into()),
            _ if (self.sink)(board).is_break() => Err(BoardError::Stopped),
            _ => Ok(()),
        }
    }

    /// Hands on each `[]` that stands in a list of boards, in the `text` that starts `here`.
    fn take_empty_lists(&mut self, mut here: Here, text: &str, chooser: &Chooser) -> Step {
        let start = here.at;
        for at in memchr::memchr_iter(b'[', text.as_bytes()).map(|at| start + at) {
            if here.text[at..].starts_with("[]") && here.text[..at].trim_end().ends_with(['[', ',']) {
                here = here.moved_to(at);
                let size = chooser.size().unwrap_or(0);
                let fault = Fault::Misshapen(here.place.error("this list is empty"));
                let columns = if chooser.asked.size == Some(0) { Ok(&[][..]) } else { Err(&fault) };
                self.hand_on(Board {
                    place: here.place,
                    size: size as u32,
                    way: Family::Columns as u8,
                    columns,
                })?;
                self.seen.insert((size, false));
                self.line = here.place.line;
            }
        }
        Ok(())
    }

    /// Accounts for the line `here`, on which at most this `choice` is much like a board.
    pub(super) fn pass_over(&mut self, choice: Option<&Choice>, here: Here, chooser: &Chooser) -> Step {
        let (line, place) = (here.line().0, here.place);
        let lengthens_list = std::mem::take(&mut self.has_list)
            && place.line == self.line
            && pattern!(r"^[ \t,]+(\d+|[?A-Za-z])([ \t,]|$)").is_match(line);
        self.take_empty_lists(here, line, chooser)?;
        let lone = self.seen.is_empty().then(|| lone_queen(line, chooser.asked)).flatten();
        if lone > self.lone_queen.map(|(_, is_sure)| is_sure) {
            self.lone_queen = lone.map(|is_sure| (place, is_sure));
        }
        let belief = choice.map_or(Belief::No, |choice| choice.belief);
        let is_suspect = lone.is_none() && !is_comment(line) && chooser.is_suspect(line);
        if line.contains("... ") && line.contains(" more item") {
            return Err(place.error("Node cut this list short: print it with JSON.stringify").into());
        } else if belief == Belief::Doubtful || lengthens_list || is_suspect {
            return Err(unknown_form(place, line).into());
        } else if let (Belief::IfOthersAlike, Some((size, is_packed))) = (belief, choice.map(likeness)) {
            // A wrong list of packed digits may have lost one, or gained one.
            for size in size - usize::from(is_packed)..=size + usize::from(is_packed) {
                self.doubts.entry((size, is_packed)).or_insert_with(|| unknown_form(place, line));
            }
        }
        let is_ornament = |it: char| is_separator(it) || "-=+_~*#$".contains(it) || ('─'..='╿').contains(&it);
        let is_files = || {
            words(line).nth(1).is_some() && words(line).zip('a'..).all(|(word, file)| word.chars().eq([file]))
        };
        if place.line > self.line && !line.chars().all(is_ornament) && !is_files() {
            self.line = place.line;
            self.passed_over.lines += 1;
            self.passed_over.first.get_or_insert(place.line);
            if self.seen.is_empty() && self.passed_over.text.len() < KEPT {
                self.passed_over.text.extend(line.chars().take(KEPT).chain(['\n']));
            }
        }
        Ok(())
    }

    pub(super) fn close(mut self, asked: BoardReader) -> Result<PassedOver, BoardError> {
        // Among other text, a digit is as likely a count.
        let is_all = self.passed_over.lines <= 1;
        if let Some((place, is_sure)) = self.lone_queen
            && self.seen.is_empty()
            && asked.size.map_or(is_sure || is_all, |size| size == 1)
        {
            self.passed_over.lines = self.passed_over.lines.saturating_sub(1);
            self.passed_over.first.take_if(|_| is_all);
            self.hand_on(Board { place, size: 1, way: Family::Columns as u8, columns: Ok(&[0]) })?;
        }
        self.seen.extend(asked.size.map(|size| (size as usize, false)));
        let doubts = self.doubts.into_iter().filter(|(likeness, _)| self.seen.contains(likeness));
        match doubts.min_by_key(|(_, error)| error.place.line) {
            Some((_, error)) => Err(error.into()),
            None => Ok(self.passed_over),
        }
    }
}

fn unknown_form(place: Place, text: &str) -> ReadError {
    place.error(format!(
        "{} could be a board, but its form is unknown: \
         remove it, or name the form of the others with --board-format",
        quoted(text.trim())
    ))
}

fn fault_of(defect: &Defect, family: Family, size: usize, place: Place) -> Fault {
    let names_rows = matches!(family, Family::Pairs | Family::Algebraic);
    let error = place.error(defect.why.clone());
    match defect.kind {
        Kind::Blank | Kind::Partial => Fault::Partial(error),
        Kind::Length if names_rows && defect.queens < size => Fault::Partial(error),
        Kind::Length | Kind::Malformed => Fault::Misshapen(error),
        Kind::Illegible => Fault::Unreadable(error),
    }
}
