//! What a benchmark found.

use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use queens_harness::bench::{CellSummary, Chances, Results, ResultsFile, Status, Summary};
use queens_report::Sheet;
use queens_sys::text::printable_path;

/// What a [`Benchmark`](crate::Benchmark) found. It displays as the tables of `queens bench --verbose`, with any warnings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    #[doc(hidden)]
    pub results: Results,
    /// Whether nobody asked for these sizes.
    #[doc(hidden)]
    pub has_default_sizes: bool,
    /// Whether a program was left out for missing a solution.
    #[doc(hidden)]
    pub has_missed_solution: bool,
}

impl Comparison {
    /// Each strategy on the first problem, then each on the second, and so on.
    pub fn timings(&self) -> impl Iterator<Item = Timing<'_>> {
        let Summary { rows, exclusions, .. } = Summary::of(&self.results);
        rows.into_iter().map(move |row| {
            let exclusion = exclusions.iter().find(|it| it.strategy == row.contender.strategy);
            Timing { row, fault: exclusion.map(|it| it.detail) }
        })
    }

    /// Whether any strategy gave a wrong answer or crashed. It then has no time on any problem. A timeout is
    /// no fault.
    pub fn has_faults(&self) -> bool {
        self.results.cells.iter().any(|cell| cell.status.is_fault())
    }

    /// Writes a file for `queens report` or `queens bench --baseline`. It replaces no file of another kind.
    /// If a strategy could not be started and `path` holds a whole run, the results go beside it, and the error
    /// says where.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        match ResultsFile::new(path.as_ref(), false)?.save(&self.results)? {
            Some(aside) => Err(io::Error::other(format!(
                "it holds a whole run, so this part of one is in {}",
                printable_path(aside)
            ))),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sheet, mut text) = (Sheet::new(&self.results, None), Vec::new());
        sheet.write_text(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))?;
        sheet.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))
    }
}

/// One strategy on one problem.
#[derive(Clone, Debug)]
pub struct Timing<'a> {
    row: CellSummary<'a>,
    /// What is held against the strategy, on any problem.
    fault: Option<&'a str>,
}

impl Timing<'_> {
    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.row.contender.strategy
    }

    /// The size of the board.
    pub fn size(&self) -> u32 {
        self.row.board.size
    }

    /// Why there is no time: a timeout, an unsupported request, or a wrong answer to any problem, say.
    pub fn failure(&self) -> Option<&str> {
        self.row.cell.detail.as_deref().or(self.fault)
    }

    /// The number of solutions; 0 or 1 for a workload that stops at the first.
    pub fn count(&self) -> Option<u128> {
        self.row.cell.count.filter(|_| self.row.cell.status == Status::Ok)
    }

    /// The median time of a run.
    pub fn median(&self) -> Option<Duration> {
        self.row.median().map(Duration::from_secs_f64)
    }

    /// Its median over that of the fastest strategy on this problem.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.row.ratio?.value)
    }

    /// A 95% confidence interval of the [ratio](Self::ratio), widened if there are several close calls.
    /// The fastest has none, nor has a time with too few samples. One that includes 1 means that there is
    /// no clear difference.
    pub fn ratio_interval(&self) -> Option<(f64, f64)> {
        self.row.ratio?.interval
    }

    /// The share of its runs that found an answer, if it ran on [many seeds](crate::Benchmark::with_seeds).
    pub fn share_solved(&self) -> Option<f64> {
        Some(Chances::of(&self.row.cell.attempts)?.share())
    }

    /// The queens that the search placed, if it [reports its steps](crate::Capabilities::with_events).
    pub fn queens_placed(&self) -> Option<u64> {
        self.row.cell.queens_placed
    }
}
