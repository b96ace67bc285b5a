//! One solution, or all of them in order.

use std::collections::HashSet;
use std::iter::FusedIterator;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use queens_core::internal::{is_least, require_free};
use queens_core::{Context, Error, Flow, Order, Problem, Solution, Solver, Square};

use crate::auto::{Auto, Request};

/// How many solutions the search may run ahead of its reader.
const AHEAD: usize = 256;
/// How many columns are sorted at once, for a strategy that lists in its own order.
const SORTED_AT_ONCE: usize = 1 << 16;

/// One solution of a size or a [`Problem`], by the quickest way. `None` means that there is none.
///
/// ```
/// assert_eq!(queens::solve(1000)?.unwrap().columns().len(), 1000);
/// assert_eq!(queens::solve(3)?, None);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solve(problem: impl Into<Problem>) -> Result<Option<Solution>, Error> {
    Auto.find_any(&problem.into(), &Context::new())
}

/// Every solution of a size or a [`Problem`], in lexicographic order. They are found as they are needed.
///
/// ```
/// let first = queens::solutions(4)?.next().unwrap();
/// assert_eq!(first.rows(), [".Q..", "...Q", "Q...", "..Q."]);
/// assert_eq!(queens::solutions(20)?.take(3).count(), 3);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solutions(problem: impl Into<Problem>) -> Result<Solutions, Error> {
    solutions_of(problem.into(), false)
}

/// [`solutions()`], or if they are to be `unique`, only the least of each one's rotations and reflections.
pub fn solutions_of(problem: Problem, unique: bool) -> Result<Solutions, Error> {
    if unique {
        require_free(&problem)?;
    }
    let context = Context::new();
    let solver = Auto::pick(Request::List, &problem, &context)?.solver;
    let ((sender, found), own) = (mpsc::sync_channel(AHEAD), context.clone());
    let search = thread::Builder::new().spawn(move || {
        let mut transposed: Vec<u32> = Vec::new();
        let mut send = |solution: Solution| {
            if unique && !is_least(solution.columns(), &mut transposed) {
                return own.poll();
            }
            sender.send(solution).map_or(Flow::Break(()), Flow::Continue)
        };
        if solver.capabilities().order() == Order::Lexicographic {
            solver.solve(&problem, &own, &mut |columns| send(columns.into())).map(drop)
        } else {
            in_order(&*solver, &problem, &own, &mut send)
        }
    });
    let search = search.map_err(|error| Error::OutOfMemory(format!("cannot start a thread: {error}")))?;
    Ok(Solutions { found, context, search: Some(search) })
}

/// Sorts the solutions of `problem` if they are few. Otherwise it tries each square of the first
/// row that has no fixed queen.
fn in_order(
    solver: &dyn Solver,
    problem: &Problem,
    context: &Context,
    send: &mut dyn FnMut(Solution) -> Flow,
) -> Result<(), Error> {
    let most = SORTED_AT_ONCE / problem.size().max(1) as usize + 2;
    let mut some = solver.first(problem, most, context)?;
    if some.len() < most {
        some.sort_unstable();
        return some.into_iter().try_for_each(send).continue_value().ok_or(Error::Cancelled);
    }
    drop(some);
    let row = (0..).zip(problem.queens()).take_while(|(row, queen)| queen.row() == *row).count() as u32;
    // On a huge board the fixed queens attack nearly every square, and each try costs a pass over them.
    let attacks = |queen: &Square| {
        let (column, distance) = (queen.column(), queen.row().abs_diff(row));
        [column, column + distance, column.wrapping_sub(distance)]
    };
    let attacked: HashSet<u32> = problem.queens().iter().flat_map(attacks).collect();
    problem.allowed_columns(row).filter(|column| !attacked.contains(column)).try_for_each(|column| {
        in_order(solver, &problem.clone().with_queens([Square::new(row, column)])?, context, send)
    })
}

/// The iterator of [`solutions()`]. The search runs on other threads, and stops when this is dropped.
///
/// # Panics
///
/// If the search runs out of memory part of the way, so that a short list never passes for the whole.
#[derive(Debug)]
pub struct Solutions {
    found: Receiver<Solution>,
    context: Context,
    search: Option<JoinHandle<Result<(), Error>>>,
}

impl Solutions {
    /// The next solution, or [`Error::TimedOut`] if the search has not come to it within this `time`.
    #[doc(hidden)]
    pub fn next_within(&mut self, time: Duration) -> Result<Option<Solution>, Error> {
        match self.found.recv_timeout(time) {
            Ok(solution) => Ok(Some(solution)),
            Err(RecvTimeoutError::Timeout) => Err(Error::TimedOut),
            Err(RecvTimeoutError::Disconnected) => {
                self.search.take().map(|search| search.join().expect("the search panicked")).transpose()?;
                Ok(None)
            }
        }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_within(Duration::MAX).expect("the search failed")
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.context.cancel();
    }
}
