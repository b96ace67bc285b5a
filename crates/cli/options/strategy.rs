//! `--strategy`, together with the plugged-in solvers that it can name.

use std::sync::Arc;

use anyhow::bail;
use queens_core::{Problem, Registry, Solver};

use crate::app::App;
use crate::choose::{Request, default_strategy};
use crate::options::plugins::PluginOptions;

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct StrategyOptions {
    /// Strategies by name, as `queens strategies` lists them; `solve` and `count` take one
    #[arg(long = "strategy", short = 's', value_name = "NAME", value_delimiter = ',')]
    pub(crate) names: Vec<String>,
    #[command(flatten)]
    pub(crate) plugins: PluginOptions,
}

/// The solvers that a command can use, and those that the user pointed at.
pub(crate) struct Selection {
    /// Those compiled in, then the plugged-in ones.
    pub(crate) registry: Registry,
    /// Those named by `--strategy`, without repeats.
    pub(crate) named: Vec<Arc<dyn Solver>>,
    /// Those added by options such as `--source`.
    pub(crate) plugged: Vec<Arc<dyn Solver>>,
}

impl StrategyOptions {
    pub(crate) fn select(&self, app: &App) -> anyhow::Result<Selection> {
        let mut registry = app.registry.clone();
        for solver in self.plugins.load(&app.context)? {
            registry.add_shared(solver)?;
        }
        let plugged = registry.iter().skip(app.registry.iter().count()).cloned().collect();
        let mut named: Vec<Arc<dyn Solver>> = Vec::new();
        for name in &self.names {
            let solver = registry.get(name.trim())?;
            if !named.iter().any(|known| Arc::ptr_eq(known, solver)) {
                named.push(Arc::clone(solver));
            }
        }
        Ok(Selection { registry, named, plugged })
    }
}

impl Selection {
    /// For a command that runs one solver: the one that the user named or plugged in, if any.
    pub(crate) fn chosen(&self) -> anyhow::Result<Option<&Arc<dyn Solver>>> {
        match if self.named.is_empty() { &self.plugged[..] } else { &self.named[..] } {
            [] => Ok(None),
            [solver] => Ok(Some(solver)),
            several => {
                let names: Vec<&str> = several.iter().map(|solver| solver.name()).collect();
                bail!(
                    "this command runs one strategy: pick one of {} with --strategy, \
                     or compare them with `verify` or `bench`",
                    names.join(", ")
                )
            }
        }
    }

    /// The [chosen](Self::chosen) solver, or else the fastest for `request` on `problem`.
    pub(crate) fn one(&self, request: Request, problem: &Problem) -> anyhow::Result<Arc<dyn Solver>> {
        match self.chosen()? {
            Some(solver) => Ok(Arc::clone(solver)),
            None => Ok(default_strategy(&self.registry, request, problem)?),
        }
    }
}
