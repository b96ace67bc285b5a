//! Shows what a job of the library has to say while it runs.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use queens::jobs::{Notice, Stage, Tip, Watcher};
use queens_core::{Context, Error};
use queens_sys::text::printable;

use super::advice::{hint, words};
use super::progress::{Advice, ProgressOption};
use super::status::{Status, complain, remark};

#[derive(Default)]
pub(crate) struct Terminal {
    progress: ProgressOption,
    /// The options that would help with a count of hours.
    if_long: &'static str,
    /// Says what the job is doing. It is cleared when this is dropped.
    line: OnceLock<ProgressBar>,
    /// The status of an error that was shown without ending the job.
    failure: OnceLock<Status>,
    /// Each notice that it has put into words.
    said: Mutex<Vec<String>>,
}

impl Terminal {
    pub(crate) fn new(progress: ProgressOption, if_long: &'static str) -> Self {
        Self { progress, if_long, ..Self::default() }
    }

    /// Ends it, and gives the remarks that it has made.
    pub(crate) fn into_said(self) -> Vec<String> {
        self.said.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// How a job `ended`, together with any error that was shown on the way.
    pub(crate) fn conclude(&self, ended: anyhow::Result<Status>) -> anyhow::Result<Status> {
        match self.failure.get() {
            Some(&failure) => Ok(ended.unwrap_or_else(|error| complain(&error)).max(failure)),
            None => ended,
        }
    }
}

impl Watcher for Terminal {
    fn during(&self, stage: Stage, context: &Context, work: &mut dyn FnMut()) {
        // A progress bar would be drawn in among the boards.
        if stage.tip == Some(Tip::ListFewer) && io::stdout().is_terminal() {
            return work();
        }
        let advice =
            Advice { hint: stage.tip.as_ref().map(hint), if_long: stage.may_be_long.then_some(self.if_long) };
        self.progress.watch(&stage.label, advice, context, work);
    }

    fn note(&self, notice: Notice) {
        match notice {
            Notice::Doing(step) => self.line.get_or_init(progress_line).set_message(printable(&step)),
            // If this cannot be written, neither can the verdict that follows, which says so.
            Notice::Found(lines) => drop(io::stdout().write_all(lines.as_bytes())),
            Notice::Resumable if self.failure.get().is_some() => {}
            notice => {
                let words = printable(&words(notice));
                self.said.lock().unwrap_or_else(PoisonError::into_inner).push(words.clone());
                let say = || remark(&words);
                match self.line.get() {
                    Some(line) => line.suspend(say),
                    None => say(),
                }
            }
        }
    }

    /// The count goes on, since a later save may succeed, and its answer is printed even if none does.
    fn unsaved(&self, error: Error, is_last: bool) -> Result<(), Error> {
        if is_last {
            self.failure.get_or_init(|| complain(&error.into()));
        } else {
            remark(&format!("warning: {error}; it keeps its last good state"));
        }
        Ok(())
    }
}

fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid");
    let line = ProgressBar::new_spinner().with_style(style);
    line.enable_steady_tick(Duration::from_millis(500));
    line
}
