//! One N-queens solution by min-conflicts local search.
//!
//! Keep one queen in every row and column, so that only diagonals can clash. Start greedily: give each
//! row a random unused column on which nothing attacks. That works for all but a few dozen rows, however
//! large the board. Then take an attacked queen, and swap its column with that of the queen that leaves
//! the fewest conflicts. If that stops helping, start again.
//!
//! ```text
//! . Q . .                          . Q . .
//! . . . Q                          . . . Q
//! . . Q .    rows 2 and 3 swap:    Q . . .
//! Q . . .                          . . Q .
//!
//! 1 conflict: rows 1 and 2         none
//! ```
//!
//! Each seed gives its own solution. Failing proves nothing, so on a constrained board the search ends
//! with [`Error::GaveUp`], never with "no solution".
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_repair::Repair;
//!
//! let problem = Problem::new(10_000).with_queens([(0, 42)])?;
//! let solution = Repair.find_any(&problem, &Context::new().with_seed(7))?.ok_or("no solution")?;
//! assert_eq!(solution.columns()[0], 42);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod board;
mod crowds;
mod search;

use fastrand::Rng;
use queens_core::{
    Capabilities, Constraint, Context, Error, Observer, Outcome, Problem, Solution, Solver, Task, Unobserved,
    Visitor,
};

use board::Permutation;
use search::SwapSearch;

/// A board of this size takes over 4 GB.
const MAX_SIZE: u32 = 1_000_000_000;

/// The strategy `repair`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repair;

impl Solver for Repair {
    fn name(&self) -> &str {
        "repair"
    }

    fn description(&self) -> &str {
        "Min-conflicts, tuned: places queens greedily at random, then swaps the attacked ones"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_tasks(&[Task::Any])
            .with_constraints(Constraint::ALL)
            .with_max_size(MAX_SIZE)
            .with_seed()
            .with_work_unit("swaps")
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("repair does not list solutions".to_owned()))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.supports(Task::Any, problem)?;
        find(problem, context, &mut Unobserved)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.supports(task, problem)?;
        find(problem, context, observer).map(drop)
    }
}

fn find(
    problem: &Problem,
    context: &Context,
    observer: &mut dyn Observer,
) -> Result<Option<Solution>, Error> {
    context.check()?;
    // The only free boards without a solution, on which the restarts would never end.
    if problem.is_free() && matches!(problem.size(), 2 | 3) {
        return Ok(None);
    }
    let mut search = SwapSearch::new(problem, Rng::with_seed(context.seed()), context);
    loop {
        let mut board = Permutation::new(problem, context)?;
        let suspects = search.place_greedily(&mut board)?;
        if search.repair(&mut board, suspects, observer)? {
            return Ok(Some(board.into_solution()));
        }
    }
}
