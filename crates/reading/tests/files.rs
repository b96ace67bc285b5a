//! Boards as programs print them and people save them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens_core::Flow;
use queens_formats::{BoardFormat, BoardWriter, Fault};
use queens_reading::{BoardReader, Family};
use rstest::rstest;

const BOTH: [[u32; 4]; 2] = [[1, 3, 0, 2], [2, 0, 3, 1]];
const FORMATS: [BoardFormat; 5] =
    [BoardFormat::Grid, BoardFormat::Json, BoardFormat::Columns, BoardFormat::Algebraic, BoardFormat::Fen];

fn read_as(text: impl AsRef<[u8]>, reader: BoardReader) -> Vec<Result<Vec<u32>, String>> {
    let mut found = Vec::new();
    let read = reader.read(text.as_ref(), &mut |board| {
        found.push(board.columns.map(<[u32]>::to_vec).map_err(|fault| match fault {
            Fault::Partial(error) => format!("partial: {error}"),
            _ => format!("malformed: {fault}"),
        }));
        Flow::Continue(())
    });
    found.extend(read.err().map(|error| Err(format!("unreadable: {error}"))));
    found
}

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Vec<u32>, String>> {
    read_as(text, BoardReader::default())
}

fn written(format: BoardFormat, size: u32, boards: &[impl AsRef<[u32]>]) -> String {
    let mut writer = BoardWriter::new(Vec::new(), format, size);
    boards.iter().for_each(|board| writer.write(board.as_ref()).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[rstest]
#[case(BoardFormat::Grid, ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n", "")]
#[case(
    BoardFormat::Json,
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
    "[]\n"
)]
#[case(BoardFormat::Columns, "1 3 0 2\n2 0 3 1\n", "")]
#[case(BoardFormat::Algebraic, "b4 d3 a2 c1\nc4 a3 d2 b1\n", "")]
#[case(BoardFormat::Fen, "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n", "")]
fn writes(#[case] format: BoardFormat, #[case] both: &str, #[case] none: &str) {
    assert_eq!(written(format, 4, &BOTH), both);
    assert_eq!(written(format, 3, &BOTH[..0]), none);
}

#[test]
fn writes_wide_and_empty_boards_and_refuses_misfits() {
    let diagonal: Vec<u32> = (0..703).collect();
    let algebraic = written(BoardFormat::Algebraic, 703, &[&diagonal]);
    assert!(algebraic.contains(" z678 aa677 ab676 ") && algebraic.ends_with(" zz2 aaa1\n"));
    assert!(written(BoardFormat::Fen, 703, &[&diagonal]).starts_with("Q702/1Q701/"));
    assert_eq!(written(BoardFormat::Json, 0, &[[]]), "[[]]\n");
    let mut writer = BoardWriter::new(Vec::new(), BoardFormat::Grid, 2);
    assert!(writer.write(&[0, 2]).is_err() && writer.write(&[0]).is_err());
}

#[rstest]
#[case(".Q..\n.Q.Q\nQ...\n..Q.", "malformed: line 2, column 1: row 1 has 2 queens")]
#[case("....\n...Q\nQ...\n..Q.", "partial: line 1, column 1: row 0 has no queen")]
#[case("-Q--\n----\nQ---\n--Q-", "partial: line 2, column 1: row 1 has no queen")]
#[case("0 0 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "partial: line 1, column 1: row 0 has no queen")]
#[case(
    "-Q--\n---Q\nQ---\n--Q-\n\n----\n----\n----\n----",
    "partial: line 6, column 1: the board has no queen"
)]
#[case("[1, 3, 0, 2]\n[1, 3, None, None]", "partial: line 2, column 2: row 2 has no queen")]
#[case("{1: 2, 2: 4, 3: 1, 4: 3}\n{1: 3, 2: 1, 3: 4, 4: 5}", "malformed: line 2, column 2: column 5 is off")]
#[case(
    "Qs = [1/2, 2/4, 3/1, 4/3] ;\nQs = [1/3, 2/1, 3/4, 4/5] ;",
    "malformed: line 2, column 7: column 5 is off"
)]
#[case("Solution 1: [2, 4, 1, 3]\nSolution 2: [3, 1, 4, 5]", "malformed: line 2, column 14: column 5 is off")]
#[case("2\n4\n1\n3\n\n3\n1\n4\n5", "malformed: line 6, column 1: column 5 is off")]
#[case("b d a c\nc a d e", "malformed: line 2, column 1: column 5 is off")]
#[case("b d a c\nc a d", "malformed: line 2, column 1: the board has 3 queens, not 4")]
#[case("[1. 3. 0. 2.]\n[ 2.  0. nan nan]", "unreadable: line 2")]
#[case("[1, 3, 0, 2]\n[2, 0, nan, nan]", "partial: line 2, column 2: row 2 has no queen")]
#[case("[1, 3, 0, 2]\n[ 2, 0, <2 empty items> ]", "unreadable: line 2")]
#[case("[1, 3, 0, 2]\nSolution 2: [2, 0]", "unreadable: line 2")]
#[case("[1.0, 3.0, 0.0, 2.0]\n[2.0, 0.0, 3.0]", "unreadable: line 2")]
#[case("0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", "partial: line 1, column 1: the board has no queen")]
#[case("4/4/4/4", "partial: line 1, column 1: the board has no queen")]
#[case("1 3 0 -1", "partial: line 1, column 1: row 3 has no queen")]
#[case("1Q2/3Q/4/2Q1", "partial: line 1, column 8: row 2 has no queen")]
#[case("b4 d5", "partial: line 1, column 1: the board has 2 queens, not 5")]
#[case("queen(1,2) queen(2,4) queen(4,3)", "partial: line 1, column 7: the board has 3 queens, not 4")]
#[case(".Q.\n...Q\nQ...\n..Q.", "malformed: line 1, column 1: row 0 has 3 cells, not 4")]
#[case(
    ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..",
    "malformed: line 1, column 1: the board has 3 rows, not 4"
)]
#[case(
    r#"[[".Q..","...Q","Q...","..Q.","Q..."]]"#,
    "malformed: line 1, column 32: the board has 1 row, not 4"
)]
#[case("1 3 0 2\n2 0 3\n2 0 3 1", "malformed: line 2, column 1: the board has 3 queens, not 4")]
#[case("1 3 0 2\n2 0\n", "malformed: line 2, column 1: the board has 2 queens, not 4")]
#[case("2 4 1 3\n2 0 3 1", "partial: line 2, column 1: row 1 has no queen, or column 0 is off the board")]
#[case("1 3 0 7", "malformed: line 1, column 1: column 7 is off the board")]
#[case("[[1,3,0,2],[]]", "malformed: line 1, column 12: this list is empty")]
#[case("b4 d4 a2 c1", "malformed: line 1, column 1: row 0 has 2 queens")]
#[case("(0,1) (1,3) (2,0) (3,2) (3,0)", "malformed: line 1, column 2: the board has 5 queens, not 4")]
#[case(".Q..\n..?Q\nQ...\n..Q.", "unreadable: line 2, column 3: unknown cell `?`")]
#[case("1 3 0 2\n2 O 3 1", "unreadable: line 2, column 1: `2 O 3 1` could be a board")]
#[case("1 3 0 2\n2 ? ? 1", "unreadable: line 2, column 1: `2 ? ? 1` could be a board")]
#[case("O 2 4 1 3", "unreadable: line 1, column 1: `O 2 4 1 3` could be a board")]
#[case("0 1 2 oops", "unreadable: line 1, column 1: `0 1 2 oops` could be a board")]
#[case("2 4 1 3 5,0", "unreadable: line 1, column 10: `,0` could be a board")]
#[case("First: 9 9 9 9\n1 3 0 2", "unreadable: line 1, column 1: `First: 9 9 9 9` could be a board")]
#[case("1102\n2031", "unreadable: line 1, column 1: `1102` could be a board")]
#[case("[2, 8, 1, 4]", "unreadable: line 1, column 1: `[2, 8, 1, 4]` could be a board")]
#[case("1 3 0 2 2 0 3 1", "unreadable: line 1, column 1: this is one wrong board or several right ones")]
#[case("1 3 0 2\nQ... is wrong", "unreadable: line 2, column 1: `Q... is wrong` could be a board")]
#[case(
    "Dame 1 auf 1\nDame 2 auf 2\nDame 3 auf 3\nDame 4 auf 4",
    "unreadable: line 1, column 1: `Dame 1 auf 1` could be a board"
)]
#[case("1Q2/3K/Q3/2Q1", "unreadable: line 1, column 6: unknown piece `K`")]
#[case("[[1,3,0,2],", "unreadable: line 1, column 12: the text ends inside a list")]
#[case("<values> 1 3 0 2", "unreadable: line 1, column 1: the text ends inside an instantiation")]
#[case(
    "<list> q[1] q[0] q[2] q[3] </list> <values> 1 3 0 2 </values>",
    "unreadable: line 1, column 1: the variables"
)]
#[case(
    "[\n [ 1, 3, 0, 2 ],\n ... 252 more items\n]",
    "unreadable: line 2, column 14: Node cut this list short"
)]
#[case("[1, 3, 0, 2]\n[2, 0, None, None]", "partial: line 2, column 2: row 2 has no queen")]
#[case("[1, 3, 0, 2]\n[0, None, null, nil]", "partial: line 2, column 2: row 1 has no queen")]
#[case(".Q...\n...Q.\nQ....\n..Q..", "malformed: line 1, column 1: the board has 4 rows, not 5")]
#[case(
    "| |Q| | | |\n| | | |Q| |\n|Q| | | | |\n| | |Q| | |",
    "malformed: line 1, column 1: the board has 4 rows, not 5"
)]
#[case(r#"[".Q.", "....Q", "Q...", "..Q."]"#, "malformed: line 1, column 3: row 0 has 3 cells, not 4")]
#[case("[ ][Q][ ][ ]\n[ ][ ][ ][ ]\n[ ][ ][ ][ ]\n[ ][ ][ ][ ]", "partial: line 2, column 1: row 1 has no")]
#[case("15863724\n16837429", "unreadable: line 2, column 1: `16837429` could be a board")]
#[case("15863724\n1683742", "unreadable: line 2, column 1: `1683742` could be a board")]
#[case("04752613\n00000000", "unreadable: line 2, column 1: `00000000` could be a board")]
#[case("1 3 0 2\nAnswer: 2\nqueen(2,4)", "unreadable: line 3, column 1: `queen(2,4)` could be a board")]
#[case("clingo version 5.7\nAnswer: 1\n\nSATISFIABLE", "malformed: line 3, column 2: this list is empty")]
#[case(
    "q = [2, 4, 1, 3];\nd = [3, 6, 4, 7];",
    "unreadable: line 2, column 1: `d = [3, 6, 4, 7];` could be a board"
)]
#[case("1 3\0", "unreadable: line 1, column 4: this is not text")]
#[case(&"[".repeat(100_000), "unreadable: line 1, column 100001: the text ends inside a list")]
fn refuses(#[case] text: &str, #[case] expected: &str) {
    let errors: Vec<String> = read(text).into_iter().filter_map(Result::err).collect();
    assert!(matches!(&errors[..], [error] if error.starts_with(expected)), "{errors:?}");
}

#[rstest]
#[case("1 3 0 2\n0-1-2-3\n")]
#[case("1Q2/3Q/Q3/2Q1 Q3/1Q2/2Q1/3Q")]
#[case("1Q2/3Q/Q3/2Q1 w - - 0 1 0 1 2 3")]
#[case("1 3 0 2\n<instantiation><list> q[] </list><values> 0 1 2 3 </values></instantiation>")]
#[case(".Q..\n...Q\nQ...\n..Q.\nOXXX\nXOXX\nXXOX\nXXXO")]
#[case("1302\n0123")]
#[case("[[1,3,0,2],[0,1,2,3]]")]
#[case("1 3 0 2\n0 1 2 3 is the next one that was found")]
#[case("1 3 0 2\nQ.../.Q../..Q./...Q")]
#[case("1 3 0 2\na4b3c2d1")]
#[case(".Q..\n...Q\nQ...\n..Q.\n0 1 2 3")]
#[case(". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n1 2 3 4")]
#[case("4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\nSolution 2: 0 1 2 3")]
#[case("4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n[0, 1, 2, 3]")]
#[case("1 3 0 2\n% 0 1 2 3")]
#[case("1 3 0 2\n[Q { row: 0, col: 0 }, Q { row: 1, col: 1 }, Q { row: 2, col: 2 }, Q { row: 3, col: 3 }]")]
#[case("Solution1 b4 d3 a2 c1\n2 a4 b3 c2 d1 77")]
fn a_wrong_board_in_any_form_is_read_too(#[case] text: &str) {
    assert_eq!(read(text), [Ok(vec![1, 3, 0, 2]), Ok(vec![0, 1, 2, 3])]);
}

#[rstest]
fn a_parenthesis_that_is_never_closed_joins_no_lines(
    #[values("Solutions (n = 4", "2(ab677 ab64 aa674 ab677 ab64 aa674 ", "(board 4.", "Try(55\n")]
    heading: &str,
    #[values("1 3 0 2\n0 1 2 3", "b4 d3 a2 c1\na4 b3 c2 d1", "1 3 0 2\n[0, 1, 2, 3]")] boards: &str,
    #[values("", "\nbye")] end: &str,
) {
    assert_eq!(read(format!("{heading}\n{boards}{end}")), [Ok(vec![1, 3, 0, 2]), Ok(vec![0, 1, 2, 3])]);
}

#[rstest]
#[case("size 4:\n2 4 1 3\nsize 5:\n0 2 4 1 3\n")]
#[case(".Q..\n...Q\nQ...\n..Q.\nQ....\n..Q..\n....Q\n.Q...\n...Q.")]
#[case("b4 d3 a2 c1\nQ4/2Q2/4Q/1Q3/3Q1")]
fn boards_may_have_several_sizes(#[case] text: &str) {
    assert_eq!(read(text), [Ok(vec![1, 3, 0, 2]), Ok(vec![0, 2, 4, 1, 3])]);
}

#[rstest]
#[case("1 3 0 2", 0, None)]
#[case("Solution 1: [1, 3, 0, 2] (valid)\n----------\n\n", 0, None)]
#[case("  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n", 0, None)]
#[case("Answer: 1\nq(1,2)\nq(2,4)\nq(3,1)\nq(4,3)\nSATISFIABLE\n% took 1 s", 3, Some(1))]
#[case("1 3 0 2\n\nTraceback (most recent call last):\nok\n", 2, Some(3))]
fn other_text_is_counted(#[case] text: &str, #[case] lines: u64, #[case] first: Option<u64>) {
    let passed_over = BoardReader::default().read(text.as_bytes(), &mut |_| Flow::Continue(())).unwrap();
    assert_eq!((passed_over.lines, passed_over.first), (lines, first));
}

#[test]
fn options_override_the_detection() {
    let reader = |family, base| BoardReader { size: None, family, base };
    assert_eq!(read_as("1 2 3 1", reader(None, Some(1))), [Ok(vec![0, 1, 2, 0])]);
    assert_eq!(read_as("0 1 0 0", reader(Some(Family::Columns), None)), [Ok(vec![0, 1, 0, 0])]);
    assert_eq!(
        read_as("1 3 0 2\nc4 a3 d2 b1", reader(Some(Family::Algebraic), None)),
        [Ok(vec![2, 0, 3, 1])]
    );
}

/// Each list of four or five columns, right or wrong, stands alone and then between two right boards.
#[rstest]
#[case::spaced(|row, column, _| format!("{}{column}", if row == 0 { "" } else { " " }))]
#[case::from_one(|row, column, size| format!("{}{}{}", if row == 0 { "q = [" } else { ", " }, column + 1, if row + 1 == size { "];" } else { "" }))]
#[case::pairs(|row, column, _| format!("({row},{column}) "))]
#[case::facts(|row, column, _| format!("queen({},{}) ", row + 1, column + 1))]
#[case::sentences(|row, column, _| format!("Queen {row} is in row {row}, column {column}\n"))]
#[case::squares(|row, column, size| format!("Q{}{} ", char::from(b'a' + column as u8), size - row))]
#[case::bits(|_, column, size| format!("{}1{}\n", "0 ".repeat(column), " 0".repeat(size - column - 1)))]
#[case::crosses(|_, column, size| format!("{}X{}\n", ". ".repeat(column), " .".repeat(size - column - 1)))]
#[case::labelled(|row, column, size| format!("{row} |{}Q|{}\n", " |".repeat(column), " |".repeat(size - column - 1)))]
#[case::spreadsheet(|row, column, size| format!("{row},{}Q{}\n", ",".repeat(column), ",".repeat(size - column - 1)))]
#[case::bars_between(|_, column, size| format!("{}Q{}\n", " |".repeat(column), "| ".repeat(size - column - 1)))]
#[case::labels_and_bars_between(|row, column, size| format!("{row}|{}Q{}\n", " |".repeat(column), "| ".repeat(size - column - 1)))]
#[case::tabs(|_, column, size| format!("{}Q\t{}\n", "-\t".repeat(column), "-\t".repeat(size - column - 1)))]
#[case::dashes(|row, column, _| format!("{}{column}", if row == 0 { "" } else { "-" }))]
#[case::assignments(|row, column, _| format!("q[{}] = {}\n", row + 1, column + 1))]
#[case::a_pair_on_each_line(|row, column, _| format!("{row} {column}\n"))]
#[case::dictionary(|row, column, size| format!("{}{row}: {column}{}", if row == 0 { "{" } else { ", " }, if row + 1 == size { "}" } else { "" }))]
fn only_solutions_are_read_as_solutions(#[case] queen: fn(usize, usize, usize) -> String) {
    let is_solution = |board: &[u32]| {
        (0..board.len()).all(|row| {
            (0..row).all(|above| ![0, row - above].contains(&(board[row].abs_diff(board[above]) as usize)))
        })
    };
    let write = |board: &[u32]| -> String {
        board.iter().enumerate().map(|(row, &column)| queen(row, column as usize, board.len())).collect()
    };
    for right in [&[1, 3, 0, 2][..], &[0, 2, 4, 1, 3]] {
        let size = right.len() as u32;
        for number in 0..size.pow(size) {
            let board: Vec<u32> = (0..size).map(|row| number / size.pow(row) % size).collect();
            for boards in [&[&board[..]][..], &[right, &board, right]] {
                let text: String = boards.iter().map(|board| write(board) + "\n").collect();
                let found = read(&text);
                if is_solution(&board) {
                    assert!(
                        found.iter().map(Result::as_deref).eq(boards.iter().copied().map(Ok)),
                        "{text}{found:?}"
                    );
                } else {
                    assert!(
                        found.iter().any(|found| !found.as_deref().is_ok_and(is_solution)),
                        "{text}{found:?}"
                    );
                }
            }
        }
    }
}

#[rstest]
#[case::columns(|_, column| format!("{column}\n"))]
#[case::pairs(|row, column| format!("{row} {column}\n"))]
#[case::csv(|row, column| format!("{},{}\n", row + 1, column + 1))]
fn a_large_board_may_have_a_queen_on_each_line(#[case] line: fn(usize, u32) -> String) {
    let board: Vec<u32> = (1..70_000).step_by(2).chain((0..70_000).step_by(2)).collect();
    let text: String = board.iter().enumerate().map(|(row, &column)| line(row, column)).collect();
    assert!(read(text) == [Ok(board)]);
}

fn permutations() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let of_size =
        |size: u32| prop::collection::vec(Just((0..size).collect::<Vec<_>>()).prop_shuffle(), 1..40);
    prop_oneof![Just(vec![vec![0]]), (3..60u32).prop_flat_map(of_size)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(boards in permutations()) {
        let expected: Vec<_> = boards.iter().cloned().map(Ok).collect();
        for format in FORMATS {
            let text = written(format, boards[0].len() as u32, &boards);
            prop_assert_eq!(&read(&text), &expected, "{}", format);
            prop_assert_eq!(&read_as(&text, BoardReader { family: format.to_string().parse().ok(), ..Default::default() }), &expected, "{}", format);
        }
    }
}

#[rstest]
fn the_board_of_one_square_is_read_where_it_is_expected(
    #[values("[[0, 0]]", "(1,1)", "[(0, 0)]", "Q\t", "row 1 has its queen in column 1", "[0]", "q(1,1)")]
    text: &str,
) {
    assert_eq!(read_as(text, BoardReader { size: Some(1), ..Default::default() }), [Ok(vec![0])]);
    assert!(!read(text).iter().any(|found| found.as_ref().is_ok_and(|board| board.len() > 1)));
}

#[rstest]
#[case::counts("1\n0\n0\n2\n10\n4\n40\n")]
#[case::a_numbered_picture("1\nfirst queen here\nsecond queen there\n")]
fn a_digit_among_other_text_is_not_taken_for_the_board_of_one_square(#[case] text: &str) {
    assert_eq!(read(text), []);
}

/// As R 4.2 prints a vector in 20 columns. The stream arrives a byte at a time.
#[test]
fn a_vector_that_r_has_wrapped_is_one_board() {
    let vector = " [1]  2  4  6  8 10\r\n [6] 12  1  3  5  7\r\n[11]  9 11";
    let text = format!("{vector}\n[1] 2 4 1 3\n[1] 3 1 4 2\n{vector}");
    let mut bytes: Box<dyn std::io::Read> = Box::new(std::io::empty());
    for byte in text.as_bytes().chunks(1) {
        bytes = Box::new(std::io::Read::chain(bytes, byte));
    }
    let mut found = Vec::new();
    let passed_over = BoardReader::default().read(bytes, &mut |board| {
        found.push((board.place.line, board.columns.unwrap().to_vec()));
        Flow::Continue(())
    });
    let twelve = vec![1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10];
    assert_eq!(found, [(1, twelve.clone()), (4, BOTH[0].to_vec()), (5, BOTH[1].to_vec()), (6, twelve)]);
    assert_eq!(passed_over.unwrap().lines, 0);
}

#[rstest]
fn a_long_line_is_not_cut_within_a_row(
    #[values(["True", "False"], ["1.0", "0.0"], ["'Q'", "None"])] cells: [&str; 2],
) {
    let board: Vec<u32> = (1..202).step_by(2).chain((0..202).step_by(2)).collect();
    let row =
        |&queen: &u32| Vec::from_iter((0..202).map(|column| cells[usize::from(column != queen)])).join(", ");
    assert!(read(format!("[[{}]]", Vec::from_iter(board.iter().map(row)).join("], ["))) == [Ok(board)]);
}

/// The text is several times as long as the part that is held in memory.
#[rstest]
fn no_board_is_lost_or_cut_in_a_long_listing(#[values(0, 1, 2, 3, 4)] format: usize) {
    let solution: Vec<u32> = (1..40).step_by(2).chain((0..40).step_by(2)).collect();
    let mut boards = vec![solution; if format < 2 { 2000 } else { 25_000 }];
    boards.push((0..40).collect());
    let text = written(FORMATS[format], 40, &boards);
    let (mut found, mut last_line) = (Vec::new(), 0);
    let read = BoardReader::default().read(text.as_bytes(), &mut |board| {
        found.push(board.columns.unwrap().to_vec());
        last_line = board.place.line as usize;
        Flow::Continue(())
    });
    assert!(text.len() > 2 << 20 && read.unwrap().lines == 0 && found == boards);
    assert_eq!(last_line, text.lines().count() - if format == 0 { 39 } else { 0 });
}
