//! `queens verify`.

mod json;
mod reproduce;
mod text;

use std::io;
use std::sync::Arc;

use queens_core::{Error, Solver};
use queens_harness::{Report, Settings, Standing, Subject, Target, Verdict};

use crate::app::App;
use crate::library::second_opinions;
use crate::options::run::{RunOptions, ThreadOption, named};
use crate::options::strategy::{Selection, StrategyOptions};
use crate::options::targets::{Instance, TargetOptions};
use crate::progress::watch;
use crate::status::{Status, complain, is_closed_pipe};

const AFTER_HELP: &str = "\
Examples:
  queens verify                           every strategy, on the standard suite
  queens verify 17..18                    the fast counters against each other
  queens verify --source solution.py      your own solver, from n = 1 to 12
  queens verify --source-dir class --format csv

Exit status: 0 passed, 1 a wrong answer, a crash or a compile error, 2 bad usage, a missing toolchain or
an unsupported target, 3 a required check was not finished or nothing was checked.";

/// Cross-check strategies or your own solver, and explain any failure
///
/// Without targets, the suite is the free boards from n = 0 to 12 and seeded random boards with
/// constraints. A plugged-in solver must pass n = 1 to 10, or the targets given.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// How to print the verdicts
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Format>())]
    format: Format,
    /// Put each problem to each solver at least this many times, to catch a rare fault
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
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

#[derive(Clone, Copy, Debug, Default, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// A finished verification, as the formats need it.
struct Outcome {
    report: Report,
    /// For each solver, the command that shows its fault again, if it has one.
    commands: Vec<Option<String>>,
    /// The names of the targets on which no solver was checked.
    unchecked: Vec<String>,
    status: Status,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let context = args.run.context(&app.context)?;
    let (mut instances, mut status): (Vec<Instance>, Status) = (Vec::new(), Status::Answered);
    if !args.targets.is_empty() {
        for loaded in args.targets.load()? {
            match loaded {
                Ok(instance) => instances.push(instance),
                Err(unreadable) => status = status.max(complain(&unreadable.error)),
            }
        }
        if instances.is_empty() {
            return Ok(status.max(Status::NoAnswer));
        }
    }
    let subjects = subjects(&args.strategy.select(app)?);
    let target =
        |instance: &Instance| Target { problem: instance.problem.clone(), expected: instance.expected };
    let targets: Vec<Target> = instances.iter().map(target).collect();
    let settings = Settings {
        context: context.clone(),
        threads: args.threads.threads.map(usize::from),
        timeout: args.run.timeout,
        repeat: args.repeat,
        experts: &second_opinions,
    };
    let (report, commands) = watch("verifying", None, &context, || {
        let mut report = queens_harness::verify(&subjects, &targets, &settings)?;
        let commands = report.solvers.iter_mut().map(|solver| reproduce::command(solver, &args, &instances));
        let commands: Vec<Option<String>> = commands.collect();
        Ok::<_, Error>((report, commands))
    })?;

    let unchecked = report.unchecked_targets.iter().map(|&index| instances[index].name.clone()).collect();
    let status = status.max(status_of(&report));
    let outcome = Outcome { report, commands, unchecked, status };
    let out = &mut io::stdout().lock();
    let written: anyhow::Result<()> = match args.format {
        Format::Text => text::write(&outcome, out).map_err(Into::into),
        Format::Csv => text::write_csv(&outcome, out).map_err(Into::into),
        Format::Json => json::write(&outcome, args.run.seed, out),
    };
    match written {
        // A reader that leaves early must not turn a failure into a pass.
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

/// Those that the user pointed at; failing that, those added to the registry; failing that, all.
fn subjects(selection: &Selection) -> Vec<Subject> {
    let built_in = crate::registry();
    let is_own = |solver: &Arc<dyn Solver>| built_in.get(solver.name()).is_err();
    let is_plugged =
        |solver: &Arc<dyn Solver>| selection.plugged.iter().any(|other| Arc::ptr_eq(other, solver));
    let mut solvers = selection.named.clone();
    if !solvers.iter().any(is_plugged) {
        solvers.extend(selection.plugged.iter().cloned());
    }
    if solvers.is_empty() {
        solvers.extend(selection.registry.iter().filter(|solver| is_own(solver)).cloned());
    }
    let standing = if solvers.is_empty() { Standing::Included } else { Standing::Named };
    if solvers.is_empty() {
        solvers.extend(selection.registry.iter().cloned());
    }
    let subject = |solver: Arc<dyn Solver>| Subject {
        standing: if is_own(&solver) { Standing::PluggedIn } else { standing },
        solver,
    };
    solvers.into_iter().map(subject).collect()
}

fn status_of(report: &Report) -> Status {
    let verdicts = || report.solvers.iter().map(|solver| solver.verdict());
    let is_whole = report.unchecked_targets.is_empty() && verdicts().any(|verdict| verdict == Verdict::Pass);
    let status = |verdict: Verdict| match verdict {
        Verdict::Pass | Verdict::Skipped => Status::Answered,
        Verdict::Timeout | Verdict::OutOfMemory | Verdict::GaveUp | Verdict::NotChecked => Status::NoAnswer,
        Verdict::Unsupported | Verdict::MissingToolchain => Status::BadInput,
        _ => Status::CheckFailed,
    };
    verdicts().map(status).fold(if is_whole { Status::Answered } else { Status::NoAnswer }, Status::max)
}
