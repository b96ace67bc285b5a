//! `--exec`, `--exec-count`, `--exec-any` and `--solvers`.

use rstest::rstest;

use super::{COUNTS, SOLUTIONS_PY, UserFolder};
use crate::support::has;

/// Prints the file named after n, or nothing if there is none.
const REPLAY: &str = r#"--exec 'sh -c "cat {n} || true"'"#;

#[rstest]
#[case::columns_from_one("1\n", "", "2 4 1 3\n3 1 4 2\n")]
#[case::columns_and_a_count("[0]\n1\n", "0\n", "[1, 3, 0, 2]\n[2, 0, 3, 1]\n2\n")]
#[case::bits(
    "1\n",
    "No solution",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n"
)]
#[case::leetcode("[['Q']]", "[]", "[['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]")]
#[case::headings("n = 1\na1", "n = 2\n", "n = 4\nb4 d3 a2 c1\nc4 a3 d2 b1")]
fn small_boards_are_read_in_the_form_of_larger_ones(
    #[case] one: &str,
    #[case] two: &str,
    #[case] four: &str,
) {
    let work = UserFolder::with(&[("1", one), ("2", two), ("4", four)]);
    work.run(&format!("count 1..4 {REPLAY}")).prints("1\t1\n2\t0\n3\t0\n4\t2\n");
    work.run(&format!("solve 4 --format columns {REPLAY}")).prints("1 3 0 2\n2 0 3 1\n");
}

#[test]
fn wrong_columns_at_two_are_not_taken_for_a_grid() {
    let work = UserFolder::with(&[("2", "0 1\n1 0\n"), ("4", "0 1 2 3\n0 1 3 2\n")]);
    work.run(&format!("count 2 {REPLAY}")).says(1, &["share a diagonal"]);
}

#[test]
fn the_base_may_be_given() {
    let work = UserFolder::with(&[("4", "2 3 1 2\n")]);
    work.run(&format!("solve 4 --format columns --base 1 --board-format columns {REPLAY}"))
        .says(1, &["0,1 and 1,2"]);
}

#[rstest]
#[case("Boards\n\n.Q..\nQ..Q\nQ...\n..Q.\n\n", &["wrong answer", ":\n    .Q..\n  > Q..Q\n    Q...\n    ..Q.\n"])]
#[case("Total: 2\n", &["unreadable output", "--exec-count", "Total: 2"])]
fn output_that_is_not_boards_is_shown(#[case] output: &str, #[case] phrases: &[&str]) {
    UserFolder::with(&[("4", output)]).run(&format!("count 4 {REPLAY}")).says(1, phrases);
}

#[test]
fn with_no_placeholder_the_size_goes_to_standard_input() {
    if has("python3") {
        let program = format!("{SOLUTIONS_PY}\nprint('Total:', len(list(solutions(int(input())))))");
        UserFolder::with(&[("a.py", &program)]).run("count 1..6 --exec-count 'python3 a.py'").prints(COUNTS);
    }
}

#[test]
fn a_count_that_is_not_the_published_one_is_printed_and_fails() {
    let run = UserFolder::with(&[]).run("count 8 7 --exec-count 'echo 40'");
    run.says(1, &["it counted 40, not 92", "n = 7 matches"]);
    assert_eq!(run.stdout, "8\t40\n7\t40\n");
}

#[test]
fn a_pattern_picks_the_count_from_several_numbers() {
    let (work, command) = (UserFolder::with(&[]), "count 8 --exec-count 'echo {n} best=3 sum=92'");
    work.run(command).says(1, &["several numbers", "--count-pattern"]);
    work.run(&format!(r"{command} --count-pattern 'sum=(\d+)'")).prints("92\n");
    work.run(&format!("{command} --count-pattern '('")).says(2, &["not a regular expression"]);
}

#[rstest]
#[case("3 --exec-count 'echo No solution for n = 3'", 0, "0\n")]
#[case("8 --exec-count 'echo {n} queens: 92 solutions in 3 ms'", 0, "92\n")]
#[case("0 --exec 'echo [[]]'", 0, "1\n")]
#[case("8 --exec-count 'echo N=8'", 1, "error\n")]
#[case("3 --exec 'echo 0 0 0'", 1, "wrong\n")]
#[case(r#"4 --exec 'printf "1 3 0 2\n1 3 0 2\n1 3 0 2\n"'"#, 1, "wrong\n")]
#[case(r#"4 --queen 0,0 --exec 'sh -c "echo 1 3 0 2; echo 2 0 3 1" {file}'"#, 1, "wrong\n")]
fn a_count_is_what_the_program_gave_and_its_boards_bear_out(
    #[case] arguments: &str,
    #[case] status: i32,
    #[case] count: &str,
) {
    let run = UserFolder::with(&[]).run(&format!("count {arguments}"));
    assert_eq!(run.says(status, &[]).stdout, count);
}

#[test]
fn further_exit_statuses_may_be_normal() {
    let (work, command) = (UserFolder::with(&[]), r#"count 8 --exec-count 'sh -c "echo 92; exit 10"'"#);
    work.run(command).says(1, &["crash", "--ok-status 10"]);
    work.run(&format!("{command} --ok-status 10,20")).prints("92\n");
}

#[rstest]
#[case("", r#""queens""#)]
#[case("--file-format param", "'letting init'")]
#[case("--file-format dimacs", "'p cnf'")]
fn a_constrained_problem_arrives_as_a_file(#[case] format: &str, #[case] mark: &str) {
    let work = UserFolder::with(&[("find", &format!("grep -q {mark} \"$1\" && echo 4"))]);
    work.run(&format!("count 8 --queen a1 --exec-count 'sh find {{file}}' {format}")).prints("4\n");
}

#[test]
fn a_sat_solver_finds_a_board_or_proves_that_there_is_none() {
    if has("cadical") {
        let (work, sat) = (UserFolder::with(&[]), "--exec-any 'cadical {file}' --file-format dimacs");
        work.run(&format!("count 1..4 --limit 1 {sat}")).prints("1\t1\n2\t0\n3\t0\n4\t1\n");
        work.run(&format!("solve 4 --any --block b4 --format columns {sat}")).prints("2 0 3 1\n");
        work.run(&format!("count 4 {sat}")).says(2, &["does not count"]);
    }
}

#[rstest]
#[case("No solution", 0)]
#[case("gave up", 3)]
#[case("cannot open the licence file", 1)]
fn words_alone_are_not_proof_that_there_is_no_solution(#[case] output: &str, #[case] status: i32) {
    UserFolder::with(&[]).run(&format!("count 3 --limit 1 --exec-any 'echo {output}'")).says(status, &[]);
}

#[rstest]
#[case("--exec ''", "empty")]
#[case("--exec 'a \"b'", "not closed")]
#[case("--exec 'a {n} | tail'", "no shell")]
#[case("--exec './absent {n}'", "missing toolchain")]
#[case("--exec true --count-pattern x", "--count-pattern is for")]
#[case("--exec true --solver-memory 512", "with its unit")]
#[case("--exec true --takes nothing", "--size 8")]
#[case("--exec 'a {file}' --takes grid", "takes a file")]
#[case("--exec true --function f", "--function is for source files")]
#[case("--exec true --queen a1", "does not honour")]
fn bad_usage_is_explained(#[case] arguments: &str, #[case] phrase: &str) {
    UserFolder::with(&[]).run(&format!("count 4 {arguments}")).says(2, &[phrase]);
}

#[test]
fn names_are_short_and_distinct() {
    let work = UserFolder::with(&[("a/x.py", ""), ("b/x.py", ""), ("b/y.py", "")]);
    let programs = "--source a/x.py --source b/x.py --source b/y.py --exec './naive {n}' --exec 'bin/fast {n}' \
                    --plugin p --plugin p";
    work.run(&format!("count 4 {programs}"))
        .says(2, &["a/x.py, b/x.py, y.py, ./naive {n}, fast, p, p#2 with"]);
}

#[test]
fn a_list_runs_only_when_named_and_in_its_own_folder() {
    let list = "version = 1\n[[solver]]\nname = 'mine'\nexec-count = './mine'\nmax-size = 8\n";
    let work = UserFolder::with(&[("lab/solvers.toml", list), ("solvers.toml", list), ("lab/count", "92")]);
    work.write("lab/mine", "#!/bin/sh\ncat count");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(work.0.path().join("lab/mine"), executable).unwrap();

    work.run("count 8 --strategy mine").says(2, &["no strategy called `mine`"]);
    work.run("count 8 --solvers lab/solvers.toml").prints("92\n");
    work.run("count 9 --solvers lab/solvers.toml").says(2, &["mine takes n up to 8"]);
    work.run("count 8 --solvers lab/solvers.toml --solvers solvers.toml").says(2, &["`mine` is taken"]);
}

#[rstest]
#[case("verify 4 --strategy wanted", 0)]
#[case("bench 4 --rounds 1 --strategy wanted,naive", 0)]
#[case("count 4 --strategy wanted", 0)]
#[case("solve 4 --strategy wanted", 0)]
#[case::a_command_has_no_steps("trace 4 --strategy wanted", 2)]
fn a_program_that_is_left_out_of_a_list_is_never_run(#[case] command: &str, #[case] status: i32) {
    let list = "version = 1\n[[solver]]\nname = 'other'\nexec = 'touch ran {n}'\n\
                [[solver]]\nname = 'wanted'\nexec = 'cat boards'\nsize = 4\n";
    let work = UserFolder::with(&[("list.toml", list), ("boards", "1 3 0 2\n2 0 3 1\n")]);
    let run = work.run(&format!("{command} --solvers list.toml"));
    assert!(!run.says(status, &[]).stdout.contains("other ") && !work.0.path().join("ran").exists());
}

#[test]
fn a_program_gets_minizincs_data_in_a_file_of_that_kind() {
    let work = UserFolder::with(&[("model.sh", r#"case $1 in *.dzn) cp "$1" seen; echo 1;; esac"#)]);
    work.run("count 4 b4 --exec-count 'sh model.sh {file}' --file-format dzn").prints("1\n");
    assert_eq!(work.read("seen"), work.run("convert 4 b4 --to dzn").stdout);
}

#[test]
fn the_command_that_reproduces_a_failure_has_that_program_and_its_options() {
    let work = UserFolder::with(&[]);
    let programs = r"--exec-count 'echo {n} has 7' --count-pattern 'has (\d+)' --solver-memory 1GiB --exec 'echo Q' --base 0";
    let run = work.run(&format!("verify 1 {programs}"));
    let (_, rest) = run.says(1, &["counted 7"]).stdout.split_once("reproduce: ").unwrap();
    let (_, arguments) = rest.lines().next().unwrap().split_once(" verify ").unwrap();
    assert!(arguments.contains("--solver-memory") && !arguments.contains("--base"), "{arguments}");
    work.run(&format!("verify {arguments}")).says(1, &["counted 7"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_peak_memory_of_a_program_leaves_out_what_queens_holds() {
    let blocked: Vec<[u32; 2]> = (0..600_000).map(|index| [index / 2000, index % 2000]).collect();
    let work = UserFolder::with(&[("large.json", &format!(r#"{{"n":2000,"blocked":{blocked:?}}}"#))]);
    let peak = |targets: &str| {
        let options = "--exec-count 'echo 92' --size 8 --strategy 'echo 92' --rounds 1 --format csv";
        let run = work.run(&format!("bench {targets} {options}"));
        let rows: Vec<Vec<&str>> = run.stdout.lines().map(|line| line.split(',').collect()).collect();
        let column =
            rows.first().and_then(|names| names.iter().position(|&name| name == "peak_memory_bytes"));
        rows[1][column.expect(&run.stderr)].parse::<u64>().unwrap()
    };
    // The squares alone take nearly 5 MB.
    let (alone, beside) = (peak("8"), peak("8 large.json"));
    assert!(beside < alone + (2 << 20), "{alone} bytes alone, and {beside} beside a large instance");
}
