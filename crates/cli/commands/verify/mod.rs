//! `queens verify`.

mod class;
mod csv;
mod feedback;
mod json;
mod reproduce;
mod sheet;
mod text;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use queens::jobs::{Solvers, VerifyOptions};
use queens::{Verdict, Verifier};
use queens_harness::program::Program;
use queens_harness::verify::Report;
use queens_programs::{Host, Purpose, Spec};
use queens_sys::text::printable;

use self::class::Class;
use self::sheet::Sheet;
use crate::cli::App;
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::{StrategyOptions, select, taking_part};
use crate::cli::options::targets::TargetOptions;
use crate::cli::progress::{Advice, ProgressOption};
use crate::cli::status::{Status, complain, remark};

const AFTER_HELP: &str = "\
Examples:
  queens verify                           every strategy, on the standard suite
  queens verify 17..18                    the fast counters against each other
  queens verify solution.py               your own solver, from n = 1 to 12
  queens verify 4..8 --verbose            with what was checked and what was not
  queens verify homework/                 a project in a folder; a zip or a notebook will do too
  queens verify 1..10 --source-dir class --feedback sheets --format csv > marks.csv

Exit status: 0 passed, 1 a wrong answer, a crash, a compile error or no program, 2 bad usage, a missing
toolchain, a failed set-up or an unsupported target, 3 if a program is right only in part, a required
check did not finish, or nothing was checked.";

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
    /// Write a page for each student in this folder, with their own verdict and nothing about anyone else
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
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
    args.strategy.plugins.own_folder.clone_from(&args.feedback);
    let context = args.run.context(&app.context)?;
    let (instances, status) = args.targets.load_readable()?;
    if instances.is_empty() && !args.targets.is_empty() {
        return Ok(status.max(Status::NoAnswer));
    }
    let plugged = args.strategy.plugins.plugged(&app.registry)?;
    let specs = taking_part(plugged.iter().map(|it| it.spec.clone()).collect(), &args.strategy.names, app);
    if let Some(folder) = &args.feedback {
        feedback::prepare(folder, specs.iter().map(|spec| &*spec.name))?;
    }
    let widest =
        specs.iter().map(|spec| printable(&spec.name).chars().count()).fold("solver".len(), usize::max);
    let (students, others): (Vec<Spec>, Vec<Spec>) = specs.into_iter().partition(Spec::is_a_student);
    let mut names = args.strategy.names.clone();
    names.retain(|name| {
        students.iter().flat_map(|it| it.name.split(',')).all(|part| part.trim() != name.trim())
    });

    let options = VerifyOptions {
        threads: args.threads.threads.map(usize::from),
        repeat: args.repeat,
        keeps_sizes: true,
        has_children: true,
        marks_sizes: args.format != Format::Text || args.feedback.is_some(),
    };
    let verify = |solvers: &Solvers, context| {
        let verifier = args.run.timeout.into_iter().fold(Verifier::new(), Verifier::with_timeout);
        verifier.with_context(context).verify_all(solvers, &instances, options, &|_| {})
    };
    let terms = args.strategy.terms.0;
    let mut first: Option<Report> = None;
    if students.is_empty() || !others.is_empty() || !names.is_empty() {
        let solvers =
            select(&Host::new(Purpose::Verdicts, terms, &app.context, remark), others, &names, app)?;
        let verify = || verify(&solvers, context.clone());
        first = Some(ProgressOption::default().watch("verifying", Advice::default(), &context, verify)?);
    }
    let mut sheet =
        Sheet::begin(&args, instances.clone(), &plugged, (!students.is_empty()).then_some(widest))?;
    first.into_iter().try_for_each(|report| sheet.add(report))?;

    let verify_one = |program: Program| -> anyhow::Result<Report> {
        Ok(verify(&Solvers::new(app.registry.clone(), vec![program], &[])?, context.child())?)
    };
    let class = Class { students: &students, terms, context: &context, verify: &verify_one };
    let shows_rows = io::stdout().is_terminal() && matches!(args.format, Format::Text | Format::Csv);
    let mut mark = || class.mark(&mut |report| sheet.add(report));
    let marked = if shows_rows {
        mark()
    } else {
        ProgressOption::default().watch("marking", Advice::default(), &context, mark)
    };
    sheet.finish(marked.map_or_else(|error| complain(&error), |()| status))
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
