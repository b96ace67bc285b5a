//! A program that the user has named.

use std::path::Path;

use queens_core::Task;
use serde_json::Value;

use crate::command::CommandLine;
use crate::text::clip;
use crate::{LoadError, Settings, Submission, pattern};

#[derive(Clone, Debug)]
pub struct Spec {
    /// The name that `--strategy` takes.
    pub name: String,
    pub kind: Kind,
    pub settings: Settings,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Source code: a judge's function, another function or a whole program.
    Source(Submission),
    /// A command that is run once for each problem, and prints the answer to this task.
    Exec(Task, String),
    /// A command that speaks the plug-in protocol.
    Plugin(String),
}

type KindTest = fn(&Kind) -> bool;

/// A setting that is set.
pub struct Flag {
    /// Its key in a list of solvers.
    pub key: String,
    /// Its value, as the command line takes it. A switch has none. One with several values is set several times.
    pub value: Option<String>,
}

impl Flag {
    /// The name of its option on the command line.
    pub fn option(&self) -> String {
        let is_limit = matches!(&*self.key, "memory" | "output");
        if is_limit { format!("solver-{}", self.key) } else { self.key.clone() }
    }

    /// The kinds of program that have it, in words, and a test for them. `None` if all have it.
    pub fn needs(&self) -> Option<(&'static str, KindTest)> {
        Some(match &*self.key {
            "language" | "function" | "answer" | "field" | "task" | "input-file" | "main" | "with"
            | "no-sandbox" => ("source files", |it| matches!(it, Kind::Source(_))),
            "takes" | "args" | "stdin" | "size" | "ok-status" => {
                ("source files, exec, exec-count and exec-any", |it| !matches!(it, Kind::Plugin(_)))
            }
            "file-format" => ("source files and a command with {file}", |it| match it {
                Kind::Exec(_, command) => command.contains("{file}"),
                other => matches!(other, Kind::Source(_)),
            }),
            "count-pattern" => ("source files and exec-count", |it| {
                matches!(it, Kind::Source(_) | Kind::Exec(Task::Count, _))
            }),
            "board-format" | "base" => ("source files, exec and exec-any", |it| {
                matches!(it, Kind::Source(_) | Kind::Exec(Task::List | Task::Any, _))
            }),
            "incomplete" => ("source files, exec-any and plugin", |it| {
                !matches!(it, Kind::Exec(Task::List | Task::Count, _))
            }),
            _ => return None,
        })
    }

    /// Whether it makes any difference to a program of this `kind`.
    pub fn applies_to(&self, kind: &Kind) -> bool {
        self.needs().is_none_or(|(_, test)| test(kind))
    }
}

impl Settings {
    /// Those that are set.
    pub fn flags(&self) -> Vec<Flag> {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let flags = |(key, value): (String, Value)| {
            let values: Vec<Option<String>> = match value {
                Value::Null | Value::Bool(false) => Vec::new(),
                Value::Bool(true) => vec![None],
                Value::Array(items) if items.is_empty() || key == "with" => {
                    items.iter().map(|it| Some(word(it))).collect()
                }
                Value::Array(items) => vec![Some(items.iter().map(word).collect::<Vec<String>>().join(","))],
                other => vec![Some(word(&other))],
            };
            values.into_iter().map(move |value| Flag { key: key.clone(), value })
        };
        match serde_json::to_value(self) {
            Ok(Value::Object(all)) => all.into_iter().flat_map(flags).collect(),
            _ => unreachable!("the settings are a struct of plain values"),
        }
    }
}

impl Spec {
    pub fn is_a_student(&self) -> bool {
        matches!(&self.kind, Kind::Source(submission) if submission.is_in_a_class())
    }

    /// Says what is wrong with it, if anything is. Nothing is run.
    pub fn check(&self) -> Result<(), LoadError> {
        let settings = &self.settings;
        let is_name = |name: &&String| pattern!(r"^[[^\W\d]$][\w$]*$").is_match(name);
        let refuse = |why: &str| Err(LoadError(why.to_owned()));
        if let Some(name) = settings.functions.iter().find(|name| !is_name(name)) {
            let name = clip(name);
            refuse(&format!(
                "`{name}` is not the name of a function: give the bare name, with no class or brackets"
            ))
        } else if settings.size.is_some_and(|size| !(1..=10_000).contains(&size)) {
            refuse("`size` must be from 1 to 10000")
        } else if settings.is_for_a_program() && settings.is_for_a_function() {
            refuse(
                "`takes`, `args` and `stdin` are for a whole program, and `function` and `answer` are for a \
                 function: leave one or the other out",
            )
        } else if settings.spelt_feed().is_none() {
            refuse("a quotation mark in `args` is not closed")
        } else if settings
            .input_file
            .as_ref()
            .is_some_and(|name| Path::new(name).file_name() != Some(name.as_ref()))
        {
            refuse("`input-file` is the name of a file, with no folder")
        } else {
            match &self.kind {
                Kind::Source(submission) => submission.check(settings),
                Kind::Exec(_, command) | Kind::Plugin(command) => CommandLine::parse(command, None).map(drop),
            }
        }
    }
}
