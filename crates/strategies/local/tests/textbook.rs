//! The figures of Russell and Norvig, *Artificial Intelligence: A Modern Approach*, and what each option does.

use queens_core::{Context, Error, Event, Observer, Problem, Registry, State, Task};
use queens_local::{Anneal, Climb, Conflicts, Genetic};

#[derive(Default)]
struct Work(u64);

impl Observer for Work {
    fn work(&mut self, amount: u64) {
        self.0 += amount;
    }
}

/// The share of runs that succeed, and the mean work of those and of the others.
fn figures(name: &str, n: u32, seeds: u64) -> (f64, f64, f64) {
    let mut registry = Registry::new();
    (registry.add(Climb).and(registry.add(Anneal)).and(registry.add(Genetic)).and(registry.add(Conflicts)))
        .unwrap();
    let (solver, mut works) = (registry.get(name).unwrap(), [Vec::new(), Vec::new()]);
    for seed in 0..seeds {
        let mut work = Work::default();
        let ending = solver.observe(Task::Any, &Problem::new(n), &Context::new().with_seed(seed), &mut work);
        assert!(matches!(ending, Ok(()) | Err(Error::GaveUp)), "{ending:?}");
        works[usize::from(ending.is_err())].push(work.0 as f64);
    }
    let mean = |works: &[f64]| works.iter().sum::<f64>() / works.len() as f64;
    let figures = (works[0].len() as f64 / seeds as f64, mean(&works[0]), mean(&works[1]));
    println!("{name} on n = {n}: {figures:?}");
    figures
}

#[test]
fn steepest_ascent_solves_14_percent_in_4_moves_and_fails_in_3() {
    let (share, solved, failed) = figures("climb", 8, 20_000);
    assert_eq!([(100.0 * share).round(), solved.round(), failed.round()], [14.0, 4.0, 3.0]);
}

#[test]
fn with_100_sideways_moves_it_solves_94_percent_in_about_21_moves_and_fails_in_about_64() {
    let (share, solved, failed) = figures("climb:sideways=100", 8, 20_000);
    assert!(
        (0.935..0.955).contains(&share) && (18.0..24.0).contains(&solved) && (58.0..70.0).contains(&failed)
    );
}

#[test]
fn restarts_are_independent_attempts() {
    let (share, ..) = figures("climb:restarts=4", 8, 5000);
    assert!((share - (1.0 - 0.86_f64.powi(5))).abs() < 0.03);
}

#[test]
fn from_a_greedy_start_min_conflicts_moves_few_queens() {
    let (share, moves, _) = figures("conflicts", 30_000, 8);
    assert!(share == 1.0 && moves < 70.0);
}

#[test]
#[ignore = "slow: each move looks at a million rows"]
fn min_conflicts_solves_a_million_queens_in_about_50_moves() {
    let (share, moves, _) = figures("conflicts", 1_000_000, 8);
    assert!(share == 1.0 && (35.0..70.0).contains(&moves));
}

#[test]
fn from_a_random_start_min_conflicts_must_move_most_queens() {
    assert!(figures("conflicts:greedy=0:moves=10000", 1000, 5).1 > 500.0);
}

#[test]
fn annealing_beats_the_same_search_frozen_or_never_cooled() {
    let share = |name: &str| figures(name, 8, 300).0;
    assert!(share("anneal") > 0.95 && share("anneal") > share("anneal:temperature=0"));
    assert!(share("anneal:temperature=5:cooling=1") < 0.3);
    assert_eq!(figures("anneal:moves=7", 20, 10).2, 7.0);
}

#[test]
fn the_genetic_algorithm_needs_both_selection_and_mutation() {
    let share = |name: &str| figures(name, 8, 200).0;
    let both = share("genetic");
    assert!(
        both > 0.7 && share("genetic:mutation=0") < both / 2.0 && share("genetic:tournament=1") < both / 2.0
    );
    assert_eq!(figures("genetic:generations=3", 20, 10).2, 3.0);
}

#[test]
fn no_search_ever_stands_on_a_closed_square_or_moves_a_fixed_queen() {
    struct Strict(Problem, usize);

    impl Observer for Strict {
        fn board(&mut self, columns: &[u32]) {
            assert!(
                (0..).zip(columns).all(|(row, &column)| self.0.allows((row, column).into())),
                "{columns:?}"
            );
        }

        fn event(&mut self, event: Event, _: &dyn Fn() -> State) {
            self.1 += usize::from(event == Event::Move);
        }
    }

    let problem =
        Problem::new(10).with_queens([(4, 1)]).unwrap().with_blocked([(0, 0), (7, 7), (9, 2)]).unwrap();
    for solver in [&Climb as &dyn queens_core::Solver, &Anneal, &Genetic, &Conflicts] {
        let mut strict = Strict(problem.clone(), 0);
        for seed in 0..20 {
            let _ = solver.observe(Task::Any, &problem, &Context::new().with_seed(seed), &mut strict);
        }
        assert!(strict.1 > 20, "{}", solver.name());
    }
}
