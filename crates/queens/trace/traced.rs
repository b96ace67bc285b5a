//! What `queens trace` records: who takes part, and how each of them can be followed.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Solver, Task};
use queens_harness::program::{Routine, Watch};
use queens_harness::trace::{self, Calls, Guide, Limits, NoBoard, Watched};
use queens_report::{error_of, listed};
use queens_sys::text::printable;

use crate::refusal::{Refusal, Remedy};
use crate::solvers::{Solvers, is_among};
use crate::watcher::start_clock;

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

    /// The variable that the user says has the queens.
    fn variable(&self) -> Option<&str> {
        if let View::Variable(name) = &self.view { Some(name) } else { None }
    }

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
        // A user's own search comes first, where a small screen shows it.
        let is_source = |solver: &Arc<dyn Solver>| {
            solvers.program(solver).is_some_and(|it| it.contract().is_none_or(|contract| contract.is_source))
        };
        subjects.sort_by_key(|solver| !is_source(solver));
        let mut traced = Self::default();
        let plans: Vec<Plan> = subjects
            .iter()
            .map(|solver| traced.plan(solver, solvers, problem, options, context))
            .collect::<Result<_, _>>()?;
        if options.view != View::Board && plans.iter().all(|plan| matches!(plan, Plan::Steps)) {
            return Err(Remedy::GiveFile.because("there is no Python file to watch".to_owned()));
        }
        let context = &start_clock(context, options.timeout);
        for (solver, plan) in subjects.iter().zip(plans) {
            let failure = traced.follow(plan, solver, problem, options, context)?;
            traced.failure = traced.failure.or(failure.map(|error| (solver.name().to_owned(), error)));
        }
        Ok(traced)
    }

    /// Settles how `solver` is recorded. Whatever runs for that comes before the time limit begins.
    fn plan<'a>(
        &mut self,
        solver: &Arc<dyn Solver>,
        solvers: &'a Solvers,
        problem: &Problem,
        options: &TraceOptions,
        context: &Context,
    ) -> Result<Plan<'a>, Refusal> {
        let Some(program) = solvers.program(solver) else {
            return Ok(require_traceable_strategy(&**solver, solvers).map(|()| Plan::Steps)?);
        };
        let name = printable(&program.name);
        let study = |routine: &'a dyn Routine| {
            let guide = Watched::new(routine, Task::List).study(
                problem,
                options.variable(),
                options.timeout,
                context,
            )?;
            Ok(Plan::Board(routine, Box::new(guide)))
        };
        let routine = match &program.routine {
            Ok(routine) => &**routine,
            Err(fault) => {
                let attempts = program.attempts.iter().map(|attempt| &**attempt);
                let attempts =
                    Vec::from_iter(attempts.filter(|&attempt| takes(attempt, &name, problem).is_ok()));
                let mut studied = attempts.iter().filter(|_| options.view != View::Calls);
                if let Some(plan) = studied.find_map(|&attempt| study(attempt).ok()) {
                    return Ok(plan);
                }
                // Its calls may show why it gives no answer.
                let calls =
                    attempts.first().and_then(|&attempt| Plan::Calls(attempt).fit_for(&name, options).ok());
                let error = error_of(fault, problem);
                self.failure.get_or_insert((program.name.clone(), error.clone()));
                return calls.ok_or(Refusal { error, remedy: Some(Remedy::MendProgram(name)) });
            }
        };
        require_traceable_routine(routine, &name, problem)?;
        if !routine.contract().is_source {
            routine.start();
            return Ok(Plan::Steps);
        } else if options.view == View::Calls {
            return Plan::Calls(routine).fit_for(&name, options);
        }
        study(routine).or_else(|why: NoBoard| {
            context.check()?;
            self.do_without_board(&name, why, options).map(|()| Plan::Calls(routine))
        })
    }

    /// Notes `why` the calls of the program called `name` stand in for its board, or refuses if they cannot.
    fn do_without_board(&mut self, name: &str, why: NoBoard, options: &TraceOptions) -> Result<(), Refusal> {
        let refusal = no_board(name, options.variable().unwrap_or_default(), why);
        if options.is_for_page || options.limit.is_some() || options.variable().is_some() {
            return Err(refusal);
        }
        self.without_board.push(refusal);
        Ok(())
    }

    /// Records `solver` by its `plan`, and gives any error that ended a program.
    fn follow(
        &mut self,
        plan: Plan,
        solver: &Arc<dyn Solver>,
        problem: &Problem,
        options: &TraceOptions,
        context: &Context,
    ) -> Result<Option<Error>, Refusal> {
        let name = solver.name();
        let limits = Limits { steps: options.max_steps, solutions: options.limit.unwrap_or(u64::MAX) };
        let trace = match plan {
            Plan::Steps => trace::Trace::record(Arc::clone(solver), problem, limits, context)?,
            Plan::Board(routine, guide) => {
                match Watched::new(routine, Task::List).trace(name, &guide, problem, limits, context) {
                    Ok((mut trace, fault)) => {
                        trace.failure = fault.map(|fault| error_of(&fault, problem));
                        trace
                    }
                    // It may do without its search on this board, as many do for n = 1.
                    Err(why) => {
                        self.do_without_board(name, why, options)?;
                        return self.follow(Plan::Calls(routine), solver, problem, options, context);
                    }
                }
            }
            Plan::Calls(routine) => {
                let mut calls = Calls::new(limits.steps, problem.size());
                let hear = &mut |printed: Option<&str>, line: &str| calls.hear(printed, line);
                let fault = routine.watch(Watch::Calls, Task::List, problem, context, hear).err();
                if fault.is_none() || !calls.lines.is_empty() {
                    self.recordings.push(Recording::Calls(name.to_owned(), calls));
                }
                return Ok(fault.map(|fault| error_of(&fault, problem)));
            }
        };
        let failure = trace.failure.clone();
        self.recordings.push(Recording::Steps(Box::new(trace)));
        Ok(failure)
    }

    /// Whether any search had more steps than were recorded.
    pub fn is_cut_short(&self) -> bool {
        self.recordings.iter().any(|recording| match recording {
            Recording::Steps(trace) => trace.is_cut_short(),
            Recording::Calls(_, calls) => calls.is_cut_short(),
        })
    }
}

/// How one solver is recorded.
enum Plan<'a> {
    /// It reports them itself.
    Steps,
    Board(&'a dyn Routine, Box<Guide>),
    Calls(&'a dyn Routine),
}

impl Plan<'_> {
    fn fit_for(self, name: &str, options: &TraceOptions) -> Result<Self, Refusal> {
        match self {
            Self::Calls(_) if options.is_for_page => {
                Err(Remedy::TextTrace.because(format!("the calls of {name} are shown as text only")))
            }
            Self::Calls(_) if options.limit.is_some() => {
                Err(Remedy::LimitSteps.because(format!("the calls of {name} do not say which is a solution")))
            }
            plan => Ok(plan),
        }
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

fn require_traceable_routine(routine: &dyn Routine, name: &str, problem: &Problem) -> Result<(), Refusal> {
    let contract = routine.contract();
    if !contract.is_source && !contract.capabilities.reports_events() {
        Err(Remedy::SendSteps.because(format!("{name} does not report its steps")))
    } else if contract.is_source && !contract.can_be_watched {
        Err(Remedy::SendSteps
            .because(format!("{name} is not Python, which is the one language that can be watched")))
    } else {
        Ok(takes(routine, name, problem)?)
    }
}

/// Says why the `routine` called `name` cannot be run on `problem`.
fn takes(routine: &dyn Routine, name: &str, problem: &Problem) -> Result<(), Error> {
    let contract = routine.contract();
    contract.check(name, contract.own_tasks.first().copied().unwrap_or(Task::List), problem)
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
