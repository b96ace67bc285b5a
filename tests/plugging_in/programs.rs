//! Working out how to run a source file, and the verdicts on it.

use rstest::rstest;

use super::{SOLUTIONS_PY, UserFolder};
use crate::support::has;

const SHARED: &str = "
def solutions(n, above=()):
    if len(above) == n:
        return [above]
    free = [c for c in range(n) if all(abs(c - q) not in (0, len(above) - r) for r, q in enumerate(above))]
    return [board for c in free for board in solutions(n, above + (c,))]
def draw(board):
    print('\\n'.join('. ' * c + 'Q ' + '. ' * (len(board) - c - 1) for c in board) + '\\n')
";

/// A folder with `a.py`, which may use the two functions above.
fn python(code: &str) -> Option<UserFolder> {
    let program = format!("import sys; from shared import *\n{code}");
    has("python3").then(|| UserFolder::with(&[("shared.py", SHARED), ("a.py", &program)]))
}

#[rstest]
#[case::argument(
    "for b in solutions(int(sys.argv[1])): print(list(map(list, enumerate(b))))",
    "--takes argument --task list --board-format pairs --base 0"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::prompt(
    "for b in solutions(int(input('n? ')))[:1]: draw(b)",
    "--takes stdin --task any --board-format grid"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::cases(
    "for _ in range(int(input())): print(len(solutions(int(input()))))",
    "--takes cases --task count"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::series(
    "print(*[len(solutions(n)) for n in iter(lambda: int(input()), 0)])",
    "--takes series --task count"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::files(
    "open('out.txt', 'w').write(str(solutions(int(open('input.txt').read()))))",
    "--takes stdin --task list --board-format columns --base 0"
)]
#[case::fixed(
    "N = 6\nfor b in solutions(N): draw(b)",
    "--takes nothing --size 6 --task list --board-format grid"
)]
#[case::other_name(
    "def helper(n): return n * n\ndef place(n): return solutions(n)",
    "--function place --answer returned --task list --board-format columns --base 0"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::function_beside_a_fixed_size(
    "def show(n):\n for b in solutions(n): draw(b)\nshow(4)",
    "--function show --answer printed --task list --board-format grid"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::function_for_that_size_alone(
    "def show(n):\n for b in solutions(n) * (n > 1): draw(b)\nshow(6)",
    "--function show --answer printed --task list --board-format grid"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_judges_name_for_one_board(
    "def nQueen(n): return [c + 1 for b in solutions(n)[:1] for c in b] or [-1]",
    "--function nQueen --answer returned --task any --board-format columns --base 1"
)]
fn the_way_is_worked_out_and_the_options_pin_it(#[case] code: &str, #[case] options: &str) {
    let Some(work) = python(code) else { return };
    let targets = if options.contains("--size") || code.contains("n > 1") { "6" } else { "1..5" };
    work.run(&format!("verify {targets} a.py")).says(0, &[&format!("options: {options}\n")]);
    work.run(&format!("verify 6 a.py {options}")).says(0, &[&format!("options: {options}\n")]);
}

const UP_TO_EIGHT: &str = "if n > 8: sys.exit('n must be at most 8')\n";
const FROM_FOUR: &str = "n = int(sys.argv[1])\nif n < 4: sys.exit('N must be at least 4')\n";

#[rstest]
#[case::exits(FROM_FOUR, "N must be at least 4")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::raises(
    "n = int(input())\nif n < 4: raise ValueError('n must be 4 or more')\n",
    "n must be 4 or more"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::asks_again(
    "n = 0\nwhile n < 4: n = int(input('Give a size above three: '))\n",
    "Give a size above three"
)]
fn a_refusal_of_small_boards_is_a_note(#[case] start: &str, #[case] words: &str) {
    let Some(work) = python(&format!("{start}{UP_TO_EIGHT}for b in solutions(n): draw(b)")) else { return };
    work.run("verify a.py").says(0, &["lists all, n = 4..8", words]);
}

#[test]
fn a_fault_is_shown_within_the_sizes_asked_for() {
    let Some(work) = python(&format!("{FROM_FOUR}for b in solutions(n)[n == 6:]: draw(b)")) else { return };
    work.run("verify 4..7 a.py").says(1, &["wrong answer at n = 6", "missing board", "verify 6 "]);
}

#[rstest]
#[case::total(
    "all = solutions(int(input()))\nfor b in all: draw(b)\nprint('Total:', len(all) + 7)",
    "disagrees"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::shared_list("def solveNQueens(n): return [['.' * n] * n for _ in solutions(n)]", "the same")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::one_short("for b in solutions(int(input()))[1:]: draw(b)", "wrong answer")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::wrong_count("print(len(solutions(int(input()))) + 1)", "wrong answer")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::fixed_wrong_count("N = 8\nprint(len(solutions(N - 1)))", "counted 40")]
#[case::right_helper("def boards(n): return solutions(n)\ndef solveNQueens(n): return []", "wrong answer")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::right_only_in_its_main(
    "def solveNQueens(n): return solutions(n)[:2]\nprint(solveNQueens(4))",
    "wrong answer at n = 5"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::right_print(
    "def solveNQueens(n):\n print(solutions(n))\n return []\nif __name__ == '__main__': solveNQueens(4)",
    "wrong answer"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::one_board_for_a_judge(
    "class Solution:\n def solveNQueens(self, n): return ['.' * c + 'Q' + '.' * (n - c - 1) for b in solutions(n)[:1] for c in b]\nprint(Solution().solveNQueens(4))",
    "not a board"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::the_same_board(
    "all = solutions(int(input('Enter n')))\nfor b in all: print('Solution'), draw(all[0])",
    "wrong answer"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::each_board_twice("N = 6\nfor b in solutions(N): draw(b), draw(b)", "wrong answer")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::right_by_its_own_word(
    "k = len(solutions(int(input())))\nprint(f'Found {2 * k} solutions (expected {k})')",
    "wrong answer"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::right_only_by_default(
    "n = int(sys.argv[1]) if sys.argv[1:] else 8\nprint(len(solutions(8)) * (n == 8))",
    "wrong answer"
)]
#[case::while_loading("1 / 0\ndef totalNQueens(n): return 1", "\"a.py\", line 2")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::unknown_form("for b in solutions(int(input())): print('board', hex(hash(b)))", "unreadable output")]
fn a_fault_gets_its_own_verdict(#[case] code: &str, #[case] phrase: &str) {
    let Some(work) = python(code) else { return };
    let run = work.run("verify a.py");
    assert!(!run.says(1, &[phrase]).stdout.contains("compile error"));
}

#[rstest]
#[case::main_crashes(
    "def queens(n): return solutions(n)\nif __name__ == '__main__': queens()",
    3,
    "its main ends in a crash"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::wrong_rival(
    "def search(n): return solutions(n)\ndef count_queens(n): return len(search(n)) // 2",
    3,
    "count_queens(n) gives what looks like a wrong answer"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::stray_count("for b in solutions(int(input())): draw(b)\nprint('Count = 0')", 3, "not their total")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_few("for b in solutions(int(input()))[:3]: draw(b)", 0, "the first few solutions")]
#[ignore = "slow: it starts Python some 30 times"]
#[case::raises(
    "all = solutions(int(input()))\nif not all: raise ValueError('No solution exists')\ndraw(all[0])",
    0,
    "finds one solution, n = 1..6"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::examples(
    "all = solutions(int(input()))\nprint(len(all), 'solutions, such as', all[-1:], all[-2:])",
    0,
    "counts, n = 1..6"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::two_solvers(
    "n = int(input())\nfor name in 'Recursive', 'Iterative': print(name, *solutions(n), sep='\\n')",
    0,
    "lists all, n = 1..6"
)]
#[ignore = "slow: it starts Python some 30 times"]
#[case::a_trace(
    "n = int(input())\nprint('Placing queen at (0, 0)')\nfor b in solutions(n): print('Solution:', b)",
    0,
    "lists all, n = 1..6"
)]
fn the_verdict_says_what_it_leaves_open(#[case] code: &str, #[case] status: i32, #[case] phrase: &str) {
    let Some(work) = python(code) else { return };
    work.run("verify 1..6 a.py").says(status, &[phrase]);
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_search_that_is_stuck_gives_up() {
    let Some(work) = python(
        "n = int(input())\nprint('No solution found within 100 steps') if n == 7 else draw(solutions(n)[0])",
    ) else {
        return;
    };
    work.run("verify 4..7 a.py").says(3, &["gave up"]);
}

#[test]
fn an_option_that_does_not_suit_the_file_is_named() {
    let Some(work) = python("def place(n): return solutions(n)").filter(|_| has("gcc")) else { return };
    work.write("b.c", "int totalNQueens(int n) { return n; }");
    work.run("count 4 a.py --function plaice").says(1, &["no function of that name"]);
    work.run("count 4 b.c --takes stdin").says(1, &["it has no main"]);
    work.run("count 4 a.py --size 4000000000").says(2, &["from 1 to 10000"]);
}

const BLOCKED: &str =
    "print(sum(all(rows[r][c] != '*' for r, c in enumerate(b)) for b in solutions(len(rows))))";

#[rstest]
#[case::cses("rows = [input() for _ in range(8)]", "--queen a1", "4\n", "--takes grid --size 8")]
#[case::uva("rows = [input() for _ in range(int(input()))]", "--queen a1", "4\n", "--takes uva")]
#[case::file(
    "rows = open(sys.argv[1]).read().split()",
    "--block a1 --takes file --file-format grid --size 8",
    "88\n",
    "--takes file"
)]
fn a_grid_is_sent(#[case] start: &str, #[case] options: &str, #[case] count: &str, #[case] way: &str) {
    let Some(work) = python(&format!("{start}\n{BLOCKED}")) else { return };
    work.run(&format!("count 8 a.py {options}")).says(0, &[way]).prints(count);
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_program_that_ignores_its_grid_fails() {
    let Some(work) = python("sys.stdin.read()\nN = 8\nprint(len(solutions(N)))") else { return };
    work.run("verify a.py").says(3, &["--takes grid --size 8"]);
    work.run("verify a.py --takes grid").says(1, &["wrong answer"]);
}

/// Counts in C, with `room` for the diagonals.
fn counter(room: &str, main: &str) -> String {
    format!(
        "#include <stdio.h>
        int n, count, down[16], rising[32];
        void place(int row, int *falling) {{
            count += row == n;
            for (int c = 0; c < n && row < n; c++) {{
                if (down[c] || rising[row + c] || falling[row - c + n - 1]) continue;
                down[c] = rising[row + c] = falling[row - c + n - 1] = 1;
                place(row + 1, falling);
                down[c] = rising[row + c] = falling[row - c + n - 1] = 0;
            }}
        }}
        {main} main() {{ int falling[{room}] = {{0}}; scanf(\"%d\", &n); place(0, falling); printf(\"%d ways\\n\", count); }}"
    )
}

#[rstest]
#[case::void_main("32", "void", 0, "exit status of its own")]
#[case::past_the_end("12", "int", 1, "a.c:6")]
fn c_is_verified_with_checks(
    #[case] room: &str,
    #[case] main: &str,
    #[case] status: i32,
    #[case] phrase: &str,
) {
    if has("gcc") {
        UserFolder::with(&[("a.c", &counter(room, main))]).run("verify 7 a.c").says(status, &[phrase]);
    }
}

#[test]
fn test_cases_are_found_though_c_reads_on_without_them() {
    if has("gcc") {
        let cases = "int t; scanf(\"%d\", &t); for (int i = 0; i < t; i++, count = 0) { scanf(\"%d\", &n);";
        let source = counter("32", "int").replace("scanf(\"%d\", &n);", cases).replace(" ways", "") + "}";
        UserFolder::with(&[("a.c", &source)]).run("count 7 a.c").says(0, &["--takes cases"]).prints("40\n");
    }
}

#[test]
#[ignore = "slow: it verifies two programs before it times them"]
fn bench_compares_files_of_different_kinds() {
    if let Some(work) = python("for b in solutions(int(input())): draw(b)").filter(|_| has("gcc")) {
        work.write("b.c", counter("32", "int"));
        work.run("bench 6 a.py b.c --rounds 1")
            .says(0, &["a.py: a program with n on standard input", "b.c: a program"]);
    }
}

#[test]
fn a_list_of_solvers_takes_the_same_options() {
    let Some(work) = python("def a(n): return len(solutions(n))\ndef b(n): return solutions(n)") else {
        return;
    };
    work.write(
        "s.toml",
        "version = 1\n[[solver]]\nname = 'x'\nsource = 'a.py'\nfunction = 'a'\ntask = 'count'",
    );
    work.run("count 7 --solvers s.toml").says(0, &["the function a(n)"]).prints("40\n");
    work.run("verify 5 a.py").says(0, &["the function b(n)", "Also checked: the function a(n)"]);
}

#[test]
fn code_in_a_manifest_is_never_run() {
    let work = UserFolder::with(&[
        ("a.py", &format!("{SOLUTIONS_PY}\nopen(sys.path[-1] + '/ran', 'w')")),
        ("m.tsv", "file\na.py\n"),
    ]);
    let run = work.run("count --manifest m.tsv");
    assert!(!run.says(2, &["a.py"]).stderr.contains("--takes") && !work.0.path().join("ran").exists());
}
