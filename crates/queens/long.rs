//! Counts that are divided into units: checkpoints and shards.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use queens_core::{Context, Error, Problem, Solver};
use queens_harness::supervisor::Supervisor;
use queens_runs::{Checkpoint, Merge, Record, Run, Shard, Wanted};

use crate::auto::{Auto, Choice};
use crate::count::confirmed;
use crate::divided::Divided;
use crate::refusal::{Refusal, Remedy};
use crate::selection::Selection;

/// Counts a size or a [`Problem`], and saves the work at `path` every two seconds.
///
/// If it is stopped or killed, the same call goes on from there. `queens count` reads and writes the
/// same file. It is an error if `path` holds anything else or cannot be written at the start. A save that
/// fails later does not end the count. A total that differs from the published one is an error.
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
    LongCount::open(&Selection::built_in(), problem, shard, None, path, context)?.finish(context, drop)
}

/// A count that is ready to start, or to go on from its checkpoint.
pub(crate) struct LongCount {
    pub(crate) checkpoint: Option<Checkpoint>,
    /// The strategy, its plan and a new record of that, unless the checkpoint is finished.
    pub(crate) work: Option<(Choice, Divided, Record)>,
    start: Instant,
}

impl LongCount {
    pub(crate) fn open(
        selection: &Selection,
        problem: &Problem,
        shard: Shard,
        scheme: Option<&str>,
        path: Option<&Path>,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let strategy = selection.pointed_at().first().map(|solver| solver.name());
        let checkpoint = path.map(|path| Checkpoint::open(path, Wanted { problem, shard, strategy, scheme }));
        let mut count = Self { checkpoint: checkpoint.transpose()?, work: None, start: Instant::now() };
        let saved = count.saved();
        if saved.and_then(Record::result).is_none() {
            let scheme = saved.map(Record::scheme).or(scheme);
            let choice = dividing_choice(selection, saved.map(Record::strategy), problem, scheme, context)?;
            let divided = Divided::new(&*choice.solver, problem, scheme, context)?;
            let fresh = Record::new(choice.solver.name(), problem, &*divided.plan, shard);
            count.work = Some((choice, divided, fresh));
        }
        Ok(count)
    }

    /// What the checkpoint held.
    pub(crate) fn saved(&self) -> Option<&Record> {
        self.checkpoint.as_ref()?.saved()
    }

    /// The finished record. A save that fails goes to `warn`.
    pub(crate) fn finish(self, context: &Context, warn: fn(Error)) -> Result<Record, Error> {
        Supervisor::default().call(context, None, move |context| {
            let Some((_, Divided { plan, room }, fresh)) = &self.work else {
                return Ok(self.saved().expect("only a finished checkpoint leaves no work").clone());
            };
            Run::new(&**plan, fresh.clone(), self.checkpoint.as_ref(), room.threads, self.start)?
                .finish(context, &warn)
        })
    }
}

/// The solver that the user chose, or else the one that `began` the count, or else the fastest that has
/// `scheme`.
pub(crate) fn dividing_choice(
    selection: &Selection,
    began: Option<&str>,
    problem: &Problem,
    scheme: Option<&str>,
    context: &Context,
) -> Result<Choice, Refusal> {
    let registry = &selection.registry;
    let divides = |solver: &Arc<dyn Solver>| solver.plan(problem, scheme, &Context::new()).map(drop);
    let fastest = || Auto::dividing(registry, problem, scheme, context);
    let solver = match (selection.pointed_at().first(), began) {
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
