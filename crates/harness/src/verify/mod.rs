//! Looks for faults in solvers.
//!
//! [`verify`] takes each solver through a suite of problems. The policy says what it must finish and
//! what is only tried, and the [oracle](queens_oracle) judges its answers. The first fault ends a
//! solver's examination. That check is then repeated to learn what the fault depends on, and its
//! problem is made as small as it can be.

mod battery;
use queens_oracle::boards;
mod candidate;
mod case;
mod causes;
mod checks;
mod diagnose;
mod examine;
mod fault;
mod leeway;
mod listing;
mod opinions;
mod pace;
mod policy;
mod report;
mod shrink;
mod suite;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use queens_core::internal::on_threads;
use queens_core::{Context, Error, Problem, Solver, Task};

pub use self::candidate::serve;
use self::case::Case;
pub use self::causes::SAME_BOARDS;
pub use self::checks::Check;
use self::examine::Examination;
pub use self::fault::{Exhibit, Fault, Finding, Recurrence, Role, Setup, Verdict};
use self::opinions::Opinion;
pub use self::report::{Agreement, Boards, Report, SolverReport};
use crate::Instance;
use crate::supervisor::Launcher;

/// How a solver came to be verified, which decides what it must finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A built-in strategy that nobody named. It is skipped where it is too slow or does not apply.
    Included,
    /// A built-in strategy that was named. It must answer every target.
    Named,
    /// The user's own. It must answer every target, or else the free boards up to n = 10. An outside
    /// program has some leeway there.
    PluggedIn,
}

/// A solver to verify.
#[derive(Clone)]
pub struct Subject {
    pub solver: Arc<dyn Solver>,
    pub standing: Standing,
    /// Starts a process that [serves](serve) it, if it is not to be called in this one.
    pub launcher: Option<Launcher>,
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
    /// Whether a fault is shown at the size of a target, even if a smaller board has it too.
    pub keeps_sizes: bool,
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
pub fn verify(subjects: &[Subject], targets: &[Instance], settings: &Settings) -> Result<Report, Error> {
    let cases = suite::cases(targets, settings.context.seed());
    // Built-in strategies share no state, and no call of the standard suite is near its time limit.
    let is_routine =
        targets.is_empty() && subjects.iter().all(|subject| subject.standing != Standing::PluggedIn);
    let at_once = if is_routine { settings.setup().threads } else { 1 };
    let (mut solvers, opinions): (Vec<_>, Vec<_>) =
        examine_all(subjects, &cases, at_once, settings).into_iter().unzip();
    settings.context.check()?;
    let agreements = opinions::settle(subjects, &opinions, &mut solvers, settings);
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
) -> Vec<(SolverReport, Vec<Opinion>)> {
    let mut waiting: Vec<_> =
        subjects.iter().zip(pace::rank(subjects, cases, settings)).enumerate().collect();
    if at_once > 1 {
        // Those with vectors run on every path, and take longest. Begun last, they would leave cores idle.
        waiting.sort_by_key(|(_, (subject, _))| !subject.solver.capabilities().uses_vectors());
    }
    let waiting = Mutex::new(waiting.into_iter());
    let results = Mutex::new(BTreeMap::new());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while settings.context.poll().is_continue()
            && let Some((index, (subject, pace))) = next()
        {
            let result = Examination::take(subject, pace, settings, cases);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.insert(index, result);
            settings.context.report_progress(results.len() as u64, subjects.len() as u64);
        }
    };
    on_threads(at_once.min(subjects.len()), work);
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
}
