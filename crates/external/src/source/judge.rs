//! The functions that online judges ask for. They are held to the judge's rules, in one running process.

use std::sync::Arc;

use queens_core::{Error, Failure, Flow, Problem, Solver, Task};
use queens_languages::Entry;
use queens_oracle::known_count;
use queens_oracle::validate::Validator;

use super::Runnable;
use super::builder::Builder;
use crate::exec::{Feed, PROBE_TIME, Runner};
use crate::plugin::{Plugin, Speaker};
use crate::reading::KNOWN_SIZES;
use crate::{Answer, pattern};

/// A function's name, its task, its judge, and the largest n that the judge asks for.
const FUNCTIONS: [(&str, Task, &str, u32); 5] = [
    ("solveNQueens", Task::List, "LeetCode", 9),
    ("solve_n_queens", Task::List, "LeetCode", 9),
    ("totalNQueens", Task::Count, "LeetCode", 9),
    ("total_n_queens", Task::Count, "LeetCode", 9),
    ("nQueen", Task::List, "GeeksforGeeks", 10),
];

/// A file with a function under a judge's name.
pub(super) struct Submission {
    pub(super) functions: Vec<String>,
    pub(super) runnable: Runnable,
    pub(super) fit: Fit,
}

/// How sure it is that the function is what its name says. Course work gives such names to helpers too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Unlikely,
    /// It stands in a class `Solution`.
    Possible,
    /// It returns the right type.
    Likely,
    /// It returns a list with a solution in it, or a right count.
    Genuine,
}

pub(super) fn is_known(name: &str) -> bool {
    FUNCTIONS.iter().any(|&(known, ..)| known == name)
}

impl Submission {
    /// Builds the judges' functions among `names`, if there are any.
    pub(super) fn among(names: &[String], builder: &Builder) -> Result<Option<Self>, Error> {
        let [lister, counter] = [Task::List, Task::Count].map(|task| {
            FUNCTIONS
                .into_iter()
                .find(|&(name, does, ..)| does == task && names.iter().any(|other| other == name))
        });
        let Some((_, _, judge, judged_up_to)) = lister.or(counter) else { return Ok(None) };
        let functions: Vec<String> =
            lister.iter().chain(&counter).map(|(name, ..)| name.to_string()).collect();
        let (build, file) =
            (builder.build(Entry::Functions(&functions), builder.wants_checks())?, builder.file);
        let runner = |function: &String| Runner {
            command: build.command.clone().with([function, "-"]),
            feed: Feed::Function(Answer::Returned),
            files: None,
            settings: file.settings.clone(),
            host: Arc::clone(&file.host),
        };
        let alone = (runner(&functions[0]), functions.get(1).map(runner));
        let command =
            build.command.with([lister, counter].map(|function| function.map_or("-", |(name, ..)| name)));
        let plugin = Plugin::new(
            file.name.clone(),
            command,
            Speaker::Driver,
            file.settings.clone(),
            Arc::clone(&file.host),
        );

        let has_class = pattern!(r"\b(class|impl)\s+Solution\b").is_match(&builder.source.code);
        let mut fit = match (has_class, builder.outline.has_main) {
            (true, false) => Fit::Genuine,
            (true, true) => Fit::Possible,
            (false, _) => Fit::Unlikely,
        };
        for size in KNOWN_SIZES {
            if fit < Fit::Genuine {
                fit = fit.max(try_on(&plugin, size, has_class, builder));
            }
        }
        plugin.restart();
        let does = match (lister, counter) {
            (Some(_), Some(_)) => "list and count the solutions",
            (Some(_), None) => "returns every solution",
            _ => "returns the count",
        };
        let runnable = Runnable {
            solver: Box::new(plugin),
            lister: alone.0,
            counter: alone.1,
            method: format!("{judge}'s {}(n), which {does}", functions.join("(n) and ")),
            options: format!("--function {}", functions.join(",")),
            notes: build.notes,
            judged_up_to: Some(judged_up_to),
        };
        Ok(Some(Self { functions, runnable, fit }))
    }
}

/// What one call shows. In a class `Solution`, any list or number is meant for the judge.
fn try_on(plugin: &Plugin, size: u32, has_class: bool, builder: &Builder) -> Fit {
    let likely = if has_class { Fit::Genuine } else { Fit::Likely };
    let Ok(declared) = plugin.declared() else { return Fit::Unlikely };
    let (problem, context) = (Problem::new(size), builder.file.host.root.with_timeout(PROBE_TIME));
    if !declared.does(Task::List) {
        let fit = |count: u128| if Some(count) == known_count(&problem) { Fit::Genuine } else { likely };
        return plugin.count(&problem, &context).map_or(Fit::Unlikely, fit);
    }
    let (mut validator, mut has_solution) = (Validator::new(&problem), false);
    let outcome = plugin.solve(&problem, &context, &mut |columns| {
        has_solution |= validator.check(columns).is_ok();
        Flow::Continue(())
    });
    match outcome {
        Err(Error::Failed(Failure::WrongShape, _)) if !has_class && builder.outline.has_main => Fit::Unlikely,
        _ if has_solution => Fit::Genuine,
        Ok(_) | Err(Error::Failed(Failure::WrongAnswer, _)) => likely,
        Err(Error::Failed(Failure::UnreadableOutput, why)) if has_class && why.contains("is not a board") => {
            likely
        }
        Err(_) => Fit::Unlikely,
    }
}
