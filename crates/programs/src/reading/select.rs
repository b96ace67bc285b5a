//! Picks a program's answers out of the boards that it prints, which may include the steps of its search.

use std::collections::{HashMap, HashSet};

use queens_core::{Flow, Problem};
use queens_oracle::validate::Validator;

use super::form::{Form, Item, Shape, Sink, commonest};
use super::grid::has_word;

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

impl Boards {
    pub(super) fn scan(&self, text: &str, size: u32, sink: &mut Sink) -> Flow {
        let (mut last, mut headings): (Option<Item>, _) = (None, Headings::of(text));
        let mut shown: HashMap<Vec<u32>, String> = HashMap::new();
        self.form.scan(text, size, &mut |item| match (&self.keep, &item.shape) {
            (Keep::Complete, Shape::Partial(..) | Shape::Short(..)) => Flow::Continue(()),
            // The last step and the solution may both be shown.
            (Keep::Complete, _)
                if last.replace(item.clone()).is_some_and(|last| last.shape == item.shape) =>
            {
                Flow::Continue(())
            }
            (Keep::Last, _) => {
                last = Some(item);
                Flow::Continue(())
            }
            (Keep::Headed(word), _) if size > 1 && !headings.over(&item).any(|other| other == *word) => {
                Flow::Continue(())
            }
            (Keep::FirstShowing, Shape::Board(columns)) => {
                let heading: String = headings.over(&item).collect();
                let first = shown.entry(columns.clone()).or_insert_with(|| heading.clone());
                if *first == heading { sink(item) } else { Flow::Continue(()) }
            }
            _ => sink(item),
        })?;
        last.filter(|_| self.keep == Keep::Last).map_or(Flow::Continue(()), sink)
    }

    pub(super) fn tally(&self, text: &str, problem: &Problem) -> Tally {
        let (mut tally, mut validator) = (Tally::default(), Validator::new(problem));
        let (mut seen, mut next_line): (HashSet<Vec<u32>>, usize) = (HashSet::new(), 0);
        let _ = self.scan(text, problem.size(), &mut |Item { shape, lines, .. }| {
            let is_broken = !matches!(shape, Shape::Board(_) | Shape::Blank);
            tally.lines[usize::from(is_broken)] += (lines[1] + 1).saturating_sub(lines[0].max(next_line));
            tally.has_first_step |= matches!(shape, Shape::Partial(1 | 3, _) | Shape::Short(1 | 3, _));
            next_line = lines[1] + 1;
            *match shape {
                Shape::Board(columns) if validator.check(&columns).is_err() => &mut tally.invalid,
                Shape::Board(columns) => {
                    if seen.insert(columns) {
                        &mut tally.valid
                    } else {
                        &mut tally.repeats
                    }
                }
                Shape::Blank => &mut tally.blank,
                _ => &mut tally.broken,
            } += 1;
            Flow::Continue(())
        });
        tally
    }

    /// The numbers of the lines of `text` that its boards stand on.
    pub(super) fn lines(&self, text: &str, size: u32) -> HashSet<usize> {
        let mut numbers = HashSet::new();
        let _ = self.scan(text, size, &mut |item| {
            numbers.extend(item.lines[0]..=item.lines[1]);
            Flow::Continue(())
        });
        numbers
    }

    /// The words that stand over the solutions in `text`.
    pub(super) fn headings(&self, text: &str, problem: &Problem) -> Vec<String> {
        let (mut headings, mut validator, mut words) =
            (Headings::of(text), Validator::new(problem), Vec::new());
        let _ = self.scan(text, problem.size(), &mut |item| {
            if matches!(&item.shape, Shape::Board(columns) if validator.check(columns).is_ok()) {
                words.extend(headings.over(&item));
            }
            Flow::Continue(())
        });
        commonest(words, 12)
    }

    /// Whether `text` has several boards, and no two differ.
    pub(super) fn are_all_alike(&self, text: &str, size: u32) -> bool {
        let (mut first, mut count): (Option<(Shape, &[&str])>, usize) = (None, 0);
        let lines: Vec<&str> = text.lines().take(10_000).collect();
        let flow = self.scan(text, size, &mut |item| {
            count += 1;
            // What is wrong with a board does not say where its queens are.
            let is_whole = matches!(item.shape, Shape::Board(_) | Shape::Blank);
            let board = (
                item.shape,
                lines.get(item.lines[0]..=item.lines[1]).filter(|_| !is_whole).unwrap_or_default(),
            );
            if *first.get_or_insert_with(|| board.clone()) == board {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        });
        flow.is_continue() && count > 1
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

    fn over(&mut self, item: &Item) -> impl Iterator<Item = String> + 'a {
        let new = (item.lines[0] + 1).saturating_sub(self.passed);
        self.passed += new;
        self.heading =
            self.lines.by_ref().take(new).filter(|line| has_word(line)).last().unwrap_or(self.heading);
        let words = self.heading.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| has_word(word));
        words.take(20).map(str::to_lowercase)
    }
}
