//! What is particular to the four classic strategies: the size of their search, and what they report.

use queens::{Context, Diagonal, Event, Observer, Problem, Solution, Solver, Square, State, Task};
use queens_oracle::validate::Validator;
use rstest::rstest;

fn classic(name: &str) -> std::sync::Arc<dyn Solver> {
    queens::registry().get(name).unwrap().clone()
}

fn sorted_solutions(name: &str, problem: &Problem) -> Vec<Solution> {
    let mut solutions = classic(name).first(problem, usize::MAX, &Context::new()).unwrap();
    solutions.sort();
    solutions
}

/// Follows the events on a board of its own.
#[derive(Default)]
struct Replay {
    queens: Vec<Square>,
    placed: u64,
    work: u64,
    solutions: Vec<Solution>,
}

impl Observer for Replay {
    fn event(&mut self, event: Event, _: &dyn Fn() -> State) {
        match event {
            Event::Place(square) => {
                self.queens.push(square);
                self.placed += 1;
            }
            Event::Backtrack(square) => assert_eq!(self.queens.pop(), Some(square)),
            Event::Solution => {
                let mut queens = self.queens.clone();
                queens.sort();
                self.solutions.push(queens.iter().map(|queen| queen.column()).collect::<Vec<_>>().into());
            }
            _ => {}
        }
    }

    fn work(&mut self, amount: u64) {
        self.work += amount;
    }
}

fn replay(name: &str, task: Task, problem: &Problem) -> Replay {
    let mut replay = Replay::default();
    classic(name).observe(task, problem, &Context::new(), &mut replay).unwrap();
    replay
}

#[rstest]
fn row_by_row_searches_walk_the_published_tree(#[values("naive", "marking", "bitmask")] name: &str) {
    for n in 0..=10 {
        let placed = replay(name, Task::Count, &Problem::new(n)).placed;
        assert_eq!(Some(placed + 1), crate::support::tree_nodes(n), "n = {n}");
    }
}

#[rstest]
fn trying_every_column_tests_15720_squares_at_8(#[values("naive", "marking")] name: &str) {
    assert_eq!(replay(name, Task::Count, &Problem::new(8)).work, 15_720);
}

#[test]
fn dlx_visits_as_many_nodes_as_knuths_dlx1() {
    assert_eq!(replay("dlx", Task::Count, &Problem::new(12)).placed + 1, 211_716);
}

#[rstest]
fn the_events_are_those_of_the_real_search(#[values("naive", "marking", "bitmask", "dlx")] name: &str) {
    let nauck = Problem::new(8).with_queens([(4, 1), (3, 3)]).unwrap();
    for problem in (0..=8).map(Problem::new).chain([nauck]) {
        let listed = classic(name).first(&problem, usize::MAX, &Context::new()).unwrap();
        let whole = replay(name, Task::List, &problem);
        assert_eq!((whole.solutions, whole.queens), (listed.clone(), vec![]), "{problem}");
        assert_eq!(replay(name, Task::Any, &problem).solutions, listed[..listed.len().min(1)], "{problem}");
    }
}

/// Every board with one queen in each row that the validator accepts, in lexicographic order.
fn brute_force(problem: &Problem) -> Vec<Solution> {
    let (n, mut validator) = (problem.size(), Validator::new(problem));
    let boards = (0..n.pow(n)).map(|code| (0..n).rev().map(|row| code / n.pow(row) % n).collect::<Vec<_>>());
    boards.filter(|board| validator.check(board).is_ok()).map(Solution::from).collect()
}

#[test]
fn random_constraints_give_what_brute_force_gives() {
    let mut random = fastrand::Rng::with_seed(1850);
    let mut solvable = 0;
    for _ in 0..120 {
        let mut squares = |most| -> Vec<(u32, u32)> {
            (0..random.u32(0..=most)).map(|_| (random.u32(0..5), random.u32(0..5))).collect()
        };
        let problem = Problem::new(5).with_queens(squares(2)).unwrap().with_blocked(squares(3)).unwrap();
        let diagonals = [Diagonal::Sum(random.u64(0..9)), Diagonal::Difference(random.u64(0..9))];
        let problem =
            problem.with_excluded_diagonals(diagonals.into_iter().filter(|_| random.bool())).unwrap();
        let expected = brute_force(&problem);
        solvable += usize::from(!expected.is_empty());
        for name in ["naive", "marking", "bitmask", "dlx"] {
            assert_eq!(sorted_solutions(name, &problem), expected, "{name} on {problem:?}");
        }
        let placed = ["naive", "marking", "bitmask"].map(|name| replay(name, Task::Count, &problem).placed);
        assert_eq!(placed, [placed[0]; 3], "{problem:?}");
    }
    assert!((30..110).contains(&solvable), "{solvable} of the boards were solvable");
}

#[rstest]
fn a_nearly_full_board_takes_little_search(#[values("naive", "marking", "bitmask", "dlx")] name: &str) {
    // The odd columns and then the even ones solve n = 64.
    let columns: Vec<u32> = (1..64).step_by(2).chain((0..64).step_by(2)).collect();
    let problem = Problem::new(64).with_queens((0..).zip(columns.clone()).skip(12)).unwrap();
    let whole = replay(name, Task::List, &problem);
    assert!(whole.solutions.contains(&columns.into()));
    assert!(whole.placed < 100_000, "{} queens placed", whole.placed);
}

#[rstest]
fn a_contradiction_in_the_last_rows_is_seen_at_once(
    #[values("naive", "marking", "bitmask", "dlx")] name: &str,
) {
    let attacking = Problem::new(64).with_queens([(62, 5), (63, 6)]);
    let same_row = Problem::new(64).with_queens([(63, 5), (63, 9)]);
    let on_a_block = Problem::new(64).with_queens([(63, 5)]).unwrap().with_blocked([(63, 5)]);
    for problem in [attacking, same_row, on_a_block] {
        let whole = replay(name, Task::List, &problem.unwrap());
        assert!(whole.solutions.is_empty() && whole.placed <= 1);
    }
}
