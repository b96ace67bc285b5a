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

/// The strategy `naive`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

struct Search<'a, 'v, O: ?Sized> {
    /// For each row, the columns to try: all of them on a free board.
    candidates: &'a [Vec<u32>],
    placement: Vec<u32>,
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

impl<O: Observer + ?Sized> Search<'_, '_, O> {
    /// Visits every way to fill the board from `row` down.
    fn fill(&mut self, row: usize) -> Flow {
        self.context.poll()?;
        let Some(candidates) = self.candidates.get(row) else {
            self.report(Event::Solution, 0);
            return (self.visit)(&self.placement);
        };
        for &column in candidates {
            let square = Square::new(row as u32, column);
            self.observer.work(1);
            self.report(Event::Try(square), 0);
            if let Some(attacker) = self.first_attacker(square) {
                self.report(Event::Reject(square), attacker + 1);
                continue;
            }
            self.placement.push(column);
            self.report(Event::Place(square), row);
            self.fill(row + 1)?;
            self.placement.pop();
            self.report(Event::Backtrack(square), 0);
        }
        Flow::Continue(())
    }

    /// The first row whose queen attacks `square`. A square with none is valid.
    fn first_attacker(&self, square: Square) -> Option<usize> {
        (0..).zip(&self.placement).position(|(row, &column)| attacks(Square::new(row, column), square))
    }

    /// Tells the observer of a step for which the top `scanned` rows were read.
    fn report(&mut self, event: Event, scanned: usize) {
        self.observer.event(event, &|| {
            let rows: Vec<usize> = (0..scanned).collect();
            vec![("placement", format!("{:?}", self.placement)), ("scanned rows", format!("{rows:?}"))]
        });
    }
}

/// Whether a queen attacks a square of another row.
fn attacks(queen: Square, square: Square) -> bool {
    let sideways = queen.column().abs_diff(square.column());
    sideways == 0 || sideways == queen.row().abs_diff(square.row())
}

/// The columns of `row` that the constraints allow and no fixed queen of another row attacks. Without
/// the second test, the search would meet a fixed queen only on reaching its row.
fn candidates(problem: &Problem, row: u32) -> Vec<u32> {
    let is_safe = |square: Square| !problem.queens().iter().any(|&q| q.row() != row && attacks(q, square));
    problem.allowed_columns(row).filter(|&column| is_safe(Square::new(row, column))).collect()
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    let candidates: Vec<Vec<u32>> = (0..problem.size()).map(|row| candidates(problem, row)).collect();
    if candidates.iter().any(Vec::is_empty) {
        return context.check().map(|()| Outcome::Exhausted);
    }
    let placement = Vec::with_capacity(candidates.len());
    context.conclude(Search { candidates: &candidates, placement, context, observer, visit }.fill(0))
}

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
