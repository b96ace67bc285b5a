//! The tables that explain the user's own programs.

use queens_harness::bench::Tree;

use super::cell;
use crate::units::{factor, grouped, percent, rounded};
use crate::{Sheet, Table};

/// A function with less of the time than this share is left out, unless it is the search.
const SLIGHT: f64 = 0.01;

impl Sheet<'_> {
    pub(super) fn languages(&self) -> Table {
        let mut table =
            Table::new(["strategy", "problem", "textbook", ">time over textbook", ">textbook over Rust"]);
        for split in (0..self.summary.results.contenders.len()).filter_map(|contender| self.split(contender))
        {
            table.push([
                split.program.label.clone(),
                split.program.board.title(),
                split.textbook.label.clone(),
                factor(split.code.value),
                cell(split.language, factor),
            ]);
        }
        table
    }

    /// Up to `most` of the functions of each profile, and its search.
    pub(crate) fn profiles(&self, most: usize) -> Table {
        let results = self.summary.results;
        let mut table =
            Table::new(["program", "function", ">time", ">calls", ">per node of the textbook's tree", ">n"])
                .with_keys(2);
        for index in self.summary.compared() {
            let Some(profile) = &results.contenders[index].profile else { continue };
            let search = profile.follows_tree().or(profile.search());
            let nodes = profile.tree.as_ref().map(Tree::nodes);
            for (rank, function) in profile.functions.iter().enumerate() {
                if rank < most && function.share >= SLIGHT || Some(function) == search {
                    let each = nodes.map(|nodes| function.calls as f64 / nodes as f64);
                    table.push([
                        results.label(index),
                        function.name.clone(),
                        percent(function.share),
                        grouped(function.calls),
                        cell(each.filter(|&each| each >= 0.005), rounded),
                        profile.size.to_string(),
                    ]);
                }
            }
        }
        let size = table.header.len() - 1;
        table.with_spare(&[size])
    }
}
