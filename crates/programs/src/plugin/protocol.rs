//! The lines of the plug-in protocol, which `docs/plugging-in.md` defines.
//!
//! ```text
//! program: queens-plugin 1
//! program: tasks list
//! program: ready
//!  queens: size 4
//!  queens: list
//! program: board 1 3 0 2
//! program: board 2 0 3 1
//! program: done
//! ```

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use queens_core::{Capabilities, Constraint, Context, Diagonal, Event, Order, Problem, Square, Task};
use queens_oracle::Fault;
use queens_sys::text::clipped;

use crate::settings::{ConstraintName, task_word};
use crate::text::{clip, unreadable};

const VERSION: u32 = 1;

/// One line of the reply to a request.
pub(crate) enum Message {
    Board(Vec<u32>),
    /// A board as a judge's function returns it, in JSON.
    Rows(String),
    Count(u128),
    /// What a judge's function returned, if that was not a list of boards.
    Returned(String),
    Misshapen(String),
    Time(Duration),
    Work(u64),
    Step(Step),
    Done,
    GaveUp,
    Unsupported(String),
}

/// A line of a search that is being traced.
pub(crate) enum Step {
    /// Something happens on one square.
    On(fn(Square) -> Event, Square),
    /// A local search comes to this board.
    To(Event, Vec<u32>),
    /// A label and its text, for the next step.
    State(String, String),
}

impl Step {
    fn parse(word: &str, rest: &str) -> Option<Self> {
        let numbers = || words(rest, |number| number.parse::<u32>().ok());
        let on = |event: fn(Square) -> Event| {
            let [row, column] = numbers()?.try_into().ok()?;
            Some(Self::On(event, Square::new(row, column)))
        };
        match word {
            "try" => on(Event::Try),
            "reject" => on(Event::Reject),
            "place" => on(Event::Place),
            "backtrack" => on(Event::Backtrack),
            "start" => Some(Self::To(Event::Start, numbers()?)),
            "move" => Some(Self::To(Event::Move, numbers()?)),
            "state" if !rest.is_empty() => {
                let (label, text) = split(rest);
                Some(Self::State(clipped(label, 40), clipped(text, 400)))
            }
            _ => None,
        }
    }
}

impl Message {
    pub(crate) fn parse(line: &str) -> Result<Self, Fault> {
        let reply = match split(line) {
            ("board", columns) => words(columns, |column| column.parse().ok()).map(Self::Board),
            ("rows", json) => Some(Self::Rows(json.to_owned())),
            ("count", count) => count.parse().ok().map(Self::Count),
            ("returned", value) => Some(Self::Returned(value.to_owned())),
            ("misshapen", how) => Some(Self::Misshapen(clip(how))),
            ("time", time) => time.parse().ok().map(Duration::from_nanos).map(Self::Time),
            ("work", work) => work.parse().ok().map(Self::Work),
            ("done", "") => Some(Self::Done),
            ("gave-up", "") => Some(Self::GaveUp),
            ("unsupported", why) => Some(Self::Unsupported(clip(why))),
            (word, rest) => Step::parse(word, rest).map(Self::Step),
        };
        reply.ok_or_else(|| unexpected(line))
    }
}

/// Checks the first line that a program writes.
pub(super) fn check_version(line: &str) -> Result<(), Fault> {
    match split(line) {
        ("queens-plugin", version) if version.parse() == Ok(VERSION) => Ok(()),
        ("queens-plugin", version) => Err(Fault::Unsupported(format!(
            "the program speaks version `{}` of the plug-in protocol, and this queens speaks {VERSION}; \
             a newer queens may know it",
            clip(version)
        ))),
        _ => Err(unreadable(format!(
            "a plug-in starts with the line `queens-plugin {VERSION}`, not `{}`; \
             use --exec for a program that just prints boards",
            clip(line)
        ))),
    }
}

/// Adds what one line of the greeting declares.
pub(super) fn declare(known: Capabilities, line: &str) -> Result<Capabilities, Fault> {
    let task = |word: &str| Task::ALL.iter().copied().find(|&task| task_word(task) == word);
    let constraint = |word: &str| ConstraintName::from_str(word).ok().map(Constraint::from);
    let declared = match split(line) {
        ("tasks", tasks) => words(tasks, task).map(|tasks| known.with_tasks(&tasks)),
        ("constraints", kinds) => words(kinds, constraint).map(|kinds| known.with_constraints(&kinds)),
        ("max-size", size) => size.parse().ok().map(|size| known.with_max_size(size)),
        ("order", "lexicographic") => Some(known.with_order(Order::Lexicographic)),
        ("incomplete", "") => {
            // It may follow `tasks`, and must not hide what that declares.
            let tasks: Vec<Task> = Task::ALL.iter().copied().filter(|&task| known.does(task)).collect();
            Some(known.with_incomplete_search().with_tasks(&tasks))
        }
        ("work-unit", unit) if !unit.is_empty() => Some(known.with_work_unit(kept(clipped(unit, 40)))),
        ("steps", "") => Some(known.with_events()),
        ("steps", notation) => Some(known.with_events().with_notation(kept(clipped(notation, 400)))),
        ("uses", settings) => settings.split_whitespace().try_fold(known, |known, setting| match setting {
            "seed" => Some(known.with_seed()),
            "threads" => Some(known.with_threads()),
            _ => None,
        }),
        _ => None,
    };
    declared.ok_or_else(|| unexpected(line))
}

/// `text` for as long as we run. A plug-in greets us at each start, so each text is kept once.
pub(super) fn kept(text: String) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    let text = texts.get(&*text).copied().unwrap_or_else(|| text.leak());
    texts.insert(text);
    text
}

/// The lines that ask for `task` on `problem`. They hold nothing that the program did not declare.
pub(super) fn request(
    task: Task,
    problem: &Problem,
    is_traced: bool,
    declared: &Capabilities,
    context: &Context,
) -> String {
    let mut lines = vec![format!("size {}", problem.size())];
    for (word, squares) in [("queen", problem.queens()), ("block", problem.blocked())] {
        lines.extend(squares.iter().map(|square| format!("{word} {} {}", square.row(), square.column())));
    }
    lines.extend(problem.excluded_diagonals().iter().map(|diagonal| {
        let direction = if matches!(diagonal, Diagonal::Sum(_)) { "sum" } else { "difference" };
        format!("exclude-{direction} {}", diagonal.index())
    }));
    if declared.uses_seed() {
        lines.push(format!("seed {}", context.seed()));
    }
    if declared.uses_threads() {
        lines.push(format!("threads {}", context.threads()));
    }
    if is_traced {
        lines.push("trace".to_owned());
    }
    lines.push(format!("{}\n", task_word(task)));
    lines.join("\n")
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

fn words<T>(text: &str, parse: impl FnMut(&str) -> Option<T>) -> Option<Vec<T>> {
    text.split_whitespace().map(parse).collect()
}

fn unexpected(line: &str) -> Fault {
    unreadable(format!(
        "`{}` does not fit the plug-in protocol; send other output to standard error, or start it with #",
        clip(line)
    ))
}
