//! The tables that people read. A column with nothing to say is left out.

mod programs;
mod sets;

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Allowance, Change, Row, Status, Trend};
use queens_sys::text::counted;

use crate::units::{
    added_memory, amount, factor, grouped, interval, memory, percent, percent_interval, round_time, time,
};
use crate::{Sheet, Table};

/// The most instances of a survey that get rows of their own.
const MOST_LISTED: usize = 30;
/// The most functions of a profile that do.
const MOST_FUNCTIONS: usize = 8;

pub(crate) fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

pub(crate) fn in_words(name: impl ToString) -> String {
    name.to_string().replace('_', " ")
}

impl Sheet<'_> {
    /// Each table that has rows, with its title.
    pub(crate) fn tables(&self) -> Vec<(&'static str, Table)> {
        let mut all: Vec<(&'static str, Table)> = vec![("Not ranked", self.left_out())];
        if self.lists_instances() {
            all.extend(match self.summary.results.settings.seeds {
                Some(_) => vec![("Seeds", self.seeds())],
                None => vec![("Times", self.times()), ("Work", self.work()), ("Threads", self.threads())],
            });
        }
        all.extend([("Language", self.languages()), ("Profile", self.profiles(MOST_FUNCTIONS))]);
        all.extend([("Change", self.changes()), ("Sweeps", self.sweeps()), ("Sets", self.sets())]);
        let filled = all.into_iter().filter(|(_, table)| !table.rows.is_empty());
        filled.map(|(title, table)| (title, table.without_empty_columns())).collect()
    }

    /// Whether each problem has rows of its own.
    pub(crate) fn lists_instances(&self) -> bool {
        self.summary.results.problems.len() <= MOST_LISTED || !self.summary.results.is_survey()
    }

    /// An empty table whose first two columns are the problem and the strategy.
    fn headed(&self, titles: &[&str]) -> Table {
        let sizes = self.summary.results.problems.iter().all(|board| board.is_size());
        Table::new([if sizes { ">n" } else { "problem" }, "strategy"].iter().chain(titles)).with_keys(2)
    }

    /// Such a table, with each row that has `cells`.
    fn table<const N: usize>(&self, titles: [&str; N], cells: impl Fn(&Row) -> Option<[String; N]>) -> Table {
        let mut table = self.headed(&titles);
        for row in self.summary.rows.iter().filter(|row| !row.is_left_out) {
            if let Some(cells) = cells(row) {
                table.push([row.board.name.clone(), row.label.clone()].into_iter().chain(cells));
            }
        }
        table
    }

    fn times(&self) -> Table {
        let counts = self.summary.results.settings.workload.counts();
        let answer = if counts { ">count" } else { ">solvable" };
        let titles = [
            answer,
            ">median",
            ">spread",
            ">samples",
            ">ratio",
            ">95% interval",
            ">growth",
            ">added memory",
            ">whole process",
            ">start-up",
            "note",
        ];
        self.table(titles, |row| {
            let show_count = |count: &String| match row.cell.found_nothing() {
                _ if counts => count.clone(),
                true => "no".to_owned(),
                false => "yes".to_owned(),
            };
            Some([
                cell(row.cell.count.as_ref(), show_count),
                cell(row.median(), |median| self.marked(time(median), row.is_tiny())),
                cell(row.time.and_then(|time| time.spread), |spread| format!("±{:.1}%", 100.0 * spread)),
                cell(row.time, |_| row.cell.samples.len().to_string()),
                cell(row.ratio, |ratio| factor(ratio.value)),
                cell(row.ratio.and_then(|ratio| ratio.interval), interval),
                cell(row.growth, |growth| self.marked(factor(growth), row.grew_from_tiny)),
                cell(row.cell.added_memory(), added_memory),
                cell(row.cell.peak_memory_bytes, memory),
                cell(row.time.and(row.cell.startup_seconds), time),
                self.note(row),
            ])
        })
    }

    /// A figure, with a star if it rests on a tiny search. The others are padded to line up.
    pub(crate) fn marked(&self, figure: String, is_tiny: bool) -> String {
        match (is_tiny, self.has_tiny) {
            (true, _) => figure + "*",
            (_, true) => figure + " ",
            _ => figure,
        }
    }

    pub(crate) fn note(&self, row: &Row) -> String {
        let detail = row.cell.detail.as_deref().unwrap_or("");
        match row.cell.status {
            Status::Ok if row.fastest => "fastest".to_owned(),
            Status::Ok => doubt(row.ratio).to_owned(),
            Status::Timeout => {
                format!("timeout ({})", round_time(self.summary.results.settings.timeout_seconds))
            }
            Status::Skipped | Status::Unsupported => format!("skipped: {detail}"),
            status => in_words(status),
        }
    }

    pub(crate) fn seeds(&self) -> Table {
        let titles = [
            ">solved",
            ">share",
            ">95% interval",
            ">work if solved",
            ">if not",
            "unit",
            ">expected time",
            "note",
        ];
        let [solved, share_interval, if_not] = [2, 4, 6];
        let table = self.table(titles, |row| {
            let chances = row.chances;
            let works = chances.map_or([None; 2], |it| [it.work_if_solved, it.work_if_not]);
            Some([
                cell(chances, |it| format!("{} of {}", it.solved, it.runs)),
                cell(chances, |it| percent(it.share())),
                cell(chances, |it| percent_interval(it.interval)),
                cell(works[0], amount),
                cell(works[1], amount),
                cell(works[0].or(works[1]).and(row.contender.work_unit.as_ref()), String::clone),
                cell(chances.and_then(|it| it.expected_seconds), time),
                match chances {
                    Some(it) if it.timeouts > 0 => counted(it.timeouts, "timeout"),
                    Some(_) if row.cell.found_nothing() => "no solution".to_owned(),
                    Some(_) if matches!(row.cell.status, Status::Ok | Status::GaveUp) => String::new(),
                    _ => self.note(row),
                },
            ])
        });
        table.with_spare(&[solved, share_interval, if_not])
    }

    fn work(&self) -> Table {
        self.table([">queens placed", ">time per queen", ">work", "unit"], |row| {
            row.time.and(row.cell.queens_placed.or(row.cell.work))?;
            Some([
                cell(row.cell.queens_placed, grouped),
                cell(row.per_queen(), |each| self.marked(time(each), row.is_tiny())),
                cell(row.cell.work, grouped),
                cell(row.cell.work.and(row.contender.work_unit.as_ref()), String::clone),
            ])
        })
    }

    fn threads(&self) -> Table {
        self.table([">against", ">speed-up", ">95% interval", ">efficiency", "note"], |row| {
            let (ratio, fewest) = row.scaling?;
            Some([
                counted(fewest, "thread"),
                factor(ratio.value),
                cell(ratio.interval, interval),
                format!("{:.0}%", 100.0 * ratio.value * fewest as f64 / row.contender.threads as f64),
                doubt(Some(ratio)).to_owned(),
            ])
        })
    }

    fn changes(&self) -> Table {
        let is_whole = self.lists_instances();
        let all =
            self.summary.rows.iter().zip(&self.changes).filter_map(|(row, &change)| Some((row, change?)));
        self.table_of_changes(all.filter(|(_, change)| {
            is_whole || matches!(change.verdict, Trend::Regression | Trend::Improvement)
        }))
    }

    /// The changes that are more than "no clear difference", the gravest first.
    pub(crate) fn notable_changes(&self) -> Table {
        let is_notable = |change: &Change| match change.verdict {
            Trend::NoClearDifference => change.within.is_some(),
            Trend::TooFewSamples => self.lists_instances(),
            _ => true,
        };
        self.table_of_changes(self.ranked_changes().into_iter().filter(|(_, change)| is_notable(change)))
    }

    fn table_of_changes<'a>(&self, changes: impl Iterator<Item = (&'a Row<'a>, Change)>) -> Table {
        let signed = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
        let mut table =
            self.headed(&[">baseline", ">now", ">change", ">95% interval", ">share solved", "verdict"]);
        for (row, Change { before, ratio, shares, verdict, within }) in changes {
            let way = if ratio.is_some_and(|ratio| ratio.value > 1.0) { "slower" } else { "faster" };
            table.push([
                row.board.name.clone(),
                row.label.clone(),
                before.map_or_else(in_words, time),
                row.median().map_or_else(|| in_words(row.cell.status), time),
                cell(ratio, |ratio| signed(ratio.value)),
                cell(ratio.and_then(|ratio| ratio.interval), |(low, high)| {
                    format!("{} to {}", signed(low), signed(high))
                }),
                cell(shares, |[before, now]| format!("{} to {}", percent(before), percent(now))),
                match (verdict, within) {
                    (Trend::Regression, _) => "REGRESSION".to_owned(),
                    (_, Some(Allowance::Drift)) => format!("{way}, but within the machine's drift"),
                    (_, Some(Allowance::Threshold)) => format!("{way}, but not clearly past the threshold"),
                    (Trend::NoClearDifference, _) if ratio.is_some_and(|it| it.is_scattered()) => {
                        doubt(ratio).to_owned()
                    }
                    _ => in_words(verdict),
                },
            ]);
        }
        let [baseline, now, change_interval] = [2, 3, 5];
        table.with_spare(&[change_interval, baseline, now])
    }
}

fn doubt(ratio: Option<Ratio>) -> &'static str {
    match ratio.and_then(|ratio| ratio.is_clear()) {
        Some(true) => "",
        Some(false) if ratio.is_some_and(|ratio| ratio.is_scattered()) => "too scattered to tell",
        Some(false) => "no clear difference",
        None => "too few samples",
    }
}
