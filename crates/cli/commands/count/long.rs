//! The options of a long count, and the plan that all of them need.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{anyhow, bail, ensure};
use bytesize::ByteSize;
use queens_core::{Context, Error, Plan, Problem, Solver, Task};
use queens_runs::{Share, threads_that_fit};

use crate::options::strategy::Selection;
use crate::status::remark;

/// The default for a divided count. It must not depend on the machine, or shards would not add up.
const DIVIDING_STRATEGY: &str = "join";
/// The part of `--memory` that is kept for the program itself.
pub(super) const PROCESS_BYTES: u64 = 16_000_000;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Long counts")]
#[command(group = clap::ArgGroup::new("divided").multiple(true).conflicts_with("limit"))]
pub(super) struct LongOptions {
    /// Predict the count, time and memory from a sample; --timeout is how long to sample [default: 10s]
    #[arg(long, group = "divided", conflicts_with_all = ["checkpoint", "unique"])]
    pub(super) estimate: bool,
    /// Save the work in this file every two seconds, and resume from it
    #[arg(long, value_name = "FILE", group = "divided")]
    pub(super) checkpoint: Option<PathBuf>,
    /// Count one share, such as 3/64, and print it as a line of JSON for `queens merge`
    #[arg(long, value_name = "I/N", group = "divided")]
    pub(super) shard: Option<Share>,
    /// Divide the work as an earlier release did, to complete its shards
    #[arg(long, value_name = "NAME", requires = "divided")]
    pub(super) scheme: Option<String>,
    /// Stay within this much memory, such as 500MB or 2GiB, or refuse to start
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub(super) memory: Option<u64>,
}

fn memory(text: &str) -> Result<u64, String> {
    match text.parse::<ByteSize>() {
        Ok(ByteSize(bytes)) if bytes > PROCESS_BYTES => Ok(bytes),
        Ok(_) => Err(format!("the program itself takes {}; give more, such as 500MB", size(PROCESS_BYTES))),
        Err(_) => Err("give a size with its unit, such as 500MB or 2GiB".to_owned()),
    }
}

/// `bytes`, rounded up so that it can be given back to `--memory`.
pub(super) fn size(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}

impl LongOptions {
    pub(super) fn share(&self) -> Share {
        self.shard.unwrap_or(Share::WHOLE)
    }

    /// `context`, with what `--memory` leaves for the strategy.
    pub(super) fn apply(&self, context: Context) -> Context {
        match self.memory {
            Some(bytes) => context.with_memory_limit(bytes - PROCESS_BYTES),
            None => context,
        }
    }

    /// Refuses a cap on a solver whose memory is out of this program's hands.
    pub(super) fn check(&self, solver: &dyn Solver) -> anyhow::Result<()> {
        ensure!(
            self.memory.is_none() || !solver.capabilities().uses_own_process(),
            "--memory cannot hold {}, which runs in its own process; use `ulimit -v`",
            solver.name()
        );
        Ok(())
    }
}

/// The solver that the user chose, or else the one that began the count, or else the default.
pub(super) fn dividing_solver(
    selection: &Selection,
    began: Option<&str>,
    problem: &Problem,
) -> anyhow::Result<Arc<dyn Solver>> {
    let solver = match selection.chosen()? {
        Some(solver) => solver,
        None => selection.registry.get(began.unwrap_or(DIVIDING_STRATEGY))?,
    };
    match solver.supports(Task::Count, problem) {
        Err(Error::Unsupported(reason)) => {
            let divides = |other: &&Arc<dyn Solver>| other.plan(problem, None, &Context::new()).is_ok();
            match selection.registry.iter().find(divides) {
                Some(other) => bail!("{reason}; use --strategy {}", other.name()),
                None => bail!(
                    "{reason}; no strategy divides this count, so leave out --estimate, --checkpoint and --shard"
                ),
            }
        }
        supported => Ok(supported.map(|()| Arc::clone(solver))?),
    }
}

/// The plan of `problem`, and the number of threads with which it stays within `--memory`.
pub(super) fn plan(
    solver: &dyn Solver,
    problem: &Problem,
    scheme: Option<&str>,
    context: &Context,
) -> anyhow::Result<(Box<dyn Plan>, usize)> {
    let plans_without_cap = || {
        let uncapped = context.clone().with_memory_limit(u64::MAX);
        context.memory_limit().is_some() && solver.plan(problem, scheme, &uncapped).is_ok()
    };
    let plan = solver.plan(problem, scheme, context).map_err(|error| match error {
        Error::OutOfMemory(need) | Error::Unsupported(need) if plans_without_cap() => {
            anyhow!(
                "--memory is too low: the program itself takes {}, and on top of that {need}",
                size(PROCESS_BYTES)
            )
        }
        Error::Unsupported(reason) if solver.name() != DIVIDING_STRATEGY => {
            Error::Unsupported(format!("{reason}; use --strategy {DIVIDING_STRATEGY}")).into()
        }
        error => error.into(),
    })?;
    let Some(threads) = threads_that_fit(&*plan, context) else {
        bail!("--memory is too low: even one thread needs {}", size(plan.memory(1) + PROCESS_BYTES));
    };
    if threads < context.threads() {
        let need = size(plan.memory(context.threads()) + PROCESS_BYTES);
        remark(&format!(
            "--memory leaves room for {threads} of {} threads; all would need {need}",
            context.threads()
        ));
    }
    Ok((plan, threads))
}
