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

/// What the first calls of a function have shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Task(Task),
    /// It returns nothing, or only whether it has succeeded, as one that prints its answer does.
    NoAnswer,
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
        if matches!(&first, Returned::Value(json) if json == "null" || json == "true") {
            shown = Shown::NoAnswer;
        }
        // On one square, a list of one board and a grid of one row are the same.
        let Some(task) = task_of(&first, size).filter(|&task| size > 1 || task != Task::List) else {
            continue;
        };
        if KNOWN_SIZES.contains(&size)
            && let Some(amounts) = growth(function, &first, size, &root.with_timeout(limit))
        {
            return Err(Fault::Accumulates { size, amounts });
        }
        return Ok(Shown::Task(task));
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
    let problem = Problem::new(size);
    let has_solution = boards.iter().any(|(columns, _)| Validator::new(&problem).check(columns).is_ok());
    let is_one = !has_solution && (is_one_board() || are_rows(elements, size, boards.is_empty()));
    Some(if is_one { Task::Any } else { Task::List })
}

/// Whether these `elements` are the rows of one faulty board, and not several boards.
fn are_rows(elements: &[String], size: u32, has_no_board: bool) -> bool {
    let values = Vec::from_iter(elements.iter().filter_map(|json| serde_json::from_str::<Value>(json).ok()));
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
