//! `queens count`.

mod output;
mod question;
mod supervise;

use std::io;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context as _;
use queens_core::{Context, Error, Solver};

use self::output::{Format, Line, Output};
use self::question::Question;
use self::supervise::supervise;
use crate::app::App;
use crate::options::run::{RunOptions, ThreadOption, named};
use crate::options::strategy::{Selection, StrategyOptions};
use crate::options::targets::{Instance, TargetOptions, Unreadable};
use crate::progress::ProgressOption;
use crate::status::{Status, complain};

/// Count solutions
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten, next_help_heading = None)]
    question: Question,
    /// How to print the counts; json and csv add a status to each
    #[arg(long, value_name = "FORMAT", default_value_t, ignore_case = true, value_parser = named::<Format>())]
    format: Format,
    #[command(flatten)]
    targets: TargetOptions,
    #[command(flatten)]
    strategy: StrategyOptions,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    progress: ProgressOption,
}

/// A problem, and a solver that has agreed to take it.
struct Job {
    instance: Instance,
    solver: Arc<dyn Solver>,
    /// What would be quicker.
    hint: Option<String>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let context = args.threads.apply(args.run.context(&app.context)?);
    let selection = args.strategy.select(app)?;
    let jobs = args.jobs(&selection)?;

    let mut output = Output::new(io::stdout(), args.format, args.targets.is_lone_size());
    let mut status = Status::Answered;
    for job in jobs {
        let line = match job {
            Ok(job) => args.answer(job, &context),
            Err(Unreadable { name, error }) => Line::refused(name, error),
        };
        if app.context.poll().is_break() && line.answer.is_err() {
            status = complain(&Error::Cancelled.into());
            break;
        }
        output.write(&line)?;
        if let Err(error) = line.answer {
            let in_job = line.strategy.map(|strategy| label(&line.name, &strategy));
            status = status.max(complain(&in_job.into_iter().fold(error, anyhow::Error::context)));
        }
    }
    output.finish()?;
    Ok(status)
}

impl Args {
    /// Finds a solver for every problem before any is counted. A size that cannot be served is a
    /// mistake in the command, and so is a broken solver; a file that cannot is one failed line.
    fn jobs(&self, selection: &Selection) -> anyhow::Result<Vec<Result<Job, Unreadable>>> {
        selection.chosen()?;
        let assign = |instance: Instance| -> anyhow::Result<Result<Job, Unreadable>> {
            let error = match self.question.solver(selection, &instance.problem) {
                Ok(solver) => {
                    let hint = self.question.hint(selection, &*solver, &instance.problem);
                    return Ok(Ok(Job { instance, solver, hint }));
                }
                Err(error) => error,
            };
            let is_size = instance.name == instance.problem.size().to_string();
            if is_size || matches!(error.downcast_ref(), Some(Error::Failed(..))) {
                return Err(error);
            }
            Ok(Err(error)
                .context(instance.name.clone())
                .map_err(|error| Unreadable { name: instance.name, error }))
        };
        let loaded = self.targets.load()?.into_iter();
        loaded.map(|instance| instance.map_or_else(|unreadable| Ok(Err(unreadable)), assign)).collect()
    }

    fn answer(&self, Job { instance, solver, hint }: Job, context: &Context) -> Line {
        let Instance { name, problem, .. } = instance;
        let (question, size, strategy) = (self.question, problem.size(), solver.name().to_owned());
        let (context, start) = (self.run.start(context), Instant::now());
        let count = self.progress.watch(&label(&name, &strategy), hint.as_deref(), &context, || {
            let ask = move |context: &Context| question.ask(&*solver, &problem, context);
            supervise(self.run.timeout, &context, ask)
        });
        Line {
            name,
            size: Some(size),
            strategy: Some(strategy),
            answer: count.map(|count| question.answer(count)).map_err(anyhow::Error::from),
            time: Some(context.reported_time().unwrap_or_else(|| start.elapsed())),
        }
    }
}

fn label(name: &str, strategy: &str) -> String {
    format!("counting {name} with {strategy}")
}
