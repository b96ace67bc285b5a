//! `queens bench`.

mod args;
mod setup;
mod why;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context as _, bail};
use indicatif::{ProgressBar, ProgressStyle};
use queens_core::internal::{printable, printable_path};
use queens_external::{Purpose, SourceFile};
use queens_formats::check_replaceable;
use queens_harness::bench::{Baseline, Experiment, Results, Row, Trend, store};
use queens_report::{Sheet, wrapped};

pub(crate) use self::args::Args;
use self::args::Format;
use crate::cli::app::App;
use crate::cli::commands::notes::remark_on_programs;
use crate::cli::commands::report::load;
use crate::cli::status::{COLUMNS, REMARKED, Status, complain, remark, was_read};
use crate::selection::Selection;

/// How often a long run saves what it has, in case it is killed outright.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// The most problems without an answer that are named.
const MOST_ERRORS: usize = 10;
/// The lines of the screen that are left for advice after the warnings and errors.
const CLOSING_REMARKS: usize = 1;

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategies.plugins.take_sources(&mut args.targets);
    let baseline: Option<Results> = args.baseline.as_deref().map(load).transpose()?;
    if let Some(path) = &args.save {
        if args
            .baseline
            .as_ref()
            .is_some_and(|baseline| baseline.canonicalize().ok() == path.canonicalize().ok())
        {
            bail!("--save would replace the baseline {}; save under another name", printable_path(path));
        }
        check_replaceable(path, store::FORMAT).with_context(|| cannot_save(path))?;
    }
    let (instances, mut status) = args.targets.load_readable()?;
    if instances.is_empty() && status != Status::Answered {
        return Ok(status);
    }

    let narrowly = |text: &str| remark(&wrapped(text, COLUMNS - 2).join("\n  "));
    let programs =
        args.strategies.plugins.load(Purpose::Answers, args.run.timeout, &app.context, narrowly)?;
    let registry = why::with_textbooks(&app.registry, &programs);
    let selection = Selection::new(registry, programs.solvers, &args.strategies.names)?;
    let experiment = setup::experiment(&args, &selection, instances, baseline.as_ref())?;
    let results = measure(&experiment, &programs.sources, app, args.save.as_deref());
    // A run that was stopped before it had anything must not replace an earlier one.
    if let Some(path) = args.save.as_deref().filter(|_| !results.cells.is_empty())
        && let Err(error) = store::save(&results, path).with_context(|| cannot_save(path))
    {
        status = complain(&error);
    }

    let sheet = Sheet::new(
        &results,
        baseline.as_ref().map(|results| Baseline { results, threshold: args.threshold }),
    );
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args.format {
        Format::Table if args.verbose => sheet.write_text(&mut out),
        Format::Table => sheet.write_overview(REMARKED.load(Relaxed) + CLOSING_REMARKS, &mut out),
        Format::Markdown => sheet.write_markdown(&mut out),
        Format::Json => sheet.write_json(&mut out),
        Format::Csv => sheet.write_csv(&mut out),
    };
    was_read(written.and_then(|()| out.flush()))?;
    remark_on_programs(&selection.plugged);
    Ok(status.max(conclude(&sheet, experiment.has_default_sizes)))
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", printable_path(path))
}

/// Runs the experiment, with a line of progress on a terminal.
fn measure(experiment: &Experiment, sources: &[Arc<SourceFile>], app: &App, save: Option<&Path>) -> Results {
    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid");
    let progress = ProgressBar::new_spinner().with_style(style);
    progress.enable_steady_tick(Duration::from_millis(500));
    let mut saved = Instant::now();
    let mut results = experiment.run(&app.context, &mut |step| {
        let (label, board) = (step.results.label(step.contender), &step.results.problems[step.problem]);
        progress.set_message(printable(&format!("{}: {label} on {}", step.stage, board.name)));
        if let Some(path) = save.filter(|_| saved.elapsed() >= SAVE_INTERVAL) {
            // If this keeps failing, the last save reports it.
            let _ = store::save(step.results, path);
            saved = Instant::now();
        }
    });
    if experiment.count_work && results.settings.seeds.is_none() {
        let watch = |name: &str| progress.set_message(printable(&format!("profiling {name}")));
        why::add_profiles(&mut results, sources, &app.context, &watch);
    }
    progress.finish_and_clear();
    results
}

/// Remarks on whatever is doubtful or wrong, and returns the status that it calls for.
fn conclude(sheet: &Sheet, has_default_sizes: bool) -> Status {
    let results = sheet.summary.results;
    sheet.warnings.iter().for_each(|warning| remark(&format!("warning: {}", printable(warning))));
    // A size that nobody asked for may be refused, as long as another was measured.
    let may_refuse = has_default_sizes && !sheet.summary.headline().is_empty();
    let refusals = if may_refuse { Vec::new() } else { sheet.refusals() };
    let (faults, defeats) = (sheet.faults(), sheet.defeats());
    faults.iter().for_each(|error| remark(&format!("error: {error}")));
    for errors in [&refusals, &defeats] {
        errors.iter().take(MOST_ERRORS).for_each(|error| remark(&format!("error: {error}")));
        if errors.len() > MOST_ERRORS {
            remark(&format!("error: likewise on {} more problems", errors.len() - MOST_ERRORS));
        }
    }
    if results.cells.iter().any(|cell| cell.status == queens_harness::bench::Status::Wrong) {
        remark("`queens verify` finds the smallest problem that a solver gets wrong, and explains the fault");
    }
    let found_nothing = |row: &Row| row.cell.status.is_fault() && row.cell.count.as_deref() == Some("0");
    if !results.settings.workload.counts()
        && sheet.summary.rows.iter().any(|row| row.contender.outside && found_nothing(row))
    {
        remark("if a program is a search that may miss a solution, give --incomplete");
    }
    if !results.complete {
        Status::Interrupted
    } else if !refusals.is_empty()
        || results.cells.iter().any(|cell| cell.status == queens_harness::bench::Status::Unavailable)
    {
        Status::BadInput
    } else if !faults.is_empty() || sheet.number_of(Trend::Regression) > 0 {
        Status::CheckFailed
    } else if let Some(mismatch) = &sheet.mismatch {
        remark(&format!("error: nothing could be compared with the baseline: {mismatch}"));
        Status::BadInput
    } else if !defeats.is_empty() {
        Status::NoAnswer
    } else {
        Status::Answered
    }
}
