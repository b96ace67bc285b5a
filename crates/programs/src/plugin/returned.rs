//! Makes sense of what a judge's function returns, in the right shape or a wrong one.

use queens_oracle::Fault;
use queens_sys::text::counted;
use serde_json::Value;

use crate::text::{clip, head, unreadable};

const EXPECTED: &str = r#"a board is a list of strings, such as [".Q..", "...Q", "Q...", "..Q."]"#;

/// The columns of one element of the result, and what is wrong with its shape, if anything.
pub(super) fn board(json: &str, size: u32) -> Result<(Vec<u32>, Option<&'static str>), Fault> {
    let not_a_board = || Fault::NotABoard(clip(json));
    // Parsed JSON takes many times the room of its text, so a text that no board could fill is not parsed.
    if json.len() as u128 > (1 << 20) + 16 * u128::from(size).pow(2) {
        return Err(not_a_board());
    }
    let value: Value = serde_json::from_str(json).map_err(|_| not_a_board())?;
    let (rows, flaw): (Vec<String>, _) = match &value {
        Value::Array(rows) if rows.iter().all(Value::is_string) => (rows.iter().map(cell).collect(), None),
        Value::Array(rows) if rows.iter().all(Value::is_array) => {
            let join = |row: &Value| row.as_array().into_iter().flatten().map(cell).collect();
            let has_letters = rows.iter().any(|row| row.get(0).is_some_and(Value::is_string));
            (
                rows.iter().map(join).collect(),
                has_letters.then_some("each row is a list of cells, not a string"),
            )
        }
        // All the cells in one list.
        Value::Array(cells) if cells.len() as u64 == u64::from(size).pow(2) && size > 1 => {
            (cells.chunks(size as usize).map(|row| row.iter().map(cell).collect()).collect(), None)
        }
        Value::Array(numbers) => {
            let columns = numbers.iter().map(|number| u32::try_from(number.as_u64()?).ok());
            let mut columns = columns.collect::<Option<Vec<u32>>>().ok_or_else(not_a_board)?;
            if columns.contains(&size) && !columns.contains(&0) {
                columns.iter_mut().for_each(|column| *column -= 1);
            }
            return Ok((columns, None));
        }
        Value::String(text) if text.lines().count() == size as usize => {
            (text.lines().map(str::to_owned).collect(), Some("each board is one string"))
        }
        _ => return Err(not_a_board()),
    };
    let is_in = |cells: &str| rows.iter().all(|row| row.chars().all(|cell| cells.contains(cell)));
    let plain = is_in(".Q") || (is_in("01") && !json.contains('"'));
    let flaw = flaw.or((!plain).then_some("its cells are not all `Q` or `.`"));
    let shown =
        |why: String| if rows.is_empty() { why } else { format!("{why}:\n{}", head(&rows.join("\n"))) };
    let has_every_row = rows.len() == size as usize;
    let misdrawn = |why: String| Fault::Misdrawn { details: shown(why), has_every_row, are_all_alike: false };
    let columns = columns(&rows, size as usize).map_err(misdrawn)?;
    Ok((columns, flaw))
}

/// Whether an element of the result says that there is no solution, as some judges want.
pub(super) fn stands_for_none(json: &str) -> bool {
    json.trim_matches(['[', ']', ' ']) == "-1"
}

/// A wrong shape, with the `example` that had the `flaw`.
pub(super) fn misshapen(flaw: &str, example: &str) -> Fault {
    Fault::Misshapen(format!("{flaw}, as in {}; {EXPECTED}", clip(example)))
}

/// The count that `text`, a returned value, stands for.
pub(super) fn count(text: &str) -> Result<u128, Fault> {
    let told = |what: &str| format!("it returned {}, {what}", name(text));
    text.parse().map_err(|_| match text.trim_matches('"').parse::<f64>() {
        Ok(number) if number < 0.0 || number.fract() != 0.0 => Fault::wrong(told("which no count can be")),
        Ok(_) => Fault::Misshapen(told("which is not an integer, so its value is not checked")),
        Err(_) => Fault::Unreadable(told("not a number")),
    })
}

/// What is wrong with returning `text` in place of a list. Nothing at all may mean no boards.
pub(super) fn not_a_list(text: &str) -> Result<Fault, Fault> {
    match text {
        "null" | "false" => Ok(Fault::NoList { value: name(text), solutions: 0 }),
        _ => Err(unreadable(format!("it returned {}, not a list of boards", name(text)))),
    }
}

fn name(value: &str) -> String {
    if value == "null" { "nothing".to_owned() } else { clip(value) }
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(queen) => u8::from(*queen).to_string(),
        Value::Null => "_".to_owned(),
        other => other.to_string(),
    }
}

fn columns(rows: &[String], size: usize) -> Result<Vec<u32>, String> {
    if rows.len() != size {
        return Err(format!("a board has {}, not {size}", counted(rows.len(), "row")));
    }
    let column = |(index, row): (usize, &String)| {
        // In a row that is too long, spaces and commas stand between the cells.
        let spaced = row.chars().count() > size;
        let cells = || row.chars().filter(|&cell| !(spaced && (cell.is_whitespace() || cell == ',')));
        let queens: Vec<u32> =
            cells().zip(0..).filter(|&(cell, _)| "Qq1♛♕".contains(cell)).map(|(_, column)| column).collect();
        match (cells().count(), &queens[..]) {
            (length, _) if length != size => {
                Err(format!("row {index} of a board has {}, not {size}", counted(length, "cell")))
            }
            (_, &[queen]) => Ok(queen),
            (_, []) => Err(format!("row {index} of a board has no queen")),
            (_, queens) => Err(format!("row {index} of a board has {} queens", queens.len())),
        }
    };
    rows.iter().enumerate().map(column).collect()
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
    #[case(r#"["QQ", "Q."]"#, "row 0 of a board has 2 queens:\n  QQ\n  Q.")]
    #[case(r#"[".Q", ".."]"#, "row 1 of a board has no queen:\n  .Q\n  ..")]
    #[case("[]", "a board has 0 rows, not 2")]
    #[case(r#"["Q"]"#, "a board has 1 row, not 2:\n  Q")]
    #[case(r#"[".Q", "Q.\u001b"]"#, "row 1 of a board has 3 cells, not 2:\n  .Q\n  Q.\\u{1b}")]
    fn an_impossible_board_is_shown(#[case] json: &str, #[case] expected: &str) {
        assert!(matches!(read(json), Err(Fault::Misdrawn { details, .. }) if details == expected));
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
