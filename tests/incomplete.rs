//! Options, and solvers that sometimes fail, in `bench`, `verify` and the library.

use crate::support::{output, queens};
use predicates::str::contains;
use queens::{
    Bitmask, Capabilities, Context, Error, Outcome, Problem, Registry, Solution, Solver, SolverOption,
    Verdict, Verifier, Visitor,
};
use rstest::rstest;
use serde_json::{Value, json};

fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --format json"))).unwrap()
}

fn names(results: &Value) -> Vec<&str> {
    results["contenders"].as_array().unwrap().iter().map(|it| it["strategy"].as_str().unwrap()).collect()
}

#[test]
fn seeds_give_the_share_and_the_work_of_the_runs_that_the_library_makes() {
    let results = json("bench 8 -s climb,climb:sideways=100,restarts=1 --seeds 300 --seed 5");
    assert_eq!(names(&results), ["climb", "climb:sideways=100:restarts=1"]);
    let registry = queens::registry();
    for (index, name) in names(&results).into_iter().enumerate() {
        let solves =
            |seed| registry.get(name).unwrap().find_any(&8.into(), &Context::new().with_seed(seed)).is_ok();
        let attempts = results["cells"][index]["attempts"].as_array().unwrap();
        assert!(attempts.iter().map(|attempt| attempt["status"] == "ok").eq((5..305).map(solves)));

        let row = &results["rows"][index];
        let figure = |field: &str| row[field].as_f64().unwrap();
        let sum = |field: &str| attempts.iter().map(|attempt| attempt[field].as_f64().unwrap()).sum::<f64>();
        assert_eq!(row["solved"], (5..305).filter(|&seed| solves(seed)).count());
        assert!(figure("share_low") < figure("share") && figure("share") <= figure("share_high"));
        assert!((figure("expected_seconds") * figure("solved") / sum("seconds") - 1.0).abs() < 1e-9);
        assert!(row["ratio"].is_null() && row["queens_placed"].is_null());
    }
    let moves =
        ["work_if_solved", "work_if_not"].map(|field| results["rows"][0][field].as_f64().unwrap().round());
    assert_eq!(moves, [4.0, 3.0]);
}

#[test]
fn never_solving_is_a_result_on_many_seeds_and_no_answer_on_one() {
    queens("bench 3 -s climb --seeds 20").assert().success().stdout(contains("0 of 20"));
    queens("bench 3 -s climb").assert().code(3).stderr(contains("--seeds 100"));
}

#[test]
fn a_search_that_ignores_its_seed_times_out_only_once() {
    let results = json("bench 40 -s naive --seeds 500 --timeout 20ms");
    assert_eq!((&results["rows"][0]["status"], &results["rows"][0]["runs"]), (&json!("timeout"), &json!(1)));
}

#[test]
fn the_local_searches_take_part_by_default_only_on_many_seeds() {
    assert!(!names(&json("bench 8 --workload first --rounds 1")).contains(&"climb"));
    let registry = queens::registry();
    let seeded = registry.iter().filter(|solver| solver.capabilities().uses_seed());
    let expected = Vec::from_iter(seeded.map(|solver| solver.name()));
    assert_eq!(names(&json("bench --seeds 2")), expected);
    for name in ["bitcover", "repair", "climb", "anneal", "genetic", "conflicts"] {
        assert!(expected.contains(&name), "{name}");
    }
}

#[test]
fn a_baseline_brings_its_seeds_and_its_options() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("before.json");
    output(&format!("bench 8 -s climb:sideways=9 --seeds 30 --save {}", path.display()));
    let results = json(&format!("bench --baseline {} --threshold 1e9", path.display()));
    assert_eq!((names(&results), &results["rows"][0]["runs"]), (vec!["climb:sideways=9"], &json!(30)));
}

#[test]
fn in_a_set_giving_up_costs_the_limit_and_twice_that_in_par_2() {
    let run = queens(
        "bench - -s bitcover,conflicts:restarts=50 --workload decide --timeout 7s --rounds 1 --format json",
    )
    .write_stdin(r#"{"n": 8} {"n": 3} {"n": 4, "queens": [[0, 0]]} {"n": 5}"#)
    .assert()
    .success();
    let results: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let set = &results["sets"][1];
    let figure = |field: &str| set[field].as_f64().unwrap();
    assert_eq!([&set["solved"], &set["gave_up"], &set["timeouts"]], [2, 2, 0]);
    assert!((figure("penalised_seconds") - figure("total_seconds") - 14.0).abs() < 1e-9);
    assert!((4.0 * figure("par2_seconds") - figure("total_seconds") - 28.0).abs() < 1e-9);
}

#[test]
fn in_a_set_each_instance_has_its_own_luck() {
    let run =
        queens("bench - -s climb --rounds 1 --format json").write_stdin(r#"{"n": 8}"#.repeat(300)).assert();
    let set = &serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()["sets"][0];
    assert_eq!(set["solved"], json("bench 8 -s climb --seeds 300")["rows"][0]["solved"]);
}

#[test]
fn bitcover_has_its_queens_in_the_column_of_queens_placed() {
    let row = &json("bench 8 -s bitcover --rounds 1")["rows"][0];
    assert!(row["queens_placed"].as_u64().unwrap() > 92 && row["queens_placed"] == row["work"]);
}

#[test]
fn count_gives_its_work_when_asked() {
    assert_eq!(json("count 8 -s naive --work")[0]["work"], 15_720);
    assert_eq!(output("count 4 -s naive --limit 1 --work"), "1\t26 squares tested\n");
    assert!(json("count 8 -s naive")[0].get("work").is_none());
    queens("count 8 -s formula --limit 1 --work").assert().stdout("1\n").stderr(contains("does not report"));
    queens("count 8 -s climb --limit 1 --work").assert().code(3).stdout("error\t3 moves\n");
    queens("count 8 --limit 5 --work").assert().code(2);
}

#[rstest]
#[case("solve 8 --any -s climb:sideway=1", "no option `sideway`; the defaults are sideways=0, restarts=0")]
#[case("verify -s anneal:cooling=2", "cooling takes a number from 0 to 1")]
#[case("bench -s genetic:population=1", "population takes a whole number from 2 to 10000")]
#[case("trace 8 -s naive:fast=1", "has no options")]
#[case("count 8 -s clim:sideways=1", "no strategy called `clim`")]
#[case("bench --seeds 2000000", "the limit is 2000000")]
fn bad_options_are_refused(#[case] arguments: &str, #[case] message: &str) {
    queens(arguments).assert().code(2).stdout("").stderr(contains(message));
}

#[test]
fn verify_says_how_often_and_fails_one_that_never_finds_anything() {
    let solver = &json("verify 8 -s climb:sideways=1")["solvers"][0];
    let registry = queens::registry();
    let fails = |&seed: &u64| {
        registry
            .get("climb:sideways=1")
            .unwrap()
            .find_any(&8.into(), &Context::new().with_seed(seed))
            .is_err()
    };
    assert_eq!((&solver["verdict"], &solver["runs"]), (&json!("pass"), &json!(25)));
    assert_eq!(solver["gave_up"], (0..25).filter(fails).count());
    queens("verify 1 12 -s anneal:moves=0").assert().code(3).stdout(contains("gave up in all 200 runs"));
}

const LUCK: SolverOption = SolverOption::whole("luck", 3, "It succeeds on one seed in this many");

/// A user's strategy, which on other seeds says that there is no solution, or else gives a bad board.
struct Lucky {
    is_declared: bool,
    lies: bool,
}

impl Solver for Lucky {
    fn name(&self) -> &str {
        "lucky"
    }

    fn capabilities(&self) -> Capabilities {
        let able = Capabilities::new()
            .with_tasks(&[queens::Task::Any])
            .with_max_size(12)
            .with_seed()
            .with_options(&[LUCK]);
        if self.is_declared { able.with_incomplete_search() } else { able }
    }

    fn solve(&self, _: &Problem, _: &Context, _: &mut Visitor) -> Result<Outcome, Error> {
        Err(Error::Unsupported("it does not list".to_owned()))
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Result<Option<Solution>, Error> {
        let (n, board) = (problem.size(), Bitmask.find_any(problem, context)?);
        Ok(match n < 4 || (context.seed() + u64::from(n)).is_multiple_of(LUCK.value(context) as u64) {
            true => board,
            false => self.lies.then(|| vec![0; n as usize].into()),
        })
    }
}

#[test]
fn finding_nothing_is_giving_up_only_once_that_is_declared_and_a_bad_board_is_always_wrong() {
    let verify = |is_declared, lies| Verifier::new().verify(Lucky { is_declared, lies }).unwrap();
    let declared = verify(true, false);
    assert!(
        declared.passed() && declared.to_string().contains("gave up: 150 of 225 runs (67%)"),
        "{declared}"
    );
    assert_eq!(verify(true, true).verdict(), Verdict::WrongAnswer);

    let undeclared = verify(false, false);
    let text = undeclared.to_string();
    assert_eq!(undeclared.verdict(), Verdict::WrongAnswer);
    assert!(
        text.contains("by chance")
            && text.contains("with_incomplete_search")
            && !text.contains("It fails at"),
        "{text}"
    );
}

#[test]
fn a_users_options_are_set_by_name_and_leave_the_plain_strategy_alone() {
    let mut registry = Registry::new();
    registry.add(Lucky { is_declared: true, lies: false }).unwrap();
    let count = |name: &str| registry.get(name).unwrap().count_up_to(&8.into(), 1, &Context::new());
    assert_eq!(
        ["lucky:luck=2", "lucky", "lucky:luck=5", "lucky:luck=2"].map(count),
        [Ok(1), Err(Error::GaveUp), Err(Error::GaveUp), Ok(1)]
    );
    assert_eq!(registry.iter().count(), 1);
}
