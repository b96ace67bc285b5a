//! The main table of the overview: a row for each strategy, and a column for each size.

use queens_harness::bench::{CellSummary, Method, Status};

use super::{COLUMNS, FittedTable, NAME};
use crate::units::{factor, in_words, percent, shortened, time};
use crate::{Sheet, Table};

/// The instances of a larger set are only summed up.
const MOST_INSTANCES: usize = 5;
/// No more columns than this can fit.
const MOST_COLUMNS: usize = 12;
/// Stands before the name of a program that the user plugged in.
const YOURS: &str = "> ";
/// Stands before a ratio that noise may explain.
const UNCLEAR: &str = "? ";

impl Sheet<'_> {
    pub(super) fn grid(&self) -> Option<FittedTable> {
        let is_few = self.results.problems.len() <= MOST_INSTANCES && self.summary.sweeps.is_empty();
        let all: Vec<&[CellSummary]> =
            self.summary.by_problem().filter(|rows| is_few || rows[0].board.is_size()).collect();
        let mut order = self.summary.compared();
        if all.is_empty() || order.is_empty() {
            return None;
        }
        let headline = self.summary.headline().first().map(|row| row.cell.problem);
        let main =
            all.iter().position(|rows| Some(rows[0].cell.problem) == headline).unwrap_or(all.len() - 1);
        let seconds =
            |row: &CellSummary| row.chances.map_or(row.median(), |chances| chances.expected_seconds);
        order.sort_by_key(|&it| find(all[main], it).and_then(seconds).map_or(u64::MAX, f64::to_bits));
        let mut remarks: Vec<String> = Vec::new();
        let contenders = &self.results.contenders;
        let is_outdone = |&it: &usize| {
            let mut faster = order.iter().take_while(|&&other| other != it);
            faster.any(|&other| contenders[other].is_twin_of(&contenders[it]))
        };
        let outdone: Vec<usize> = order.iter().copied().filter(is_outdone).collect();
        // The other thread counts have a table of their own.
        if !outdone.is_empty() && self.curves().is_some() {
            order.retain(|it| !outdone.contains(it));
            remarks.push("each with its best thread count".to_owned());
        }

        // Each layout is narrower: with whole notes, with brief ones, and then with ever fewer columns.
        let most = all.len().min(MOST_COLUMNS);
        let layouts = [(most, false)].into_iter().chain((1..=most).rev().map(|columns| (columns, true)));
        let table = |(columns, is_brief): (usize, bool)| {
            let shown: Vec<&[CellSummary]> =
                spread(all.len(), columns, main).into_iter().map(|at| all[at]).collect();
            (columns, self.grid_of(&shown, all[main], &order, is_brief))
        };
        let fits =
            |table: &Table| table.width() - table.widths()[0].saturating_sub(NAME + YOURS.len()) <= COLUMNS;
        let (columns, table) = layouts.map(table).find(|(columns, table)| *columns == 1 || fits(table))?;

        if let Method::Seeds(_) = self.summary.method {
            remarks.push("the share solved, and the expected time to an answer".to_owned());
        }
        if columns < all.len() {
            remarks.push(format!("{columns} of {} problems are shown", all.len()));
        }
        if all[main].iter().any(|row| is_unclear(row) && order.contains(&row.cell.contender)) {
            remarks.push(format!("{UNCLEAR}no clear difference from the fastest"));
        }
        let is_vital = |&row: &usize| {
            let contender = &contenders[order[row]];
            row == 0 || contender.outside || contender.textbook_of.is_some()
        };
        Some(FittedTable {
            vital: (0..order.len()).filter(is_vital).collect(),
            remarks,
            ..FittedTable::new(table)
        })
    }

    fn grid_of(
        &self,
        shown: &[&[CellSummary]],
        main: &[CellSummary],
        order: &[usize],
        is_brief: bool,
    ) -> Table {
        let is_yours = |contender: usize| self.results.contenders[contender].outside;
        let has_programs = order.iter().copied().any(is_yours);
        let first = if has_programs { format!("strategy ({YOURS}yours)") } else { "strategy".to_owned() };
        let indent = if has_programs { "  " } else { "" };
        let name =
            |it: usize| format!("{}{}", if is_yours(it) { YOURS } else { indent }, self.results.label(it));
        let mut table = Table::of(order.iter().copied()).text(&first, name);
        for rows in shown {
            let title = self.marked(title(rows), false);
            table = table.number(&title, |contender| Some(self.entry(find(rows, contender)?, is_brief)));
        }
        if main.iter().filter(|row| row.ratio.is_some()).count() > 1 {
            let last = if shown.len() == 1 { "ratio".to_owned() } else { format!("on {}", title(main)) };
            table = table.number(&last, |contender| standing(find(main, contender)?));
        }
        table.finish()
    }

    fn entry(&self, row: &CellSummary, is_brief: bool) -> String {
        let text = match (row.chances, row.median()) {
            (Some(chances), _) => match chances.expected_seconds {
                Some(seconds) => format!("{} in {}", percent(chances.share()), time(seconds)),
                None => percent(chances.share()),
            },
            (_, Some(median)) => time(median),
            _ if !is_brief => shortened(&self.note(row), 2 * NAME),
            _ if row.cell.status == Status::Unsupported => in_words(Status::Skipped),
            _ => in_words(row.cell.status),
        };
        self.marked(text, row.is_tiny())
    }
}

fn find<'a>(rows: &'a [CellSummary<'a>], contender: usize) -> Option<&'a CellSummary<'a>> {
    rows.iter().find(|row| row.cell.contender == contender)
}

fn title(rows: &[CellSummary]) -> String {
    let problem = rows[0].board;
    if problem.is_size() { format!("n = {}", problem.size) } else { shortened(&problem.name, NAME) }
}

fn is_unclear(row: &CellSummary) -> bool {
    row.ratio.is_some_and(|ratio| ratio.is_clear() == Some(false))
}

fn standing(row: &CellSummary) -> Option<String> {
    let ratio = factor(row.ratio?.value);
    let mark = if is_unclear(row) { UNCLEAR } else { "" };
    Some(if row.fastest { "fastest".to_owned() } else { format!("{mark}{ratio}") })
}

/// `wanted` of the indexes below `all`, evenly spread up to the last, with `main` in place of its nearest.
pub(super) fn spread(all: usize, wanted: usize, main: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..wanted).map(|at| at * (all - 1) / (wanted - 1).max(1)).collect();
    if let Some(nearest) = chosen.iter_mut().min_by_key(|at| at.abs_diff(main)) {
        *nearest = main;
    }
    chosen
}
