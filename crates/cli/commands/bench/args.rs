//! The options of `queens bench`.

use std::path::PathBuf;
use std::time::Duration;

use queens_core::Simd;
use queens_harness::bench::{Workload, store};

use crate::cli::options::run::{MAX_THREADS, RunOptions, duration, named, percent};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::TargetOptions;

const AFTER_HELP: &str = "\
With no target, it times n = 6 to 12, or up to 24 for `first` and `decide`. A program that takes
only one size is timed on that.
The timeout is for each run. Its default is 10s, or 2s if you give no target, or give a manifest,
a sweep or --seeds.

Examples:
  queens bench 8..13                                who is fastest, and by how much
  queens bench mine.cpp theirs.py                   your code beside ours, and why it is slow
  queens bench 8 -s climb,anneal --seeds 1000       searches that sometimes fail
  queens bench sweep.json                           a file from `queens generate`
  queens bench 16 --strategy join --threads 1,2     scaling
  queens bench 14 omp.c --threads 1,2,4,8           the speed-up of your own program
  queens bench 8..10 --source-dir class             a leaderboard
  queens bench --save before.json                   then, after a change:
  queens bench --baseline before.json";

/// Time strategies against each other, checking every answer
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The job to time: count the solutions, list them, find the first in order, or decide whether there is one
    /// [default: count, or the job that your programs share; decide for a manifest or a sweep]
    #[arg(long, value_name = "JOB", ignore_case = true, value_parser = named::<Workload>())]
    pub(super) workload: Option<Workload>,
    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Table)]
    pub(super) format: Format,
    /// Print every table, in place of one screen
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Write the raw samples to a file, for --baseline or `queens report`
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Compare with saved results, and exit with 1 on a regression
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// The least slowdown that is a regression
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent, requires = "baseline", hide_short_help = true)]
    pub(super) threshold: f64,
    #[command(flatten)]
    pub(super) strategies: StrategyOptions,
    #[command(flatten)]
    pub(super) targets: TargetOptions,
    #[command(flatten)]
    pub(super) sampling: Sampling,
    #[command(flatten)]
    pub(super) run: RunOptions,
}

impl Args {
    /// Whether each program gets remarks of its own on standard error. They would drown a leaderboard, which
    /// has the gist of them.
    pub(super) fn remarks_on_each(&self) -> bool {
        self.verbose || !self.strategies.plugins.has_class()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measuring")]
pub(super) struct Sampling {
    /// Run each strategy once on each of K seeds, and report the share solved
    #[arg(long, value_name = "K", conflicts_with_all = ["budget", "rounds"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=store::MOST_ATTEMPTS as i64))]
    pub(super) seeds: Option<u32>,
    /// Time for further samples, after everything has run once [default: 12s; 2s for a sweep or over 200 instances]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) budget: Option<Duration>,
    /// Take exactly this many samples of everything, however long it takes
    #[arg(long, value_name = "K", conflicts_with = "budget")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=store::MOST_ROUNDS as i64), hide_short_help = true)]
    pub(super) rounds: Option<u16>,
    /// Thread counts for the strategies and programs that use threads; several show speed-up and efficiency
    #[arg(long, value_name = "T", default_value = "1", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub(super) threads: Vec<u16>,
    /// Vector paths to compare in one run, such as avx2,portable
    #[arg(long, value_name = "PATH", value_delimiter = ',', conflicts_with = "simd")]
    #[arg(ignore_case = true, value_parser = named::<Simd>(), hide_short_help = true)]
    pub(super) paths: Vec<Simd>,
    /// Skip the untimed runs that count work and make profiles
    #[arg(long, hide_short_help = true)]
    pub(super) no_work: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Markdown,
    Json,
    Csv,
}
