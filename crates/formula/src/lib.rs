//! One N-queens solution by a closed-form construction.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `formula`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Formula;

impl Solver for Formula {
    fn name(&self) -> &str {
        "formula"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("formula is not built yet".to_owned()))
    }
}
