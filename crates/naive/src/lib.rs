//! N-queens by rescanning the earlier rows for every candidate square.
//!
//! `placement[row]` is the column of that row's queen. A candidate is valid if no earlier row has the
//! same column, or a column as far away as the row is.
//!
//! ```text
//! . Q . .    placement = [1, 3], and row 2 is next
//! . . . Q    column 0: valid
//! ? ? ? ?    column 1: row 0 has the same column
//! . . . .    column 2: row 1 is one row and one column away
//! ```
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_naive::Naive;
//!
//! assert_eq!(Naive.count(&Problem::new(8), &Context::new()), Ok(92));
//! ```

#![forbid(unsafe_code)]

use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Order, Outcome, Problem, Solver, Square, Task, Visitor,
};

/// The strategy `naive`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

impl Solver for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn description(&self) -> &str {
        "Rescans the earlier rows for every candidate square"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(256)
            .with_order(Order::Lexicographic)
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        let candidates: Vec<Vec<u32>> =
            (0..problem.size()).map(|row| problem.allowed_columns(row).collect()).collect();
        let placement = Vec::with_capacity(candidates.len());
        context.conclude(Search { problem, candidates: &candidates, placement, context, visit }.fill())
    }
}

struct Search<'a, 'v> {
    problem: &'a Problem,
    /// For each row, the columns that the constraints allow.
    candidates: &'a [Vec<u32>],
    placement: Vec<u32>,
    context: &'a Context,
    visit: &'a mut Visitor<'v>,
}

impl Search<'_, '_> {
    fn fill(&mut self) -> Flow {
        self.context.poll()?;
        let row = self.placement.len();
        if row == self.candidates.len() {
            return (self.visit)(&self.placement);
        }
        for &column in &self.candidates[row] {
            if self.is_valid(Square::new(row as u32, column)) {
                self.placement.push(column);
                self.fill()?;
                self.placement.pop();
            }
        }
        Flow::Continue(())
    }

    /// Fixed queens further down are scanned too, or the search would meet them only in their rows.
    fn is_valid(&self, square: Square) -> bool {
        let earlier = (0..).zip(&self.placement).map(|(row, &column)| Square::new(row, column));
        let later = self.problem.queens().iter().copied().filter(|queen| queen.row() > square.row());
        earlier.chain(later).all(|queen| {
            queen.column() != square.column()
                && queen.column().abs_diff(square.column()) != queen.row().abs_diff(square.row())
        })
    }
}
