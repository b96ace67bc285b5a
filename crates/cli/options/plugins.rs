//! The options that plug in outside programs.

use std::sync::Arc;

use queens_core::{Context, Solver};

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct PluginOptions {}

impl PluginOptions {
    /// The solvers that the options name, with distinct names. One that does not compile is still
    /// returned, and fails each call with the reason.
    pub(crate) fn load(&self, _context: &Context) -> anyhow::Result<Vec<Arc<dyn Solver>>> {
        Ok(Vec::new())
    }

    /// The arguments that plug in only the solver called `name`; empty if it is not one of these.
    pub(crate) fn arguments_for(&self, _name: &str) -> Vec<String> {
        Vec::new()
    }
}
