//! `queens solve` and `queens strategies`.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use crate::support::{QUEENS, output, queens};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

fn boards(arguments: &str) -> Vec<Vec<u32>> {
    let text = output(&format!("{arguments} --format columns"));
    text.lines().map(|line| line.split(' ').map(|column| column.parse().unwrap()).collect()).collect()
}

fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(QUEENS);
    command.args(shlex::split(arguments).unwrap()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[rstest]
#[case("solve 4", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n")]
#[case("solve 4 --limit 1 --format JSON", "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n")]
#[case("solve 4 --format algebraic", "b4 d3 a2 c1\nc4 a3 d2 b1\n")]
#[case("solve 4 --limit 1 --format fen", "1Q2/3Q/Q3/2Q1\n")]
#[case("solve 0 --format json", "[[]]\n")]
#[case("solve 8 --limit 0 --format json", "[]\n")]
fn piped_output_is_exactly_the_format(#[case] arguments: &str, #[case] expected: &'static str) {
    queens(arguments).assert().success().stdout(expected).stderr("");
}

#[rstest]
#[case("solve 3", "")]
#[case("solve 3 --format json", "[]\n")]
#[case("solve 2 --any", "")]
#[case("solve 8 --queen a1 --queen h8 -s dlx --sorted", "")]
fn no_solution_is_an_answer(#[case] arguments: &str, #[case] expected: &'static str) {
    queens(arguments).assert().success().stdout(expected).stderr(contains("no solution"));
}

#[rstest]
fn every_way_to_a_sorted_list_gives_the_same_one(
    #[values("11", "10 --block a1 --queen c7", "9 --unique", "10 --limit 17")] problem: &str,
    #[values("", "--threads 3", "-s dlx")] way: &str,
) {
    let expected = boards(&format!("solve {problem} -s naive"));
    assert!(expected.len() > 10 && expected.is_sorted());
    assert_eq!(boards(&format!("solve {problem} --sorted {way}")), expected);
}

#[test]
fn only_a_named_strategy_lists_a_free_board_in_its_own_order() {
    assert!(boards("solve 10 --threads 3").is_sorted());
    assert!(!boards("solve 10 -s dlx").is_sorted());
    assert_eq!(boards("solve 8 --unique -s dlx").len(), 12);
}

#[rstest]
#[case("solve 100000 --any")]
#[case("solve 50 -s formula --limit 1")]
#[case("solve 50 -s repair --limit 1")]
#[case("solve 1000 --queen 5,5 --limit 1")]
fn one_solution_comes_from_strategies_that_find_only_one(#[case] arguments: &str) {
    let [board] = &boards(arguments)[..] else { panic!("not one board") };
    let problem = queens::Problem::new(arguments.split(' ').nth(1).unwrap().parse().unwrap());
    assert_eq!(queens::check(problem, board), Ok(()));
}

#[rstest]
#[case("solve 100000 --any", "--format columns")]
#[case("solve 100000 --any --format json", "--format columns")]
#[case("solve 1001 --any --format svg", "--format columns")]
#[case("solve 11 --format svg", "add --limit")]
#[case("solve 33", "--any")]
#[case("solve 8 -s formula", "--any")]
#[case("solve 8 -s join", "does not list")]
#[case("solve 65 -s bitmask", "up to 64")]
#[case("solve 8 -s naive,dlx", "one strategy")]
#[case("solve 8 --unique --block a1 --format json", "free board")]
#[case("solve 8 --any --sorted", "cannot be used with")]
#[case("solve 4..6", "one problem")]
fn what_cannot_be_done_is_refused_with_nothing_printed(#[case] arguments: &str, #[case] message: &str) {
    queens(arguments).assert().code(2).stdout("").stderr(contains(message));
}

#[rstest]
fn a_sheet_of_solutions_fits_a4_and_us_letter(
    #[values("6", "8", "10", "40 --any", "5 --limit 2")] arguments: &str,
) {
    let svg = output(&format!("solve {arguments} --format svg"));
    let millimetres = |name: &str| {
        let pixels: f64 =
            svg.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
        pixels * 25.4 / 96.0
    };
    assert!((50.0..=190.0).contains(&millimetres("width")) && millimetres("height") <= 255.0);
}

#[test]
fn a_picture_has_each_queen_on_its_square() {
    let svg = output("solve 4 --queen 0,1 --block 3,3 --format svg");
    let (shared, boards) = svg.split_once("</defs>").unwrap();
    assert!(shared.contains(r##""#cross" x="3" y="3""##) && shared.contains(r##""#queen" x="1" y="0""##));
    let queens: Vec<&str> =
        boards.lines().filter_map(|line| line.strip_prefix(r##"<use xlink:href="#queen" "##)).collect();
    assert_eq!(queens, [r#"x="3" y="1"/>"#, r#"x="0" y="2"/>"#, r#"x="2" y="3"/>"#]);
    assert_eq!(output("solve 8 --format svg").matches(r##"href="#board""##).count(), 92);
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let mut child = spawn("solve 22 --format columns");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(first.starts_with("0 2 4 1 3 "), "{first}");
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[rstest]
#[case("--format json -s naive")]
#[case("--format json -s dlx --sorted --limit 3")]
#[case("--format svg -s dlx --sorted --limit 3")]
fn a_timeout_never_closes_the_document(#[case] options: &str) {
    let run = queens(&format!("solve 20 --timeout 200ms {options}")).assert().code(3);
    run.stderr(contains("timed out")).stdout(contains("]]").or(contains("<svg")).not());
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_whole_boards_and_says_that_more_exist() {
    let mut child = spawn("solve 20 --format json -s bitmask");
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(ended.stdout.ends_with(b"\"]"));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("incomplete"));
}

#[cfg(unix)]
#[rstest]
fn a_plugged_in_solvers_invalid_board_is_a_failure(
    #[values("0 1 2 3", "1 3 0 9", "1 3 0")] board: &str,
    #[values("--format json --exec", "--format svg --exec", "--sorted --exec", "--any --exec-any")] how: &str,
) {
    let arguments = format!("solve 4 --board-format columns --base 0 {how} 'echo {board}'");
    queens(&arguments).assert().code(1).stdout("").stderr(contains("wrong answer"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_chessboard_unless_a_format_is_named() {
    if !crate::support::has("script") {
        return;
    }
    let on_terminal = |arguments: &str, no_colour: &str| {
        let mut script = assert_cmd::Command::new("script");
        script.args(["-qec", &format!("{} {arguments}", shlex::try_quote(QUEENS).unwrap()), "/dev/null"]);
        script
            .env_remove("CLICOLOR")
            .env_remove("CLICOLOR_FORCE")
            .env("TERM", "xterm")
            .env("NO_COLOR", no_colour);
        String::from_utf8(script.output().unwrap().stdout).unwrap().replace('\r', "")
    };
    let board = "Solution 1\n 4 · ♕ · · \n 3 · · · ♛ \n 2 ♛ · · · \n 1 × · ♛ · \n   a b c d\n";
    assert_eq!(on_terminal("solve 4 --queen b4 --block a1", "1"), board);
    assert!(on_terminal("solve 4", "").contains("\x1b[48;5;"));
    assert_eq!(on_terminal("solve 4 --format grid", ""), output("solve 4"));
    for (size, no_colour) in [(4, ""), (6, "1"), (10, ""), (26, "1")] {
        let drawn = on_terminal(&format!("solve {size} --any --block a1"), no_colour);
        let valid = format!("ok: 1 board for n = {size}: valid");
        queens("check -").write_stdin(&*drawn).assert().stdout(predicates::str::starts_with(valid));
    }
    queens("count -").write_stdin(board).assert().stdout("-\t1\n");
}

#[test]
fn strategies_shows_each_ones_idea_and_limits() {
    let text = output("strategies --simd portable");
    for solver in queens::registry().iter() {
        assert!(!solver.description().is_empty(), "the built-in {} needs a `description`", solver.name());
        assert!(text.contains(solver.description()), "{text}");
    }
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("bitmask list, count, find any, trace 64 all sorted -"), "{text}");
    assert!(text.contains("Vector path in use: portable"));
}

#[cfg(unix)]
#[test]
fn strategies_shows_plugged_in_ones() {
    let text = output("strategies --exec-count 'echo 92'");
    assert!(text.lines().any(|line| line.starts_with("echo") && line.contains("own process")), "{text}");
}

#[test]
fn a_picture_of_the_bare_puzzle_does_not_say_that_it_has_no_solution() {
    let picture = output("solve 4 --queen 0,1 --format svg --limit 0");
    assert!(picture.contains("<title>n = 4 with 1 fixed queen: the board to fill</title>"), "{picture}");
}

#[rstest]
#[cfg(unix)]
#[case("8 --exec true", "0 boards, not 92")]
#[case("8 --exec true --any", "wrong answer")]
#[case("8 --exec-any true --any", "there is one")]
#[case("4 --exec 'echo 1 3 0 2'", "1 board, not 2")]
#[case("4 --exec 'echo 1 3 0 2' --sorted", "1 board, not 2")]
#[case("4 --exec 'echo 1 3 0 2' --unique", "1 board, not 2")]
#[case("4 --exec 'echo 1 3 0 2' --limit 2", "1 board, not 2")]
fn a_program_that_misses_solutions_exits_with_1(#[case] arguments: &str, #[case] message: &str) {
    queens(&format!("solve {arguments}")).assert().code(1).stderr(contains(message));
}
