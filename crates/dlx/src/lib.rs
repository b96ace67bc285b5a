//! N-queens by dancing links.

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solver, Visitor};

/// The strategy `dlx`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dlx;

impl Solver for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[])
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("dlx is not built yet".to_owned()))
    }
}
