//! Faults that have turned up in published programs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use queens_core::{Diagonal, Error, Failure, Problem, Square};
use queens_harness::verify::{Recurrence, Role, Verdict};
use queens_oracle::published;
use rstest::rstest;

use crate::mock::{Mock, attack, on_diagonal, search, solutions, total};

#[rstest]
#[case::no_column_test(on_diagonal, "at n = 2\n", "0,0 and 1,0 share a column")]
#[case::no_diagonal_test(|a: Square, b: Square| a.column() == b.column(), "at n = 2\n", "share a diagonal")]
#[case::one_diagonal_only(
    |a: Square, b: Square| a.column() == b.column() || a.row() + a.column() == b.row() + b.column(),
    "at n = 2\n",
    "0,0 and 1,1 share a diagonal"
)]
#[case::diagonals_of_the_previous_row_only(
    |a: Square, b: Square| a.column() == b.column() || (a.row() + 1 == b.row() && on_diagonal(a, b)),
    "at n = 5\n",
    "share a diagonal"
)]
fn a_missing_attack_test(#[case] clash: fn(Square, Square) -> bool, #[case] size: &str, #[case] pair: &str) {
    for targets in [&[][..], &[8]] {
        let (_, text) = Mock::clashing(clash).finding_and_text(targets);
        assert!(text.contains(size) && text.contains(pair) && text.matches("[Q]").count() == 2, "{text}");
    }
}

fn with_middle_doubled(problem: &Problem) -> Vec<Vec<u32>> {
    let (n, mut boards) = (problem.size(), solutions(problem));
    boards.extend(solutions(problem).into_iter().filter(|board| n > 1 && 2 * board[0] + 1 == n));
    boards
}

#[test]
fn the_mirror_shortcut_doubles_the_middle_column() {
    let told = ["at n = 5\n", "12 boards, not 10", "repeated board", "only odd sizes fail"];
    Mock::listing(|problem, _| with_middle_doubled(problem)).fails_with(&[], &told);
    let counter = Mock::counting(|problem, _| Ok(with_middle_doubled(problem).len() as u128));
    counter.fails_with(&[], &["at n = 5\n", "12, not 10", "only odd sizes fail"]);
}

#[test]
fn the_right_number_of_valid_boards_with_a_repeat() {
    let mock = Mock::listing(|problem, _| {
        let mut boards = solutions(problem);
        if boards.len() > 50 {
            boards[50] = boards[49].clone();
        }
        boards
    });
    let finding = mock.fails_with(&[], &["at n = 8\n", "the right number of valid boards"]);
    let shown: Vec<_> =
        finding.fault.boards().into_iter().map(|(role, columns)| (role, columns.to_vec())).collect();
    let right = solutions(&Problem::new(8));
    assert_eq!(shown, [(Role::Repeated, right[49].clone()), (Role::Missing, right[50].clone())]);
}

#[test]
#[ignore = "slow: it lists n = 14 several times"]
fn one_repeat_among_more_boards_than_are_kept() {
    // Three masks, since the mock search is too slow for n = 14.
    fn fill(n: u32, masks: [u32; 3], board: &mut Vec<u32>, boards: &mut Vec<Vec<u32>>) {
        if board.len() == n as usize {
            return boards.push(board.clone());
        }
        let mut open = !(masks[0] | masks[1] | masks[2]) & ((1 << n) - 1);
        while open != 0 {
            let bit = open & open.wrapping_neg();
            open ^= bit;
            board.push(bit.trailing_zeros());
            fill(n, [masks[0] | bit, (masks[1] | bit) << 1, (masks[2] | bit) >> 1], board, boards);
            board.pop();
        }
    }
    let mut right = Vec::new();
    fill(14, [0; 3], &mut Vec::new(), &mut right);
    let (repeated, missing) = (right[7].clone(), right[200_000].clone());
    right[200_000] = repeated.clone();
    let mock = Mock::solving(move |problem, context, visit| match problem.size() {
        14 => context.conclude(right.iter().try_for_each(|board| visit(board))),
        _ => Err(Error::Unsupported("only n = 14".to_owned())),
    });
    let fault = mock.fails_with(&[14], &["at n = 14\n"]).fault;
    assert_eq!(fault.boards(), [(Role::Repeated, &repeated[..]), (Role::Missing, &missing[..])]);
}

#[test]
fn only_the_first_solution() {
    let mock = Mock::listing(|problem, _| solutions(problem).into_iter().take(1).collect());
    let finding = mock.fails_with(&[], &["at n = 4\n", "1 board, not 2", "missing board"]);
    assert_eq!(finding.fault.boards()[0].1, [2, 0, 3, 1]);
}

#[test]
fn small_boards_are_declared_unsolvable() {
    let mock =
        || Mock::listing(|problem, _| if problem.size() <= 3 { Vec::new() } else { solutions(problem) });
    mock().outside().fails_with(&[], &["at n = 1\n", "missing board"]);
    mock().fails_with(&[], &["at n = 0\n", "the empty board"]);
    let counter = Mock::counting(|problem, _| Ok(if problem.size() <= 3 { 0 } else { total(problem) }));
    counter.outside().fails_with(&[], &["at n = 1\n", "0, not 1", "missing board"]);
}

#[test]
fn a_list_survives_between_calls() {
    let mock = |restarts: bool| {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let handle = Arc::clone(&kept);
        let mut mock = Mock::listing(move |problem, _| {
            let mut kept = kept.lock().unwrap();
            kept.extend(solutions(problem));
            kept.clone()
        });
        if restarts {
            mock.restart = Some(Box::new(move || handle.lock().unwrap().clear()));
        }
        if restarts { mock.outside() } else { mock }
    };
    for targets in [&[][..], &[6]] {
        mock(true).fails_with(targets, &["at n = 1\n", "A fresh process is right and a second call is not"]);
    }
    mock(false).fails_with(&[], &["The first call was right and a second call is not"]);
}

#[test]
fn a_width_survives_from_a_larger_board() {
    let widest = Arc::new(AtomicU64::new(0));
    let handle = Arc::clone(&widest);
    let mut mock = Mock::counting(move |problem, _| {
        let n = u64::from(problem.size());
        Ok(total(&Problem::new(widest.fetch_max(n, Relaxed).max(n) as u32)))
    });
    mock.restart = Some(Box::new(move || handle.store(0, Relaxed)));
    let finding =
        mock.outside().fails_with(&[5, 6, 7], &["A fresh process is right", "has solved other boards"]);
    assert_eq!(finding.recurrence, Recurrence::InTheWholeRun);
}

#[test]
fn a_fixed_array_of_eight() {
    let mock = Mock::listing(|problem, _| {
        let mut board = [0; 8];
        board[..problem.size() as usize].fill(1);
        solutions(problem)
    });
    mock.fails_with(&[10], &["crash at n = 9\n", "out of range", "answers.rs"]);
}

#[test]
fn a_table_of_answers() {
    let table = || Mock::counting(|problem, _| Ok(published::total(problem.size().min(9)).unwrap()));
    table().fails_with(&[], &["at n = 10\n", "352, not 724"]);
    let complete = Mock::counting(|problem, _| Ok(published::total(problem.size()).unwrap())).constrained();
    complete.fails_with(&[], &["at n = 1 with 1 ", "as if there were no constraints"]);
    table().constrained().fails_with(&[8], &["at n = 1 with 1 "]);
}

#[rstest]
#[case(32, 19, "673090552, not 4968057848: that is the right value modulo 2^32")]
#[case(16, 13, "modulo 2^16")]
fn a_narrow_total(#[case] bits: u32, #[case] smallest: u32, #[case] told: &str) {
    let mock = Mock::counting(move |problem, _| Ok(published::total(problem.size()).unwrap() % (1 << bits)));
    assert_eq!(mock.fails_with(&[20], &[told]).problem, Problem::new(smallest));
}

#[rstest]
#[case::columns_wrap_at_16(|a: Square, b: Square| attack(a, b) || a.column() % 16 == b.column() % 16, 17..=17)]
#[ignore = "slow: the mock searches wide boards square by square"]
#[case::columns_wrap_at_32(|a: Square, b: Square| attack(a, b) || a.column() % 32 == b.column() % 32, 33..=33)]
#[ignore = "slow: the mock searches wide boards square by square"]
#[case::columns_wrap_at_64(|a: Square, b: Square| attack(a, b) || a.column() % 64 == b.column() % 64, 65..=65)]
#[case::sums_wrap_at_32(
    |a: Square, b: Square| attack(a, b) || (a.row() + a.column()) % 32 == (b.row() + b.column()) % 32,
    18..=20
)]
#[case::sums_are_lost_past_64(
    |a: Square, b: Square| attack(a, b) && !(a.row() + a.column() == b.row() + b.column() && a.row() + a.column() >= 64),
    34..=48
)]
fn a_shift_past_the_word(
    #[case] clash: fn(Square, Square) -> bool,
    #[case] sizes: std::ops::RangeInclusive<u32>,
) {
    let problem = Mock::clashing(clash).constrained().fails_with(&[], &["wrong answer"]).problem;
    assert!(sizes.contains(&problem.size()), "{problem}");
}

#[test]
fn one_kind_of_constraint_is_ignored() {
    let mock = Mock::listing(|problem, _| {
        let sums =
            problem.excluded_diagonals().iter().copied().filter(|line| matches!(line, Diagonal::Sum(_)));
        let partial = Problem::new(problem.size()).with_queens(problem.queens().to_vec()).unwrap();
        solutions(
            &partial.with_blocked(problem.blocked().to_vec()).unwrap().with_excluded_diagonals(sums).unwrap(),
        )
    });
    mock.constrained().fails_with(&[8], &["at n = 1 with 1 excluded diagonal\n", "[Q]"]);
}

#[test]
fn fixed_queens_are_not_tested_against_each_other() {
    let mock = Mock::listing(|problem, _| match problem.queens() {
        [first, second, ..] if first.row() == second.row() => {
            solutions(&Problem::new(problem.size()).with_queens([*first]).unwrap())
        }
        _ => solutions(problem),
    });
    mock.constrained().fails_with(&[], &["with 2 fixed queens\n", "is missing"]);
}

#[test]
fn right_boards_in_the_wrong_shape() {
    let misshapen = |clash: fn(Square, Square) -> bool| {
        Mock::solving(move |problem, _, visit| {
            let _ = search(problem, clash, visit);
            Err(Error::Failed(Failure::WrongShape, "rows are lists of characters".to_owned()))
        })
    };
    let report = misshapen(attack).outside().report(&[4, 5]);
    assert_eq!((report.verdict(), report.boards().free.len()), (Verdict::WrongShape, 2));
    misshapen(attack)
        .outside()
        .fails_with(&[6], &["wrong shape at n = 1\n", "boards are right", "lists of characters"]);
    misshapen(on_diagonal).outside().fails_with(&[], &["wrong answer at n = 2\n"]);
}

#[rstest]
fn threads_race_on_the_result(#[values(2, 7)] period: u64) {
    let calls = AtomicU64::new(1);
    let mock = Mock::counting(move |problem, _| {
        Ok(total(problem)
            - u128::from(problem.size() > 6 && calls.fetch_add(1, Relaxed).is_multiple_of(period)))
    });
    assert_eq!(mock.fails_with(&[], &["Repeated runs differ"]).recurrence, Recurrence::Sometimes);
}

#[test]
fn local_search_stalls_on_some_seeds() {
    let mock = Mock::finding(|problem, context| {
        let stalls = problem.size() >= 6 && context.seed() % 16 == 11;
        Ok(if stalls {
            Some((0..problem.size()).collect::<Vec<u32>>().into())
        } else {
            solutions(problem).pop().map(Into::into)
        })
    });
    assert_eq!(mock.fails_with(&[], &["at n = 6\n", "share a diagonal", "[Q]"]).setup.seed, 11);
}
