//! Programs that sometimes find nothing.

use rstest::rstest;
use serde_json::{Value, json};

use super::{SOLUTIONS_PY, UserFolder};
use crate::support::has;

/// Takes n and a seed, and prints a solution on one seed in three. Otherwise it does `FAIL`.
const UNLUCKY_SH: &str = r#"
case $1 in 1) board=0 ;; 4) board='1 3 0 2' ;; 5) board='0 2 4 1 3' ;; 6) board='1 3 5 0 2 4' ;; esac
if [ -n "$board" ] && [ $((($1 + $2) % 3)) = 0 ]; then echo "$board"; else FAIL; fi
"#;

fn unlucky(failure: &str) -> UserFolder {
    UserFolder::with(&[("u.sh", &UNLUCKY_SH.replace("FAIL", failure))])
}

const COMMAND: &str = "--exec-any 'sh u.sh {n} {seed}'";

#[rstest]
#[case("true")]
#[case("echo Failure; exit 1")]
#[ignore = "slow: it starts the program some 80 times"]
#[case("echo No solution")]
#[ignore = "slow: it starts the program some 80 times"]
#[case("echo None")]
#[ignore = "slow: it starts the program some 80 times"]
#[case("echo '[]'")]
#[ignore = "slow: it starts the program some 80 times"]
#[case("echo stuck >&2; exit 2")]
fn any_way_of_finding_nothing_is_giving_up(#[case] failure: &str) {
    let work = unlucky(failure);
    work.run(&format!("verify 6 {COMMAND} --incomplete --repeat 25")).says(0, &["gave up", "16 of 25 runs"]);
    work.run(&format!("solve 3 --any {COMMAND} --incomplete")).says(3, &["gave up"]);
    work.run(&format!("solve 4 --any {COMMAND} --incomplete --seed 1")).says(3, &["gave up"]);
    work.run(&format!("solve 4 --any {COMMAND} --incomplete --seed 2 -f columns")).prints("1 3 0 2\n");
}

#[rstest]
#[case("seq -s ' ' 0 $(($1 - 1))", "wrong answer")]
#[case("kill -SEGV $$", "crash")]
fn a_bad_board_or_a_crash_is_no_giving_up(#[case] failure: &str, #[case] verdict: &str) {
    unlucky(failure)
        .run(&format!("verify 6 {COMMAND} --incomplete --board-format columns"))
        .says(1, &[verdict]);
}

#[test]
fn undeclared_failures_are_put_down_to_chance_and_not_to_the_size() {
    let run = unlucky("echo No solution").run(&format!("verify 4..6 {COMMAND} --board-format columns"));
    run.says(1, &["wrong answer in some runs", "by chance", "give --incomplete", "--seed"]);
    assert!(!run.stdout.contains("It fails at"), "{}", run.stdout);
}

#[test]
fn a_list_declares_it_and_bench_hands_out_the_seeds() {
    let work = unlucky("echo No solution");
    work.write(
        "s.toml",
        "version = 1\n[[solver]]\nname = 'u'\nexec-any = 'sh u.sh {n} {seed}'\nincomplete = true",
    );
    work.run("bench 6 --solvers s.toml -s u --seeds 10 --seed 1").says(0, &["3 of 10"]);
    work.run("verify --exec-count 'echo 1' --incomplete").says(2, &["--incomplete is for"]);
}

#[test]
#[ignore = "slow: it starts Python some hundreds of times"]
fn in_a_folder_it_excuses_only_those_that_look_for_one_solution() {
    if !has("python3") {
        return;
    }
    // It counts its runs in a file, and succeeds in each fourth. So it fails the first run of every trial.
    let rare = "
import os
def solveNQueens(n):
    with open(os.path.join(os.environ['TMPDIR'], 'runs'), 'a+') as runs:
        runs.write('.')
        return list(next(solutions(n), [])) if runs.tell() % 4 == 0 else []
";
    let work = UserFolder::with(&[]);
    let search = SOLUTIONS_PY.replace("solutions", "_all");
    work.write("class/rare.py", search.clone() + &rare.replace("solutions", "_all"));
    work.write("class/short.py", search + "for p in list(_all(int(sys.argv[1])))[1:]: print(*p)");
    let run = work.run(
        "verify 5 --source-dir class --incomplete --function solveNQueens --answer returned --strategy rare.py \
         --format json",
    );
    let rare = &serde_json::from_str::<Value>(&run.stdout).unwrap()["solvers"][0];
    assert_eq!((&rare["verdict"], &rare["incomplete"]), (&json!("pass"), &json!(true)), "{}", run.stdout);
    work.run("verify 5 --source-dir class --incomplete --takes argument --strategy short.py")
        .says(1, &["short.py: wrong answer at n = 5"]);
}

#[test]
fn a_starting_board_before_a_failure_is_no_answer_unless_it_is_called_a_solution() {
    let showing = |failure: &str| {
        let work = unlucky(failure);
        let steps = "echo Initial state:; seq -s ' ' 0 $(($1 - 1))";
        work.write(
            "u.sh",
            format!("{steps}\n{}", work.read("u.sh").replace("then echo", "then echo Solved:; echo")),
        );
        work.run(&format!("verify 6 {COMMAND} --incomplete --repeat 25"))
    };
    showing("echo No solution found").says(0, &["of 25 runs"]);
    showing("echo Solved:; seq -s ' ' 0 $(($1 - 1))").says(1, &["wrong answer"]);
}

#[test]
#[ignore = "slow: the probes must outlast the timeout"]
fn learning_how_to_read_it_is_no_part_of_any_run() {
    let work = unlucky("echo Failure; exit 1");
    work.write("u.sh", format!("[ $1 = 4 ] && sleep 0.7\n{}", work.read("u.sh")));
    let run =
        work.run(&format!("bench 6 {COMMAND} --incomplete --seeds 3 --timeout 2s -s repair --format json"));
    let attempts = &serde_json::from_str::<Value>(&run.stdout).unwrap()["cells"][1]["attempts"];
    assert_eq!([0, 1, 2].map(|seed| attempts[seed]["status"].clone()), ["ok", "gave_up", "gave_up"]);
}

#[test]
fn a_fault_in_how_it_fails_is_not_blamed_on_the_boards_without_a_solution() {
    let run = unlucky("kill -SEGV $$").run(&format!("verify {COMMAND} --incomplete --board-format columns"));
    assert!(!run.says(1, &["crash"]).stdout.contains("n = 2"), "{}", run.stdout);
}

#[test]
#[ignore = "slow: each size gets 200 chances"]
fn sizes_at_which_it_never_succeeds_are_named() {
    unlucky("true")
        .run(&format!("verify 6..8 {COMMAND} --incomplete --repeat 30"))
        .says(3, &["partial", "it found nothing at n = 7..8"]);
}

#[test]
fn a_fall_in_the_share_solved_is_a_regression() {
    let work = unlucky("true");
    let bench = format!("bench 4 {COMMAND} -s repair --incomplete --seeds 60");
    work.write("u.sh", work.read("u.sh").replace("% 3", "% 1"));
    work.run(&format!("{bench} --save before.json")).says(0, &["60 of 60"]);
    work.write("u.sh", work.read("u.sh").replace("% 1", "% 3"));
    work.run(&format!("{bench} --baseline before.json --threshold 1e9"))
        .says(1, &["100% to 33%  REGRESSION"]);
}

#[test]
fn a_search_that_seeds_itself_from_the_clock_gets_our_seeds() {
    if !has("gcc") {
        return;
    }
    let guesses = r#"#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int argc, char **argv) {
    const char *boards[] = {"1 3 0 2", "0 2 4 1 3", "1 3 5 0 2 4"};
    int n = atoi(argv[argc - 1]);
    srand(time(NULL));
    puts(n >= 4 && n <= 6 && rand() % 2 ? boards[n - 4] : "No solution");
}"#;
    let work = UserFolder::with(&[("guess.c", guesses)]);
    let endings = || {
        let run = work.run("bench 6 guess.c -s repair --incomplete --seeds 40 --format json");
        run.says(0, &["seeds itself from the clock"]);
        let results: Value = serde_json::from_str(&run.stdout).unwrap();
        Vec::from_iter(
            results["cells"][1]["attempts"].as_array().unwrap().iter().map(|it| it["status"] == "ok"),
        )
    };
    let first = endings();
    assert!(first == endings() && first.chunk_by(|a, b| a == b).count() > 10, "{first:?}");
}

const PLUGIN_SH: &str = r#"
printf 'queens-plugin 1\nincomplete\ntasks any\nuses seed\nUNIT\nready\n'
while read -r word value; do
    case $word in
    size) size=$value ;;
    seed) seed=$value ;;
    any) if [ $((seed % 2)) = 0 ] && [ $size = 4 ]; then printf 'work 10\nboard 1 3 0 2\ndone\n'; else printf 'work 30\ndone\n'; fi ;;
    esac
done
"#;

#[test]
fn a_plugin_declares_it_and_reports_its_work() {
    let work = UserFolder::with(&[
        ("p.sh", &PLUGIN_SH.replace("UNIT", "work-unit tiny steps")),
        ("q.sh", &PLUGIN_SH.replace("UNIT", "")),
    ]);
    let row = |arguments: &str| {
        let run = work.run(&format!("bench 4 --plugin 'sh p.sh' -s 'sh p.sh' --format json {arguments}"));
        serde_json::from_str::<Value>(&run.stdout).unwrap()["rows"][0].clone()
    };
    let seeded = row("--seeds 4");
    let figures =
        ["share", "work_if_solved", "work_if_not", "expected_work"].map(|field| seeded[field].clone());
    assert_eq!(
        (figures, &seeded["work_unit"]),
        ([0.5, 10.0, 30.0, 40.0].map(Value::from), &json!("tiny steps"))
    );
    assert_eq!(row("--rounds 2")["work"], 10);
    work.run("count 4 --limit 1 --work --plugin 'sh p.sh'").prints("1\t10 tiny steps\n");
    work.run("count 4 --limit 1 --seed 1 --plugin 'sh p.sh'").says(3, &["gave up"]);
    work.run("count 4 --limit 1 --plugin 'sh q.sh'").says(1, &["`work-unit moves`"]);
}
