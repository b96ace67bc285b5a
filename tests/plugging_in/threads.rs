//! Programs that take a number of threads, with OpenMP and with Open MPI.

use std::process::Command;

use serde_json::Value;

use super::*;
use crate::support::{has, queens};

/// C that defines `below(n, column)`: the solutions whose first queen is in that column.
const SEARCH_C: &str = r"
#include <stdio.h>
#include <stdlib.h>
static long count(int all, int columns, int left, int right) {
    long total = columns == all;
    for (int open = all & ~(columns | left | right); open; open &= open - 1) {
        int bit = open & -open;
        total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}
static long below(int n, int column) { return count((1 << n) - 1, 1 << column, 2 << column, 1 << column >> 1); }
";

/// It adds `ERROR` to its count.
const OPENMP_C: &str = r#"
#include <omp.h>
int main(int argc, char **argv) {
    if (argc != 3) { fprintf(stderr, "usage: %s N THREADS\n", argv[0]); return 1; }
    int n = atoi(argv[1]), threads = atoi(argv[2]), team = 0;
    long total = 0;
    #pragma omp parallel for reduction(+:total) reduction(max:team)
    for (int column = 0; column < n; column++) {
        total += below(n, column);
        team = omp_get_num_threads();
    }
    /* The argument and OMP_NUM_THREADS must agree. */
    if (n == 10 && team != threads) return 1;
    printf("%ld\n", total + (ERROR));
}
"#;

/// At n = 20 each rank notes its process in the file that `RANKS` names, and never ends.
const MPI_C: &str = r#"
#include <mpi.h>
#include <unistd.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]), rank, ranks;
    long mine = 0, total = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (n == 20) {
        FILE *notes = fopen(RANKS, "a");
        fprintf(notes, "%d\n", getpid());
        fclose(notes);
        for (;;) pause();
    }
    for (int column = rank; column < n; column += ranks) mine += below(n, column);
    MPI_Reduce(&mine, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%ld\n", n ? total : 1);
    MPI_Finalize();
}
"#;

fn openmp(error: &str) -> UserFolder {
    UserFolder::with(&[("omp.c", &format!("{SEARCH_C}{}", OPENMP_C.replace("ERROR", error)))])
}

/// The rows of the program called `name`.
fn rows_of(name: &str, run: &Run) -> Vec<Value> {
    let results: Value = serde_json::from_str(&run.stdout).unwrap();
    results["rows"].as_array().unwrap().iter().filter(|row| row["strategy"] == name).cloned().collect()
}

/// Each of the `rows` has its number of `threads`, and figures that follow from the medians.
#[track_caller]
fn assert_scaled(rows: &[Value], threads: &[usize]) {
    assert_eq!(rows.len(), threads.len(), "{rows:#?}");
    for (row, &number) in rows.iter().zip(threads) {
        assert!(row["threads"] == number && row["base_threads"] == threads[0], "{row:#}");
        let figure = |row: &Value, field: &str| row[field].as_f64().unwrap();
        let speedup = figure(&rows[0], "median_seconds") / figure(row, "median_seconds");
        let efficiency = speedup * threads[0] as f64 / number as f64;
        assert!((figure(row, "thread_speedup") - speedup).abs() < 1e-9, "{row:#}");
        assert!((figure(row, "thread_efficiency") - efficiency).abs() < 1e-9, "{row:#}");
    }
}

#[test]
#[ignore = "slow: it builds with sanitizers, and times each thread count"]
fn an_openmp_program_gets_its_speed_up_and_efficiency() {
    if !has("gcc") {
        return;
    }
    let work = openmp("0");
    let run = work.run("bench 10 omp.c -s omp.c --threads 2,4,6 --rounds 1 --format json");
    assert_scaled(&rows_of("omp.c", run.says(0, &[])), &[2, 4, 6]);

    let run = work.run("bench 10 omp.c -s omp.c --threads 1,2 --rounds 1");
    run.says(
        0,
        &["On n = 10, omp.c is ", " as fast on 2 threads as on 1 (efficiency ", "speed-up  efficiency"],
    );
    assert!(!run.stdout.contains("as fast as"), "{}", run.stdout);
}

#[test]
fn a_program_that_is_wrong_with_one_thread_count_is_ranked_with_none() {
    if !has("gcc") {
        return;
    }
    let run = openmp("n == 10 && threads == 5")
        .run("bench 10 omp.c -s naive --threads 1,5 --rounds 1 --format json");
    let rows = rows_of("omp.c", run.says(1, &["omp.c (5 threads) gives a wrong answer on n = 10"]));
    assert_eq!(rows.len(), 2);
    assert!(
        rows.iter().all(|row| row["left_out"] == "wrong" && row["median_seconds"].is_null()),
        "{rows:#?}"
    );
}

/// Builds the MPI program, unless Open MPI is missing.
fn mpi() -> Option<UserFolder> {
    if !has("mpirun") || !has("mpicc") {
        return None;
    }
    let work = UserFolder::with(&[("mpi.c", &format!("{SEARCH_C}{MPI_C}"))]);
    let notes = format!("-DRANKS={:?}", work.0.path().join("ranks"));
    assert!(Command::new("mpicc").args(["mpi.c", &notes]).current_dir(&work.0).status().unwrap().success());
    Some(work)
}

fn run_with_mpi(work: &UserFolder, arguments: &str) -> Run {
    let mut command = queens(&format!("{arguments} --exec-count 'mpirun -np {{threads}} ./a.out {{n}}'"));
    // Open MPI refuses root without these, and CI may be root.
    command.env("OMPI_ALLOW_RUN_AS_ROOT", "1").env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    Run::of(arguments, command.current_dir(&work.0).output().unwrap())
}

#[test]
#[ignore = "slow: mpirun takes a third of a second to start, and starts some fifty times"]
fn open_mpi_is_verified_and_timed_with_more_ranks_than_cores() {
    let Some(work) = mpi() else { return };
    run_with_mpi(&work, "verify 6").says(0, &["mpirun a.out  pass"]);
    let ranks = std::thread::available_parallelism().unwrap().get() + 1;
    let run = run_with_mpi(
        &work,
        &format!("bench 8 -s naive --threads 1,{ranks} --rounds 1 --timeout 1m --format json"),
    );
    assert_scaled(&rows_of("mpirun a.out", run.says(0, &["more threads than the "])), &[1, ranks]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: it verifies a program under mpirun, and then waits for a timeout"]
fn no_rank_outlives_a_timeout() {
    let Some(work) = mpi() else { return };
    run_with_mpi(&work, "bench 20 -s 'mpirun a.out' --threads 3 --rounds 1 --timeout 5s")
        .says(0, &["timeout (5 s)"]);
    let ranks = work.read("ranks");
    assert_eq!(ranks.lines().count(), 3);
    // A zombie has no executable.
    let is_alive = |process: &str| fs::read_link(format!("/proc/{process}/exe")).is_ok();
    let have_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        !ranks.lines().any(is_alive)
    };
    assert!((0..1500).any(have_ended), "some of these still run: {ranks}");
}
