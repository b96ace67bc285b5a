//! Names that would drive a terminal, reorder a line or break a document.

use std::process::Command;

use rstest::rstest;

use super::{Run, UserFolder};

/// Every kind of harm, then what must stay as it is; and the same as it is shown.
const NAME: &str = "a\t\n\x1b[1m\u{202e}\u{2066}\u{2028}\u{ffff}'%s מלכה é👑";
const SHOWN: &str = r"a\t\n\u{1b}[1m\u{202e}\u{2066}\u{2028}\u{ffff}";

#[track_caller]
fn assert_harmless(text: &str) {
    let is_harmful = |symbol: char| "\t\x1b\u{202e}\u{2066}\u{2028}\u{ffff}".contains(symbol);
    assert!(!text.contains(is_harmful) && !text.contains("a\\t\n"), "{text:?}");
}

/// A list whose one solver is called `name`, and says that every board has `count` solutions.
fn work(name: &str, count: u32) -> UserFolder {
    let name: String = name.chars().map(|symbol| format!("\\U{:08x}", symbol as u32)).collect();
    let entry = format!("name = \"{name}\"\nexec-count = 'sh -c \"echo {count}\"'\nmax-size = 8");
    UserFolder::with(&[("list", &format!("version = 1\n[[solver]]\n{entry}"))])
}

fn quoted(name: &str) -> String {
    shlex::try_quote(name).unwrap().into_owned()
}

#[rstest]
#[case("strategies --solvers list", 0)]
#[case("strategies --solvers list -s other", 2)]
#[case("verify 8..9 --solvers list --verbose", 2)]
#[case("verify 7 --solvers list --format csv", 1)]
#[case("bench 7..9 --solvers list -s NAME --rounds 1", 2)]
#[case("bench 8 --solvers list -s NAME --rounds 1 --format csv", 1)]
#[case("bench 8 --solvers list -s NAME --rounds 1 --format markdown", 1)]
#[case("count 9 --solvers list", 2)]
#[case("count 8 --solvers list --solvers list", 2)]
#[case("count 8 --solvers NAME", 2)]
#[case("count 8 --source NAME", 2)]
#[case("verify --source-dir NAME", 2)]
#[case("count 12 --checkpoint NAME/saved", 2)]
#[case("merge NAME", 2)]
#[case("report NAME -o page.html", 2)]
fn tables_and_messages_show_escapes(#[case] arguments: &str, #[case] status: i32) {
    let run = work(NAME, 92).run(&arguments.replace("NAME", &quoted(NAME)));
    run.says(status, &[]);
    let said = run.stdout + &run.stderr;
    assert_harmless(&said);
    let shown = if arguments.ends_with("markdown") { r"a\\t\\n\\u{1b}" } else { SHOWN };
    assert!(said.contains(shown) && said.contains("מלכה é👑"), "{said}");
}

#[test]
fn pages_and_charts_show_escapes_for_every_stored_label() {
    let name = serde_json::to_string(NAME).unwrap();
    let mut results = include_str!("../samples/bench-v1.json").to_owned();
    for label in [
        "2026-01-01T00:00:00Z",
        "A made-up CPU",
        "linux",
        "rustc 1.95.0",
        "naive",
        "avx2",
        "squares tested",
        "9",
    ] {
        results = results.replace(&format!("\"{label}\""), &name);
    }
    let work = UserFolder::with(&[(NAME, &results)]);
    work.run(&format!("report {} -o page.html --charts .", quoted(NAME))).prints("");
    for file in ["page.html", "time.svg", "speedup.svg", "memory.svg"] {
        assert_harmless(&work.read(file));
        assert!(work.read(file).contains(SHOWN) && work.read(file).contains("מלכה é👑"), "{file}");
    }
}

/// Pastes the command in the output of `run` into a shell, which must find the same fault.
#[track_caller]
fn assert_reproduces(work: &UserFolder, run: &Run) {
    assert_harmless(&run.says(1, &["wrong answer"]).stdout);
    let command = run.stdout.lines().find_map(|line| line.strip_prefix("  reproduce: ")).unwrap();
    let again = Command::new("sh").args(["-c", command]).current_dir(&work.0).output().unwrap();
    assert_eq!((again.status.code(), &*String::from_utf8_lossy(&again.stdout)), (Some(1), &*run.stdout));
}

#[rstest]
fn a_shell_can_run_the_command_for_a_listed_solver(#[values(NAME, "-\tb", "a\u{ffff}")] name: &str) {
    let work = work(name, 3);
    assert_reproduces(&work, &work.run("verify 4 --solvers list"));
}

#[rstest]
fn a_shell_can_run_the_command_for_a_file(#[values(NAME, "a\n\n")] name: &str) {
    let work = work("b", 3);
    work.write(name, work.read("list"));
    assert_reproduces(&work, &work.run(&format!("verify 4 --solvers {}", quoted(name))));
}

#[rstest]
fn a_command_never_takes_the_name_of_a_strategy(#[values("naive", "colour")] name: &str) {
    let work = UserFolder::with(&[(name, "#!/bin/sh\necho 2\n")]);
    let run = work.run(&format!("strategies --exec-count './{name} {{n}}' --size 4"));
    let rows: Vec<&str> = run.stdout.lines().take_while(|line| !line.is_empty()).collect();
    assert!(rows.iter().any(|row| row.starts_with(&format!("{name} "))), "{}", run.stdout);
    assert!(rows.last().unwrap().starts_with(&format!("./{name} {{n}} ")), "{}", run.stdout);
}

#[rstest]
fn naming_some_programs_leaves_the_others_out(#[values("verify 4", "bench 4 --rounds 1")] command: &str) {
    let entry = |name: &str| format!("[[solver]]\nname = '{name}'\nexec-count = 'echo 2'\nsize = 4\n");
    let work = UserFolder::with(&[("list", &format!("version = 1\n{}{}", entry("mine"), entry("theirs")))]);
    let taking_part = |names: &str| {
        let run = work.run(&format!("{command} --solvers list --strategy {names} --format csv"));
        ["naive", "dlx", "mine", "theirs"].map(|name| run.stdout.contains(&format!("{name},")))
    };
    assert_eq!(taking_part("naive"), [true, false, true, true]);
    assert_eq!(taking_part("naive,mine"), [true, false, true, false]);
}
