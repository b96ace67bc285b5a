//! The charts of a run on many seeds.

use queens_harness::bench::{Attempt, CellSummary, Status};

use super::{Figures, MOST_OF_A_KIND, against_size, numbered, thinned};
use crate::Sheet;
use crate::chart::{Axis, Chart, Point, lines};
use crate::units::{percent, time};

impl Sheet<'_> {
    pub(super) fn draw_seeds(&self, figures: &mut Figures) {
        for (index, chart) in self.solved_in_time().into_iter().enumerate() {
            let caption =
                "The share of all runs that had an answer by each time. Higher and further left is better.";
            figures.add(&numbered("solved", index), Some(chart), caption);
        }
        let all = self.times_by_size();
        if all.iter().any(|series| series.points.len() > 1) {
            let chart = against_size("Expected time with restarts, against n", 10.0, false, all);
            figures.add("time", chart, "The time of all runs, over the number that answered.");
        }
    }

    /// The share solved against time: for each problem, or for all together if they are many.
    fn solved_in_time(&self) -> Vec<Chart> {
        let problems = self.results.problems.len();
        if problems > MOST_OF_A_KIND {
            return Vec::from_iter(self.solved_among(&format!("{problems} problems"), &self.summary.rows));
        }
        self.summary.by_problem().filter_map(|rows| self.solved_among(&rows[0].board.title(), rows)).collect()
    }

    fn solved_among(&self, title: &str, rows: &[CellSummary]) -> Option<Chart> {
        let all = self.for_each_ranked(|contender| {
            let own = rows.iter().filter(|row| row.cell.contender == contender && row.chances.is_some());
            let runs: Vec<Attempt> = own.flat_map(|row| row.cell.attempts.iter().copied()).collect();
            let mut times: Vec<f64> =
                runs.iter().filter(|run| run.status == Status::Ok).map(|run| run.seconds).collect();
            times.sort_by(f64::total_cmp);
            let name = self.results.label(contender);
            let point = |(solved, x): (usize, f64)| {
                let y = solved as f64 / runs.len() as f64;
                Point::new(x, y, format!("{name}: {} within {}", percent(y), time(x)))
            };
            // The line runs on for as long as any run did, so that its plateau shows.
            let end = (times.len(), runs.iter().map(|run| run.seconds).reduce(f64::max)?);
            self.series(contender, thinned(&times).chain([end]).map(point))
        });
        let title = format!("Solved in time: {title}");
        lines(&title, Axis::seconds("time"), Axis::share("share of runs solved"), all)
    }
}
