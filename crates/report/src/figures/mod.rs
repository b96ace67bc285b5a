//! Which charts a set of results calls for.

mod bars;
mod changes;
mod seeds;
mod sweeps;

use queens_harness::bench::{Board, Row, Score, TINY};

use crate::Sheet;
use crate::chart::{Axis, Chart, Point, Series, across, lines, upward};
use crate::finding::set_name;
use crate::units::{grouped, time};

/// The most charts of one kind.
const MOST_OF_A_KIND: usize = 12;

/// A chart, and how to read it.
#[derive(Clone, Debug)]
pub struct Figure {
    /// A stem for its file, such as `time`.
    pub name: String,
    /// An SVG document that stands alone, in light and dark.
    pub svg: String,
    pub(crate) caption: String,
}

impl Figure {
    fn of(name: &str, chart: Option<Chart>, caption: &str) -> Option<Self> {
        Some(Self { name: name.to_owned(), svg: chart?.to_string(), caption: caption.to_owned() })
    }
}

impl Sheet<'_> {
    /// Every chart for which there are data.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures: Vec<Figure> = Vec::new();
        let mut add = |name: &str, chart: Option<Chart>, caption: &str| {
            figures.extend(Figure::of(name, chart, caption))
        };
        let numbered = |name: &str, index: usize| {
            if index == 0 { name.to_owned() } else { format!("{name}-{}", index + 1) }
        };
        let sweeps = self.summary.sweeps.iter().filter(|sweep| sweep.levels.len() > 1);
        for (index, sweep) in sweeps.take(MOST_OF_A_KIND).enumerate() {
            let caption =
                "With 95% intervals. An instance that no strategy answered is not counted as solvable.";
            add(&numbered("solvable", index), sweeps::solvable(sweep), caption);
            let caption =
                "Each strategy in its own unit. A point is left out unless most of its runs answered.";
            add(&numbered("sweep-work", index), self.sweep_work(sweep), caption);
            add(
                &numbered("sweep-time", index),
                self.sweep_time(sweep),
                "A point is left out unless most of its runs answered.",
            );
        }
        for (index, chart) in self.solved_in_time().into_iter().enumerate() {
            let caption =
                "The share of all runs that had an answer by each time. Higher and further left is better.";
            add(&numbered("solved", index), Some(chart), caption);
        }
        if self.summary.results.settings.seeds.is_some() {
            add("time", self.expected_time(), "The time of all runs, over the number that answered.");
            return figures;
        }
        for (index, scores) in self.summary.scores.chunk_by(|a, b| a.set == b.set).enumerate() {
            let caption = "Each strategy's instances, from its easiest to its hardest. Lower and further right is better.";
            add(&numbered("cactus", index), self.cactus(scores), caption);
        }
        if self.summary.results.is_survey() {
            return figures;
        }
        let headline = self.summary.headline();
        let band = if self.has_tiny {
            " The processor learns a search in the shaded band, which flatters it."
        } else {
            ""
        };
        add(
            "time",
            self.time(),
            &format!(
                "Medians, with 95% intervals. A straight line is exponential growth; the steeper, the worse.{band}"
            ),
        );
        add(
            "work",
            self.work_against_time(),
            "A point for each problem. Further left searches less; lower at the same place searches faster.",
        );
        add(
            "speedup",
            // One instance would misrepresent a set.
            self.speedup(&headline).filter(|_| self.summary.scores.is_empty()),
            "On the largest problem that the most strategies finished, plugged-in programs first, with 95% intervals.",
        );
        add("memory", self.memory(&headline), "The most that was held at once, in the first run.");
        add(
            "threads",
            self.scaling(),
            "Speed against the same strategy on its fewest threads, on the largest problem that it finished.",
        );
        figures
    }

    /// A series for each contender, from the rows that give a `point`.
    fn series(&self, joined: bool, point: impl Fn(&Row) -> Option<Point>) -> Vec<Series> {
        let results = self.summary.results;
        let mut all: Vec<Series> = (0..results.contenders.len())
            .map(|at| Series { name: results.label(at), style: self.styles[at], points: Vec::new(), joined })
            .collect();
        self.summary.rows.iter().for_each(|row| all[row.cell.contender].points.extend(point(row)));
        all.retain(|series| !series.points.is_empty());
        all.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        all
    }

    fn time(&self) -> Option<Chart> {
        against_size("Time against n", 100.0, self.has_tiny, &self.medians())
    }

    fn medians(&self) -> Vec<Series> {
        self.series(true, |row| {
            let estimate = row.time.filter(|_| row.board.is_size())?;
            let tooltip = format!("{}, n = {}: {}", row.label, row.board.size, time(estimate.median));
            Some(Point {
                x: row.board.size.into(),
                y: estimate.median,
                error: Some(estimate.interval),
                tooltip,
            })
        })
    }

    fn work_against_time(&self) -> Option<Chart> {
        let sizes = self.summary.results.problems.iter().all(Board::is_size);
        let all = self.series(sizes, |row| {
            let (placed, each) = (row.cell.queens_placed?, row.per_queen()?);
            let tooltip = format!(
                "{}, {}: {} queens, {} each",
                row.label,
                row.board.title(),
                grouped(placed),
                time(each)
            );
            Some(Point { x: placed as f64, y: row.median()?, error: None, tooltip })
        });
        all.first()?;
        let (work, time) =
            (Axis::logarithmic("queens placed", across(&all)), Axis::seconds("time", upward(&all)));
        Some(lines("Work against time", &work, &time, &all))
    }

    fn cactus(&self, scores: &[Score]) -> Option<Chart> {
        let series = |score: &Score| {
            let name = self.summary.results.label(score.contender);
            let point = |(solved, y): (usize, f64)| {
                let tooltip = format!("{name}: {solved} solved within {} each", time(y));
                Point { x: solved as f64, y, error: None, tooltip }
            };
            Series {
                points: thinned(&score.solved).map(point).collect(),
                name,
                style: self.styles[score.contender],
                joined: true,
            }
        };
        let all: Vec<Series> = scores.iter().filter(|score| !score.solved.is_empty()).map(series).collect();
        all.first()?;
        let solved = Axis::linear("instances solved", [0.0, scores[0].instances as f64].into_iter());
        let title = format!("Solved: {}", scores[0].set.map_or("the files", set_name));
        Some(lines(&title, &solved, &Axis::seconds("time", upward(&all)), &all))
    }
}

/// Sizes that span a factor of `wide` get a log scale.
fn against_size(title: &str, wide: f64, has_tiny: bool, all: &[Series]) -> Option<Chart> {
    let (smallest, largest) = (across(all).reduce(f64::min)?, across(all).reduce(f64::max)?);
    let is_wide = smallest > 0.0 && largest >= wide * smallest;
    let sizes = if is_wide {
        Axis::logarithmic("board size n", across(all))
    } else {
        Axis::linear("board size n", across(all))
    };
    let mut time = Axis::seconds("time", upward(all));
    time.doubtful_below = has_tiny.then_some(TINY);
    Some(lines(title, &sizes, &time, all))
}

/// Enough of the sorted `times` to draw their curve, each with its rank from 1. The ends are among them.
fn thinned(times: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    let stride = times.len().div_ceil(400);
    let is_kept = move |&(rank, _): &(usize, f64)| (rank - 1) % stride == 0 || rank + 20 > times.len();
    (1..).zip(times.iter().copied()).filter(is_kept)
}
