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
    /// The format to write; json and param can hold several instances, and dimacs one
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<ExportFormat>())]
    to: ExportFormat,
    #[command(flatten)]
    targets: TargetOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let instances = match args.to {
        ExportFormat::Dimacs => vec![Ok(args.targets.load_one()?)],
        _ => args.targets.load()?,
    };
    let mut status = Status::Answered;
    for instance in &instances {
        app.context.check()?;
        match instance {
            Ok(instance) => args.to.write(&instance.problem, io::stdout().lock())?,
            Err(unreadable) => status = status.max(complain(&unreadable.error)),
        }
    }
    let has_diagonals = instances.iter().flatten().any(|one| !one.problem.excluded_diagonals().is_empty());
    if args.to == ExportFormat::Param && has_diagonals {
        remark("every diagonal listed is excluded: read this back with --first-diagonals all");
    }
    Ok(status)
}
