//! Every strategy in the registry, on every vector path that this CPU has. A new strategy is covered
//! without a new line here.

use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::{Context, Diagonal, Error, Naive, Order, Problem, Solver, Task, Verifier};
use queens_vector::Path;
use rstest::rstest;

/// Each strategy that takes `task` on `problem`, with a context for each path that it can run on.
fn able(task: Task, problem: &Problem) -> Vec<(Arc<dyn Solver>, Context)> {
    let mut runs = Vec::new();
    for solver in queens::registry().iter().filter(|solver| solver.supports(task, problem).is_ok()) {
        let paths = Path::available().take(if solver.capabilities().uses_vectors() { usize::MAX } else { 1 });
        runs.extend(paths.map(|path| (Arc::clone(solver), Context::new().with_simd(path.simd()))));
    }
    assert!(!runs.is_empty(), "no strategy can {task} on {problem}");
    runs
}

#[rstest]
#[case::on_small_boards(Verifier::new().with_problems((0..=8).map(Problem::new)), 8)]
#[ignore = "slow: the standard suite takes a minute for them all"]
#[case::on_the_standard_suite(Verifier::new(), 10)]
fn every_strategy_conforms(#[case] verifier: Verifier, #[case] size: u32) {
    // The timeout is for a busy machine.
    let verifier = verifier.with_timeout(Duration::from_secs(60));
    for solver in queens::registry().iter() {
        let verification = verifier.verify_shared(Arc::clone(solver)).unwrap();
        assert!(verification.passed(), "{verification}");
        assert!(verification.sizes().contains(&size), "{verification}");
    }
}

#[rstest]
#[case::empty(Ok(Problem::new(0)), 1)]
#[case::one(Ok(Problem::new(1)), 1)]
#[case::three(Ok(Problem::new(3)), 0)]
#[case::even(Ok(Problem::new(8)), 92)]
#[case::odd(Ok(Problem::new(9)), 352)]
#[case::nauck_1850(Problem::new(8).with_queens([(4, 1), (3, 3)]), 2)]
#[case::three_blocked(Problem::new(8).with_blocked([(0, 3), (5, 4), (3, 7)]), 50)]
#[case::attacking_queens(Problem::new(8).with_queens([(0, 0), (7, 7)]), 0)]
fn every_counter_gives_the_known_count(
    #[case] problem: Result<Problem, queens::ProblemError>,
    #[case] count: u128,
) {
    let problem = problem.unwrap();
    for (solver, context) in able(Task::Count, &problem) {
        assert_eq!(solver.count(&problem, &context), Ok(count), "{} on {}", solver.name(), context.simd());
    }
}

/// The count would take hours, so the test ends only if each strategy heeds its context.
#[test]
fn a_timeout_stops_every_counter() {
    let problem = Problem::new(23);
    for (solver, context) in able(Task::Count, &problem) {
        let count = solver.count(&problem, &context.with_timeout(Duration::from_millis(20)));
        assert_eq!(count, Err(Error::TimedOut), "{}", solver.name());
    }
}

fn problems() -> impl Strategy<Value = Problem> {
    (1..=10_u32).prop_flat_map(|n| {
        let diagonal = (0..2 * u64::from(n) - 1, any::<bool>()).prop_map(|(index, is_sum)| {
            if is_sum { Diagonal::Sum(index) } else { Diagonal::Difference(index) }
        });
        let constraints =
            (vec((0..n, 0..n), 0..=2), vec((0..n, 0..n), 0..=2 * n as usize), vec(diagonal, 0..=3));
        (constraints, 0..8_u8).prop_map(move |((queens, blocked, diagonals), kinds)| {
            let has = |bit: u8| kinds & bit != 0;
            (Problem::new(n).with_queens(queens.into_iter().filter(|_| has(1))))
                .and_then(|problem| problem.with_blocked(blocked.into_iter().filter(|_| has(2))))
                .and_then(|problem| problem.with_excluded_diagonals(diagonals.into_iter().filter(|_| has(4))))
                .unwrap()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_strategy_agrees_with_naive(problem in problems(), threads in 1..=3_usize, seed in any::<u64>()) {
        let expected = Naive.first(&problem, usize::MAX, &Context::new()).unwrap();
        for &task in Task::ALL {
            for (solver, context) in able(task, &problem) {
                let context = context.with_threads(threads).with_seed(seed);
                let run = format!("{task} by {} on {}", solver.name(), context.simd());
                match task {
                    Task::List => {
                        let mut boards = solver.first(&problem, usize::MAX, &context).unwrap();
                        if solver.capabilities().order() != Order::Lexicographic {
                            boards.sort();
                        }
                        prop_assert_eq!(&boards, &expected, "{}", run);
                    }
                    Task::Count => prop_assert_eq!(solver.count(&problem, &context), Ok(expected.len() as u128), "{}", run),
                    _ => match solver.find_any(&problem, &context) {
                        Ok(Some(board)) => prop_assert!(expected.contains(&board), "{}", run),
                        Ok(None) => prop_assert!(expected.is_empty(), "{}", run),
                        Err(error) => prop_assert!(error == Error::GaveUp && !solver.capabilities().does(Task::Count), "{}", run),
                    },
                }
            }
        }
    }
}
