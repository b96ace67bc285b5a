//! `queens trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use clap::value_parser;
use queens_core::{Error, Problem, Solver, Task};
use queens_harness::program::{Program, Routine};
use queens_harness::trace::{Calls, Limits, Trace};
use queens_programs::{Host, Purpose};
use queens_report::{TRACE_SIGNATURE, error_of, write_calls, write_trace, write_trace_page};
use queens_sys::text::{printable, printable_path};

use super::notes::remark_on_programs;
use super::report::write;
use crate::cli::app::App;
use crate::cli::options::plugins::PluginOptions;
use crate::cli::options::run::RunOptions;
use crate::cli::options::strategy::prepare;
use crate::cli::options::targets::TargetOptions;
use crate::cli::status::{Status, remark};
use crate::selection::{Selection, is_among};

/// Past this, neither a line of state nor a drawn board can be read.
const MAX_SIZE: u32 = 64;

/// Enough for the whole search of n = 8 by any classic.
const DEFAULT_STEPS: u32 = 50_000;
const MAX_STEPS: i64 = 1_000_000;

const AFTER_HELP: &str = "\
Examples:
  queens trace 4                                the steps of naive
  queens trace 6 -o trace.html                  the backtracking searches side by side
  queens trace 4 solution.py                    a Python file's own calls and prints
  queens trace 4 --plugin 'python3 steps.py'    a plug-in that sends its steps";

/// Show a search step by step, as text or as a page
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The strategies to show [default: your programs; naive, or on a page every backtracking search]
    #[arg(long = "strategy", short = 's', value_name = "NAME", value_delimiter = ',')]
    names: Vec<String>,
    /// Write a page that plays the searches side by side
    #[arg(long, short, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// End each line with the strategy's own data, as the page does
    #[arg(long)]
    state: bool,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Stop each strategy after this many steps
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_STEPS, value_parser = value_parser!(u32).range(1..=MAX_STEPS))]
    max_steps: u32,
    #[command(flatten)]
    target: TargetOptions,
    #[command(flatten)]
    plugins: PluginOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// What is recorded of a strategy or a plug-in, or of a source file by its name.
enum Recording {
    Steps(Trace),
    Calls(String, Calls),
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.plugins.take_sources(&mut args.target);
    let problem: Problem = args.target.load_one()?.problem;
    let n = problem.size();
    ensure!(
        n <= MAX_SIZE,
        "a trace shows boards up to n = {MAX_SIZE}, not {n}; 4 to 8 are the easiest to follow"
    );
    let host = Host::new(Purpose::Answers, args.run.timeout, &app.context, remark);
    let programs = prepare(&host, args.plugins.specs(remark)?, app)?;
    let selection = Selection::new(app.registry.clone(), programs, &args.names)?;
    let routine_of = |solver: &Arc<dyn Solver>| selection.program(solver)?.routine.as_deref().ok();
    let solvers = subjects(&args, &problem, &selection)?;
    for solver in &solvers {
        match selection.program(solver) {
            Some(program) => require_traceable_program(program, &problem, &args)?,
            None => require_traceable_strategy(&**solver, &selection)?,
        }
    }
    solvers.iter().filter_map(routine_of).for_each(Routine::start);

    let context = args.run.start(&args.run.context(&app.context)?);
    let limits = Limits { steps: args.max_steps as usize, solutions: args.limit.unwrap_or(u64::MAX) };
    // A program that fails is shown up to that point.
    let mut failure: Option<(String, Error)> = None;
    let mut recordings: Vec<Recording> = Vec::new();
    for solver in &solvers {
        let name = solver.name().to_owned();
        let failed = if let Some(source) = routine_of(solver).filter(|routine| routine.contract().is_source) {
            let mut calls = Calls::new(limits.steps, n);
            let failed =
                source.calls(&problem, &context, &mut calls).err().map(|fault| error_of(&fault, &problem));
            let has_news = failed.is_none() || !calls.lines.is_empty();
            recordings.extend(has_news.then(|| Recording::Calls(name.clone(), calls)));
            failed
        } else {
            let trace = Trace::record(Arc::clone(solver), &problem, limits, &context)?;
            let failed = trace.failure.clone();
            recordings.push(Recording::Steps(trace));
            failed
        };
        failure = failure.or(failed.map(|error| (name, error)));
    }

    let is_capped = recordings.iter().any(|recording| match recording {
        Recording::Steps(trace) => trace.is_cut_short(),
        Recording::Calls(_, calls) => calls.is_cut_short(),
    });
    show(recordings, &problem, &args)?;
    if is_capped {
        let steps = limits.steps;
        remark(&format!("the trace is capped at {steps} steps; raise --max-steps, or take a smaller board"));
    }
    remark_on_programs(&selection, &solvers);
    failure.map_or(Ok(Status::Answered), |(name, error)| Err(error).context(printable(&name)))
}

fn show(recordings: Vec<Recording>, problem: &Problem, args: &Args) -> anyhow::Result<()> {
    if let Some(path) = &args.output {
        let steps = |recording| if let Recording::Steps(trace) = recording { Some(trace) } else { None };
        let traces: Vec<Trace> = recordings.into_iter().filter_map(steps).collect();
        write(path, TRACE_SIGNATURE, |out| write_trace_page(&traces, problem, out))?;
        remark(&format!("wrote {}; open it in a browser", printable_path(path)));
        return Ok(());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, recording) in recordings.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        match recording {
            Recording::Steps(trace) => write_trace(trace, problem, args.state, &mut out)?,
            Recording::Calls(name, calls) => write_calls(name, calls, problem, &mut out)?,
        }
    }
    Ok(out.flush()?)
}

/// The strategies that were named and the programs that were plugged in, or else the default.
fn subjects(args: &Args, problem: &Problem, selection: &Selection) -> anyhow::Result<Vec<Arc<dyn Solver>>> {
    let Selection { registry, named, plugged, .. } = selection;
    // To name one of several programs is to pick it.
    let picks_a_program = named.iter().any(|solver| is_among(solver, plugged));
    let mut solvers: Vec<_> =
        named.iter().chain(plugged.iter().filter(|_| !picks_a_program)).cloned().collect();
    if solvers.is_empty() {
        let most = if args.output.is_some() { usize::MAX } else { 1 };
        let suitable = registry.iter().filter(|solver| {
            solver.capabilities().reports_events() && solver.supports(Task::List, problem).is_ok()
        });
        solvers.extend(suitable.take(most).cloned());
    }
    ensure!(!solvers.is_empty(), "no strategy can be traced on {problem}; see `queens strategies`");
    Ok(solvers)
}

fn require_traceable_program(program: &Program, problem: &Problem, args: &Args) -> anyhow::Result<()> {
    const PLUG_IN: &str = "a --plugin in any language can send its steps, as docs/tracing.md shows";
    let name = printable(&program.name);
    let routine = program.routine.as_ref().map_err(|fault| error_of(fault, problem)).context(name.clone())?;
    let contract = routine.contract();
    if !contract.is_source {
        ensure!(contract.capabilities.reports_events(), "{name} does not report its steps; {PLUG_IN}");
        return Ok(());
    }
    ensure!(contract.can_be_watched, "{name} is not Python, whose calls can be traced; {PLUG_IN}");
    ensure!(args.output.is_none(), "the calls of {name} are shown as text only, so leave out -o; {PLUG_IN}");
    ensure!(
        args.limit.is_none(),
        "the calls of {name} do not say which is a solution; use --max-steps in place of --limit"
    );
    Ok(())
}

fn require_traceable_strategy(solver: &dyn Solver, selection: &Selection) -> anyhow::Result<()> {
    if solver.capabilities().reports_events() {
        return Ok(());
    }
    let built_in = selection.registry.iter().filter(|it| !is_among(it, &selection.plugged));
    let able = built_in.filter(|solver| solver.capabilities().reports_events());
    let names: Vec<&str> = able.map(|solver| solver.name()).collect();
    bail!("{} does not report its steps; choose from {}", printable(solver.name()), names.join(", "))
}
