//! `queens bench`.

mod args;
mod setup;
mod why;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context as _, bail};
use indicatif::{ProgressBar, ProgressStyle};
use queens_core::Error;
use queens_harness::bench::{Baseline, Cause, Contender, Experiment, Results, Row, Trend, store};
use queens_oracle::Fault;
use queens_programs::{Host, Purpose};
use queens_report::{Sheet, wrapped};
use queens_sys::files::check_replaceable;
use queens_sys::text::{printable, printable_path};

pub(crate) use self::args::Args;
use self::args::Format;
use crate::cli::app::App;
use crate::cli::commands::notes::remark_on_programs;
use crate::cli::commands::report::load;
use crate::cli::options::strategy::prepare;
use crate::cli::status::{COLUMNS, REMARKED, Status, complain, remark, was_read};
use crate::lineup::{Rejected, screen};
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

    let selection = select(&args, app)?;
    let rejected = verify_quickly(&selection, &args, app)?;
    let experiment = setup::experiment(&args, &selection, &rejected, instances, baseline.as_ref())?;
    let results = measure(&experiment, app, args.save.as_deref());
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
    let ranked = selection.plugged.iter().filter(|solver| !rejected.contains_key(solver.name()));
    remark_on_programs(&selection, &Vec::from_iter(ranked.cloned()));
    Ok(status.max(conclude(&sheet, &experiment)))
}

/// The strategies, the user's programs, and the textbook searches in their languages.
fn select(args: &Args, app: &App) -> anyhow::Result<Selection> {
    let narrowly = |text: &str| remark(&wrapped(text, COLUMNS - 2).join("\n  "));
    // The programs are verified before they are timed.
    let host = Host::new(Purpose::Timings, args.run.timeout, &app.context, narrowly);
    let mut programs = prepare(&host, args.strategies.plugins.specs(narrowly)?, app)?;
    why::add_textbooks(&mut programs, &host);
    Ok(Selection::new(app.registry.clone(), programs, &args.strategies.names)?)
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", printable_path(path))
}

/// A line of progress on a terminal. It is cleared when it is dropped.
fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid");
    let progress = ProgressBar::new_spinner().with_style(style);
    progress.enable_steady_tick(Duration::from_millis(500));
    progress
}

fn verify_quickly(selection: &Selection, args: &Args, app: &App) -> Result<Rejected, Error> {
    let progress = progress_line();
    let watch = |name: &str| progress.set_message(printable(&format!("verifying {name}")));
    screen(selection, &app.context.child().with_seed(args.run.seed), args.run.timeout, &watch)
}

fn measure(experiment: &Experiment, app: &App, save: Option<&Path>) -> Results {
    let progress = progress_line();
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
    let mut remarks: Vec<String> = Vec::new();
    if experiment.count_work && results.settings.seeds.is_none() {
        let watch = |name: &str| progress.set_message(printable(&format!("profiling {name}")));
        remarks = why::add_profiles(&mut results, &experiment.contenders, &app.context, &watch);
    }
    progress.finish_and_clear();
    remarks.iter().for_each(|text| remark(text));
    results
}

/// Remarks on whatever is doubtful or wrong, and returns the status that it calls for.
fn conclude(sheet: &Sheet, experiment: &Experiment) -> Status {
    let results = sheet.summary.results;
    sheet.warnings.iter().for_each(|warning| remark(&format!("warning: {}", printable(warning))));
    // A size that nobody asked for may be refused, as long as another was measured.
    let may_refuse = experiment.has_default_sizes && !sheet.summary.headline().is_empty();
    let refusals = if may_refuse { Vec::new() } else { sheet.refusals() };
    let (faults, defeats) = (sheet.faults(), sheet.defeats());
    faults.iter().for_each(|error| remark(&format!("error: {error}")));
    for errors in [&refusals, &defeats] {
        errors.iter().take(MOST_ERRORS).for_each(|error| remark(&format!("error: {error}")));
        if errors.len() > MOST_ERRORS {
            remark(&format!("error: likewise on {} more problems", errors.len() - MOST_ERRORS));
        }
    }
    let has = |cause: Cause| sheet.summary.exclusions.iter().any(|exclusion| exclusion.cause == cause);
    if has(Cause::Wrong) {
        remark("`queens verify` finds the smallest problem that a solver gets wrong, and explains the fault");
    }
    let found_nothing =
        |row: &Row| row.contender.outside && row.cell.status.is_fault() && row.cell.found_nothing();
    let was_denied = |it: &Contender| matches!(it.rejected, Some((Fault::Missing { .. }, _)));
    if !results.settings.workload.counts()
        && (sheet.summary.rows.iter().any(found_nothing) || experiment.contenders.iter().any(was_denied))
    {
        remark("if a program is a search that may miss a solution, give --incomplete");
    }
    if !results.complete {
        Status::Interrupted
    } else if !refusals.is_empty() || has(Cause::Unavailable) {
        Status::BadInput
    } else if has(Cause::Wrong) || has(Cause::Failed) || sheet.number_of(Trend::Regression) > 0 {
        Status::CheckFailed
    } else if has(Cause::Table) {
        Status::NoAnswer
    } else if let Some(mismatch) = &sheet.mismatch {
        remark(&format!("error: nothing could be compared with the baseline: {mismatch}"));
        Status::BadInput
    } else if !defeats.is_empty() {
        Status::NoAnswer
    } else {
        Status::Answered
    }
}
