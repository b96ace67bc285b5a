//! Targets and `convert`, through the binary.

use std::fs;
use std::path::Path;

use crate::support::{output, queens, skip};
use predicates::prelude::PredicateBooleanExt;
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
#[case("8 --queen -1,2", "give a square as")]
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
#[case("8/8/8/3Q4/1Q6/8/8/8")]
#[case("'8/8/8/3Q4/1Q6/8/8/8 w - - 0 1'")]
#[case("8 b4 d5")]
#[case("8 'b4 d5'")]
#[case("'8: b4, d5'")]
#[case("8 --queen Qb4 --queen QD5")]
#[case("8 --queen 'b4 d5'")]
fn a_position_may_be_typed(#[case] arguments: &str) {
    assert_eq!(output(&format!("count {arguments}")), "2\n");
}

#[test]
fn squares_without_a_size_are_told_to_have_one() {
    queens("count b4 d5").assert().code(2).stderr(contains("a square needs a size"));
    queens("count day1 day2").assert().code(2).stderr(contains("day1: there is no such file\n"));
}

#[rstest]
#[case::labels("  a b c d\n4 . Q . .\n3 . . . .\n2 . . . .\n1 . . . .\n")]
#[case::bits("0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n")]
#[case::bars("| |Q| | |\n| | | | |\n| | | | |\n| | | | |\n")]
#[case::fenced("```text\n.Q..\n....\n....\n....\n```\n")]
#[case::boxes("[ ][Q][ ][ ]\n[ ][ ][ ][ ]\n[ ][ ][ ][ ]\n[ ][ ][ ][ ]\n")]
#[case::headings("No. 1\n4 4\n. Q . .\n. . . .\n. . . .\n. . . .\n")]
#[case::comment("[FEN \"1Q2/4/4/4 w - - 0 1\"]\n{Add three queens to Qb4}\n")]
#[case::pgn("[Event \"Puzzle\"]\n[FEN \"1Q2/4/4/4 w - - 0 1\"]\n\n*\n")]
#[case::squares("n = 4\nQb4\n")]
fn a_puzzle_may_be_drawn_as_a_board_is(#[case] text: &str) {
    queens("convert - --to json").write_stdin(text).assert().stdout(output("convert 4 b4 --to json"));
}

#[rstest]
fn an_instance_in_a_second_format_is_no_title(
    #[values("1Q2/4/4/4", ".Q..\n....\n....\n....\n")] first: &str,
    #[values("8: b4 d5", "{\"n\": 8}")] second: &str,
) {
    let text = format!("{first}\n{second}\n{first}");
    queens("count -").write_stdin(text).assert().code(2).stdout("-#1\t1\n-#2\terror\n-#3\t1\n");
}

#[test]
fn each_position_on_a_line_is_answered() {
    queens("count -").write_stdin("1Q2/4/4/4, Q3/4/4/4").assert().success().stdout("-#1\t1\n-#2\t0\n");
}

#[rstest]
#[case("8 a1 c3", "the fixed queens at 5,2 (c3) and 7,0 (a1) attack each other along a diagonal")]
#[case(
    "50000000 --queen 0,7 --queen 9,7",
    "the fixed queens at 0,7 and 9,7 attack each other along a column"
)]
#[case("4 b4 --block d3", "every square of row 1 is attacked by a fixed queen or blocked")]
fn a_plain_reason_for_no_solution_is_given(
    #[values("count", "solve", "solve --any")] command: &str,
    #[case] problem: &str,
    #[case] reason: &str,
) {
    queens(&format!("{command} {problem}")).assert().success().stderr(contains(reason));
}

/// A board of 24 rows, of which rows 5 and 9 are blocked but for column 7. Searching it takes half an hour.
fn crowded() -> String {
    let blocked = [5, 9].into_iter().flat_map(|row| (0..24).map(move |column| [row, column]));
    format!(r#"{{"n":24,"blocked":{:?}}}"#, Vec::from_iter(blocked.filter(|square| square[1] != 7)))
}

#[rstest]
fn rows_that_share_too_few_columns_are_not_searched(
    #[values(
        "count",
        "count --limit 5",
        "count --estimate",
        "count --checkpoint saved",
        "solve",
        "solve --sorted"
    )]
    command: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let run =
        queens(&format!("{command} - --timeout 100s")).current_dir(&folder).write_stdin(crowded()).assert();
    let run = run.success().stdout(if command.starts_with("count") { "-\t0\n" } else { "" });
    run.stderr(contains("rows 5 and 9 need a column each, but have open squares only in column 7"));
}

#[test]
fn the_library_does_not_search_them_either() {
    let [Ok(problem)] = &queens_formats::InstanceReader::default().read(&crowded())[..] else { panic!() };
    let shards =
        [1, 2].map(|number| queens::count_shard(problem, number, 2, None, &queens::Context::new()).unwrap());
    assert_eq!((queens::count(problem), queens::merge(shards)), (Ok(0), Ok(0)));
}

#[rstest]
#[case("count --strategy simd --format csv")]
#[case("bench --strategy simd --rounds 1 --format csv")]
#[case("verify --strategy simd --format csv")]
fn a_named_strategy_does_its_own_work(#[case] command: &str) {
    let run = queens(&format!("{command} -")).write_stdin(crowded()).assert().success();
    run.stdout(contains("simd,").and(contains("inspection").not()));
}

#[rstest]
fn every_command_names_what_it_cannot_use(
    #[values("count", "solve", "verify -s naive", "bench -s naive --rounds 1", "trace", "convert --to json")]
    command: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("set.csv", "file,expected\nfour.json,2\n"),
        ("four.json", r#"{"n": 4}"#),
        ("model.mzn", "int: n;\narray[1..n] of var 1..n: q;\nsolve satisfy;\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let run = |target: &str| queens(&format!("{command} {target}")).current_dir(&folder).assert();
    run("--manifest set.csv").success().stderr(contains("set.csv: not used: the column `expected`"));
    let refused = run("model.mzn").code(2).stdout(if command == "count" { "model.mzn\terror\n" } else { "" });
    refused.stderr(contains("looks like source code").and(contains("\n").count(1)));
}

#[rstest]
fn convert_keeps_the_problem(#[values("json", "param", "grid", "uva", "dzn")] format: &str) {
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
