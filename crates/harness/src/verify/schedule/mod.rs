//! What `verify` requires of a solver. It is all decided here, by functions that run nothing and read no clock:
//! which problems are put ([`Schedule::cases`]), on what [`Terms`], which further calls follow a right answer
//! ([`Schedule::probes`]), and what a fault there means ([`Schedule::consequence`]).

mod consequence;
pub(crate) mod limits;
mod probes;
pub(crate) mod suite;

use std::time::Duration;

use queens_core::{Capabilities, Task};

pub(crate) use self::consequence::Consequence;
use self::limits::*;
use super::Standing;
use super::case::{Case, Depth, Origin};
use crate::lookup::Times;
use crate::program::Contract;

/// What was asked of a verification as a whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub(crate) has_targets: bool,
    /// Whether it is the quick one that comes before a benchmark.
    pub(crate) is_quick: bool,
    /// Whether a fault is taken as it first shows, as it also is in the quick one.
    pub(crate) leaves_faults_unexplained: bool,
    /// The user's limit on each call, which replaces the defaults.
    pub(crate) timeout: Option<Duration>,
    /// How often at least each problem is put.
    pub(crate) repeat: u32,
    /// Whether no other thread count is to be tried.
    pub(crate) has_fixed_threads: bool,
}

impl Scope {
    pub(crate) fn explains_faults(&self) -> bool {
        !self.is_quick && !self.leaves_faults_unexplained
    }
}

/// The schedule of one strategy, or of one routine of an outside program.
pub(crate) struct Schedule {
    standing: Standing,
    capabilities: Capabilities,
    contract: Option<Contract>,
    scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// The problem is not put to the solver.
    Omitted,
    /// A wrong answer is a fault, but having none is not.
    Tried,
    /// It must answer, unless it declares that it does not take such a problem.
    RequiredIfTaken,
    /// It must answer, whatever it declares.
    Required,
}

/// How one solver is examined on one problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub(crate) duty: Duty,
    /// The limit of each call.
    pub(crate) timeout: Duration,
    /// The problem is skipped if the solver is predicted to need longer than this.
    pub(crate) longest: Option<Duration>,
    /// The time for the checks that follow the first. With `None` they all run, however long they take.
    pub(crate) further: Option<Duration>,
}

/// The times of a program so far, on which its larger boards depend.
#[derive(Default)]
pub(crate) struct Progress {
    /// What it reported for its first whole search of each free board. A later call may come from a cache.
    pub(crate) searches: Times,
    /// The time of its last bonus problem, and of all.
    pub(crate) bonus: (Duration, Duration),
}

impl Schedule {
    pub(crate) fn new(
        standing: Standing,
        capabilities: Capabilities,
        contract: Option<Contract>,
        scope: &Scope,
    ) -> Self {
        Self { standing, capabilities, contract, scope: scope.clone() }
    }

    /// `task` is what the solver will be asked first. `leads` says that it is the best at deciding the problem,
    /// or one of the two fastest counters.
    pub(crate) fn terms(&self, case: &Case, task: Task, leads: bool) -> Terms {
        let duty = self.duty(case);
        let (timeout, longest) = self.limits(case, duty, task, leads);
        let replaced = |default: Duration| self.scope.timeout.unwrap_or(default);
        Terms {
            duty,
            timeout: replaced(timeout),
            longest: longest
                .map(|longest| if case.origin == Origin::Bonus { longest } else { replaced(longest) }),
            further: self.further(case, task),
        }
    }

    /// Whether a program is given `case`, if that is only for one which is quick. One that counts gets larger
    /// boards until its times grow: a search soon shows that they do, and a table ends or never does.
    pub(crate) fn goes_on(&self, case: &Case, progress: &Progress) -> bool {
        let is_extra =
            case.origin == Origin::Bonus || self.scope.is_quick && case.problem().size() > LARGEST_SCREENED;
        let Some(contract) = self.contract.as_ref().filter(|it| is_extra && it.only_size.is_none()) else {
            return true;
        };
        if self.capabilities.does(Task::Count) {
            let times = &progress.searches;
            let has_the_last = times.0.contains_key(&(case.problem().size() - 1));
            let is_open = has_the_last && times.are_flat() && !times.show_a_table();
            let is_in_reach = case.problem().size() == FIRST_PAST_16_BITS
                && contract.meant_up_to.is_none()
                && times.0.get(&LARGEST_TRIED).is_some_and(|&time| time <= further::USUAL.as_secs_f64());
            return (is_open && !contract.is_sanitized || is_in_reach) && contract.own_tasks == [Task::Count];
        }
        let (last, all) = progress.bonus;
        !self.scope.is_quick && last <= BONUS_OF_A_PROGRAM.0 && all <= BONUS_OF_A_PROGRAM.1
    }

    /// How long the small sizes are gone through again, to show what is kept from one call to the next.
    pub(crate) fn revisit(&self) -> Duration {
        match &self.contract {
            Some(_) if self.scope.is_quick || !self.capabilities.keeps_process() => Duration::ZERO,
            _ if self.capabilities.uses_own_process() => REVISIT,
            _ => Duration::MAX,
        }
    }

    fn duty(&self, case: &Case) -> Duty {
        let (n, is_own) = (case.problem().size(), self.standing == Standing::PluggedIn);
        let is_outside = self.capabilities.uses_own_process();
        let takes_bonus = if self.contract.is_some() {
            true
        } else if self.capabilities.does(Task::Count) {
            !is_own && n <= FIRST_WIDE_TOTAL
        } else {
            !is_outside && (is_own || !self.capabilities.is_incomplete())
        };
        match (case.origin, self.standing) {
            _ if n == 0 && is_outside => Duty::Omitted,
            (Origin::Bonus, _) if !takes_bonus => Duty::Omitted,
            _ if self.may_be_slow_at(n) => Duty::Tried,
            (Origin::Target(_), Standing::Named | Standing::PluggedIn) => Duty::Required,
            (Origin::Target(_), _) if case.is_small() && n <= LARGEST_REQUIRED => Duty::RequiredIfTaken,
            (Origin::Core, Standing::PluggedIn) if case.problem().is_free() => Duty::Required,
            (Origin::Core, _) => Duty::RequiredIfTaken,
            _ => Duty::Tried,
        }
    }

    /// The default limit of a call, and the longest that it may be predicted to take.
    fn limits(&self, case: &Case, duty: Duty, task: Task, leads: bool) -> (Duration, Option<Duration>) {
        let is_decided = case.depth() == Depth::Decide;
        let fixed_size = self.contract.as_ref().and_then(|contract| contract.only_size);
        match case.origin {
            _ if self.scope.is_quick => (BRIEF, None),
            _ if duty != Duty::Tried && self.standing == Standing::Named && !case.is_small() => (LONG, None),
            _ if duty != Duty::Tried && fixed_size > Some(*ESSENTIAL.end()) => (OF_A_FIXED_SIZE, None),
            _ if duty != Duty::Tried => (USUAL, None),
            Origin::Core if is_tiny(case.problem().size()) => (BRIEF, None),
            Origin::Core | Origin::Target(_) if self.contract.is_some() => (USUAL, Some(USUAL)),
            Origin::Bonus if self.contract.is_some() => (BRIEF, None),
            _ if is_decided && leads => (LONG, None),
            _ if is_decided || task == Task::Any => (BRIEF, None),
            Origin::NearlyFull => (BRIEF, None),
            Origin::Bonus => (BRIEF, Some(BONUS)),
            _ if leads => (LONG, Some(LONG)),
            _ if self.is_thorough(case) => (USUAL, case.is_heavy().then_some(USUAL)),
            _ if self.standing != Standing::PluggedIn => (USUAL, Some(USUAL / 4)),
            _ if self.capabilities.uses_own_process() => (USUAL, Some(USUAL / 2)),
            _ => (USUAL, Some(USUAL)),
        }
    }

    fn further(&self, case: &Case, task: Task) -> Option<Duration> {
        let is_outside = self.capabilities.uses_own_process();
        Some(match (is_outside, case.is_target()) {
            _ if self.is_thorough(case) && (!case.is_heavy() || task == Task::Any) => return None,
            (false, _) if case.is_small() => return None,
            _ if case.expected.is_some() || case.origin == Origin::Bonus => further::SCANT,
            _ if self.may_race(case) && self.scope.is_quick => further::OF_A_PROGRAM,
            _ if self.may_race(case) => further::AMPLE,
            _ if self.scope.is_quick => Duration::ZERO,
            (false, true) => further::AMPLE,
            (true, false) if !case.problem().is_free() => further::SCANT,
            (true, _) => further::OF_A_PROGRAM,
            (false, false) => further::USUAL,
        })
    }

    /// Whether this is the conformance suite, which must check the same on a slow machine as on a fast one.
    fn is_thorough(&self, case: &Case) -> bool {
        self.standing == Standing::PluggedIn && !self.capabilities.uses_own_process() && !case.is_target()
    }

    /// Whether a program has threads, and `case` has enough work for them to meet.
    fn may_race(&self, case: &Case) -> bool {
        let has_work = case.problem().is_free() && case.problem().size() >= *ESSENTIAL.end();
        has_work
            && self.contract.as_ref().is_some_and(|contract| contract.has_threads && !contract.is_sanitized)
    }
}

#[cfg(test)]
mod tests {
    use queens_core::Problem;
    use rstest::rstest;

    use super::Duty::*;
    use super::Origin::*;
    use super::Standing::*;
    use super::*;

    fn terms(problem: Problem, origin: Origin, standing: Standing, kind: &str) -> Terms {
        let (capabilities, task) = match kind {
            "outside" => (Capabilities::new().with_own_process(), Task::List),
            "finder" => (Capabilities::new().with_tasks(&[Task::Any]), Task::Any),
            _ => (Capabilities::new(), Task::List),
        };
        let schedule = Schedule::new(standing, capabilities, None, &Scope::default());
        schedule.terms(&Case::new(problem, origin), task, kind == "leader")
    }

    /// The timeout is in seconds, and the other two times in milliseconds.
    #[rstest]
    #[case(10, Core, PluggedIn, "", Required, (10, None, None))]
    #[case(12, Further, PluggedIn, "", Tried, (10, None, None))]
    #[case(1000, Bonus, PluggedIn, "finder", Tried, (2, None, None))]
    #[case(14, Target(Some(0)), PluggedIn, "", Required, (10, None, Some(1500)))]
    #[case(10, Core, PluggedIn, "outside", Required, (10, None, Some(300)))]
    #[case(12, Further, PluggedIn, "outside", Tried, (10, Some(5000), Some(300)))]
    #[case(10, Core, Included, "", RequiredIfTaken, (10, None, None))]
    #[case(12, Further, Included, "", Tried, (10, Some(2500), Some(100)))]
    #[case(19, Bonus, Included, "", Tried, (2, Some(60), Some(50)))]
    #[case(8, Target(Some(0)), Included, "", RequiredIfTaken, (10, None, None))]
    #[case(17, Target(Some(0)), Included, "", Tried, (10, Some(2500), Some(1500)))]
    #[case(17, Target(Some(0)), Included, "leader", Tried, (120, Some(120_000), Some(1500)))]
    #[case(50, Target(Some(0)), Included, "", Tried, (2, None, Some(1500)))]
    #[case(50, Target(Some(0)), Included, "leader", Tried, (120, None, Some(1500)))]
    #[case(8, Target(Some(0)), Named, "", Required, (10, None, None))]
    #[case(17, Target(Some(0)), Named, "", Required, (120, None, Some(1500)))]
    fn on_a_free_board(
        #[case] n: u32,
        #[case] origin: Origin,
        #[case] standing: Standing,
        #[case] kind: &str,
        #[case] duty: Duty,
        #[case] (timeout, longest, further): (u64, Option<u128>, Option<u128>),
    ) {
        let terms = terms(Problem::new(n), origin, standing, kind);
        let times = [terms.longest, terms.further].map(|time| Some(time?.as_millis()));
        assert_eq!((terms.duty, terms.timeout.as_secs(), times), (duty, timeout, [longest, further]));
    }

    #[rstest]
    #[case(Problem::new(0), Core, PluggedIn, "outside", Omitted)]
    #[case(Problem::new(13), Bonus, PluggedIn, "", Omitted)]
    #[case(Problem::new(20), Bonus, Included, "", Omitted)]
    #[case(Problem::new(8).with_blocked([(0, 0)]).unwrap(), Core, PluggedIn, "", RequiredIfTaken)]
    #[case(Problem::new(8).with_blocked([(0, 0)]).unwrap(), Target(Some(0)), PluggedIn, "", Required)]
    fn what_is_left_out_or_may_be_declined(
        #[case] problem: Problem,
        #[case] origin: Origin,
        #[case] standing: Standing,
        #[case] kind: &str,
        #[case] duty: Duty,
    ) {
        assert_eq!(terms(problem, origin, standing, kind).duty, duty);
    }
}
