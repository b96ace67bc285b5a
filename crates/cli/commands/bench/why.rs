//! What explains the time of a source file: the textbook search in its language, and a profile.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Event, Observer, Problem, Registry, Solver, State, Task};
use queens_external::{Loaded, SourceFile};
use queens_harness::bench::{Profile, Results, Row, Summary, Tree};
use queens_naive::Naive;

/// The profile is of the largest board that takes no more than this many seconds, since it slows a run
/// several times.
const LONGEST_PROFILED: f64 = 0.2;
const PROFILE_LIMIT: Duration = Duration::from_secs(10);
const TREE_LIMIT: Duration = Duration::from_secs(2);

/// The `registry` with the textbook search in the language of each source file, unless its name is taken.
pub(super) fn with_textbooks(registry: &Registry, programs: &Loaded) -> Registry {
    let mut registry = registry.clone();
    for textbook in programs.sources.iter().filter_map(|source| source.textbook()) {
        if programs.solvers.iter().all(|program| program.name() != textbook.name()) {
            // Two files in one language share one.
            let _ = registry.add_shared(textbook);
        }
    }
    registry
}

/// Adds a profile of each of the `sources` that can give one, and tells `watch` its name first.
pub(super) fn add_profiles(
    results: &mut Results,
    sources: &[Arc<SourceFile>],
    context: &Context,
    watch: &dyn Fn(&str),
) {
    let (summary, workload) = (Summary::of(results), results.settings.workload);
    let profile = |contender: usize| {
        let name = &results.contenders[contender].strategy;
        let source = sources.iter().find(|source| source.name() == name && source.can_be_watched())?;
        let rows = summary.rows.iter().filter(|row| row.cell.contender == contender);
        let size = size_to_profile(rows.filter(|row| row.board.constraints.is_none()))?;
        watch(name);
        let problem = Problem::new(size);
        let task = workload.task(&**source, &problem).ok()?;
        let functions = source.profile(task, &problem, &context.with_timeout(PROFILE_LIMIT)).ok()?;
        let able = source.capabilities();
        let task = if able.does(Task::Count) { Task::Count } else { Task::Any };
        let tree = (!able.is_incomplete()).then(|| tree(task, &problem, context)).flatten();
        (!functions.is_empty()).then_some(Profile { size, functions, tree })
    };
    let profiles: Vec<Option<Profile>> = (0..results.contenders.len()).map(profile).collect();
    results.contenders.iter_mut().zip(profiles).for_each(|(contender, profile)| contender.profile = profile);
}

fn size_to_profile<'a>(rows: impl Iterator<Item = &'a Row<'a>> + Clone) -> Option<u32> {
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
