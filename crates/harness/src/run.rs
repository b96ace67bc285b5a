//! A whole verification: what it is given, and its stages.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Solver, Task};

use crate::case::Case;
use crate::examine::Examination;
use crate::opinions::Claim;
use crate::{Report, Setup, SolverReport, budget, opinions, suite};

/// How a solver came to be verified, which decides what it must finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A built-in strategy that nobody named. It is skipped where it is too slow or does not apply.
    Included,
    /// A built-in strategy that was named. It must answer every target.
    Named,
    /// The user's own. It must answer every target, or else the free boards up to n = 10.
    PluggedIn,
}

/// A solver to verify.
#[derive(Clone)]
pub struct Subject {
    /// The solver.
    pub solver: Arc<dyn Solver>,
    /// Why it is there.
    pub standing: Standing,
}

/// A problem that the user asked for.
#[derive(Clone, Debug)]
pub struct Target {
    /// The problem.
    pub problem: Problem,
    /// Whether it is solvable, if a manifest says. Solvers are then asked only that.
    pub expected: Option<bool>,
}

/// Gives trusted solvers for a task on a problem, the most suitable first.
pub type Experts = dyn Fn(Task, &Problem) -> Vec<Arc<dyn Solver>> + Sync;

/// How to verify.
pub struct Settings<'a> {
    /// Stops the run, and holds the seed. If it forces a vector path, no other is tried.
    pub context: Context,
    /// The only thread count to try.
    pub threads: Option<usize>,
    /// The limit of every call, in place of the defaults.
    pub timeout: Option<Duration>,
    /// How often at least each problem is put to each solver.
    pub repeat: u32,
    /// Asked for a second opinion on an answer that nothing else can confirm.
    pub experts: &'a Experts,
}

impl Settings<'_> {
    pub(crate) fn setup(&self) -> Setup {
        let threads = self.threads.unwrap_or_else(|| self.context.threads());
        Setup { threads, simd: self.context.simd(), seed: self.context.seed() }
    }
}

/// Verifies each of `subjects` on `targets`, or on the standard suite if there are none. The only
/// error is that of a stopped context.
pub fn verify(subjects: &[Subject], targets: &[Target], settings: &Settings) -> Result<Report, Error> {
    let cases = suite::cases(targets, settings.context.seed());
    // Built-in strategies share no state, and no call of the standard suite is near its time limit.
    let is_routine =
        targets.is_empty() && subjects.iter().all(|subject| subject.standing != Standing::PluggedIn);
    let at_once = if is_routine { settings.setup().threads } else { 1 };
    let (mut solvers, claims): (Vec<_>, Vec<_>) =
        examine_all(subjects, &cases, at_once, settings).into_iter().unzip();
    settings.context.check()?;
    let agreements = opinions::settle(&cases, subjects, &claims, &mut solvers, settings);
    settings.context.check()?;
    let is_unchecked = |target: &usize| {
        !solvers.iter().any(|solver| solver.targets.as_ref().is_some_and(|own| own.contains(target)))
    };
    let unchecked_targets = (0..targets.len()).filter(is_unchecked).collect();
    Ok(Report { solvers, agreements, unchecked_targets })
}

/// Examines up to `at_once` of `subjects` side by side, and returns their results in order.
fn examine_all(
    subjects: &[Subject],
    cases: &[Arc<Case>],
    at_once: usize,
    settings: &Settings,
) -> Vec<(SolverReport, Vec<Claim>)> {
    let waiting = Mutex::new(subjects.iter().zip(budget::allot(subjects, cases, settings)).enumerate());
    let results = Mutex::new(BTreeMap::new());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while settings.context.poll().is_continue()
            && let Some((index, (subject, budget))) = next()
        {
            let result = Examination::take(subject, budget, settings, cases);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.insert(index, result);
            settings.context.report_progress(results.len() as u64, subjects.len() as u64);
        }
    };
    thread::scope(|scope| {
        for _ in 1..at_once.min(subjects.len()) {
            scope.spawn(work);
        }
        work();
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
}
