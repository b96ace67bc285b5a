//! The tables that people read. A column with nothing to say is left out.

use queens_core::internal::counted;
use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Change, Row, Status, Trend};

use crate::finding::set_name;
use crate::units::{factor, grouped, interval, memory, round_time, time};
use crate::{Sheet, Table};

fn cell<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

fn in_words(name: impl ToString) -> String {
    name.to_string().replace('_', " ")
}

impl Sheet<'_> {
    /// Each table that has rows, with its title.
    pub(crate) fn tables(&self) -> Vec<(&'static str, Table)> {
        let all = [
            ("Times", self.times()),
            ("Work", self.work()),
            ("Threads", self.threads()),
            ("Change", self.changes()),
            ("Sets", self.sets()),
        ];
        let filled = all.into_iter().filter(|(_, table)| !table.rows.is_empty());
        filled.map(|(title, table)| (title, table.without_empty_columns())).collect()
    }

    /// A table whose first two columns are the problem and the strategy.
    fn table<const N: usize>(
        &self,
        titles: [&str; N],
        cells: impl Fn(usize, &Row) -> Option<[String; N]>,
    ) -> Table {
        let sizes = self.summary.results.problems.iter().all(|board| board.is_size());
        let mut table =
            Table::new([if sizes { ">n" } else { "problem" }, "strategy"].into_iter().chain(titles));
        for (index, row) in self.summary.rows.iter().enumerate() {
            if let Some(cells) = cells(index, row) {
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
            ">memory",
            ">start-up",
            "note",
        ];
        self.table(titles, |_, row| {
            let show_count = |count: &String| match count.as_str() {
                count if counts => count.to_owned(),
                "0" => "no".to_owned(),
                _ => "yes".to_owned(),
            };
            Some([
                cell(row.cell.count.as_ref(), show_count),
                cell(row.median(), time),
                cell(row.time.and_then(|time| time.spread), |spread| format!("±{:.1}%", 100.0 * spread)),
                cell(row.time, |_| row.cell.samples.len().to_string()),
                cell(row.ratio, |ratio| factor(ratio.value)),
                cell(row.ratio.and_then(|ratio| ratio.interval), interval),
                cell(row.growth, factor),
                cell(row.cell.peak_memory_bytes, memory),
                cell(row.time.and(row.cell.startup_seconds), time),
                self.note(row),
            ])
        })
    }

    fn note(&self, row: &Row) -> String {
        let detail = row.cell.detail.as_deref().unwrap_or("");
        match row.cell.status {
            Status::Ok if row.fastest => "fastest".to_owned(),
            Status::Ok => doubt(row.ratio).to_owned(),
            Status::Timeout => {
                format!("timeout ({})", round_time(self.summary.results.settings.timeout_seconds))
            }
            Status::Skipped => format!("skipped: {detail}"),
            Status::Unsupported => {
                format!("skipped: {}", detail.trim_start_matches(&row.contender.strategy).trim())
            }
            // The kind of error comes first. The rest is too long for a table.
            _ => detail.split([':', '\n']).next().unwrap_or("").to_owned(),
        }
    }

    fn work(&self) -> Table {
        self.table([">queens placed", ">time per queen", ">work", "unit"], |_, row| {
            row.time.and(row.cell.queens_placed.or(row.cell.work))?;
            Some([
                cell(row.cell.queens_placed, grouped),
                cell(row.per_queen(), time),
                cell(row.cell.work, grouped),
                cell(row.cell.work.and(row.contender.work_unit.as_ref()), String::clone),
            ])
        })
    }

    fn threads(&self) -> Table {
        self.table([">against", ">speed-up", ">95% interval", ">efficiency", "note"], |_, row| {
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
        let percent = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
        self.table([">baseline", ">now", ">change", ">95% interval", "verdict"], |index, row| {
            let Change { before, ratio, verdict } = self.changes[index]?;
            Some([
                before.map_or_else(in_words, time),
                row.median().map_or_else(|| in_words(row.cell.status), time),
                cell(ratio, |ratio| percent(ratio.value)),
                cell(ratio.and_then(|ratio| ratio.interval), |(low, high)| {
                    format!("{} to {}", percent(low), percent(high))
                }),
                match verdict {
                    Trend::Regression => "REGRESSION".to_owned(),
                    _ => in_words(verdict),
                },
            ])
        })
    }

    fn sets(&self) -> Table {
        let results = self.summary.results;
        let mut table =
            Table::new(["set", "strategy", ">solved", ">total time", ">timeouts", ">with timeouts"]);
        for score in &self.summary.scores {
            let lost = score.timeouts as f64 * results.settings.timeout_seconds;
            table.push([
                score.set.map_or("files", set_name).to_owned(),
                results.label(score.contender),
                format!("{} of {}", score.solved.len(), score.instances),
                cell(score.solved.first(), |_| time(score.total())),
                score.timeouts.to_string(),
                cell((score.timeouts > 0).then_some(score.total() + lost), time),
            ]);
        }
        table
    }
}

fn doubt(ratio: Option<Ratio>) -> &'static str {
    match ratio.and_then(|ratio| ratio.is_clear()) {
        Some(true) => "",
        Some(false) => "no clear difference",
        None => "too few samples",
    }
}
