//! Chooses the form of the boards that start on a line of a file.
//!
//! The forms that the file has used go on for as long as they find solutions, so a listing is scanned once.
//! Anywhere else, every form that the line suggests is tried. A solution does not turn up by chance, so it
//! decides. Short of that, `doubt` says whether a form can be trusted to blame the text.

use std::cmp::Reverse;

use queens_core::Problem;
use queens_formats::grid::line_at;
use queens_formats::suspect;
use queens_formats::text::is_separator;
use queens_oracle::validate::Validator;

use super::BoardReader;
use super::doubt::{Belief, belief, is_admissible};
use crate::forms::{self, Family, Form, Found, Kind};
use crate::text::is_comment;

/// How many forms are remembered. A program may show each board in several.
const REMEMBERED: usize = 4;
/// Once a file has this many wrong boards, its form is not questioned for each further one.
const MANY_WRONG: u64 = 100;
/// Numbers that are no board, and go on for more lines than this, are not looked at again from each line.
const LONG_TABLE: usize = 8;

/// A form and a size, and what they find.
pub(super) struct Choice {
    pub(super) form: Form,
    pub(super) size: usize,
    /// There is at least one.
    pub(super) found: Vec<Found>,
    /// Whether the file has used them before.
    pub(super) is_settled: bool,
    /// How many of those found are solutions.
    pub(super) solutions: usize,
    pub(super) belief: Belief,
}

impl Choice {
    pub(super) fn start(&self) -> usize {
        self.found[0].span.start
    }

    pub(super) fn end(&self) -> usize {
        self.found[self.found.len() - 1].span.end
    }

    pub(super) fn is_solved(&self) -> bool {
        self.solutions == self.found.len()
    }
}

pub(super) struct Chooser {
    pub(super) asked: BoardReader,
    /// The latest first.
    settled: Vec<(Form, usize)>,
    /// A size, and the number of the first column in the lists of that size.
    base: Option<(usize, u8)>,
    wrong: u64,
}

/// What came of a line.
pub(super) struct Chosen {
    pub(super) choice: Option<Choice>,
    /// The furthest offset that any form has read up to.
    pub(super) reach: usize,
    /// How many bytes from the line on are a long table, with a record on each line.
    pub(super) table: usize,
}

impl Chooser {
    pub(super) fn new(asked: BoardReader) -> Self {
        Self { asked, settled: Vec::new(), base: None, wrong: 0 }
    }

    /// The size that was given, or else that of the latest boards.
    pub(super) fn size(&self) -> Option<usize> {
        self.asked.size.map(|size| size as usize).or(self.settled.first().map(|&(_, size)| size))
    }

    /// The best reading of the line at the offset `at`. If it `is_in_table`, that has been found to be no board.
    pub(super) fn choose(&self, text: &str, at: usize, is_in_table: bool) -> Chosen {
        let mut choices: Vec<Choice> = Vec::new();
        for (form, size) in &self.settled {
            let Some(choice) = self.choice(form, *size, form.scan(text, at, *size), true, text, at) else {
                continue;
            };
            let has_size = |found: &Found| {
                found.board.as_ref().err().is_none_or(|it| it.kind != Kind::Length && it.strays == 0)
            };
            let goes_on = choice.is_solved()
                || self.wrong > MANY_WRONG
                    && choice.belief == Belief::Sure
                    && choice.found.iter().all(has_size);
            if goes_on && !self.is_suspect(&text[at..choice.start()]) {
                return Chosen { reach: choice.end(), table: 0, choice: Some(choice) };
            }
            choices.push(choice);
        }
        if is_comment(line_at(text, at).0) {
            return Chosen { choice: None, reach: at, table: 0 };
        }
        let is_new =
            |form: &Form| form.is_wanted(self.asked.family, None) && !(is_in_table && form.has_lines());
        for (form, start) in forms::suggest(text, at).into_iter().filter(|(form, _)| is_new(form)) {
            let mut sizes = form.sizes(text, start);
            sizes.extend(self.asked.size.map(|size| size as usize).filter(|size| !sizes.contains(size)));
            for size in sizes.into_iter().filter(|&size| size > 0) {
                for form in form.clone().with_each_base().into_iter().filter(|form| self.has_base(form, size))
                {
                    let found = match &form {
                        Form::Records(records) => records.read(text, start, size),
                        _ => form.scan(text, start, size),
                    };
                    choices.extend(self.choice(&form, size, found, false, text, at));
                }
            }
        }
        let table =
            choices.iter().filter(|choice| choice.form.has_lines()).map(Choice::end).max().unwrap_or(at);
        let table = if text[at..table].lines().nth(LONG_TABLE).is_some() { table - at } else { 0 };
        Chosen {
            reach: choices.iter().map(Choice::end).max().unwrap_or(at),
            table,
            choice: best(choices, text),
        }
    }

    fn choice(
        &self,
        form: &Form,
        size: usize,
        found: Vec<Found>,
        is_settled: bool,
        text: &str,
        at: usize,
    ) -> Option<Choice> {
        let problem = Problem::new(size.try_into().ok()?);
        let mut validator = Validator::new(&problem);
        let solutions = found
            .iter()
            .filter(|found| {
                size > 3 && found.board.as_ref().is_ok_and(|board| validator.check(board).is_ok())
            })
            .count();
        found.first()?;
        let mut choice =
            Choice { form: form.clone(), size, found, is_settled, solutions, belief: Belief::Sure };
        if solutions == 0 {
            choice.belief = belief(&choice, text, at, self.size());
        }
        is_admissible(&choice, text, at).then_some(choice)
    }

    /// Whether `form` counts its columns as was asked, or else as earlier lists of this `size` did.
    fn has_base(&self, form: &Form, size: usize) -> bool {
        let earlier = self.base.filter(|&(of, _)| of == size && form.family() == Family::Columns);
        form.is_wanted(None, self.asked.base.or(earlier.map(|(_, base)| base)))
    }

    /// Whether `text`, which no form has read, could be a board in a family that is wanted.
    pub(super) fn is_suspect(&self, text: &str) -> bool {
        let wants = |family: Family| self.asked.family.is_none_or(|asked| asked.includes(family));
        let size = self.size().unwrap_or(0);
        text.len() > 2
            && ((wants(Family::Columns) || wants(Family::Pairs)) && suspect::has_numbers(text, size)
                || wants(Family::Grid) && suspect::has_cells(text)
                || wants(Family::Algebraic) && suspect::has_squares(text)
                || wants(Family::Fen) && queens_formats::fen::find(text).is_some())
    }

    /// Remembers a `choice` whose boards are taken.
    pub(super) fn settle(&mut self, choice: &Choice) {
        self.wrong += (choice.found.len() - choice.solutions) as u64;
        if choice.size < 4
            || self.settled.first().is_some_and(|(form, size)| (form, *size) == (&choice.form, choice.size))
        {
            return;
        }
        // Only a 0 or an n shows where columns count from.
        let edge = |base: u8| if base == 0 { 0 } else { choice.size as u32 - 1 };
        if let (Family::Columns, Some(base), Ok(columns)) =
            (choice.form.family(), choice.form.base(), &choice.found[0].board)
        {
            if !columns.contains(&edge(base)) {
                return;
            }
            self.base = Some((choice.size, base));
        }
        self.settled.retain(|(form, size)| (form, *size) != (&choice.form, choice.size));
        self.settled.insert(0, (choice.form.clone(), choice.size));
        self.settled.truncate(REMEMBERED);
    }
}

/// Of the `choices` that overlap the first which is believed, the one that makes most sense of the most text.
fn best(mut choices: Vec<Choice>, text: &str) -> Option<Choice> {
    let strongest = choices.iter().map(|choice| choice.belief).max()?;
    choices.retain(|choice| choice.belief == strongest);
    let first_end = choices.iter().min_by_key(|choice| choice.start())?.end();
    choices.retain(|choice| choice.start() < first_end);
    let rank = |choice: &Choice| {
        let defects = || choice.found.iter().filter_map(|found| found.board.as_ref().err());
        let strays: usize = defects().map(|defect| defect.strays).sum();
        let placed = |found: &Found| match &found.board {
            // Each row of a grid of 0 and 1 is also a list, whose zeros place no queens.
            Ok(columns) if choice.form.family() == Family::Columns => {
                columns.len().min(1 + columns.iter().filter(|&&column| column != 0).count())
            }
            Ok(columns) => columns.len(),
            Err(defect) => defect.queens,
        };
        let queens: usize = choice.found.iter().map(placed).sum();
        let length = text[choice.start()..choice.end()].trim_matches(is_separator).len();
        let flaws = (defects().count(), strays);
        (
            choice.solutions * choice.size,
            choice.size > 1,
            queens,
            !choice.form.is_placed(),
            Reverse(flaws),
            length,
            choice.is_settled,
        )
    };
    // The earliest wins a tie.
    choices.into_iter().rev().max_by_key(rank)
}
