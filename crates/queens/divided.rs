//! A strategy's plan, held to the memory limit.

use std::time::{Duration, Instant};

use queens_core::{Context, Error, Plan, Problem, Solver};
use queens_harness::supervisor::catching;
use queens_runs::{Estimate, Shard, threads_that_fit};

use crate::refusal::{Refusal, Remedy};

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
        let (plan, threads) = (&*divided.plan, divided.room.threads);
        // It works until its context stops, so a supervisor would take it for late.
        let estimate =
            catching(|| queens_runs::estimate(plan, shard, threads, timeout, &|| start.elapsed(), &context))?;
        Ok((divided, estimate))
    }
}

/// `bytes`, rounded up so that it will do as a limit.
pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
