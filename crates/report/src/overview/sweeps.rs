//! The sweeps of the overview.

use super::Part;
use super::grid::spread;
use crate::tables::cell;
use crate::units::{percent, shortened, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    /// The whole table if it has no more than `most` rows. Otherwise a row for each value, or for as many as
    /// fit, with a column for each strategy.
    pub(super) fn sweeps_within(&self, most: usize) -> Part {
        let (whole, results, sweeps) = (self.sweeps(), self.summary.results, &self.summary.sweeps);
        if whole.rows.len() <= most {
            return Part::new(whole);
        }
        let contenders = self.summary.compared().into_iter();
        let labels = contenders.clone().map(|at| format!(">{}", shortened(&results.label(at), super::NAME)));
        let mut table =
            Table::new(["sweep", "parameter", ">solvable"].map(String::from).into_iter().chain(labels))
                .with_keys(2);
        for sweep in sweeps {
            let all = sweep.levels.len();
            for level in
                spread(all, all.min((most / sweeps.len()).max(2)), 0).into_iter().map(|at| &sweep.levels[at])
            {
                let median = |contender: usize| {
                    let effort = level.efforts.iter().find(|effort| effort.contender == contender);
                    cell(effort.and_then(|effort| effort.median_seconds), time)
                };
                let title = cell((sweeps.len() > 1).then_some(sweep), |sweep| sweep.title());
                let place = [title, format!("{} = {}", sweep.parameter, level.value), percent(level.share())];
                table.push(place.into_iter().chain(contenders.clone().map(median)));
            }
        }
        let (shown, all) = (table.rows.len(), sweeps.iter().map(|sweep| sweep.levels.len()).sum::<usize>());
        let mut part = Part::new(table);
        part.remarks.push("the median time of each strategy".to_owned());
        part.remarks.extend((shown < all).then(|| format!("{shown} of {all} values are shown")));
        part
    }
}
