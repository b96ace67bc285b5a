//! The search as rounds, in which every branch takes one turn.
//!
//! The first round has one branch and runs on the calling thread, which is all that an easy board
//! needs. After each round the branches split, up to a fixed number. What a turn does depends on its
//! branch alone, and the turns are read in order, so the solutions and their order are the same on any
//! number of threads. Taking turns also keeps one barren branch from holding up a solvable board.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use queens_core::internal::on_threads;
use queens_core::{Context, Error, Observer, Outcome, Problem, Visitor};
use queens_vector::Path;

use crate::board::{Form, fastest_form};
use crate::branch::{Branch, Turn, TurnResult};
use crate::cover::Cover;
use crate::fixed::Fixed;

const MAX_BRANCHES: usize = 256;
/// About a millisecond on a board that fits masks.
const TURN_PLACEMENTS: u64 = 1 << 16;
/// A turn ends once it has kept this many squares, so a round holds about 16 MB at most.
const TURN_SQUARES: usize = 1 << 14;

/// Finds up to `limit` solutions, and passes them to `visit` if there is one. Returns their number.
pub(crate) fn search(
    problem: &Problem,
    limit: u128,
    context: &Context,
    mut visit: Option<&mut Visitor>,
    observer: &mut dyn Observer,
) -> Result<(u128, Outcome), Error> {
    let path = Path::select(context.simd())?;
    context.check()?;
    let Some(fixed) = Fixed::new(problem) else {
        return Ok((0, Outcome::Exhausted));
    };
    let max_branches = branches_that_fit(problem, context)?;
    let cover = Cover::new(problem, &fixed, context)?;
    let mut columns: Vec<u32> = vec![0; problem.size() as usize];
    for queen in problem.queens() {
        columns[queen.row() as usize] = queen.column();
    }
    if cover.queens == 0 {
        let stopped = visit.is_some_and(|visit| visit(&columns).is_break());
        return Ok((limit.min(1), if stopped { Outcome::Stopped } else { Outcome::Exhausted }));
    }
    let rounds = Rounds { form: fastest_form(&cover), path, context };
    let mut branches: Vec<Branch> = vec![Branch::root(&cover)];
    let mut found: u128 = 0;
    while !branches.is_empty() {
        let wanted = u64::try_from(limit - found).unwrap_or(u64::MAX);
        let keep = visit.is_some();
        let solutions = if keep { wanted.min((TURN_SQUARES / cover.queens) as u64) } else { wanted };
        let yields =
            rounds.play(&mut branches, Turn { placements: TURN_PLACEMENTS, solutions, keep }, wanted);
        for done in yields {
            context.check()?;
            observer.work(done.placements);
            for solution in done.squares.chunks_exact(cover.queens) {
                for square in solution.iter().map(|&square| cover.squares[square as usize]) {
                    columns[square.row() as usize] = square.column();
                }
                context.check()?;
                if visit.as_mut().is_some_and(|visit| visit(&columns).is_break()) {
                    return Ok((found, Outcome::Stopped));
                }
            }
            found += u128::from(done.solutions);
            if found >= limit {
                return Ok((limit, Outcome::Stopped));
            }
        }
        branches.retain(|branch| !branch.is_finished());
        let room = max_branches - branches.len();
        let offshoots: Vec<Branch> = branches.iter_mut().filter_map(Branch::split).take(room).collect();
        branches.extend(offshoots);
    }
    Ok((found, Outcome::Exhausted))
}

/// The most branches that the memory limit has room for, taking every square of the free rows as open.
fn branches_that_fit(problem: &Problem, context: &Context) -> Result<usize, Error> {
    let Some(limit) = context.memory_limit() else { return Ok(MAX_BRANCHES) };
    let free_rows = u64::from(problem.size()) - problem.queens().len() as u64;
    let squares = free_rows * free_rows;
    // A solution and the fixed queens' lines, the cover, and the largest table of masks.
    let shared = 5 * u64::from(problem.size()) + 64 * squares + 1024 * squares.min(4096);
    // Its agenda and the board of its thread, then its weights and what it keeps in a turn.
    let branch = 16 * squares + (128 << 10);
    match limit.saturating_sub(shared) / branch {
        0 => Err(Error::OutOfMemory(format!(
            "bitcover needs up to {} bytes for {free_rows} free rows",
            shared + branch
        ))),
        room => Ok(room.min(MAX_BRANCHES as u64) as usize),
    }
}

struct Rounds<'a> {
    form: Box<dyn Form + 'a>,
    path: Path,
    context: &'a Context,
}

impl Rounds<'_> {
    /// Gives each branch a turn, but skips those that come after one with all the `wanted` solutions.
    fn play(&self, branches: &mut [Branch], turn: Turn, wanted: u64) -> Vec<TurnResult> {
        let mut yields: Vec<TurnResult> = branches.iter().map(|_| TurnResult::default()).collect();
        let threads = if branches.len() > 1 { self.context.threads().min(branches.len()) } else { 1 };
        let winner = AtomicUsize::new(usize::MAX);
        let queue = Mutex::new(branches.iter_mut().zip(&mut yields).enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((index, (branch, done))) = next()
                && index < winner.load(Relaxed)
                && self.context.poll().is_continue()
            {
                *done = self.form.advance(branch, turn, self.path, self.context);
                if done.solutions >= wanted {
                    winner.fetch_min(index, Relaxed);
                }
            }
        };
        on_threads(threads, work);
        yields
    }
}
