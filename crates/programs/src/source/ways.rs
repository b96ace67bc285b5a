//! Tries the ways in which a file's main may take its problem, and the functions that may take n.

use queens_oracle::Fault;

use super::builder::Builder;
use super::hints::{Hints, is_telling};
use super::judge;
use super::trial::{Grade, Trial};
use crate::languages::EntryPoint;
use crate::text::unreadable;
use crate::{Answer, Purpose, Takes};
use queens_reading::{Given, Reading};

/// The most functions that are tried.
const MOST_FUNCTIONS: usize = 8;

/// The functions that may be the solver, the likeliest first.
pub(super) fn function_names(builder: &Builder) -> Vec<String> {
    let settings = &builder.file.settings;
    if settings.takes.is_some() || !settings.functions.is_empty() {
        return settings.functions.clone();
    }
    let mut names = builder.outline.functions.clone();
    names.sort_by_key(|name| (!judge::is_asked_for(name), !is_telling(name)));
    names.truncate(MOST_FUNCTIONS);
    names
}

pub(super) fn try_functions(
    builder: &Builder,
    names: &[String],
    answers: &[Answer],
) -> Result<Vec<Trial>, Fault> {
    let build = builder.build(EntryPoint::Functions(names), false)?;
    Ok(names.iter().flat_map(|name| Trial::of_function(builder, (&build, names), name, answers)).collect())
}

/// Tries the file as a program, in as few ways as settle it.
pub(super) fn try_main(builder: &Builder, hints: &Hints) -> Result<Vec<Trial>, Fault> {
    let pinned = builder.file.settings.takes;
    let build = builder.build(EntryPoint::Main, false).map_err(|fault| match (fault, pinned) {
        (Fault::NoMain, Some(_)) => unreadable("--takes is for a whole program, and it has no main"),
        (fault, _) => fault,
    })?;
    let attempt = |takes: Takes| Trial::of_main(builder, &build, takes, hints);
    if let Some(takes) = pinned {
        return Ok(vec![attempt(takes)]);
    }
    // A program that reads a grid is often right without one, so these come first.
    let grid_ways: &[Takes] = if hints.reads_input { &[Takes::Grid, Takes::Uva] } else { &[] };
    let grids = || grid_ways.iter().copied().map(attempt);
    if hints.reads_squares
        && let Some(trial) = grids().find(Trial::heeds_blocked_squares)
    {
        return Ok(vec![trial]);
    }
    let mut trials: Vec<Trial> = Vec::new();
    for takes in hints.ways() {
        trials.push(attempt(takes));
        if trials.last().is_some_and(|trial| trial.grade() >= Grade::Answers && trial.times_right() > 0) {
            return Ok(trials);
        }
    }

    let fixed = attempt(Takes::Nothing);
    match trials.first_mut() {
        Some(first) if fixed.grade() == Grade::Right && fixed.is_also_answered_by(first) => trials.clear(),
        // It has a default size, at which it is right. Another n changes its answer, so it does take n.
        Some(first) if fixed.grade() == Grade::Right && first.is_readable_beside(&fixed) => {
            first.heed_size(&fixed);
            return Ok(trials);
        }
        // It needs an input that is not n, such as the number of the solution to show.
        Some(first) if fixed.grade() < Grade::Right && first.solves_one_size(hints) => {
            first.probe.reading = Reading::choose(&[], &Given::default());
            trials.truncate(1);
            return Ok(trials);
        }
        Some(_) if fixed.grade() < Grade::Right => {
            let reads_it = |trial: &Trial| hints.reads_squares || trial.heeds_blocked_squares();
            trials.extend(grids().find(|trial| trial.grade() == Grade::Right && reads_it(trial)))
        }
        _ => {}
    }
    trials.push(fixed);
    Ok(trials)
}

/// The failure of the first of the `trials`, if it is the file's own. A crash may come from the wrong input,
/// unless it comes with every input.
pub(super) fn own_failure(builder: &Builder, trials: &[Trial], hints: &Hints) -> Option<Fault> {
    let first = trials.first()?;
    // Sanitizers name the line, and may show why a program printed nothing.
    let may_sanitize = builder.file.host.purpose == Purpose::Verdicts && builder.source.can_be_checked();
    let mut failure: Option<Fault> = None;
    if first.is_fixed()
        && may_sanitize
        && let Ok(build) = builder.build(EntryPoint::Main, true)
    {
        failure = Trial::of_main(builder, &build, Takes::Nothing, hints).own_failure();
    }
    let failure = failure.or_else(|| first.own_failure())?;
    let mut fed = trials.iter().filter(|trial| {
        trial.function() == first.function() && !trial.is_fixed() && !trial.takes_the_cases_for_n()
    });
    fed.all(|trial| trial.own_failure().is_some()).then_some(failure)
}

/// The fault of a file that none of the `trials` suits.
pub(super) fn give_up(builder: &Builder, trials: &[Trial], hints: &Hints) -> Fault {
    let is_mute = !builder.outline.has_main
        && trials.iter().all(|trial| trial.function().is_none() && !trial.has_shown_anything());
    if is_mute || trials.is_empty() {
        return Fault::NoMain;
    }
    if let Some(fault) = own_failure(builder, trials, hints) {
        return fault;
    }
    let mut ways: Vec<String> = trials.iter().map(Trial::way).collect();
    ways.dedup();
    let telling = trials.iter().filter(|trial| trial.has_shown_anything());
    let shown = telling.min_by_key(|trial| !trial.has_ended_well()).unwrap_or(&trials[0]);
    Fault::Unreadable(format!(
        "no way to run it gave boards or a count. With {} it {}\nTried: {}; and in each, grids, columns, pairs, \
         sentences, chess notation and counts.\nSay how to run it with --takes, --size or --function, and how to \
         read it with --task, --board-format or --count-pattern.",
        shown.way(),
        shown.first_words(),
        ways.join("; ")
    ))
}
