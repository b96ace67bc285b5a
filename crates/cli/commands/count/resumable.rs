//! `count --checkpoint` and `count --shard`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::ensure;
use queens_core::{Context, Problem};
use queens_runs::{Checkpoint, Record, Refusal, Run, Wanted};

use super::output::{Answer, Format, Line, Output};
use super::question::{check_unique, from_total};
use super::{Args, long};
use crate::options::strategy::Selection;
use crate::options::targets::Instance;
use crate::progress::rough_time;
use crate::status::{Status, remark};

pub(super) fn run(args: &Args, selection: &Selection, context: &Context) -> anyhow::Result<Status> {
    if args.long.shard.is_some() {
        ensure!(!args.question.unique, "a shard has no unique count; give --unique to `queens merge`");
        ensure!(args.format != Format::Csv, "a shard is always JSON; give --format csv to `queens merge`");
    }
    let Instance { name, problem, .. } = args.targets.load_one()?;
    check_unique(args.question.unique, &problem)?;
    let context = args.run.start(context);
    if let Some(share) = args.long.shard {
        let label = format!("counting shard {share} of {name}");
        let record = finish(args, selection, &problem, &label, &context)?;
        writeln!(io::stdout(), "{}", record.to_json())?;
        return Ok(Status::Answered);
    }

    let answer = || -> anyhow::Result<Line> {
        let record = finish(args, selection, &problem, &format!("counting {name}"), &context)?;
        let total = record.result().expect("the record is finished");
        let count = from_total(total, args.question.unique, &problem, &context)?;
        let line = Line::new(name.clone(), Ok(Answer::Exact(count)));
        Ok(Line { strategy: Some(record.strategy().to_owned()), time: Some(record.time()), ..line })
    };
    let line = match answer() {
        Err(error) if Status::of(&error) == Status::NoAnswer => Line::new(name, Err(error)),
        line => line?,
    };
    let line = Line { size: Some(problem.size()), ..line };
    let mut output = Output::new(args.format, args.targets.is_lone_size());
    output.write(&line)?;
    output.finish()?;
    line.answer.map(|_| Status::Answered)
}

/// The finished record of the share: from the checkpoint as far as that goes, and counted from there.
fn finish(
    args: &Args,
    selection: &Selection,
    problem: &Problem,
    label: &str,
    context: &Context,
) -> anyhow::Result<Record> {
    let (share, scheme) = (args.long.share(), args.long.scheme.as_deref());
    let wanted = Wanted { problem, share, strategy: selection.chosen()?.map(|solver| solver.name()), scheme };
    let checkpoint =
        args.long.checkpoint.as_deref().map(|path| Checkpoint::open(path, wanted)).transpose()?;
    let saved = checkpoint.as_ref().and_then(Checkpoint::saved);
    if let Some(record) = saved.filter(|record| record.result().is_some()) {
        return Ok(record.clone());
    }

    let (solver, start) =
        (long::dividing_solver(selection, saved.map(Record::strategy), problem)?, Instant::now());
    let (plan, threads) = long::plan(&*solver, problem, saved.map(Record::scheme).or(scheme), context)?;
    let fresh = Record::new(solver.name(), problem, &*plan, share);
    let run = Run::new(&*plan, fresh, checkpoint.as_ref(), threads, start)?;
    if let Some(saved) = saved {
        let ((done, units), time) = (saved.progress(), rough_time(saved.time().as_secs_f64()));
        remark(&format!("resuming with {done} of {units} units counted in {time}"));
    }
    let warn = |refusal: Refusal| remark(&format!("warning: {refusal}; it keeps its last good state"));
    let finished = args.progress.watch(label, None, context, || run.finish(context, &warn));
    match &finished {
        Ok(record) if saved.is_some() => {
            remark(&format!("finished in {} over all runs", rough_time(record.time().as_secs_f64())));
        }
        Err(_) if checkpoint.is_some() => remark("the same command resumes from the checkpoint"),
        _ => {}
    }
    Ok(finished?)
}
