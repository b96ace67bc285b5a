//! Shows what a job of the library has to say while it runs.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use queens::jobs::{Notice, Stage, Tip, Watcher};
use queens_core::Context;
use queens_sys::text::printable;

use super::advice::{hint, words};
use super::progress::{Advice, ProgressOption};
use super::status::remark;

#[derive(Default)]
pub(crate) struct Terminal {
    progress: ProgressOption,
    /// The options that would help with a count of hours.
    if_long: &'static str,
    /// Says what the job is doing. It is cleared when this is dropped.
    line: OnceLock<ProgressBar>,
}

impl Terminal {
    pub(crate) fn new(progress: ProgressOption, if_long: &'static str) -> Self {
        Self { progress, if_long, line: OnceLock::new() }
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
            notice => {
                let say = || remark(&printable(&words(notice)));
                match self.line.get() {
                    Some(line) => line.suspend(say),
                    None => say(),
                }
            }
        }
    }
}

fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid");
    let line = ProgressBar::new_spinner().with_style(style);
    line.enable_steady_tick(Duration::from_millis(500));
    line
}
