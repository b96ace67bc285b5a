//! Makes sense of what a judge's function returns, in the right shape or a wrong one.

use queens_formats::text::{is_separator, words};
use queens_oracle::Fault;
use queens_sys::text::{clip, excerpt};
use serde_json::Value;

use crate::forms::{self, Defect, Family, Form, Found, Kind, ON_THE_BASE};
use crate::pattern;

const EXPECTED: &str = r#"a board is a list of strings, such as [".Q..", "...Q", "Q...", "..Q."]"#;

/// The columns of one element of the result, and what is wrong with its shape, if anything.
pub fn board(json: &str, size: u32) -> Result<(Vec<u32>, Option<&'static str>), Fault> {
    board_from(json, size, None)
}

/// The same, if any numbers of columns in it must count from this `base`.
pub fn board_from(
    json: &str,
    size: u32,
    base: Option<u8>,
) -> Result<(Vec<u32>, Option<&'static str>), Fault> {
    let not_a_board = || Fault::NotABoard(clip(json));
    // Parsed JSON takes many times the room of its text, so a text that no board could fill is not parsed.
    if json.len() as u128 > (1 << 20) + 16 * u128::from(size).pow(2) {
        return Err(not_a_board());
    }
    let value: Value = serde_json::from_str(json).map_err(|_| not_a_board())?;
    let is_plain = |row: &Value| row.as_str().is_some_and(|row| row.chars().all(|cell| ".Q".contains(cell)));
    let (text, rows, flaw): (String, Option<usize>, _) = match &value {
        Value::Array(rows) if rows.iter().all(Value::is_string) => {
            let flaw = (!rows.iter().all(is_plain)).then_some("its cells are not all `Q` or `.`");
            (rows.iter().filter_map(Value::as_str).collect::<Vec<&str>>().join("\n"), Some(rows.len()), flaw)
        }
        Value::Array(rows) if rows.iter().all(Value::is_array) => {
            let has_letters = rows.iter().any(|row| row.get(0).is_some_and(Value::is_string));
            let flaw = has_letters.then_some("each row is a list of cells, not a string");
            (rows.iter().map(Value::to_string).collect::<Vec<String>>().join("\n"), Some(rows.len()), flaw)
        }
        Value::Array(_) | Value::Object(_) => (value.to_string(), None, None),
        // One row where a board belongs: the function returned a board, not a list of them.
        Value::String(row) if size > 1 && row.len() == size as usize && is_plain(&value) => {
            return Err(not_a_board());
        }
        Value::String(text) => {
            (text.clone(), None, text.trim().contains('\n').then_some("each board is one string"))
        }
        _ => return Err(not_a_board()),
    };
    let size = size as usize;
    // A list of rows is not read across them, and dots that stop at the queen are no blanks.
    let is_allowed = |form: &Form| {
        (rows.is_none() || form.family() != Family::Columns) && (text.contains(' ') || !form.is_placed())
    };
    if size == 0 {
        return if rows == Some(0) { Ok((Vec::new(), None)) } else { Err(not_a_board()) };
    }
    let defect = match (rows, read(&text, size, base, is_allowed)) {
        (Some(rows), _) if rows != size => Defect::length(rows, "row", size, 0),
        // One record shows no form.
        (_, None) if size == 1 && forms::is_lone_pair(&text) => {
            return Ok((vec![0], flaw));
        }
        (_, Some(Ok(columns))) => return Ok((columns, flaw)),
        (_, Some(Err(defect))) => defect,
        (Some(_), None) => {
            Defect::new(Kind::Malformed, format!("its rows are not {size} cells with one queen"), 0)
        }
        (None, None) => return Err(not_a_board()),
    };
    // No option says how a returned board is read.
    let why = clip(defect.why.trim_end_matches(ON_THE_BASE));
    let details = if text.is_empty() { why } else { format!("{why}:\n{}", excerpt(&text)) };
    Err(Fault::Misdrawn { details, has_every_row: defect.kind != Kind::Length, are_all_alike: false })
}

/// The one board that is all of `text`, in the first form that `is_allowed` and finds a queen in each row. Failing
/// that, it is the defect that the first such form finds.
fn read(
    text: &str,
    size: usize,
    base: Option<u8>,
    is_allowed: impl Fn(&Form) -> bool,
) -> Option<Result<Vec<u32>, Defect>> {
    let suggested = std::iter::once_with(|| forms::suggest(text, 0)).flatten().map(|(form, _)| form);
    let mut first: Option<Defect> = None;
    let forms = Form::plain().chain(suggested).filter(is_allowed).flat_map(Form::with_each_base);
    for form in forms.filter(|form| form.is_wanted(None, base)) {
        let Ok([Found { board, span, .. }]) = <[Found; 1]>::try_from(form.scan(text, 0, size)) else {
            continue;
        };
        let is_beside = |part: &str| {
            part.chars().all(|it| {
                is_separator(it) || it.is_alphabetic() && form.family() == Family::Pairs || it == ':'
            })
        };
        match board {
            _ if !is_beside(&text[..span.start]) || !is_beside(&text[span.end..]) => {}
            Ok(columns) => return Some(Ok(columns)),
            Err(defect) => _ = first.get_or_insert(defect),
        }
    }
    first.map(Err)
}

/// Whether an element of the result says that there is no solution, as some judges want.
pub fn stands_for_none(json: &str) -> bool {
    json.trim_matches(['[', ']', ' ']) == "-1"
}

/// Whether a value that is no board has no queen in it, as a search leaves it when it has found nothing.
pub fn is_blank(json: &str) -> bool {
    pattern!(r#"\A(-1|null|false|\\n|[-\[\]{}",._0 ])*\z"#).is_match(json)
}

/// The size that a lone board seems to have: the number of its rows, or of the columns on its one line.
pub fn size(json: &str) -> Option<usize> {
    match serde_json::from_str(json).ok()? {
        Value::Array(rows) => Some(rows.len()),
        Value::Object(rows) => Some(rows.len()),
        Value::String(text) => match text.lines().filter(|line| !line.trim().is_empty()).count() {
            // Digits may stand side by side.
            1 if words(&text).count() == 1 => Some(text.trim().chars().count()),
            1 => Some(words(&text).count()),
            rows => Some(rows),
        },
        _ => None,
    }
}

/// A wrong shape, with the `example` that had the `flaw`.
pub fn misshapen(flaw: &str, example: &str) -> Fault {
    Fault::Misshapen(format!("{flaw}, as in {}; {EXPECTED}", clip(example)))
}

/// The count that `text`, a returned value, stands for.
pub fn count(text: &str) -> Result<u128, Fault> {
    let told = |what: &str| format!("it returned {}, {what}", name(text));
    text.parse().map_err(|_| match text.trim_matches('"').parse::<f64>() {
        Ok(number) if number < 0.0 || number.fract() != 0.0 => Fault::wrong(told("which no count can be")),
        Ok(_) => Fault::Misshapen(told("which is not an integer, so its value is not checked")),
        Err(_) => Fault::Unreadable(told("not a number")),
    })
}

/// What is wrong with returning `text` in place of a list. Nothing at all may mean no boards.
pub fn not_a_list(text: &str) -> Result<Fault, Fault> {
    match text {
        "null" | "false" => Ok(Fault::NoList { value: name(text), solutions: 0 }),
        _ => Err(Fault::Unreadable(format!("it returned {}, not a list of boards", name(text)))),
    }
}

fn name(value: &str) -> String {
    if value == "null" { "nothing".to_owned() } else { clip(value) }
}

#[cfg(test)]
mod tests {
    use queens_oracle::Verdict;
    use rstest::rstest;

    use super::*;

    fn read(json: &str) -> Result<(Vec<u32>, Option<&'static str>), Fault> {
        board(json, 2)
    }

    #[rstest]
    #[case(r#"[".Q", "Q."]"#)]
    #[case("[1, 0]")]
    #[case("[2, 1]")]
    #[case("[[0, 1], [true, false]]")]
    #[case("[0, 1, 1, 0]")]
    fn the_shapes_that_judges_ask_for_are_right(#[case] json: &str) {
        assert_eq!(read(json), Ok((vec![1, 0], None)));
    }

    #[rstest]
    #[case(r#"[[".", "Q"], ["Q", "."]]"#, "list of cells")]
    #[case(r#"".Q\nQ.\n""#, "one string")]
    #[case(r#"[". Q", "Q ."]"#, "cells")]
    #[case(r#"[" q", "q-"]"#, "cells")]
    fn other_shapes_are_read_and_named(#[case] json: &str, #[case] expected: &str) {
        let (columns, flaw) = read(json).unwrap();
        assert_eq!(columns, [1, 0]);
        assert!(flaw.unwrap().contains(expected), "{flaw:?}");
    }

    #[rstest]
    #[case(r#"["QQ", "Q."]"#, "row 0 has 2 queens:\n  QQ\n  Q.")]
    #[case(r#"[".Q", ".."]"#, "row 1 has no queen:\n  .Q\n  ..")]
    #[case(r#"[".Q", "Q"]"#, "its rows are not 2 cells with one queen:\n  .Q\n  Q")]
    #[case(r#"[".QQ."]"#, "the board has 1 row, not 2:\n  .QQ.")]
    #[case("[]", "the board has 0 rows, not 2")]
    #[case("[0, 7]", "column 7 is off the board: columns run from 0 to 1 here:\n  [0,7]")]
    #[case(r#"["Q"]"#, "the board has 1 row, not 2:\n  Q")]
    #[case(r#"[".Q", "Q.."]"#, "row 1 has 3 cells, not 2:\n  .Q\n  Q..")]
    #[case(r#"[".Q", "Q.\u001b"]"#, "its rows are not 2 cells with one queen:\n  .Q\n  Q.\\u{1b}")]
    fn an_impossible_board_is_shown(#[case] json: &str, #[case] expected: &str) {
        let Err(Fault::Misdrawn { details, .. }) = read(json) else { panic!("{:?}", read(json)) };
        assert_eq!(details, expected);
    }

    #[test]
    fn only_an_empty_list_is_a_board_of_no_squares() {
        assert_eq!(board("[]", 0), Ok((Vec::new(), None)));
        for json in ["[0]", "{}", r#""""#, r#"["Q"]"#] {
            assert!(matches!(board(json, 0), Err(Fault::NotABoard(_))), "{json}");
        }
    }

    #[test]
    fn one_row_is_not_a_board() {
        assert!(matches!(read(r#"".Q""#), Err(Fault::NotABoard(_))));
    }

    #[rstest]
    #[case("-5", Verdict::WrongAnswer)]
    #[case("NaN", Verdict::WrongAnswer)]
    #[case("92.0", Verdict::WrongShape)]
    #[case(r#""92""#, Verdict::WrongShape)]
    #[case("null", Verdict::UnreadableOutput)]
    fn a_count_must_be_a_whole_number(#[case] text: &str, #[case] expected: Verdict) {
        assert_eq!(count(text).unwrap_err().verdict(), expected);
    }
}
