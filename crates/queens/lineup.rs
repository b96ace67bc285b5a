//! What a benchmark times, and who takes part, where the user leaves that open.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Registry, Simd, Solver, Task};
use queens_harness::Instance;
use queens_harness::bench::{Contender, Results, Workload};
use queens_harness::program::Contract;
use queens_harness::supervisor::Launcher;
use queens_harness::verify;
use queens_oracle::Fault;

use crate::auto::{Auto, Request};
use crate::selection::{Selection, is_among};

/// The sizes that a program which goes through every solution can finish.
const SMALL_SIZES: RangeInclusive<u32> = 6..=12;
const LARGE_SIZES: [u32; 5] = [8, 12, 16, 20, 24];
/// The size of the textbook's figures for local search.
const SIZE_FOR_SEEDS: u32 = 8;

/// What is held against each program that is not to be timed, and the problem that shows it, by its name.
pub(crate) type Rejected = HashMap<String, (Fault, Problem)>;

/// Gives each of the user's programs a quick verification, and tells `watch` its name first. It finds those
/// that are wrong, or look their answers up.
pub(crate) fn screen(
    selection: &Selection,
    context: &Context,
    timeout: Option<Duration>,
    watch: &dyn Fn(&str),
) -> Result<Rejected, Error> {
    let mut rejected = Rejected::new();
    let programs = selection.plugged.iter().filter_map(|solver| selection.program(solver));
    // One that cannot be run fails on its first problem.
    for program in programs.filter(|program| program.routine.is_ok()) {
        watch(&program.name);
        let found = verify::screen(program, context, timeout);
        context.check()?;
        rejected.extend(found.map(|found| (program.name.clone(), found)));
    }
    Ok(rejected)
}

/// The outside programs that the defaults are made for. One that cannot be run says nothing of its job, and
/// one that is `rejected` does not set the job of the others.
pub(crate) fn usable<'a>(selection: &'a Selection, rejected: &Rejected) -> Vec<Usable<'a>> {
    let usable = |solver: &Arc<dyn Solver>| {
        let program = selection.program(solver)?;
        Some(Usable { name: &program.name, contract: program.contract()? })
    };
    let counts = |solver: &&Arc<dyn Solver>| {
        !rejected.contains_key(solver.name()) || is_among(solver, &selection.named)
    };
    let sound: Vec<Usable> = selection.plugged.iter().filter(counts).filter_map(usable).collect();
    if sound.is_empty() { selection.plugged.iter().filter_map(usable).collect() } else { sound }
}

/// An outside program that can be run.
pub(crate) struct Usable<'a> {
    name: &'a str,
    contract: &'a Contract,
}

impl Usable<'_> {
    fn does(&self, task: Task) -> bool {
        self.contract.capabilities.does(task)
    }
}

/// The most that all the `programs` and the `named` strategies do. The others then do the same. A set is
/// decided, and seeds matter only to the search for one solution.
pub(crate) fn default_workload(
    programs: &[Usable],
    named: &[Arc<dyn Solver>],
    is_set: bool,
    has_seeds: bool,
) -> Workload {
    let only_finds_one = |solver: &Arc<dyn Solver>| !solver.capabilities().does(Task::Count);
    let wants_one = has_seeds || named.iter().any(only_finds_one);
    let all_do =
        |task: Task| (task == Task::Any || !wants_one) && programs.iter().all(|program| program.does(task));
    if is_set {
        Workload::Decide
    } else if !programs.is_empty() && all_do(Task::List) {
        Workload::List
    } else if all_do(Task::Count) {
        Workload::Count
    } else if all_do(Task::Any) {
        Workload::First
    } else {
        Workload::Decide
    }
}

/// The baseline's free sizes, or else a series with the size of each program that takes only one.
pub(crate) fn default_sizes(
    programs: &[Usable],
    workload: Workload,
    baseline: Option<&Results>,
    has_seeds: bool,
) -> Vec<u32> {
    if let Some(results) = baseline {
        let free = results.problems.iter().filter(|board| board.constraints.is_none());
        return free.map(|board| board.size).collect();
    }
    let mut sizes: Vec<u32> = programs.iter().filter_map(|program| program.contract.only_size).collect();
    if programs.is_empty() || sizes.len() < programs.len() {
        if has_seeds {
            sizes.push(SIZE_FOR_SEEDS);
        } else if workload.counts() || !overworked(programs, workload).is_empty() {
            sizes.extend(SMALL_SIZES);
        } else {
            sizes.extend(LARGE_SIZES);
        }
    }
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

/// The names of the `programs` that do more than `workload` asks, beside one that does not.
pub(crate) fn overworked<'a>(programs: &[Usable<'a>], workload: Workload) -> Vec<&'a str> {
    let more = if workload.counts() { Task::List } else { Task::Count };
    let doing = programs.iter().filter(|program| program.does(more));
    let names: Vec<&str> = doing.map(|program| program.name).collect();
    if names.len() < programs.len() { names } else { Vec::new() }
}

/// Those that the user named must be able to take part, and so must one of the outside programs. The
/// built-in strategies take part if they can.
pub(crate) fn competitors(
    selection: &Selection,
    workload: Workload,
    instances: &[Instance],
    baseline: Option<&Results>,
    has_seeds: bool,
) -> Result<Vec<Arc<dyn Solver>>, Error> {
    let refusal = |solver: &dyn Solver| -> Option<Error> {
        let refusals: Option<Vec<Error>> =
            instances.iter().map(|instance| workload.task(solver, &instance.problem).err()).collect();
        refusals?.into_iter().next()
    };
    let is_sweep = is_sweep(instances);
    let fastest = LazyCell::new(|| fastest_on(instances, workload, &selection.registry));
    let belongs = |solver: &Arc<dyn Solver>| {
        let capabilities = solver.capabilities();
        match baseline {
            Some(results) => results.contenders.iter().any(|known| known.strategy == solver.name()),
            // One that only counts could decide only by counting everything.
            None if workload == Workload::Decide && !capabilities.does(Task::Any) => false,
            None if selection.program(solver).is_some_and(|it| it.textbook_of.is_some()) => {
                !has_seeds && !is_sweep
            }
            None if !selection.registry.is_built_in(solver) => true,
            // A sweep is made to be hard, and the plain strategies would time out on much of it.
            None if is_sweep => fastest.contains(solver.name()),
            None if has_seeds => capabilities.uses_seed(),
            // One run says little about a search that may fail.
            None => !capabilities.is_incomplete(),
        }
    };
    let mut solvers = selection.named.clone();
    // A baseline may have strategies with options, which no registry lists.
    let theirs =
        baseline.iter().filter(|_| selection.named.is_empty()).flat_map(|results| &results.contenders);
    let variants = theirs.filter_map(|known| selection.registry.get(&known.strategy).ok());
    let mut candidates: Vec<Arc<dyn Solver>> = selection.registry.iter().cloned().collect();
    for variant in variants {
        if !is_among(variant, &candidates) {
            candidates.push(Arc::clone(variant));
        }
    }
    for solver in candidates.iter().filter(|solver| !is_among(solver, &selection.named)) {
        let by_default = || belongs(solver) && refusal(solver.as_ref()).is_none();
        if is_among(solver, &selection.plugged) || selection.named.is_empty() && by_default() {
            solvers.push(Arc::clone(solver));
        }
    }
    if solvers.is_empty() {
        return Err(Error::Unsupported(format!("no strategy can do `{workload}` on this input")));
    }
    let has_able_program = selection.plugged.iter().any(|program| refusal(program.as_ref()).is_none());
    let required = if has_able_program { &selection.named } else { &solvers };
    required.iter().find_map(|solver| refusal(solver.as_ref())).map_or(Ok(solvers), Err)
}

/// Whether any of the `instances` says how it was made.
pub(crate) fn is_sweep(instances: &[Instance]) -> bool {
    instances.iter().any(|instance| !instance.label.parameters.is_empty())
}

/// The names of the default strategy for each of the `instances`, and of any complete one behind it.
fn fastest_on(instances: &[Instance], workload: Workload, registry: &Registry) -> BTreeSet<String> {
    let request = if workload.counts() { Request::Count } else { Request::Any };
    (instances.iter())
        .filter_map(|instance| Auto::choose(registry, request, &instance.problem, &Context::new()).ok())
        .flat_map(|choice| {
            [Some(choice.solver), choice.fallback.filter(|it| it.capabilities().does(Task::Count))]
        })
        .filter_map(|solver| Some(solver?.name().to_owned()))
        .collect()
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
                    program: None,
                    rejected: None,
                    threads,
                    simd,
                    launcher: launcher.cloned(),
                });
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::fake::Fake;

    const LISTS: &[Task] = Task::ALL;
    const COUNTS: &[Task] = &[Task::Count];
    const FINDS: &[Task] = &[Task::Any];
    const SMALL: &[u32] = &[6, 7, 8, 9, 10, 11, 12];

    #[rstest]
    #[case(&[], Workload::Count, SMALL, &[])]
    #[case(&[LISTS, LISTS], Workload::List, SMALL, &[])]
    #[case(&[COUNTS], Workload::Count, SMALL, &[])]
    #[case(&[FINDS], Workload::First, &LARGE_SIZES, &[])]
    #[case(&[LISTS, COUNTS], Workload::Count, SMALL, &["a"])]
    #[case(&[FINDS, LISTS], Workload::First, SMALL, &["b"])]
    #[case(&[LISTS, COUNTS, FINDS], Workload::Decide, SMALL, &["a", "b"])]
    fn the_defaults_are_what_the_programs_have_in_common(
        #[case] tasks: &[&'static [Task]],
        #[case] workload: Workload,
        #[case] sizes: &[u32],
        #[case] at_a_disadvantage: &[&str],
    ) {
        let selection = Fake::select(tasks.iter().copied().map(Fake::doing));
        let programs = usable(&selection, &Rejected::new());
        assert_eq!(default_workload(&programs, &[], false, false), workload);
        assert_eq!(default_sizes(&programs, workload, None, false), sizes);
        assert_eq!(overworked(&programs, workload), at_a_disadvantage);
        assert!(selection.plugged.iter().all(|program| workload.task(program, &Problem::new(8)).is_ok()));
    }

    #[rstest]
    #[case(&[Some(8), Some(8)], &[8])]
    #[case(&[Some(8), Some(4)], &[4, 8])]
    #[case(&[Some(8), None], SMALL)]
    #[case(&[None, Some(4)], &[4, 6, 7, 8, 9, 10, 11, 12])]
    fn a_program_with_one_size_gets_it(#[case] only_sizes: &[Option<u32>], #[case] sizes: &[u32]) {
        let selection = Fake::select(only_sizes.iter().map(|&size| Fake::doing(LISTS).only_at(size)));
        assert_eq!(default_sizes(&usable(&selection, &Rejected::new()), Workload::List, None, false), sizes);
    }

    #[test]
    fn a_rejected_program_does_not_set_the_job_of_the_others() {
        let selection = Fake::select([Fake::doing(LISTS), Fake::doing(COUNTS)]);
        let rejected = Rejected::from([("b".to_owned(), (Fault::Table, Problem::new(9)))]);
        assert_eq!(default_workload(&usable(&selection, &rejected), &[], false, false), Workload::List);
    }

    #[test]
    fn a_program_that_cannot_take_part_stops_the_run_only_if_none_can() {
        let runs = |only_sizes: [u32; 2]| {
            let selection = Fake::select(only_sizes.map(|size| Fake::doing(LISTS).only_at(Some(size))));
            competitors(&selection, Workload::List, &[Problem::new(10).into()], None, false).is_ok()
        };
        assert_eq!([runs([8, 10]), runs([8, 4])], [true, false]);
    }
}
