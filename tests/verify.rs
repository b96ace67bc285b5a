//! `queens verify`, end to end. The catalogue of faults is in the harness's own tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{has, output, queens, quick_starts};
use predicates::str::contains;
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

const RIGHT: &str = r#"
class Solution:
    def solveNQueens(self, n):
        found = []
        def fill(queens, columns, left, right):
            if len(queens) == n:
                found.append(["." * q + "Q" + "." * (n - 1 - q) for q in queens])
            taken = columns | left | right
            for c in range(n):
                if len(queens) < n and not taken >> c & 1:
                    fill(queens + [c], columns | 1 << c, (left | 1 << c) << 1, (right | 1 << c) >> 1)
        fill([], 0, 0, 0)
        return found
"#;

const FIXED_ARRAY: &str = r#"
#include <array>
#include <cstdlib>
using namespace std;
class Solution {
    array<int, 8> queens{};
public:
    int totalNQueens(int n, int row = 0) {
        if (row == n) return 1;
        int total = 0;
        for (int c = 0; c < n; c++) {
            bool safe = true;
            for (int r = 0; r < row; r++) safe &= queens[r] != c && abs(queens[r] - c) != row - r;
            if (safe) { queens.at(row) = c; total += totalNQueens(n, row + 1); }
        }
        return total;
    }
};
"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn verify(folder: &Path, arguments: &str, status: i32) -> String {
    let run = queens(&format!("verify --timeout 60s {arguments}")).current_dir(folder).assert().code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Checks that verification fails with these phrases, and that the command it prints does so too.
fn fails_and_reproduces(folder: &Path, arguments: &str, phrases: &[&str]) {
    let first = verify(folder, arguments, 1);
    let command = first.lines().find_map(|line| line.strip_prefix("  reproduce: ")).unwrap();
    let words = shlex::split(command).unwrap();
    let again = Command::new(&words[0]).args(&words[1..]).envs(quick_starts()).current_dir(folder).output();
    let again = again.unwrap();
    assert_eq!(again.status.code(), Some(1), "{command}");
    for text in [&first, &String::from_utf8(again.stdout).unwrap()] {
        phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no `{phrase}` in:\n{text}"));
    }
}

#[test]
fn every_strategy_passes_on_the_targets() {
    let report: Value = serde_json::from_str(&output("verify 0..6 --format json")).unwrap();
    let solvers = report["solvers"].as_array().unwrap();
    assert_eq!((&report["version"], &report["passed"]), (&json!(1), &json!(true)));
    assert_eq!(solvers.len(), queens::registry().iter().count());
    assert!(solvers.iter().all(|solver| solver["verdict"] == "pass"), "{report:#}");
}

#[rstest]
#[case("verify 8 --strategy formula --block 0,0", 2, "unsupported")]
#[case("verify 20 --strategy naive --timeout 50ms", 3, "timeout at n = 20")]
#[case("verify 4 --exec no-such-program-for-queens", 2, "missing toolchain")]
#[case("verify 1000 --exclude-diagonal sum:0 --strategy naive", 2, "takes n up to")]
#[case("verify 40 --strategy naive,formula --timeout 200ms", 3, "1 passed, 1 did not pass")]
fn what_cannot_be_checked_is_no_pass(#[case] arguments: &str, #[case] status: i32, #[case] told: &str) {
    queens(arguments).assert().code(status).stdout(contains(told)).stdout(contains("NOT A PASS"));
}

#[test]
fn a_lone_counter_gets_a_second_opinion_beyond_the_reference() {
    let text = output("verify 14 --strategy join --verbose");
    assert!(
        text.contains("Confirmed by agreement") && text.contains("n = 14 with 3 blocked squares"),
        "{text}"
    );
}

#[test]
fn a_pass_is_a_few_lines_unless_verbose() {
    assert_eq!(output("verify 4..6 --strategy formula").lines().count(), 4);
    let verbose = output("verify 4..6 --strategy formula --verbose");
    assert!(["Checked", "Skipped", "Not covered"].iter().all(|title| verbose.contains(title)), "{verbose}");
    let report: Value = output("verify 4..6 --strategy formula --format json").parse().unwrap();
    let solver = &report["solvers"][0];
    assert_eq!(
        [&solver["method"], &solver["options"], &solver["notes"]],
        [&json!(null), &json!(null), &json!([])]
    );
    assert!(solver["skipped"][0].is_object() && solver["not_covered"][0].is_string(), "{solver}");
}

#[test]
fn a_manifest_is_checked_and_a_bad_file_does_not_stop_the_rest() {
    let folder = folder(&[
        ("a.param", "letting n = 4\nletting blocks = [[1, 2], [1, 3]]\n"),
        ("right.tsv", "file\tsolvable\na.param\tno\n"),
        ("wrong.tsv", "file\tsolvable\na.param\tyes\n"),
    ]);
    assert!(verify(folder.path(), "--manifest right.tsv", 0).contains("PASS"));
    fails_and_reproduces(
        folder.path(),
        "--manifest wrong.tsv -s dlx",
        &["the manifest says that there is one"],
    );
    assert!(verify(folder.path(), "missing.param a.param -s dlx", 2).contains("1 passed"));
}

#[rstest]
#[ignore = "slow: its search is far longer than a right one, and is watched"]
#[case::no_column_test("columns | left", "left", &["wrong answer at n = 2", "share a column", "[Q]"])]
#[case::first_only("return found", "return found[:1]", &["wrong answer at n = 4", "missing board"])]
#[ignore = "slow: it starts Python some 30 times"]
#[case::rows_as_lists("return found", "return [[list(row) for row in b] for b in found]", &["wrong shape at n = 1", "boards are right"])]
#[ignore = "slow: it starts Python some 30 times"]
#[case::global_list("n):\n        found = []", "n, found=[]):", &["A fresh process is right and a second call is not"])]
#[ignore = "slow: it starts Python some 30 times"]
#[case::exception("found = []", "found = [] if n < 5 else 1 // 0", &["crash at n = 5", "ZeroDivisionError"])]
fn a_faulty_source_file_is_explained(#[case] from: &str, #[case] to: &str, #[case] told: &[&str]) {
    if has("python3") {
        let folder = folder(&[("my solution.py", &RIGHT.replace(from, to))]);
        fails_and_reproduces(folder.path(), "1..5 --source 'my solution.py'", told);
    }
}

#[test]
fn a_crash_beyond_the_judges_sizes_ends_the_range() {
    if has("python3") {
        let folder = folder(&[("a.py", &RIGHT.replace("found = []", "found = [] if n < 10 else 1 // 0"))]);
        let text = verify(folder.path(), "--source a.py", 0);
        let told =
            ["lists all, n = 1..9", "It was written for sizes up to n = 9, and has no answer at n = 10."];
        assert!(told.iter().all(|phrase| text.contains(phrase)), "{text}");
    }
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_fault_is_shown_within_the_sizes_given() {
    if has("python3") {
        let folder = folder(&[("a.py", &RIGHT.replace("return found", "return found[n in (1, 6):]"))]);
        let told = ["wrong answer at n = 6", "missing board", " verify 6 --source a.py"];
        fails_and_reproduces(folder.path(), "4..7 --source a.py", &told);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_ignores_a_constraint_fails() {
    let arguments = "4 --queen 0,0 --exec-count \"sh -c 'echo 2' {file}\"";
    fails_and_reproduces(folder(&[]).path(), arguments, &["at n = 4 with 1 fixed queen", "no constraints"]);
}

#[test]
#[ignore = "slow: it builds C++ twice, once with sanitizers"]
fn a_crash_shows_its_last_words() {
    if has("g++") {
        let folder = folder(&[("fixed.cpp", FIXED_ARRAY)]);
        let text = verify(folder.path(), "--source fixed.cpp", 1);
        assert!(["crash at n = 9", "out_of_range"].iter().all(|phrase| text.contains(phrase)), "{text}");
    }
}

#[test]
fn a_folder_of_submissions_gets_a_row_for_each() {
    if has("python3") {
        let first_only = RIGHT.replace("return found", "return found[:1]");
        let folder = folder(&[("ada.py", "def ("), ("=bo.py", &first_only), ("cy.py", RIGHT)]);
        let csv = verify(folder.path(), "1..6 --source-dir . --format csv", 1);
        let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').take(2).collect()).collect();
        assert_eq!(
            rows,
            [
                ["solver", "verdict"],
                ["'=bo.py", "wrong answer"],
                ["ada.py", "compile error"],
                ["cy.py", "pass"]
            ]
        );
    }
}

#[test]
fn json_carries_the_failure() {
    if has("python3") {
        let folder = folder(&[("first.py", &RIGHT.replace("return found", "return found[:1]"))]);
        let report: Value =
            serde_json::from_str(&verify(folder.path(), "1..4 --source first.py --format json", 1)).unwrap();
        let (solver, failure) = (&report["solvers"][0], &report["solvers"][0]["failure"]);
        assert_eq!((&report["passed"], &solver["verdict"]), (&json!(false), &json!("wrong_answer")));
        assert_eq!(solver["covered"]["sizes"], json!([1, 2, 3]));
        assert_eq!(
            [&failure["problem"]["n"], &failure["given"], &failure["expected"]],
            [&json!(4), &json!("1"), &json!("2")]
        );
        assert_eq!(failure["boards"], json!([{ "role": "missing", "columns": [2, 0, 3, 1], "marked": [] }]));
    }
}

#[cfg(unix)]
#[test]
fn the_failing_problem_can_be_given_to_count() {
    let folder = folder(&[]);
    let ignores_constraints = "--exec-count \"sh -c 'echo 92' {file}\"";
    let arguments =
        format!("8 --queen a1 --block b5 --exclude-diagonal sum:3 {ignores_constraints} --format json");
    let report: Value = verify(folder.path(), &arguments, 1).parse().unwrap();
    let failure = &report["solvers"][0]["failure"];
    let expected = format!("-\t{}\n", failure["expected"].as_str().unwrap());
    queens("count -").write_stdin(format!("{:#}", failure["problem"])).assert().success().stdout(expected);
}
