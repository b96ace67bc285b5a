//! What a verification has shown, and what it has left out.

use std::collections::BTreeMap;

use queens_core::{Constraint, Problem, Task};
use queens_harness::verify::{Boards, Check, FIRST_WIDE_TOTAL, Reason, SolverReport};
use queens_oracle::{Fault, Verdict};
use queens_sys::text::counted;

use super::faults::{ranges, sentence};

/// The free boards that were answered rightly, such as `lists all, n = 0..12; counts, n = 13..15`.
pub fn range(report: &SolverReport) -> String {
    let parts = report.covered.iter().filter(|(_, boards)| !boards.free.is_empty()).map(|(check, boards)| {
        let does = match check {
            Check::List => "lists all",
            Check::Count => "counts",
            _ if report.capabilities.does(Task::Any) => "finds one solution",
            _ => "says whether there is a solution",
        };
        let is_alone = report.method.is_some() && boards.free.len() == 1;
        format!("{does}, n = {}{}", ranges(&boards.free), if is_alone { " only" } else { "" })
    });
    parts.collect::<Vec<String>>().join("; ")
}

/// For example, `n = 0..12 and 90 constrained boards`.
pub fn outline(boards: &Boards) -> String {
    let free = (!boards.free.is_empty()).then(|| format!("n = {}", ranges(&boards.free)));
    let constrained =
        (!boards.constrained.is_empty()).then(|| counted(boards.constrained.len(), "constrained board"));
    free.into_iter().chain(constrained).collect::<Vec<String>>().join(" and ")
}

/// How often it gave up, such as `3 of 40 runs (8%)`.
pub fn gave_up_share(report: &SolverReport) -> Option<String> {
    let (gave_up, runs) = report.gave_up?;
    let percent = 100.0 * gave_up as f64 / runs as f64;
    Some(format!("{gave_up} of {} ({percent:.0}%)", counted(runs as usize, "run")))
}

/// The problems that were left out, by reason.
pub fn skipped(report: &SolverReport) -> BTreeMap<String, Boards> {
    let mut all: BTreeMap<String, Boards> = BTreeMap::new();
    for (reason, boards) in &report.skipped {
        let size = boards.free.first().or(boards.constrained.first()).copied().unwrap_or(0);
        let alike = all.entry(why(reason, size)).or_default();
        alike.free.extend(&boards.free);
        alike.constrained.extend(&boards.constrained);
    }
    all
}

fn why(reason: &Reason, size: u32) -> String {
    match reason {
        Reason::Fault(Fault::Refused { words }) => format!("it refuses, saying `{words}`"),
        Reason::Fault(fault) => {
            let prefix = if fault.verdict() == Verdict::OutOfMemory { "out of memory: " } else { "" };
            format!("{prefix}{}", sentence(fault, &Problem::new(size)).lines().next().unwrap_or_default())
        }
        Reason::After(verdict, problem) => format!("{verdict} at {problem}"),
        Reason::Lacks(kinds) if kinds.len() == Constraint::ALL.len() => {
            "it takes only free boards".to_owned()
        }
        Reason::Lacks(kinds) => {
            format!(
                "it does not honour {}",
                kinds.iter().map(ToString::to_string).collect::<Vec<String>>().join(" or ")
            )
        }
        Reason::TakesUpTo(size) => format!("it takes n up to {size}"),
        Reason::NotForPrograms => "outside programs need not take it".to_owned(),
        Reason::TooSlow => "beyond its time budget".to_owned(),
        Reason::NoSecondCounter => "no second counter is fast enough to compare with".to_owned(),
        Reason::RightlyGaveUp => "it gave up, rightly, where there is no solution".to_owned(),
        Reason::AlwaysGaveUp => "it gave up in each run".to_owned(),
    }
}

/// The kinds of fault that a pass does not rule out.
pub fn not_covered(report: &SolverReport) -> Vec<&'static str> {
    let Boards { free, constrained } = report.boards();
    let largest = free.iter().chain(&constrained).copied().max().unwrap_or(0);
    let counts = report.capabilities.does(Task::Count);
    let largest_counted =
        [Check::List, Check::Count].map(|check| report.covered.get(&check)?.free.last().copied());
    let reaches = |n: u32| largest > n || report.capabilities.max_size() <= n;
    let gaps = [
        (!report.checks.contains(&Check::List) && counts, "whether each board is listed once"),
        (
            counts && largest_counted.iter().flatten().all(|&n| n < FIRST_WIDE_TOTAL),
            "a count that overflows 32 bits, which takes n = 19",
        ),
        (!reaches(16), "a bit mask that overflows, which takes n near 16, 32 or 64"),
        (reaches(16) && !reaches(32), "a bit mask that overflows, which takes n near 32 or 64"),
        (reaches(32) && !reaches(64), "a bit mask that overflows, which takes n near 64"),
        (counts && constrained.is_empty(), "a table of answers, which only a constrained board rules out"),
    ];
    let is_pass = report.verdict() == Verdict::Pass;
    gaps.into_iter().filter(|&(is_gap, _)| is_gap && is_pass).map(|(_, gap)| gap).collect()
}
