//! The figures that follow from raw results.

use std::collections::BTreeMap;

use crate::bench::statistics::{CLOSE, Estimate, Ratio};
use crate::bench::{
    Attempt, Cell, Chances, Exclusion, Method, Results, SavedContender, SavedProblem, Scaling, Score, Status,
    Sweep,
};

/// A processor can learn the branches of a search that is shorter than this many seconds.
pub const TINY: f64 = 0.001;

/// A cell with its statistics.
#[derive(Clone, Debug)]
pub struct CellSummary<'a> {
    pub cell: &'a Cell,
    pub contender: &'a SavedContender,
    /// The contender's [label](Results::label).
    pub label: String,
    pub board: &'a SavedProblem,
    /// Whether its strategy has an [`Exclusion`]. It then has none of the figures below.
    pub is_left_out: bool,
    /// Its time, if it was measured.
    pub time: Option<Estimate>,
    /// Whether it has the lowest median on its problem.
    pub fastest: bool,
    /// Its time over that of the fastest. The fastest has no interval.
    pub ratio: Option<Ratio>,
    /// The factor by which its time grew for each step of n, since the size before.
    pub growth: Option<f64>,
    /// Whether either time behind that growth is [tiny](Self::is_tiny).
    pub grew_from_tiny: bool,
    /// What it gains from its threads, if it was measured with other numbers of them too.
    pub scaling: Option<Scaling>,
    /// How it did on many seeds, unless one of its answers was a fault.
    pub chances: Option<Chances>,
    /// The seeds that it was meant to run on, or 1.
    seeds: usize,
}

impl CellSummary<'_> {
    /// That of its cell, unless that was measured and does not count.
    pub fn status(&self) -> Status {
        if self.cell.status == Status::Ok && self.time.is_none() { Status::Skipped } else { self.cell.status }
    }

    /// The median in seconds.
    pub fn median(&self) -> Option<f64> {
        self.time.map(|time| time.median)
    }

    /// Its run on each seed, or else itself as one run. Where it could not go on, the rest end as it did.
    /// Only a run that answered is sure to have a time.
    pub fn runs(&self) -> impl Iterator<Item = Attempt> {
        let made = if self.chances.is_some() { &self.cell.attempts[..] } else { &[] };
        let status = self.status();
        let whole = Attempt { status, seconds: self.median().unwrap_or(0.0), work: self.cell.work };
        let missing =
            if status == Status::Ok && !made.is_empty() { 0 } else { self.seeds.saturating_sub(made.len()) };
        made.iter().copied().chain(std::iter::repeat_n(whole, missing))
    }

    /// Whether its time is that of a tiny search, run again and again, which flatters it.
    pub fn is_tiny(&self) -> bool {
        let is_repeated = self.cell.samples.iter().any(|sample| sample.runs > 1);
        is_repeated && !self.contender.whole_process && self.median().is_some_and(|time| time < TINY)
    }

    /// Seconds for each queen placed.
    pub fn per_queen(&self) -> Option<f64> {
        Some(self.median()? / self.cell.queens_placed.filter(|&placed| placed > 0)? as f64)
    }
}

/// Results, worked out.
#[derive(Clone, Debug)]
pub struct Summary<'a> {
    pub results: &'a Results,
    pub method: Method,
    /// The strategies that are in no ranking, ratio, score or sweep.
    pub exclusions: Vec<Exclusion<'a>>,
    /// One for each cell, in the same order: by problem, then by contender.
    pub rows: Vec<CellSummary<'a>>,
    /// By set, with the best first: most solved, then least time.
    pub scores: Vec<Score<'a>>,
    pub sweeps: Vec<Sweep>,
    /// The pairs of contenders that are close to the fastest on a problem, in the whole table.
    close_calls: usize,
}

impl<'a> Summary<'a> {
    pub fn of(results: &'a Results) -> Self {
        let method = results.method();
        let labels: Vec<String> = (0..results.contenders.len()).map(|index| results.label(index)).collect();
        let exclusions = results.exclusions();
        let is_excluded = |it: &SavedContender| exclusions.iter().any(|known| known.strategy == it.strategy);
        let left_out: Vec<bool> = results.contenders.iter().map(is_excluded).collect();
        let row = |cell: &'a Cell| CellSummary {
            cell,
            contender: &results.contenders[cell.contender],
            label: labels[cell.contender].clone(),
            board: &results.problems[cell.problem],
            is_left_out: left_out[cell.contender],
            time: Estimate::of(&cell.times()).filter(|_| !left_out[cell.contender]),
            fastest: false,
            ratio: None,
            growth: None,
            grew_from_tiny: false,
            scaling: None,
            chances: cell.chances().filter(|_| !left_out[cell.contender]),
            seeds: results.settings.seeds.unwrap_or(1),
        };
        let mut rows: Vec<CellSummary> = results.cells.iter().map(row).collect();
        let for_first_place = |rows: &[CellSummary]| Some(close_calls(rows, &rows[fastest(rows)?]));
        let close_calls = rows.chunk_by(same_problem).filter_map(for_first_place).sum();
        // With seeds, the samples are only the lucky runs, and no fair ratio rests on those.
        if !matches!(method, Method::Seeds(_)) {
            rows.chunk_by_mut(same_problem).for_each(|rows| compare(rows, close_calls));
            add_growth(&mut rows);
        }
        let scores = Score::all(&rows);
        let sweeps = Sweep::all(rows.chunk_by(same_problem));
        Self { results, method, exclusions, rows, scores, sweeps, close_calls }
    }

    /// Why the contender with this index is left out, if it is.
    pub fn exclusion(&self, contender: usize) -> Option<&Exclusion<'a>> {
        self.exclusions.iter().find(|it| it.strategy == self.results.contenders[contender].strategy)
    }

    /// The indexes of the contenders that are not left out.
    pub fn compared(&self) -> Vec<usize> {
        (0..self.results.contenders.len()).filter(|&contender| self.exclusion(contender).is_none()).collect()
    }

    /// The time of `row` over that of `other` on the same problem, with an interval that allows for the whole table.
    pub fn ratio(&self, row: &CellSummary, other: &CellSummary) -> Option<Ratio> {
        let start = |problem: usize| self.rows.partition_point(|it| it.cell.problem < problem);
        ratio(row, other, &self.rows[start(row.cell.problem)..start(row.cell.problem + 1)], self.close_calls)
    }

    pub fn by_problem(&self) -> impl Iterator<Item = &[CellSummary<'a>]> {
        self.rows.chunk_by(same_problem)
    }

    pub fn rows_of(&self, contender: usize) -> impl Iterator<Item = &CellSummary<'a>> {
        self.rows.iter().filter(move |row| row.cell.contender == contender)
    }

    /// The measured rows of the problem that says most, fastest first. That is the largest of those
    /// on which the most outside programs were measured, and then the most contenders.
    pub fn headline(&self) -> Vec<&CellSummary<'a>> {
        let measured = self.by_problem().map(|rows| rows.iter().filter(|row| row.time.is_some()).collect());
        let weight = |rows: &Vec<&CellSummary>| {
            let programs = rows.iter().filter(|row| row.contender.outside).count();
            (programs, rows.len(), rows.first().map(|row| row.board.size))
        };
        let mut rows = measured.max_by_key(weight).unwrap_or_default();
        rows.sort_by_key(|row| row.median().map(f64::to_bits));
        rows
    }
}

fn same_problem(row: &CellSummary, other: &CellSummary) -> bool {
    row.cell.problem == other.cell.problem
}

fn is_close(row: &CellSummary, other: &CellSummary) -> bool {
    row.median().zip(other.median()).is_some_and(|(a, b)| a < CLOSE * b && b < CLOSE * a)
}

/// The pairs among the `rows` of a problem that are close to `leader`, which is one of them.
fn close_calls(rows: &[CellSummary], leader: &CellSummary) -> usize {
    let close = rows.iter().filter(|row| is_close(row, leader)).count();
    close * close.saturating_sub(1) / 2
}

fn fastest(rows: &[CellSummary]) -> Option<usize> {
    let measured = (0..rows.len()).filter(|&index| rows[index].time.is_some());
    measured.min_by_key(|&index| rows[index].median().map(f64::to_bits))
}

/// A leader is picked after measuring, so any close call could have been the one that is reported: among
/// the `rows` of this problem, or of those `in_all` for first place in the whole table.
fn ratio(row: &CellSummary, other: &CellSummary, rows: &[CellSummary], in_all: usize) -> Option<Ratio> {
    let comparisons = if is_close(row, other) { in_all.max(close_calls(rows, other)) } else { 1 };
    row.time.and(other.time)?;
    Ratio::among(comparisons, &row.cell.times(), &other.cell.times())
}

/// Fills in the ratios among the rows of one problem.
fn compare(rows: &mut [CellSummary], close_calls: usize) {
    let Some(best) = fastest(rows) else { return };
    rows[best].fastest = true;
    for index in 0..rows.len() {
        rows[index].scaling =
            Scaling::of(&rows[index], rows, |base, row| ratio(base, row, rows, close_calls));
        rows[index].ratio = if index == best {
            Some(Ratio::EVEN)
        } else {
            ratio(&rows[index], &rows[best], rows, close_calls)
        };
    }
}

fn add_growth(rows: &mut [CellSummary]) {
    let key = |row: &CellSummary| {
        let median = row.median().filter(|_| row.board.is_size())?;
        Some(((row.cell.contender, row.board.size), (median, row.is_tiny())))
    };
    let medians: BTreeMap<(usize, u32), (f64, bool)> = rows.iter().filter_map(key).collect();
    for row in rows {
        if let Some(((contender, size), (median, is_tiny))) = key(row)
            && let Some((&(_, smaller), &(before, was_tiny))) =
                medians.range((contender, 0)..(contender, size)).next_back()
        {
            row.growth = Some((median / before).powf(1.0 / f64::from(size - smaller)));
            row.grew_from_tiny = is_tiny || was_tiny;
        }
    }
}
