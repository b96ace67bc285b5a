//! What a job tells its caller while it runs.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error};
use queens_harness::bench::Results;

use crate::count::ThreadRoom;

/// Shows a job's progress and its remarks. The job itself prints nothing.
pub trait Watcher: Send + Sync {
    /// Runs `work`, which may last, and which reports its progress to `context`.
    fn during(&self, stage: Stage, context: &Context, work: &mut dyn FnMut());

    /// Hears of something that does not change the answer.
    fn note(&self, notice: Notice);

    /// Sees what a benchmark has so far, before each measurement.
    fn measured(&self, _: &Results) {}

    /// Hears that a checkpoint could not be saved, and whether that was the last save. The `error` ends the
    /// count, unless this has told the user and returns `Ok`.
    fn unsaved(&self, error: Error, _is_last: bool) -> Result<(), Error> {
        Err(error)
    }
}

/// A part of a job.
#[derive(Default)]
pub struct Stage {
    /// Such as `counting 18 with colour`.
    pub label: String,
    /// What would be quicker.
    pub tip: Option<Tip>,
    /// Whether it may take hours.
    pub may_be_long: bool,
}

/// Why a stage is slower than it need be.
#[derive(Clone, PartialEq, Eq)]
pub enum Tip {
    /// The strategy of this name is the default.
    UseDefault(String),
    /// It counts, where it may be enough to know that there is a solution.
    Decide,
    /// It hands out every solution, where one or their number may be enough.
    ListFewer,
    /// It finds every solution before it can hand out the first.
    LeaveUnsorted,
}

/// A remark. One that has advice is data, since the library knows no options.
pub enum Notice {
    /// A sentence.
    Remark(String),
    /// What a job of many short steps is doing now.
    Doing(String),
    /// Lines about the boards of a file.
    Found(String),
    /// The memory limit has ruled out a faster strategy, which has this need.
    TooLarge { faster: String, slower: String, need: String },
    /// The memory limit holds some threads back.
    Cramped(ThreadRoom),
    /// A count goes on from its checkpoint.
    Resuming { done: u64, units: u64, time: Duration },
    /// That count has finished, in this time over all its runs.
    Finished(Duration),
    /// A count has stopped, and its checkpoint holds the work.
    Resumable,
    /// No strategy takes the thread counts that were given.
    ThreadsUnused,
}

impl dyn Watcher {
    /// The watcher of a caller who wants only the answer.
    pub fn silent() -> Arc<Self> {
        Arc::new(Silent)
    }

    /// [`during`](Watcher::during), for `work` that has a result.
    pub(crate) fn watch<T>(&self, stage: impl Into<Stage>, context: &Context, work: impl FnOnce() -> T) -> T {
        let mut work = Some(work);
        let mut result: Option<T> = None;
        self.during(stage.into(), context, &mut || result = work.take().map(|work| work()));
        result.expect("a watcher runs its work once")
    }

    pub(crate) fn remark(&self, sentence: String) {
        self.note(Notice::Remark(sentence));
    }
}

impl<T: Into<String>> From<T> for Stage {
    fn from(label: T) -> Self {
        Self { label: label.into(), ..Self::default() }
    }
}

struct Silent;

impl Watcher for Silent {
    fn during(&self, _: Stage, _: &Context, work: &mut dyn FnMut()) {
        work();
    }

    fn note(&self, _: Notice) {}
}

/// A context below `context`. Any `timeout` starts now.
pub fn start_clock(context: &Context, timeout: Option<Duration>) -> Context {
    timeout.map_or_else(|| context.child(), |timeout| context.with_timeout(timeout))
}
