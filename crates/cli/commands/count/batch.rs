//! Counts or estimates each problem in turn, and goes on after a failure.

use std::sync::Arc;
use std::time::Instant;

use queens_core::{Context, Error, Problem, Solver};

use super::estimate::Forecast;
use super::output::{Answer, Line, Output};
use super::supervise::supervise;
use super::{Args, long};
use crate::options::strategy::Selection;
use crate::options::targets::{Instance, Unreadable};
use crate::status::{Status, complain};

/// A solver that has agreed to take a problem.
struct Assignment {
    solver: Arc<dyn Solver>,
    /// The threads that fit in `--memory`, if that is known.
    threads: Option<usize>,
    /// What would be quicker.
    hint: Option<String>,
}

type Job = Result<(Instance, Assignment), Unreadable>;

pub(super) fn run(args: &Args, selection: &Selection, context: &Context) -> anyhow::Result<Status> {
    let jobs = jobs(args, selection, context)?;
    let mut output = match args.long.estimate {
        true => Output::new(args.format, false).with_columns(Forecast::COLUMNS),
        false => Output::new(args.format, args.targets.is_lone_size()),
    };
    let mut status = Status::Answered;
    for job in jobs {
        let line = match job {
            Ok((instance, assignment)) => answer(args, instance, assignment, context),
            Err(Unreadable { name, error }) => Line::new(name, Err(error)),
        };
        if context.poll().is_break() && line.answer.is_err() {
            status = complain(&Error::Cancelled.into());
            break;
        }
        output.write(&line)?;
        if let Err(error) = line.answer {
            let error = match line.strategy {
                Some(strategy) => error.context(label(args, &line.name, &strategy)),
                None => error,
            };
            status = status.max(complain(&error));
        }
    }
    output.finish()?;
    Ok(status)
}

/// Finds a solver for every problem before any is counted. A size that cannot be served is a mistake
/// in the command, while a file that cannot is one failed line.
fn jobs(args: &Args, selection: &Selection, context: &Context) -> anyhow::Result<Vec<Job>> {
    let job = |instance: Instance| match assign(args, selection, &instance.problem, context) {
        Ok(assignment) => Ok(Ok((instance, assignment))),
        Err(error) if instance.name == instance.problem.size().to_string() => Err(error),
        Err(error) => {
            Ok(Err(Unreadable { error: error.context(instance.name.clone()), name: instance.name }))
        }
    };
    let loaded = args.targets.load()?.into_iter();
    loaded.map(|instance| instance.map_or_else(|unreadable| Ok(Err(unreadable)), job)).collect()
}

fn assign(
    args: &Args,
    selection: &Selection,
    problem: &Problem,
    context: &Context,
) -> anyhow::Result<Assignment> {
    if args.long.estimate {
        let solver = long::dividing_solver(selection, None, problem)?;
        return Ok(Assignment { solver, threads: None, hint: None });
    }
    let solver = args.question.solver(selection, problem)?;
    let mut threads: Option<usize> = None;
    // Only a plan says how much memory it takes. Any other search is just told the limit.
    if args.long.memory.is_some() && !args.question.stops_early(&*solver) {
        match long::plan(&*solver, problem, None, context) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Unsupported(_))) => {}
            planned => threads = Some(planned?.1),
        }
    }
    Ok(Assignment { hint: args.question.hint(selection, &*solver, problem), solver, threads })
}

fn answer(args: &Args, instance: Instance, assignment: Assignment, context: &Context) -> Line {
    let (Instance { name, problem, .. }, Assignment { solver, threads, hint }) = (instance, assignment);
    let (question, size) = (args.question, problem.size());
    let (mut context, start) = (args.run.start(context), Instant::now());
    if let Some(threads) = threads {
        context = context.with_threads(threads);
    }
    let answer = args.progress.watch(&label(args, &name, solver.name()), hint.as_deref(), &context, || {
        if args.long.estimate {
            let forecast = Forecast::sample(&*solver, &problem, &args.long, args.run.timeout, &context)?;
            return Ok(Answer::Estimate(forecast));
        }
        let solver = Arc::clone(&solver);
        let ask = move |context: &Context| question.ask(&*solver, &problem, context);
        Ok(question.answer(supervise(args.run.timeout, &context, ask)?))
    });
    let time = context.reported_time().unwrap_or_else(|| start.elapsed());
    Line { name, size: Some(size), strategy: Some(solver.name().to_owned()), answer, time: Some(time) }
}

fn label(args: &Args, name: &str, strategy: &str) -> String {
    format!("{} {name} with {strategy}", if args.long.estimate { "estimating" } else { "counting" })
}
