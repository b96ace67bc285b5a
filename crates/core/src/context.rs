//! Everything that reaches a strategy besides the problem.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use queens_runtime::{Alarm, Flag, Reason};

use crate::option::Values;
use crate::{Error, Flow, Outcome};

/// Which vector instructions a strategy should use.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Simd {
    /// The best that the CPU has.
    #[default]
    Auto,
    /// 512-bit x86 vectors.
    Avx512,
    /// 256-bit x86 vectors.
    Avx2,
    /// Plain Rust, for any CPU.
    Portable,
    /// 128-bit ARM vectors.
    Neon,
}

/// The settings of a run, its stop flag, and what the strategy reports while it works.
///
/// Clones share the flag and the reports, so another thread can cancel or watch a search through one.
///
/// ```
/// use std::time::Duration;
/// use queens_core::{Context, Error};
///
/// let context = Context::new().with_threads(2).with_timeout(Duration::from_secs(30));
/// assert_eq!(context.check(), Ok(()));
/// context.clone().cancel();
/// assert_eq!(context.check(), Err(Error::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Context {
    flag: Arc<Flag>,
    reports: Arc<Mutex<Reports>>,
    threads: Option<NonZeroUsize>,
    simd: Simd,
    seed: u64,
    memory_limit: Option<u64>,
    options: Values,
}

#[derive(Debug, Default)]
struct Reports {
    progress: Option<(u64, u64)>,
    time: Option<Duration>,
    memory: Option<u64>,
    work: Option<u64>,
}

impl Context {
    /// Every core, the best vector path, seed 0, and no limit on time or memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows this many threads; 0 means one for every core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Forces a vector path. A strategy that uses vectors refuses one that the CPU lacks.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Seeds anything random.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Asks strategies that build large tables to stay within this many bytes, or to refuse.
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    pub(crate) fn with_options(self, options: Values) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn options(&self) -> &Values {
        &self.options
    }

    /// A [child](Self::child) that also stops once `timeout` has passed, counted from now.
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        self.below(Some(timeout))
    }

    /// A context with the same settings and its own reports. It stops when this one does, and can be
    /// cancelled without stopping this one.
    pub fn child(&self) -> Self {
        self.below(None)
    }

    fn below(&self, timeout: Option<Duration>) -> Self {
        Self {
            flag: self.flag.child(timeout),
            reports: Arc::default(),
            options: self.options.clone(),
            ..*self
        }
    }

    /// How many threads a strategy may use: at least one.
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// The vector path that was asked for.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The seed of anything random.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The most memory that a strategy should use, in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory_limit
    }

    /// Stops every search that runs in this context, a clone of it or a child of it.
    pub fn cancel(&self) {
        self.flag.raise(Reason::Cancelled);
    }

    /// Breaks once the search should stop. It is one load, cheap enough to call at every node.
    #[inline]
    pub fn poll(&self) -> Flow {
        if self.flag.reason().is_none() { Flow::Continue(()) } else { Flow::Break(()) }
    }

    /// [`poll`](Self::poll) as a `Result` that says why the search should stop.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.flag.reason().map_or(Ok(()), |reason| Err(Error::stopped(reason)))
    }

    pub(crate) fn flag(&self) -> &Arc<Flag> {
        &self.flag
    }

    /// The outcome of a search that passed on every break from its visitor and from
    /// [`poll`](Self::poll), and ended with `flow`.
    pub fn conclude(&self, flow: Flow) -> Result<Outcome, Error> {
        match flow {
            Flow::Continue(()) => Ok(Outcome::Exhausted),
            Flow::Break(()) => self.check().map(|()| Outcome::Stopped),
        }
    }

    /// Says that `done` of `total` similar pieces of work are finished.
    pub fn report_progress(&self, done: u64, total: u64) {
        self.reports().progress = Some((done, total));
    }

    /// The last progress that was reported: pieces done, and pieces in all.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.reports().progress
    }

    /// Says how long the search itself took, for a solver whose call also starts a process or
    /// reads its output.
    pub fn report_time(&self, time: Duration) {
        self.reports().time = Some(time);
    }

    /// The last time that was reported.
    pub fn reported_time(&self) -> Option<Duration> {
        self.reports().time
    }

    /// Says how many bytes the solver's own process held during this call.
    #[doc(hidden)]
    pub fn report_memory(&self, bytes: u64) {
        let memory = &mut self.reports().memory;
        *memory = (*memory).max((bytes > 0).then_some(bytes));
    }

    /// The most memory that was reported.
    #[doc(hidden)]
    pub fn reported_memory(&self) -> Option<u64> {
        self.reports().memory
    }

    /// Says how much work an outside program did in this call. It cannot be observed, and another run
    /// may differ.
    #[doc(hidden)]
    pub fn report_work(&self, work: u64) {
        self.reports().work = Some(work);
    }

    /// The last work that was reported.
    #[doc(hidden)]
    pub fn reported_work(&self) -> Option<u64> {
        self.reports().work
    }

    fn reports(&self) -> MutexGuard<'_, Reports> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Times `context` itself out after `timeout`, unless the alarm is dropped first.
pub fn alarm(context: &Context, timeout: Duration) -> Option<Alarm> {
    Alarm::set(timeout, Arc::downgrade(&context.flag))
}
