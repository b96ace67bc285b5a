//! `queens solve`.

mod chessboard;
mod output;
mod svg;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use queens_core::{Problem, Solver};

use self::output::{Format, Output};
use crate::cli::app::App;
use crate::cli::commands::notes::{remark_on_programs, warn_of, warn_unconfirmed};
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::TargetOptions;
use crate::cli::progress::watch;
use crate::cli::status::{Status, is_closed_pipe, remark};
use crate::list::{Method, Search, Wanted};
use crate::obstacle::Obstacle;

const QUICKER: &str = "--any is the quickest way to one solution, and `queens count` to their number";
const SORTING: &str = "this strategy has to find every solution before --sorted can print the first";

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
    let wanted = Wanted { limit: args.limit, any: args.any, unique: args.unique, sorted: args.sorted };
    let selection = args.strategy.select_one(app)?;
    let search = Search::new(&selection, wanted, &problem, &settings)?;
    let gated = search.gated.clone();
    let obstacle = Obstacle::find(&problem);
    let mut output = Output::new(args.format, &problem, obstacle.is_some())?;

    let (context, label) = (args.run.start(&settings), format!("solving {problem}"));
    let (output, listed) = match search.method {
        // A progress bar would be drawn in among the boards.
        Method::Stream if io::stdout().is_terminal() => {
            output.stream(Some(&format!("still searching; {QUICKER}")), &context, |sink| {
                search.stream(&context, sink)
            })
        }
        Method::Stream => watch(&label, Some(QUICKER), &context, || {
            output.stream(None, &context, |sink| search.stream(&context, sink))
        }),
        method => {
            let gathered = watch(&label, (method == Method::Sort).then_some(SORTING), &context, || {
                search.gather(&context)
            });
            let written =
                gathered.map_err(Into::into).and_then(|solutions| output.write_all(&solutions, &context));
            (output, written)
        }
    };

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
    remark_on_programs(&selection, selection.pointed_at());
    ended.map_err(|error| match &gated {
        Some(gated) => error.context(format!("{label} with {}", gated.name())),
        None => error,
    })?;
    if let Some(gated) = gated
        && let Some(Ok(passed)) = gated.last()
    {
        passed.doubt.iter().for_each(|doubt| warn_of(gated.name(), doubt, &problem));
        if passed.confirmed.is_none() {
            let other = if passed.count == 0 { "" } else { "other " };
            warn_unconfirmed(gated.name(), &format!("there is no {other}solution for {problem}"));
            return Ok(Status::Answered);
        }
    }
    if boards == 0 && args.limit != Some(0) {
        let reason = obstacle.map(|obstacle| format!(": {obstacle}")).unwrap_or_default();
        remark(&format!("no solution for {problem}{reason}"));
    }
    Ok(Status::Answered)
}
