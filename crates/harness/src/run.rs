//! A whole verification: what it is given, and its stages.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Solver, Task};

use crate::examine::Examination;
use crate::{Report, Setup, budget, opinions, suite};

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
pub type Experts = dyn Fn(Task, &Problem) -> Vec<Arc<dyn Solver>>;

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
    let budgets = budget::allot(subjects, &cases, settings);
    let mut results = Vec::new();
    for (subject, budget) in subjects.iter().zip(budgets) {
        settings.context.report_progress(results.len() as u64, subjects.len() as u64);
        results.push(Examination::take(subject, budget, settings, &cases));
        settings.context.check()?;
    }
    let (mut solvers, claims): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let agreements = opinions::settle(&cases, subjects, &claims, &mut solvers, settings);
    settings.context.check()?;
    let is_unchecked = |target: &usize| {
        !solvers.iter().any(|solver| solver.targets.as_ref().is_some_and(|own| own.contains(target)))
    };
    let unchecked_targets = (0..targets.len()).filter(is_unchecked).collect();
    Ok(Report { solvers, agreements, unchecked_targets })
}
