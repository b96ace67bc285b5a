//! A solver under examination, and the process in which its checks run.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Capabilities, Context, Error, Problem, Registry, Solver, Task};
use queens_oracle::Fault;
use serde::{Deserialize, Serialize};

use super::case::{Case, Origin};
use super::checks::{Answer, CheckRun, Probe, Spent};
use super::schedule::limits::LONG;
use super::{Check, Setup};
use crate::program::{Contract, Routine};
use crate::supervisor::{self, GRACE, Launcher, Supervisor};

/// No check calls the solver more often than this.
const MOST_CALLS: u32 = 12;

/// What answers for a candidate.
#[derive(Clone)]
pub(crate) enum Respondent {
    Strategy(Arc<dyn Solver>),
    Routine(Arc<dyn Routine>),
}

pub(crate) struct Candidate {
    pub(crate) name: String,
    pub(crate) capabilities: Capabilities,
    pub(crate) respondent: Respondent,
    pub(crate) supervisor: Supervisor,
}

/// A check for a child process to run.
#[derive(Serialize, Deserialize)]
struct CheckRequest {
    check: Check,
    origin: Origin,
    expected: Option<bool>,
    timeout: Duration,
}

/// How a check ended, and how long its calls to the solver took.
type Timed = (Result<Answer, Fault>, Spent);

impl Candidate {
    pub(crate) fn new(solver: &Arc<dyn Solver>, launcher: Option<&Launcher>) -> Self {
        Self {
            name: solver.name().to_owned(),
            capabilities: solver.capabilities(),
            respondent: Respondent::Strategy(Arc::clone(solver)),
            supervisor: Supervisor::new(launcher),
        }
    }

    pub(crate) fn of_routine(name: &str, routine: &Arc<dyn Routine>) -> Self {
        Self {
            name: name.to_owned(),
            capabilities: routine.contract().capabilities.clone(),
            respondent: Respondent::Routine(Arc::clone(routine)),
            supervisor: Supervisor::new(None),
        }
    }

    pub(crate) fn contract(&self) -> Option<&Contract> {
        if let Respondent::Routine(routine) = &self.respondent { Some(routine.contract()) } else { None }
    }

    pub(crate) fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        match &self.respondent {
            Respondent::Strategy(solver) => solver.supports(task, problem),
            Respondent::Routine(routine) => routine.contract().check(&self.name, task, problem),
        }
    }

    /// Runs one check. Each call to the solver has `timeout` to itself.
    pub(crate) fn run(&self, probe: Probe, case: &Arc<Case>, root: &Context, timeout: Duration) -> Timed {
        let Probe { check, setup: Setup { threads, simd, seed } } = probe;
        let context = root.clone().with_threads(threads).with_simd(simd).with_seed(seed);
        let request = CheckRequest { check, origin: case.origin, expected: case.expected, timeout };
        // The child times each call. This limit is for a child that is too broken to do so.
        let last_resort = timeout.saturating_add(GRACE).saturating_mul(MOST_CALLS).saturating_add(LONG);
        let delegated = match &self.respondent {
            Respondent::Strategy(solver) => {
                self.supervisor.delegate::<Timed>(request, &**solver, case.problem(), &context, last_resort)
            }
            Respondent::Routine(_) => None,
        };
        match delegated {
            None => CheckRun::run(check, self, case, context, timeout),
            Some(Err(error)) => (Err(error.into()), Spent::default()),
            Some(Ok((timed, printed))) => {
                // It may be the author's own debugging output.
                let _ = io::stderr().write_all(printed.as_bytes());
                if matches!(timed.0, Err(Fault::TimedOut { .. })) {
                    self.supervisor.restart();
                }
                timed
            }
        }
    }

    /// Ends every process that the solver runs in. Returns whether the next call will start afresh.
    pub(crate) fn restart(&self) -> bool {
        match &self.respondent {
            Respondent::Strategy(solver) => self.supervisor.restart() || solver.restart(),
            Respondent::Routine(routine) => {
                routine.stop();
                self.capabilities.keeps_process()
            }
        }
    }
}

/// Runs the checks that a parent process asks for, on the strategies of `registry`.
pub fn serve(registry: &Registry) -> io::Result<()> {
    let mut candidate: Option<Candidate> = None;
    // Checks come a problem at a time, and its solutions are worth keeping from one to the next.
    let mut last: Option<Arc<Case>> = None;
    supervisor::serve(
        registry,
        |CheckRequest { check, origin, expected, timeout }, solver, problem, context| {
            last.take_if(|case| (case.problem(), case.origin, case.expected) != (&problem, origin, expected));
            let case = last.get_or_insert_with(|| Arc::new(Case::expecting(problem, origin, expected)));
            let candidate = candidate.get_or_insert_with(|| Candidate::new(solver, None));
            CheckRun::run(check, candidate, case, context.clone(), timeout)
        },
    )
}
