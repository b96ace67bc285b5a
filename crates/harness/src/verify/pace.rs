//! Predicts a solver's time, so that a slow one is skipped without first timing out.
//!
//! The prediction is its time for the heaviest free board so far, scaled by the steps that the oracle's
//! search would take on each.

use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Problem, Solver, Task};

use super::case::{Case, Depth, Origin};
use super::schedule::Terms;
use super::schedule::limits::{LONG, USUAL};
use super::{Reason, Settings, Standing, Subject};
use crate::supervisor::Supervisor;

/// A run this long says more about the search than about its start.
const MEASURABLE: Duration = Duration::from_millis(80);

/// The weight up to which an expert's second opinion comes within seconds: about n = 16.
const QUICK_FOR_EXPERTS: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
struct Speed {
    weight: f64,
    time: Duration,
}

impl Speed {
    fn seconds_for(self, weight: f64) -> f64 {
        self.time.as_secs_f64() * weight / self.weight
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pace {
    speed: Option<Speed>,
    /// Whether it is one of the two fastest counters: one answers, and the other confirms.
    pub(crate) is_leader: bool,
    /// The speed of the second fastest counter, which bounds what can be cross-checked.
    runner_up: Option<Speed>,
    /// The problems on which it ran out of time or memory.
    exhausted_on: Vec<Arc<Case>>,
    /// The time that it has spent on deciding instances.
    spent_deciding: Duration,
}

/// A pace for each subject. If a problem is heavy, the built-in counters are timed first.
pub(crate) fn rank(subjects: &[Subject], cases: &[Arc<Case>], settings: &Settings) -> Vec<Pace> {
    let mut paces: Vec<Pace> = subjects.iter().map(|_| Pace::default()).collect();
    if !cases.iter().any(|case| case.is_target() && case.is_heavy()) {
        return paces;
    }
    let mut ranking: Vec<(Speed, usize)> = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        if let Subject::Strategy { solver, standing: Standing::Included | Standing::Named, .. } = subject {
            paces[index].speed = measure(solver, settings);
            ranking.extend(paces[index].speed.map(|speed| (speed, index)));
        }
    }
    ranking.sort_by(|(a, _), (b, _)| a.seconds_for(1.0).total_cmp(&b.seconds_for(1.0)));
    ranking.iter().take(2).for_each(|&(_, index)| paces[index].is_leader = true);
    paces.iter_mut().for_each(|pace| pace.runner_up = ranking.get(1).map(|&(speed, _)| speed));
    paces
}

fn measure(solver: &Arc<dyn Solver>, settings: &Settings) -> Option<Speed> {
    let supervisor = Supervisor::new(None);
    let context = settings.context.clone().with_threads(settings.setup().threads);
    let mut speed: Option<Speed> = None;
    for n in 9..=20 {
        solver.supports(Task::Count, &Problem::new(n)).ok()?;
        let solver = Arc::clone(solver);
        let time = supervisor.call(&context.child(), Some(USUAL), move |context| {
            let started = Instant::now();
            solver.count(&Problem::new(n), context).map(|_| started.elapsed())
        });
        let time = time.ok()?;
        // One slow run may be the fault of a busy machine, so it takes two in a row.
        let is_settled = time >= MEASURABLE && speed.is_some_and(|speed| speed.time >= MEASURABLE / 4);
        speed = Some(Speed { time, weight: Case::new(Problem::new(n), Origin::Bonus).weight() });
        if is_settled {
            break;
        }
    }
    speed
}

impl Pace {
    /// Why an optional problem is not worth starting.
    pub(crate) fn reason_to_skip(&self, case: &Case, terms: Terms, settings: &Settings) -> Option<Reason> {
        let fits = |speed: Speed, time: Duration| speed.seconds_for(case.weight()) <= time.as_secs_f64();
        let is_no_easier = |earlier: &Arc<Case>| {
            let (own, other) = (case.problem(), earlier.problem());
            own.size() >= other.size()
                && case.open_rows() >= earlier.open_rows()
                && (own.is_free() || !other.is_free() || case.is_heavy())
        };
        let has_decided_enough = case.depth() == Depth::Decide
            && terms.further.is_some()
            && self.spent_deciding > terms.timeout.saturating_mul(2);
        let is_too_slow = self.speed.zip(terms.longest).is_some_and(|(speed, longest)| !fits(speed, longest));
        if has_decided_enough || is_too_slow || self.exhausted_on.iter().any(is_no_easier) {
            return Some(Reason::TooSlow);
        }
        let needs_partner = terms.longest.is_some()
            && case.origin == Origin::Further
            && case.is_heavy()
            && !case.problem().is_free();
        let has_none = |speed: Speed| !fits(speed, settings.timeout.unwrap_or(LONG));
        (needs_partner && self.runner_up.map_or(case.weight() > QUICK_FOR_EXPERTS, has_none))
            .then_some(Reason::NoSecondCounter)
    }

    /// Learns from the first call on a problem.
    pub(crate) fn record(&mut self, case: &Case, task: Task, time: Duration) {
        if case.depth() == Depth::Decide {
            self.spent_deciding += time;
        } else if task != Task::Any
            && case.problem().is_free()
            && case.problem().size() > 8
            && self.runner_up.is_none()
        {
            self.speed = Some(Speed { weight: case.weight(), time });
        }
    }

    /// Learns from a problem that took too much time or memory.
    pub(crate) fn exhaust(&mut self, case: &Arc<Case>) {
        self.exhausted_on.push(Arc::clone(case));
    }
}
