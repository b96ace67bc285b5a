//! One step of a search, and the words for it.

use std::collections::HashMap;

use queens_core::{Event, Problem, Square};
use queens_sys::text::counted;

use super::attacks::{attacker, columns_of};
use crate::draw::is_crossed_out;

/// One step of a [`Trace`](super::Trace).
#[derive(Debug)]
pub struct Step {
    pub event: Event,
    /// The queen that attacks its square.
    pub attacker: Option<Square>,
    /// The whole board, after a step of a local search.
    pub position: Option<Position>,
    /// The columns of a solution, as an index into the trace's texts.
    pub solution: Option<usize>,
    /// The work done so far, in the strategy's unit.
    pub work: u64,
    /// The step in words, as an index into the trace's texts.
    pub sentence: usize,
    /// Why it was taken, what it did, or why the search is stuck after it, likewise.
    pub reason: Option<usize>,
    /// The label and the text of each part of the strategy's state, likewise.
    pub state: Vec<(usize, usize)>,
    /// The line that took it, as an index into the trace's code.
    pub line: Option<usize>,
}

impl Step {
    pub(super) fn new(event: Event, work: u64) -> Self {
        let (attacker, position, solution, sentence, reason, state, line) = Default::default();
        Self { event, attacker, position, solution, work, sentence, reason, state, line }
    }
}

/// A board on which queens may attack each other.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The column of each row, as an index into the trace's texts.
    pub columns: usize,
    /// The pairs of queens that share a line.
    pub conflicts: usize,
}

/// Why `square` was rejected while `queens` were on the board, and the first queen that attacks it.
pub(crate) fn rejection(problem: &Problem, queens: &[Square], square: Square) -> (String, Option<Square>) {
    match attacker(queens, square).or_else(|| attacker(problem.queens(), square)) {
        Some((queen, line)) => (format!("reject {square}: same {line} as the queen at {queen}"), Some(queen)),
        None if is_crossed_out(problem, square) => {
            (format!("reject {square}: no queen may stand there"), None)
        }
        None => (format!("reject {square}"), None),
    }
}

/// The column of each of these `queens`, top row first.
pub(crate) fn columns(queens: &[Square]) -> String {
    columns_of(queens).iter().map(u32::to_string).collect::<Vec<String>>().join(" ")
}

/// How a local search got from `before` to `after`, and the conflicts that it then has.
pub(crate) fn change(event: Event, before: &[Square], after: &[Square]) -> (String, usize) {
    let (mut on_line, mut conflicts): (HashMap<(i64, i64), usize>, usize) = Default::default();
    for queen in after {
        for slope in [-1, 0, 1] {
            let queens = on_line
                .entry((slope, i64::from(queen.column()) + slope * i64::from(queen.row())))
                .or_default();
            conflicts += *queens;
            *queens += 1;
        }
    }
    let mut moved = before.iter().zip(after).filter(|(from, to)| from != to);
    let what = match (moved.next(), moved.next()) {
        _ if before.is_empty() => format!("start at {}", columns(after)),
        _ if event == Event::Start => format!("restart at {}", columns(after)),
        (None, _) => "stay".to_owned(),
        (Some((from, to)), None) => format!("move {from} to {to}"),
        _ => format!("change to {}", columns(after)),
    };
    (format!("{what}: {}", counted(conflicts, "conflict")), conflicts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_step_says_what_moved_and_counts_the_pairs_that_attack() {
        let board = |columns: [u32; 4]| Vec::from_iter((0..).zip(columns).map(Square::from));
        let told = |event, after| change(event, &board([1, 3, 2, 2]), &board(after)).0;
        assert_eq!(told(Event::Move, [1, 3, 0, 2]), "move 2,2 to 2,0: 0 conflicts");
        assert_eq!(told(Event::Move, [1, 3, 2, 2]), "stay: 2 conflicts");
        assert_eq!(told(Event::Move, [0, 1, 2, 3]), "change to 0 1 2 3: 6 conflicts");
        assert_eq!(told(Event::Start, [3, 2, 1, 0]), "restart at 3 2 1 0: 6 conflicts");
    }

    #[test]
    fn a_rejection_that_no_placed_queen_explains_is_explained_by_the_constraints() {
        let problem = Problem::new(8).with_queens([(7, 0)]).unwrap().with_blocked([(1, 3)]).unwrap();
        let reason = |row, column| rejection(&problem, &[], Square::new(row, column)).0;
        assert_eq!(reason(0, 7), "reject 0,7: same diagonal as the queen at 7,0");
        assert_eq!(reason(1, 3), "reject 1,3: no queen may stand there");
        assert_eq!(reason(1, 4), "reject 1,4");
    }
}
