//! What a strategy or a program gains from more threads.

use crate::bench::statistics::Ratio;
use crate::bench::{CellSummary, SavedContender, Summary};

/// A time against that of the same solver on the fewest threads with which it finished the same problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaling {
    /// How many times as fast it is. On the fewest threads that is 1, with no interval.
    pub speedup: Ratio,
    pub fewest: usize,
    pub threads: usize,
}

impl Scaling {
    /// The speed-up if no thread ever waited or repeated the work of another.
    pub fn ideal(&self) -> f64 {
        self.threads as f64 / self.fewest as f64
    }

    /// The speed-up as a share of the ideal one.
    pub fn efficiency(&self) -> f64 {
        self.speedup.value / self.ideal()
    }

    /// Whether it is the one that the others are held against.
    pub fn is_base(&self) -> bool {
        self.threads == self.fewest
    }

    /// That of `row` among the `rows` of its problem, if it finished with several thread counts.
    pub(super) fn of(
        row: &CellSummary,
        rows: &[CellSummary],
        ratio: impl Fn(&CellSummary, &CellSummary) -> Option<Ratio>,
    ) -> Option<Self> {
        let measured =
            || rows.iter().filter(|it| it.contender.is_twin_of(row.contender) && it.time.is_some());
        measured().nth(1)?;
        let base = measured().min_by_key(|it| it.contender.threads)?;
        let fewest = base.contender.threads;
        let threads = row.contender.threads;
        let speedup = if threads == fewest { Ratio::EVEN } else { ratio(base, row)? };
        Some(Self { speedup, fewest, threads })
    }
}

impl SavedContender {
    /// Whether the two differ in nothing but their threads.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.strategy == other.strategy && self.simd == other.simd
    }
}

/// One solver on one problem, with each of its thread counts.
#[derive(Clone, Debug)]
pub struct Curve<'a> {
    /// By threads. At least two have a time.
    pub rows: Vec<&'a CellSummary<'a>>,
}

impl<'a> Curve<'a> {
    /// The rows that have a time.
    pub fn points(&self) -> impl Iterator<Item = (&'a CellSummary<'a>, Scaling)> {
        self.rows.iter().filter_map(|&row| Some((row, row.scaling?)))
    }

    pub fn contender(&self) -> &'a SavedContender {
        self.rows[0].contender
    }
}

impl Summary<'_> {
    /// A curve for each solver that has one, the user's programs first. It is on the largest of the problems
    /// that the solver finished with the most thread counts.
    pub fn curves(&self) -> Vec<Curve<'_>> {
        let mut curves: Vec<Curve> = Vec::new();
        for twins in self.results.contenders.chunk_by(SavedContender::is_twin_of).filter(|it| it.len() > 1) {
            let on_each_problem = self.by_problem().map(|rows| {
                let mut rows = Vec::from_iter(rows.iter().filter(|row| row.contender.is_twin_of(&twins[0])));
                rows.sort_by_key(|row| row.contender.threads);
                Curve { rows }
            });
            let measured = on_each_problem.filter(|curve| curve.points().next().is_some());
            curves.extend(measured.max_by_key(|curve| (curve.points().count(), curve.rows[0].board.size)));
        }
        curves.sort_by_key(|curve| !curve.contender().outside);
        curves
    }
}
