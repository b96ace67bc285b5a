//! `--plugin` and its protocol.

use rstest::rstest;

use super::UserFolder;

/// A plug-in that declares `greeting`, logs its requests, and answers each with the shell code `reply`.
fn plugin(greeting: &str, reply: &str) -> UserFolder {
    let script = format!(
        "printf 'queens-plugin 1\\r\\n{greeting}\\n\\n# a comment\\nready\\n'
        while read -r line; do
            echo \"$line\" >> requests
            case $line in list|count|any) {reply};; esac
        done"
    );
    UserFolder::with(&[("p", &script)])
}

#[test]
fn a_request_holds_the_problem_and_the_settings_that_were_declared() {
    let greeting = "tasks count\nconstraints queens blocked diagonals\nuses seed threads";
    let work = plugin(greeting, "echo count 1; echo done");
    let problem = "8 --queen 4,1 --block 0,3 --exclude-diagonal sum:2 --exclude-diagonal difference:5";
    work.run(&format!("count {problem} --seed 9 --threads 2 --plugin 'sh p'")).prints("1\n");
    assert_eq!(
        std::fs::read_to_string(work.0.path().join("requests")).unwrap(),
        "size 8\nqueen 4 1\nblock 0 3\nexclude-sum 2\nexclude-difference 5\nseed 9\nthreads 2\ncount\n"
    );
}

#[test]
fn the_rest_of_a_listing_does_not_leak_into_the_next() {
    let work = plugin("tasks list", "echo board 1 3 0 2; echo board 2 0 3 1; echo done");
    work.run("count 4 4 4 --limit 1 --plugin 'sh p'").prints("4\t1\n4\t1\n4\t1\n");
    work.run("solve 4 --format columns --plugin 'sh p'").prints("1 3 0 2\n2 0 3 1\n");
}

#[test]
fn an_endless_listing_can_be_stopped() {
    let work = plugin("tasks list", "yes board 0");
    work.run("solve 1 --limit 1 --plugin 'sh p'").prints("Q\n");
    work.run("count 1 --plugin 'sh p'").says(1, &["some are repeated"]);
}

#[rstest]
#[case("tasks list\nmax-size 3", "", 2, "takes n up to 3")]
#[case("tasks any", "", 2, "does not count")]
#[case("order lexicographic", "", 1, "`tasks list count`")]
#[case("tasks list\nspeed high", "", 1, "`speed high` does not fit")]
#[case("tasks list", "echo thinking", 1, "`thinking` does not fit")]
#[case("tasks list", "echo board 2 4 1 3", 1, "counted from 0")]
#[case("tasks list", "echo board 0 0 0 0; echo done", 1, "is no solution")]
#[case("tasks list", "yes board 1 3 0 2 | head -n 3; echo done", 1, "repeated board")]
#[case("tasks list", "echo gave-up", 3, "gave up")]
#[case("tasks list", "echo unsupported n is even", 2, "n is even")]
#[case("tasks list", "echo board 1 3 0 2; exit", 1, "crash")]
#[case("tasks count", "echo done", 1, "no `count` line")]
fn what_is_not_an_answer_is_told_apart(
    #[case] greeting: &str,
    #[case] reply: &str,
    #[case] status: i32,
    #[case] phrase: &str,
) {
    plugin(greeting, reply).run("count 4 --plugin 'sh p'").says(status, &[phrase]);
}

#[test]
fn another_protocol_is_refused() {
    let work = UserFolder::with(&[]);
    work.run("count 4 --plugin 'echo queens-plugin 2'").says(2, &["version `2`"]);
    work.run("count 4 --plugin 'echo .Q..'").says(1, &["--exec"]);
}

#[test]
fn the_example_in_the_docs_is_the_file_that_they_run_and_is_right() {
    let example = include_str!("../../docs/plugging-in.in/plugin.py");
    assert!(include_str!("../../docs/plugging-in.md").contains(example));
    if crate::support::has("python3") {
        UserFolder::with(&[("p.py", example)]).run("verify 0..6 --plugin 'python3 p.py'").says(0, &["PASS"]);
    }
}
