//! The tables that explain the user's own programs.

use crate::units::{factor, grouped, percent, rounded};
use crate::{Sheet, Table};

/// A function with less of the time than this share is left out, unless it is the search.
const SLIGHT: f64 = 0.01;

impl Sheet<'_> {
    pub(super) fn languages(&self) -> Table {
        Table::of(self.for_each_ranked(|contender| self.split(contender)))
            .text("strategy", |split| split.program.label.clone())
            .text("problem", |split| split.program.board.title())
            .text("textbook", |split| split.textbook.label.clone())
            .number("time over textbook", |split| factor(split.code.value))
            .number("textbook over Rust", |split| split.language.map(factor))
            .finish()
    }

    /// Up to `most` of the functions of each profile, and its search.
    pub(crate) fn profiles(&self, most: usize) -> Table {
        let mut shown = Vec::new();
        for contender in self.summary.compared() {
            let Some(profile) = &self.results.contenders[contender].profile else { continue };
            let search = profile.follows_tree().or(profile.search());
            for (rank, function) in profile.functions.iter().enumerate() {
                if rank < most && function.share >= SLIGHT || Some(function) == search {
                    shown.push((contender, profile, function));
                }
            }
        }
        Table::of(shown)
            .text("program", |(contender, ..)| self.results.label(contender))
            .text("function", |(.., function)| function.name.clone())
            .keys()
            .number("time", |(.., function)| percent(function.share))
            .number("calls", |(.., function)| grouped(function.calls))
            .number("per node of the textbook's tree", |(_, profile, function)| {
                let each = function.calls as f64 / profile.tree.as_ref()?.nodes() as f64;
                // Less would be written as 0.00.
                (each >= 0.005).then(|| rounded(each))
            })
            .number("n", |(_, profile, _)| profile.size.to_string())
            .spare(1)
            .finish()
    }
}
