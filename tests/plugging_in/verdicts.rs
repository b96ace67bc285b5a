//! A pass means right: all that a file claims is judged, and what only looks like a fault is partial.

use rstest::rstest;

use super::{SOLUTIONS_PY, UserFolder};
use crate::support::has;

/// Python that defines `extend(n, [])`, which yields the solutions. No function in it takes n alone.
const SEARCH_PY: &str = "
import sys
def extend(n, above):
    if len(above) == n:
        yield above
    for c in range(n):
        if all(abs(c - d) not in (0, len(above) - r) for r, d in enumerate(above)):
            yield from extend(n, above + [c])
";

/// C that defines `ways(0)`, the count for the global `n`, with room for `ROWS` rows.
const WAYS_C: &str = "
#include <stdio.h>
#include <stdlib.h>
int n, at[ROWS];
long ways(int row) {
    long sum = row == n;
    for (int c = 0, r; row < n && c < n; c++) {
        for (r = 0; r < row && at[r] != c && abs(at[r] - c) != row - r;) r++;
        if (r == row) { at[row] = c; sum += ways(row + 1); }
    }
    return sum;
}
";

#[track_caller]
fn python(text: &str, arguments: &str, status: i32, phrases: &[&str]) {
    if has("python3") {
        UserFolder::with(&[("a.py", text)]).run(&format!("verify a.py {arguments}")).says(status, phrases);
    }
}

#[rstest]
#[ignore = "slow: it starts Python some 30 times"]
#[case::one_size_too_small(
    "print('Solutions:', len(list(solutions(int(input()) - 1))))",
    1,
    "wrong answer at n = 4"
)]
#[case::a_wrong_total(
    "print(*solutions(6), 'Total solutions: 5', sep='\\n')",
    1,
    "5, disagrees with the 4 boards"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_wrong_row(
    "for n in range(4, 8): print(f'n = {n}:', len(list(solutions(n))) + (n == 5))",
    1,
    "counted 11, not 10"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_table_one_row_out(
    "for n in range(7): print(n, '|', len(list(solutions(n + 1))))",
    1,
    "wrong answer"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_wrong_count_of_classes(
    "all = len(list(solutions(int(input())))); print('Total:', all); print('Up to symmetry:', all // 2)",
    1,
    "up to symmetry, it counted 2, not 1"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::always_no_solution("int(input()); print('No solution')", 1, "wrong answer at n = 4")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_crash("for board in solutions(input()): print(board)", 3, "--takes stdin")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::right(
    "for board in solutions(int(input())): print(board)",
    0,
    "Also checked: the function solutions(n)"
)]
fn a_right_function_does_not_excuse_its_main(#[case] main: &str, #[case] status: i32, #[case] phrase: &str) {
    python(&format!("{SOLUTIONS_PY}if __name__ == '__main__':\n    {main}\n"), "4..6", status, &[phrase]);
}

#[rstest]
#[case::wrong_at_one_size("count", "- (n == 5)", 1, "it counted 9, not 10")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::always_double("count", "* 2", 3, "--function count --answer returned")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::for_the_next_size("count", "* 0 + len(list(extend(n + 1, [])))", 3, "--function count")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::meant_to_be_half("count_half", "// 2", 0, "pass")]
fn a_right_main_does_not_excuse_a_function(
    #[case] name: &str,
    #[case] change: &str,
    #[case] status: i32,
    #[case] phrase: &str,
) {
    let main = "if __name__ == '__main__':\n    for board in extend(int(input()), []): print(board)";
    let text = format!("{SEARCH_PY}def {name}(n):\n    return len(list(extend(n, []))) {change}\n{main}\n");
    python(&text, "4..6", status, &[phrase]);
}

#[test]
fn a_judges_function_is_judged_alone() {
    let function = "def totalNQueens(n):\n    return len(list(extend(n, [])))";
    python(
        &format!("{SEARCH_PY}{function}\nprint('Total:', totalNQueens(6) + 1)\n"),
        "4..6",
        0,
        &["LeetCode"],
    );
}

#[rstest]
#[case::the_total_twice(
    "all = list(extend(int(input()), []))\nprint(*all, len(all), len(all), sep='\\n')",
    0,
    "lists all"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::its_last_board_after_a_failure(
    "n = int(input())\nfound = next(extend(n, []), None)\nprint(found or f'FAIL\\n{list(range(n))}')",
    0,
    "finds one solution, n = 1, 4..6"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::swapped_words(
    "n = int(input())\nprint(len(list(extend(n, []))), 'queens have', n, 'solutions')",
    1,
    "unreadable output"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::its_best_board_with_conflicts(
    "n = int(input())\nfound = next(extend(n, []), None)\nprint(found or list(range(n)))\nprint('Conflicts:', 0 if found else 1)",
    0,
    "finds one solution"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_board_that_it_rates_as_solved(
    "n = int(input())\nprint(next(extend(n, []), list(range(n))))\nprint('Conflicts: 0')",
    1,
    "wrong answer at n = 2"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::the_input_is_not_the_size(
    "N = 8\nfor c in list(extend(N, []))[int(input())]: print(*(int(c == at) for at in range(N)))",
    1,
    "unreadable output"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_crash_below_the_default_size(
    "n = int(sys.argv[1]) if sys.argv[1:] else 8\nprint(len(list(extend(n, []))) + [0][n < 8])",
    1,
    "crash at n = "
)]
fn only_what_is_wrong_is_blamed(#[case] main: &str, #[case] status: i32, #[case] phrase: &str) {
    python(&format!("{SEARCH_PY}{main}\n"), "1..6", status, &[phrase]);
}

#[test]
#[ignore = "slow: the helper gets 40 chances on each small board"]
fn a_random_helper_is_no_solver() {
    let helper = "import random\ndef start(n):\n    return random.sample(range(n), n)";
    let text = format!("{SEARCH_PY}{helper}\nprint(next(extend(6, [])))\n");
    python(&text, "--incomplete --repeat 3", 0, &["finds one solution, n = 6 only"]);
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_program_that_only_borrows_a_judges_name_is_judged_whole() {
    let function = "def solveNQueens(n):\n    return list(extend(n, []))";
    let main = "if __name__ == '__main__':\n    print('Total:', len(solveNQueens(int(input()))) - 1)";
    python(&format!("{SEARCH_PY}{function}\n{main}\n"), "4..6", 1, &["wrong answer at n = 4"]);
}

#[rstest]
#[case::always("1", 0, "exit status of its own")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::where_there_is_no_solution("n in (2, 3)", 0, "pass")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::at_one_small_size("n == 3", 1, "crash at n = 3")]
#[case::at_one_size("n == 5", 1, "crash at n = 5")]
fn an_exit_status_is_a_habit_only_if_it_always_comes(
    #[case] when: &str,
    #[case] status: i32,
    #[case] phrase: &str,
) {
    let main = format!("n = int(input())\nfor board in extend(n, []): print(board)\nsys.exit(int({when}))\n");
    python(&format!("{SEARCH_PY}{main}"), "2..6", status, &[phrase]);
}

#[rstest]
#[ignore = "slow: it starts Python some 30 times"]
#[case::the_first_three("found[:3]", 0, "finds one solution, n = 4..6")]
#[case::one_for_each_first_column(
    "{board[0]: board for board in found}.values()",
    1,
    "it listed 5 boards, not 10"
)]
fn some_of_the_boards_are_no_listing(#[case] shown: &str, #[case] status: i32, #[case] phrase: &str) {
    let main = format!("found = list(extend(int(input()), []))\nfor board in {shown}: print(board)\n");
    python(&format!("{SEARCH_PY}{main}"), "4..6", status, &[phrase]);
}

#[rstest]
#[case::a_table("print(KNOWN[n])", 3, "looks its answers up in a table")]
#[case::a_search_that_checks_itself(
    "total = len(list(extend(n, [])))\nassert total == KNOWN[n]\nprint(total)",
    0,
    "pass"
)]
fn a_table_of_answers_is_told_from_a_test(#[case] rest: &str, #[case] status: i32, #[case] phrase: &str) {
    let text = format!("{SEARCH_PY}KNOWN = [1, 1, 0, 0, 2, 10, 4, 40, 92]\nn = int(input())\n{rest}\n");
    python(&text, "4..6", status, &[phrase]);
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_grid_that_is_read_and_ignored_is_partial_until_it_is_given() {
    let text = format!("{SEARCH_PY}rows = sys.stdin.read().split()\nprint(len(list(extend(8, []))))\n");
    python(&text, "", 3, &["counts, n = 8 only", "settle: ", "--takes grid --size 8"]);
    python(&text, "--takes grid --size 8", 1, &["wrong answer"]);
}

#[test]
#[ignore = "slow: it starts Python for three seconds on end"]
fn a_search_that_never_solves_a_size_is_partial() {
    let main = "n = int(input())\nprint('gave up' if n == 6 else next(extend(n, [])))\n";
    python(&format!("{SEARCH_PY}{main}"), "5..6 --incomplete --repeat 30", 3, &["found nothing at n = 6"]);
}

#[test]
fn boards_that_are_only_colours_are_quoted() {
    let main =
        "for c in next(extend(int(sys.argv[1]), [])): print('\\033[40m  ' * c + '\\033[41m  \\033[0m')\n";
    python(&format!("{SEARCH_PY}{main}"), "", 1, &["unreadable output", r"\u{1b}[41m"]);
}

#[test]
#[ignore = "slow: it builds a file four times, and runs each build on every size"]
fn a_crash_from_nine_is_partial_and_the_command_settles_it() {
    if has("gcc") {
        let main = "int main(int count, char **words) { n = atoi(words[1]); printf(\"%ld\\n\", ways(0)); }";
        let work = UserFolder::with(&[("a.c", &format!("#define ROWS 8{WAYS_C}{main}"))]);
        let told =
            ["right: counts, n = 1..8", "in doubt: crash at n = 9", "verify 1..8 --source a.c", "1 partial"];
        work.run("verify a.c").says(3, &told);
        work.run("verify 1..8 --source a.c --format json").says(0, &[r#""verdict": "pass""#]);
    }
}

#[rstest]
#[ignore = "slow: it builds a file twice, and runs each build on every size"]
#[case::unset_heap("long *sum = malloc(64); *sum += ways(0); printf(\"%ld\\n\", *sum);")]
#[case::only_when_optimised(
    "\n#ifdef __SANITIZE_ADDRESS__\nprintf(\"%ld\\n\", ways(0));\n#else\nprintf(\"%ld\\n\", ways(0) + (n == 7));\n#endif\n"
)]
fn each_build_must_be_right(#[case] rest: &str) {
    if has("gcc") {
        let text = format!("#define ROWS 20{WAYS_C}int main(void) {{ scanf(\"%d\", &n); {rest} }}");
        let run = UserFolder::with(&[("a.c", &text)]).run("verify 4..7 a.c");
        assert!(matches!(run.status, Some(1 | 3)), "{}", run.stdout);
    }
}

#[test]
fn a_broken_set_up_is_not_the_programs_fault() {
    if has("gcc") {
        let work = UserFolder::with(&[("a.c", "int totalNQueens(int n) { return n; }")]);
        let mut command = crate::support::queens("verify a.c --format json");
        let output = command.current_dir(&work.0).env("CC", "gcc -Wl,--no-such-flag").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() == Some(2) && said.contains(r#""verdict": "setup_failed""#), "{said}");
    }
}

#[test]
fn a_sat_solver_may_exit_with_30() {
    let solver = r#"sh -c 'echo s SATISFIABLE; echo v 1 0; exit 30' {file}"#;
    UserFolder::with(&[])
        .run(&format!("solve 1 --any --format columns --file-format dimacs --exec-any \"{solver}\""))
        .prints("0\n");
}
