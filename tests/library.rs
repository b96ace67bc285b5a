//! The library, as a program that depends on `queens` uses it.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use queens::{
    Auto, Benchmark, Bitmask, Climb, Context, Diagonal, Error, Family, Generator, Join, Naive, Outcome,
    Problem, Registry, RegistryError, Simd, Solution, Solver, Task, Verifier, Visitor, Workload,
};
use rstest::rstest;

use crate::support::{output, queens};

/// Three squares in five are blocked, so that the fastest strategy lists in an order of its own.
fn sparse(n: u32) -> Problem {
    let mut random = fastrand::Rng::with_seed(1);
    let squares = (0..n * n).map(|index| (index / n, index % n));
    Problem::new(n).with_blocked(squares.filter(|_| random.u8(..5) < 3)).unwrap()
}

#[rstest]
#[case(Problem::new(0))]
#[case(Problem::new(3))]
#[case(Problem::new(10))]
#[case(Problem::new(8).with_queens([(0, 0), (7, 7)]).unwrap())]
#[case(Problem::new(9).with_queens([(4, 1)]).unwrap().with_excluded_diagonals([Diagonal::Sum(3)]).unwrap())]
#[case(sparse(12))]
#[case(sparse(21))]
fn the_three_answers_agree_with_bitmask(#[case] problem: Problem) {
    let expected: Vec<Solution> = Bitmask.first(&problem, usize::MAX, &Context::new()).unwrap();
    assert_eq!(queens::solutions(&problem).unwrap().collect::<Vec<_>>(), expected);
    assert_eq!(queens::count(&problem), Ok(expected.len() as u128));
    assert_eq!(
        queens::solve(&problem).unwrap().map(|one| expected.contains(&one)),
        expected.first().map(|_| true)
    );
}

/// Neither list could be finished.
#[rstest]
#[case(Problem::new(24))]
#[ignore = "slow: solutions of so sparse a board are far apart"]
#[case(sparse(34))]
fn solutions_come_lazily_and_in_order(#[case] problem: Problem) {
    let first: Vec<Solution> = queens::solutions(&problem).unwrap().take(3000).collect();
    assert!(first.len() == 3000 && first.is_sorted_by(|a, b| a < b));
    assert!(first.iter().all(|solution| queens::check(&problem, solution.columns()).is_ok()));
}

#[test]
fn solutions_pass_over_the_fixed_rows_of_a_huge_board() {
    let whole = queens::Repair.find_any(&Problem::new(20_000), &Context::new()).unwrap().unwrap();
    let fixed = (0..19_970).zip(whole.into_columns());
    let first: Vec<Solution> =
        queens::solutions(Problem::new(20_000).with_queens(fixed).unwrap()).unwrap().take(20).collect();
    assert!(first.len() == 20 && first.is_sorted_by(|a, b| a < b));
}

#[test]
fn auto_conforms() {
    let verification = Verifier::new().with_timeout(Duration::from_secs(60)).verify(Auto).unwrap();
    assert!(verification.passed(), "{verification}");
}

#[test]
fn errors_say_what_is_wrong_and_name_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let (context, huge) = (Context::new(), Problem::new(5000).with_queens([(0, 0)]).unwrap());
    let diagonals = file("d.param", "letting n = 4\nletting numdiags = 1\nletting diags = [[0,1]]");
    let shard = queens::count_shard(8, 1, 2, None, &context).unwrap();
    let mut errors = vec![
        (queens::count(33).err(), "out of reach"),
        (queens::count(&huge).err(), "no strategy can count"),
        (queens::solutions(33).err(), "out of reach"),
        (queens::read_problems(folder.path()).err(), "a folder"),
        (queens::read_problems(folder.path().join("absent")).err(), "absent: there is no such file"),
        (queens::read_problems(file("typo", "....\n..?.\n....\n....")).err(), "line 2, column 3"),
        (queens::read_problems(diagonals).err(), "diagonals"),
        (queens::trace(Join, 4, 10).err(), "does not report its steps"),
        (queens::count_shard(8, 3, 2, None, &context).err(), "numbered from 1/2"),
        (queens::count_shard(40, 1, 2, None, &context).err(), "no strategy divides"),
        (queens::count_shard(22, 1, 2, None, &context.clone().with_memory_limit(1)).err(), "out of memory"),
        (queens::count_with_checkpoint(8, file("essay", "mine"), &context).err(), "left as it is"),
        (queens::merge([shard]).err(), "missing or unfinished: 2"),
        (queens::merge(["nothing"]).err(), "no shard"),
    ];
    let lacking = Join.count(&Problem::new(12), &context.with_simd(Simd::Avx512)).err();
    errors.extend(lacking.map(|error| (Some(error), "this CPU lacks")));
    for (error, phrase) in errors {
        let text = error.expect(phrase).to_string();
        assert!(text.contains(phrase) && !text.contains("--"), "{text}");
    }
}

#[test]
fn the_library_and_the_command_line_share_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let (problems, saved) = (folder.path().join("problems.json"), folder.path().join("saved"));
    fs::write(&problems, output("convert 8..9 --queen 0,0 --to json")).unwrap();
    let counts: Vec<_> = queens::read_problems(&problems).unwrap().iter().map(queens::count).collect();
    assert_eq!(counts, [Ok(4), Ok(28)]);

    let shard = queens::count_shard(12, 1, 2, Some(&saved), &Context::new()).unwrap();
    assert_eq!(queens::merge([shard, output("count 12 --shard 2/2")]), Ok(14_200));
    queens("merge saved -")
        .current_dir(&folder)
        .write_stdin(output("count 12 --shard 2/2"))
        .assert()
        .stdout("14200\n");
    assert_eq!(queens::trace(Naive, 4, 1000).unwrap().to_string(), output("trace 4"));
}

#[test]
fn a_pointer_to_a_solver_keeps_its_faster_methods() {
    fn units(solver: impl Solver) -> Option<u64> {
        assert_eq!(solver.count(&Problem::new(8), &Context::new()), Ok(92), "join cannot count by listing");
        solver.plan(&Problem::new(8), None, &Context::new()).ok().map(|plan| plan.units())
    }
    let through =
        [units(&Join as &dyn Solver), units(Box::new(Join)), units(Arc::new(Join) as Arc<dyn Solver>)];
    assert!(through.iter().all(|&theirs| theirs.is_some() && theirs == units(Join)));
}

/// Lists rightly, though it dawdles once at n = 12, and counts the unique solutions of that board wrongly.
struct Mine(&'static str, AtomicBool);

impl Solver for Mine {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.supports(Task::List, problem)?;
        if problem.size() == 12 && !self.1.swap(true, Relaxed) {
            std::thread::sleep(Duration::from_millis(500));
        }
        Bitmask.solve(problem, context, visit)
    }

    fn count_unique(&self, problem: &Problem, context: &Context) -> Result<u128, Error> {
        Ok(Bitmask.count_unique(problem, context)? + u128::from(problem.size() == 12))
    }
}

#[test]
fn slowness_drops_no_check_from_the_conformance_suite() {
    let verification = Verifier::new().verify(Mine("mine", false.into())).unwrap();
    assert_eq!(verification.failing_problem(), Some(&Problem::new(12)), "{verification}");
}

#[test]
fn a_users_strategy_takes_a_built_in_name_once() {
    let (mut registry, mine) = (queens::registry(), || Mine("join", false.into()));
    registry.add(mine()).unwrap();
    assert!(registry.get("join").unwrap().capabilities().does(Task::List));
    assert_eq!(registry.iter().count(), queens::registry().iter().count());
    assert_eq!(registry.add(mine()), Err(RegistryError::Duplicate("join".to_owned())));
}

#[test]
fn a_generator_makes_what_the_command_makes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("made.json");
    fs::write(&path, output("generate blocked 8..9 --with 5..6 --count 2 --keep 3 --seed 7")).unwrap();
    let generator = Generator::new(Family::Blocked, 8..=9).with_count(2).with_open_squares(3);
    let context = Context::new().with_seed(7);
    assert!(matches!(generator.run(&context), Err(Error::BadInput(_))));
    assert_eq!(generator.with_constraints(5..=6).run(&context), queens::read_problems(&path));
}

#[test]
fn a_benchmark_on_seeds_finds_what_the_command_finds() {
    let printed = output("bench 8 --strategy climb --seeds 50 --seed 3 --format json");
    let printed: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let mut registry = Registry::new();
    registry.add(Climb).unwrap();
    let benchmark = Benchmark::new(Workload::First).with_seeds(50);
    let comparison = benchmark.run(&registry, [Problem::new(8)], &Context::new().with_seed(3)).unwrap();
    let share = comparison.timings().next().unwrap().share_solved();
    assert!(share.is_some() && share == printed["rows"][0]["share"].as_f64(), "{share:?}");
}

#[test]
fn a_count_reports_its_progress_to_its_own_context() {
    let (problem, context) = (Problem::new(12), Context::new());
    let units = Join.plan(&problem, None, &context).unwrap().units();
    assert_eq!(Join.count(&problem, &context), Ok(14_200));
    assert_eq!(context.progress(), Some((units, units)));
}
