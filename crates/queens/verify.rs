//! Verification from the library.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Error, Problem, Registry, Solver, Task};
use queens_harness::Instance;
use queens_harness::supervisor::Launcher;
pub use queens_harness::verify::Verdict;
use queens_harness::verify::{Settings, SolverReport, Standing, Subject, verify};
use queens_report::verdicts;
use queens_sys::text::printable;

use crate::auto::{Auto, Request};
use crate::selection::{Selection, is_among};

/// Runs the conformance suite that the built-in strategies pass, and panics with the smallest
/// failing problem unless `solver` passes it too. It is the one line that a strategy's tests need.
///
/// ```
/// queens::assert_conforms(queens::Bitmask);
/// ```
#[track_caller]
pub fn assert_conforms(solver: impl Solver + 'static) {
    let verification = Verifier::new().verify(solver).expect("nothing else holds the context to cancel it");
    assert!(verification.passed(), "{verification}");
}

/// Checks a solver as `queens verify` does.
///
/// By default the solver must pass the free boards from n = 0 to 10, and seeded random boards with
/// the constraints that it declares. Larger boards are tried too, and one is left out only if a call
/// reaches its time limit. Every check runs on every other board, however slow the machine is.
///
/// ```
/// use queens::{Context, Error, Outcome, Problem, Solver, Verdict, Verifier, Visitor};
///
/// struct FirstOnly;
///
/// impl Solver for FirstOnly {
///     fn name(&self) -> &str {
///         "first-only"
///     }
///
///     fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
///         let first = queens::Bitmask.find_any(problem, context)?;
///         context.conclude(first.iter().try_for_each(|board| visit(board.columns())))
///     }
/// }
///
/// let verification = Verifier::new().with_problems([Problem::new(8)]).verify(FirstOnly)?;
/// assert_eq!(verification.verdict(), Verdict::WrongAnswer);
/// assert_eq!(verification.failing_problem(), Some(&Problem::new(4)));
/// assert!(verification.to_string().contains("missing board"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    problems: Vec<Problem>,
    context: Context,
    timeout: Option<Duration>,
}

impl Verifier {
    /// The standard suite, with seed 0 and ten seconds for each call.
    pub fn new() -> Self {
        Self::default()
    }

    /// Requires these problems in place of the standard suite.
    #[must_use]
    pub fn with_problems(self, problems: impl IntoIterator<Item = Problem>) -> Self {
        Self { problems: problems.into_iter().collect(), ..self }
    }

    /// Takes the seed and the vector path from `context`, and stops when it does.
    #[must_use]
    pub fn with_context(self, context: Context) -> Self {
        Self { context, ..self }
    }

    /// Gives each call to the solver this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Verifies `solver`. It is an error only if the [context](Self::with_context) stops.
    ///
    /// The solver runs on a thread of its own. A panic there is a [`Verdict::Crash`], and is not
    /// printed. If a call ignores its timeout, that thread is left running. An abort or a stack
    /// overflow ends this process; `queens verify` survives those, since it runs the solver in another.
    pub fn verify(&self, solver: impl Solver + 'static) -> Result<Verification, Error> {
        self.verify_shared(Arc::new(solver))
    }

    /// Verifies a solver whose type is not known, such as one from a [`Registry`].
    ///
    /// ```
    /// let verifier = queens::Verifier::new().with_problems((4..=6).map(queens::Problem::new));
    /// for solver in queens::registry().iter() {
    ///     assert_eq!(verifier.verify_shared(solver.clone())?.sizes(), [4, 5, 6]);
    /// }
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn verify_shared(&self, solver: Arc<dyn Solver>) -> Result<Verification, Error> {
        let targets: Vec<Instance> = self.problems.iter().cloned().map(Instance::from).collect();
        let settings = Settings {
            context: self.context.child(),
            threads: None,
            timeout: self.timeout,
            repeat: 1,
            keeps_sizes: false,
            experts: &second_opinions,
        };
        let mut registry = Registry::new();
        registry.add_shared(solver).expect("an empty registry has room for any name");
        let solver = Arc::clone(registry.iter().next().expect("it has just been added"));
        let subjects = [Subject::Strategy { solver, standing: Standing::PluggedIn, launcher: None }];
        Ok(Verification(verify(&subjects, &targets, &settings)?.solvers.remove(0)))
    }
}

/// What a [`Verifier`] found. It displays as a report for people, whose wording may change.
#[derive(Clone, Debug)]
pub struct Verification(SolverReport);

impl Verification {
    /// The conclusion.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// Whether the verdict is [`Verdict::Pass`].
    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Pass
    }

    /// The sizes of the free boards that the solver answered rightly, in rising order.
    pub fn sizes(&self) -> Vec<u32> {
        self.0.boards().free.into_iter().collect()
    }

    /// The smallest problem found on which the solver does not pass.
    pub fn failing_problem(&self) -> Option<&Problem> {
        self.0.finding.as_ref().map(|finding| &finding.problem)
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(report) = self;
        if let Some(finding) = &report.finding {
            let setup = finding.setup;
            let (headline, explanation) =
                (verdicts::headline(finding), verdicts::explanation(report, finding));
            writeln!(f, "{}: {headline}\n{explanation}", printable(&report.name))?;
            return writeln!(
                f,
                "seed: {}, threads: {}, vector path: {}",
                setup.seed, setup.threads, setup.simd
            );
        }
        writeln!(f, "{}: {}", printable(&report.name), report.verdict())?;
        if !report.covered.is_empty() {
            writeln!(f, "covered: {}", verdicts::outline(&report.boards()))?;
        }
        verdicts::luck(report).iter().try_for_each(|luck| writeln!(f, "gave up: {luck}"))?;
        verdicts::notes(report).iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        for (reason, boards) in verdicts::skipped(report) {
            writeln!(f, "skipped {}: {reason}", verdicts::outline(&boards))?;
        }
        verdicts::not_covered(report).iter().try_for_each(|gap| writeln!(f, "not covered: {gap}"))
    }
}

/// Those that the user pointed at; failing that, those added to the registry; failing that, all. The
/// user's own Rust code runs in a process from `launcher`, so that an abort is a verdict too.
pub(crate) fn subjects(selection: &Selection, launcher: Option<&Launcher>) -> Vec<Subject> {
    let Selection { registry, named, plugged, .. } = selection;
    let mut solvers = named.clone();
    if !solvers.iter().any(|solver| is_among(solver, plugged)) {
        solvers.extend(plugged.iter().cloned());
    }
    if solvers.is_empty() {
        solvers.extend(registry.iter().filter(|solver| !registry.is_built_in(solver)).cloned());
    }
    let standing = if solvers.is_empty() { Standing::Included } else { Standing::Named };
    if solvers.is_empty() {
        solvers.extend(registry.iter().cloned());
    }
    let subject = |solver: Arc<dyn Solver>| {
        if let Some(program) = selection.program(&solver) {
            return Subject::Program(Arc::clone(program));
        }
        let is_own = !registry.is_built_in(&solver);
        let launcher = launcher.filter(|_| is_own).cloned();
        Subject::Strategy { solver, standing: if is_own { Standing::PluggedIn } else { standing }, launcher }
    };
    solvers.into_iter().map(subject).collect()
}

/// The complete built-in strategies that take `task` on `problem`, the most suitable first.
pub(crate) fn second_opinions(task: Task, problem: &Problem) -> Vec<Arc<dyn Solver>> {
    let request = if task == Task::Any { Request::Any } else { Request::Count };
    let default = Auto::pick(request, problem, &Context::new()).ok();
    let mut solvers: Vec<Arc<dyn Solver>> = crate::builtin::registry().iter().cloned().collect();
    solvers
        .retain(|solver| solver.capabilities().does(Task::Count) && solver.supports(task, problem).is_ok());
    // The registry runs from the plain to the tuned. Vectors speed up a whole search, not a hard decision.
    solvers.reverse();
    solvers.sort_by_key(|solver| {
        let is_default = default.as_ref().is_some_and(|default| default.solver.name() == solver.name());

        (!is_default, solver.capabilities().uses_vectors() != (task == Task::Count))
    });
    solvers
}
