//! What the user is told about the ways that were tried and not taken.

use queens_core::Error;
use queens_languages::Entry;

use super::builder::Builder;
use super::hints::Hints;
use super::trial::{Grade, Trial};
use super::workout::is_telling;
use crate::Takes;
use crate::exec::Feed;
use crate::text::unreadable;

/// What the `chosen` way leaves unchecked.
pub(super) fn doubts(chosen: &Trial, others: &[Trial], hints: &Hints) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    for other in others {
        let (Some(name), Feed::Function(answer)) = (&other.function, other.feed()) else { continue };
        let is_rival = (other.grade() >= Grade::Answers && other.is_ever_right())
            || (other.grade() >= Grade::Varies && is_telling(name));
        if is_rival && (other.function != chosen.function || other.grade() < Grade::Right) {
            let how = if other.grade() == Grade::Right { "an answer too" } else { "a wrong answer" };
            notes.push(format!("What {name}(n) {answer} looks like {how}. To check that, give --function {name} --answer {answer}."));
        }
    }
    let mut programs = others.iter().filter(|other| other.function.is_none());
    let is_main_right = programs.clone().any(|program| program.grade() == Grade::Right);
    if chosen.function.is_some() && !is_main_right && programs.any(Trial::has_shown_anything) {
        notes.push("Run as a program, it gave no right answer. Only its function was checked.".to_owned());
    }
    if let Some(size) =
        chosen.size().filter(|_| chosen.is_fixed() && chosen.builder.file.settings.takes.is_none())
    {
        if hints.reads_input || hints.reads_arguments {
            notes.push("It seems to read input, but a size given to it made no difference. If it reads a grid of blocked squares, give --takes grid.".to_owned());
        }
        if let Some(named) = hints.named_sizes.first().filter(|_| !hints.named_sizes.contains(&size)) {
            notes.push(format!(
                "Its code seems to set the size to {named}, but its answer is for n = {size}."
            ));
        }
    }
    notes
}

pub(super) fn no_main(builder: &Builder) -> Error {
    unreadable(match builder.file.settings.takes {
        Some(_) => "--takes is for a whole program, and it has no main".to_owned(),
        None => {
            "it has no main, and no function that takes n alone, such as solveNQueens(n) or totalNQueens(n); \
                 name one with --function"
                .to_owned()
        }
    })
}

/// The error for a file that none of the `trials` suits.
pub(super) fn give_up(builder: &Builder, trials: &[Trial], hints: &Hints) -> Error {
    let is_mute = !builder.outline.has_main
        && trials.iter().all(|trial| trial.function.is_none() && !trial.has_shown_anything());
    let Some(first) = trials.first().filter(|_| !is_mute) else { return no_main(builder) };
    let checked = || {
        Trial::of_program(builder, &builder.build(Entry::Main, true).ok()?, Takes::Nothing, hints)
            .own_failure()
    };
    let failure =
        (first.is_fixed() && builder.wants_checks()).then(checked).flatten().or_else(|| first.own_failure());
    // A crash may come from the wrong input, unless it comes with every input.
    let mut fed = trials.iter().filter(|trial| trial.function == first.function && !trial.is_fixed());
    if let Some(failure) = failure.filter(|_| fed.all(|trial| trial.own_failure().is_some())) {
        return failure;
    }
    let mut ways: Vec<String> = trials.iter().map(Trial::way).collect();
    ways.dedup();
    let shown = trials.iter().find(|trial| trial.has_shown_anything()).unwrap_or(first);
    unreadable(format!(
        "no way to run it gave boards or a count. With {} it {}\nTried: {}; and in each, grids, columns, pairs, \
         sentences, chess notation and counts.\nSay how to run it with --takes, --size or --function, and how to read \
         it with --task, --board-format or --count-pattern.",
        shown.way(),
        shown.first_words(),
        ways.join("; ")
    ))
}
