//! `queens convert`.

use std::io;

use queens_formats::ExportFormat;

use crate::cli::app::App;
use crate::cli::options::run::named;
use crate::cli::options::targets::TargetOptions;
use crate::cli::status::{Status, complain, remark};

/// Rewrite an instance for another tool
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The format to write; json, param and uva can hold several instances, and dimacs and grid one
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<ExportFormat>())]
    to: ExportFormat,
    #[command(flatten)]
    targets: TargetOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let instances = match args.to {
        ExportFormat::Dimacs | ExportFormat::Grid => vec![Ok(args.targets.load_one()?)],
        _ => args.targets.load()?,
    };
    let mut status = Status::Answered;
    let mut problems = Vec::new();
    for instance in &instances {
        match instance {
            Ok(instance) => problems.push(&instance.problem),
            Err(unreadable) => status = status.max(complain(&unreadable.error)),
        }
    }
    let until_stopped = problems.iter().copied().take_while(|_| app.context.check().is_ok());
    args.to.write_all(until_stopped, io::stdout().lock())?;
    app.context.check()?;
    let has_diagonals = problems.iter().any(|problem| !problem.excluded_diagonals().is_empty());
    if args.to == ExportFormat::Param && has_diagonals {
        remark("every diagonal listed is excluded: read this back with --first-diagonals all");
    }
    Ok(status)
}
