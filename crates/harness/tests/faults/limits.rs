//! Solvers that give no answer, and answers that only another solver can confirm.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use queens_core::{Error, Failure, Problem};
use queens_harness::verify::{Recurrence, Standing, Verdict};
use queens_oracle::published;
use queens_report::verdicts::{range, sentence};
use rstest::rstest;

use crate::mock::{Mock, run, solutions};

fn failing_from(size: u32, error: Error) -> Mock {
    Mock::counting(move |problem, _| {
        if problem.size() >= size {
            Err(error.clone())
        } else {
            Ok(published::total(problem.size()).unwrap())
        }
    })
}

#[rstest]
#[case(Error::TimedOut, Verdict::Timeout, Verdict::Pass)]
#[case(Error::OutOfMemory("1 GB".to_owned()), Verdict::OutOfMemory, Verdict::Pass)]
#[case(Error::GaveUp, Verdict::GaveUp, Verdict::Pass)]
#[case(Error::Unsupported("too large".to_owned()), Verdict::Unsupported, Verdict::Pass)]
#[case(Error::Failed(Failure::Crash, "SIGSEGV".to_owned()), Verdict::Crash, Verdict::Crash)]
#[case(Error::Failed(Failure::UnreadableOutput, "?".to_owned()), Verdict::UnreadableOutput, Verdict::UnreadableOutput)]
fn ten_is_required_and_eleven_is_tried(
    #[case] error: Error,
    #[case] at_ten: Verdict,
    #[case] at_eleven: Verdict,
) {
    assert_eq!(failing_from(10, error.clone()).report(&[]).verdict(), at_ten);
    assert_eq!(failing_from(11, error.clone()).report(&[11]).verdict(), at_ten);
    let report = failing_from(11, error).outside().report(&[]);
    assert_eq!((report.verdict(), range(&report).as_str()), (at_eleven, "counts, n = 1..10"));
}

#[test]
fn a_declared_limit_does_not_excuse_a_required_size() {
    let mock = || Mock::right().declaring(|all| all.with_max_size(6));
    mock().fails_with(&[], &["unsupported at n = 7\n"]);
    assert_eq!(mock().report(&[5, 6]).verdict(), Verdict::Pass);
}

#[test]
fn a_solver_that_ignores_cancellation_is_left_behind() {
    let mock = Mock::counting(|_, _| {
        loop {
            thread::park();
        }
    });
    let report =
        run(vec![mock], Standing::PluggedIn, &[], Some(Duration::from_millis(200))).solvers.remove(0);
    assert_eq!(report.verdict(), Verdict::Timeout);
    assert!(crate::mock::told(&report).contains("did not stop when cancelled"));
}

#[test]
fn a_strategy_that_ran_out_of_time_is_not_given_larger_boards() {
    let calls = Arc::new(AtomicU64::new(0));
    let handle = Arc::clone(&calls);
    let mock = Mock::counting(move |problem, _| {
        handle.fetch_add(u64::from(problem.size() >= 17), Relaxed);
        Err(Error::TimedOut)
    });
    let report = run(vec![mock], Standing::Included, &[17, 18, 19].map(Problem::new), None);
    assert_eq!((report.solvers[0].verdict(), calls.load(Relaxed)), (Verdict::Skipped, 1));
    assert_eq!(report.unchecked_targets, [0, 1, 2]);
}

#[test]
fn giving_up_proves_nothing() {
    let finder = |solves: fn(u32) -> bool| {
        Mock::finding(move |problem, _| match solutions(problem).pop() {
            Some(board) if solves(problem.size()) => Ok(Some(board.into())),
            _ => Err(Error::GaveUp),
        })
    };
    assert_eq!(range(&finder(|_| true).report(&[1, 2, 3, 4])), "finds one solution, n = 1, 4");
    assert_eq!(finder(|_| true).report(&[2, 3]).verdict(), Verdict::NotChecked);
    finder(|n| n != 6).fails_with(&[], &["gave up at n = 6\n"]);
    let unsure = Mock::finding(|problem, _| {
        Ok(solutions(problem).pop().filter(|_| problem.size() != 6).map(Into::into))
    });
    unsure.fails_with(&[], &["wrong answer at n = 6\n", "missing board"]);
}

#[test]
fn beyond_the_reference_the_solvers_check_each_other() {
    let hard = [Problem::new(20).with_blocked([(3, 4)]).unwrap()];
    let verdicts = |counts: &[u128]| {
        let mock = |(&count, name): (&u128, &'static str)| Mock {
            name,
            ..Mock::counting(move |_, _| Ok(count)).constrained()
        };
        run(counts.iter().zip(["a", "b", "c"]).map(mock).collect(), Standing::Named, &hard, None).solvers
    };
    let only =
        |counts: &[u128]| verdicts(counts).iter().map(|solver| solver.verdict()).collect::<Vec<Verdict>>();
    assert_eq!(only(&[7]), [Verdict::NotChecked]);
    assert_eq!(only(&[7, 7]), [Verdict::Pass; 2]);
    assert_eq!(only(&[7, 8]), [Verdict::WrongAnswer; 2]);
    assert_eq!(only(&[7, 8, 7]), [Verdict::Pass, Verdict::WrongAnswer, Verdict::Pass]);
    let finding = verdicts(&[7, 8]).remove(0).finding.unwrap();
    assert_eq!(sentence(&finding.fault, &finding.problem), "it found 7 solutions, but b found 8 solutions");
    assert_eq!(finding.recurrence, Recurrence::Against(vec!["b".to_owned()]));
}
