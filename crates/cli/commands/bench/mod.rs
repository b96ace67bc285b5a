//! `queens bench`.

mod args;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context as _, bail};
use queens::jobs::{BenchOptions, Solvers};
use queens::{Benchmark, Comparison};
use queens_harness::bench::{Baseline, Cause, CellSummary, Results, ResultsFile};
use queens_harness::program::Program;
use queens_programs::{Host, Purpose};
use queens_report::{Sheet, listed, wrapped};
use queens_sys::files::is_same_file;
use queens_sys::text::{printable, printable_path};

pub(crate) use self::args::Args;
use self::args::Format;
use crate::cli::App;
use crate::cli::advice::advised;
use crate::cli::commands::notes::{remark_on_programs, remarks_on};
use crate::cli::commands::report::load;
use crate::cli::options::strategy::prepare;
use crate::cli::status::{COLUMNS, REMARKED, Status, complain, remark, was_read};
use crate::cli::terminal::Terminal;

/// The most problems without an answer that are named.
const MOST_ERRORS: usize = 10;
/// The lines of the screen that are left for advice after the warnings and errors.
const CLOSING_REMARKS: usize = 1;

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategies.plugins.take_sources(&mut args.targets);
    let baseline: Option<Results> = args.baseline.as_deref().map(load).transpose()?;
    if let (Some(path), Some(baseline)) = (&args.save, &args.baseline)
        && is_same_file(path, baseline)
    {
        bail!("--save would replace the baseline {}; save under another name", printable_path(path));
    }
    let (instances, mut status) = args.targets.load_readable()?;
    if instances.is_empty() && status != Status::Answered {
        return Ok(status);
    }
    let open = |path| ResultsFile::new(path, status != Status::Answered).with_context(|| cannot_save(path));
    let file: Option<Arc<ResultsFile>> = args.save.as_deref().map(open).transpose()?.map(Arc::new);

    let solvers = select(&args, app)?;
    let instances = (!args.targets.is_empty()).then_some(instances);
    let context = args.run.context(&app.context)?;
    let terminal = Terminal::default();
    let mut comparison = benchmark(&args, file.clone())
        .compare(&solvers, instances, baseline.as_ref(), &terminal, &context)
        .map_err(advised)?;
    let contenders = &comparison.results.contenders;
    let is_ranked = |name: &str| !contenders.iter().any(|it| it.strategy == name && it.rejection.is_some());
    let ranked = Vec::from_iter(solvers.users_programs().filter(|program| is_ranked(&program.name)));
    let unread = (status != Status::Answered)
        .then(|| "warning: some targets could not be read, and are left out".to_owned());
    let on_programs = ranked.iter().flat_map(|program| remarks_on(program));
    comparison.results.remarks = unread.into_iter().chain(terminal.into_said()).chain(on_programs).collect();
    let results = &comparison.results;
    // A run that was stopped before it had anything must not replace an earlier one.
    if let Some(file) = file.filter(|_| !results.cells.is_empty()) {
        match file.save(results).with_context(|| cannot_save(file.path())) {
            Ok(None) => {}
            Ok(Some(aside)) => remark(&format!(
                "{} holds a whole run and is kept; this part of a run is in {}",
                printable_path(file.path()),
                printable_path(aside)
            )),
            Err(error) => status = complain(&error),
        }
    }

    let sheet =
        Sheet::new(results, baseline.as_ref().map(|results| Baseline { results, threshold: args.threshold }));
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args.format {
        Format::Table if args.verbose => sheet.write_text(&mut out),
        Format::Table => sheet.write_overview(REMARKED.load(Relaxed) + CLOSING_REMARKS, &mut out),
        Format::Markdown => sheet.write_markdown(&mut out),
        Format::Json => sheet.write_json(&mut out),
        Format::Csv => sheet.write_csv(&mut out),
    };
    was_read(written.and_then(|()| out.flush()))?;
    if args.remarks_on_each() {
        remark_on_programs(ranked);
    } else {
        let doubted =
            Vec::from_iter(ranked.iter().filter(|it| !it.doubts.is_empty()).map(|it| it.name.as_str()));
        if !doubted.is_empty() {
            let names = printable(&listed(&doubted));
            remark(&format!("warning: something looks like a fault in {names}; --verbose says what"));
        }
    }
    Ok(status.max(conclude(&sheet, &comparison, args.remarks_on_each())))
}

/// The strategies, the user's programs, and the textbook searches in their languages.
fn select(args: &Args, app: &App) -> anyhow::Result<Solvers> {
    let narrowly = |text: &str| remark(&wrapped(text, COLUMNS - 2).join("\n  "));
    let on_a_program: fn(&str) = if args.remarks_on_each() { narrowly } else { |_| {} };
    // The programs are verified before they are timed.
    let host = Host::new(Purpose::Timings, args.strategies.terms.0, &app.context, on_a_program);
    let specs = args.strategies.plugins.specs(&app.registry)?;
    let mut programs = prepare(&host, specs, &args.strategies.names, app)?;
    add_textbooks(&mut programs, &host);
    Ok(Solvers::new(app.registry.clone(), programs, &args.strategies.names)?)
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", printable_path(path))
}

fn benchmark(
    Args { workload, strategies, sampling, run, .. }: &Args,
    draft: Option<Arc<ResultsFile>>,
) -> Benchmark {
    Benchmark::with_options(BenchOptions {
        workload: *workload,
        timeout: run.timeout,
        budget: sampling.budget,
        rounds: sampling.rounds.map(usize::from),
        seeds: sampling.seeds.map(|seeds| seeds as usize),
        threads: sampling.threads.iter().copied().map(usize::from).collect(),
        paths: sampling.paths.clone(),
        skips_work: sampling.no_work,
        is_class: strategies.plugins.has_class(),
        has_children: true,
        draft,
    })
}

/// Adds the textbook search in the language of each of the `programs`, unless its name is taken.
fn add_textbooks(programs: &mut Vec<Program>, host: &Arc<Host>) {
    for index in 0..programs.len() {
        let language = programs[index].language;
        // Two files in one language share one.
        let is_there = programs.iter().any(|it| it.textbook_of.is_some() && it.language == language);
        if !is_there
            && let Some(textbook) = host.textbook(&programs[index])
            && programs.iter().all(|program| program.name != textbook.name)
        {
            programs.push(textbook);
        }
    }
}

/// Remarks on whatever is doubtful or wrong, and returns the status that it calls for.
fn conclude(sheet: &Sheet, comparison: &Comparison, remarks_on_each: bool) -> Status {
    let results = sheet.summary.results;
    sheet.warnings.iter().for_each(|warning| remark(&format!("warning: {}", printable(warning))));
    // A size that nobody asked for may be refused, as long as another was measured.
    let may_refuse = comparison.has_default_sizes && !sheet.summary.headline().is_empty();
    let refusals = if may_refuse { Vec::new() } else { sheet.refusals() };
    let defeats = sheet.defeats();
    if remarks_on_each {
        sheet.faults().iter().for_each(|error| remark(&format!("error: {error}")));
    }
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
        |row: &CellSummary| row.contender.outside && row.cell.status.is_fault() && row.cell.found_nothing();
    if !results.settings.workload.counts()
        && (sheet.summary.rows.iter().any(found_nothing) || comparison.has_missed_solution)
    {
        remark("if a program is a search that may miss a solution, give --incomplete");
    }
    if !results.complete {
        Status::Interrupted
    } else if !refusals.is_empty() || has(Cause::Unavailable) {
        Status::BadInput
    } else if has(Cause::Wrong) || has(Cause::Failed) || sheet.has_regression() {
        Status::CheckFailed
    } else if has(Cause::Lookup) {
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
