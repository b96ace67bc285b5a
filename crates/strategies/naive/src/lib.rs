//! N-queens by rescanning the earlier rows for every candidate square.
//!
//! `placement[row]` is the column of that row's queen. A candidate is valid if no earlier row has the
//! same column, or a column as far away as the row is. A valid candidate gets a queen and the search
//! goes down a row; when a row runs out of candidates, the queen above it moves on.
//!
//! ```text
//! . Q . .    placement = [1, 3], and row 2 is next
//! . . . Q    column 0: valid
//! ? ? ? ?    column 1: row 0 has the same column
//! . . . .    column 2: row 1 is one row and one column away
//!            column 3: row 0 is two rows and two columns away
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
    Capabilities, Constraint, Context, Error, Event, Flow, Observer, Order, Outcome, Problem, Solver, Square,
    Task, Unobserved, Visitor,
};

impl<O: Observer + ?Sized> Search<'_, '_, O> {
    /// Visits every way to fill the board from `row` down. Each `?` passes on a request to stop.
    fn fill(&mut self, row: usize) -> Flow {
        if row == self.n {
            return self.found();
        }
        for &column in &self.candidates[row] {
            if self.is_valid(row, column) {
                self.place(row, column)?;
                self.fill(row + 1)?;
                self.remove(row, column);
            }
        }
        Flow::Continue(())
    }

    fn is_valid(&mut self, row: usize, column: u32) -> bool {
        let square = Square::new(row as u32, column);
        self.observer.work(1);
        self.report(Event::Try(square), 0);
        for (earlier, &taken) in self.placement.iter().enumerate() {
            if taken == column || column.abs_diff(taken) as usize == row - earlier {
                self.report(Event::Reject(square), earlier + 1);
                return false;
            }
        }
        true
    }

    fn place(&mut self, row: usize, column: u32) -> Flow {
        self.placement.push(column);
        self.report(Event::Place(Square::new(row as u32, column)), row);
        self.context.poll()
    }

    fn remove(&mut self, row: usize, column: u32) {
        self.placement.pop();
        self.report(Event::Backtrack(Square::new(row as u32, column)), 0);
    }

    fn found(&mut self) -> Flow {
        self.report(Event::Solution, 0);
        (self.visit)(&self.placement)
    }

    /// Tells the observer of a step for which the top `scanned` rows were read.
    fn report(&mut self, event: Event, scanned: usize) {
        self.observer.event(event, &|| {
            let rows: Vec<usize> = (0..scanned).collect();
            vec![("placement", format!("{:?}", self.placement)), ("scanned rows", format!("{rows:?}"))]
        });
    }
}

struct Search<'a, 'v, O: ?Sized> {
    n: usize,
    /// For each row, the columns to try: `0..n` on a free board.
    candidates: &'a [Vec<u32>],
    placement: Vec<u32>,
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

/// The columns of `row` that the constraints allow and no fixed queen of another row attacks. Without
/// the second test, the search would meet a fixed queen only on reaching its row.
fn candidates(problem: &Problem, row: u32) -> Vec<u32> {
    let attacks = |queen: &Square, column: u32| {
        let sideways = queen.column().abs_diff(column);
        let down = queen.row().abs_diff(row);
        down != 0 && (sideways == 0 || sideways == down)
    };
    let is_safe = |&column: &u32| !problem.queens().iter().any(|queen| attacks(queen, column));
    problem.allowed_columns(row).filter(is_safe).collect()
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let candidates: &[Vec<u32>] = &Vec::from_iter((0..problem.size()).map(|row| candidates(problem, row)));
    if candidates.iter().any(Vec::is_empty) {
        return Ok(Outcome::Exhausted);
    }
    let n = candidates.len();
    let placement = Vec::with_capacity(n);
    context.conclude(Search { n, candidates, placement, context, observer, visit }.fill(0))
}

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
            .with_events()
            .with_notation(
                "The placement is the column of each queen, top row first. The scanned rows are those that \
                 it read to judge the square.",
            )
            .with_work_unit("squares tested")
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
