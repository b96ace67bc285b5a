//! Judges' functions, in every language, and folders of them.

use rstest::rstest;

use super::{COUNTS, SOLUTIONS_PY, UserFolder};
use crate::support::has;

// Each leans on the judge's imports, prints as it works, has a main of its own, and gathers its
// boards in a field that only a fresh object empties.

const PYTHON: &str = r#"
print("loading")
class Solution:
    def __init__(self):
        self.boards = deque()
    def solveNQueens(self, n: int) -> List[List[str]]:
        print("done", flush=True)
        for p in permutations(range(n)):
            if all(abs(p[a] - p[b]) != b - a for a, b in itertools.combinations(range(n), 2)):
                self.boards.append(["." * c + "Q" + "." * (n - c - pow(1, 1, 5)) for c in p])
        return list(self.boards)
if __name__ == "__main__":
    Solution().solveNQueens(int(input()))
"#;

const JAVASCRIPT: &str = r#"
const fs = require("fs");
console.log("loading", fs.readFileSync(0, "utf8"));
class Solution {
  boards = [];
  solveNQueens(n, p = []) {
    process.stdout.write("done\n");
    if (p.length === n) this.boards.push(p.map((c) => "Q".padStart(c + 1, ".").padEnd(n, ".")));
    for (let c = 0; c < n; c++)
      if (p.every((q, r) => q !== c && Math.abs(q - c) !== p.length - r)) this.solveNQueens(n, [...p, c]);
    return this.boards;
  }
}
if (require.main === module) throw new Error("main");
"#;

const CPP: &str = r#"
static auto fast = [] { ios::sync_with_stdio(false); cout << "loading" << endl; return 0; }();
class Solution {
    vector<vector<string>> boards;
public:
    vector<vector<string>> solveNQueens(int n) {
        printf("done\n");
        vector<int> p(n);
        iota(p.begin(), p.end(), 0);
        do {
            set<int> sums, differences;
            vector<string> board(n, string(n, '.'));
            for (int r = 0; r < n; r++) sums.insert(r + p[r]), differences.insert(r - p[r]), board[r][p[r]] = 'Q';
            if (sums.size() + differences.size() == 2 * n) boards.push_back(board);
        } while (next_permutation(p.begin(), p.end()));
        return boards;
    }
};
#define int long long
signed main() { int n; cin >> n; }
"#;

const JAVA: &str = r#"package week2;
public class Solution {
    private final List<List<String>> boards = new ArrayList<>();
    public List<List<String>> solveNQueens(int n) {
        System.out.println("done");
        place(new int[n], 0);
        return boards;
    }
    private void place(int[] p, int row) {
        int n = p.length;
        if (row == n) boards.add(Arrays.stream(p).mapToObj(c -> ".".repeat(c) + "Q" + ".".repeat(n - c - 1)).collect(Collectors.toList()));
        else for (int column = 0; column < n; column++) {
            int c = p[row] = column;
            if (IntStream.range(0, row).allMatch(r -> p[r] != c && Math.abs(p[r] - c) != row - r)) place(p, row + 1);
        }
    }
    public static void main(String[] arguments) { new Scanner(System.in).nextInt(); }
}
"#;

const TYPESCRIPT: &str = r#"
function nQueen(n: number, above: number[] = []): number[][] {
  if (above.length === n) return [above.map((c) => c + 1)];
  const isFree = (c: number): boolean => above.every((q, r) => q !== c && Math.abs(q - c) !== above.length - r);
  return [...Array(n).keys()].filter(isFree).flatMap((c) => nQueen(n, [...above, c]));
}
"#;

const C: &str = "
static int ways(int all, int down, int left, int right) {
    int total = down == all;
    for (int open = all & ~(down | left | right), bit; (bit = open & -open); open ^= bit)
        total += ways(all, down | bit, (left | bit) << 1, (right | bit) >> 1);
    return total;
}
int totalNQueens(int n) { return ways((int)pow(2, n) - 1, 0, 0, 0); }
";

const RUST: &str = "
impl Solution {
    pub fn total_n_queens(n: i32) -> i32 { Self::ways(n, &[]) }
    fn ways(n: i32, above: &[i32]) -> i32 {
        let is_free = |c: &i32| above.iter().rev().zip(1..).all(|(q, gap)| q != c && (q - c).abs() != gap);
        (above.len() as i32 == n) as i32 + (0..n).filter(is_free).map(|c| Self::ways(n, &[above, &[c]].concat())).sum::<i32>()
    }
}
";

const GO: &str = "
func totalNQueens(n int) int { return ways(n, 0, 0, 0) }
func ways(n int, down, left, right uint) (total int) {
    if bits.OnesCount(down) == n { return 1 }
    for bit := uint(1); bit < 1<<n; bit <<= 1 {
        if bit&(down|left|right) == 0 { total += ways(n, down|bit, (left|bit)<<1, (right|bit)>>1) }
    }
    return
}
";

#[rstest]
#[case::typescript("tsc", "a.ts", TYPESCRIPT)]
#[case::c("gcc", "a.c", C)]
#[case::rust("rustc", "a.rs", RUST)]
#[case::go("go", "a.go", GO)]
#[case::python("python3", "a.py", PYTHON)]
#[case::javascript("node", "a.js", JAVASCRIPT)]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::cpp("g++", "a.cpp", CPP)]
#[case::java("javac", "a.java", JAVA)]
fn an_unchanged_submission_runs(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if has(tool) {
        UserFolder::with(&[(file, source)]).run(&format!("count 1..6 {file}")).prints(COUNTS);
    }
}

/// Each counts its calls, which shows one process, and then crashes on its second line.
#[rstest]
#[case::python(
    "python3",
    "a.py",
    "calls = [0]\ndef totalNQueens(n): calls[n // 9] += 1; return calls[0]",
    "\"a.py\", line 2"
)]
#[case::javascript(
    "node",
    "a.js",
    "let calls = 0;\nconst totalNQueens = (n) => n < 9 ? ++calls : null.x;",
    "a.js:2"
)]
#[case::cpp(
    "g++",
    "a.cpp",
    "#include <csignal>\n#include <cstdio>\nint calls;\n\
     int totalNQueens(int n) { if (n == 9) fputs(\"last\", stderr), raise(SIGSEGV); return ++calls; }",
    "signal 11 (SIGSEGV)"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java(
    "javac",
    "a.java",
    "static int[] calls = {0};\nint totalNQueens(int n) { return ++calls[n / 9]; }",
    "a.java:2"
)]
fn a_bare_function_is_called_in_one_process_until_it_crashes(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] place: &str,
) {
    if has(tool) {
        let run = UserFolder::with(&[(file, source)]).run(&format!("count 7..9 7 --source {file}"));
        run.says(1, &["crash", "standard error ends with", place]);
        assert_eq!(run.stdout, "7\t1\n8\t2\n9\terror\n7\t1\n");
    }
}

#[rstest]
#[case::python("python3", "a.py", "class Solution:\n\n    def f(self n): pass", "\"a.py\", line 3")]
#[case::javascript("node", "a.js", "function f() {\n\n  return 1 2;\n}", "a.js:3")]
#[ignore = "slow: it compiles the whole C++ library"]
#[case::cpp("g++", "a.cpp", "class Solution {\n\n  int f() { return x; }\n};", "a.cpp:3:")]
#[ignore = "slow: javac takes seconds"]
#[case::java("javac", "a.java", "class Solution {\n\n  int f() { return x; }\n}", "a.java:3:")]
fn a_compile_error_has_the_users_line(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] place: &str,
) {
    if has(tool) {
        let run = UserFolder::with(&[(file, source)]).run(&format!("count 4 --source {file}"));
        run.says(1, &["compile error", place]);
        assert!(!run.stderr.contains("driver"), "{}", run.stderr);
    }
}

#[rstest]
#[case("function totalNQueens(n) { return n; }")]
#[case("var totalNQueens = function (n) { return n; }; // no line end")]
#[case("let totalNQueens = (n) => BigInt(n)")]
#[case("export default function totalNQueens(n) { return n; }")]
#[case("module.exports = { totalNQueens: (n) => n };")]
fn javascript_may_define_its_function_in_any_way(#[case] source: &str) {
    if has("node") {
        UserFolder::with(&[("a.js", source)]).run("count 1 --source a.js").prints("1\n");
    }
}

#[rstest]
#[case(
    "[[['Q' if c == q else '.' for c in range(n)] for q in p] for p in solutions(n)]",
    "their shape is not: each row is a list"
)]
#[case(
    "(['.' * q + 'Q' + '.' * (n - q - 1) for q in p] for p in solutions(n))",
    "their shape is not: it returned a generator"
)]
#[case("[['Q..Q'] * n]", "wrong answer: row 0 has 2 queens:\n  Q..Q")]
#[case("2", "unreadable output: it returned 2, not a list")]
fn what_a_function_returns_is_judged(#[case] result: &str, #[case] verdict: &str) {
    if has("python3") {
        let source = format!("{SOLUTIONS_PY}\ndef solveNQueens(n): return {result}");
        UserFolder::with(&[("a.py", &source)]).run("count 4 --source a.py").says(1, &[verdict]);
    }
}

#[test]
fn a_file_saved_on_windows_with_another_extension_runs() {
    if has("python3") {
        let work = UserFolder::with(&[]);
        let text = format!("\u{feff}# dames ♛{}", PYTHON.replace('\n', "\r\n"));
        work.write("a.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
        work.run("count 6 --source a.txt").says(2, &["--language"]);
        work.run("count 6 --source a.txt --language Python").prints("4\n");
    }
}

#[test]
fn what_cannot_be_run_is_explained() {
    let work = UserFolder::with(&[("a.py", "def solve(n): pass")]);
    work.run("count 4 --source b.py").says(2, &["no file b.py"]);
    let mut count = crate::support::queens("count 4 --source a.py");
    let without_tools = count.current_dir(&work.0).env("PATH", "/none").env_remove("QUEENS_PYTHON").assert();
    without_tools.code(2).stderr(predicates::str::contains("missing toolchain: `python3` is not installed"));
    if has("python3") {
        work.run("count 4 --source a.py").says(1, &["unreadable output", "Tried: the function solve(n)"]);
        work.write("a.py", "def solve(board, row): pass");
        work.run("count 4 a.py").says(1, &["unreadable output", "no function that takes n alone"]);
        work.run("count 4 a.py --function 'a b'").says(2, &["not the name of a function"]);
        work.write("a.py", PYTHON);
        work.run("count 4 --queen a2 --source a.py").says(2, &["does not honour fixed queens"]);
    }
}

#[test]
fn python_has_the_judges_less_common_names() {
    if has("python3") {
        let source = "def totalNQueens(n): return min(maxsize, len(loads(dumps(list(xrange(n))))))";
        UserFolder::with(&[("a.py", source)]).run("count 1 --source a.py").prints("1\n");
    }
}

#[test]
fn a_forgotten_return_is_named() {
    if has("python3") {
        let work = UserFolder::with(&[("a.py", "def solveNQueens(n): print([['Q']])")]);
        work.run("verify 1 --source a.py").says(1, &["wrong answer", "it returned nothing"]);
    }
}
