//! Reasons for having no solution that can be seen without a search.

use std::fmt;

use queens_core::{Capabilities, Constraint, Context, Diagonal, Error, Order, Outcome};
use queens_core::{Plan, Problem, Solver, Square, Visitor, Worker};
use queens_formats::ChessSquare;

use crate::matching::{Crowd, crowd};

/// How many squares are looked at for each row, on average, before a closed line is left to the search.
const PROBES_PER_ROW: u64 = 256;

/// With more rows to fill than this, matching them would add noticeably to the search for one solution.
const MOST_MATCHED: usize = 1 << 16;

/// How many lines a reason lists.
const MOST_LISTED: usize = 8;

/// Why a problem has no solution. As a solver, it is the one that says so at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(String);

impl Obstacle {
    /// Finding none proves nothing. It takes time about linear in the number of constraints.
    pub fn find(problem: &Problem) -> Option<Self> {
        if problem.is_free() {
            return None;
        }
        let mut closed = Closed::by_diagonals(problem);
        let reason =
            closed.under_a_queen().or_else(|| closed.add_queens()).or_else(|| closed.lines_without_room());
        reason.map(Self)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Solver for Obstacle {
    fn name(&self) -> &str {
        "inspection"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_constraints(Constraint::ALL).with_order(Order::Lexicographic)
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Ok(Outcome::Exhausted)
    }
}

/// The plan of a problem with an obstacle. It keeps its scheme and its units, so that it goes with checkpoints
/// and shards that were searched, but each unit is known to be empty.
pub(crate) struct EmptyPlan(pub(crate) Box<dyn Plan>);

impl Plan for EmptyPlan {
    fn scheme(&self) -> &str {
        self.0.scheme()
    }

    fn units(&self) -> u64 {
        self.0.units()
    }

    fn memory(&self, workers: usize) -> u64 {
        self.0.memory(workers)
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Worker for &EmptyPlan {
    fn count(&mut self, _: u64, _: &Context) -> Result<u128, Error> {
        Ok(0)
    }
}

/// The lines on which no further queen may stand.
struct Closed<'a> {
    problem: &'a Problem,
    /// A bit for each row, each column, each rising diagonal and each falling one, in that order.
    bits: Vec<u64>,
}

impl<'a> Closed<'a> {
    fn by_diagonals(problem: &'a Problem) -> Self {
        let n = u64::from(problem.size());
        let mut closed = Self { problem, bits: vec![0; (6 * n).div_ceil(64) as usize] };
        for &diagonal in problem.excluded_diagonals() {
            closed.close(diagonal.index() + if matches!(diagonal, Diagonal::Sum(_)) { 2 * n } else { 4 * n });
        }
        closed
    }

    fn lines(&self, square: Square) -> [u64; 4] {
        let [n, row, column] = [self.problem.size(), square.row(), square.column()].map(u64::from);
        [row, n + column, 2 * n + row + column, 4 * n + (row + n - 1 - column)]
    }

    fn close(&mut self, line: u64) {
        self.bits[(line / 64) as usize] |= 1 << (line % 64);
    }

    fn has(&self, line: u64) -> bool {
        self.bits[(line / 64) as usize] >> (line % 64) & 1 == 1
    }

    fn is_open(&self, square: Square) -> bool {
        !self.lines(square).into_iter().any(|line| self.has(line))
            && self.problem.blocked().binary_search(&square).is_err()
    }

    /// `4,1 (b4)`, while the files are single letters.
    fn name(&self, square: Square) -> String {
        match self.problem.size() {
            n @ ..=26 => format!("{square} ({})", ChessSquare::of(square, n)),
            _ => square.to_string(),
        }
    }

    fn under_a_queen(&self) -> Option<String> {
        let queen = *self.problem.queens().iter().find(|&&queen| !self.is_open(queen))?;
        let is_blocked = self.problem.blocked().binary_search(&queen).is_ok();
        let place = if is_blocked { "a blocked square" } else { "an excluded diagonal" };
        Some(format!("the fixed queen at {} is on {place}", self.name(queen)))
    }

    /// Closes the lines of the fixed queens, unless two share one.
    fn add_queens(&mut self) -> Option<String> {
        let queens = self.problem.queens();
        for &queen in queens {
            for (kind, line) in self.lines(queen).into_iter().enumerate() {
                if self.has(line) {
                    let other = *queens.iter().find(|&&other| self.lines(other)[kind] == line)?;
                    let [first, second] = [other, queen].map(|square| self.name(square));
                    let noun = ["row", "column", "diagonal", "diagonal"][kind];
                    return Some(format!(
                        "the fixed queens at {first} and {second} attack each other along a {noun}"
                    ));
                }
                self.close(line);
            }
        }
        None
    }

    /// Rows or columns that need a queen each, and have too few open squares for that.
    fn lines_without_room(&self) -> Option<String> {
        let (problem, n) = (self.problem, self.problem.size());
        // Of the squares that a line shares with lines that have no queen, a queen closes two, and any other
        // constraint one. A closed line has lost them all, and in a crowd some line has lost half.
        let reach = 2 * problem.queens().len() + problem.blocked().len() + problem.excluded_diagonals().len();
        let unfilled = n as usize - problem.queens().len();
        let may_be_crowded = unfilled <= MOST_MATCHED && 2 * reach >= unfilled;
        if reach < unfilled && !may_be_crowded {
            return None;
        }
        let free = |first: u32| (0..n).filter(move |&index| !self.has(u64::from(first) + u64::from(index)));
        let (rows, columns): (Vec<u32>, Vec<u32>) = (free(0).collect(), free(n).collect());
        self.whole_line(&rows, &columns)
            .or_else(|| may_be_crowded.then(|| self.crowded_lines(&rows, &columns))?)
    }

    /// Rows that share too few columns, or columns that share too few rows. Where one is, so is the other, and
    /// the shorter list is given.
    fn crowded_lines(&self, rows: &[u32], columns: &[u32]) -> Option<String> {
        let by_rows = crowd(rows, columns, |row, column| self.is_open((row, column).into()))?;
        let by_columns = crowd(columns, rows, |column, row| self.is_open((row, column).into()));
        let (noun, other, Crowd { rows: lines, columns: crossings }) = match by_columns {
            Some(by_columns) if by_columns.rows.len() < by_rows.rows.len() => ("column", "row", by_columns),
            _ => ("row", "column", by_rows),
        };
        let (lines, crossings) = (listed(noun, &lines), listed(other, &crossings));
        Some(format!("{lines} need a {other} each, but have open squares only in {crossings}"))
    }

    /// A row or a column that has no open square.
    fn whole_line(&self, rows: &[u32], columns: &[u32]) -> Option<String> {
        let problem = self.problem;
        let (noun, index) = first_closed(rows, columns, |row, column| self.is_open((row, column).into()))
            .map(|row| ("row", row))
            .or_else(|| {
                let is_open = |column: u32, row: u32| self.is_open((row, column).into());
                Some(("column", first_closed(columns, rows, is_open)?))
            })?;
        let causes = [
            (Constraint::FixedQueens, "attacked by a fixed queen"),
            (Constraint::BlockedSquares, "blocked"),
            (Constraint::ExcludedDiagonals, "on an excluded diagonal"),
        ];
        let causes: Vec<&str> =
            causes.into_iter().filter(|&(kind, _)| problem.has(kind)).map(|(_, cause)| cause).collect();
        Some(format!("every square of {noun} {index} is {}", causes.join(" or ")))
    }
}

/// `row 5`, `rows 5 and 9`, or `rows 0, 1, 2 and 40 more`.
fn listed(noun: &str, lines: &[u32]) -> String {
    let mut names: Vec<String> = lines.iter().take(MOST_LISTED).map(u32::to_string).collect();
    names.extend((lines.len() > MOST_LISTED).then(|| format!("{} more", lines.len() - MOST_LISTED)));
    match names.split_last() {
        Some((last, [])) => format!("{noun} {last}"),
        Some((last, others)) => format!("{noun}s {} and {last}", others.join(", ")),
        None => format!("no {noun}"),
    }
}

/// The first of `lines` that is closed at all of its `crossings`, of which there are as many.
fn first_closed(lines: &[u32], crossings: &[u32], is_open: impl Fn(u32, u32) -> bool) -> Option<u32> {
    let (count, mut last) = (crossings.len(), 0);
    let mut probes = PROBES_PER_ROW * (count as u64).max(1 << 16);
    for &line in lines {
        // Open squares tend to lie side by side, so the look goes outward from the last.
        let outward = |step: usize| {
            (last + if step.is_multiple_of(2) { step / 2 } else { count - 1 - step / 2 }) % count
        };
        let Some(steps) = (0..count).position(|step| is_open(line, crossings[outward(step)])) else {
            return Some(line);
        };
        (last, probes) = (outward(steps), probes.checked_sub(steps as u64)?);
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;

    fn problem(n: u32, queens: &[(u32, u32)], blocked: &[(u32, u32)], diagonals: &[Diagonal]) -> Problem {
        let problem = Problem::new(n).with_queens(queens.to_vec()).unwrap();
        problem.with_blocked(blocked.to_vec()).unwrap().with_excluded_diagonals(diagonals.to_vec()).unwrap()
    }

    /// These `rows` are blocked but for these `columns`, or the other way round.
    fn confined(n: u32, rows: &[u32], columns: &[u32], is_transposed: bool) -> Problem {
        let squares = rows.iter().flat_map(|&row| (0..n).map(move |column| (row, column)));
        let closed = squares.filter(|(_, column)| !columns.contains(column));
        Problem::new(n)
            .with_blocked(closed.map(|(a, b)| if is_transposed { (b, a) } else { (a, b) }))
            .unwrap()
    }

    #[rstest]
    #[case(problem(8, &[(7, 0), (6, 1)], &[], &[]), "queens at 6,1 (b2) and 7,0 (a1) attack each other along a diagonal")]
    #[case(problem(99, &[(0, 5), (3, 1), (9, 5)], &[], &[]), "queens at 0,5 and 9,5 attack each other along a column")]
    #[case(problem(99, &[(2, 5), (2, 9)], &[], &[]), "along a row")]
    #[case(problem(99, &[(2, 5)], &[(2, 5)], &[]), "queen at 2,5 is on a blocked square")]
    #[case(problem(99, &[(2, 5)], &[], &[Diagonal::Difference(95)]), "is on an excluded diagonal")]
    #[case(problem(4, &[(0, 1)], &[(1, 3)], &[]), "every square of row 1 is attacked by a fixed queen or blocked")]
    #[case(problem(4, &[], &[(0, 2), (1, 2), (2, 2)], &[Diagonal::Sum(5)]), "of column 2 is blocked or on an")]
    #[case(confined(24, &[5, 9], &[7], false), "rows 5 and 9 need a column each, but have open squares only in column 7")]
    #[case(confined(24, &[1, 2, 9], &[0, 7], true), "columns 1, 2 and 9 need a row each, but have open squares only in rows 0 and 7")]
    #[case(confined(9000, &[5, 8999], &[7], false), "rows 5 and 8999 need")]
    #[case(confined(24, &[5, 9], &[7, 20], false).with_queens([(0, 20)]).unwrap(), "only in column 7")]
    #[case(problem(5, &[], &[], &[0, 1, 2].map(Diagonal::Sum)).with_blocked([(0, 3), (1, 2), (1, 3)]).unwrap(), "rows 0 and 1 need")]
    fn the_reason_is_named(#[case] problem: Problem, #[case] expected: &str) {
        let reason = Obstacle::find(&problem).unwrap().to_string();
        assert!(reason.contains(expected), "{reason}");
    }

    #[test]
    fn a_closed_line_is_found_behind_a_large_triangle() {
        let n = 200_000;
        let sums = (0..u64::from(n) - 1).map(Diagonal::Sum);
        let open = Problem::new(n).with_excluded_diagonals(sums).unwrap();
        assert_eq!(Obstacle::find(&open), None);
        let closed = open.with_blocked((0..n).map(|row| (row, n - 2))).unwrap();
        assert!(Obstacle::find(&closed).unwrap().0.contains("column 199998"));
    }

    proptest! {
        #[test]
        fn a_problem_with_an_obstacle_has_no_solution(
            queens in prop::collection::vec((0..5u32, 0..5u32), 0..3),
            blocked in prop::collection::vec((0..5u32, 0..5u32), 0..8),
            [sum, difference] in [0..9u64, 0..9u64],
        ) {
            let problem = problem(5, &queens, &blocked, &[Diagonal::Sum(sum), Diagonal::Difference(difference)]);
            let count = crate::Naive.count(&problem, &Context::new()).unwrap();
            prop_assert!(count == 0 || Obstacle::find(&problem).is_none());
        }
    }
}
