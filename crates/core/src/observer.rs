//! Watching a search from inside, for traces and work counts.

use crate::Square;

/// One step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The search considers a square.
    Try(Square),
    /// The square is attacked or not allowed.
    Reject(Square),
    /// A queen goes on the square.
    Place(Square),
    /// The queen on the square is taken back.
    Backtrack(Square),
    /// The queens on the board are a solution.
    Solution,
    /// A local search begins, or begins again, on the [board](Observer::board) that it has just given.
    Start,
    /// A local search goes on to the [board](Observer::board) that it has just given.
    Move,
}

/// A strategy's own data as a reader would see it: a label and a line of text for each part.
pub type State = Vec<(&'static str, String)>;

/// Receives the steps and the work of [`Solver::observe`](crate::Solver::observe).
///
/// A search that is generic over its observer is written once: with [`Unobserved`] the calls compile
/// to nothing. An observer ends a search by cancelling its [`Context`](crate::Context).
pub trait Observer {
    /// A step was taken. `state` describes the strategy's data after it, and costs nothing unless
    /// it is called.
    #[inline]
    fn event(&mut self, event: Event, state: &dyn Fn() -> State) {
        let _ = (event, state);
    }

    /// Adds a few words to the last step: what it did, or why the search can go no further from it. Like the
    /// state, they cost nothing unless they are asked for.
    #[inline]
    fn reason(&mut self, reason: &dyn Fn() -> String) {
        let _ = reason;
    }

    /// A local search has a queen in each of these `columns`, top row first, and they may attack each
    /// other. It says so before each [`Event::Start`] and [`Event::Move`].
    #[inline]
    fn board(&mut self, columns: &[u32]) {
        let _ = columns;
    }

    /// This much work was done, in the strategy's [own unit](crate::Capabilities::work_unit).
    #[inline]
    fn work(&mut self, amount: u64) {
        let _ = amount;
    }
}

/// The observer of timed runs, which ignores everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unobserved;

impl Observer for Unobserved {}

/// The unit of work that stands in for the [`Event::Place`] of a strategy which reports no steps.
pub const QUEENS_PLACED: &str = "queens placed";
