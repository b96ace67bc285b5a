//! What a benchmark times, and who takes part, where the user leaves that open.

use std::sync::Arc;

use queens_core::{Error, Simd, Solver, Task};
use queens_harness::Instance;
use queens_harness::bench::{Contender, Results, Workload};
use queens_harness::supervisor::Launcher;

use crate::selection::{Selection, is_among};

/// The built-in strategies do the job that the plugged-in ones do.
pub(crate) fn default_workload(plugged: &[Arc<dyn Solver>], has_manifest: bool) -> Workload {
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

pub(crate) fn default_sizes(workload: Workload, baseline: Option<&Results>) -> Vec<u32> {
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
pub(crate) fn competitors(
    selection: &Selection,
    workload: Workload,
    instances: &[Instance],
    baseline: Option<&Results>,
) -> Result<Vec<Arc<dyn Solver>>, Error> {
    let refusal = |solver: &dyn Solver| -> Option<Error> {
        let refusals: Option<Vec<Error>> =
            instances.iter().map(|instance| workload.task(solver, &instance.problem).err()).collect();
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
    if solvers.is_empty() {
        return Err(Error::Unsupported(format!("no strategy can do `{workload}` on this input")));
    }
    solvers.iter().find_map(|solver| refusal(solver.as_ref())).map_or(Ok(solvers), Err)
}

/// `solver` with each thread count and each vector path that it can use.
pub(crate) fn contenders(
    solver: &Arc<dyn Solver>,
    threads: &[usize],
    paths: &[Simd],
    launcher: Option<&Launcher>,
) -> Vec<Contender> {
    let (capabilities, mut all): (_, Vec<Contender>) = (solver.capabilities(), Vec::new());
    for &simd in if capabilities.uses_vectors() { paths } else { &paths[..1] } {
        for &threads in if capabilities.uses_threads() { threads } else { &[1] } {
            if !all.iter().any(|known| (known.simd, known.threads) == (simd, threads)) {
                all.push(Contender {
                    solver: Arc::clone(solver),
                    threads,
                    simd,
                    launcher: launcher.cloned(),
                });
            }
        }
    }
    all
}
