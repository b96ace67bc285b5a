//! A Python file's own search on the board, and its first wrong step.

use rstest::rstest;

use super::UserFolder;
use crate::support::{has, output};

const GRID: &str = r#"class Solution:
    def solveNQueens(self, n):
        found, board = [], [["."] * n for _ in range(n)]
        def is_safe(row, col):
            return all(board[r][c] != "Q" for r in range(row) for c in range(n) if abs(c - col) in (0, row - r))
        def fill(row):
            if row == n:
                found.append(["".join(line) for line in board])
                return
            for col in range(n):
                if is_safe(row, col):
                    board[row][col] = "Q"
                    fill(row + 1)
                    board[row][col] = "."
        fill(0)
        return found
"#;

const GRID_BUILT_BY_APPENDING: &str = "        board = []
        for row in range(n):
            board.append([])
            for _ in range(n):
                board[row].append('.')
        def is_safe";

const GROWING: &str = "class Solution:
    def totalNQueens(self, n):
        self.path = []
        return self.fill(n, 0)
    def fill(self, n, row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            if all(abs(c - col) not in (0, row - r) for r, c in enumerate(self.path[:row])):
                self.path.append(col)
                total += self.fill(n, row + 1)
                self.path.pop()
        return total
";

/// It draws on a grid, and tests against a list.
const GRID_AND_SQUARES: &str = "def totalNQueens(n):
    board, taken = [[0] * n for _ in range(n)], []
    def fill(row):
        total = int(row == n)
        for col in range(n if row < n else 0):
            if all(abs(c - col) not in (0, row - r) for r, c in taken):
                board[row][col] = 1
                taken.append((row, col))
                total += fill(row + 1)
                taken.pop()
                board[row][col] = 0
        return total
    return fill(0)
";

const SETS: &str = "def totalNQueens(n):
    cols, sums, differences = set(), set(), set()
    def fill(row):
        total = int(row == n)
        for col in range(n):
            if col in cols or row + col in sums or row - col in differences:
                continue
            cols.add(col)
            sums.add(row + col)
            differences.add(row - col)
            total += fill(row + 1)
            cols.remove(col)
            sums.remove(row + col)
            differences.remove(row - col)
        return total
    return fill(0)
";

const OVERWRITTEN: &str = "def totalNQueens(n):
    at = [0] * n
    def fill(row):
        if row == n:
            return 1
        total = 0
        for col in range(n):
            if all(abs(at[r] - col) not in (0, row - r) for r in range(row)):
                at[row] = col
                total += fill(row + 1)
        return total
    return fill(0)
";

const MASKS: &str = "def totalNQueens(n):
    def fill(taken, left, right):
        free = ~(taken | left | right) & (1 << n) - 1
        total = int(taken == (1 << n) - 1)
        while free:
            bit = free & -free
            free ^= bit
            total += fill(taken | bit, (left | bit) << 1, (right | bit) >> 1)
        return total
    return fill(0, 0, 0)
";

const TESTS_AFTER_PLACING: &str = "def totalNQueens(n):
    def fill(squares):
        total = int(len(squares) == n)
        for col in range(n if len(squares) < n else 0):
            row = len(squares)
            squares[row] = col
            if all(abs(c - col) not in (0, row - r) for r, c in squares.items() if r < row):
                total += fill(squares)
            del squares[row]
        return total
    return fill({})
";

/// It counts from 1, has room to spare, and makes no call for a full board.
const FROM_ONE: &str = "x = [0] * 20
def fill(k):
    for i in range(1, n + 1):
        if all(abs(x[j] - i) not in (0, k - j) for j in range(1, k)):
            x[k] = i
            if k == n:
                print(x[1 : n + 1])
            else:
                fill(k + 1)
n = int(input())
fill(1)
";

const LOOP: &str = "def totalNQueens(n):
    at, row, total = [-1] * n, 0, 0
    while row >= 0:
        at[row] += 1
        if at[row] == n:
            at[row] = -1
            row -= 1
        elif all(abs(at[r] - at[row]) not in (0, row - r) for r in range(row)):
            if row == n - 1:
                total += 1
            else:
                row += 1
    return total
";

/// It never stores its last queen.
const GENERATOR: &str = "def boards(n, above=()):
    for col in range(n):
        if all(abs(c - col) not in (0, len(above) - r) for r, c in enumerate(above)):
            if len(above) == n - 1:
                yield (col,)
            else:
                for rest in boards(n, (*above, col)):
                    yield (col, *rest)
";

const OBJECTS: &str = "class Queen:
    def __init__(self, row, col):
        self.row, self.col = row, col
standing = set()
def totalNQueens(n, row=0):
    total = int(row == n)
    for col in range(n if row < n else 0):
        if all(abs(it.col - col) not in (0, row - it.row) for it in standing):
            queen = Queen(row, col)
            standing.add(queen)
            total += totalNQueens(n, row + 1)
            standing.remove(queen)
    return total
";

const BREADTH_FIRST: &str = "def solveNQueens(n):
    boards = [[]]
    for row in range(n):
        longer = []
        for above in boards:
            for col in range(n):
                if all(abs(c - col) not in (0, row - r) for r, c in enumerate(above)):
                    longer.append(above + [col])
        boards = longer
    found = []
    for above in boards:
        grid = [['.'] * n for _ in range(n)]
        for row, col in enumerate(above):
            grid[row][col] = 'Q'
        found.append([''.join(line) for line in grid])
    return found
";

const PERMUTATIONS: &str = "from itertools import permutations
def totalNQueens(n):
    total, found = 0, []
    for board in permutations(range(n)):
        if len({r + c for r, c in enumerate(board)}) == n == len({r - c for r, c in enumerate(board)}):
            total += 1
            found.append(list(board))
    return total
";

/// It keeps only the squares under attack, and clears them too soon.
const MARKS: &str = "def totalNQueens(n):
    attacked = [[0] * n for _ in range(n)]
    def mark(row, col, value):
        for below in range(row + 1, n):
            for at in {col, col - below + row, col + below - row} & set(range(n)):
                attacked[below][at] = value
    def fill(row):
        total = int(row == n)
        for col in range(n if row < n else 0):
            if not attacked[row][col]:
                mark(row, col, 1)
                total += fill(row + 1)
                mark(row, col, 0)
        return total
    return fill(0)
";

/// It makes a call for each step, and returns only at the end.
const NEVER_RETURNING: &str = "def totalNQueens(n):
    def go(path, col):
        if len(path) == n:
            return 1 + go(path[:-1], path[-1] + 1)
        if col == n:
            return go(path[:-1], path[-1] + 1) if path else 0
        if any(abs(c - col) in (0, len(path) - r) for r, c in enumerate(path)):
            return go(path, col + 1)
        return go(path + [col], 0)
    return go([], 0)
";

fn file(code: &str) -> UserFolder {
    UserFolder::with(&[("a.py", code)])
}

fn edited(code: &str, old: &str, new: &str) -> String {
    assert!(code.contains(old), "{old}");
    code.replacen(old, new, 1)
}

/// Each queen that is placed or taken back, and each solution.
fn moves(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace().skip(1).take(2)));
    lines
        .filter(|words| matches!(words[..], ["place" | "backtrack" | "solution", _]))
        .map(|it| it.join(" "))
        .collect()
}

#[rstest]
#[case(GRID, "board")]
#[case(&edited(GRID, "        def is_safe", GRID_BUILT_BY_APPENDING), "board")]
#[case(GROWING, "self.path")]
#[case(SETS, "cols")]
#[case(OVERWRITTEN, "at")]
#[case(MASKS, "taken")]
#[case(TESTS_AFTER_PLACING, "squares")]
#[case(FROM_ONE, "x")]
#[case(LOOP, "at")]
#[case(GENERATOR, "above")]
#[case(OBJECTS, "standing")]
fn each_way_of_keeping_queens_plays_as_naive_does(#[case] code: &str, #[case] variable: &str) {
    if has("python3") {
        let run = file(code).run("trace 5 a.py");
        assert!(
            run.stdout.starts_with(&format!("a.py on n = 5, with its queens in {variable};")),
            "{}",
            run.stdout
        );
        assert_eq!(moves(&run.stdout), moves(&output("trace 5")));
        assert!(!run.stdout.contains("mistake"));
    }
}

#[test]
fn a_step_has_its_line_and_its_variables_and_a_trace_its_limits() {
    if has("python3") {
        let work = file(GRID);
        let step = "place 1,2                  line 12  board=[Q... ..Q. .... ....] row=1 col=2\n";
        work.run("trace 4 a.py").says(0, &["line 12: board[row][col] = \"Q\"\n", step]);
        work.run("trace 4 a.py --state --limit 1").says(0, &[" n=4", "Stopped as asked after 13 steps"]);
        work.run("trace 30 a.py --max-steps 40").says(0, &["Cut short after 40 steps", "raise --max-steps"]);
        work.run("trace 1 a.py").says(0, &["3 steps: 1 solution"]);
    }
}

#[test]
fn a_list_of_rows_by_column_is_drawn_as_the_program_draws_it() {
    if has("python3") {
        let code = "def solve(n, rows=()):
    if len(rows) == n:
        return [''.join('Q' if at == row else '.' for at in rows) for row in range(n)]
    for row in range(n):
        if all(abs(r - row) not in (0, len(rows) - c) for c, r in enumerate(rows)):
            if board := solve(n, (*rows, row)):
                return board
";
        let run = file(code).run("trace 4 a.py");
        assert_eq!(moves(&run.stdout)[..3], ["place 0,0", "place 2,1", "backtrack 2,1"]);
        run.says(0, &["(column 2 has no row left)", "solution 1: 2 0 3 1", "takes 13 steps"]);
    }
}

#[rstest]
#[case(BREADTH_FIRST.to_owned())]
#[case(PERMUTATIONS.to_owned())]
#[case(edited(BREADTH_FIRST, "(0, row - r)", "(0, 1)"))]
#[case(MARKS.to_owned())]
#[case(edited(PERMUTATIONS, "r - c", "r - 2 * c"))]
fn what_holds_no_queens_of_a_backtracking_search_gets_no_board(#[case] code: String) {
    if has("python3") {
        let work = file(&code);
        work.run("trace 4 a.py").says(0, &["its own calls", "no board was found in a.py", "--watch NAME"]);
        work.run("trace 4 a.py -o page.html").says(2, &["no board was found in a.py"]);
    }
}

#[test]
fn a_size_that_is_answered_without_the_search_shows_the_calls() {
    if has("python3") {
        let work = file(&edited(SETS, "    cols, sums", "    if n == 1:\n        return 1\n    cols, sums"));
        work.run("trace 1 a.py").says(0, &["totalNQueens(n=1)", "no board was found in a.py"]);
        work.run("trace 4 a.py").says(0, &["solution 2: 2 0 3 1"]);
    }
}

#[test]
fn only_a_recursion_that_crashes_is_called_endless() {
    if has("python3") {
        file(NEVER_RETURNING).run("trace 5 a.py").says(0, &["The whole search takes", "10 solutions"]);
        let endless = edited(NEVER_RETURNING, "if path else 0", "if path else go(path, 0)");
        file(&endless).run("trace 4 a.py").says(1, &["its recursion seems to have no end"]);
    }
}

#[rstest]
#[case("", "solution 2: 2 0 3 1")]
#[case("--calls", "| [3, 1, 4, 2]")]
fn a_script_that_asks_for_more_after_its_answer_has_not_crashed(#[case] option: &str, #[case] end: &str) {
    if has("python3") {
        let script = format!("{FROM_ONE}input('Press Enter')\n");
        file(&script).run(&format!("trace 4 a.py {option}")).says(0, &[end]);
    }
}

#[test]
fn the_user_may_name_the_variable() {
    if has("python3") {
        let both = edited(SETS, "    def fill(row):\n", "    at = [0] * n\n    def fill(row):\n");
        let work = file(&edited(&both, "cols.add(col)", "cols.add(col); at[row] = col"));
        for name in ["at", "cols"] {
            let run = work.run(&format!("trace 4 a.py --watch {name}"));
            assert_eq!(moves(&run.stdout), moves(&output("trace 4")));
            run.says(0, &[&format!("with its queens in {name};")]);
        }
        work.run("trace 4 a.py --watch grid").says(2, &["has no variable `grid`, but it has "]);
        work.run("trace 4 --watch at").says(2, &["there is no Python file to watch"]);
        file(GROWING).run("trace 4 a.py --watch path").says(0, &["with its queens in self.path;"]);
        file(BREADTH_FIRST).run("trace 4 a.py --watch above").says(0, &["solution 2: 2 0 3 1"]);
    }
}

#[rstest]
#[case(
    GRID,
    "abs(c - col) in",
    "col - c in",
    "3: it placed a queen on an attacked square.\n  2,1 is on the same diagonal as the queen at 1,2",
    12
)]
#[case(
    OVERWRITTEN,
    "(0, row - r)",
    "(row - r,)",
    "2: it placed a queen on an attacked square.\n  1,0 is on the same column",
    9
)]
#[case(MASKS, "(right | bit) >> 1", "right >> 1", "3: it placed a queen on an attacked square.\n  2,1 ", 8)]
#[case(
    TESTS_AFTER_PLACING,
    "abs(c - col)",
    "col - c",
    "6: it placed a queen on an attacked square.\n  2,1 ",
    6
)]
#[case(
    GRID,
    "for col in range(n)",
    "for col in range(n - 1)",
    "4: it never tried a safe square.\n  No queen attacks 1,3, and line 10 never came",
    10
)]
#[case(
    GROWING,
    "(0, row - r)",
    "(0, 1, row - r)",
    "5: it never tried a safe square.\n  No queen attacks 2,1, and the test on line 10 turned",
    10
)]
#[case(
    GRID,
    "board[row][col] = \".\"",
    "pass",
    "3: it did not take a queen back.\n  The one that line 12 put on 1,2",
    12
)]
#[case(
    GROWING,
    "self.path.pop()",
    "pass",
    "3: it did not take a queen back.\n  The one that line 11 put on 1,2",
    11
)]
#[case(
    SETS,
    "cols.remove(col)",
    "pass",
    "3: it did not take a queen back.\n  The one that line 8 put on 1,2",
    8
)]
#[case(
    SETS,
    "sums.remove(row + col)",
    "pass",
    "4: it did not take a queen back in full.\n  After it gave up 1,2, sums still",
    9
)]
#[case(
    GRID_AND_SQUARES,
    "taken.pop()",
    "pass",
    "4: it did not take a queen back in full.\n  After it gave up 1,2, taken still",
    8
)]
#[case(
    GRID,
    "[[\".\"] * n for _ in range(n)]",
    "[[\".\"] * n] * n",
    "4: its rows are one list.\n  So the queen that line 12 puts",
    3
)]
#[case(
    GROWING,
    "row == n:",
    "row == n - 1:",
    "12: it never tried a safe square.\n  No queen attacks 3,2, and line 9 never came",
    9
)]
#[case(
    MASKS,
    "(right | bit) >> 1",
    "right >> 1 | bit",
    "3: it placed a queen on an attacked square.\n  2,1 ",
    8
)]
fn verify_names_the_first_wrong_step(
    #[case] code: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] said: &str,
    #[case] line: usize,
) {
    if has("python3") {
        let code = edited(code, old, new);
        let quoted = format!("line {line}: {}\n", code.lines().nth(line - 1).unwrap().trim());
        let said = format!("On n = 4, its search first goes wrong at step {said}");
        file(&code).run("verify 4 a.py").says(1, &[&said, &quoted, " trace 4 --source a.py -o trace.html\n"]);
    }
}

#[rstest]
#[case("n = int(input('Size? '))", 4)]
#[case("n = 5", 5)]
fn a_script_that_finds_nothing_and_so_prints_nothing_is_told_why(#[case] size: &str, #[case] n: u32) {
    if has("python3") {
        let code = format!(
            "{size}
board = [[0] * n for _ in range(n)]
def fill(board, row):
    if row == n:
        print(board)
    for col in range(1, n if row < n else 0):
        if not any(board[r][c] and abs(c - col) in (0, row - r) for r in range(row) for c in range(n)):
            board[row][col] = 1
            fill(board, row + 1)
            board[row][col] = 0
fill(board, 0)
"
        );
        let work = file(&code);
        let said =
            format!("On n = {n}, its search first goes wrong at step 1: it never tried a safe square.");
        work.run("verify a.py")
            .says(1, &["unreadable output", &said, "line 6: for col", &format!("trace {n} --source")]);
        work.run(&format!("trace {n} a.py")).says(0, &["skip 0,0", &said]);
    }
}

#[rstest]
#[case::half_the_first_row(
    "for col in range(n):",
    "for col in range(n if row else n // 2):",
    "return fill(0)",
    "return 3 * fill(0)"
)]
#[case::only_its_total("total = 0", "total = 0", "return fill(0)", "return fill(0) - 1")]
fn a_search_is_not_blamed_for_what_is_done_with_its_result(
    #[case] old: &str,
    #[case] new: &str,
    #[case] old_result: &str,
    #[case] new_result: &str,
) {
    if has("python3") {
        let run = file(&edited(&edited(OVERWRITTEN, old, new), old_result, new_result)).run("verify 6 a.py");
        assert!(run.stdout.contains("wrong answer") && !run.stdout.contains("goes wrong"), "{}", run.stdout);
    }
}

#[rstest]
#[case::forgets_to_copy(
    edited(GRID, "found.append([\"\".join(line) for line in board])", "found.append(board)"),
    "board"
)]
#[case::shares_rows_that_it_only_reads(
    edited(&edited(OVERWRITTEN, "def fill(row):", "def fill(row, domains=[list(range(n))] * n):"), "return fill(0)", "return [][fill(0)]"),
    "at"
)]
fn a_fault_outside_the_search_leaves_its_board_as_it_is(#[case] code: String, #[case] variable: &str) {
    if has("python3") {
        let run = file(&code).run("trace 4 a.py");
        assert!(
            run.stdout.contains(&format!("queens in {variable};")) && !run.stdout.contains("mistake"),
            "{}",
            run.stdout
        );
        assert_eq!(moves(&run.stdout), moves(&output("trace 4")));
    }
}

#[test]
fn a_right_search_that_skips_squares_has_no_mistake() {
    if has("python3") {
        let half =
            edited(OVERWRITTEN, "for col in range(n):", "for col in range(n if row or n % 2 else n // 2):");
        let run = file(&edited(&half, "return fill(0)", "return (2 - n % 2) * fill(0)")).run("trace 6 a.py");
        assert!(run.stdout.ends_with(" 2 solutions, 76 queens placed.\n"), "{}", run.stdout);
    }
}

#[test]
fn the_page_of_a_wrong_file_opens_at_its_mistake_with_its_line_and_variables() {
    let Some(browser) = crate::support::browser::Browser::find().filter(|_| has("python3")) else { return };
    let work = file(&edited(GRID, "board[row][col] = \".\"", "pass  # </script><b>"));
    work.run("trace 4 a.py -s naive -o page.html").says(0, &[]);
    let script = "
        const panel = document.querySelector('.followed');
        const texts = (selector) => [...panel.querySelectorAll(selector)].map((it) => it.textContent.trim());
        const isSeen = (it) => it.getBoundingClientRect().bottom <= innerHeight;
        return [texts('h2, .sentence, .outcome, [aria-current] code'), texts('.reason')[0],
                texts('.state dt').slice(0, 3), texts('.code code').at(-1), document.querySelectorAll('b').length,
                [...document.querySelectorAll('.board, .code, .state')].every(isSeen)];";
    let page = browser.with_size(1280, 720).open(&work.0.path().join("page.html"), script);
    let expected = serde_json::json!([
        ["a.py", "first mistake", "keep 1,2", "board[row][col] = \"Q\""],
        "it did not take a queen back",
        ["board", "row", "col"],
        "pass  # </script><b>",
        0,
        true,
    ]);
    assert_eq!((page.result, page.errors), (expected, vec![]));
}
