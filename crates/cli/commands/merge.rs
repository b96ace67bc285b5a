//! `queens merge`.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use queens_core::Problem;
use queens_runs::{Merge, Total};

use crate::app::App;
use crate::commands::count::{Answer, Format, Line, Output, from_total};
use crate::options::run::named;
use crate::options::targets::arguments_of;
use crate::progress::rough_time;
use crate::status::{Status, remark};

/// Add up the shards of a count
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files that hold the output of `count --shard`, or its finished checkpoints; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Count solutions that differ by a rotation or a reflection once
    #[arg(long)]
    unique: bool,
    /// How to print the total
    #[arg(long, value_name = "FORMAT", default_value_t, ignore_case = true, value_parser = named::<Format>())]
    format: Format,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let mut merge = Merge::default();
    for path in &args.files {
        if path.as_os_str() == "-" {
            merge.read("standard input", Ok(io::stdin()));
        } else {
            merge.read(&path.display().to_string(), File::open(path));
        }
    }
    let command = |problem: &Problem| format!("queens count {}", arguments_of(problem).join(" "));
    let Total { problem, strategy, count, times, thread_time } = merge.total(command)?;
    let count = from_total(count, args.unique, &problem, &app.context)?;

    let time = times.iter().copied().fold(Duration::ZERO, Duration::saturating_add);
    let show = |time: Option<&Duration>| rough_time(time.map_or(0.0, Duration::as_secs_f64));
    remark(&format!(
        "{problem}: shards 1 to {} took from {} to {} each, and {} of thread time in all",
        times.len(),
        show(times.iter().min()),
        show(times.iter().max()),
        show(Some(&thread_time)),
    ));
    let line = Line::new(problem.size().to_string(), Ok(Answer::Exact(count)));
    let mut output = Output::new(args.format, true);
    output.write(&Line { size: Some(problem.size()), strategy: Some(strategy), time: Some(time), ..line })?;
    output.finish()?;
    Ok(Status::Answered)
}
