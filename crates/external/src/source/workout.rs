//! Works out how to run a file, by trying the ways that its text suggests.
//!
//! A judge's function comes first, then a program that takes n, then any other function that takes n, and
//! last a program with n fixed in its code, which shows least. An option leaves only the ways that it names.

use queens_core::{Error, Failure};
use queens_languages::Entry;

use super::Runnable;
use super::builder::Builder;
use super::hints::Hints;
use super::judge::{self, Submission};
use super::trial::{Grade, Trial};
use crate::exec::Feed;
use crate::{Answer, Takes, pattern};

/// The most functions that are tried. Those with a telling name come first.
const MOST_FUNCTIONS: usize = 8;

pub(super) fn work_out(builder: &Builder) -> Result<Runnable, Error> {
    let (settings, has_main) = (&builder.file.settings, builder.outline.has_main);
    let wants_function = settings.answer.is_some() || !settings.functions.is_empty();
    let mut names = if settings.takes.is_some() { Vec::new() } else { function_names(builder) };

    // A file is blamed for a build only if it has no other that works.
    let mut unbuilt: Option<Error> = None;
    let is_for_judge = settings.answer.is_none() && settings.task.is_none() && settings.size.is_none();
    let submission = Submission::among(if is_for_judge { &names } else { &[] }, builder);
    let submission = match submission.map_err(|error| unbuilt = Some(error)).ok().flatten() {
        Some(submission) if submission.is_genuine => return Ok(submission.runnable),
        other => other,
    };
    if let Some(submission) = &submission {
        // A right helper must not pass for a function that is wrong.
        names.clone_from(&submission.functions);
    }

    let hints = Hints::of(&builder.source);
    let mut trials: Vec<Trial> = Vec::new();
    if settings.takes.is_some() || (has_main && !wants_function) {
        trials = try_program(builder, &hints)?;
    }
    let is_sized = |trial: &Trial| trial.feed() != Feed::Program(Takes::Nothing);
    let is_found = trials.iter().any(|trial| is_sized(trial) && trial.grade() >= Grade::Answers);
    if !is_found && !names.is_empty() && (unbuilt.is_none() || has_main) {
        let fixed = trials.iter().find(|trial| trial.grade() >= Grade::Answers).and_then(Trial::size);
        let functions =
            try_functions(builder, &names).map_err(|error| unbuilt = Some(error)).unwrap_or_default();
        let functions: Vec<Trial> =
            functions.into_iter().filter(|trial| fixed.is_none_or(|size| trial.is_general(size))).collect();
        trials.retain(|_| fixed.is_none() || functions.is_empty());
        trials.extend(functions);
    }

    let least = match &submission {
        Some(_) if !has_main => Grade::Right,
        None if settings.takes.is_some_and(|takes| takes != Takes::Nothing || settings.size.is_some()) => {
            Grade::Nothing
        }
        _ => Grade::Varies,
    };
    let is_fit = |trial: &Trial| {
        // Any function of n varies with n.
        trial.grade() >= least
            && (trial.function.is_none()
                || trial.grade() > Grade::Varies
                || is_telling(trial, &names, wants_function))
    };
    let best = trials
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, trial)| is_fit(trial))
        .max_by_key(|(_, trial)| trial.rank());
    match (best.map(|(index, _)| index), submission, unbuilt) {
        (Some(index), ..) => {
            let chosen = trials.remove(index);
            let notes = doubts(&chosen, &trials, &hints, builder);
            chosen.adopt(notes)
        }
        (_, Some(submission), _)
            if !has_main
                || builder.outline.functions.len() == submission.functions.len()
                    && !hints.reads_input
                    && !hints.reads_arguments
                || wants_function =>
        {
            Ok(submission.runnable)
        }
        (.., Some(error)) if !has_main || wants_function => Err(error),
        _ => Err(give_up(builder, &trials)),
    }
}

/// The functions that may be the solver, the likeliest first.
fn function_names(builder: &Builder) -> Vec<String> {
    if !builder.file.settings.functions.is_empty() {
        return builder.file.settings.functions.clone();
    }
    let mut names = builder.outline.functions.clone();
    // A script may define a judge's function in a way that the outline does not know.
    let defined = pattern!(r"(\w+)\s*[:=]\s*[(\w]")
        .captures_iter(&builder.source.code)
        .map(|found| found[1].to_owned());
    names.extend(defined.filter(|name| judge::is_known(name) && !builder.outline.functions.contains(name)));
    names.sort_by_key(|name| (!judge::is_known(name), !has_telling_name(name)));
    names.dedup();
    names.truncate(MOST_FUNCTIONS);
    names
}

fn has_telling_name(name: &str) -> bool {
    pattern!(r"(?i)queen|solv|solution").is_match(name)
}

/// Whether the function of `trial` is plainly the one that is meant.
fn is_telling(trial: &Trial, names: &[String], is_named: bool) -> bool {
    let telling: Vec<&String> = names.iter().filter(|name| has_telling_name(name)).collect();
    is_named || (!trial.is_in_program() && trial.function.as_ref().is_some_and(|name| telling == [name]))
}

/// Tries the file as a program, up to the first way that is right.
fn try_program<'a>(builder: &'a Builder, hints: &Hints) -> Result<Vec<Trial<'a>>, Error> {
    let build = builder.build(Entry::Main, false)?;
    let attempt = |takes: Takes| Trial::of_program(builder, &build, takes, hints);
    if let Some(takes) = builder.file.settings.takes {
        return Ok(vec![attempt(takes)]);
    }
    // A program that reads a grid is often right without one, so these come first.
    if hints.reads_input
        && hints.reads_squares
        && let Some(trial) =
            [Takes::Grid, Takes::Uva].into_iter().map(attempt).find(Trial::heeds_blocked_squares)
    {
        return Ok(vec![trial]);
    }
    let mut ways: Vec<Takes> = hints.reads_arguments.then_some(Takes::Argument).into_iter().collect();
    if hints.reads_input {
        ways.extend([Takes::Stdin, Takes::Cases, Takes::Series, Takes::Nothing, Takes::Uva, Takes::Grid]);
    } else {
        ways.push(Takes::Nothing);
    }
    let mut trials: Vec<Trial> = Vec::new();
    for takes in ways {
        let trial = attempt(takes);
        let (grade, is_last_resort) = (trial.grade(), matches!(takes, Takes::Uva | Takes::Grid));
        if grade == Grade::Right || !is_last_resort {
            trials.push(trial);
        }
        // A program that answers for the n that it is given has no fixed size.
        if grade >= Grade::Answers
            || (takes == Takes::Series && trials.iter().any(|trial| trial.grade() == Grade::Varies))
        {
            break;
        }
    }
    Ok(trials)
}

fn try_functions<'a>(builder: &'a Builder, names: &[String]) -> Result<Vec<Trial<'a>>, Error> {
    let build = builder.build(Entry::Functions(names), false)?;
    let mut trials: Vec<Trial> = Vec::new();
    for name in names {
        for answer in builder
            .file
            .settings
            .answer
            .map_or(vec![Answer::Returned, Answer::Printed], |answer| vec![answer])
        {
            trials.push(Trial::of_function(builder, &build, name, answer));
            if trials.last().is_some_and(Trial::needs_no_second_look) {
                break;
            }
        }
    }
    Ok(trials)
}

/// What the `chosen` way leaves unchecked.
fn doubts(chosen: &Trial, others: &[Trial], hints: &Hints, builder: &Builder) -> Vec<String> {
    let rivals =
        others.iter().filter(|other| other.function != chosen.function && other.grade() >= Grade::Answers);
    let mut names: Vec<&str> = rivals.filter_map(|rival| rival.function.as_deref()).collect();
    names.dedup();
    let mut notes: Vec<String> = names
        .iter()
        .map(|name| format!("{name}(n) looks like a solver too. To check it, give --function {name}."))
        .collect();
    if chosen.feed() == Feed::Program(Takes::Nothing)
        && hints.reads_input
        && builder.file.settings.takes.is_none()
    {
        notes.push(
            "It seems to read input, but got none. If it reads a grid of blocked squares, give --takes grid."
                .to_owned(),
        );
    }
    notes
}

fn is_for_want_of_main(error: &Error) -> bool {
    pattern!(r"\bmain['` ]").is_match(&error.to_string())
}

/// The error for a file that no way suits.
fn give_up(builder: &Builder, trials: &[Trial]) -> Error {
    let unreadable = |details: String| Error::Failed(Failure::UnreadableOutput, details);
    let Some(first) = trials.first() else {
        return builder.build(Entry::Main, false).err().filter(|error| !is_for_want_of_main(error)).unwrap_or_else(|| {
            unreadable(
                "it has no main, and no function that takes n alone, such as solveNQueens(n) or totalNQueens(n); \
                 name one with --function"
                    .to_owned(),
            )
        });
    };
    if let Some(failure) = first.own_failure() {
        return failure;
    }
    let mut ways: Vec<String> = trials.iter().map(Trial::way).collect();
    ways.dedup();
    let shown = trials.iter().find(|trial| trial.has_output()).unwrap_or(first);
    unreadable(format!(
        "no way to run it gave boards or a count. With {} it {}\nTried: {}; and in each, grids, columns, pairs, \
         sentences, chess notation and counts.\nSay how to run it with --takes, --size or --function, and how to read \
         it with --task, --board-format or --count-pattern.",
        shown.way(),
        shown.first_words(),
        ways.join("; ")
    ))
}
