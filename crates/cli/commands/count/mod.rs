//! `queens count`: each problem in turn, going on after a failure.

pub(crate) mod answer;
mod audit;
mod check;
mod classes;
mod estimate;
mod long;
pub(crate) mod output;

use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use queens_core::{Context, Error, Problem, Solver};
use queens_formats::Label;
use queens_harness::Instance;
use queens_harness::supervisor::Supervisor;
use queens_sys::text::printable;

use self::answer::{Answer, SymmetryOptions};
use self::long::LongOptions;
use self::output::{Line, Output};
use crate::auto::{Choice, Request};
use crate::cli::advice::{remark_on, remark_on_choice};
use crate::cli::app::App;
use crate::cli::commands::notes::remark_on_programs;
use crate::cli::options::Format;
use crate::cli::options::run::{RunOptions, ThreadOption};
use crate::cli::options::strategy::StrategyOptions;
use crate::cli::options::targets::{Loaded, TargetOptions, Unreadable};
use crate::cli::progress::{Advice, ProgressOption};
use crate::cli::status::{Status, complain, complain_in_batch, remark};
use crate::count::{Counter, Question, Work};
use crate::long::dividing_choice;
use crate::selection::Selection;
use queens_sys::memory::within;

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
    /// Also give the work done, in the strategy's own unit; it is counted in a second, untimed run
    #[arg(long, conflicts_with = "divided", hide_short_help = true)]
    work: bool,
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
    Estimate(Choice),
}

pub(crate) fn run(mut args: Args, app: &App) -> anyhow::Result<Status> {
    args.strategy.plugins.take_sources(&mut args.targets);
    let context = args.threads.apply(args.run.context(&app.context)?);
    let selection = args.strategy.select_one(app)?;
    args.long.check(&selection)?;
    ensure!(
        !args.work || args.limit.is_none_or(|limit| limit == 1),
        "--work is for a whole count, or for --limit 1"
    );
    if args.long.audit {
        let (instance, context) = args.load_one(&context)?;
        return audit::run(&selection, instance, args.long.scheme.as_deref(), &args.progress, &context);
    }
    let mut output = match args.long.estimate {
        true => Output::of_estimates(args.format),
        false => Output::of_counts(args.format, args.targets.is_lone_board(), args.symmetry),
    };
    output.is_of_totals = args.limit.is_none() && args.symmetry.given().is_none();
    if args.work {
        output.add_work();
    }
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
        let (instance, context) = args.load_one(&context)?;
        return args.long.run(&selection, instance, args.symmetry, &args.progress, output, &context);
    }

    // A size that cannot be served is a mistake in the command, while a file that cannot is one failed line.
    for problem in args.targets.sizes()? {
        args.job(&selection, &problem, &args.long.apply(&context))?;
    }
    let (supervisor, mut status) = (Supervisor::default(), Status::Answered);
    let mut count = |loaded: Loaded| {
        let line = match loaded {
            Ok(_) if !output.has_reader => return Ok(false),
            Ok(instance) => args.answer(&selection, instance, &supervisor, &args.long.apply(&context)),
            Err(Unreadable { name, error }) => Line::new(name, Err(error)),
        };
        if line.answer.is_err() {
            context.check()?;
        }
        output.write(&line)?;
        if let Err(error) = line.answer {
            let error = match line.strategy {
                Some(strategy) => error.context(args.label(&line.name, &strategy)),
                None => error,
            };
            status = status.max(complain_in_batch(&error));
            args.long.remark_on_memory(&error);
        }
        Ok(output.has_reader)
    };
    // Reading is held to `--memory` by force. A strategy is told what is left of it.
    match within(args.long.cap(), || args.targets.each(&mut |loaded| within(None, || count(loaded)))) {
        Err(error) if Status::of(&error) == Status::Interrupted => status = complain(&error),
        counted => counted?,
    }
    let checked = output.finish()?;
    remark_on_programs(&selection, selection.pointed_at());
    Ok(status.max(checked))
}

impl Args {
    /// The one instance of a divided count, and its context, in which the timeout is running.
    fn load_one(&self, context: &Context) -> anyhow::Result<(Instance, Context)> {
        let instance = within(self.long.cap(), || self.targets.load_one())?;
        Ok((instance, self.run.start(&self.long.apply(context))))
    }

    fn job(&self, selection: &Selection, problem: &Problem, context: &Context) -> anyhow::Result<Job> {
        if self.long.estimate {
            let scheme = self.long.scheme.as_deref();
            return Ok(Job::Estimate(dividing_choice(selection, None, problem, scheme, context)?));
        }
        self.symmetry.admit(problem)?;
        let question = Question { limit: self.limit, unique: self.symmetry.unique };
        Ok(Job::Count(Counter::new(selection, question, problem, context)?))
    }

    fn answer(
        &self,
        selection: &Selection,
        instance: Instance,
        supervisor: &Supervisor,
        context: &Context,
    ) -> Line {
        let Instance { name, label: Label { parameters, .. }, problem, .. } = instance;
        let job = match self.job(selection, &problem, context) {
            Ok(job) => job,
            Err(error) => return Line { parameters, ..Line::new(name.clone(), Err(error.context(name))) },
        };
        let (solver, advice) = match &job {
            Job::Count(Counter { choice, room, .. }) => {
                remark_on_choice(choice);
                room.iter().copied().for_each(remark_on);
                let hint = self.hint(selection, &*choice.solver, &problem, context);
                // Neither option that helps with a long count takes a limit.
                let if_long = Some(if self.limit.is_some() { "" } else { self.long.advice() });
                (&choice.solver, Advice { hint, if_long })
            }
            Job::Estimate(choice) => {
                remark_on_choice(choice);
                (&choice.solver, Advice::default())
            }
        };
        let label = self.label(&name, solver.name());
        let settings = context;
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
            Job::Estimate(Choice { solver, .. }) => {
                let forecast = self.long.forecast(&**solver, &problem, self.run.timeout, &context);
                (forecast.map(Answer::Estimate), solver.name().to_owned())
            }
        });
        let answer = answer.and_then(|answer| match answer {
            Answer::Total(total) => Ok(self.symmetry.answer(total, &problem, &context)?),
            other => Ok(other),
        });
        let time = context.reported_time().unwrap_or_else(|| start.elapsed());
        let mut work: Option<Work> = None;
        let has_ended =
            answer.as_ref().err().is_none_or(|error| error.downcast_ref() == Some(&Error::GaveUp));
        if let (Job::Count(counter), true) = (&job, self.work && has_ended) {
            let again = self.run.start(settings);
            let counted = self.progress.watch(&label, Advice::default(), &again, || {
                counter.work(&strategy, context.reported_work(), supervisor, problem.clone(), &again)
            });
            match counted {
                Ok(None) => remark(&printable(&format!("{strategy} does not report its work"))),
                Ok(counted) => work = counted,
                Err(error) => remark(&printable(&format!("the work on {name} was not counted: {error}"))),
            }
        }
        let gate = match &job {
            Job::Count(Counter { gated: Some(gated), .. }) => gated.last(),
            _ => None,
        };
        Line {
            name,
            parameters,
            problem: Some(problem),
            strategy: Some(strategy),
            answer,
            gate,
            time: Some(time),
            work,
        }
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
