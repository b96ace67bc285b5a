//! The columns that each row can still take, and how to get them back.

use std::fmt;

use queens_core::{Problem, Square};

pub(crate) struct Domains {
    n: usize,
    /// For each square in reading order, whether its column is in its row's domain.
    is_open: Vec<bool>,
    /// For each row, the number of values in its domain.
    sizes: Vec<usize>,
    /// The rows without a queen, from the top.
    empty_rows: Vec<usize>,
    /// The row and column of each value removed, oldest first.
    trail: Vec<(usize, usize)>,
    /// For each queen, how long the trail was before it.
    marks: Vec<usize>,
}

impl Domains {
    /// Each row starts with the columns that the constraints allow. A fixed queen leaves it just one.
    pub(crate) fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let squares = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        let n = size as usize;
        let is_open = Vec::from_iter(squares.map(|square| problem.allows(square)));
        let sizes = (0..n).map(|row| is_open[row * n..][..n].iter().filter(|&&open| open).count()).collect();
        Self { n, is_open, sizes, empty_rows: (0..n).collect(), trail: Vec::new(), marks: Vec::new() }
    }

    #[inline]
    pub(crate) fn contains(&self, row: usize, column: usize) -> bool {
        self.is_open[row * self.n + column]
    }

    /// Of the rows without a queen, the topmost with the smallest domain.
    pub(crate) fn row_with_fewest_values(&self) -> Option<usize> {
        self.empty_rows.iter().copied().min_by_key(|&row| self.sizes[row])
    }

    pub(crate) fn has_empty_domain(&self) -> bool {
        self.empty_rows.iter().any(|&row| self.sizes[row] == 0)
    }

    /// Gives `row` its queen, and removes the squares that it attacks. Returns how many those were.
    pub(crate) fn assign(&mut self, row: usize, column: usize) -> usize {
        let mark = self.trail.len();
        self.marks.push(mark);
        self.empty_rows.retain(|&other| other != row);
        for &other in &self.empty_rows {
            let distance = other.abs_diff(row);
            // Past the left edge, the subtraction wraps to a column that is past the right one.
            for attacked in [column.wrapping_sub(distance), column, column + distance] {
                if attacked < self.n && self.contains(other, attacked) {
                    self.is_open[other * self.n + attacked] = false;
                    self.sizes[other] -= 1;
                    self.trail.push((other, attacked));
                }
            }
        }
        self.trail.len() - mark
    }

    /// What the last [`assign`](Self::assign) did, in words: `removes 1,0 1,1 2,0 2,2`.
    pub(crate) fn last_removals(&self) -> String {
        let removed = &self.trail[self.marks.last().copied().unwrap_or(0)..];
        let squares: String = removed.iter().map(|(row, column)| format!(" {row},{column}")).collect();
        let emptied = self.empty_rows.iter().find(|&&row| self.sizes[row] == 0);
        let outcome = emptied.map(|row| format!(", which leaves row {row} no column")).unwrap_or_default();
        format!("removes{}{outcome}", if removed.is_empty() { " nothing" } else { &squares })
    }

    /// Undoes the last [`assign`](Self::assign), which was to `row`.
    pub(crate) fn unassign(&mut self, row: usize) {
        let mark = self.marks.pop().expect("the row has a queen");
        for (other, column) in self.trail.drain(mark..) {
            self.is_open[other * self.n + column] = true;
            self.sizes[other] += 1;
        }
        self.empty_rows.insert(self.empty_rows.partition_point(|&other| other < row), row);
    }
}

/// Writes each row without a queen and its domain: `1:{2,3} 2:{1,3} 3:{1,2}`.
impl fmt::Display for Domains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let domain = |&row: &usize| {
            let columns = (0..self.n).filter(|&column| self.contains(row, column));
            format!(
                "{row}:{{{}}}",
                columns.map(|column| column.to_string()).collect::<Vec<String>>().join(",")
            )
        };
        let domains: Vec<String> = self.empty_rows.iter().map(domain).collect();
        f.write_str(&if domains.is_empty() { "none left".to_owned() } else { domains.join(" ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn domains_shrink_as_in_the_worked_example_and_grow_back() {
        let mut domains = Domains::new(&Problem::new(4));
        assert_eq!(domains.assign(0, 0), 6);
        assert_eq!(domains.to_string(), "1:{2,3} 2:{1,3} 3:{1,2}");
        domains.assign(1, 2);
        assert_eq!((domains.to_string().as_str(), domains.has_empty_domain()), ("2:{} 3:{1}", true));
        assert_eq!(domains.last_removals(), "removes 2,1 2,3 3,2, which leaves row 2 no column");
        domains.unassign(1);
        assert_eq!(
            (domains.to_string().as_str(), domains.has_empty_domain()),
            ("1:{2,3} 2:{1,3} 3:{1,2}", false)
        );
    }

    #[test]
    fn the_row_with_the_fewest_values_comes_first() {
        let problem = Problem::new(4).with_blocked([(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)]).unwrap();
        assert_eq!(Domains::new(&problem).row_with_fewest_values(), Some(2));
    }
}
