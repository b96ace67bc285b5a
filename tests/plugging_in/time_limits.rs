//! What `--timeout` covers. These tests count starts and read messages, and measure no time.

use super::UserFolder;
use crate::support::side_by_side;

const GREETING: &str = r"printf 'queens-plugin 1\ntasks list\nready\n'";

#[test]
fn a_greeting_has_no_longer_than_the_timeout() {
    let commands = [("count", 3), ("solve", 3), ("verify", 3), ("bench -s 'sleep 100'", 0)];
    side_by_side(commands, |(command, status)| {
        let run = UserFolder::with(&[]).run(&format!("{command} 8 --plugin 'sleep 100' --timeout 1100ms"));
        run.says(status, &["sleep 100 was not ready after 1.1s", "raise --timeout", "timed out"]);
    });
}

#[test]
fn a_very_short_timeout_leaves_a_second_for_the_greeting() {
    UserFolder::with(&[]).run("count 8 --plugin 'sleep 100' --timeout 1ms").says(3, &["not ready after 1s"]);
}

#[test]
#[ignore = "slow: the start must outlast the default limit"]
fn a_slow_start_does_not_count_against_the_default_limit_of_bench() {
    // Its first start only asks what it can do, and checks it. With a manifest, the default limit is 2 s.
    let script = "[ -e started ] && sleep 3.2; touch started
        printf 'queens-plugin 1\\ntasks list\\nmax-size 4\\nready\\n'
        while read -r _ size && read -r _; do
            case $size in 1) echo board 0;; 4) echo board 1 3 0 2; echo board 2 0 3 1;; esac; echo done
        done";
    let work =
        UserFolder::with(&[("p", script), ("four.json", r#"{"n": 4}"#), ("all.csv", "file\nfour.json\n")]);
    let run = work.run("bench --manifest all.csv --plugin 'sh p' -s 'sh p' --rounds 1");
    run.says(0, &["sh p solves 1 of the 1 instances", "Timeout: 2 s"]);
}

#[test]
fn bench_does_not_wait_twice_for_endless_output() {
    let programs = [
        ("--plugin", "while :; do echo '# busy'; sleep 0.01; done"),
        ("--plugin", "while :; do printf 1; sleep 0.01; done"),
        ("--exec", "while :; do echo 1 3 0 2; sleep 0.01; done"),
    ];
    side_by_side(programs, |(option, reply)| {
        let work = UserFolder::with(&[("p", &format!("{GREETING}; {reply}"))]);
        let run = work.run(&format!("bench 4 {option} 'sh p' -s 'sh p' --timeout 1s"));
        run.says(0, &["timed out, and failed on n = 1 too"]);
    });
}

#[test]
#[ignore = "slow: it runs until its timeout"]
fn verify_does_not_survey_an_endless_listing_past_the_timeout() {
    // Each run is left half a second to end its reply, so no more than five fit.
    let work = UserFolder::with(&[("p", &format!("echo >> starts; {GREETING}; exec yes board 0"))]);
    work.run("verify --plugin 'sh p' --timeout 2s")
        .says(1, &["wrong answer at n = 1", "more than 34 boards"]);
    assert!(work.read("starts").len() <= 5, "{:?}", work.read("starts"));
}
