//! N-queens by exact cover on bit rows.
//!
//! Every row and every column needs one queen. Keep the open squares of each of these lines as a mask,
//! and always fill the tightest line. One with no square ends the branch at once, and one with a single
//! square costs no guess. After a queen in the corner of a 4×4 board:
//!
//! ```text
//!            open
//! Q x x x
//! x x . .     2
//! x . x .     2      Row 1 is as tight as any. Its first square leaves row 2 empty. Its second leaves
//! x . . x     2      row 2 one square, which in turn leaves row 3 empty. So no solution has a queen
//!                    in the corner, and three placements proved it.
//!   2 2 2
//! ```
//!
//! Fixed queens are taken out first, with their rows and columns, so the cost depends on the rows that
//! are left and not on n. Lines that often ran empty count as tighter than they are, which steers the
//! search to the hard part of the board.
//!
//! ```
//! use queens_bitcover::Bitcover;
//! use queens_core::{Context, Problem, Solver};
//!
//! let corner = Problem::new(4).with_queens([(0, 0)])?;
//! assert_eq!(Bitcover.find_any(&corner, &Context::new())?, None);
//! assert_eq!(Bitcover.count(&Problem::new(8).with_blocked([(0, 0)])?, &Context::new())?, 88);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod board;
mod branch;
mod cover;
mod fixed;
mod search;
mod weights;

use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Observer, Outcome, Problem, Solution, Solver, Task,
    Unobserved, Visitor,
};

use fixed::Fixed;
use search::search;

/// The diagonals of a board of this size are still numbered in a `u32`.
const MAX_SIZE: u32 = 1_000_000_000;
/// The most rows without a fixed queen. The search holds every open square of those rows.
const MAX_FREE_ROWS: usize = 1024;

/// The strategy `bitcover`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitcover;

impl Solver for Bitcover {
    fn name(&self) -> &str {
        "bitcover"
    }

    fn description(&self) -> &str {
        "Exact cover on bit rows, tightest row or column first; up to 1024 rows without a fixed queen"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(MAX_SIZE)
            .with_threads()
            .with_vectors()
            .with_seed()
            .with_work_unit(queens_core::internal::QUEENS_PLACED)
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        self.capabilities().check(self.name(), task, problem)?;
        let free_rows = (problem.size() as usize).saturating_sub(problem.queens().len());
        // Fixed queens that clash settle a board of any size.
        if free_rows > MAX_FREE_ROWS && Fixed::new(problem).is_some() {
            return Err(Error::Unsupported(format!(
                "bitcover takes up to {MAX_FREE_ROWS} rows without a fixed queen, not {free_rows}"
            )));
        }
        Ok(())
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        Ok(search(problem, u128::MAX, context, Some(visit), &mut Unobserved)?.1)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.count_up_to(problem, u128::MAX, context)
    }

    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Result<u128, Error> {
        self.supports(Task::Count, problem)?;
        Ok(search(problem, limit, context, None, &mut Unobserved)?.0)
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        self.supports(Task::Any, problem)?;
        let mut solution: Option<Solution> = None;
        let mut keep = |columns: &[u32]| {
            solution = Some(columns.into());
            Flow::Break(())
        };
        search(problem, 1, context, Some(&mut keep), &mut Unobserved)?;
        Ok(solution)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.supports(task, problem)?;
        let limit = if task == Task::Any { 1 } else { u128::MAX };
        search(problem, limit, context, None, observer).map(drop)
    }
}
