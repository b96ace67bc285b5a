//! Outside programs: the sizes that they must answer, what only ends their range, and what leaves them partial.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use queens_core::{Context, Error, Failure, Problem};
use queens_harness::program::{Contract, Doubt, Program, Routine};
use queens_harness::verify::{Fault, Settlement, SolverReport, Subject, Verdict, screen};
use queens_oracle::published;
use queens_report::verdicts::{notes, range};
use rstest::rstest;

use crate::mock::{Answer, Mock, judge, solutions, told, total};

fn refusal(_: u32) -> Error {
    Error::Unsupported("no".to_owned())
}

fn crash(_: u32) -> Error {
    Error::Failed(Failure::Crash, "it exited with status 1:\n  line 3\n  IndexError".to_owned())
}

fn babble(_: u32) -> Error {
    Error::Failed(Failure::UnreadableOutput, "it printed no number".to_owned())
}

fn timeout(_: u32) -> Error {
    Error::TimedOut
}

fn wrong_total(_: u32) -> Error {
    Error::Failed(Failure::WrongAnswer, "its total differs from its boards".to_owned())
}

fn count(problem: &Problem) -> Answer<u128> {
    Ok(published::total(problem.size()).unwrap())
}

fn failing_at(sizes: RangeInclusive<u32>, error: fn(u32) -> Error) -> Mock {
    Mock::counting(
        move |problem, _| {
            if sizes.contains(&problem.size()) { Err(error(problem.size())) } else { count(problem) }
        },
    )
}

fn judged() -> Contract {
    Contract { meant_up_to: Some(9), ..Contract::default() }
}

fn only(n: u32) -> Contract {
    Contract { only_size: Some(n), method: Some("a program".to_owned()), ..Contract::default() }
}

#[rstest]
#[case(1..=3, refusal, "4..12", "It refuses n = 1..3, saying `no`.")]
#[case(2..=3, refusal, "1, 4..12", "It refuses n = 2..3, saying `no`.")]
#[case(9..=99, refusal, "1..8", "It refuses n = 9, saying `no`.")]
#[case(9..=99, timeout, "1..8", "It is too slow for n = 9.")]
#[case(12..=99, |_| Error::OutOfMemory("1 GB".to_owned()), "1..11", "It needs more memory than it may have at n = 12.")]
fn a_refusal_or_slowness_ends_the_range_unless_the_size_was_asked_for(
    #[case] sizes: RangeInclusive<u32>,
    #[case] error: fn(u32) -> Error,
    #[case] right: &str,
    #[case] note: &str,
) {
    let program = || failing_at(sizes.clone(), error).program(Contract::default());
    let report = program().report(&[]);
    assert_eq!((report.verdict(), range(&report)), (Verdict::Pass, format!("counts, n = {right}")));
    assert_eq!(notes(&report), [note]);
    assert_ne!(program().report(&[*sizes.start(), 5]).verdict(), Verdict::Pass);
}

#[rstest]
#[case(9, crash, "in doubt: crash at n = 9: it exited with status 1")]
#[case(11, babble, "in doubt: unreadable output at n = 11: it printed no number")]
fn a_crash_beyond_the_essential_sizes_is_partial(
    #[case] from: u32,
    #[case] error: fn(u32) -> Error,
    #[case] doubt: &str,
) {
    let program = || failing_at(from..=99, error).program(Contract::default());
    let report = program().report(&[]);
    let text = told(&report);
    assert!(text.starts_with(&format!("partial\nright: counts, n = 1..{}\n{doubt}", from - 1)), "{text}");
    assert!(report.notes.is_empty());
    let sizes = report.finding.unwrap().settled_by.unwrap().sizes.unwrap();
    assert_eq!(sizes, 1..=from - 1);
    assert_eq!(program().report(&Vec::from_iter(sizes)).verdict(), Verdict::Pass);
}

#[rstest]
#[case(1..=99, refusal, "unsupported at n = 4\n")]
#[case(8..=99, refusal, "unsupported at n = 8\n")]
#[case(8..=99, timeout, "timeout at n = 8\n")]
#[case(2..=3, timeout, "timeout at n = 2\n")]
#[case(1..=1, crash, "crash at n = 1\n")]
#[case(8..=99, crash, "crash at n = 8\n")]
#[case(12..=99, wrong_total, "wrong answer at n = 12\n")]
fn what_is_never_excused(
    #[case] sizes: RangeInclusive<u32>,
    #[case] error: fn(u32) -> Error,
    #[case] told: &str,
) {
    failing_at(sizes, error).program(Contract::default()).fails_with(&[], &[told]);
}

#[test]
fn a_declared_limit_beyond_eight_is_a_note() {
    let report = Mock::right().declaring(|all| all.with_max_size(8)).program(Contract::default()).report(&[]);
    assert_eq!(notes(&report), ["It was not checked from n = 9: mock takes n up to 8, not 9."]);
}

#[test]
fn a_slow_program_is_waited_for_once() {
    let waits = Arc::new(AtomicU32::new(0));
    let handle = Arc::clone(&waits);
    let mock = Mock::counting(move |problem, _| {
        handle.fetch_add(u32::from(problem.size() > 8), Relaxed);
        if problem.size() > 8 { Err(Error::TimedOut) } else { Ok(total(problem)) }
    });
    let report = mock.constrained().program(Contract::default()).report(&[]);
    assert_eq!((report.verdict(), waits.load(Relaxed)), (Verdict::Pass, 1));
}

#[test]
fn a_search_for_one_solution_need_not_end_where_there_is_none() {
    let mock = Mock::finding(|problem, _| match problem.size() {
        2 | 3 => Err(Error::TimedOut),
        9.. => Err(refusal(9)),
        _ => Ok(solutions(problem).pop().map(Into::into)),
    });
    let report = mock.program(Contract::default()).report(&[]);
    assert_eq!(
        (report.verdict(), range(&report).as_str()),
        (Verdict::Pass, "finds one solution, n = 1, 4..8")
    );
    assert_eq!(notes(&report)[0], "It goes on searching at n = 2..3, where there is no solution to find.");
}

#[test]
fn the_judge_stops_at_nine() {
    let report = failing_at(10..=99, crash).program(judged()).report(&[]);
    assert_eq!((report.verdict(), range(&report).as_str()), (Verdict::Pass, "counts, n = 1..9"));
    assert_eq!(notes(&report), ["It was written for sizes up to n = 9, and has no answer at n = 10."]);
    assert!(report.skipped.iter().all(|(_, boards)| boards.constrained.is_empty()));

    let told = ["wrong answer at n = 10\n", "It was written for sizes up to n = 9."];
    failing_at(10..=99, wrong_total).program(judged()).fails_with(&[], &told);
    let (_, text) = failing_at(9..=99, crash).program(judged()).finding_and_text(&[]);
    assert!(text.starts_with("crash at n = 9\n") && !text.contains("written"), "{text}");
}

#[test]
fn a_fault_stays_within_the_sizes_given() {
    let program = || {
        Mock::listing(|problem, _| solutions(problem).split_off(matches!(problem.size(), 1 | 6).into()))
            .program(Contract::default())
    };
    let told = ["at n = 6\n", "missing board", "It fails at n = 6 and is right at n = 4..5, 7."];
    program().fails_with(&[4, 5, 6, 7], &told);
    let deaf = Mock::counting(|problem, _| count(problem)).constrained().program(Contract::default());
    deaf.fails_with(&[8], &["at n = 8 with 1 "]);
}

#[rstest]
fn a_refusal_of_tiny_boards_hides_no_fault(#[values(&[], &[1, 2, 3, 4, 5, 6])] sizes: &[u32]) {
    let mock = Mock::counting(|problem, _| match problem.size() {
        ..4 => Err(refusal(0)),
        6 => Ok(3),
        _ => count(problem),
    });
    mock.program(Contract::default()).fails_with(sizes, &["wrong answer at n = 6\n"]);
}

#[test]
fn a_refused_target_is_unsupported() {
    let report = failing_at(1..=3, refusal).program(Contract::default()).report(&[3, 4, 5]);
    assert_eq!((report.verdict(), range(&report).as_str()), (Verdict::Unsupported, "counts, n = 4..5"));
}

#[test]
fn a_program_of_one_size_is_checked_there_alone() {
    let report = Mock::right().constrained().program(only(8)).report(&[]);
    assert_eq!((report.verdict(), range(&report).as_str()), (Verdict::Pass, "lists all, n = 8 only"));
    assert_eq!(report.boards().constrained, [8; 20]);
    failing_at(11..=11, timeout).program(only(11)).fails_with(&[], &["timeout at n = 11\n"]);
}

#[rstest]
fn a_program_of_one_size_that_ignores_blocked_squares_fails(#[values(4, 6, 8)] n: u32) {
    let open = |problem: &Problem| {
        let open = Problem::new(problem.size()).with_queens(problem.queens().to_vec()).unwrap();
        solutions(&open.with_excluded_diagonals(problem.excluded_diagonals().to_vec()).unwrap())
    };
    let counter = Mock::counting(move |problem, _| Ok(open(problem).len() as u128));
    let finder = Mock::finding(move |problem, _| Ok(open(problem).pop().map(Into::into)));
    for mock in [counter, finder] {
        let finding = mock.constrained().program(only(n)).fails_with(&[], &["with 1 blocked square\n"]);
        assert_eq!((finding.problem.size(), finding.target), (n, None));
    }
}

#[test]
fn a_program_that_reads_grids_gets_none_larger_than_its_judge_sends() {
    let narrow = |problem: &Problem, _: &_| {
        Ok(if problem.size() > 14 { 77 } else { solutions(problem).len() as u128 })
    };
    let contract = Contract { meant_up_to: Some(14), ..Contract::default() };
    let report = Mock::counting(narrow).constrained().program(contract).report(&[]);
    assert_eq!((report.verdict(), report.boards().constrained.iter().max()), (Verdict::Pass, Some(&12)));
}

fn verdict_on(program: Program, sizes: &[u32]) -> SolverReport {
    let problems: Vec<Problem> = sizes.iter().copied().map(Problem::new).collect();
    judge(&[Subject::Program(Arc::new(program))], &problems, None, true).solvers.remove(0)
}

/// A program with these routines, each by its method. A build with sanitizers has a `!` after that.
fn made_of(routines: Vec<(&str, Mock)>) -> Program {
    let routine = |(method, mock): (&str, Mock)| -> Arc<dyn Routine> {
        let (is_sanitized, method) = (method.ends_with('!'), Some(method.trim_end_matches('!').to_owned()));
        Arc::new(mock.program(Contract { method, is_sanitized, ..Contract::default() }))
    };
    let judged: Vec<Arc<dyn Routine>> = routines.into_iter().map(routine).collect();
    Program { judged: judged.clone(), ..Program::new("mock".to_owned(), Ok(judged[0].clone())) }
}

fn right() -> Mock {
    failing_at(99..=99, crash)
}

#[test]
fn an_unusable_program_fails_at_no_problem_in_particular() {
    let report = verdict_on(Program::new("mock".to_owned(), Err(babble(0).into())), &[10]);
    assert_eq!(told(&report), "unreadable output\nit printed no number\n");
}

#[test]
fn every_routine_must_be_right() {
    let report = verdict_on(made_of(vec![("main", right()), ("f", failing_at(7..=7, wrong_total))]), &[]);
    assert_eq!((report.verdict(), report.method.as_deref()), (Verdict::WrongAnswer, Some("f")));
    let report = verdict_on(made_of(vec![("main", right()), ("f", right())]), &[]);
    assert_eq!((report.verdict(), notes(&report)), (Verdict::Pass, vec!["Also checked: f.".to_owned()]));
}

#[test]
fn both_builds_are_judged() {
    let verdict =
        |sanitized: Mock, plain: Mock| verdict_on(made_of(vec![("main!", sanitized), ("main", plain)]), &[]);
    assert_eq!(verdict(right(), failing_at(6..=6, wrong_total)).verdict(), Verdict::WrongAnswer);
    let caught = told(&verdict(failing_at(2..=99, crash), right()));
    assert!(caught.starts_with("crash at n = 2") && caught.contains("A plain build"), "{caught}");
    assert!(
        !told(&verdict(failing_at(2..=99, crash), failing_at(5..=5, wrong_total))).contains("A plain build")
    );
    // What a plain build makes of an overflow adds nothing, and the sanitizers' slowness is not the program's.
    assert_eq!(
        verdict(failing_at(9..=99, crash), failing_at(9..=99, wrong_total)).verdict(),
        Verdict::Partial
    );
    assert_eq!(range(&verdict(failing_at(8..=99, timeout), right())), "counts, n = 1..12");
}

#[test]
fn a_doubt_from_preparing_is_partial_whatever_the_sizes() {
    let options = vec!["--takes".to_owned(), "grid".to_owned()];
    let doubts = vec![Doubt { fault: Fault::IgnoresInput, options: options.clone() }];
    let report = verdict_on(Program { doubts, ..made_of(vec![("main", right())]) }, &[8]);
    assert_eq!(report.verdict(), Verdict::Partial);
    assert_eq!(report.finding.unwrap().settled_by, Some(Settlement { sizes: None, options }));
}

/// The boards are those of a construction, with `fault` in place of the answer from n = 65.
#[rstest]
#[case::right(|columns| Ok(Some(columns)), Verdict::Pass, 100)]
#[case::no_solution(|_| Ok(None), Verdict::Pass, 64)]
#[case::a_crash(|_| Err(crash(0)), Verdict::Pass, 64)]
#[case::a_wrong_board(|columns: Vec<u32>| Ok(Some(columns.iter().map(|it| it & 63).collect())), Verdict::WrongAnswer, 64)]
fn on_large_boards_only_a_wrong_board_counts(
    #[case] fault: fn(Vec<u32>) -> Answer<Option<Vec<u32>>>,
    #[case] verdict: Verdict,
    #[case] last: u32,
) {
    let finder = Mock::finding(move |problem, _| {
        let n = problem.size();
        let mut evens: Vec<u32> = (1..n).step_by(2).collect();
        let mut odds: Vec<u32> = (0..n).step_by(2).collect();
        match n % 6 {
            _ if n == 2 || n == 3 => return Ok(None),
            2 => {
                odds.swap(0, 1);
                odds[2..].rotate_left(1);
            }
            3 => {
                evens.rotate_left(1);
                odds.rotate_left(2);
            }
            _ => {}
        }
        let columns = [evens, odds].concat();
        Ok(if n > 64 { fault(columns)? } else { Some(columns) }.map(Into::into))
    });
    let report = finder.program(Contract::default()).report(&[]);
    assert_eq!((report.verdict(), range(&report)), (verdict, format!("finds one solution, n = 1..{last}")));
    assert!(report.notes.is_empty());
}

#[test]
fn a_program_with_threads_is_run_until_its_race_shows() {
    let verdict = |has_threads: bool| {
        let calls = AtomicU32::new(0);
        let racing = Mock::counting(move |problem, _| {
            Ok(count(problem)? - u128::from(problem.size() == 11 && calls.fetch_add(1, Relaxed) % 20 == 19))
        });
        racing.program(Contract { has_threads, ..Contract::default() }).report(&[]).verdict()
    };
    assert_eq!([false, true].map(verdict), [Verdict::Pass, Verdict::WrongAnswer]);
}

#[rstest]
#[case(1..=1, wrong_total, Some(1))]
#[case(7..=7, wrong_total, Some(7))]
#[case(6..=99, crash, Some(6))]
#[case(6..=99, timeout, None)]
#[case(1..=3, refusal, None)]
fn the_screen_turns_away_only_what_is_wrong(
    #[case] sizes: RangeInclusive<u32>,
    #[case] error: fn(u32) -> Error,
    #[case] size: Option<u32>,
) {
    let found = screen(&made_of(vec![("main", failing_at(sizes, error))]), false, &Context::new(), None);
    assert_eq!(found.map(|(_, problem)| problem.size()), size);
}
