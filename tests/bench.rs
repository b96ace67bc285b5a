//! `queens bench`, end to end. The statistics are tested in the lab, on a fake clock.

use std::fs;
use std::path::Path;

use crate::support::{output, queens};
use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;

const SAMPLE: &str = include_str!("samples/bench-v1.json");

fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("bench {arguments} --format json"))).unwrap()
}

fn column(results: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    results["rows"].as_array().unwrap().iter().map(|row| text(&row[field])).collect()
}

/// A plug-in that does `task` at n = 4 alone, with this `reply`.
#[cfg(unix)]
fn plug_in(task: &str, reply: &str) -> String {
    format!(
        r"printf 'queens-plugin 1\ntasks {task}\nready\n'
        while read -r _ n && read -r _; do
            if [ $n = 4 ]; then printf '{reply}\n'; else echo unsupported not that size; fi
        done"
    )
}

/// An option that plugs in `queens` itself, with these `arguments`.
fn itself(option: &str, arguments: &str) -> String {
    let command = format!("{} {arguments}", shlex::try_quote(crate::support::QUEENS).unwrap());
    format!("{option} {}", shlex::try_quote(&command).unwrap())
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[rstest]
fn every_strategy_that_can_takes_part(
    #[values(("count", "92"), ("list", "92"), ("first", "1"), ("decide", "1"))] job: (&str, &str),
) {
    let (workload, answer) = job;
    let task = match workload {
        "count" => queens::Task::Count,
        "list" => queens::Task::List,
        _ => queens::Task::Any,
    };
    let results = json(&format!("8 --workload {workload} --rounds 2"));
    let registry = queens::registry();
    let able = registry
        .iter()
        .filter(|solver| solver.capabilities().does(task) && !solver.capabilities().is_incomplete());
    assert_eq!(column(&results, "strategy"), able.map(|solver| solver.name()).collect::<Vec<_>>());
    for (field, expected) in [("status", "ok"), ("count", answer), ("samples", "2"), ("threads", "1")] {
        assert!(column(&results, field).iter().all(|value| value == expected), "{field} in {results:#}");
    }
}

#[test]
fn the_row_by_row_classics_place_the_published_number_of_queens() {
    let results = json("0..9 --strategy naive,marking,bitmask --rounds 1");
    let placed = |n| (crate::support::tree_nodes(n).unwrap() - 1).to_string();
    let expected: Vec<String> = (0..=9).flat_map(|n| [placed(n), placed(n), placed(n)]).collect();
    assert_eq!(column(&results, "queens_placed"), expected);
    assert_eq!(column(&results, "work")[8 * 3], "15720");
}

#[test]
fn every_kind_of_constraint_reaches_the_workers_from_standard_input() {
    let options = "- --block 0,3 --exclude-diagonal sum:7 --exclude-diagonal difference:5 --strategy naive";
    let instance = r#"{"n": 9, "queens": [[4, 1]]}"#;
    let run =
        |command: &str| queens(command).write_stdin(instance).assert().success().get_output().stdout.clone();
    let counted = String::from_utf8(run(&format!("count {options}"))).unwrap();
    let results =
        serde_json::from_slice(&run(&format!("bench {options},dlx --rounds 1 --format json"))).unwrap();
    let count = counted.split_whitespace().last().unwrap();
    assert_ne!(count, "0");
    assert_eq!(column(&results, "count"), [count, count]);
    assert_eq!(column(&results, "check"), ["agreement", "agreement"]);
}

#[test]
fn a_timeout_is_a_result_and_leaves_out_larger_sizes() {
    let table = output("bench 24..25 --strategy naive --timeout 50ms");
    assert!(table.contains("timeout (50 ms)") && table.contains("skipped: timed out at n = 24"), "{table}");
}

#[rstest]
#[case::sizes("1..40 -s formula,repair --workload decide", "of 40 problems are shown")]
#[case::everything("4..9 --threads 1,2 --paths portable,auto", "n = 9")]
#[case::seeds("8 -s forward,climb:sideways=100:restarts=2,anneal,genetic --seeds 20", "expected time")]
#[case::seeds_on_sizes("4..12 -s climb,conflicts --seeds 5", "% in ")]
#[case::a_sweep("sweep.json -s forward,dlx,bitcover", " of 30 values are shown")]
#[case::a_baseline("--baseline old.json", "too few samples")]
#[cfg_attr(unix, ignore = "slow: it verifies 45 programs")]
#[cfg_attr(unix, case::a_class("4 PROGRAMS", "of 45 rows are shown"))]
fn the_results_fit_one_screen(#[case] arguments: &str, #[case] shown: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.json"), SAMPLE).unwrap();
    fs::write(folder.path().join("sweep.json"), output("generate blocked 8 --with 1..30 --count 2")).unwrap();
    let programs =
        (0..45).map(|number| format!("--exec-count 'sh -c \"echo 2\" {}{number}' ", "長い名前".repeat(20)));
    let sampling = if arguments.contains("--seeds") { "" } else { "--rounds 1" };
    let command =
        format!("bench {} {sampling} --no-work", arguments.replace("PROGRAMS", &String::from_iter(programs)));
    let text = String::from_utf8(queens(&command).current_dir(&folder).output().unwrap().stdout).unwrap();
    let width = |line: &str| line.chars().map(|it| 1 + usize::from(it > '\u{3000}')).sum::<usize>();
    assert!(text.lines().count() <= 40 && text.lines().all(|line| width(line) <= 100), "{text}");
    assert!(text.contains(shown), "{text}");
}

#[test]
fn changes_that_say_nothing_leave_each_strategy_its_row() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["naive", "marking", "bitmask", "dlx", "forward"];
    let run = |options: &str| {
        let command = format!("bench 1..8 -s {} --rounds 1 --no-work {options}", names.join(","));
        String::from_utf8(queens(&command).current_dir(&folder).output().unwrap().stdout).unwrap()
    };
    run("--save old.json");
    let text = run("--baseline old.json");
    assert!(text.contains("of 40 rows are shown"), "{text}");
    let grid = Vec::from_iter(text.lines().skip_while(|line| !line.starts_with("strategy")));
    assert!(names.iter().all(|name| grid.iter().any(|row| row.starts_with(name))), "{text}");
}

#[test]
#[cfg(unix)]
fn the_screen_leads_with_the_finding_and_marks_the_users_code() {
    let arguments = format!("bench 4 6 -s naive,dlx --rounds 1 {}", itself("--exec-count", "count {n}"));
    let text = output(&arguments);
    let rows = Vec::from_iter(text.lines().skip_while(|line| !line.starts_with("strategy")).take(4));
    assert!(text.lines().next().unwrap().contains("counts the solutions of n = 6"), "{text}");
    assert!(rows[0].contains("n = 4") && rows[0].contains("n = 6"), "{text}");
    assert_eq!(
        Vec::from_iter(rows.iter().filter_map(|row| row.strip_prefix("> ")?.split(' ').next())),
        ["queens"]
    );
    assert!(!text.contains("samples  ") && output(&format!("{arguments} --verbose")).contains("samples  "));
}

/// Three queens that leave no solution, which a local search cannot prove.
const HOPELESS: &str = "8 --workload decide --queen a1 --queen b3 --queen c5 --rounds 1 --timeout 1m";

#[test]
fn giving_up_exits_with_3_unless_another_strategy_answers() {
    queens(&format!("bench {HOPELESS} -s repair")).assert().code(3).stderr(contains("repair on n = 8"));
    queens(&format!("bench {HOPELESS} -s repair,naive")).assert().success().stdout(contains("gave up"));
}

#[test]
fn a_problem_that_no_strategy_takes_exits_with_2_and_the_rest_are_timed() {
    let run = queens("bench 8 100 --strategy bitmask --rounds 1").assert().code(2);
    run.stdout(contains("counts the solutions of n = 8")).stderr(contains("takes n up to 64, not 100"));
}

#[test]
fn the_finding_claims_no_first_solution_where_there_is_none() {
    let table = output("bench 3 --workload first --strategy naive --rounds 1");
    assert!(table.contains("naive finds that n = 3 has no solution"), "{table}");
}

#[test]
#[cfg(unix)]
fn losing_an_answer_that_the_baseline_had_is_a_regression() {
    let folder = tempfile::tempdir().unwrap();
    let run = |reply: &str, options: &str| {
        fs::write(folder.path().join("p"), plug_in("any", reply)).unwrap();
        let command = format!("bench 4 -s naive --rounds 1 --plugin 'sh p' --incomplete {options}");
        queens(&command).current_dir(&folder).assert()
    };
    run(r"board 1 3 0 2\ndone", "--save answered.json").success();
    let lost = run("done", "--baseline answered.json --save lost.json").code(1);
    lost.stdout(predicates::str::is_match("sh p .*s +gave up +REGRESSION").unwrap());
    run(r"board 1 3 0 2\ndone", "--baseline lost.json").stdout(contains("improvement"));
}

#[test]
fn only_threaded_strategies_run_on_each_thread_count() {
    let results = json("9 --strategy bitmask,join --threads 1,2 --paths portable --rounds 1");
    assert_eq!(column(&results, "threads"), ["1", "1", "2"]);
    assert_eq!(column(&results, "simd"), ["null", "portable", "portable"]);
    assert!(results["rows"][2]["thread_speedup"].is_f64());
}

#[test]
fn threads_that_no_strategy_uses_get_a_warning() {
    let run = queens("bench 4 --strategy naive --threads 1,2 --rounds 1").assert().success();
    run.stderr(contains("--threads has no effect"));
}

#[test]
fn csv_has_a_row_for_each_strategy_and_size() {
    let csv = output("bench 4..5 --strategy naive,dlx --rounds 1 --format csv");
    let starts: Vec<String> =
        csv.lines().map(|line| line.split(',').skip(1).take(6).collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "n strategy threads workload status count",
        "4 naive 1 count ok 2",
        "4 dlx 1 count ok 2",
        "5 naive 1 count ok 10",
        "5 dlx 1 count ok 10",
    ];
    assert_eq!(starts, expected);
}

#[test]
fn a_manifest_is_summed_up_and_its_answers_are_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yes.json"), r#"{"n": 4, "blocked": [[0, 1]]}"#).unwrap();
    fs::write(folder.path().join("no.json"), r#"{"n": 4, "queens": [[0, 0]]}"#).unwrap();
    let run = |answers: &str| {
        fs::write(folder.path().join("answers.tsv"), format!("file\tsolvable\n{answers}")).unwrap();
        queens("bench --manifest answers.tsv -s dlx --rounds 1 --timeout 1m --save set.json")
            .current_dir(&folder)
            .assert()
    };
    run("yes.json\t1\nno.json\t1\n")
        .code(1)
        .stdout(contains("Not ranked: dlx"))
        .stderr(contains("the manifest says"));
    run("yes.json\t1\nno.json\t0\n").success().stdout(contains("dlx solves 2 of the 2 instances"));
    queens("report set.json --charts .").current_dir(&folder).assert().success();
    assert!(fs::read_to_string(folder.path().join("cactus.svg")).unwrap().contains("dlx: 2 solved"));
}

#[test]
fn the_tables_name_a_set_without_the_users_folders() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yes.json"), r#"{"n": 4, "blocked": [[0, 1]]}"#).unwrap();
    let manifest = folder.path().join("answers.tsv");
    fs::write(&manifest, "file\tsolvable\nyes.json\t1\n").unwrap();
    let run = queens("bench -s dlx --rounds 1 --manifest").arg(&manifest).assert().success();
    let tables = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(tables.contains("answers.tsv") && !tables.contains(manifest.to_str().unwrap()), "{tables}");
}

#[test]
fn a_baseline_sets_the_run_and_a_regression_exits_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.json");
    queens("bench 8 --strategy naive --workload list --rounds 5 --save").arg(&path).assert().success();
    // The old times are set so far from any real one that no load on the machine changes the verdict.
    let against = |seconds: f64| {
        let mut old = read(&path);
        for sample in old["cells"][0]["samples"].as_array_mut().unwrap() {
            sample["seconds"] = seconds.into();
        }
        fs::write(&path, old.to_string()).unwrap();
        queens("bench --rounds 5 --baseline").arg(&path).assert()
    };
    against(1e-10).code(1).stdout(contains("REGRESSION")).stdout(contains("1 of 1 times regressed"));
    against(1e4).success().stdout(contains("improvement"));
}

#[test]
fn version_1_serves_as_a_baseline_with_a_warning_about_the_machine() {
    let run = queens("bench 8 --strategy naive --rounds 1 --baseline tests/samples/bench-v1.json").assert();
    run.success().stdout(contains("1.00 s")).stderr(contains("another machine (A made-up CPU"));
}

#[rstest]
#[case::newer(SAMPLE.replace(r#""version": 1"#, r#""version": 2"#), "upgrade queens")]
#[case::cut_short(SAMPLE[..900].to_owned(), "damaged")]
#[case::dangling(SAMPLE.replace(r#""contender": 3"#, r#""contender": 9"#), "damaged")]
#[case::negative(SAMPLE.replace("0.008", "-1"), "damaged")]
#[case::foreign("[1, 2]".to_owned(), "not a file of benchmark results")]
fn a_bad_baseline_is_refused(#[case] text: String, #[case] message: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    queens("bench --baseline").arg(file.path()).assert().code(2).stdout("").stderr(contains(message));
}

#[rstest]
#[case("8 --strategy join --workload list", "join does not list")]
#[case("8 --save notes.txt", "another kind of file")]
#[case("8 --save old.json --baseline ./old.json", "would replace the baseline")]
#[case("8 --save missing/new.json", "cannot save")]
#[case("8 --baseline old.json --workload first", "the baseline timed `count`")]
#[case("5 --baseline old.json --rounds 1", "nothing could be compared")]
#[case("8 --rounds 0", "--rounds")]
fn bad_usage_exits_with_2_and_loses_nothing(#[case] arguments: &str, #[case] message: &str) {
    let folder = tempfile::tempdir().unwrap();
    let files =
        [("notes.txt", "notes"), ("old.json", SAMPLE)].map(|(name, text)| (folder.path().join(name), text));
    files.iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    queens(&format!("bench {arguments}")).current_dir(&folder).assert().code(2).stderr(contains(message));
    files.iter().for_each(|(path, text)| assert_eq!(&fs::read_to_string(path).unwrap(), text));
}

#[test]
fn built_in_strategies_list_beside_a_program_that_lists() {
    let results = json(&format!("6 --strategy naive --rounds 2 {}", itself("--exec", "solve {n}")));
    assert_eq!(column(&results, "workload"), ["list", "list"]);
    assert_eq!(column(&results, "count"), ["4", "4"]);
    assert_eq!(column(&results, "whole_process"), ["false", "true"]);
    assert!(results["rows"][1]["startup_seconds"].is_f64());
    assert!(results["rows"][1]["peak_memory_bytes"].is_u64() || !cfg!(target_os = "linux"));
}

#[test]
#[cfg(unix)]
fn a_program_that_counts_wrongly_gets_no_time() {
    let run = queens("bench 8 --strategy naive --rounds 1 --exec-count 'echo 91'").assert().code(1);
    run.stdout(contains("wrong answer"))
        .stderr(contains("it counted 91, not "))
        .stderr(contains("`queens verify`"));
}

#[test]
#[cfg(unix)]
fn a_program_that_is_wrong_at_another_size_is_named_first_and_has_no_figures() {
    let arguments = "bench 4 6 -s naive --rounds 1 --exec-count 'expr {n} - 2'";
    let printed = |options: &str| {
        let run = queens(&format!("{arguments} {options}")).assert().code(1);
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    for options in ["", "--verbose", "--format markdown"] {
        let text = printed(options);
        assert!(text.to_lowercase().find("not ranked") < Some(3) && text.contains("expr"), "{text}");
        assert!(text.find("expr") < text.find("naive") && !text.contains("as fast as"), "{text}");
    }
    let results: Value = serde_json::from_str(&printed("--format json")).unwrap();
    assert_eq!(results["left_out"][0]["strategy"], "expr - 2");
    for row in results["rows"].as_array().unwrap() {
        let is_ranked = row["strategy"] == "naive";
        assert_eq!([row["status"] == "ok", row["ratio"].is_f64(), row["left_out"].is_null()], [is_ranked; 3]);
    }
}

#[test]
fn a_table_of_answers_is_not_ranked_and_exits_with_3() {
    if crate::support::has("python3") {
        let folder = tempfile::tempdir().unwrap();
        let table =
            "def totalNQueens(n):\n    return [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200][n]\n";
        fs::write(folder.path().join("table.py"), table).unwrap();
        let run = queens("bench 8 table.py -s naive --rounds 1").current_dir(&folder).assert().code(3);
        run.stdout(predicates::str::starts_with("Not ranked: table.py looks its answers up."));
    }
}

/// A folder `class` with this many `right` programs, and five that get no rank.
fn class_of(right: usize) -> tempfile::TempDir {
    const SEARCH: &str = "
def boards(n, board=()):
    if len(board) == n: yield board
    for c in range(n):
        if all(c != d and abs(c - d) != len(board) - r for r, d in enumerate(board)):
            yield from boards(n, board + (c,))
";
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    let write = |name: &str, rest: &str| {
        fs::write(folder.path().join("class").join(name), format!("{SEARCH}{rest}\n")).unwrap();
    };
    for number in 0..right {
        write(&format!("right{number}.py"), "def totalNQueens(n): return len(list(boards(n)))");
    }
    write("=wrong.py", "def totalNQueens(n): return len(list(boards(n))) + (n == 5)");
    write("broken.py", "def totalNQueens(n) return");
    write("finder.py", "print(*next(boards(int(input())), ['no solution']))");
    write(
        "partial.py",
        "def solve(n): return len(list(boards(n)))\nif __name__ == '__main__': print(1 // 0)",
    );
    write("table.py", "def totalNQueens(n): return [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200][n]");
    folder
}

#[rstest]
#[case(2)]
#[ignore = "slow: it verifies 49 programs"]
#[case(45)]
fn a_class_gets_a_leaderboard_with_everyone_on_it(#[case] right: usize) {
    if !crate::support::has("python3") {
        return;
    }
    let folder = class_of(right);
    let run = queens("bench 6 --source-dir class --rounds 1 --no-work").current_dir(&folder).assert().code(1);
    let [text, remarks] =
        [&run.get_output().stdout, &run.get_output().stderr].map(|it| String::from_utf8_lossy(it));
    assert!(text.starts_with(&format!("Of {} submissions, {right} are ranked.", right + 5)), "{text}");
    let table = |title: &str| {
        let rows = text.lines().skip_while(|line| !line.starts_with(title)).skip(1);
        Vec::from_iter(
            rows.take_while(|line| !line.is_empty()).map(|row| row.trim().split_once("  ").unwrap()),
        )
    };
    let ranks = Vec::from_iter(table("rank").into_iter().map(|(rank, _)| rank.parse::<usize>().unwrap()));
    assert_eq!(ranks, Vec::from_iter(1..=right), "{text}");
    let expected = [
        ("=wrong.py", "on n = 5, wrong answer: it counted 11, not 10"),
        ("broken.py", "SyntaxError"),
        ("finder.py", "does not count"),
        ("partial.py", "ZeroDivisionError"),
        ("table.py", "looks its answers up"),
    ];
    let others = table("not ranked");
    assert_eq!(others.len(), expected.len(), "{text}");
    for ((name, reason), (expected_name, words)) in others.into_iter().zip(expected) {
        assert!(name == expected_name && reason.contains(words), "{text}");
    }
    assert!(!remarks.contains(".py"), "{remarks}");
}

#[test]
#[ignore = "slow: it verifies a class again"]
fn the_csv_of_a_class_gives_each_submission_a_rank_or_a_reason() {
    if !crate::support::has("python3") {
        return;
    }
    let folder = class_of(1);
    let mut bench = queens("bench 6 --source-dir class -s naive --rounds 1 --no-work --format csv");
    let csv = String::from_utf8(bench.current_dir(&folder).output().unwrap().stdout).unwrap();
    assert!(csv.lines().next().unwrap().ends_with(",rank,clearly_behind,reason"), "{csv}");
    for (name, end) in [
        ("naive", ",,,"),
        ("right0.py", ",1,,"),
        ("'=wrong.py", r#",,,"on n = 5, wrong answer: it counted 11, not 10""#),
        ("finder.py", ",,,finder.py does not count solutions"),
    ] {
        assert!(
            csv.lines().any(|row| row.starts_with(&format!("6,6,{name},")) && row.ends_with(end)),
            "{csv}"
        );
    }
    assert_eq!(csv.lines().count(), 1 + 7, "{csv}");
}

#[test]
#[cfg(unix)]
fn a_counter_and_a_program_that_finds_one_solution_both_decide() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("counter"), plug_in("count", r"count 2\ndone")).unwrap();
    fs::write(folder.path().join("finder"), plug_in("any", r"board 1 3 0 2\ndone")).unwrap();
    let mut bench = queens("bench 4 -s naive --rounds 1 --plugin 'sh counter' --plugin 'sh finder'");
    let run = bench.current_dir(&folder).assert();
    run.success()
        .stdout(predicates::str::is_match("Of the plugged-in programs, sh .* decides n = 4").unwrap())
        .stderr(contains("all are timed on `decide`; sh counter may do more"));
}

#[rstest]
#[cfg(unix)]
#[case::some_default_sizes("", "8", 0, "counts the solutions of n = 8")]
#[case::a_size_that_was_asked_for("7 8", "8", 2, "counts the solutions of n = 8")]
#[case::every_size("", "none", 2, "Nothing was measured")]
fn a_lone_program_may_refuse(
    #[case] sizes: &str,
    #[case] taken: &str,
    #[case] status: i32,
    #[case] finding: &str,
) {
    let script = format!(
        r"printf 'queens-plugin 1\ntasks count\nready\n'
        while read -r _ n && read -r _; do
            if [ $n = {taken} ]; then printf 'count 92\ndone\n'; else echo unsupported not that size; fi
        done"
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), script).unwrap();
    let mut bench = queens(&format!("bench {sizes} --plugin 'sh p' -s 'sh p' --rounds 1"));
    bench.current_dir(&folder).assert().code(status).stdout(contains(finding));
}

#[cfg(target_os = "linux")]
mod signals {
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;

    fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
        let attempt = |_| check().ok_or_else(|| sleep(Duration::from_millis(20))).ok();
        (0..3000).find_map(attempt).expect("it did not happen within a minute")
    }

    /// The fields of a live process's `stat`, from its state on.
    fn stat(process: &Path) -> Option<Vec<String>> {
        let text = fs::read_to_string(process.join("stat")).ok()?;
        Some(text.rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect::<Vec<_>>())
            .filter(|stat| stat[0] != "Z")
    }

    /// Starts a benchmark, and waits until a worker is well into a search that will not end.
    fn stuck(save: &Path) -> (Child, std::path::PathBuf) {
        let mut command = Command::new(crate::support::QUEENS);
        command.args(["bench", "4", "27", "--strategy", "naive", "--timeout", "2m", "--save"]).arg(save);
        let parent = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let is_busy_child =
            |stat: Vec<String>| stat[1] == parent.id().to_string() && stat[11].parse::<u32>().unwrap() >= 30;
        let processes = || fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let worker = eventually(|| processes().find(|process| stat(process).is_some_and(is_busy_child)));
        (parent, worker)
    }

    #[test]
    fn an_interrupted_run_saves_what_it_finished() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut parent, worker) = stuck(file.path());
        Command::new("sh").args(["-c", &format!("kill -INT {}", parent.id())]).status().unwrap();
        assert_eq!(parent.wait().unwrap().code(), Some(130));
        assert_eq!(stat(&worker), None);
        let saved = read(file.path());
        assert!(
            saved["complete"] == false && saved["cells"][0]["count"] == "2" && saved["cells"][1].is_null()
        );
    }

    #[test]
    fn a_worker_does_not_outlive_a_killed_parent() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut parent, worker) = stuck(file.path());
        parent.kill().unwrap();
        parent.wait().unwrap();
        eventually(|| stat(&worker).is_none().then_some(()));
    }
}
