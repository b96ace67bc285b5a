//! Recording a search.

mod traced;

use std::fmt;
use std::sync::Arc;

use queens_core::{Context, Error, Event, Problem, Solver};
use queens_harness::trace::{self, Limits};

pub use self::traced::{Recording, TraceOptions, Traced, View};

/// Records up to `max_steps` steps that `solver` takes to list a size or a [`Problem`], or to find one
/// solution if it does not list. It must [report its steps](crate::Capabilities::with_events).
///
/// ```
/// use queens::{Event, Naive};
///
/// let trace = queens::trace(Naive, 4, 1000)?;
/// assert!(!trace.is_cut_short());
/// assert_eq!(trace.events().filter(|&event| event == Event::Solution).count(), 2);
/// assert!(trace.to_string().contains("reject 1,0: same column as the queen at 0,0"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn trace(
    solver: impl Solver + 'static,
    problem: impl Into<Problem>,
    max_steps: usize,
) -> Result<Trace, Error> {
    let (problem, limits) = (problem.into(), Limits { steps: max_steps, solutions: u64::MAX });
    let mut recorded = trace::Trace::record(Arc::new(solver), &problem, limits, &Context::new())?;
    recorded.failure.take().map_or(Ok(Trace { recorded, problem }), Err)
}

/// The steps of a search. It displays as the text of `queens trace`.
#[derive(Debug)]
pub struct Trace {
    recorded: trace::Trace,
    problem: Problem,
}

impl Trace {
    /// Each step, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> + '_ {
        self.recorded.steps.iter().map(|step| step.event)
    }

    /// Whether the search had more steps than were recorded.
    pub fn is_cut_short(&self) -> bool {
        self.recorded.is_cut_short()
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: Vec<u8> = Vec::new();
        queens_report::write_trace(&self.recorded, &self.problem, false, &mut text)
            .map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
