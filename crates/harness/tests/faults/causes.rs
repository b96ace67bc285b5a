//! A cause is named when the answers show it, and not otherwise.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use queens_core::{Capabilities, Error, Failure};
use queens_harness::program::Contract;
use queens_harness::verify::{Fault, Verdict};
use queens_oracle::published;
use rstest::rstest;

use crate::mock::{Mock, solutions, total};

fn told(mock: Mock, sizes: &[u32]) -> String {
    mock.program(Contract::default()).finding_and_text(sizes).1
}

#[rstest]
#[case::a_solution(|boards: &[Vec<u32>]| boards[0].clone())]
#[case::the_last_columns_tried(|boards: &[Vec<u32>]| vec![boards[0].len() as u32 - 1; boards[0].len()])]
#[case::an_emptied_list(|_: &[Vec<u32>]| Vec::new())]
fn every_board_is_the_same(#[case] shared: fn(&[Vec<u32>]) -> Vec<u32>, #[values(&[], &[6])] sizes: &[u32]) {
    let mock = Mock::listing(move |problem, _| {
        let boards = solutions(problem);
        boards.iter().map(|_| shared(&boards)).collect()
    });
    let text = told(mock, sizes);
    assert_eq!(text.matches("Every board is the same").count(), 1, "{text}");
}

#[test]
fn one_board_is_not_a_shared_list() {
    let text = told(Mock::listing(|problem, _| solutions(problem).into_iter().take(1).collect()), &[]);
    assert!(!text.contains("probably") && !text.contains("symmetry"), "{text}");
}

#[rstest]
#[case(&[], true)]
#[case(&[4, 5, 6], true)]
#[case(&[8], false)]
fn always_one_short(#[case] sizes: &[u32], #[case] is_named: bool) {
    let lister = Mock::listing(|problem, _| solutions(problem).into_iter().skip(1).collect());
    let counter = Mock::counting(|problem, _| Ok(total(problem).saturating_sub(1)));
    for text in [told(lister, sizes), told(counter, sizes)] {
        assert_eq!(text.contains("always one solution short"), is_named, "{text}");
    }
}

#[rstest]
#[case(&[], true)]
#[case(&[8], true)]
#[case(&[4], false)]
fn the_counts_up_to_symmetry(#[case] sizes: &[u32], #[case] is_named: bool) {
    let text = told(Mock::counting(|problem, _| Ok(published::unique(problem.size()).unwrap())), sizes);
    assert_eq!(text.contains("up to symmetry"), is_named, "{text}");
}

/// The times are in nanoseconds.
#[rstest]
#[case::a_table(|_| 2000, true)]
#[case::a_table_after_a_cold_start(|n| if n == 1 { 90_000 } else { 2000 }, true)]
#[case::a_table_behind_the_start_of_a_process(|_| 20_000_000, true)]
#[case::a_very_fast_search(|n| 2_u64.pow(n), false)]
#[case::a_search_behind_the_start_of_a_process(|n| 700_000 + 4_u64.pow(n) / 100, false)]
#[case::a_coarse_clock(|_| 0, false)]
fn times_that_do_not_grow(#[case] time: fn(u32) -> u64, #[case] is_named: bool) {
    let mock = Mock::counting(move |problem, context| {
        context.report_time(Duration::from_nanos(time(problem.size())));
        Ok(published::total(problem.size()).unwrap())
    });
    let report = mock.program(Contract::default()).report(&[]);
    assert_eq!(report.verdict(), if is_named { Verdict::Partial } else { Verdict::Pass });
    assert_eq!(report.finding.map(|finding| finding.fault), is_named.then_some(Fault::Lookup));
}

#[test]
fn a_message_that_quotes_an_address_is_no_race() {
    let address = AtomicU32::new(0);
    let mock = Mock::counting(move |_, _| {
        Err(Error::Failed(Failure::WrongAnswer, format!("<map at {}>", address.fetch_add(1, Relaxed))))
    });
    let text = told(mock, &[4]);
    assert!(!text.contains("differ") && !text.contains("between calls"), "{text}");
}

#[rstest]
fn only_a_solver_with_threads_is_said_to_race(#[values(false, true)] has_threads: bool) {
    let calls = AtomicU32::new(0);
    let mut mock = Mock::counting(move |problem, context| {
        let is_lost = (context.threads() > 1 || !has_threads) && calls.fetch_add(1, Relaxed) % 2 == 1;
        Ok(total(problem) - u128::from(is_lost))
    });
    if has_threads {
        mock = mock.declaring(Capabilities::with_threads);
    }
    let text = told(mock, &[4]);
    assert!(text.contains("Repeated runs differ") && text.contains("race") == has_threads, "{text}");
}

#[test]
fn a_crash_in_a_second_call_is_not_blamed_on_a_global() {
    let calls = Arc::new(AtomicU32::new(0));
    let handle = Arc::clone(&calls);
    let mut mock = Mock::counting(move |problem, _| match calls.fetch_add(1, Relaxed) {
        0 => Ok(total(problem)),
        _ => Err(Error::Failed(Failure::Crash, "corrupted heap".to_owned())),
    });
    mock.restart = Some(Box::new(move || handle.store(0, Relaxed)));
    let text = told(mock, &[4]);
    assert!(text.contains("A fresh process is right and a second call is not.\n"), "{text}");
}

#[test]
fn a_program_that_starts_afresh_each_time_is_not_said_to_keep_state() {
    let calls = AtomicU32::new(0);
    let mock =
        Mock::counting(move |problem, _| Ok(total(problem) + u128::from(calls.fetch_add(1, Relaxed) > 0)));
    let text = told(mock, &[4]);
    assert!(text.contains("Repeated runs differ") && !text.contains("between calls"), "{text}");
}
