//! Instances as people save them, and as `convert` writes them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens_core::{Diagonal, Problem};
use queens_formats::{
    ExportFormat, FirstDiagonals, InstanceReader, ManifestRow, ProblemJson, SatAnswer, read_manifest,
    read_sat_answer,
};
use queens_sys::decode::read_text;
use rstest::rstest;

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Problem, String>> {
    let reader = InstanceReader { format: None, first_diagonals: Some(FirstDiagonals::All) };
    let instances = reader.read(&read_text(bytes.as_ref(), u64::MAX).unwrap());
    instances.into_iter().map(|instance| instance.map_err(|error| error.to_string())).collect()
}

fn problem(size: u32, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Problem {
    Problem::new(size).with_queens(queens.to_vec()).unwrap().with_blocked(blocked.to_vec()).unwrap()
}

fn written(format: ExportFormat, problem: &Problem) -> String {
    let mut bytes = Vec::new();
    format.write(problem, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// `text` reads as `expected`, however it is saved.
fn assert_reads(text: &str, expected: &[Problem]) {
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', " \n\n"),
        format!("\u{feff}\n{text}\n\n"),
    ];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let expected: Vec<_> = expected.iter().cloned().map(Ok).collect();
        assert_eq!(read(&bytes), expected, "{}", bytes.escape_ascii());
    }
}

#[rstest]
#[case::packed(".Q..\n....\n...#\n....")]
#[case::spaced("- q - -\n- - - -\n- - - X\n- - - -\n")]
#[case::typed_both_ways(".Q..\n. . . .\n.. .#\n....")]
#[case::titled("# Puzzle 3, by Max\n_♛__\n____\n___*\n____\n")]
#[case::size_as_title("n = 4\n.♕..\n....\n...x\n....\n")]
#[case::commas("Title,,,\n,Q,,\n,,,\n,,,#\n,,,\n")]
#[case::semicolons("sep=;\n\"\";\"Q\";\"\";\"\"\n;;;\n;;;x\n;;;")]
#[case::tabs("\tQ\t\t\n\t\t\t\n\t\t\t#\n\t\t\t\n")]
#[case::spelled_and_padded(".,Q,.,.,,\n.,.,.,.,,\n.,.,.,#,,\n.,.,.,.,,\n")]
#[case::labelled("  a b c d\n4 . Q . .\n3 . . . .\n2 . . . #\n1 . . . .\n  a b c d")]
#[case::labelled_blanks(",a,b,c,d\n4,,Q,,\n3,,,,\n2,,,,#\n1,,,,")]
#[case::numbered("  0 1 2 3\n0 0 1 0 0\n1 0 0 0 0\n2 0 0 0 #\n3 0 0 0 0")]
#[case::bars(
    "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   |   |\n|   |   |   | x |\n|   |   |   |   |\n"
)]
#[case::terminal("Solution 1\n 4 · ♕ · ·\n 3 · · · ·\n 2 · · · ×\n 1 · · · ·\n   a b c d\n")]
#[case::ruled_title("Puzzle\n------\n-Q--\n----\n---#\n----\n")]
#[case::uva("4\n.Q..\n....\n...*\n....\n0\n")]
#[case::csplib("letting n = 4\nletting init = [[0,1]]\nletting blocks = [[3,4],\n]")]
#[case::essence(
    "language Essence 1.3\n$ a comment\nLETTING init BE {(0, 1)}\nletting n be 4\nletting blocks be [[3,4]]"
)]
#[case::minizinc("% a comment\nn = 4; /* another */\ninit = [| 0, 1 |];\nblocks = [| 3,4 | 3,4 |];\n")]
#[case::json("{\"blocked\": [[2,3]],\n \"n\": 4, \"queens\": [[0,1]]}")]
fn reads_a_queen_and_a_blocked_square(#[case] text: &str) {
    assert_reads(text, &[problem(4, &[(0, 1)], &[(2, 3)])]);
}

#[rstest]
#[case::grid("#...\n....\n....\n....\n\n..\n.#\n")]
#[case::titled("First\n#...\n....\n....\n....\nSecond\n..\n.#\n")]
#[case::uva("4\n*...\n....\n....\n....\n2\n..\n.*\n0\n")]
#[case::holes("4 1\n0 0\n2 1\n1 1\n0 0\n")]
#[case::param("letting n = 4\nletting blocks = [[1,1],\n]letting n = 2\nletting blocks = [[2,2]]")]
#[case::json_lines("{\"n\":4,\"blocked\":[[0,0]]}\n{\"n\":2,\"blocked\":[[1,1]]}\n")]
#[case::json_array("[{\"n\":4,\"blocked\":[[0,0]]},\n{\"n\":2,\"blocked\":[[1,1]]}]")]
fn reads_several(#[case] text: &str) {
    assert_reads(text, &[problem(4, &[], &[(0, 0)]), problem(2, &[], &[(1, 1)])]);
}

#[test]
fn reads_fen_with_wide_gaps() {
    let text = "Puzzles\n8/8/8/3Q4/1q6/8/8/8 w - - 0 1\n10Q/11/11/11/11/11/11/11/11/11/11\n";
    assert_reads(text, &[problem(8, &[(3, 3), (4, 1)], &[]), problem(11, &[(0, 10)], &[])]);
}

#[rstest]
#[case::bits("0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n1000\n0000\n0000\n0001\n")]
#[case::a_line_each("['.Q..', '....', '....', '....']\n['Q...', '....', '....', '...Q']")]
#[case::packed_markdown(
    "| | a | b | c | d |\n|-|-|-|-|-|\n|4| |Q| | |\n|3| | | | |\n|2| | | | |\n|1| | | | |\n\n\
     |a|b|c|d|\n|-|-|-|-|\n|Q| | | |\n| | | | |\n| | | | |\n| | | |Q|"
)]
#[case::side_by_side(".Q.. Q...\n.... ....\n.... ....\n.... ...Q")]
#[case::fens_on_a_line("1Q2/4/4/4 w - - 0 1, Q3/4/4/3Q")]
#[case::pgn(
    "[Event \"A/B/C\"]\n[Date \"2026/12/25\"]\n[FEN \"1Q2/4/4/4 w - - 0 1\"]\n\n*\n[FEN \"Q3/4/4/3Q w - - 0 1\"]"
)]
#[case::squares("Two puzzles\nn = 4\nQb4\n4: a4, d1")]
fn reads_every_position(#[case] text: &str) {
    assert_reads(text, &[problem(4, &[(0, 1)], &[]), problem(4, &[(0, 0), (3, 3)], &[])]);
}

#[rstest]
#[case("4/4/4/4 4/1Q2/4", "line 1, column 9: this rank has 4 squares")]
#[case("....\n....\n....\n....\n\nPuzzle 2\n\n", "line 6, column 1: `Puzzle 2` is not a row of cells")]
fn what_stands_beside_a_position_is_not_dropped(#[case] text: &str, #[case] expected: &str) {
    let instances = read(text);
    assert!(matches!(&instances[..], [Ok(_), Err(error)] if error.starts_with(expected)), "{instances:?}");
}

#[test]
fn a_problem_from_inside_another_document_is_an_instance() {
    let sample = r#"{"n":8,"queens":[[4,1]],"blocked":[],"excluded_sums":[2],"excluded_differences":[7]}"#;
    let diagonals = [Diagonal::Sum(2), Diagonal::Difference(7)];
    let expected = problem(8, &[(4, 1)], &[]).with_excluded_diagonals(diagonals).unwrap();
    assert_eq!(serde_json::to_string(&ProblemJson::from(&expected)).unwrap(), sample);
    assert_eq!(serde_json::from_str::<ProblemJson>(sample).unwrap().try_into(), Ok(expected.clone()));

    let sorted_and_indented = format!("{:#}", sample.parse::<serde_json::Value>().unwrap());
    assert_reads(&format!("{sample}\n{sorted_and_indented}"), &[expected.clone(), expected]);
    let error = read(sorted_and_indented.replace('7', "70")).remove(0).unwrap_err();
    assert!(error.starts_with("line 4, column 5: "), "{error}");
}

#[test]
fn version_1_of_our_json_stays_readable() {
    let sample = r#"{"version":1,"n":8,"queens":[[4,1]],"blocked":[[0,3]],"excluded_diagonals":{"sum":[2],"difference":[7]}}"#;
    let diagonals = [Diagonal::Sum(2), Diagonal::Difference(7)];
    let expected = problem(8, &[(4, 1)], &[(0, 3)]).with_excluded_diagonals(diagonals).unwrap();
    assert_eq!(written(ExportFormat::Json, &expected).trim_end(), sample);
    assert_reads(sample, &[expected]);
}

#[test]
fn a_list_of_diagonals_needs_a_prefix_length() {
    let text = "n = 4\nnumdiags = 3\ndiags = [[4, 1], [2, 0], [0, 1]]";
    let read = |first_diagonals| InstanceReader { format: None, first_diagonals }.read(text).remove(0);
    let two = read(Some(FirstDiagonals::Only(2))).unwrap();
    assert_eq!(two.excluded_diagonals(), [Diagonal::Sum(4), Diagonal::Difference(2)]);
    for first in [None, Some(FirstDiagonals::Only(99))] {
        let error = read(first).unwrap_err();
        assert!(error.is_about_first_diagonals() && error.message.contains("diagonals"), "{error}");
    }
    assert!(read(Some(FirstDiagonals::Only(4))).unwrap_err().message.contains("lists only 3"));
}

#[rstest]
#[case("", "line 1, column 1: it is empty")]
#[case("hello there", "line 1, column 1: `hello there` starts no known format")]
#[case("...\n....\n....\n....", "line 1, column 1: row 0 has 3 cells, not 4")]
#[case("....\n. . . . .\n....\n....", "line 2, column 1: row 1 has 5 cells, not 4")]
#[case("....\n....\n....", "line 1, column 1: the grid has 3 rows, not 4")]
#[case(",Q,\n,,\n,,\n,,", "line 4, column 1: the grid has 4 rows, not 3 (a row of only")]
#[case("....\n.♛?.\n....\n....", "line 2, column 3: unknown cell `?`")]
#[case("1,.,Q,.\n2,.,.,.\n3,.,.,.\n4,.,.,.", "line 4, column 3: the grid has 4 rows, not 3")]
#[case("-;-;#;-\n#;-;-;-\n-;?;-;#\n-;-;#;-", "line 3, column 3: unknown cell `?`")]
#[case("[ ][ ][ ][ ]\n".repeat(5).leak(), "line 5, column 1: the grid has 5 rows, not 4")]
#[case("....\nabcd\n....\n....", "line 2, column 1: unknown cell `a`")]
#[case("3\n...\n...\n0", "line 2, column 1: the grid has 2 rows, not 3")]
#[case("3\n..\n..\n0", "line 1, column 1: n is 3, but the grid has 2 rows")]
#[case("b4 d5", "line 1, column 1: squares do not show the size")]
#[case("99999999999\n.", "line 1, column 1: n = 99999999999 is too large")]
#[case("4 1\n4 0\n", "line 2, column 1: square 4,0 is off the 4×4 board")]
#[case("4 1\n0 -1\n", "line 2, column 3: expected a hole's row and column")]
#[case("4 999999999999\n0 0\n", "line 1, column 1: the file ends after 1 hole")]
#[case(
    "n = 4\nblocks = [[1,1], [0,1]]",
    "line 2, column 18: square 0,1 is off the 4×4 board: rows and columns count from 1"
)]
#[case("n = 4\nwalls = [[1,1]]", "line 2, column 1: unknown key `walls`")]
#[case("n = 4 init = [] init = []", "line 1, column 17: `init` is given twice")]
#[case("n = 4 numdiags = 2 diags = [[1,1]]", "line 1, column 18: numdiags is 2, but diags lists 1")]
#[case("n = 4 diags = [[7,1]]", "line 1, column 16: diagonal 7 is off the 4×4 board")]
#[case("n = -4", "line 1, column 5: expected a whole number")]
#[case(&format!("n = 4 init = {}", "[".repeat(100_000)), "line 1, column 16: expected a whole number")]
#[case("{\"n\": 4,\n \"queens\": [[0,0], [0,4]]}", "line 2, column 20: square 0,4 is off")]
#[case("{\"n\": 4, \"walls\": []}", "line 1, column 16: unknown field `walls`")]
#[case("{\"version\": 2, \"size\": 4}", "line 1, column 1: this instance has version 2")]
#[case(&format!("{{\"n\": 4, \"queens\": {}", "[".repeat(100_000)), "line 1, column 100019: EOF")]
#[case("n = 4; blocked = [| 1,1 |];", "line 1, column 18: `queens` is missing")]
#[case("QQ/QQQ", "line 1, column 4: this rank has 3 squares")]
#[case("4/4/3/4", "line 1, column 5: this rank has 3 squares")]
#[case("4/1K2/4/4", "line 1, column 4: unknown piece `K`")]
fn refuses(#[case] text: &str, #[case] expected: &str) {
    let instances = read(text);
    assert!(matches!(&instances[..], [Err(error)] if error.starts_with(expected)), "{instances:?}");
}

#[rstest]
#[case::grid("..\n..\n\n...\n.?.\n...\n\n..\n..\n")]
#[case::uva("2\n..\n..\n3\n...\n2\n..\n..\n0\n")]
#[case::holes("2 0\n3 2\n9 9\n0 0\n2 0\n0 0\n")]
#[case::param("n = 2\nn = 3 init = [[0 oops\nn = 2")]
#[case::json("{\"n\":2} {\"n\":-3} {\"n\":2}")]
#[case::json_lines("{\"n\":2}\n{\"n\":3\n{\"n\":2}")]
#[case::fen("2/2\n3/3\n2/2\n")]
fn a_bad_instance_loses_no_others(#[case] text: &str) {
    let instances: Vec<Option<Problem>> = read(text).into_iter().map(Result::ok).collect();
    assert_eq!(instances, [Some(Problem::new(2)), None, Some(Problem::new(2))]);
}

#[rstest]
#[case("file\tfirst_diagonals\tsolvable\tnote\na b.param\t6\t1\tx\nc.txt\t\t\t\n\nd.txt\t\tmaybe\n", 5)]
#[case("My set;;\n\nSolvable;First diagonals;File\nTRUE;6;\"a b.param\"\n;;\n;;c.txt\nmaybe;;d.txt", 7)]
fn reads_a_manifest(#[case] text: &str, #[case] bad_line: u64) {
    let rows = read_manifest(text).unwrap();
    let row = |file: &str, first_diagonals, solvable| {
        Ok(ManifestRow { file: file.into(), first_diagonals, solvable })
    };
    assert_eq!(
        rows[..2],
        [row("a b.param", Some(FirstDiagonals::Only(6)), Some(true)), row("c.txt", None, None)]
    );
    assert_eq!(rows[2].as_ref().unwrap_err().place.line, bad_line);
    assert!(read_manifest("name\tanswer\n").is_err());
}

#[test]
fn a_manifest_may_have_whole_numbers_as_floats() {
    let read = |row: &str| read_manifest(&format!("file,first_diagonals,solvable\n{row}")).unwrap().remove(0);
    assert_eq!(read("a.0,6.0,1.0").unwrap(), read("a.0,6,1").unwrap());
    assert!(read("a,6.5,1").is_err());
}

#[test]
fn reads_a_sat_solvers_answer() {
    let read = |text: &str| {
        read_sat_answer(text, &Problem::new(4)).map(|answer| answer.map_err(|error| error.to_string()))
    };
    let board = Some(Ok(SatAnswer::Board(vec![1, 3, 0, 2])));
    assert_eq!(read("c hello\ns SATISFIABLE\nv -1 2 -3 8\nv 9 15 -16 0\n"), board);
    assert_eq!(read("SAT\n2 8 9 15 0\n"), board);
    assert_eq!(read("s UNSATISFIABLE\n"), Some(Ok(SatAnswer::Unsatisfiable)));
    assert_eq!(read("s UNKNOWN\n"), Some(Ok(SatAnswer::Unknown)));
    assert_eq!(read("1 3 0 2\n"), None);
    for (values, error) in
        [("", "no model"), ("v 1 2 0", "share a row"), ("v 2 0", "no queen"), ("v 17 0", "not a literal")]
    {
        assert!(read(&format!("s SATISFIABLE\n{values}")).unwrap().unwrap_err().contains(error));
    }
}

#[rstest]
#[case(ExportFormat::Dimacs, [500, 100_000_000])]
#[case(ExportFormat::Grid, [0, 10_001])]
#[case(ExportFormat::Uva, [0, 10_001])]
fn a_size_that_the_format_cannot_hold_is_refused_unwritten(
    #[case] format: ExportFormat,
    #[case] sizes: [u32; 2],
) {
    for size in sizes {
        let mut bytes = Vec::new();
        assert!(format.write(&Problem::new(size), &mut bytes).is_err());
        assert!(bytes.is_empty());
    }
}

#[test]
fn a_grid_has_every_constraint_as_blocked_squares() {
    let problem = problem(4, &[(1, 3)], &[(3, 1)]).with_excluded_diagonals([Diagonal::Sum(0)]).unwrap();
    assert_eq!(written(ExportFormat::Grid, &problem), "*...\n***.\n....\n.*..\n");
    assert_eq!(written(ExportFormat::Uva, &problem), "4\n*...\n***.\n....\n.*..\n0\n");
}

#[test]
fn minizincs_data_has_every_key() {
    let problem = problem(4, &[(1, 3), (2, 0)], &[]).with_excluded_diagonals([Diagonal::Sum(0)]).unwrap();
    let expected = "n = 4;\nqueens = [| 1, 3 | 2, 0 |];\nblocked = [||];\n\
                    excluded_sums = [0];\nexcluded_differences = [];\n";
    assert_eq!(written(ExportFormat::Dzn, &problem).split_once('\n').unwrap().1, expected);
}

fn problems(largest: u32) -> impl Strategy<Value = Problem> {
    (1..=largest).prop_flat_map(|size| {
        let squares = |most: usize| prop::collection::vec((0..size, 0..size), 0..=most);
        let index = || 0..2 * u64::from(size) - 1;
        let diagonal = prop_oneof![index().prop_map(Diagonal::Sum), index().prop_map(Diagonal::Difference)];
        (squares(2), squares(4), prop::collection::vec(diagonal, 0..3)).prop_map(
            move |(queens, blocked, diagonals)| {
                problem(size, &queens, &blocked).with_excluded_diagonals(diagonals).unwrap()
            },
        )
    })
}

/// Every way to go on from `chosen` that satisfies the clauses, as the signed variables.
fn models(clauses: &[Vec<i64>], variables: i64, chosen: &mut Vec<i64>) -> Vec<Vec<i64>> {
    if clauses.iter().any(|clause| clause.iter().all(|literal| chosen.contains(&-literal))) {
        return Vec::new();
    }
    let next = chosen.len() as i64 + 1;
    if next > variables {
        return vec![chosen.clone()];
    }
    let mut with = |literal: i64| {
        chosen.push(literal);
        (models(clauses, variables, chosen), chosen.pop()).0
    };
    [with(next), with(-next)].concat()
}

/// Every solution that goes on from `above`, in order.
fn solutions(problem: &Problem, above: &[u32]) -> Vec<SatAnswer> {
    let row = above.len() as u32;
    if row == problem.size() {
        return vec![SatAnswer::Board(above.to_vec())];
    }
    let safe =
        |&column: &u32| (0..).zip(above).all(|(up, &queen)| ![0, row - up].contains(&queen.abs_diff(column)));
    problem
        .allowed_columns(row)
        .filter(safe)
        .flat_map(|column| solutions(problem, &[above, &[column]].concat()))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(problems in prop::collection::vec(problems(3000), 1..4)) {
        for format in [ExportFormat::Json, ExportFormat::Param] {
            let text: String = problems.iter().map(|problem| written(format, problem)).collect();
            prop_assert_eq!(read(text), problems.iter().cloned().map(Ok).collect::<Vec<_>>());
        }
    }

    #[test]
    fn minizincs_data_reads_back_with_no_option(problem in problems(3000)) {
        prop_assert_eq!(InstanceReader::default().read(&written(ExportFormat::Dzn, &problem)), [Ok(problem)]);
    }

    #[test]
    fn a_written_grid_reads_back_with_the_same_solutions(problem in problems(7)) {
        for format in [ExportFormat::Grid, ExportFormat::Uva] {
            let instances = read(written(format, &problem)).into_iter();
            let found: Vec<_> = instances.map(|instance| instance.map(|back| solutions(&back, &[]))).collect();
            prop_assert_eq!(found, [Ok(solutions(&problem, &[]))]);
        }
    }

    #[test]
    fn any_grid_reads_back(
        cells in (2..9usize).prop_flat_map(|n| prop::collection::vec(prop::collection::vec(0..6usize, n), n)),
        (separator, free) in prop::sample::select(&[("", "."), (" ", "-"), (",", ""), (";", "_"), ("\t", ""), ("\t", ".")][..]),
    ) {
        let symbols = ["Q", "x", free, free, free, free];
        let rows = cells.iter().map(|row| row.iter().map(|&cell| symbols[cell]).collect::<Vec<_>>().join(separator));
        let with = |kind: usize| -> Vec<(u32, u32)> {
            let squares = (0..).zip(&cells).flat_map(|(row, cells)| (0..).zip(cells).map(move |(column, &cell)| (row, column, cell)));
            squares.filter(|square| square.2 == kind).map(|(row, column, _)| (row, column)).collect()
        };
        let text = rows.collect::<Vec<_>>().join("\n");
        prop_assert_eq!(read(&text), [Ok(problem(cells.len() as u32, &with(0), &with(1)))], "{:?}", text);
    }

    #[test]
    fn the_models_of_the_cnf_are_the_solutions(problem in problems(5)) {
        let cnf = written(ExportFormat::Dimacs, &problem);
        let mut lines = cnf.lines().filter(|line| !line.starts_with('c'));
        let numbers = |line: &str| -> Vec<i64> { line.split(' ').flat_map(str::parse).collect() };
        let header = numbers(lines.next().unwrap());
        let clauses: Vec<Vec<i64>> = lines.map(|line| numbers(line.strip_suffix('0').unwrap())).collect();
        prop_assert_eq!(header[1], clauses.len() as i64);
        let answer = |model: &Vec<i64>| {
            let values: String = model.iter().map(|literal| format!("{literal} ")).collect();
            read_sat_answer(&format!("s SATISFIABLE\nv {values}0\n"), &problem).unwrap().unwrap()
        };
        let boards: Vec<SatAnswer> = models(&clauses, header[0], &mut Vec::new()).iter().map(answer).collect();
        prop_assert_eq!(boards, solutions(&problem, &[]));
    }
}

#[test]
fn a_grid_in_other_symbols_is_not_passed_over_as_titles() {
    let free = "....\n".repeat(4);
    let instances = read(format!("{free}\n{}\n{free}", "oooo\n".repeat(4)));
    let [Ok(_), Err(error), Ok(_)] = &instances[..] else { panic!("{instances:?}") };
    assert!(error.starts_with("line 6, column 1: unknown cell `o`"), "{error}");
}

#[rstest]
fn a_size_of_zeros_and_ones_is_no_row(
    #[values("letting n = 1000", "n = 1000;", "1000 0\n0 0\n", "1000 1\n0 100\n", "1000: a1000")] text: &str,
) {
    let [instance] = InstanceReader::default().read(text).try_into().unwrap();
    assert_eq!(instance.unwrap().size(), 1000);
}

#[test]
fn a_long_key_is_quoted_briefly() {
    let [instance] =
        InstanceReader::default().read(&format!(r#"{{"{}": 1}}"#, "k".repeat(5000))).try_into().unwrap();
    assert!(instance.unwrap_err().message.len() < 400);
}

/// The board of four rows with a queen on b4, in each format that has titles.
const TITLED: [&str; 4] =
    [".Q..\n....\n....\n....\n", "4\n.Q..\n....\n....\n....\n0\n", "1Q2/4/4/4\n", "4: b4\n"];
const FREE: &str = "....\n....\n....\n....\n";

#[test]
fn a_title_is_passed_over() {
    let titles = "Puzzle 1|Solution 1|Solution 2 of 2|My 8 queens puzzle|Sheet1|completion-4-1-seed0-1|Exported 2026-01-02 03:04:05|\
        1/2/2026|2026-01-02|March 3, 2026|N-Queens: puzzle 1|Blocked queens 3|Blocked queens, v2|Exercise B2|\
        Puzzle 3, 2 stars|Puzzle 1 (2 solutions)|Puzzle 1, 4 x 4|Level 2: 4×4|Board size 4, 2 solutions|N° 3|\
        Place the queen(s) so that no two share a row, column or diagonal|Add 3 queens|\
        Key: blocked = #, fixed = Q|Excluded diagonals: week 2";
    for title in titles.split('|') {
        for instance in TITLED {
            assert_eq!(read(format!("{title}\n{instance}")), [Ok(problem(4, &[(0, 1)], &[]))], "{title}");
        }
        assert_eq!(read(format!("{title}\n4 0\n")), [Ok(Problem::new(4))], "{title}");
    }
}

const NO_TITLES: &str = "blocked: d3|Blocked D3|d3 is blocked|# no queen on d3|blocked: b4|queen: a1|Queen at z9|\
    also Qd3|blocked: 1,3|blocked: 0,1|holes (1, 3)|Puzzle 1, without 1,3|queen in row 2, column 3|r1c3|at x=1 y=3|block d3d4|Size n5|\
    q[1] = 3|queens: 1 3|exclude sum:3|excluded diagonal 2|not in column b|the main diagonal is forbidden|\
    no queen in a corner|constraint: symmetric|blocked(1,3).|\
    Puzzle 1, n = 5|size: 5|Size 10|Board 5x5|Board of 4 by 5|Puzzle 2 (5 × 5)|rows: 5|With 5 rows|queens: 5";

#[test]
fn what_could_be_a_constraint_or_another_size_is_no_title() {
    for line in NO_TITLES.split('|') {
        let above = TITLED.iter().chain(&["4 0\n"]).map(|instance| format!("{line}\n{instance}"));
        let below =
            TITLED.iter().map(|instance| format!("{}\n{line}\n", instance.trim_end_matches(['0', '\n'])));
        let beside = [format!("1Q2/4/4/4 {{{line}}}"), format!(".Q..  {line}\n....\n....\n....\n")];
        // In `squares`, these are fixed queens and sizes.
        let is_valid = |text: &String| {
            text.contains("4: b4")
                && ["queens", "size"].iter().any(|key| line.to_lowercase().starts_with(key))
        };
        for text in above.chain(below).chain(beside).filter(|text| !is_valid(text)) {
            let instances = read(&text);
            assert!(matches!(instances[..], [Err(_)]), "{text}\n{instances:?}");
        }
    }
}

#[rstest]
#[case("n = 5\nGRID", &[false])]
#[case("n = 10\nGRID", &[false])]
#[case("5-queens\nGRID", &[false])]
#[case("5-Queens problem\nGRID", &[false])]
#[case("n = 99999999999999999999999\nGRID", &[false])]
#[case("V8\n10\n12\n", &[false])]
#[case("5 5\nGRID", &[false])]
#[case("1 2\nGRID", &[false])]
#[case("b4 d3\nGRID", &[false])]
#[case("blocked: x\nGRID", &[true])]
#[case("GRID\n1 3 0 2\n", &[false])]
#[case("GRID\n1-3-0-2\n", &[false])]
#[case("GRID\nblocked: d3\nThanks", &[false])]
#[case("not d3: ....\n....\n....\n....", &[false])]
#[case("4/4/4/4\n1. Qb4", &[false])]
#[case("[Blocked \"d3\"]\n[FEN \"4/4/4/4 w - - 0 1\"]", &[false])]
#[case("4: b4 1,3", &[false])]
#[case("n = 5\n4/4/4/4", &[false])]
#[case("n = 4\n4/4/4/4", &[true])]
#[case("Start from b4\n1Q2/4/4/4", &[true])]
#[case("n = 4\nGRID4 queens", &[true])]
#[case("Row 0: ....\nRow 1: ....\nRow 2: ....\nRow 3: ....", &[true])]
#[case("[ECO \"A01\"]\n[Round \"1.2\"]\n[FEN \"4/4/4/4 w - - 0 1\"]\n1/2-1/2", &[true])]
#[case("First\n4: b4\nPuzzle 2\n4: c4", &[true, true])]
#[case("n = 4\nGRIDn = 2\n..\n..", &[true, true])]
#[case("GRID\n5\nGRID", &[true, false])]
#[case("GRIDn = 5\n\nGRID", &[false, true])]
#[case("Puzzle 1\nGRIDblocked: b4\n\nPuzzle 2\nGRID", &[false, true])]
#[case("Puzzle 1\nGRID\nblocked: b4\nPuzzle 2\nGRID", &[true, false])]
#[case("GRID\nblocked: b4\n\nGRID\nGRID", &[false, false, true])]
#[case("GRIDblocked: b4\nGRID\nGRID", &[false, false, true])]
#[case("4/4/4/4\n4/4/4/4 without d3\n4/4/4/4", &[true, false, true])]
fn a_line_bears_on_the_instance_that_it_stands_with(#[case] text: &str, #[case] expected: &[bool]) {
    let instances = read(text.replace("GRID", FREE));
    assert_eq!(instances.iter().map(Result::is_ok).collect::<Vec<bool>>(), expected, "{instances:?}");
}

#[rstest]
#[case::minizinc("int: n;\narray[1..n] of var 1..n: q;\nsolve satisfy;", "source code")]
#[case::essence("language Essence 1.3\ngiven n : int(1..)\nletting m be 4\nsuch that true", "source code")]
#[case::asp("#const n = 8.\n{ q(R,1..n) } = 1 :- R = 1..n.", "source code")]
#[case::python("n = 8\nprint(solve(n))\nn = 4\n", "source code")]
#[case::docstring(
    "def show(board):\n    '''\n.Q..\n...Q\nQ...\n..Q.\n    '''\n    print(board)",
    "source code"
)]
#[case::c("/*\n *\n */\n#include <stdio.h>\nint main() {\n}", "source code")]
#[case::haskell("queens :: Int -> [[Int]]\nqueens n = go n", "source code")]
#[case::lisp("(defun queens (n)\n  n)", "source code")]
#[case::javascript("{\n  console.log(solve(8));\n}", "source code")]
#[case::notebook("{\n \"cells\": [],\n \"nbformat\": 4\n}", "a notebook")]
#[case::zip(b"PK\x03\x04\x14\0\0\0", "an archive")]
#[case::gzip(b"\x1f\x8b\x08\0", "an archive")]
#[case::xz(b"\xfd7zXZ\0", "an archive")]
#[case::tar([&b"a.txt"[..], &[0; 252], b"ustar"].concat(), "an archive")]
#[case::prose("Dear Max,\nsee\nbelow\n*\nYours\n-\n", "starts no known format")]
#[case::settings("name: x\nmode: q\n", "starts no known format")]
#[case::other_json("[{\"id\": 1}, {\"id\": 2}]", "unknown field `id`")]
fn a_file_that_is_no_instance_gets_one_error(#[case] bytes: impl AsRef<[u8]>, #[case] expected: &str) {
    let instances = read(bytes);
    assert!(matches!(&instances[..], [Err(error)] if error.contains(expected)), "{instances:?}");
}
