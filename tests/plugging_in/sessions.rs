//! What `verify` and `bench` rely on: which processes run, and what they report.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use queens_core::{Context, Problem, Solver};
use queens_external::{Program, Settings, Spec, load, take_peak_memory};

use crate::Desk;
use crate::support::has;

/// Notes its process number, and answers each request with how many it has had.
const TALLY: &str = r"echo $$ >> started
    printf 'queens-plugin 1\ntasks count\nready\n'
    while read -r size && read -r task; do
        printf 'count %s\ntime 1500\ndone\n' $((calls += 1))
    done";

fn solvers(desk: &Desk, programs: Vec<Program>) -> Vec<Arc<dyn Solver>> {
    let settings = Settings { folder: Some(desk.0.path().to_owned()), ..Settings::default() };
    let spec = |program| Spec { name: "mine".to_owned(), program, settings: settings.clone() };
    load(programs.into_iter().map(spec).collect(), &Context::new(), |_| {}).unwrap()
}

#[test]
fn a_plugin_stays_running_until_it_is_restarted_and_reports_its_own_time() {
    let (desk, context) = (Desk::with(&[("p", TALLY)]), Context::new());
    let solver = solvers(&desk, vec![Program::Plugin("sh p".to_owned())]).remove(0);
    let calls = || solver.count(&Problem::new(8), &context).unwrap();
    assert_eq!([calls(), calls()], [1, 2]);
    assert!(solver.restart());
    assert_eq!(calls(), 1);
    assert_eq!(context.reported_time(), Some(Duration::from_nanos(1500)));
    assert_eq!(take_peak_memory().is_some(), cfg!(target_os = "linux"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_programs_start_late_and_few_stay_running() {
    let desk = Desk::with(&[("p", TALLY), ("started", "")]);
    let running = || {
        let started = fs::read_to_string(desk.0.path().join("started")).unwrap();
        started.lines().filter(|id| fs::exists(format!("/proc/{id}")).unwrap()).count()
    };
    let solvers = solvers(&desk, vec![Program::Plugin("sh p".to_owned()); 20]);
    assert_eq!(running(), 0);
    solvers.iter().for_each(|solver| assert!(solver.capabilities().uses_own_process()));
    assert_eq!(running(), 8);
    drop(solvers);
    assert_eq!(running(), 0);
}

#[test]
fn the_description_records_the_compiler_and_its_flags() {
    if has("g++") {
        let desk = Desk::with(&[("a.cpp", "")]);
        let solver = solvers(&desk, vec![Program::Source(desk.0.path().join("a.cpp"))]).remove(0);
        assert!(solver.description().ends_with(" -std=c++20 -O2"), "{}", solver.description());
    }
}
