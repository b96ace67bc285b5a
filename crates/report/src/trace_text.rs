//! A trace as numbered lines, indented by the number of queens on the board or by the depth of the calls.

use std::io::{self, Write};

use queens_core::{Event, Problem};
use queens_harness::trace::{Calls, Line, Trace};
use queens_sys::text::printable;

use crate::units::wrapped;

/// Nothing is indented further than this many levels, which a recursion without end would pass.
const DEEPEST: usize = 64;

/// Writes a line for each step of `trace`. With `state`, each line ends with the strategy's own data.
pub fn write_trace(trace: &Trace, problem: &Problem, state: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} on {problem}; squares are row,column from 0 at the top left", printable(&trace.name))?;
    if let Some(notation) = trace.notation.filter(|_| state) {
        wrapped(notation, 100).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    let digits = trace.steps.len().to_string().len();
    let width = lines(trace).map(|line| line.len()).max().unwrap_or(0);
    for ((number, step), line) in (1..).zip(&trace.steps).zip(lines(trace)) {
        if state {
            let part =
                |&(label, text): &(usize, usize)| format!("  {} {}", trace.texts[label], trace.texts[text]);
            let parts: String = step.state.iter().map(part).collect();
            writeln!(out, "{}", format!("{number:>digits$}  {line:width$}{}", printable(&parts)).trim_end())?;
        } else {
            writeln!(out, "{number:>digits$}  {line}")?;
        }
    }
    writeln!(out, "{}", trace.summary())
}

/// Writes a line for each of the `calls` of the program `name`, and for each line that it printed.
pub fn write_calls(name: &str, calls: &Calls, problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} on {problem}: its own calls; a line with | is what it prints", printable(name))?;
    let digits = calls.lines.len().to_string().len();
    for (number, Line { depth, text }) in (1..).zip(&calls.lines) {
        writeln!(out, "{number:>digits$}  {}{}", "  ".repeat(DEEPEST.min(*depth)), printable(text))?;
    }
    writeln!(out, "{}", calls.summary())
}

fn lines(trace: &Trace) -> impl Iterator<Item = String> {
    let mut queens: usize = 0;
    trace.steps.iter().map(move |step| {
        queens = queens.saturating_sub(usize::from(matches!(step.event, Event::Backtrack(_))));
        let line = "  ".repeat(queens.min(DEEPEST)) + &trace.texts[step.sentence];
        queens += usize::from(matches!(step.event, Event::Place(_)));
        line
    })
}
