//! `queens solve`.

mod chessboard;
mod output;
mod svg;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use queens::jobs::{ListOptions, Listing, Obstacle, start_clock};
use queens_core::Problem;

use self::output::{BoardOutput, Format};
use crate::cli::App;
use crate::cli::advice::{QUICKER, advised};
use crate::cli::commands::notes::{remark_on_programs, warn_of, warn_unconfirmed};
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::TargetOptions;
use crate::cli::status::{Status, is_closed_pipe, remark};
use crate::cli::terminal::Terminal;

/// Print the solutions of one board
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Stop after K solutions
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// One solution, found by the quickest way
    #[arg(long, conflicts_with_all = ["limit", "unique", "sorted"])]
    any: bool,
    /// Only the least of each solution's rotations and reflections
    #[arg(long)]
    unique: bool,
    /// In lexicographic order of the columns, whatever the strategy and the board
    #[arg(long)]
    sorted: bool,
    /// How to write the boards [default: grid, or a chessboard on a terminal]
    #[arg(long, short, ignore_case = true, value_parser = Format::parser())]
    format: Option<Format>,
    #[command(flatten)]
    strategy: StrategyOptions,
    #[command(flatten)]
    target: TargetOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategy.plugins.take_sources(&mut args.target);
    let problem: Arc<Problem> = Arc::new(args.target.load_one()?.problem);
    let settings = args.threads.apply(args.run.context(&app.context)?);
    let options = ListOptions { limit: args.limit, any: args.any, unique: args.unique, sorted: args.sorted };
    let solvers = args.strategy.select_one(app)?;
    let listing = Listing::new(&solvers, options, &problem, &settings).map_err(advised)?;
    let obstacle = Obstacle::find(&problem);
    let output = BoardOutput::new(args.format, &problem, obstacle.is_some())?;

    let context = &start_clock(&settings, args.run.timeout);
    let has_no_bar = listing.is_streamed() && io::stdout().is_terminal();
    let patience = has_no_bar.then(|| format!("still searching; {QUICKER}"));
    let (output, listed) =
        output.stream(patience.as_deref(), context, |sink| listing.run(&Terminal::default(), context, sink));

    let boards = output.boards();
    let ended = match listed {
        Ok(()) => output.finish().map_err(Into::into),
        Err(error) => {
            // What went wrong is the news, even if the last boards cannot be written either.
            if !is_closed_pipe(&error) && output.abandon().unwrap_or(false) {
                remark(&format!("the list is incomplete: it ends after solution {boards}"));
            }
            Err(error)
        }
    };
    remark_on_programs(solvers.foremost_programs());
    ended.map_err(|error| match listing.own_solver() {
        Some(name) => error.context(format!("solving {problem} with {name}")),
        None => error,
    })?;
    if let (Some(name), Some(passed)) = (listing.own_solver(), listing.passed()) {
        passed.doubt.iter().for_each(|doubt| warn_of(name, doubt, &problem));
        if passed.confirmed.is_none() {
            let other = if passed.count == 0 { "" } else { "other " };
            warn_unconfirmed(name, &format!("there is no {other}solution for {problem}"));
            return Ok(Status::Answered);
        }
    }
    if boards == 0 && args.limit != Some(0) {
        let reason = obstacle.map(|obstacle| format!(": {obstacle}")).unwrap_or_default();
        remark(&format!("no solution for {problem}{reason}"));
    }
    Ok(Status::Answered)
}
