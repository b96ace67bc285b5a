//! Counts that are divided into units: checkpoints and shards.

use std::path::Path;
use std::sync::Arc;

use queens_core::internal::Instant;
use queens_core::{Context, Error, Problem, Solver};
use queens_runs::{Checkpoint, Merge, Record, Shard, ShardCount, WantedShard};

use super::{CountOptions, Counter, FittedPlan, confirmed};
use crate::auto::{Auto, Choice};
use crate::obstacle::EmptyPlan;
use crate::refusal::{Refusal, Remedy};
use crate::solvers::Solvers;
use crate::watcher::{Notice, Stage, Watcher};

/// Counts a size or a [`Problem`], and saves the work at `path` every two seconds.
///
/// If it is stopped or killed, the same call goes on from there. `queens count` reads and writes the
/// same file. It is an error if `path` holds anything else, or if any save fails, which ends the count
/// and leaves the last good state in the file. A total that differs from the published one is an error.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("12.json");
/// assert_eq!(queens::count_with_checkpoint(12, &path, &queens::Context::new())?, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count_with_checkpoint(
    problem: impl Into<Problem>,
    path: impl AsRef<Path>,
    context: &Context,
) -> Result<u128, Error> {
    let problem: Problem = problem.into();
    let record = count_part(&problem, Shard::WHOLE, Some(path.as_ref()), context)?;
    confirmed(&problem, record.result().expect("the record is finished"))
}

/// Counts shard `number`, from 1 to `of`, and returns a line of JSON for [`merge`] or `queens merge`.
/// With a `checkpoint`, it resumes as [`count_with_checkpoint`] does.
///
/// ```
/// let context = queens::Context::new();
/// let shards = [1, 2, 3].map(|number| queens::count_shard(12, number, 3, None, &context).unwrap());
/// assert_eq!(queens::merge(&shards)?, 14_200);
/// assert!(queens::merge(&shards[..2]).is_err());
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count_shard(
    problem: impl Into<Problem>,
    number: u32,
    of: u32,
    checkpoint: Option<&Path>,
    context: &Context,
) -> Result<String, Error> {
    Ok(count_part(&problem.into(), Shard::new(number, of)?, checkpoint, context)?.to_json())
}

/// Adds up the [shards](count_shard) in these texts. One that is missing, damaged or of another count
/// is an error, and so is a total that differs from the published one.
pub fn merge(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<u128, Error> {
    let mut merge = Merge::default();
    for (number, text) in (1_u64..).zip(texts) {
        merge.read(&format!("text {number}"), Ok(text.as_ref().as_bytes()));
    }
    let total = merge.total().map_err(|unmerged| Error::BadInput(unmerged.to_string()))?;
    confirmed(&total.problem, total.count)
}

fn count_part(
    problem: &Problem,
    shard: Shard,
    path: Option<&Path>,
    context: &Context,
) -> Result<Record, Error> {
    let solvers = Solvers::from(crate::registry());
    let options = CountOptions { shard: Some(shard), checkpoint: path, ..CountOptions::default() };
    Ok(Counter::new(&solvers, options, <dyn Watcher>::silent()).divided("", problem, context)?)
}

impl Counter<'_> {
    /// Counts unit by unit, from the checkpoint if there is one, and returns the finished record.
    pub(super) fn divided(
        &self,
        label: &str,
        problem: &Problem,
        context: &Context,
    ) -> Result<Record, Refusal> {
        let start = Instant::now();
        let CountOptions { scheme, checkpoint: path, .. } = self.options;
        let shard = self.options.shard.unwrap_or(Shard::WHOLE);
        let strategy = self.solvers.foremost().first().map(|solver| solver.name());
        let checkpoint =
            path.map(|path| Checkpoint::open(path, WantedShard { problem, shard, strategy, scheme }));
        let checkpoint: Option<Checkpoint> = checkpoint.transpose()?;
        if let Some(warning) = checkpoint.as_ref().and_then(Checkpoint::warning) {
            self.watcher.remark(format!("warning: {warning}"));
        }
        let saved: Option<&Record> = checkpoint.as_ref().and_then(Checkpoint::saved);
        if let Some(finished) = saved.filter(|saved| saved.result().is_some()) {
            return Ok(finished.clone());
        }

        let scheme = saved.map(Record::scheme).or(scheme);
        let choice = dividing_choice(self.solvers, saved.map(Record::strategy), problem, scheme, context)?;
        let FittedPlan { plan, room } = FittedPlan::new(&*choice.solver, problem, scheme, context)?;
        let plan = if self.is_settled(problem) { Box::new(EmptyPlan(plan)) } else { plan };
        choice.explain(&*self.watcher);
        room.explain(&*self.watcher);
        if let Some(saved) = saved {
            let (done, units) = saved.progress();
            self.watcher.note(Notice::Resuming { done, units, time: saved.time() });
        }

        let is_resumed = saved.is_some();
        let fresh = Record::new(choice.solver.name(), problem, &*plan, shard);
        let watcher = Arc::clone(&self.watcher);
        let count = move |context: &Context| {
            let run = ShardCount::new(&*plan, fresh, checkpoint.as_ref(), room.threads, start)?;
            run.finish(context, &|error, is_last| watcher.unsaved(error, is_last))
        };
        let stage = Stage { may_be_long: true, ..label.into() };
        let finished = self.watcher.watch(stage, context, || self.supervisor.call(context, None, count));
        match &finished {
            Ok(record) if is_resumed => self.watcher.note(Notice::Finished(record.time())),
            Err(Error::BadInput(_)) => {}
            Err(_) if path.is_some() => self.watcher.note(Notice::Resumable),
            _ => {}
        }
        Ok(finished?)
    }
}

/// The solver that the user chose, or else the one that `began` the count, or else the fastest that has
/// `scheme`.
pub(super) fn dividing_choice(
    solvers: &Solvers,
    began: Option<&str>,
    problem: &Problem,
    scheme: Option<&str>,
    context: &Context,
) -> Result<Choice, Refusal> {
    let registry = &solvers.registry;
    let divides = |solver: &Arc<dyn Solver>| solver.plan(problem, scheme, &Context::new()).map(drop);
    let fastest = || Auto::dividing(registry, problem, scheme, context);
    let solver = match (solvers.foremost().first(), began) {
        (Some(solver), _) => solver,
        // If the user's own strategy has taken a built-in name, the scheme shows which of the two began.
        (None, Some(name)) => match registry.get(name) {
            Ok(solver) if divides(solver).is_ok() => return Ok(Choice::only(Arc::clone(solver))),
            _ => registry.original(name).map_err(|unknown| Error::Unsupported(unknown.to_string()))?,
        },
        (None, None) if scheme.is_some() => return Ok(fastest()?),
        (None, None) => return fastest().map_err(|error| Remedy::WholeCount.of(error)),
    };
    divides(solver).map_err(|error| match fastest() {
        Ok(other) if other.solver.name() != solver.name() => {
            Remedy::Strategy(Some(other.solver.name().to_owned())).of(error)
        }
        _ if scheme.is_some() => error.into(),
        _ => Remedy::WholeCount.of(error),
    })?;
    Ok(Choice::only(Arc::clone(solver)))
}
