//! The command line: parse, dispatch, and turn the result into an exit status.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use queens_core::{Context, Registry};

use crate::commands::{
    bench, check, completions, convert, count, merge, report, solve, strategies, trace, verify,
};
use crate::interrupt::interruptible_context;
use crate::status::{Status, complain, is_closed_pipe};

const AFTER_HELP: &str = "\
Examples:
  queens solve 8 --limit 1    the first solution
  queens count 18             the number of solutions
  queens verify               check that the strategies agree
  queens bench 8..13          who is fastest, and by how much

Exit status: 0 answered, 1 a check failed, 2 bad usage or input, 3 no answer, 130 interrupted.";

/// A workbench for N-queens solvers
#[derive(Parser)]
#[command(name = "queens", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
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
    Check(check::Args),
    Convert(convert::Args),
    Report(report::Args),
    Trace(trace::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

/// What every command is given.
pub(crate) struct App {
    /// The strategies compiled into this executable.
    pub(crate) registry: Registry,
    /// The root of every context. A signal cancels it.
    pub(crate) context: Context,
}

/// Runs the whole `queens` command line on this process's arguments, with the strategies of `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     queens::run(queens::registry())
/// }
/// ```
pub fn run(registry: Registry) -> ExitCode {
    let command = Cli::parse().command;
    let app = App { registry, context: interruptible_context() };
    let result: anyhow::Result<Status> = match command {
        Command::Solve(args) => solve::run(args, &app),
        Command::Count(args) => count::run(args, &app),
        Command::Verify(args) => verify::run(args, &app),
        Command::Bench(args) => bench::run(args, &app),
        Command::Strategies(args) => strategies::run(args, &app),
        Command::Check(args) => check::run(args, &app),
        Command::Convert(args) => convert::run(args, &app),
        Command::Report(args) => report::run(args, &app),
        Command::Trace(args) => trace::run(args, &app),
        Command::Merge(args) => merge::run(args, &app),
        Command::Completions(args) => completions::run(args),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Answered,
        Err(error) => complain(&error),
    };
    ExitCode::from(status.code())
}
