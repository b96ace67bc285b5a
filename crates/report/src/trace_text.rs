//! A trace as numbered lines, indented by the number of queens on the board or by the depth of the calls.

use std::collections::BTreeSet;
use std::io::{self, Write};

use queens_core::{Event, Problem};
use queens_harness::trace::{Calls, Line, Step, Trace};
use queens_sys::text::printable;

use crate::units::wrapped;
use crate::verdicts::mistakes;

/// Nothing is indented further than this many levels, which a recursion without end would pass.
const DEEPEST: usize = 64;

/// Writes a line for each step of `trace`. With `state`, each line ends with the strategy's own data. A program's
/// step has the number of its line of code, and without `state`, only its board and the variables on that line.
pub fn write_trace(trace: &Trace, problem: &Problem, state: bool, out: &mut dyn Write) -> io::Result<()> {
    let source = trace.variable.iter().map(|variable| format!(", with its queens in {variable}"));
    let title = printable(&format!("{} on {problem}{}", trace.name, source.collect::<String>()));
    writeln!(out, "{title}; squares are row,column from 0 at the top left")?;
    if let Some(notation) = trace.notation.filter(|_| state) {
        wrapped(notation, 100).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    for line in BTreeSet::from_iter(trace.steps.iter().filter_map(|step| step.line)) {
        writeln!(out, "{}", printable(&mistakes::quoted(&trace.code[line])))?;
    }
    let digits = trace.steps.len().to_string().len();
    let has_columns = state || trace.variable.is_some();
    let width = lines(trace).filter(|_| has_columns).map(|line| line.len()).max().unwrap_or(0);
    for ((number, step), line) in (1..).zip(&trace.steps).zip(lines(trace)) {
        let mut rest = details(trace, step, state);
        rest.extend(step.reason.map(|reason| format!("  ({})", trace.texts[reason])));
        if trace.mistake.as_ref().is_some_and(|mistake| mistake.step == number) {
            rest += "  <- its first mistake";
        }
        writeln!(out, "{}", format!("{number:>digits$}  {line:width$}{}", printable(&rest)).trim_end())?;
    }
    writeln!(out, "{}", trace.summary())?;
    let account = trace.mistake.as_ref().map(mistakes::account).unwrap_or_default();
    account.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

/// The line of code and the parts of the state that follow the sentence of a `step`.
fn details(trace: &Trace, step: &Step, is_whole: bool) -> String {
    let parts = step.state.iter().map(|&(label, text)| (&trace.texts[label], &trace.texts[text]));
    let Some(line) = step.line.map(|line| &trace.code[line]) else {
        return parts.filter(|_| is_whole).map(|(label, text)| format!("  {label} {text}")).collect();
    };
    let words = Vec::from_iter(line.text.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let is_shown =
        |name: &String| is_whole || words.contains(&&**name) || Some(name) == trace.variable.as_ref();
    let variables = parts.filter(|(name, _)| is_shown(name)).map(|(name, value)| format!(" {name}={value}"));
    format!("  {} {}", mistakes::place(line), variables.collect::<String>())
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
