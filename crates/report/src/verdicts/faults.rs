//! The sentence for each fault.

use queens_core::{Error, Failure, Problem, Square};
use queens_harness::draw;
use queens_oracle::validate::Validator;
use queens_oracle::{Fault, Verdict, published};
use queens_sys::text::{counted, printable};

pub(super) const SAME_BOARDS: &str = "Every board is the same, so they probably share one list. \
                                      Copy the board when you add it to the results.";

/// What happened on `problem`. It may run to several lines, and may quote the solver's own output.
pub fn sentence(fault: &Fault, problem: &Problem) -> String {
    let sentence = match fault {
        Fault::Invalid { columns, .. } => {
            let flaw = Validator::new(problem).check(columns).err();
            format!(
                "it gave a board that is no solution{}",
                flaw.map_or(String::new(), |flaw| format!(": {flaw}"))
            )
        }
        Fault::Listing { given, right, repeated, missing, is_endless, .. } => {
            listing(*given, *right, *is_endless, repeated.is_some(), missing.is_some())
        }
        Fault::Count { given, right, .. } => {
            let cause = miscount(*given, *right, problem).map_or(String::new(), |cause| format!(": {cause}"));
            format!("it counted {given}, not {right}{cause}")
        }
        Fault::Unique { given, right } => format!("up to symmetry, it counted {given}, not {right}"),
        Fault::AgainstSymmetry { given, symmetric, divisor } => format!(
            "{given} cannot be the count for {problem}: by symmetry, that is above {symmetric} and leaves {} when \
             divided by {divisor}",
            symmetric % divisor
        ),
        Fault::Total { stated, listed } => format!(
            "the total that it prints, {stated}, disagrees with the {} that it prints",
            counted(*listed as usize, "board")
        ),
        Fault::Missing { .. } => "it says that there is no solution, but there is one".to_owned(),
        Fault::NoList { value, .. } => format!("it returned {value}, not a list of boards"),
        Fault::Disputed { claim, rival, theirs } => {
            format!("it found {claim}, but {} found {theirs}", printable(rival))
        }
        Fault::Accumulates { size, amounts: [first, second, third] } => format!(
            "three calls for n = {size} gave {first}, then {second}, then {third}: something, such as a global \
             counter or list, survives between calls"
        ),
        Fault::NotABoard(value) => format!(
            r#"{value} is not a board: a board is a list of strings, such as [".Q..", "...Q", "Q...", "..Q."], or of columns"#
        ),
        Fault::OnlyMisshapen(how) => format!("the boards are right, but their shape is not: {how}"),
        Fault::NoMain => "it has no main, and no function that takes n alone, such as solveNQueens(n) or \
                          totalNQueens(n); name one with --function"
            .to_owned(),
        Fault::Misdrawn { details, .. }
        | Fault::Wrong { details, .. }
        | Fault::Misshapen(details)
        | Fault::Unreadable(details)
        | Fault::Illegible(details)
        | Fault::Crash(details)
        | Fault::Compile(details)
        | Fault::MissingToolchain(details)
        | Fault::Setup(details)
        | Fault::NoProgram(details)
        | Fault::Unchosen(details)
        | Fault::Unsupported(details)
        | Fault::BadInput(details)
        | Fault::OutOfMemory(details)
        | Fault::Warning(details) => details.clone(),
        Fault::Refused { words } => format!("it refuses n = {}, saying `{words}`", problem.size()),
        Fault::TimedOut { limit: None, .. } => "timed out".to_owned(),
        Fault::TimedOut { limit: Some(limit), is_stuck } => {
            format!(
                "no answer within {limit:?}{}",
                if *is_stuck { ", and it did not stop when cancelled" } else { "" }
            )
        }
        Fault::GaveUp => "it gave up".to_owned(),
        Fault::NeverSolves { runs } => {
            format!("it gave up in all {runs} runs on boards that have a solution")
        }
        Fault::Cancelled => "it reported a cancellation that nobody asked for".to_owned(),
        Fault::Unconfirmed => "no other solver could confirm its answer".to_owned(),
        Fault::Disagreement { given, published, is_unique, has_remainder } => format!(
            "{}this count is {given} and the published one is {published}; that was computed only once, {}",
            if *is_unique { "up to symmetry, " } else { "" },
            if *has_remainder {
                "so either may be the right one"
            } else {
                "but only it leaves the remainder that symmetry requires"
            }
        ),
        Fault::Denial { words } => format!("beside its solutions, it says `{words}`"),
        Fault::EmptyBoard => "after its solutions, it prints a board with no queen".to_owned(),
        Fault::ShownAgain => {
            "it shows a solution twice, and prints no total to say how many there are".to_owned()
        }
        Fault::StrayNumber => "the number that it prints after its boards is not their total".to_owned(),
        Fault::Lookup => "it looks its answers up in a table, so they show nothing about a search".to_owned(),
        Fault::IgnoresInput => "it reads input, but gives the same answer whatever the input is".to_owned(),
        Fault::Rival { method } => format!("{method} gives what looks like a wrong answer"),
        Fault::Unsolved { sizes, runs } if sizes.is_empty() => {
            format!("it solved no constrained board, in {runs} runs on those that have a solution")
        }
        Fault::Unsolved { sizes, runs } => {
            format!("it found nothing at n = {}, in {runs} or more runs at each", ranges(sizes))
        }
    };
    if fault.are_all_alike() { format!("{sentence}\n{SAME_BOARDS}") } else { sentence }
}

/// The [`sentence`] on one line. If its first only introduces a quotation, the quotation's end follows.
pub fn gist(fault: &Fault, problem: &Problem) -> String {
    let sentence = sentence(fault, problem);
    let mut lines = sentence.lines().map(str::trim);
    let first = lines.next().unwrap_or_default();
    let end = lines.next_back().filter(|_| first.ends_with(':')).unwrap_or_default();
    format!("{first} {end}").trim_end_matches([' ', '.', ':']).to_owned()
}

/// The squares at fault on the board with these `columns`, if it is no solution.
pub fn marked(problem: &Problem, columns: &[u32]) -> Vec<Square> {
    Validator::new(problem).check(columns).err().map_or_else(Vec::new, |flaw| flaw.squares())
}

/// The boards that show `fault`, each after a blank line.
pub(super) fn pictures(fault: &Fault, problem: &Problem) -> String {
    let picture = |(role, columns)| {
        format!("\n{role} board:\n{}", draw::board(problem, columns, &marked(problem, columns)))
    };
    fault.boards().into_iter().map(picture).collect()
}

/// The error with which a command or a call of the library ends.
pub fn error_of(fault: &Fault, problem: &Problem) -> Error {
    let text = format!("{}\n{}", sentence(fault, problem), pictures(fault, problem)).trim_end().to_owned();
    let failure = match (fault, fault.verdict()) {
        (Fault::Cancelled, _) => return Error::Cancelled,
        (Fault::BadInput(_) | Fault::NoProgram(_), _) => return Error::BadInput(text),
        (Fault::Disagreement { .. }, _) => return Error::Disagreement(text),
        (_, Verdict::Timeout) => return Error::TimedOut,
        (_, Verdict::GaveUp) => return Error::GaveUp,
        (_, Verdict::OutOfMemory) => return Error::OutOfMemory(text),
        (_, Verdict::Unsupported | Verdict::NotChecked) => return Error::Unsupported(text),
        (_, Verdict::WrongShape) => Failure::WrongShape,
        (_, Verdict::UnreadableOutput) => Failure::UnreadableOutput,
        (_, Verdict::Crash) => Failure::Crash,
        (_, Verdict::CompileError) => Failure::Compile,
        (_, Verdict::MissingToolchain) => Failure::MissingToolchain,
        (_, Verdict::SetupFailed) => Failure::Setup,
        _ => Failure::WrongAnswer,
    };
    Error::Failed(failure, text)
}

/// Writes rising sizes as the command line reads ranges: `1..4, 6, 8`.
pub(super) fn ranges<'a>(sizes: impl IntoIterator<Item = &'a u32>) -> String {
    let sizes: Vec<u32> = sizes.into_iter().copied().collect();
    let runs = sizes.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
        [low, .., high] => format!("{low}..{high}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<String>>().join(", ")
}

fn listing(given: u128, right: Option<u128>, is_endless: bool, repeats: bool, misses: bool) -> String {
    let not = right.map_or(String::new(), |right| format!(", not {right}"));
    let number = match given {
        _ if is_endless => format!("more than {} boards{not}", given - 1),
        _ if Some(given) == right => format!("the right number of valid boards, {given}"),
        _ => format!("{}{not}", counted(given as usize, "board")),
    };
    // Valid boards that are too many must hold a repeat, and those that are too few must lack a solution.
    let repeats = repeats || right.is_none_or(|right| given > right);
    let misses = misses || right.is_some_and(|right| given < right);
    let detail = match (repeats, misses) {
        (true, false) => "some are repeated",
        (false, true) if given == 0 => "it takes a solvable board for unsolvable",
        (false, true) if given == 1 => "it gives only one solution, and the others are missing",
        (false, true) => "some are missing",
        _ => "some are repeated and some are missing",
    };
    format!("it listed {number}: {detail}")
}

/// A familiar way to get `given` where `right` is right. Small numbers match by chance.
fn miscount(given: u128, right: u128, problem: &Problem) -> Option<String> {
    let wraps_at = |bits: &u32| right >> bits != 0 && right % (1 << bits) == given && given != 0;
    if let Some(bits) = [32, 16, 8].into_iter().find(wraps_at) {
        Some(format!("that is the right value modulo 2^{bits}, so the total needs a wider type"))
    } else if right >> f32::MANTISSA_DIGITS != 0
        && [right as f32 as u128, right as f64 as u128].contains(&given)
    {
        Some("that is the right value rounded to a floating-point number".to_owned())
    } else if !problem.is_free() && given > 0 && published::total(problem.size()) == Some(given) {
        Some("that is the count of the free board, as if there were no constraints".to_owned())
    } else {
        None
    }
}
