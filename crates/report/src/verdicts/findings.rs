//! Why a solver did not pass, and the notes beside any verdict.

use queens_core::Problem;
use queens_harness::draw;
use queens_harness::verify::{Evidence, Finding, Note, SolverReport};
use queens_oracle::{Fault, Verdict};

use queens_sys::text::counted;

use super::coverage::range;
use super::faults::{SAME_BOARDS, gist, pictures, ranges, sentence};
use super::mistakes;

/// The verdict and the problem, such as `wrong answer at n = 5`.
pub fn headline(finding: &Finding) -> String {
    let verdict = finding.verdict();
    match (finding.depends_on_problem && verdict != Verdict::Partial, finding.is_by_chance) {
        (false, _) => verdict.to_string(),
        (_, true) => format!("{verdict} in some runs, first seen at {}", finding.problem),
        _ => format!("{verdict} at {}", finding.problem),
    }
}

/// What happened, and the notes on that. A partial verdict also says what was right.
pub(super) fn account(report: &SolverReport, finding: &Finding) -> String {
    let Finding { fault, problem, .. } = finding;
    let mut text = match finding.verdict() {
        Verdict::Partial => format!("right: {}\nin doubt: {}\n", range(report), doubt(finding, sentence)),
        _ => format!("{}\n", sentence(fault, problem).trim_end()),
    };
    text.extend(finding_notes(finding).into_iter().map(|note| note + "\n"));
    text.extend(finding.mistake().map(mistakes::picture));
    text
}

/// What happened, the notes on that, and the boards.
pub fn explanation(report: &SolverReport, finding: &Finding) -> String {
    let Finding { fault, problem, .. } = finding;
    let mut text = account(report, finding) + &pictures(fault, problem);
    if fault.boards().is_empty() && !problem.is_free() && finding.depends_on_problem {
        text += &format!("\nthe problem:\n{}", draw::board(problem, &[], &[]));
    }
    text
}

/// What further calls showed about a fault, and what would settle a doubt.
pub fn finding_notes(finding: &Finding) -> Vec<String> {
    finding.notes.iter().map(|it| note(it, Some(finding))).chain(remedy(finding)).collect()
}

/// What the user should know of a solver, whatever its verdict.
pub fn notes(report: &SolverReport) -> Vec<String> {
    report.notes.iter().map(|it| note(it, None)).collect()
}

/// Something that looks like a fault, in the words that `tell` has for it.
fn doubt(finding: &Finding, tell: fn(&Fault, &Problem) -> String) -> String {
    let (fault, problem) = (&finding.fault, &finding.problem);
    let told = tell(fault, problem).trim_end().to_owned();
    match (fault.verdict(), finding.depends_on_problem) {
        (Verdict::Partial, true) => format!("at {problem}, {told}"),
        (Verdict::Partial, false) => told,
        (verdict, true) => format!("{verdict} at {problem}: {told}"),
        (verdict, false) => format!("its main ends in a {verdict}: {told}"),
    }
}

/// What the command that settles a partial verdict does.
fn remedy(finding: &Finding) -> Option<String> {
    let settlement = finding.settled_by.as_ref()?;
    let remedy = match (&finding.fault, &settlement.sizes) {
        (Fault::Lookup, _) => {
            "A search also answers larger boards, and takes longer on them. The command below asks for some."
        }
        (Fault::Unsolved { .. }, _) => "If it only succeeds rarely, the command below will show that.",
        (Fault::IgnoresInput, _) => {
            "If it should read a grid of blocked squares, the command below gives it some."
        }
        (Fault::Disagreement { .. }, _) => "Only a count by a third program can show which is right.",
        (Fault::GaveUp, _) => return None,
        _ if !settlement.options.is_empty() => "The command below checks that part alone.",
        (_, Some(_)) => {
            "If it is meant only for the sizes in the command below, that command checks just those."
        }
        (_, None) => "Mend that, and run the command below.",
    };
    Some(remedy.to_owned())
}

fn note(note: &Note, finding: Option<&Finding>) -> String {
    match note {
        Note::Fact(fact) => fact.clone(),
        Note::AlsoChecked(method) => format!("Also checked: {method}."),
        Note::RangeEnds { sizes, fault, meant_up_to } => end_of_range(sizes, fault, *meant_up_to),
        Note::SameEverywhere(sizes) => {
            format!("It does the same at every size tried, n = {}.", ranges(sizes))
        }
        Note::Sizes { failing, passing } => {
            let only = |parity: u32| {
                let others = passing.iter().filter(|&&n| n >= 4 && n % 2 != parity);
                failing.len() > 1 && failing.iter().all(|n| n % 2 == parity) && others.count() > 1
            };
            let patterns = [(1, ": only odd sizes fail"), (0, ": only even sizes fail")];
            let pattern = patterns.into_iter().find(|&(parity, _)| only(parity)).map_or("", |(_, text)| text);
            format!("It fails at n = {} and is right at n = {}{pattern}.", ranges(failing), ranges(passing))
        }
        Note::SameBoards => SAME_BOARDS.to_owned(),
        Note::OneShort => {
            "It is always one solution short, so it probably drops the first or the last.".to_owned()
        }
        Note::UpToSymmetry => "Its numbers are those of the solutions up to symmetry. \
                               Each rotation and reflection of a board counts as a solution too."
            .to_owned(),
        Note::BetweenCalls(evidence) => {
            let evidence = match evidence {
                Evidence::SecondCallInAFreshProcess => "A fresh process is right and a second call is not",
                Evidence::AfterOtherBoards => {
                    "A fresh process is right, and one that has solved other boards is not"
                }
                Evidence::SecondCall => "The first call was right and a second call is not",
            };
            // A crash or a garbled board may as well come from damaged memory.
            match finding.and_then(|finding| finding.fault.counts()) {
                Some(_) => format!(
                    "{evidence}: something, such as a global counter or list, survives between calls."
                ),
                None => format!("{evidence}."),
            }
        }
        Note::Varies { right, all, may_race } => {
            let cause = if *may_race { " Its threads may race on the result." } else { "" };
            format!("Repeated runs differ: {right} of {all} were right.{cause}")
        }
        Note::ByChance => {
            "It fails by chance: on one and the same board, some runs are right and others are not."
                .to_owned()
        }
        Note::MayBeIncomplete { is_outside } => {
            let how = if *is_outside {
                "give --incomplete"
            } else {
                "declare `Capabilities::with_incomplete_search`"
            };
            format!("If it is a search that may miss a solution, {how}.")
        }
        Note::RightOnThreads(right) => {
            let failing = finding.map_or(0, |finding| finding.setup.threads);
            format!("That was on {}. It had been right on {right}.", counted(failing, "thread"))
        }
        Note::MeantUpTo(last) => format!("It was written for sizes up to n = {last}."),
        Note::PlainBuildIsRight => {
            "A plain build, without the sanitizers, answers rightly here. Another compiler's may not."
                .to_owned()
        }
        Note::Mistake { mistake, .. } => mistakes::account(mistake),
        Note::Also(other) => format!("Also in doubt: {}.", doubt(other, gist)),
    }
}

/// Why the range of a program leaves out these `sizes`.
fn end_of_range(sizes: &[u32], fault: &Fault, meant_up_to: Option<u32>) -> String {
    let (boards, first) = (format!("n = {}", ranges(sizes)), Problem::new(sizes[0]));
    match (fault, meant_up_to) {
        (Fault::Refused { words }, _) => format!("It refuses {boards}, saying `{words}`."),
        (Fault::TimedOut { .. }, _) if first.size() < 4 => {
            format!("It goes on searching at {boards}, where there is no solution to find.")
        }
        (Fault::TimedOut { .. }, _) => format!("It is too slow for {boards}."),
        (Fault::OutOfMemory(_), _) => format!("It needs more memory than it may have at {boards}."),
        (Fault::Crash(_) | Fault::Unreadable(_), Some(last)) => {
            format!("It was written for sizes up to n = {last}, and has no answer at {boards}.")
        }
        _ => format!("It was not checked from {boards}: {}.", gist(fault, &first)),
    }
}
