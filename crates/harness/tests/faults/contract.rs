//! Solvers whose boards are right, and that break another promise.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use queens_core::{Capabilities, Context, Error, Flow, Order, Outcome, Plan, Simd, Worker};
use queens_harness::verify::{Check, Verdict};
use queens_report::verdicts::range;
use rstest::rstest;

use crate::mock::{Answer, Mock, attack, search, solutions, total};

#[test]
fn a_right_solver_passes_in_any_order() {
    let backwards = Mock::listing(|problem, _| solutions(problem).into_iter().rev().collect());
    let report = backwards.constrained().report(&[0, 1, 2, 3, 4, 5, 8]);
    assert_eq!(report.verdict(), Verdict::Pass, "{:?}", report.finding);
    assert_eq!((range(&report).as_str(), report.checks.len()), ("lists all, n = 0..5, 8", 7));
}

fn goes_on_after_stop() -> Mock {
    Mock::solving(|problem, context, visit| {
        let stops = solutions(problem).iter().filter(|board| visit(board).is_break()).count();
        context.conclude(if stops > 0 { Flow::Break(()) } else { Flow::Continue(()) })
    })
}

fn always_ends_with(outcome: Outcome) -> Mock {
    Mock::solving(move |problem, _, visit| {
        let _ = search(problem, attack, visit);
        Ok(outcome)
    })
}

fn hides_cancellation() -> Mock {
    let mut mock = Mock::solving(|problem, context, visit| {
        let flow = search(problem, attack, &mut |board| {
            context.poll()?;
            visit(board)
        });
        Ok(if flow.is_break() { Outcome::Stopped } else { Outcome::Exhausted })
    });
    mock.find_any = Some(Box::new(|problem, _| Ok(solutions(problem).pop().map(Into::into))));
    mock
}

fn with(change: impl FnOnce(&mut Mock)) -> Mock {
    let mut mock = Mock::right();
    change(&mut mock);
    mock
}

/// Two units with these subtotals, handed out in the order of asking if `in_any_order` is false.
struct Halves {
    subtotals: [u128; 2],
    in_any_order: bool,
}

impl Plan for Halves {
    fn scheme(&self) -> &str {
        "halves"
    }

    fn units(&self) -> u64 {
        2
    }

    fn memory(&self, _: usize) -> u64 {
        0
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Counter(self, AtomicU64::new(0)))
    }
}

struct Counter<'a>(&'a Halves, AtomicU64);

impl Worker for Counter<'_> {
    fn count(&mut self, unit: u64, _: &Context) -> Answer<u128> {
        Ok(self.0.subtotals[if self.0.in_any_order { unit } else { self.1.fetch_add(1, Relaxed) } as usize])
    }
}

fn planning(second: u128, in_any_order: bool) -> Mock {
    with(|mock| {
        mock.plan = Some(Box::new(move |problem, _| {
            Ok(Box::new(Halves { subtotals: [total(problem), second], in_any_order }))
        }));
    })
}

#[rstest]
#[case(goes_on_after_stop(), Check::Stop, "went on visiting")]
#[case(always_ends_with(Outcome::Exhausted), Check::Stop, "`Exhausted`, not `Stopped`")]
#[case(always_ends_with(Outcome::Stopped), Check::List, "nothing asked it to stop")]
#[case(Mock::solving(|_, _, _| Err(Error::Cancelled)), Check::List, "nobody asked for")]
#[case(
    Mock::listing(|problem, _| solutions(problem).into_iter().rev().collect()).declaring(|all| all.with_order(Order::Lexicographic)),
    Check::List,
    "declares lexicographic order"
)]
#[case(Mock::solving(|problem, context, visit| context.conclude(solutions(problem).iter().cycle().try_for_each(|board| visit(board)))), Check::List, "more than")]
#[case(Mock::listing(|problem, _| solutions(problem).iter().map(|board| board.iter().map(|column| column + 1).collect()).collect()), Check::List, "off the board")]
#[case(with(|mock| mock.count = Some(Box::new(|problem, _| Ok(total(problem).min(9))))), Check::Count, "9, not 10")]
#[case(with(|mock| mock.find_any = Some(Box::new(|_, _| Ok(None)))), Check::Any, "says that there is no solution")]
#[case(with(|mock| mock.count_up_to = Some(|problem, _| total(problem))), Check::Limit, "counting up to 0")]
#[case(with(|mock| mock.first = Some(|problem, _| solutions(problem).into_iter().map(Into::into).collect())), Check::Limit, "the first 0 boards")]
#[case(with(|mock| mock.count_unique = Some(Box::new(|problem, _| Ok(total(problem).div_ceil(8))))), Check::Unique, "5, not 6")]
#[case(with(|mock| mock.unique_is_all = true), Check::Unique, "misplaced board")]
#[case(Mock::counting(|problem, context| Ok(context.check().map_or(0, |()| total(problem)))), Check::Cancel, "partial count")]
#[case(
    Mock::finding(|problem, context| Ok(solutions(problem).pop().filter(|_| context.check().is_ok()).map(Into::into))),
    Check::Cancel,
    "when cancelled, it said that there is no solution"
)]
#[case(hides_cancellation(), Check::Cancel, "`Stopped`, not `Cancelled`")]
#[case(planning(1, true), Check::Plan, "add up to")]
#[case(planning(0, false), Check::Plan, "in reverse")]
fn each_check_can_fail(#[case] mock: Mock, #[case] check: Check, #[case] told: &str) {
    assert_eq!(mock.fails_with(&[], &["wrong answer", told]).check, check);
}

#[test]
fn a_right_plan_passes() {
    assert!(planning(0, true).report(&[6]).checks.contains(&Check::Plan));
}

#[test]
fn a_fault_on_one_thread_count_or_vector_path_names_it() {
    let wrong_if = |is_wrong: fn(&Context) -> bool| {
        Mock::counting(move |problem, context| {
            Ok(total(problem) + u128::from(problem.size() > 4 && is_wrong(context)))
        })
    };
    let threaded = wrong_if(|context| context.threads() == 3).declaring(Capabilities::with_threads);
    assert_eq!(threaded.fails_with(&[], &["at n = 5\n"]).setup.threads, 3);
    let vectorised =
        wrong_if(|context| context.simd() == Simd::Portable).declaring(Capabilities::with_vectors);
    assert_eq!(vectorised.fails_with(&[], &["at n = 5\n"]).setup.simd, Simd::Portable);
}
