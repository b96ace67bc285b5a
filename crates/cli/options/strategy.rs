//! `--strategy`, together with the plugged-in solvers that it can name.

use anyhow::ensure;
use queens_core::internal::printable;
use queens_external::Purpose;

use super::plugins::PluginOptions;
use super::run::GivenTimeout;
use crate::cli::app::App;
use crate::cli::status::remark;
use crate::selection::Selection;

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct StrategyOptions {
    /// Strategies by name, as `queens strategies` lists them, with any options: climb:sideways=100.
    /// `solve` and `count` take one
    #[arg(long = "strategy", short = 's', value_name = "NAME", value_delimiter = ',', help_heading = None)]
    pub(crate) names: Vec<String>,
    #[command(flatten)]
    pub(crate) plugins: PluginOptions,
    #[command(flatten)]
    timeout: GivenTimeout,
}

impl StrategyOptions {
    pub(crate) fn select(&self, app: &App) -> anyhow::Result<Selection> {
        self.select_for(Purpose::Answers, app)
    }

    pub(crate) fn select_for(&self, purpose: Purpose, app: &App) -> anyhow::Result<Selection> {
        let programs = self.plugins.load(purpose, self.timeout.0, &app.context, remark)?;
        Ok(Selection::new(app.registry.clone(), programs.solvers, &self.names)?)
    }

    /// For a command that runs one solver.
    pub(crate) fn select_one(&self, app: &App) -> anyhow::Result<Selection> {
        let selection = self.select(app)?;
        let names: Vec<&str> = selection.pointed_at().iter().map(|solver| solver.name()).collect();
        ensure!(
            names.len() <= 1,
            "this command runs one strategy: pick one of {} with --strategy, or compare them with `verify` or `bench`",
            printable(&names.join(", "))
        );
        Ok(selection)
    }
}
