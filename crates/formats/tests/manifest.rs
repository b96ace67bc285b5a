//! Manifests: nothing in one is dropped in silence.

use std::io::{self, Read};

use queens_formats::{Manifest, read_manifest};
use rstest::rstest;

fn files(text: &str) -> Vec<Result<String, String>> {
    let rows = read_manifest(text).unwrap_or_else(|error| vec![Err(error)]);
    rows.into_iter().map(|row| row.map(|row| row.file).map_err(|error| error.to_string())).collect()
}

#[rstest]
#[case("file,first_diagonal", "column 2: unknown column `first_diagonal`: did you mean `first_diagonals`?")]
#[case("file;FristDiagonal", "did you mean `first_diagonals`?")]
#[case("file\tsolveable", "did you mean `solvable`?")]
#[case("file,solvabel", "did you mean `solvable`?")]
#[case("file,solvible", "did you mean `solvable`?")]
#[case("file,solvable?", "did you mean `solvable`?")]
#[case("file,solvable,solvble", "column 3: unknown column `solvble`")]
#[case("fiel,solvable", "column 1: unknown column `fiel`: did you mean `file`?")]
#[case("My set\nsolvable;files", "line 2, column 2: unknown column `files`")]
#[case("file,solvable,Solvable", "column 3: the column `solvable` is given twice")]
#[case("file,file", "the column `file` is given twice")]
#[case("file\tsolvable,seconds", "use one kind of separator")]
#[case("b.json,0\nfile,solvable", "line 1, column 1: this row stands above the header")]
#[case("b.json\nfile", "line 1, column 1: this row stands above the header")]
#[case("file,solvable\na.json,1,0", "line 2, column 3: `0` is beyond the header")]
#[case("file,,\na.json,1,", "line 2, column 2: `1` is beyond the header")]
#[case("file,note\n\na.json,\"open", "line 3, column 2: the quote that opens this cell is never closed")]
#[case("file,first_diags", "did you mean `first_diagonals`?")]
#[case("file,is_solvable", "did you mean `solvable`?")]
#[case("file,note\na.json,\"one\nb.json,\"two", "line 2, column 2: the quote that opens this cell takes in")]
#[case("note,file\none,\"a.json\nb.json,two\"", "line 2, column 2: the quote that opens this cell takes in")]
#[case("blocked: d3\nfile", "line 1, column 1: `blocked: d3` could be a constraint")]
#[case("My set\nfirst_diagonals,6\nfile,note", "line 2, column 1: `first_diagonals, 6` could be")]
#[case("Exclude the first 6 diagonals\nfile", "could be a constraint")]
#[case("PK\x03\x04\x14\0", "looks like an archive")]
fn a_slip_is_an_error(#[case] start: &str, #[case] expected: &str) {
    let error = files(&format!("{start}\nz.json\n")).remove(0).unwrap_err();
    assert!(error.contains(expected), "{error}");
}

#[rstest]
#[case("file\tsolvable\tlingeling_seconds\na\t0\t0.14\nb\t1\t2")]
#[case("file,published_nodes,size,time,title,solved,solver,diagonals\na\nb,,,,,,,,,,\n")]
#[case(",file\n0,a\n1,b\n")]
#[case("Files\nSet 1, of 2024\n\nfile;note\ra;\"two\r\nlines\"\r\nb;5\" tall\r")]
#[case("\u{feff}file\na\nb")]
fn notes_and_titles_are_passed_over(#[case] text: &str) {
    assert_eq!(files(text), [Ok("a".into()), Ok("b".into())]);
}

#[rstest]
#[case("Excluded diagonals: answers of 2017\nfile,first_diagonals,solvable,,", &[])]
#[case("file,diagonals", &["the column `diagonals`"])]
#[case("satisfiable;file;;expected", &["the column `satisfiable`", "column 3", "the column `expected`"])]
#[case("Blocked queens, n = 28, 48\nfile", &["the size in the title `Blocked queens, n = 28, 48`"])]
fn what_is_not_used_is_named(#[case] start: &str, #[case] expected: &[&str]) {
    assert_eq!(Manifest::new(format!("{start}\na\n").as_bytes()).unwrap().unused(), expected);
}

#[test]
fn a_row_is_placed_by_its_first_line() {
    let rows = files("file,solvable,note\r\n\r\na,1,\"x\r\ny\"\r\nb,2,\"x\ry\"\r\nc,3");
    let places: Vec<&str> = rows[1..].iter().map(|row| &row.as_ref().unwrap_err()[..16]).collect();
    assert_eq!(places, ["line 5, column 2", "line 7, column 2"]);
}

#[test]
fn an_endless_row_or_title_is_refused() {
    let mut rows = Manifest::new(b"file\na\n".chain(io::repeat(b'b'))).unwrap();
    assert_eq!(rows.next().unwrap().unwrap().file, "a");
    assert!(rows.next().unwrap().unwrap_err().message.contains("longer than 1 MiB"));
    assert!(rows.next().is_none());
    for byte in [b'a', b'\n'] {
        assert!(Manifest::new(io::repeat(byte)).is_err());
    }
}
