//! Caps on memory, batches that are streamed, and readers that leave early.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use tempfile::{TempDir, tempdir};

use crate::support::{QUEENS, has, output, queens, side_by_side};

/// `queens` in `folder` under `ulimit -v`. Its temporary files go there too.
fn capped(kibibytes: u32, arguments: &str, folder: &Path) -> assert_cmd::Command {
    let mut shell = assert_cmd::Command::new("sh");
    shell.arg("-c").arg(format!("ulimit -v {kibibytes} && exec \"$0\" {arguments}")).arg(QUEENS);
    shell.current_dir(folder).env("TMPDIR", folder).timeout(Duration::from_secs(300));
    shell
}

/// The least cap, to a mebibyte, under which the system can load the executable.
static FLOOR: LazyLock<u32> = LazyLock::new(|| {
    let loads = |&cap: &u32| capped(cap, "--version", Path::new(".")).ok().is_ok();
    (4..200).map(|mebibytes| mebibytes << 10).find(loads).unwrap()
});

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[rstest]
#[case(614_400, "count 100000000 --limit 2 --timeout 4m")]
#[case(80_000, "solve 15 --sorted -s bitcover")]
#[case(80_000, "count /dev/zero")]
fn a_refused_allocation_is_no_answer(#[case] cap: u32, #[case] arguments: &str) {
    capped(cap, arguments, Path::new(".")).assert().code(3).stderr(contains("out of memory"));
}

#[test]
fn a_strategy_that_can_refuse_lets_the_batch_go_on() {
    let run = capped(200_000, "count 100000000 8 --limit 1 -s repair", Path::new(".")).assert();
    run.code(3).stdout("100000000\terror\n8\t1\n").stderr(contains("repair needs"));
}

/// The caps rise from where not one thread can start, in steps smaller than a thread's stack.
#[rstest]
#[case("count 9 --timeout 1m --threads 4")]
#[case("count 10 --checkpoint saved")]
#[case("solve 8")]
#[case("check 1Q2/3Q/Q3/2Q1")]
#[case("trace 5 --output page.html")]
#[case("bench 5 -s dlx --rounds 1 --save results.json")]
#[case("count 4 --exec-count 'echo 2'")]
fn under_any_cap_a_command_answers_or_says_why_not(#[case] arguments: &str) {
    let mut refusals = 0;
    for cap in (*FLOOR..1 << 20).step_by(1500) {
        let folder = tempdir().unwrap();
        let run = capped(cap, arguments, folder.path()).assert().stderr(contains("panicked").not());
        let mut names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
        assert!(!names.any(|name| name.to_string_lossy().contains("draft")));
        if run.get_output().status.success() {
            break;
        }
        run.code(3).stderr(contains("out of memory"));
        refusals += 1;
    }
    assert!((1..100).contains(&refusals), "{refusals} refusals");
}

#[test]
fn a_child_process_that_runs_out_is_a_result_of_bench() {
    let run =
        capped(110_000, "bench 15000000 --workload decide -s repair --rounds 1 --timeout 1m", Path::new("."))
            .assert();
    run.code(3).stderr(contains("the system refused")).stdout(contains("repair"));
}

#[test]
fn a_toolchain_that_cannot_start_under_the_cap_is_no_compile_error() {
    if has("rustc") {
        let folder = folder_with(&[("two.rs", "fn main() { println!(\"2\"); }")]);
        capped(120_000, "count 4 two.rs", folder.path()).assert().code(3).stderr(contains("ulimit -v"));
    }
}

/// A board of 400,000 rows of which ten are free, in 6 MB of JSON. Its queens take 3 MB.
fn nearly_full() -> String {
    let columns = output("solve 400000 --any --format columns");
    let queens =
        columns.split_whitespace().enumerate().skip(10).map(|(row, column)| format!("[{row},{column}]"));
    format!("{{\"n\": 400000, \"queens\": [{}]}}", queens.collect::<Vec<_>>().join(","))
}

#[test]
#[ignore = "slow: it reads 6 MB of JSON five times"]
fn the_memory_option_covers_the_instance() {
    let text = nearly_full();
    let folder = folder_with(&[("large.json", &text)]);
    let count = |arguments: &str| {
        queens(&format!("count {arguments}")).current_dir(&folder).write_stdin(text.as_str()).assert()
    };
    count("large.json 8 --memory 19MB")
        .code(3)
        .stdout("large.json\terror\n8\t92\n")
        .stderr(contains("--memory"));
    for arguments in ["large.json --memory 22MB", "- --memory 19MB", "large.json --shard 1/2 --memory 22MB"] {
        count(arguments).code(3).stderr(contains("--memory is too low to read the instance"));
    }
    count("large.json --memory 26MB").success().stdout("large.json\t1\n");
}

#[test]
fn a_strategy_gets_what_the_instance_leaves() {
    // Its squares take 8 MB. The strategy alone needs 11 MB, which would fit in the 16 MB that are left.
    let holes: String =
        (0..1000).flat_map(|row| (0..1000).map(move |column| format!("{row} {column}\n"))).collect();
    let folder = folder_with(&[("holes.txt", &format!("1500000 1000000\n{holes}"))]);
    let mut count = queens("count holes.txt --limit 1 -s repair --memory 36MB");
    count
        .current_dir(&folder)
        .assert()
        .code(3)
        .stderr(contains("repair needs").and(contains("the instance 9 MB")));
}

#[rstest]
#[ignore = "slow: it counts 8,000 instances"]
#[case("count many.json --limit 0")]
#[ignore = "slow: it converts 8,000 instances"]
#[case("convert many.json --to param")]
#[case("count --manifest many.tsv --limit 0")]
fn a_batch_holds_one_instance_at_a_time(#[case] arguments: &str) {
    let holes: String = (0..10_000).map(|index| format!("{} {}\n", index / 100, index % 100)).collect();
    let folder = folder_with(&[
        (
            "many.json",
            &format!(
                "{{\"n\":8,\"blocked\":[{}[0,0]]}}\n",
                (1..64).map(|i| format!("[{},{}],", i / 8, i % 8)).collect::<String>()
            )
            .repeat(8000),
        ),
        ("holes.txt", &format!("100 10000\n{holes}")),
        ("many.tsv", &format!("file\n{}", "holes.txt\n".repeat(500))),
    ]);
    capped(*FLOOR + 24_000, arguments, folder.path()).assert().success();
}

#[test]
fn verify_spells_out_an_instance_that_shares_its_file() {
    let folder = folder_with(&[("two.json", "{\"n\": 4} {\"n\": 6}")]);
    let run = queens("verify two.json --exec-count 'echo 2'").current_dir(&folder).assert();
    run.code(1).stdout(contains("verify 6 --exec-count"));
}

#[test]
fn a_row_of_a_manifest_is_answered_before_the_next_is_written() {
    let folder = folder_with(&[("six.json", "{\"n\": 6}")]);
    // If it waits for more, it is killed, and the answer is missing.
    let mut count = Command::new("timeout");
    count.args(["120", QUEENS, "count", "--manifest", "-"]).current_dir(&folder);
    let mut child = count.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut rows, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for text in ["file,solvable\r\nsix.json,1\r\n", "six.json,1\r\n"] {
        rows.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "six.json\t4");
    }
    drop(rows);
    assert!(child.wait().unwrap().success());
}

#[rstest]
#[case("count", "file,first_diagonal,solvable", "`first_diagonals`")]
#[case("verify", "file,solveable", "`solvable`")]
#[case("bench", "fiel,solvable", "`file`")]
fn a_mistyped_column_stops_a_manifest(#[case] command: &str, #[case] header: &str, #[case] name: &str) {
    let run =
        queens(&format!("{command} --manifest -")).write_stdin(format!("{header}\na.json,1\n")).assert();
    run.code(2).stderr(contains(format!("did you mean {name}")));
}

fn into_closed_pipe(arguments: &str, folder: &Path) -> Assert {
    let (_, writer) = io::pipe().unwrap();
    let mut command = Command::new(QUEENS);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder).stdout(writer).assert()
}

#[rstest]
#[case("count nofile 8", 2, "nofile")]
#[case("count nofile 8 --format json", 2, "nofile")]
#[case("count 8 9 nofile", 2, "nofile")]
#[case("count 8 --manifest nofile", 2, "nofile")]
#[case("count 30 --timeout 1ms", 3, "timed out")]
#[case("count 20 --checkpoint saved --timeout 1ms -s simd", 3, "timed out")]
#[case("count 6 --exec-count 'echo 5'", 1, "5")]
#[case("convert nofile 8 --to json", 2, "nofile")]
#[case("convert 200 nofile --to uva", 2, "nofile")]
#[case("verify nofile 4 -s dlx", 2, "nofile")]
#[case("bench nofile 4 -s dlx --rounds 1", 2, "nofile")]
fn a_closed_pipe_hides_no_error(#[case] arguments: &str, #[case] status: i32, #[case] message: &str) {
    into_closed_pipe(arguments, tempdir().unwrap().path()).code(status).stderr(contains(message));
}

#[test]
fn a_closed_pipe_ends_a_batch_quietly() {
    into_closed_pipe("count 8..32 30", Path::new(".")).success().stderr("");
}

#[test]
fn the_errors_of_a_batch_are_capped_and_its_answers_are_not() {
    let run = queens("count -")
        .write_stdin("?.\n..\n\n".repeat(3000) + ".Q..\n....\n....\n....\n")
        .assert()
        .code(2);
    let run =
        run.stdout(contains("-#3000\terror\n-#3001\t1\n")).stderr(contains("only the first 1000 errors"));
    assert_eq!(run.get_output().stderr.iter().filter(|&&byte| byte == b'\n').count(), 1001);
}

/// The pipe stays open. If `check` waits for its end, it is killed, and has another status.
#[test]
fn the_timeout_of_check_covers_a_pipe_that_falls_silent() {
    side_by_side(["", "1 3 0 2\nsearching\n"], |text| {
        let mut check = Command::new("timeout");
        check.args(["120", QUEENS, "check", "-", "--timeout", "100ms"]);
        let mut child = check.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(text.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{text:?}");
    });
}
