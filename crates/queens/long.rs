//! Counts that are divided into units: checkpoints, shards and estimates.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use queens_core::{Context, Error, Plan, Problem, Solver};
use queens_harness::supervisor::{Supervisor, catching};
use queens_runs::{Checkpoint, Estimate, Merge, Record, Run, Shard, Wanted, threads_that_fit};

use crate::auto::Auto;
use crate::refusal::{Refusal, Remedy};
use crate::selection::Selection;

/// Counts a size or a [`Problem`], and saves the work at `path` every two seconds.
///
/// If it is stopped or killed, the same call goes on from there. `queens count` reads and writes the
/// same file. It is an error if `path` holds anything else or cannot be written at the start. A save that
/// fails later does not end the count.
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
    let record = count_part(&problem.into(), Shard::WHOLE, Some(path.as_ref()), context)?;
    Ok(record.result().expect("the record is finished"))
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
/// is an error.
pub fn merge(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<u128, Error> {
    let mut merge = Merge::default();
    for (number, text) in (1_u64..).zip(texts) {
        merge.read(&format!("text {number}"), Ok(text.as_ref().as_bytes()));
    }
    merge.total().map(|total| total.count).map_err(|unmerged| Error::BadInput(unmerged.to_string()))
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
    checkpoint: Option<Checkpoint>,
    /// The plan and a new record of it, unless the checkpoint is finished.
    pub(crate) work: Option<(Divided, Record)>,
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
            let solver = dividing_solver(selection, saved.map(Record::strategy), problem, scheme)?;
            let divided = Divided::new(&*solver, problem, scheme, context)?;
            let fresh = Record::new(solver.name(), problem, &*divided.plan, shard);
            count.work = Some((divided, fresh));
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
            let Some((Divided { plan, room }, fresh)) = &self.work else {
                return Ok(self.saved().expect("only a finished checkpoint leaves no work").clone());
            };
            Run::new(&**plan, fresh.clone(), self.checkpoint.as_ref(), room.threads, self.start)?
                .finish(context, &warn)
        })
    }
}

/// The solver that the user chose, or else the one that `began` the count, or else the fastest that has
/// `scheme`.
pub(crate) fn dividing_solver(
    selection: &Selection,
    began: Option<&str>,
    problem: &Problem,
    scheme: Option<&str>,
) -> Result<Arc<dyn Solver>, Refusal> {
    let registry = &selection.registry;
    let divides = |solver: &Arc<dyn Solver>| solver.plan(problem, scheme, &Context::new()).map(drop);
    let fastest = || Auto::dividing(registry, problem, scheme);
    let solver = match (selection.pointed_at().first(), began) {
        (Some(solver), _) => solver,
        // If the user's own strategy has taken a built-in name, the scheme shows which of the two began.
        (None, Some(name)) => match registry.get(name) {
            Ok(solver) if divides(solver).is_ok() => return Ok(Arc::clone(solver)),
            _ => registry.original(name).map_err(|unknown| Error::Unsupported(unknown.to_string()))?,
        },
        (None, None) if scheme.is_some() => return Ok(Arc::clone(fastest()?)),
        (None, None) => return fastest().cloned().map_err(|error| Remedy::WholeCount.of(error)),
    };
    divides(solver).map_err(|error| match fastest() {
        Ok(other) => Remedy::Strategy(Some(other.name().to_owned())).of(error),
        Err(_) if scheme.is_some() => error.into(),
        Err(_) => Remedy::WholeCount.of(error),
    })?;
    Ok(Arc::clone(solver))
}

/// A plan that stays within the memory limit.
pub(crate) struct Divided {
    pub(crate) plan: Box<dyn Plan>,
    pub(crate) room: Room,
}

/// How many threads the memory limit leaves room for.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) threads: usize,
    /// The threads that were allowed, and the bytes that so many would need.
    pub(crate) all: (usize, u64),
}

impl Divided {
    pub(crate) fn new(
        solver: &dyn Solver,
        problem: &Problem,
        scheme: Option<&str>,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let cramped =
            |need: String| Refusal { error: Error::OutOfMemory(need), remedy: Some(Remedy::MoreMemory) };
        let plans_without_cap = || {
            let uncapped = context.clone().with_memory_limit(u64::MAX);
            context.memory_limit().is_some() && solver.plan(problem, scheme, &uncapped).is_ok()
        };
        let plan = solver.plan(problem, scheme, context).map_err(|error| match error {
            Error::OutOfMemory(need) | Error::Unsupported(need) if plans_without_cap() => cramped(need),
            error => error.into(),
        })?;
        let threads = threads_that_fit(&*plan, context)
            .ok_or_else(|| cramped(format!("even one thread needs {}", megabytes(plan.memory(1)))))?;
        Ok(Self { room: Room { threads, all: (context.threads(), plan.memory(context.threads())) }, plan })
    }

    /// Samples one shard of the count of `problem`. If there is a `timeout`, `context` enforces it.
    pub(crate) fn estimate(
        solver: &dyn Solver,
        problem: &Problem,
        shard: Shard,
        scheme: Option<&str>,
        timeout: Option<Duration>,
        context: &Context,
    ) -> Result<(Self, Estimate), Refusal> {
        let start = Instant::now();
        // A thread that waits for a core would count the wait as work.
        let context = context.clone().with_threads(context.threads().min(Context::new().threads()));
        let divided = Self::new(solver, problem, scheme, &context)?;
        // It works until its context stops, so a supervisor would take it for late.
        let estimate = catching(|| {
            queens_runs::estimate(
                &*divided.plan,
                shard,
                divided.room.threads,
                timeout,
                &|| start.elapsed(),
                &context,
            )
        })?;
        Ok((divided, estimate))
    }
}

/// `bytes`, rounded up so that it will do as a limit.
pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
