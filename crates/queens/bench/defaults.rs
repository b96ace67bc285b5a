//! What a benchmark times, and who takes part, where the user leaves that open.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Registry, Solver, Task};
use queens_harness::Instance;
use queens_harness::bench::{Results, Workload, is_survey};
use queens_harness::program::{Contract, Program};

use super::{BenchOptions, Rejected};
use crate::auto::{Auto, Request};
use crate::refusal::{Refusal, Remedy};
use crate::solvers::{Solvers, is_among};
use crate::watcher::{Notice, Watcher};

pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
/// For runs in which many timeouts are likely and the user did not pick the problems.
const SHORT_TIMEOUT: Duration = Duration::from_secs(2);
pub(super) const BUDGET: Duration = Duration::from_secs(12);
/// For a survey, whose figures rest on the number of its instances.
const SHORT_BUDGET: Duration = Duration::from_secs(2);

/// The sizes that a program which goes through every solution can finish.
const SMALL_SIZES: RangeInclusive<u32> = 6..=12;
const LARGE_SIZES: [u32; 5] = [8, 12, 16, 20, 24];
/// The size of the textbook's figures for local search.
const SIZE_FOR_SEEDS: u32 = 8;
/// The most programs that a warning names.
const MOST_NAMED: usize = 4;

/// Who is timed, on what, and for how long unless the user says.
pub(super) struct Lineup {
    pub(super) solvers: Vec<Arc<dyn Solver>>,
    pub(super) instances: Vec<Instance>,
    pub(super) has_default_sizes: bool,
    pub(super) workload: Workload,
    pub(super) seeds: Option<usize>,
    pub(super) timeout: Duration,
    pub(super) budget: Duration,
}

impl Lineup {
    /// What the user left open follows the `baseline`, so that the two runs have cells in common.
    pub(super) fn new(
        options: &BenchOptions,
        solvers: &Solvers,
        rejected: &Rejected,
        instances: Option<Vec<Instance>>,
        baseline: Option<&Results>,
        watcher: &dyn Watcher,
    ) -> Result<Self, Refusal> {
        let earlier = baseline.map(|results| &results.settings);
        let mut programs = usable(solvers, rejected);
        let has_targets = instances.is_some();
        let is_set =
            instances.as_ref().is_some_and(|all| is_sweep(all) || all.iter().any(|it| it.set.is_some()));
        let has_own_sampling = options.rounds.is_some() || options.budget.is_some();
        let seeds = if has_own_sampling { options.seeds } else { options.seeds.or_else(|| earlier?.seeds) };
        let has_seeds = seeds.is_some();

        let workload = match (options.workload, earlier.map(|settings| settings.workload)) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                return Err(
                    Remedy::SameWorkload.because(format!("the baseline timed `{theirs}`, not `{ours}`"))
                );
            }
            (Some(workload), _) | (_, Some(workload)) => workload,
            (None, None) => {
                if options.is_class && !is_set && !has_seeds {
                    keep_the_majority(&mut programs);
                }
                default_workload(&programs, &solvers.named, is_set, has_seeds)
            }
        };
        let instances: Vec<Instance> = instances.unwrap_or_else(|| {
            let sizes = default_sizes(&programs, workload, baseline, has_seeds);
            sizes.into_iter().map(|size| Problem::new(size).into()).collect()
        });
        if instances.is_empty() {
            let reason = "there is no problem to time; give a size, a range or an instance file";
            return Err(Error::BadInput(reason.to_owned()).into());
        }
        let solvers = competitors(solvers, workload, &instances, baseline, has_seeds)
            .map_err(|error| Refusal { error, remedy: Some(Remedy::OtherBenchmark) })?;
        let overworked = overworked(&programs, workload);
        if options.workload.is_none() && !overworked.is_empty() {
            let who = match overworked.len() {
                ..=MOST_NAMED => overworked.join(", "),
                many => format!("{many} of them"),
            };
            watcher.note(Notice::Remark(format!(
                "warning: the programs do different jobs, so all are timed on `{workload}`; {who} may do more than \
                 that asks, and be at a disadvantage"
            )));
        }

        let timeout = match earlier {
            Some(settings) => Duration::try_from_secs_f64(settings.timeout_seconds).unwrap_or(Duration::MAX),
            None if !has_targets || is_set || has_seeds => SHORT_TIMEOUT,
            None => TIMEOUT,
        };
        let kinds = instances.iter().map(|it| (it.is_size, &it.label.parameters));
        let budget = if is_survey(kinds) { SHORT_BUDGET } else { BUDGET };
        let has_default_sizes = !has_targets && baseline.is_none();
        Ok(Self { solvers, instances, has_default_sizes, workload, seeds, timeout, budget })
    }
}

/// The outside programs that the defaults are made for. One that cannot be run says nothing of its job, and
/// one that is `rejected` does not set the job of the others.
fn usable<'a>(solvers: &'a Solvers, rejected: &Rejected) -> Vec<Usable<'a>> {
    let usable =
        |program: &'a Arc<Program>| Some(Usable { name: &program.name, contract: program.contract()? });
    let mut programs: Vec<Usable> = solvers.users_programs().filter_map(usable).collect();
    if programs.iter().any(|program| !rejected.contains_key(program.name)) {
        programs.retain(|program| !rejected.contains_key(program.name));
    }
    programs
}

/// Where most of a class can count, the few that only find one solution do not set the job. They would come
/// first for doing far less.
fn keep_the_majority(programs: &mut Vec<Usable>) {
    let counters = programs.iter().filter(|program| program.does(Task::Count)).count();
    if 2 * counters >= programs.len() {
        programs.retain(|program| program.does(Task::Count));
    }
}

/// An outside program that can be run.
struct Usable<'a> {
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
fn default_workload(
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
fn default_sizes(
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
fn overworked<'a>(programs: &[Usable<'a>], workload: Workload) -> Vec<&'a str> {
    let more = if workload.counts() { Task::List } else { Task::Count };
    let doing = programs.iter().filter(|program| program.does(more));
    let names: Vec<&str> = doing.map(|program| program.name).collect();
    if names.len() < programs.len() { names } else { Vec::new() }
}

/// Those that the user named must be able to take part, and so must one of the outside programs. The
/// built-in strategies take part if they can.
fn competitors(
    solvers: &Solvers,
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
    let fastest = LazyCell::new(|| fastest_on(instances, workload, &solvers.registry));
    let belongs = |solver: &Arc<dyn Solver>| {
        let capabilities = solver.capabilities();
        match baseline {
            Some(results) => results.contenders.iter().any(|known| known.strategy == solver.name()),
            // One that only counts could decide only by counting everything.
            None if workload == Workload::Decide && !capabilities.does(Task::Any) => false,
            None if solvers.program(solver).is_some_and(|it| it.textbook_of.is_some()) => {
                !has_seeds && !is_sweep
            }
            None if !solvers.registry.is_built_in(solver) => true,
            // A sweep is made to be hard, and the plain strategies would time out on much of it.
            None if is_sweep => fastest.contains(solver.name()),
            None if has_seeds => capabilities.uses_seed(),
            // One run says little about a search that may fail.
            None => !capabilities.is_incomplete(),
        }
    };
    let is_usual = |solver: &Arc<dyn Solver>| belongs(solver) && refusal(solver.as_ref()).is_none();
    let mut taking_part = solvers.taking_part(is_usual);
    // A baseline may have strategies with options, which no registry lists.
    let earlier =
        baseline.iter().filter(|_| solvers.named.is_empty()).flat_map(|results| &results.contenders);
    for variant in earlier.filter_map(|known| solvers.registry.get(&known.strategy).ok()) {
        if !is_among(variant, &taking_part) && is_usual(variant) {
            taking_part.push(Arc::clone(variant));
        }
    }
    if taking_part.is_empty() {
        return Err(Error::Unsupported(format!("no strategy can do `{workload}` on this input")));
    }
    let has_able_program = solvers.plugged.iter().any(|program| refusal(program.as_ref()).is_none());
    let required = if has_able_program { &solvers.named } else { &taking_part };
    required.iter().find_map(|solver| refusal(solver.as_ref())).map_or(Ok(taking_part), Err)
}

/// Whether any of the `instances` says how it was made.
fn is_sweep(instances: &[Instance]) -> bool {
    instances.iter().any(|instance| !instance.label.parameters.is_empty())
}

/// The names of the default strategy for each of the `instances`, and of any complete one behind it.
fn fastest_on(instances: &[Instance], workload: Workload, registry: &Registry) -> BTreeSet<String> {
    let request = if workload.counts() { Request::Count } else { Request::Any };
    (instances.iter())
        .filter_map(|instance| Auto::search(registry, request, &instance.problem, &Context::new()).ok())
        .flat_map(|choice| {
            [Some(choice.solver), choice.fallback.filter(|it| it.capabilities().does(Task::Count))]
        })
        .filter_map(|solver| Some(solver?.name().to_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    use queens_oracle::Fault;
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
        let solvers = Fake::select(tasks.iter().copied().map(Fake::doing));
        let programs = usable(&solvers, &Rejected::new());
        assert_eq!(default_workload(&programs, &[], false, false), workload);
        assert_eq!(default_sizes(&programs, workload, None, false), sizes);
        assert_eq!(overworked(&programs, workload), at_a_disadvantage);
        assert!(solvers.plugged.iter().all(|program| workload.task(program, &Problem::new(8)).is_ok()));
    }

    #[rstest]
    #[case(&[Some(8), Some(8)], &[8])]
    #[case(&[Some(8), Some(4)], &[4, 8])]
    #[case(&[Some(8), None], SMALL)]
    #[case(&[None, Some(4)], &[4, 6, 7, 8, 9, 10, 11, 12])]
    fn a_program_with_one_size_gets_it(#[case] only_sizes: &[Option<u32>], #[case] sizes: &[u32]) {
        let solvers = Fake::select(only_sizes.iter().map(|&size| Fake::doing(LISTS).only_at(size)));
        assert_eq!(default_sizes(&usable(&solvers, &Rejected::new()), Workload::List, None, false), sizes);
    }

    #[test]
    fn a_rejected_program_does_not_set_the_job_of_the_others() {
        let solvers = Fake::select([Fake::doing(LISTS), Fake::doing(COUNTS)]);
        let rejected = Rejected::from([("b".to_owned(), (Fault::Lookup, Problem::new(9)))]);
        assert_eq!(default_workload(&usable(&solvers, &rejected), &[], false, false), Workload::List);
    }

    #[test]
    fn a_program_that_cannot_take_part_stops_the_run_only_if_none_can() {
        let runs = |only_sizes: [u32; 2]| {
            let solvers = Fake::select(only_sizes.map(|size| Fake::doing(LISTS).only_at(Some(size))));
            competitors(&solvers, Workload::List, &[Problem::new(10).into()], None, false).is_ok()
        };
        assert_eq!([runs([8, 10]), runs([8, 4])], [true, false]);
    }
}
