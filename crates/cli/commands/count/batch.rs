//! Counts or estimates each problem in turn, and goes on after a failure.

use std::sync::Arc;
use std::time::Instant;

use queens_core::internal::count_plan;
use queens_core::{Context, Error, Problem, Solver, Task};

use super::estimate::Forecast;
use super::output::{Answer, Line, Output};
use super::supervise::supervise;
use super::{Args, long};
use crate::options::strategy::Selection;
use crate::options::targets::{Instance, Unreadable};
use crate::status::{Status, complain};

/// A problem, and a solver that has agreed to take it.
struct Job {
    instance: Instance,
    solver: Arc<dyn Solver>,
    /// What would be quicker.
    hint: Option<String>,
}

pub(super) fn run(args: &Args, selection: &Selection, context: &Context) -> anyhow::Result<Status> {
    let jobs = assign(args, selection)?;
    let mut output = match args.long.estimate {
        true => Output::new(args.format, false).with_columns(Forecast::COLUMNS),
        false => Output::new(args.format, args.targets.is_lone_size()),
    };
    let mut status = Status::Answered;
    for job in jobs {
        let line = match job {
            Ok(job) => answer(args, job, context),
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
fn assign(args: &Args, selection: &Selection) -> anyhow::Result<Vec<Result<Job, Unreadable>>> {
    let choose = |problem: &Problem| -> anyhow::Result<(Arc<dyn Solver>, Option<String>)> {
        if args.long.estimate {
            let solver = long::dividing_solver(selection, None)?;
            solver.supports(Task::Count, problem)?;
            return Ok((solver, None));
        }
        let solver = args.question.solver(selection, problem)?;
        let hint = args.question.hint(selection, &*solver, problem);
        Ok((solver, hint))
    };
    let mut jobs: Vec<Result<Job, Unreadable>> = Vec::new();
    for loaded in args.targets.load()? {
        jobs.push(match loaded.map(|instance| (choose(&instance.problem), instance)) {
            Ok((Ok((solver, hint)), instance)) => Ok(Job { instance, solver, hint }),
            Ok((Err(error), Instance { name, problem, .. })) if name == problem.size().to_string() => {
                return Err(error);
            }
            Ok((Err(error), Instance { name, .. })) => {
                Err(Unreadable { error: error.context(name.clone()), name })
            }
            Err(unreadable) => Err(unreadable),
        });
    }
    Ok(jobs)
}

fn answer(args: &Args, Job { instance, solver, hint }: Job, context: &Context) -> Line {
    let Instance { name, problem, .. } = instance;
    let (size, strategy) = (problem.size(), solver.name().to_owned());
    let (context, start) = (args.run.start(context), Instant::now());
    let answer = args.progress.watch(&label(args, &name, &strategy), hint.as_deref(), &context, || {
        if args.long.estimate {
            let forecast = Forecast::sample(&*solver, &problem, &args.long, args.run.timeout, &context)?;
            return Ok(Answer::Estimate(forecast));
        }
        Ok(args.question.answer(count(args, solver, problem, &context)?))
    });
    let time = context.reported_time().unwrap_or_else(|| start.elapsed());
    Line { name, size: Some(size), strategy: Some(strategy), answer, time: Some(time) }
}

fn count(args: &Args, solver: Arc<dyn Solver>, problem: Problem, context: &Context) -> anyhow::Result<u128> {
    let question = args.question;
    // Only a plan says how much memory it takes. Any other search is just told the limit.
    if args.long.memory.is_some() && !question.stops_early(&*solver) {
        match long::plan(&*solver, &problem, None, context) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Unsupported(_))) => {}
            planned => {
                let (plan, threads) = planned?;
                return Ok(question.of_total(
                    problem.size(),
                    count_plan(&*plan, threads, context)?,
                    context,
                )?);
            }
        }
    }
    Ok(supervise(args.run.timeout, context, move |context| question.ask(&*solver, &problem, context))?)
}

fn label(args: &Args, name: &str, strategy: &str) -> String {
    format!("{} {name} with {strategy}", if args.long.estimate { "estimating" } else { "counting" })
}
