//! Verification from the library.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Error, Problem, Registry, Solver, Task};
use queens_harness::Instance;
pub use queens_harness::verify::Verdict;
use queens_harness::verify::{
    Report, Settings, SolverReport, Standing, Subject, marked_sizes, marks, verify,
};
use queens_report::verdicts;
use queens_sys::text::printable;

use crate::auto::{Auto, BUILT_IN, Request};
use crate::children::{SERVE_CHECKS, launcher};
use crate::solvers::Solvers;

/// How long [`assert_conforms`] goes on before it says what it is doing, and again between such lines.
const SILENCE: Duration = Duration::from_secs(5);

/// Runs the conformance suite that the built-in strategies pass, and panics with the smallest
/// failing problem unless `solver` passes it too. It is the one line that a strategy's tests need.
///
/// A slow solver may take minutes, so every few seconds a line on standard error says which board it is on.
///
/// ```
/// queens::assert_conforms(queens::Bitmask);
/// ```
#[track_caller]
pub fn assert_conforms(solver: impl Solver + 'static) {
    let report_now = progress_lines(solver.name().to_owned(), SILENCE, |line| {
        // Unlike `eprintln!`, this is not held back until the test ends.
        let _ = writeln!(io::stderr(), "{line}");
    });
    let verification = Verifier::new().verify_one(Arc::new(solver), &report_now);
    let verification = verification.expect("nothing else holds the context to cancel it");
    assert!(verification.passed(), "{verification}");
}

/// Is told each problem as it is put to the solver called `name`, and will `say` so after every `silence`.
fn progress_lines(name: String, silence: Duration, say: impl Fn(String) + Sync) -> impl Fn(&Problem) + Sync {
    let start = Instant::now();
    let last_line = Mutex::new(start);
    move |problem| {
        let mut last_line = last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if last_line.elapsed() >= silence {
            *last_line = Instant::now();
            let (name, seconds) = (printable(&name), start.elapsed().as_secs());
            say(format!("assert_conforms: no fault in {name} after {seconds} s; now checking {problem}"));
        }
    }
}

/// What `queens verify` sets beyond a [`Verifier`]'s own options.
#[derive(Clone, Copy)]
pub struct VerifyOptions {
    /// The only thread count to try.
    pub threads: Option<usize>,
    /// How often at least each problem is put to each solver.
    pub repeat: u32,
    /// Whether a fault is shown at the size of a target, even if a smaller board has it too.
    pub keeps_sizes: bool,
    /// Whether the user's own Rust code runs in a child process, so that an abort is a verdict too.
    pub has_children: bool,
    /// Whether each solver gets a result at each size, for which a program is asked on after its first fault.
    pub marks_sizes: bool,
}

impl Default for VerifyOptions {
    fn default() -> Self {
        Self { threads: None, repeat: 1, keeps_sizes: false, has_children: false, marks_sizes: false }
    }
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
        self.verify_one(solver, &|_| {})
    }

    fn verify_one(
        &self,
        solver: Arc<dyn Solver>,
        watch: &(dyn Fn(&Problem) + Sync),
    ) -> Result<Verification, Error> {
        let mut registry = Registry::new();
        registry.add_shared(solver).expect("an empty registry has room for any name");
        let targets: Vec<Instance> = self.problems.iter().cloned().map(Instance::from).collect();
        let options = VerifyOptions::default();
        // Its progress is no business of the caller's context.
        let own = self.clone().with_context(self.context.child());
        Ok(Verification(own.verify_all(&registry.into(), &targets, options, watch)?.solvers.remove(0)))
    }

    /// Verifies those of `solvers` that take part, on `targets` or else on the standard suite. It tells `watch`
    /// the problem of each call.
    #[doc(hidden)]
    pub fn verify_all(
        &self,
        solvers: &Solvers,
        targets: &[Instance],
        options: VerifyOptions,
        watch: &(dyn Fn(&Problem) + Sync),
    ) -> Result<Report, Error> {
        let settings = Settings {
            context: self.context.clone(),
            threads: options.threads,
            timeout: self.timeout,
            repeat: options.repeat,
            keeps_sizes: options.keeps_sizes,
            experts: &second_opinions,
            watch,
        };
        let subjects = subjects(solvers, options.has_children);
        let mut report = verify(&subjects, targets, &settings)?;
        let sizes = marked_sizes(targets);
        for (subject, solver) in subjects.iter().zip(&mut report.solvers).filter(|_| options.marks_sizes) {
            solver.marks = marks(subject, solver, &sizes, &settings);
        }
        self.context.check().map(|()| report)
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
        verdicts::gave_up_share(report)
            .iter()
            .try_for_each(|gave_up_share| writeln!(f, "gave up: {gave_up_share}"))?;
        verdicts::notes(report).iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        for (reason, boards) in verdicts::skipped(report) {
            writeln!(f, "skipped {}: {reason}", verdicts::outline(&boards))?;
        }
        verdicts::not_covered(report).iter().try_for_each(|gap| writeln!(f, "not covered: {gap}"))
    }
}

/// If the user points at nobody, the usual subjects are the strategies added to the registry, or else all.
fn subjects(solvers: &Solvers, has_children: bool) -> Vec<Subject> {
    let registry = &solvers.registry;
    let has_own = registry.iter().any(|solver| !registry.is_built_in(solver));
    let is_usual =
        |solver: &Arc<dyn Solver>| solvers.plugged.is_empty() && !(has_own && registry.is_built_in(solver));
    let standing = if solvers.named.is_empty() { Standing::Included } else { Standing::Named };
    let launcher = if has_children { launcher(SERVE_CHECKS).ok() } else { None };
    let subject = |solver: Arc<dyn Solver>| {
        if let Some(program) = solvers.program(&solver) {
            return Subject::Program(Arc::clone(program));
        }
        let is_own = !registry.is_built_in(&solver);
        let launcher = launcher.clone().filter(|_| is_own);
        Subject::Strategy { solver, standing: if is_own { Standing::PluggedIn } else { standing }, launcher }
    };
    solvers.taking_part(is_usual).into_iter().map(subject).collect()
}

/// The complete built-in strategies that take `task` on `problem`, the most suitable first.
fn second_opinions(task: Task, problem: &Problem) -> Vec<Arc<dyn Solver>> {
    let request = if task == Task::Any { Request::Any } else { Request::Count };
    let default = Auto::search(&BUILT_IN, request, problem, &Context::new()).ok();
    let mut solvers: Vec<Arc<dyn Solver>> = BUILT_IN.iter().cloned().collect();
    solvers
        .retain(|solver| solver.capabilities().does(Task::Count) && solver.supports(task, problem).is_ok());
    // The registry runs from the plain to the tuned. Vectors speed up a whole search, not a hard decision.
    solvers.reverse();
    solvers.sort_by_key(|solver| {
        let is_default = default.as_ref().is_some_and(|default| Arc::ptr_eq(&default.solver, solver));
        (!is_default, solver.capabilities().uses_vectors() != (task == Task::Count))
    });
    solvers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_verification_says_which_board_it_is_on() {
        let lines = |silence: Duration| {
            let lines = Mutex::new(Vec::new());
            let watch = progress_lines("mine".to_owned(), silence, |line| lines.lock().unwrap().push(line));
            Verifier::new()
                .with_problems([Problem::new(5)])
                .verify_one(Arc::new(crate::Naive), &watch)
                .unwrap();
            drop(watch);
            lines.into_inner().unwrap()
        };
        assert!(lines(Duration::MAX).is_empty());
        let first = &lines(Duration::ZERO)[0];
        assert!(
            first.starts_with("assert_conforms: no fault in mine") && first.ends_with("checking n = 5"),
            "{first}"
        );
    }
}
