//! Decides how long a solver gets for a problem, and when a problem is not worth starting.
//!
//! A solver's pace is its time for the heaviest free board so far, per step of the reference search.
//! That predicts its time for the next, so a slow strategy is skipped without first timing out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use queens_core::{Problem, Solver, Task};

use crate::case::{Case, Depth, Origin};
use crate::worker::Worker;
use crate::{Settings, Standing, Subject};

const USUAL: Duration = Duration::from_secs(10);
/// For a strategy that was named, for the best one at deciding an instance, and for the two fastest
/// counters: one answers, the other confirms.
pub(crate) const LONG: Duration = Duration::from_secs(120);
/// For an optional problem on which the time cannot be predicted.
const BRIEF: Duration = Duration::from_secs(2);
/// A bonus problem is taken on if it is predicted to need no more than this.
const BONUS: Duration = Duration::from_millis(60);
/// A run this long says more about the search than about its start.
const MEASURABLE: Duration = Duration::from_millis(80);

/// The weight up to which an expert's second opinion comes within seconds: about n = 16.
const QUICK_FOR_EXPERTS: f64 = 1e9;

const TOO_SLOW: &str = "beyond its time budget";

#[derive(Clone, Copy, Debug)]
struct Pace {
    weight: f64,
    time: Duration,
}

impl Pace {
    fn seconds_for(self, weight: f64) -> f64 {
        self.time.as_secs_f64() * weight / self.weight
    }
}

#[derive(Debug, Default)]
pub(crate) struct Budget {
    pace: Option<Pace>,
    is_leader: bool,
    /// The pace of the second fastest counter, which bounds what can be cross-checked.
    runner_up: Option<Pace>,
    /// The problems on which it ran out of time or memory.
    exhausted_on: Vec<Arc<Case>>,
    /// The time that it has spent on deciding instances.
    spent_deciding: Duration,
}

/// A budget for each subject. If a problem is heavy, the built-in counters are timed first.
pub(crate) fn allot(subjects: &[Subject], cases: &[Arc<Case>], settings: &Settings) -> Vec<Budget> {
    let mut budgets: Vec<Budget> = subjects.iter().map(|_| Budget::default()).collect();
    if !cases.iter().any(|case| case.is_target() && case.is_heavy()) {
        return budgets;
    }
    let mut ranking: Vec<(Pace, usize)> = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        if subject.standing != Standing::PluggedIn {
            budgets[index].pace = measure(&subject.solver, settings);
            ranking.extend(budgets[index].pace.map(|pace| (pace, index)));
        }
    }
    ranking.sort_by(|(a, _), (b, _)| a.seconds_for(1.0).total_cmp(&b.seconds_for(1.0)));
    ranking.iter().take(2).for_each(|&(_, index)| budgets[index].is_leader = true);
    budgets.iter_mut().for_each(|budget| budget.runner_up = ranking.get(1).map(|&(pace, _)| pace));
    budgets
}

fn measure(solver: &Arc<dyn Solver>, settings: &Settings) -> Option<Pace> {
    let worker = Worker::new(solver);
    let context = settings.context.clone().with_threads(settings.setup().threads);
    let mut pace: Option<Pace> = None;
    for n in 9..=20 {
        solver.supports(Task::Count, &Problem::new(n)).ok()?;
        let time = worker.call(&context, USUAL, move |solver, context| {
            let started = Instant::now();
            solver.count(&Problem::new(n), context).map(|_| started.elapsed())
        });
        let time = time.ok()?.ok()?;
        // One slow run may be the fault of a busy machine, so it takes two in a row.
        let is_settled = time >= MEASURABLE && pace.is_some_and(|pace| pace.time >= MEASURABLE / 4);
        pace = Some(Pace { time, weight: Case::new(Problem::new(n), Origin::Bonus).weight });
        if is_settled {
            break;
        }
    }
    pace
}

impl Budget {
    /// The limit of each call on a problem that the solver must finish.
    pub(crate) fn required(subject: &Subject, case: &Case, settings: &Settings) -> Duration {
        let is_patient = subject.standing == Standing::Named && !case.is_small();
        settings.timeout.unwrap_or(if is_patient { LONG } else { USUAL })
    }

    /// The limit of each call on an optional problem, or why it is skipped.
    pub(crate) fn optional(
        &self,
        subject: &Subject,
        case: &Case,
        task: Task,
        settings: &Settings,
    ) -> Result<Duration, &'static str> {
        let limit = |default: Duration| settings.timeout.unwrap_or(default);
        let fits = |pace: Pace, time: Duration| pace.seconds_for(case.weight) <= time.as_secs_f64();
        let is_no_easier = |earlier: &Arc<Case>| {
            let (own, other) = (&case.problem, &earlier.problem);
            own.size() >= other.size()
                && case.open_rows() >= earlier.open_rows()
                && (own.is_free() || !other.is_free() || case.is_heavy())
        };
        if case.depth() == Depth::Decide && case.is_target() {
            let experts = (settings.experts)(Task::Any, &case.problem);
            if experts.first().is_some_and(|expert| expert.name() == subject.solver.name()) {
                return Ok(limit(LONG));
            }
        }
        if self.exhausted_on.iter().any(is_no_easier) {
            return Err(TOO_SLOW);
        }
        let (timeout, allowance) = match case.origin {
            _ if case.depth() == Depth::Decide => {
                return if self.spent_deciding > 2 * limit(BRIEF) { Err(TOO_SLOW) } else { Ok(limit(BRIEF)) };
            }
            _ if task == Task::Any => return Ok(limit(BRIEF)),
            Origin::NearlyFull => return Ok(limit(BRIEF)),
            Origin::Bonus => (limit(BRIEF), BONUS),
            _ if self.is_leader => (limit(LONG), limit(LONG)),
            _ if subject.standing == Standing::PluggedIn => (limit(USUAL), limit(USUAL)),
            _ => (limit(USUAL), limit(USUAL / 4)),
        };
        if self.pace.is_some_and(|pace| !fits(pace, allowance)) {
            return Err(TOO_SLOW);
        }
        let needs_partner = case.origin == Origin::Further && case.is_heavy() && !case.problem.is_free();
        if needs_partner
            && self.runner_up.map_or(case.weight > QUICK_FOR_EXPERTS, |pace| !fits(pace, limit(LONG)))
        {
            return Err("no second counter is fast enough to compare with");
        }
        Ok(timeout)
    }

    /// Learns from the first call on a problem.
    pub(crate) fn record(&mut self, case: &Case, task: Task, time: Duration) {
        if case.depth() == Depth::Decide {
            self.spent_deciding += time;
        } else if task != Task::Any
            && case.problem.is_free()
            && case.problem.size() > 8
            && self.runner_up.is_none()
        {
            self.pace = Some(Pace { weight: case.weight, time });
        }
    }

    /// Learns from a problem that took too much time or memory.
    pub(crate) fn exhaust(&mut self, case: &Arc<Case>) {
        self.exhausted_on.push(Arc::clone(case));
    }
}
