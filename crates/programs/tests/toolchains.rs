//! What differs from one version of a tool to another, or from one machine's settings to another's.
//!
//! These run with whatever tools are named, and `.ci/run toolchains` names the ones that matter.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use queens_core::{Error, Failure};
use queens_programs::languages::{EntryPoint, Language, SEED, Unbuilt, WATCH, dirty_heap};
use rstest::rstest;
use support::{Desk, has_tools, site, source};
use tempfile::TempDir;

fn desk(name: &str, text: &str) -> Option<Desk> {
    has_tools(name).then(|| Desk::new(name, text))
}

fn language(name: &str) -> Language {
    Language::of(Path::new(name)).unwrap()
}

fn toolchain(name: &str) -> String {
    language(name).toolchain(&site(TempDir::new().unwrap().path(), false))
}

/// Whether this is the run of a test that has these `variables`. If not, it starts that run, which must pass.
fn is_run_with(variables: &[(&str, &str)]) -> bool {
    if std::env::var_os("QUEENS_TEST_AGAIN").is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--include-ignored", "--exact", std::thread::current().name().unwrap()]);
    again.env("QUEENS_TEST_AGAIN", "1");
    let output = again.envs(variables.iter().copied()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains(" 1 passed"), "{said}");
    false
}

fn check_setup(name: &str) -> Result<(), Error> {
    language(name).check_setup(&site(TempDir::new().unwrap().path(), true))
}

#[rstest]
#[case::python("a.py", &[("PYTHONSAFEPATH", "1"), ("PYTHONWARNINGS", "error")])]
#[case::javascript("a.js", &[("FORCE_COLOR", "1")])]
#[case::typescript("a.ts", &[])]
#[ignore = "slow: javac takes seconds"]
#[case::java("a.java", &[("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"), ("_JAVA_OPTIONS", "-XX:+UseParallelGC")])]
#[case::c("a.c", &[])]
#[ignore = "slow: it builds C++ twice, with sanitizers"]
#[case::cpp("a.cpp", &[])]
#[case::rust("a.rs", &[])]
#[case::go("a.go", &[("GOOS", "plan9"), ("GOFLAGS", "-n")])]
fn the_set_up_works_in_spite_of_the_users_settings(#[case] name: &str, #[case] variables: &[(&str, &str)]) {
    if has_tools(name) && is_run_with(variables) {
        check_setup(name).unwrap();
    }
}

#[rstest]
#[case::python("a.py", "PYTHONHOME", "/absent", "QUEENS_PYTHON")]
#[case::javascript("a.js", "NODE_OPTIONS", "--require=absent", "absent")]
#[case::c("a.c", "CC", "gcc -include absent.h", "absent")]
fn a_broken_set_up_is_named(
    #[case] name: &str,
    #[case] variable: &str,
    #[case] value: &str,
    #[case] words: &str,
) {
    if has_tools(name) && is_run_with(&[(variable, value)]) {
        let error = check_setup(name).unwrap_err();
        assert!(matches!(&error, Error::Failed(Failure::Setup, why) if why.contains(words)), "{error}");
    }
}

#[rstest]
#[case::python("a.py", "def f(n): print(n)")]
#[case::javascript("a.js", "const f = (n) => print(n);")]
#[ignore = "slow: javac takes seconds"]
#[case::java("a.java", "class A { int main(int n) { return n; } }")]
#[case::c("a.c", "int f(int n) { return n; }")]
#[case::rust("a.rs", "fn f() {}")]
#[case::go("a.go", "func f() {}")]
fn a_file_without_a_main_says_so(#[case] name: &str, #[case] text: &str) {
    let Some(desk) = desk(name, text) else { return };
    let built = desk.build(EntryPoint::Main).map(|program| program.built);
    assert!(matches!(built, Err(Unbuilt::NoMain)), "{built:?}");
}

/// Each has threads, and a judge's class if its language has classes.
#[rstest]
#[case::python("a.py", "from concurrent.futures import Future\nclass Solution: pass", "# import threading")]
#[case::javascript(
    "a.js",
    "require('node:worker_threads');\nclass Solution { f() {} }",
    "let Solution, workers;"
)]
#[ignore = "slow: javac takes seconds"]
#[case::java("a.java", "class Solution { Object f() { return Stream.of().parallel(); } }", "void f() {}")]
#[case::cpp(
    "a.cpp",
    "struct Solution { void f() {\n#pragma omp task\n} };",
    "int threads; // class Solution"
)]
#[case::rust("a.rs", "impl Solution { fn f() { std::thread::spawn(g); } }", "fn f() {}")]
#[case::go("a.go", "func f() { go f() }", "func f() { goto end }")]
fn threads_and_a_judges_class_are_seen(#[case] name: &str, #[case] with: &str, #[case] without: &str) {
    for (text, expected) in [(with, (true, name != "a.go")), (without, (false, false))] {
        let Some(outline) = desk(name, text).map(|desk| desk.outline()) else { return };
        assert_eq!((outline.has_threads, outline.has_judge_class), expected, "{text}");
    }
}

#[rstest]
fn python_workers_find_the_file(#[values("None", "'spawn'")] method: &str) {
    let text = format!(
        "import multiprocessing\ndef square(n): return n * n\ndef f(n):\n  \
         with multiprocessing.get_context({method}).Pool(1) as pool: return sum(pool.map(square, range(n)))\n\
         if __name__ == '__main__': print(f(4))"
    );
    let Some(desk) = desk("a.py", &text) else { return };
    assert_eq!(desk.main().run(&[], "").stdout, "14\n");
    let run = desk.functions(&["f"]).run(&["-", "f"], "size 4\ncount\n");
    assert!(run.replies().contains(&"returned 14"), "{run:?}");
}

#[test]
fn python_gives_a_profile() {
    let Some(desk) = desk("a.py", "def place(n): return abs(n)\nplace(4)") else { return };
    let mut program = desk.main();
    program.built.command.env(WATCH, "profile");
    let run = program.run(&[], "");
    assert!(run.replies().concat().contains(r#""name": "place", "calls": 1"#), "{run:?}");
}

#[rstest]
fn python_names_an_endless_recursion(
    #[values("f(n)", "sum(f(n) for _ in 'a')", "list(map(f, [n]))")] call: &str,
) {
    let Some(desk) = desk("a.py", &format!("def f(n): return {call}\nf(4)")) else { return };
    let run = desk.main().run(&[], "");
    assert!(run.status == Some(1) && run.stderr.contains("RecursionError"), "{:?}", run.status);
}

#[test]
fn typescript_need_not_be_strict() {
    let text = "enum Cell { Queen = 3 }\nfunction f(n) { let cell: Cell = null; return cell ?? Cell.Queen; }\nconsole.log(await f(4));";
    let Some(desk) = desk("a.ts", text) else { return };
    assert_eq!(desk.main().run(&[], "").stdout, "3\n");
}

#[test]
#[ignore = "needs JDK 25, with which `.ci/run newest` runs it"]
fn a_compact_java_file_imports_the_base_module() {
    let Some(desk) = desk("a.java", "void main() { IO.println(Duration.ofSeconds(4).toSeconds()); }") else {
        return;
    };
    assert_eq!(desk.main().run(&[], "").stdout, "4\n");
}

#[test]
#[ignore = "slow: javac takes seconds"]
fn java_is_understood_in_any_language() {
    let Some(desk) = desk("a.java", "import absent.Test;\nclass A {}") else { return };
    let javac = std::env::var("QUEENS_JAVAC").unwrap_or("javac".to_owned());
    if is_run_with(&[("QUEENS_JAVAC", &format!("{javac} -J-Duser.language=ja"))]) {
        let error = desk.build(EntryPoint::Main).map(|program| program.built).unwrap_err();
        assert!(matches!(error, Unbuilt::Failed(Error::Failed(Failure::MissingToolchain, _))), "{error:?}");
    }
}

#[test]
fn go_heeds_no_project_or_stored_flag() {
    let Some(desk) = desk("a.go", "func main() { fmt.Print(4) }") else { return };
    let desk =
        desk.beside("go.mod", "module newer\ngo 1.999.0\n").beside("settings", "GOFLAGS=-n\nGOPROXY=off\n");
    if is_run_with(&[("GOENV", desk.folder.path().join("settings").to_str().unwrap()), ("GOPROXY", "off")]) {
        std::env::set_current_dir(&desk.folder).unwrap();
        assert_eq!(desk.main().run(&[], "").stdout, "4");
    }
}

#[rstest]
#[case::pointer("int first(int* a) { return *a; }\nint main() { int a[] = {4}; printf(\"%d\", first(&a)); }")]
#[case::no_types(
    "typedef enum { false, true } bool;\nshow(n) { if (n < 0) return; printf(\"%d\", abs(n)); }\nmain() { show(4); }"
)]
fn c_that_older_compilers_took_runs_without_a_warning(#[case] text: &str) {
    let Some(desk) = desk("a.c", &format!("#include <stdio.h>\n{text}")) else { return };
    let program = desk.main();
    assert_eq!((&*program.run(&[], "").stdout, program.built.warnings.len()), ("4", 0));
}

#[test]
fn c_is_warned_of_a_missing_value_that_is_used() {
    let text = "int is_safe(int n) {\n  if (n > 4) return 0;\n}\nint main(int n, char** words) { if (!is_safe(n)) puts(\"no\"); }";
    let Some(desk) = desk("a.c", text) else { return };
    assert!(desk.main().built.warnings.concat().contains("a.c:3: a function can end without"));
}

#[test]
fn cpp_does_not_clear_local_arrays() {
    let text = "#include <cstdio>\n\
        __attribute__((noinline)) int cell(bool sets) { int cells[999]; volatile int* volatile middle = cells + 500;\n\
        if (sets) *middle = 7; return *middle; }\n\
        int main() { volatile bool sets = true; cell(sets); sets = false; std::printf(\"%d\", cell(sets)); }";
    let Some(desk) = desk("a.cpp", text) else { return };
    assert_eq!(desk.main().run(&[], "").stdout, "7");
}

#[rstest]
fn c_finds_fresh_heap_memory_dirty(#[values(false, true)] is_checked: bool) {
    let text = "int main() { char *volatile small = malloc(200), *volatile large = malloc(1 << 20);\n\
                printf(\"%d\", small[100] && large[999999]); }";
    let Some(desk) = desk("a.c", text).map(|desk| if is_checked { desk.checked() } else { desk }) else {
        return;
    };
    let mut program = desk.main();
    program.built.command.envs(dirty_heap().iter().copied().filter(|_| !is_checked));
    if is_checked || cfg!(target_env = "gnu") && cfg!(unix) {
        assert_eq!(program.run(&[], "").stdout, "1");
    }
}

#[test]
fn c_gets_openmp_for_a_pragma_or_else_a_note() {
    let Some(desk) = desk("a.c", "int main() {\n#pragma omp parallel num_threads(2)\nputchar('Q');\n}")
    else {
        return;
    };
    let program = desk.main();
    let has_note = program.built.notes.concat().contains("no OpenMP");
    assert!(!has_note || !toolchain("a.c").starts_with("gcc"));
    assert_eq!(program.run(&[], "").stdout, if has_note { "Q" } else { "QQ" });
}

#[test]
fn only_a_clock_that_seeds_is_replaced() {
    let clocks = |code: &str| {
        let text = source("a.cpp", &format!("#include <cstdlib>\n{code}")).reseeded()?.text;
        Some((text.matches("time").count(), text.matches(SEED).count()))
    };
    assert_eq!(clocks("srand((unsigned) time(NULL)); long start = time(NULL);"), Some((1, 1)));
    assert_eq!(clocks("std::mt19937 random(std::time(nullptr));"), Some((0, 1)));
    assert_eq!(clocks("// srand(time(0));\nsrand(1); long start = time(0);"), None);
}

#[test]
fn a_python_file_is_compiled_once() {
    let Some(desk) = desk("a.py", "print(4)") else { return };
    let (first, second) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    desk.source.outline(&site(first.path(), false)).unwrap();
    desk.source.build(EntryPoint::Main, &site(second.path(), false)).unwrap();
    assert_eq!(fs::read_dir(&second).unwrap().count(), 0);
    drop(first);
    assert_eq!(desk.main().run(&[], "").stdout, "4\n");
}
