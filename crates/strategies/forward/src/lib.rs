//! N-queens by backtracking with forward checking, taking the row with the fewest values first.
//!
//! Each row is a variable, and its *domain* is the columns that it can still take. A queen removes the
//! squares that it attacks from the domains of the empty rows. So every value left is safe, and an empty
//! domain ends the branch before the search gets to that row. Filling the row with the smallest domain
//! first (*minimum remaining values*) makes that happen early.
//!
//! ```text
//!            domain                  domain
//! Q . . .               Q . . .
//! x x . .    {2,3}      x x Q .
//! x . x .    {1,3}      x x x x      {}      a dead end, so 1,2 is taken back
//! x . . x    {1,2}      x . x x      {1}
//! ```
//!
//! ```
//! use queens_core::{Context, Problem, Solver};
//! use queens_forward::Forward;
//!
//! assert_eq!(Forward.count(&Problem::new(8), &Context::new()), Ok(92));
//! ```

#![forbid(unsafe_code)]

mod domains;

use queens_core::{
    Capabilities, Constraint, Context, Error, Event, Flow, Observer, Outcome, Problem, Solver, Square, Task,
    Unobserved, Visitor,
};

use domains::Domains;

impl<O: Observer + ?Sized> Search<'_, '_, O> {
    /// Visits every way to fill the empty rows. Each `?` passes on a request to stop.
    fn fill(&mut self) -> Flow {
        let Some(row) = self.domains.row_with_fewest_values() else {
            return self.found();
        };
        for column in 0..self.placement.len() {
            if self.domains.contains(row, column) {
                self.place(row, column)?;
                if !self.domains.has_empty_domain() {
                    self.fill()?;
                }
                self.remove(row, column);
            }
        }
        Flow::Continue(())
    }

    fn place(&mut self, row: usize, column: usize) -> Flow {
        self.placement[row] = column as u32;
        let removed = self.domains.assign(row, column);
        self.observer.work(removed as u64);
        self.report(Event::Place(Square::new(row as u32, column as u32)));
        self.observer.reason(&|| self.domains.last_removals());
        self.context.poll()
    }

    fn remove(&mut self, row: usize, column: usize) {
        self.domains.unassign(row);
        self.report(Event::Backtrack(Square::new(row as u32, column as u32)));
    }

    fn found(&mut self) -> Flow {
        self.report(Event::Solution);
        (self.visit)(&self.placement)
    }

    fn report(&mut self, event: Event) {
        self.observer.event(event, &|| vec![("domains", self.domains.to_string())]);
    }
}

struct Search<'a, 'v, O: ?Sized> {
    domains: Domains,
    placement: Vec<u32>,
    context: &'a Context,
    observer: &'a mut O,
    visit: &'a mut Visitor<'v>,
}

fn search<O: Observer + ?Sized>(
    problem: &Problem,
    context: &Context,
    observer: &mut O,
    visit: &mut Visitor,
) -> Result<Outcome, Error> {
    context.check()?;
    let (domains, placement) = (Domains::new(problem), vec![0; problem.size() as usize]);
    context.conclude(Search { domains, placement, context, observer, visit }.fill())
}

/// The strategy `forward`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forward;

impl Solver for Forward {
    fn name(&self) -> &str {
        "forward"
    }

    fn description(&self) -> &str {
        "Backtracking with forward checking, the row with the fewest values first"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new()
            .with_constraints(Constraint::ALL)
            .with_max_size(1000)
            .with_events()
            .with_notation(
                "The rows without a queen: 2:{1,3} says that row 2 can still take columns 1 and 3.",
            )
            .with_work_unit("values removed")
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
