//! N-queens with three boolean arrays.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `marking`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marking;

impl Solver for Marking {
    fn name(&self) -> &str {
        "marking"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("marking is not built yet".to_owned()))
    }
}
