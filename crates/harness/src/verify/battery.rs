//! The checks that follow a solver's first right answer to a problem.

use queens_core::{Capabilities, Simd, Task};
use queens_vector::Path;

use crate::verify::case::{Case, Depth, Origin};
use crate::verify::checks::Probe;
use crate::verify::policy::Duty;
use crate::verify::{Check, Settings, Setup};

/// One, the least that can race, one that divides no power of two, and more than a small board has work for.
const THREAD_COUNTS: [usize; 4] = [1, 2, 3, 8];
/// How many further seeds a solver that finds one solution is given on a problem.
const SEEDS: u64 = 24;
/// How many further runs any other solver is given to show a race.
const RERUNS: u64 = 4;

pub(crate) struct Battery<'a> {
    pub(crate) case: &'a Case,
    pub(crate) capabilities: &'a Capabilities,
    pub(crate) settings: &'a Settings<'a>,
    pub(crate) duty: Duty,
    /// How many problems came before.
    pub(crate) turn: usize,
}

impl Battery<'_> {
    /// The checks that are due whatever they cost, and those that are run while the
    /// [policy](super::policy) leaves time.
    pub(crate) fn probes(&self, first: Probe) -> (Vec<Probe>, Vec<Probe>) {
        let Self { case, capabilities, .. } = *self;
        let is_in_process = !capabilities.uses_own_process();
        let with = |check: Check| Probe { check, ..first };
        let repeats =
            if case.is_small() && case.problem.is_free() && self.duty != Duty::Tried { 2 } else { 1 };
        let mut due = vec![first; self.settings.repeat.max(repeats) as usize - 1];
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
        let setups = self.other_setups(first.setup);
        let by_check = |&check: &Check| setups.iter().map(move |&setup| Probe { check, setup });
        // On a large board, where time is short, other paths and threads matter most.
        spare.splice(0..0, by_check(&first.check));
        spare.extend(varied[1..].iter().flat_map(by_check));

        let seeds = match first.check {
            _ if case.origin == Origin::Bonus => 0,
            _ if !capabilities.does(Task::Count) && (case.problem.is_free() || case.is_target()) => SEEDS,
            _ if capabilities.uses_seed() || case.problem.is_free() || case.is_target() => RERUNS,
            _ => 0,
        };
        let reseeded = |step: u64| Setup { seed: first.setup.seed.wrapping_add(step), ..first.setup };
        spare.extend((1..=seeds).map(|step| Probe { setup: reseeded(step), ..first }));
        (due, spare)
    }

    /// Every vector path and thread count comes up once, unless the settings force one.
    fn other_setups(&self, base: Setup) -> Vec<Setup> {
        let capabilities = self.capabilities;
        let is_varied = capabilities.uses_vectors() && base.simd == Simd::Auto;
        let paths: Vec<Simd> =
            if is_varied { Path::available().map(Path::simd).collect() } else { vec![base.simd] };
        let is_varied = capabilities.uses_threads() && self.settings.threads.is_none();
        let threads: &[usize] = if is_varied { &THREAD_COUNTS } else { &[base.threads] };
        // The pairing shifts from one problem to the next.
        let pairs = threads.iter().cycle().zip(paths.iter().cycle().skip(self.turn % paths.len()));
        let setups = pairs.map(|(&threads, &simd)| Setup { threads, simd, ..base });
        setups.take(threads.len().max(paths.len())).filter(|&setup| setup != base).collect()
    }
}
