//! Chooses the form of the boards that start on a line of a file.
//!
//! The forms that the file has used go on for as long as they find solutions, so a listing is scanned once.
//! Anywhere else, every form that the line suggests is tried. A solution does not turn up by chance, so it
//! decides. Short of that, `belief` says whether a form can be trusted to blame the text.

use queens_formats::grid::line_at;
use queens_formats::text::has_word;
use queens_formats::{fen, suspect};

use super::BoardReader;
use super::belief::{Belief, belief, has_evidence};
use super::choice::Choice;
use super::window::Here;
use crate::forms::{self, Family, Form, Found, Kind};
use crate::text::is_comment;

/// How many forms are remembered. A program may show each board in several.
const REMEMBERED: usize = 4;
/// Once a file has this many wrong boards, its form is not questioned for each further one.
const MANY_WRONG: usize = 100;
/// A table that is no board, and has more lines than this, is not tried again from each of them.
const LONG_TABLE: usize = 8;
/// No other form can compete with one that finds a solution of this size.
const LARGE: usize = 100;

/// What came of a line.
pub(super) struct Chosen<'a> {
    pub(super) choice: Option<Choice<'a>>,
    /// The furthest offset that any form has read up to, and that any with a line for each queen has.
    pub(super) reach: usize,
    table_end: usize,
}

impl<'a> Chosen<'a> {
    /// The choice, if it is surely boards.
    pub(super) fn boards(&self) -> Option<&Choice<'a>> {
        self.choice.as_ref().filter(|choice| choice.belief == Belief::Sure)
    }
}

pub(super) struct Chooser {
    pub(super) asked: BoardReader,
    /// The forms and sizes so far, the latest first.
    settled: Vec<(Form, usize)>,
    /// The line on which the latest boards ended.
    pub(super) last_line: u64,
    /// A size, and the number of the first column in the lists of that size.
    base: Option<(usize, u8)>,
    wrong: usize,
    /// The latest line like `Solution 7:` that started no board.
    heading: String,
    /// How many more lines a table has, and whether it has been tried in vain from two of them.
    table: (usize, bool),
}

impl Chooser {
    pub(super) fn new(asked: BoardReader) -> Self {
        Self {
            asked,
            settled: Vec::new(),
            last_line: 0,
            base: None,
            wrong: 0,
            heading: String::new(),
            table: (0, false),
        }
    }

    pub(super) fn latest(&self) -> Option<&(Form, usize)> {
        self.settled.first()
    }

    /// The size that was given, or else that of the latest boards.
    pub(super) fn size(&self) -> Option<usize> {
        self.asked.size.map(|size| size as usize).or(self.latest().map(|&(_, size)| size))
    }

    /// The best reading of the line at the offset `at`.
    pub(super) fn choose<'a>(&self, text: &'a str, at: usize) -> Chosen<'a> {
        let mut choices: Vec<Choice> = Vec::new();
        for (form, size) in &self.settled {
            let choice = Choice::new(form, *size, form.scan(text, at, *size), text, at);
            match choice.and_then(|choice| self.weighed(Choice { is_settled: true, ..choice })) {
                Some(choice) if self.goes_on(&choice) => {
                    return Chosen { reach: choice.end(), table_end: at, choice: Some(choice) };
                }
                choice => choices.extend(choice),
            }
        }
        let line = line_at(text, at).0;
        if is_comment(line) {
            choices.clear();
        } else if !self.is_like_heading(line) {
            for choice in self.suggested(text, at) {
                let is_unrivalled = choice.solutions > 0 && choice.size >= LARGE;
                choices.push(choice);
                if is_unrivalled {
                    break;
                }
            }
        }
        let reach = choices.iter().map(Choice::end).max().unwrap_or(at);
        let table_end = choices.iter().filter(|it| it.form.has_lines()).map(Choice::end).max().unwrap_or(at);
        Chosen { reach, table_end, choice: Choice::best(choices, |before| self.is_suspect(before)) }
    }

    /// Whether `choice`, in a settled form, is taken without a look at any other.
    fn goes_on(&self, choice: &Choice) -> bool {
        let has_size = |found: &Found| match &found.board {
            Ok(_) => true,
            Err(defect) => defect.kind != Kind::Length && defect.strays == 0,
        };
        let is_one_more =
            || self.wrong > MANY_WRONG && choice.belief == Belief::Sure && choice.found.iter().all(has_size);
        (choice.is_solved() || is_one_more()) && !self.is_suspect(choice.before())
    }

    /// What each form finds that the line at the offset `at` suggests, at each size that it might have.
    fn suggested<'a>(&self, text: &'a str, at: usize) -> impl Iterator<Item = Choice<'a>> {
        let mut guesses: Vec<(Form, usize, usize)> = Vec::new();
        for (form, start) in forms::suggest(text, at) {
            if !form.is_wanted(self.asked.family, None) || self.table.1 && form.has_lines() {
                continue;
            }
            let mut sizes = form.sizes(text, start);
            sizes.extend(self.asked.size.map(|size| size as usize).filter(|size| !sizes.contains(size)));
            for size in sizes.into_iter().filter(|&size| size > 0) {
                let forms =
                    form.clone().with_each_base().into_iter().filter(|form| self.has_base(form, size));
                guesses.extend(forms.map(|form| (form, start, size)));
            }
        }
        guesses.into_iter().filter_map(move |(form, start, size)| {
            self.weighed(Choice::new(&form, size, form.read(text, start, size), text, at)?)
        })
    }

    /// `choice` with its belief, unless its form lacks the evidence that it needs.
    fn weighed<'a>(&self, mut choice: Choice<'a>) -> Option<Choice<'a>> {
        if choice.solutions == 0 {
            choice.belief = belief(&choice, self.size());
        }
        has_evidence(&choice).then_some(choice)
    }

    /// Whether `form` counts its columns as was asked, or else as earlier lists of this `size` did.
    fn has_base(&self, form: &Form, size: usize) -> bool {
        let earlier = self.base.filter(|&(of, _)| of == size && form.family() == Family::Columns);
        form.is_wanted(None, self.asked.base.or(earlier.map(|(_, base)| base)))
    }

    fn is_like_heading(&self, line: &str) -> bool {
        let words = |line| str::bytes(line).filter(|byte| !byte.is_ascii_digit());
        !self.heading.is_empty() && words(line).eq(words(&self.heading)) && !has_two_numbers(line)
    }

    /// Whether `text`, which no form has read, could be a board in a family that is wanted.
    pub(super) fn is_suspect(&self, text: &str) -> bool {
        let wants = |family: Family| self.asked.family.is_none_or(|asked| asked.includes(family));
        let may_have_queens = || text.contains(['Q', 'q']) || !text.is_ascii();
        let wants_numbers = wants(Family::Columns) || wants(Family::Pairs);
        (has_two_numbers(text) || may_have_queens())
            && (wants_numbers && suspect::has_numbers(text, self.size().unwrap_or(0))
                || wants(Family::Grid) && suspect::has_cells(text)
                || wants(Family::Algebraic) && suspect::has_squares(text)
                || wants(Family::Fen) && fen::find(text).is_some())
    }

    /// Remembers a `choice` whose boards were taken, and ended on this `line`.
    pub(super) fn settle(&mut self, choice: &Choice, line: u64) {
        self.wrong += choice.found.len() - choice.solutions;
        (self.last_line, self.table) = (line, (0, false));
        let is_this = |(form, size): &(Form, usize)| *size == choice.size && *form == choice.form;
        let is_failed = self.wrong > MANY_WRONG;
        if choice.size < 4 && !is_failed || self.latest().is_some_and(is_this) {
            return;
        }
        if let (Family::Columns, Some(base)) = (choice.form.family(), choice.form.base()) {
            // Only a 0 or an n shows where columns count from.
            let edge = if base == 0 { 0 } else { choice.size as u32 - 1 };
            let shows_base = choice.found[0].board.as_ref().is_ok_and(|columns| columns.contains(&edge));
            if !(shows_base || choice.is_settled || is_failed) {
                return;
            }
            self.base = Some((choice.size, base));
        }
        self.settled.retain(|earlier| !is_this(earlier));
        self.settled.insert(0, (choice.form.clone(), choice.size));
        self.settled.truncate(REMEMBERED);
    }

    /// Remembers that the line `here` started no board, so that those like it need less thought.
    pub(super) fn pass_over(&mut self, chosen: &Chosen, here: Here) {
        let line = here.line().0;
        if chosen.choice.is_none() && line.len() < 200 && has_word(line) && !has_two_numbers(line) {
            line.clone_into(&mut self.heading);
        }
        let lines =
            here.text[here.at..chosen.table_end].lines().filter(|line| !line.trim().is_empty()).count();
        let (left, is_given_up) = self.table;
        self.table = match is_given_up {
            true => (left - 1, left > 1),
            false => (lines.saturating_sub(1), lines == left && lines > LONG_TABLE),
        };
    }
}

fn has_two_numbers(text: &str) -> bool {
    let numbers = text.as_bytes().split(|byte| !byte.is_ascii_digit());
    numbers.filter(|digits| !digits.is_empty()).nth(1).is_some()
}
