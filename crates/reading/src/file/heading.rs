//! Lines that look like a wrong board, and only head or follow a right one.

use queens_formats::grid::{Spacing, is_markdown_rule, line_at};
use queens_formats::text::{after_label, has_word};

use super::choice::Choice;
use super::choose::Chooser;
use super::window::Here;
use crate::forms::Form;
use crate::pattern;

/// How many lines above a table its head may stand.
const REACH: usize = 3;

/// Whether `choice` is a faulty grid only because its first line is a rule, a frame or a number, and a solution
/// starts on the next.
pub(super) fn is_above_grid(choice: &Choice, here: Here, chooser: &Chooser) -> bool {
    matches!(choice.form, Form::Grid(_)) && choice.defect().is_some() && {
        let next = here.line().1;
        next < choice.found[0].span.end
            && chooser.choose(here.text, next).boards().is_some_and(|it| it.solutions > 0)
    }
}

/// Whether `choice` is `0 1 2 3` or `c1 c2 c3 c4`, and labels the columns of what is next to it. Otherwise it is a
/// wrong board, as faulty programs often print first.
pub(super) fn labels_columns(choice: &Choice, here: Here, chooser: &Chooser) -> bool {
    let Form::Records(records) = &choice.form else { return false };
    if choice.is_solved() || records.has_lines() || !records.counts_up(here.text, choice.start()) {
        return false;
    }
    let (line, mut next) = here.line();
    // R writes `[,1] [,2]`, and MiniZinc `[| 0: 1:`.
    let has_names = choice.own().contains(char::is_alphabetic) || line.contains("[,") || line.contains("[|");
    let is_list = line.trim_start().starts_with(['[', '(']) && !has_names;
    // A prompt may stand before it.
    let is_named = pattern!(r"(?i)\d|solution|board|answer|result").is_match(choice.before());
    if is_list || is_named || has_word(after_label(line)) {
        return false;
    }
    let mut above = here.text[..here.at]
        .lines()
        .rev()
        .take(here.place.line.saturating_sub(chooser.last_line + 1) as usize);
    let follows_grid = chooser.latest().is_some_and(|(form, size)| is_spaced(form) && *size == choice.size)
        && above.all(|rule| !rule.trim().is_empty() && !rule.contains(char::is_alphanumeric));
    if follows_grid || is_markdown_rule(here.text, next) {
        return true;
    }
    let mut has_blank_line = false;
    for _ in 0..REACH {
        let (below, after) = line_at(here.text, next);
        if let Some(table) = chooser.choose(here.text, next).boards() {
            // Only a grid with labelled rows may stand further away than a rule.
            let is_labelled = below.trim_start().starts_with(|first: char| first.is_ascii_digit());
            let is_grid = is_spaced(&table.form) && (is_labelled || !has_blank_line);
            let is_numbered = matches!(&table.form, Form::Records(records) if records.is_numbered);
            return table.size == choice.size
                && (is_grid || is_numbered || has_names && table.form != choice.form);
        } else if below.contains(char::is_alphanumeric) {
            break;
        }
        has_blank_line |= below.trim().is_empty();
        next = after;
    }
    false
}

/// Whether `form` leaves room for the labels of its columns.
fn is_spaced(form: &Form) -> bool {
    matches!(form, Form::Grid(style) if style.spacing != Spacing::Packed)
}
