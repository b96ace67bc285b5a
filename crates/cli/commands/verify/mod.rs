//! `queens verify`.

mod json;
mod reproduce;
mod text;

use std::io;

use queens::jobs::VerifyOptions;
use queens::{Verdict, Verifier};
use queens_harness::verify::Report;
use queens_programs::Purpose;

use crate::cli::App;
use crate::cli::options::Format;
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::{TargetOptions, arguments_of};
use crate::cli::progress::{Advice, ProgressOption};
use crate::cli::status::{Status, was_read};

const AFTER_HELP: &str = "\
Examples:
  queens verify                           every strategy, on the standard suite
  queens verify 17..18                    the fast counters against each other
  queens verify solution.py               your own solver, from n = 1 to 12
  queens verify 4..8 --verbose            with what was checked and what was not
  queens verify --source-dir class --format csv

Exit status: 0 passed, 1 a wrong answer, a crash or a compile error, 2 bad usage, a missing toolchain, a
failed set-up or an unsupported target, 3 if a program is right only in part, a required check did not
finish, or nothing was checked.";

/// Cross-check strategies or your own solver, and explain any failure
///
/// Without targets, the suite is the free boards from n = 0 to 12 and seeded random boards with
/// constraints. An outside program must answer n = 4 to 8 and be wrong nowhere. It is `partial`
/// if it is right in part, with something that looks like a fault.
/// With targets, it must answer each of them, and a fault is shown at one of their sizes.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// How to print the verdicts
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Also say what was checked, what was skipped and what a pass does not cover
    #[arg(long, hide_short_help = true)]
    verbose: bool,
    /// Put each problem to each solver at least this many times, to catch a rare fault
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000), hide_short_help = true)]
    repeat: u32,
    #[command(flatten)]
    targets: TargetOptions,
    #[command(flatten)]
    strategy: StrategyOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
}

/// A finished verification, as the formats need it.
struct Verdicts {
    report: Report,
    /// For each solver, the commands that follow from its finding.
    commands: Vec<reproduce::Commands>,
    /// The names of the targets on which no solver was checked.
    unchecked: Vec<String>,
    status: Status,
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategy.plugins.take_sources(&mut args.targets);
    let context = args.run.context(&app.context)?;
    let (mut instances, status) = args.targets.load_readable()?;
    if instances.is_empty() && !args.targets.is_empty() {
        return Ok(status.max(Status::NoAnswer));
    }
    let solvers = args.strategy.select(Purpose::Verdicts, app)?;
    let mut verifier = Verifier::new().with_context(context.clone());
    if let Some(timeout) = args.run.timeout {
        verifier = verifier.with_timeout(timeout);
    }
    let threads = args.threads.threads.map(usize::from);
    let options = VerifyOptions { threads, repeat: args.repeat, keeps_sizes: true, has_children: true };
    let verify = || verifier.verify_all(&solvers, &instances, options, &|_| {});
    let report = ProgressOption::default().watch("verifying", Advice::default(), &context, verify)?;

    // An instance without a file of its own is spelt out, which takes too much room to do for all.
    for index in report.solvers.iter().filter_map(|solver| solver.finding.as_ref()?.target) {
        let instance = &mut instances[index];
        if instance.arguments.is_empty() {
            instance.arguments = arguments_of(&instance.problem);
        }
    }
    let run = reproduce::Invocation { args: &args, instances: &instances, strategies: &app.registry };
    let commands = report.solvers.iter().map(|solver| run.commands(solver)).collect();
    let unchecked = report.unchecked_targets.iter().map(|&index| instances[index].name.clone()).collect();
    let status = status.max(status_of(&report));
    let found = Verdicts { report, commands, unchecked, status };
    let out = &mut io::stdout().lock();
    let written: anyhow::Result<()> = match args.format {
        Format::Text => text::write(&found, args.verbose, out).map_err(Into::into),
        Format::Csv => text::write_csv(&found, out).map_err(Into::into),
        Format::Json => json::write(&found, args.run.seed, out),
    };
    was_read(written)?;
    Ok(status)
}

fn status_of(report: &Report) -> Status {
    let verdicts = || report.solvers.iter().map(|solver| solver.verdict());
    let is_whole = report.unchecked_targets.is_empty() && verdicts().any(|verdict| verdict == Verdict::Pass);
    let status = |verdict: Verdict| match verdict {
        Verdict::Pass | Verdict::Skipped => Status::Answered,
        Verdict::Timeout
        | Verdict::OutOfMemory
        | Verdict::GaveUp
        | Verdict::NotChecked
        | Verdict::Partial => Status::NoAnswer,
        Verdict::Unsupported | Verdict::MissingToolchain | Verdict::SetupFailed => Status::BadInput,
        _ => Status::CheckFailed,
    };
    verdicts().map(status).fold(if is_whole { Status::Answered } else { Status::NoAnswer }, Status::max)
}
