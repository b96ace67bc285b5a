//! One N-queens solution by min-conflicts local search.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `repair`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repair;

impl Solver for Repair {
    fn name(&self) -> &str {
        "repair"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("repair is not built yet".to_owned()))
    }
}
