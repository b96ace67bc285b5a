//! `queens convert`.

use std::io::{self, BufWriter};

use queens_formats::ExportFormat;
use queens_harness::Instance;

use crate::cli::App;
use crate::cli::options::run::named;
use crate::cli::options::targets::{Loaded, TargetOptions};
use crate::cli::status::{Status, complain_in_batch, remark, was_read};

/// Goes with a `param` file that lists diagonals.
pub(super) const ALL_DIAGONALS: &str =
    "every diagonal listed is excluded: read this back with --first-diagonals all";

/// Rewrite an instance for another tool
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The format to write; dimacs, dzn and grid hold one instance, and the others any number
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = named::<ExportFormat>())]
    to: ExportFormat,
    #[command(flatten)]
    targets: TargetOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut status, mut has_diagonals, mut has_reader) = (Status::Answered, false, true);
    let mut write = |loaded: Loaded| {
        app.context.check()?;
        match loaded {
            Ok(Instance { problem, label, .. }) if has_reader => {
                has_diagonals |= !problem.excluded_diagonals().is_empty();
                has_reader = was_read(args.to.append(&problem, &label, &mut out))?;
            }
            Ok(_) => {}
            Err(unreadable) => status = status.max(complain_in_batch(&unreadable.error)),
        }
        Ok(has_reader)
    };
    if args.to.holds_several() {
        args.targets.each(&mut write)?;
    } else {
        write(Ok(args.targets.load_one()?))?;
    }
    was_read(args.to.finish(&mut out))?;
    app.context.check()?;
    if args.to == ExportFormat::Param && has_diagonals {
        remark(ALL_DIAGONALS);
    }
    Ok(status)
}
