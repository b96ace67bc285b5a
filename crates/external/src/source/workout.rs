//! Works out how to run a file, by trying the ways that its text suggests.
//!
//! A judge's function comes first, then a program that takes n, then any other function that takes n, and
//! last a program with n fixed in its code, which shows least. An option leaves only the ways that it names.

use queens_core::{Error, Failure};
use queens_languages::Entry;

use super::Runnable;
use super::builder::Builder;
use super::hints::Hints;
use super::judge::{self, Fit, Submission};
use super::trial::{Grade, Trial};
use crate::exec::Feed;
use crate::{Answer, Takes, pattern};

/// The most functions that are tried. Those with a telling name come first.
const MOST_FUNCTIONS: usize = 8;

pub(super) fn work_out(builder: &Builder) -> Result<Runnable, Error> {
    let (settings, hints) = (&builder.file.settings, Hints::of(&builder.source));
    let is_function = settings.answer.is_some() || !settings.functions.is_empty();
    let is_program = settings.takes.is_some() || (builder.outline.has_main && !is_function);
    let mut names = if settings.takes.is_some() { Vec::new() } else { function_names(builder) };

    let is_for_judge = settings.answer.is_none() && settings.task.is_none() && settings.size.is_none();
    let submission = match Submission::among(if is_for_judge { &names } else { &[] }, builder) {
        Ok(Some(submission)) if submission.fit == Fit::Genuine => return Ok(submission.runnable),
        // A program is not blamed for a driver that does not suit it.
        Err(error) if !is_program => return Err(error),
        other => other.ok().flatten().filter(|submission| submission.fit == Fit::Likely || !is_program),
    };
    if let Some(submission) = &submission {
        // A right helper must not pass for a function that is wrong.
        names.clone_from(&submission.functions);
    }

    let mut trials = if is_program { try_program(builder, &hints)? } else { Vec::new() };
    let answering = trials.iter().find(|trial| trial.grade() >= Grade::Answers);
    let fixed = answering.filter(|trial| trial.feed() == Feed::Program(Takes::Nothing)).and_then(Trial::size);
    if !names.is_empty() && (answering.is_none() || fixed.is_some()) {
        trials.extend(
            try_functions(builder, &names)
                .or_else(|error| if is_program { Ok(Vec::new()) } else { Err(error) })?,
        );
    }

    let is_pinned = settings.takes.is_some_and(|takes| takes != Takes::Nothing || settings.size.is_some());
    let is_meant = |name: &String| {
        is_function || (!is_program && names.iter().filter(|name| is_telling(name)).eq([name]))
    };
    let is_fit = |trial: &Trial| match (&trial.function, fixed) {
        (None, _) => is_pinned || trial.grade() >= Grade::Varies,
        (Some(_), Some(size)) => trial.is_general(size),
        (Some(_), _) if submission.is_some() => trial.grade() == Grade::Right,
        // Any function of n varies with n, and many draw a board.
        (Some(name), _) => {
            trial.grade() >= if is_meant(name) { Grade::Varies } else { Grade::Answers }
                && (trial.is_ever_right() || is_telling(name))
        }
    };
    // A function that is fit shows more than a fixed size does. Of two that are alike, the first wins.
    let rank = |index: &usize| (fixed.is_some() && trials[*index].function.is_some(), trials[*index].rank());
    match ((0..trials.len()).rev().filter(|&index| is_fit(&trials[index])).max_by_key(rank), submission) {
        (Some(index), _) => {
            let chosen = trials.remove(index);
            let notes = doubts(&chosen, &trials, &hints, builder);
            chosen.adopt(notes)
        }
        (None, Some(submission)) => Ok(submission.runnable),
        (None, None) => Err(give_up(builder, &trials, &hints)),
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
    names.sort_by_key(|name| (!judge::is_known(name), !is_telling(name)));
    names.dedup();
    names.truncate(MOST_FUNCTIONS);
    names
}

fn is_telling(name: &str) -> bool {
    pattern!(r"(?i)queen|solv|solution").is_match(name)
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
    let rivals = others.iter().filter(|other| {
        other.function != chosen.function && other.grade() >= Grade::Answers && other.is_ever_right()
    });
    let mut names: Vec<&str> = rivals.filter_map(|rival| rival.function.as_deref()).collect();
    names.dedup();
    let mut notes: Vec<String> = names
        .iter()
        .map(|name| {
            format!(
                "{name}(n) looks like a solver too, and was not checked. To check it, give --function {name}."
            )
        })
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
fn give_up(builder: &Builder, trials: &[Trial], hints: &Hints) -> Error {
    let unreadable = |details: String| Error::Failed(Failure::UnreadableOutput, details);
    let Some(first) = trials.first() else {
        // What does not compile may only seem to have no function.
        return builder.build(Entry::Main, false).err().filter(|error| !is_for_want_of_main(error)).unwrap_or_else(|| {
            unreadable(
                "it has no main, and no function that takes n alone, such as solveNQueens(n) or totalNQueens(n); \
                 name one with --function"
                    .to_owned(),
            )
        });
    };
    // A crash may come from the wrong input, unless it comes with every input or none is read.
    let mut alike = trials.iter().filter(|trial| trial.function == first.function);
    let is_fixed = first.feed() == Feed::Program(Takes::Nothing);
    let checked = || {
        Trial::of_program(builder, &builder.build(Entry::Main, true).ok()?, Takes::Nothing, hints)
            .own_failure()
    };
    let failure =
        (is_fixed && builder.wants_checks()).then(checked).flatten().or_else(|| first.own_failure());
    if let Some(failure) = failure.filter(|_| {
        is_fixed
            || alike
                .all(|trial| trial.own_failure().is_some() || trial.feed() == Feed::Program(Takes::Nothing))
    }) {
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
