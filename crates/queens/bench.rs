//! Benchmarks from the library.

use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use queens_core::{Context, Error, Problem, Registry};
use queens_harness::Instance;
pub use queens_harness::bench::Workload;
use queens_harness::bench::{Experiment, Results, Row, Settings, Status, Summary, SystemClock, store};
use queens_report::Sheet;
use queens_report::verdicts::sentence;

use crate::lineup::contenders;

/// Times strategies against each other as `queens bench` does, but in this process. So it reports no
/// memory, and its timeout stops only a solver that [polls](Context::poll).
///
/// ```
/// use queens::{Benchmark, Bitmask, Context, Naive, Problem, Registry, Workload};
///
/// let mut registry = Registry::new();
/// registry.add(Naive)?;
/// registry.add(Bitmask)?;
///
/// let benchmark = Benchmark::new(Workload::Count).with_rounds(5);
/// let comparison = benchmark.run(&registry, [Problem::new(8)], &Context::new().with_threads(1))?;
/// println!("{comparison}");
///
/// assert!(!comparison.has_faults());
/// for timing in comparison.timings() {
///     assert_eq!(timing.count(), Some(92));
///     assert!(timing.ratio() >= Some(1.0));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Benchmark {
    settings: Settings,
}

impl Benchmark {
    /// A benchmark with a budget of 12 seconds, and a timeout of 10 seconds for each run.
    pub fn new(workload: Workload) -> Self {
        Self {
            settings: Settings {
                workload,
                timeout_seconds: 10.0,
                budget_seconds: 12.0,
                rounds: None,
                seed: 0,
                seeds: None,
            },
        }
    }

    /// Spends about this long on further samples, after everything has run once.
    #[must_use]
    pub fn with_budget(self, budget: Duration) -> Self {
        Self { settings: Settings { budget_seconds: budget.as_secs_f64(), rounds: None, ..self.settings } }
    }

    /// Takes this many samples of everything, from 1 to 1000, however long it takes.
    #[must_use]
    pub fn with_rounds(self, rounds: usize) -> Self {
        Self { settings: Settings { rounds: Some(rounds.clamp(1, store::MOST_ROUNDS)), ..self.settings } }
    }

    /// Stops a run after this long. The strategy is then left out of larger free boards.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { settings: Settings { timeout_seconds: timeout.as_secs_f64(), ..self.settings } }
    }

    /// Times every strategy of `registry` on every problem, with the threads, vector path and seed of
    /// `context`. It fails only if the context stops it, or asks for a path that the CPU lacks.
    pub fn run(
        &self,
        registry: &Registry,
        problems: impl IntoIterator<Item = Problem>,
        context: &Context,
    ) -> Result<Comparison, Error> {
        let simd = queens_vector::Path::select(context.simd())?.simd();
        let contenders =
            registry.iter().flat_map(|solver| contenders(solver, &[context.threads()], &[simd], None));
        let experiment = Experiment {
            settings: Settings { seed: context.seed(), ..self.settings.clone() },
            contenders: contenders.collect(),
            instances: problems.into_iter().map(Instance::from).collect(),
            count_work: true,
            has_default_sizes: false,
            clock: &SystemClock,
            words: sentence,
        };
        let results = experiment.run(context, &mut |_| {});
        context.check().map(|()| Comparison { results })
    }
}

/// What a [`Benchmark`] found. It displays as the tables of `queens bench --verbose`, with any warnings.
#[derive(Clone, Debug)]
pub struct Comparison {
    results: Results,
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
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        store::save(&self.results, path.as_ref())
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
    row: Row<'a>,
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
        self.row.cell.count.as_ref().filter(|_| self.row.cell.status == Status::Ok)?.parse().ok()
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

    /// The queens that the search placed, if it [reports its steps](crate::Capabilities::with_events).
    pub fn queens_placed(&self) -> Option<u64> {
        self.row.cell.queens_placed
    }
}
