//! C, C++, Rust and Go, compiled and run for real.

mod support;

use queens_core::{Error, Failure};
use queens_programs::languages::{EntryPoint, MARK, Unbuilt};
use rstest::rstest;

use crate::support::{Desk, Program, has, has_tools};

/// The answer of a function that the driver does not offer.
const ABSENT: &str = "absent";

/// What `name` gives for n = 2 when it is asked for a `task`.
fn answer(program: &Program, task: &str, name: &str) -> String {
    let arguments = if task == "list" { [name, "-"] } else { ["-", name] };
    if program.run(&arguments, "").replies() == ["queens-plugin 1", "tasks", "ready"] {
        return ABSENT.to_owned();
    }
    let run = program.run(&arguments, &format!("size 2\n{task}\n"));
    let replies = run.replies();
    assert_eq!((run.status, replies[1], replies.last()), (Some(0), &*format!("tasks {task}"), Some(&"done")));
    replies[3..replies.len() - 1].join("; ")
}

/// Builds a file once, and checks what each function lists.
#[track_caller]
fn lists(file: &str, text: &str, expected: &[(&str, &str)]) {
    if has_tools(file) {
        let desk = Desk::new(file, text);
        let program = desk.functions(&expected.iter().map(|(name, _)| *name).collect::<Vec<&str>>());
        for (name, replies) in expected {
            assert_eq!(answer(&program, "list", name), *replies, "{name}");
        }
    }
}

fn failure(file: &str, text: &str, entry: EntryPoint) -> (Failure, String) {
    match Desk::new(file, text).build(entry).map(|program| program.built) {
        Err(Unbuilt::Failed(Error::Failed(kind, message))) => (kind, message),
        other => panic!("wanted a failure, got {other:?}"),
    }
}

#[rstest]
#[case::c(
    "a.c",
    "int safe(int r, int c) { if (r) { return 1; } }\n/* int old(int n) {} */ void show(int b[]) {}\n\
     #define LOOP(n) {\nqueens(n) {}\nchar*** solveNQueens(int n, int* size, int** sizes) {}\n\
     int* one(int n) {}\nvoid none(void) {}\nvoid main() {}",
    "queens solveNQueens",
    (true, true)
)]
#[case::c_with_a_status("a.C", "int main(void) { return 0; }", "", (true, false))]
#[case::cpp(
    "a.cpp",
    "namespace a::b { struct Q : Base { Q(int n) : size(n) {} Q(long n) {}\n\
     public: auto all(const int& n, map<int, int> m = {}) const -> vector<int> { return {}; }\n\
     bool safe(int r, int c) {} void show(Board b) {} void draw(vector<int> v) {} }; }\n\
     template <class T> T count(T n) { for (;;) {} }\nint Solution::total(int A) {}",
    "all count total",
    (false, false)
)]
#[case::rust(
    "a.rs",
    "type N = u8;\nfn pick<'a>(n: N) -> [&'a str; 1] { ['{'] }\nfn safe(r: i32, c: i32) {}\n\
     impl Solution { pub fn total(mut n: i32) -> i32 { fn inner(n: i32) {} } }\n\
     #[cfg(test)] mod tests { pub fn check(n: i32) {} }\nfn main() {}",
    "pick total",
    (true, false)
)]
#[case::go(
    "a.go",
    "func solve(n int) {}\nfunc safe(r, c int) {}\nfunc (b *Board) Count(n uint8) int {}\n// func main() {}",
    "solve Count",
    (false, false)
)]
fn an_outline_has_the_functions_that_take_n_alone(
    #[case] file: &str,
    #[case] text: &str,
    #[case] functions: &str,
    #[case] has_main_and_stray_status: (bool, bool),
) {
    let outline = Desk::new(file, text).outline();
    assert_eq!(outline.functions.join(" "), functions);
    assert_eq!((outline.has_main, outline.has_stray_status), has_main_and_stray_status);
}

#[test]
fn c_returns_what_the_judge_takes() {
    let text = r#"
char*** sized(int n, int* returnSize, int** returnColumnSizes) {
    static char *rows[] = {"Q.", "\"\n"}, **boards[] = {rows, rows};
    static int sizes[] = {2, 1};
    *returnSize = n, *returnColumnSizes = sizes;
    return boards;
}
int** counted(int n, int* returnSize) {
    int** boards = malloc(sizeof(int*));
    boards[0] = calloc(n, sizeof(int)), *returnSize = 1;
    return boards;
}
char*** none(int n, int* returnSize) { *returnSize = 0; return NULL; }
long long big(int n) { return 1LL << 30 * n; }
bool yes(int n) { return n; }
void nothing(int n) {}
int two(int a, int b) { return a; }
"#;
    let expected = [
        ("sized", r#"rows ["Q.","\u0022\u000a"]; rows ["Q."]"#),
        ("counted", "rows [0,0]"),
        ("none", ""),
        ("big", "returned 1152921504606846976"),
        ("yes", "returned true"),
        ("nothing", "returned null"),
        ("two", ABSENT),
        ("absent", ABSENT),
    ];
    lists("a.c", text, &expected);
}

#[test]
fn cpp_calls_functions_and_methods_wherever_they_are() {
    let text = r#"
#include <array>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>
using namespace std;
class Solution {
    vector<vector<string>> boards;
    int hidden(int n) { return n; }
public:
    auto& strings(int n) { boards.push_back({"Q.", ".Q"}); return boards; }
    auto letters(size_t n, char c = 'Q') { return vector<vector<char>>{{c, '.'}}; }
};
struct Other { static auto bits(int n) { return array<vector<bool>, 1>{{{true, false}}}; } };
struct NeedsMore { NeedsMore(int, int) {} int unmade(int n) { return n; } };
namespace a { auto pairs(int n) { return set<vector<pair<int, long>>>{{{0, n}}}; } }
int recursive(int n) {
    int sum = 0;
    auto add = [&](this auto&& self, int i) { if (i == 0) return; sum += i; self(i - 1); };
    add(n);
    return sum;
}
Other* odd(int n) { return nullptr; }
#define int long long
signed main() { abort(); }
"#;
    let expected = [
        ("strings", r#"rows ["Q.",".Q"]"#),
        ("letters", r#"rows ["Q","."]"#),
        ("bits", "rows [true,false]"),
        ("pairs", "rows [[0,2]]"),
        ("recursive", "returned 3"),
        ("odd", r#"returned "a value that is neither a number nor a list""#),
        ("hidden", ABSENT),
        ("unmade", ABSENT),
        ("absent", ABSENT),
    ];
    lists("a.cpp", text, &expected);
}

#[test]
fn rust_calls_functions_and_methods_wherever_they_are() {
    let text = r#"#![deny(warnings)]
use crate::Solution;
impl Solution {
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> { vec![vec![".".repeat(n as usize), "\"".into()]] }
    fn letters(&self, _: usize) -> Option<[[char; 1]; 1]> { Some([['Q']]) }
}
#[derive(Default)]
struct Board { n: u64 }
impl Board { fn pairs(&mut self, n: u64) -> Vec<Vec<(u64, bool)>> { vec![vec![(self.n + n, true)]] } }
struct NeedsMore(u8);
impl NeedsMore { fn unmade(&self, n: u8) {} }
mod inner { pub fn wraps(n: u8) -> u8 { n * 200 } fn hidden(n: u8) {} }
fn odd(n: u8) -> Vec<NeedsMore> { vec![] }
fn nothing(n: u8) {}
#[cfg(test)]
mod tests { use absent::*; }
// No line end follows."#;
    let expected = [
        ("solve_n_queens", r#"rows ["..","\u0022"]"#),
        ("letters", r#"rows ["Q"]"#),
        ("pairs", "rows [[2,true]]"),
        ("wraps", "returned 144"),
        ("odd", r#"returned "a value that is neither a number nor a list""#),
        ("nothing", "returned null"),
        ("unmade", ABSENT),
        ("hidden", ABSENT),
    ];
    lists("a.rs", text, &expected);
}

#[test]
fn go_calls_functions_and_methods_with_the_judges_imports() {
    let text = r#"//go:build ignore
package leetcode
var time = 1
func solveNQueens(n int) [][]string { return [][]string{{strings.Repeat(".", n), "\""}} }
func letters(n uint8) [][][]byte { return [][][]byte{{[]byte("Q.")}} }
func columns(n int32) ([][2]int32, error) { return [][2]int32{{0, n}}, nil }
func none(n int) (boards [][]string) { return }
type Board struct{}
func (Board) ones(n uint) int { return bits.OnesCount(n) }
func nothing(n int) {}
"#;
    let expected = [
        ("solveNQueens", r#"rows ["..","\""]"#),
        ("letters", r#"rows ["Q."]"#),
        ("columns", "rows [0,2]"),
        ("none", ""),
        ("ones", "returned 1"),
        ("nothing", "returned null"),
        ("time", ABSENT),
    ];
    lists("a.go", text, &expected);
}

#[rstest]
#[case::old_rust("a.rs", "fn f(n: i32) -> i32 { let dyn = 2; dyn * n }")]
#[case::interviewbit(
    "a.cpp",
    "int twice(int n) { return 2 * n; }\nint Solution::f(int A) { return twice(A); }"
)]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::whole_library(
    "a.cpp",
    "#include <bits/stdc++.h>\nint f(int n) { assert(n); std::mt19937 random; std::optional<std::regex> none; \
     auto [a, b] = std::tuple(n, std::complex<int>(n).real()); return std::ranges::size(std::vector{a, b}) * a; }"
)]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::old_cpp("a.cpp", "#include <cstdio>\nint f(int n) throw(int) { return 2 * n; }")]
#[case::own_names(
    "a.c",
    "typedef enum { false, true } bool;\nint y1, index;\nf(n) { return 2 * n; }\nmain() {}"
)]
fn a_file_compiles_in_the_dialect_that_it_needs(#[case] file: &str, #[case] text: &str) {
    lists(file, text, &[("f", "returned 4")]);
}

#[test]
fn a_class_may_be_in_a_header_beside_the_file() {
    if has("g++") {
        let desk = Desk::new("a.cpp", "#include \"driver.h\"")
            .beside("driver.h", "struct Solution { int f(int n) { return n; } };");
        assert_eq!(answer(&desk.functions(&["f"]), "count", "f"), "returned 2");
    }
}

/// Each prints without a line end, keeps a count in its object, and has a `main` that must not run.
#[rstest]
#[case::cpp(
    "a.cpp",
    "#include <iostream>\nauto fast = std::ios::sync_with_stdio(false);\nstruct Solution { int calls;\n\
     int f(int n) { std::cin >> calls; std::cout << \"at \" << n; return ++calls; } };\nint main() { throw 1; }"
)]
#[case::rust(
    "a.rs",
    "struct S(i32);\nimpl S { fn new() -> S { S(0) }\n\
     fn f(&mut self, n: i32) -> i32 { print!(\"at {}\", n); self.0 += 1; self.0 } }\nfn main() { panic!() }"
)]
#[case::go(
    "a.go",
    "type S struct{ calls int }\nfunc main() { panic(1) }\n\
     func (s *S) f(n int) int { fmt.Scan(&s.calls); fmt.Print(\"at \", n); s.calls++; return s.calls }"
)]
fn each_call_has_a_fresh_object_and_prints_before_its_reply(#[case] file: &str, #[case] text: &str) {
    if has_tools(file) {
        let desk = Desk::new(file, text);
        let program = desk.functions(&["f"]);
        let run = program.run(&["f", "f"], "size 4\ncount\nsize 5\nlist\n");
        let replies =
            ["queens-plugin 1", "tasks list count", "ready", "returned 1", "done", "returned 1", "done"];
        assert_eq!((run.status, run.replies()), (Some(0), replies.to_vec()));
        assert!(run.stdout.contains(&format!("{MARK}done\nat 5{MARK}time ")), "{:?}", run.stdout);
        assert_eq!(program.built.notes, [""; 0]);
    }
}

#[rstest]
#[case::turbo_c(
    "A.C",
    "void main() { int n; clrscr(); scanf(\"%d\", &n); printf(\"%.0f\", pow(n, 2)); getch(); }"
)]
#[case::turbo_cpp(
    "A.C",
    "#include <iostream.h>\n#include <conio.h>\nint count;\nvoid main() { clrscr(); cin >> count; cout << count * count; }\x1a"
)]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::a_name_that_the_library_took(
    "a.cpp",
    "#include <iostream>\nusing namespace std;\nint size;\nint main() {\n#ifdef ONLINE_JUDGE\n\
     cin >> size; cout << size * size;\n#endif\n}"
)]
#[case::rust(
    "a.rs",
    "fn main() { print!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap().parse::<u8>().unwrap().pow(2)) }"
)]
#[case::go("a.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(n * n) }")]
fn a_program_runs_as_it_is(#[case] file: &str, #[case] text: &str) {
    if has_tools(file) {
        assert_eq!(Desk::new(file, text).main().run(&[], "3\n").stdout, "9");
    }
}

#[rstest]
#[case::c("a.c", "int f(int n) {\n\n  return x;\n}", Failure::Compile, "a.c:3:")]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::cpp("a.cpp", "int f(int n) {\n  vector<int> v;\n  return x;\n}", Failure::Compile, "a.cpp:3:")]
#[case::undefined("a.c", "int f(int n) { return g(n); }", Failure::Compile, "undefined reference")]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::cpp98("a.cpp", "int nullptr;\nint f(int n) { return n; }", Failure::UnreadableOutput, "compiles")]
#[case::header("a.c", "#include <absent.h>", Failure::MissingToolchain, "the header absent.h")]
#[case::misfit(
    "a.c",
    "typedef struct { int n; } B;\nB f(int n) { B b; return b; }",
    Failure::UnreadableOutput,
    "compiles"
)]
#[case::rust("a.rs", "fn f(n: i32) -> i32 {\n\n  x\n}", Failure::Compile, "a.rs:3:")]
#[case::a_crate("a.rs", "use rayon::prelude::*;", Failure::MissingToolchain, "`rayon`")]
#[case::go("a.go", "func f(n int) int {\n\n  return x\n}", Failure::Compile, "a.go:3:")]
#[case::a_module("a.go", "import \"example.com/a\"", Failure::MissingToolchain, "example.com/a")]
fn a_file_that_cannot_be_built_is_explained(
    #[case] file: &str,
    #[case] text: &str,
    #[case] kind: Failure,
    #[case] words: &str,
) {
    if has_tools(file) {
        let (found, message) = failure(file, text, EntryPoint::Functions(&["f".to_owned()]));
        assert!(
            found == kind && message.contains(words) && !message.contains("driver"),
            "{found}: {message}"
        );
    }
}

#[rstest]
#[case::heap(
    "a.c",
    "int f(int n) {\n  int* volatile a = calloc(n, sizeof *a);\n  return a[n];\n}",
    "heap-buffer-overflow"
)]
#[case::row("a.c", "int a[2][2];\nint f(int n) {\n  return a[0][n];\n}", "index 2 out of bounds")]
#[case::vector(
    "a.cpp",
    "#include <vector>\nint f(int n) {\n  return std::vector<int>(n)[n];\n}",
    "size()|heap-buffer"
)]
#[case::bits(
    "a.cpp",
    "#include <vector>\nint f(int n) {\n  return std::vector<bool>(n)[n];\n}",
    "index 2|size()"
)]
fn a_checked_build_names_the_line_of_a_bad_index(
    #[case] file: &str,
    #[case] text: &str,
    #[case] detail: &str,
) {
    if has_tools(file) {
        let errors =
            Desk::new(file, text).checked().functions(&["f"]).run(&["-", "f"], "size 2\ncount\n").stderr;
        assert!(errors.contains(&format!("{file}:3: an index is outside its")), "{errors}");
        assert!(
            detail.split('|').any(|detail| errors.contains(detail)) && errors.lines().count() == 1,
            "{errors}"
        );
    }
}

#[test]
fn a_checked_build_explains_a_row_without_an_end() {
    if has("gcc") {
        let text = "char row[] = {'Q'}, *rows[] = {row}, **boards[] = {rows};\n\
                    char*** f(int n, int* returnSize) { *returnSize = 1; return boards; }";
        let run = Desk::new("a.c", text).checked().functions(&["f"]).run(&["f", "-"], "size 1\nlist\n");
        assert!(run.stderr.contains("what it returned is cut short"), "{}", run.stderr);
    }
}

#[rstest]
fn sure_faults_are_warned_of_and_a_missing_return_does_no_harm(#[values(false, true)] is_checked: bool) {
    if has("g++") {
        let text = "int calls;\nint visit(int n) { while (n--) calls++; }\nint f(int n) { visit(n); return calls; }\n\
                    int g(int n) { int sum; return sum + n; }";
        let desk = if is_checked { Desk::new("a.cpp", text).checked() } else { Desk::new("a.cpp", text) };
        let program = desk.functions(&["f"]);
        assert_eq!(answer(&program, "count", "f"), "returned 2");
        let notes = program.built.warnings.join("\n");
        assert!(
            notes.contains("a.cpp:2: a function can end without") && notes.contains("a.cpp:4: `sum`"),
            "{notes}"
        );
    }
}

#[rstest]
#[case::rust("a.rs", "fn f(n: usize) -> u8 {\n  vec![0; n][n]\n}")]
#[case::go("a.go", "func f(n int) int {\n  return make([]int, n)[n]\n}")]
fn a_panic_names_the_users_line(#[case] file: &str, #[case] text: &str) {
    if has_tools(file) {
        let desk = Desk::new(file, text);
        let errors = desk.functions(&["f"]).run(&["-", "f"], "size 2\ncount\n").stderr;
        assert!(errors.contains(&format!("{}:2", desk.source.path.display())), "{errors}");
        assert!(!errors.contains("driver"), "{errors}");
    }
}
