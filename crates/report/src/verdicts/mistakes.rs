//! The first wrong step of a search, in words.

use queens_core::{Problem, Square};
use queens_harness::draw;
use queens_harness::trace::{CodeLine, Mistake, PassedBy, Slip, attacker};

/// What is wrong with the step: in a clause, and then in sentences that speak of its line.
pub(crate) fn told(Mistake { slip, line, .. }: &Mistake) -> (&'static str, String) {
    let line = place(line);
    match slip {
        Slip::Attacked { square, by } => {
            let (_, shared) = attacker(&[*by], *square).unwrap_or((*by, "line"));
            (
                "it placed a queen on an attacked square",
                format!(
                    "{square} is on the same {shared} as the queen at {by}, and no test kept it from {line}."
                ),
            )
        }
        Slip::Untried { square, passed_by } => {
            let how = match passed_by {
                PassedBy::Test => format!("the test on {line} turned it down"),
                PassedBy::Loop => format!("{line} never came to it"),
                PassedBy::Placement => format!("{line} never put one there"),
            };
            ("it never tried a safe square", format!("No queen attacks {square}, and {how}."))
        }
        Slip::Kept { queen, variable: None } => (
            "it did not take a queen back",
            format!("The one that {line} put on {queen} is still there when the search goes on."),
        ),
        Slip::Kept { queen, variable: Some(variable) } => (
            "it did not take a queen back in full",
            format!("After it gave up {queen}, {variable} still has a mark from {line}."),
        ),
        Slip::SharedRows { variable, made, .. } => (
            "its rows are one list",
            format!(
                "So the queen that {line} puts in one row of {variable} appears in the others too. Make a new list \
                 for each row on {}, as in [[\".\"] * n for _ in range(n)].",
                place(made)
            ),
        ),
    }
}

/// Such as `line 17`.
pub(crate) fn place(CodeLine { file, number, .. }: &CodeLine) -> String {
    if file.is_empty() { format!("line {number}") } else { format!("line {number} of {file}") }
}

pub(crate) fn quoted(line: &CodeLine) -> String {
    format!("{}: {}", place(line), line.text.trim())
}

/// The step and what is wrong with it, and under that, the lines that it speaks of.
pub(crate) fn account(mistake: &Mistake) -> String {
    let made = if let Slip::SharedRows { made, .. } = &mistake.slip { Some(made) } else { None };
    let lines: String =
        made.into_iter().chain([&mistake.line]).map(|it| format!("\n  {}", quoted(it))).collect();
    let (gist, detail) = told(mistake);
    format!(
        "On n = {}, its search first goes wrong at step {}: {gist}.\n{detail}{lines}",
        mistake.size, mistake.step
    )
}

/// The squares that the words are about.
pub(crate) fn squares(Mistake { slip, queens, .. }: &Mistake) -> Vec<Square> {
    match *slip {
        Slip::Attacked { square, by } => vec![square, by],
        Slip::Untried { square, .. } | Slip::Kept { queen: square, .. } => vec![square],
        Slip::SharedRows { square, .. } => {
            queens.iter().copied().filter(|queen| queen.column() == square.column()).collect()
        }
    }
}

/// The board at that step, after a blank line and a caption.
pub(crate) fn picture(mistake: &Mistake) -> String {
    let board = draw::queens(&Problem::new(mistake.size), &mistake.queens, &squares(mistake));
    format!("\nits board at step {}:\n{board}", mistake.step)
}
