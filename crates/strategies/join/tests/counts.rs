//! `join` against `naive`, and the promises of its plans.

use queens_core::internal::count_plan;
use queens_core::{Context, Diagonal, Error, Problem, Solver};
use queens_join::Join;
use queens_naive::Naive;
use queens_vector::Path;

fn on_every_path() -> impl Iterator<Item = Context> {
    Path::available().map(|path| Context::new().with_simd(path.simd()))
}

#[test]
fn both_schemes_agree_with_naive_on_free_boards() {
    for n in 0..=11 {
        let problem = Problem::new(n);
        let expected = Naive.count(&problem, &Context::new());
        for context in on_every_path() {
            assert_eq!(Join.count(&problem, &context), expected, "n = {n}, {}", context.simd());
            let plain = Join.plan(&problem, Some("plain-halves-1"), &context).unwrap();
            assert_eq!(count_plan(&*plain, 2, &context), expected, "n = {n}, {}", context.simd());
        }
    }
}

#[test]
fn agrees_with_naive_on_random_constrained_boards() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut solvable = 0;
    for _ in 0..150 {
        let n = random.u32(1..=10);
        let mut squares = |most: u32| -> Vec<(u32, u32)> {
            (0..random.u32(..=most)).map(|_| (random.u32(..n), random.u32(..n))).collect()
        };
        let problem = Problem::new(n).with_queens(squares(1)).unwrap().with_blocked(squares(n)).unwrap();
        let index = random.u64(..2 * u64::from(n) - 1);
        let diagonal =
            [None, Some(Diagonal::Sum(index)), Some(Diagonal::Difference(index))][random.usize(..3)];
        let problem = problem.with_excluded_diagonals(diagonal).unwrap();
        let expected = Naive.count(&problem, &Context::new());
        solvable += u32::from(expected != Ok(0));
        for context in on_every_path() {
            assert_eq!(Join.count(&problem, &context), expected, "{problem:?}, {}", context.simd());
        }
    }
    assert!(solvable > 40);
}

#[test]
fn agrees_with_naive_on_wide_boards_with_most_queens_fixed() {
    let mut random = fastrand::Rng::with_seed(8);
    for n in [18, 19, 22, 23, 24, 25, 28] {
        // Knight's moves solve a board whose size has no factor 2 or 3, and still do without the corner.
        let corner = u32::from(n % 2 == 0);
        let mut queens: Vec<(u32, u32)> =
            (corner..n + corner).map(|row| (row - corner, 2 * row % (n + corner) - corner)).collect();
        random.shuffle(&mut queens);
        let problem = Problem::new(n).with_queens(queens[11..].to_vec()).unwrap();
        let expected = Naive.count(&problem, &Context::new());
        assert_ne!(expected, Ok(0), "n = {n}");
        for context in on_every_path() {
            assert_eq!(Join.count(&problem, &context), expected, "{problem:?}, {}", context.simd());
        }
    }
}

#[test]
fn a_memory_limit_changes_no_subtotal() {
    for (n, units) in [(18, 0..12_000), (19, 0..36_000)] {
        let problem = Problem::new(n);
        let tight = Context::new().with_threads(64).with_memory_limit(6_000_000);
        let plans = [&Context::new(), &tight].map(|context| Join.plan(&problem, None, context).unwrap());
        assert!(plans[0].memory(1) > 6_000_000 && plans[1].memory(1) <= 6_000_000);
        let mut workers = plans.each_ref().map(|plan| plan.worker());
        for unit in units.step_by(400) {
            assert_eq!(workers[0].count(unit, &tight).unwrap(), workers[1].count(unit, &tight).unwrap());
        }
    }
}

#[test]
fn refuses_what_it_cannot_do() {
    let refuses = |problem: Problem, scheme: Option<&str>, context: Context| {
        assert!(matches!(Join.plan(&problem, scheme, &context), Err(Error::Unsupported(_))), "{problem}");
    };
    refuses(Problem::new(29), None, Context::new());
    refuses(Problem::new(8), Some("from-the-future"), Context::new());
    refuses(Problem::new(8).with_blocked([(0, 0)]).unwrap(), Some("ranked-halves-1"), Context::new());
    refuses(Problem::new(26), None, Context::new().with_memory_limit(50_000_000));
}

/// Stored checkpoints and shards hold these subtotals. If this fails, the change needs a new scheme.
#[test]
fn released_schemes_keep_their_subtotals() {
    let cases = [
        (14, "ranked-halves-1"),
        (15, "ranked-halves-1"),
        (20, "ranked-halves-1"),
        (21, "ranked-halves-1"),
        (13, "plain-halves-1"),
    ];
    let context = Context::new();
    let fingerprints = cases.map(|(n, scheme)| {
        let plan = Join.plan(&Problem::new(n), Some(scheme), &context).unwrap();
        let mut worker = plan.worker();
        let sample = (0..plan.units()).step_by(if n < 20 { 1 } else { 9973 });
        (
            plan.units(),
            sample.map(|unit| u128::from(unit + 1) * worker.count(unit, &context).unwrap()).sum::<u128>(),
        )
    });
    let released = [
        (890, 175911832),
        (2606, 2125414004),
        (46508, 26539918516),
        (139012, 1367283627124),
        (1716, 61932343),
    ];
    assert_eq!(fingerprints, released);
}
