//! `check` through the binary: its verdict on right boards, wrong boards and text that is neither.

use predicates::str::contains;
use rstest::rstest;

use crate::support::{output, queens};

#[rstest]
fn check_reads_back_what_solve_writes(#[values("grid", "json", "columns", "algebraic", "fen")] format: &str) {
    for (solve, check, verdict) in [
        ("1", "--complete", "ok: 1 board for n = 1"),
        ("3", "--problem 3", "ok: 0 boards for n = 3"),
        ("8", "--complete", "ok: 92 boards for n = 8"),
        ("8 --queen b4", "--complete --queen b4", "ok: 8 boards for n = 8 with 1 fixed queen"),
        ("300 --any", "", "ok: 1 board for n = 300"),
    ] {
        let boards = output(&format!("solve {solve} --format {format}"));
        queens(&format!("check - {check}")).write_stdin(boards).assert().success().stdout(contains(verdict));
    }
}

#[test]
fn check_takes_a_million_queens() {
    let board = output("solve 1000000 --any --format columns");
    queens("check -").write_stdin(board).assert().success().stdout("ok: 1 board for n = 1000000: valid\n");
}

#[rstest]
#[case("0 1 2 3", "", "the queens at 0,0 and 1,1 share a diagonal")]
#[case(".Q..\n.Q.Q\nQ...\n..Q.", "", "row 1 has 2 queens")]
#[case("1 3 0 2\n2 0 3 1\n1 3 0 2", "", "board 3, line 3: it repeats board 1, line 1")]
#[case("0,1,2,3\n1,3,0,2", "", "1 invalid")]
#[case("|1|3|0|2|\n|-------|\n|0|1|2|3|\n|-------|", "", "1 invalid")]
#[case("  row col\n1 1 2\n2 2 4\n3 3 3\n4 4 1", "", "1 board for n = 4: 1 invalid")]
#[case(" [1]  2  4  6  8 10\n [6] 12  1  3  5  7\n[11] 11  9", "", "1 board for n = 12: 1 invalid")]
#[case("1 3 0 2", "--problem 5", "has 4 queens, not 5")]
#[case("1 3 0 2", "--problem 4 --block 0,1", "on a blocked square")]
#[case("1 3 0 2", "--queen 0,2", "fixed queen at 0,2 is missing")]
#[case("1 3 0 2", "--complete", "1 of the 2 solutions missing")]
#[case("1 3 0 2\n1 3 0 2", "--complete", "1 repeated, 1 of the 2 solutions missing")]
#[case("1 3 0 2", "--complete --block 0,0", "this solution is missing")]
#[case("", "", "no boards")]
#[case("No solution", "--problem 6", "4 of the 4 solutions missing")]
#[case("[]", "--problem 6 --block 0,0", "this solution is missing")]
fn check_fails_and_says_why(#[case] boards: &str, #[case] options: &str, #[case] reason: &str) {
    queens(&format!("check - {options}")).write_stdin(boards).assert().code(1).stdout(contains(reason));
}

#[test]
fn check_tells_unreadable_text_from_a_wrong_board() {
    let ran = queens("check -").write_stdin(".Q..\n..\x07Q\nQ...\n..Q.\n").assert().code(2);
    ran.stderr(contains("standard input: line 2, column 3: unknown cell `\\u{7}`"));
}

#[rstest]
#[case("(0,2) (1,0) (2,3) (3,1)", "ok: 1 board for n = 4: valid\n")]
#[case("queen(1,3) queen(2,1) queen(3,4) queen(4,2)", "ok: 1 board for n = 4: valid\n")]
#[case("2 0 3 1\n0 2 4 1 3\n1 3 0 2", "ok: 3 boards for n = 4 and 5: all valid, none repeated\n")]
#[case("2 0 3 1\nc4 a3 d2 b1", "ok: 1 board for n = 4: valid; 1 shown again in another form\n")]
#[case("2 0 3 1\nall done", "ok: 1 board for n = 4: valid; passed over 1 line of other text (line 2)\n")]
fn the_summary_accounts_for_everything(#[case] boards: &str, #[case] summary: &'static str) {
    queens("check -").write_stdin(boards).assert().success().stdout(summary);
}

#[rstest]
#[case("Traceback (most recent call last):\n  File \"q.py\", line 3\nIndexError: list index out of range")]
#[case("Segmentation fault")]
#[case("solutions: 0\nKilled")]
#[case("impossible to open file")]
#[case("0 2 1 oops")]
#[case("=====UNKNOWN=====")]
#[case("s UNKNOWN")]
fn other_text_is_no_proof_that_there_is_no_solution(#[case] text: &str) {
    queens("check - --problem 3").write_stdin(text).assert().code(2).stdout("");
}

#[rstest]
fn a_solver_may_say_that_there_is_no_solution(
    #[values("Solving...\nUNSATISFIABLE\n\nModels : 0", "s UNSATISFIABLE", "=====UNSATISFIABLE=====")]
    text: &str,
) {
    queens("check - --problem 3").write_stdin(text).assert().success();
    queens("check - --problem 4").write_stdin(text).assert().code(1);
}

#[test]
fn a_partial_board_is_pointed_to_solve() {
    let puzzle = "..Q.\n....\n....\n....\n";
    queens("check -").write_stdin(puzzle).assert().code(1).stdout(contains("`queens solve` completes it"));
    queens("solve - --format columns").write_stdin(puzzle).assert().success().stdout("2 0 3 1\n");
}

#[test]
fn a_fen_may_be_typed() {
    assert_eq!(output("check 2Q1/Q3/3Q/1Q2"), "ok: 1 board for n = 4: valid\n");
    queens("check Q3/2Q1/3Q/1Q2").assert().code(1);
}

#[cfg(unix)]
#[rstest]
fn what_check_reads_a_program_may_print(
    #[values(
        "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]",
        "|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |",
        "v <instantiation> <list> q[] </list> <values> 0 1 0x5 1x2 0x5 1 0 </values> </instantiation>"
    )]
    text: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("board.txt"), text).unwrap();
    queens("check board.txt")
        .current_dir(&folder)
        .assert()
        .success()
        .stdout("ok: 1 board for n = 4: valid\n");
    let mut solve = queens("solve 4 --any --format columns --exec-any 'cat board.txt'");
    solve.current_dir(&folder).assert().success().stdout("1 3 0 2\n");
}
