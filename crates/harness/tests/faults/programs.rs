//! Outside programs: the sizes that they must answer, and the notes on the others.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use queens_core::internal::Dossier;
use queens_core::{Error, Failure, Problem};
use queens_harness::verify::Verdict;
use queens_oracle::published;
use rstest::rstest;

use crate::mock::{Answer, Mock, solutions, total};

fn refusal(n: u32) -> Error {
    Error::Unsupported(format!("it refuses n = {n}, saying `no`"))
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

fn judged() -> Dossier {
    Dossier { judged_up_to: Some(9), ..Dossier::default() }
}

fn only(n: u32) -> Dossier {
    Dossier { only_size: Some(n), ..Dossier::default() }
}

#[rstest]
#[case(1..=3, refusal, "4..12", "It refuses n = 1..3, saying `no`.")]
#[case(2..=3, refusal, "1, 4..12", "It refuses n = 2..3, saying `no`.")]
#[case(9..=99, refusal, "1..8", "It refuses n = 9, saying `no`. That size is not required.")]
#[case(9..=99, timeout, "1..8", "It is too slow for n = 9. That size is not required.")]
#[case(12..=99, |_| Error::OutOfMemory("1 GB".to_owned()), "1..11", "It runs out of memory at n = 12. That size is not required.")]
#[case(9..=99, crash, "1..8", "It crashes at n = 9: it exited with status 1: IndexError. That size is not required.")]
#[case(11..=99, babble, "1..10", "Its output cannot be read at n = 11: it printed no number. That size is not required.")]
fn a_lapse_is_a_note_unless_its_size_was_asked_for(
    #[case] sizes: RangeInclusive<u32>,
    #[case] error: fn(u32) -> Error,
    #[case] range: &str,
    #[case] note: &str,
) {
    let program = || failing_at(sizes.clone(), error).program(Dossier::default());
    let report = program().report(&[]);
    assert_eq!((report.verdict(), report.range()), (Verdict::Pass, format!("counted n = {range}")));
    assert_eq!(report.notes, [note]);
    assert_ne!(program().report(&[*sizes.start(), 5]).verdict(), Verdict::Pass);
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
    failing_at(sizes, error).program(Dossier::default()).fails_with(&[], &[told]);
}

#[test]
fn a_declared_limit_beyond_eight_is_a_note() {
    let report = Mock::right().declaring(|all| all.with_max_size(8)).program(Dossier::default()).report(&[]);
    assert_eq!(report.notes, ["It refuses n = 9: mock takes n up to 8, not 9. That size is not required."]);
}

#[test]
fn a_slow_program_is_waited_for_once() {
    let waits = Arc::new(AtomicU32::new(0));
    let handle = Arc::clone(&waits);
    let mock = Mock::counting(move |problem, _| {
        handle.fetch_add(u32::from(problem.size() > 8), Relaxed);
        if problem.size() > 8 { Err(Error::TimedOut) } else { Ok(total(problem)) }
    });
    let report = mock.constrained().program(Dossier::default()).report(&[]);
    assert_eq!((report.verdict(), waits.load(Relaxed)), (Verdict::Pass, 1));
}

#[test]
fn a_search_for_one_solution_need_not_end_where_there_is_none() {
    let mock = Mock::finding(|problem, _| match problem.size() {
        2 | 3 => Err(Error::TimedOut),
        9.. => Err(refusal(9)),
        _ => Ok(solutions(problem).pop().map(Into::into)),
    });
    let report = mock.program(Dossier::default()).report(&[]);
    assert_eq!((report.verdict(), report.range().as_str()), (Verdict::Pass, "decided n = 1, 4..8"));
    assert_eq!(report.notes[0], "It does not finish at n = 2..3, where there is no solution.");
}

#[test]
fn the_judge_stops_at_nine() {
    let report = failing_at(10..=99, crash).program(judged()).report(&[]);
    assert_eq!((report.verdict(), report.range().as_str()), (Verdict::Pass, "counted n = 1..9"));
    assert!(report.notes[0].ends_with("IndexError. The judge stops at n = 9."), "{:?}", report.notes);
    assert!(report.skipped.values().all(|boards| boards.constrained.is_empty()));

    let told = ["wrong answer at n = 10\n", "The judge stops at n = 9."];
    failing_at(10..=99, wrong_total).program(judged()).fails_with(&[], &told);
    let (_, text) = failing_at(9..=99, crash).program(judged()).finding_and_text(&[]);
    assert!(text.starts_with("crash at n = 9\n") && !text.contains("judge"), "{text}");
}

#[test]
fn a_fault_stays_within_the_sizes_given() {
    let program = || {
        Mock::listing(|problem, _| solutions(problem).split_off(matches!(problem.size(), 1 | 6).into()))
            .program(Dossier::default())
    };
    let told = ["at n = 6\n", "missing board", "It fails at n = 6 and is right at n = 4..5, 7."];
    program().fails_with(&[4, 5, 6, 7], &told);
    let deaf = Mock::counting(|problem, _| count(problem)).constrained().program(Dossier::default());
    deaf.fails_with(&[8], &["at n = 8 with 1 "]);
}

#[rstest]
fn a_refusal_of_tiny_boards_hides_no_fault(#[values(&[], &[1, 2, 3, 4, 5, 6])] sizes: &[u32]) {
    let mock = Mock::counting(|problem, _| match problem.size() {
        n @ ..4 => Err(refusal(n)),
        6 => Ok(3),
        _ => count(problem),
    });
    mock.program(Dossier::default()).fails_with(sizes, &["wrong answer at n = 6\n"]);
}

#[test]
fn a_refused_target_is_unsupported() {
    let report = failing_at(1..=3, refusal).program(Dossier::default()).report(&[3, 4, 5]);
    assert_eq!((report.verdict(), report.range().as_str()), (Verdict::Unsupported, "counted n = 4..5"));
}

#[test]
fn a_program_of_one_size_is_checked_there_alone() {
    let report = Mock::right().constrained().program(only(8)).report(&[]);
    assert_eq!((report.verdict(), report.range().as_str()), (Verdict::Pass, "listed n = 8"));
    assert_eq!(report.boards().constrained, [8; 20]);
    assert_eq!(report.notes, ["It takes only n = 8, so no other size was checked."]);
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
    let dossier = Dossier { judged_up_to: Some(14), ..Dossier::default() };
    let report = Mock::counting(narrow).constrained().program(dossier).report(&[]);
    assert_eq!((report.verdict(), report.boards().constrained.iter().max()), (Verdict::Pass, Some(&12)));
}

#[test]
fn an_unusable_program_fails_at_no_problem_in_particular() {
    let dossier = Dossier { is_unusable: true, ..judged() };
    let (finding, text) = failing_at(0..=99, babble).program(dossier).finding_and_text(&[10]);
    assert!(!finding.depends_on_problem);
    assert_eq!(text, "unreadable output\nit printed no number\n");
}

#[test]
fn the_report_has_the_dossier_as_the_runs_left_it() {
    let runs = Arc::new(AtomicU32::new(0));
    let handle = Arc::clone(&runs);
    let mut mock = Mock::counting(move |problem, _| {
        handle.fetch_add(1, Relaxed);
        count(problem)
    });
    mock.dossier = Some(Box::new(move || Dossier {
        method: Some("a counter".to_owned()),
        options: Some("--exec-count a".to_owned()),
        notes: Vec::from_iter((runs.load(Relaxed) > 0).then(|| "It exits with 7.".to_owned())),
        ..Dossier::default()
    }));
    let report = mock.outside().report(&[4]);
    assert_eq!([report.method.unwrap(), report.options.unwrap()], ["a counter", "--exec-count a"]);
    assert_eq!(report.notes, ["It exits with 7."]);
}
