//! The sweeps of the overview.

use super::grid::spread;
use super::{FittedTable, NAME};
use crate::units::{percent, shortened, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    /// The whole table if it has no more than `most` rows. Otherwise a row for each value, or for as many as
    /// fit, with a column for each strategy.
    pub(super) fn sweeps_within(&self, most: usize) -> FittedTable {
        let whole = self.sweeps();
        if whole.rows() <= most {
            return FittedTable::new(whole);
        }
        let sweeps = &self.summary.sweeps;
        let each = (most / sweeps.len()).max(2);
        let mut levels = Vec::new();
        for sweep in sweeps {
            let all = sweep.levels.len();
            levels.extend(spread(all, all.min(each), 0).into_iter().map(|at| (sweep, &sweep.levels[at])));
        }
        let shown = levels.len();
        let mut table = Table::of(levels)
            .text("sweep", |(sweep, _)| (sweeps.len() > 1).then(|| sweep.title()))
            .text("parameter", |(sweep, level)| sweep.place(level))
            .keys()
            .number("solvable", |(_, level)| percent(level.share()));
        for contender in self.summary.compared() {
            let title = shortened(&self.results.label(contender), NAME);
            table = table.number(&title, |(_, level)| level.effort(contender)?.median_seconds.map(time));
        }
        let mut fitted = FittedTable::new(table.finish());
        fitted.remarks.push("the median time of each strategy".to_owned());
        let all: usize = sweeps.iter().map(|sweep| sweep.levels.len()).sum();
        if shown < all {
            fitted.remarks.push(format!("{shown} of {all} values are shown"));
        }
        fitted
    }
}
