//! One way to read a line of a file, and how it compares with others.

use std::cmp::Reverse;

use queens_core::Problem;
use queens_formats::grid::line_at;
use queens_formats::text::is_separator;
use queens_oracle::validate::Validator;

use super::belief::Belief;
use crate::forms::{Defect, Family, Form, Found, Kind};

/// A form and a size, and what they find from a line on.
pub(super) struct Choice<'a> {
    pub(super) form: Form,
    pub(super) size: usize,
    /// There is at least one.
    pub(super) found: Vec<Found>,
    /// How many of those are solutions. Below n = 4, none counts as one.
    pub(super) solutions: usize,
    /// Whether the file has used this form and size before.
    pub(super) is_settled: bool,
    pub(super) belief: Belief,
    /// The text, and the offset of the line.
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Choice<'a> {
    /// `None` if nothing was `found`.
    pub(super) fn new(form: &Form, size: usize, found: Vec<Found>, text: &'a str, at: usize) -> Option<Self> {
        found.first()?;
        let problem = Problem::new(size.try_into().ok()?);
        let mut validator = Validator::new(&problem);
        let boards = found.iter().filter_map(|found| found.board.as_ref().ok());
        let solutions = boards.filter(|board| size > 3 && validator.check(board).is_ok()).count();
        Some(Self {
            form: form.clone(),
            size,
            found,
            solutions,
            is_settled: false,
            belief: Belief::Sure,
            text,
            at,
        })
    }

    pub(super) fn start(&self) -> usize {
        self.found[0].span.start
    }

    pub(super) fn end(&self) -> usize {
        self.found[self.found.len() - 1].span.end
    }

    /// What stands before its boards on their first line.
    pub(super) fn before(&self) -> &'a str {
        &self.text[self.at..self.start()]
    }

    /// What follows them on their last.
    pub(super) fn after(&self) -> &'a str {
        line_at(self.text, self.end()).0
    }

    /// The text of its first board.
    pub(super) fn own(&self) -> &'a str {
        &self.text[self.found[0].span.clone()]
    }

    /// That board's defect.
    pub(super) fn defect(&self) -> Option<&Defect> {
        self.found[0].board.as_ref().err()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.solutions == self.found.len()
    }

    /// Whether its boards are lists of columns, each on one line.
    pub(super) fn is_list(&self) -> bool {
        self.form.family() == Family::Columns && !self.form.has_lines()
    }

    /// Of the `choices` that overlap the first which is believed, the one that makes most sense of the text.
    /// It leaves nothing before it that `is_suspect`, if any does. The earliest wins a tie.
    pub(super) fn best(mut choices: Vec<Self>, is_suspect: impl Fn(&str) -> bool) -> Option<Self> {
        let strongest = choices.iter().map(|choice| choice.belief).max()?;
        choices.retain(|choice| choice.belief == strongest);
        let first_end = choices.iter().min_by_key(|choice| choice.start())?.end();
        choices
            .into_iter()
            .filter(|choice| choice.start() < first_end)
            .rev()
            .max_by_key(|choice| (!is_suspect(choice.before()), choice.rank()))
    }

    fn rank(&self) -> impl Ord + use<> {
        let placed = |found: &Found| match &found.board {
            // Each row of a grid of 0 and 1 is also a list, whose zeros place no queens.
            Ok(columns) if self.form.family() == Family::Columns => {
                let others = columns.iter().filter(|&&column| column != 0).count();
                columns.len().min(others + others.min(1))
            }
            Ok(columns) => columns.len(),
            Err(defect) => defect.queens,
        };
        let solved_queens = self.solutions * self.size;
        let queens: usize = self.found.iter().map(placed).sum();
        let defects = self.found.iter().filter_map(|found| found.board.as_ref().err());
        let flaws: usize =
            defects.map(|defect| usize::from(defect.kind != Kind::Blank) + defect.strays).sum();
        let length = self.text[self.start()..self.end()].trim_matches(is_separator).len();
        (
            solved_queens,
            self.size > 1,
            queens,
            !self.form.is_placed(),
            Reverse(flaws),
            length,
            self.is_settled,
        )
    }
}
