//! Finds the parts of a file that answer. All of them are judged, so that a right one cannot stand in for a
//! wrong one. An option leaves only the part that it names.
//!
//! A judge's function stands alone. Otherwise the part that answers for the file is a main that takes n, or
//! else a function that takes n, or else a main with n fixed in its code, which shows least.

use std::cmp::Reverse;

use queens_core::Task;
use queens_harness::program::Doubt;
use queens_oracle::{Fault, Verdict};

use super::Part;
use super::builder::Builder;
use super::hints::{Hints, is_telling, may_be_partial};
use super::judge::{Confidence, Submission};
use super::trial::{Grade, Trial};
use super::ways::{function_names, give_up, likeliest, own_failure, try_functions, try_main};
use crate::{Answer, Purpose, Settings};

/// The most functions that are judged beside the part that answers for the file.
const MOST_HELPERS: usize = 3;

#[derive(Default)]
pub(super) struct Choice<'a> {
    /// The first answers for the file.
    pub(super) parts: Vec<Box<dyn Part + 'a>>,
    /// The one size of its main, if that has n fixed in its code.
    pub(super) fixed_size: Option<u32>,
    /// Why it has no parts, unless it is a module.
    pub(super) failure: Option<Fault>,
    /// With a failure, the ways that are likeliest to start its search.
    pub(super) attempts: Vec<Trial>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) notes: Vec<String>,
}

pub(super) fn choose<'a>(builder: &'a Builder) -> Result<Choice<'a>, Fault> {
    let settings = &builder.file.settings;
    let hints = &builder.hints;
    let mut names = function_names(builder);
    let has_main = builder.outline.has_main && !builder.is_a_module;
    let is_program = names.is_empty() || (has_main && !settings.is_for_a_function());
    let judges_all = builder.file.host.purpose != Purpose::Answers;
    let (submission, confidence) = find_submission(builder, &names, is_program)?;
    let is_genuine = confidence == Confidence::Genuine;

    // Outside a class `Solution`, a program that takes n may only borrow a judge's name.
    let may_borrow_name = !builder.outline.has_judge_class && (hints.reads_arguments || hints.reads_input);
    let mut ways: Vec<Trial> = Vec::new();
    if is_program && (!is_genuine || judges_all && may_borrow_name) {
        match try_main(builder) {
            Err(_) if is_genuine => {}
            tried => ways = tried?,
        }
    }
    let main = answering_way(&mut ways, builder, hints);
    let takes_n = main.as_ref().is_some_and(|main| !main.is_fixed());

    let mut answers = settings.answer.map_or(vec![Answer::Returned, Answer::Printed], |answer| vec![answer]);
    let submission = match submission {
        Some(submission) if is_genuine => {
            let main = main.filter(|main| takes_n && main.grade() >= Grade::Answers);
            return Ok(Choice::of_submission(submission, main));
        }
        Some(submission) => {
            // Neither a right helper nor a right print may pass for a function that returns a wrong answer.
            names.clone_from(&submission.names);
            if confidence == Confidence::Likely {
                answers = vec![Answer::Returned];
            }
            Some(submission)
        }
        None => None,
    };
    let mut functions: Vec<Trial> = Vec::new();
    if !names.is_empty() && (judges_all || !takes_n) {
        match try_functions(builder, &names, &answers, !takes_n) {
            Err(_) if is_program => {}
            tried => functions = tried?,
        }
    }
    let returns_wrongly = confidence == Confidence::Likely && functions.iter().any(Trial::is_plainly_wrong);

    let is_meant = |name: &str| {
        settings.is_for_a_function()
            || (!is_program && names.iter().filter(|name| is_telling(name)).eq([name]))
    };
    let is_answer = |trial: &mut Trial| {
        let name = trial.function().unwrap_or_default();
        if main.is_some() || builder.is_a_module {
            is_mostly_right(trial, settings, hints)
        } else if submission.is_some() {
            trial.grade() == Grade::Right
        } else if is_meant(name) {
            trial.grade() >= Grade::Varies
        } else if hints.is_random && !is_telling(name) {
            trial.grade() == Grade::Right
        } else {
            // Any function of n varies with n, and many draw a board.
            trial.grade() >= Grade::Answers && (trial.times_right() > 0 || is_telling(name))
        }
    };
    let mut answering: Vec<Trial> = functions.extract_if(.., is_answer).collect();
    answering.sort_by_key(|trial| Reverse(trial.rank()));
    // Beside the best, a function answers only if it is mostly right.
    let after_best = answering.len().min(1)..;
    functions.extend(answering.extract_if(after_best, |trial| !is_mostly_right(trial, settings, hints)));
    answering.truncate(MOST_HELPERS + 1);

    let has_no_answer = main.is_none() && answering.is_empty();
    if let Some(submission) = submission
        && (has_no_answer && !builder.is_a_module || returns_wrongly && !takes_n)
    {
        return Ok(Choice::of_submission(submission, None));
    }
    if has_no_answer && !builder.is_a_module {
        // Another file may answer in its place, but not so as to hide this.
        let seems_wrong = ways.iter().chain(&functions).find(|trial| trial.seems_to_answer_wrongly());
        let doubt = |trial: &Trial| Doubt {
            fault: Fault::Rival { method: "its main file".to_owned() },
            options: trial.pins(),
        };
        let doubts = Vec::from_iter(seems_wrong.map(doubt));
        ways.extend(functions);
        let failure = Some(give_up(builder, &ways));
        return Ok(Choice { failure, attempts: likeliest(ways, hints), doubts, ..Choice::default() });
    }

    let fixed_size = main.as_ref().filter(|main| main.is_fixed()).and_then(Trial::size);
    let mut choice = Choice { fixed_size, ..Choice::default() };
    match &main {
        Some(main) => choice.note_fixed_size(main, builder, hints),
        None => choice.note_silent_main(&ways, builder),
    }
    for rival in functions.iter().filter(|trial| is_rival(trial, hints)) {
        choice.doubts.push(Doubt { fault: Fault::Rival { method: rival.way() }, options: rival.pins() });
    }
    for trial in in_order(main, answering).into_iter().chain(ways.into_iter().filter(|way| way.is_a_choice)) {
        choice.parts.push(Box::new(trial));
    }
    Ok(choice)
}

/// The judges' functions among `names`, unless a program only shares their names.
fn find_submission<'a>(
    builder: &'a Builder,
    names: &[String],
    is_program: bool,
) -> Result<(Option<Submission<'a>>, Confidence), Fault> {
    let settings = &builder.file.settings;
    // Local searches borrow the judges' names, but no judge takes one solution for all.
    let is_for_judge = settings.answer.is_none()
        && settings.field.is_none()
        && settings.task.is_none()
        && settings.size.is_none()
        && !settings.incomplete;
    if is_for_judge && let Some(submission) = Submission::among(names, builder) {
        match submission.confidence() {
            // A program is not blamed for a driver that does not suit it.
            Err(_) | Ok(Confidence::Unlikely) if is_program => {}
            confidence => return Ok((Some(submission), confidence?)),
        }
    }
    Ok((None, Confidence::Unlikely))
}

/// A main may call a random search until that succeeds, and any random function is right now and then.
fn is_mostly_right(trial: &Trial, settings: &Settings, hints: &Hints) -> bool {
    let is_a_search = trial.function().is_some_and(is_telling);
    let may_be_retried = trial.reading().task == Task::Any && !settings.incomplete;
    let may_be_lucky = hints.is_random && (!is_a_search || may_be_retried);
    trial.times_right() >= 2 && !may_be_lucky
}

/// Puts first the part that answers for the file, and marks those from which another may keep some sizes.
fn in_order(main: Option<Trial>, mut functions: Vec<Trial>) -> Vec<Trial> {
    for (index, function) in functions.iter_mut().enumerate() {
        function.is_helper = index > 0 || main.is_some();
    }
    match main {
        Some(mut main) if main.is_fixed() && !functions.is_empty() => {
            // A function beside a main need only be right on the boards that the main would ask it for.
            functions[0].size_of_main = main.size();
            main.is_helper = true;
            functions.insert(1, main);
        }
        Some(main) => functions.insert(0, main),
        None => {}
    }
    functions
}

/// Takes the way in which the main answers out of the `ways` that were tried, if it answers in any.
fn answering_way(ways: &mut Vec<Trial>, builder: &Builder, hints: &Hints) -> Option<Trial> {
    let settings = &builder.file.settings;
    let is_pinned = settings.pinned_feed().is_some_and(|feed| !feed.is_fixed() || settings.size.is_some());
    let usable = (0..ways.len()).rev().filter(|&index| is_pinned || ways[index].grade() >= Grade::Varies);
    let best = usable.max_by_key(|&index| ways[index].rank());
    // "No solution" is an answer too, if no way of giving it n brings another.
    let index = best.or_else(|| ways.iter_mut().position(|way| way.takes_denial(&hints.named_sizes)))?;
    Some(ways.remove(index))
}

/// Whether a function that is not mostly right still looks as if it were meant as an answer.
fn is_rival(trial: &Trial, hints: &Hints) -> bool {
    let reading = trial.reading();
    let name = trial.function().unwrap_or_default();
    let has_solutions =
        trial.grade() >= Grade::Answers && reading.task == Task::List && reading.has_a_solution;
    (reading.tracks_the_count || has_solutions)
        && is_telling(name)
        && !may_be_partial(name)
        && !hints.is_random
}

impl<'a> Choice<'a> {
    fn of_submission(submission: Submission<'a>, main: Option<Trial>) -> Self {
        let mut choice = Self { parts: vec![Box::new(submission)], ..Self::default() };
        if let Some(mut main) = main {
            main.is_helper = true;
            choice.parts.push(Box::new(main));
        }
        choice
    }

    /// Says what is odd about a `main` that answers for one size, whatever it is given.
    fn note_fixed_size(&mut self, main: &Trial, builder: &Builder, hints: &Hints) {
        if main.is_fixed()
            && !builder.file.settings.is_for_a_program()
            && hints.keeps_input
            && let Some(size) = main.size()
        {
            let options = ["--takes", "grid", "--size", &size.to_string()].map(str::to_owned).to_vec();
            self.doubts.push(Doubt { fault: Fault::IgnoresInput, options });
        }
    }

    /// Says why only a function is judged, if the file also does something as a program.
    fn note_silent_main(&mut self, ways: &[Trial], builder: &Builder) {
        if !ways.iter().any(Trial::has_shown_anything) {
            return;
        }
        let misread = ways.iter().find(|way| way.reading().is_settled() && way.times_right() == 0);
        if let Some(fault) = own_failure(builder, ways).filter(|it| it.verdict() == Verdict::Crash) {
            self.doubts.push(Doubt { fault, options: ways[0].pins() });
        } else if let Some(way) = misread.filter(|way| way.reading().has_a_solution || way.is_fixed()) {
            self.doubts
                .push(Doubt { fault: Fault::Rival { method: "its main".to_owned() }, options: way.pins() });
        } else {
            self.notes.push("Its main was not checked: no way to run it gave boards or a count.".to_owned());
        }
    }
}
