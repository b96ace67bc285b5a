//! Counting: in one piece, unit by unit, or as an estimate.

mod answer;
mod audit;
mod long;
mod plan;
mod whole;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::{Instant, classes, require_free};
use queens_core::{Context, Error, Problem, Solver};
use queens_harness::supervisor::Supervisor;
use queens_oracle::confirm;
use queens_report::error_of;
use queens_runs::{Record, Shard, Total};

pub use self::answer::{Answer, Counted};
pub use self::audit::Audited;
use self::long::dividing_choice;
pub use self::long::{count_shard, count_with_checkpoint, merge};
pub(crate) use self::plan::FittedPlan;
pub use self::plan::{Forecast, ThreadRoom, megabytes};
pub use self::whole::Work;
use self::whole::{Question, WholeCount};
use crate::auto::{Auto, Choice, Request};
use crate::refusal::Refusal;
use crate::solvers::Solvers;
use crate::watcher::{Stage, Tip, Watcher, start_clock};

/// Without a timeout, an estimate gives up after this long on units that are too large to sample.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(600);

/// The number of solutions of a size or a [`Problem`], on every core. A total that differs from the
/// published one is an error.
///
/// ```
/// assert_eq!(queens::count(8)?, 92);
/// assert_eq!(queens::count(queens::Problem::new(8).with_queens([(0, 0)])?)?, 4);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count(problem: impl Into<Problem>) -> Result<u128, Error> {
    let problem: Problem = problem.into();
    confirmed(&problem, Auto.count(&problem, &Context::new())?)
}

/// The `total` of `problem`, unless what is published contradicts it.
fn confirmed(problem: &Problem, total: u128) -> Result<u128, Error> {
    confirm::total(problem, total).transpose().map(|_| total).map_err(|fault| error_of(&fault, problem))
}

/// What is made of solutions that differ by a rotation or a reflection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// Each counts.
    #[default]
    Ignored,
    /// They count once.
    Unique,
    /// They are also sorted into classes.
    Classes,
}

/// What is asked of each problem.
#[derive(Clone, Copy, Default)]
pub struct CountOptions<'a> {
    pub limit: Option<u128>,
    pub symmetry: Symmetry,
    /// Whether the work is counted too.
    pub has_work: bool,
    /// Whether the count is only predicted from a sample.
    pub is_estimate: bool,
    pub shard: Option<Shard>,
    pub scheme: Option<&'a str>,
    pub checkpoint: Option<&'a Path>,
    pub timeout: Option<Duration>,
}

impl CountOptions<'_> {
    /// Whether the count is made unit by unit. That is for one problem only.
    pub fn is_divided(&self) -> bool {
        !self.is_estimate && (self.checkpoint.is_some() || self.shard.is_some() || self.scheme.is_some())
    }
}

/// Counts problems, one after the other.
pub struct Counter<'a> {
    solvers: &'a Solvers,
    options: CountOptions<'a>,
    watcher: Arc<dyn Watcher>,
    supervisor: Supervisor,
}

impl<'a> Counter<'a> {
    pub fn new(solvers: &'a Solvers, options: CountOptions<'a>, watcher: Arc<dyn Watcher>) -> Self {
        Self { solvers, options, watcher, supervisor: Supervisor::default() }
    }

    /// Says why a count in one piece, or an estimate, would be refused.
    pub fn admit(&self, problem: &Problem, context: &Context) -> Result<(), Refusal> {
        if self.options.is_estimate && !self.is_settled(problem) {
            self.estimator(problem, context).map(drop)
        } else {
            self.whole_count(problem, context).map(drop)
        }
    }

    /// Counts `problem`, which is called `name`. It is an error if no strategy has taken it on.
    pub fn count(&self, name: &str, problem: &Problem, context: &Context) -> Result<Counted, Refusal> {
        if self.options.is_estimate && !self.is_settled(problem) {
            return self.estimate(name, problem, context);
        } else if !self.options.is_divided() {
            return self.whole(name, problem, context);
        }
        self.admit_symmetry(problem)?;
        let context = &self.start_clock(context);
        let record = self.divided(&format!("counting {name}"), problem, context)?;
        let answer = self.answer(record.result().expect("the record is finished"), problem, context)?;
        let strategy = Some(record.strategy().to_owned());
        Ok(Counted { strategy, time: Some(record.time()), ..Counted::new(problem.clone(), Ok(answer)) })
    }

    /// Counts the shard of `problem` that the options name.
    pub fn shard(&self, name: &str, problem: &Problem, context: &Context) -> Result<Record, Refusal> {
        let shard = self.options.shard.unwrap_or(Shard::WHOLE);
        self.divided(&format!("counting shard {shard} of {name}"), problem, &self.start_clock(context))
    }

    /// What the `total` of some shards comes to.
    pub fn merged(&self, total: &Total, context: &Context) -> Result<Counted, Error> {
        let answer = match self.answer(total.count, &total.problem, context) {
            Err(error @ (Error::Failed(..) | Error::Disagreement(_))) => Err(error.into()),
            answer => Ok(answer?),
        };
        Ok(Counted {
            strategy: Some(total.strategy.clone()),
            time: Some(total.times.iter().copied().fold(Duration::ZERO, Duration::saturating_add)),
            ..Counted::new(total.problem.clone(), answer)
        })
    }

    /// Whether `problem` plainly has no solution. A solver that the user points at is left to find that out.
    fn is_settled(&self, problem: &Problem) -> bool {
        self.solvers.foremost().is_empty() && Auto::inspect(problem).is_some()
    }

    fn whole_count(&self, problem: &Problem, context: &Context) -> Result<WholeCount, Refusal> {
        self.admit_symmetry(problem)?;
        let question =
            Question { limit: self.options.limit, unique: self.options.symmetry == Symmetry::Unique };
        WholeCount::new(self.solvers, question, problem, context)
    }

    fn whole(&self, name: &str, problem: &Problem, settings: &Context) -> Result<Counted, Refusal> {
        let whole = self.whole_count(problem, settings)?;
        whole.choice.explain(&*self.watcher);
        whole.room.iter().for_each(|room| room.explain(&*self.watcher));
        let label = format!("counting {name} with {}", whole.choice.solver.name());
        let stage = Stage {
            label: label.clone(),
            tip: self.tip(&whole.choice, problem, settings),
            may_be_long: true,
        };

        let context = &self.start_clock(settings);
        let start = Instant::now();
        let (count, solver) =
            self.watcher.watch(stage, context, || whole.run(&self.supervisor, problem.clone(), context));
        let answer = count.and_then(|count| match self.options.symmetry {
            _ if self.options.limit == Some(count) => Ok(Answer::AtLeast(count)),
            Symmetry::Unique => Ok(Answer::Unique(count)),
            _ => self.answer(count, problem, context),
        });
        let time = context.reported_time().unwrap_or_else(|| start.elapsed());

        let strategy = solver.name().to_owned();
        let mut work: Option<Work> = None;
        if self.options.has_work && matches!(answer, Ok(_) | Err(Error::GaveUp)) {
            let again = &self.start_clock(settings);
            let observe =
                || whole.work(solver, context.reported_work(), &self.supervisor, problem.clone(), again);
            match self.watcher.watch(label, again, observe) {
                Ok(None) => self.watcher.remark(format!("{strategy} does not report its work")),
                Ok(counted) => work = counted,
                Err(error) => self.watcher.remark(format!("the work on {name} was not counted: {error}")),
            }
        }
        Ok(Counted {
            problem: problem.clone(),
            answer: answer.map_err(Refusal::from),
            strategy: Some(strategy),
            time: Some(time),
            work,
            gate: whole.gated.and_then(|gated| gated.last()),
        })
    }

    fn estimator(&self, problem: &Problem, context: &Context) -> Result<Choice, Refusal> {
        dividing_choice(self.solvers, None, problem, self.options.scheme, context)
    }

    fn estimate(&self, name: &str, problem: &Problem, context: &Context) -> Result<Counted, Refusal> {
        let CountOptions { shard, scheme, timeout, .. } = self.options;
        let choice = self.estimator(problem, context)?;
        choice.explain(&*self.watcher);
        let solver = &*choice.solver;
        let context = &context.with_timeout(timeout.unwrap_or(LONGEST_ESTIMATE));
        let start = Instant::now();
        let forecast =
            self.watcher.watch(format!("estimating {name} with {}", solver.name()), context, || {
                FittedPlan::estimate(
                    solver,
                    problem,
                    shard.unwrap_or(Shard::WHOLE),
                    scheme,
                    timeout,
                    &*self.watcher,
                    context,
                )
            });
        Ok(Counted {
            strategy: Some(solver.name().to_owned()),
            time: Some(start.elapsed()),
            ..Counted::new(problem.clone(), forecast.map(Answer::Estimate))
        })
    }

    fn admit_symmetry(&self, problem: &Problem) -> Result<(), Error> {
        if self.options.symmetry == Symmetry::Ignored { Ok(()) } else { require_free(problem) }
    }

    /// The answer that follows from the `total` of `problem`.
    fn answer(&self, total: u128, problem: &Problem, context: &Context) -> Result<Answer, Error> {
        if self.options.symmetry == Symmetry::Ignored {
            return Ok(Answer::Total(total));
        }
        require_free(problem)?;
        // Nothing that is worked out from a wrong or disputed total is worth having. A disputed total itself is.
        match confirmed(problem, total) {
            Err(Error::Disagreement(_)) if self.options.symmetry == Symmetry::Classes => {
                return Ok(Answer::Total(total));
            }
            checked => checked?,
        };
        let context = &context.child();
        let classes = self
            .watcher
            .watch("counting symmetric solutions", context, || classes(problem.size(), total, context))?;
        Ok(match self.options.symmetry {
            Symmetry::Unique => Answer::Unique(classes.unique()),
            _ => Answer::Classes(classes),
        })
    }

    /// What would be quicker than the `choice` on `problem`.
    fn tip(&self, choice: &Choice, problem: &Problem, context: &Context) -> Option<Tip> {
        let limit = self.options.limit;
        let fastest = self.solvers.fastest(Request::counting(limit), problem, context)?;
        if fastest != choice.solver.name() {
            return Some(Tip::UseDefault(fastest));
        }
        (limit.is_none() && !problem.is_free()).then_some(Tip::Decide)
    }

    fn start_clock(&self, context: &Context) -> Context {
        start_clock(context, self.options.timeout)
    }
}
