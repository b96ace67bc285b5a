//! Each form is learned from n = 4 to 6, and must then read every size, and see every fault.

use queens_core::{Context, Flow, Problem, Task};
use queens_oracle::{Fault, Reply};
use rstest::rstest;

use queens_reading::{Given, KNOWN_SIZES, Reading, Sample, clean};

type Board = Vec<usize>;
/// Writes a board, given its number.
type Writer = fn(&[usize], usize) -> String;

fn solutions(size: u32) -> Vec<Board> {
    (0..size).fold(vec![Board::new()], |boards, _| {
        let extended = boards.iter().flat_map(|above| (0..size as usize).map(move |column| (above, column)));
        let is_safe = |(above, column): &(&Board, usize)| {
            above.iter().rev().zip(1..).all(|(other, gap)| ![0, gap].contains(&other.abs_diff(*column)))
        };
        extended.filter(is_safe).map(|(above, column)| [&above[..], &[column]].concat()).collect()
    })
}

fn each(board: &[usize], between: &str, write: impl Fn(usize, usize) -> String) -> String {
    board.iter().enumerate().map(|(row, &column)| write(row, column)).collect::<Vec<_>>().join(between)
}

fn cells(size: usize, column: usize, queen: &str, free: &str) -> String {
    free.repeat(column) + queen + &free.repeat(size - column - 1)
}

fn grid(board: &[usize], queen: &str, free: &str) -> String {
    each(board, "\n", |_, column| cells(board.len(), column, queen, free)) + "\n"
}

fn listing(boards: &[Board], write: Writer) -> String {
    let all: String = boards.iter().zip(1..).map(|(board, number)| write(board, number) + "\n").collect();
    format!("Enter n: {all}")
}

fn learn(print: impl Fn(u32) -> String) -> Reading {
    let runs = KNOWN_SIZES.map(|size| (Problem::new(size), clean(print(size).as_bytes())));
    Reading::choose(&runs.each_ref().map(|(problem, text)| Sample { problem, text }), &Given::default())
}

fn read(reading: &Reading, text: &str, size: u32) -> Result<Vec<Board>, Fault> {
    let mut boards = Vec::new();
    reading.answer(&clean(text.as_bytes()), &Problem::new(size), &Context::new(), &mut |columns| {
        boards.push(columns.iter().map(|&column| column as usize).collect());
        Flow::Continue(())
    })?;
    Ok(boards)
}

fn reply(reading: &Reading, text: &str, size: u32) -> Reply {
    reading.answer(text, &Problem::new(size), &Context::new(), &mut |_| Flow::Continue(())).unwrap()
}

/// The first `shown` solutions as lists of columns, and then the `last` line.
fn printed(size: u32, shown: usize, last: &str) -> String {
    let all = solutions(size);
    listing(&all[..shown.min(all.len())], |board, _| each(board, " ", |_, column| column.to_string())) + last
}

#[rstest]
#[case::columns(|b: &[usize], _| each(b, " ", |_, c| c.to_string()))]
#[case::numbered_columns(|b: &[usize], k| format!("Solution {k}: {}", each(b, ", ", |_, c| (c + 1).to_string())))]
#[case::pairs(|b: &[usize], _| format!("[{}]", each(b, ", ", |r, c| format!("[{r}, {c}]"))))]
#[case::pairs_from_one(|b: &[usize], _| each(b, " ", |r, c| format!("({},{})", r + 1, c + 1)))]
#[case::pairs_in_braces(|b: &[usize], _| each(b, "", |r, c| format!("{{{r} {c}}}")))]
#[case::sentences(|b: &[usize], _| each(b, "\n", |r, c| format!("Queen {0} is in row {0}, column {1}", r + 1, c + 1)) + "\n")]
#[case::column_before_row(|b: &[usize], _| each(b, "\n", |r, c| format!("column {c}, row {r}")) + "\n")]
#[case::plain(|b: &[usize], _| grid(b, "Q", "."))]
#[case::headed_bits(|b: &[usize], k| format!("Solution {k}:\n{}", grid(b, " 1 ", " 0 ")))]
#[case::tabs(|b: &[usize], _| grid(b, "Q\t", ".\t"))]
#[case::crosses_for_free_squares(|b: &[usize], _| grid(b, "Q\t", "X\t"))]
#[case::crosses_for_queens(|b: &[usize], _| grid(b, "X ", "O "))]
#[case::coloured(|b: &[usize], _| grid(b, "\x1b[31m♛\x1b[0m ", "· "))]
#[case::labels(|b: &[usize], _| {
    let head = each(b, "\t", |r, _| (r + 1).to_string());
    format!("\n\t{head}\n\n{}\n", each(b, "\n", |r, c| format!("{}{}", r + 1, cells(b.len(), c, "\tQ", "\t-"))))
})]
#[case::ruled(|b: &[usize], _| {
    let rule = format!("\n{}+\n", "+---".repeat(b.len()));
    format!("{rule}{}{rule}", each(b, &rule, |_, c| cells(b.len(), c, "| Q ", "|   ") + "|"))
})]
#[case::chequered(|b: &[usize], _| {
    let row = |r: usize, c: usize| each(b, "", |x, _| (if x == c { "Q" } else { [" ", "."][(r + x) % 2] }).to_owned());
    format!("\n{}\n", each(b, "\n", row))
})]
#[case::blank_after_labels(|b: &[usize], _| format!("\n{}\n", each(b, "\n", |r, c| format!("{}{} # ", r + 1, "   ".repeat(c)))))]
#[case::with_statistics(|b: &[usize], k| format!("{}restarts : 0\nsteps : {}\n", grid(b, "Q ", ". "), k * 17))]
fn a_form_is_read_at_every_size_and_hides_no_fault(#[case] write: Writer) {
    let reading = learn(|size| listing(&solutions(size), write));
    assert!(reading.is_certain && reading.task == Task::List, "{reading:?}");
    for size in [1, 2, 3, 4, 7, 8] {
        assert_eq!(
            read(&reading, &listing(&solutions(size), write), size),
            Ok(solutions(size)),
            "{reading:?}"
        );
    }
    let attacked = vec![vec![0, 2, 4, 6, 1, 5, 3]];
    // `check` has no smaller boards to learn from, and reads the form all the same.
    for boards in [solutions(4), solutions(5), solutions(8), attacked.clone()] {
        let (text, mut checked) = (listing(&boards, write), Vec::<Board>::new());
        let mut keep = |board: queens_reading::Board| {
            checked.push(board.columns.unwrap().iter().map(|&column| column as usize).collect());
            Flow::Continue(())
        };
        queens_reading::BoardReader::default().read(text.as_bytes(), &mut keep).unwrap();
        assert_eq!(checked, boards);
    }
    assert_eq!(read(&reading, &listing(&attacked, write), 7), Ok(attacked));
}

#[test]
fn row_numbers_may_grow_wider() {
    let board = [0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3];
    let text = each(&board, "\n", |row, column| format!("{}{} # ", row + 1, "   ".repeat(column)));
    let (size, reading) = Reading::of_fixed_size(&text, &[], &[], &Given::default()).unwrap();
    assert_eq!((size, read(&reading, &text, size)), (12, Ok(vec![board.to_vec()])));
}

#[rstest]
#[case::one(1, false, Task::Any)]
#[case::a_few_and_the_count(3, true, Task::Count)]
#[case::the_count_alone(0, true, Task::Count)]
#[case::all_and_the_count(usize::MAX, true, Task::List)]
fn the_task_is_what_the_output_answers(#[case] shown: usize, #[case] has_total: bool, #[case] task: Task) {
    let reading = learn(|size| {
        let all = solutions(size);
        let total =
            if has_total { format!("{size} queens, {} ways, 12 ms", all.len()) } else { String::new() };
        listing(&all[..shown.min(all.len())], |board, _| grid(board, "Q", ".")) + &total
    });
    assert!(reading.task == task && reading.is_right_at(&KNOWN_SIZES), "{reading:?}");
}

#[test]
fn a_count_may_come_before_another_bare_number() {
    let reading = learn(|size| format!("{}\n{}\n", solutions(size).len(), size * 100));
    assert_eq!(reply(&reading, "92\n2057\n", 8).count, Some(92));
}

#[test]
fn new_words_on_a_large_board_are_no_count_of_zero() {
    let reading = learn(|size| listing(&solutions(size), |board, _| grid(board, "Q", ".")));
    assert!(matches!(read(&reading, "Enter n: stack overflow", 40), Err(Fault::Unreadable(_))));
}

#[test]
fn a_fault_in_chess_notation_is_quoted_harmlessly() {
    let fen = |board: &[usize], _| {
        let digits = |number: usize| if number == 0 { String::new() } else { number.to_string() };
        each(board, "/", |_, column| format!("{}Q{}", digits(column), digits(board.len() - 1 - column)))
    };
    let reading = learn(|size| listing(&solutions(size), fen).replace("Enter n: ", ""));
    let message = match read(&reading, "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1\x132\n", 4) {
        Err(Fault::Misdrawn { details, .. } | Fault::Illegible(details)) => details,
        other => panic!("{other:?}"),
    };
    assert!(message.contains(r"\u{13}") && !message.contains('\x13'), "{message}");
}

#[rstest]
fn a_number_that_follows_the_count_is_its_total(
    #[values(0, 1, usize::MAX)] shown: usize,
    #[values("", "Answer: ", "Lösungen gefunden = ", "steps: ")] word: &str,
    #[values([4, 20, 8, 184], [1, 5, 2, 46], [3, 11, 5, 93], [1, 2, 1, 12], [9, 17, 11, 99], [2, 12, 4, 92])]
    totals: [u128; 4],
) {
    let print = |size: u32| printed(size, shown, &format!("{word}{}\n", totals[(size as usize - 4).min(3)]));
    let reading = learn(print);
    assert_eq!(reading.task, if shown == usize::MAX { Task::List } else { Task::Count });
    assert!(reading.is_certain);
    assert_eq!(
        [5, 8].map(|size| reply(&reading, &print(size), size).count),
        [totals[1], totals[3]].map(Some)
    );
}

#[rstest]
#[case::a_statistic(1, |n, _| format!("Placements tried: {}", n * n * n), None)]
#[case::the_size(1, |n, _| format!("n = {n}"), None)]
#[case::both_totals(0, |n, all| format!("{} unique, {all} in all", queens_oracle::published::unique(n).unwrap()), Some(352))]
#[case::a_row_of_csv(0, |n, all| format!("{n},{all},0.412"), Some(352))]
#[case::whole_numbers_in_csv(0, |n, all| format!("{n},{all},{}", 100 + n), Some(352))]
fn other_numbers_are_no_total(
    #[case] shown: usize,
    #[case] last: fn(u32, usize) -> String,
    #[case] total: Option<u128>,
) {
    let print = |size: u32| printed(size, shown, &last(size, solutions(size).len()));
    assert_eq!(reply(&learn(print), &print(9), 9).count, total);
}

#[rstest]
#[case("The queens can be placed in {} different ways.")]
#[case("total ways to solve n queens = {}")]
fn a_number_that_is_called_the_total_is_held_to_it(#[case] line: &str) {
    let print = |size: u32| printed(size, usize::MAX, &line.replace("{}", &(size * 100).to_string()));
    assert_eq!(reply(&learn(print), &print(7), 7).count, Some(700));
}

#[test]
fn a_list_may_come_with_its_grid() {
    let print = |size: u32| {
        let rows = |board: &[usize]| {
            each(board, "\n", |row, column| {
                format!("[{}]", cells(board.len(), column, &format!("{}, ", row + 1), "0, "))
            })
        };
        solutions(size).iter().map(|board| format!("{board:?}\n{}\n\n", rows(board))).collect::<String>()
    };
    assert_eq!(read(&learn(print), &print(7), 7), Ok(solutions(7)));
}

#[test]
fn a_time_does_not_stand_in_for_a_missing_count() {
    let reading = learn(|size| format!("{} combinations\n17", solutions(size).len()));
    assert_eq!(reply(&reading, "no result\n16", 3).count, Some(0));
}

#[test]
fn a_count_up_to_symmetry_must_be_right_too() {
    let reading = learn(|size| format!("Total: {}", solutions(size).len()));
    let answer = |unique: u32| {
        let text = format!("Total: 92\nUnique solutions: {unique}");
        reading.answer(&text, &Problem::new(8), &Context::new(), &mut |_| unreachable!()).err()
    };
    assert_eq!([11, 12, 92].map(answer), [Some(Fault::Unique { given: 11, right: 12 }), None, None]);
}

#[rstest]
fn thousands_may_be_set_apart(#[values("14,200", "14'200", "14_200")] number: &str) {
    let reading = learn(|size| format!("Found {} solutions", solutions(size).len()));
    assert_eq!(reply(&reading, &format!("Found {number} solutions"), 12).count, Some(14_200));
}

#[rstest]
#[case("No solution exists\n", Some(Fault::Denial { words: "No solution exists".to_owned() }))]
#[case("No more solutions\n", None)]
#[case("Time: 0.001s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n", None)]
#[case("count = 1000\n", Some(Fault::StrayNumber))]
fn what_follows_the_boards_may_look_like_a_fault(#[case] last: &str, #[case] amiss: Option<Fault>) {
    let print = |size: u32| printed(size, usize::MAX, last);
    assert_eq!(reply(&learn(print), &print(7), 7).amiss, amiss);
}

#[rstest]
#[case::before(true, None)]
#[case::after(false, Some(Fault::EmptyBoard))]
fn an_empty_grid_may_only_come_first(#[case] is_first: bool, #[case] amiss: Option<Fault>) {
    let print = |size: u32| {
        let empty = format!("{}\n", ".".repeat(size as usize)).repeat(size as usize) + "\n";
        let mut parts = [listing(&solutions(size), |board, _| format!("\n{}", grid(board, "Q", "."))), empty];
        parts.rotate_left(is_first.into());
        parts.concat()
    };
    assert_eq!(reply(&learn(print), &print(6), 6).amiss, amiss);
}

#[rstest]
#[case("Total: {all}\nThe first one again:\n", None)]
#[case("The first one again:\n", Some(Fault::ShownAgain))]
fn a_solution_may_be_shown_again_under_another_heading(#[case] between: &str, #[case] amiss: Option<Fault>) {
    let print = |size: u32| {
        let between = between.replace("{all}", &solutions(size).len().to_string());
        printed(size, usize::MAX, &between) + printed(size, 1, "").trim_start_matches("Enter n: ")
    };
    let reading = learn(print);
    assert_eq!(
        (read(&reading, &print(7), 7), reply(&reading, &print(7), 7).amiss),
        (Ok(solutions(7)), amiss)
    );
}

#[test]
fn a_number_under_an_unknown_word_is_no_count() {
    let reading = learn(|size| format!("Solution reached after {} shuffles", size * 31));
    let answer = reading.answer(
        "Solution reached after 248 shuffles",
        &Problem::new(8),
        &Context::new(),
        &mut |_| unreachable!(),
    );
    assert!(matches!(answer, Err(Fault::Unreadable(_))), "{answer:?}");
}

#[test]
fn digits_in_lines_of_numbers_are_no_queens() {
    let line = |seed: u32| {
        format!(
            "[{}] {}\n",
            each(&[3, 6, 4, 2, 8, 5, 7, 1], ", ", |row, it| ((it + row * seed as usize) % 8 + 1).to_string()),
            1.0 / f64::from(seed + 1)
        )
    };
    assert!(!learn(|size| (size..size + 40).map(line).collect()).is_certain);
}

#[test]
fn pairs_may_stand_on_one_line_with_only_spaces_between() {
    let write =
        |size: u32| each(&solutions(size)[0], " ", |row, column| format!("{} {}", row + 1, column + 1));
    assert_eq!(read(&learn(write), &write(8), 8).unwrap(), solutions(8)[..1]);
}

#[test]
fn an_empty_grid_and_a_table_of_attacks_are_no_wrong_board() {
    let text = "0 0 0 0 0 0\n".repeat(6)
        + "\n2 0 3 2 3 2\n3 3 4 0 3 2\n2 3 3 4 3 0\n0 3 4 3 3 2\n2 3 0 4 3 3\n2 3 2 3 0 2\n";
    let reading = Reading::of_fixed_size(&text, &[6], &[], &Given::default());
    assert!(reading.is_none_or(|(_, reading)| !reading.is_certain || reading.is_right_at(&[6])));
}

#[rstest]
#[case(true, Task::Any)]
#[case(false, Task::List)]
fn a_few_boards_of_one_size_are_finds_only_of_a_random_search(#[case] is_random: bool, #[case] task: Task) {
    let text = listing(&solutions(8)[..3], |board, _| grid(board, "Q", "."));
    let given = Given { is_random, ..Given::default() };
    assert_eq!(Reading::of_fixed_size(&text, &[8], &[], &given).unwrap().1.task, task);
}

#[test]
fn text_in_no_known_form_is_unreadable_and_not_wrong() {
    let print = |size| {
        listing(&solutions(size), |board, _| {
            format!("hash {:x}z", board.iter().fold(977, |all, c| all * 31 + c))
        })
    };
    assert!(matches!(read(&learn(print), &print(6), 6), Err(Fault::Unreadable(_))));
}

#[rstest]
#[case("92 solutions", &[8], Some(8))]
#[case("40 solutions", &[8], Some(8))]
#[case("40 solutions", &[], None)]
#[case("N = 4: 0.2 ms\nN = 5: 0.6 ms\nN = 6: 1.1 ms\nN = 7: 2.7 ms\n", &[4], None)]
#[case("4 2\n5 10\n6 4\n7 40\n8 92\n", &[], Some(8))]
#[case("n = 4: 2 ways\nn = 5: 12 ways\nn = 6: 16 ways\nn = 7: 56 ways\n", &[], Some(5))]
#[case("4 2\n5 10\n6 5\n7 40\n8 92\n", &[], Some(6))]
#[case("9x9: 352\n10x10: 724\n11x11: 2,680\n", &[], Some(11))]
#[case("8,92,100\n9,352,200\n10,724,300\n", &[], Some(10))]
fn a_count_does_not_choose_its_own_size(
    #[case] text: &str,
    #[case] named: &[u32],
    #[case] size: Option<u32>,
) {
    assert_eq!(Reading::of_fixed_size(text, named, &[8], &Given::default()).map(|(size, _)| size), size);
}

#[rstest]
#[case("=====UNSATISFIABLE=====", Ok(Vec::new()))]
#[case("No solution found", Err(Fault::GaveUp))]
fn only_a_solvers_verdict_is_a_proof_on_a_large_board(
    #[case] text: &str,
    #[case] answer: Result<Vec<Board>, Fault>,
) {
    assert_eq!(read(&learn(|size| printed(size, 1, "")), text, 20), answer);
}
