//! Programs that take n by an option or through a menu, and methods that leave their answer in their object.

use rstest::rstest;

use super::{SOLUTIONS_PY, UserFolder};
use crate::support::has;

const SIZE_FLAG: &str = "import argparse
parser = argparse.ArgumentParser()
parser.add_argument('-s', '--seed', type=int)
parser.add_argument('--board-size', type=int, default=6)
n = parser.parse_args().board_size\n";
const MENU: &str = "choice = input('1) help  2) count  3) list  4) quit\\n')\nn = int(input()) if choice in '23' else __import__('sys').exit()\n";
const COUNT: &str = "print(len(list(solutions(n))))";

fn work(code: &str) -> UserFolder {
    UserFolder::with(&[("q.py", SOLUTIONS_PY), ("a.py", &format!("from q import solutions\n{code}"))])
}

#[rstest]
#[case::flag(&format!("{SIZE_FLAG}{COUNT}"), 0, "--args '--board-size {n}'")]
#[case::flag_right_only_at_its_default(&format!("{SIZE_FLAG}print(len(list(solutions(6))) + 6 - n)"), 1, "wrong answer")]
#[ignore = "slow: a wrong answer is explained by many runs"]
#[case::flag_wrong_at_its_default_too(&format!("{SIZE_FLAG}n = 7 if n == 6 else n + 1\n{COUNT}"), 1, "wrong answer")]
#[case::flag_in_the_usage_alone(&format!("import sys\nflag = '-' * 2 + 'queens'\nif sys.argv[1:2] != [flag]: sys.exit(f'usage: a {{flag}} N')\nn = int(sys.argv[2])\n{COUNT}"), 0, "--args '--queens {n}'")]
#[case::menu(&format!("{MENU}print(len(list(solutions(n)))) if choice == '2' else print(*solutions(n), sep='\\n')"), 0, "Also checked: a program with `")]
#[case::menu_with_a_wrong_choice(&format!("{MENU}print(len(list(solutions(n)))) if choice == '2' else print(*list(solutions(n))[1:], sep='\\n')"), 1, r"or --stdin '3\n{n}\n4\n'")]
#[case::menu_with_a_count_that_is_never_right(&format!("{MENU}print('Solutions:', len(list(solutions(n))) + (choice == '2') * 9)"), 1, "not all are right")]
#[case::mode_word(&format!("import sys\nn = int(sys.argv[2])\nif sys.argv[1] == 'all': {COUNT}"), 0, "--args 'all {n}'")]
#[case::built_file_name(&format!("TASK = 'puzzle'\nn = int(open(TASK + '.in').read())\n{COUNT}"), 0, "--takes stdin")]
#[case::file_names(&format!("import sys\nif len(sys.argv) < 2: sys.exit('usage: a INPUT_FILE')\nn = int(open(sys.argv[1]).read())\n{COUNT}"), 0, "--args 'input.txt")]
fn the_way_is_found(#[case] code: &str, #[case] status: i32, #[case] said: &str) {
    if has("python3") {
        work(code).run("verify 4..6 a.py").says(status, &[said]);
    }
}

#[rstest]
#[case(
    "import sys\nassert sys.argv[1::2] == ['-z', 'two words']\nn = int(sys.argv[2])",
    r#"--args '-z {n} "two words"'"#
)]
#[case("assert input() == 'go'\nn = int(input())\nassert input() == 'y'", r"--stdin 'go\n{n}\ny'")]
#[case("import sys\nassert sys.argv[1:] == ['--all']\nn = int(input())", "--args --all")]
#[case("n = int(open('x' * 2).read())", "--input-file xx")]
fn options_feed_anything_else(#[case] code: &str, #[case] options: &str) {
    if has("python3") {
        work(&format!("{code}\n{COUNT}")).run(&format!("count 7 a.py {options}")).prints("40\n");
    }
}

#[cfg(unix)]
#[test]
fn a_command_takes_them_too() {
    let work = UserFolder::with(&[("a", "read word n\n[ $word$1 = goall ] && echo $((n * n + 28))")]);
    work.run(r"count 8 --exec-count 'sh a' --args all --stdin 'go {n}'").prints("92\n");
    work.run("count 8 --exec-count 'sh a' --args \"'\"").says(2, &["quotation mark"]);
}

const PUZZLE_PY: &str = "class Puzzle:
    def __init__(self, n): self.n, self.steps, self.found, self.last = n, 0, 0, []
    def solve(self):
        for self.last in solutions(self.n): self.steps += 7; self.found += 1\n";
const PUZZLE_JAVA: &str = "class Puzzle {
    private final int all; private long steps, found;
    Puzzle(int n) { all = (1 << n) - 1; }
    void solve() { walk(0, 0, 0); }
    void walk(int c, int l, int r) {
        steps++;
        if (c == all) found++;
        for (int open = all & ~(c | l | r); open != 0; open &= open - 1) {
            int bit = open & -open;
            walk(c | bit, (l | bit) << 1, (r | bit) >> 1);
        }
    }
}";
const PUZZLE_JS: &str = "class Puzzle {
  constructor(n) { this.n = n; this.found = []; }
  solve(q = []) {
    if (q.length === this.n) this.found.push(q);
    for (let c = 0; c < this.n; c++) if (q.every((x, r) => x !== c && Math.abs(x - c) !== q.length - r)) this.solve([...q, c]);
  }
}";

#[rstest]
#[case::count(PUZZLE_PY, 0, "--function solve --field found --task count")]
#[ignore = "slow: a wrong answer is explained by many runs"]
#[case::wrong_count_beside_a_right_board(&PUZZLE_PY.replace("found += 1", "found += 2"), 1, "it counted 4, not 2")]
#[ignore = "slow: each field takes several runs"]
#[case::in_the_constructor(&PUZZLE_PY.replace("0, []", "0, []; self.solve()"), 0, "--function Puzzle --field found")]
fn an_answer_in_a_python_object_is_found(#[case] code: &str, #[case] status: i32, #[case] said: &str) {
    if has("python3") {
        work(code).run("verify 4..6 a.py").says(status, &[said]);
    }
}

#[rstest]
#[ignore = "slow: javac takes seconds"]
#[case("javac", "Puzzle.java", PUZZLE_JAVA)]
#[case("node", "puzzle.js", PUZZLE_JS)]
fn so_is_one_in_other_languages(#[case] tool: &str, #[case] name: &str, #[case] code: &str) {
    if has(tool) {
        UserFolder::with(&[(name, code)])
            .run(&format!("count 7 {name}"))
            .says(0, &["--field found"])
            .prints("40\n");
    }
}

#[rstest]
#[case::asks_again_past_8(
    "n = int(input('Size?\\n'))\nwhile n > 8: n = int(input('At most 8, please\\n'))\nprint(len(list(solutions(n))) if n < 8 else 92 * (n - 7))",
    true
)]
#[case::repeats_a_board_without_end(
    "n = int(input('Size?\\n'))\nwhile n == 1: print('[0]\\n' * 9999)\nprint(*solutions(min(n, 7)), sep='\\n')",
    false
)]
fn asking_again_is_a_refusal_and_an_endless_answer_is_not(#[case] code: &str, #[case] refuses: bool) {
    if has("python3") {
        let run = work(code).run(if refuses { "count 9 a.py" } else { "count 1 a.py" });
        assert_eq!(run.status == Some(2), refuses, "{}", run.stderr);
    }
}
