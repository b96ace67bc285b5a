//! Strategies by name.

use std::fmt;
use std::sync::Arc;

use crate::Solver;
use crate::forward::Guarded;

/// A name that a [`Registry`] cannot take or find.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// A strategy already has this name.
    #[error("two strategies are called `{0}`; give one of them another name")]
    Duplicate(String),
    /// The name that was asked for, and the names that exist.
    #[error("there is no strategy called `{0}`; choose from {known}", known = .1.join(", "))]
    Unknown(String, Vec<String>),
}

/// Strategies by name, in the order in which they were added.
///
/// A solver taken from a registry refuses whatever it did not [declare](Solver::capabilities), even
/// if its own code does not check.
#[derive(Clone, Default)]
pub struct Registry {
    solvers: Vec<Arc<dyn Solver>>,
    /// The entries that came with `queens`. One stays here after another strategy has taken its name.
    built_in: Vec<Arc<dyn Solver>>,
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
        if let Ok(index) = self.position(solver.name()) {
            if !self.is_built_in(&self.solvers[index]) {
                return Err(RegistryError::Duplicate(solver.name().to_owned()));
            }
            self.solvers.remove(index);
        }
        self.solvers.push(Arc::new(Guarded(solver)));
        Ok(())
    }

    /// The strategy called `name`.
    pub fn get(&self, name: &str) -> Result<&Arc<dyn Solver>, RegistryError> {
        self.position(name).map(|index| &self.solvers[index])
    }

    fn position(&self, name: &str) -> Result<usize, RegistryError> {
        let names = || self.iter().map(|solver| solver.name());
        let unknown = || RegistryError::Unknown(name.to_owned(), names().map(str::to_owned).collect());
        names().position(|known| known == name).ok_or_else(unknown)
    }

    /// Every strategy.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Solver>> {
        self.solvers.iter()
    }

    /// A registry of the strategies that come with `queens`.
    #[doc(hidden)]
    pub fn of_built_in(solvers: impl IntoIterator<Item = Arc<dyn Solver>>) -> Self {
        let solvers: Vec<_> = solvers.into_iter().map(|solver| Arc::new(Guarded(solver)) as _).collect();
        Self { built_in: solvers.clone(), solvers }
    }

    /// Whether this entry came with `queens`, so that its answers are trusted. Its name proves nothing.
    #[doc(hidden)]
    pub fn is_built_in(&self, entry: &Arc<dyn Solver>) -> bool {
        self.built_in.iter().any(|known| Arc::ptr_eq(known, entry))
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
