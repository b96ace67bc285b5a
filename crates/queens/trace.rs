//! Recording a search.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Event, Problem, Solver, Task};
use queens_harness::program::{Program, Routine, Watch};
use queens_harness::trace::{self, Calls, Guide, Limits, NoBoard, Watched};
use queens_report::{error_of, listed};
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
#[derive(Clone)]
#[doc(hidden)]
pub struct TraceOptions {
    pub max_steps: usize,
    /// The number of solutions to stop at.
    pub limit: Option<u64>,
    /// Whether the traces are played side by side, on a page.
    pub is_for_page: bool,
    pub timeout: Option<Duration>,
    pub view: View,
}

/// What is shown of a source file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum View {
    /// Its board, or in text, its calls if no board is found.
    #[default]
    Board,
    /// The board that the variable of this name holds.
    Variable(String),
    Calls,
}

impl TraceOptions {
    pub const USUAL_STEPS: u32 = Limits::USUAL_STEPS as u32;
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
    Steps(Box<trace::Trace>),
    Calls(String, Calls),
}

impl Recording {
    /// The steps, which a page can play.
    pub fn into_steps(self) -> Option<trace::Trace> {
        if let Self::Steps(trace) = self { Some(*trace) } else { None }
    }
}

/// The traces of several solvers.
#[derive(Default)]
#[doc(hidden)]
pub struct Traced {
    pub recordings: Vec<Recording>,
    /// The first program that failed, and how. It is recorded up to that point.
    pub failure: Option<(String, Error)>,
    /// Why each source file whose calls stand in for its board has none.
    pub without_board: Vec<Refusal>,
}

impl Traced {
    /// Records those of `solvers` that take part. If the user points at nobody, that is the first strategy that
    /// reports its steps, or for a page all of them.
    pub fn record(
        solvers: &Solvers,
        problem: &Problem,
        options: &TraceOptions,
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
        let source_of = |solver: &Arc<dyn Solver>| routine_of(solver).filter(|it| it.contract().is_source);
        if options.view != View::Board && subjects.iter().all(|solver| source_of(solver).is_none()) {
            return Err(Remedy::GiveFile.because("there is no Python file to watch".to_owned()));
        }
        let mut traced = Self::default();
        let mut guides: Vec<Option<Guide>> = Vec::new();
        for solver in &subjects {
            let study = |source| traced.study(solver.name(), source, problem, options, context);
            guides.push(source_of(solver).map(study).transpose()?.flatten());
        }
        subjects.iter().filter(|it| source_of(it).is_none()).filter_map(routine_of).for_each(Routine::start);

        let context = &start_clock(context, options.timeout);
        let limits = Limits { steps: options.max_steps, solutions: options.limit.unwrap_or(u64::MAX) };
        for (solver, guide) in subjects.iter().zip(guides) {
            let name = solver.name().to_owned();
            let failure = match source_of(solver) {
                Some(source) => traced.watch(&name, source, guide, problem, limits, context),
                None => {
                    let trace = trace::Trace::record(Arc::clone(solver), problem, limits, context)?;
                    let failure = trace.failure.clone();
                    traced.recordings.push(Recording::Steps(Box::new(trace)));
                    failure
                }
            };
            traced.failure = traced.failure.or(failure.map(|error| (name, error)));
        }
        Ok(traced)
    }

    /// How to follow the queens of the `source` called `name`, unless its calls are to be shown.
    fn study(
        &mut self,
        name: &str,
        source: &dyn Routine,
        problem: &Problem,
        options: &TraceOptions,
        context: &Context,
    ) -> Result<Option<Guide>, Refusal> {
        let variable = match &options.view {
            View::Calls => return Ok(None),
            View::Variable(variable) => Some(variable.as_str()),
            View::Board => None,
        };
        let patience = options.timeout;
        let why = match Watched::new(source, Task::List).study(problem, variable, patience, context) {
            Ok(guide) => return Ok(Some(guide)),
            Err(why) => why,
        };
        context.check()?;
        let refusal = no_board(name, variable.unwrap_or_default(), why);
        if options.is_for_page || options.limit.is_some() || variable.is_some() {
            return Err(refusal);
        }
        self.without_board.push(refusal);
        Ok(None)
    }

    /// Records the board of a `source` if there is a `guide` to it, or else its calls. Gives any error that ended it.
    fn watch(
        &mut self,
        name: &str,
        source: &dyn Routine,
        guide: Option<Guide>,
        problem: &Problem,
        limits: Limits,
        context: &Context,
    ) -> Option<Error> {
        if let Some(guide) = guide {
            let (mut trace, fault) =
                Watched::new(source, Task::List).trace(name, &guide, problem, limits, context);
            trace.failure = fault.map(|fault| error_of(&fault, problem));
            let failure = trace.failure.clone();
            self.recordings.push(Recording::Steps(Box::new(trace)));
            return failure;
        }
        let mut calls = Calls::new(limits.steps, problem.size());
        let hear = &mut |printed: Option<&str>, line: &str| calls.hear(printed, line);
        let fault = source.watch(Watch::Calls, Task::List, problem, context, hear).err();
        if fault.is_none() || !calls.lines.is_empty() {
            self.recordings.push(Recording::Calls(name.to_owned(), calls));
        }
        fault.map(|fault| error_of(&fault, problem))
    }

    /// Whether any search had more steps than were recorded.
    pub fn is_cut_short(&self) -> bool {
        self.recordings.iter().any(|recording| match recording {
            Recording::Steps(trace) => trace.is_cut_short(),
            Recording::Calls(_, calls) => calls.is_cut_short(),
        })
    }
}

fn no_board(program: &str, variable: &str, why: NoBoard) -> Refusal {
    let (remedy, reason) = match why {
        NoBoard::NotFound => (
            Remedy::NameVariable,
            format!("no board was found in {program}: no variable gains and loses queens one at a time"),
        ),
        NoBoard::NoQueens => (Remedy::ShowCalls, format!("no board was found in `{variable}` of {program}")),
        NoBoard::NoSuchVariable(names) => {
            let others =
                if names.is_empty() { String::new() } else { format!(", but it has {}", listed(&names)) };
            (Remedy::ShowCalls, format!("the search of {program} has no variable `{variable}`{others}"))
        }
    };
    remedy.because(printable(&reason))
}

fn require_traceable_program(
    program: &Program,
    problem: &Problem,
    options: &TraceOptions,
) -> Result<(), Refusal> {
    let name = printable(&program.name);
    let contract = match &program.routine {
        Ok(routine) => routine.contract(),
        Err(fault) => {
            return Err(Refusal { error: error_of(fault, problem), remedy: Some(Remedy::MendProgram(name)) });
        }
    };
    let shows_calls = options.view == View::Calls;
    if !contract.is_source && !contract.capabilities.reports_events() {
        Err(Remedy::SendSteps.because(format!("{name} does not report its steps")))
    } else if !contract.is_source {
        Ok(())
    } else if !contract.can_be_watched {
        Err(Remedy::SendSteps
            .because(format!("{name} is not Python, which is the one language that can be watched")))
    } else if shows_calls && options.is_for_page {
        Err(Remedy::TextTrace.because(format!("the calls of {name} are shown as text only")))
    } else if shows_calls && options.limit.is_some() {
        Err(Remedy::LimitSteps.because(format!("the calls of {name} do not say which is a solution")))
    } else {
        Ok(contract.check(
            &program.name,
            contract.own_tasks.first().copied().unwrap_or(Task::List),
            problem,
        )?)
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
