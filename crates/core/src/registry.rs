//! Strategies by name.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::error::one_line;
use crate::forward::Registered;
use crate::{Solver, option};

/// A name that a [`Registry`] cannot take or find.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// A strategy already has this name.
    #[error("two strategies are called `{}`; give one of them another name", one_line(.0))]
    Duplicate(String),
    /// The name that was asked for, and the names that exist.
    #[error("there is no strategy called `{}`; choose from {}", one_line(.0), .1.iter().map(|name| one_line(name)).collect::<Vec<String>>().join(", "))]
    Unknown(String, Vec<String>),
    /// A name with options, and what is wrong with them.
    #[error("`{}`: {}", one_line(.0), .1)]
    BadOption(String, String),
}

/// Strategies by name, in the order in which they were added.
///
/// A solver taken from a registry refuses whatever it did not [declare](Solver::capabilities), even
/// if its own code does not check. An [incomplete](crate::Capabilities::with_incomplete_search) one that
/// finds nothing has given up, whatever it says.
#[derive(Clone, Default)]
pub struct Registry {
    solvers: Vec<Arc<dyn Solver>>,
    by_name: HashMap<String, Arc<dyn Solver>>,
    /// The entries that came with `queens`. One stays here after another strategy has taken its name.
    built_in: Vec<Arc<dyn Solver>>,
    variants: Variants,
}

/// The strategies with options that have been asked for. The list only grows, so it can lend them out.
#[derive(Clone, Default)]
struct Variants(OnceLock<Box<Variant>>);

#[derive(Clone)]
struct Variant {
    entry: Arc<dyn Solver>,
    is_built_in: bool,
    rest: Variants,
}

impl Registry {
    /// A registry with no strategies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a strategy. If a built-in strategy has its name, it takes that one's place, so that a new
    /// built-in strategy never breaks a program. Two of your own cannot share a name.
    pub fn add(&mut self, solver: impl Solver + 'static) -> Result<(), RegistryError> {
        self.add_shared(Arc::new(solver))
    }

    /// Adds a strategy whose type is not known, such as one from another registry.
    pub fn add_shared(&mut self, solver: Arc<dyn Solver>) -> Result<(), RegistryError> {
        if let Some(earlier) = self.by_name.get(solver.name()) {
            if !self.is_built_in(earlier) {
                return Err(RegistryError::Duplicate(solver.name().to_owned()));
            }
            self.solvers.retain(|entry| !Arc::ptr_eq(entry, earlier));
        }
        let entry: Arc<dyn Solver> = Arc::new(Registered { solver, variant: None });
        self.variants = Variants::default();
        self.by_name.insert(entry.name().to_owned(), Arc::clone(&entry));
        self.solvers.push(entry);
        Ok(())
    }

    /// The strategy called `name`. Its [options](crate::SolverOption) may follow, each after a colon, as in
    /// `climb:sideways=100:restarts=20`. The solver then has all of that as its name.
    pub fn get(&self, name: &str) -> Result<&Arc<dyn Solver>, RegistryError> {
        if let Some(solver) = self.by_name.get(name) {
            return Ok(solver);
        }
        let (plain, options) = name.split_once(':').unwrap_or((name, ""));
        let names = || self.iter().map(|solver| solver.name().to_owned()).collect();
        let solver =
            self.by_name.get(plain).ok_or_else(|| RegistryError::Unknown(plain.to_owned(), names()))?;
        let values = option::parse(options, solver.capabilities().options())
            .map_err(|why| RegistryError::BadOption(name.to_owned(), why))?;
        let new = || {
            let entry =
                Registered { solver: Arc::clone(solver), variant: Some((name.to_owned(), values.clone())) };
            let is_built_in = self.is_built_in(solver);
            Box::new(Variant { entry: Arc::new(entry), is_built_in, rest: Variants::default() })
        };
        let mut variant = self.variants.0.get_or_init(new);
        while variant.entry.name() != name {
            variant = variant.rest.0.get_or_init(new);
        }
        Ok(&variant.entry)
    }

    /// Every strategy.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Solver>> {
        self.solvers.iter()
    }

    /// A registry of the strategies that come with `queens`.
    #[doc(hidden)]
    pub fn of_built_in(solvers: impl IntoIterator<Item = Arc<dyn Solver>>) -> Self {
        let solvers: Vec<_> =
            solvers.into_iter().map(|solver| Arc::new(Registered { solver, variant: None }) as _).collect();
        let named =
            solvers.iter().map(|solver: &Arc<dyn Solver>| (solver.name().to_owned(), Arc::clone(solver)));
        Self { by_name: named.collect(), built_in: solvers.clone(), solvers, ..Self::default() }
    }

    /// Whether this entry came with `queens`, so that its answers are trusted. Its name proves nothing.
    #[doc(hidden)]
    pub fn is_built_in(&self, entry: &Arc<dyn Solver>) -> bool {
        let variants = std::iter::successors(self.variants.0.get(), |variant| variant.rest.0.get());
        let variants = variants.filter(|variant| variant.is_built_in).map(|variant| &variant.entry);
        self.built_in.iter().chain(variants).any(|known| Arc::ptr_eq(known, entry))
    }

    /// Like [`get`](Self::get), but the built-in strategy keeps its name.
    #[doc(hidden)]
    pub fn original(&self, name: &str) -> Result<&Arc<dyn Solver>, RegistryError> {
        self.built_in.iter().find(|solver| solver.name() == name).map_or_else(|| self.get(name), Ok)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|solver| solver.name())).finish()
    }
}
