//! What the provided methods, the registry, the context and plans promise.

use std::time::Duration;

use queens_core::internal::classes;
use queens_core::{
    Capabilities, Constraint, Context, Diagonal, Error, Failure, Flow, Outcome, Problem, ProblemError,
    Registry, RegistryError, Solver, Square, Task, Visitor,
};

/// A solver that checks nothing, made from its search.
struct Bare<F>(F);

impl<F: Fn(&Problem, &Context, &mut Visitor) -> Result<Outcome, Error> + Send + Sync> Solver for Bare<F> {
    fn name(&self) -> &str {
        "bare"
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
        self.0(problem, context, visit)
    }
}

fn search(problem: &Problem, context: &Context, visit: &mut Visitor) -> Result<Outcome, Error> {
    fn extend(n: u32, queens: &mut Vec<u32>, visit: &mut Visitor) -> Flow {
        if queens.len() == n as usize {
            return visit(queens);
        }
        for column in 0..n {
            if queens.iter().rev().zip(1..).all(|(&q, up)| q != column && q.abs_diff(column) != up) {
                queens.push(column);
                extend(n, queens, visit)?;
                queens.pop();
            }
        }
        Flow::Continue(())
    }
    context.conclude(extend(problem.size(), &mut Vec::new(), visit))
}

#[test]
fn one_method_gives_counts_limits_and_single_solutions() {
    let (solver, eight, context) = (Bare(search), Problem::new(8), Context::new());
    assert_eq!(solver.count(&eight, &context), Ok(92));
    for (limit, expected) in [(0, 0), (1, 1), (91, 91), (92, 92), (93, 92)] {
        assert_eq!(solver.count_up_to(&eight, limit, &context), Ok(expected));
        assert_eq!(solver.first(&eight, limit as usize, &context).unwrap().len() as u128, expected);
    }
    assert_eq!(solver.find_any(&eight, &context).unwrap().unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert_eq!(solver.find_any(&Problem::new(3), &context), Ok(None));
}

#[test]
fn the_unique_count_matches_the_unique_listing() {
    let (solver, context) = (Bare(search), Context::new());
    for (n, expected) in (0..).zip([1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92]) {
        let mut listed = 0;
        let mut tally = |_: &[u32]| {
            listed += 1;
            Flow::Continue(())
        };
        assert_eq!(solver.solve_unique(&Problem::new(n), &context, &mut tally), Ok(Outcome::Exhausted));
        assert_eq!((listed, solver.count_unique(&Problem::new(n), &context)), (expected, Ok(expected)));
    }
}

#[test]
fn a_total_that_has_no_classes_is_an_error() {
    let context = Context::new();
    for (n, total) in [(8, 93), (8, 96), (12, 0)] {
        assert!(matches!(classes(n, total, &context), Err(Error::Failed(Failure::WrongAnswer, _))));
    }
    assert!(matches!(classes(33, 0, &context), Err(Error::Unsupported(_))));
    context.cancel();
    assert_eq!(classes(32, 0, &context), Err(Error::Cancelled));
}

#[test]
fn a_search_that_ends_early_is_never_a_count() {
    let eight = Problem::new(8);
    let quitter = Bare(|_: &Problem, _: &Context, _: &mut Visitor| Ok(Outcome::Stopped));
    assert!(matches!(quitter.count(&eight, &Context::new()), Err(Error::Failed(..))));
    assert!(matches!(quitter.find_any(&eight, &Context::new()), Err(Error::Failed(..))));

    // It stops when told to, and then claims to have searched everything.
    let boaster = Bare(|problem: &Problem, context: &Context, visit: &mut Visitor| {
        context.cancel();
        let _ = search(problem, context, visit);
        Ok(Outcome::Exhausted)
    });
    assert_eq!(boaster.count(&eight, &Context::new()), Err(Error::Cancelled));
}

#[test]
fn a_registry_refuses_for_a_solver_that_does_not_check() {
    let mut registry = Registry::new();
    registry.add(Bare(search)).unwrap();
    assert_eq!(registry.add(Bare(search)), Err(RegistryError::Duplicate("bare".to_owned())));
    let unknown = registry.get("be\n\u{202e}ar").err().unwrap();
    assert_eq!(unknown.to_string(), r"there is no strategy called `be\n\u{202e}ar`; choose from bare");

    let blocked = Problem::new(8).with_blocked([(0, 0)]).unwrap();
    let refusal = registry.get("bare").unwrap().solve(&blocked, &Context::new(), &mut |_| panic!("visited"));
    assert_eq!(refusal, Err(Error::Unsupported("bare does not honour blocked squares".to_owned())));
}

#[test]
fn capabilities_give_the_reason() {
    let capabilities = Capabilities::new()
        .with_tasks(&[Task::Count])
        .with_max_size(8)
        .with_constraints(&[Constraint::FixedQueens]);
    let reason = |task, problem| capabilities.check("it", task, &problem).map_err(|error| error.to_string());
    assert_eq!(reason(Task::Count, Problem::new(8).with_queens([(0, 0)]).unwrap()), Ok(()));
    assert_eq!(reason(Task::List, Problem::new(8)).unwrap_err(), "it does not list solutions");
    assert_eq!(reason(Task::Count, Problem::new(9)).unwrap_err(), "it takes n up to 8, not 9");
}

#[test]
fn a_problem_allows_only_what_its_constraints_leave() {
    let problem = Problem::new(4)
        .with_queens([(0, 1), (3, 0), (3, 2), (0, 1)])
        .unwrap()
        .with_blocked([(1, 0)])
        .unwrap();
    let problem = problem.with_excluded_diagonals([Diagonal::Sum(4), Diagonal::Difference(5)]).unwrap();
    let allowed: Vec<Vec<u32>> = (0..4).map(|row| problem.allowed_columns(row).collect()).collect();
    assert_eq!(allowed, [vec![1], vec![1, 2], vec![1, 3], vec![]]);
    assert_eq!(
        problem.to_string(),
        "n = 4 with 3 fixed queens and 1 blocked square and 2 excluded diagonals"
    );

    assert_eq!(
        Problem::new(4).with_blocked([(0, 4)]),
        Err(ProblemError::SquareOffBoard(Square::new(0, 4), 4))
    );
    assert!(Problem::new(4).with_excluded_diagonals([Diagonal::Sum(7)]).is_err());
    assert!(Problem::new(0).with_excluded_diagonals([Diagonal::Sum(0)]).is_err());
    assert!(Problem::new(u32::MAX).allows(Square::new(u32::MAX - 1, 0)));
}

#[test]
fn stopping_goes_down_the_tree_of_contexts_and_not_up() {
    let root = Context::new();
    let (grandchild, sibling) = (root.child().child(), root.child());
    sibling.cancel();
    assert_eq!((root.check(), grandchild.check()), (Ok(()), Ok(())));
    root.cancel();
    assert_eq!((grandchild.check(), root.child().check()), (Err(Error::Cancelled), Err(Error::Cancelled)));
}

#[test]
fn a_timeout_stops_a_search_that_never_polls() {
    let root = Context::new();
    let context = root.with_timeout(Duration::from_millis(1));
    assert_eq!(Bare(search).count(&Problem::new(16), &context), Err(Error::TimedOut));
    assert_eq!(root.with_timeout(Duration::MAX).check(), Ok(()));
}
