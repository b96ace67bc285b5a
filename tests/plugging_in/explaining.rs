//! What `bench` says of why a program is slow, and of its memory.

use rstest::rstest;
use serde_json::Value;

use super::UserFolder;
use crate::support::has;

const SAFE: &str = "
import copy, itertools
def safe(above, column):
    return all(abs(column - c) not in (0, len(above) - r) for r, c in enumerate(above))
";

// Each is slow only on the board that is timed, so that the check before the benchmark is quick.

const COPYING: &str = "
def extend(n, above):
    if n == 6: copy.deepcopy([[[0] * n for _ in range(n)] for _ in range(n)])
    return 1 if len(above) == n else sum(extend(n, above + [c]) for c in range(n) if safe(above, c))
def totalNQueens(n):
    return extend(n, [])
";

const YIELDING: &str = "
def extend(n, above):
    if len(above) == n:
        yield above
    for c in range(n):
        if len(above) < n and all(abs(c - d) not in (0, len(above) - r) for r, d in enumerate(above)):
            yield from extend(n, above + [c])
print(len(list(extend(int(input()), []))))
";

const PERMUTING: &str = "
def extend(n, above):
    if len(above) == n:
        return int(all(len({c + s * r for r, c in enumerate(above)}) == n for s in (1, -1)))
    return sum(extend(n, above + [c]) for c in range(n) if c not in above and (n == 6 or safe(above, c)))
def count_queens(n):
    return extend(n, [])
";

const COUNTER_PY: &str = "
def extend(n, above):
    free = [c for c in range(n) if all(abs(c - d) not in (0, len(above) - r) for r, d in enumerate(above))]
    return 1 if len(above) == n else sum(extend(n, above + [c]) for c in free)
def totalNQueens(n):
    return extend(n, [])
";

const COUNTER_JS: &str = "
const extend = (n, above) => above.length == n ? 1 : [...Array(n).keys()]
    .filter((c) => above.every((d, r) => c != d && Math.abs(c - d) != above.length - r))
    .reduce((sum, c) => sum + extend(n, [...above, c]), 0);
var totalNQueens = (n) => extend(n, []);
";

fn json(work: &UserFolder, arguments: &str) -> Value {
    let run = work.run(&format!("bench {arguments} --timeout 1m --format json"));
    run.says(0, &[]).stdout.parse().unwrap()
}

#[rstest]
#[case(COPYING, "searches the same tree as naive, and spends", "in deepcopy.")]
#[ignore = "slow: it starts Python some 30 times"]
#[case(YIELDING, "searches the same tree as naive, and spends", "in extend.")]
#[case(PERMUTING, "calls extend 1,957 times, where the tree of naive has 153 nodes", "in extend.")]
fn a_profile_is_held_against_the_tree(#[case] code: &str, #[case] search: &str, #[case] end: &str) {
    if has("python3") {
        let results =
            json(&UserFolder::with(&[("a.py", &format!("{SAFE}{code}"))]), "6 a.py -s naive --rounds 1");
        let finding = results["finding"].as_str().unwrap();
        assert!(finding.contains(search), "{finding}");
        // Which function comes first is a matter of time, so only its presence is tested.
        let functions = results["contenders"][1]["profile"]["functions"].as_array().unwrap();
        assert!(
            functions.iter().any(|function| format!("in {}.", function["name"].as_str().unwrap()) == end)
        );
        let shares: f64 = functions.iter().map(|function| function["share"].as_f64().unwrap()).sum();
        assert!((shares - 1.0).abs() < 1e-6, "{shares}");
    }
}

#[rstest]
#[case("python3", "a.py", COUNTER_PY, "textbook-py", "Python")]
#[ignore = "slow: it starts Node some 50 times"]
#[case("node", "a.js", COUNTER_JS, "textbook-js", "JavaScript")]
fn the_textbook_search_is_timed_in_the_same_language(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] code: &str,
    #[case] textbook: &str,
    #[case] language: &str,
) {
    if !has(tool) {
        return;
    }
    let work = UserFolder::with(&[(file, &format!("{code}\n"))]);
    let results = json(&work, &format!("6 {file} --rounds 1 --save run.json"));
    let finding = results["finding"].as_str().unwrap();
    assert!(finding.contains(&format!("{textbook}, the textbook search in {language}.")), "{finding}");
    assert!(
        finding.contains(&format!("{textbook} takes that much longer than naive, the same search in Rust.")),
        "{finding}"
    );
    let contenders = results["contenders"].as_array().unwrap();
    let outside =
        Vec::from_iter(contenders.iter().filter(|it| it["outside"] == true).map(|it| &it["strategy"]));
    assert_eq!(outside, [file]);
    work.run("report run.json -o page.html").says(0, &[]);
    assert!(work.read("page.html").contains("the same search in Rust"));

    // It does each job as `naive` does. A first solution of 14 does not wait for all the others.
    let any = format!(
        "{}\n",
        if tool == "node" { "var solveNQueens = (n) => [];" } else { "def solveNQueens(n): return []" }
    );
    work.write(file, any);
    for (workload, size) in [("list", 7), ("first", 14)] {
        let run = work.run(&format!(
            "bench {size} {file} -s {textbook} --workload {workload} --rounds 1 --format json"
        ));
        let results: Value = run.stdout.parse().unwrap();
        assert_eq!(
            (&results["rows"][0]["strategy"], &results["rows"][0]["status"]),
            (&textbook.into(), &"ok".into())
        );
    }
}

#[test]
fn a_program_that_keeps_its_answers_is_timed_in_fresh_processes() {
    if has("python3") {
        let head = "import functools, time\n@functools.lru_cache(None)\ndef totalNQueens(n):\n    time.sleep(0.3 * (n == 7))";
        let code = COUNTER_PY.replace("def totalNQueens(n):", head);
        let results = json(&UserFolder::with(&[("a.py", &code)]), "7 a.py -s naive --rounds 3 --no-work");
        assert_eq!(results["contenders"][1]["remembers"], true);
        let samples = results["cells"][1]["samples"].as_array().unwrap();
        assert!(
            samples.len() >= 2 && samples.iter().all(|it| it["seconds"].as_f64() >= Some(0.3)),
            "{samples:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn an_answer_that_has_become_wrong_is_the_first_thing_said() {
    let work = UserFolder::with(&[("answer", "2")]);
    let bench = |file: &str| {
        work.run(&format!("bench 4 -s naive --exec-count 'cat answer' --size 4 --rounds 1 --save {file}"))
    };
    bench("right.json").says(0, &[]);
    work.write("answer", "3");
    assert!(
        bench("wrong.json").stdout.starts_with("Not ranked: cat answer gives a wrong answer on n = 4.\n")
    );
    for (files, first) in [
        ("right.json wrong.json", "New in wrong.json: "),
        ("wrong.json right.json", "Mended since wrong.json, where "),
    ] {
        work.run(&format!("report {files} -o page.html")).says(0, &[]);
        assert!(
            work.read("page.html")
                .contains(&format!("{first}cat answer gives a wrong answer on n = 4.</h1>"))
        );
    }
}

#[test]
#[ignore = "slow: it starts Python some 30 times"]
fn a_function_is_not_said_to_be_timed_as_a_whole_process() {
    if has("python3") {
        let work = UserFolder::with(&[("a.py", &COUNTER_PY.replace("totalNQueens", "count_queens"))]);
        work.run("bench 5 a.py -s naive --rounds 1 -v").says(0, &["a.py times its own calls"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_what_the_solver_added() {
    if !has("python3") {
        return;
    }
    let function = |name: &str, mebibytes: u32| {
        let head = format!("{name}(n):\n    if n in (1, 8): table = b'x' * ({mebibytes} << 20)");
        COUNTER_PY.replace("totalNQueens(n):", &head)
    };
    let work = UserFolder::with(&[
        ("lean.py", &function("totalNQueens", 0)),
        ("judged.py", &function("totalNQueens", 60)),
        ("plain.py", &function("count_queens", 60)),
        ("list", "version = 1\n[[solver]]\nname = 'echo'\nexec-count = 'echo 92'\nsize = 8"),
    ]);
    let results = json(&work, "8 lean.py judged.py plain.py -s naive --solvers list --rounds 1 --no-work");
    let tens = |row: &Value| (row["added_memory_bytes"].as_f64().unwrap() / 10.0 / 1048576.0).round();
    let rows = results["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(tens)), [0.0, 0.0, 0.0, 6.0, 6.0]);
    assert!([0, 1].iter().all(|&row| rows[row]["added_memory_bytes"].as_u64().unwrap() < 1 << 20));

    // A board of 2 million rows takes four bytes for each at least.
    let results = json(&work, "2000000 -s formula --workload decide --rounds 1");
    assert!(results["rows"][0]["added_memory_bytes"].as_u64().unwrap() >= 7 << 20);
}
