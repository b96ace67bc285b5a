//! Targets, `check` and `convert`, through the binary.

use std::fs;
use std::path::Path;

use crate::support::{output, queens, skip};
use predicates::str::contains;
use rstest::rstest;

#[rstest]
#[case("-5", "cannot be negative")]
#[case("99999999999999999999", "too large")]
#[case("eight", "is not a size")]
#[case("4 8.5", "is not a size")]
#[case("9..4", "write 4..9")]
#[case("1-99999999", "at most 10000 sizes")]
#[case("", "no target")]
#[case("- -", "only once")]
#[case("8 --queen i1", "from a1 to h8")]
#[case("4..8 --block 4,0", "off the 4×4 board")]
#[case("8 --queen -1,2", "give one square")]
#[case("8 --exclude-diagonal sum:15", "off the 8×8 board")]
#[case("8 --exclude-diagonal 3", "give sum:V")]
fn a_bad_target_is_refused_with_advice(#[case] arguments: &str, #[case] advice: &str) {
    queens(&format!("count {arguments}")).assert().code(2).stdout("").stderr(contains(advice));
}

#[test]
fn both_notations_name_the_same_square() {
    assert_eq!(output("convert 30 --queen AB29 --to json"), output("convert 30 --queen 1,27 --to json"));
}

#[test]
fn a_bad_file_or_instance_loses_no_other_answer() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("holes.txt"), "4 1\n0 1\n4 1\n9 9\n5 0\n0 0\n").unwrap();
    let mut count = queens("count holes.txt absent.txt - 6");
    let answers = "holes.txt#1\t1\nholes.txt#2\terror\nholes.txt#3\t10\nabsent.txt\terror\n-\t92\n6\t4\n";
    let ran = count.current_dir(&folder).write_stdin(r#"{"n": 8}"#).assert().code(2).stdout(answers);
    ran.stderr(contains("holes.txt#2: line 4, column 1"))
        .stderr(contains("absent.txt: there is no such file"));
}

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
#[case(".Q..\n.Q.Q\nQ...\n..Q.", "", "share a row")]
#[case("1 3 0 2\n2 0 3 1\n1 3 0 2", "", "board 3, line 3: it repeats board 1, line 1")]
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
fn convert_keeps_the_problem(#[values("json", "param", "grid", "uva")] format: &str) {
    let problem = "9 --queen 0,1 --block 4,4 --exclude-diagonal sum:8 --exclude-diagonal difference:3";
    let mut count = queens("count - --first-diagonals all");
    count.write_stdin(output(&format!("convert {problem} --to {format}")));
    count.assert().success().stdout(format!("-\t{}", output(&format!("count {problem}"))));
}

/// The CSPLib samples are not part of the project. They are used if they lie beside it.
#[rstest]
#[case::blocked("blocked", |file: &str| file.contains(".28."))]
#[case::diagonals("diagonals", |file: &str| file < "diag-17")]
fn the_quick_published_answers_match(#[case] set: &str, #[case] is_quick: fn(&str) -> bool) {
    let published = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/instances").join(set);
    let Ok(table) = fs::read_to_string(published.join("answers.tsv")) else {
        return skip("the published instances are not beside the project");
    };
    let (header, rows) = table.split_once('\n').unwrap();
    let solvable = header.split('\t').position(|name| name == "solvable").unwrap();
    let (mut manifest, mut expected) = (format!("{header}\n"), String::new());
    for row in rows.lines().filter(|row| is_quick(row)) {
        let cells: Vec<&str> = row.split('\t').collect();
        let path = published.join(cells[0]).display().to_string();
        manifest += &format!("{path}\t{}\n", cells[1..].join("\t"));
        expected += &format!("{path}\t{}\n", cells[solvable]);
    }
    assert!(expected.lines().count() >= 10);
    queens("count --limit 1 --manifest -").write_stdin(manifest).assert().success().stdout(expected);
}
