//! Distinct names for outside programs.

use std::collections::HashSet;

use queens_core::Registry;

/// The names that are taken.
pub struct Names<'a> {
    programs: HashSet<String>,
    /// No name that is made up for a program hides one of these. One that the user gives may.
    strategies: &'a Registry,
}

impl<'a> Names<'a> {
    pub fn beside(strategies: &'a Registry) -> Self {
        Self { programs: HashSet::new(), strategies }
    }

    /// Takes `name`, if it is free.
    pub fn reserve(&mut self, name: &str) -> bool {
        self.programs.insert(name.to_owned())
    }

    /// The first that is free of `short`, `full`, and `full` with `#2`, `#3` and so on after it.
    pub fn choose(&mut self, short: Option<&str>, full: &str) -> String {
        let numbered = (2_u64..).map(|number| format!("{full}#{number}"));
        let mut names = short.into_iter().chain([full]).map(str::to_owned).chain(numbered);
        names.find(|name| self.strategies.get(name).is_err() && self.reserve(name)).unwrap_or_default()
    }
}
