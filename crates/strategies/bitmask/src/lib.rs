//! N-queens with three bit masks.
//!
//! Bit `c` of a mask stands for column `c` of the row being filled. One mask holds the used columns,
//! and two hold the squares that are attacked diagonally. Going down a row, those attacks move one
//! column left or right: a shift. So a whole row is tested at once, only safe squares are tried, and
//! there is nothing to undo on the way back: each call has masks of its own.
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

use std::array;

use queens_core::{
    Capabilities, Constraint, Context, Error, Event, Flow, Observer, Order, Outcome, Problem, Solver, Square,
    Task, Unobserved, Visitor,
};

impl<O: Observer + ?Sized> Search<'_, '_, O> {
    /// Visits every way to fill the board from `row` down. Each `?` passes on a request to stop.
    fn fill(&mut self, row: usize, columns: u64, leftward: u64, rightward: u64) -> Flow {
        if row == self.n {
            return self.found([columns, leftward, rightward]);
        }
        let mut open = self.open(row, [columns, leftward, rightward]);
        while open != 0 {
            // Negation flips every bit above the lowest one, so only that one survives.
            let queen = open & open.wrapping_neg();
            open &= open - 1;
            let below = [columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1];
            self.place(row, queen, below)?;
            if !self.is_dead_end(row + 1, below) {
                self.fill(row + 1, below[0], below[1], below[2])?;
            }
            self.remove(row, [columns, leftward, rightward], open);
        }
        Flow::Continue(())
    }

    /// The squares of `row` that no queen attacks.
    fn open(&self, row: usize, [columns, leftward, rightward]: [u64; 3]) -> u64 {
        self.candidates[row] & !(columns | leftward | rightward)
    }

    /// Many rows have no open square, and testing for that costs less than a call that finds it out.
    fn is_dead_end(&self, row: usize, masks: [u64; 3]) -> bool {
        self.open(row, masks) == 0 && row != self.n
    }

    /// Writes the queen down for the visitor and the trace. The search itself needs only the masks.
    fn place(&mut self, row: usize, queen: u64, below: [u64; 3]) -> Flow {
        self.placement[row] = queen.trailing_zeros();
        self.observer.work(1);
        let square = Square::new(row as u32, self.placement[row]);
        self.report(Event::Place(square), below, self.open(row + 1, below));
        self.context.poll()
    }

    fn remove(&mut self, row: usize, masks: [u64; 3], open: u64) {
        self.report(Event::Backtrack(Square::new(row as u32, self.placement[row])), masks, open);
    }

    fn found(&mut self, masks: [u64; 3]) -> Flow {
        self.report(Event::Solution, masks, 0);
        (self.visit)(&self.placement[..self.n])
    }

    fn report(&mut self, event: Event, [columns, leftward, rightward]: [u64; 3], open: u64) {
        let masks = [("columns", columns), ("leftward", leftward), ("rightward", rightward), ("open", open)];
        let draw = |mask: u64| (0..self.n).map(|column| (mask >> column & 1).to_string()).collect();
        self.observer.event(event, &|| masks.map(|(label, mask)| (label, draw(mask))).into());
    }
}

/// A mask has a bit for each column.
const MAX_SIZE: usize = u64::BITS as usize;

struct Search<'a, 'v, O: ?Sized> {
    n: usize,
    /// For each row, the squares to try: all `n` on a free board. Row `n` has none.
    candidates: [u64; MAX_SIZE + 1],
    /// As long as `candidates`, so that one bounds check covers both.
    placement: [u32; MAX_SIZE + 1],
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

/// The squares of `row` that the constraints allow and no fixed queen of another row attacks. Without
/// the second test, the search would meet a fixed queen only on reaching its row.
fn candidates(problem: &Problem, row: u32) -> u64 {
    let mut squares: u64 = problem.allowed_columns(row).map(|column| 1 << column).sum();
    for queen in problem.queens().iter().filter(|queen| queen.row() != row) {
        let bit: u64 = 1 << queen.column();
        let distance = queen.row().abs_diff(row);
        squares &= !(bit | bit << distance | bit >> distance);
    }
    squares
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let n = problem.size() as usize;
    let candidates = array::from_fn(|row| if row < n { candidates(problem, row as u32) } else { 0 });
    if candidates[..n].contains(&0) {
        return Ok(Outcome::Exhausted);
    }
    let placement = [0; MAX_SIZE + 1];
    context.conclude(Search { n, candidates, placement, context, observer, visit }.fill(0, 0, 0, 0))
}

/// The strategy `bitmask`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

impl Solver for Bitmask {
    fn name(&self) -> &str {
        "bitmask"
    }

    fn description(&self) -> &str {
        "Tests a whole row at once with three masks, shifted row by row"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(MAX_SIZE as u32)
            .with_order(Order::Lexicographic)
            .with_events()
            .with_notation(
                "Masks for the row to fill next, column 0 first. A 1 is a square attacked along a column or a \
                 diagonal; in open, it is a square still to try.",
            )
            .with_work_unit("mask updates")
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        search(problem, context, &mut Unobserved, visit)
    }

    fn observe(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        self.supports(task, problem)?;
        let after_solution = if task == Task::Any { Flow::Break(()) } else { Flow::Continue(()) };
        search(problem, context, observer, &mut |_| after_solution).map(drop)
    }
}
