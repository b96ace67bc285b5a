//! Tries the ways in which a file's main may take its problem, and the functions that may take n.

use std::time::Duration;

use queens_core::Problem;
use queens_oracle::Fault;

use super::builder::{Build, Builder};
use super::fields::try_fields;
use super::hints::{Hints, is_telling};
use super::judge;
use super::trial::{Grade, Trial};
use super::usage::Usage;
use crate::exec::{Callee, Runner};
use crate::feed::{Feed, typed};
use crate::languages::EntryPoint;
use crate::text::unreadable;
use crate::{Answer, Purpose, Takes};
use queens_reading::{Given, Reading};

/// The most functions that are tried.
const MOST_FUNCTIONS: usize = 8;
/// How long a program may take over `--help`, and how much it may print. One that ignores it may start a search.
const HELP_TIME: Duration = Duration::from_secs(3);
const HELP_BYTES: u64 = 64 << 10;

const FOR_A_PAGE: &str = "it is a script for a web page, and runs here without a browser. Give it a function that \
    takes n alone and returns the solutions or their number, such as solveNQueens(n)";

/// The functions that may be the solver, the likeliest first.
pub(super) fn function_names(builder: &Builder) -> Vec<String> {
    let settings = &builder.file.settings;
    if settings.is_for_a_program() || !settings.functions.is_empty() {
        return settings.functions.clone();
    }
    let mut names = builder.outline.functions.clone();
    names.sort_by_key(|name| (!judge::is_asked_for(name), !is_telling(name)));
    names.truncate(MOST_FUNCTIONS);
    names
}

/// If no function gives an answer and the file `needs_one`, the objects of its methods are looked into.
pub(super) fn try_functions(
    builder: &Builder,
    names: &[String],
    answers: &[Answer],
    needs_one: bool,
) -> Result<Vec<Trial>, Fault> {
    let build = builder.build(EntryPoint::Functions(names), false)?;
    let (built, language) = ((&build, names), builder.file.language);
    if let Some(field) = &builder.file.settings.field {
        if !language.is_interpreted() {
            return Err(unreadable("--field is for Python, JavaScript, TypeScript and Java"));
        }
        return Ok(names.iter().map(|name| Trial::of_field(builder, built, name, field)).collect());
    }
    let mut trials: Vec<Trial> =
        names.iter().flat_map(|name| Trial::of_function(builder, built, name, answers)).collect();
    let has_none = trials.iter().all(|trial| !trial.has_answered() && !trial.reading().has_a_solution);
    if needs_one && has_none && answers.len() > 1 && language.is_interpreted() {
        let is_silent = |name: &&String| {
            let mut own = trials.iter().filter(|trial| trial.function() == Some(name));
            own.all(|trial| trial.has_ended_well() && trial.grade() == Grade::Nothing)
        };
        let found = names.iter().filter(is_silent).flat_map(|name| try_fields(builder, built, name));
        trials.extend(found.collect::<Vec<Trial>>());
    }
    Ok(trials)
}

/// Tries the file as a program, in as few ways as settle it.
pub(super) fn try_main(builder: &Builder) -> Result<Vec<Trial>, Fault> {
    let (settings, hints) = (&builder.file.settings, &builder.hints);
    let build = builder.build(EntryPoint::Main, false).map_err(|fault| match fault {
        Fault::NoMain if settings.is_for_a_program() => {
            unreadable("--takes, --args and --stdin are for a whole program, and it has no main")
        }
        Fault::NoMain if hints.is_for_a_page => unreadable(FOR_A_PAGE),
        fault => fault,
    })?;
    if let Some(feed) = settings.pinned_feed() {
        return Ok(vec![Trial::of_main(builder, &build, feed)]);
    }
    let attempt = |way: Feed| Trial::of_main(builder, &build, settings.feed(way));
    // A program that reads a grid is often right without one, so these come first.
    let grid_ways: &[Takes] = if hints.reads_input { &[Takes::Grid, Takes::Uva] } else { &[] };
    let grids = || grid_ways.iter().map(|&takes| attempt(takes.into()));
    if hints.reads_squares
        && let Some(trial) = grids().find(Trial::heeds_blocked_squares)
    {
        return Ok(vec![trial]);
    }
    let mut trials: Vec<Trial> = Vec::new();
    let mut tried: Vec<Feed> = Vec::new();
    let mut finds_one = |ways: Vec<Feed>, trials: &mut Vec<Trial>| {
        ways.into_iter().any(|way| {
            if tried.contains(&way) {
                return false;
            }
            tried.push(way.clone());
            trials.push(attempt(way));
            trials.last().is_some_and(Trial::has_answered)
        })
    };
    let is_found = finds_one(hints.ways(), &mut trials)
        || hints.reads_arguments && finds_one(hints.flag_ways(&usage(builder, &build, &trials)), &mut trials);
    for ways in hints.mode_ways().into_iter().filter(|_| trials.iter().all(|it| it.grade() == Grade::Nothing))
    {
        let choices = try_menu(ways.into_iter().map(attempt))?;
        if !choices.is_empty() {
            return Ok(choices);
        }
    }
    // The one test case may have been the first item of a menu.
    let may_have_a_menu = !is_found || trials.last().is_some_and(|trial| trial.is_fed(Takes::Cases));
    if may_have_a_menu && !trials.iter().any(Trial::has_timed_out) {
        // If it ignores the choice, it has no menu.
        let plain = trials.iter().find(|trial| trial.is_fed(Takes::Stdin)).map(Trial::first_output);
        let choose = |order: &str| {
            let all = hints.menu_ways(order).into_iter().map(attempt);
            try_menu(all.filter(|trial| trial.has_timed_out() || Some(trial.first_output()) != plain))
        };
        let mut choices = choose("ITEM\n{n}\n")?;
        if choices.is_empty() {
            choices = choose("{n}\nITEM\n")?;
        }
        if choices.is_empty() && !trials.iter().any(|trial| trial.grade() >= Grade::Answers) {
            choices = choose("ITEM\n")?;
        }
        if !choices.is_empty() {
            return Ok(choices);
        }
    }
    if is_found {
        return Ok(trials);
    }
    // What follows asks whether the likeliest way gives it n.
    // A program with a menu may have taken n for a choice.
    let is_misled =
        |trial: &Trial| hints.has_a_menu() && !trial.has_size_flag() && trial.grade() == Grade::Varies;
    trials.retain(|trial| !trial.was_in_vain() && !is_misled(trial));
    trials.sort_by_key(|trial| !trial.has_size_flag());

    let fixed = attempt(Feed::default());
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

/// The options that the program shows when it is asked for help, or showed in the `trials`.
fn usage(builder: &Builder, build: &Build, trials: &[Trial]) -> Usage {
    let file = builder.file;
    let callee = Callee::Program(Feed::of_arguments("--help"));
    let runner = Runner::new(build.command.clone(), callee, file.settings.clone(), &file.host);
    let context = file.host.root.with_timeout(HELP_TIME);
    let help = runner.run(&Problem::new(4), HELP_BYTES, &context).map(|run| run.all_output());
    let refusals = trials.iter().filter(|trial| trial.grade() == Grade::Nothing).map(Trial::first_output);
    Usage::of(&help.into_iter().chain(refusals.take(2)).collect::<Vec<String>>().join("\n"))
}

/// Those of the `choices` in a menu, or among its modes, that answer. If there are several, all are judged. One that is not right may
/// be meant to do something else, so the user is then asked.
fn try_menu(choices: impl Iterator<Item = Trial>) -> Result<Vec<Trial>, Fault> {
    let mut answering: Vec<Trial> = Vec::new();
    for mut trial in choices.take_while(|trial| !trial.has_timed_out()) {
        if trial.grade() >= Grade::Answers || trial.reading().is_certain {
            trial.is_a_choice = true;
            answering.push(trial);
        }
    }
    if answering.iter().all(|trial| trial.grade() < Grade::Answers) {
        return Ok(Vec::new());
    }
    if answering.len() < 2 || answering.iter().all(|trial| trial.grade() == Grade::Right) {
        return Ok(answering);
    }
    let options: Vec<String> = answering.iter().map(|trial| typed(&trial.pins())).collect();
    Err(unreadable(format!(
        "several of its choices give an answer, and not all are right. Check one: {}",
        options.join(", or ")
    )))
}

/// The failure of the first of the `trials`, if it is the file's own. A crash may come from the wrong input,
/// unless it comes with every input.
pub(super) fn own_failure(builder: &Builder, trials: &[Trial]) -> Option<Fault> {
    let first = trials.first()?;
    // Sanitizers name the line, and may show why a program printed nothing.
    let may_sanitize = builder.file.host.purpose == Purpose::Verdicts && builder.source.can_be_checked();
    let mut failure: Option<Fault> = None;
    if first.is_fixed()
        && may_sanitize
        && let Ok(build) = builder.build(EntryPoint::Main, true)
    {
        failure = Trial::of_main(builder, &build, builder.file.settings.feed(Takes::Nothing)).own_failure();
    }
    let failure = failure.or_else(|| first.own_failure())?;
    let mut fed = trials.iter().filter(|trial| {
        trial.function() == first.function() && !trial.is_fixed() && !trial.takes_the_cases_for_n()
    });
    fed.all(|trial| trial.own_failure().is_some()).then_some(failure)
}

/// The fault of a file that none of the `trials` suits.
pub(super) fn give_up(builder: &Builder, trials: &[Trial]) -> Fault {
    if builder.hints.is_for_a_page {
        return unreadable(FOR_A_PAGE);
    }
    let is_mute = !builder.outline.has_main
        && trials.iter().all(|trial| trial.function().is_none() && !trial.has_shown_anything());
    if is_mute || trials.is_empty() {
        return Fault::NoMain;
    }
    if let Some(fault) = own_failure(builder, trials) {
        return fault;
    }
    let mut ways: Vec<String> = trials.iter().map(Trial::way).collect();
    ways.dedup();
    let telling = trials.iter().filter(|trial| trial.has_shown_anything());
    let shown = telling.min_by_key(|trial| !trial.has_ended_well()).unwrap_or(&trials[0]);
    Fault::Unreadable(format!(
        "no way to run it gave boards or a count. With {} it {}\nTried: {}; and in each, grids, columns, pairs, \
         sentences, chess notation and counts.\nSay how to run it with --args '--size {{n}}', --stdin '2\\n{{n}}\\n', \
         --input-file, --size or --function, and how to read it with --task, --board-format or --count-pattern.",
        shown.way(),
        shown.first_words(),
        ways.join("; ")
    ))
}

/// The first few `trials` that surely give it the size of its search, though none gave an answer: the first way of a
/// main that reads n, each function, and a main whose code names one size.
pub(super) fn likeliest(mut trials: Vec<Trial>, hints: &Hints) -> Vec<Trial> {
    const MOST: usize = 3;
    let takes_n = hints.reads_input || hints.reads_arguments;
    let mut seen: Vec<Option<String>> = Vec::new();
    trials.retain_mut(|trial| {
        let function = trial.function().map(str::to_owned);
        let is_sized = function.is_some()
            || if trial.is_fixed() { !takes_n && trial.take_size_from(&hints.named_sizes) } else { takes_n };
        let is_wanted = is_sized && !trial.has_timed_out() && !seen.contains(&function);
        seen.extend(is_wanted.then_some(function));
        is_wanted
    });
    trials.sort_by_key(|trial| trial.is_fixed() || trial.function().is_some_and(|name| !is_telling(name)));
    trials.truncate(MOST);
    trials
}
