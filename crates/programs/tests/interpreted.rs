//! Python, JavaScript, TypeScript and Java, run for real.

mod support;

use std::fs;

use queens_core::{Error, Failure};
use queens_programs::languages::{EntryPoint, MARK, Unbuilt};
use rstest::rstest;
use support::{Desk, has_tools};

/// The file on a desk, if the tools for its language are installed.
fn desk(name: &str, text: &str) -> Option<Desk> {
    has_tools(name).then(|| Desk::new(name, text))
}

#[rstest]
#[case::python_functions(
    "a.py",
    "import sys\ndef a(n):\n    def nested(row): pass\ndef two(n, m): pass\n@cache\ndef b(\n    n: int,\n    seen=(1, 2),\n): pass\n\
     def typed(board: list[int]): pass\n'''\ndef quoted(n): pass\n'''\nc = lambda n: n",
    "a b c",
    false
)]
#[case::python_methods(
    "a.py",
    "class Solution:\n  def a(self, n): pass\n  def idle(self): pass\n\
     class Queens:\n  def __init__(self, n): pass\n  def b(self, row=0): pass\n  def __str__(self): pass",
    "a b",
    false
)]
#[case::python_script("a.py", "def f(): pass\nif True:\n    def a(n): pass\n    f()", "a", true)]
#[case::python_definitions(
    "a.py",
    "'Text'\nimport sys\nsys.setrecursionlimit(9999)\nROWS = [[0] * 8 for _ in range(8)]\ndef a(n): print(n)\nb = a\n\
     totalNQueens = lru_cache()(a)\nclass Solution: pass\nSolution.c = lambda self, n: n\nif __name__ == '__main__': pass",
    "a b totalNQueens c",
    false
)]
#[case::python_lambda_that_is_called("a.py", "(lambda n: print(n))(8)", "", true)]
#[case::python_call_in_an_assignment("a.py", "def a(n): print(n)\nboards = a(8)", "a", true)]
#[case::javascript_definitions(
    "a.js",
    "const rows = new Array(8).fill(0).map(() => new Set()), brace = /[{(]/;\nfunction a(n) { print(n); }\n\
     exports.b = a;\nnQueen = a.bind(null);\nif (typeof module === 'object') module.exports = { a };",
    "a b nQueen",
    false
)]
#[case::javascript_call_in_a_block("a.js", "{ const boards = Array.from([8], (n) => print(n)); }", "", true)]
#[case::javascript_functions(
    "a.js",
    "const fs = require('fs');\nfunction* a(n) { function nested(row) {} }\nvar b = function (n, seen = []) {};\n\
     const c = n => n, two = (n, m) => f(n);\n// function quoted(n) {}\nmodule.exports = { d(n) {}, e: async (n) => n };",
    "a b c d e",
    false
)]
#[case::javascript_methods(
    "a.js",
    "class Q { constructor(n) {} a() {} get size() {} static b(n) {} c = (n) => n; }\nclass Idle { idle() {} }\n\
     function Old(n) {}\nOld.prototype.d = function () {};\nexport default function (n) {}",
    "a b c d default",
    false
)]
#[case::javascript_script("a.js", "function a(n) {}\nif (a) { a(4); }", "a", true)]
#[case::typescript(
    "a.ts",
    "export function a(n: number): string[][] {}\nfunction typed(board: number[]) {}\n\
     const b: Solver = (n: number, m?: number): number => n;\nclass Q { constructor(private n: number) {} public c(): void {} }",
    "a b c",
    false
)]
#[ignore = "slow: javac takes seconds"]
#[case::java_methods(
    "a.java",
    "class Q { Q(int n) {} List<int[]> a() { return null; } static void idle() {} void row(int[] r) {}\n\
     static class In { private int b(final int n) throws Error { return n; } } void main(int n) {} }",
    "a b main",
    false
)]
#[ignore = "slow: javac takes seconds"]
#[case::java_program(
    "a.java",
    "@Deprecated public class A { char c = '{'; public static void main(String a[]) {} }",
    "",
    true
)]
fn the_outline_has_what_can_be_called_with_n(
    #[case] name: &str,
    #[case] text: &str,
    #[case] functions: &str,
    #[case] has_main: bool,
) {
    let Some(desk) = desk(name, text) else { return };
    let outline = desk.outline();
    assert_eq!((&*outline.functions.join(" "), outline.has_main), (functions, has_main));
}

/// Each prints a word from the file beside it, its argument and its input, and exits with 3.
#[rstest]
#[case::python(
    "a.py",
    "import sys, q\nif __name__ == '__main__':\n    print(q.word, *sys.argv[1:], input())\n    sys.exit(3)",
    ("q.py", "word = '♛'")
)]
#[case::commonjs(
    "a.js",
    "#!/usr/bin/env node\nif (require.main === module) print(require('./q').word, ...process.argv.slice(2), prompt('n?'));\n\
     process.exit(3);",
    ("q.js", "exports.word = '♛';")
)]
#[case::es_module(
    "a.mjs",
    "import fs, * as all from 'node:fs'\nimport {\n  word as queen, // a comment\n} from \"./q.mjs\";import 'os';\n\
     export const input = await fs.promises.readFile('/dev/stdin', 'utf8');\nexport { queen };\n\
     if (import.meta.url === `file://${process.argv[1]}`) document.write(queen, ' ', process.argv[2], ' ', +input, '<br>');\n\
     process.exitCode = 3;",
    ("q.mjs", "export const word = '♛';")
)]
#[case::typescript(
    "a.ts",
    "import * as fs from 'fs';\nimport q = require('./q');\nenum Status { Odd = 3 }\nconst wrong: number = q.word;\n\
     console.log(wrong, process.argv[2], +fs.readFileSync(0, 'utf8'));\nprocess.exit(Status.Odd);",
    ("q.js", "exports.word = '♛';")
)]
#[ignore = "slow: javac takes seconds"]
#[case::java(
    "a.java",
    "package week.two;\nimport java.awt.*;\npublic class Board { List list; static class Start { public static void main(String... a) {\n\
     System.out.println(\"♛ \" + a[0] + \" \" + new java.util.Scanner(System.in).nextInt()); System.exit(3); } } }",
    ("Q.java", "not Java")
)]
#[ignore = "slow: javac takes seconds"]
#[case::java_with_a_bare_main(
    "a.java",
    "void main(String[] a) { System.out.println(\"♛ \" + a[0] + \" \" + new Scanner(System.in).nextInt()); System.exit(3); }",
    ("Scanner.java", "not Java")
)]
fn a_program_runs_as_it_is(#[case] name: &str, #[case] text: &str, #[case] beside: (&str, &str)) {
    let Some(desk) = desk(name, text) else { return };
    let desk = desk.beside(beside.0, beside.1);
    let run = desk.main().run(&["4"], "5\n");
    assert_eq!((run.status, &*run.stdout), (Some(3), "♛ 4 5\n"), "{}", run.stderr);
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 2);
}

/// Each leans on the judge, looks for input and arguments, has a main, and needs a fresh object.
#[rstest]
#[case::python(
    "a.py",
    "class Solution:
    def __init__(self):
        self.boards = deque()
    def boards_of(self, n: int) -> List[List[str]]:
        print('read', len(sys.stdin.read()) + len(sys.argv[1:]))
        self.boards.append(array('i', [n, 0]))
        return list(self.boards)
def total(n): return math.factorial(n)
if __name__ == '__main__':
    sys.exit(9)"
)]
#[case::javascript(
    "a.js",
    "const input = require('fs').readFileSync(0, 'utf8');
class Solution {
  boards = [];
  boards_of(n) {
    console.log('read', input.length + process.argv.slice(2).length);
    this.boards.push(Int8Array.of(n, 0));
    return this.boards;
  }
}
const total = (n) => BigInt(n * 6);
if (require.main === module || !module.parent) process.exit(9);"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java(
    "a.java",
    r#"package week2;
public class Queens {
    private final List<int[]> boards = new ArrayList<>();
    private List<int[]> boards_of(int n) throws IOException {
        System.out.println("read " + System.in.readAllBytes().length);
        boards.add(new int[] {n, 0});
        return boards;
    }
    static long total(int n) { return n * 6; }
    public static void main(String[] arguments) { System.exit(9); }
}"#
)]
fn a_driver_speaks_the_protocol(#[case] name: &str, #[case] text: &str) {
    let Some(desk) = desk(name, text) else { return };
    let program = desk.functions(&["boards_of", "total", "absent"]);
    let run = program.run(&["boards_of", "total"], "size 4\nlist\nsize 5\nlist\nsize 4\ncount\n");
    let expected = "queens-plugin 1|tasks list count|ready|rows [4,0]|done|rows [5,0]|done|returned 24|done";
    assert_eq!(
        (run.status, &*run.replies().join("|").replace(", ", ",")),
        (Some(0), expected),
        "{}",
        run.stderr
    );
    assert_eq!(run.stdout.matches(&format!("read 0\n{MARK}time ")).count(), 2, "{}", run.stdout);
    assert_eq!(program.run(&["absent", "total"], "").replies()[1], "tasks count");
    assert_eq!(program.run(&["boards_of", "-"], "").replies()[1], "tasks list");
}

/// What `f` gives when it is asked to list at n = 4.
#[rstest]
#[case::python("a.py", "def f(n): pass", "returned null")]
#[case::python("a.py", "def f(n): return [(c for c in (n, True)), {'Q'}]", r#"rows [4,true]|rows ["Q"]"#)]
#[case::python("a.py", "def f(n): return {(n,)}", "misshapen it returned a set,not a list|rows [4]")]
#[case::python(
    "a.py",
    "def f(n):\n  board = [0]\n  for board[0] in (1, n): yield board",
    "misshapen it returned a generator,not a list|rows [1]|rows [4]"
)]
#[case::python(
    "a.py",
    "class Q:\n  def __init__(s, n=8): s.n = n\n  def f(s, row=0): return s.n + row",
    "returned 4"
)]
#[case::python(
    "a.py",
    "class Q:\n  def __init__(s, n): s.n = n\n  def f(s, n): return s.n + n",
    "returned 8"
)]
#[case::python(
    "a.py",
    "class Q:\n  def __init__(s, a, b): pass\n  @staticmethod\n  def f(n): return n",
    "returned 4"
)]
#[case::python("a.py", "def f(n): return array.array('i', [n])[0]", "returned 4")]
#[case::python("a.py", "def f(n): return map(lambda c: [c / 2], xrange(3, n))", "rows [1]")]
#[case::javascript("a.js", "var f = function (n) {}; // no line end", "returned null")]
#[case::javascript(
    "a.js",
    "export default async function f(n) { return [new Set([1n, true, 'Q'])]; }",
    r#"rows [1,true,"Q"]"#
)]
#[case::javascript(
    "a.js",
    "function* f(n) { const board = []; for (board[0] of [1, n]) yield board; }",
    "rows [1]|rows [4]"
)]
#[case::javascript(
    "a.js",
    "import 'os'\r\nimport{EOL}from'os'\r\nexport * from 'os'\r\nexport let f = n => n * EOL.length",
    "returned 4"
)]
#[case::javascript("a.js", "const { f } = { f: function g(n) { return n; } };", "returned 4")]
#[case::javascript("a.js", "module.exports = { f: (n) => n };", "returned 4")]
#[case::javascript(
    "a.js",
    "class Q { constructor(n = 8) { this.n = n; } f(row = 0) { return this.n + row; } }",
    "returned 4"
)]
#[case::javascript(
    "a.js",
    "class Q { calls = 0; f = (n) => n + this.calls++; }\nconst q = new Q(); q.f(1);",
    "returned 4"
)]
#[case::javascript("a.js", "export default class { static f(n) { return n; } }", "returned 4")]
#[case::javascript(
    "a.js",
    "function Q(n) { this.n = n; }\nQ.prototype.f = function () { return this.n; };",
    "returned 4"
)]
#[case::typescript(
    "a.ts",
    "export class Q { constructor(private n: number) {} f(): number { return this.n; } }",
    "returned 4"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java("a.java", "void f(int n) {}", "returned null")]
#[ignore = "slow: javac takes seconds"]
#[case::java(
    "a.java",
    "class A { class Q { int n; Q() {} Q(int n) { this.n = n; } void f(int row, int column) {}\n\
     Stream<Object> f() { return Stream.of(new char[] {'\"'}, Set.of(n), true); } } }",
    r#"rows ["\u0022"]|rows [4]|rows true"#
)]
fn a_function_is_found_and_its_value_is_sent(#[case] name: &str, #[case] text: &str, #[case] expected: &str) {
    let Some(desk) = desk(name, text) else { return };
    let run = desk.functions(&["f"]).run(&["f", "-"], "size 4\nlist\n");
    let expected = format!("queens-plugin 1|tasks list|ready|{expected}|done");
    assert_eq!(run.replies().join("|").replace(", ", ","), expected, "{}", run.stderr);
}

/// Each fails on its third line.
#[rstest]
#[case::python_call("a.py", "def f(n):\n\n    return [][n]\nif __name__ == '__main__': f(4)", "\", line 3")]
#[case::python_load("a.py", "\n\nprint([][0])", "\", line 3")]
#[case::javascript_call(
    "a.js",
    "import {\n} from 'os';\nconst f = (n) => null.x;\nif (import.meta.main) f(4);",
    ":3"
)]
#[case::javascript_load("a.js", "\n\nnull.x();", ":3")]
#[case::typescript(
    "a.ts",
    "interface A {}\n\nfunction f(n: any) { return n.x.y; }\nif (require.main === module) f(4);",
    ":3"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java(
    "a.java",
    "class A {\n\nstatic int f(int n) { return f(n); }\nstatic void main() { f(4); } }",
    ":3"
)]
fn a_crash_has_the_users_line_and_none_of_the_drivers(
    #[case] name: &str,
    #[case] text: &str,
    #[case] line: &str,
) {
    let Some(desk) = desk(name, text) else { return };
    let place = format!("{}{line}", desk.source.path.display());
    for run in [desk.main().run(&[], ""), desk.functions(&["f"]).run(&["f", "-"], "size 4\nlist\n")] {
        assert!(run.status == Some(1) && run.stderr.contains(&place), "{run:?}");
        assert!(
            !["queens", "Queens", "node:", "Object.<", "reflect"]
                .iter()
                .any(|word| run.stderr.contains(word)),
            "{run:?}"
        );
    }
}

#[rstest]
#[case::python("a.py", "class Solution:\n\n    def f(self n): pass", "\", line 3")]
#[case::commonjs("a.js", "function f() {\n\n  return 1;", ":3")]
#[case::es_module("a.js", "import 'os';\n\nlet 1;", ":3")]
#[case::typescript("a.ts", "type A = 1;\n\nlet a: = 1;", ":3")]
#[ignore = "slow: javac takes seconds"]
#[case::java("a.java", "class Solution { A a;\n\n  int f() { return x; }\n}", ":3:")]
fn a_compile_error_has_the_users_line(#[case] name: &str, #[case] text: &str, #[case] line: &str) {
    let Some(desk) = desk(name, text) else { return };
    let message = desk.compile_error(EntryPoint::Main);
    assert!(
        message.replace("ts(", "ts:").contains(&format!("{}{line}", desk.source.path.display())),
        "{message}"
    );
    assert!(!message.contains("node:") && !message.contains("import "), "{message}");
}

#[rstest]
#[case::python("a.py", "import absent")]
#[case::javascript("a.js", "require('absent');")]
#[case::javascript("a.mjs", "import a from 'absent';")]
fn a_module_that_is_not_installed_is_a_missing_toolchain(#[case] name: &str, #[case] text: &str) {
    let Some(desk) = desk(name, text) else { return };
    let run = desk.functions(&[]).run(&["-", "-"], "");
    assert!(run.missing.as_ref().is_some_and(|what| what.contains("`absent`")), "{run:?}");
}

#[test]
fn python_2_runs_with_a_note() {
    let text = "n = input()\nrow = range(n)\nrow[0] = int(raw_input())\nrow[0] /= 2\nfor c in row:\n\
                \tprint c,  # no line end\n        if c == 3: print; print ('%d' % (n / 3)) * 2\nprint(1, 2)";
    let Some(desk) = desk("a.py", text) else { return };
    let program = desk.main();
    let run = program.run(&[], "4\n9\n");
    assert_eq!(run.stdout, "4 1 2 3 \n11\n1 2\n", "{}", run.stderr);
    assert!(program.built.notes[0].contains("Python 2"));
}

#[test]
fn python_2_that_cannot_run_is_named() {
    let Some(desk) = desk("a.py", "print `4`") else { return };
    assert!(desk.compile_error(EntryPoint::Main).contains("looks like Python 2"));
    assert!(
        Desk::new("a.py", "range(4)[0] = print()").main().run(&[], "").stderr.contains("looks like Python 2")
    );
}

#[test]
fn python_3_that_defines_the_old_names_is_left_alone() {
    let Some(desk) = desk("a.py", "xrange = range\nprint (len(xrange(3)) / 2)  # print this") else { return };
    let program = desk.main();
    assert_eq!((&*program.run(&[], "").stdout, program.built.notes.len()), ("1.5\n", 0));
}

#[test]
#[ignore = "slow: javac takes seconds"]
fn a_java_package_that_is_not_installed_is_a_missing_toolchain() {
    let Some(desk) = desk("a.java", "import absent.Test;\nclass A {}") else { return };
    let error = desk.build(EntryPoint::Main).map(|program| program.built).unwrap_err();
    assert!(
        matches!(&error, Unbuilt::Failed(Error::Failed(Failure::MissingToolchain, why)) if why.contains("`absent`")),
        "{error:?}"
    );
}

#[test]
fn javascript_output_is_whole() {
    let text = "console.log(Array(50000).fill([[[[1, 2, 3, 4, 5, 6, 7, 8]]]])); process.exit();";
    let Some(desk) = desk("a.js", text) else { return };
    assert_eq!(desk.main().run(&[], "").stdout.matches("[ 1, 2, 3, 4, 5, 6, 7, 8 ]").count(), 50000);
}
