//! The checks. Each puts one problem to one solver, and holds the result against what is known.

mod answers;
mod contract;
mod unique;

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Solution, Solver, Task};

use crate::case::Case;
use crate::validate::Validator;
use crate::worker::Worker;
use crate::{Fault, Setup};

/// One part of what a solver promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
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

/// How a check ended, when it found no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// It is right.
    Right,
    /// The solver does not offer what the check is about.
    NotOffered,
    /// This count, which nothing at hand can confirm.
    Counted(u128),
    /// Solvable or not, with no board to show for it and nothing at hand to confirm it.
    Decided(bool),
}

/// A check, and what its calls run with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub(crate) check: Check,
    pub(crate) setup: Setup,
}

impl Probe {
    /// Runs the check. Each call to the solver has `timeout` to itself.
    pub(crate) fn run(
        self,
        worker: &Worker,
        case: &Arc<Case>,
        root: &Context,
        timeout: Duration,
    ) -> Result<Answer, Fault> {
        let Setup { threads, simd, seed } = self.setup;
        let context = root.clone().with_threads(threads).with_simd(simd).with_seed(seed);
        let trial = Trial { worker, case, context, timeout };
        match self.check {
            Check::List => answers::list(&trial),
            Check::Count => answers::count(&trial),
            Check::Any => answers::any(&trial),
            Check::Stop => contract::stop(&trial),
            Check::Limit => contract::limit(&trial),
            Check::Unique => unique::check(&trial),
            Check::Cancel => contract::cancel(&trial),
            Check::Plan => contract::plan(&trial),
        }
    }
}

/// One solver before one problem.
struct Trial<'a> {
    worker: &'a Worker,
    case: &'a Arc<Case>,
    context: Context,
    timeout: Duration,
}

impl Trial<'_> {
    fn offers(&self, task: Task) -> bool {
        self.worker.solver.supports(task, &self.case.problem).is_ok()
    }

    fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(&dyn Solver, &Problem, &Context) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Fault> {
        let case = Arc::clone(self.case);
        let call = move |solver: &dyn Solver, context: &Context| call(solver, &case.problem, context);
        Ok(self.worker.call(&self.context, self.timeout, call)??)
    }

    fn total(&self) -> Option<u128> {
        self.case.count(&self.context)
    }

    /// Every solution in lexicographic order, if they are few enough to keep.
    fn solutions(&self) -> Option<Vec<&Solution>> {
        self.case.is_small().then(|| self.case.listing(&self.context)?.sorted())?
    }

    fn validate(&self, board: &Solution) -> Result<(), Fault> {
        let columns = board.columns();
        Validator::new(&self.case.problem).check(columns).map_err(|flaw| Fault::invalid(columns, &flaw))
    }
}

/// A fault unless `call` gave the `right` number.
fn expect_number(call: &str, given: u128, right: u128) -> Result<(), Fault> {
    if given == right {
        return Ok(());
    }
    Err(Fault { counts: Some((given, right)), ..Fault::wrong(format!("{call} {given}, not {right}")) })
}
