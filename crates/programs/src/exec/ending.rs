//! How a program usually ends, and whether the output of a run that ended otherwise is an answer.

use queens_core::{Context, Problem, Task};
use queens_oracle::Fault;

use super::runner::{Run, Runner};
use crate::child::Exit;
use crate::pattern;
use crate::text::too_much_output;
use queens_reading::{Reading, raises_failure, raises_no_solution};

/// An end that is odd, and harmless because the program always ends that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Normal,
    /// Its exit status means nothing.
    StrayStatus,
    /// It fails after each answer, for want of more input.
    WantsMore,
}

impl Run {
    /// Whether its output is all that it meant to print.
    pub(crate) fn is_whole(&self) -> bool {
        self.exit.as_ref().is_some_and(|exit| !exit.has_crashed || wants_more(exit))
    }

    /// Whether it ended with an exception that says that it found nothing.
    pub(super) fn raises_failure(&self) -> bool {
        self.exit.as_ref().is_some_and(|exit| raises_failure(&exit.errors))
    }
}

fn wants_more(exit: &Exit) -> bool {
    !exit.status.success()
        && pattern!(r"EOFError|at java.base/java.util.Scanner\.(throwFor|nextLine)").is_match(&exit.errors)
}

impl Ending {
    /// What all the `runs` have in common, if some have a right answer by this `reading`.
    pub(crate) fn of(runs: &[&Run], reading: &Reading, runner: &Runner) -> Self {
        let exits = || runs.iter().flat_map(|run| &run.exit);
        if reading.right_at.is_empty() || exits().any(|exit| runner.is_normal(exit)) {
            Self::Normal
        } else if exits().all(wants_more) {
            Self::WantsMore
        } else if exits().all(|exit| !exit.has_crashed) {
            Self::StrayStatus
        } else {
            Self::Normal
        }
    }

    /// What the user is told of it.
    pub(crate) fn note(self) -> Option<String> {
        match self {
            Self::Normal => None,
            Self::StrayStatus => {
                Some("It always ends with an exit status of its own, which was not used.".to_owned())
            }
            Self::WantsMore => {
                Some("After its answer it asks for more input, and was given none.".to_owned())
            }
        }
    }

    /// Whether `exit` is how the program always ends.
    pub(super) fn is_usual(self, exit: &Exit, runner: &Runner) -> bool {
        runner.is_normal(exit)
            || self == Self::StrayStatus && !exit.has_crashed
            || self == Self::WantsMore && wants_more(exit)
    }

    /// Decides whether the output of `run` is an answer.
    pub(super) fn admit(
        self,
        run: &Run,
        reading: &Reading,
        runner: &Runner,
        context: &Context,
    ) -> Result<(), Fault> {
        let size = run.problem.size();
        let text = &*run.text;
        let refusal = |words: Option<String>, otherwise: Fault| match words {
            Some(words) if size < 4 && reading.is_settled() => Fault::Refused { words },
            _ => otherwise,
        };
        let Some(exit) = &run.exit else {
            let flood = too_much_output(runner.settings.output());
            return Err(refusal(reading.endless_refusal(text), flood));
        };
        let is_usual = self.is_usual(exit, runner);
        if !is_usual && exit.has_crashed {
            let has_none = matches!(size, 2 | 3) && reading.is_settled() && raises_no_solution(&exit.errors);
            if has_none || reading.may_give_up && run.raises_failure() {
                return Ok(());
            }
            let words = reading.raised_refusal(text, &exit.errors, wants_more(exit));
            // It asks again, since it was written for the chessboard at most.
            if let Some(words) =
                words.clone().filter(|_| size > 8 && wants_more(exit) && reading.is_settled())
            {
                return Err(Fault::Refused { words });
            }
            return Err(refusal(words, exit.failure().into()));
        }
        // A search that fails says so in many ways, with any exit status.
        if reading.may_give_up && reading.is_settled() && !reading.has_answer(text, size) {
            return Ok(());
        }
        let errors = if exit.has_crashed { "" } else { &exit.errors };
        if let Some(words) = reading.refusal(size, text, errors, is_usual) {
            return Err(Fault::Refused { words });
        }
        // Like `grep`, a program may say by its status that there is no solution. It then does so at both sizes.
        let means_none = || {
            let other = || runner.try_on(&Problem::new(5 - size), context).ok()?.exit;
            reading.is_settled()
                && (reading.task != Task::Count || reading.has_answer(text, size))
                && other().is_some_and(|other| other.status == exit.status)
        };
        if is_usual || matches!(size, 2 | 3) && means_none() {
            return Ok(());
        }
        Err(match Fault::from(exit.failure()) {
            Fault::Crash(how) if !text.is_empty() && exit.errors.trim().is_empty() => {
                let status = exit.status.code().unwrap_or_default();
                Fault::Crash(format!("{how}; if that is normal, give --ok-status {status}"))
            }
            fault => fault,
        })
    }
}
