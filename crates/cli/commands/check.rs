//! `queens check`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};
use queens_core::{Context, Problem};
use queens_formats::{BoardReader, Family, PassedOver, open_file};
use queens_harness::supervisor::Supervisor;
use queens_programs::denies_solutions;
use queens_sys::text::{clipped, counted, printable_path};

use crate::check::{Gap, Survey};
use crate::cli::app::App;
use crate::cli::options::run::{RunOptions, ThreadOption, named};
use crate::cli::options::targets::{SourceOptions, is_position};
use crate::cli::progress::watch;
use crate::cli::status::{Status, was_read};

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
    let source: Box<dyn Read + Send> = match piped {
        true => Box::new(io::stdin()),
        false if is_position(&name) => Box::new(io::Cursor::new(name.clone())),
        false => Box::new(open_file(&args.file).with_context(|| name.clone())?),
    };
    let reader = BoardReader { size: None, family: args.board_format, base: args.base };

    let context = args.run.start(&args.threads.apply(args.run.context(&app.context)?));
    let constraints = args.source.constraints;
    let take = move |context: &Context| {
        Ok(Survey::take(reader, source, given, |size| constraints.on(size), context))
    };
    // A pipe may fall silent, or go on for ever with no board, so the reading is supervised like a search.
    let supervised = || Supervisor::default().call(&context, None, take);
    let mut survey = watch(&format!("checking {name}"), None, &context, supervised)??;
    say(&survey.findings)?;
    if let Some(error) = survey.unreadable.take() {
        return Err(error).context(name);
    }
    if survey.boards() == 0 {
        require_denial(&survey.passed_over).context(name)?;
    }
    if survey.problems.is_empty() {
        say("FAILED: no boards; if there should be none, name the problem with --problem\n")?;
        return Ok(Status::CheckFailed);
    }

    let exhaustive = args.complete || survey.boards() == 0;
    let mut faults: Vec<String> = [(survey.invalid, "invalid"), (survey.repeats.count, "repeated")]
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, fault)| format!("{number} {fault}"))
        .collect();
    for problem in survey.problems.values().filter(|_| exhaustive) {
        let search = || survey.missing(problem, &app.registry, &context);
        if let Some(gap) = watch("looking for a missing solution", None, &context, search)? {
            say(&gap.example)?;
            faults.push(missing(problem, &gap, &survey));
        }
    }
    say(&format!("{}\n", verdict(&survey, exhaustive, &faults)))?;
    Ok(if faults.is_empty() { Status::Answered } else { Status::CheckFailed })
}

/// A file with no boards claims that there are none only if it is empty or says so.
fn require_denial(PassedOver { first, text, .. }: &PassedOver) -> anyhow::Result<()> {
    match first {
        Some(line) if !denies_solutions(text) => bail!(
            "line {line}: `{}` is not a board in any known form, and nothing here says that there is no solution",
            clipped(text.lines().next().unwrap_or("").trim(), 40)
        ),
        _ => Ok(()),
    }
}

/// Prints `text`. The exit status is the verdict, so it stands even if nobody reads on.
fn say(text: &str) -> anyhow::Result<()> {
    was_read(io::stdout().write_all(text.as_bytes())).map(drop)
}

fn missing(problem: &Problem, gap: &Gap, survey: &Survey) -> String {
    let of = if survey.problems.len() > 1 { format!(" for n = {}", problem.size()) } else { String::new() };
    match gap.total {
        Some(total) => {
            format!("{} of the {total} solutions missing{of}", total - u128::from(survey.distinct(problem)))
        }
        None => format!("at least one solution missing{of}"),
    }
}

/// `n = 8 with 1 fixed queen`, or `n = 4, 5 and 6`.
fn subject(survey: &Survey) -> String {
    let sizes: Vec<String> = survey.problems.keys().map(u32::to_string).collect();
    match (&sizes[..], survey.problems.values().next()) {
        ([first, _, _, _, _, _, .., last], _) => format!("{} sizes from n = {first} to {last}", sizes.len()),
        ([others @ .., last], _) if !others.is_empty() => format!("n = {} and {last}", others.join(", ")),
        (_, problem) => problem.map(Problem::to_string).unwrap_or_default(),
    }
}

fn verdict(survey: &Survey, exhaustive: bool, faults: &[String]) -> String {
    let finding = match (survey.boards(), exhaustive) {
        _ if !faults.is_empty() => &faults.join(", "),
        (0, _) => "there is no solution",
        (1, false) => "valid",
        (1, true) => "valid, and the only solution",
        (_, false) => "all valid, none repeated",
        (_, true) => "all valid, none repeated, none missing",
    };
    let word = if faults.is_empty() { "ok" } else { "FAILED" };
    let mut verdict =
        format!("{word}: {} for {}: {finding}", counted(survey.boards() as usize, "board"), subject(survey));
    if survey.shown_again() > 0 {
        verdict += &format!("; {} shown again in another form", survey.shown_again());
    }
    if let PassedOver { lines, first: Some(first), .. } = survey.passed_over {
        let which = if lines == 1 { "" } else { "from " };
        verdict +=
            &format!("; passed over {} of other text ({which}line {first})", counted(lines as usize, "line"));
    }
    verdict
}
