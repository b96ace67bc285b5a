//! Experiments on a fake clock, with solvers that take exactly as long as they are told to.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use queens_core::{Capabilities, Constraint, Failure, Flow, Outcome, Task, Visitor};
use queens_oracle::published;

use super::describe::fingerprint;
use super::*;
use crate::bench::{Allowance, Baseline, Cause, Change, Grounds, Status, Summary, Trend, Workload, warnings};
use crate::gate::{Reply, reply_of};

/// A machine that runs `slowdown()` times slower than it should.
struct FakeClock {
    nanoseconds: AtomicU64,
    slowdown: Mutex<Box<dyn FnMut() -> f64 + Send>>,
    /// The name of each solver as it was called.
    calls: Mutex<Vec<&'static str>>,
}

impl FakeClock {
    fn new(slowdown: impl FnMut() -> f64 + Send + 'static) -> Arc<Self> {
        Arc::new(Self {
            nanoseconds: 0.into(),
            slowdown: Mutex::new(Box::new(slowdown)),
            calls: Mutex::default(),
        })
    }

    fn run(&self, solvers: impl Into<Vec<Fake>>, sizes: impl IntoIterator<Item = u32>) -> Results {
        run(&experiment(self, solvers.into(), sizes))
    }

    fn steady() -> Arc<Self> {
        Self::new(|| 1.0)
    }

    /// Slower by `factor` throughout, with jitter and an occasional long stall.
    fn noisy(factor: f64, seed: u64) -> Arc<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::new(move || factor * (1.0 + 0.03 / (random.f64() + 0.002)))
    }
}

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }

    fn pace(&self) -> f64 {
        self.slowdown.lock().unwrap()()
    }
}

type Script<T> = Box<dyn Fn(u32) -> T + Send + Sync>;

/// Takes `seconds(n)`, and then gives `count(n)` or lists `boards`.
struct Fake {
    name: &'static str,
    clock: Arc<FakeClock>,
    seconds: Script<f64>,
    count: Script<u128>,
    boards: Vec<[u32; 4]>,
    /// Makes it an outside program, which takes this many seconds to start.
    startup: Option<f64>,
    running: AtomicBool,
    /// Makes it a [`Program`].
    contract: Option<Contract>,
    /// What it says at a size in place of an answer.
    error: Script<Option<Error>>,
}

const BOTH: [[u32; 4]; 2] = [[1, 3, 0, 2], [2, 0, 3, 1]];

fn fake(name: &'static str, clock: &Arc<FakeClock>, seconds: f64) -> Fake {
    Fake {
        name,
        clock: Arc::clone(clock),
        seconds: Box::new(move |_| seconds),
        count: Box::new(|n| published::total(n).unwrap()),
        boards: BOTH.to_vec(),
        startup: None,
        running: false.into(),
        contract: None,
        error: Box::new(|_| None),
    }
}

/// An outside program whose search takes 0.1 s at n = 8, and five times as long for each size.
fn program(name: &'static str, clock: &Arc<FakeClock>) -> Fake {
    let seconds = Box::new(|n| 0.1 * 5_f64.powi(n as i32 - 8));
    Fake { seconds, startup: Some(0.0), contract: Some(doing(Task::ALL)), ..fake(name, clock, 0.0) }
}

fn doing(own_tasks: &[Task]) -> Contract {
    Contract { own_tasks: own_tasks.to_vec(), ..Contract::default() }
}

impl Fake {
    fn taking(self, seconds: impl Fn(u32) -> f64 + Send + Sync + 'static) -> Self {
        Self { seconds: Box::new(seconds), ..self }
    }

    fn counting(self, count: impl Fn(u32) -> u128 + Send + Sync + 'static) -> Self {
        Self { count: Box::new(count), ..self }
    }

    fn spend(&self, problem: &Problem, context: &Context) {
        let seconds = (self.seconds)(problem.size()) * self.clock.pace();
        let startup = self.startup.filter(|_| !self.running.swap(true, Relaxed)).unwrap_or(0.0);
        self.clock.nanoseconds.fetch_add(((seconds + startup) * 1e9).round() as u64, Relaxed);
        self.clock.calls.lock().unwrap().push(self.name);
        context.report_time(Duration::from_secs_f64(seconds));
    }
}

impl Solver for Fake {
    fn name(&self) -> &str {
        self.name
    }

    fn capabilities(&self) -> Capabilities {
        let plain = Capabilities::new().with_constraints(Constraint::ALL);
        if self.startup.is_some() { plain.with_kept_process() } else { plain }
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.spend(problem, context);
        context.conclude(self.boards.iter().try_for_each(|board| -> Flow { visit(board) }))
    }

    fn count(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        self.spend(problem, context);
        (self.error)(problem.size()).map_or_else(|| Ok((self.count)(problem.size())), Err)
    }

    fn restart(&self) -> bool {
        self.running.store(false, Relaxed);
        self.startup.is_some()
    }
}

impl Routine for Fake {
    fn contract(&self) -> &Contract {
        self.contract.as_ref().unwrap()
    }

    /// A call that has to start the process, or that is too slow, runs out of time and ends the process.
    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        if !self.running.load(Relaxed) || (self.seconds)(problem.size()) > 100.0 {
            self.restart();
            self.clock.nanoseconds.fetch_add(100_000_000_000, Relaxed);
            return Err(Error::TimedOut.into());
        }
        reply_of(self, task, problem, context, visit)
    }

    fn start(&self) {
        if !self.running.swap(true, Relaxed) {
            self.clock.nanoseconds.fetch_add((self.startup.unwrap_or(0.0) * 1e9) as u64, Relaxed);
        }
    }
}

fn experiment(clock: &FakeClock, solvers: Vec<Fake>, sizes: impl IntoIterator<Item = u32>) -> Experiment<'_> {
    let contender = |solver: Fake| {
        let solver = Arc::new(solver);
        let program = Program::new(solver.name.to_owned(), Ok(Arc::clone(&solver) as _));
        let program = solver.contract.is_some().then(|| Arc::new(program));
        Contender { solver, program, rejected: None, threads: 1, simd: Simd::Auto, launcher: None }
    };
    Experiment {
        settings: BenchSettings {
            workload: Workload::Count,
            timeout_seconds: 100.0,
            budget_seconds: 20.0,
            rounds: None,
            seed: 0,
            seeds: None,
            is_class: false,
        },
        contenders: solvers.into_iter().map(contender).collect(),
        instances: sizes.into_iter().map(|size| Problem::new(size).into()).collect(),
        count_work: true,
        has_default_sizes: false,
        clock,
        words: |fault, _| match fault {
            Fault::Unsupported(why) => why.clone(),
            other => format!("{other:?}"),
        },
    }
}

fn run(experiment: &Experiment) -> Results {
    experiment.run(&Context::new(), &mut |_| {})
}

fn statuses(results: &Results) -> Vec<Status> {
    results.cells.iter().map(|cell| cell.status).collect()
}

fn assert_close(value: Option<f64>, expected: f64) {
    assert!((value.unwrap() / expected - 1.0).abs() < 1e-6, "{value:?} is not {expected}");
}

#[test]
fn medians_ratios_and_growth_are_those_of_the_clock() {
    let clock = FakeClock::steady();
    let growing = fake("growing", &clock, 0.0).taking(|n| 1e-4 * 5_f64.powi(n as i32 - 4));
    let results = clock.run([fake("flat", &clock, 5e-5), growing], [4, 6]);
    let row = &Summary::of(&results).rows[3];
    assert_close(row.median(), 2.5e-3);
    assert_close(row.ratio.map(|ratio| ratio.value), 50.0);
    assert_close(row.growth, 5.0);
    assert_eq!(row.ratio.unwrap().is_clear(), Some(true));
    assert!(results.cells[0].samples.iter().all(|sample| sample.runs >= 100), "short runs are batched");
}

#[test]
fn equal_solvers_show_no_clear_difference_while_the_machine_slows_down() {
    let mut slowdown = 1.0;
    let clock = FakeClock::new(move || {
        slowdown += 0.05;
        slowdown
    });
    let results = clock.run([fake("a", &clock, 0.1), fake("b", &clock, 0.1)], [8]);
    let summary = Summary::of(&results);
    assert_eq!(summary.headline()[1].ratio.unwrap().is_clear(), Some(false));
    assert!(warnings(&summary).iter().any(|warning| warning.contains("noisy")));
}

/// The share of tables in which one of nine equal solvers is said to be clearly slower than another.
fn false_alarms(rounds: usize, sizes: &[u32], noise: fn(f64) -> f64) -> f64 {
    const TABLES: u64 = 400;
    let has_alarm = |&seed: &u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let clock = FakeClock::new(move || noise(random.f64()));
        let solvers = ["a", "b", "c", "d", "e", "f", "g", "h", "i"].map(|name| fake(name, &clock, 0.1));
        let mut experiment = experiment(&clock, solvers.into(), sizes.iter().copied());
        experiment.settings.rounds = Some(rounds);
        let results = run(&experiment);
        let verdicts: Vec<bool> =
            Summary::of(&results).rows.iter().filter_map(|row| row.ratio?.is_clear()).collect();
        assert_eq!(verdicts.len(), 8 * sizes.len(), "all but the fastest have an interval");
        verdicts.contains(&true)
    };
    (0..TABLES).filter(has_alarm).count() as f64 / TABLES as f64
}

#[test]
fn one_table_of_equal_solvers_in_twenty_at_most_shows_a_clear_difference() {
    let noises: [fn(f64) -> f64; 2] = [|even| 1.0 + 0.2 * even, |even| 1.0 + 0.03 / (even + 0.002)];
    for (rounds, sizes) in [(4, &[8][..]), (8, &[8]), (30, &[8]), (4, &[6, 7, 8, 9, 10, 11, 12])] {
        for noise in noises {
            let rate = false_alarms(rounds, sizes, noise);
            assert!(rate <= 0.05, "{rate} with {rounds} rounds on {sizes:?}");
        }
    }
}

#[test]
fn a_real_difference_is_still_clear_among_many_close_calls() {
    for (rounds, seconds) in [(30, 0.115), (4, 0.5)] {
        let clock = FakeClock::noisy(1.0, 1);
        let mut solvers =
            Vec::from(["a", "b", "c", "d", "e", "f", "g", "h"].map(|name| fake(name, &clock, 0.1)));
        solvers.push(fake("slower", &clock, seconds));
        let mut experiment = experiment(&clock, solvers, [8]);
        experiment.settings.rounds = Some(rounds);
        assert_eq!(Summary::of(&run(&experiment)).rows[8].ratio.unwrap().is_clear(), Some(true));
    }
}

#[test]
fn a_tiny_search_is_marked_and_so_is_the_growth_from_it() {
    let clock = FakeClock::steady();
    let solver = fake("a", &clock, 0.0).taking(|n| 4e-4 * 5_f64.powi(n as i32 - 8));
    let results = clock.run([solver], 8..=10);
    let marks =
        Vec::from_iter(Summary::of(&results).rows.iter().map(|row| (row.is_tiny(), row.grew_from_tiny)));
    assert_eq!(marks, [(true, false), (false, true), (false, false)]);
}

#[test]
fn a_cold_first_run_is_not_a_sample() {
    let (clock, calls) = (FakeClock::steady(), AtomicU64::new(0));
    let seconds = move |_| if calls.fetch_add(1, Relaxed) == 0 { 0.05 } else { 0.01 };
    let results = clock.run([fake("cold", &clock, 0.0).taking(seconds)], [8]);
    assert_eq!(results.cells[0].times(), [0.01; 30]);
}

#[test]
fn the_budget_holds_and_favours_quick_cells() {
    let clock = FakeClock::steady();
    let solvers = vec![fake("quick", &clock, 0.1), fake("slow", &clock, 3.0), fake("glacial", &clock, 90.0)];
    let results = clock.run(solvers, [8]);
    assert!(clock.now().as_secs_f64() <= 93.1 + 20.0);
    assert_eq!(results.cells.iter().map(|cell| cell.samples.len()).collect::<Vec<_>>(), [30, 6, 1]);
}

#[test]
fn slow_cells_run_exactly_once_in_each_round() {
    let clock = FakeClock::steady();
    let mut experiment = experiment(&clock, vec![fake("a", &clock, 60.0), fake("b", &clock, 90.0)], [8]);
    experiment.settings.rounds = Some(3);
    run(&experiment);
    let calls = clock.calls.lock().unwrap();
    assert!(calls.len() == 6 && calls.chunks(2).all(|round| round[0] != round[1]), "{calls:?}");
}

#[test]
fn a_timeout_leaves_out_larger_sizes_but_not_files() {
    let clock = FakeClock::steady();
    let solver = fake("slow", &clock, 0.0).taking(|n| if n == 9 { 200.0 } else { 1.0 });
    let mut experiment = experiment(&clock, vec![solver], [9, 8, 10, 11]);
    experiment.instances[3].is_size = false;
    assert_eq!(statuses(&run(&experiment)), [Status::Timeout, Status::Ok, Status::Skipped, Status::Ok]);
}

#[test]
fn start_up_is_kept_apart_from_an_outside_programs_work() {
    let clock = FakeClock::steady();
    let results = clock.run([Fake { startup: Some(0.3), ..fake("java", &clock, 0.02) }], [8]);
    assert_close(Summary::of(&results).rows[0].median(), 0.02);
    assert_close(results.cells[0].startup_seconds, 0.3);
}

#[test]
fn one_stall_in_a_first_run_is_not_taken_for_a_cache() {
    let (clock, calls) = (FakeClock::steady(), AtomicU64::new(0));
    let seconds = move |n| if n == 8 && calls.fetch_add(1, Relaxed) == 0 { 0.09 } else { 0.001 };
    let results = clock.run([program("a", &clock).taking(seconds)], [8]);
    assert!(!results.contenders[0].remembers && results.cells[0].samples[1].runs > 1);
}

#[test]
fn an_interrupted_run_keeps_its_samples() {
    let (clock, context) = (FakeClock::steady(), Context::new());
    let experiment = experiment(&clock, vec![fake("a", &clock, 0.01)], 4..=8);
    let results = experiment.run(&context, &mut |step| {
        if step.problem == 2 {
            context.cancel()
        }
    });
    assert!(!results.complete);
    assert_eq!(results.cells.iter().map(|cell| cell.times().len()).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn a_wrong_count_or_a_panic_is_caught_in_any_sample() {
    let clock = FakeClock::steady();
    let from_call = |call: u64, name| {
        let calls = AtomicU64::new(0);
        fake(name, &clock, 1e-3).counting(move |_| 92 + u128::from(calls.fetch_add(1, Relaxed) == call))
    };
    let panics = fake("panics", &clock, 1.0).counting(|_| panic!("on purpose"));
    let results = clock.run([from_call(0, "at once"), from_call(40, "once, later"), panics], [8]);
    assert_eq!(statuses(&results), [Status::Wrong, Status::Wrong, Status::Failed]);
    assert!(Summary::of(&results).headline().is_empty(), "a wrong answer has no time");
}

#[test]
fn unpublished_counts_need_a_majority() {
    let outcome = |counts: &[u128], expected: Option<bool>| {
        let clock = FakeClock::steady();
        let solver = |(&count, name)| fake(name, &clock, 1.0).counting(move |_| count);
        let mut experiment = experiment(&clock, counts.iter().zip(["a", "b", "c"]).map(solver).collect(), []);
        experiment
            .instances
            .push(Instance { expected, ..Problem::new(8).with_blocked([(0, 0)]).unwrap().into() });
        let results = run(&experiment);
        (statuses(&results), results.problems[0].check)
    };
    use Status::{Ok, Wrong};
    assert_eq!(outcome(&[87, 88, 88], None), (vec![Wrong, Ok, Ok], Some(Grounds::Agreement)));
    assert_eq!(outcome(&[87, 88], None), (vec![Wrong, Wrong], None));
    assert_eq!(outcome(&[88], Some(true)), (vec![Ok], None));
    assert_eq!(outcome(&[0, 0, 88], Some(true)).0, [Wrong, Wrong, Ok]);
}

#[test]
fn a_count_that_was_computed_once_confirms_an_answer_and_makes_none_wrong() {
    let outcome = |count: u128| {
        let clock = FakeClock::steady();
        let results = run(&experiment(&clock, vec![fake("a", &clock, 1.0).counting(move |_| count)], [29]));
        let is_warned = warnings(&Summary::of(&results)).iter().any(|warning| warning.starts_with("a: "));
        (statuses(&results), results.problems[0].check, is_warned)
    };
    let total = published::computed_once(29).unwrap().total;
    assert_eq!(outcome(total), (vec![Status::Ok], Some(Grounds::PublishedOnce), false));
    assert_eq!(outcome(total + 8), (vec![Status::Ok], None, true));
}

#[test]
fn boards_are_validated() {
    let outcome = |workload: Workload, problem: Problem, listings: &[&[[u32; 4]]]| {
        let clock = FakeClock::steady();
        let solver = |(boards, name): (&&[_], _)| Fake { boards: boards.to_vec(), ..fake(name, &clock, 1.0) };
        let mut experiment =
            experiment(&clock, listings.iter().zip(["a", "b", "c"]).map(solver).collect(), []);
        (experiment.settings.workload, experiment.instances) = (workload, vec![problem.into()]);
        statuses(&run(&experiment))
    };
    use Status::{Ok, Wrong};
    let (free, [left, right], attacked) = (Problem::new(4), BOTH, [0, 1, 2, 3]);
    assert_eq!(outcome(Workload::List, free.clone(), &[&BOTH, &[right, left]]), [Ok, Ok]);
    assert_eq!(
        outcome(Workload::List, free.clone(), &[&[left, attacked], &[left, attacked], &BOTH]),
        [Wrong, Wrong, Ok]
    );
    assert_eq!(outcome(Workload::List, free.clone(), &[&[left, left]]), [Wrong]);
    assert_eq!(outcome(Workload::First, free.clone(), &[&[attacked], &[], &[right]]), [Wrong, Wrong, Ok]);
    let blocked = free.with_blocked([(0, 1)]).unwrap();
    assert_eq!(outcome(Workload::Decide, blocked.clone(), &[&[], &[], &[right]]), [Wrong, Wrong, Ok]);
    assert_eq!(outcome(Workload::Decide, blocked, &[&[left]]), [Wrong]);
}

#[test]
fn the_boards_behind_a_programs_count_are_validated() {
    let clock = FakeClock::steady();
    let lister = |name, boards: [[u32; 4]; 2]| Fake {
        boards: boards.to_vec(),
        contract: Some(doing(&[Task::List])),
        ..program(name, &clock)
    };
    let solvers = vec![lister("a", BOTH), lister("b", [BOTH[0]; 2]), lister("c", [BOTH[0], [0; 4]])];
    assert_eq!(statuses(&clock.run(solvers, [4])), [Status::Ok, Status::Wrong, Status::Wrong]);
}

#[test]
fn a_crash_past_the_judges_sizes_is_a_fault_only_if_they_were_asked_for() {
    let outcome = |has_default_sizes: bool| {
        let clock = FakeClock::steady();
        let solver = Fake {
            contract: Some(Contract { meant_up_to: Some(9), ..doing(Task::ALL) }),
            error: Box::new(|n| (n == 9 || n == 10).then(|| Error::Failed(Failure::Crash, String::new()))),
            count: Box::new(|n| if n == 11 { 0 } else { 92 }),
            ..program("a", &clock)
        };
        statuses(&run(&Experiment { has_default_sizes, ..experiment(&clock, vec![solver], 8..=11) }))
    };
    use Status::{Failed, Ok, Skipped, Wrong};
    assert_eq!([outcome(true), outcome(false)], [[Ok, Failed, Skipped, Wrong], [Ok, Failed, Failed, Wrong]]);
}

#[test]
fn a_restart_after_a_timeout_is_not_charged_to_the_next_call() {
    let clock = FakeClock::steady();
    let seconds = |n| if n == 9 { 200.0 } else { 0.2 };
    let results = clock.run([program("a", &clock).taking(seconds)], 7..=9);
    assert_eq!(statuses(&results), [Status::Ok, Status::Ok, Status::Timeout]);
    assert!(results.cells[0].samples.len() > 1);
}

#[test]
fn the_oracle_decides_between_a_program_and_a_strategy() {
    let clock = FakeClock::steady();
    let wrong = program("a", &clock).counting(|_| 87);
    let right = fake("b", &clock, 1.0).counting(|_| 88);
    let mut experiment = experiment(&clock, vec![wrong, right], []);
    experiment.instances.push(Problem::new(8).with_blocked([(0, 0)]).unwrap().into());
    let results = run(&experiment);
    assert_eq!(statuses(&results), [Status::Wrong, Status::Ok]);
    assert!(results.problems[0].is_checked());
}

#[test]
fn one_that_is_wrong_at_one_size_is_compared_at_none() {
    let clock = FakeClock::steady();
    let solvers = |wrong_at: u32| {
        let count = move |n| published::total(n).unwrap() + u128::from(n == wrong_at);
        vec![fake("quick", &clock, 0.01).counting(count), fake("slow", &clock, 0.1)]
    };
    let [before, results] = [0, 7].map(|wrong_at| clock.run(solvers(wrong_at), 6..=8));
    let summary = Summary::of(&results);
    assert_eq!((summary.exclusions[0].cause, &*summary.exclusions[0].problem), (Cause::Wrong, "n = 7"));
    for row in &summary.rows {
        let is_right = row.cell.contender == 1;
        assert_eq!([row.time.is_some(), row.ratio.is_some(), row.fastest], [is_right; 3]);
    }
    for (old, new) in [(&before, &results), (&results, &before)] {
        let changes = Baseline { results: old, threshold: 0.1 }.changes(new);
        assert_eq!(Vec::from_iter(changes.iter().map(Option::is_some)), [false, true].repeat(3));
    }
}

#[test]
fn a_rejected_program_is_never_run() {
    let clock = FakeClock::steady();
    let mut experiment = experiment(&clock, vec![program("a", &clock), program("b", &clock)], [8]);
    experiment.contenders[0].rejected = Some((Fault::Missing { solution: None }, Problem::new(1)));
    experiment.contenders[1].rejected = Some((Fault::Lookup, Problem::new(9)));
    let results = run(&experiment);
    assert!(clock.calls.lock().unwrap().is_empty());
    assert_eq!(statuses(&results), [Status::Wrong, Status::Skipped]);
    let found = Vec::from_iter(results.exclusions().into_iter().map(|it| (it.cause, it.problem)));
    assert_eq!(found, [(Cause::Wrong, "n = 1".to_owned()), (Cause::Lookup, "n = 9".to_owned())]);
}

#[test]
fn programs_are_compared_on_a_size_that_they_share_and_the_rest_are_named() {
    let clock = FakeClock::steady();
    let only_at = |size: u32, name| Fake {
        error: Box::new(move |n| (n != size).then(|| Error::Unsupported(format!("it takes n = {size}")))),
        ..program(name, &clock)
    };
    let solvers = vec![
        only_at(7, "seven.c"),
        only_at(7, "seven.py"),
        only_at(6, "six.c"),
        only_at(4, "four.c"),
        program("slow.py", &clock).taking(|_| 200.0),
        fake("built in", &clock, 0.0).taking(|n| if n > 6 { 200.0 } else { 1.0 }),
        fake("another", &clock, 0.0).taking(|n| if n > 6 { 200.0 } else { 1.0 }),
    ];
    let results = clock.run(solvers, 6..=8);
    assert_eq!(Summary::of(&results).headline()[0].board.size, 7);
    let expected = [
        "six.c is not compared with the other programs: on n = 7, it takes n = 6",
        "four.c could not be measured at all: on n = 6, it takes n = 4",
        "slow.py could not be measured at all: on n = 6, timed out, and failed on n = 1 too; \
         give smaller sizes, or raise --timeout",
    ];
    let mut warnings = warnings(&Summary::of(&results));
    warnings.retain(|warning| warning.contains(": on n = "));
    assert_eq!(warnings, expected);
}

#[test]
fn only_times_that_are_flat_and_too_short_for_a_search_are_taken_for_a_table() {
    let is_table = |sizes: &[u32], seconds: fn(u32) -> f64| {
        let clock = FakeClock::steady();
        let solver = program("mine.py", &clock).taking(seconds);
        let mut experiment = experiment(&clock, vec![solver], sizes.iter().copied());
        experiment.settings.rounds = Some(2);
        run(&experiment).exclusions().iter().any(|exclusion| exclusion.cause == Cause::Lookup)
    };
    assert!(is_table(&[6, 9], |_| 2e-6), "a function that looks its answer up");
    assert!(is_table(&[8, 20], |_| 0.02), "a whole program that does");
    assert!(!is_table(&[6, 12], |_| 0.02), "start-up may hide a search");
    assert!(!is_table(&[6, 9], |n| 1e-7 * 5_f64.powi(n as i32 - 6)), "a very quick search");
    assert!(!is_table(&[1, 8], |_| 2e-6), "the sizes are too small to tell");
    assert!(!is_table(&[9, 10], |_| 2e-6), "the sizes are too close to tell");
}

/// The change in a solver that took 0.1 s on one machine, and then `seconds` on another.
fn change(before: Arc<FakeClock>, after: Arc<FakeClock>, seconds: f64) -> Change {
    let old = before.run([fake("a", &before, 0.1)], [8]);
    let new = after.run([fake("a", &after, seconds)], [8]);
    Baseline { results: &old, threshold: 0.1 }.changes(&new)[0].unwrap()
}

#[test]
fn a_change_counts_only_past_the_threshold() {
    let verdicts = [0.12, 0.105, 0.08, 50.0, 500.0]
        .map(|seconds| change(FakeClock::steady(), FakeClock::steady(), seconds).verdict);
    use Trend::*;
    assert_eq!(verdicts, [Regression, NoClearDifference, Improvement, Regression, Regression]);
}

#[test]
fn a_difference_that_is_no_regression_says_what_it_is_within() {
    let within = |slowdown: f64, seconds: f64| {
        change(FakeClock::steady(), FakeClock::new(move || slowdown), seconds).within
    };
    let (drift, threshold) = (Some(Allowance::Drift), Some(Allowance::Threshold));
    assert_eq!([within(5.0, 0.1), within(0.2, 0.1), within(1.0, 0.105)], [drift, drift, threshold]);
    assert_eq!([within(1.0, 0.1), within(1.0, 0.5)], [None, None]);
}

#[test]
fn single_samples_show_only_a_gross_change() {
    let clock = FakeClock::steady();
    let [old, slower, far_slower] = [30.0, 50.0, 90.0].map(|time| clock.run([fake("a", &clock, time)], [8]));
    let verdict = |new: &Results| Baseline { results: &old, threshold: 0.1 }.changes(new)[0].unwrap().verdict;
    assert_eq!([verdict(&slower), verdict(&far_slower)], [Trend::TooFewSamples, Trend::Regression]);
}

#[test]
fn a_noisy_or_slower_machine_raises_no_alarm_and_hides_no_large_regression() {
    for seed in 0..50 {
        let slowdown = 1.0 + (seed % 3) as f64;
        let verdict = |seconds| {
            change(FakeClock::noisy(1.0, seed), FakeClock::noisy(slowdown, seed + 100), seconds).verdict
        };
        assert_eq!(
            [verdict(0.1), verdict(0.2)],
            [Trend::NoClearDifference, Trend::Regression],
            "seed {seed}"
        );
    }
}

#[test]
fn the_fingerprint_that_saved_baselines_hold_stays_the_same() {
    let problem = Problem::new(8).with_queens([(4, 1)]).unwrap();
    assert_eq!(fingerprint(&problem), "8a86f22a5e374550");
    assert_ne!(fingerprint(&problem), fingerprint(&Problem::new(8).with_blocked([(4, 1)]).unwrap()));
}
