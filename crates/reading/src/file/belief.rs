//! Tells a wrong board from other text that happens to fit a form, such as a heading or a line of statistics.

use queens_formats::grid::symbol::QUEEN;
use queens_formats::grid::{Spacing, Style, line_at};
use queens_formats::suspect::is_shape;
use queens_formats::text::{after_label, has_word, is_separator, words};

use super::choice::Choice;
use crate::forms::{Form, Kind, Records, Unit};
use crate::pattern;

/// How far text that is no solution is taken for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Belief {
    No,
    /// It is an error if the file has boards of its size.
    IfOthersAlike,
    /// It could be a board, so it is an error.
    Doubtful,
    Sure,
}

/// Whether `choice` has the evidence that its form needs even to read a solution.
pub(super) fn has_evidence(choice: &Choice) -> bool {
    let Form::Records(records) = &choice.form else { return true };
    let before = choice.before();
    // As the first number of `Solution 1` is.
    let is_named = || has_word(before) && !before.trim_end().ends_with([':', '=', '[', '(', '{', '>']);
    if records.unit == Unit::Digit {
        // A count, a time or a year looks like packed digits.
        let (label, others) = before.split_at(before.len() - after_label(before).len());
        let is_number = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit());
        words(others).chain(words(choice.after()).take(3)).all(is_number)
            && (!has_word(label) || names_a_board(label))
    } else if records.fields == 1 && records.has_lines() {
        !records.is_numbered && (records.is_telling || !is_named())
    } else {
        !records.is_numbered || choice.is_settled || is_named() || is_counted_on(choice, records)
    }
}

/// Whether `choice` is the first of several numbered lists, or has the labels of its columns above it.
fn is_counted_on(choice: &Choice, records: &Records) -> bool {
    let (text, next) = (choice.text, line_at(choice.text, choice.end()).1);
    let number = |word: Option<&str>| word.and_then(|word| word.parse::<usize>().ok());
    let Some(own @ (0 | 1)) = number(words(choice.own()).next()) else { return false };
    let above = words(text[..choice.at].lines().next_back().unwrap_or_default());
    let has_head = above.map(|word| number(Some(word))).eq((0..choice.size).map(Some));
    let is_next = || records.read(text, next, choice.size).first().is_some_and(|found| found.board.is_ok());
    has_head || number(words(&text[next..]).next()) == Some(own + 1) && is_next()
}

/// How far `choice`, which has no solution, is believed. Other boards have the `expected` size.
pub(super) fn belief(choice: &Choice, expected: Option<usize>) -> Belief {
    let sure_if = |is_sure: bool| if is_sure { Belief::Sure } else { Belief::No };
    let shares_lines = || choice.found.get(1).is_some_and(|next| next.span.start < choice.found[0].span.end);
    let records = match &choice.form {
        Form::Fen => return Belief::Sure,
        // Between grids that stand side by side, a blank may be a cell or a gap.
        Form::Grid(style) if matches!(style.spacing, Spacing::Divided { .. }) && shares_lines() => {
            return Belief::Doubtful;
        }
        Form::Grid(style) => return sure_if(is_grid(choice, style)),
        Form::Records(records) => records,
    };
    let defect = choice.defect();
    let chain = Chain {
        choice,
        records,
        queens: defect
            .filter(|defect| defect.kind == Kind::Length)
            .map_or(choice.size, |defect| defect.queens),
        strays: defect.map_or(0, |defect| defect.strays),
    };
    // `a b c d` and `q[0] q[1] q[2]` name columns.
    let is_names = || {
        !choice.is_settled
            && choice.own().contains(char::is_alphabetic)
            && records.counts_up(choice.text, choice.start())
    };
    match records.unit {
        Unit::Digit => chain.as_digits(),
        Unit::Square => sure_if(chain.is_squares()),
        _ if is_names() => Belief::No,
        Unit::Letter if choice.is_settled => sure_if(chain.strays < 2 && !has_word(choice.after())),
        Unit::Letter => {
            sure_if(defect.is_none() && chain.is_usual() && choice.size > 3 && !has_word(choice.after()))
        }
        _ if records.fields > 1 => chain.as_pairs(),
        _ if records.has_lines() => chain.as_lines(),
        _ if choice.found.len() > 1 && !choice.is_settled => Belief::No,
        _ if chain.queens < 4 => sure_if(chain.is_short_list(expected)),
        _ => chain.as_list(),
    }
}

fn names_a_board(label: &str) -> bool {
    pattern!("(?i)solution|board").is_match(label)
}

/// Whether nothing but a label and punctuation stands beside `choice`.
fn is_alone(choice: &Choice) -> bool {
    after_label(choice.before()).chars().chain(choice.after().chars()).all(is_separator)
}

fn is_grid(choice: &Choice, style: &Style) -> bool {
    let defect = choice.defect();
    let kind = defect.map(|defect| defect.kind);
    let has_queens = style.symbols.is_queen(QUEEN) && kind != Some(Kind::Blank);
    if choice.form.is_placed() {
        // The bullets of a list stand in one column, or two.
        let is_spread = choice.found[0].board.as_ref().is_ok_and(|columns| columns.iter().any(|&it| it > 2));
        choice.size > 3
            && (has_queens || is_spread && choice.form.is_usual())
            && kind != Some(Kind::Illegible)
    } else if choice.size < 4 {
        let is_lone_row = defect.is_some_and(|defect| defect.kind == Kind::Length && defect.queens < 2);
        let is_board = match choice.size {
            1 => has_queens && choice.found.len() == 1,
            2 => has_queens && !is_lone_row,
            _ => has_queens && !is_lone_row || defect.is_none() && choice.form.has_cells(),
        };
        is_board && is_alone(choice) && (!has_word(choice.own()) || style.others(choice.own()).is_empty())
    } else if defect.is_some_and(|defect| defect.kind == Kind::Illegible && 2 * defect.queens < choice.size) {
        false
    } else {
        // A faulty row of digits after a word is more likely a number.
        let is_statistic = !has_queens && defect.is_some() && has_word(choice.before());
        let is_square = !matches!(kind, Some(Kind::Length | Kind::Illegible));
        !is_statistic && (is_square || choice.form.has_cells() || choice.is_settled)
    }
}

/// The first board of a choice of records.
struct Chain<'a> {
    choice: &'a Choice<'a>,
    records: &'a Records,
    /// How many records it has, and how many of those are off the board.
    queens: usize,
    strays: usize,
}

impl Chain<'_> {
    fn is_usual(&self) -> bool {
        self.records.is_usual || self.choice.is_settled
    }

    fn is_bare(&self) -> bool {
        !has_word(self.choice.before()) && !has_word(self.choice.after())
    }

    fn as_digits(&self) -> Belief {
        let has_each = |columns: &Vec<u32>| (0..self.queens as u32).all(|column| columns.contains(&column));
        match self.choice.found[0].board.as_ref().is_ok_and(has_each) {
            true if self.queens > 3 => Belief::Sure,
            _ => Belief::IfOthersAlike,
        }
    }

    fn is_squares(&self) -> bool {
        match self.queens {
            ..3 => self.strays == 0 && self.is_bare() && !has_word(self.choice.own()),
            _ => 2 * self.strays < self.queens,
        }
    }

    fn as_pairs(&self) -> Belief {
        let size = self.choice.size;
        let is_bracketed = self.choice.own().contains(['(', '[', '{'])
            || self.choice.before().trim_end().ends_with(['(', '[', '{']);
        let is_marked = self.records.is_telling || is_bracketed || self.choice.is_settled;
        // The steps of a search fill many boards, and lists of two or three columns make a table too.
        let is_steps = self.queens > 2 * size;
        let is_wide = self.records.fields > 2 && !self.records.is_telling && !self.choice.is_settled;
        let is_lists = size < 4 && !is_marked || is_wide && (size < 4 || self.choice.defect().is_some());
        let is_near = self.strays == 0 || is_marked && 2 * self.strays < self.queens;
        match self.is_usual() {
            _ if is_steps || is_lists || !is_near => Belief::No,
            true if is_marked || self.choice.defect().is_none() => Belief::Sure,
            _ if self.queens > 3 => Belief::Doubtful,
            _ => Belief::No,
        }
    }

    /// A number on each line could be anything, unless words or earlier boards say what it is.
    fn as_lines(&self) -> Belief {
        // The first may be the end of a title such as `n = 8`.
        let is_size =
            self.choice.own().lines().next().is_some_and(|first| first.trim().parse() == Ok(self.queens - 1));
        let is_plain = self.choice.own().chars().all(|it| it.is_ascii_digit() || is_separator(it));
        match self.strays {
            _ if is_size && has_word(self.choice.before()) => Belief::No,
            // Headings such as `1.` count up.
            _ if !is_plain && self.records.counts_up(self.choice.text, self.choice.start()) => Belief::No,
            0 | 1 if self.records.is_telling || self.choice.is_settled => Belief::Sure,
            0 if self.queens.min(self.choice.size) > 3 => Belief::Doubtful,
            _ => Belief::No,
        }
    }

    /// Two or three numbers are a board only if they have the line to themselves, and are no date or version.
    fn is_short_list(&self, expected: Option<usize>) -> bool {
        let (choice, own) = (self.choice, self.choice.own());
        let is_dashed = self.queens == 3 && own.len() == 5 && own.contains('-');
        let is_plain = is_dashed || own.bytes().all(|byte| b"0123456789 \t\r,;".contains(&byte));
        let is_within = |size: usize| words(own).all(|word| word.parse().is_ok_and(|it: usize| it <= size));
        let has_the_line = match self.queens {
            3 => is_alone(choice) && !choice.before().ends_with('('),
            _ => choice.before().trim().is_empty() && choice.after().trim().is_empty() && !is_shape(own),
        };
        is_plain && has_the_line && (self.strays == 0 || expected.is_some_and(is_within))
    }

    fn as_list(&self) -> Belief {
        let own = self.choice.own();
        // A bit for each queen is a form that is not read.
        let are_bits = || words(own).all(|word| word.parse().is_ok_and(u64::is_power_of_two));
        let is_plain = self.is_usual() && self.is_bare();
        let is_solution = || self.is_usual() && names_a_board(self.choice.before());
        match self.strays {
            0 if self.is_usual() => Belief::Sure,
            0 => Belief::Doubtful,
            1 if (is_plain || is_solution()) && !are_bits() => Belief::Sure,
            _ if is_plain && own.contains([':', '/']) => Belief::No,
            _ if is_plain => Belief::Doubtful,
            _ => Belief::IfOthersAlike,
        }
    }
}
