//! Race: a benchmark, drawn as its results come.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use queens::jobs::{BenchOptions, Notice, Solvers, Stage, Watcher};
use queens::{Benchmark, Context, Error, Problem, Workload};
use queens_harness::bench::Results;
use queens_report::{ResultsOutput, Sheet};
use serde::Deserialize;

use crate::board::admit;
use crate::watch::select;
use crate::{News, Tell};

const SIZES: RangeInclusive<u32> = 4..=20;
/// A strategy that needs longer for one count is left out of the larger boards.
const TIMEOUT: Duration = Duration::from_secs(3);
const BUDGET: Duration = Duration::from_secs(4);
/// The chart is drawn again for each new cell, and after this many further measurements.
const MEASUREMENTS_PER_CHART: u32 = 50;

#[derive(Deserialize)]
pub(crate) struct Request {
    from: u32,
    to: u32,
    strategies: Vec<String>,
    /// The pixels that the chart has.
    width: u32,
}

pub(crate) fn race(request: &Request, tell: Tell) -> Result<(), Error> {
    if request.strategies.is_empty() {
        return Err(Error::BadInput("choose a strategy to time".to_owned()));
    }
    let (from, to) = (admit(request.from, SIZES)?, admit(request.to, SIZES)?);
    let options = BenchOptions {
        workload: Some(Workload::Count),
        timeout: Some(TIMEOUT),
        budget: Some(BUDGET),
        ..BenchOptions::default()
    };
    time(&select(Vec::new(), &request.strategies)?, from.min(to)..=from.max(to), options, request.width, tell)
}

/// Times `solvers` on the free boards of these `sizes`, for a chart of this `width`.
pub(crate) fn time(
    solvers: &Solvers,
    sizes: RangeInclusive<u32>,
    options: BenchOptions,
    width: u32,
    tell: Tell,
) -> Result<(), Error> {
    let benchmark = Benchmark::with_options(BenchOptions { threads: vec![1], skips_work: true, ..options });
    let instances = sizes.map(|size| Problem::new(size).into()).collect();
    let watcher = Drawing { tell, width, drawn: Mutex::default() };
    let comparison = benchmark.compare(solvers, Some(instances), None, &watcher, &Context::new())?;
    let mut sheet = Sheet::new(&comparison.results, None);
    sheet.warnings = sheet.warnings.iter().map(|warning| without_options(warning)).collect();
    watcher.draw(&sheet);
    Ok(())
}

/// A `warning` less its advice on options, which only the command line has.
fn without_options(warning: &str) -> String {
    Vec::from_iter(warning.split("; ").filter(|clause| !clause.contains("--"))).join("; ")
}

struct Drawing<'a> {
    tell: Tell<'a>,
    width: u32,
    /// The cells in the last chart, and the measurements since.
    drawn: Mutex<(usize, u32)>,
}

impl Drawing<'_> {
    fn draw(&self, sheet: &Sheet) {
        (self.tell)(News::Times(ResultsOutput::new(sheet).styled(self.width).to_string()));
    }
}

impl Watcher for Drawing<'_> {
    fn during(&self, _: Stage, _: &Context, work: &mut dyn FnMut()) {
        work();
    }

    fn note(&self, notice: Notice) {
        if let Notice::Doing(what) = notice {
            (self.tell)(News::Doing(what));
        }
    }

    fn measured(&self, results: &Results) {
        let (cells, since) = &mut *self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        *since += 1;
        if results.cells.len() > (*cells).max(1) || *since > MEASUREMENTS_PER_CHART {
            (*cells, *since) = (results.cells.len(), 0);
            let mut sheet = Sheet::new(results, None);
            // They would say that there are too few samples, and that the run has stopped.
            sheet.warnings.clear();
            self.draw(&sheet);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_grows_as_results_come() {
        let charts = Mutex::new(Vec::new());
        let solvers = select(Vec::new(), &["naive".to_owned(), "bitmask".to_owned()]).unwrap();
        let options = BenchOptions { rounds: Some(2), ..BenchOptions::default() };
        let keep = |news| {
            if let News::Times(html) = news {
                charts.lock().unwrap().push(html);
            }
        };
        time(&solvers, 6..=8, options, 400, &keep).unwrap();
        let charts = charts.into_inner().unwrap();
        let has_last_count = Vec::from_iter(charts.iter().map(|html| html.contains("<td>92</td>")));
        assert!(has_last_count.starts_with(&[false; 3]) && has_last_count.ends_with(&[true]), "{charts:?}");
        assert!(charts.last().unwrap().contains(r#"viewBox="0 0 440 "#));
    }
}
