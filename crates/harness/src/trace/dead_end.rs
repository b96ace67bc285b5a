//! Why a search takes a queen back. That is read off the board, so it holds for any search.

use queens_core::{Problem, Square};

/// A larger board gets no reasons, since each may take a look at every square.
const LARGEST: u32 = 64;

/// A row or a column.
#[derive(Clone, Copy)]
struct Line {
    is_column: bool,
    index: u32,
}

impl Line {
    fn through(square: Square, is_column: bool) -> Self {
        Self { is_column, index: if is_column { square.column() } else { square.row() } }
    }

    /// The index of the like line through `square`, and the position of `square` along that.
    fn split(self, square: Square) -> (u32, u32) {
        if self.is_column { (square.column(), square.row()) } else { (square.row(), square.column()) }
    }

    /// Its squares that may have a queen, and that neither these `queens` nor the fixed ones attack.
    fn safe_squares(self, problem: &Problem, queens: &[Square]) -> impl Iterator<Item = Square> {
        let mut attacked: u64 = 0;
        for &queen in queens.iter().chain(problem.queens()) {
            let (line, position) = self.split(queen);
            let (bit, distance) = (1_u64 << position, line.abs_diff(self.index));
            attacked |= if distance == 0 { !bit } else { bit | bit << distance | bit >> distance };
        }
        let square = move |at: u32| {
            if self.is_column { Square::new(at, self.index) } else { Square::new(self.index, at) }
        };
        (0..problem.size())
            .filter(move |at| attacked >> at & 1 == 0)
            .map(square)
            .filter(|&it| problem.allows(it))
    }
}

/// Why the search can do no more with these `queens`, after it has `tried` these squares for the next one. Only a
/// line of the kind that it fills is named.
pub(super) fn reason(
    problem: &Problem,
    queens: &[Square],
    tried: &[Square],
    is_by_columns: Option<bool>,
) -> Option<String> {
    let n = problem.size();
    if n > LARGEST || queens.iter().any(|queen| queen.row().max(queen.column()) >= n) {
        return None;
    }
    let lines = [false, true].into_iter().filter(|&kind| is_by_columns.is_none_or(|it| it == kind)).flat_map(
        |is_column| match tried.last() {
            Some(&last) => vec![Line::through(last, is_column)],
            None => (0..n).map(|index| Line { is_column, index }).collect(),
        },
    );
    let mut empty = lines.filter(|line| queens.iter().all(|&queen| line.split(queen).0 != line.index));
    let Line { is_column, index } =
        empty.find(|line| line.safe_squares(problem, queens).all(|square| tried.contains(&square)))?;
    let [line, other] = if is_column { ["column", "row"] } else { ["row", "column"] };
    let further = if tried.is_empty() { "" } else { "untried " };
    Some(format!("{line} {index} has no {further}{other} left"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_names_a_line_that_is_truly_used_up() {
        let squares = |all: &[(u32, u32)]| Vec::from_iter(all.iter().copied().map(Square::from));
        let why = |queens, tried, is_by_columns| {
            reason(&Problem::new(4), &squares(queens), &squares(tried), is_by_columns)
        };
        assert_eq!(why(&[(0, 0), (1, 2)], &[], None).unwrap(), "row 2 has no column left");
        assert_eq!(why(&[(0, 0), (2, 1)], &[], Some(true)).unwrap(), "column 2 has no row left");
        assert_eq!(why(&[(0, 0)], &[(1, 2), (1, 3)], None).unwrap(), "row 1 has no untried column left");
        assert_eq!(why(&[(0, 0)], &[(1, 2)], None), None);
        assert_eq!(why(&[(0, 1)], &[], None), None);
    }
}
