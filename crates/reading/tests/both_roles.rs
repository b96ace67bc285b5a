//! One table of texts, each with the two solutions of n = 4. They must read alike in every role.
//!
//! `¶` marks where a text goes on in another form. A program keeps to one, so it gets each part by itself.

use queens_core::{Context, Flow, Problem, Task};
use queens_reading::{BoardReader, Given, KNOWN_SIZES, Reading, Sample, clean, returned};
use rstest::rstest;

fn as_file(bytes: &[u8], size: Option<u32>) -> Vec<Vec<u32>> {
    let mut boards = Vec::new();
    let read = BoardReader { size, ..Default::default() }.read(bytes, &mut |board| {
        boards.push(board.columns.unwrap().to_vec());
        Flow::Continue(())
    });
    read.unwrap();
    boards
}

/// As the output of a program that prints this for each of the `sizes`.
fn as_output(bytes: &[u8], sizes: &[u32], task: Task) -> Vec<Vec<u32>> {
    let (text, problems) = (clean(bytes), Vec::from_iter(sizes.iter().copied().map(Problem::new)));
    let samples = Vec::from_iter(problems.iter().map(|problem| Sample { problem, text: &text }));
    let reading = Reading::choose(&samples, &Given { task: Some(task), ..Given::default() });
    let mut boards = Vec::new();
    let reply = reading.answer(&text, &problems[0], &Context::new(), &mut |columns| {
        boards.push(columns.to_vec());
        Flow::Continue(())
    });
    reply.unwrap();
    boards
}

#[rstest]
#[case::python("[['.Q..', '...Q', 'Q...', '..Q.'],\n ['..Q.',\n  'Q...', '...Q', '.Q..']]")]
#[case::node("[\n  [ '.Q..', '...Q', 'Q...', '..Q.' ],\n  [\n '..Q.', 'Q...',\n '...Q', '.Q..'\n  ]\n]\n")]
#[case::java("[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]")]
#[case::run_together(".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..")]
#[case::a_line_each(".Q.. ...Q Q... ..Q.\n..Q. Q... ...Q .Q..\n")]
#[case::double_spaced(".Q..\n\n...Q\n\nQ...\n\n..Q.\n\n\n..Q.\n\nQ...\n\n...Q\n\n.q..\n")]
#[case::double_spaced_and_run_together(".Q..\n\n...Q\n\nQ...\n\n..Q.\n..Q.\n\nQ...\n\n...Q\n\n.Q..\n")]
#[case::headings(
    "Solving...\nSolution 1:\n. Q . . \n. . . Q\nQ . . .\n. . Q .\nSolution #2 (of 2)\n. . Q .\nQ . . .\n. . . Q\n. Q . .\nTotal: 2\n"
)]
#[case::rules("----\n-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\n---Q\n-Q--\n------- 2 found -------\n")]
#[case::bars(
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n| | |Q| |\n\n¶| | |♛| |\n|♛| | | |\n| | | |♛|\n| |♛| | |\n"
)]
#[case::spreadsheet("Title,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,\n")]
#[case::bits(
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n¶0\t0\t1\t0\t\n1\t0\t0\t0\t\n0\t0\t0\t1\t\n0\t1\t0\t0\t\n2\n"
)]
#[case::packed_bits("1\n0100\n0001\n1000\n0010\n10\n0010\n1000\n0001\n0100\n")]
#[case::numpy(
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n¶[[0 0 1 0]\n [1 0 0 0]\n [0 0 0 1]\n [0 1 0 0]]\n"
)]
#[case::cells(
    "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']\n¶[['.','.','Q','.'],['Q','.','.','.'],['.','.','.','Q'],['.','Q','.','.']]"
)]
#[case::stars(".*..\n...*\n*...\n..*.\n¶********\n**Q*\nQ***\n***Q\n*Q**\n")]
#[case::coloured(".\x1b[1;31mQ\x1b[0m..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..")]
#[case::columns("Enter n: 4\n1: 1 3 0 2\n¶2) 2,0,3,1\n2 solutions in 0.5 s\n")]
#[case::csv_header("q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n")]
#[case::numbered("1. 2 4 1 3\n2. 3 1 4 2\n")]
#[case::floats("[1. 3. 0. 2.]\n¶2.0,0.0,3.0,1.0\n")]
#[case::tuples("(1, 3, 0, 2)\n(2, 0, 3, 1)\n")]
#[case::one_line("[2 4 1 3 ] [3 1 4 2 ] ")]
#[case::wrapped("[\n [\n  2,\n  4,\n  1,\n  3\n ],\n [3, 1,\n 4, 2]\n]")]
#[case::minizinc("q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========\n")]
#[case::algebraic("A2, B4, C1, D3\n¶c4 a3 d2 b1")]
#[case::fen("25/12/2026\n1Q2/3Q/Q3/2Q1 w - - 0 1\n2q1/q3/3q/1q2")]
#[case::fens_on_a_line("1Q2/3Q/Q3/2Q1, 2Q1/Q3/3Q/1Q2")]
#[case::pgn("[Date \"2026.12.25\"]\n[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 1\"]\n*\n[FEN \"2Q1/Q3/3Q/1Q2 b - - 0 1\"]")]
#[case::two_forms("1 3 0 2\n¶c4 a3 d2 b1")]
#[case::named_pieces("Qb4, Qd3, Qa2, Qc1\n¶QC4 QA3 QD2 QB1")]
#[case::dashes("1-3-0-2\n¶2 -> 0 -> 3 -> 1")]
#[case::digits("1302\nSolution 2: 2031\n1000 steps")]
#[case::letters("b d a c\n¶C, A, D, B")]
#[case::a_column_on_each_line("Solution 1\n2\n4\n1\n3\n\nSolution 2\n3\n1\n4\n2\n")]
#[case::own_numbers("1 2 4 1 3\n2 3 1 4 2\n")]
#[case::pandas(",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1\n")]
#[case::frames_of_one_row("   0  1  2  3\n0  1  3  0  2\n\n¶,0,1,2,3\n0,2,0,3,1\n")]
#[case::r_lists("[[99]]\n[1] 2 4 1 3\n\n[[100]]\n[1] 3 1 4 2\n")]
#[case::r_matrix("     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2\n")]
#[case::tables_with_an_index(
    "  row col\n1   1   2\n2   2   4\n3   3   1\n4   4   3\n\n¶,x,y\n0,0,2\n1,1,0\n2,2,3\n3,3,1\n"
)]
#[case::tables_that_number_the_queens(
    "   queen  row  col\n0  1  0  1\n1  2  1  3\n2  3  2  0\n3  4  3  2\n¶x,y\n0,2\n1,0\n2,3\n3,1\n"
)]
#[case::markdown_lists(
    "| 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|\n| 1 | 3 | 0 | 2 |\n\n\
     ¶| 0 | 1 | 2 | 3 |\n|---|---|---|---|\n| 0 | 0 | 1 | 0 |\n| 1 | 0 | 0 | 0 |\n| 0 | 0 | 0 | 1 |\n| 0 | 1 | 0 | 0 |\n"
)]
#[case::header_of_squares("c1,c2,c3,c4\n2,4,1,3\n3,1,4,2\n")]
#[case::two_lists_on_a_line("1,3,0,2 2,0,3,1")]
#[case::pairs("(0,1) (1,3) (2,0) (3,2)\n(3,1) (0,2) (1,0) (2,3)")]
#[case::nested_pairs("[[[0, 1], [1, 3], [2, 0], [3, 2]], [[0, 2], [1, 0], [2, 3], [3, 1]]]")]
#[case::pairs_on_lines("Solution 1\n0 1\n1 3\n2 0\n3 2\nSolution 2\n0 2\n1 0\n2 3\n3 1\n")]
#[case::pairs_run_together("1,2\n2,4\n3,1\n4,3\n1,3\n2,1\n3,4\n4,2\n")]
#[case::pairs_with_letters("(1, B) (2, D) (3, A) (4, C)\n(1, C) (2, A) (3, D) (4, B)")]
#[case::dictionaries("{0: 1, 1: 3, 2: 0, 3: 2}\n¶{'1': 3, '2': 1, '3': 4, '4': 2}")]
#[case::assignments("q[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3\n\n¶q1=3 q2=1 q3=4 q4=2")]
#[case::sentences(
    "Queen 1 is in row 1, column 2\nQueen 2 is in row 2, column 4\nQueen 3 is in row 3, column 1\nQueen 4 is in row 4, column 3\n\
     ¶Next\ncolumn 2, row 0\ncolumn 0, row 1\ncolumn 3, row 2\ncolumn 1, row 3"
)]
#[case::other_symbols(". X . .\n. . . X\nX . . .\n. . X .\n\n¶OOXO\nXOOO\nOOOX\nOXOO")]
#[case::emoji("⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜\n\n¶X X Q X\nQ X X X\nX X X Q\nX Q X X")]
#[case::numbered_queens(
    "0 1 0 0\n0 0 0 2\n3 0 0 0\n0 0 4 0\n\n¶[[False, False, True, False], [True, False, False, False], [False, False, False, True], [False, True, False, False]]"
)]
#[case::any_labels("1\t.Q..\n3\t...Q\n0\tQ...\n2\t..Q.\n¶Row 0: ..Q.\nRow 1: Q...\nRow 2: ...Q\nRow 3: .Q..")]
#[case::labelled_bits(
    "  0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0\n  0 1 2 3\n0 0 0 1 0\n1 1 0 0 0\n2 0 0 0 1\n3 0 1 0 0\n"
)]
#[case::labels_all_around(
    "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d\n\n¶\t1\t2\t3\t4\n\n1\t-\t-\tQ\t-\t\n\n2\tQ\t-\t-\t-\t\n\n3\t-\t-\t-\tQ\t\n\n4\t-\tQ\t-\t-\t"
)]
#[case::terminal(
    "Solution 1\n 4 · ♕ · ·\n 3 · · · ♛\n 2 ♛ · · ·\n 1 × · ♛ ·\n   a b c d\n\n¶Solution 2\n 4     ♛\n 3 ♛   × ×\n 2       ♛\n 1   ♛\n   a b c d\n"
)]
#[case::blank_cells("[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n\n¶ .Q.\nQ . \n . Q\n.Q. \n")]
#[case::wide_cells(
    "|___|_Q_|___|___|\n|___|___|___|_Q_|\n|_Q_|___|___|___|\n|___|___|_Q_|___|\n\n¶-- -- Q --\nQ -- -- --\n-- -- -- Q\n-- Q -- --"
)]
#[case::markdown(
    "| |a|b|c|d|\n|---|---|---|---|---|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |\n\n¶   |   | Q |   \n Q |   |   |   \n   |   |   | Q \n   | Q |   |   \n"
)]
#[case::inner_bars(
    "--- 1 ---\n  | Q |   |  \n  |   |   | Q\nQ |   |   |  \n  |   | Q |  \n¶--- 2 ---\n..Q.\nQ...\n...Q\n.Q..\n"
)]
#[case::short_facts("q(0,1).\nq(1,3).\nq(2,0).\nq(3,2).\n\n¶R1C3 R2C1 R3C4 R4C2")]
#[case::empty_rows_of_a_spreadsheet("row,column\n1,2\n2,4\n3,1\n4,3\n,\n,\n1,3\n2,1\n3,4\n4,2\n,\n,\n")]
#[case::round_numbers(
    "Solution: 10000\n.Q..\n...Q\nQ...\n..Q.\nsteps = 100000\n\n10001\n..Q.\nQ...\n...Q\n.Q.."
)]
#[case::short_headings("No. 1\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n¶2 of 2\n..Q.\nQ...\n...Q\n.Q..")]
#[case::dotted_rules("4 4\n...\n.Q..\n...Q\nQ...\n..Q.\n..........\n..Q.\nQ...\n...Q\n.Q..\n...")]
#[case::named_queens(".  Q1 .  .\n.  .  .  Q2\nQ3 .  .  .\n.  .  Q4 .\n\n¶Q1,Q2,Q3,Q4\n3,1,4,2")]
#[case::wrapped_numbers(
    "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]\n¶[Some(2), Some(0), Some(3), Some(1)]"
)]
#[case::objects(
    r#"[{"row":0,"col":1},{"row":1,"col":3},{"row":2,"col":0},{"row":3,"col":2}]
¶[{'x': 0, 'y': 2}, {'x': 1, 'y': 0}, {'x': 2, 'y': 3}, {'x': 3, 'y': 1}]"#
)]
#[case::negated_atoms(
    "queen(1,2) -queen(1,1) queen(2,4) queen(3,1) queen(4,3)\n¶-q(1,1) q(1,3) q(2,1) q(3,4) q(4,2)"
)]
#[case::truth_values(
    "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]\n\
     [[False, False, True, False], [True, False, False, False], [False, False, False, True], [False, True, False, False]]"
)]
#[case::smart_quotes("[[“.Q..”,“...Q”,“Q...”,“..Q.”]]\n¶[‘..Q.’, ‘Q...’, ‘...Q’, ‘.Q..’]")]
#[case::blank_lines_among_pairs("row,col\n0,1\n\n1,3\n2,0\n3,2\n\n0,2\n1,0\n,\n2,3\n3,1\n")]
#[case::packed_markdown(
    "| | a | b | c | d |\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | |Q|\n|2|Q| | | |\n|1| | |Q| |\n\n\
     ¶|a|b|c|d|\n|-|-|-|-|\n| | |Q| |\n|Q| | | |\n| | | |Q|\n| |Q| | |\n"
)]
#[case::statistics(
    "ACE v2.6\n  run1  dpts:0..2  effs:157  asgs:(10,noefs=0,fails=5)  fails:5  wck:0.07\n\
     v  <instantiation id='sol1' type='solution'> <list> q[] </list> <values> 1 3 0 2 </values> </instantiation>\n\
     run2  dpts:0..3  effs:431  asgs:(8,noefs=0,fails=5)  fails:15  wck:0.10  sols:1\nSolution 2 of 2 (n = 4)\n\
     v  <instantiation> <list> q[] </list> <values> 2 0 3 1 </values> </instantiation>\ns SATISFIABLE\n\
     v  <instantiation> <list> q[] </list> <values> 2 0 3 1 </values> </instantiation>\n"
)]
#[case::frames(
    "######\n#.Q..#\n#...Q#\n#Q...#\n#..Q.#\n######\n\n######\n#..Q.#\n#Q...#\n#...Q#\n#.Q..#\n######\n"
)]
#[case::blank_strings(
    "[[' ', 'Q', ' ', ' '], [' ', ' ', ' ', 'Q'], ['Q', ' ', ' ', ' '], [' ', ' ', 'Q', ' ']]\n\
     [[' ', ' ', 'Q', ' '],\n ['Q', ' ', ' ', ' '],\n [' ', ' ', ' ', 'Q'],\n [' ', 'Q', ' ', ' ']]"
)]
#[case::r_vectors("[1] 2 4 1 3\n[1] 3 1\n[3] 4 2\n")]
#[case::log(
    "2026-01-02 03:04:05,678 INFO found [1, 3, 0, 2]\n2026-01-02 03:04:05,679 INFO found [2, 0, 3, 1]\n"
)]
#[case::side_by_side(".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n")]
#[case::spaced_side_by_side(". Q . .   . . Q .\n. . . Q   Q . . .\nQ . . .   . . . Q\n. . Q .   . Q . .\n")]
#[case::flat(".Q.....QQ.....Q.\n¶[0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0]")]
#[case::prompt(
    "Enter n: .Q..\n...Q\nQ...\n..Q.\n2026-01-02 00:00:01 version 1.2.3 (1/2)\n..Q.\nQ...\n...Q\n.Q.."
)]
#[case::clingo(
    "clingo version 5.4.1\nSolving...\nAnswer: 1\nqueen(2,4) queen(1,2) queen(3,1) queen(4,3)\n¶Answer: 2\n\
     row(1) row(2) row(3) row(4) free(1,1) q(1,3) d1(1,1,4) q(2,1) q(3,4) q(4,2) free(1,2)\nSATISFIABLE\n\n\
     Models       : 2\nTime         : 0.001s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)"
)]
#[case::xcsp3(
    "c hello\nv <instantiation id='sol1' type='solution' >\nv \t<list>q[0] q[1] q[2] q[3] z </list>\nv \t<values>1 3 0 2 7</values>\n\
     v </instantiation>\n¶s SATISFIABLE\n<instantiation><list> q[][] </list><values> 0x2 1 0 1 0x6 1 0 1 0x2 </values></instantiation>"
)]
#[case::savile_row(
    "language ESSENCE' 1.0\n$ Minion SolverNodes: 4\nletting q1 be [1, 3, 0, 2;int(0..3)]\nletting q2 be [1, 2, -2, -1;int(0..3)]\n\
     ¶language ESSENCE' 1.0\nletting q1 be [[false, false, true, false;int(0..3)], \n[true, false, false, false;int(0..3)], \n\
     [false, false, false, true;int(0..3)], \n[false, true, false, false;int(0..3)];int(0..3)]"
)]
#[case::conjure(
    "language Essence 1.3\n\nletting q be\n    function(1 --> 2, 2 --> 4,\n    3 --> 1, 4 --> 3)\n\
     ¶letting q be relation((1, 3), (2, 1), (3, 4), (4, 2))\n$ Visualisation for q\n$ 1 3\n$ 2 1\n$ 3 4\n$ 4 2"
)]
#[case::conjure_json(
    r#"{"q": {"1": 2, "2": 4, "3": 1, "4": 3}}
¶{"q": {"1": {"1": 0, "2": 0, "3": 1, "4": 0}, "2": {"1": 1, "2": 0, "3": 0, "4": 0}, "3": {"1": 0, "2": 0, "3": 0, "4": 1}, "4": {"1": 0, "2": 1, "3": 0, "4": 0}}}"#
)]
#[case::minizinc_arrays(
    "q = array1d(1..4, [2, 4, 1, 3]);\n% time elapsed: 0.36 s\n----------\n¶q = \n[|    0: 1: 2: 3: \n | 0: 0, 0, 1, 0\n | 1: 1, 0, 0, 0\n | 2: 0, 0, 0, 1\n | 3: 0, 1, 0, 0\n |];\n"
)]
#[case::minizinc_stream(
    r#"{"type": "solution", "output": {"default": ".Q..\n...Q\nQ...\n..Q.\n", "raw": ".Q..\n...Q\nQ...\n..Q.\n"}}
¶{"type": "statistics", "statistics": {"nodes": 1, "failures": 2, "restarts": 0}}
{"type": "solution", "output": {"dzn": "q = [0: 2, 1: 0, 2: 3, 3: 1];\n"}}"#
)]
fn reads(#[case] text: &str) {
    let both = [[1, 3, 0, 2], [2, 0, 3, 1]];
    for bytes in saved(&text.replace('¶', "")) {
        assert_eq!(as_file(&bytes, None), both);
        assert_eq!(as_file(&bytes, Some(4)), both);
    }
    let (task, boards) = if text.contains('¶') { (Task::Any, 1) } else { (Task::List, 2) };
    for (part, expected) in text.split('¶').zip(both.chunks(boards)) {
        for bytes in saved(part) {
            assert_eq!(as_file(&bytes, None), expected);
            assert_eq!(as_output(&bytes, &[4], task), expected);
            assert_eq!(as_output(&bytes, &KNOWN_SIZES, task), expected);
        }
    }
}

/// What a function returns is one board, as JSON.
#[rstest]
fn a_returned_value_reads_as_its_text_does(
    #[values(
        r#"[".Q..", "...Q", "Q...", "..Q."]"#,
        r#"["-Q--", "---Q", "Q---", "--Q-"]"#,
        r#"[["", "Q", "", ""], ["", "", "", "Q"], ["Q", "", "", ""], ["", "", "Q", ""]]"#,
        "[[false, true, false, false], [false, false, false, true], [true, false, false, false], [false, false, true, false]]",
        "[0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]",
        "[1, 3, 0, 2]",
        "[2, 4, 1, 3]",
        "[[0, 1], [1, 3], [2, 0], [3, 2]]",
        r#"[{"row": 1, "col": 2}, {"row": 2, "col": 4}, {"row": 3, "col": 1}, {"row": 4, "col": 3}]"#,
        r#"{"0": 1, "1": 3, "2": 0, "3": 2}"#,
        r#""b4 d3 a2 c1""#,
        r#""1Q2/3Q/Q3/2Q1""#
    )]
    json: &str,
) {
    let first = [[1, 3, 0, 2]];
    assert_eq!([returned::board(json, 4).unwrap().0], first);
    assert_eq!(as_file(json.as_bytes(), None), first);
    assert_eq!(as_output(json.as_bytes(), &[4], Task::Any), first);
}

#[rstest]
fn the_board_of_one_square_may_be_returned_in_any_form(
    #[values(
        r#"["Q"]"#,
        "[[true]]",
        "[0]",
        "[1]",
        "[[0, 0]]",
        r#"[{"row": 1, "col": 1}]"#,
        r#""a1""#,
        r#""0""#
    )]
    json: &str,
) {
    assert_eq!(returned::board(json, 1), Ok((vec![0], None)));
}

fn saved(text: &str) -> [Vec<u8>; 4] {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        text.into(),
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{}", text.replace('\n', "\r")).into(),
        utf16,
    ]
}
