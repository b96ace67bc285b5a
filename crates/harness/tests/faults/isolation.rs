//! Solvers that misbehave in a child process. The child is this executable, running a `serve_` test.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;
use std::{env, process, thread};

use queens_core::{Context, Error, Outcome, Problem, Registry, Simd, Solver, Visitor};
use queens_harness::bench::{
    self, BenchSettings, Cell, Contender, Experiment, Status, SystemClock, Workload,
};
use queens_harness::supervisor::Launcher;
use queens_harness::verify::{self, SolverReport, Standing, Subject, Verdict};
use rstest::rstest;

/// Does what its name says, and then solves the board of one square.
struct Unruly(&'static str);

impl Solver for Unruly {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, _: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        match self.0 {
            "hangs" => thread::sleep(Duration::MAX),
            "exits" => process::exit(7),
            "aborts" => process::abort(),
            "overflows" => drop(overflow(0)),
            "prints" => print!("{}", "chatter ".repeat(50_000)),
            "allocates" => drop(black_box(vec![1_u8; 64 << 20])),
            _ => drop(black_box(Vec::<u8>::with_capacity(1 << 60))),
        }
        context.conclude(visit(&[0]))
    }
}

fn overflow(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(overflow(depth + 1)) + 1 }
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    for name in ["hangs", "exits", "aborts", "overflows", "prints", "allocates", "overreaches"] {
        registry.add(Unruly(name)).unwrap();
    }
    registry
}

#[test]
#[ignore = "the other tests run it as their child process"]
fn serve_timings() {
    bench::serve(&registry()).unwrap();
}

#[test]
#[ignore = "the other tests run it as their child process"]
fn serve_checks() {
    verify::serve(&registry()).unwrap();
}

fn launcher(test: &str) -> Option<Launcher> {
    let arguments = [test, "--ignored", "--nocapture"].map(Into::into).to_vec();
    Some(Launcher { program: env::current_exe().unwrap(), arguments })
}

fn examine(name: &'static str, timeout: Option<Duration>) -> SolverReport {
    let subject = Subject::Strategy {
        solver: Arc::new(Unruly(name)),
        standing: Standing::PluggedIn,
        launcher: launcher("serve_checks"),
    };
    let settings = verify::Settings {
        context: Context::new(),
        threads: None,
        timeout,
        repeat: 1,
        keeps_sizes: true,
        experts: &|_, _| Vec::new(),
        watch: &|_| {},
    };
    verify::verify(&[subject], &[Problem::new(1).into()], &settings).unwrap().solvers.remove(0)
}

#[rstest]
#[case("aborts", None, Verdict::Crash, "its process ended with")]
#[case("exits", None, Verdict::Crash, "7")]
#[case("overflows", None, Verdict::Crash, "stack overflow")]
#[case("overreaches", None, Verdict::OutOfMemory, "memory allocation")]
#[case("hangs", Some(Duration::from_millis(50)), Verdict::Timeout, "did not stop")]
fn whatever_a_solver_does_to_its_process_is_a_verdict(
    #[case] name: &'static str,
    #[case] timeout: Option<Duration>,
    #[case] verdict: Verdict,
    #[case] phrase: &str,
) {
    let report = examine(name, timeout);
    assert!(report.verdict() == verdict && crate::mock::told(&report).contains(phrase), "{report:?}");
}

fn measure(name: &'static str, timeout_seconds: f64) -> Cell {
    let launcher = launcher("serve_timings");
    let experiment = Experiment {
        words: |fault, _| format!("{fault:?}"),
        settings: BenchSettings {
            workload: Workload::Count,
            timeout_seconds,
            budget_seconds: 0.0,
            rounds: Some(1),
            seed: 0,
            seeds: None,
            is_class: false,
        },
        contenders: vec![Contender {
            program: None,
            rejected: None,
            solver: Arc::new(Unruly(name)),
            threads: 1,
            simd: Simd::Auto,
            launcher,
        }],
        instances: vec![Problem::new(1).into()],
        count_work: false,
        has_default_sizes: false,
        clock: &SystemClock,
    };
    experiment.run(&Context::new(), &mut |_| {}).cells.remove(0)
}

#[test]
fn a_solver_that_ignores_cancellation_times_out() {
    assert_eq!(measure("hangs", 0.05).status, Status::Timeout);
}

#[test]
fn a_solver_that_ends_its_process_has_crashed_or_run_out_of_memory() {
    let cell = measure("exits", 60.0);
    assert!(cell.status == Status::Failed && cell.detail.unwrap().contains('7'));
    assert_eq!(measure("overreaches", 60.0).status, Status::OutOfMemory);
}

#[test]
fn what_a_solver_prints_does_not_corrupt_its_answer() {
    assert_eq!(measure("prints", 60.0).status, Status::Ok);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_each_solvers_own() {
    let mebibytes = |name| measure(name, 60.0).peak_memory_bytes.unwrap() >> 20;
    assert!((64..96).contains(&mebibytes("allocates")));
    assert!(mebibytes("prints") < 32);
}
