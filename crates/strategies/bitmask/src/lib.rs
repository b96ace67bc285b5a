//! N-queens with three bit masks.
//!
//! Bit `c` of a mask stands for column `c` of the row being filled. One mask holds the used columns,
//! and two hold the squares that are attacked diagonally. Going down a row, those attacks move one
//! column left or right: a shift. So a whole row is tested at once, only safe squares are tried, and
//! there is nothing to undo on the way back: the search just picks up an earlier row's masks.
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
use std::hint::select_unpredictable;

use queens_core::{
    Capabilities, Constraint, Context, Error, Event, Flow, Observer, Order, Outcome, Problem, Solver, Square,
    State, Task, Unobserved, Visitor,
};

/// The strategy `bitmask`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

/// A mask has a bit for each column.
const MAX_SIZE: usize = u64::BITS as usize;

/// The masks of one row.
#[derive(Clone, Copy, Default)]
struct Masks {
    columns: u64,
    leftward: u64,
    rightward: u64,
    /// The safe squares that have not had a queen yet.
    open: u64,
}

impl Masks {
    /// Takes the leftmost open square, as a mask of one bit.
    fn take_square(&mut self) -> u64 {
        // Negation flips every bit above the lowest one, so only that one survives.
        let square = self.open & self.open.wrapping_neg();
        self.open &= self.open - 1;
        square
    }

    /// The masks of the next row, which has these `candidates`, once this row has its `queen`.
    fn below(self, queen: u64, candidates: u64) -> Self {
        let columns = self.columns | queen;
        let leftward = (self.leftward | queen) >> 1;
        let rightward = (self.rightward | queen) << 1;
        Self { columns, leftward, rightward, open: candidates & !(columns | leftward | rightward) }
    }

    fn state(self, n: usize) -> State {
        let draw = |mask: u64| (0..n).map(|column| (mask >> column & 1).to_string()).collect();
        vec![
            ("columns", draw(self.columns)),
            ("leftward", draw(self.leftward)),
            ("rightward", draw(self.rightward)),
            ("open", draw(self.open)),
        ]
    }
}

/// Visits every solution. `candidates` has the squares to try in each row, and none in row `n`.
///
/// A loop stands in for recursion. A dead end then jumps straight back to the last row that still has
/// an open square, where returning from calls would cost a mispredicted branch for each row between.
fn fill<O: Observer + ?Sized>(
    n: usize,
    candidates: &[u64; MAX_SIZE + 1],
    context: &Context,
    observer: &mut O,
    mut visit: impl FnMut(&[u32]) -> Flow,
) -> Flow {
    const NOWHERE: usize = MAX_SIZE;
    let mut placement = [0; MAX_SIZE];
    // For each row that has a queen: its masks, and the row to resume once those are used up.
    let mut saved = [(Masks::default(), NOWHERE); MAX_SIZE];
    let (mut row, mut resume) = (0, NOWHERE);
    let mut masks = Masks { open: candidates[0], ..Masks::default() };
    loop {
        while masks.open != 0 {
            let queen = masks.take_square();
            placement[row] = queen.trailing_zeros();
            saved[row] = (masks, resume);
            resume = select_unpredictable(masks.open != 0, row, resume);
            masks = masks.below(queen, candidates[row + 1]);
            observer.work(1);
            observer.event(Event::Place(Square::new(row as u32, placement[row])), &move || masks.state(n));
            row += 1;
        }
        if row == n {
            observer.event(Event::Solution, &move || masks.state(n));
            visit(&placement[..n])?;
        }
        let kept = if resume == NOWHERE { 0 } else { resume };
        for row in (kept..row).rev() {
            observer
                .event(Event::Backtrack(Square::new(row as u32, placement[row])), &|| saved[row].0.state(n));
        }
        let Some(&earlier) = saved.get(resume) else { return Flow::Continue(()) };
        row = resume;
        (masks, resume) = earlier;
        context.poll()?;
    }
}

/// The squares of `row` that the constraints allow and no fixed queen of another row attacks. Without
/// the second test, the search would meet a fixed queen only on reaching its row.
fn candidates(problem: &Problem, row: u32) -> u64 {
    let mut squares: u64 = problem.allowed_columns(row).map(|column| 1 << column).sum();
    for queen in problem.queens().iter().filter(|queen| queen.row() != row) {
        let (bit, distance): (u64, u32) = (1 << queen.column(), queen.row().abs_diff(row));
        squares &= !(bit | bit << distance | bit >> distance);
    }
    squares
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: impl FnMut(&[u32]) -> Flow,
) -> Result<Outcome, Error> {
    context.check()?;
    let n = problem.size() as usize;
    let candidates = array::from_fn(|row| if row < n { candidates(problem, row as u32) } else { 0 });
    if candidates[..n].contains(&0) {
        return Ok(Outcome::Exhausted);
    }
    context.conclude(fill(n, &candidates, context, observer, visit))
}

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
            .with_work_unit("mask updates")
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        search(problem, context, &mut Unobserved, visit)
    }

    /// With a visitor that the compiler can see through, the placement is never written down.
    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.supports(Task::Count, problem)?;
        let mut count: u128 = 0;
        search(problem, context, &mut Unobserved, |_| {
            count += 1;
            Flow::Continue(())
        })?;
        Ok(count)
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
        search(problem, context, observer, |_| after_solution).map(drop)
    }
}
