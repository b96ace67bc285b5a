//! Tells a search from a table of answers, by the times that a program takes to count.

use std::collections::BTreeMap;

use queens_oracle::published;

/// A size, and the seconds that no search of it beats. The bound doubles with each further row, which makes a
/// search at least four times as long.
const UNBEATEN: (u32, f64) = (9, 1e-5);
/// Seconds for each solution, on any machine. The quickest known count takes longer on a hundred cores.
const PER_SOLUTION: f64 = 1e-12;
/// This many more rows make a search some fifty times as long.
const ROWS: u32 = 3;
/// So a time that is less than this many times as long has not grown.
const GROWTH: f64 = 3.0;

/// The seconds that a program took for a whole search of each free board, by size.
#[derive(Clone, Debug, Default)]
pub struct Times(pub BTreeMap<u32, f64>);

impl Times {
    /// Whether the largest board took hardly longer than a much smaller one. That alone proves nothing, since
    /// the start of a process can hide a quick search.
    pub fn are_flat(&self) -> bool {
        let Some((&n, &time)) = self.0.last_key_value() else { return false };
        let smaller = self.0.iter().filter(|&(&size, _)| size + ROWS <= n).map(|(_, &time)| time);
        // A time of zero comes from a coarse clock.
        time > 0.0 && smaller.reduce(f64::min).is_some_and(|least| time <= GROWTH * least)
    }

    /// Whether they are flat, and the last is too short for any search.
    pub fn show_a_table(&self) -> bool {
        let Some((&n, &time)) = self.0.range(UNBEATEN.0..).next_back() else { return false };
        let by_rows = UNBEATEN.1 * f64::from(n - UNBEATEN.0).exp2();
        let by_solutions = published::total(n).map_or(0.0, |solutions| solutions as f64 * PER_SOLUTION);
        self.are_flat() && time < by_rows.max(by_solutions)
    }
}
