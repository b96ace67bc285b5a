//! Your code: the verdict on a pasted file, its search on the board, and its time. It is prepared and judged by the
//! same code and the same drivers as a file on the command line.

use std::ops::RangeInclusive;
use std::time::Duration;

use queens::jobs::{BenchOptions, VerifyOptions};
use queens::{Context, Error, Problem, Verdict, Verifier};
use queens_harness::program::Program;
use queens_harness::verify::SolverReport;
use queens_programs::{Host, Language, Purpose, Settings, Terms};
use queens_report::VerdictOutput;
use serde::Deserialize;

use crate::watch::{player, select};
use crate::{News, Tell, race};

/// The size at which a right search is played, and the largest at which a wrong one is.
const PLAYED: RangeInclusive<u32> = 6..=9;
/// Watching makes Python a hundred times slower, and many a script has n = 8 fixed in its code.
const RECORDING_TIME: Duration = Duration::from_secs(40);
/// Up to LeetCode's largest.
const TIMED: RangeInclusive<u32> = 6..=9;
const TIMEOUT: Duration = Duration::from_secs(5);
const BUDGET: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request {
    is_python: bool,
    text: String,
    /// Whether it is a search that may give up.
    incomplete: bool,
    /// The pixels that the chart has.
    width: u32,
}

pub(crate) fn check(request: Request, tell: Tell) -> Result<(), Error> {
    let Request { is_python, text, incomplete, width } = request;
    let (name, language) =
        if is_python { ("solution.py", Language::Python) } else { ("solution.js", Language::JavaScript) };
    let context = Context::new();
    let host = Host::new(Purpose::Verdicts, Terms::default(), &context, |_| {});
    tell(News::Doing("finding out how to run it".to_owned()));
    let program =
        host.prepare_text(name.to_owned(), language, text, Settings { incomplete, ..Settings::default() })?;

    let report = verify(&program, tell)?;
    let verdict = report.verdict();
    tell(News::Verdict { word: verdict.to_string(), html: VerdictOutput::new(&report, None).to_string() });

    let only_size = program.contract().and_then(|contract| contract.only_size);
    let can_be_played =
        [Verdict::Pass, Verdict::Partial, Verdict::WrongAnswer, Verdict::Crash, Verdict::UnreadableOutput];
    if language.can_be_watched() && can_be_played.contains(&verdict) {
        tell(News::Doing("recording its search".to_owned()));
        let problem = Problem::new(only_size.unwrap_or_else(|| played_size(&report)));
        let played = player(&select(vec![program.clone()], &[])?, &problem, Some(RECORDING_TIME), &context);
        tell(played.unwrap_or_else(|why| News::Remark(why.to_string())));
    }
    if verdict != Verdict::Pass {
        return Ok(());
    }
    let programs = Vec::from_iter([Some(program.clone()), host.textbook(&program)].into_iter().flatten());
    let names = Vec::from_iter(programs.iter().map(|program| program.name.clone()));
    let options = BenchOptions { timeout: Some(TIMEOUT), budget: Some(BUDGET), ..BenchOptions::default() };
    race::time(&select(programs, &names)?, only_size.map_or(TIMED, |size| size..=size), options, width, tell)
}

fn verify(program: &Program, tell: Tell) -> Result<SolverReport, Error> {
    let options = VerifyOptions::default();
    let watch = |problem: &Problem| tell(News::Doing(format!("checking {problem}")));
    let mut report =
        Verifier::new().verify_all(&select(vec![program.clone()], &[])?, &[], options, &watch)?;
    // The interpreter is then free for the next run.
    program.judged.iter().for_each(|routine| routine.stop());
    Ok(report.solvers.remove(0))
}

/// The size that shows its fault, if that is one to follow.
fn played_size(report: &SolverReport) -> u32 {
    let failing = report.finding.as_ref().map(|finding| (finding.depends_on_problem, finding.problem.size()));
    match failing {
        Some((true, size)) if size <= *PLAYED.end() => size,
        Some((false, _)) => 4,
        _ => *PLAYED.start(),
    }
}
