//! `count --checkpoint`, `--shard`, `--estimate` and `--memory`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use bytesize::ByteSize;
use queens_core::{Context, Error, Problem, Solver};
use queens_harness::Instance;
use queens_runs::{Record, Shard};
use queens_sys::text::counted;

use super::answer::SymmetryOptions;
use super::estimate::Forecast;
use super::output::{Line, Output};
use crate::cli::advice::{PROCESS_BYTES, remark_on, remark_on_choice};
use crate::cli::progress::{Advice, ProgressOption, rough_time};
use crate::cli::status::{Status, remark};
use crate::divided::{Divided, megabytes};
use crate::long::LongCount;
use crate::selection::Selection;
use queens_sys::memory::held;

/// Instances of up to this size count as a part of the program, so that they change no choice of strategy.
const SMALL_INSTANCE_BYTES: u64 = 2_000_000;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Long counts")]
#[command(group = clap::ArgGroup::new("divided").multiple(true).conflicts_with("limit"))]
pub(super) struct LongOptions {
    /// Predict the count, time and memory from a sample, within about a minute; --timeout is how long to sample
    #[arg(long, group = "divided", conflicts_with_all = ["checkpoint", "unique", "classes"])]
    pub(super) estimate: bool,
    /// Save the work in this file every two seconds, and resume from it
    #[arg(long, value_name = "FILE", group = "divided")]
    checkpoint: Option<PathBuf>,
    /// Count one shard, such as 3/64, and print it as a line of JSON for `queens merge`
    #[arg(long, value_name = "I/N", group = "divided")]
    pub(super) shard: Option<Shard>,
    /// Divide the work by this scheme, with the strategy that has it: to complete old shards, or to count again another way
    #[arg(long, value_name = "NAME", group = "divided", hide_short_help = true)]
    pub(super) scheme: Option<String>,
    /// Check a sample of the work of `colour` against a plain search, on this machine; --seed picks the sample
    #[arg(long, group = "divided", hide_short_help = true)]
    #[arg(conflicts_with_all = ["estimate", "checkpoint", "shard", "unique", "classes", "format"])]
    pub(super) audit: bool,
    /// Stay within this much memory, such as 500MB or 2GiB, or refuse to start
    #[arg(long, value_name = "SIZE", value_parser = memory, hide_short_help = true)]
    memory: Option<u64>,
}

fn memory(text: &str) -> Result<u64, String> {
    match text.parse::<ByteSize>() {
        Ok(ByteSize(bytes)) if bytes > PROCESS_BYTES => Ok(bytes),
        Ok(_) => {
            Err(format!("the program itself takes {}; give more, such as 500MB", megabytes(PROCESS_BYTES)))
        }
        Err(_) => Err("give a size with its unit, such as 500MB or 2GiB".to_owned()),
    }
}

impl LongOptions {
    /// Whether the count is to be made unit by unit, by [`run`](Self::run).
    pub(super) fn is_divided(&self) -> bool {
        !self.estimate && (self.checkpoint.is_some() || self.shard.is_some() || self.scheme.is_some())
    }

    /// The options that would help with a count of hours, and are not in use.
    pub(super) fn advice(&self) -> &'static str {
        match self.checkpoint {
            Some(_) => "--estimate predicts its cost",
            None => "--estimate predicts its cost, and --checkpoint FILE lets it resume",
        }
    }

    /// The most that `--memory` lets the instances in hand take.
    pub(super) fn cap(&self) -> Option<u64> {
        self.memory.map(|bytes| bytes - PROCESS_BYTES + SMALL_INSTANCE_BYTES)
    }

    /// `context`, with what `--memory` leaves for the strategy beside the instances in hand.
    pub(super) fn apply(&self, context: &Context) -> Context {
        match self.cap() {
            Some(cap) => {
                context.clone().with_memory_limit(cap.saturating_sub(held().max(SMALL_INSTANCE_BYTES)))
            }
            None => context.clone(),
        }
    }

    /// Says where `--memory` went, if `error` may be for want of it.
    pub(super) fn remark_on_memory(&self, error: &anyhow::Error) {
        let Some(cap) = self.cap() else { return };
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::OutOfMemory) {
            remark(&format!("--memory leaves {} to read it in", megabytes(cap)));
        } else if matches!(error.downcast_ref(), Some(Error::OutOfMemory(_))) && held() > SMALL_INSTANCE_BYTES
        {
            let [program, instance] = [PROCESS_BYTES, held()].map(megabytes);
            remark(&format!("of --memory, the program itself takes {program} and the instance {instance}"));
        }
    }

    /// Refuses a cap on a solver whose memory is out of this program's hands.
    pub(super) fn check(&self, selection: &Selection) -> anyhow::Result<()> {
        match selection.pointed_at().first() {
            Some(solver) if self.memory.is_some() && solver.capabilities().uses_own_process() => {
                bail!(
                    "--memory cannot hold {}, which runs in its own process; use `ulimit -v`",
                    solver.name()
                )
            }
            _ => Ok(()),
        }
    }

    /// Samples the count of `problem`. If there is a `timeout`, `context` enforces it.
    pub(super) fn forecast(
        &self,
        solver: &dyn Solver,
        problem: &Problem,
        timeout: Option<Duration>,
        context: &Context,
    ) -> anyhow::Result<Forecast> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        match Divided::estimate(solver, problem, shard, self.scheme.as_deref(), timeout, context) {
            Ok((Divided { plan, room }, estimate)) => {
                remark_on(room);
                if estimate.cut_off > 0 {
                    remark(&format!(
                        "warning: the time limit cut off {} of the sample, so the estimate may be too low",
                        counted(estimate.cut_off, "unit")
                    ));
                }
                let memory_bytes = plan.memory(room.threads) + PROCESS_BYTES;
                Ok(Forecast { estimate, threads: room.threads, memory_bytes })
            }
            Err(refusal) if refusal.error == Error::TimedOut => {
                Err(anyhow::Error::from(refusal)
                    .context("too few units were sampled (give a longer --timeout)"))
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    /// Counts one problem with a checkpoint, or one shard of it.
    pub(super) fn run(
        &self,
        selection: &Selection,
        Instance { name, label, problem, .. }: Instance,
        symmetry: SymmetryOptions,
        progress: &ProgressOption,
        output: Output,
        context: &Context,
    ) -> anyhow::Result<Status> {
        symmetry.admit(&problem)?;
        let finish =
            |what: &str| self.finish(selection, &problem, &format!("counting {what}"), progress, context);
        if let Some(shard) = self.shard {
            writeln!(io::stdout(), "{}", finish(&format!("shard {shard} of {name}"))?.to_json())?;
            return Ok(Status::Answered);
        }
        let line = finish(&name).and_then(|record| {
            let total = record.result().expect("the record is finished");
            let line = Line::new(name.clone(), Ok(symmetry.answer(total, &problem, context)?));
            Ok(Line { strategy: Some(record.strategy().to_owned()), time: Some(record.time()), ..line })
        });
        let line = match line {
            Err(error) if matches!(Status::of(&error), Status::NoAnswer | Status::CheckFailed) => {
                Line::new(name, Err(error))
            }
            line => line?,
        };
        output.finish_with(Line { problem: Some(problem), parameters: label.parameters, ..line })
    }

    fn finish(
        &self,
        selection: &Selection,
        problem: &Problem,
        label: &str,
        progress: &ProgressOption,
        context: &Context,
    ) -> anyhow::Result<Record> {
        let (shard, path) = (self.shard.unwrap_or(Shard::WHOLE), self.checkpoint.as_deref());
        let count = LongCount::open(selection, problem, shard, self.scheme.as_deref(), path, context)?;
        if let Some(warning) = count.checkpoint.as_ref().and_then(|checkpoint| checkpoint.warning()) {
            remark(&format!("warning: {warning}"));
        }
        if let Some((choice, divided, _)) = &count.work {
            remark_on_choice(choice);
            remark_on(divided.room);
        }
        let time = |record: &Record| rough_time(record.time().as_secs_f64());
        let resumed = count.saved().filter(|_| count.work.is_some()).cloned();
        if let Some(saved) = &resumed {
            let (done, units) = saved.progress();
            remark(&format!("resuming with {done} of {units} units counted in {}", time(saved)));
        }
        let warn = |error: Error| remark(&format!("warning: {error}; it keeps its last good state"));
        let advice = Advice { hint: None, if_long: Some(self.advice()) };
        let finished = progress.watch(label, advice, context, || count.finish(context, warn));
        match &finished {
            Ok(record) if resumed.is_some() => remark(&format!("finished in {} over all runs", time(record))),
            Err(Error::BadInput(_)) => {}
            Err(_) if path.is_some() => remark("the same command resumes from the checkpoint"),
            _ => {}
        }
        Ok(finished?)
    }
}
