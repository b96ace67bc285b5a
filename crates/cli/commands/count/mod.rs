//! `queens count`: each problem in turn, going on after a failure.

pub(crate) mod answer;
mod audit;
mod classes;
mod estimate;
mod long;
pub(crate) mod output;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use queens_core::{Context, Error, Problem, Solver};
use queens_harness::Instance;
use queens_harness::supervisor::Supervisor;

use self::answer::{Answer, SymmetryOptions};
use self::long::LongOptions;
use self::output::{Line, Output};
use crate::auto::Request;
use crate::cli::advice::{remark_on, remark_on_choice};
use crate::cli::app::App;
use crate::cli::commands::notes::remark_on_programs;
use crate::cli::options::Format;
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::{TargetOptions, Unreadable};
use crate::cli::progress::{Advice, ProgressOption};
use crate::cli::status::{Status, complain};
use crate::count::{Counter, Question};
use crate::long::dividing_choice;
use crate::selection::Selection;

/// Without `--timeout`, an estimate gives up after this long on units that are too large to sample.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(600);

/// Count solutions
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Stop at K solutions, and print min(count, K); 1 decides whether there is any
    #[arg(long, value_name = "K", conflicts_with = "classes")]
    limit: Option<u128>,
    #[command(flatten)]
    symmetry: SymmetryOptions,
    /// How to print the counts; json and csv add a status to each
    #[arg(long, default_value = "text", ignore_case = true)]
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
    #[command(flatten)]
    long: LongOptions,
}

/// A solver that has agreed to take a problem.
enum Job {
    Count(Counter),
    Estimate(Arc<dyn Solver>),
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategy.take_sources(&mut args.targets);
    let context = args.long.apply(args.threads.apply(args.run.context(&app.context)?));
    let selection = args.strategy.select_one(app)?;
    args.long.check(&selection)?;
    if args.long.audit {
        let (instance, scheme) = (args.targets.load_one()?, args.long.scheme.as_deref());
        return audit::run(&selection, instance, scheme, &args.progress, &args.run.start(&context));
    }
    let mut output = match args.long.estimate {
        true => Output::of_estimates(args.format),
        false => Output::of_counts(args.format, args.targets.is_lone_size(), args.symmetry),
    };
    if args.long.is_divided() {
        if args.long.shard.is_some() {
            if let Some(option) = args.symmetry.given() {
                bail!("a shard has no unique count; give {option} to `queens merge`");
            }
            ensure!(
                args.format != Format::Csv,
                "a shard is always JSON; give --format csv to `queens merge`"
            );
        }
        let instance = args.targets.load_one()?;
        return args.long.run(
            &selection,
            instance,
            args.symmetry,
            &args.progress,
            output,
            &args.run.start(&context),
        );
    }

    let (supervisor, mut status) = (Supervisor::default(), Status::Answered);
    for job in args.jobs(&selection, &context)? {
        let line = match job {
            Ok((instance, job)) => args.answer(&selection, instance, job, &supervisor, &context),
            Err(Unreadable { name, error }) => Line::new(name, Err(error)),
        };
        if context.poll().is_break() && line.answer.is_err() {
            status = complain(&Error::Cancelled.into());
            break;
        }
        output.write(&line)?;
        if let Err(error) = line.answer {
            let error = match line.strategy {
                Some(strategy) => error.context(args.label(&line.name, &strategy)),
                None => error,
            };
            status = status.max(complain(&error));
        }
    }
    let checked = output.finish()?;
    remark_on_programs(selection.pointed_at());
    Ok(status.max(checked))
}

impl Args {
    /// Finds a solver for every problem before any is counted. A size that cannot be served is a mistake
    /// in the command, while a file that cannot is one failed line.
    fn jobs(
        &self,
        selection: &Selection,
        context: &Context,
    ) -> anyhow::Result<Vec<Result<(Instance, Job), Unreadable>>> {
        let job = |problem: &Problem| -> anyhow::Result<Job> {
            if self.long.estimate {
                let choice = dividing_choice(selection, None, problem, self.long.scheme.as_deref(), context)?;
                remark_on_choice(&choice);
                return Ok(Job::Estimate(choice.solver));
            }
            self.symmetry.admit(problem)?;
            let counter = Counter::new(
                selection,
                Question { limit: self.limit, unique: self.symmetry.unique },
                problem,
                context,
            )?;
            remark_on_choice(&counter.choice);
            counter.room.into_iter().for_each(remark_on);
            Ok(Job::Count(counter))
        };
        let assign = |instance: Instance| match job(&instance.problem) {
            Ok(job) => Ok(Ok((instance, job))),
            Err(error) if instance.name == instance.problem.size().to_string() => Err(error),
            Err(error) => {
                Ok(Err(Unreadable { error: error.context(instance.name.clone()), name: instance.name }))
            }
        };
        self.targets
            .load()?
            .into_iter()
            .map(|one| one.map_or_else(|unreadable| Ok(Err(unreadable)), assign))
            .collect()
    }

    fn answer(
        &self,
        selection: &Selection,
        instance: Instance,
        job: Job,
        supervisor: &Supervisor,
        context: &Context,
    ) -> Line {
        let Instance { name, problem, .. } = instance;
        let (solver, advice) = match &job {
            Job::Count(Counter { choice, .. }) => {
                let hint = self.hint(selection, &*choice.solver, &problem, context);
                // Neither option that helps with a long count takes a limit.
                let if_long = Some(if self.limit.is_some() { "" } else { self.long.advice() });
                (&choice.solver, Advice { hint, if_long })
            }
            Job::Estimate(solver) => (solver, Advice::default()),
        };
        let label = self.label(&name, solver.name());
        let context = match (&job, self.run.timeout) {
            (Job::Estimate(_), None) => context.with_timeout(LONGEST_ESTIMATE),
            _ => self.run.start(context),
        };
        let start = Instant::now();
        let (answer, strategy) = self.progress.watch(&label, advice, &context, || match &job {
            Job::Count(counter) => {
                let (count, strategy) = counter.run(supervisor, problem.clone(), &context);
                let answer = |count| match self.symmetry.unique {
                    _ if self.limit == Some(count) => Answer::AtLeast(count),
                    true => Answer::Unique(count),
                    false => Answer::Total(count),
                };
                (count.map(answer).map_err(Into::into), strategy)
            }
            Job::Estimate(solver) => {
                let forecast = self.long.forecast(&**solver, &problem, self.run.timeout, &context);
                (forecast.map(Answer::Estimate), solver.name().to_owned())
            }
        });
        let answer = answer.and_then(|answer| match answer {
            Answer::Total(total) => Ok(self.symmetry.answer(total, &problem, &context)?),
            other => Ok(other),
        });
        let time = context.reported_time().unwrap_or_else(|| start.elapsed());
        Line { name, problem: Some(problem), strategy: Some(strategy), answer, time: Some(time) }
    }

    fn label(&self, name: &str, strategy: &str) -> String {
        format!("{} {name} with {strategy}", if self.long.estimate { "estimating" } else { "counting" })
    }

    /// What would be quicker than `solver` on `problem`.
    fn hint(
        &self,
        selection: &Selection,
        solver: &dyn Solver,
        problem: &Problem,
        context: &Context,
    ) -> Option<String> {
        let fastest = selection.fastest(Request::counting(self.limit), problem, context)?;
        let hint = match self.limit {
            _ if fastest != solver.name() => {
                &format!("--strategy {fastest} is the default here, and probably quicker")
            }
            None if !problem.is_free() => {
                "--limit 1 only asks whether there is a solution, which can be far quicker"
            }
            _ => return None,
        };
        Some(format!("hint: {hint}"))
    }
}
