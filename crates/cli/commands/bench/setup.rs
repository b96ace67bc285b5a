//! Turns the options into an experiment: what is asked, of whom, on which problems.

use std::env;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, bail};
use queens_core::{Error, Problem, Simd, Solver, Task};
use queens_lab::worker::Worker;
use queens_lab::{Case, Entrant, Experiment, Place, Results, Settings, SystemClock, Workload};
use queens_vector::Path;

use super::Args;
use crate::app::App;
use crate::options::strategy::Selection;
use crate::options::targets::Instance;
use crate::status::remark;

const TIMEOUT: Duration = Duration::from_secs(10);
/// For runs in which many timeouts are likely and the user did not pick the problems.
const SHORT_TIMEOUT: Duration = Duration::from_secs(2);

/// What the user left open follows the `baseline`, so that the two runs have cells in common.
pub(super) fn experiment(
    args: &Args,
    app: &App,
    instances: Vec<Instance>,
    baseline: Option<&Results>,
) -> anyhow::Result<Experiment<'static>> {
    let paths = if args.sampling.paths.is_empty() { &[args.run.simd][..] } else { &args.sampling.paths };
    let paths =
        paths.iter().map(|&simd| Path::select(simd).map(Path::simd)).collect::<Result<Vec<_>, _>>()?;
    let selection = args.strategies.select(app)?;
    let has_manifest = instances.iter().any(|instance| instance.set.is_some());
    let workload = (args.workload.or(baseline.map(|results| results.settings.workload)))
        .unwrap_or_else(|| default_workload(&selection.plugged, has_manifest));
    if let Some(theirs) =
        baseline.map(|results| results.settings.workload).filter(|&theirs| theirs != workload)
    {
        bail!(
            "the baseline timed `{theirs}`, not `{workload}`; leave out --workload, or save a new baseline"
        );
    }
    let case = |Instance { name, problem, expected, set, .. }| Case { name, problem, expected, set };
    let mut cases: Vec<Case> = instances.into_iter().map(case).collect();
    if args.targets.is_empty() {
        cases = default_sizes(workload, baseline).into_iter().map(|size| Problem::new(size).into()).collect();
    }
    let solvers = solvers(&selection, workload, &cases, baseline)?;
    if workload == Workload::Count
        && args.workload.is_none()
        && selection.plugged.iter().any(|solver| lists(solver.as_ref()))
    {
        remark(
            "warning: a program that lists boards may be at a disadvantage in a count; see --workload list",
        );
    }

    let timeout = args.run.timeout.map(|timeout| timeout.as_secs_f64());
    let default_timeout = if args.targets.is_empty() || has_manifest { SHORT_TIMEOUT } else { TIMEOUT };
    let settings = Settings {
        workload,
        timeout_seconds: (timeout.or(baseline.map(|results| results.settings.timeout_seconds)))
            .unwrap_or(default_timeout.as_secs_f64()),
        budget_seconds: args.sampling.budget.as_secs_f64(),
        rounds: args.sampling.rounds.map(usize::from),
        seed: args.run.seed,
    };
    let entrants = entrants(&solvers, &selection, &args.sampling.threads, &paths)?;
    if args.sampling.threads != [1] && !solvers.iter().any(|solver| solver.capabilities().uses_threads()) {
        remark(
            "warning: --threads has no effect, since none of these strategies declares that it uses threads",
        );
    }
    Ok(Experiment { settings, entrants, cases, count_work: !args.sampling.no_work, clock: &SystemClock })
}

fn lists(solver: &dyn Solver) -> bool {
    solver.capabilities().does(Task::List)
}

/// The built-in strategies do the job that the plugged-in ones do.
fn default_workload(plugged: &[Arc<dyn Solver>], has_manifest: bool) -> Workload {
    let all_do =
        |task: Task| !plugged.is_empty() && plugged.iter().all(|solver| solver.capabilities().does(task));
    if has_manifest {
        Workload::Decide
    } else if all_do(Task::List) {
        Workload::List
    } else if all_do(Task::Any) && !all_do(Task::Count) {
        Workload::First
    } else {
        Workload::Count
    }
}

fn default_sizes(workload: Workload, baseline: Option<&Results>) -> Vec<u32> {
    match baseline {
        Some(results) => {
            let free = results.problems.iter().filter(|board| board.constraints.is_none());
            free.map(|board| board.size).collect()
        }
        None if workload.counts() => (6..=12).collect(),
        None => vec![8, 12, 16, 20, 24],
    }
}

/// Those that the user named or plugged in must be able to take part. The rest do if they can.
fn solvers(
    selection: &Selection,
    workload: Workload,
    cases: &[Case],
    baseline: Option<&Results>,
) -> anyhow::Result<Vec<Arc<dyn Solver>>> {
    if cases.is_empty() {
        bail!("there is no problem to time; give a size, a range or an instance file");
    }
    let refusal = |solver: &dyn Solver| -> Option<Error> {
        let refusals: Option<Vec<Error>> =
            cases.iter().map(|case| workload.task(solver, &case.problem).err()).collect();
        refusals?.into_iter().next()
    };
    let belongs = |solver: &dyn Solver| match baseline {
        Some(results) => results.contenders.iter().any(|known| known.strategy == solver.name()),
        // One that only counts could decide only by counting everything.
        None => workload != Workload::Decide || solver.capabilities().does(Task::Any),
    };
    let mut solvers = selection.named.clone();
    for solver in selection.registry.iter().filter(|solver| !is_among(solver, &selection.named)) {
        let by_default = || belongs(solver.as_ref()) && refusal(solver.as_ref()).is_none();
        if is_among(solver, &selection.plugged) || selection.named.is_empty() && by_default() {
            solvers.push(Arc::clone(solver));
        }
    }
    if let Some(refusal) = solvers.iter().find_map(|solver| refusal(solver.as_ref())) {
        bail!("{refusal}; leave it out, or choose another --workload or target");
    }
    if solvers.is_empty() {
        bail!(
            "no strategy can do `{workload}` on these problems; see `queens strategies`, or choose another --workload"
        );
    }
    Ok(solvers)
}

fn is_among(solver: &Arc<dyn Solver>, others: &[Arc<dyn Solver>]) -> bool {
    others.iter().any(|other| other.name() == solver.name())
}

/// Each solver with each thread count and each vector path that it can use.
fn entrants(
    solvers: &[Arc<dyn Solver>],
    selection: &Selection,
    threads: &[u16],
    paths: &[Simd],
) -> anyhow::Result<Vec<Entrant>> {
    let program = env::current_exe().context("cannot find this executable, to run the strategies in")?;
    let worker = Worker { program, arguments: vec!["bench".to_owned(), "--worker".to_owned()] };
    let mut entrants: Vec<Entrant> = Vec::new();
    for solver in solvers {
        let capabilities = solver.capabilities();
        let place = if is_among(solver, &selection.plugged) {
            Place::Outside(queens_external::take_peak_memory)
        } else {
            Place::Worker(worker.clone())
        };
        let first = entrants.len();
        for &simd in if capabilities.uses_vectors() { paths } else { &paths[..1] } {
            for threads in
                if capabilities.uses_threads() { threads } else { &[1] }.iter().copied().map(usize::from)
            {
                if !entrants[first..].iter().any(|known| (known.simd, known.threads) == (simd, threads)) {
                    entrants.push(Entrant {
                        solver: Arc::clone(solver),
                        threads,
                        simd,
                        place: place.clone(),
                    });
                }
            }
        }
    }
    Ok(entrants)
}
