//! Two strategies as one, for finding a single solution.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use queens_core::{Capabilities, Context, Error, Outcome, Problem, Solution, Solver, Visitor};

/// Asks the first strategy, and the second if the first gives up or cannot follow a seed that was given.
/// It is made for one problem, and goes by the name of the strategy that it asked last.
pub(super) struct Fallback {
    first: Arc<dyn Solver>,
    second: Arc<dyn Solver>,
    handed_over: AtomicBool,
}

impl Fallback {
    pub(super) fn new(first: Arc<dyn Solver>, second: Arc<dyn Solver>) -> Self {
        Self { first, second, handed_over: AtomicBool::new(false) }
    }

    fn hand_over(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.handed_over.store(true, Ordering::Relaxed);
        self.second.find_any(problem, context)
    }
}

impl Solver for Fallback {
    fn name(&self) -> &str {
        if self.handed_over.load(Ordering::Relaxed) { self.second.name() } else { self.first.name() }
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
            return self.hand_over(problem, context);
        }
        match self.first.find_any(problem, context) {
            Err(Error::GaveUp) => self.hand_over(problem, context),
            answer => answer,
        }
    }
}
