//! No command that writes a file may lose one.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use rstest::rstest;
use tempfile::TempDir;

use crate::support::{QUEENS, queens};

const RESULTS: &str = include_str!("samples/bench-v1.json");
const SAVE: &str = "bench 4 -s naive --rounds 1 --no-work --save";
const CHECKPOINT: &str = "count 8 --checkpoint";
const REPORT: &str = "report run.json -o";
const TRACE: &str = "trace 4 -o";

/// A folder that holds a whole run as `run.json`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("run.json", RESULTS);
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().mode() & 0o7777
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run(&self, arguments: &str) -> Assert {
        queens(arguments).current_dir(&self.0).assert()
    }
}

fn wait_until(holds: impl Fn() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

#[rstest]
#[case(SAVE)]
#[case(REPORT)]
#[case(TRACE)]
fn a_file_keeps_its_mode_and_its_links(#[case] command: &str) {
    let desk = Desk::new();
    fs::create_dir(desk.path("far")).unwrap();
    symlink("far/file", desk.path("link")).unwrap();
    desk.run(&format!("{command} link")).success();
    desk.set_mode("far/file", 0o660);
    // What is left of a longer text would show.
    let marked = desk.read("far/file") + &" ".repeat(1000);
    for is_hard_linked in [false, true] {
        if is_hard_linked {
            fs::hard_link(desk.path("far/file"), desk.path("twin")).unwrap();
        }
        desk.write("far/file", &marked);
        desk.run(&format!("{command} link")).success();
        assert!(desk.path("link").is_symlink() && !desk.read("far/file").ends_with(' '));
        assert_eq!((desk.mode("far/file"), desk.names("far")), (0o660, vec!["file".to_owned()]));
    }
    assert_eq!(desk.read("twin"), desk.read("far/file"));

    desk.write("far/file", &marked);
    desk.set_mode("far/file", 0o444);
    desk.run(&format!("{command} link")).code(2).stderr(contains("read-only"));
    assert_eq!(desk.read("far/file"), marked);
}

#[rstest]
fn a_checkpoint_keeps_its_mode_and_its_links(#[values(false, true)] is_hard_linked: bool) {
    let desk = Desk::new();
    let unfinished = include_str!("samples/counts/checkpoint.json");
    desk.write("far/file", unfinished);
    desk.set_mode("far/file", 0o600);
    symlink("far/file", desk.path("link")).unwrap();
    let other_name = if is_hard_linked { "twin" } else { "far/file" };
    if is_hard_linked {
        fs::hard_link(desk.path("far/file"), desk.path("twin")).unwrap();
    }
    desk.run("count 16 --checkpoint link").success();
    assert!(desk.path("link").is_symlink() && desk.read(other_name).contains(r#""subtotal":"14772512""#));
    assert_eq!((desk.mode("far/file"), desk.names("far")), (0o600, vec!["file".to_owned()]));
}

#[rstest]
#[case(REPORT, "#!/bin/sh\n# Runs queens report each night\n")]
#[case(REPORT, r#"<!doctype html><p>Ours have <meta name="generator" content="queens report">"#)]
#[case(REPORT, include_str!("../docs/charts/time.svg"))]
#[case(TRACE, "Notes on the queens trace page")]
#[case(SAVE, "queens-bench is the format")]
#[case(SAVE, r#"{"format": "queens-bench", "version": 1, "mine": true}"#)]
#[case(SAVE, &RESULTS.replace(r#""version": 1"#, r#""version": 2"#))]
#[case(CHECKPOINT, r#"{"format": "queens-count", "mine": true}"#)]
#[case(CHECKPOINT, RESULTS)]
fn a_file_that_only_resembles_ours_is_left_alone(#[case] command: &str, #[case] text: &str) {
    let desk = Desk::new();
    desk.write("mine", text);
    desk.run(&format!("{command} mine")).code(2);
    assert_eq!(desk.read("mine"), text);
    assert_eq!(desk.names("."), ["mine", "run.json"]);
}

#[rstest]
#[case(REPORT, "page.pdf", ".html")]
#[case(REPORT, "page.SVG", "--charts")]
#[case(TRACE, "trace.svg", ".html")]
#[case(SAVE, "run.csv", ".json")]
#[case(CHECKPOINT, "count.html", ".json")]
fn a_misleading_name_is_refused(#[case] command: &str, #[case] name: &str, #[case] advice: &str) {
    let desk = Desk::new();
    desk.run(&format!("{command} {name}")).code(2).stdout("").stderr(contains(advice));
    assert_eq!(desk.names("."), ["run.json"]);
}

#[rstest]
fn only_an_ordinary_file_is_written(#[values(SAVE, CHECKPOINT, REPORT, TRACE)] command: &str) {
    let desk = Desk::new();
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    desk.run(&format!("{command} pipe")).code(2).stderr(contains("not a regular file"));

    let mut redirected = Command::new(QUEENS);
    redirected.args(command.split(' ')).arg("out").current_dir(&desk.0);
    let run = redirected.stdout(fs::File::create(desk.path("out")).unwrap()).output().unwrap();
    Assert::new(run).code(2).stderr(contains("printing to it"));
}

#[test]
fn a_baseline_is_not_replaced_through_a_hard_link() {
    let desk = Desk::new();
    fs::hard_link(desk.path("run.json"), desk.path("twin")).unwrap();
    desk.run(&format!("{SAVE} twin --baseline run.json")).code(2).stderr(contains("replace the baseline"));
}

#[test]
fn a_part_of_a_run_goes_beside_a_whole_one() {
    let desk = Desk::new();
    desk.set_mode("run.json", 0o600);
    // It signals `queens` on the second board, by which time the first has its times.
    desk.write(
        "p",
        "case $1 in 14) kill -s $2 $(cat id); sleep 100;; *) exec \"$3\" count $1 -s bitmask;; esac",
    );
    for (signal, aside) in [("INT", "run.partial.json"), ("TERM", "run.partial-2.json")] {
        let mut bench = Command::new("sh");
        bench.args(["-c", r#"echo $$ > id; exec "$0" "$@""#, QUEENS]).current_dir(&desk.0);
        bench.args("bench 4 14 -s bitmask --rounds 1 --no-work --save run.json --exec-count".split(' '));
        let run = bench.arg(format!("sh p {{n}} {signal} '{QUEENS}'")).output().unwrap();
        Assert::new(run).code(130).stderr(contains(aside));
        assert!(desk.read(aside).contains(r#""complete":false"#) && desk.mode(aside) == 0o600);
    }
    desk.run(&format!("{SAVE} run.json missing.txt")).code(2).stderr(contains("run.partial-3.json"));
    desk.run(&format!("{SAVE} run.json --exec-count ./missing"))
        .code(2)
        .stderr(contains("run.partial-4.json"));
    assert_eq!(desk.read("run.json"), RESULTS);
    desk.run(&format!("{SAVE} run.json")).success();
    assert_ne!(desk.read("run.json"), RESULTS);
}

#[test]
fn the_page_of_a_trace_that_failed_goes_beside_an_earlier_one() {
    let desk = Desk::new();
    desk.write("p", r"printf 'queens-plugin 1\ntasks list\nsteps\nready\n'; read x; echo place 0 0; exit 1");
    desk.run("trace 4 -o page.html").success();
    let whole = desk.read("page.html");
    desk.run("trace 4 --plugin 'sh p' -o page.html").code(1).stderr(contains("wrote page.partial.html"));
    assert_eq!(desk.read("page.html"), whole);
    assert!(desk.read("page.partial.html").contains("sh p"));
}

#[test]
fn charts_take_the_place_of_earlier_ones_and_of_nothing_else() {
    let desk = Desk::new();
    desk.run("report run.json --charts new").success();
    desk.run("report run.json run.json --charts used").success();
    let chart = include_str!("../docs/charts/time.svg");
    desk.write("used/sweep-work-2.svg", chart);
    let kept = [
        ("thesis.svg", chart),
        ("time-2.svg", chart),
        ("cactus.svg", "<svg>queens report</svg>"),
        ("both.svg", ""),
    ];
    kept.iter().for_each(|(name, text)| desk.write(&format!("used/{name}"), text));
    symlink("thesis.svg", desk.path("used/solved.svg")).unwrap();

    desk.run("report run.json --charts used").success().stderr(contains("solved.svg is an earlier chart"));
    let mut expected = desk.names("new");
    expected.extend(kept.iter().map(|(name, _)| *name).chain(["solved.svg"]).map(str::to_owned));
    expected.sort();
    assert_eq!(desk.names("used"), expected);
}

#[test]
fn if_one_chart_is_refused_nothing_is_written() {
    let desk = Desk::new();
    desk.write("used/2-time.svg", "<svg>mine</svg>");
    desk.run("report run.json run.json --charts used -o used/page.html").code(2);
    assert_eq!(desk.names("used"), ["2-time.svg"]);
}

#[test]
fn a_page_has_no_folder_that_was_not_typed() {
    let desk = Desk::new();
    let folder = desk.0.path().to_str().unwrap();
    let mut old: serde_json::Value = RESULTS.parse().unwrap();
    old["cells"][0]["status"] = "failed".into();
    old["cells"][0]["detail"] = format!("it crashed in {folder}/lib.py").into();
    desk.write("old/run.json", &old.to_string());
    desk.run("report old/run.json run.json -o page.html").success();
    let page = desk.read("page.html");
    assert!(page.contains("old/run.json") && page.contains("…/lib.py"));
    assert!(!page.contains(Path::new(folder).file_name().unwrap().to_str().unwrap()));
}

#[rstest]
#[case::as_it_stops(true)]
#[ignore = "slow: it waits for a periodic save"]
#[case::midway(false)]
fn a_checkpoint_that_cannot_be_saved_is_an_error_of_the_library(#[case] is_cancelled: bool) {
    let desk = Desk::new();
    fs::create_dir(desk.path("here")).unwrap();
    let context = queens::Context::new().with_threads(1);
    let counted = std::thread::scope(|scope| {
        let count = scope.spawn(|| queens::count_with_checkpoint(21, desk.path("here/saved"), &context));
        wait_until(|| desk.path("here/saved").exists());
        fs::rename(desk.path("here"), desk.path("gone")).unwrap();
        if is_cancelled {
            context.cancel();
        }
        count.join().unwrap()
    });
    assert!(counted.unwrap_err().to_string().starts_with("cannot save"));
}

#[test]
#[ignore = "slow: the count must outlast the loss of its folder"]
fn a_count_whose_last_save_fails_prints_its_answer_and_exits_with_2() {
    let desk = Desk::new();
    fs::create_dir(desk.path("here")).unwrap();
    let mut count = Command::new(QUEENS);
    count.args("count 18 -s simd --threads 1 --checkpoint here/saved".split(' ')).current_dir(&desk.0);
    let count = count.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| desk.path("here/saved").exists());
    fs::rename(desk.path("here"), desk.path("gone")).unwrap();
    let run = Assert::new(count.wait_with_output().unwrap());
    run.code(2).stdout("666090624\n").stderr(contains("error: cannot save here/saved"));
}
