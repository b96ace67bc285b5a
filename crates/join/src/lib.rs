//! Counts N-queens solutions by joining half boards.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `join`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Join;

impl Solver for Join {
    fn name(&self) -> &str {
        "join"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("join is not built yet".to_owned()))
    }
}
