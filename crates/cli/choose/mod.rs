//! Picks the strategy when the user names none.

mod fallback;

use std::sync::Arc;

use queens_core::{Error, Order, Problem, Registry, Solver, Task};

use fallback::Fallback;

/// Past this size a free board is never counted, nor listed in order, in a lifetime.
const MAX_FREE_SIZE: u32 = 32;

/// What the strategy is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// Every solution. A free board is listed in lexicographic order.
    List,
    /// Every solution, in lexicographic order on any board.
    ListSorted,
    /// The count, or the unique count.
    Count,
    /// The count, up to a limit above 1.
    CountUpTo(u128),
    /// One solution, or the proof that there is none.
    Any,
}

/// The fastest strategy in `registry` for `request` on `problem`.
pub(crate) fn default_strategy(
    registry: &Registry,
    request: Request,
    problem: &Problem,
) -> Result<Arc<dyn Solver>, Error> {
    let (n, free) = (problem.size(), problem.is_free());
    let roomy = n <= MAX_FREE_SIZE && problem.queens().len() <= 1 && problem.blocked().len() <= n as usize;
    let (task, fastest): (Task, &[&str]) = match request {
        Request::Count | Request::List | Request::ListSorted if free && n > MAX_FREE_SIZE => {
            return Err(Error::Unsupported(format!(
                "counting a free board or listing it in order would never finish past n = {MAX_FREE_SIZE}; \
                 use `solve {n} --any` for one solution, or `count {n} --limit 1` to know that there is one"
            )));
        }
        Request::Count if roomy => (Task::Count, &["join", "simd"]),
        Request::Count | Request::CountUpTo(_) => (Task::Count, &["bitcover", "simd"]),
        Request::List if !roomy => (Task::List, &["bitcover", "simd"]),
        Request::List | Request::ListSorted => (Task::List, &["simd"]),
        Request::Any if free => (Task::Any, &["formula", "repair"]),
        Request::Any if n > 128 => (Task::Any, &["repair", "bitcover"]),
        Request::Any => (Task::Any, &["bitcover"]),
    };
    let sorted = request == Request::ListSorted || (request == Request::List && free);
    let preferred = fastest.iter().chain(&["bitmask", "dlx"]).filter_map(|name| registry.get(name).ok());
    let mut suitable = preferred.chain(registry.iter()).filter(|solver| {
        solver.supports(task, problem).is_ok()
            && (!sorted || solver.capabilities().order() == Order::Lexicographic)
    });
    let first = suitable.next().ok_or_else(|| {
        Error::Unsupported(format!(
            "no strategy can {task} on {problem}; `queens strategies` shows their limits"
        ))
    })?;
    Ok(match suitable.next() {
        Some(second) if !first.capabilities().does(Task::Count) && task == Task::Any => {
            Arc::new(Fallback(Arc::clone(first), Arc::clone(second)))
        }
        _ => Arc::clone(first),
    })
}
