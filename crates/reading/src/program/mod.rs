//! Reads the answer in what a program prints, whatever form it has.
//!
//! The right answers at n = 4, 5 and 6 are known. So every form that the program's output at those
//! sizes might be in is tried on it (`candidates`, `totals`), and the one that makes most sense of it is
//! chosen (`choose`). That [`Reading`] is then held fixed, and decides what is right at every size.

mod answer;
mod candidates;
mod chatter;
mod choose;
mod count;
mod fixed;
mod refusal;
mod select;
mod totals;
mod words;

use queens_core::Task;
use queens_oracle::Fault;

use self::chatter::Chatter;
pub use self::choose::{Given, Sample};
pub use self::count::CountPattern;
use self::count::Key;
pub use self::refusal::{raises_failure, raises_no_solution};
use self::select::Boards;
pub use self::words::{denies_solutions, raised_bound};
use crate::Family;

/// The sizes whose answers choose a reading. Below them, a list of columns looks like a grid.
pub const KNOWN_SIZES: [u32; 3] = [4, 5, 6];

/// How one program's output is read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// What the output answers.
    pub task: Task,
    boards: Option<Boards>,
    /// Where it says how many solutions there are.
    total: Option<Key>,
    pattern: Option<CountPattern>,
    /// Whether a fault in what is read can only be the program's.
    pub is_certain: bool,
    /// The sizes of the samples that it was right on.
    pub right_at: Vec<u32>,
    /// How many samples had boards of the size that was asked for, or the right count.
    pub answered: usize,
    chatter: Chatter,
    /// Whether the program is incomplete, so that any output without a board is giving up.
    pub may_give_up: bool,
    /// Whether any sample had a solution in it.
    pub has_a_solution: bool,
    /// Whether its total is not the count, but follows it.
    pub tracks_the_count: bool,
    /// Whether the sample of a larger board might show another task or another total.
    pub may_change: bool,
    /// What the reading leaves unchecked.
    pub note: Option<&'static str>,
    /// What looks like a fault in every output.
    doubt: Option<Fault>,
}

impl Reading {
    /// Whether it was right on all of these sizes.
    pub fn is_right_at(&self, sizes: &[u32]) -> bool {
        sizes.iter().all(|size| self.right_at.contains(size))
    }

    /// Whether it knows where the boards or the count stand.
    pub fn is_settled(&self) -> bool {
        self.boards.is_some() || self.total.is_some()
    }

    /// This reading, unless the one that a `larger` board was added to shows that it claims more than it seemed
    /// to, or that a number only seemed to be its total. A wrong answer there changes nothing.
    pub fn revised(self, larger: Self) -> Self {
        let shows_a_few = self.task == Task::List && larger.task == Task::Count && !larger.tracks_the_count;
        let shows_some = self.task == Task::Any && larger.task == Task::List;
        let was_chance = self.tracks_the_count && larger.total.is_none();
        if shows_a_few || shows_some || was_chance { larger } else { self }
    }

    /// The form of its boards and the number of their first column.
    pub fn form(&self) -> Option<(Family, Option<u8>)> {
        let form = &self.boards.as_ref().filter(|_| self.task != Task::Count)?.form;
        Some((form.family(), form.base()))
    }
}
