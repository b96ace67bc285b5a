//! A stand-in for an outside program, for tests.

use queens_core::internal::Dossier;
use queens_core::{Capabilities, Constraint, Context, Error, Outcome, Problem, Solver, Task, Visitor};

pub(crate) struct Program {
    name: &'static str,
    tasks: &'static [Task],
    /// What it lists, whatever the problem.
    boards: Vec<[u32; 4]>,
    dossier: Dossier,
}

impl Program {
    /// What it says when it is asked for a count.
    pub(crate) const OWN_COUNT: u128 = 7;

    pub(crate) fn doing(tasks: &'static [Task]) -> Self {
        Self { name: "program", tasks, boards: Vec::new(), dossier: Dossier::default() }
    }

    pub(crate) fn listing(boards: &[[u32; 4]]) -> Self {
        let dossier = Dossier { counts_by_listing: true, ..Dossier::default() };
        Self { boards: boards.to_vec(), dossier, ..Self::doing(Task::ALL) }
    }

    pub(crate) fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn only_at(self, only_size: Option<u32>) -> Self {
        Self { dossier: Dossier { only_size, ..self.dossier }, ..self }
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        self.name
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities::new().with_tasks(self.tasks).with_constraints(Constraint::ALL).with_own_process()
    }

    fn supports(&self, task: Task, problem: &Problem) -> Result<(), Error> {
        match self.dossier.only_size {
            Some(size) if size != problem.size() => Err(Error::Unsupported(format!("only n = {size}"))),
            _ => self.capabilities().check(self.name, task, problem),
        }
    }

    fn solve(&self, _: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        context.conclude(self.boards.iter().try_for_each(|board| visit(board)))
    }

    fn count(&self, _: &Problem, _: &Context) -> Result<u128, Error> {
        Ok(Self::OWN_COUNT)
    }

    fn dossier(&self) -> Option<Dossier> {
        Some(self.dossier.clone())
    }
}
