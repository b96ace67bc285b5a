//! Whether a function lists, counts or finds one solution, by the type of what it returns.

use std::collections::HashSet;
use std::time::Duration;

use queens_core::{Context, Problem, Task};
use queens_oracle::Fault;
use queens_oracle::validate::Validator;
use queens_reading::{KNOWN_SIZES, returned};
use serde_json::Value;

use super::Function;
use super::answer::{Returned, gather, number};
use super::habits::growth;

/// A string of more characters than this for each column is no row of a board.
const WIDEST_CELL: usize = 4;

/// What the first calls of a function have shown.
pub(super) enum Shown {
    /// With the number of its first column, if a solution has shown that.
    Task(Task, Option<u8>),
    /// This JSON, at this size, is no kind of answer.
    NoAnswer(String, u32),
    Nothing,
}

/// The first answer that shows a task decides. The known sizes come first, since on the smallest boards
/// one form looks like another. A call has this time `limit`.
///
/// A function that keeps its earlier answers is wrong already. It cannot be started afresh, so all that it gave
/// from here on would be a mix of sizes.
pub(super) fn find(
    function: &dyn Function,
    wanted: &[u32],
    limit: Duration,
    root: &Context,
) -> Result<Shown, Fault> {
    let larger = wanted.iter().copied().filter(|size| KNOWN_SIZES.iter().all(|known| known < size)).min();
    let mut has_hung = false;
    let mut shown = Shown::Nothing;
    for size in KNOWN_SIZES.into_iter().chain(larger).chain([1]) {
        // What hangs on one board will on the next, and is not waited for as long again.
        if has_hung && size > 1 {
            continue;
        }
        let context = root.with_timeout(if has_hung { limit / 4 } else { limit });
        let returned = gather(function, size, &context);
        has_hung = matches!(returned, Err(Fault::TimedOut { .. }));
        let Ok(first) = returned else { continue };
        // On one square, a list of one board and a grid of one row are the same.
        let Some(task) = task_of(&first, size).filter(|&task| size > 1 || task != Task::List) else {
            shown = match (shown, first.json()) {
                // A collection is no way to say that there is no solution, so a larger one would show no more.
                (_, json) if json.starts_with(['[', '{']) && !returned::is_blank(&json) && size > 1 => {
                    return Ok(Shown::NoAnswer(json, size));
                }
                (Shown::Nothing, json) if json == "0" => Shown::Task(Task::Count, None),
                (Shown::Nothing, json) if json != "[]" && size > 1 => Shown::NoAnswer(json, size),
                (earlier, _) => earlier,
            };
            continue;
        };
        if KNOWN_SIZES.contains(&size)
            && let Some(amounts) = growth(function, &first, size, &root.with_timeout(limit))
        {
            return Err(Fault::Accumulates { size, amounts });
        }
        return Ok(Shown::Task(task, base(&first, task, size)));
    }
    Ok(shown)
}

/// `None` if it says only that there is no solution, or is no answer at all.
fn task_of(returned: &Returned, size: u32) -> Option<Task> {
    let is_one_board = || returned::board(&returned.json(), size).is_ok();
    let elements = match returned {
        Returned::Value(_) if is_one_board() => return Some(Task::Any),
        // A search for one solution may say with 0 or -1 that it has failed.
        Returned::Value(json) => return number(json).filter(|&count| count > 0).map(|_| Task::Count),
        Returned::Elements(elements) if elements.is_empty() => return None,
        Returned::Elements(elements) => elements,
    };
    let boards = Vec::from_iter(elements.iter().filter_map(|json| returned::board(json, size).ok()));
    let values = Vec::from_iter(elements.iter().filter_map(|json| serde_json::from_str::<Value>(json).ok()));
    if boards.iter().any(|(columns, _)| is_solution(columns, size)) && !is_mixed(&values) {
        Some(Task::List)
    } else if is_one_board() {
        Some(Task::Any)
    } else if is_mixed(&values) || boards.is_empty() && values.iter().all(|it| is_other_text(it, size)) {
        None
    } else {
        Some(if are_rows(&values, size, boards.is_empty()) { Task::Any } else { Task::List })
    }
}

fn is_solution(columns: &[u32], size: u32) -> bool {
    Validator::new(&Problem::new(size)).check(columns).is_ok()
}

/// Whether a collection has a number or a flag beside it, as in `return boards, count`.
fn is_mixed(values: &[Value]) -> bool {
    values.iter().any(Value::is_array) && values.iter().any(|value| value.is_number() || value.is_boolean())
}

/// Whether it is one long line, as an object of the user's own class comes.
fn is_other_text(value: &Value, size: u32) -> bool {
    value
        .as_str()
        .is_some_and(|text| !text.contains('\n') && text.chars().count() > WIDEST_CELL * size as usize)
}

/// The number of the first column in the first solution that has one.
fn base(returned: &Returned, task: Task, size: u32) -> Option<u8> {
    let shown_by = |json: &String| {
        let solves =
            |base: u8| returned::board_from(json, size, Some(base)).is_ok_and(|it| is_solution(&it.0, size));
        (solves(0) != solves(1)).then(|| u8::from(solves(1)))
    };
    match returned {
        _ if size == 1 => None,
        Returned::Elements(elements) if task == Task::List => elements.iter().find_map(shown_by),
        _ => shown_by(&returned.json()),
    }
}

/// Whether these `values` are the rows of one faulty board, and not several boards.
fn are_rows(values: &[Value], size: u32, has_no_board: bool) -> bool {
    let is_plain = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => false,
        Value::String(text) => !text.contains('\n'),
        _ => true,
    };
    if values.iter().all(is_plain) {
        return has_no_board;
    }
    // A grid has two symbols, and a list of columns or of rows has more.
    let cells: HashSet<&Value> = values.iter().filter_map(Value::as_array).flatten().collect();
    let is_cell =
        |cell: &&Value| is_plain(cell) && cell.as_str().is_none_or(|it| it.trim().chars().count() < 2);
    values.len() == size as usize && matches!(cells.len(), 1 | 2) && cells.iter().all(is_cell)
}
