//! N-queens by dancing links.
//!
//! N-queens is an *exact cover* problem. Each square is an option that covers four items: its row, its
//! column and its two diagonals. Rows and columns are primary, and must be covered exactly once.
//! Diagonals are secondary, and may be covered at most once. Choosing a square removes every square
//! that shares an item with it, and the search goes on with whichever row or column has fewest left.
//!
//! ```text
//!              square 0,1 covers row 0, column 1, sum 1 and difference 2
//! . Q . .
//! . . . ?  1   of the six squares left, row 1 has only one, so it is next;
//! ? . ? .  2   then each step is forced, and the board fills with no wrong turn
//! ? . ? ?  3
//! 2   2 2
//! ```
//!
//! This file is the encoding. `links.rs` draws the data structure, and `exact_cover.rs` is the search.
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_dlx::Dlx;
//!
//! assert_eq!(Dlx.count(&Problem::new(8), &Context::new()), Ok(92));
//! ```

#![forbid(unsafe_code)]

mod exact_cover;
mod links;

use queens_core::{
    Capabilities, Constraint, Context, Error, Event, Flow, Observer, Outcome, Problem, Solver, Square, State,
    Task, Unobserved, Visitor,
};

use crate::exact_cover::Listener;
use crate::links::Index;

/// The strategy `dlx`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dlx;

type Links = links::Links<4>;

/// The links of `problem`, and the square of each option.
///
/// Items are numbered as n rows, n columns, 2n sums and 2n differences. The constraints only leave out
/// options: a fixed queen is the one option of its row, so the search places it before it branches.
fn encode(problem: &Problem) -> (Links, Vec<Square>) {
    let n = problem.size();
    // A central queen attacks the most squares, so ties go to the lines nearest the centre.
    let centre_outwards = (0..n).map(|step| if step % 2 == 0 { (n + step) / 2 } else { (n - 1 - step) / 2 });
    let mut links = Links::new(6 * n, centre_outwards.flat_map(|line| [line, n + line]));
    let mut squares: Vec<Square> = Vec::new();
    for row in 0..n {
        for column in problem.allowed_columns(row) {
            let sum = row + column;
            let difference = row + (n - 1) - column;
            links.add_option([row, n + column, 2 * n + sum, 4 * n + difference]);
            squares.push(Square::new(row, column));
        }
    }
    (links, squares)
}

/// Turns the steps of the exact-cover search back into queens.
struct Decoder<'a, 'v, O: ?Sized> {
    squares: Vec<Square>,
    placement: Vec<u32>,
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

impl<O: Observer + ?Sized> Listener<4> for Decoder<'_, '_, O> {
    fn chosen(&mut self, option: usize, links: &Links) -> Flow {
        let square = self.squares[option];
        self.placement[square.row() as usize] = square.column();
        self.report(Event::Place(square), links);
        self.context.poll()
    }

    fn withdrawn(&mut self, option: usize, links: &Links) {
        self.report(Event::Backtrack(self.squares[option]), links);
    }

    fn solved(&mut self, links: &Links) -> Flow {
        self.report(Event::Solution, links);
        (self.visit)(&self.placement)
    }

    fn updated(&mut self, removals: u64) {
        self.observer.work(removals);
    }
}

impl<O: Observer + ?Sized> Decoder<'_, '_, O> {
    fn report(&mut self, event: Event, links: &Links) {
        self.observer.event(event, &|| items_left(links, self.placement.len() as Index));
    }
}

/// The rows and the columns that are left to cover, each as `number(options)`.
fn items_left(links: &Links, n: Index) -> State {
    let mut items: Vec<(Index, u32)> = links.uncovered().collect();
    items.sort_unstable();
    let (rows, columns) = items.split_at(items.partition_point(|&(item, _)| item < n));
    let draw = |items: &[(Index, u32)]| {
        let each: Vec<String> =
            items.iter().map(|(item, options)| format!("{}({options})", item % n)).collect();
        format!("[{}]", each.join(" "))
    };
    vec![("rows left", draw(rows)), ("columns left", draw(columns))]
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let (links, squares) = encode(problem);
    let placement = vec![0; problem.size() as usize];
    context.conclude(exact_cover::solve(links, &mut Decoder { squares, placement, context, observer, visit }))
}

impl Solver for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn description(&self) -> &str {
        "Exact cover by dancing links, branching on the fewest options"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(256)
            .with_events()
            .with_notation(
                "The rows and columns still to cover: 3(2) is line 3, with 2 squares left. A line leaves the \
                 list while the search branches on it.",
            )
            .with_work_unit("link updates")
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
