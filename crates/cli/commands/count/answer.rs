//! What a count comes to, and what can be said for it.

use queens_core::internal::{Classes, classes, require_free};
use queens_core::{Context, Error, Problem};

use super::estimate::Forecast;
use crate::cli::progress::watch;
use crate::count::confirmed;

/// How `count` and `merge` treat solutions that differ by a rotation or a reflection.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct SymmetryOptions {
    /// Count solutions that differ by a rotation or a reflection once
    #[arg(long)]
    pub(super) unique: bool,
    /// Also give the unique solutions with no symmetry, with a half turn and with a quarter turn
    #[arg(long, conflicts_with = "unique", hide_short_help = true)]
    pub(super) classes: bool,
}

#[derive(Debug)]
pub(crate) enum Answer {
    Total(u128),
    Unique(u128),
    Classes(Classes),
    AtLeast(u128),
    Estimate(Forecast),
}

impl SymmetryOptions {
    /// The option that was given.
    pub(super) fn given(self) -> Option<&'static str> {
        self.unique.then_some("--unique").or(self.classes.then_some("--classes"))
    }

    /// Refuses a problem on which the option has no meaning.
    pub(super) fn admit(self, problem: &Problem) -> Result<(), Error> {
        self.given().map_or(Ok(()), |_| require_free(problem))
    }

    /// The answer that follows from the `total` of `problem`.
    pub(crate) fn answer(self, total: u128, problem: &Problem, context: &Context) -> Result<Answer, Error> {
        if self.given().is_none() {
            return Ok(Answer::Total(total));
        }
        self.admit(problem)?;
        // Nothing that is worked out from a wrong total is worth printing.
        confirmed(problem, total)?;
        let context = context.child();
        let classes = watch("counting symmetric solutions", None, &context, || {
            classes(problem.size(), total, &context)
        })?;
        Ok(if self.unique { Answer::Unique(classes.unique()) } else { Answer::Classes(classes) })
    }
}
