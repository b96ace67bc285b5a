//! Which charts a set of results calls for.

use queens_harness::bench::statistics::Ratio;
use queens_harness::bench::{Board, Row, Score};

use crate::Sheet;
use crate::chart::{Bar, Chart, Point, Scale, Series, bars, lines};
use crate::finding::set_name;
use crate::units::{factor, grouped, memory, time};

/// A chart, and how to read it.
#[derive(Clone, Debug)]
pub struct Figure {
    /// A stem for its file, such as `time`.
    pub name: String,
    /// An SVG document that stands alone, in light and dark.
    pub svg: String,
    pub(crate) caption: &'static str,
}

impl Sheet<'_> {
    /// Every chart for which there are data.
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures: Vec<Figure> = Vec::new();
        let mut add = |name: &str, chart: Option<Chart>, caption: &'static str| {
            figures.extend(chart.map(|chart| Figure {
                name: name.to_owned(),
                svg: chart.to_string(),
                caption,
            }));
        };
        for (index, scores) in self.summary.scores.chunk_by(|a, b| a.set == b.set).enumerate() {
            let name = if index == 0 { "cactus".to_owned() } else { format!("cactus-{}", index + 1) };
            let caption = "Each strategy's instances, from its easiest to its hardest. Lower and further right is better.";
            add(&name, self.cactus(scores), caption);
        }
        let headline = self.summary.headline();
        add(
            "time",
            self.time(),
            "Medians, with 95% intervals. A straight line is exponential growth; the steeper, the worse.",
        );
        add(
            "work",
            self.work_against_time(),
            "A point for each problem. Further left searches less; lower at the same place searches faster.",
        );
        add(
            "speedup",
            // One instance would misrepresent a set.
            speedup(&headline).filter(|_| self.summary.scores.is_empty()),
            "On the largest problem that the most strategies finished, plugged-in programs first, with 95% intervals.",
        );
        add(
            "memory",
            peak_memory(&headline),
            "The most that the whole process held, the program itself included.",
        );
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
            .map(|style| Series { name: results.label(style), style, points: Vec::new(), joined })
            .collect();
        self.summary.rows.iter().for_each(|row| all[row.cell.contender].points.extend(point(row)));
        all.retain(|series| !series.points.is_empty());
        all.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        all
    }

    fn time(&self) -> Option<Chart> {
        let all = self.series(true, |row| {
            let estimate = row.time.filter(|_| row.board.is_size())?;
            let tooltip = format!("{}, n = {}: {}", row.label, row.board.size, time(estimate.median));
            Some(Point {
                x: row.board.size.into(),
                y: estimate.median,
                error: Some(estimate.interval),
                tooltip,
            })
        });
        let (smallest, largest) = (across(&all).reduce(f64::min)?, across(&all).reduce(f64::max)?);
        let (title, scale) = if smallest > 0.0 && largest >= 100.0 * smallest {
            ("board size n, log scale", Scale::logarithmic(across(&all)))
        } else {
            ("board size n", Scale::linear(across(&all)))
        };
        Some(lines("Time against n", title, &scale, &all))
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
        Some(lines("Work against time", "queens placed, log scale", &Scale::logarithmic(across(&all)), &all))
    }

    fn cactus(&self, scores: &[Score]) -> Option<Chart> {
        let series = |score: &Score| {
            let name = self.summary.results.label(score.contender);
            let point = |(&y, solved): (&f64, u32)| {
                let tooltip = format!("{name}: {solved} solved within {} each", time(y));
                Point { x: solved.into(), y, error: None, tooltip }
            };
            Series {
                points: score.solved.iter().zip(1..).map(point).collect(),
                name,
                style: score.contender,
                joined: true,
            }
        };
        let all: Vec<Series> = scores.iter().filter(|score| !score.solved.is_empty()).map(series).collect();
        all.first()?;
        let scale = Scale::linear([0.0, scores[0].instances as f64].into_iter());
        let title = format!("Solved: {}", scores[0].set.map_or("the files", set_name));
        Some(lines(&title, "instances solved", &scale, &all))
    }

    fn scaling(&self) -> Option<Chart> {
        let largest = |contender: usize| {
            let rows = self.summary.rows.iter().filter(|row| row.cell.contender == contender);
            let row = rows.filter(|row| row.scaling.is_some()).max_by_key(|row| row.board.size)?;
            let (ratio, _) = row.scaling?;
            let value = format!("{}, n = {}", factor(ratio.value), row.board.size);
            Some(Bar { row, length: ratio.value, error: ratio.interval, value })
        };
        let all = (0..self.summary.results.contenders.len()).filter_map(largest);
        bars("Gain from threads", "times as fast", all)
    }
}

fn across(all: &[Series]) -> impl Iterator<Item = f64> {
    all.iter().flat_map(|series| &series.points).map(|point| point.x)
}

fn speedup(rows: &[&Row]) -> Option<Chart> {
    let [_, .., slowest] = rows else { return None };
    let all = rows.iter().filter_map(|row| {
        let ratio = Ratio::of(&slowest.cell.times(), &row.cell.times())?;
        let interval = ratio.interval.filter(|_| row.cell.contender != slowest.cell.contender);
        let error = interval.map(|(low, high)| (low.ln(), high.ln()));
        Some(Bar { row, length: ratio.value.ln(), error, value: factor(ratio.value) })
    });
    let subtitle = format!("times as fast as {}, log scale", slowest.label);
    bars(&format!("Speed-up on {}", slowest.board.title()), &subtitle, all)
}

fn peak_memory(rows: &[&Row]) -> Option<Chart> {
    let all = rows.iter().filter_map(|row| {
        let bytes = row.cell.peak_memory_bytes?;
        Some(Bar { row, length: bytes as f64, error: None, value: memory(bytes) })
    });
    bars(&format!("Memory on {}", rows.first()?.board.title()), "peak resident size", all)
}
