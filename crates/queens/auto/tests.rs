use rstest::rstest;

use super::*;
use crate::builtin::{Dlx, Naive, Repair};

fn choose(request: Request, problem: &Problem) -> Choice {
    Auto::pick(request, problem, &Context::new()).unwrap()
}

/// Three squares in four are blocked.
fn sparse(n: u32) -> Problem {
    let squares = (0..n * n).map(|index| (index / n, index % n));
    Problem::new(n).with_blocked(squares.filter(|(row, column)| (row + column) % 4 != 0)).unwrap()
}

fn with_queens(n: u32, queens: u32) -> Problem {
    Problem::new(n).with_queens((0..queens).map(|row| (row, 2 * row + 1))).unwrap()
}

#[rstest]
#[case(Request::Count, Problem::new(16), "join")]
#[case(Request::Count, Problem::new(17), "colour")]
#[case(Request::Count, Problem::new(30), "colour")]
#[case(Request::Count, Problem::new(31), "simd")]
#[case(Request::Count, with_queens(20, 3), "colour")]
#[case(Request::Count, with_queens(20, 5), "simd")]
#[case(Request::Count, sparse(20), "bitcover")]
#[case(Request::CountUpTo(5), Problem::new(100), "bitcover")]
#[case(Request::CountUpTo(u128::MAX), Problem::new(18), "colour")]
#[case(Request::List, Problem::new(32), "simd")]
#[case(Request::List, with_queens(100, 1), "bitcover")]
#[case(Request::ListSorted, sparse(20), "simd")]
#[case(Request::ListSorted, sparse(50), "bitcover")]
#[case(Request::ListSorted, with_queens(34, 1), "bitmask")]
#[case(Request::Any, Problem::new(1_000_000), "formula")]
#[case(Request::Any, with_queens(1_000, 5), "repair")]
#[case(Request::Any, sparse(50), "bitcover")]
fn picks_by_request_and_board(#[case] request: Request, #[case] problem: Problem, #[case] name: &str) {
    assert_eq!(Auto::search(&BUILT_IN, request, &problem, &Context::new()).unwrap().solver.name(), name);
}

#[rstest]
#[case(Request::Count, Problem::new(33))]
#[case(Request::List, Problem::new(33))]
#[case(Request::CountUpTo(u128::MAX), Problem::new(33))]
#[case(Request::Count, with_queens(5_000, 1))]
fn refuses_what_would_never_finish(#[case] request: Request, #[case] problem: Problem) {
    let refusal = Auto::pick(request, &problem, &Context::new()).err().unwrap();
    assert!(matches!(&refusal, Error::Unsupported(text) if !text.contains("--")), "{refusal}");
}

#[rstest]
#[case(Problem::new(18))]
#[case(Problem::new(30))]
#[case(with_queens(20, 5))]
fn a_divided_count_takes_the_same_strategy_as_a_whole_one(#[case] problem: Problem) {
    let whole = choose(Request::Count, &problem).solver;
    assert_eq!(
        Auto::dividing(&BUILT_IN, &problem, None, &Context::new()).unwrap().solver.name(),
        whole.name()
    );
}

#[rstest]
#[case(sparse(20), None, "simd")]
#[case(sparse(20), Some("plain-halves-1"), "join")]
#[case(Problem::new(18), Some("ranked-halves-1"), "join")]
#[case(Problem::new(18), Some("borders-1"), "simd")]
#[case(Problem::new(12), Some("colour-columns-1"), "colour")]
fn a_divided_count_passes_over_strategies_that_lack_the_scheme(
    #[case] problem: Problem,
    #[case] scheme: Option<&str>,
    #[case] name: &str,
) {
    assert_eq!(Auto::dividing(&BUILT_IN, &problem, scheme, &Context::new()).unwrap().solver.name(), name);
}

#[test]
fn makes_do_with_the_registry_that_it_is_given() {
    let mut registry = Registry::new();
    registry.add(Repair).unwrap();
    registry.add(Dlx).unwrap();
    registry.add(Naive).unwrap();
    let name = |request| {
        Auto::choose(&registry, request, &Problem::new(8), &Context::new()).unwrap().solver.name().to_owned()
    };
    assert_eq!([name(Request::Count), name(Request::List)], ["dlx", "naive"]);
    let corner = Problem::new(4).with_queens([(0, 0)]).unwrap();
    let choice = Auto::choose(&registry, Request::Any, &corner, &Context::new()).unwrap();
    let (found, solver) = choice.ask(|solver| solver.find_any(&corner, &Context::new()));
    assert_eq!((found, solver.name()), (Ok(None), "dlx"));
}

#[test]
fn giving_up_leads_to_a_complete_search() {
    let problem = Problem::new(41).with_blocked((0..41).map(|column| (7, column))).unwrap();
    let choice = Auto::search(&BUILT_IN, Request::Any, &problem, &Context::new()).unwrap();
    assert_eq!(choice.solver.name(), "repair");
    let (count, solver) = choice.ask(|solver| solver.count_up_to(&problem, 1, &Context::new()));
    assert_eq!((count, solver.name()), (Ok(0), "bitcover"));
}

#[test]
fn a_seed_varies_the_solution() {
    let problem = Problem::new(50);
    let [a, b, c] = [0, 1, 2].map(|seed| Auto.find_any(&problem, &Context::new().with_seed(seed)).unwrap());
    assert!(a != b && b != c && a != c);
}

#[test]
fn a_huge_board_is_counted_up_to_a_limit() {
    for problem in [Problem::new(5_000), with_queens(5_000, 3)] {
        assert_eq!(Auto.count_up_to(&problem, 1_000, &Context::new()), Ok(1_000));
    }
}

#[test]
fn a_recompletion_never_reports_less_than_the_limit() {
    let solver = Recompletion::new(Arc::new(Repair), Arc::new(Naive));
    assert_eq!(solver.count_up_to(&Problem::new(6), 5, &Context::new()), Err(Error::GaveUp));
}
