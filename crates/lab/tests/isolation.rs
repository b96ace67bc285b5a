//! Solvers that misbehave in a worker. The worker is this executable, running the test `serve`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;
use std::{env, process, thread};

use queens_core::{Context, Error, Outcome, Problem, Registry, Simd, Solver, Visitor};
use queens_lab::worker::{self, Worker};
use queens_lab::{Cell, Entrant, Experiment, Place, Settings, Status, SystemClock, Workload};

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
            "prints" => print!("{}", "chatter ".repeat(50_000)),
            "allocates" => drop(black_box(vec![1_u8; 64 << 20])),
            _ => drop(black_box(Vec::<u8>::with_capacity(1 << 60))),
        }
        context.conclude(visit(&[0]))
    }
}

#[test]
#[ignore = "the other tests run it as their worker"]
fn serve() {
    let mut registry = Registry::new();
    for name in ["hangs", "exits", "prints", "allocates", "overreaches"] {
        registry.add(Unruly(name)).unwrap();
    }
    worker::serve(&registry).unwrap();
}

fn measure(name: &'static str, timeout_seconds: f64) -> Cell {
    let arguments = ["serve", "--exact", "--ignored", "--nocapture"].map(str::to_owned).to_vec();
    let place = Place::Worker(Worker { program: env::current_exe().unwrap(), arguments });
    let experiment = Experiment {
        settings: Settings {
            workload: Workload::Count,
            timeout_seconds,
            budget_seconds: 0.0,
            rounds: Some(1),
            seed: 0,
        },
        entrants: vec![Entrant { solver: Arc::new(Unruly(name)), threads: 1, simd: Simd::Auto, place }],
        cases: vec![Problem::new(1).into()],
        count_work: false,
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
