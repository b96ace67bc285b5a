//! Picks a program's answers out of the boards that it prints, which may include the steps of its search.

use std::collections::{HashMap, HashSet};

use queens_core::{Flow, Problem};
use queens_oracle::validate::Validator;

use crate::forms::{Defect, Form, Found, Kind, commonest};
use queens_formats::text::has_word;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Boards {
    pub(super) form: Form,
    pub(super) keep: Keep,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Keep {
    All,
    /// Those with a queen in every row, as backtracking reaches them.
    Complete,
    /// The last, as a local search reaches it.
    Last,
    /// Those under a heading with this word, such as `final`.
    Headed(String),
    /// All but those that have been shown under another heading.
    FirstShowing,
}

/// What one reading finds in one text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Solutions, each counted once.
    pub(super) valid: usize,
    pub(super) repeats: usize,
    /// Boards with a queen in each row that are no solutions.
    pub(super) invalid: usize,
    /// Whatever else has a board's shape and is not blank.
    pub(super) broken: usize,
    pub(super) blank: usize,
    /// Whether a board has one queen alone, as the first step of a search does.
    pub(super) has_first_step: bool,
    /// The lines of all but the broken boards, and of those.
    pub(super) lines: [usize; 2],
}

impl Tally {
    pub(super) fn faults(&self) -> usize {
        self.invalid + self.broken
    }

    pub(super) fn items(&self) -> usize {
        self.valid + self.repeats + self.faults() + self.blank
    }
}

/// What a form finds, and its first and last line, from 0.
pub(super) type Sink<'a> = dyn FnMut(Found, [usize; 2]) -> Flow + 'a;

impl Boards {
    pub(super) fn scan(&self, text: &str, size: u32, sink: &mut Sink) -> Flow {
        let (mut last, mut headings): (Option<(Found, [usize; 2])>, _) = (None, Headings::of(text));
        let mut shown: HashMap<Vec<u32>, String> = HashMap::new();
        let mut lines = LineNumbers { text, at: 0, number: 0 };
        self.form.scan_all(text, size as usize, &mut |found| {
            let lines = [found.span.start, found.span.end].map(|at| lines.of(at));
            match (&self.keep, &found.board) {
                (_, Ok(columns)) if self.is_row_of_picture(columns) => Flow::Continue(()),
                (Keep::Complete, Err(Defect { kind: Kind::Partial | Kind::Length, .. })) => {
                    Flow::Continue(())
                }
                // The last step and the solution may both be shown.
                (Keep::Complete, _)
                    if last
                        .replace((found.clone(), lines))
                        .is_some_and(|(last, _)| last.board == found.board) =>
                {
                    Flow::Continue(())
                }
                (Keep::Last, _) => {
                    last = Some((found, lines));
                    Flow::Continue(())
                }
                (Keep::Headed(word), _)
                    if size > 1 && !headings.over(lines[0]).any(|other| other == *word) =>
                {
                    Flow::Continue(())
                }
                (Keep::FirstShowing, Ok(columns)) => {
                    let heading: String = headings.over(lines[0]).collect();
                    let first = shown.entry(columns.clone()).or_insert_with(|| heading.clone());
                    if *first == heading { sink(found, lines) } else { Flow::Continue(()) }
                }
                _ => sink(found, lines),
            }
        })?;
        last.filter(|_| self.keep == Keep::Last)
            .map_or(Flow::Continue(()), |(found, lines)| sink(found, lines))
    }

    /// A program that lists its columns may draw each board too, in rows of zeros with one other number.
    fn is_row_of_picture(&self, columns: &[u32]) -> bool {
        let is_list =
            matches!(self.form, Form::Records(it) if it.fields == 1 && it.base == 0 && !it.is_numbered);
        is_list && columns.len() >= 4 && columns.iter().filter(|&&column| column != 0).count() == 1
    }

    pub(super) fn tally(&self, text: &str, problem: &Problem) -> Tally {
        let (mut tally, mut validator) = (Tally::default(), Validator::new(problem));
        let (mut seen, mut next_line): (HashSet<Vec<u32>>, usize) = (HashSet::new(), 0);
        let _ = self.scan(text, problem.size(), &mut |Found { board, .. }, lines| {
            let is_broken = board.as_ref().is_err_and(|defect| defect.kind != Kind::Blank);
            tally.lines[usize::from(is_broken)] += (lines[1] + 1).saturating_sub(lines[0].max(next_line));
            tally.has_first_step |=
                matches!(board, Err(Defect { kind: Kind::Partial | Kind::Length, queens: 1 | 3, .. }));
            next_line = lines[1] + 1;
            *match board {
                Ok(columns) if validator.check(&columns).is_err() => &mut tally.invalid,
                Ok(columns) => {
                    if seen.insert(columns) {
                        &mut tally.valid
                    } else {
                        &mut tally.repeats
                    }
                }
                Err(_) if is_broken => &mut tally.broken,
                Err(_) => &mut tally.blank,
            } += 1;
            Flow::Continue(())
        });
        tally
    }

    /// The numbers of the lines of `text` that its boards stand on.
    pub(super) fn lines(&self, text: &str, size: u32) -> HashSet<usize> {
        let mut numbers = HashSet::new();
        let _ = self.scan(text, size, &mut |_, [first, last]| {
            numbers.extend(first..=last);
            Flow::Continue(())
        });
        numbers
    }

    /// The words that stand over the solutions in `text`.
    pub(super) fn headings(&self, text: &str, problem: &Problem) -> Vec<String> {
        let (mut headings, mut validator, mut words) =
            (Headings::of(text), Validator::new(problem), Vec::new());
        let _ = self.scan(text, problem.size(), &mut |found, [line, _]| {
            if found.board.is_ok_and(|columns| validator.check(&columns).is_ok()) {
                words.extend(headings.over(line));
            }
            Flow::Continue(())
        });
        commonest(words, 12)
    }

    /// Whether `text` has several boards, and no two differ.
    pub(super) fn are_all_alike(&self, text: &str, size: u32) -> bool {
        let (mut first, mut count): (Option<&str>, usize) = (None, 0);
        let flow = self.scan(text, size, &mut |found, _| {
            count += 1;
            let board = &text[found.span];
            if *first.get_or_insert(board) == board { Flow::Continue(()) } else { Flow::Break(()) }
        });
        flow.is_continue() && count > 1
    }
}

/// Finds the line of an offset, quickly if that is near the one before.
struct LineNumbers<'a> {
    text: &'a str,
    at: usize,
    number: usize,
}

impl LineNumbers<'_> {
    fn of(&mut self, at: usize) -> usize {
        let between =
            self.text[at.min(self.at)..at.max(self.at)].bytes().filter(|&byte| byte == b'\n').count();
        self.number = if at < self.at { self.number - between } else { self.number + between };
        self.at = at;
        self.number
    }
}

/// Follows the boards of a text, and knows the last line with words in it.
struct Headings<'a> {
    lines: std::str::Lines<'a>,
    passed: usize,
    heading: &'a str,
}

impl<'a> Headings<'a> {
    fn of(text: &'a str) -> Self {
        Self { lines: text.lines(), passed: 0, heading: "" }
    }

    fn over(&mut self, line: usize) -> impl Iterator<Item = String> + 'a {
        let new = (line + 1).saturating_sub(self.passed);
        self.passed += new;
        self.heading =
            self.lines.by_ref().take(new).filter(|line| has_word(line)).last().unwrap_or(self.heading);
        let words = self.heading.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| has_word(word));
        words.take(20).map(str::to_lowercase)
    }
}
