//! The trait that every strategy implements.

use std::ops::ControlFlow;

use queens_symmetry::{Classes, is_least};

use crate::error::one_line;
use crate::{Capabilities, Context, Error, Failure, Observer, Plan, Problem, Solution, Task, symmetry};

/// Whether a search goes on. `?` passes a break up through a recursion.
pub type Flow = ControlFlow<()>;

/// Receives each solution as the column of each row's queen, top row first, and says whether to go on.
pub type Visitor<'a> = dyn FnMut(&[u32]) -> Flow + 'a;

/// How a listing ended. A cancelled search, or one that gave up, ends with an [`Error`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Everything was searched: every solution has been visited.
    Exhausted,
    /// The visitor asked to stop.
    Stopped,
}

/// A way to solve N-queens.
///
/// [`name`](Self::name) and [`solve`](Self::solve) are required. The rest is built on them, and a
/// strategy overrides what it does faster. It keeps no state from one call to the next.
///
/// n = 0 has one solution, the empty board. A reference to a solver, a `Box` and an `Arc` are solvers too.
pub trait Solver: Send + Sync {
    /// The name that `--strategy` takes.
    fn name(&self) -> &str;

    /// Hands each solution to `visit`: once, on the calling thread, and never after it has said stop.
    ///
    /// Start with `self.supports(Task::List, problem)?`. Without that line, a caller that passes
    /// constraints which the strategy ignores would get the solutions of the free board.
    ///
    /// A long search calls [`Context::poll`] often, and [`Context::conclude`] gives the result.
    /// A strategy that does not list returns [`Error::Unsupported`].
    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error>;

    /// The idea, in one line.
    fn description(&self) -> &str {
        ""
    }

    /// What the strategy does. By default it lists free boards of any size, in no promised order.
    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
    }

    /// Says why the strategy cannot do `task` on `problem`. The provided methods ask this first, and
    /// so does every method of a solver taken from a [`Registry`](crate::Registry).
    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.capabilities().check(self.name(), task, problem)
    }

    /// The number of solutions. A search that did not finish is an error, never a smaller number.
    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.supports(Task::Count, problem)?;
        count_listed(u128::MAX, context, |visit| self.solve(problem, context, visit))
    }

    /// The number of solutions, or `limit` if there are more. A limit of 1 decides solvability.
    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
        let does = |task: Task| self.capabilities().does(task);
        if limit <= 1 && does(Task::Any) {
            self.supports(Task::Any, problem)?;
            Ok(u128::from(limit == 1 && self.find_any(problem, context)?.is_some()))
        } else if does(Task::List) {
            self.supports(Task::List, problem)?;
            count_listed(limit, context, |visit| self.solve(problem, context, visit))
        } else {
            Ok(self.count(problem, context)?.min(limit))
        }
    }

    /// The number of solutions up to rotation and reflection, on a free board. It takes about as long
    /// as [`count`](Self::count).
    fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        symmetry::require_free(problem)?;
        symmetry::classes(problem.size(), self.count(problem, context)?, context).map(Classes::unique)
    }

    /// Like [`solve`](Self::solve) on a free board, but visits only the lexicographically least of
    /// each solution's eight rotations and reflections.
    fn solve_unique(
        &self,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Outcome, Error> {
        symmetry::require_free(problem)?;
        self.supports(Task::List, problem)?;
        let mut transposed: Vec<u32> = Vec::new();
        self.solve(problem, context, &mut |columns| {
            if is_least(columns, &mut transposed) { visit(columns) } else { context.poll() }
        })
    }

    /// One solution, or `None` if it is proved that there is none.
    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.supports(Task::Any, problem)?;
        Ok(collect(1, context, |visit| self.solve(problem, context, visit))?.pop())
    }

    /// The first `limit` solutions, in the strategy's own order. `usize::MAX` collects them all.
    fn first(&self, problem: &Problem, limit: usize, context: &Context) -> Result<Vec<Solution>, Error> {
        self.supports(Task::List, problem)?;
        collect(limit, context, |visit| self.solve(problem, context, visit))
    }

    /// Does `task` and tells `observer` about the steps and the work that it takes. The
    /// [capabilities](Self::capabilities) say which of the two a strategy reports.
    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let _ = (task, problem, context, observer);
        Err(Error::Unsupported(format!("{} cannot be observed", one_line(self.name()))))
    }

    /// Divides the count of `problem` into units, under the named [scheme](Plan::scheme) or else the
    /// strategy's best one.
    fn plan(
        &self,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Box<dyn Plan>, Error> {
        let _ = (problem, scheme, context);
        Err(Error::Unsupported(format!("{} cannot divide a count into units", one_line(self.name()))))
    }

    /// Ends any process that the solver [keeps](Capabilities::with_kept_process), so that the next call
    /// starts a fresh one. Returns whether the next call will start afresh.
    fn restart(&self) -> bool {
        false
    }
}

/// Counts what `search` lists, up to `limit`.
pub fn count_listed(
    limit: u128,
    context: &Context,
    search: impl FnOnce(&mut Visitor) -> Result<Outcome, Error>,
) -> Result<u128, Error> {
    take(limit, context, search, |_| {})
}

fn collect(
    limit: usize,
    context: &Context,
    search: impl FnOnce(&mut Visitor) -> Result<Outcome, Error>,
) -> Result<Vec<Solution>, Error> {
    let mut solutions: Vec<Solution> = Vec::new();
    take(limit as u128, context, search, |columns| solutions.push(columns.into()))?;
    Ok(solutions)
}

/// Passes the first `limit` solutions to `keep`, and returns how many there were. It polls for the
/// search, so one that ignores cancellation still stops at its next solution.
fn take(
    limit: u128,
    context: &Context,
    search: impl FnOnce(&mut Visitor) -> Result<Outcome, Error>,
    mut keep: impl FnMut(&[u32]),
) -> Result<u128, Error> {
    if limit == 0 {
        return Ok(0);
    }
    let (mut taken, mut cut_short): (u128, bool) = (0, false);
    let outcome = search(&mut |columns| {
        if taken < limit {
            keep(columns);
            taken += 1;
        }
        cut_short = taken == limit || context.poll().is_break();
        if cut_short { Flow::Break(()) } else { Flow::Continue(()) }
    })?;
    if taken < limit && (cut_short || outcome == Outcome::Stopped) {
        context.check()?;
        return Err(Error::Failed(
            Failure::WrongAnswer,
            "the search stopped without being asked to".to_owned(),
        ));
    }
    Ok(taken)
}
