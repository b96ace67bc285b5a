//! The solvers at hand, and which of them take part in a job.

use std::sync::Arc;

use queens_core::{Context, Problem, Registry, RegistryError, Solver};
use queens_harness::program::Program;

use crate::auto::{Auto, Choice, Request};
use crate::gated::Gated;
use crate::refusal::{Refusal, Remedy};

/// The most commas that are looked for in the name of a program.
const MOST_COMMAS: usize = 3;

/// The solvers that a job can use, and those that the user pointed at.
pub struct Solvers {
    /// Those compiled in, then the outside programs.
    pub(crate) registry: Registry,
    /// Those that were asked for by name, without repeats.
    pub(crate) named: Vec<Arc<dyn Solver>>,
    /// The outside programs that the user gave.
    pub(crate) plugged: Vec<Arc<dyn Solver>>,
    /// What stands behind those, and behind the textbook searches in their languages.
    programs: Vec<Arc<Program>>,
}

/// All of them, with none singled out.
impl From<Registry> for Solvers {
    fn from(registry: Registry) -> Self {
        Self { registry, named: Vec::new(), plugged: Vec::new(), programs: Vec::new() }
    }
}

impl Solvers {
    /// The strategies of `registry` and the `programs`, of which the user asked for those with these `names`.
    pub fn new(
        mut registry: Registry,
        programs: Vec<Program>,
        names: &[String],
    ) -> Result<Self, RegistryError> {
        let mut plugged: Vec<Arc<dyn Solver>> = Vec::new();
        let programs: Vec<Arc<Program>> = programs.into_iter().map(Arc::new).collect();
        for program in &programs {
            registry.add(Gated::new(Arc::clone(program)))?;
            if program.textbook_of.is_none() {
                plugged.push(Arc::clone(registry.get(&program.name)?));
            }
        }
        let mut named: Vec<Arc<dyn Solver>> = Vec::new();
        for name in with_their_options(names, &registry) {
            let solver = registry.get(&name)?;
            if !is_among(solver, &named) {
                named.push(Arc::clone(solver));
            }
        }
        Ok(Self { registry, named, plugged, programs })
    }

    /// The one rule for who takes part in a job. Those that the user named do. So do the user's programs, unless
    /// some of them were named. If nobody was named, so does each other solver that is `usual` for the job.
    pub(crate) fn taking_part(
        &self,
        mut usual: impl FnMut(&Arc<dyn Solver>) -> bool,
    ) -> Vec<Arc<dyn Solver>> {
        let names_a_program = self.named.iter().any(|solver| is_among(solver, &self.plugged));
        let unnamed = self.registry.iter().filter(|solver| {
            if is_among(solver, &self.plugged) {
                !names_a_program
            } else {
                self.named.is_empty() && usual(solver)
            }
        });
        self.named.iter().chain(unnamed).cloned().collect()
    }

    /// The first of those who take part: the ones that were named, or else the programs. A job with room for
    /// one solver takes it from these.
    pub fn foremost(&self) -> &[Arc<dyn Solver>] {
        if self.named.is_empty() { &self.plugged } else { &self.named }
    }

    /// Those that were named, or else all.
    pub fn listed(&self) -> Vec<Arc<dyn Solver>> {
        if self.named.is_empty() { self.taking_part(|_| true) } else { self.named.clone() }
    }

    /// The programs of the user's that take part.
    pub fn users_programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        let taking_part = self.taking_part(|_| false);
        self.plugged
            .iter()
            .filter(move |solver| is_among(solver, &taking_part))
            .filter_map(|solver| self.program(solver))
    }

    /// The outside programs among the [foremost](Self::foremost).
    pub fn foremost_programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.foremost().iter().filter_map(|solver| self.program(solver))
    }

    /// The outside program that `solver` stands for, if it is one.
    pub(crate) fn program(&self, solver: &Arc<dyn Solver>) -> Option<&Arc<Program>> {
        let called = |name: &str| self.programs.iter().find(|program| program.name == name);
        // Options follow a colon, which the name of a command may have too.
        let found = called(solver.name()).or_else(|| called(solver.name().split_once(':')?.0));
        found.filter(|_| !self.registry.is_built_in(solver))
    }

    /// The user's own solver behind a gate of its own, ready to be asked. The built-in strategies have none:
    /// checking a board takes about as long as printing it, so they are left to `verify`.
    pub(crate) fn gated(&self) -> Option<Arc<Gated>> {
        let solver = self.foremost().first().filter(|solver| !self.registry.is_built_in(solver))?;
        let gated = match self.program(solver) {
            Some(program) => Gated::new(Arc::clone(program)),
            None => Gated::of_strategy(Arc::clone(solver)),
        };
        gated.start();
        Some(Arc::new(gated))
    }

    /// For a job that one solver does: the one pointed at, or else the fastest.
    pub(crate) fn one(
        &self,
        request: Request,
        problem: &Problem,
        context: &Context,
    ) -> Result<Choice, Refusal> {
        match self.foremost().first() {
            Some(solver) => Ok(Choice::only(Arc::clone(solver))),
            None => Auto::choose(&self.registry, request, problem, context)
                .map_err(|error| Remedy::OneSolution.of(error)),
        }
    }

    /// The name of the fastest strategy, whichever one was pointed at.
    pub(crate) fn fastest(&self, request: Request, problem: &Problem, context: &Context) -> Option<String> {
        let choice = Auto::search(&self.registry, request, problem, context).ok()?;
        // The user's own strategy may have taken the name.
        let named = self.registry.get(choice.solver.name()).ok()?;
        Arc::ptr_eq(named, &choice.solver).then(|| named.name().to_owned())
    }
}

/// A list is split at commas, so `climb:sideways=100,restarts=20` arrives as two `names`, and so does a student
/// called `Lee, Amy`. This joins them.
fn with_their_options(mut names: &[String], registry: &Registry) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    while !names.is_empty() {
        let is_whole =
            |&length: &usize| registry.iter().any(|it| it.name() == names[..length].join(",").trim());
        let length = (2..=names.len().min(MOST_COMMAS + 1)).rfind(is_whole).unwrap_or(1);
        let name = names.split_off(..length).unwrap_or_default().join(",");
        let name = name.trim();
        let is_option = name.contains('=') && !name.contains(':') && registry.get(name).is_err();
        match joined.last_mut().filter(|last| is_option && last.contains(':')) {
            Some(last) => *last += &format!(":{name}"),
            None => joined.push(name.to_owned()),
        }
    }
    joined
}

pub(crate) fn is_among(solver: &Arc<dyn Solver>, others: &[Arc<dyn Solver>]) -> bool {
    others.iter().any(|other| Arc::ptr_eq(other, solver))
}
