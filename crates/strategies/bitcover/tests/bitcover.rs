//! `bitcover` against `naive`, and its promises about threads, stopping and huge boards.

use std::time::Duration;

use fastrand::Rng;
use queens_bitcover::Bitcover;
use queens_core::{Context, Diagonal, Error, Flow, Observer, Outcome, Problem, Solution, Solver, Task};
use queens_formula::Formula;
use queens_naive::Naive;
use queens_vector::Path;

fn list(solver: &dyn Solver, problem: &Problem, context: &Context) -> Vec<Solution> {
    solver.first(problem, usize::MAX, context).unwrap()
}

/// Returns the number of solutions.
fn assert_agrees_with_naive(problem: &Problem, seed: u64) -> usize {
    let expected = list(&Naive, problem, &Context::new());
    for path in Path::available() {
        let context = Context::new().with_simd(path.simd()).with_seed(seed);
        let mut listed = list(&Bitcover, problem, &context);
        listed.sort();
        assert_eq!(listed, expected, "{problem:?}");
        assert_eq!(Bitcover.count(problem, &context), Ok(expected.len() as u128), "{problem:?}");
        assert_eq!(Bitcover.count_up_to(problem, 3, &context), Ok(expected.len().min(3) as u128));
        let any = Bitcover.find_any(problem, &context).unwrap();
        assert!(any.map_or(expected.is_empty(), |any| expected.contains(&any)), "{problem:?}");
    }
    expected.len()
}

fn assert_valid(problem: &Problem, solution: &Solution) {
    let columns = solution.columns();
    assert_eq!(columns.len(), problem.size() as usize);
    assert!((0..).zip(columns).all(|(row, &column)| problem.allows((row, column).into())));
    for slope in -1..=1 {
        let mut lines: Vec<i64> = (0..).zip(columns).map(|(row, &c)| i64::from(c) + slope * row).collect();
        lines.sort_unstable();
        assert!(lines.is_sorted_by(|a, b| a < b), "{problem}");
    }
}

#[test]
fn free_boards_agree_with_naive() {
    for n in 0..=9 {
        assert_agrees_with_naive(&Problem::new(n), 0);
    }
}

#[test]
fn random_constraints_agree_with_naive() {
    let mut solvable = 0;
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let n = random.u32(1..=9);
        let mut squares = |most: u32| -> Vec<_> {
            (0..random.u32(..=most)).map(|_| (random.u32(..n), random.u32(..n))).collect()
        };
        let problem = Problem::new(n).with_queens(squares(2)).unwrap().with_blocked(squares(2 * n)).unwrap();
        let kinds = [Diagonal::Sum, Diagonal::Difference].into_iter().take(random.usize(..=2));
        let diagonals = kinds.map(|kind| kind(random.u64(..u64::from(2 * n - 1))));
        let problem = problem.with_excluded_diagonals(diagonals).unwrap();
        solvable += usize::from(assert_agrees_with_naive(&problem, seed) > 0);
    }
    assert!((50..350).contains(&solvable), "{solvable}");
}

/// Each size is the last that fits a table of masks, or the first that does not.
#[test]
fn wide_boards_agree_with_naive_in_every_form() {
    let mut most = 0;
    for n in [24, 25, 31, 32, 33, 48, 49, 64, 65, 128, 129] {
        for whole_row in [false, true] {
            let mut random = Rng::with_seed(n.into());
            let planted = Formula.find_any(&Problem::new(n), &Context::new()).unwrap().unwrap();
            let column_of = |row: u32| planted.columns()[row as usize];
            let loose = random.choose_multiple(0..n, 7);
            let open = |&(row, column): &(u32, u32)| {
                column == column_of(row)
                    || (whole_row && row == n - 1)
                    || (loose.contains(&row) && loose.iter().any(|&other| column == column_of(other)))
            };
            let blocked = (0..n * n).map(|index| (index / n, index % n)).filter(|square| !open(square));
            most = most.max(assert_agrees_with_naive(&Problem::new(n).with_blocked(blocked).unwrap(), 0));
        }
    }
    assert!(most > 1);
}

#[test]
fn the_order_is_the_same_on_any_number_of_threads() {
    let problem = Problem::new(12);
    let mut alone = list(&Bitcover, &problem, &Context::new().with_threads(1));
    assert_eq!(list(&Bitcover, &problem, &Context::new().with_threads(5)), alone);
    alone.sort();
    alone.dedup();
    assert_eq!(alone.len(), 14_200);
    assert_eq!(Bitcover.count(&problem, &Context::new().with_threads(3)), Ok(14_200));
    assert_eq!(Bitcover.count_up_to(&problem, 9_000, &Context::new().with_threads(3)), Ok(9_000));
}

#[test]
fn wide_free_boards_are_solved_differently_by_each_seed() {
    for n in [32, 128, 400] {
        let problem = Problem::new(n);
        let [a, b] = [0, 1].map(|seed| Bitcover.find_any(&problem, &Context::new().with_seed(seed)));
        assert_ne!(a, b);
        assert_valid(&problem, &a.unwrap().unwrap());
    }
}

#[test]
fn a_huge_board_is_reduced_to_its_free_rows() {
    let (n, context) = (200_000, Context::new());
    let full = Formula.find_any(&Problem::new(n), &context).unwrap().unwrap();
    let loose = Rng::with_seed(1).choose_multiple(0..n, 10);
    let queens = (0..).zip(full.columns().iter().copied()).filter(|(row, _)| !loose.contains(row));
    let problem = Problem::new(n).with_queens(queens).unwrap();
    let solutions = list(&Bitcover, &problem, &context);
    assert!(solutions.contains(&full));
    solutions.iter().take(3).for_each(|solution| assert_valid(&problem, solution));
}

#[test]
fn too_many_free_rows_are_refused_unless_the_fixed_queens_clash() {
    let huge = Problem::new(10_000_000).with_queens([(0, 0)]).unwrap();
    assert!(matches!(Bitcover.count(&huge, &Context::new()), Err(Error::Unsupported(_))));
    assert_eq!(Bitcover.count(&huge.with_queens([(9, 9)]).unwrap(), &Context::new()), Ok(0));
}

#[test]
fn it_stops_when_asked() {
    let mut visits = 0;
    let outcome = Bitcover.solve(&Problem::new(40), &Context::new(), &mut |_| {
        visits += 1;
        if visits < 2_000 { Flow::Continue(()) } else { Flow::Break(()) }
    });
    assert_eq!((outcome, visits), (Ok(Outcome::Stopped), 2_000));
    let hurried = Context::new().with_timeout(Duration::from_millis(30));
    assert_eq!(Bitcover.count(&Problem::new(30), &hurried), Err(Error::TimedOut));
}

#[test]
fn the_worked_example_takes_three_placements() {
    struct Work(u64);
    impl Observer for Work {
        fn work(&mut self, amount: u64) {
            self.0 += amount;
        }
    }
    let (corner, mut work) = (Problem::new(4).with_queens([(0, 0)]).unwrap(), Work(0));
    Bitcover.observe(Task::Any, &corner, &Context::new(), &mut work).unwrap();
    assert_eq!(work.0, 3);
}

#[test]
fn a_memory_limit_is_kept_or_refused() {
    let within = |bytes: u64| Context::new().with_memory_limit(bytes);
    let refused = Bitcover.find_any(&Problem::new(1024), &within(20_000_000));
    assert!(matches!(refused, Err(Error::OutOfMemory(_))), "{refused:?}");
    // Room for one branch, and then for a few.
    for bytes in [300_000, 1_000_000] {
        assert_eq!(Bitcover.count(&Problem::new(12), &within(bytes)), Ok(14_200));
    }
}
