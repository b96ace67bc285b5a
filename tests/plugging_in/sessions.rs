//! What `verify` and `bench` rely on: which processes run, and what they report.

use serde_json::{Value, json};

use super::UserFolder;
use crate::support::has;

/// Answers each request with how many it has had.
const TALLY: &str = r"printf 'queens-plugin 1\ntasks count\nready\n'
    while read -r size && read -r task; do
        printf 'count %s\ntime 15000\ndone\n' $((calls += 1))
    done";

#[test]
fn a_plugin_stays_running_and_reports_its_own_time() {
    let run = UserFolder::with(&[("p", TALLY)]).run("count 8 8 --plugin 'sh p' --format json");
    let lines: Value = run.stdout.parse().unwrap();
    assert_eq!(json!([lines[0]["count"], lines[1]["count"], lines[1]["seconds"]]), json!(["1", "2", 15e-6]));
}

#[test]
fn bench_restarts_a_plugin_for_each_problem_and_reports_its_memory() {
    let count = "$((${size#size } == 1))";
    let work = UserFolder::with(&[(
        "p",
        &format!(
            "echo >> started\n{}",
            TALLY.replace("$((calls += 1))", count).replace("ready", "max-size 3\\nready")
        ),
    )]);
    work.run("bench 2 3 --plugin 'sh p' -s 'sh p' --rounds 1 --save out.json")
        .says(0, &["times its own calls"]);
    assert_eq!(work.read("started").lines().count(), 3, "once to be checked, and once for each problem");
    let results: Value = work.read("out.json").parse().unwrap();
    assert_eq!(results["cells"][1]["peak_memory_bytes"].is_u64(), cfg!(target_os = "linux"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_programs_start_late_and_few_stay_running() {
    let census = "for id in $(cat started); do [ -e /proc/$id ] && printf x; done >> census; echo >> census";
    let work = UserFolder::with(&[("p", &format!("{census}\necho $$ >> started\n{TALLY}")), ("started", "")]);
    let plugins: String = (0..20).map(|number| format!(" --plugin 'sh p {number}'")).collect();
    work.run(&format!("count 1 -s 'sh p 7' {plugins}")).prints("1\n");
    assert_eq!(work.read("started").lines().count(), 1);
    work.run(&format!("strategies {plugins}")).says(0, &["sh p 19"]);
    assert_eq!(work.read("census").lines().map(str::len).max(), Some(8));
    assert!(work.read("started").lines().all(|id| !std::fs::exists(format!("/proc/{id}")).unwrap()));
}

#[test]
fn the_description_records_the_compiler_and_its_flags() {
    if has("g++") {
        UserFolder::with(&[("a.cpp", "")])
            .run("strategies --source a.cpp")
            .says(0, &[" -std=gnu++2", " -O2"]);
    }
}

#[test]
fn a_listed_solver_takes_a_built_in_name_and_not_the_trust_that_went_with_it() {
    let list =
        "version = 1\n[[solver]]\nname = 'simd'\nexec = 'echo 0 1 2 3'\nboard-format = 'columns'\nbase = 0";
    let work = UserFolder::with(&[("solvers.toml", list)]);
    work.run("solve 4 --solvers solvers.toml -s simd").says(1, &["with simd: wrong answer"]);
    work.run("verify 4 --solvers solvers.toml").says(1, &["simd: wrong answer"]);
    work.run("count 8 --solvers solvers.toml -s join").prints("92\n");
}
