//! The checks. Each puts one problem to one solver, and holds the result against what is known.

mod answers;
mod contract;
mod unique;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Error, Problem, Solution, Solver, Task};
use queens_oracle::validate::Validator;
use queens_oracle::{Claim, Fault, Role};
use serde::{Deserialize, Serialize};

use crate::verify::Setup;
use crate::verify::candidate::{Candidate, Respondent};
use crate::verify::case::Case;

/// One part of what a solver promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Check {
    /// Every board is valid, none repeats, none is missing, and a declared order holds.
    List,
    /// The count is right.
    Count,
    /// One valid solution is found, or there is none.
    Any,
    /// A listing stops when it is told to, and says so.
    Stop,
    /// `first` and `count_up_to` respect their limits.
    Limit,
    /// The solutions up to symmetry are right.
    Unique,
    /// A cancelled search never passes off a part as the whole.
    Cancel,
    /// The units of a plan add up to the count, in any order.
    Plan,
}

impl Check {
    /// The task whose answer it checks. The other checks are of the rest of the `Solver` contract.
    pub(crate) fn task(self) -> Option<Task> {
        match self {
            Self::List => Some(Task::List),
            Self::Count => Some(Task::Count),
            Self::Any => Some(Task::Any),
            _ => None,
        }
    }
}

/// How a check ended, when it found no fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// It is right.
    Right,
    /// It is right, and comes with something that looks like a fault.
    Doubtful(Fault),
    /// The solver does not offer what the check is about, or has given up as it may.
    NotOffered,
    /// Nothing at hand can confirm this.
    Unconfirmed(Claim),
}

impl Answer {
    pub(crate) fn is_right(&self) -> bool {
        matches!(self, Self::Right | Self::Doubtful(_))
    }
}

/// A check, and what its calls run with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub(crate) check: Check,
    pub(crate) setup: Setup,
}

/// How long the calls of one check took.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spent {
    /// All of them, without the time of the oracle.
    pub(crate) time: Duration,
    /// The last of them, by the solver's own account.
    pub(crate) reported: Option<Duration>,
}

/// One solver before one problem.
pub(crate) struct CheckRun<'a> {
    candidate: &'a Candidate,
    case: &'a Arc<Case>,
    context: Context,
    timeout: Duration,
    spent: Cell<Spent>,
}

impl CheckRun<'_> {
    /// Runs `check` in this process.
    pub(crate) fn run(
        check: Check,
        candidate: &Candidate,
        case: &Arc<Case>,
        context: Context,
        timeout: Duration,
    ) -> (Result<Answer, Fault>, Spent) {
        let trial = CheckRun { candidate, case, context, timeout, spent: Cell::default() };
        let result = match check {
            Check::List => answers::list(&trial),
            Check::Count => answers::count(&trial),
            Check::Any => answers::any(&trial),
            Check::Stop => contract::stop(&trial),
            Check::Limit => contract::limit(&trial),
            Check::Unique => unique::check(&trial),
            Check::Cancel => contract::cancel(&trial),
            Check::Plan => contract::plan(&trial),
        };
        (result, trial.spent.get())
    }

    fn offers(&self, task: Task) -> bool {
        self.candidate.supports(task, self.case.problem()).is_ok()
    }

    /// Calls a strategy.
    fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(&dyn Solver, &Problem, &Context) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Fault> {
        self.supervise(|respondent, case, context| match respondent {
            Respondent::Strategy(solver) => Ok(call(&**solver, case.problem(), context)?),
            Respondent::Routine(_) => {
                Err(Fault::Unsupported("a program is asked only for answers".to_owned()))
            }
        })
    }

    /// Makes one call, within the time limit.
    fn supervise<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Respondent, &Case, &Context) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let Candidate { respondent, supervisor, .. } = self.candidate;
        if let Respondent::Routine(routine) = respondent {
            routine.start();
        }
        let (respondent, case, started) = (respondent.clone(), Arc::clone(self.case), Instant::now());
        // Some checks cancel the solver's context, which must not look like a timeout to the supervisor.
        let watched = self.context.child();
        let given = watched.child();
        let reports = given.clone();
        let result =
            supervisor.call(&watched, Some(self.timeout), move |_| Ok(call(&respondent, &case, &given)));
        let time = self.spent.get().time + started.elapsed();
        self.spent.set(Spent { time, reported: reports.reported_time() });
        if watched.poll().is_break() {
            return Err(Fault::TimedOut { limit: Some(self.timeout), is_stuck: supervisor.is_stuck() });
        }
        result?
    }

    fn total(&self) -> Option<u128> {
        self.case.truth.count(&self.context)
    }

    /// Every solution in lexicographic order, if they are few enough to keep.
    fn solutions(&self) -> Option<Vec<Vec<u32>>> {
        self.case.is_small().then(|| self.case.truth.solutions(&self.context))?
    }

    fn validate(&self, board: &Solution) -> Result<(), Fault> {
        let invalid = |_| Fault::Invalid { columns: board.columns().to_vec(), are_all_alike: false };
        Validator::new(self.case.problem()).check(board.columns()).map_err(invalid)
    }
}

/// A fault unless `call` gave the `right` number.
fn expect_number(call: &str, given: u128, right: u128) -> Result<(), Fault> {
    if given == right {
        return Ok(());
    }
    let details = format!("{call} {given}, not {right}");
    Err(Fault::Wrong { details, counts: Some((given, right)), shown: Vec::new() })
}

/// A wrong answer, with those of the `boards` that there are.
fn showing<const N: usize>(details: impl Into<String>, boards: [(Role, Option<&[u32]>); N]) -> Fault {
    let shown = boards.into_iter().filter_map(|(role, columns)| Some((role, columns?.to_vec())));
    Fault::Wrong { details: details.into(), counts: None, shown: shown.collect() }
}
