//! A strategy's plan, held to the memory limit.

use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Error, Plan, Problem, Solver};
use queens_harness::supervisor::catching;
use queens_runs::{Estimate, Shard, threads_that_fit};
use queens_sys::text::counted;

use crate::refusal::{Refusal, Remedy};
use crate::watcher::{Notice, Watcher};

/// A plan that stays within the memory limit.
pub(crate) struct FittedPlan {
    pub(crate) plan: Box<dyn Plan>,
    pub(crate) room: ThreadRoom,
}

/// How many threads the memory limit leaves room for.
#[derive(Clone, Copy)]
pub struct ThreadRoom {
    pub threads: usize,
    /// The threads that were allowed.
    pub wanted: usize,
    /// The bytes that so many would need.
    pub bytes_wanted: u64,
}

impl ThreadRoom {
    /// Tells `watcher` if some threads are held back.
    pub(crate) fn explain(self, watcher: &dyn Watcher) {
        if self.threads < self.wanted {
            watcher.note(Notice::Cramped(self));
        }
    }
}

/// An estimate, and what the count would run with.
#[derive(Debug)]
pub struct Forecast {
    pub estimate: Estimate,
    pub threads: usize,
    /// What the strategy would hold.
    pub memory_bytes: u64,
}

impl FittedPlan {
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
        let wanted = context.threads();
        Ok(Self { room: ThreadRoom { threads, wanted, bytes_wanted: plan.memory(wanted) }, plan })
    }

    /// Samples one shard of the count of `problem`. If there is a `timeout`, `context` enforces it.
    pub(crate) fn estimate(
        solver: &dyn Solver,
        problem: &Problem,
        shard: Shard,
        scheme: Option<&str>,
        timeout: Option<Duration>,
        watcher: &dyn Watcher,
        context: &Context,
    ) -> Result<Forecast, Refusal> {
        let start = Instant::now();
        // A thread that waits for a core would count the wait as work.
        let context = context.clone().with_threads(context.threads().min(Context::new().threads()));
        let Self { plan, room } = Self::new(solver, problem, scheme, &context)?;
        let threads = room.threads;
        // It works until its context stops, so a supervisor would take it for late.
        let sample = || queens_runs::estimate(&*plan, shard, threads, timeout, &|| start.elapsed(), &context);
        let estimate = catching(sample).map_err(|error| Refusal {
            remedy: (error == Error::TimedOut).then_some(Remedy::MoreTime),
            error,
        })?;
        room.explain(watcher);
        if estimate.cut_off > 0 {
            watcher.note(Notice::Remark(format!(
                "warning: the time limit cut off {} of the sample, so the estimate may be too low",
                counted(estimate.cut_off, "unit")
            )));
        }
        Ok(Forecast { estimate, threads, memory_bytes: plan.memory(threads) })
    }
}

/// `bytes`, rounded up so that it will do as a limit.
pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
