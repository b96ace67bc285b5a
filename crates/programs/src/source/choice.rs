//! Finds the parts of a file that answer. All of them are judged, so that a right one cannot stand in for a
//! wrong one. An option leaves only the part that it names.
//!
//! A judge's function stands alone. Otherwise the part that answers for the file is a main that takes n, or
//! else a function that takes n, or else a main with n fixed in its code, which shows least.

use queens_core::Task;
use queens_harness::program::Doubt;
use queens_oracle::{Fault, Verdict};

use super::Part;
use super::builder::Builder;
use super::hints::{Hints, is_telling, may_be_partial};
use super::judge::{Confidence, Submission};
use super::trial::{Grade, Trial};
use super::ways::{function_names, give_up, own_failure, try_functions, try_main};
use crate::{Answer, Purpose, Takes};

/// The most functions that are judged beside the part that answers for the file.
const MOST_HELPERS: usize = 3;

#[derive(Default)]
pub(super) struct Choice<'a> {
    /// The first answers for the file.
    pub(super) parts: Vec<Box<dyn Part + 'a>>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) notes: Vec<String>,
}

pub(super) fn choose<'a>(builder: &'a Builder) -> Result<Choice<'a>, Fault> {
    let (settings, hints) = (&builder.file.settings, Hints::of(&builder.source));
    let mut names = function_names(builder);
    let is_program = names.is_empty() || (builder.outline.has_main && !settings.is_for_a_function());
    let alone =
        |submission: Submission<'a>| Choice { parts: vec![Box::new(submission)], ..Choice::default() };

    // Local searches borrow the judges' names, but no judge takes one solution for all.
    let is_for_judge = settings.answer.is_none()
        && settings.task.is_none()
        && settings.size.is_none()
        && !settings.incomplete;
    let submission = Submission::among(if is_for_judge { &names } else { &[] }, builder);
    let fit = match submission.as_ref().map(Submission::confidence) {
        // A program is not blamed for a driver that does not suit it.
        Some(Err(fault)) if !is_program => return Err(fault),
        Some(Ok(fit)) => fit,
        _ => Confidence::Unlikely,
    };
    let submission = match submission {
        Some(submission) if fit == Confidence::Genuine => {
            let mut choice = alone(submission);
            choice.parts.extend(is_program.then(|| own_main(builder, &hints)).flatten());
            return Ok(choice);
        }
        other => other.filter(|_| fit > Confidence::Unlikely || !is_program),
    };
    let mut answers = settings.answer.map_or(vec![Answer::Returned, Answer::Printed], |answer| vec![answer]);
    if let Some(submission) = &submission {
        // Neither a right helper nor a right print may pass for a function that returns a wrong answer.
        names.clone_from(&submission.names);
        answers.retain(|&answer| answer == Answer::Returned || fit != Confidence::Likely);
    }

    let mut ways = if is_program { try_main(builder, &hints)? } else { Vec::new() };
    let main = answering_way(&mut ways, builder, &hints);
    let takes_n = main.as_ref().is_some_and(|main| !main.is_fixed());
    let mut functions = match names.is_empty() || takes_n && builder.file.host.purpose == Purpose::Answers {
        true => Vec::new(),
        false => try_functions(builder, &names, &answers)
            .or_else(|it| if is_program { Ok(Vec::new()) } else { Err(it) })?,
    };
    let returns_wrongly = fit == Confidence::Likely && functions.iter().any(Trial::is_plainly_wrong);

    let is_meant = |name: &str| {
        settings.is_for_a_function()
            || (!is_program && names.iter().filter(|name| is_telling(name)).eq([name]))
    };
    // A main may call a random search until that succeeds, and any random function is right now and then.
    let may_be_lucky = |trial: &Trial| {
        let is_a_search = trial.function().is_some_and(is_telling);
        hints.is_random && (!is_a_search || trial.reading().task == Task::Any && !settings.incomplete)
    };
    let is_answer = |trial: &Trial| {
        let name = trial.function().unwrap_or_default();
        match &main {
            Some(_) => trial.times_right() >= 2 && !may_be_lucky(trial),
            None if submission.is_some() => trial.grade() == Grade::Right,
            None if is_meant(name) => trial.grade() >= Grade::Varies,
            None if hints.is_random && !is_telling(name) => trial.grade() == Grade::Right,
            // Any function of n varies with n, and many draw a board.
            None => trial.grade() >= Grade::Answers && (trial.times_right() > 0 || is_telling(name)),
        }
    };
    let mut answering: Vec<Trial> = functions.extract_if(.., |trial| is_answer(trial)).collect();
    answering.sort_by_key(|trial| std::cmp::Reverse(trial.rank()));
    // Beside the best, a function answers only if it is mostly right.
    let is_extra = |trial: &mut Trial| trial.times_right() < 2 || may_be_lucky(trial);
    functions.extend(answering.extract_if(answering.len().min(1).., is_extra));
    answering.truncate(MOST_HELPERS + 1);

    match submission {
        Some(it) if returns_wrongly && !takes_n || main.is_none() && answering.is_empty() => {
            return Ok(alone(it));
        }
        None if main.is_none() && answering.is_empty() => {
            ways.extend(functions);
            return Err(give_up(builder, &ways, &hints));
        }
        _ => {}
    }

    let mut choice = Choice::default();
    match &main {
        Some(main) => choice.note_fixed_size(main, builder, &hints),
        None => choice.note_silent_main(&ways, builder, &hints),
    }
    choice.doubts.extend(
        functions
            .iter()
            .filter(|trial| is_rival(trial, &hints))
            .map(|trial| Doubt { fault: Fault::Rival { method: trial.way() }, options: trial.pins() }),
    );
    // A function beside a main need only be right on the boards that the main would ask it for.
    let beside = main.as_ref().map(|main| main.size().filter(|_| main.is_fixed()));
    for (index, function) in answering.iter_mut().enumerate() {
        function.beside = if index == 0 { beside } else { Some(None) };
    }
    if let Some(mut main) = main {
        main.beside = main.beside.or((!takes_n && !answering.is_empty()).then_some(None));
        answering.insert(if takes_n { 0 } else { answering.len().min(1) }, main);
    }
    choice.parts = answering.into_iter().map(|trial| Box::new(trial) as Box<dyn Part>).collect();
    Ok(choice)
}

/// A main that takes n and answers, outside a class `Solution`. Its file only borrows a judge's name.
fn own_main<'a>(builder: &Builder, hints: &Hints) -> Option<Box<dyn Part + 'a>> {
    let is_judged = builder.file.host.purpose != Purpose::Answers && !builder.outline.has_judge_class;
    hints.ways().next().filter(|_| is_judged && builder.outline.has_main)?;
    let mut main = answering_way(&mut try_main(builder, hints).ok()?, builder, hints)?;
    main.beside = Some(None);
    (!main.is_fixed() && main.grade() >= Grade::Answers).then(|| Box::new(main) as Box<dyn Part>)
}

/// Takes the way in which the main answers out of the `ways` that were tried, if it answers in any.
fn answering_way(ways: &mut Vec<Trial>, builder: &Builder, hints: &Hints) -> Option<Trial> {
    let settings = &builder.file.settings;
    let is_pinned = settings.takes.is_some_and(|takes| takes != Takes::Nothing || settings.size.is_some());
    let fit = (0..ways.len()).rev().filter(|&index| is_pinned || ways[index].grade() >= Grade::Varies);
    let best = fit.max_by_key(|&index| ways[index].rank());
    // "No solution" is an answer too, if no way of giving it n brings another.
    let index = best.or_else(|| ways.iter_mut().position(|way| way.takes_denial(&hints.named_sizes)))?;
    Some(ways.remove(index))
}

/// Whether a function that is not mostly right still looks as if it were meant as an answer.
fn is_rival(trial: &Trial, hints: &Hints) -> bool {
    let (reading, name) = (trial.reading(), trial.function().unwrap_or_default());
    let has_solutions =
        trial.grade() >= Grade::Answers && reading.task == Task::List && reading.has_a_solution;
    (reading.tracks_the_count || has_solutions)
        && is_telling(name)
        && !may_be_partial(name)
        && !hints.is_random
}

impl Choice<'_> {
    /// Says what is odd about a `main` that answers for one size, whatever it is given.
    fn note_fixed_size(&mut self, main: &Trial, builder: &Builder, hints: &Hints) {
        let Some(size) = main.size().filter(|_| main.is_fixed() && builder.file.settings.takes.is_none())
        else {
            return;
        };
        if hints.keeps_input {
            let options = ["--takes", "grid", "--size", &size.to_string()].map(str::to_owned).to_vec();
            self.doubts.push(Doubt { fault: Fault::IgnoresInput, options });
        }
    }

    /// Says why only a function is judged, if the file also does something as a program.
    fn note_silent_main(&mut self, ways: &[Trial], builder: &Builder, hints: &Hints) {
        let Some(first) = ways.first().filter(|_| ways.iter().any(Trial::has_shown_anything)) else { return };
        let misread = ways.iter().find(|way| way.reading().is_settled() && way.times_right() == 0);
        if let Some(fault) = own_failure(builder, ways, hints).filter(|it| it.verdict() == Verdict::Crash) {
            self.doubts.push(Doubt { fault, options: first.pins() });
        } else if let Some(way) = misread.filter(|way| way.reading().has_a_solution || way.is_fixed()) {
            self.doubts
                .push(Doubt { fault: Fault::Rival { method: "its main".to_owned() }, options: way.pins() });
        } else {
            self.notes.push("Its main was not checked: no way to run it gave boards or a count.".to_owned());
        }
    }
}
