//! What the four searches have in common: random starts, restarts, reporting, and being a `Solver`.

use fastrand::Rng;
use queens_core::{Context, Error, Event, Observer, Problem, Solution, SolverOption, State};

use crate::board::Queens;

pub(crate) const RESTARTS: SolverOption =
    SolverOption::whole("restarts", 0, "Fresh starts after the first attempt has failed");

pub(crate) struct LocalSearch<'a, O: ?Sized> {
    pub(crate) board: Queens<'a>,
    pub(crate) random: Rng,
    context: &'a Context,
    observer: &'a mut O,
}

impl<'a, O: Observer + ?Sized> LocalSearch<'a, O> {
    /// Makes attempts until one leaves a solution on the board, or the restarts are used up.
    pub(crate) fn run(
        problem: &'a Problem,
        context: &'a Context,
        observer: &'a mut O,
        attempt: fn(&mut Self) -> Result<(), Error>,
    ) -> Result<Solution, Error> {
        context.check()?;
        let (board, random) = (Queens::new(problem, context)?, Rng::with_seed(context.seed()));
        let mut search = Self { board, random, context, observer };
        for _ in 0..=search.option(RESTARTS) as u64 {
            attempt(&mut search)?;
            if search.is_solved() {
                search.observer.event(Event::Solution, &Vec::new);
                return Ok(search.board.columns.into());
            }
        }
        Err(Error::GaveUp)
    }

    pub(crate) fn option(&self, option: SolverOption) -> f64 {
        option.value(self.context)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.board.conflicts == 0
    }

    /// Ends the search if it has been told to stop.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.context.check()
    }

    /// One of the open columns of `row`, each as likely as any other.
    pub(crate) fn random_column(&mut self, row: u32) -> u32 {
        loop {
            let column = self.board.fixed_column(row).unwrap_or_else(|| self.random.u32(..self.board.n));
            if self.board.is_open(row, column) {
                return column;
            }
        }
    }

    /// One of the rows without a fixed queen. A board that is not solved has some.
    pub(crate) fn random_row(&mut self) -> u32 {
        self.board.free_rows[self.random.usize(..self.board.free_rows.len())]
    }

    /// A random column for each row.
    pub(crate) fn random_columns(&mut self) -> Result<Vec<u32>, Error> {
        (0..self.board.n).map(|row| self.check().map(|()| self.random_column(row))).collect()
    }

    /// Begins an attempt on a random board.
    pub(crate) fn start_at_random(&mut self, state: &dyn Fn() -> State) -> Result<(), Error> {
        let columns = self.random_columns()?;
        self.board.set(&columns);
        self.report(Event::Start, state)
    }

    pub(crate) fn move_queen(
        &mut self,
        row: u32,
        column: u32,
        state: &dyn Fn() -> State,
    ) -> Result<(), Error> {
        self.board.move_queen(row, column);
        self.report(Event::Move, state)
    }

    /// Ends an attempt. If that has found no solution, `why` says what keeps it from going on.
    pub(crate) fn end(&mut self, why: &dyn Fn() -> String) -> Result<(), Error> {
        if !self.is_solved() {
            self.observer.reason(why);
        }
        Ok(())
    }

    /// Ends an attempt that may take only as many steps as the option `limit` says.
    pub(crate) fn end_at(&mut self, limit: SolverOption) -> Result<(), Error> {
        let most = self.option(limit);
        self.end(&|| format!("its {} are used up, all {most}", limit.name()))
    }

    /// Counts one unit of work.
    pub(crate) fn tally(&mut self) {
        self.observer.work(1);
    }

    /// Shows the observer the board as it now stands, with the search's own `state`.
    pub(crate) fn report(&mut self, event: Event, state: &dyn Fn() -> State) -> Result<(), Error> {
        self.observer.board(&self.board.columns);
        self.observer.event(event, state);
        self.check()
    }
}

/// The choice with the lowest cost, and that cost. Ties are broken at random.
pub(crate) fn cheapest<T>(random: &mut Rng, choices: impl Iterator<Item = (T, i64)>) -> Option<(T, i64)> {
    let (mut best, mut ties): (Option<(T, i64)>, u64) = (None, 0);
    for (choice, cost) in choices {
        match best {
            Some((_, least)) if cost > least => continue,
            Some((_, least)) if cost == least => ties += 1,
            _ => ties = 1,
        }
        // The kth of the ties takes over one time in k, which leaves each as likely as the others.
        if random.u64(..ties) == 0 {
            best = Some((choice, cost));
        }
    }
    best
}

/// Declares the strategy whose one attempt is the function `attempt` of the calling module.
macro_rules! strategy {
    ($type:ident, $name:literal, $idea:literal, up to $size:literal, $unit:literal, $options:expr, $notation:literal) => {
        #[doc = concat!("The strategy `", $name, "`. ", $idea, ".")]
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $type;

        const _: () = {
            use queens_core::{
                Capabilities, Constraint, Context, Outcome, Problem, Solution, Solver, Task, Unobserved,
                Visitor,
            };

            impl Solver for $type {
                fn name(&self) -> &str {
                    $name
                }

                fn description(&self) -> &str {
                    $idea
                }

                fn capabilities(&self) -> Capabilities {
                    Capabilities::new()
                        .with_incomplete_search()
                        .with_constraints(Constraint::ALL)
                        .with_max_size($size)
                        .with_seed()
                        .with_events()
                        .with_notation($notation)
                        .with_work_unit($unit)
                        .with_options(&$options)
                }

                fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
                    Err(Error::Unsupported(concat!($name, " does not list solutions").to_owned()))
                }

                fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
                    self.supports(Task::Any, problem)?;
                    LocalSearch::run(problem, context, &mut Unobserved, attempt).map(Some)
                }

                fn observe(
                    &self,
                    task: Task,
                    problem: &Problem,
                    context: &Context,
                    observer: &mut dyn Observer,
                ) -> Result<(), Error> {
                    self.supports(task, problem)?;
                    LocalSearch::run(problem, context, observer, attempt).map(drop)
                }
            }
        };
    };
}
pub(crate) use strategy;
