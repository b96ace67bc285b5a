//! Which charts a set of results calls for.

mod bars;
mod changes;
mod seeds;
mod sweeps;
mod threads;

use queens_harness::bench::{CellSummary, Method, Results, SavedProblem, Score, TINY, Workload};

use crate::Sheet;
use crate::chart::{Axis, Chart, Place, Point, Series, lines};
use crate::units::{grouped, listed, round_time, set_name, time};

/// The most charts of one kind.
const MOST_OF_A_KIND: usize = 12;

/// A chart, and how to read it.
pub struct Figure {
    /// A stem for its file, such as `time`.
    pub name: String,
    pub(crate) chart: Chart,
    /// It says what any bars and bands are.
    pub(crate) caption: String,
    /// The job that was timed, and the machine.
    conditions: String,
}

impl Figure {
    /// An SVG document that stands alone: in a lab report, nothing else says what it is of.
    pub fn svg(&self) -> String {
        self.chart.drawn(Place::File).with_notes(&[&self.caption, &self.conditions]).to_string()
    }
}

/// The charts of a run so far.
struct Figures {
    all: Vec<Figure>,
    conditions: String,
}

impl Figures {
    fn add(&mut self, name: &str, chart: Option<Chart>, caption: &str) {
        debug_assert!(crate::is_chart_name(&format!("{name}.svg")), "a later report could not remove {name}");
        let (name, caption, conditions) = (name.to_owned(), caption.to_owned(), self.conditions.clone());
        self.all.extend(chart.map(|chart| Figure { name, chart, caption, conditions }));
    }
}

/// The name of one of several charts of a kind.
fn numbered(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}-{}", index + 1) }
}

impl Sheet<'_> {
    /// Every chart for which there are data.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures = self.no_figures();
        self.draw_sweeps(&mut figures);
        match self.summary.method {
            Method::Seeds(_) => self.draw_seeds(&mut figures),
            Method::Survey => self.draw_sets(&mut figures),
            Method::Samples => {
                self.draw_sets(&mut figures);
                self.draw_threads(&mut figures);
                self.draw_times(&mut figures);
            }
        }
        figures.all
    }

    fn no_figures(&self) -> Figures {
        let Results { settings, machine, .. } = self.results;
        let job = match settings.workload {
            Workload::List => "list every solution",
            Workload::First => "find a first solution",
            Workload::Decide => "decide whether there is a solution",
            _ => "count the solutions",
        };
        let limit = round_time(settings.timeout_seconds);
        Figures { all: Vec::new(), conditions: format!("Job: {job}, within {limit}. Machine: {machine}.") }
    }

    fn draw_sets(&self, figures: &mut Figures) {
        for (index, scores) in self.summary.scores.chunk_by(|a, b| a.set == b.set).enumerate() {
            let caption = "Each strategy's instances, from its easiest to its hardest. Lower and further right is better.";
            figures.add(&numbered("cactus", index), self.cactus(scores), caption);
        }
    }

    fn draw_times(&self, figures: &mut Figures) {
        let mut caption =
            "Medians, with bars for 95% intervals. A straight line is exponential growth; the steeper, the worse."
                .to_owned();
        if self.has_tiny {
            caption += " A processor learns to predict a search in the shaded band, under 1 ms, so it seems faster than it is.";
        }
        caption += &self.on_untimed();
        figures.add(
            "time",
            against_size("Time against n", 100.0, self.has_tiny, self.times_by_size()),
            &caption,
        );
        let caption =
            "A point for each problem. Further left searches less; lower at the same place searches faster.";
        figures.add("work", self.work_against_time(), caption);
        let headline = self.summary.headline();
        // One instance would misrepresent a set.
        if self.summary.scores.is_empty() {
            let caption = "On the largest problem that the most strategies finished, plugged-in programs first, \
                           with whiskers for 95% intervals.";
            figures.add("speedup", self.speedup(&headline), caption);
        }
        figures.add("memory", self.memory(&headline), "The most that was held at once, in the first run.");
    }

    /// A sentence, after a space, on those that a chart of times lacks. Nothing if there are none.
    fn on_untimed(&self) -> String {
        let untimed = self.for_each_ranked(|contender| {
            self.summary
                .rows_of(contender)
                .all(|row| row.time.is_none())
                .then(|| self.results.label(contender))
        });
        if untimed.is_empty() {
            String::new()
        } else {
            format!(" This run has no time for {}.", listed(&untimed))
        }
    }

    /// The line of `contender`, unless it has no `points`.
    fn series(&self, contender: usize, points: impl IntoIterator<Item = Point>) -> Option<Series> {
        let points = Vec::from_iter(points);
        let name = self.results.label(contender);
        (!points.is_empty()).then_some(Series { name, style: self.styles[contender], points, joined: true })
    }

    /// A series for each contender, from the rows that give a `point`.
    fn series_of_rows(&self, point: impl Fn(&CellSummary) -> Option<Point>) -> Vec<Series> {
        self.for_each_ranked(|contender| {
            let mut points = Vec::from_iter(self.summary.rows_of(contender).filter_map(&point));
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            self.series(contender, points)
        })
    }

    /// The median at each size, or on many seeds, the expected time.
    fn times_by_size(&self) -> Vec<Series> {
        self.series_of_rows(|row| {
            let (y, error) = match self.summary.method {
                _ if !row.board.is_size() => return None,
                Method::Seeds(_) => (row.chances?.expected_seconds?, None),
                _ => (row.time?.median, Some(row.time?.interval)),
            };
            let tooltip = format!("{}, n = {}: {}", row.label, row.board.size, time(y));
            Some(Point { x: row.board.size.into(), y, error, tooltip })
        })
    }

    fn work_against_time(&self) -> Option<Chart> {
        let mut all = self.series_of_rows(|row| {
            let placed = row.cell.queens_placed?;
            let each = time(row.per_queen()?);
            let tooltip =
                format!("{}, {}: {} queens, {each} each", row.label, row.board.title(), grouped(placed));
            Some(Point::new(placed as f64, row.median()?, tooltip))
        });
        let are_sizes = self.results.problems.iter().all(SavedProblem::is_size);
        all.iter_mut().for_each(|series| series.joined = are_sizes);
        lines("Work against time", Axis::logarithmic("queens placed"), Axis::seconds("time"), all)
    }

    fn cactus(&self, scores: &[Score]) -> Option<Chart> {
        let series = |score: &Score| {
            let name = self.results.label(score.contender);
            let point = |(solved, y): (usize, f64)| {
                Point::new(solved as f64, y, format!("{name}: {solved} solved within {} each", time(y)))
            };
            self.series(score.contender, thinned(&score.solved).map(point))
        };
        let all: Vec<Series> = scores.iter().filter_map(series).collect();
        let solved = Axis::linear("instances solved", [0.0, scores[0].instances as f64].into_iter());
        let title = format!("Solved: {}", scores[0].set.map_or("the files", set_name));
        lines(&title, solved, Axis::seconds("time"), all)
    }
}

/// Sizes that span a factor of `wide` get a log scale.
fn against_size(title: &str, wide: f64, has_tiny: bool, all: Vec<Series>) -> Option<Chart> {
    let sizes = || all.iter().flat_map(|series| &series.points).map(|point| point.x);
    let smallest = sizes().reduce(f64::min)?;
    let is_wide = smallest > 0.0 && sizes().any(|size| size >= wide * smallest);
    let across =
        if is_wide { Axis::logarithmic("board size n") } else { Axis::linear("board size n", sizes()) };
    let mut time = Axis::seconds("time");
    time.doubtful = has_tiny.then_some((TINY, "under 1 ms: flattered"));
    lines(title, across, time, all)
}

/// Enough of the sorted `times` to draw their curve, each with its rank from 1. The ends are among them.
fn thinned(times: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    let stride = times.len().div_ceil(400);
    let is_kept = move |&(rank, _): &(usize, f64)| (rank - 1) % stride == 0 || rank + 20 > times.len();
    (1..).zip(times.iter().copied()).filter(is_kept)
}
