//! `--strategy`, together with the plugged-in solvers that it can name.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::ensure;
use queens_harness::program::Program;
use queens_oracle::Fault;
use queens_programs::{Host, Purpose, Spec};
use queens_sys::text::printable;

use super::plugins::PluginOptions;
use super::run::GivenTerms;
use crate::cli::App;
use crate::cli::status::remark;
use queens::jobs::Solvers;

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct StrategyOptions {
    /// Strategies by name, as `queens strategies` lists them, with any options: climb:sideways=100.
    /// `solve` and `count` take one
    #[arg(long = "strategy", short = 's', value_name = "NAME", value_delimiter = ',', help_heading = None)]
    pub(crate) names: Vec<String>,
    #[command(flatten)]
    pub(crate) plugins: PluginOptions,
    #[command(flatten)]
    pub(crate) terms: GivenTerms,
}

impl StrategyOptions {
    pub(crate) fn select(&self, purpose: Purpose, app: &App) -> anyhow::Result<Solvers> {
        let host = Host::new(purpose, self.terms.0, &app.context, remark);
        select(&host, self.plugins.specs(&app.registry)?, &self.names, app)
    }

    /// For a command that runs one solver. No other program is built.
    pub(crate) fn select_one(&self, app: &App) -> anyhow::Result<Solvers> {
        let mut specs: Vec<Spec> = self.plugins.specs(&app.registry)?;
        let outline = outline(&specs, &self.names, app)?;
        let names: Vec<&str> = outline.foremost().iter().map(|solver| solver.name()).collect();
        ensure!(
            names.len() <= 1,
            "this command runs one strategy: pick one of {} with --strategy, or compare them with `verify` or `bench`",
            printable(&names.join(", "))
        );
        specs.retain(|spec| outline.foremost_programs().any(|program| program.name == spec.name));
        let host = Host::new(Purpose::Answers, self.terms.0, &app.context, remark);
        select(&host, specs, &self.names, app)
    }
}

/// The strategies and the programs of these `specs`, of which the user asked for those with these `names`.
pub(crate) fn select(
    host: &Arc<Host>,
    specs: Vec<Spec>,
    names: &[String],
    app: &App,
) -> anyhow::Result<Solvers> {
    Ok(Solvers::new(app.registry.clone(), prepare(host, specs, names, app)?, names)?)
}

/// Who takes part goes by names alone, so it can be asked of programs that have nothing else.
fn outline(specs: &[Spec], names: &[String], app: &App) -> anyhow::Result<Solvers> {
    let unbuilt = |spec: &Spec| Program::new(spec.name.clone(), Err(Fault::Cancelled));
    Ok(Solvers::new(app.registry.clone(), specs.iter().map(unbuilt).collect(), names)?)
}

/// Builds each program that these `names` do not leave out, and settles its contract.
pub(crate) fn prepare(
    host: &Arc<Host>,
    specs: Vec<Spec>,
    names: &[String],
    app: &App,
) -> anyhow::Result<Vec<Program>> {
    let prepare = |spec: Spec| {
        let program = host.prepare(spec)?;
        app.context.check()?;
        Ok(program)
    };
    taking_part(specs, names, app).into_iter().map(prepare).collect()
}

/// The `specs` that these `names` do not leave out.
pub(crate) fn taking_part(mut specs: Vec<Spec>, names: &[String], app: &App) -> Vec<Spec> {
    // A name that is not known yet may be that of a textbook search, which comes with a program.
    if !names.is_empty()
        && let Ok(outline) = outline(&specs, names, app)
    {
        let wanted: HashSet<&str> = outline.users_programs().map(|program| program.name.as_str()).collect();
        specs.retain(|spec| wanted.contains(spec.name.as_str()));
    }
    specs
}
