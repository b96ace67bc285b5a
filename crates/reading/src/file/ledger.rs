//! Hands on the boards that are found, and accounts for all other text.

use std::collections::{BTreeMap, BTreeSet};

use queens_core::Flow;
use queens_formats::limits::MAX_SIZE;
use queens_formats::text::{Fault, Place, ReadError, after_label, is_separator, quoted};

use super::choose::{Choice, Chooser};
use super::doubt::Belief;
use super::window::Window;
use super::{Board, BoardError};
use crate::forms::{Defect, Family, Form, Kind, Unit};
use crate::pattern;
use crate::text::is_comment;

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

/// A size, and whether it is that of a list of packed digits.
type Likeness = (usize, bool);

pub(super) struct Ledger<'a> {
    sink: &'a mut dyn FnMut(Board) -> Flow,
    /// What the boards so far were like, and the first text that is an error if one is like it.
    seen: BTreeSet<Likeness>,
    doubts: BTreeMap<Likeness, ReadError>,
    /// Whether the text that comes next follows a list of columns on its line.
    is_after_list: bool,
    /// The latest line that has been accounted for.
    line: u64,
    /// What is the board of n = 1 if the text has no other, and whether it could hardly be anything else.
    lone_queen: Option<(Place, bool)>,
    passed_over: PassedOver,
}

fn likeness(choice: &Choice) -> Likeness {
    (choice.size, matches!(&choice.form, Form::Records(records) if records.unit == Unit::Digit))
}

fn unknown_form(place: Place, text: &str) -> ReadError {
    place.error(format!(
        "{} could be a board, but its form is unknown: \
         remove it, or name the form of the others with --board-format",
        quoted(text.trim())
    ))
}

impl<'a> Ledger<'a> {
    pub(super) fn new(sink: &'a mut dyn FnMut(Board) -> Flow) -> Self {
        let (seen, doubts, passed_over) = Default::default();
        Self { sink, seen, doubts, is_after_list: false, line: 0, lone_queen: None, passed_over }
    }

    /// Whether `choice` is more likely the one queen of n = 1, as a row and a column.
    pub(super) fn may_be_lone(&self, choice: &Choice, chooser: &Chooser) -> bool {
        self.seen.is_empty() && choice.size == 2 && chooser.asked.size == Some(1)
    }

    /// Hands on the boards of `choice`, after a look at the text before them.
    pub(super) fn take(
        &mut self,
        choice: Choice,
        window: &mut Window,
        chooser: &mut Chooser,
    ) -> Result<(), BoardError> {
        let family = choice.form.family();
        let is_list = matches!(&choice.form, Form::Records(records) if family == Family::Columns && !records.has_lines());
        if choice.start() > window.at {
            self.empty_lists(choice.start(), window, chooser)?;
            let (place, before) = (window.place(window.at), &window.text[window.at..choice.start()]);
            // A letter before the numbers is a mistyped one, unless it is a solver's `v`.
            let is_mistyped = is_list
                && before.ends_with([' ', ','])
                && pattern!(r"(^|[\s,])[?A-Za-pr-uw-z][ ,]+$").is_match(before);
            if is_mistyped || chooser.is_suspect(before) {
                return Err(unknown_form(place, &window.text[window.at..choice.end()]).into());
            }
        }
        if is_list
            && choice.found.len() > 1
            && choice.is_solved()
            && !choice.is_settled
            && chooser.asked.size.is_none()
        {
            let message = format!(
                "this is one wrong board or several right ones of n = {}: give --problem",
                choice.size
            );
            return Err(window.place(choice.start()).error(message).into());
        }
        // Below n = 4, a list among longer ones has lost some queens.
        let size = chooser
            .asked
            .size
            .map(|size| size as usize)
            .or(chooser.size().filter(|_| is_list && choice.size < 4));
        let size = size.unwrap_or(choice.size);
        let way = if likeness(&choice).1 { Family::Json } else { family } as u8;
        let noun = if matches!(family, Family::Grid | Family::Fen) { "row" } else { "queen" };
        for (index, found) in choice.found.iter().enumerate() {
            // Boards that stand side by side share their lines.
            if choice.found.get(index + 1).is_none_or(|next| next.span.start >= found.span.end)
                && index > 0
                && choice.found[index - 1].span.end <= found.span.start
            {
                window.at = found.span.start;
            }
            let place = window.place(found.span.start);
            let misfit = Defect::length(choice.size, noun, size, choice.size);
            let fault = match &found.board {
                Ok(columns) if size == choice.size => {
                    self.hand_on(Board { place, size: size as u32, way, columns: Ok(columns) })?;
                    continue;
                }
                Err(defect) if size == choice.size || !is_list => {
                    fault(defect, family, size, window.place(found.at))
                }
                _ => Fault::Misshapen(place.error(misfit.why)),
            };
            self.hand_on(Board { place, size: size as u32, way, columns: Err(&fault) })?;
        }
        self.seen.extend([likeness(&choice), (choice.size, false)]);
        self.is_after_list = is_list;
        window.at = choice.end();
        self.line = window.place(choice.end()).line;
        chooser.settle(&choice);
        Ok(())
    }

    fn hand_on(&mut self, board: Board) -> Result<(), BoardError> {
        match board.columns {
            _ if board.size > MAX_SIZE => {
                Err(board.place.error(format!("a board may have {MAX_SIZE} rows")).into())
            }
            Err(Fault::Unreadable(error)) => Err(error.clone().into()),
            _ if (self.sink)(board).is_break() => Err(BoardError::Stopped),
            _ => Ok(()),
        }
    }

    /// Hands on each `[]` that stands in a list of boards, up to the offset `end`.
    fn empty_lists(
        &mut self,
        end: usize,
        window: &mut Window,
        chooser: &Chooser,
    ) -> Result<bool, BoardError> {
        let is_listed = |at: &usize| window.text[..*at].trim_end().ends_with(['[', ',']);
        let starts = window.text[window.at..end].match_indices("[]").map(|(at, _)| window.at + at);
        let starts: Vec<usize> = starts.filter(is_listed).collect();
        for &start in &starts {
            let (place, size) = (window.place(start), chooser.size().unwrap_or(0));
            let fault = Fault::Misshapen(place.error("this list is empty"));
            let columns = if chooser.asked.size == Some(0) { Ok(&[][..]) } else { Err(&fault) };
            self.hand_on(Board { place, size: size as u32, way: Family::Columns as u8, columns })?;
            self.seen.insert((size, false));
        }
        Ok(!starts.is_empty())
    }

    /// Accounts for the text up to the offset `end`, in which at most this `choice` is much like a board.
    pub(super) fn pass_over(
        &mut self,
        choice: Option<Choice>,
        end: usize,
        window: &mut Window,
        chooser: &Chooser,
    ) -> Result<(), BoardError> {
        let has_boards = self.empty_lists(end, window, chooser)?;
        let (place, line) = (window.place(window.at), &window.text[window.at..end]);
        let is_after_list = std::mem::take(&mut self.is_after_list) && place.line == self.line;
        let lone = self.seen.is_empty().then(|| lone_queen(line, chooser)).flatten();
        if let Some(is_sure) =
            lone.filter(|&is_sure| self.lone_queen.is_none_or(|(_, was_sure)| is_sure && !was_sure))
        {
            self.lone_queen = Some((place, is_sure));
        }
        if line.contains(" more item") && line.contains("... ") {
            return Err(place.error("Node cut this list short: print it with JSON.stringify").into());
        }
        let belief = choice.as_ref().map_or(Belief::No, |choice| choice.belief);
        let goes_on = is_after_list && pattern!(r"^[ \t,]+(\d+|[?A-Za-z])([ \t,]|\n|$)").is_match(line);
        if belief == Belief::Doubtful
            || goes_on
            || lone.is_none() && !is_comment(line) && chooser.is_suspect(line)
        {
            return Err(unknown_form(place, line).into());
        } else if let Some((size, is_packed)) =
            choice.as_ref().map(likeness).filter(|_| belief == Belief::IfOthersAlike)
        {
            // A wrong list of packed digits may have lost one, or gained one.
            for size in size - usize::from(is_packed)..=size + usize::from(is_packed) {
                self.doubts.entry((size, is_packed)).or_insert_with(|| unknown_form(place, line));
            }
        }
        let is_ornament = |it: char| is_separator(it) || "-=+_~*#$".contains(it) || ('─'..='╿').contains(&it);
        if place.line > self.line && !has_boards && !line.chars().all(is_ornament) {
            self.line = place.line;
            self.passed_over.lines += 1;
            self.passed_over.first.get_or_insert(place.line);
            if self.seen.is_empty() && self.passed_over.text.len() < KEPT {
                self.passed_over.text.extend(line.chars().take(KEPT));
            }
        }
        Ok(())
    }

    pub(super) fn close(mut self, chooser: &Chooser) -> Result<PassedOver, BoardError> {
        // Among other text, a digit is as likely a count.
        let is_wanted = |is_sure: bool| {
            chooser.asked.size.map_or(is_sure || self.passed_over.lines <= 1, |size| size == 1)
        };
        if let Some((place, _)) =
            self.lone_queen.filter(|&(_, is_sure)| self.seen.is_empty() && is_wanted(is_sure))
        {
            self.passed_over.lines = self.passed_over.lines.saturating_sub(1);
            self.passed_over.first.take_if(|_| self.passed_over.lines == 0);
            self.hand_on(Board { place, size: 1, way: Family::Columns as u8, columns: Ok(&[0]) })?;
        }
        self.seen.extend(chooser.asked.size.map(|size| (size as usize, false)));
        let doubts = self.doubts.into_iter().filter(|(likeness, _)| self.seen.contains(likeness));
        match doubts.min_by_key(|(_, error)| error.place.line) {
            Some((_, error)) => Err(error.into()),
            None => Ok(self.passed_over),
        }
    }
}

fn fault(defect: &Defect, family: Family, size: usize, place: Place) -> Fault {
    let names_rows = matches!(family, Family::Pairs | Family::Algebraic);
    let error = place.error(defect.why.clone());
    match defect.kind {
        Kind::Blank | Kind::Partial => Fault::Partial(error),
        Kind::Length if names_rows && defect.queens < size => Fault::Partial(error),
        Kind::Length | Kind::Malformed => Fault::Misshapen(error),
        Kind::Illegible => Fault::Unreadable(error),
    }
}

/// The board of n = 1 is `0`, `[1]`, `a1` or `queen(1,1)`, which other text is full of. If `line` could be that,
/// this says whether it could hardly be anything else.
fn lone_queen(line: &str, chooser: &Chooser) -> Option<bool> {
    let body = after_label(line).trim();
    let has_base = chooser.asked.base.is_none_or(|base| !body.contains(if base == 0 { '1' } else { '0' }));
    if line.len() > 80 || !line.contains(['0', '1']) && body.chars().count() != 1 {
        return None;
    }
    let sure = pattern!(
        r#"(?ix) ^(q|q?a1)$ | \[\s*[01]\s*\]\W*$ | \([01],\) | (\[\(|\bq\(|\bqueen\()(0,\ ?0|1,\ ?1)\)\W*$
        | \{"?(0"?:\ 0|1"?:\ 1)\} | \(1\ -->\ 1\)"#
    );
    let is_pair = pattern!(r"^\D*(0\D+0|1\D+1)\D*$").is_match(line) && chooser.asked.size == Some(1);
    let is_symbol = pattern!(r"^[01*\#@XxO]$").is_match(line.trim());
    let is_sure = sure.is_match(body) || sure.is_match(line.trim()) || is_pair;
    (is_sure || is_symbol).then_some(is_sure).filter(|_| has_base)
}
