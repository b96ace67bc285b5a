//! N-queens by exact cover on bit rows.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `bitcover`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitcover;

impl Solver for Bitcover {
    fn name(&self) -> &str {
        "bitcover"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("bitcover is not built yet".to_owned()))
    }
}
