//! Programs that hang, flood, eat memory or leave children behind.

use rstest::rstest;

use super::UserFolder;
use crate::support::{has, side_by_side};

#[test]
fn a_timeout_always_ends_it() {
    let scripts = [
        "sleep 100",
        "trap '' TERM INT HUP; sleep 100",
        "kill -STOP $$",
        "exec >&- 2>&-; sleep 100",
        "yes >&2",
    ];
    side_by_side(scripts, |script| {
        let run = UserFolder::with(&[("p", script)]).run("count 8 --exec 'sh p' --timeout 200ms");
        assert_eq!(run.status, Some(3), "{script}");
        run.says(3, &["timed out"]);
    });
}

#[rstest]
#[case::floods("--exec yes", "more than 1.0 MiB")]
#[case::floods_one_line("--plugin 'cat /dev/zero'", "more than 1.0 MiB")]
#[case::not_text(r#"--exec 'printf "\300\377\000\001"'"#, "unreadable output")]
fn output_that_cannot_be_read_is_refused(#[case] program: &str, #[case] phrase: &str) {
    UserFolder::with(&[]).run(&format!("count 8 --solver-output 1MiB {program}")).says(1, &[phrase]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: it measures 150 MiB in four processes, again and again"]
fn pages_that_forks_share_count_once() {
    let script = "import os, time\nheld = b'x' * (150 << 20)\nis_first = all([os.fork(), os.fork()])\ntime.sleep(0.5)\nif is_first: print(92)";
    if has("python3") {
        UserFolder::with(&[("p", script)])
            .run("count 8 --exec-count 'python3 p {n}' --solver-memory 400MiB")
            .prints("92\n");
    }
}

#[test]
fn a_parent_may_ignore_its_children() {
    let parent = "import os, signal, sys\nsignal.signal(signal.SIGCHLD, signal.SIG_IGN)\nos.execv(sys.argv[1], sys.argv[1:])";
    if has("python3") {
        let mut queens = assert_cmd::Command::new("python3");
        queens.args(["-c", parent, crate::support::QUEENS, "count", "8", "--exec-count", "echo 92"]);
        queens.assert().success().stdout("92\n");
    }
}

#[rstest]
fn a_keeper_takes_no_descriptors_but_its_own(
    #[values("[0,1,2,1]", "[90,91,92,93]", "[-1,-1,-1,-1]")] numbers: &str,
) {
    let run = crate::support::queens("count 8").env("QUEENS_KEEPER", numbers).assert();
    run.code(2).stderr(predicates::str::contains("unset it"));
}

#[test]
fn input_that_never_comes_is_an_end_of_file() {
    UserFolder::with(&[("p", "cat; echo 92")]).run("count 8 --exec-count 'sh p {n}'").prints("92\n");
}

#[test]
fn a_crash_shows_the_end_of_standard_error_and_no_control_characters() {
    let script = r"yes noise | head -n 100000 >&2; printf '\033]0;title\007\377 last' >&2; kill -SEGV $$";
    let run = UserFolder::with(&[("p", script)]).run("count 8 --exec 'sh p'");
    run.says(1, &["SIGSEGV", r"\u{1b}]0;title\u{7}", "last"]);
    assert!(run.stderr.len() < 1000, "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[rstest]
#[case::python(
    "python3",
    "a.py",
    "def totalNQueens(n):\n return len([b'x' * 2**20 for _ in range(n % 2 * 2000)])"
)]
#[ignore = "slow: Node collects garbage for long before it gives up"]
#[case::javascript(
    "node",
    "a.js",
    "const totalNQueens = (n) => Array.from({ length: n % 2 * 2000 }, () => Array(2 ** 17).fill(0.5)).length"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java("javac", "a.java", "int totalNQueens(int n) { return new byte[n % 2 * 2000][1 << 20].length; }")]
fn memory_is_capped_in_runtimes_that_reserve_far_more(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
) {
    if has(tool) {
        let run = UserFolder::with(&[(file, source)])
            .run(&format!("count 1 2 --source {file} --solver-memory 128MiB"));
        run.says(3, &["out of memory", "2\t0\n"]);
    }
}

#[cfg(target_os = "linux")]
mod children {
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use super::*;
    use crate::support::QUEENS;

    /// Leaves one child in its group, and one that is an orphan in a session of its own.
    const LITTER: &str = "sleep 100 & echo $! > near
        (setsid sh -c 'echo $$ > far; exec sleep 100' &)
        until [ -s far ]; do sleep 0.01; done
        echo $$ $(cat near far) > all";

    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let start = Instant::now();
        while !holds() {
            assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn survivors(work: &UserFolder) -> usize {
        let all = fs::read_to_string(work.0.path().join("all")).unwrap_or_default();
        all.split_whitespace().filter(|id| Path::new("/proc").join(id).exists()).count()
    }

    #[test]
    fn they_end_with_their_parent() {
        let work = UserFolder::with(&[("p", &format!("{LITTER}; echo 92"))]);
        work.run("count 8 --exec-count 'sh p'").prints("92\n");
        assert_eq!(survivors(&work), 0);
    }

    #[rstest]
    fn they_and_the_temporary_files_end_with_queens(#[values("INT", "TERM", "KILL")] signal: &str) {
        let work = UserFolder::with(&[("p", &format!("touch $TMPDIR/litter; {LITTER}; wait"))]);
        let temporary = tempfile::tempdir().unwrap();
        let mut queens = Command::new(QUEENS)
            .args(["count", "8", "--exec", "sh p {file}"])
            .env("TMPDIR", temporary.path())
            .current_dir(&work.0)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the children start", || survivors(&work) == 3);
        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", queens.id())]).status().unwrap();
        assert_eq!(queens.wait().unwrap().code(), (signal != "KILL").then_some(130));
        eventually("the children end", || survivors(&work) == 0);
        eventually("the files go", || fs::read_dir(&temporary).unwrap().next().is_none());
    }

    #[test]
    fn their_memory_counts() {
        let work = UserFolder::with(&[("p", "head -c 1000m /dev/zero | sort > /dev/null; echo 92")]);
        work.run("count 8 --exec-count 'sh p' --solver-memory 32MiB").says(3, &["held more than 32.0 MiB"]);
    }
}
