//! Unique solutions: those that remain if rotations and reflections count as one.

use queens_symmetry::{Classes, MAX_SIZE, Unsorted};

use crate::{Context, Error, Failure, Problem};

/// Refuses a board with constraints, on which unique solutions have no meaning.
pub fn require_free(problem: &Problem) -> Result<(), Error> {
    if problem.is_free() {
        return Ok(());
    }
    let reason = "unique solutions are defined only on a free board, since constraints break its symmetry";
    Err(Error::Unsupported(reason.to_owned()))
}

/// The classes of the `total` solutions of size `n`. A total that does not split into them is wrong.
pub fn classes(n: u32, total: u128, context: &Context) -> Result<Classes, Error> {
    let report = |done: u64, all: u64| context.report_progress(done, all);
    Classes::of(n, total, context.threads(), context.flag(), &report).map_err(|why| match why {
        Unsorted::Stopped(reason) => Error::stopped(reason),
        Unsorted::TooLarge => {
            Error::Unsupported(format!("unique solutions are counted up to n = {MAX_SIZE}, not {n}"))
        }
        Unsorted::Impossible => Error::Failed(
            Failure::WrongAnswer,
            format!("{total} cannot be the total for n = {n}: it does not split into symmetry classes"),
        ),
    })
}
