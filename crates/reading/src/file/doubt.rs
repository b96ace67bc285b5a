//! Tells a wrong board from other text that happens to fit a form, such as a heading or a line of statistics.

use queens_formats::grid::symbol::QUEEN;
use queens_formats::grid::{Spacing, Style, line_at};
use queens_formats::suspect::is_shape;
use queens_formats::text::{after_label, has_word, is_separator, words};

use super::choose::Choice;
use crate::forms::{Form, Kind, Records, Unit, grid};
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

/// What stands before and after the boards of `choice` on their lines. The first of those starts at `at`.
fn around<'a>(choice: &Choice, text: &'a str, at: usize) -> (&'a str, &'a str) {
    (&text[at..choice.start()], line_at(text, choice.end()).0)
}

/// Whether `choice` has the evidence that its form needs even to read a solution.
pub(super) fn is_admissible(choice: &Choice, text: &str, at: usize) -> bool {
    let Form::Records(records) = &choice.form else { return true };
    let before = &text[at..choice.start()];
    let is_named = || has_word(before) && !before.trim_end().ends_with([':', '=', '[', '(', '{', '>']);
    if records.unit == Unit::Digit {
        // A count, a time or a year looks like packed digits.
        let (label, after) =
            (&before[..before.len() - after_label(before).len()], around(choice, text, at).1);
        let is_number = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit());
        words(after_label(before)).chain(words(after).take(3)).all(is_number)
            && (!has_word(label) || pattern!("(?i)solution|board").is_match(label))
    } else if records.is_numbered && !choice.is_settled {
        // The first number is the board's own if a word says so, or if the next line starts with the next.
        let number = |at: usize| words(&text[at..]).next().and_then(|word| word.parse::<u64>().ok());
        let next = line_at(text, choice.end()).1;
        let is_counted = number(choice.start()).is_some_and(|own| own < 2 && number(next) == Some(own + 1));
        is_named()
            || is_counted && records.read(text, next, choice.size).first().is_some_and(|it| it.board.is_ok())
    } else {
        // The number in a heading is not the first of those below it.
        records.is_numbered || records.fields > 1 || !records.has_lines() || records.is_telling || !is_named()
    }
}

/// How far `choice`, which has no solution, is believed. Other boards have the `expected` size.
pub(super) fn belief(choice: &Choice, text: &str, at: usize, expected: Option<usize>) -> Belief {
    match &choice.form {
        Form::Fen => Belief::Sure,
        Form::Grid(style) => of_grid(choice, style, text, at),
        Form::Records(records) => of_records(choice, records, text, at, expected),
    }
}

fn of_grid(choice: &Choice, style: &Style, text: &str, at: usize) -> Belief {
    let (before, after) = around(choice, text, at);
    let defect = choice.found[0].board.as_ref().err();
    let kind = defect.map(|defect| defect.kind);
    // The bullets of a list stand in one column, or two.
    let is_spread =
        choice.found[0].board.as_ref().is_ok_and(|columns| columns.iter().any(|&column| column > 2));
    let has_queens = grid::is_queen(style, QUEEN) && kind != Some(Kind::Blank);
    let is_alone = || after_label(before).chars().chain(after.chars()).all(is_separator);
    match choice.size {
        _ if choice.form.is_placed()
            && !(choice.size > 3 && (has_queens || is_spread && choice.form.is_usual())) =>
        {
            Belief::No
        }
        _ if defect
            .is_some_and(|defect| defect.kind == Kind::Illegible && 2 * defect.queens < choice.size) =>
        {
            Belief::No
        }
        1 if has_queens
            && is_alone()
            && choice.found.len() == 1
            && matches!(style.spacing, Spacing::Packed) =>
        {
            Belief::Sure
        }
        1 => Belief::No,
        2 | 3 if !has_queens && (kind.is_some() || !is_alone()) => Belief::No,
        2 if !has_queens => Belief::No,
        2 | 3 if has_word(after) || has_word(&text[choice.found[0].span.clone()]) => Belief::No,
        _ if !has_queens && kind.is_some() && has_word(before) => Belief::No,
        _ if choice.form.has_cells() || choice.is_settled => Belief::Sure,
        _ if matches!(kind, Some(Kind::Length | Kind::Illegible)) => Belief::No,
        _ => Belief::Sure,
    }
}

fn of_records(choice: &Choice, records: &Records, text: &str, at: usize, expected: Option<usize>) -> Belief {
    let (before, after) = around(choice, text, at);
    let defect = choice.found[0].board.as_ref().err();
    let queens =
        defect.filter(|defect| defect.kind == Kind::Length).map_or(choice.size, |defect| defect.queens);
    let strays = defect.map_or(0, |defect| defect.strays);
    let own = &text[choice.found[0].span.clone()];
    let is_usual = records.is_usual || choice.is_settled;
    let is_on_board = strays == 0 && defect.is_none_or(|defect| defect.kind != Kind::Illegible);
    let is_bare = !has_word(before) && !has_word(after);
    let sure_if = |is_sure: bool, otherwise: Belief| if is_sure { Belief::Sure } else { otherwise };
    let doubtful_if = |is_doubtful: bool| if is_doubtful { Belief::Doubtful } else { Belief::No };
    match records.unit {
        Unit::Digit => {
            let has_each = |columns: &Vec<u32>| (0..queens as u32).all(|column| columns.contains(&column));
            sure_if(queens > 3 && choice.found[0].board.as_ref().is_ok_and(has_each), Belief::IfOthersAlike)
        }
        Unit::Square if strays == 0 || queens > 2 && 2 * strays < queens => {
            sure_if(queens > 2 || is_bare && !has_word(own), Belief::No)
        }
        Unit::Square => Belief::No,
        // `a b c d` and `q[0] q[1] q[2]` name columns.
        _ if records.counts_up(text, choice.start())
            && own.contains(char::is_alphabetic)
            && !choice.is_settled =>
        {
            Belief::No
        }
        Unit::Letter => sure_if(defect.is_none() && is_usual && queens > 3 && !has_word(after), Belief::No),
        // The steps of a search fill many boards, and make none.
        _ if records.fields > 1 && queens > 2 * choice.size => Belief::No,
        // Lists of three columns make a table too.
        _ if records.fields > 2
            && !records.is_telling
            && (defect.is_some() || choice.size < 4)
            && !own.contains(['(', '[']) =>
        {
            Belief::No
        }
        _ if records.fields > 1 => {
            let is_near =
                strays == 0 || 2 * strays < queens && (records.is_telling || own.contains(['(', '[', '{']));
            let is_spread =
                choice.size > 3 || expected.is_some() || own.contains(['(', '[', '{']) || records.is_telling;
            sure_if(is_usual && is_near && is_spread, doubtful_if(is_near && queens > 3))
        }
        _ if records.has_lines() => sure_if(
            is_on_board && (records.is_telling || choice.is_settled),
            doubtful_if(is_on_board && queens > 3 && choice.size > 3),
        ),
        _ if choice.found.len() > 1 && !choice.is_settled => Belief::No,
        _ if queens < 4 => {
            let is_plain = own.bytes().all(|byte| b"0123456789 \t\r,;".contains(&byte))
                || queens == 3 && own.len() == 5 && own.contains('-');
            let is_alone = after.chars().all(is_separator) && after_label(before).chars().all(is_separator);
            let is_whole_line = before.trim().is_empty() && after.trim().is_empty();
            let fits = is_on_board
                || expected
                    .is_some_and(|size| words(own).all(|it| it.parse().is_ok_and(|it: usize| it <= size)));
            sure_if(
                is_plain
                    && is_alone
                    && fits
                    && (queens == 3 && !before.ends_with('(') || is_whole_line && !is_shape(own)),
                Belief::No,
            )
        }
        _ if is_on_board => sure_if(is_usual, Belief::Doubtful),
        // A bit for each queen is another form.
        _ if is_bare && is_usual => {
            sure_if(strays == 1 && !are_bits(own), doubtful_if(!own.contains([':', '/', '.'])))
        }
        _ => Belief::IfOthersAlike,
    }
}

fn are_bits(text: &str) -> bool {
    words(text).all(|word| word.parse().is_ok_and(u64::is_power_of_two))
}
