//! The jobs that can be timed.

#![warn(missing_docs, reason = "`queens` exports `Workload`")]

use queens_core::{Error, Problem, Solver, Task};
use serde::{Deserialize, Serialize};

/// What every strategy of a benchmark is asked to do.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Workload {
    /// Count the solutions, by any means.
    #[default]
    Count,
    /// Produce every solution.
    List,
    /// Produce the first solution in the strategy's own order.
    First,
    /// Say whether there is a solution, by the strategy's quickest way.
    Decide,
}

impl Workload {
    /// Whether the answer is a number of solutions, and not just whether there is one.
    #[doc(hidden)]
    pub fn counts(self) -> bool {
        matches!(self, Self::Count | Self::List)
    }

    /// The task by which `solver` does this on `problem`, or why it cannot.
    #[doc(hidden)]
    pub fn task(self, solver: &dyn Solver, problem: &Problem) -> Result<Task, Error> {
        let does = |task: Task| solver.capabilities().does(task);
        let task = match self {
            Self::Count => Task::Count,
            Self::List => Task::List,
            Self::First if does(Task::List) => Task::List,
            Self::Decide if !does(Task::Any) => Task::Count,
            Self::First | Self::Decide => Task::Any,
        };
        solver.supports(task, problem).map(|()| task)
    }
}
