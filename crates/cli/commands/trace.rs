//! `queens trace`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context as _;
use clap::value_parser;
use queens::jobs::{Recording, TraceOptions, Traced, View};
use queens_core::Problem;
use queens_harness::trace::Trace;
use queens_programs::{Host, Purpose, Terms};
use queens_report::{Document, write_calls, write_trace, write_trace_page};
use queens_sys::text::{printable, printable_path};

use super::documents;
use super::notes::remark_on_programs;
use crate::cli::App;
use crate::cli::advice::advised;
use crate::cli::options::plugins::PluginOptions;
use crate::cli::options::run::RunOptions;
use crate::cli::options::strategy::select;
use crate::cli::options::targets::TargetOptions;
use crate::cli::status::{Status, remark};

const AFTER_HELP: &str = "\
Examples:
  queens trace 4                                the steps of naive
  queens trace 6 -o trace.html                  the backtracking searches side by side
  queens trace 4 solution.py                    a Python file's own search, line by line
  queens trace 6 mine.py -s naive -o page.html  the same on the board, beside naive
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
    /// End each line with the strategy's own data or all of a file's variables, as the page does
    #[arg(long)]
    state: bool,
    /// The variable in which a Python file keeps its queens [default: found from its values]
    #[arg(long, value_name = "NAME")]
    watch: Option<String>,
    /// Show a Python file's calls and prints in place of its board
    #[arg(long, conflicts_with = "watch")]
    calls: bool,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Stop each strategy after this many steps
    #[arg(long, value_name = "STEPS", default_value_t = TraceOptions::USUAL_STEPS, value_parser = value_parser!(u32).range(1..=i64::from(TraceOptions::MOST_STEPS)))]
    max_steps: u32,
    #[command(flatten)]
    target: TargetOptions,
    #[command(flatten)]
    plugins: PluginOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.plugins.take_sources(&mut args.target);
    let problem: Problem = args.target.load_one()?.problem;
    TraceOptions::admit(&problem)?;
    if let Some(path) = &args.output {
        documents::check(path, Document::Trace)?;
    }
    let host = Host::new(
        Purpose::Answers,
        Terms { timeout: args.run.timeout, has_threads: false },
        &app.context,
        remark,
    );
    let solvers = select(&host, args.plugins.specs(&app.registry)?, &args.names, app)?;
    let max_steps = args.max_steps as usize;
    let options = TraceOptions {
        max_steps,
        limit: args.limit,
        is_for_page: args.output.is_some(),
        timeout: args.run.timeout,
        view: if args.calls { View::Calls } else { args.watch.take().map_or(View::Board, View::Variable) },
    };
    let traced =
        Traced::record(&solvers, &problem, &options, &args.run.context(&app.context)?).map_err(advised)?;

    if traced.failure.is_some() {
        args.output = args.output.as_deref().map(documents::path_for_a_part).transpose()?;
    }
    let is_cut_short = traced.is_cut_short();
    show(traced.recordings, &problem, &args)?;
    traced.without_board.into_iter().for_each(|why| remark(&format!("{:#}", advised(why))));
    if is_cut_short {
        remark(&format!(
            "the trace is capped at {max_steps} steps; raise --max-steps, or take a smaller board"
        ));
    }
    remark_on_programs(solvers.users_programs());
    traced.failure.map_or(Ok(Status::Answered), |(name, error)| Err(error).context(printable(&name)))
}

fn show(recordings: Vec<Recording>, problem: &Problem, args: &Args) -> anyhow::Result<()> {
    if let Some(path) = &args.output {
        let traces: Vec<Trace> = recordings.into_iter().filter_map(Recording::into_steps).collect();
        documents::write(path, Document::Trace, |out| write_trace_page(&traces, problem, out))?;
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
