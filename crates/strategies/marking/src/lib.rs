//! N-queens with three boolean arrays.
//!
//! Along a rising diagonal, row + column is constant. Along a falling one, row − column is, and adding
//! n − 1 makes it an index. So a square lies on three numbered lines, and one flag for each line says
//! whether a queen holds it. A queen marks its lines on the way down and clears them on the way back,
//! and testing a square is three look-ups however many queens there are.
//!
//! ```text
//!            index        0 1 2 3 4 5 6
//! . Q . .    columns      . x . x
//! . . . Q    sums         . x . . x . .
//! ? ? ? ?    differences  . x x . . . .
//! . . . .    square 2,0 is on column 0, sum 2 and difference 5: all clear
//!            square 2,2 is on sum 4, which is marked
//! ```
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_marking::Marking;
//!
//! assert_eq!(Marking.count(&Problem::new(8), &Context::new()), Ok(92));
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
        self.report(Event::Try(square));
        if self.marks.is_attacked(square) {
            self.report(Event::Reject(square));
            return false;
        }
        true
    }

    fn place(&mut self, row: usize, column: u32) -> Flow {
        let square = Square::new(row as u32, column);
        self.placement[row] = column;
        self.marks.set(square, true);
        self.report(Event::Place(square));
        self.context.poll()
    }

    fn remove(&mut self, row: usize, column: u32) {
        let square = Square::new(row as u32, column);
        self.marks.set(square, false);
        self.report(Event::Backtrack(square));
    }

    fn found(&mut self) -> Flow {
        self.report(Event::Solution);
        (self.visit)(&self.placement)
    }

    fn report(&mut self, event: Event) {
        let Marks { columns, sums, differences } = &self.marks;
        let arrays = [("columns", columns), ("sums", sums), ("differences", differences)];
        let draw = |marks: &[bool]| marks.iter().map(|&marked| if marked { 'x' } else { '.' }).collect();
        self.observer.event(event, &|| arrays.map(|(label, marks)| (label, draw(marks))).into());
    }
}

/// The lines that hold a queen.
struct Marks {
    columns: Vec<bool>,
    sums: Vec<bool>,
    differences: Vec<bool>,
}

impl Marks {
    fn new(n: usize) -> Self {
        let diagonals = vec![false; (2 * n).saturating_sub(1)];
        Self { columns: vec![false; n], sums: diagonals.clone(), differences: diagonals }
    }

    /// The column, sum and difference that `square` lies on.
    #[inline]
    fn lines(&self, square: Square) -> (usize, usize, usize) {
        let row = square.row() as usize;
        let column = square.column() as usize;
        let n = self.columns.len();
        (column, row + column, row + (n - 1) - column)
    }

    #[inline]
    fn is_attacked(&self, square: Square) -> bool {
        let (column, sum, difference) = self.lines(square);
        // `|` rather than `||`: three loads cost less than three branches that cannot be predicted.
        self.columns[column] | self.sums[sum] | self.differences[difference]
    }

    #[inline]
    fn set(&mut self, queen: Square, marked: bool) {
        let (column, sum, difference) = self.lines(queen);
        self.columns[column] = marked;
        self.sums[sum] = marked;
        self.differences[difference] = marked;
    }
}

struct Search<'a, 'v, O: ?Sized> {
    n: usize,
    /// For each row, the columns to try: `0..n` on a free board.
    candidates: &'a [Vec<u32>],
    marks: Marks,
    placement: Vec<u32>,
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

/// For each row, the columns that the constraints allow and the fixed queens leave unmarked, or `None`
/// if those alone rule out every solution.
fn candidates(problem: &Problem) -> Option<Vec<Vec<u32>>> {
    let mut fixed = Marks::new(problem.size() as usize);
    for &queen in problem.queens() {
        if fixed.is_attacked(queen) {
            return None;
        }
        fixed.set(queen, true);
    }
    let is_open = |square: Square| !fixed.is_attacked(square) || problem.queens().contains(&square);
    let in_row = |row: u32| {
        let open = problem.allowed_columns(row).filter(|&column| is_open(Square::new(row, column)));
        let columns: Vec<u32> = open.collect();
        if columns.is_empty() { None } else { Some(columns) }
    };
    (0..problem.size()).map(in_row).collect()
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let Some(candidates) = &candidates(problem) else { return Ok(Outcome::Exhausted) };
    let n = candidates.len();
    let (marks, placement) = (Marks::new(n), vec![0; n]);
    context.conclude(Search { n, candidates, marks, placement, context, observer, visit }.fill(0))
}

/// The strategy `marking`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marking;

impl Solver for Marking {
    fn name(&self) -> &str {
        "marking"
    }

    fn description(&self) -> &str {
        "Marks the used columns and diagonals in three boolean arrays"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(256)
            .with_order(Order::Lexicographic)
            .with_events()
            .with_notation(
                "Three arrays from index 0, with x for a line that has a queen. The diagonals are numbered by \
                 row + column in sums, and by row − column + n − 1 in differences.",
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
