//! `queens count`.

mod batch;
mod estimate;
mod long;
mod output;
mod question;
mod resumable;
mod supervise;

use self::long::LongOptions;
pub(crate) use self::output::{Answer, Format, Line, Output};
use self::question::Question;
pub(crate) use self::question::from_total;
use crate::app::App;
use crate::options::run::{RunOptions, ThreadOption, named};
use crate::options::strategy::StrategyOptions;
use crate::options::targets::TargetOptions;
use crate::progress::ProgressOption;
use crate::status::Status;

/// Count solutions
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    question: Question,
    /// How to print the counts; json and csv add a status to each
    #[arg(long, value_name = "FORMAT", default_value_t, ignore_case = true, value_parser = named::<Format>())]
    format: Format,
    #[command(flatten)]
    targets: TargetOptions,
    #[command(flatten)]
    strategy: StrategyOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    progress: ProgressOption,
    #[command(flatten)]
    long: LongOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let context = args.long.apply(args.threads.apply(args.run.context(&app.context)?));
    let selection = args.strategy.select(app)?;
    if let Some(solver) = selection.chosen()? {
        args.long.check(&**solver)?;
    }
    if !args.long.estimate && (args.long.checkpoint.is_some() || args.long.shard.is_some()) {
        resumable::run(&args, &selection, &context)
    } else {
        batch::run(&args, &selection, &context)
    }
}
