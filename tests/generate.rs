//! `queens generate`, and what `count` and `bench` make of its files.

use std::collections::HashSet;
use std::fs;

use crate::support::browser::Browser;
use crate::support::{output, queens};
use predicates::str::contains;
use queens::{Context, Naive, Problem, Solver, Square};
use rstest::rstest;
use serde_json::{Value, json};

fn read(text: &str) -> Vec<Problem> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    queens::read_problems(&file).unwrap()
}

fn generated(arguments: &str) -> Vec<Problem> {
    read(&output(&format!("generate {arguments}")))
}

/// The JSON that `command` prints, given `instances` on standard input.
fn run_on(instances: &str, command: &str) -> Value {
    let run = queens(&format!("{command} - --format json")).write_stdin(instances).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// People publish these commands in place of their instances, so no release may change a checksum.
#[rstest]
#[case("completion 8 --with 0..8 --count 20 --seed 1", 0x0d715134)]
#[case("completion 1000 --with 900 --seed 18446744073709551615", 0xa5409903)]
#[case("blocked 10..12 --with 55 --count 20", 0x13e07c8d)]
#[case("blocked 30 --with 800 --keep 2 --seed 3", 0x7e7092b2)]
#[case("diagonals 21 --with 15..23 --count 100 --seed 1", 0x408e30a6)]
#[case("diagonals 8 --with 13 --count 20", 0x13885e96)]
#[case("puzzle 8 --count 12", 0x89551c02)]
#[ignore = "slow: a random solution of n = 20 takes many draws"]
#[case("puzzle 20 --with 8 --count 3 --seed 7", 0x6b5f1ba7)]
fn a_seed_gives_the_instances_that_it_always_gave(#[case] arguments: &str, #[case] checksum: u32) {
    assert_eq!(crc32fast::hash(output(&format!("generate {arguments}")).as_bytes()), checksum);
}

#[test]
fn a_part_of_a_sweep_can_be_made_alone_and_another_seed_gives_other_instances() {
    let sweep = generated("diagonals 12 --with 5..7 --count 4");
    assert_eq!(generated("diagonals 12 --with 6 --count 2"), sweep[4..6]);
    assert!(generated("diagonals 12 --with 5..7 --count 4 --seed 1").iter().all(|it| !sweep.contains(it)));
}

#[test]
fn fixed_queens_never_attack_each_other() {
    for problem in generated("completion 9 --with 7 --count 200") {
        let lines = problem.queens().iter().flat_map(|queen| {
            let (row, column) = (queen.row(), queen.column());
            [(0, row), (1, column), (2, row + column), (3, 9 + row - column)]
        });
        assert_eq!(HashSet::<_>::from_iter(lines).len(), 4 * 7);
    }
}

#[rstest]
#[case("blocked 10 --with 58", 58, 4)]
#[case("blocked 10 --with 88 --keep 1", 88, 1)]
#[case("diagonals 10 --with 13", 13, 4)]
#[case("diagonals 10 --with 19 --keep 2", 19, 2)]
fn the_tightest_row_or_column_keeps_as_many_squares_as_asked(
    #[case] arguments: &str,
    #[case] constraints: usize,
    #[case] keep: usize,
) {
    let tightest = |problem: &Problem| {
        assert_eq!(problem.blocked().len() + problem.excluded_diagonals().len(), constraints);
        let in_column = |column| (0..10).filter(|&row| problem.allows(Square::new(row, column))).count();
        (0..10).map(|line| problem.allowed_columns(line).count().min(in_column(line))).min().unwrap()
    };
    assert_eq!(generated(&format!("{arguments} --count 50")).iter().map(tightest).min(), Some(keep));
}

#[rstest]
fn a_puzzle_has_one_solution_and_needs_each_given(
    #[values((1, 1), (4, 8), (6, 10), (8, 100), (12, 20))] size: (u32, usize),
) {
    let (n, count) = size;
    let puzzles = generated(&format!("puzzle {n} --count {count}"));
    assert_eq!(HashSet::<_>::from_iter(&puzzles).len(), count);
    let solutions = |queens: Vec<Square>| {
        Naive.count_up_to(&Problem::new(n).with_queens(queens).unwrap(), 2, &Context::new()).unwrap()
    };
    for givens in puzzles.iter().map(Problem::queens) {
        assert_eq!(solutions(givens.to_vec()), 1);
        assert!(
            (0..givens.len()).all(|spare| solutions([&givens[..spare], &givens[spare + 1..]].concat()) == 2)
        );
    }
}

/// Of the 1,000 instances at each point in Gent, Jefferson and Nightingale, JAIR 2017, these many are solvable.
#[rstest]
#[case(15, 1000, [(8, 975), (10, 828), (12, 493), (14, 201), (16, 45)])]
#[case(21, 60, [(15, 930), (17, 795), (19, 534), (21, 274), (23, 100)])]
#[ignore = "slow: it decides thousands of boards"]
fn the_solvable_shares_are_the_published_ones(
    #[case] n: u32,
    #[case] count: u32,
    #[case] points: [(u32, u32); 5],
) {
    for (diagonals, published) in points {
        let problems = generated(&format!("diagonals {n} --with {diagonals} --count {count}"));
        let solvable = problems.iter().filter(|&problem| queens::solve(problem).unwrap().is_some()).count();
        let (ours, theirs) = (solvable as f64 / f64::from(count), f64::from(published) / 1000.0);
        let error = (theirs * (1.0 - theirs) * (1.0 / f64::from(count) + 1.0 / 1000.0)).sqrt();
        assert!((ours - theirs).abs() < 3.0 * error, "{diagonals} diagonals: {ours} against {theirs}");
    }
}

#[rstest]
fn other_formats_hold_the_same_instances(#[values("param", "fen", "JSON")] format: &str) {
    let arguments = "completion 11 --with 0..3 --count 2";
    assert_eq!(generated(&format!("{arguments} --format {format}")), generated(arguments));
}

#[rstest]
#[case("blocked 8", "say how many squares")]
#[case("completion 8 --with 5..9", "room for 8 queens at most, not for 9")]
#[case("blocked 8 --with 33", "room for 32 blocked squares while each row keeps 4 open")]
#[ignore = "slow: it draws until its patience ends"]
#[case("diagonals 8 --with 5..25", "keeps 4 open squares")]
#[case("completion 3 --with 3", "room for 2 at most")]
#[case("puzzle 3", "has no solution")]
#[case("puzzle 0", "n from 1 to 64")]
#[ignore = "slow: it draws until its patience ends"]
#[case("puzzle 8 --with 7", "no puzzle of n = 8 with 7 queens")]
#[ignore = "slow: it draws until its patience ends"]
#[case("puzzle 4 --count 9 --format svg", "n = 4 has only 2 solutions")]
#[case("puzzle 8 --keep 2", "--keep is for blocked and diagonals")]
#[case("puzzle 8 --count 2 --format dimacs", "holds 1")]
#[case("completion 8 --with 1..2 --count 600000", "holds 1000000")]
#[case("completion 8 --with 3..1", "runs backwards")]
#[case("blocked 8 --with 3 --format fen", "only queens")]
fn what_cannot_be_made_is_refused(#[case] arguments: &str, #[case] message: &str) {
    queens(&format!("generate {arguments}")).assert().code(2).stdout("").stderr(contains(message));
}

#[rstest]
#[case("8", 40)]
#[case("6", 4)]
#[case("8 --with 2..3", 9)]
fn no_two_puzzles_of_a_sheet_have_one_answer_and_each_keeps_its_number(
    #[case] sizes: &str,
    #[case] count: usize,
) {
    let run = queens(&format!("generate puzzle {sizes} --count {count} --format svg")).output().unwrap();
    let (sheet, said) = (String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap());
    let longer =
        said.split("--count ").nth(1).map_or(count, |rest| rest.split(' ').next().unwrap().parse().unwrap());
    let series = output(&format!("generate puzzle {sizes} --count {longer}"));
    let series = Vec::from_iter(series.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let mut answers = std::collections::HashSet::new();
    for board in sheet.split(r#"font-weight="bold">"#).skip(2) {
        let puzzle = &series[board.split('<').next().unwrap().parse::<usize>().unwrap() - 1];
        let givens: Vec<(u32, u32)> = serde_json::from_value(puzzle["queens"].clone()).unwrap();
        assert!(
            givens.iter().all(|(row, column)| board.contains(&format!(r#"queen" x="{column}" y="{row}""#)))
        );
        assert!([">a<", ">f<", ">1<", ">6<"].iter().all(|coordinate| board.contains(coordinate)));
        let problem = queens::Problem::new(sizes[..1].parse().unwrap()).with_queens(givens).unwrap();
        answers.insert(queens::solutions(problem).unwrap().next().unwrap());
    }
    assert_eq!(answers.len(), count * (1 + usize::from(sizes.contains(".."))));
}

#[test]
fn a_sheet_shows_each_puzzle_within_one_page() {
    let Some(browser) = Browser::find() else { return };
    let file = tempfile::NamedTempFile::with_suffix(".html").unwrap();
    fs::write(&file, format!("<!doctype html>{}", output("generate puzzle 8 --count 12 --format svg")))
        .unwrap();
    let script = "
        const page = document.querySelector('svg').getBoundingClientRect();
        const boxes = [...document.querySelectorAll('g, text')].map((part) => part.getBoundingClientRect());
        const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;
        const at = (use) => [Number(use.getAttribute('y')), Number(use.getAttribute('x'))];
        return [
            boxes.every((box, index) => box.right <= page.right && box.bottom <= page.bottom &&
                boxes.slice(0, index).every((other) => apart(box, other))),
            [...document.querySelectorAll('g')].map((board) => [...board.querySelectorAll('use')].map(at)),
        ];";
    let puzzles = output("generate puzzle 8 --count 12");
    let givens = puzzles.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["queens"].clone());
    assert_eq!(browser.open(file.path(), script).result, json!([true, Value::from_iter(givens)]));
}

#[test]
fn names_and_parameters_reach_every_result() {
    let instance = r#"{"name": "=mine", "parameters": {"density": 0.25, "kind": "x", "easy": true}, "n": 6}"#;
    let parameters = json!({"density": 0.25, "kind": "x", "easy": true});
    let count = &run_on(instance, "count")[0];
    assert_eq!((&count["name"], &count["parameters"]), (&json!("=mine"), &parameters));
    let results = run_on(instance, "bench --rounds 1");
    assert_eq!(
        (&results["problems"][0]["parameters"], &results["rows"][0]["parameters"]),
        (&parameters, &parameters)
    );

    let piped = |command: &str| queens(command).write_stdin(instance).assert();
    piped("convert - --to json")
        .stdout(contains(r#""name":"=mine","parameters":{"density":0.25,"easy":true,"#));
    let csv = piped("bench - --rounds 1 --format csv").stdout(contains("\n'=mine,6,"));
    csv.stdout(contains(",parameter_density,parameter_easy,parameter_kind\n"))
        .stdout(contains(",0.25,true,x\n"));
    let nested = queens("count -").write_stdin(r#"{"n": 4, "parameters": {"k": [1]}}"#).assert();
    nested.code(2).stderr(contains("a parameter is a number, a string, true or false"));
}

#[test]
fn a_sweep_gives_the_solvable_share_and_the_median_work_at_each_value() {
    let instances = output("generate diagonals 10..11 --with 4..8 --count 11");
    let results = run_on(&instances, "bench --rounds 1");
    let counts = run_on(&instances, "count --limit 1 --work --threads 1");
    let sweeps = results["sweeps"].as_array().unwrap();
    let shared =
        Vec::from_iter(sweeps.iter().map(|sweep| (sweep["parameter"].clone(), sweep["shared"]["n"].clone())));
    assert_eq!(shared, [(json!("diagonals"), json!(10)), (json!("diagonals"), json!(11))]);

    let levels = Vec::from_iter(sweeps.iter().flat_map(|sweep| sweep["levels"].as_array().unwrap()));
    assert_eq!(levels.len(), 10);
    for (level, counts) in levels.into_iter().zip(counts.as_array().unwrap().chunks(11)) {
        let mut works = Vec::from_iter(counts.iter().map(|count| count["work"].as_u64().unwrap()));
        works.sort_unstable();
        assert_eq!(level["value"].as_f64(), counts[0]["parameters"]["diagonals"].as_f64());
        assert_eq!(level["solvable"], counts.iter().filter(|count| count["count"] == "1").count());
        assert_eq!(level["strategies"].as_array().unwrap().len(), 1);
        assert_eq!(level["strategies"][0]["median_work"], works[5] as f64);
    }
}

#[test]
fn a_serial_number_is_no_axis_and_the_size_can_be_one() {
    let instance =
        |id: u32| format!(r#"{{"n": {}, "parameters": {{"id": {id}, "kind": "free"}}}}"#, 3 + id % 2);
    let sweeps = &run_on(&String::from_iter((0..6).map(instance)), "bench --rounds 1")["sweeps"];
    assert_eq!(
        (&sweeps[0]["parameter"], &sweeps[0]["shared"], &sweeps[1]),
        (&json!("n"), &json!({"kind": "free"}), &Value::Null)
    );
    assert_eq!([&sweeps[0]["levels"][0]["solvable"], &sweeps[0]["levels"][1]["solvable"]], [0, 3]);
}

#[test]
fn a_replicate_is_no_axis_and_a_derived_parameter_splits_nothing() {
    let instance = |i: u32| {
        format!(r#"{{"n": 4, "parameters": {{"density": 0.{}, "k": {}, "rep": {}}}}}"#, i % 2, i % 2, i / 2)
    };
    let sweeps = &run_on(&String::from_iter((0..10).map(instance)), "bench --rounds 1")["sweeps"];
    assert_eq!((&sweeps[0]["parameter"], &sweeps[1]), (&json!("density"), &Value::Null));
    assert_eq!(sweeps[0]["levels"][1]["instances"], 5);
}

#[test]
fn what_a_local_search_leaves_open_is_undecided_and_widens_the_interval() {
    let instances = output("generate completion 8 --with 4 --count 40");
    let run = queens("bench - -s conflicts --rounds 1 --format json").write_stdin(instances).assert().code(3);
    let results: Value =
        serde_json::from_slice(&run.stderr(contains("likewise on")).get_output().stdout).unwrap();
    let level = &results["sweeps"][0]["levels"][0];
    assert_eq!(level["undecided"].as_u64().unwrap() + level["solvable"].as_u64().unwrap(), 40);
    assert!(
        level["share_high"].as_f64().unwrap() > 0.99 && level["strategies"][0]["median_seconds"].is_null()
    );
    assert!(results["finding"].as_str().unwrap().contains("at least"));
}
