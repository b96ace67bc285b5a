//! The main table of the overview: a row for each strategy, and a column for each size.

use queens_harness::bench::{Row, Status};

use super::{COLUMNS, NAME, Part};
use crate::tables::{cell, in_words};
use crate::units::{factor, percent, shortened, time};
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
    pub(super) fn grid(&self) -> Option<Part> {
        let is_few = self.summary.results.problems.len() <= MOST_INSTANCES && self.summary.sweeps.is_empty();
        let all: Vec<&[Row]> =
            self.summary.by_problem().filter(|rows| is_few || rows[0].board.is_size()).collect();
        let headline = self.summary.headline().first().map(|row| row.cell.problem);
        let main = all
            .iter()
            .position(|rows| Some(rows[0].cell.problem) == headline)
            .or(all.len().checked_sub(1))?;

        let mut order: Vec<usize> = self.summary.compared();
        order.first()?;
        let seconds = |row: &Row| row.chances.map_or(row.median(), |chances| chances.expected_seconds);
        order.sort_by_key(|&contender| {
            find(all[main], contender).and_then(seconds).map_or(u64::MAX, f64::to_bits)
        });

        // Each attempt is narrower: with whole notes, with brief ones, and then with ever fewer columns.
        let most = all.len().min(MOST_COLUMNS);
        let attempts = [(most, false)].into_iter().chain((1..=most).rev().map(|columns| (columns, true)));
        let table = |(columns, is_brief): (usize, bool)| {
            let shown: Vec<&[Row]> = spread(all.len(), columns, main).into_iter().map(|at| all[at]).collect();
            (columns, self.grid_of(&shown, all[main], &order, is_brief))
        };
        let fits =
            |table: &Table| table.width() - table.widths()[0].saturating_sub(NAME + YOURS.len()) <= COLUMNS;
        let (columns, table) = attempts.map(table).find(|(columns, table)| *columns == 1 || fits(table))?;

        let contenders = &self.summary.results.contenders;
        let is_vital = |&row: &usize| {
            row == 0 || contenders[order[row]].outside || contenders[order[row]].textbook_of.is_some()
        };
        let is_unclear = |row: &Row| row.ratio.is_some_and(|ratio| ratio.is_clear() == Some(false));
        let remarks = [
            self.summary
                .results
                .settings
                .seeds
                .map(|_| "the share solved, and the expected time to an answer".to_owned()),
            (columns < all.len()).then(|| format!("{columns} of {} problems are shown", all.len())),
            all[main]
                .iter()
                .any(is_unclear)
                .then(|| format!("{UNCLEAR}no clear difference from the fastest")),
        ];
        Some(Part {
            vital: (0..order.len()).filter(is_vital).collect(),
            remarks: remarks.into_iter().flatten().collect(),
            ..Part::new(table)
        })
    }

    fn grid_of(&self, shown: &[&[Row]], main: &[Row], order: &[usize], is_brief: bool) -> Table {
        let results = self.summary.results;
        let has_programs = order.iter().any(|&contender| results.contenders[contender].outside);
        let has_rivals = main.iter().filter(|row| row.ratio.is_some()).count() > 1;
        let title = |rows: &[Row]| match rows[0].board {
            board if board.is_size() => format!("n = {}", board.size),
            board => shortened(&board.name, NAME),
        };
        let first = if has_programs { format!("strategy ({YOURS}yours)") } else { "strategy".to_owned() };
        let last = if shown.len() == 1 { ">ratio".to_owned() } else { format!(">on {}", title(main)) };
        let titles = shown.iter().map(|rows| format!(">{}", self.marked(title(rows), false)));
        let mut table = Table::new([first].into_iter().chain(titles).chain([last]));
        for &contender in order {
            let mark = match results.contenders[contender].outside {
                true => YOURS,
                false if has_programs => "  ",
                false => "",
            };
            let entries =
                shown.iter().map(|rows| cell(find(rows, contender), |row| self.entry(row, is_brief)));
            let standing = cell(find(main, contender).filter(|_| has_rivals), standing);
            table.push(
                [format!("{mark}{}", results.label(contender))].into_iter().chain(entries).chain([standing]),
            );
        }
        table.without_empty_columns()
    }

    fn entry(&self, row: &Row, is_brief: bool) -> String {
        let text = match (row.chances, row.median()) {
            (Some(it), _) => format!(
                "{}{}",
                percent(it.share()),
                cell(it.expected_seconds, |it| format!(" in {}", time(it)))
            ),
            (_, Some(median)) => time(median),
            _ if !is_brief => shortened(&self.note(row), 2 * NAME),
            _ if row.cell.status == Status::Unsupported => in_words(Status::Skipped),
            _ => in_words(row.cell.status),
        };
        self.marked(text, row.is_tiny())
    }
}

fn find<'a>(rows: &'a [Row<'a>], contender: usize) -> Option<&'a Row<'a>> {
    rows.iter().find(|row| row.cell.contender == contender)
}

fn standing(row: &Row) -> String {
    match row.ratio {
        Some(_) if row.fastest => "fastest".to_owned(),
        Some(ratio) if ratio.is_clear() == Some(false) => format!("{UNCLEAR}{}", factor(ratio.value)),
        ratio => cell(ratio, |ratio| factor(ratio.value)),
    }
}

/// `wanted` of the indexes below `all`, evenly spread up to the last, with `main` in place of its nearest.
pub(super) fn spread(all: usize, wanted: usize, main: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..wanted).map(|at| at * (all - 1) / (wanted - 1).max(1)).collect();
    if let Some(nearest) = chosen.iter_mut().min_by_key(|at| at.abs_diff(main)) {
        *nearest = main;
    }
    chosen
}
