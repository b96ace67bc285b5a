//! `simd` against `naive`, on every path that this CPU has.

use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens_core::internal::count_plan;
use queens_core::{Context, Diagonal, Error, Flow, Observer, Outcome, Problem, Solution, Solver, Task};
use queens_naive::Naive;
use queens_simd::SimdSearch;
use queens_vector::Path;

/// A context for each path.
fn contexts(threads: usize) -> impl Iterator<Item = Context> {
    Path::available().map(move |path| Context::new().with_simd(path.simd()).with_threads(threads))
}

fn all(solver: &dyn Solver, problem: &Problem, context: &Context) -> Vec<Solution> {
    solver.first(problem, usize::MAX, context).unwrap()
}

#[track_caller]
fn assert_finds(problem: &Problem, expected: &[Solution]) {
    for context in contexts(1).chain(contexts(3)) {
        let label = format!("{problem:?} on {} with {} threads", context.simd(), context.threads());
        assert_eq!(SimdSearch.count(problem, &context), Ok(expected.len() as u128), "{label}");
        // `count` does not divide a small board.
        let plan = SimdSearch.plan(problem, None, &context).unwrap();
        assert_eq!(count_plan(&*plan, context.threads(), &context), Ok(expected.len() as u128), "{label}");
        assert!(all(&SimdSearch, problem, &context) == expected, "{label}");
    }
}

#[track_caller]
fn assert_agrees_with_naive(problem: &Problem) {
    assert_finds(problem, &all(&Naive, problem, &Context::new()));
}

fn constrained_problem() -> impl Strategy<Value = Problem> {
    (1..=10_u32).prop_flat_map(|n| {
        let squares = |most: u32| prop::collection::vec((0..n, 0..n), 0..=most as usize);
        let index = 0..u64::from(2 * n - 1);
        let diagonal =
            prop_oneof![index.clone().prop_map(Diagonal::Sum), index.prop_map(Diagonal::Difference)];
        (squares(2), squares(2 * n), prop::collection::vec(diagonal, 0..3)).prop_map(move |parts| {
            let problem = Problem::new(n).with_queens(parts.0).unwrap().with_blocked(parts.1).unwrap();
            problem.with_excluded_diagonals(parts.2).unwrap()
        })
    })
}

/// A solution for n from 4, by the classic construction: knight's moves, with a few queens exchanged.
fn constructed(n: u32) -> Vec<u32> {
    let (mut odd, mut even): (Vec<u32>, Vec<u32>) = (0..n).partition(|column| column % 2 == 1);
    if n % 6 == 2 {
        even.swap(0, 1);
        even[2..].rotate_left(1);
    } else if n % 6 == 3 {
        odd.rotate_left(1);
        even.rotate_left(2);
    }
    [odd, even].concat()
}

/// A large board with most queens of a solution fixed. The empty rows may be far apart.
fn large_completion() -> impl Strategy<Value = Problem> {
    prop_oneof![15..=32_u32, 31..=32_u32].prop_flat_map(|n| {
        let queens: Vec<(u32, u32)> = (0..).zip(constructed(n)).collect();
        prop::sample::subsequence(queens, n as usize - 11..=n as usize - 4)
            .prop_map(move |queens| Problem::new(n).with_queens(queens).unwrap())
    })
}

/// `problem` with the squares that its fixed queens attack blocked, which spares `naive` a long search.
fn with_attacks_blocked(problem: &Problem) -> Problem {
    let n = problem.size();
    let attacked = (0..n).flat_map(|row| (0..n).map(move |column| (row, column))).filter(|&(row, column)| {
        problem.queens().iter().any(|queen| {
            let (down, across) = (queen.row().abs_diff(row), queen.column().abs_diff(column));
            down != 0 && (across == 0 || across == down)
        })
    });
    problem.clone().with_blocked(attacked).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn constrained_boards_agree_with_naive(problem in constrained_problem()) {
        assert_agrees_with_naive(&problem);
    }

    #[test]
    fn large_completions_agree_with_naive(problem in large_completion()) {
        let expected = all(&Naive, &with_attacks_blocked(&problem), &Context::new());
        assert!(!expected.is_empty());
        assert_finds(&problem, &expected);
    }
}

#[test]
fn free_boards_agree_with_naive() {
    (0..=11).for_each(|n| assert_agrees_with_naive(&Problem::new(n)));
}

#[test]
fn listings_begin_as_naive_does_on_both_sides_of_the_lane_width() {
    for n in [15, 16, 17, 19] {
        let expected = Naive.first(&Problem::new(n), 300, &Context::new());
        for context in contexts(3) {
            assert_eq!(SimdSearch.first(&Problem::new(n), 300, &context), expected);
        }
    }
}

/// From n = 13 a count is divided and shares its units between threads, which a listing checks.
#[test]
fn divided_counts_agree_with_listings() {
    let blocked = Problem::new(13).with_blocked([(0, 0), (1, 2), (6, 12), (9, 3)]).unwrap();
    let wide = Problem::new(19).with_queens([(2, 3), (5, 9), (9, 14), (12, 4), (15, 12)]).unwrap();
    for problem in [Problem::new(13), blocked, wide] {
        let listed = all(&SimdSearch, &problem, &Context::new());
        assert!(!listed.is_empty() && listed.is_sorted_by(|a, b| a < b));
        for context in contexts(3) {
            assert_eq!(SimdSearch.count(&problem, &context), Ok(listed.len() as u128));
        }
    }
}

/// The deepest units, whose trails use all their masks. Only a few squares of each row are open, spread
/// so that no row is forced.
#[test]
fn sparse_large_boards_agree_with_naive() {
    for n in [20, 21, 26, 31, 32] {
        let planted = constructed(n);
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        let blocked = squares
            .filter(|&(row, column)| ![0, 1, 5, 11].contains(&((column + n - planted[row as usize]) % n)));
        let problem = Problem::new(n).with_blocked(blocked).unwrap();
        let expected = all(&Naive, &problem, &Context::new());
        assert!(!expected.is_empty());
        assert_finds(&problem, &expected);
    }
}

#[test]
fn a_slow_visitor_gets_the_same_order_on_its_own_thread_and_can_stop() {
    let (problem, caller) = (Problem::new(14), thread::current().id());
    let expected = SimdSearch.first(&problem, 40_000, &Context::new().with_threads(1)).unwrap();
    assert!(expected.is_sorted());
    let mut seen: usize = 0;
    let outcome = SimdSearch.solve(&problem, &Context::new().with_threads(4), &mut |columns| {
        assert_eq!((columns, thread::current().id()), (expected[seen].columns(), caller));
        seen += 1;
        if seen.is_multiple_of(5_000) {
            thread::sleep(Duration::from_millis(5));
        }
        if seen == expected.len() { Flow::Break(()) } else { Flow::Continue(()) }
    });
    assert_eq!((outcome, seen), (Ok(Outcome::Stopped), expected.len()));
}

#[test]
#[should_panic = "from the visitor"]
fn a_panic_in_the_visitor_ends_the_other_threads() {
    let mut seen: u32 = 0;
    let _ = SimdSearch.solve(&Problem::new(16), &Context::new().with_threads(4), &mut |_| {
        seen += 1;
        assert!(seen < 20_000, "from the visitor");
        Flow::Continue(())
    });
}

#[test]
fn nothing_is_visited_after_a_cancellation() {
    let (context, mut seen) = (Context::new().with_threads(3), 0);
    let outcome = SimdSearch.solve(&Problem::new(16), &context, &mut |_| {
        seen += 1;
        if seen == 20_000 {
            context.cancel();
        }
        Flow::Continue(())
    });
    assert_eq!((outcome, seen), (Err(Error::Cancelled), 20_000));
}

#[test]
fn the_largest_board_stops_at_a_timeout_and_a_larger_one_is_refused() {
    let soon = || Context::new().with_threads(2).with_timeout(Duration::from_millis(100));
    let largest = Problem::new(32);
    assert_eq!(SimdSearch.solve(&largest, &soon(), &mut |_| Flow::Continue(())), Err(Error::TimedOut));
    let plan = SimdSearch.plan(&largest, None, &Context::new()).unwrap();
    assert_eq!(plan.worker().count(0, &soon()), Err(Error::TimedOut));
    assert!(matches!(SimdSearch.count(&Problem::new(33), &soon()), Err(Error::Unsupported(_))));
}

/// Checkpoints and shards store unit numbers, so these values hold for as long as the name does.
#[test]
fn the_scheme_keeps_its_units() {
    let blocked = Problem::new(12).with_blocked([(0, 3), (5, 5)]).unwrap().with_queens([(4, 7)]).unwrap();
    for (problem, expected) in [(Problem::new(12), (730, 5_630_380)), (blocked, (2756, 1163111))] {
        for context in contexts(1) {
            let plan = SimdSearch.plan(&problem, Some("borders-1"), &context).unwrap();
            let mut worker = plan.worker();
            let weighted = |unit: u64| u128::from(unit + 1) * worker.count(unit, &context).unwrap();
            assert_eq!((plan.units(), (0..plan.units()).rev().map(weighted).sum::<u128>()), expected);
        }
    }
    let unknown = SimdSearch.plan(&Problem::new(8), Some("rows"), &Context::new());
    assert!(matches!(unknown, Err(Error::Unsupported(_))));
}

#[test]
fn work_is_the_same_on_every_path() {
    struct Tally(u64);
    impl Observer for Tally {
        fn work(&mut self, amount: u64) {
            self.0 += amount;
        }
    }
    let work = |task: Task, context: &Context| {
        let mut tally = Tally(0);
        SimdSearch.observe(task, &Problem::new(13), context, &mut tally).unwrap();
        tally.0
    };
    let tasks = [Task::Any, Task::Count, Task::List];
    let expected = tasks.map(|task| work(task, &Context::new()));
    assert!(0 < expected[0] && expected[0] < expected[1] && expected[1] < expected[2], "{expected:?}");
    for context in contexts(3).skip(1) {
        assert_eq!(tasks.map(|task| work(task, &context)), expected);
    }
}
