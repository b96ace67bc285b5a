//! What other systems do differently, as far as Linux can be made to do the same.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use predicates::str::contains;
use rstest::rstest;

use crate::support::{QUEENS, has, queens};

fn script(path: &Path, text: &str) {
    fs::write(path, format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn work_goes_on_without_locks_flushed_folders_late_socket_options_or_landlock() {
    if !has("gcc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("other.so");
    let built = Command::new("gcc")
        .args(["-shared", "-fPIC", "tests/support/other_systems.c", "-o"])
        .arg(&library)
        .status();
    assert!(built.unwrap().success());
    let run = |arguments: &str| {
        queens(arguments).env("LD_PRELOAD", &library).current_dir(&folder).assert().success()
    };

    let counted =
        run("count 12 --checkpoint saved").stdout("14200\n").stderr(contains("warning: cannot lock saved"));
    assert!(!String::from_utf8_lossy(&counted.get_output().stderr).contains("cannot save"));
    run("merge saved").stdout("14200\n");
    run(&format!("count {} --exec-count 'echo 92'", "8 ".repeat(20))).stdout("8\t92\n".repeat(20));

    // It writes beside itself, which is in its copy.
    let program = r#"int main(int count, char** words) { fclose(fopen(strcat(strcpy(malloc(999), *words), "!"), "w")); puts("2"); }"#;
    fs::create_dir(folder.path().join("class")).unwrap();
    for name in ["class/a.c", "class/b.c"] {
        fs::write(folder.path().join(name), program).unwrap();
    }
    let marked = run("verify 4 --source-dir class --takes nothing --size 4 --task count");
    let warning = String::from_utf8_lossy(&marked.get_output().stderr).into_owned();
    assert!(warning.lines().count() == 1 && warning.contains("can read and change your files"), "{warning}");
    assert_eq!(fs::read_dir(folder.path().join("class")).unwrap().count(), 2);
}

/// `python3` is the Store's stand-in, and `python` and `py` are as given.
#[rstest]
#[case::python("exec $REAL \"$@\"", "exit 1", None, 0, "92")]
#[case::launcher("echo Python 2.7.18", "[ $1 = -3 ] && shift && exec $REAL \"$@\"", None, 0, "92")]
#[case::named("exit 1", "exec $REAL \"$@\"", Some("./py"), 0, "92")]
#[case::too_old("echo Python 3.6.15", "exit 1", None, 2, "is Python 3.6.15, and 3.8 or later is needed")]
#[case::none("exit 0", "exit 1", None, 2, "missing toolchain: `python3` does not give its version")]
fn a_tool_counts_only_if_it_gives_its_version(
    #[case] python: &str,
    #[case] py: &str,
    #[case] named: Option<&str>,
    #[case] status: i32,
    #[case] said: &str,
) {
    if !has("python3") {
        return;
    }
    let real =
        Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let store =
        "echo 'Python was not found; run without arguments to install from the Microsoft Store' >&2; exit 49";
    for (name, text) in [("python3", store), ("python", python), ("py", py)] {
        script(&folder.path().join(name), text);
    }
    fs::copy("docs/plugging-in.in/solution.py", folder.path().join("solution.py")).unwrap();
    let mut count = queens("count 8 solution.py");
    count.env("PATH", folder.path()).env("REAL", String::from_utf8(real.stdout).unwrap());
    let output = count.env("QUEENS_PYTHON", named.unwrap_or("")).current_dir(&folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && text.contains(said), "{text}");
}

#[rstest]
#[case("--resume", "2/3\n")]
#[case("--keep-order", "1/3\n2/3\n3/3\n")]
fn the_parallel_recipe_finishes_a_failed_shard_when_it_is_run_again(
    #[case] option: &str,
    #[case] asked: &str,
) {
    if !has("parallel") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    script(
        &folder.path().join("queens"),
        r#"[ "$1" = count ] && echo "$4" >> asked
           [ "$4" != "$FAILING" ] && exec "$REAL" "$@""#,
    );
    let run = |failing: &str| {
        assert_cmd::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/recipes/parallel.sh"))
            .args(["12", "3", "run", "--jobs", "1", option])
            .current_dir(&folder)
            .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()))
            .envs([("REAL", QUEENS), ("FAILING", failing)])
            .assert()
    };
    run("2/3").code(2).stdout("").stderr(predicates::str::contains("missing or unfinished: 2\n"));
    fs::remove_file(folder.path().join("run/asked")).unwrap();
    run("none").success().stdout("14200\n");
    assert_eq!(fs::read_to_string(folder.path().join("run/asked")).unwrap(), asked);
}

#[test]
fn the_parallel_recipe_keeps_the_scheme_that_a_count_was_begun_with() {
    if !has("parallel") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(QUEENS, folder.path().join("queens")).unwrap();
    assert_cmd::Command::new(QUEENS)
        .args(["count", "17", "--shard=2/3", "--scheme=colour-rows-1", "--checkpoint=shard-2.json"])
        .current_dir(&folder)
        .assert()
        .success();
    assert_cmd::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/recipes/parallel.sh"))
        .args(["17", "3", "."])
        .current_dir(&folder)
        .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()))
        .assert()
        .success()
        .stdout("95815104\n");
}

#[test]
fn the_parallel_recipe_works_on_other_machines_and_resumes() {
    if !has("parallel") {
        return;
    }
    let (folder, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    // This `ssh` goes nowhere. It runs its command here, in a home of its own. Like sshd it sets SHELL,
    // without which parallel's wrapper runs nothing and reports success.
    script(
        &folder.path().join("ssh"),
        r#"while [ "$1" != node ]; do shift; done; shift; [ "$1" = -- ] && shift
           export SHELL=/bin/sh; cd && exec $SHELL -c "$*""#,
    );
    std::os::unix::fs::symlink(QUEENS, folder.path().join("queens")).unwrap();
    fs::write(folder.path().join("hosts"), "2/node\n").unwrap();
    for _ in 0..2 {
        assert_cmd::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/recipes/parallel.sh"))
            .args(["12", "3", "a {} run's", "--sshloginfile", "hosts", "--resume", "--ssh"])
            .arg(folder.path().join("ssh"))
            .current_dir(&folder)
            .env_clear()
            .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()))
            .env("HOME", home.path())
            .assert()
            .success()
            .stdout("14200\n");
    }
    assert!(
        folder.path().join("a {} run's/shard-3.json").exists() && !home.path().join("shard-3.json").exists()
    );
}
