//! `repair` against `naive` on small boards, and on boards that only it can solve.

use std::collections::HashSet;

use fastrand::Rng;
use queens_core::{Context, Diagonal, Error, Problem, Solution, Solver};
use queens_naive::Naive;
use queens_repair::Repair;

fn solve(problem: &Problem, seed: u64) -> Result<Option<Solution>, Error> {
    Repair.find_any(problem, &Context::new().with_seed(seed))
}

fn assert_solves(problem: &Problem, seed: u64) {
    let columns = solve(problem, seed).unwrap().unwrap().into_columns();
    assert!((0..).zip(&columns).all(|(row, &column)| problem.allows((row, column).into())));
    for slope in -1..=1 {
        let lines: HashSet<i64> = (0..).zip(&columns).map(|(row, &c)| i64::from(c) + slope * row).collect();
        assert_eq!(lines.len(), problem.size() as usize, "{problem}, seed {seed}");
    }
}

#[test]
fn every_solvable_free_board_is_solved() {
    for n in (0..=40).filter(|n| ![2, 3].contains(n)) {
        (0..20).for_each(|seed| assert_solves(&Problem::new(n), seed));
    }
    assert_solves(&Problem::new(100_000), 0);
    assert_eq!([solve(&Problem::new(2), 0), solve(&Problem::new(3), 0)], [Ok(None), Ok(None)]);
}

#[test]
fn a_seed_has_its_own_solution() {
    let problem = Problem::new(100);
    assert_eq!(solve(&problem, 1), solve(&problem, 1));
    assert_ne!(solve(&problem, 1), solve(&problem, 2));
}

#[test]
fn small_constrained_boards_are_solved_or_given_up() {
    let (mut solved, mut given_up) = (0, 0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let n = random.u32(1..=8);
        let mut squares = |most: u32| -> Vec<_> {
            (0..random.u32(..=most)).map(|_| (random.u32(..n), random.u32(..n))).collect()
        };
        let problem = Problem::new(n).with_queens(squares(2)).unwrap().with_blocked(squares(n)).unwrap();
        let kind = [Diagonal::Sum, Diagonal::Difference][random.usize(..2)];
        let problem = problem.with_excluded_diagonals([kind(random.u64(..u64::from(2 * n - 1)))]).unwrap();
        let all = Naive.first(&problem, usize::MAX, &Context::new()).unwrap();
        match solve(&problem, seed) {
            Ok(Some(solution)) if all.contains(&solution) => solved += 1,
            Err(Error::GaveUp) if all.is_empty() => given_up += 1,
            other => panic!("{other:?} on {problem:?}, which has {} solutions", all.len()),
        }
    }
    assert!(solved > 30 && given_up > 30, "{solved} and {given_up}");
}

#[test]
fn a_large_board_honours_every_kind_of_constraint() {
    let (n, mut random) = (5_000, Rng::with_seed(0));
    let full = solve(&Problem::new(n), 1).unwrap().unwrap().into_columns();
    let fixed: Vec<(u32, u32)> = (0..).zip(full).step_by(3).collect();
    let blocked = (0..100_000).map(|_| (random.u32(..n), random.u32(..n))).filter(|(row, _)| row % 3 != 0);
    let unused = |sum: &u32| fixed.iter().all(|(row, column)| row + column != *sum);
    let diagonals: Vec<_> = (0..n).step_by(50).filter(unused).map(|sum| Diagonal::Sum(sum.into())).collect();
    let problem = Problem::new(n).with_queens(fixed).unwrap().with_blocked(blocked).unwrap();
    assert_solves(&problem.with_excluded_diagonals(diagonals).unwrap(), 2);
}

#[test]
fn it_respects_its_context() {
    let problem = Problem::new(1_000);
    let context = Context::new().with_memory_limit(1_000);
    assert!(matches!(Repair.find_any(&problem, &context), Err(Error::OutOfMemory(_))));
    context.cancel();
    assert_eq!(Repair.find_any(&problem, &context), Err(Error::Cancelled));
}
