//! `queens solve`.

mod chessboard;
pub(super) mod guard;
mod output;
mod search;
mod sorted;
mod svg;

use std::io::{self, IsTerminal};

use queens_core::Problem;

use self::output::{Format, Output};
use self::search::Search;
use crate::app::App;
use crate::options::run::{RunOptions, ThreadOption};
use crate::options::strategy::StrategyOptions;
use crate::options::targets::TargetOptions;
use crate::progress::watch;
use crate::status::{Status, is_closed_pipe, remark};

/// Print the solutions of one board
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    wanted: Wanted,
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

// Which solutions to print, and in what order.
#[derive(clap::Args, Clone, Copy)]
struct Wanted {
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
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let problem: Problem = args.target.load_one()?.problem;
    let settings = args.threads.apply(args.run.context(&app.context)?);
    let search = Search::plan(args.wanted, &problem, &args.strategy.select(app)?)?;
    let mut output = Output::new(args.format, &problem)?;

    let context = args.run.start(&settings);
    let _watchdog = args.run.timeout.filter(|_| !search.is_built_in()).map(guard::watchdog);
    let (label, hint) = (format!("solving {problem}"), search.hint());
    let listed = if !search.streams() {
        watch(&label, hint, &context, || search.gather(&context))
            .and_then(|solutions| output.write_all(&solutions, &context))
    } else if io::stdout().is_terminal() {
        // A progress bar would be drawn in among the boards.
        let patience = format!("still searching; {}", hint.unwrap_or("Ctrl-C stops"));
        output.stream(Some(&patience), &context, |write| search.list(&context, write))
    } else {
        watch(&label, hint, &context, || output.stream(None, &context, |write| search.list(&context, write)))
    };

    let boards = output.boards();
    if let Err(error) = listed {
        if !is_closed_pipe(&error) && output.abandon()? {
            remark(&format!("the list is incomplete: it ends after solution {boards}"));
        }
        return Err(error);
    }
    output.finish()?;
    if boards == 0 && args.wanted.limit != Some(0) {
        remark(&format!("no solution for {problem}"));
    }
    Ok(Status::Answered)
}
