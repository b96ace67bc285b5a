//! N-queens with three bit masks.
//!
//! Bit `c` of a mask stands for column `c` of the row being filled. One mask holds the used columns,
//! and two hold the squares that are attacked diagonally. Going down a row, those attacks move one
//! column left or right: a shift. So a whole row is tested at once, only safe squares are tried, and
//! there is nothing to undo on the way back.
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

/// The strategy `bitmask`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

/// A mask has a bit for each column.
const MAX_SIZE: usize = u64::BITS as usize;

/// The squares of one row that the queens above it attack.
#[derive(Clone, Copy, Default)]
struct Attacks {
    columns: u64,
    leftward: u64,
    rightward: u64,
}

impl Attacks {
    fn all(self) -> u64 {
        self.columns | self.leftward | self.rightward
    }

    /// The attacks on the next row, once this one has a queen on the bit `queen`.
    fn below(self, queen: u64) -> Self {
        Self {
            columns: self.columns | queen,
            leftward: (self.leftward | queen) >> 1,
            rightward: (self.rightward | queen) << 1,
        }
    }
}

struct Search<'a, 'v, O: ?Sized> {
    n: usize,
    /// For each row, the squares to try: all n of them on a free board.
    candidates: [u64; MAX_SIZE],
    placement: [u32; MAX_SIZE],
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

impl<O: Observer + ?Sized> Search<'_, '_, O> {
    /// Visits every way to fill the board from `row` down. Inlined into the loop of `branch`, it spares
    /// a call for each dead end.
    #[inline(always)]
    fn fill(&mut self, row: usize, attacks: Attacks) -> Flow {
        if row == self.n {
            self.report(Event::Solution, attacks, 0);
            return (self.visit)(&self.placement[..row]);
        }
        self.observer.work(1);
        match self.open(row, attacks) {
            0 => Flow::Continue(()),
            open => self.branch(row, attacks, open),
        }
    }

    /// Puts a queen on each of the `open` squares of `row` in turn.
    fn branch(&mut self, row: usize, attacks: Attacks, mut open: u64) -> Flow {
        self.context.poll()?;
        while open != 0 {
            // Negation flips every bit above the lowest one, so only that one survives.
            let queen = open & open.wrapping_neg();
            open ^= queen;
            let square = Square::new(row as u32, queen.trailing_zeros());
            let below = attacks.below(queen);
            self.placement[row] = square.column();
            self.report(Event::Place(square), below, self.open(row + 1, below));
            self.fill(row + 1, below)?;
            self.report(Event::Backtrack(square), attacks, open);
        }
        Flow::Continue(())
    }

    fn open(&self, row: usize, attacks: Attacks) -> u64 {
        self.candidates.get(row).map_or(0, |candidates| candidates & !attacks.all())
    }

    fn report(&mut self, event: Event, attacks: Attacks, open: u64) {
        self.observer.event(event, &|| {
            let draw = |mask: u64| (0..self.n).map(|column| (mask >> column & 1).to_string()).collect();
            vec![
                ("columns", draw(attacks.columns)),
                ("leftward", draw(attacks.leftward)),
                ("rightward", draw(attacks.rightward)),
                ("open", draw(open)),
            ]
        });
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
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let n = problem.size() as usize;
    let candidates = array::from_fn(|row| if row < n { candidates(problem, row as u32) } else { 0 });
    if candidates[..n].contains(&0) {
        return Ok(Outcome::Exhausted);
    }
    let mut search = Search { n, candidates, placement: [0; MAX_SIZE], context, observer, visit };
    context.conclude(search.fill(0, Attacks::default()))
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
            .with_work_unit("rows tested")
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
