//! The charts of a run on many seeds.

use queens_harness::bench::{Attempt, Row, Status};

use super::{MOST_OF_A_KIND, against_size, thinned};
use crate::Sheet;
use crate::chart::{Axis, Chart, Point, Series, across, lines};
use crate::units::{percent, time};

impl Sheet<'_> {
    /// The share solved against time: for each problem, or for all together if they are many.
    pub(super) fn solved_in_time(&self) -> Vec<Chart> {
        let problems = self.summary.results.problems.len();
        if problems > MOST_OF_A_KIND {
            return Vec::from_iter(self.solved_among(&format!("{problems} problems"), &self.summary.rows));
        }
        self.summary.by_problem().filter_map(|rows| self.solved_among(&rows[0].board.title(), rows)).collect()
    }

    fn solved_among(&self, title: &str, rows: &[Row]) -> Option<Chart> {
        let series = |contender: usize| {
            let own = rows.iter().filter(|row| row.cell.contender == contender && row.chances.is_some());
            let runs: Vec<Attempt> = own.flat_map(|row| row.cell.attempts.iter().copied()).collect();
            let mut times: Vec<f64> =
                runs.iter().filter(|run| run.status == Status::Ok).map(|run| run.seconds).collect();
            times.sort_by(f64::total_cmp);
            let name = self.summary.results.label(contender);
            let point = |(solved, x): (usize, f64)| {
                let y = solved as f64 / runs.len() as f64;
                Point { x, y, error: None, tooltip: format!("{name}: {} within {}", percent(y), time(x)) }
            };
            // The line runs on for as long as any run did, so that its plateau shows.
            let end = (times.len(), runs.iter().map(|run| run.seconds).reduce(f64::max)?);
            let points = thinned(&times).chain([end]).map(point).collect();
            Some(Series { points, name, style: self.styles[contender], joined: true })
        };
        let all: Vec<Series> = (0..self.summary.results.contenders.len()).filter_map(series).collect();
        all.first()?;
        let (time, share) = (Axis::seconds("time", across(&all)), Axis::share("share of runs solved"));
        Some(lines(&format!("Solved in time: {title}"), &time, &share, &all))
    }

    pub(super) fn expected_times(&self) -> Vec<Series> {
        self.series(true, |row| {
            let y = row.chances?.expected_seconds.filter(|_| row.board.is_size())?;
            let tooltip = format!("{}, n = {}: {}", row.label, row.board.size, time(y));
            Some(Point { x: row.board.size.into(), y, error: None, tooltip })
        })
    }

    pub(super) fn expected_time(&self) -> Option<Chart> {
        let all = self.expected_times();
        all.iter().find(|series| series.points.len() > 1)?;
        against_size("Expected time with restarts, against n", 10.0, false, &all)
    }
}
