//! Traces side by side on one page, which needs nothing but itself.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use askama::Template;
use queens_core::{Event, Problem, Square};
use queens_harness::trace::{Step, Trace};
use queens_oracle::validate::Validator;
use serde::Serialize;

use crate::picture::{QUEEN_OUTLINE, crossed_out, is_dark, squares};
use crate::printable;
use crate::verdicts::{marked, mistakes};

/// The modules of the player, each after those that it imports.
const PLAYER: [&str; 5] = [
    include_str!("../templates/player/dom.js"),
    include_str!("../templates/player/marks.js"),
    include_str!("../templates/player/curve.js"),
    include_str!("../templates/player/panel.js"),
    include_str!("../templates/player/main.js"),
];
/// The page holds only the lines of a program that are this near to the line of some step.
const CONTEXT: usize = 2;

#[derive(Template)]
#[template(path = "trace.html")]
struct TracePage<'a> {
    problem: &'a Problem,
    traces: &'a [Trace],
    crossed_out: Vec<Square>,
    dark: Vec<Square>,
    style: &'static str,
    script: String,
}

/// `Recording` in `panel.js`. A step is a tuple because there are tens of thousands of them.
#[derive(Serialize)]
struct Recording<'a> {
    texts: Vec<String>,
    steps: Vec<StepTuple<'a>>,
    code: BTreeMap<usize, (usize, String)>,
    fault: Option<Fault>,
}

#[derive(Serialize)]
struct Fault {
    step: usize,
    squares: Vec<[u32; 2]>,
}

#[derive(Default, Serialize)]
struct StepTuple<'a>(
    &'static str,
    Option<[u32; 2]>,
    Option<[u32; 2]>,
    u64,
    usize,
    &'a [(usize, usize)],
    Option<[usize; 2]>,
    Option<usize>,
    Option<usize>,
    Option<usize>,
);

impl<'a> Recording<'a> {
    fn of(trace: &'a Trace, problem: &Problem) -> Self {
        let lines = BTreeSet::from_iter(trace.steps.iter().filter_map(|step| step.line));
        let near = lines.into_iter().flat_map(|line| line.saturating_sub(CONTEXT)..=line + CONTEXT);
        let code =
            near.filter_map(|at| trace.code.get(at).map(|line| (at, (line.number, printable(&line.text)))));
        let mut recording = Self {
            texts: trace.texts.iter().map(|text| printable(text)).collect(),
            steps: trace.steps.iter().map(tuple).collect(),
            code: code.collect(),
            fault: None,
        };
        if let Some(mistake) = &trace.mistake {
            recording.blame(mistake.step, mistakes::told(mistake).0.to_owned(), mistakes::squares(mistake));
        }
        if let Some(columns) = &trace.invalid {
            recording.add_invalid(columns, problem);
        }
        recording
    }

    fn add_text(&mut self, text: String) -> usize {
        self.texts.push(text);
        self.texts.len() - 1
    }

    /// The step with this `number` is wrong for this `reason`, which shows on these `squares`.
    fn blame(&mut self, number: usize, reason: String, squares: Vec<Square>) {
        self.steps[number - 1].8 = Some(self.add_text(reason));
        self.fault = Some(Fault { step: number, squares: squares.into_iter().map(pair).collect() });
    }

    /// Ends it with a step that shows a board which is no solution.
    fn add_invalid(&mut self, columns: &[u32], problem: &Problem) {
        let Err(flaw) = Validator::new(problem).check(columns) else { return };
        let text = Vec::from_iter(columns.iter().map(u32::to_string)).join(" ");
        let sentence = self.add_text(format!("invalid board {text}"));
        let position = Some([self.add_text(text), 0]);
        let work = self.steps.last().map_or(0, |last| last.3);
        self.steps.push(StepTuple {
            0: "invalid",
            3: work,
            4: sentence,
            6: position,
            ..StepTuple::default()
        });
        self.blame(self.steps.len(), flaw.to_string(), marked(problem, columns));
    }
}

/// The steps as JSON that is safe inside a `<script>` element.
fn json(trace: &Trace, problem: &Problem) -> String {
    let json = serde_json::to_string(&Recording::of(trace, problem));
    json.expect("texts and numbers have a JSON form").replace('<', "\\u003c")
}

fn pair(square: Square) -> [u32; 2] {
    [square.row(), square.column()]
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
    let position = step.position.map(|position| [position.columns, position.conflicts]);
    StepTuple(
        kind,
        square.map(pair),
        step.attacker.map(pair),
        step.work,
        step.sentence,
        &step.state,
        position,
        step.solution,
        step.reason,
        step.line,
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
        // One script holds them all, since the page loads nothing.
        script: PLAYER.concat().split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect(),
    };
    page.write_into(out)
}
