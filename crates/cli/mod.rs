//! The command line. A command parses its arguments, calls the library and prints.

mod advice;
mod commands;
mod interrupt;
mod options;
mod progress;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use queens::jobs::serve_parent;
use queens_core::{Context, Registry};
use queens_sys::memory;

use self::commands::{
    bench, check, completions, convert, count, generate, merge, report, solve, strategies, trace, verify,
};
use self::interrupt::interruptible_context;
use self::status::{Status, complain, is_closed_pipe};

const AFTER_HELP: &str = "\
Examples:
  queens solve 8 --limit 1    the first solution
  queens count 18             the number of solutions
  queens verify               check that the strategies agree
  queens bench 8..13          who is fastest, and by how much

Exit status: 0 answered, 1 a check failed, 2 bad usage or input, 3 no answer, 130 interrupted.";

/// What every command is given.
pub(crate) struct App {
    /// The strategies compiled into this executable.
    registry: Registry,
    /// The root of every context. A signal cancels it.
    context: Context,
}

/// A workbench for N-queens solvers
#[derive(Parser)]
#[command(name = "queens", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Verify(verify::Args),
    Bench(bench::Args),
    Strategies(strategies::Args),
    Generate(generate::Args),
    Check(check::Args),
    Convert(convert::Args),
    Report(report::Args),
    Trace(trace::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// Runs the whole `queens` command line on this process's arguments, with the strategies of `registry`.
///
/// Some commands start this executable again, to run a solver in a process of its own. So `main` should
/// build the same registry each time, and do little else before this call.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     queens::run(queens::registry())
/// }
/// ```
pub fn run(registry: Registry) -> ExitCode {
    memory::prepare();
    queens_programs::serve_as_keeper();
    if let Some(served) = serve_parent(&registry) {
        return served.map_or_else(|error| complain(&error.into()), |()| Status::Answered).code().into();
    }
    let command = Cli::parse().command;
    let app = App { registry, context: interruptible_context() };
    let result: anyhow::Result<Status> = match command {
        Command::Solve(args) => solve::run(args, &app),
        Command::Count(args) => count::run(args, &app),
        Command::Verify(args) => verify::run(args, &app),
        Command::Bench(args) => bench::run(args, &app),
        Command::Strategies(args) => strategies::run(args, &app),
        Command::Generate(args) => generate::run(args, &app),
        Command::Check(args) => check::run(args, &app),
        Command::Convert(args) => convert::run(args, &app),
        Command::Report(args) => report::run(args, &app),
        Command::Trace(args) => trace::run(args, &app),
        Command::Merge(args) => merge::run(args, &app),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Answered,
        Err(error) => complain(&error),
    };
    ExitCode::from(status.code())
}
