//! Looks for faults in solvers.
//!
//! [`verify`] takes each solver through a suite of problems. Its schedule says what it must finish and what is
//! only tried, and its answers pass through the [gate](crate::gate). The first fault ends a solver's
//! examination. That check is then repeated to learn what the fault depends on, and its problem is made as
//! small as it can be.

mod candidate;
mod case;
mod causes;
mod checks;
mod diagnose;
mod examine;
mod finding;
mod marks;
mod opinions;
mod pace;
mod report;
mod schedule;
mod shrink;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use queens_core::internal::on_threads;
use queens_core::{Context, Error, Problem, Solver, Task};

pub use queens_oracle::{Fault, Role, Verdict};

use self::candidate::Candidate;
pub use self::candidate::serve;
use self::case::Case;
pub use self::checks::Check;
use self::examine::{Examination, Examined};
pub use self::finding::{Evidence, Finding, Note, Recurrence, Settlement, Setup};
pub use self::marks::{Mark, marked_sizes, marks};
pub use self::report::{Agreement, Boards, Reason, Report, SolverReport};
use self::schedule::{Scope, suite};
use crate::Instance;
use crate::program::Program;
use crate::supervisor::Launcher;

/// The first size whose total does not fit in 32 bits.
pub const FIRST_WIDE_TOTAL: u32 = schedule::limits::FIRST_WIDE_TOTAL;

/// How a solver came to be verified, which decides what it must finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A built-in strategy that nobody named. It is skipped where it is too slow or does not apply.
    Included,
    /// A built-in strategy that was named. It must answer every target.
    Named,
    /// The user's own. It must answer every target, or else the free boards up to n = 10. An outside
    /// program has a range instead.
    PluggedIn,
}

/// A solver to verify.
#[derive(Clone)]
pub enum Subject {
    Strategy {
        solver: Arc<dyn Solver>,
        standing: Standing,
        /// Starts a process that [serves](serve) it, if it is not to be called in this one.
        launcher: Option<Launcher>,
    },
    Program(Arc<Program>),
}

impl Subject {
    fn uses_vectors(&self) -> bool {
        matches!(self, Self::Strategy { solver, .. } if solver.capabilities().uses_vectors())
    }

    fn name(&self) -> &str {
        match self {
            Self::Strategy { solver, .. } => solver.name(),
            Self::Program(program) => &program.name,
        }
    }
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
    /// Is told the problem of each call, before it is made.
    pub watch: &'a (dyn Fn(&Problem) + Sync),
}

impl Settings<'_> {
    pub(crate) fn setup(&self) -> Setup {
        let threads = self.threads.unwrap_or_else(|| self.context.threads());
        Setup { threads, simd: self.context.simd(), seed: self.context.seed() }
    }

    fn scope(&self, has_targets: bool) -> Scope {
        Scope {
            has_targets,
            is_quick: false,
            leaves_faults_unexplained: false,
            timeout: self.timeout,
            repeat: self.repeat,
            has_fixed_threads: self.threads.is_some(),
        }
    }
}

/// Verifies each of `subjects` on `targets`, or on the standard suite if there are none. The only
/// error is that of a stopped context.
pub fn verify(subjects: &[Subject], targets: &[Instance], settings: &Settings) -> Result<Report, Error> {
    let cases = suite::cases(targets, settings.context.seed());
    let is_built_in = |subject: &Subject| {
        matches!(subject, Subject::Strategy { standing: Standing::Included | Standing::Named, .. })
    };
    // Built-in strategies share no state, and no call of the standard suite is near its time limit.
    let is_routine = targets.is_empty() && subjects.iter().all(is_built_in);
    let at_once = if is_routine { settings.setup().threads } else { 1 };
    let (mut solvers, opinions): (Vec<_>, Vec<_>) =
        examine_all(subjects, &cases, at_once, settings, &settings.scope(!targets.is_empty()))
            .into_iter()
            .map(|examined| (examined.report, examined.opinions))
            .unzip();
    settings.context.check()?;
    let agreements = opinions::settle(subjects, &opinions, &mut solvers, settings);
    settings.context.check()?;
    let is_unchecked = |target: &usize| {
        !solvers.iter().any(|solver| solver.targets.as_ref().is_some_and(|own| own.contains(target)))
    };
    let unchecked_targets = (0..targets.len()).filter(is_unchecked).collect();
    Ok(Report { solvers, agreements, unchecked_targets })
}

/// The quick verification that comes before a benchmark. It gives the fault of a `program` that is wrong on a
/// small board, crashes there or looks its answers up, with the problem that shows it. If it `must_pass`, so does
/// whatever makes it partial.
pub fn screen(
    program: &Program,
    must_pass: bool,
    context: &Context,
    timeout: Option<Duration>,
) -> Option<(Fault, Problem)> {
    let experts = &|_: Task, _: &Problem| Vec::new();
    let settings = Settings {
        context: context.clone(),
        threads: None,
        timeout,
        repeat: 1,
        keeps_sizes: true,
        experts,
        watch: &|_| {},
    };
    let scope = Scope { is_quick: true, ..settings.scope(false) };
    let report =
        examine::program::examine(program, &settings, &scope, &suite::cases(&[], context.seed())).report;
    let is_out = |finding: &&Finding| {
        let is_partial = finding.verdict() == Verdict::Partial;
        finding.fault == Fault::Lookup
            || (must_pass || !is_partial) && !finding.fault.verdict().is_no_answer()
    };
    report.findings().find(is_out).map(|finding| (finding.fault.clone(), finding.problem.clone()))
}

/// Examines up to `at_once` of `subjects` side by side, and returns their results in order.
fn examine_all(
    subjects: &[Subject],
    cases: &[Arc<Case>],
    at_once: usize,
    settings: &Settings,
    scope: &Scope,
) -> Vec<Examined> {
    let mut waiting: Vec<_> =
        subjects.iter().zip(pace::rank(subjects, cases, settings)).enumerate().collect();
    if at_once > 1 {
        // Those with vectors run on every path, and take longest. Begun last, they would leave cores idle.
        waiting.sort_by_key(|(_, (subject, _))| !subject.uses_vectors());
    }
    let waiting = Mutex::new(waiting.into_iter());
    let results = Mutex::new(BTreeMap::new());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while settings.context.poll().is_continue()
            && let Some((index, (subject, pace))) = next()
        {
            let result = match subject {
                Subject::Strategy { solver, standing, launcher } => {
                    let candidate = Candidate::new(solver, launcher.as_ref());
                    Examination::take(candidate, *standing, pace, settings, scope, cases, None)
                }
                Subject::Program(program) => examine::program::examine(program, settings, scope, cases),
            };
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.insert(index, result);
            settings.context.report_progress(results.len() as u64, subjects.len() as u64);
        }
    };
    on_threads(at_once.min(subjects.len()), work);
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
}
