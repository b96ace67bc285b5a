//! Recording a search.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Event, Problem, Solver, Task};
use queens_harness::program::{Program, Routine};
use queens_harness::trace::{self, Calls, Limits};
use queens_report::error_of;
use queens_sys::text::printable;

use crate::refusal::{Refusal, Remedy};
use crate::solvers::{Solvers, is_among};
use crate::watcher::start_clock;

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

/// How solvers are traced.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct TraceOptions {
    pub max_steps: usize,
    /// The number of solutions to stop at.
    pub limit: Option<u64>,
    /// Whether the traces are played side by side, on a page.
    pub is_for_page: bool,
    pub timeout: Option<Duration>,
}

impl TraceOptions {
    /// Enough for the whole search of n = 8 by any classic.
    pub const USUAL_STEPS: u32 = 50_000;
    pub const MOST_STEPS: u32 = 1_000_000;
    /// Past this, neither a line of state nor a drawn board can be read.
    const LARGEST_SIZE: u32 = 64;

    /// Refuses a `problem` that is too large to show.
    pub fn admit(problem: &Problem) -> Result<(), Error> {
        let (n, largest) = (problem.size(), Self::LARGEST_SIZE);
        if n <= largest {
            return Ok(());
        }
        Err(Error::BadInput(format!(
            "a trace shows boards up to n = {largest}, not {n}; 4 to 8 are the easiest to follow"
        )))
    }
}

/// What is recorded of a strategy or a plug-in, or of a source file by its name.
#[doc(hidden)]
pub enum Recording {
    Steps(trace::Trace),
    Calls(String, Calls),
}

impl Recording {
    /// The steps, which a page can play.
    pub fn into_steps(self) -> Option<trace::Trace> {
        if let Self::Steps(trace) = self { Some(trace) } else { None }
    }
}

/// The traces of several solvers.
#[derive(Default)]
#[doc(hidden)]
pub struct Traced {
    pub recordings: Vec<Recording>,
    /// The first program that failed, and how. It is recorded up to that point.
    pub failure: Option<(String, Error)>,
}

impl Traced {
    /// Records those of `solvers` that take part. If the user points at nobody, that is the first strategy that
    /// reports its steps, or for a page all of them.
    pub fn record(
        solvers: &Solvers,
        problem: &Problem,
        options: TraceOptions,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let is_able = |solver: &Arc<dyn Solver>| {
            solver.capabilities().reports_events() && solver.supports(Task::List, problem).is_ok()
        };
        let mut subjects = solvers.taking_part(|solver| solvers.plugged.is_empty() && is_able(solver));
        if solvers.foremost().is_empty() && !options.is_for_page {
            subjects.truncate(1);
        }
        if subjects.is_empty() {
            return Err(Remedy::Strategy(None).because(format!("no strategy can be traced on {problem}")));
        }
        for solver in &subjects {
            match solvers.program(solver) {
                Some(program) => require_traceable_program(program, problem, options)?,
                None => require_traceable_strategy(&**solver, solvers)?,
            }
        }
        let routine_of = |solver: &Arc<dyn Solver>| solvers.program(solver)?.routine.as_deref().ok();
        subjects.iter().filter_map(routine_of).for_each(Routine::start);

        let context = &start_clock(context, options.timeout);
        let limits = Limits { steps: options.max_steps, solutions: options.limit.unwrap_or(u64::MAX) };
        let mut traced = Self::default();
        for solver in &subjects {
            let name = solver.name().to_owned();
            let failure: Option<Error>;
            if let Some(source) = routine_of(solver).filter(|routine| routine.contract().is_source) {
                let mut calls = Calls::new(limits.steps, problem.size());
                failure =
                    source.calls(problem, context, &mut calls).err().map(|fault| error_of(&fault, problem));
                if failure.is_none() || !calls.lines.is_empty() {
                    traced.recordings.push(Recording::Calls(name.clone(), calls));
                }
            } else {
                let trace = trace::Trace::record(Arc::clone(solver), problem, limits, context)?;
                failure = trace.failure.clone();
                traced.recordings.push(Recording::Steps(trace));
            }
            traced.failure = traced.failure.or(failure.map(|error| (name, error)));
        }
        Ok(traced)
    }

    /// Whether any search had more steps than were recorded.
    pub fn is_cut_short(&self) -> bool {
        self.recordings.iter().any(|recording| match recording {
            Recording::Steps(trace) => trace.is_cut_short(),
            Recording::Calls(_, calls) => calls.is_cut_short(),
        })
    }
}

fn require_traceable_program(
    program: &Program,
    problem: &Problem,
    options: TraceOptions,
) -> Result<(), Refusal> {
    let name = printable(&program.name);
    let contract = match &program.routine {
        Ok(routine) => routine.contract(),
        Err(fault) => {
            return Err(Refusal { error: error_of(fault, problem), remedy: Some(Remedy::MendProgram(name)) });
        }
    };
    if !contract.is_source && !contract.capabilities.reports_events() {
        Err(Remedy::SendSteps.because(format!("{name} does not report its steps")))
    } else if !contract.is_source {
        Ok(())
    } else if !contract.can_be_watched {
        Err(Remedy::SendSteps.because(format!("{name} is not Python, whose calls can be traced")))
    } else if options.is_for_page {
        Err(Remedy::TextTrace.because(format!("the calls of {name} are shown as text only")))
    } else if options.limit.is_some() {
        Err(Remedy::LimitSteps.because(format!("the calls of {name} do not say which is a solution")))
    } else {
        Ok(())
    }
}

fn require_traceable_strategy(solver: &dyn Solver, solvers: &Solvers) -> Result<(), Error> {
    if solver.capabilities().reports_events() {
        return Ok(());
    }
    let built_in = solvers.registry.iter().filter(|it| !is_among(it, &solvers.plugged));
    let able = built_in.filter(|solver| solver.capabilities().reports_events());
    let names: Vec<&str> = able.map(|solver| solver.name()).collect();
    let name = printable(solver.name());
    Err(Error::Unsupported(format!("{name} does not report its steps; choose from {}", names.join(", "))))
}
