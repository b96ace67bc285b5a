//! What explains the time of a source file: a profile, and the size of the tree that `naive` searches.

use std::time::Duration;

use queens_core::{Context, Event, Observer, Problem, Solver, State, Task};
use queens_harness::bench::{CellSummary, Contender, Profile, Results, Summary, Tree, Workload};
use queens_harness::program::Routine;
use queens_naive::Naive;
use queens_oracle::Fault;
use queens_report::verdicts::gist;

use crate::watcher::{Notice, Watcher};

/// The profile is of the largest board that takes no more than this many seconds, since it slows a run
/// several times.
const LONGEST_PROFILED: f64 = 0.2;
const PROFILE_LIMIT: Duration = Duration::from_secs(10);
const TREE_LIMIT: Duration = Duration::from_secs(2);

/// Adds a profile of each of the `contenders` that can give one.
pub(super) fn add_profiles(
    results: &mut Results,
    contenders: &[Contender],
    watcher: &dyn Watcher,
    context: &Context,
) {
    let (summary, workload) = (Summary::of(results), results.settings.workload);
    let mut profiles: Vec<(usize, Profile)> = Vec::new();
    for (index, Contender { solver, program, .. }) in contenders.iter().enumerate() {
        // A profile does not depend on the threads, so one serves for all.
        let is_first = contenders[..index].iter().all(|earlier| earlier.solver.name() != solver.name());
        let program = program.as_ref().filter(|program| is_first && program.textbook_of.is_none());
        let routine = program.and_then(|program| program.routine.as_deref().ok());
        let Some(routine) = routine.filter(|routine| routine.contract().can_be_watched) else { continue };
        let rows = summary.rows.iter().filter(|row| row.cell.contender == index);
        let Some(size) = size_to_profile(rows.filter(|row| row.board.constraints.is_none())) else {
            continue;
        };
        watcher.note(Notice::Doing(format!("profiling {}", solver.name())));
        match profile(&**solver, routine, workload, size, context) {
            _ if context.poll().is_break() => break,
            Ok(profile) => profiles.push((index, profile)),
            // A class would be drowned in these.
            Err(_) if results.settings.is_class => {}
            Err(fault) => {
                let why = gist(&fault, &Problem::new(size));
                watcher.note(Notice::Remark(format!("note: {} has no profile: {why}", solver.name())));
            }
        }
    }
    profiles.into_iter().for_each(|(index, profile)| results.contenders[index].profile = Some(profile));
}

fn profile(
    solver: &dyn Solver,
    routine: &dyn Routine,
    workload: Workload,
    size: u32,
    context: &Context,
) -> Result<Profile, Fault> {
    let (problem, contract) = (Problem::new(size), routine.contract());
    let task = contract.task_for(workload.task(solver, &problem)?);
    let functions = routine.profile(task, &problem, &context.with_timeout(PROFILE_LIMIT))?;
    if functions.is_empty() {
        return Err(Fault::Unsupported(
            "none of its work was seen, as when other threads or processes do it".to_owned(),
        ));
    }
    let task = if contract.capabilities.does(Task::Count) { Task::Count } else { Task::Any };
    let tree = (!contract.capabilities.is_incomplete()).then(|| tree(task, &problem, context)).flatten();
    Ok(Profile { size, functions, tree })
}

fn size_to_profile<'a>(rows: impl Iterator<Item = &'a CellSummary<'a>> + Clone) -> Option<u32> {
    let measured = rows.filter_map(|row| Some((row.board.size, row.median()?)));
    let quick = measured.clone().filter(|&(_, seconds)| seconds <= LONGEST_PROFILED);
    quick.map(|(size, _)| size).max().or(measured.map(|(size, _)| size).min())
}

fn tree(task: Task, problem: &Problem, context: &Context) -> Option<Tree> {
    let mut tally = Tally(Tree { strategy: Naive.name().to_owned(), ..Tree::default() });
    Naive.observe(task, problem, &context.with_timeout(TREE_LIMIT), &mut tally).ok()?;
    Some(tally.0)
}

struct Tally(Tree);

impl Observer for Tally {
    fn event(&mut self, event: Event, _: &dyn Fn() -> State) {
        match event {
            Event::Try(_) => self.0.squares_tested += 1,
            Event::Place(_) => self.0.queens_placed += 1,
            Event::Solution => self.0.solutions += 1,
            _ => {}
        }
    }
}
