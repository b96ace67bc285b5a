//! `queens check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use queens_core::Problem;
use queens_core::internal::counted;
use queens_formats::{BoardFormat, BoardReader, BoardStyle};
use queens_harness::oracle::known_count;

use crate::check::Survey;
use crate::cli::app::App;
use crate::cli::options::run::{RunOptions, ThreadOption, named};
use crate::cli::options::targets::SourceOptions;
use crate::cli::progress::watch;
use crate::cli::status::{Status, remark};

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
    let search = || survey.missing(problem, &app.registry, &context);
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

fn verdict(problem: &Problem, survey: &Survey, exhaustive: bool, incomplete: bool) -> (Status, String) {
    let boards = counted(survey.boards as usize, "board");
    let total = known_count(problem);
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
