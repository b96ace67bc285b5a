//! `trace` on a Python file, and on a plug-in that sends its steps.

use rstest::rstest;

use super::UserFolder;
use crate::support::{has, output};

const PRINTING: &str = "
import sys
class Solution:
    def totalNQueens(self, n):
        return self.extend(n, [])
    def extend(self, n, above):
        print('row', len(above), end='', file=sys.stderr if above else sys.stdout)
        return 1 if len(above) == n else sum(self.extend(n, above + [c]) for c in range(n) if safe(above, c))
def safe(above, column):
    return all(abs(column - c) not in (0, len(above) - r) for r, c in enumerate(above))
print('not part of the search')
";

#[test]
fn a_python_file_shows_its_calls_with_its_prints_in_their_place() {
    if has("python3") {
        UserFolder::with(&[("a.py", PRINTING)]).run("trace 1 a.py --calls").prints(
            "a.py on n = 1: its own calls; a line with | is what it prints
1  totalNQueens(n=1)
2    extend(n=1, above=[])
3      | row 0
4      safe(above=[], column=0) returns True
5      extend(n=1, above=[0])
6        | row 1
7      extend returns 1
8    extend returns 1
9  totalNQueens returns 1
4 calls, up to 3 deep.
",
        );
    }
}

#[test]
fn the_calls_are_those_of_the_published_tree() {
    if has("python3") {
        let run = UserFolder::with(&[("a.py", PRINTING)]).run("trace 6 a.py --calls");
        assert_eq!(run.stdout.matches("extend(").count() as u64, crate::support::tree_nodes(6).unwrap());
    }
}

#[rstest]
#[case(
    "return f(n + 1)",
    "--max-steps 5",
    0,
    "f(n=7)\n5 calls, up to 5 deep, before the trace was cut short"
)]
#[case("return 1 // (n - 5) + f(n + 1)", "", 1, "f(n=5)\n3 calls, up to 3 deep.")]
#[ignore = "slow: it spins until its timeout"]
#[case("print('\\x1b[2J')\n    while True: pass", "--timeout 3s", 3, "| \\u{1b}[2J\n")]
#[case("return f(n)", "", 0, "82 calls, up to 82 deep. It was stopped there")]
#[case("return 2", "--calls -o page.html", 2, "leave out -o")]
fn a_faulty_file_is_shown_as_far_as_it_gets(
    #[case] body: &str,
    #[case] options: &str,
    #[case] status: i32,
    #[case] shown: &str,
) {
    if has("python3") {
        let code = format!(
            "class Solution:\n    def totalNQueens(self, n):\n        return f(n)\ndef f(n):\n    {body}\n"
        );
        UserFolder::with(&[("a.py", &code)]).run(&format!("trace 4 a.py {options}")).says(status, &[shown]);
    }
}

#[test]
fn a_plugin_that_sends_the_steps_of_naive_is_traced_as_naive_is() {
    if has("python3") {
        let work = UserFolder::with(&[("steps.py", include_str!("../../docs/tracing.in/steps.py"))]);
        let steps = |text: &str| Vec::from_iter(text.lines().skip(1).map(str::to_owned));
        for options in ["5", "8 --limit 2", "12 --max-steps 40"] {
            let run = work.run(&format!("trace {options} --plugin 'python3 steps.py'"));
            assert_eq!(steps(&run.stdout), steps(&output(&format!("trace {options}"))));
        }
        work.run("trace 4 --plugin 'python3 steps.py' -s dlx -o page.html").says(0, &[]);
        assert_eq!(work.read("page.html").matches("<section").count(), 2);
        assert!(work.read("page.html").contains("The column of each queen"));
        work.run("count 6 --plugin 'python3 steps.py'").prints("4\n");
    }
}

#[rstest]
#[cfg(unix)]
#[case(
    "steps",
    "start 0 0 0 0\\nmove 0 2 0 0\\ngave-up",
    0,
    "move 1,0 to 1,2: 4 conflicts\nGave up after 2 steps"
)]
#[case("steps", "board 1 3 0 2\\nboard 2 0 3 1\\ndone", 0, "solution 1: 1 3 0 2")]
#[case("steps", "place 0 0\\ndone", 1, "it listed 0 boards, not 2")]
#[case("steps", "place 0 0\\nboard 0 1 2 3\\ndone", 1, "place 0,0\nFailed after 1 step")]
#[case("steps", "place 0 4\\ndone", 1, "off the board")]
#[case("steps", "gave-up", 0, "the program sent none")]
#[case("max-size 9", "done", 2, "does not report its steps")]
fn the_steps_of_a_plugin_are_checked(
    #[case] greeting: &str,
    #[case] reply: &str,
    #[case] status: i32,
    #[case] shown: &str,
) {
    let script =
        format!("printf 'queens-plugin 1\\ntasks list\\n{greeting}\\nready\\n{reply}\\n'; cat >/dev/null");
    UserFolder::with(&[("p", &script)]).run("trace 4 --plugin 'sh p'").says(status, &[shown]);
}
