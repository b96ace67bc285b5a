//! Traces side by side on one page, which needs nothing but itself.

use std::io::{self, Write};

use askama::Template;
use queens_core::{Event, Problem, Square};
use queens_harness::trace::{Step, Trace};
use serde::Serialize;

use crate::picture::{QUEEN_OUTLINE, crossed_out, is_dark, squares};
use crate::printable;

#[derive(Template)]
#[template(path = "trace.html")]
struct TracePage<'a> {
    problem: &'a Problem,
    traces: &'a [Trace],
    crossed_out: Vec<Square>,
    dark: Vec<Square>,
    style: &'static str,
    script: &'static str,
}

/// `Recording` in `player.js`. A step is a tuple because there are tens of thousands of them.
#[derive(Serialize)]
struct Recording<'a> {
    texts: &'a [String],
    steps: Vec<StepTuple<'a>>,
}

#[derive(Serialize)]
struct StepTuple<'a>(
    &'static str,
    Option<[u32; 2]>,
    Option<[u32; 2]>,
    u64,
    usize,
    &'a [(usize, usize)],
    Option<[usize; 2]>,
    Option<usize>,
);

/// The steps as JSON that is safe inside a `<script>` element.
fn json(trace: &Trace) -> String {
    let texts: Vec<String> = trace.texts.iter().map(|text| printable(text)).collect();
    let recording = Recording { texts: &texts, steps: trace.steps.iter().map(tuple).collect() };
    serde_json::to_string(&recording).expect("texts and numbers have a JSON form").replace('<', "\\u003c")
}

fn tuple(step: &Step) -> StepTuple<'_> {
    let (kind, square) = match step.event {
        Event::Try(square) => ("try", Some(square)),
        Event::Reject(square) => ("reject", Some(square)),
        Event::Place(square) => ("place", Some(square)),
        Event::Backtrack(square) => ("backtrack", Some(square)),
        Event::Start => ("restart", None),
        Event::Move => ("move", None),
        _ => ("solution", None),
    };
    let pair = |square: Option<Square>| square.map(|square| [square.row(), square.column()]);
    let position = step.position.map(|position| [position.columns, position.conflicts]);
    StepTuple(
        kind,
        pair(square),
        pair(step.attacker),
        step.work,
        step.sentence,
        &step.state,
        position,
        step.solution,
    )
}

/// Writes a page that plays and steps through `traces` of `problem`.
pub fn write_trace_page(traces: &[Trace], problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
    let page = TracePage {
        problem,
        traces,
        crossed_out: crossed_out(problem).collect(),
        dark: squares(problem.size()).filter(|&square| is_dark(square, problem.size())).collect(),
        style: include_str!("../templates/trace.css"),
        script: include_str!("../templates/player.js"),
    };
    page.write_into(out)
}
