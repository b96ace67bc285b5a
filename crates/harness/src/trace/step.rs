//! One step of a search, and the words for it.

use queens_core::{Event, Problem, Square};

use crate::draw::is_crossed_out;

/// One step of a [`Trace`](super::Trace).
#[derive(Debug)]
pub struct Step {
    pub event: Event,
    /// The queen that attacks a rejected square.
    pub attacker: Option<Square>,
    /// The work done so far, in the strategy's unit.
    pub work: u64,
    /// The step in words, as an index into the trace's texts.
    pub sentence: usize,
    /// The label and the text of each part of the strategy's state, as indexes likewise.
    pub state: Vec<(usize, usize)>,
}

/// The line that two squares share, if any.
fn shared_line(a: Square, b: Square) -> Option<&'static str> {
    match (a.row().abs_diff(b.row()), a.column().abs_diff(b.column())) {
        (0, _) => Some("row"),
        (_, 0) => Some("column"),
        (down, across) => (down == across).then_some("diagonal"),
    }
}

/// Why `square` was rejected while `queens` were on the board, and the first queen that attacks it.
pub(crate) fn rejection(problem: &Problem, queens: &[Square], square: Square) -> (String, Option<Square>) {
    let mut others = queens.iter().chain(problem.queens()).filter(|&&queen| queen != square);
    match others.find_map(|&queen| Some((queen, shared_line(queen, square)?))) {
        Some((queen, line)) => (format!("reject {square}: same {line} as the queen at {queen}"), Some(queen)),
        None if is_crossed_out(problem, square) => {
            (format!("reject {square}: no queen may stand there"), None)
        }
        None => (format!("reject {square}"), None),
    }
}

/// Solution `number`, with the column of each of its `queens`, top row first.
pub(crate) fn solution(number: u64, queens: &[Square]) -> String {
    let mut queens = queens.to_vec();
    queens.sort_unstable();
    let columns: String = queens.iter().map(|queen| format!(" {}", queen.column())).collect();
    format!("solution {number}:{columns}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rejection_that_no_placed_queen_explains_is_explained_by_the_constraints() {
        let problem = Problem::new(8).with_queens([(7, 0)]).unwrap().with_blocked([(1, 3)]).unwrap();
        let reason = |row, column| rejection(&problem, &[], Square::new(row, column)).0;
        assert_eq!(reason(0, 7), "reject 0,7: same diagonal as the queen at 7,0");
        assert_eq!(reason(1, 3), "reject 1,3: no queen may stand there");
        assert_eq!(reason(1, 4), "reject 1,4");
    }
}
