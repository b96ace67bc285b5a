//! Two strategies as one, for finding a single solution.

use std::sync::Arc;

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solution, Solver, Visitor};

/// Asks the first strategy, and the second if the first gives up or cannot follow a seed that was given.
pub(super) struct Fallback {
    first: Arc<dyn Solver>,
    second: Arc<dyn Solver>,
}

impl Fallback {
    pub(super) fn new(first: Arc<dyn Solver>, second: Arc<dyn Solver>) -> Self {
        Self { first, second }
    }
}

impl Solver for Fallback {
    fn name(&self) -> &str {
        self.first.name()
    }

    fn capabilities(&self) -> Capabilities {
        self.first.capabilities()
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.first.solve(problem, context, visit)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        if context.seed() != 0
            && !self.first.capabilities().uses_seed()
            && self.second.capabilities().uses_seed()
        {
            return self.second.find_any(problem, context);
        }
        match self.first.find_any(problem, context) {
            Err(Error::GaveUp) => self.second.find_any(problem, context),
            answer => answer,
        }
    }
}
