//! `queens check`.

mod seen;
mod survey;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use queens_core::{Context, Flow, Problem};
use queens_formats::{BoardFormat, BoardReader, BoardStyle, counted};
use queens_harness::{draw, published};

use self::survey::Survey;
use crate::app::App;
use crate::choose::{Request, default_strategy};
use crate::options::run::{RunOptions, ThreadOption, named};
use crate::options::targets::SourceOptions;
use crate::progress::watch;
use crate::status::{Status, remark};

/// Say whether the boards in a file are solutions, and if not, why
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of boards, as grids, JSON, lists of columns, chess notation or FEN; - for standard input
    file: PathBuf,
    /// The size or instance file that the boards must solve [default: the free board of their size]
    #[arg(long, value_name = "TARGET", allow_negative_numbers = true)]
    problem: Option<String>,
    /// Also check that no solution is missing
    #[arg(long)]
    complete: bool,
    /// How the boards are written [default: as the first ones show]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named::<BoardFormat>())]
    board_format: Option<BoardFormat>,
    /// The number of the first column in a list of columns [default: 0 if a 0 appears, 1 if n does]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    base: Option<u32>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let piped = args.file == Path::new("-");
    let name = if piped { "standard input".to_owned() } else { args.file.display().to_string() };
    ensure!(
        !piped || args.problem.as_deref() != Some("-"),
        "standard input cannot hold both the boards and the problem: put one in a file"
    );
    let given = args.problem.as_deref().map(|target| args.source.load_one(target)).transpose()?;
    let given: Option<Problem> = given.map(|instance| instance.problem);
    let source: Box<dyn Read> = match piped {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(&args.file).with_context(|| name.clone())?),
    };
    let style = BoardStyle::new(args.board_format, args.base);
    let mut reader = BoardReader::new(source, given.as_ref().map(Problem::size), style);

    let context = args.run.start(&args.threads.apply(args.run.context(&app.context)?));
    let mut survey = watch(&format!("checking {name}"), None, &context, || {
        Survey::take(&mut reader, given, |size| args.source.constraints.on(size), &context)
    })?;
    if let Some(error) = survey.unreadable.take() {
        say(&survey.findings)?;
        return Err(error).context(name);
    }
    if let Some([[repeat, line], [original, original_line]]) = survey.repeats.first {
        survey.findings +=
            &format!("board {repeat}, line {line}: it repeats board {original}, line {original_line}\n");
    }
    if let (0, Some((place, text))) = (survey.boards, reader.other_text()) {
        remark(&format!("{name}: {place}: {text} is not a board"));
    }
    say(&survey.findings)?;
    let Some(problem) = &survey.problem else {
        say("FAILED: no boards; if there should be none, name the problem with --problem\n")?;
        return Ok(Status::CheckFailed);
    };

    let exhaustive = args.complete || survey.boards == 0;
    let search = || missing(problem, &survey, app, &context);
    let gap =
        if exhaustive { watch("looking for a missing solution", None, &context, search)? } else { None };
    let (status, verdict) = verdict(problem, &survey, exhaustive, gap.is_some());
    say(&format!("{}{verdict}\n", gap.unwrap_or_default()))?;
    Ok(status)
}

/// Prints `text`. The exit status is the verdict, so it stands even if nobody reads on.
fn say(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// `None` if the file has every solution. Otherwise lines that show one which it lacks, where that is
/// feasible. The search never goes past one more solution than the file has.
fn missing(
    problem: &Problem,
    survey: &Survey,
    app: &App,
    context: &Context,
) -> anyhow::Result<Option<String>> {
    let distinct = u128::from(survey.distinct());
    match problem.is_free().then(|| published::total(problem.size())) {
        Some(Some(total)) if total == distinct => return Ok(None),
        // The counts are published as far as anyone has been able to count, let alone list.
        Some(None) => return Ok(Some(String::new())),
        _ => {}
    }
    let show = |columns: &[u32]| format!("this solution is missing:\n{}", draw::board(problem, columns, &[]));
    if distinct == 0 {
        let found = default_strategy(&app.registry, Request::Any, problem)?.find_any(problem, context)?;
        return Ok(found.map(|solution| show(solution.columns())));
    }
    let (mut listed, mut gap): (u128, Option<String>) = (0, None);
    default_strategy(&app.registry, Request::List, problem)?.solve(problem, context, &mut |columns| {
        listed += 1;
        gap = match survey.seen.contains(columns) {
            Some(present) => (!present).then(|| show(columns)),
            None => (listed > distinct).then(String::new),
        };
        if gap.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
    })?;
    Ok(gap)
}

fn verdict(problem: &Problem, survey: &Survey, exhaustive: bool, incomplete: bool) -> (Status, String) {
    let boards = counted(survey.boards as usize, "board");
    let total = published::total(problem.size()).filter(|_| problem.is_free());
    let lacking = total.map(|total| total - u128::from(survey.distinct()));
    let faults = [
        (survey.invalid > 0).then(|| format!("{} invalid", survey.invalid)),
        (survey.repeats.count > 0).then(|| format!("{} repeated", survey.repeats.count)),
        incomplete.then(|| match lacking.zip(total) {
            Some((lacking, total)) => format!("{lacking} of the {total} solutions missing"),
            None => "at least one solution missing".to_owned(),
        }),
    ];
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    let passed = match (survey.boards, exhaustive) {
        _ if !faults.is_empty() => {
            return (Status::CheckFailed, format!("FAILED: {boards} for {problem}: {}", faults.join(", ")));
        }
        (0, _) => "there is no solution",
        (1, false) => "valid",
        (1, true) => "valid, and the only solution",
        (_, false) => "all valid, none repeated",
        (_, true) => "all valid, none repeated, none missing",
    };
    (Status::Answered, format!("ok: {boards} for {problem}: {passed}"))
}
