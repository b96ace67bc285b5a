//! Boards as programs print them and people save them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens_formats::{BoardError, BoardFormat, BoardReader, BoardStyle, BoardWriter};
use rstest::rstest;

const BOTH: [[u32; 4]; 2] = [[1, 3, 0, 2], [2, 0, 3, 1]];
const FORMATS: [BoardFormat; 5] =
    [BoardFormat::Grid, BoardFormat::Json, BoardFormat::Columns, BoardFormat::Algebraic, BoardFormat::Fen];

fn read_as(text: impl AsRef<[u8]>, size: Option<u32>, style: BoardStyle) -> Vec<Result<Vec<u32>, String>> {
    let outcome = |board: Result<queens_formats::Board, BoardError>| match board {
        Ok(board) => Ok(board.columns),
        Err(BoardError::Malformed(error)) => Err(format!("malformed: {error}")),
        Err(error) => Err(format!("unreadable: {error}")),
    };
    BoardReader::new(text.as_ref(), size, style).map(outcome).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Vec<u32>, String>> {
    read_as(text, None, BoardStyle::default())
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
#[case::python("[['.Q..', '...Q', 'Q...', '..Q.'],\n ['..Q.',\n  'Q...', '...Q', '.Q..']]")]
#[case::node("[\n  [ '.Q..', '...Q', 'Q...', '..Q.' ],\n  [\n '..Q.', 'Q...',\n '...Q', '.Q..'\n  ]\n]\n")]
#[case::java("[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]")]
#[case::run_together(".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..")]
#[case::a_line_each(".Q.. ...Q Q... ..Q.\n..Q. Q... ...Q .Q..\n")]
#[case::double_spaced(".Q..\n\n...Q\n\nQ...\n\n..Q.\n\n\n..Q.\n\nQ...\n\n...Q\n\n.q..\n")]
#[case::headings(
    "Solving...\nSolution 1:\n. Q . . \n. . . Q\nQ . . .\n. . Q .\nSolution #2 (of 2)\n. . Q .\nQ . . .\n. . . Q\n. Q . .\nTotal: 2\n"
)]
#[case::rules("----\n-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\n---Q\n-Q--\n------- 2 found -------\n")]
#[case::bars(
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n| | |Q| |\n\n| | |♛| |\n|♛| | | |\n| | | |♛|\n| |♛| | |\n"
)]
#[case::spreadsheet("Title,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,\n")]
#[case::bits(
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0\t0\t1\t0\t\n1\t0\t0\t0\t\n0\t0\t0\t1\t\n0\t1\t0\t0\t\n2\n"
)]
#[case::packed_bits("1\n0100\n0001\n1000\n0010\n10\n0010\n1000\n0001\n0100\n")]
#[case::numpy(
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n[[0 0 1 0]\n [1 0 0 0]\n [0 0 0 1]\n [0 1 0 0]]\n"
)]
#[case::cells(
    "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']\n[['.','.','Q','.'],['Q','.','.','.'],['.','.','.','Q'],['.','Q','.','.']]"
)]
#[case::stars(".*..\n...*\n*...\n..*.\n********\n**Q*\nQ***\n***Q\n*Q**\n")]
#[case::coloured(".\x1b[1;31mQ\x1b[0m..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..")]
#[case::columns("Enter n: 4\n1: 1 3 0 2\n2) 2,0,3,1\n2 solutions in 0.5 s\n")]
#[case::csv_header("q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n")]
#[case::numbered("1. 2 4 1 3\n2. 3 1 4 2\n")]
#[case::floats("[1. 3. 0. 2.]\n2.0,0.0,3.0,1.0\n")]
#[case::tuples("(1, 3, 0, 2)\n(2, 0, 3, 1)\n")]
#[case::one_line("[2 4 1 3 ] [3 1 4 2 ] ")]
#[case::wrapped("[\n [\n  2,\n  4,\n  1,\n  3\n ],\n [3, 1,\n 4, 2]\n]")]
#[case::minizinc("q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========\n")]
#[case::algebraic("A2, B4, C1, D3\nc4 a3 d2 b1")]
#[case::fen("25/12/2026\n1Q2/3Q/Q3/2Q1 w - - 0 1\n2q1/q3/3q/1q2")]
fn reads(#[case] text: &str) {
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [text.into(), text.replace('\n', "\r\n").into(), format!("\u{feff}{text}").into(), utf16];
    for (bytes, size) in saved.iter().flat_map(|bytes: &Vec<u8>| [(bytes, None), (bytes, Some(4))]) {
        assert_eq!(read_as(bytes, size, BoardStyle::default()), BOTH.map(|board| Ok(board.to_vec())));
    }
}

#[rstest]
#[case(".Q..\n.Q.Q\nQ...\n..Q.", "malformed: line 2, column 1: the queens at 1,1 and 1,3 share a row")]
#[case("....\n...Q\nQ...\n..Q.", "malformed: line 1, column 1: row 0 has no queen")]
#[case("-Q--\n----\nQ---\n--Q-", "malformed: line 2, column 1: row 1 has no queen")]
#[case("0 0 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "malformed: line 1, column 1: row 0 has no queen")]
#[case(".Q.\n...Q\nQ...\n..Q.", "malformed: line 1, column 1: row 0 has 3 cells, not 4")]
#[case(
    ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..",
    "malformed: line 1, column 1: the board has 3 rows, not 4"
)]
#[case(
    r#"[[".Q..","...Q","Q...","..Q.","Q..."]]"#,
    "malformed: line 1, column 3: the board has 5 rows, not 4"
)]
#[case("1 3 0 2\n2 0 3\n2 0 3 1", "malformed: line 2, column 1: the board has 3 queens, not 4")]
#[case("2 4 1 3\n2 0 3 1", "malformed: line 2, column 3: column 0 is off the board")]
#[case("1 3 0 -1", "malformed: line 1, column 7: column -1 is off the board")]
#[case("b4 d4 a2 c1", "malformed: line 1, column 4: the queens at b4 and d4 share a row")]
#[case("1Q2/3Q/4/2Q1", "malformed: line 1, column 8: row 2 has no queen")]
#[case(".Q..\n..?Q\nQ...\n..Q.", "unreadable: line 2, column 3: unknown cell `?`")]
#[case(". K . .\n. . . K\nK . . .\n. . K .", "unreadable: line 1, column 3: unknown cell `K`")]
#[case("1 3 0 2\n2 O 3 1", "unreadable: line 2, column 3: `O` is not a column")]
#[case("1 3 0 2\n2 ? ? 1", "unreadable: line 2, column 3: `?` is not a column")]
#[case(
    "1 3 0 2\n0 1 2 3 is the next one that was found",
    "unreadable: line 2, column 9: `is` is not a column"
)]
#[case("[1, 3, 0, 2]\n[None, None, None, None]", "unreadable: line 2, column 2: this list has `None`")]
#[case("-Q--\n---Q\nQ---\n--Q-\n\n----\n----\n----\n----", "unreadable: line 6, column 1: these 4 lines")]
#[case(".Q..\n...Q\nQ...\n..Q.\nXOXX\nXOXX\nOXXX\nXXOX", "unreadable: line 5, column 1: these 4 lines")]
#[case("1Q2/3K/Q3/2Q1", "unreadable: line 1, column 6: unknown piece `K`")]
#[case("1 3 0 2\nc4 a3 d2 b1", "unreadable: line 2, column 1: this looks like a board in another form")]
#[case("[[1,3,0,2],", "unreadable: line 2, column 1: the text ends inside a list")]
#[case(
    "[\n [ 1, 3, 0, 2 ],\n ... 252 more items\n]",
    "unreadable: line 3, column 1: Node cut this list short"
)]
#[case("1 3\0", "unreadable: line 1, column 4: this is not text")]
#[case(&"[".repeat(100_000), "unreadable: line 1, column 65: brackets are nested more than 64 deep")]
fn refuses(#[case] text: &str, #[case] expected: &str) {
    let errors: Vec<String> = read(text).into_iter().filter_map(Result::err).collect();
    assert!(matches!(&errors[..], [error] if error.starts_with(expected)), "{errors:?}");
}

#[test]
fn a_board_with_its_queens_in_one_column_is_not_a_grid() {
    assert_eq!(
        read("0 0 0 0\n0 0 0 3\n0 2 0 0\n"),
        [Ok(vec![0; 4]), Ok(vec![0, 0, 0, 3]), Ok(vec![0, 2, 0, 0])]
    );
}

#[test]
fn options_override_the_detection() {
    let style = |format, base| BoardStyle::new(format, base);
    assert_eq!(read_as("1 2 3 1", None, style(None, Some(1))), [Ok(vec![0, 1, 2, 0])]);
    assert_eq!(read_as("0 1 0 0", None, style(Some(BoardFormat::Columns), None)), [Ok(vec![0, 1, 0, 0])]);
    assert_eq!(read_as("1 0\n0 1", None, style(Some(BoardFormat::Grid), None)), [Ok(vec![0, 1])]);
    assert_eq!(
        read_as("1 3 0 2\nc4 a3 d2 b1", None, style(Some(BoardFormat::Algebraic), None)),
        [Ok(vec![2, 0, 3, 1])]
    );
}

fn permutations() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let of_size =
        |size: u32| prop::collection::vec(Just((0..size).collect::<Vec<_>>()).prop_shuffle(), 1..40);
    prop_oneof![Just(vec![vec![0]]), (2..60u32).prop_flat_map(of_size)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(boards in permutations()) {
        let expected: Vec<_> = boards.iter().cloned().map(Ok).collect();
        for format in FORMATS {
            let text = written(format, boards[0].len() as u32, &boards);
            prop_assert_eq!(&read(&text), &expected, "{}", format);
            prop_assert_eq!(&read_as(&text, None, BoardStyle::new(Some(format), None)), &expected, "{}", format);
        }
    }
}

#[rstest]
#[case::a_column_on_each_line("1\n1\n0\n2\n")]
#[case::a_numbered_picture("1\nfirst queen here\nsecond queen there\n")]
fn a_digit_among_other_text_is_not_taken_for_the_board_of_one_square(#[case] text: &str) {
    assert_eq!(read(text), []);
}
