//! `--threads`, `--simd`, `--timeout` and `--seed`.

use std::time::Duration;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, FromArgMatches};
use queens_core::{Context, Simd};
use queens_programs::Terms;
pub(crate) use queens_programs::named;
use queens_vector::Path;

/// More threads than any one machine has cores.
pub(crate) const MAX_THREADS: u16 = 4096;

/// The options of a run, apart from its threads.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Running")]
pub(crate) struct RunOptions {
    /// Use these vector instructions, and not the best that the CPU has
    #[arg(long, value_name = "PATH", default_value_t, ignore_case = true, value_parser = named::<Simd>(), hide_short_help = true)]
    pub(crate) simd: Simd,
    /// Time limit for each problem, such as 30s, 500ms or 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(crate) timeout: Option<Duration>,
    /// Seed of anything random
    #[arg(long, value_name = "X", default_value_t = 0, hide_short_help = true)]
    pub(crate) seed: u64,
}

impl RunOptions {
    /// A context below `root` with the vector path and the seed. The timeout is not running yet.
    pub(crate) fn context(&self, root: &Context) -> anyhow::Result<Context> {
        Path::select(self.simd)?;
        Ok(root.child().with_simd(self.simd).with_seed(self.seed))
    }
}

/// What `--timeout` and `--threads` mean for outside programs, in whichever group they stand. It adds no option.
#[derive(Clone, Debug)]
pub(crate) struct GivenTerms(pub(crate) Terms);

impl FromArgMatches for GivenTerms {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let timeout = matches.try_get_one("timeout").ok().flatten().copied();
        let has_threads = matches.try_contains_id("threads").unwrap_or(false)
            && matches.value_source("threads") == Some(ValueSource::CommandLine);
        Ok(Self(Terms { timeout, has_threads }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl clap::Args for GivenTerms {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

/// One thread count.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Running")]
pub(crate) struct ThreadOption {
    /// Number of threads [default: every core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    pub(crate) threads: Option<u16>,
}

impl ThreadOption {
    pub(crate) fn apply(&self, context: Context) -> Context {
        // Asking the system for its cores takes longer than a small count, so it is done once.
        let context = context.with_threads(self.threads.unwrap_or(0).into());
        let threads = context.threads();
        context.with_threads(threads)
    }
}

/// Parses a positive length of time with its unit.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err("give a time above zero with its unit, such as 30s, 500ms or 2h".to_owned()),
    }
}

/// Parses `10` or `10%` as the share 0.1.
pub(crate) fn percent(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    let share = number.filter(|number| number.is_finite() && *number >= 0.0).map(|number| number / 100.0);
    share.ok_or_else(|| "give a percentage from 0 up, such as 10 or 2.5%".to_owned())
}
