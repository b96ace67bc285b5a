//! Timing solvers against each other.

mod comparison;
mod defaults;
mod profile;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use queens_core::internal::Instant;
use queens_core::{Context, Error, Problem, Registry, Simd, Solver};
pub use queens_harness::bench::Workload;
use queens_harness::bench::{BenchSettings, Contender, Experiment, Results, ResultsFile, SystemClock, store};
use queens_harness::supervisor::Launcher;
use queens_harness::{Instance, verify};
use queens_oracle::Fault;
use queens_report::verdicts::sentence;
use queens_vector::Path;

pub use self::comparison::{Comparison, Timing};
use self::defaults::{BUDGET, Lineup, TIMEOUT};
use crate::children::{SERVE_TIMINGS, launcher};
use crate::refusal::Refusal;
use crate::solvers::Solvers;
use crate::watcher::{Notice, Watcher};

/// How often a long run saves what it has, in case it is killed outright.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// What is held against each program that is not to be timed, and the problem that shows it, by its name.
type Rejected = HashMap<String, (Fault, Problem)>;

/// All that can be set for a [`Benchmark`]. What is left open gets a default that suits the solvers and the problems.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct BenchOptions {
    pub workload: Option<Workload>,
    pub timeout: Option<Duration>,
    pub budget: Option<Duration>,
    pub rounds: Option<usize>,
    pub seeds: Option<usize>,
    /// The thread counts to compare. With none, it is that of the context.
    pub threads: Vec<usize>,
    /// The vector paths to compare, likewise.
    pub paths: Vec<Simd>,
    /// Whether the untimed runs that count work and make profiles are left out.
    pub skips_work: bool,
    /// Whether the outside programs are the submissions of a class.
    pub is_class: bool,
    /// Whether each sample of a Rust strategy has a child process.
    pub has_children: bool,
    /// Where the results so far are saved while it runs.
    pub draft: Option<Arc<ResultsFile>>,
}

/// Times strategies against each other as `queens bench` does, but in this process. So it reports no
/// memory, and its timeout stops only a solver that [polls](Context::poll).
///
/// ```
/// use queens::{Benchmark, Bitmask, Context, Naive, Problem, Registry, Workload};
///
/// let mut registry = Registry::new();
/// registry.add(Naive)?;
/// registry.add(Bitmask)?;
///
/// let benchmark = Benchmark::new(Workload::Count).with_rounds(5);
/// let comparison = benchmark.run(&registry, [Problem::new(8)], &Context::new().with_threads(1))?;
/// println!("{comparison}");
///
/// assert!(!comparison.has_faults());
/// for timing in comparison.timings() {
///     assert_eq!(timing.count(), Some(92));
///     assert!(timing.ratio() >= Some(1.0));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Benchmark {
    options: BenchOptions,
}

impl Benchmark {
    /// A benchmark with a budget of 12 seconds, and a timeout of 10 seconds for each run.
    pub fn new(workload: Workload) -> Self {
        Self::with_options(BenchOptions { workload: Some(workload), ..BenchOptions::default() })
    }

    #[doc(hidden)]
    pub fn with_options(options: BenchOptions) -> Self {
        Self { options }
    }

    /// Spends about this long on further samples, after everything has run once.
    #[must_use]
    pub fn with_budget(self, budget: Duration) -> Self {
        Self::with_options(BenchOptions { budget: Some(budget), rounds: None, seeds: None, ..self.options })
    }

    /// Takes this many samples of everything, from 1 to 1000, however long it takes.
    #[must_use]
    pub fn with_rounds(self, rounds: usize) -> Self {
        let rounds = Some(rounds.clamp(1, store::MOST_ROUNDS));
        Self::with_options(BenchOptions { rounds, seeds: None, ..self.options })
    }

    /// Runs everything once on each of this many seeds, counted from that of the context, in place of taking
    /// samples. This compares searches that sometimes fail.
    ///
    /// ```
    /// use queens::{Benchmark, Climb, Context, Problem, Registry, Workload};
    ///
    /// let mut registry = Registry::new();
    /// registry.add(Climb)?;
    /// let benchmark = Benchmark::new(Workload::First).with_seeds(200);
    /// let comparison = benchmark.run(&registry, [Problem::new(8)], &Context::new())?;
    /// let share = comparison.timings().next().unwrap().share_solved().unwrap();
    /// assert!(0.05 < share && share < 0.25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_seeds(self, seeds: usize) -> Self {
        Self::with_options(BenchOptions { seeds: Some(seeds.max(1)), rounds: None, ..self.options })
    }

    /// Stops a run after this long. The strategy is then left out of larger free boards.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self::with_options(BenchOptions { timeout: Some(timeout), ..self.options })
    }

    /// Times every strategy of `registry` on every problem, with the threads, vector path and seed of
    /// `context`. It fails only if the context stops it or asks for a path that the CPU lacks, or if the seeds
    /// make more runs than a file of results can hold.
    pub fn run(
        &self,
        registry: &Registry,
        problems: impl IntoIterator<Item = Problem>,
        context: &Context,
    ) -> Result<Comparison, Error> {
        let lineup = Lineup {
            solvers: registry.iter().cloned().collect(),
            instances: problems.into_iter().map(Instance::from).collect(),
            has_default_sizes: false,
            workload: self.options.workload.unwrap_or_default(),
            seeds: self.options.seeds,
            timeout: TIMEOUT,
            budget: BUDGET,
        };
        let solvers = Solvers::from(registry.clone());
        let comparison = self.time(lineup, &solvers, &Rejected::new(), &*<dyn Watcher>::silent(), context)?;
        context.check().map(|()| comparison)
    }

    /// Verifies the user's programs, settles what is left open, and times those of `solvers` that take part.
    /// With no `instances` it picks sizes. If `context` stops it, the results are incomplete.
    #[doc(hidden)]
    pub fn compare(
        &self,
        solvers: &Solvers,
        instances: Option<Vec<Instance>>,
        baseline: Option<&Results>,
        watcher: &dyn Watcher,
        context: &Context,
    ) -> Result<Comparison, Refusal> {
        let rejected = self.screen(solvers, watcher, context)?;
        let lineup = Lineup::new(&self.options, solvers, &rejected, instances, baseline, watcher)?;
        let uses_threads = lineup.solvers.iter().any(|solver| solver.capabilities().uses_threads());
        if self.options.threads != [1] && !uses_threads {
            watcher.note(Notice::ThreadsUnused);
        }
        Ok(self.time(lineup, solvers, &rejected, watcher, context)?)
    }

    /// Gives each of the user's programs a quick verification. It finds those that are wrong, or look their
    /// answers up.
    fn screen(&self, solvers: &Solvers, watcher: &dyn Watcher, context: &Context) -> Result<Rejected, Error> {
        let context = &context.child().with_simd(Simd::Auto);
        let mut rejected = Rejected::new();
        // One that cannot be run fails on its first problem.
        for program in solvers.users_programs().filter(|program| program.routine.is_ok()) {
            watcher.note(Notice::Doing(format!("verifying {}", program.name)));
            let found = verify::screen(program, self.options.is_class, context, self.options.timeout);
            context.check()?;
            rejected.extend(found.map(|found| (program.name.clone(), found)));
        }
        Ok(rejected)
    }

    fn time(
        &self,
        lineup: Lineup,
        solvers: &Solvers,
        rejected: &Rejected,
        watcher: &dyn Watcher,
        context: &Context,
    ) -> Result<Comparison, Error> {
        let options = &self.options;
        let contenders = self.contenders(&lineup.solvers, solvers, rejected, context)?;
        let runs = lineup.seeds.unwrap_or(0).saturating_mul(contenders.len() * lineup.instances.len());
        if runs > store::MOST_ATTEMPTS {
            return Err(Error::BadInput(format!(
                "that is {runs} runs, and the limit is {}; give fewer seeds, strategies or problems",
                store::MOST_ATTEMPTS
            )));
        }
        let experiment = Experiment {
            settings: BenchSettings {
                workload: lineup.workload,
                timeout_seconds: options.timeout.unwrap_or(lineup.timeout).as_secs_f64(),
                budget_seconds: options.budget.unwrap_or(lineup.budget).as_secs_f64(),
                rounds: options.rounds,
                seed: context.seed(),
                seeds: lineup.seeds,
                is_class: options.is_class,
            },
            contenders,
            instances: lineup.instances,
            count_work: !options.skips_work,
            has_default_sizes: lineup.has_default_sizes,
            clock: &SystemClock,
            words: sentence,
        };
        let mut saved = Instant::now();
        let mut results = experiment.run(context, &mut |step| {
            let (label, board) = (step.results.label(step.contender), &step.results.problems[step.problem]);
            watcher.note(Notice::Doing(format!("{}: {label} on {}", step.stage, board.name)));
            watcher.measured(step.results);
            if let Some(file) = options.draft.as_ref().filter(|_| saved.elapsed() >= SAVE_INTERVAL) {
                // If this keeps failing, the last save reports it.
                let _ = file.save(step.results);
                saved = Instant::now();
            }
        });
        if experiment.count_work && lineup.seeds.is_none() {
            profile::add_profiles(&mut results, &experiment.contenders, watcher, context);
        }
        Ok(Comparison {
            results,
            has_default_sizes: lineup.has_default_sizes,
            has_missed_solution: rejected.values().any(|(fault, _)| matches!(fault, Fault::Missing { .. })),
        })
    }

    /// Each of those `taking_part`, with each thread count and each vector path that it can use.
    fn contenders(
        &self,
        taking_part: &[Arc<dyn Solver>],
        solvers: &Solvers,
        rejected: &Rejected,
        context: &Context,
    ) -> Result<Vec<Contender>, Error> {
        let BenchOptions { threads, paths, has_children, .. } = &self.options;
        let threads: &[usize] = if threads.is_empty() { &[context.threads()] } else { threads };
        let paths: &[Simd] = if paths.is_empty() { &[context.simd()] } else { paths };
        let paths: Vec<Simd> =
            paths.iter().map(|&simd| Path::select(simd).map(Path::simd)).collect::<Result<_, _>>()?;
        let launcher: Option<Launcher> =
            has_children.then(|| launcher(SERVE_TIMINGS)).transpose().map_err(|error| {
                Error::Unsupported(format!("cannot find this executable, to run the strategies in: {error}"))
            })?;

        let mut all: Vec<Contender> = Vec::new();
        for solver in taking_part {
            let (capabilities, program) = (solver.capabilities(), solvers.program(solver));
            let first = all.len();
            for &simd in if capabilities.uses_vectors() { &paths } else { &paths[..1] } {
                for &threads in if capabilities.uses_threads() { threads } else { &[1] } {
                    if all[first..].iter().any(|known| (known.simd, known.threads) == (simd, threads)) {
                        continue;
                    }
                    all.push(Contender {
                        solver: Arc::clone(solver),
                        program: program.cloned(),
                        rejected: program.and_then(|program| rejected.get(&program.name)).cloned(),
                        threads,
                        simd,
                        // An outside program has a process of its own already.
                        launcher: launcher.clone().filter(|_| program.is_none()),
                    });
                }
            }
        }
        Ok(all)
    }
}
