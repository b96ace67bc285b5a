//! What a program must not leave behind: this machine's paths in results, and temporary files.

use std::path::Path;

use rstest::rstest;

use super::*;
use crate::support::{has, queens};

const PYTHON: &str = "
import random
def totalNQueens(n):
    if n == 7: random.choice([])
    return [1, 1, 0, 0, 2, 10, 4, 40, 92][n]
";

#[rstest]
#[case::library("python3", "a.py", PYTHON, "…/random.py")]
#[case::module("python3", "a.py", "import beside\ndef totalNQueens(n): return n", "beside.py")]
#[case::printed("python3", "a.py", "import os\nprint('at', __file__, os.getcwd())", "at …/a.py …")]
#[case::required("node", "a.js", "console.log(require('./beside.js'))", "(beside.js:1")]
#[case::included("gcc", "a.c", "#include \"beside.h\"\nint main() {}", "beside.h:1")]
fn what_is_passed_on_has_only_the_paths_that_were_typed(
    #[case] tool: &str,
    #[case] name: &str,
    #[case] code: &str,
    #[case] quoted: &str,
) {
    if !has(tool) {
        return;
    }
    let work = UserFolder::with(&[
        (&format!("Ada Byron/{name}"), code),
        ("Ada Byron/beside.py", "1 / 0"),
        ("Ada Byron/beside.js", "null.x"),
        ("Ada Byron/beside.h", "wrong wrong;"),
    ]);
    let run = |arguments: &str| {
        let output = queens(arguments).current_dir(work.0.path().join("Ada Byron")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let verdicts = run(&format!("verify 7 {name} --format csv"));
    run(&format!("bench 7 {name} -s naive --rounds 1 --no-work --save run.json"));
    run("report run.json -o page.html");
    let (results, page) = (work.read("Ada Byron/run.json"), work.read("Ada Byron/page.html"));
    assert!(verdicts.contains(quoted) && results.contains(quoted), "{verdicts}\n{results}");
    for text in [verdicts.replace(crate::support::QUEENS, ""), results, page] {
        for private in ["Byron", "/lib/", work.0.path().parent().unwrap().to_str().unwrap()] {
            assert!(!text.contains(private), "{private} in {text}");
        }
    }
}

#[test]
fn a_path_typed_on_the_command_line_or_in_a_list_is_quoted_whole() {
    let work = UserFolder::with(&[("p", "echo $0 fails in $PWD >&2; exit 1")]);
    let script = work.0.path().join("p").display().to_string();
    work.write("list.toml", format!("version = 1\n[[solver]]\nname = 'p'\nexec-count = 'sh {script}'"));
    for program in [&format!("--exec-count 'sh {script}'"), "--solvers list.toml"] {
        work.run(&format!("verify 4 {program}")).says(1, &[&format!("{script} fails in …")]);
    }
}

/// Runs `queens` in `work` with a temporary folder of this name, and checks that it ends empty.
fn run_tidily(work: &UserFolder, temporary: &str, arguments: &str) -> assert_cmd::assert::Assert {
    let temporary = work.0.path().join(temporary);
    fs::create_dir(&temporary).unwrap();
    let variables = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, &temporary));
    let run = queens(arguments).current_dir(&work.0).envs(variables).assert();
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    run
}

const LITTER: &str = r#"touch "$TMPDIR/a" "$TMP/b" "$TEMP/c" || exit"#;

#[rstest]
#[case::answered("--exec-count 'sh p' --size 9", "echo 352", 0)]
#[case::timed_out("--exec-count 'sh p' --size 9 --timeout 300ms", "sleep 100", 3)]
#[case::plugin("--plugin 'sh p'", "exit 1", 1)]
fn temporary_files_go_however_a_command_ends(#[case] program: &str, #[case] end: &str, #[case] status: i32) {
    let work = UserFolder::with(&[("p", &format!("{LITTER}; {end}"))]);
    run_tidily(&work, "tmp", &format!("count 9 {program}")).code(status);
}

#[test]
fn a_socket_fits_below_a_long_temporary_folder() {
    if has("python3") {
        let code =
            "import multiprocessing, os\nmultiprocessing.Manager()\nprint(352, flush=True)\nos._exit(0)";
        let work = UserFolder::with(&[("p.py", code)]);
        let arguments = "count 9 --size 9 --exec-count 'python3 p.py'";
        run_tidily(&work, &"long".repeat(30), arguments).success().stdout("352\n");
    }
}

#[test]
fn a_command_runs_without_a_temporary_folder() {
    queens("count 8 --exec-count 'echo 92'")
        .env("TMPDIR", "/no/such/folder")
        .assert()
        .success()
        .stdout("92\n");
}

#[test]
#[ignore = "slow: it compiles Java"]
fn a_jvm_below_a_script_leaves_nothing_and_is_still_read() {
    if has("javac") {
        let code = r#"class A { public static void main(String[] words) throws Exception {
            java.nio.file.Path litter = java.nio.file.Files.createTempFile("litter", "");
            java.nio.file.Files.writeString(java.nio.file.Path.of("where"), litter.toString());
            System.out.println(352);
        } }"#;
        let work = UserFolder::with(&[("A.java", code), ("p", "java A.java 2>&1")]);
        run_tidily(&work, "a \"b' c", "count 9 --size 9 --exec-count 'sh p'").success().stdout("352\n");
        assert!(!Path::new(&work.read("where")).exists());
    }
}
