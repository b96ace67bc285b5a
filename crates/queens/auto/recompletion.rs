//! Counting up to a limit on a board too large for any complete search.

use std::sync::Arc;

use queens_core::{Capabilities, Constraint, Context, Error, Outcome, Problem, Solver, Task, Visitor};

/// The queens that are lifted. They can be put back in far more ways than anyone would wait for.
const LIFTED: usize = 200;

/// Finds one solution, lifts some of its queens, and counts the ways to put them back. Each way is a
/// solution, so reaching the limit settles the question. Falling short settles nothing.
pub(super) struct Recompletion {
    finder: Arc<dyn Solver>,
    counter: Arc<dyn Solver>,
}

impl Recompletion {
    pub(super) fn new(finder: Arc<dyn Solver>, counter: Arc<dyn Solver>) -> Self {
        Self { finder, counter }
    }
}

impl Solver for Recompletion {
    fn name(&self) -> &str {
        self.counter.name()
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(&[Task::Count]).with_constraints(Constraint::ALL)
    }

    fn solve(&self, problem: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported(format!(
            "{problem} is too large to count its unique solutions; count them all, up to the limit"
        )))
    }

    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
        // The board with its queens lifted is a second problem, made while the solution is still held.
        let n = u64::from(problem.size());
        let (second, bytes) = (8 * n, 12 * n + size_of_val(problem.queens()) as u64);
        let rest = match context.memory_limit() {
            Some(most) if most < bytes => {
                return Err(Error::OutOfMemory(format!("counting needs over {bytes} bytes for n = {n}")));
            }
            Some(most) => context.clone().with_memory_limit(most - second),
            None => context.clone(),
        };
        let Some(solution) = self.finder.find_any(problem, context)? else {
            return Ok(0);
        };
        let is_fixed = |row: u32| problem.queens().binary_search_by_key(&row, |queen| queen.row()).is_ok();
        let stride = (problem.size() as usize - problem.queens().len()).div_ceil(LIFTED);
        let placed = (0..).zip(solution.into_columns()).filter(|&(row, _)| !is_fixed(row));
        let kept = placed.enumerate().filter(|(index, _)| index % stride != 0).map(|(_, queen)| queen);
        let nearby = problem.clone().with_queens(kept).map_err(|_| Error::GaveUp)?;
        let count = self.counter.count_up_to(&nearby, limit, &rest)?;
        if count == limit { Ok(limit) } else { Err(Error::GaveUp) }
    }
}
