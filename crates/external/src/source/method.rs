//! Puts a trial into words, and settles on it.

use queens_core::{Error, Task};
use queens_languages::Entry;

use super::Runnable;
use super::trial::{Trial, command};
use crate::exec::{Feed, Run};
use crate::spec::task_word;
use crate::text::head;
use crate::{Answer, Takes};

impl Trial<'_> {
    /// What its first run showed, as the rest of a sentence.
    pub(super) fn first_words(&self) -> String {
        match self.runs.first() {
            Some(Ok(Run { text, exit, .. })) => {
                match format!("{text}\n{}", exit.as_ref().map_or("", |exit| &exit.errors)).trim_matches('\n')
                {
                    "" => "gave nothing.".to_owned(),
                    said => format!("gave:\n{}", head(said)),
                }
            }
            Some(Err(Error::TimedOut)) => {
                "did not finish. If it is only slow, pin its way and give --timeout.".to_owned()
            }
            _ => "did not run.".to_owned(),
        }
    }

    /// How the problem gets to it, in a few words.
    pub(super) fn way(&self) -> String {
        let size = self.size().map_or_else(|| "n".to_owned(), |size| format!("n = {size}"));
        match self.runner.feed {
            Feed::Function(_) => format!("the function {}(n)", self.function.as_deref().unwrap_or_default()),
            Feed::Program(Takes::Argument) => format!("{size} as an argument"),
            Feed::Program(Takes::Stdin) => format!("{size} on standard input"),
            Feed::Program(Takes::Cases) => format!("{size} after a number of test cases"),
            Feed::Program(Takes::Series) => format!("{size} on standard input until a 0"),
            Feed::Program(Takes::Grid) => format!("a grid for {size} on standard input"),
            Feed::Program(Takes::Uva) => format!("{size} and a grid on standard input"),
            Feed::Program(Takes::File) => "a file with the problem".to_owned(),
            Feed::Program(Takes::Nothing) => format!("{size} fixed in its code"),
        }
    }

    /// Settles on this way.
    pub(super) fn adopt(mut self, notes: impl IntoIterator<Item = String>) -> Result<Runnable, Error> {
        if self.builder.wants_checks() {
            let entry = self
                .function
                .as_ref()
                .map_or(Entry::Main, |name| Entry::Functions(std::slice::from_ref(name)));
            let build = self.builder.build(entry, true)?;
            (self.runner.command, self.notes) =
                (command(&build, self.runner.feed, self.function.as_deref()), build.notes);
        }
        let (way, reading) = (self.way(), &self.habits.reading);
        let what = match reading.task {
            Task::Count => "the count",
            Task::Any => "one solution",
            _ => "every solution",
        };
        let (subject, mut options) = match self.runner.feed {
            Feed::Program(takes) => {
                (format!("a program with {way}, which prints"), format!("--takes {takes}"))
            }
            Feed::Function(answer) => (
                format!("{way}, which {}", if answer == Answer::Printed { "prints" } else { "returns" }),
                format!("--function {} --answer {answer}", self.function.as_deref().unwrap_or_default()),
            ),
        };
        options.extend(self.size().map(|size| format!(" --size {size}")));
        options += &format!(" --task {}", task_word(reading.task));
        options.extend(reading.form().map(|(family, base)| format!(" {}", family.options(base))));
        let form =
            reading.form().map_or_else(String::new, |(family, _)| format!(", read as {}", family.in_words()));
        Ok(Runnable {
            solver: Box::new(self.exec()),
            lister: self.runner,
            counter: None,
            method: format!("{subject} {what}{form}"),
            options,
            notes: self.notes.into_iter().chain(notes).collect(),
            judged_up_to: None,
        })
    }
}
