//! `queens check`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};
use queens::jobs::{BoardFile, Checked, Gap, start_clock};
use queens_core::Problem;
use queens_formats::open_file;
use queens_reading::{BoardReader, Family, PassedOver};
use queens_sys::text::{clipped, counted, printable_path};

use crate::cli::App;
use crate::cli::options::run::{RunOptions, ThreadOption, named};
use crate::cli::options::targets::{SourceOptions, is_position};
use crate::cli::status::{Status, was_read};
use crate::cli::terminal::Terminal;

/// Say whether the boards in a file are solutions, and if not, why
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of boards, as grids, lists, pairs, chess notation, FEN or another solver's output; a FEN itself;
    /// or - for standard input
    file: PathBuf,
    /// The size or instance file that the boards must solve [default: the free board of their size]
    #[arg(long, value_name = "TARGET", allow_negative_numbers = true)]
    problem: Option<String>,
    /// Also check that no solution is missing
    #[arg(long)]
    complete: bool,
    /// Read only the boards in this form [default: every form]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named::<Family>())]
    board_format: Option<Family>,
    /// The number of the first column in a list of columns [default: 0 if a 0 appears, 1 if n does]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let piped = args.file == Path::new("-");
    let name = if piped { "standard input".to_owned() } else { printable_path(&args.file) };
    ensure!(
        !piped || args.problem.as_deref() != Some("-"),
        "standard input cannot hold both the boards and the problem: put one in a file"
    );
    let given = args.problem.as_deref().map(|target| args.source.load_one(target)).transpose()?;
    let given: Option<Problem> = given.map(|instance| instance.problem);
    let source: Box<dyn Read + Send> = if piped {
        Box::new(io::stdin())
    } else if is_position(&name) {
        Box::new(io::Cursor::new(name.clone()))
    } else {
        Box::new(open_file(&args.file).with_context(|| name.clone())?)
    };
    let reader = BoardReader { size: None, family: args.board_format, base: args.base };
    let file = BoardFile { name: name.clone(), source, reader, problem: given, is_complete: args.complete };

    let context = start_clock(&args.threads.apply(args.run.context(&app.context)?), args.run.timeout);
    let problem_of = move |size: u32| args.source.constraints.on(size);
    let mut checked = file.check(problem_of, &app.registry, &Terminal::default(), &context)?;
    if let Some(error) = checked.unreadable.take() {
        return Err(error).context(name);
    }
    if let (0, None, Some(line)) = (checked.boards(), &checked.gaps, checked.passed_over.first) {
        bail!(
            "{name}: line {line}: `{}` is not a board in any known form, and nothing here says that there is no solution",
            clipped(checked.passed_over.text.lines().next().unwrap_or("").trim(), 40)
        );
    }
    if checked.problems.is_empty() {
        say("FAILED: no boards; if there should be none, name the problem with --problem\n")?;
        return Ok(Status::CheckFailed);
    }

    let mut faults: Vec<String> = [(checked.invalid, "invalid"), (checked.repeats.count, "repeated")]
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, fault)| format!("{number} {fault}"))
        .collect();
    faults.extend(checked.gaps.iter().flatten().map(|gap| missing(gap, &checked)));
    say(&format!("{}\n", verdict(&checked, &faults)))?;
    Ok(if faults.is_empty() { Status::Answered } else { Status::CheckFailed })
}

/// Prints `text`. The exit status is the verdict, so it stands even if nobody reads on.
fn say(text: &str) -> anyhow::Result<()> {
    was_read(io::stdout().write_all(text.as_bytes())).map(drop)
}

fn missing(gap: &Gap, checked: &Checked) -> String {
    let of = if checked.problems.len() > 1 { format!(" for n = {}", gap.size) } else { String::new() };
    match gap.total {
        Some(total) => {
            format!("{} of the {total} solutions missing{of}", total - u128::from(gap.found))
        }
        None => format!("at least one solution missing{of}"),
    }
}

/// `n = 8 with 1 fixed queen`, or `n = 4, 5 and 6`.
fn subject(checked: &Checked) -> String {
    let sizes: Vec<String> = checked.problems.keys().map(u32::to_string).collect();
    match (&sizes[..], checked.problems.values().next()) {
        ([first, _, _, _, _, _, .., last], _) => format!("{} sizes from n = {first} to {last}", sizes.len()),
        ([others @ .., last], _) if !others.is_empty() => format!("n = {} and {last}", others.join(", ")),
        (_, problem) => problem.map(Problem::to_string).unwrap_or_default(),
    }
}

fn verdict(checked: &Checked, faults: &[String]) -> String {
    let finding = match (checked.boards(), checked.gaps.is_some()) {
        _ if !faults.is_empty() => &faults.join(", "),
        (0, _) => "there is no solution",
        (1, false) => "valid",
        (1, true) => "valid, and the only solution",
        (_, false) => "all valid, none repeated",
        (_, true) => "all valid, none repeated, none missing",
    };
    let word = if faults.is_empty() { "ok" } else { "FAILED" };
    let mut verdict = format!(
        "{word}: {} for {}: {finding}",
        counted(checked.boards() as usize, "board"),
        subject(checked)
    );
    if checked.shown_again() > 0 {
        verdict += &format!("; {} shown again in another form", checked.shown_again());
    }
    if let PassedOver { lines, first: Some(first), .. } = checked.passed_over {
        let which = if lines == 1 { "" } else { "from " };
        verdict +=
            &format!("; passed over {} of other text ({which}line {first})", counted(lines as usize, "line"));
    }
    verdict
}
