//! The tables that people read.

mod changes;
mod programs;
mod sets;

use queens_harness::bench::statistics::{Difference, Ratio};
use queens_harness::bench::{CellSummary, Method, Status};
use queens_sys::text::counted;

use crate::table::TableOf;
use crate::units::{
    added_memory, amount, factor, grouped, in_words, interval, memory, percent, percent_interval, round_time,
    time,
};
use crate::{Sheet, Table};

/// The most functions of a profile that get rows.
const MOST_FUNCTIONS: usize = 8;

impl<'a> Sheet<'a> {
    /// Each table that has rows, with its title. Those of [a class](Self::class_tables) go before them.
    pub(crate) fn tables(&self) -> Vec<(&'static str, Table)> {
        let left_out = ("Not ranked", self.left_out(usize::MAX, usize::MAX));
        let mut all = [vec![left_out], self.own_tables(), self.change_tables()].concat();
        all.retain(|(_, table)| table.rows() > 0);
        all
    }

    /// Those that hold it against a baseline.
    pub(crate) fn change_tables(&self) -> Vec<(&'static str, Table)> {
        let mut all = vec![
            ("The change over each set", self.changes_by_set()),
            ("The changes, the gravest first", self.changes()),
        ];
        all.retain(|(_, table)| table.rows() > 0);
        all
    }

    /// Those of its own figures.
    pub(crate) fn own_tables(&self) -> Vec<(&'static str, Table)> {
        let mut all: Vec<(&str, Table)> = Vec::new();
        let scaled = self.ranked().filter(|row| row.scaling.is_some());
        match self.summary.method {
            _ if !self.lists_instances => {}
            Method::Seeds(_) => all.push(("Seeds", self.seeds())),
            _ => all.extend([
                ("Times", self.times()),
                ("Work", self.work()),
                ("Threads", self.threads(scaled)),
            ]),
        }
        all.extend([("Language", self.languages()), ("Profile", self.profiles(MOST_FUNCTIONS))]);
        all.extend([("Sweeps", self.sweeps()), ("Sets", self.sets())]);
        all.retain(|(_, table)| table.rows() > 0);
        all
    }

    fn ranked(&self) -> impl Iterator<Item = &CellSummary<'a>> {
        self.summary.rows.iter().filter(|row| !row.is_left_out)
    }

    /// Starts a table with the problem and the strategy of the `row` of each item.
    fn headed<'r, T: Copy>(
        &self,
        items: impl IntoIterator<Item = T>,
        row: fn(T) -> &'r CellSummary<'r>,
    ) -> TableOf<T> {
        let name = |item: T| row(item).board.name.clone();
        let table = if self.results.problems.iter().all(|problem| problem.is_size()) {
            Table::of(items).number("n", name)
        } else {
            Table::of(items).text("problem", name)
        };
        let alert =
            |item: T| Some(row(item)).filter(|row| row.time.is_none()).map(|row| in_words(row.status()));
        table.text("strategy", |item| row(item).label.clone()).keys().alert(alert)
    }

    fn times(&self) -> Table {
        let table = self.headed(self.ranked(), |row| row);
        let table = if self.results.settings.workload.counts() {
            table.number("count", |row| row.cell.count.map(|count| count.to_string()))
        } else {
            table.number("solvable", |row| Some(if row.cell.count? > 0 { "yes" } else { "no" }.to_owned()))
        };
        table
            .number("median", |row| Some(self.marked(time(row.median()?), row.is_tiny())))
            .number("spread", |row| Some(format!("±{:.1}%", 100.0 * row.time?.spread?)))
            .number("samples", |row| row.time.map(|_| row.cell.samples.len().to_string()))
            .number("ratio", |row| Some(factor(row.ratio?.value)))
            .number("95% interval", |row| row.ratio?.interval.map(interval))
            .number("growth", |row| Some(self.marked(factor(row.growth?), row.grew_from_tiny)))
            .number("added memory", |row| row.cell.added_memory().map(added_memory))
            .number("whole process", |row| row.cell.peak_memory_bytes.map(memory))
            .number("start-up", |row| row.time.and(row.cell.startup_seconds).map(time))
            .text("note", |row| self.note(row))
            .finish()
    }

    /// A figure, with a star if it rests on a tiny search. The others are padded to line up.
    pub(crate) fn marked(&self, figure: String, is_tiny: bool) -> String {
        if is_tiny {
            figure + "*"
        } else if self.has_tiny {
            figure + " "
        } else {
            figure
        }
    }

    pub(crate) fn note(&self, row: &CellSummary) -> String {
        match row.cell.status {
            Status::Ok if row.fastest => "fastest".to_owned(),
            Status::Ok => doubt(row.ratio),
            Status::Timeout => format!("timeout ({})", round_time(self.results.settings.timeout_seconds)),
            Status::Skipped | Status::Unsupported => format!("skipped: {}", row.cell.reason()),
            status => in_words(status),
        }
    }

    pub(crate) fn seeds(&self) -> Table {
        let unit = |row: &CellSummary| {
            row.chances?.work_if_solved.or(row.chances?.work_if_not).and(row.contender.work_unit.clone())
        };
        let note = |row: &CellSummary| match row.chances {
            Some(it) if it.timeouts > 0 => counted(it.timeouts, "timeout"),
            Some(_) if row.cell.found_nothing() => "no solution".to_owned(),
            Some(_) if matches!(row.cell.status, Status::Ok | Status::GaveUp) => String::new(),
            _ => self.note(row),
        };
        self.headed(self.ranked(), |row| row)
            .number("solved", |row| row.chances.map(|it| format!("{} of {}", it.solved, it.runs)))
            .spare(1)
            .number("share", |row| Some(percent(row.chances?.share())))
            .number("95% interval", |row| Some(percent_interval(row.chances?.interval)))
            .spare(2)
            .number("work if solved", |row| row.chances?.work_if_solved.map(amount))
            .number("if not", |row| row.chances?.work_if_not.map(amount))
            .spare(3)
            .text("unit", unit)
            .number("expected time", |row| row.chances?.expected_seconds.map(time))
            .text("note", note)
            .finish()
    }

    fn work(&self) -> Table {
        let has_work = |row: &&CellSummary| row.time.and(row.cell.queens_placed.or(row.cell.work)).is_some();
        self.headed(self.ranked().filter(has_work), |row| row)
            .number("queens placed", |row| row.cell.queens_placed.map(grouped))
            .number("time per queen", |row| Some(self.marked(time(row.per_queen()?), row.is_tiny())))
            .number("work", |row| row.cell.work.map(grouped))
            .text("unit", |row| row.cell.work.and(row.contender.work_unit.clone()))
            .finish()
    }

    pub(crate) fn threads<'r>(&self, rows: impl IntoIterator<Item = &'r CellSummary<'r>>) -> Table {
        let note = |row: &CellSummary| match row.scaling {
            None => self.note(row),
            Some(scaling) if scaling.is_base() => String::new(),
            Some(_) if row.contender.threads > self.results.machine.cores => {
                "more threads than cores".to_owned()
            }
            Some(scaling) => doubt(Some(scaling.speedup)),
        };
        self.headed(rows, |row| row)
            .number("median", |row| Some(self.marked(time(row.median()?), row.is_tiny())))
            .number("speed-up", |row| Some(factor(row.scaling?.speedup.value)))
            .text("against", |row| {
                row.scaling.filter(|it| it.fewest > 1).map(|it| counted(it.fewest, "thread"))
            })
            .number("95% interval", |row| row.scaling?.speedup.interval.map(interval))
            .spare(1)
            .number("efficiency", |row| Some(percent(row.scaling?.efficiency())))
            .text("note", note)
            .spare(2)
            .finish()
    }
}

fn doubt(ratio: Option<Ratio>) -> String {
    let words = match ratio.map(|ratio| ratio.difference()) {
        Some(Difference::Clear) => "",
        Some(Difference::Scattered) => "too scattered to tell",
        Some(Difference::Unclear) => "no clear difference",
        Some(Difference::TooFewSamples) | None => "too few samples",
    };
    words.to_owned()
}
