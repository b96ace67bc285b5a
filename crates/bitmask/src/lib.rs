//! N-queens with three bit masks.
//!
//! Bit `c` of a mask stands for column `c` of the row being filled. One mask holds the used columns,
//! and two hold the squares that are attacked diagonally. Going down a row, those attacks move one
//! column left or right: a shift. So a whole row is tested at once, and only safe squares are tried.
//!
//! After queens in columns 1 and 3 of a 4×4 board, with column 0 drawn first:
//!
//! ```text
//! . Q . .    columns     0 1 0 1
//! . . . Q    leftward    0 0 1 0
//! ? ? ? ?    rightward   0 0 0 1
//! . . . .    open        1 0 0 0    the third queen goes in column 0
//! ```
//!
//! ```
//! use queens_bitmask::Bitmask;
//! use queens_core::{Context, Problem, Solver};
//!
//! assert_eq!(Bitmask.count(&Problem::new(8), &Context::new()), Ok(92));
//! ```

#![forbid(unsafe_code)]

use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Order, Outcome, Problem, Solver, Task, Visitor,
};

/// The strategy `bitmask`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

impl Solver for Bitmask {
    fn name(&self) -> &str {
        "bitmask"
    }

    fn description(&self) -> &str {
        "Three masks of attacked columns, shifted row by row"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(u64::BITS)
            .with_order(Order::Lexicographic)
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        let allowed = allowed_squares(problem);
        let mut search = Search { placement: vec![0; allowed.len()], allowed, context, visit };
        context.conclude(search.fill(0, 0, 0, 0))
    }
}

/// For each row, the squares that the constraints allow and no fixed queen of another row attacks.
fn allowed_squares(problem: &Problem) -> Vec<u64> {
    let in_row = |row: u32| {
        let mut allowed: u64 = problem.allowed_columns(row).map(|column| 1 << column).sum();
        for queen in problem.queens().iter().filter(|queen| queen.row() != row) {
            let (bit, distance): (u64, u32) = (1 << queen.column(), queen.row().abs_diff(row));
            allowed &= !(bit | bit << distance | bit >> distance);
        }
        allowed
    };
    (0..problem.size()).map(in_row).collect()
}

struct Search<'a, 'v> {
    allowed: Vec<u64>,
    placement: Vec<u32>,
    context: &'a Context,
    visit: &'a mut Visitor<'v>,
}

impl Search<'_, '_> {
    fn fill(&mut self, row: usize, columns: u64, leftward: u64, rightward: u64) -> Flow {
        let Some(allowed) = self.allowed.get(row) else {
            return (self.visit)(&self.placement);
        };
        let mut open = allowed & !(columns | leftward | rightward);
        while open != 0 {
            self.context.poll()?;
            let queen = open & open.wrapping_neg();
            open ^= queen;
            self.placement[row] = queen.trailing_zeros();
            self.fill(row + 1, columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1)?;
        }
        Flow::Continue(())
    }
}
