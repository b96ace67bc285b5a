//! A stand-in for an outside program, for tests.

use std::sync::Arc;

use queens_core::{Capabilities, Constraint, Context, Problem, Task, Visitor};
use queens_harness::gate::Reply;
use queens_harness::program::{Contract, Program, Routine};
use queens_oracle::Fault;

use crate::solvers::Solvers;

/// It gives the same answer, whatever the problem.
pub(crate) struct Fake {
    contract: Contract,
    boards: Vec<[u32; 4]>,
    count: Option<u128>,
}

impl Fake {
    /// It has code of its own for the first of these `tasks`.
    pub(crate) fn doing(tasks: &[Task]) -> Self {
        let capabilities =
            Capabilities::new().with_tasks(tasks).with_constraints(Constraint::ALL).with_own_process();
        let contract = Contract { capabilities, own_tasks: tasks[..1].to_vec(), ..Contract::default() };
        Self { contract, boards: Vec::new(), count: None }
    }

    pub(crate) fn listing(boards: &[[u32; 4]]) -> Self {
        Self { boards: boards.to_vec(), ..Self::doing(Task::ALL) }
    }

    pub(crate) fn counting(count: u128) -> Self {
        Self { count: Some(count), ..Self::doing(&[Task::Count]) }
    }

    pub(crate) fn only_at(self, only_size: Option<u32>) -> Self {
        Self { contract: Contract { only_size, ..self.contract }, ..self }
    }

    /// The built-in strategies, and these `programs` as `a`, `b` and `c`.
    pub(crate) fn select(programs: impl IntoIterator<Item = Self>) -> Solvers {
        let named = |(fake, name): (Self, &str)| Program::new(name.to_owned(), Ok(Arc::new(fake)));
        let programs = programs.into_iter().zip(["a", "b", "c"]).map(named).collect();
        Solvers::new(crate::registry(), programs, &[]).unwrap()
    }
}

impl Routine for Fake {
    fn contract(&self) -> &Contract {
        &self.contract
    }

    fn ask(&self, _: Task, _: &Problem, context: &Context, visit: &mut Visitor) -> Result<Reply, Fault> {
        let outcome = context.conclude(self.boards.iter().try_for_each(|board| visit(board)))?;
        Ok(Reply { count: self.count, ..outcome.into() })
    }
}
