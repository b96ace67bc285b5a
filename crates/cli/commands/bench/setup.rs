//! Turns the options into an experiment: what is asked, of whom, on which problems.

use std::time::Duration;

use anyhow::{Context as _, anyhow, bail, ensure};
use queens_core::Problem;
use queens_harness::Instance;
use queens_harness::bench::{Contender, Experiment, Results, Settings, SystemClock, is_survey, store};
use queens_report::verdicts::sentence;
use queens_sys::text::printable;
use queens_vector::Path;

use super::args::Args;
use crate::cli::app::{SERVE_TIMINGS, launcher};
use crate::cli::status::remark;
use crate::lineup::{
    Rejected, competitors, contenders, default_sizes, default_workload, is_sweep, overworked, usable,
};
use crate::selection::Selection;

const TIMEOUT: Duration = Duration::from_secs(10);
/// For runs in which many timeouts are likely and the user did not pick the problems.
const SHORT_TIMEOUT: Duration = Duration::from_secs(2);
const BUDGET: Duration = Duration::from_secs(12);
/// For a survey, whose figures rest on the number of its instances.
const SHORT_BUDGET: Duration = Duration::from_secs(2);

/// What the user left open follows the `baseline`, so that the two runs have cells in common.
pub(super) fn experiment(
    args: &Args,
    selection: &Selection,
    rejected: &Rejected,
    mut instances: Vec<Instance>,
    baseline: Option<&Results>,
) -> anyhow::Result<Experiment<'static>> {
    let paths = if args.sampling.paths.is_empty() { &[args.run.simd][..] } else { &args.sampling.paths };
    let paths =
        paths.iter().map(|&simd| Path::select(simd).map(Path::simd)).collect::<Result<Vec<_>, _>>()?;
    let programs = usable(selection, rejected);
    let is_set = is_sweep(&instances) || instances.iter().any(|instance| instance.set.is_some());
    let has_own_sampling = args.sampling.rounds.is_some() || args.sampling.budget.is_some();
    let seeds = (args.sampling.seeds.map(|seeds| seeds as usize))
        .or_else(|| baseline.filter(|_| !has_own_sampling)?.settings.seeds);
    let workload = (args.workload.or(baseline.map(|results| results.settings.workload)))
        .unwrap_or_else(|| default_workload(&programs, &selection.named, is_set, seeds.is_some()));
    if let Some(theirs) =
        baseline.map(|results| results.settings.workload).filter(|&theirs| theirs != workload)
    {
        bail!(
            "the baseline timed `{theirs}`, not `{workload}`; leave out --workload, or save a new baseline"
        );
    }
    if args.targets.is_empty() {
        let sizes = default_sizes(&programs, workload, baseline, seeds.is_some());
        instances = sizes.into_iter().map(|size| Problem::new(size).into()).collect();
    }
    ensure!(!instances.is_empty(), "there is no problem to time; give a size, a range or an instance file");
    let solvers =
        competitors(selection, workload, &instances, baseline, seeds.is_some()).map_err(|error| {
            anyhow!("{error}; leave it out, or choose another --workload, another target or none; see `queens strategies`")
        })?;
    let overworked = overworked(&programs, workload);
    if args.workload.is_none() && !overworked.is_empty() {
        remark(&format!(
            "warning: the programs do different jobs, so all are timed on `{workload}`; {} may do more than \
             that asks, and be at a disadvantage",
            printable(&overworked.join(", "))
        ));
    }

    let timeout = args.run.timeout.map(|timeout| timeout.as_secs_f64());
    let default_timeout =
        if args.targets.is_empty() || is_set || seeds.is_some() { SHORT_TIMEOUT } else { TIMEOUT };
    let kinds = instances.iter().map(|it| (it.is_size, &it.label.parameters));
    let default_budget = if is_survey(kinds) { SHORT_BUDGET } else { BUDGET };
    let settings = Settings {
        workload,
        timeout_seconds: (timeout.or(baseline.map(|results| results.settings.timeout_seconds)))
            .unwrap_or(default_timeout.as_secs_f64()),
        budget_seconds: args.sampling.budget.unwrap_or(default_budget).as_secs_f64(),
        rounds: args.sampling.rounds.map(usize::from),
        seed: args.run.seed,
        seeds,
    };
    let launcher =
        launcher(SERVE_TIMINGS).context("cannot find this executable, to run the strategies in")?;
    let threads: Vec<usize> = args.sampling.threads.iter().copied().map(usize::from).collect();
    let variants = |solver| {
        let program = selection.program(solver);
        let rejected = program.and_then(|program| rejected.get(&program.name));
        // An outside program has a process of its own already.
        let variants = contenders(solver, &threads, &paths, program.is_none().then_some(&launcher));
        variants.into_iter().map(move |variant| Contender {
            program: program.cloned(),
            rejected: rejected.cloned(),
            ..variant
        })
    };
    let contenders: Vec<_> = solvers.iter().flat_map(variants).collect();
    let runs = seeds.unwrap_or(0).saturating_mul(contenders.len() * instances.len());
    ensure!(
        runs <= store::MOST_ATTEMPTS,
        "that is {runs} runs, and the limit is {}; give fewer seeds, strategies or problems",
        store::MOST_ATTEMPTS
    );
    if args.sampling.threads != [1] && !solvers.iter().any(|solver| solver.capabilities().uses_threads()) {
        remark(
            "warning: --threads has no effect, since none of these strategies declares that it uses threads",
        );
    }
    Ok(Experiment {
        settings,
        contenders,
        instances,
        count_work: !args.sampling.no_work,
        has_default_sizes: args.targets.is_empty() && baseline.is_none(),
        clock: &SystemClock,
        words: sentence,
    })
}
