//! What is counted: every solution or the unique ones, up to a limit or not.

use std::sync::Arc;

use anyhow::ensure;
use queens_core::internal::{count_listed, unique_from_total};
use queens_core::{Context, Error, Problem, Solver, Task};

use super::output::Answer;
use crate::choose::{Request, default_strategy};
use crate::options::strategy::Selection;
use crate::progress::watch;

/// From this size a count takes minutes.
const LONG_SIZE: u32 = 21;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct Question {
    /// Stop at K solutions, and print min(count, K); 1 decides whether there is any
    #[arg(long, value_name = "K")]
    limit: Option<u128>,
    /// Count solutions that differ by a rotation or a reflection once
    #[arg(long)]
    pub(super) unique: bool,
}

impl Question {
    fn request(self) -> Request {
        match self.limit {
            None => Request::Count,
            Some(0 | 1) => Request::Any,
            Some(limit) => Request::CountUpTo(limit),
        }
    }

    /// The solver for `problem`, once it has agreed. An outside program is compiled here, off the clock.
    pub(super) fn solver(self, selection: &Selection, problem: &Problem) -> anyhow::Result<Arc<dyn Solver>> {
        check_unique(self.unique, problem)?;
        let solver = selection.one(self.request(), problem)?;
        let decides = self.request() == Request::Any && solver.capabilities().does(Task::Any);
        match solver.supports(if decides { Task::Any } else { Task::Count }, problem) {
            Err(Error::Unsupported(reason)) => {
                let remedy = match self.default(selection, problem) {
                    Some(default) => format!("use --strategy {}", default.name()),
                    None => "`queens strategies` lists what each one does".to_owned(),
                };
                Err(Error::Unsupported(format!("{reason}; {remedy}")).into())
            }
            supported => Ok(supported.map(|()| solver)?),
        }
    }

    /// What would be quicker than `solver` on `problem`.
    pub(super) fn hint(
        self,
        selection: &Selection,
        solver: &dyn Solver,
        problem: &Problem,
    ) -> Option<String> {
        let default = self.default(selection, problem)?;
        if default.name() != solver.name() {
            Some(format!("hint: --strategy {} is the default here, and probably quicker", default.name()))
        } else if self.limit.is_none() && !problem.is_free() {
            Some("hint: --limit 1 only asks whether there is a solution, which can be far quicker".to_owned())
        } else if self.limit.is_none() && problem.size() >= LONG_SIZE {
            Some(
                "hint: --checkpoint FILE lets a long count resume, and --shard spreads it over machines"
                    .to_owned(),
            )
        } else {
            None
        }
    }

    fn default(self, selection: &Selection, problem: &Problem) -> Option<Arc<dyn Solver>> {
        default_strategy(&selection.registry, self.request(), problem).ok()
    }

    pub(super) fn ask(
        self,
        solver: &dyn Solver,
        problem: &Problem,
        context: &Context,
    ) -> Result<u128, Error> {
        match (self.limit, self.unique) {
            (None, false) => solver.count(problem, context),
            (None, true) => solver.count_unique(problem, context),
            // A board has a unique solution exactly when it has a solution.
            (Some(limit), false) | (Some(limit @ (0 | 1)), true) => {
                solver.count_up_to(problem, limit, context)
            }
            (Some(limit), true) if solver.capabilities().does(Task::List) => {
                count_listed(limit, context, |visit| solver.solve_unique(problem, context, visit))
            }
            (Some(limit), true) => Ok(solver.count_unique(problem, context)?.min(limit)),
        }
    }

    /// Whether `solver` can answer without counting every solution.
    pub(super) fn stops_early(self, solver: &dyn Solver) -> bool {
        self.limit.is_some()
            && [Task::List, Task::Any].into_iter().any(|task| solver.capabilities().does(task))
    }

    /// What `count`, as [`ask`](Self::ask) returned it, says about the true number.
    pub(super) fn answer(self, count: u128) -> Answer {
        if self.limit == Some(count) { Answer::AtLeast(count) } else { Answer::Exact(count) }
    }
}

/// Refuses `--unique` on a board where it has no meaning.
pub(super) fn check_unique(unique: bool, problem: &Problem) -> anyhow::Result<()> {
    ensure!(
        !unique || problem.is_free(),
        "--unique needs a free board, since constraints break its symmetry"
    );
    Ok(())
}

/// The `total` of `problem`, or the number of `unique` solutions among them.
pub(crate) fn from_total(
    total: u128,
    unique: bool,
    problem: &Problem,
    context: &Context,
) -> anyhow::Result<u128> {
    check_unique(unique, problem)?;
    if !unique {
        return Ok(total);
    }
    let context = context.child();
    Ok(watch("counting symmetric solutions", None, &context, || {
        unique_from_total(problem.size(), total, &context)
    })?)
}
