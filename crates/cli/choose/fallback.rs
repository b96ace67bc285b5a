//! Two strategies as one, for finding a single solution.

use std::sync::Arc;

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solution, Solver, Visitor};

/// Asks the first strategy, and the second if the first gives up.
pub(super) struct Fallback(pub(super) Arc<dyn Solver>, pub(super) Arc<dyn Solver>);

impl Solver for Fallback {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.0.solve(problem, context, visit)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        match self.0.find_any(problem, context) {
            Err(Error::GaveUp) => self.1.find_any(problem, context),
            answer => answer,
        }
    }
}
