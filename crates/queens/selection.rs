//! The solvers at hand, and which of them take part in a job.

use std::sync::Arc;

use queens_core::{Context, Problem, Registry, RegistryError, Solver};
use queens_harness::program::Program;

use crate::auto::{Auto, Choice, Request};
use crate::gated::Gated;
use crate::refusal::{Refusal, Remedy};

/// The solvers that a job can use, and those that the user pointed at.
pub(crate) struct Selection {
    /// Those compiled in, then the outside programs.
    pub(crate) registry: Registry,
    /// Those that were asked for by name, without repeats.
    pub(crate) named: Vec<Arc<dyn Solver>>,
    /// The outside programs that the user gave.
    pub(crate) plugged: Vec<Arc<dyn Solver>>,
    /// What stands behind those, and behind the textbook searches in their languages.
    programs: Vec<Arc<Program>>,
}

impl Selection {
    pub(crate) fn new(
        mut registry: Registry,
        programs: Vec<Program>,
        names: &[String],
    ) -> Result<Self, RegistryError> {
        let (mut plugged, mut named) = (Vec::new(), Vec::new());
        let programs: Vec<Arc<Program>> = programs.into_iter().map(Arc::new).collect();
        for program in &programs {
            registry.add(Gated::new(Arc::clone(program)))?;
            if program.textbook_of.is_none() {
                plugged.push(Arc::clone(registry.get(&program.name)?));
            }
        }
        for name in with_their_options(names, &registry) {
            let solver = registry.get(&name)?;
            if !is_among(solver, &named) {
                named.push(Arc::clone(solver));
            }
        }
        Ok(Self { registry, named, plugged, programs })
    }

    /// The built-in strategies, with none singled out.
    pub(crate) fn built_in() -> Self {
        Self {
            registry: crate::builtin::registry(),
            named: Vec::new(),
            plugged: Vec::new(),
            programs: Vec::new(),
        }
    }

    /// Those that were named, or else the outside programs.
    pub(crate) fn pointed_at(&self) -> &[Arc<dyn Solver>] {
        if self.named.is_empty() { &self.plugged } else { &self.named }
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
        let solver = self.pointed_at().first().filter(|solver| !self.registry.is_built_in(solver))?;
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
        match self.pointed_at().first() {
            Some(solver) => Ok(Choice::only(Arc::clone(solver))),
            None => Auto::choose(&self.registry, request, problem, context)
                .map_err(|error| Remedy::OneSolution.of(error)),
        }
    }

    /// The name of the fastest strategy, whichever one was pointed at.
    pub(crate) fn fastest(&self, request: Request, problem: &Problem, context: &Context) -> Option<String> {
        let choice = Auto::choose(&self.registry, request, problem, context).ok()?;
        // The user's own strategy may have taken the name.
        let named = self.registry.get(choice.solver.name()).ok()?;
        Arc::ptr_eq(named, self.registry.original(named.name()).ok()?).then(|| named.name().to_owned())
    }
}

/// A list is split at commas, so `climb:sideways=100,restarts=20` arrives as two `names`. This joins them.
fn with_their_options(names: &[String], registry: &Registry) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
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
