//! The calls that follow a solver's first right answer to a problem.

use std::time::Duration;

use queens_core::{Simd, Task};
use queens_vector::Path;

use super::limits::*;
use super::{Duty, Schedule, Terms};
use crate::verify::case::{Case, Depth, Origin};
use crate::verify::checks::Probe;
use crate::verify::{Check, Setup, Standing};

/// How often an incomplete search is run on one problem.
pub(crate) struct Runs {
    /// Whether they count towards how often it gives up.
    pub(crate) are_telling: bool,
    least: u64,
    /// So many are made while this time lasts.
    wanted: (u64, Duration),
    ought_to_solve: bool,
}

impl Runs {
    /// Whether one more is due after these `runs`, which took this `time`.
    pub(crate) fn go_on(&self, runs: u64, has_solved: bool, time: Duration) -> bool {
        runs < self.least
            || runs < self.wanted.0 && time < self.wanted.1
            || self.ought_to_solve && !has_solved && runs < LAST_CHANCE.0 && time < LAST_CHANCE.1
    }
}

impl Schedule {
    /// The checks that are due whatever they cost, and those that are run while the terms leave time. `turn`
    /// is the number of problems that came before.
    pub(crate) fn probes(
        &self,
        case: &Case,
        first: Probe,
        duty: Duty,
        turn: usize,
    ) -> (Vec<Probe>, Vec<Probe>) {
        let with = |check: Check| Probe { check, ..first };
        let is_free = case.problem().is_free();
        // A program that keeps something from call to call shows that on the small boards, which cost least.
        let n = case.problem().size();
        let may_keep_state =
            self.contract.is_none() || self.capabilities.keeps_process() && n <= *ESSENTIAL.end();
        let is_steady = self.contract.as_ref().is_some_and(|it| it.is_steady && it.only_size.is_none());
        let repeats = if case.is_small() && is_free && duty != Duty::Tried && may_keep_state { 2 } else { 1 };
        let mut due = vec![first; self.scope.repeat.max(repeats) as usize - 1];
        let is_in_process = !self.capabilities.uses_own_process();
        due.extend(match (first.check, case.depth()) {
            // A solver may count by other code than it lists with.
            (Check::List, _) if case.is_target() || case.origin == Origin::Core => Some(with(Check::Count)),
            (Check::Count, Depth::Count) if case.is_target() && is_in_process => Some(with(Check::Stop)),
            _ => None,
        });

        let (mut spare, mut varied): (Vec<Probe>, Vec<Check>) = (Vec::new(), vec![first.check]);
        if first.check != Check::Any {
            varied.extend([Check::Count, Check::Any, Check::Stop, Check::Plan]);
            varied.dedup();
            spare.extend(varied[1..].iter().chain(&[Check::Limit, Check::Unique]).map(|&check| with(check)));
        }
        spare.extend((is_in_process && case.depth() != Depth::Decide).then_some(with(Check::Cancel)));
        spare.retain(|probe| !due.contains(probe));
        let setups = self.other_setups(first.setup, turn);
        let by_check = |&check: &Check| setups.iter().map(move |&setup| Probe { check, setup });
        // On a large board, where time is short, other paths and threads matter most.
        spare.splice(0..0, by_check(&first.check));
        spare.extend(varied[1..].iter().flat_map(by_check));

        let reruns = match first.check {
            _ if case.origin == Origin::Bonus => 0,
            _ if is_steady && n != RERUN_IF_STEADY => 0,
            _ if self.may_race(case) => RERUNS_FOR_A_RACE,
            _ if !self.capabilities.does(Task::Count) && (is_free || case.is_target()) => SEEDS,
            _ if self.capabilities.uses_seed() || is_free || case.is_target() => RERUNS,
            _ => 0,
        };
        let reseeded = |step: u64| Setup { seed: first.setup.seed.wrapping_add(step), ..first.setup };
        spare.extend((1..=reruns).map(|step| Probe { setup: reseeded(step), ..first }));
        for probes in [&mut due, &mut spare] {
            probes.retain(|probe| probe.check == first.check || self.has_code_for(probe.check));
        }
        (due, spare)
    }

    /// `is_solvable` is what is known of the problem.
    pub(crate) fn runs(&self, case: &Case, terms: Terms, is_solvable: Option<bool>) -> Runs {
        let (n, is_named) = (case.problem().size(), self.standing != Standing::Included);
        let are_telling =
            !is_tiny(n) && (case.is_target() || case.problem().is_free() && case.origin != Origin::Bonus);
        let wanted = match are_telling && is_solvable != Some(false) && !self.scope.is_quick {
            true if is_named => RUNS,
            true => ROUTINE_RUNS,
            false => 1,
        };
        // Each run on a target may start an interpreter.
        let is_asked_for = case.is_target() && is_named;
        let least_time = if is_asked_for && case.expected.is_none() { LAST_CHANCE.1 } else { Duration::ZERO };
        Runs {
            are_telling,
            least: self.scope.repeat.max(1).into(),
            wanted: (wanted, terms.further.map_or(Duration::MAX, |time| time.max(least_time))),
            ought_to_solve: wanted > 1 && (is_asked_for || ESSENTIAL.contains(&n)),
        }
    }

    /// Whether `check` would run code of the solver's own. Of a program, the rest would only test `queens`.
    fn has_code_for(&self, check: Check) -> bool {
        self.contract
            .as_ref()
            .is_none_or(|contract| check.task().is_some_and(|it| contract.own_tasks.contains(&it)))
    }

    /// Every vector path and thread count comes up once, unless the user forces one.
    fn other_setups(&self, base: Setup, turn: usize) -> Vec<Setup> {
        let is_varied = self.capabilities.uses_vectors() && base.simd == Simd::Auto;
        let paths: Vec<Simd> =
            if is_varied { Path::available().map(Path::simd).collect() } else { vec![base.simd] };
        let is_varied = self.capabilities.uses_threads() && !self.scope.has_fixed_threads;
        let threads: &[usize] = if is_varied { &THREAD_COUNTS } else { &[base.threads] };
        // The pairing shifts from one problem to the next.
        let pairs = threads.iter().cycle().zip(paths.iter().cycle().skip(turn % paths.len()));
        let setups = pairs.map(|(&threads, &simd)| Setup { threads, simd, ..base });
        setups.take(threads.len().max(paths.len())).filter(|&setup| setup != base).collect()
    }
}
